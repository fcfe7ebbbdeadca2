//! What a page says around its listing: the title, the card's legends, and the instructions.

use hp67_machine::UserKey;

use super::readings::is_title;
use crate::Compiled;
use crate::cells::Page;
use crate::compiled::one_line;
use crate::diagnostic::shortened;
use crate::lexer::directive_on;

/// The line that names a listing is among so many above it.
const HEADING_REACH: usize = 3;
/// A title is among so many lines at the top of a page.
const TITLE_REACH: usize = 8;

/// Looks at the lines before the listing.
pub(super) fn read(page: &Page, listing: usize, compiled: &mut Compiled) {
    let above = page.text[..page.lines[listing].span.start].split(['\n', '\r']);
    let above: Vec<&str> = above.filter(|line| directive_on(line).is_none()).collect();
    let filled: Vec<&str> = above.iter().copied().filter(|line| !line.trim().is_empty()).collect();
    let card_title = read_card_table(&filled, compiled);
    compiled.title = one_line(title(&filled).or(card_title).unwrap_or(""));
    compiled.notes = above.join("\n").trim_matches('\n').to_owned();
}

/// The nearest line of prose above a listing, by which a user can tell it from others.
pub(super) fn heading_above(page: &Page, listing: usize) -> Option<String> {
    let line = (listing.saturating_sub(HEADING_REACH)..listing)
        .rev()
        .find(|&line| !page.words_on(line).iter().all(is_title))?;
    let is_step = page.line_text(line).trim_start().starts_with(|c: char| c.is_ascii_digit());
    (!is_step).then(|| shortened(&one_line(page.line_text(line)), 50))
}

fn title<'t>(lines: &[&'t str]) -> Option<&'t str> {
    let opening = || lines.iter().take(TITLE_REACH).map(|line| line.trim_start_matches(['>', ' ']).trim_end());
    let museum = opening()
        .find_map(|line| line.split_once(" for the HP-").filter(|(title, model)| title.len() < 70 && model.len() < 12));
    let heading = || opening().find_map(|line| line.strip_prefix("# "));
    // A Teenix export has the model, and then the pac and the program as comments.
    let is_export = opening().next().is_some_and(|line| ["HP-67", "HP-97"].contains(&line));
    let export = || opening().skip(1).map_while(|line| line.strip_prefix("//")).last().filter(|_| is_export);
    museum.map(|(title, _)| title.trim_start_matches("# ")).or_else(heading).or_else(export)
}

/// Reads the Museum's picture of the card: a title, and rows `Shift`, `Label` and `Key`. Returns the title.
fn read_card_table<'t>(lines: &[&'t str], compiled: &mut Compiled) -> Option<&'t str> {
    let cells = |line: &'t str| line.trim_start_matches(['|', ' ', '>']).split(['|', '\t']).map(str::trim);
    let key_row = lines.iter().rposition(|line| cells(line).take(6).eq(["Key", "A", "B", "C", "D", "E"]))?;
    for line in lines[..key_row].iter().rev().take(3) {
        let mut cells = cells(line);
        let keys = match cells.next()? {
            "Label" => &UserKey::ALL[..5],
            "Shift" => &UserKey::ALL[5..],
            title => return Some(title),
        };
        keys.iter().zip(cells).for_each(|(&key, legend)| compiled.legends.set(key, legend));
    }
    None
}
