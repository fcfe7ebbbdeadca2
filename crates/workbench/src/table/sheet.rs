//! Inputs from the named columns of a spreadsheet that was saved as CSV.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use hp67_compiler::Diagnostic;
use hp67_compiler::text::decode_text;
use hp67_machine::{ConversionError, Number};

use super::value::{Rounding, read_value};
use super::variable::Variable;

/// In a sheet of one column they all fit, and the first is taken: a comma then stays in its number.
const DELIMITERS: [u8; 4] = *b"\t;,|";
const MARKS: [char; 2] = ['.', ','];
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

struct SheetCell {
    text: String,
    span: Range<usize>,
}

/// The columns with these names. The first row that has them all is the heading, so a title may stand above it.
pub(super) fn read_sheet(bytes: &[u8], names: &[&str], rounding: Rounding) -> Result<Vec<Variable>, Diagnostic> {
    let text = &decode_text(bytes).map_err(|error| error.with_help("save the sheet as CSV"))?;
    let with_heading = |delimiter| {
        let mut records = records(text, delimiter);
        let heading = records.find(|record| names.iter().all(|name| !columns_named(record, name).is_empty()))?;
        Some((delimiter, heading, records))
    };
    let widest = DELIMITERS.into_iter().rev().filter_map(with_heading).max_by_key(|(_, heading, _)| heading.len());
    let (delimiter, heading, records) = widest.ok_or_else(|| no_heading(text, names))?;

    let records: Vec<_> = records.collect();
    check_shape(text, &heading, &records)?;
    let mut columns = Vec::new();
    for name in names {
        let column = match columns_named(&heading, name)[..] {
            [_, second, ..] => {
                let error = Diagnostic::error(format!("two columns are called `{name}`"));
                return Err(error.at(text, heading[second].span.clone()));
            }
            ref one => one[0],
        };
        let cells = records.iter().map(|record| {
            let cell = record.get(column).filter(|cell| !cell.text.is_empty());
            let place = || record[column.min(record.len() - 1)].span.clone();
            cell.ok_or_else(|| Diagnostic::error(format!("this row has no value for `{name}`")).at(text, place()))
        });
        columns.push(cells.collect::<Result<Vec<_>, _>>()?);
    }

    let mark = decimal_mark(text, &columns.concat(), delimiter)?;
    let value = |cell: &&SheetCell| {
        let value = match without_grouping(&cell.text, mark) {
            Some(plain) => read_value(&plain, rounding),
            None if MARKS.iter().any(|&other| without_grouping(&cell.text, other).is_some()) => {
                Err(Diagnostic::error(format!("`{}` does not have the sheet's decimal mark, `{mark}`", cell.text)))
            }
            None => Err(Diagnostic::error(format!("`{:.40}` is no number", cell.text))),
        };
        value.map_err(|error| error.at(text, cell.span.clone()))
    };
    let variable =
        |(name, cells): (&&str, Vec<_>)| Ok(Variable::list(name, cells.iter().map(value).collect::<Result<_, _>>()?));
    names.iter().zip(columns).map(variable).collect()
}

/// The rows that are not empty.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Vec<SheetCell>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut start, mut unquoted) = (0, vec![0; text.len()]);
    let next_record = move || {
        let mut record = Vec::new();
        let (mut cell_start, mut filled) = (start, 0);
        loop {
            // A blank before a quote would keep it from being one.
            start += text[start..].bytes().take_while(|&byte| byte == b' ').count();
            let (result, read, written) = reader.read_field(&text.as_bytes()[start..], &mut unquoted[filled..]);
            (start, filled) = (start + read, filled + written);
            let ends_record = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
            };
            let raw = text[cell_start..start].trim_end_matches([delimiter.into(), '\n']);
            let span = cell_start + raw.len() - raw.trim_start().len()..cell_start + raw.len();
            let content = String::from_utf8_lossy(&unquoted[..filled]).trim().into();
            record.push(SheetCell { text: content, span });
            (cell_start, filled) = (start, 0);
            if ends_record {
                return Some(record);
            }
        }
    };
    std::iter::from_fn(next_record).filter(|record| record.iter().any(|cell| !cell.text.is_empty()))
}

/// Those with just this heading, or else those that differ from it only in case, blanks and signs.
fn columns_named(record: &[SheetCell], name: &str) -> Vec<usize> {
    let folded = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
    let exact: Vec<usize> = (0..record.len()).filter(|&at| record[at].text == name).collect();
    if !exact.is_empty() {
        return exact;
    }
    let name = folded(name);
    (0..record.len()).filter(|&at| folded(&record[at].text) == name).collect()
}

fn no_heading(text: &str, names: &[&str]) -> Diagnostic {
    const ROWS_SEARCHED: usize = 20;
    let first_rows = DELIMITERS.into_iter().flat_map(|delimiter| records(text, delimiter).take(ROWS_SEARCHED));
    let found = |record: &[SheetCell]| names.iter().filter(|name| !columns_named(record, name).is_empty()).count();
    let likeliest =
        first_rows.min_by_key(|record| std::cmp::Reverse((found(record), record.len()))).unwrap_or_default();
    let missing = names.iter().find(|name| columns_named(&likeliest, name).is_empty()).copied().unwrap_or_default();
    let headings = likeliest.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(", ");
    Diagnostic::error(format!("no column is called `{missing}`"))
        .with_help(format!("a row above the values names the columns, and the likeliest has: {headings:.200}"))
}

/// Refuses rows that would be taken for values and are not.
fn check_shape(text: &str, heading: &[SheetCell], records: &[Vec<SheetCell>]) -> Result<(), Diagnostic> {
    let Some(last) = records.last() else {
        return Err(Diagnostic::error("there are no values under this heading").at(text, heading[0].span.clone()));
    };
    let mut surplus = records.iter().flat_map(|record| record.iter().skip(heading.len()));
    if let Some(cell) = surplus.find(|cell| !cell.text.is_empty()) {
        let error = Diagnostic::error("this row has more cells than the heading").at(text, cell.span.clone());
        return Err(error.with_help("where commas part the cells, a number with a comma needs quotes"));
    }
    let says_total = |cell: &&SheetCell| {
        let word = cell.text.trim_end_matches(':');
        ["total", "totals", "grand total", "sum"].iter().any(|total| word.eq_ignore_ascii_case(total))
    };
    match last.iter().find(says_total) {
        Some(cell) => Err(Diagnostic::error("this row seems to hold totals, not inputs")
            .with_help("delete it, or call it something else")
            .at(text, cell.span.clone())),
        None => Ok(()),
    }
}

/// The sheet's decimal mark, which the first value tells that can be read in only one way.
fn decimal_mark(text: &str, cells: &[&SheetCell], delimiter: u8) -> Result<char, Diagnostic> {
    let mut doubtful = None;
    for cell in cells {
        match MARKS.map(|mark| without_grouping(&cell.text, mark)) {
            [Some(_), None] => return Ok('.'),
            [None, Some(_)] => return Ok(','),
            // Only a sheet with semicolons comes from where a point parts the thousands.
            [Some(one), Some(other)] if one != other && (delimiter == b';' || cell.text.contains(',')) => {
                doubtful = doubtful.or(Some(cell));
            }
            _ => {}
        }
    }
    let Some(cell) = doubtful else { return Ok('.') };
    let error = Diagnostic::error(format!("`{}` may have three decimals or a thousands separator", cell.text));
    Err(error.with_help("save the numbers without separators, or with a fourth decimal").at(text, cell.span.clone()))
}

/// A number with a decimal point and no currency or thousands separators, if it is one with this decimal mark.
fn without_grouping(cell: &str, mark: char) -> Option<String> {
    let separators = [if mark == '.' { ',' } else { '.' }, ' ', '\'', '’'];
    let cell = cell.replace(CURRENCIES, "");
    let (whole, fraction) = cell.trim().split_once(mark).unwrap_or((cell.trim(), ""));
    let mut groups = whole.split(separators);
    let first = groups.next()?.trim_start_matches(|c: char| !c.is_alphanumeric());
    let can_lead = (1..=3).contains(&first.len()) && !first.starts_with('0');
    let is_grouped = groups.all(|group| can_lead && group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit()));
    let point = if fraction.is_empty() { "" } else { "." };
    let plain = format!("{}{point}{fraction}", whole.replace(separators, ""));
    (is_grouped && plain.parse::<Number>() != Err(ConversionError::NotANumber)).then_some(plain)
}
