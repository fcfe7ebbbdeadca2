//! Rows and frequencies as aligned text, CSV or JSON Lines.

use std::fmt::Write;

use hp67_machine::Number;
use serde_json::Value;

use super::frequencies::Frequencies;
use super::plan::Table;
use super::quantity::{Quantity, TableCell};
use super::rows::Rows;
use super::variable::Variable;
use crate::digits::ShortNumber;

const GUTTER: &str = "  ";
/// That of `-1.234567890e+05`.
const NUMBER_WIDTH: usize = 16;
const COUNT: &str = "count";

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// Columns that line up, under a heading.
    Text,
    /// Cells between commas, under a heading.
    Csv,
    /// One object a line. Numbers are strings, so that no reader turns them into binary floating point.
    Json,
}

/// Writes a table's rows as they come.
#[derive(Clone, Debug)]
pub struct TableWriter {
    format: TableFormat,
    inputs: Vec<TextColumn>,
    results: Vec<TextColumn>,
}

#[derive(Clone, Debug)]
struct TextColumn {
    name: String,
    /// What stands before each of its cells: the delimiter, and in JSON the key.
    lead: String,
    alignment: Alignment,
}

#[derive(Clone, Copy, Debug)]
enum Alignment {
    Left(usize),
    Right(usize),
    /// On the decimal point, with so many characters before it, and so many from there on.
    Point(usize, usize),
}

impl TableWriter {
    /// One for this table.
    pub fn new(table: &Table, format: TableFormat) -> Self {
        let input = |variable: &Variable| {
            // An input may be called X, and no two columns must have one name.
            let is_taken = table.quantities.iter().any(|quantity| quantity.to_string() == variable.name);
            let name = if is_taken { format!("{{{}}}", variable.name) } else { variable.name.clone() };
            (name, alignment_of(&variable.extremes()))
        };
        let result = |quantity: &Quantity| match quantity.is_number() {
            true => (quantity.to_string(), Alignment::Right(NUMBER_WIDTH)),
            false => (quantity.to_string(), Alignment::Left(NUMBER_WIDTH)),
        };
        let mut inputs =
            columns(format, table.inputs.variables().map(input).chain(table.quantities.iter().map(result)));
        let results = inputs.split_off(table.inputs.variables().len());
        Self { format, inputs, results }
    }

    /// The line that stands above the rows. JSON has none.
    pub fn heading(&self) -> String {
        self.format.heading(self.inputs.iter().chain(&self.results))
    }

    /// A line for each row.
    pub fn rows(&self, rows: &Rows) -> String {
        let (mut out, mut text) = (String::new(), String::new());
        for (values, cells) in rows.iter() {
            for (column, &value) in self.inputs.iter().zip(values) {
                self.format.put_plain(&mut out, column, ShortNumber::as_keyed(value).as_str());
            }
            for (column, cell) in self.results.iter().zip(cells) {
                self.format.put_cell(&mut out, column, cell, &mut text);
            }
            self.format.end_line(&mut out);
        }
        out
    }

    /// A heading, and a line for each distinct result. As text, the numbers have no zeros at their end.
    pub fn frequencies(&self, frequencies: &Frequencies) -> String {
        let (format, sorted) = (self.format, frequencies.sorted());
        let fitted = |(at, column): (usize, &TextColumn)| {
            let width = sorted.iter().map(|(cells, _)| cells[at].brief().len()).max().unwrap_or(0);
            let is_left = matches!(column.alignment, Alignment::Left(_));
            (column.name.clone(), if is_left { Alignment::Left(width) } else { Alignment::Right(width) })
        };
        let widest_count = sorted.iter().map(|(_, count)| count).max().unwrap_or(&0).to_string().len();
        let count_column = (COUNT.into(), Alignment::Right(widest_count));
        let columns = columns(format, self.results.iter().enumerate().map(fitted).chain([count_column]));

        let (mut out, mut text) = (format.heading(columns.iter()), String::new());
        for (cells, count) in &sorted {
            for (column, cell) in columns.iter().zip(*cells) {
                match format {
                    TableFormat::Text => format.put_plain(&mut out, column, &cell.brief()),
                    _ => format.put_cell(&mut out, column, cell, &mut text),
                }
            }
            format.put(&mut out, &columns[cells.len()], &count.to_string());
            format.end_line(&mut out);
        }
        out
    }
}

fn columns(format: TableFormat, named: impl Iterator<Item = (String, Alignment)>) -> Vec<TextColumn> {
    let column = |(at, (name, alignment)): (usize, (String, Alignment))| {
        let lead = match (format, at) {
            (TableFormat::Json, _) => format!("{}{}:", if at == 0 { '{' } else { ',' }, Value::from(&*name)),
            (_, 0) => String::new(),
            (TableFormat::Csv, _) => ",".into(),
            (TableFormat::Text, _) => GUTTER.into(),
        };
        TextColumn { alignment: alignment.at_least(name.chars().count()), name, lead }
    };
    named.enumerate().map(column).collect()
}

/// The widths are known before the first row, from the values that have the most digits.
fn alignment_of(extremes: &[Number]) -> Alignment {
    let texts = || extremes.iter().map(|&value| ShortNumber::as_keyed(value));
    if texts().any(|text| text.as_str().contains('e')) {
        return Alignment::Right(NUMBER_WIDTH);
    }
    let before = texts().map(|text| before_point(text.as_str())).max();
    let after = texts().map(|text| text.as_str().len() - before_point(text.as_str())).max();
    Alignment::Point(before.unwrap_or(0), after.unwrap_or(0))
}

fn before_point(number: &str) -> usize {
    number.bytes().position(|byte| byte == b'.').unwrap_or(number.len())
}

impl Alignment {
    fn at_least(self, width: usize) -> Self {
        match self {
            Self::Left(own) => Self::Left(own.max(width)),
            Self::Right(own) => Self::Right(own.max(width)),
            Self::Point(before, after) => Self::Point(before.max(width.saturating_sub(after)), after),
        }
    }

    /// The blanks before and after a cell, which is ASCII.
    fn padding(self, text: &str) -> (usize, usize) {
        match self {
            Self::Left(width) => (0, width.saturating_sub(text.len())),
            Self::Right(width) => (width.saturating_sub(text.len()), 0),
            Self::Point(before, after) => {
                let left = before.saturating_sub(before_point(text));
                (left, (before + after).saturating_sub(left + text.len()))
            }
        }
    }
}

impl TableFormat {
    fn heading<'c>(self, columns: impl Iterator<Item = &'c TextColumn>) -> String {
        let mut out = String::new();
        for TextColumn { name, lead, alignment } in columns {
            out += lead;
            out += &match (self, *alignment) {
                (Self::Json, _) => return String::new(),
                (Self::Csv, _) => quoted_for_csv(name),
                (Self::Text, Alignment::Left(width)) => format!("{name:width$}"),
                (Self::Text, Alignment::Right(width)) => format!("{name:>width$}"),
                (Self::Text, Alignment::Point(before, after)) => {
                    format!("{:1$}", format!("{name:>before$}"), before + after)
                }
            };
        }
        self.end_line(&mut out);
        out
    }

    /// `text` is room to work in.
    fn put_cell(self, out: &mut String, column: &TextColumn, cell: &TableCell, text: &mut String) {
        match (self, cell) {
            (Self::Json, TableCell::Lines(lines)) => self.put(out, column, &Value::from(&lines[..]).to_string()),
            (Self::Csv, TableCell::Lines(lines)) => self.put(out, column, &quoted_for_csv(&lines.join("\n"))),
            _ => {
                text.clear();
                write!(text, "{cell}").expect("a string takes any text");
                self.put_plain(out, column, text);
            }
        }
    }

    /// A text that has nothing to be escaped.
    fn put_plain(self, out: &mut String, column: &TextColumn, text: &str) {
        match self {
            Self::Json => out.extend([&*column.lead, "\"", text, "\""]),
            _ => self.put(out, column, text),
        }
    }

    fn put(self, out: &mut String, column: &TextColumn, text: &str) {
        let (before, after) = if self == Self::Text { column.alignment.padding(text) } else { (0, 0) };
        *out += &column.lead;
        pad(out, before);
        *out += text;
        pad(out, after);
    }

    fn end_line(self, out: &mut String) {
        match self {
            Self::Text => out.truncate(out.trim_end_matches(' ').len()),
            Self::Csv => {}
            Self::Json => out.push('}'),
        }
        out.push('\n');
    }
}

fn pad(out: &mut String, width: usize) {
    const BLANKS: &str = "                ";
    (0..width / BLANKS.len()).for_each(|_| *out += BLANKS);
    *out += &BLANKS[..width % BLANKS.len()];
}

fn quoted_for_csv(text: &str) -> String {
    if text.contains([',', ';', '"', '\n']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() }
}
