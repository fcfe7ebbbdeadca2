//! The command line.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, ValueEnum};
use hp67_compiler::{Lint, ReadOptions};
use hp67_machine::{AngleMode, Model, PrintMode};
use hp67_workbench::repair::Only;
use hp67_workbench::{Assignment, PageFormat, Setup, angle_named, model_named, print_mode_named};

use crate::commands::{
    CatalogOptions, CheckOptions, ExplainOptions, FmtOptions, ImportOptions, LspOptions, TableOptions,
};
use crate::failure::Failure;
use crate::files::{Force, Output, WrittenCards};

pub const PROGRAM: &str = "A listing, a saved page, bytecode, a card file, - for standard input, or a built-in program";

/// Runs HP-67 and HP-97 programs with exactly the digits, display and tape of the real calculators.
#[derive(Parser)]
#[command(name = "hp67", version, max_term_width = 110)]
#[command(after_help = "Examples:\n  hp67 play super-bagels\n  hp67 calc 2 SQRT DSP 9\n  hp67 run queenboard '55 A'")]
pub enum Command {
    /// Press keys with a program loaded, and print a transcript
    #[command(after_help = "Example:\n  hp67 run super-bagels '1.23456987 EEX CHS 12 A' '3214 E'")]
    Run {
        #[arg(help = PROGRAM)]
        program: PathBuf,
        #[command(flatten)]
        options: RunOptions,
    },
    /// Press keys with no program, and print any tape and the final display
    #[command(after_help = "Example:\n  hp67 calc DSP 9 30 SIN 2 /")]
    Calc(RunOptions),
    /// Use the calculator and its debugger in the terminal
    #[command(after_help = "Example:\n  hp67 play super-bagels")]
    Play {
        #[arg(help = PROGRAM)]
        program: Option<PathBuf>,
        /// How fast programs run
        #[arg(long, default_value = "full")]
        pace: Pace,
        #[command(flatten)]
        machine: MachineOptions,
    },
    /// Write a program as bytecode, a card or source
    #[command(after_help = "Example:\n  hp67 compile queenboard -o queenboard.hp67b")]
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
    /// Print a program as a listing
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
    /// Lay source out, and renumber its steps
    #[command(after_help = "Example:\n  echo 'LBL A 2 * RTN' | hp67 fmt --numbers -")]
    Fmt(FmtOptions),
    /// Say what each key does, as formulas or as a picture of the flow
    Explain(ExplainOptions),
    /// Compare the steps, angle mode and flags of two programs, whatever their styles
    #[command(after_help = "Example:\n  hp67 diff queenboard typed-in.txt")]
    Diff {
        #[arg(help = PROGRAM)]
        a: PathBuf,
        /// The program to compare it with
        b: PathBuf,
        /// Which listing to take from A, if that is a page or card with several
        #[arg(long, value_name = "N")]
        listing: Option<usize>,
        /// The same for B
        #[arg(long, value_name = "N")]
        listing_b: Option<usize>,
        /// Whose key codes a listing has, if they fit both models
        #[arg(long, value_parser = model())]
        model: Option<Model>,
        #[command(flatten)]
        allow: Allowing,
        #[command(flatten)]
        sides: Sides,
    },
    /// Replay transcripts, and the worked examples on pages
    #[command(after_help = "Example:\n  hp67 run queenboard '55 A' > game.transcript\n  hp67 test game.transcript")]
    Test(TestOptions),
    /// Find up to three slips that make a program fail its examples
    #[command(after_help = "Example:\n  hp67 repair typed-in.txt game.transcript -o mended.hp67")]
    Repair(RepairOptions),
    /// Read a scan, a PDF or damaged text, and mark the steps that are in doubt
    #[command(after_help = "Example:\n  hp67 import page-1.png page-2.png -o loan.hp67")]
    Import(ImportOptions),
    /// Write a page with a program's instructions, examples and listing
    #[command(after_help = "Example:\n  hp67 publish loan.hp67 loan.transcript -o loan.html")]
    Publish(PublishOptions),
    /// List the distinct programs in folders and zips, convert them, or make a site of them
    #[command(after_help = "Example:\n  hp67 catalog cards more.zip --site site --page hp67.html")]
    Catalog(CatalogOptions),
    /// Press the same keys for many values, and print or plot the results
    Table(TableOptions),
    /// Answer JSON requests, one a line, from standard input
    #[command(after_help = "Example:\n  echo '{\"keys\": [\"2 SQRT\"]}' | hp67 batch")]
    Batch(BatchOptions),
    /// Serve an editor as a language server, on standard input and output
    #[command(
        after_help = "An editor starts this itself. Give it this as the server's command.\n\nExample:\n  hp67 lsp"
    )]
    Lsp(LspOptions),
    /// List the built-in programs, or print one's instructions
    #[command(after_help = "Example:\n  hp67 programs queenboard")]
    Programs {
        /// The program whose instructions to print
        name: Option<PathBuf>,
        #[command(flatten)]
        allow: Allowing,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(hp67 completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Default)]
pub struct RunOptions {
    /// Keys as HP's manuals write them, such as '3 STO + 1'. With none, lines of keys come from standard input
    pub keys: Vec<String>,
    /// Print the paper tape alone
    #[arg(long, conflicts_with = "json")]
    pub tape: bool,
    /// Print a reply as `batch` does
    #[arg(long)]
    pub json: bool,
    /// Add the stack and the registers that are not zero, to ten digits
    #[arg(long)]
    pub state: bool,
    /// Show each executed step with the stack after it, the registers that it writes, and its comment
    #[arg(long)]
    pub trace: bool,
    /// Show how often each step and routine ran, and the time on a real HP-67
    #[arg(long)]
    pub profile: bool,
    #[command(flatten)]
    pub machine: MachineOptions,
}

#[derive(Args, Default)]
pub struct MachineOptions {
    /// The calculator [default: 97]
    #[arg(long, value_parser = model())]
    pub model: Option<Model>,
    /// The HP-97's print switch [default: man]
    #[arg(long, value_name = "MODE", ignore_case = true, value_parser = printer())]
    pub printer: Option<PrintMode>,
    #[command(flatten)]
    pub angle: StatedAngle,
    /// Put a number in a register first, as in R1=2.5
    #[arg(long, value_name = "NAME=NUMBER")]
    pub set: Vec<Assignment>,
    /// The step budget for each KEYS argument or line [default: 10000000]
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u64>,
    #[command(flatten)]
    pub cards: CardOptions,
    /// Which listing to take from a page or card that has several
    #[arg(long, value_name = "N")]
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
pub struct CardOptions {
    /// A program or data card for the key CARD to insert. Repeat it for more cards
    #[arg(long, value_name = "FILE")]
    pub card: Vec<PathBuf>,
    #[arg(help = format!("The file for the card that WDATA writes: {}. Later cards get numbers, as in out.2.crd", Output::data_formats()))]
    #[arg(long, value_name = "FILE", value_parser = Output::for_data)]
    pub write_card: Option<Output>,
    #[command(flatten)]
    pub force: Forcing,
}

#[derive(Args)]
pub struct BatchOptions {
    /// A folder whose files requests may read and write. Repeat it for more folders
    #[arg(long, value_name = "DIR")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub cards: CardOptions,
    #[command(flatten)]
    pub allow: Allowing,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Forcing {
    /// Replace a file even if it is of another kind, or may have been written by hand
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
    /// The angle mode that the program starts in, whatever its file says
    #[arg(id = "angle", long = "angle", value_name = "MODE", ignore_case = true, value_parser = angle())]
    pub mode: Option<AngleMode>,
}

#[derive(Args, Clone, Debug, Default)]
pub struct Allowing {
    /// Accept a reading that is in doubt (code-mismatch, doubtful-step, skipped-line), or leave out a warning. Repeatable
    #[arg(long = "allow", value_name = "NAME", value_parser = lint(), value_delimiter = ',', hide_possible_values = true)]
    pub lints: Vec<Lint>,
}

#[derive(Args)]
pub struct TestOptions {
    /// Transcripts, pages, and folders to search for both
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Rewrite what the transcripts expect, and keep their comments
    #[arg(long)]
    pub update: bool,
    /// List the steps that no example ran
    #[arg(long)]
    pub coverage: bool,
    /// List the likely slips of copying that the examples would not notice
    #[arg(long, conflicts_with = "update")]
    pub slips: bool,
    /// The program to test, in place of the one that a transcript names or a page holds
    #[arg(long, value_name = "PROGRAM")]
    pub program: Option<PathBuf>,
    #[command(flatten)]
    pub angle: StatedAngle,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct RepairOptions {
    #[arg(help = PROGRAM)]
    pub program: PathBuf,
    /// Transcripts, pages, and folders to search for both. With none, PROGRAM must be a page with examples
    #[arg(value_name = "EXAMPLE")]
    pub examples: Vec<PathBuf>,
    /// Look for slips in one of the two alone
    #[arg(long, value_name = "WHERE", value_parser = only())]
    pub only: Option<Only>,
    /// List every repair, one a line, on a terminal too
    #[arg(long)]
    pub all: bool,
    /// Print the repairs as JSON, each with the codes of the whole program
    #[arg(long)]
    pub json: bool,
    /// Write the repaired program: source with its comments and layout, or any format of `compile`
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<String>,
    #[command(flatten)]
    pub force: Forcing,
    /// Which repair to write [default: 1]
    #[arg(long, value_name = "N", requires = "output")]
    pub take: Option<NonZeroUsize>,
    /// Each candidate's step budget for a line of keys [default: chosen from the example]
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u64>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub sides: Sides,
}

#[derive(Args)]
pub struct PublishOptions {
    #[arg(help = PROGRAM)]
    pub program: PathBuf,
    /// The worked examples. With none, those that a built-in program or a page has of its own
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
    /// Add the program's formulas, and in HTML the picture of its flow
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub angle: StatedAngle,
    /// Whose key codes the page shows [default: that of the first example, or 97]
    #[arg(long, value_parser = model())]
    pub model: Option<Model>,
    /// Which listing to take from a page or card that has several
    #[arg(long, value_name = "N")]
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
    /// Which listing to take from a page or card that has several
    #[arg(long, value_name = "N")]
    pub listing: Option<usize>,
    /// Whose key codes a listing has, if they fit both models, and whose card `compile` writes
    #[arg(long, value_parser = model())]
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
    /// The other side of a card, where hp67 cannot tell which file that is
    #[arg(long, value_name = "FILE")]
    pub card: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ListStyle {
    /// Our own source form
    Plain,
    /// As the Museum of HP Calculators sets it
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
