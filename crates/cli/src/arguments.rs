//! The command line.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, CommandFactory, Parser, ValueEnum};
use hp67_compiler::{Lint, ReadOptions};
use hp67_machine::{AngleMode, Model, PrintMode};
use hp67_workbench::repair::Only;
use hp67_workbench::{Assignment, PageFormat, Setup, angle_named, model_named, print_mode_named};

use crate::commands::{
    CatalogOptions, CheckOptions, ExplainOptions, FmtOptions, ImportOptions, LspOptions, TableOptions,
};
use crate::failure::Failure;
use crate::files::{Force, Output, WrittenCards};

pub const PROGRAM: &str =
    "A listing, a saved web page, a card file, bytecode, a built-in program's name, or - for standard input";
pub const KEY_CODES: &str = "Read the listing's key codes as this model's, if they fit both";
const MODEL_READ_AND_WRITTEN: &str =
    "Write a .hpp card for this model, and read the listing's key codes as this model's if they fit both";
const LISTING: &str = "Take the Nth program of a page or card that holds several";

const FIRST_STEPS: &str = "\
Examples:
  hp67 play super-bagels        play a game
  hp67 calc 2 SQRT DSP 9        work out a number
  hp67 run factors '1976 A'     key in 1976 and press A, with a program loaded
  hp67 check listing.txt        see whether a listing of yours can be read

`hp67 COMMAND --help` describes a command and its options.";

const PLAYING: &str = "\
Type keys, such as `55 A`, and press Return. `:load NAME` loads a program, ? shows the help, and Ctrl-D quits.

Examples:
  hp67 play
  hp67 play super-bagels --model 67";

/// Runs HP-67 and HP-97 programs with exactly the digits, display and tape of the real calculators.
#[derive(Parser)]
#[command(name = "hp67", version, max_term_width = 110, after_help = FIRST_STEPS)]
pub enum Command {
    /// Use the calculator and its debugger in the terminal
    #[command(after_help = PLAYING)]
    #[command(mut_arg("max_steps", help("Halt a program after N steps from one line of keys [default: no limit]")))]
    Play {
        #[arg(help = format!("{PROGRAM}. Without one, the built-in programs are listed for `:load`"))]
        program: Option<PathBuf>,
        /// How fast programs run
        #[arg(long, default_value = "full")]
        pace: Pace,
        #[command(flatten)]
        machine: MachineOptions,
    },
    /// List the built-in programs, or print the instructions of one
    #[command(after_help = "Examples:\n  hp67 programs\n  hp67 programs queenboard")]
    Programs {
        /// The built-in program or the file whose instructions to print
        name: Option<PathBuf>,
        #[command(flatten)]
        allow: Allowing,
    },
    /// Load a program, press keys, and print what the calculator shows and prints
    #[command(after_help = "The output is a transcript. Save it in a file, and `hp67 test` can replay it.\n\n\
        Example:\n  hp67 run super-bagels '1.23456987 EEX CHS 12 A' '3214 E'")]
    Run {
        #[arg(help = PROGRAM)]
        program: PathBuf,
        #[command(flatten)]
        options: RunOptions,
    },
    /// Press keys with no program loaded, and print the result
    #[command(after_help = "Example:\n  hp67 calc DSP 9 30 SIN 2 /")]
    #[command(mut_arg("angle", help("The angle mode to start in [default: deg]")))]
    #[command(mut_arg("listing", help("Take the Nth program of a --card file that holds several")))]
    Calc(RunOptions),
    /// Print a program's steps as a listing
    #[command(after_help = "Example:\n  hp67 list queenboard --style hp67")]
    List {
        #[arg(help = PROGRAM)]
        program: PathBuf,
        /// How to write the steps
        #[arg(long, default_value = "plain")]
        style: ListStyle,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        sides: Sides,
    },
    /// Report a program's errors and suspicious steps, and what it uses
    #[command(after_help = "Example:\n  hp67 check super-bagels")]
    Check(CheckOptions),
    /// Say what each key of a program does, as formulas or as a flow chart
    Explain(ExplainOptions),
    /// Read a listing from a scan, a PDF or damaged text, and mark the uncertain steps
    #[command(after_help = "Pictures need the program Tesseract, and PDFs need Poppler.\n\n\
        Example:\n  hp67 import page-1.png page-2.png -o loan.hp67")]
    Import(ImportOptions),
    /// Check that a program gives the results in its transcripts or worked examples
    #[command(after_help = "Example:\n  hp67 run queenboard '55 A' > game.transcript\n  hp67 test game.transcript")]
    Test(TestOptions),
    /// Find the typos that make a program fail its examples
    #[command(after_help = "Example:\n  hp67 repair typed-in.txt game.transcript -o mended.hp67")]
    Repair(RepairOptions),
    /// Compare the steps, angle mode and flags of two programs, in any formats
    #[command(after_help = "The exit status is 1 if they differ.\n\nExample:\n  hp67 diff queenboard typed-in.txt")]
    Diff {
        #[arg(help = PROGRAM)]
        a: PathBuf,
        /// The program to compare it with
        b: PathBuf,
        /// Take the Nth program of A, if that is a page or card that holds several
        #[arg(long, value_name = "N")]
        listing: Option<usize>,
        /// Take the Nth program of B, if that is a page or card that holds several
        #[arg(long, value_name = "N")]
        listing_b: Option<usize>,
        #[arg(long, value_parser = model(), help = KEY_CODES)]
        model: Option<Model>,
        #[command(flatten)]
        allow: Allowing,
        #[command(flatten)]
        sides: Sides,
    },
    /// Tidy the layout of .hp67 source files, and renumber their steps
    #[command(after_help = "Example:\n  echo 'LBL A 2 * RTN' | hp67 fmt --numbers -")]
    Fmt(FmtOptions),
    /// Save a program as a card file for an emulator, as bytecode or as source
    #[command(after_help = "Example:\n  hp67 compile queenboard -o queenboard.crd")]
    #[command(mut_arg("model", help(MODEL_READ_AND_WRITTEN)))]
    #[command(mut_arg("angle", help("Save the program with this angle mode, whatever its file says")))]
    Compile {
        #[arg(help = PROGRAM)]
        program: PathBuf,
        #[arg(help = format!("The file to write: {}", Output::program_formats()))]
        #[arg(short, long, value_name = "FILE", value_parser = Output::for_program)]
        output: Output,
        #[command(flatten)]
        force: Forcing,
        #[command(flatten)]
        angle: StatedAngle,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        sides: Sides,
    },
    /// Write a page with a program's instructions, examples and listing
    #[command(after_help = "Example:\n  hp67 publish loan.hp67 loan.transcript -o loan.html")]
    Publish(PublishOptions),
    /// Press the same keys for many values, and print or plot the results
    Table(TableOptions),
    /// List the programs in folders and zip files, convert them, or make a web site of them
    #[command(
        after_help = "Examples:\n  hp67 catalog cards more.zip\n  hp67 catalog cards --convert crd -o converted\n  \
        hp67 catalog cards --site site --page hp67.html"
    )]
    Catalog(CatalogOptions),
    /// Let a script use the calculator: one JSON request a line in, one reply a line out
    #[command(after_help = "Example:\n  echo '{\"keys\": [\"2 SQRT\"]}' | hp67 batch")]
    Batch(BatchOptions),
    /// Run the language server, which checks source as you type it in your editor
    #[command(after_help = "Your editor starts the server, and talks to it on standard input and output.\n\n\
        Example, as the command in the editor's settings:\n  hp67 lsp")]
    Lsp(LspOptions),
    /// Print a script that lets your shell complete hp67's commands and options
    #[command(after_help = "Example:\n  source <(hp67 completions bash)")]
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
}

/// Describes a shared option by what it does in one command.
pub fn help(text: &'static str) -> impl FnOnce(Arg) -> Arg {
    move |option| option.help(text)
}

#[derive(Args, Default)]
pub struct RunOptions {
    /// Keys as HP's manuals write them, such as '3 STO + 1'. Without any, lines of keys are read from standard input
    pub keys: Vec<String>,
    /// Print only the paper tape
    #[arg(long, conflicts_with = "json")]
    pub tape: bool,
    /// Print the displays, the tape and the registers as JSON, like a reply of `hp67 batch`
    #[arg(long)]
    pub json: bool,
    /// At the end, print the stack and every register that is not zero, with all ten digits
    #[arg(long)]
    pub state: bool,
    /// Show each program step as it runs, with the stack, the registers that it writes and its comment
    #[arg(long)]
    pub trace: bool,
    /// Show how often each step and routine ran, and about how long a real HP-67 would take
    #[arg(long)]
    pub profile: bool,
    #[command(flatten)]
    pub machine: MachineOptions,
}

#[derive(Args, Default)]
pub struct MachineOptions {
    /// The calculator to use. The HP-67 has no printer, and shows what the HP-97 prints [default: 97]
    #[arg(long, value_parser = model())]
    pub model: Option<Model>,
    /// The position of the HP-97's print switch [default: man]
    #[arg(long, value_name = "MODE", ignore_case = true, value_parser = printer())]
    pub printer: Option<PrintMode>,
    #[command(flatten)]
    pub angle: StatedAngle,
    /// Start with a number in a register, as in R1=2.5. Repeatable
    #[arg(long, value_name = "NAME=NUMBER")]
    pub set: Vec<Assignment>,
    /// Give up after N program steps from one KEYS argument or line [default: 10000000]
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u64>,
    #[command(flatten)]
    pub cards: CardOptions,
    #[arg(long, value_name = "N", help = LISTING)]
    pub listing: Option<usize>,
    #[command(flatten)]
    pub allow: Allowing,
}

impl MachineOptions {
    pub fn setup(&self, program: Option<PathBuf>) -> Setup {
        let mut setup = Setup::default();
        setup.program = program;
        setup.listing = self.listing;
        setup.allow = self.allow.lints.clone();
        setup.cards = self.cards.card.clone();
        setup.model = self.model;
        setup.angle = self.angle.mode;
        setup.printer = self.printer.unwrap_or(setup.printer);
        setup.set = self.set.clone();
        setup.max_steps = self.max_steps;
        setup
    }

    pub fn written_cards(&self) -> Option<WrittenCards> {
        let output = self.cards.write_card.clone()?;
        Some(WrittenCards::new(output.for_model(self.model), self.cards.force.given()))
    }
}

#[derive(Args, Default)]
#[command(mut_arg("force", help("Let the card that WDATA writes replace a file that is not a data card")))]
pub struct CardOptions {
    /// A program or data card for the key CARD to insert, or the other side of a card. Repeatable
    #[arg(long, value_name = "FILE")]
    pub card: Vec<PathBuf>,
    #[arg(help = format!("Save the card that WDATA writes, as {}. Further cards get numbered names, such as out.2.crd", Output::data_formats()))]
    #[arg(long, value_name = "FILE", value_parser = Output::for_data)]
    pub write_card: Option<Output>,
    #[command(flatten)]
    pub force: Forcing,
}

#[derive(Args)]
#[command(mut_arg("card", help("A card for the key CARD to insert, in requests that name no cards. Repeatable")))]
pub struct BatchOptions {
    /// Let requests read any file in this folder, and write cards there. Repeatable
    #[arg(long, value_name = "DIR")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub cards: CardOptions,
    #[command(flatten)]
    pub allow: Allowing,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Forcing {
    /// Replace an existing file even if it is source, has been edited, or is of another kind
    #[arg(long)]
    force: bool,
}

impl Forcing {
    pub fn given(self) -> Force {
        if self.force { Force::Given } else { Force::Withheld }
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct StatedAngle {
    /// Start in this angle mode, whatever the program's file says
    #[arg(id = "angle", long = "angle", value_name = "MODE", ignore_case = true, value_parser = angle())]
    pub mode: Option<AngleMode>,
}

#[derive(Args, Clone, Debug, Default)]
pub struct Allowing {
    /// Accept a listing despite the doubt NAME (code-mismatch, doubtful-step or skipped-line), or hide the listing's
    /// warning NAME. Repeatable
    #[arg(long = "allow", value_name = "NAME", value_parser = lint(), value_delimiter = ',', hide_possible_values = true)]
    pub lints: Vec<Lint>,
}

#[derive(Args)]
#[command(mut_arg("listing", help("Take the Nth program of a page, or of the --program file, that holds several")))]
#[command(mut_arg("model", help("Read the key codes of a page, or of --program, as this model's if they fit both")))]
pub struct TestOptions {
    /// Transcripts saved from `hp67 run`, pages with worked examples, or folders that hold them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Write the present results into the transcripts, as the ones to expect
    #[arg(long)]
    pub update: bool,
    /// List the steps that no example ran
    #[arg(long)]
    pub coverage: bool,
    /// List the likely typos that the examples would not notice
    #[arg(long, conflicts_with = "update")]
    pub slips: bool,
    /// Test this program, in place of the one that a transcript names or a page holds
    #[arg(long, value_name = "PROGRAM")]
    pub program: Option<PathBuf>,
    #[command(flatten)]
    pub angle: StatedAngle,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(mut_arg("model", help(MODEL_READ_AND_WRITTEN)))]
pub struct RepairOptions {
    #[arg(help = PROGRAM)]
    pub program: PathBuf,
    /// Transcripts, pages with worked examples, or folders that hold them. Without any, PROGRAM must be such a page
    #[arg(value_name = "EXAMPLE")]
    pub examples: Vec<PathBuf>,
    /// Look for typos only in the program's steps, or only in the example's keys
    #[arg(long, value_name = "WHERE", value_parser = only())]
    pub only: Option<Only>,
    /// List every repair that was found. Otherwise a terminal shows only the best few
    #[arg(long)]
    pub all: bool,
    /// Print the repairs as JSON, each with the codes of the whole program
    #[arg(long)]
    pub json: bool,
    /// Save the repaired program, as a listing with your comments and layout or in any format of `hp67 compile`
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<String>,
    #[command(flatten)]
    pub force: Forcing,
    /// Save the Nth repair of the list [default: 1]
    #[arg(long, value_name = "N", requires = "output")]
    pub take: Option<NonZeroUsize>,
    /// Give up on a possible repair after N steps from one line of keys [default: chosen to suit the example]
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u64>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub sides: Sides,
}

#[derive(Args)]
#[command(mut_arg("angle", help("Publish the program with this angle mode, whatever its file says")))]
pub struct PublishOptions {
    #[arg(help = PROGRAM)]
    pub program: PathBuf,
    /// The worked examples, saved from `hp67 run`. Without any, a built-in program or a page keeps its own
    #[arg(value_name = "TRANSCRIPT")]
    pub transcripts: Vec<PathBuf>,
    #[arg(help = format!("The file to write: {PAGE_FORMATS}"))]
    #[arg(short, long, value_name = "FILE", value_parser = page)]
    pub output: (PathBuf, PageFormat),
    #[command(flatten)]
    pub force: Forcing,
    /// Leave out the examples that fail, and publish the rest
    #[arg(long)]
    pub skip_failing: bool,
    /// Add the program's formulas, and in HTML its flow chart too
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub angle: StatedAngle,
    /// Show this model's key codes, and read the listing's as this model's if they fit both [default: the first
    /// example's model, or 97]
    #[arg(long, value_parser = model())]
    pub model: Option<Model>,
    #[arg(long, value_name = "N", help = LISTING)]
    pub listing: Option<usize>,
    #[command(flatten)]
    pub allow: Allowing,
    #[command(flatten)]
    pub sides: Sides,
}

const PAGE_FORMATS: &str = ".md (Markdown), .html (a page that prints well) or .txt (plain text)";

fn page(name: &str) -> Result<(PathBuf, PageFormat), String> {
    Ok((name.into(), PageFormat::of_name(name).ok_or(format!("the extension must be {PAGE_FORMATS}"))?))
}

/// What cannot be told from a listing itself.
#[derive(Args, Clone, Debug, Default)]
pub struct Reading {
    #[arg(long, value_name = "N", help = LISTING)]
    pub listing: Option<usize>,
    #[arg(long, value_parser = model(), help = KEY_CODES)]
    pub model: Option<Model>,
    #[command(flatten)]
    pub allow: Allowing,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        ReadOptions::default().with_listing(self.listing).with_model(self.model).with_allowed(self.allow.lints.clone())
    }
}

#[derive(Args)]
pub struct Sides {
    /// The file with the other side of a two-sided card, if hp67 does not find it by itself
    #[arg(long, value_name = "FILE")]
    pub card: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ListStyle {
    /// Numbered steps, as in a .hp67 source file
    Plain,
    /// In the style of the Museum of HP Calculators
    Museum,
    /// With the HP-67's shift keys and key codes
    Hp67,
    /// With the HP-97's shift keys and key codes
    Hp97,
    /// Two hex digits a step, for scripts
    Codes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Pace {
    /// As fast as possible
    Full,
    /// As fast as a real HP-67
    Real,
}

pub fn model() -> impl TypedValueParser<Value = Model> {
    PossibleValuesParser::new(["67", "97"]).try_map(|name| model_named(&name))
}

fn lint() -> impl TypedValueParser<Value = Lint> {
    PossibleValuesParser::new(Lint::ALL.iter().map(|lint| lint.name())).try_map(|name| name.parse::<Lint>())
}

fn only() -> impl TypedValueParser<Value = Only> {
    let place = |name: String| if name == "program" { Only::Program } else { Only::Example };
    PossibleValuesParser::new(["program", "example"]).map(place)
}

fn angle() -> impl TypedValueParser<Value = AngleMode> {
    PossibleValuesParser::new(["deg", "rad", "grad"]).try_map(|name| angle_named(&name))
}

fn printer() -> impl TypedValueParser<Value = PrintMode> {
    PossibleValuesParser::new(["man", "norm", "trace"]).try_map(|name| print_mode_named(&name))
}

/// Reads the process's arguments. Help and the version are printed here, and leave no command.
pub fn parse() -> Result<Option<Command>, Failure> {
    match Command::try_parse_from(keys_last(std::env::args_os().collect())) {
        Ok(command) => Ok(Some(command)),
        Err(error) if error.use_stderr() => Err(Failure::Usage(error)),
        Err(help) => Ok(help.print().and_then(|()| io::stdout().flush()).map(|()| None)?),
    }
}

/// Moves the keys of `run` and `calc` behind a `--`, since `-5` and `->P` would otherwise pass for options.
fn keys_last(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if !arguments.get(1).is_some_and(|name| name == "run" || name == "calc") {
        return arguments;
    }
    let command = Command::command();
    let takes_value = |name: &str| {
        let mut options = command.get_subcommands().flat_map(clap::Command::get_arguments);
        options.any(|option| option.get_long() == Some(name) && option.get_action().takes_values())
    };
    let (mut rest, mut keys) = (arguments.split_off(2).into_iter(), Vec::new());
    while let Some(argument) = rest.next() {
        let text = argument.to_string_lossy().into_owned();
        match text.strip_prefix("--") {
            Some("") => keys.extend(rest.by_ref()),
            Some(name) if name.starts_with(char::is_alphabetic) => {
                arguments.push(argument);
                arguments.extend(takes_value(name).then(|| rest.next()).flatten());
            }
            _ if text == "-h" => arguments.push(argument),
            _ => keys.push(argument),
        }
    }
    arguments.into_iter().chain(["--".into()]).chain(keys).collect()
}
