//! A program's instructions, with their tables told from their text.

/// A part of the instructions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// The lines up to a blank line or a table, as they were written.
    Text(Vec<String>),
    /// Rows of cells, which a page had between bars or tabs. They may differ in length.
    Table(Vec<Vec<String>>),
}

impl Block {
    /// All of the instructions, in order.
    pub fn all_of(instructions: &str) -> Vec<Self> {
        let mut blocks = Vec::new();
        let mut follows_blank_line = false;
        for line in instructions.lines() {
            if line.trim().is_empty() {
                follows_blank_line = true;
                continue;
            }
            // The text of a web page keeps the line ends of its file, so blank lines come between its rows.
            let goes_on = !follows_blank_line || has_bars(line);
            let is_in_table = goes_on && matches!(blocks.last(), Some(Self::Table(_)));
            match (cells(line, is_in_table), blocks.last_mut()) {
                (Some(row), _) if is_rule(&row) => {}
                (Some(row), Some(Self::Table(rows))) if goes_on => rows.push(row),
                (Some(row), _) => blocks.push(Self::Table(vec![row])),
                (None, Some(Self::Text(lines))) if goes_on => lines.push(line.trim_end().into()),
                (None, _) => blocks.push(Self::Text(vec![line.trim_end().into()])),
            }
            follows_blank_line = false;
        }
        blocks
    }
}

/// `|x|` at the start of a sentence is no cell.
fn has_bars(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("| ") || line.starts_with('|') && line.ends_with('|')
}

/// Those of a row, without the empty ones at its end. Outside a table, a tab at the start only indents.
fn cells(line: &str, is_in_table: bool) -> Option<Vec<String>> {
    // Markdown writes a bar inside a cell after a backslash.
    const INNER_BAR: &str = "\0";
    let line = line.replace("\\|", INNER_BAR);
    let cells = if has_bars(&line) {
        line.trim()[1..].trim_end_matches(['|', ' ']).split('|')
    } else if line.trim().contains('\t') || is_in_table && line.contains('\t') {
        line.trim_end().split('\t')
    } else {
        return None;
    };
    Some(cells.map(|cell| cell.trim().replace(INNER_BAR, "|")).collect())
}

/// Markdown's line under the titles, or a row with nothing in it.
fn is_rule(row: &[String]) -> bool {
    row.iter().all(|cell| cell.is_empty() || cell.trim_matches(':').starts_with("---"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_keeps_its_rows_and_cells() {
        let text = |line: &str| Block::Text(vec![line.into()]);
        let table = Block::Table(vec![vec!["Step".into(), "Keys".into()], vec![String::new(), "|x|".into()]]);
        for rows in
            ["Step\tKeys\n\t\\|x\\|", "| Step | Keys |||\n|---|:---:|\n| | \\|x\\| |", "| Step | Keys\n\n| | \\|x\\|"]
        {
            let blocks = Block::all_of(&format!("Before.\n{rows}\n|x| is next.\n\n\tLast."));
            assert_eq!(blocks, [text("Before."), table.clone(), text("|x| is next."), text("\tLast.")], "{rows}");
        }
    }
}
