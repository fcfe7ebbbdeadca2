//! The command line of `hp67 table`.

use std::path::PathBuf;

use clap::Args;
use hp67_workbench::table::{Quantity, Rounding, TableFormat};

use crate::arguments::{MachineOptions, PROGRAM, help};

const EXAMPLES: &str = "Examples:
  hp67 table --for x=0..90:0.5 --keys '{x} SIN' -o sine.svg
  hp67 table factors --for x=90..99 --keys '{x} A' --show tape";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("write_card", |option| option.hide(true)))]
#[command(mut_arg("max_steps", help("Give up after N program steps from one line of keys [default: 10000000]")))]
#[command(mut_arg("force", help("Let the picture replace a file that is not a plot, or has been edited")))]
pub struct TableOptions {
    #[arg(help = PROGRAM)]
    pub program: Option<PathBuf>,
    /// An input and its values, as in n=1..10, x=0..1:0.25 or p=2,3,5. Repeat it to try every combination
    #[arg(long = "for", value_name = "NAME=VALUES", required_unless_present = "from")]
    pub variables: Vec<String>,
    /// Take the inputs from the named columns of this CSV file
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// The keys to press for each row, where {NAME} keys in that input's value. Repeatable
    #[arg(long, required = true, allow_hyphen_values = true)]
    pub keys: Vec<String>,
    /// Keys to press once beforehand. Every row starts from the calculator as they leave it. Repeatable
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true)]
    pub setup: Vec<String>,
    /// What to print for each row: a register such as X or R1, display, tape, or shown for the values that PAUSE
    /// shows [default: X]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub show: Vec<Quantity>,
    /// Round an input of more than ten digits, which is otherwise an error
    #[arg(long)]
    round: bool,
    /// Print each different result once, with the number of rows that gave it
    #[arg(long)]
    pub count: bool,
    /// Print CSV, for a spreadsheet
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
