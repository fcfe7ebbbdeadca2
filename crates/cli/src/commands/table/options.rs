//! The command line of `hp67 table`.

use std::path::PathBuf;

use clap::Args;
use hp67_workbench::table::{Quantity, Rounding, TableFormat};

use crate::arguments::{MachineOptions, PROGRAM};

const EXAMPLES: &str = "Examples:
  hp67 table --for x=0..90:0.5 --keys '{x} SIN' -o sine.svg
  hp67 table super-bagels --for seed=1..1000000 --keys '{seed} A' --keys '1234 E [AT 075]' --show R4,R3,R2,R1 --count";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("write_card", |option| option.hide(true)))]
pub struct TableOptions {
    #[arg(help = PROGRAM)]
    pub program: Option<PathBuf>,
    /// An input: NAME=FROM..TO, NAME=FROM..TO:STEP or NAME=A,B,C. Repeat it for a grid
    #[arg(long = "for", value_name = "NAME=VALUES", required_unless_present = "from")]
    pub variables: Vec<String>,
    /// A spreadsheet saved as CSV, whose named columns are inputs
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// The keys for each row, in which {NAME} enters a value. Repeat it for more lines of keys
    #[arg(long, required = true, allow_hyphen_values = true)]
    pub keys: Vec<String>,
    /// Keys to press once, which give the calculator that every row starts from. Repeatable
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true)]
    pub setup: Vec<String>,
    /// The results of each row: registers, display, tape or shown [default: X]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub show: Vec<Quantity>,
    /// Round an input of more than ten digits, which is otherwise an error
    #[arg(long)]
    round: bool,
    /// Give each distinct result once, with the number of rows that have it
    #[arg(long)]
    pub count: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Draw an SVG picture in place of the text: curves for one input, a map for two, or a histogram with --count
    #[arg(short, long, value_name = "FILE", value_parser = svg_file)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub machine: MachineOptions,
}

impl TableOptions {
    pub fn rounding(&self) -> Rounding {
        if self.round { Rounding::ToTenDigits } else { Rounding::Refused }
    }

    /// What goes to standard output, if anything.
    pub fn format(&self) -> Option<TableFormat> {
        match self {
            Self { csv: true, .. } => Some(TableFormat::Csv),
            Self { json: true, .. } => Some(TableFormat::Json),
            Self { output: None, .. } => Some(TableFormat::Text),
            _ => None,
        }
    }
}

fn svg_file(name: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(name);
    let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    is_svg.then_some(path).ok_or("the extension must be .svg; to save the numbers, write `--csv > FILE`")
}
