//! Signs that are no words, such as a dot that stands for the decimal point. Without step numbers, nothing else misses them.

use std::ops::Range;

use super::account::{Account, Objection};
use crate::Lint;
use crate::cells::BULLETS;
use crate::characters::LINE_ENDS;

/// What is dropped between words and could be a key: a point, a division, a minus.
const PUNCTUATION: [char; 3] = [',', ':', '_'];

pub(super) fn objections(account: &Account) -> Vec<Objection> {
    if account.is_numbered() || account.taken.is_empty() {
        return Vec::new();
    }
    let text = account.page.text;
    let mut signs: Vec<Range<usize>> = Vec::new();

    // A line of one sign has no words.
    let lines = &account.page.lines[account.lines.clone()];
    for pair in lines.windows(2) {
        let mut start = pair[0].span.end;
        for line in text.get(start..pair[1].span.start).unwrap_or_default().split_inclusive(LINE_ENDS) {
            let content = line.trim_matches(|c: char| c.is_whitespace() || "|>\"".contains(c));
            let is_whole_line = text[..start].ends_with(LINE_ENDS) && line.ends_with(LINE_ENDS);
            if is_whole_line && content.strip_prefix(PUNCTUATION).or(content.strip_prefix(BULLETS)) == Some("") {
                signs.push(start..start + line.trim_end().len());
            }
            start += line.len();
        }
    }

    // Bullets mark a list or part steps only if most steps have one, and some stand before labels.
    let mut bullets = Vec::new();
    for taken in &account.taken {
        let start = taken.words[0].start;
        let line_start = account.page.lines[taken.line].span.start;
        let before = account.separator(taken.at).unwrap_or(&text[line_start.min(start)..start]);
        if before.contains(BULLETS) && !taken.code.name().starts_with("LBL") {
            bullets.push(start - before.len()..start);
        }
    }
    let steps_after_others = account.taken.windows(2).filter(|pair| pair[0].line == pair[1].line).count();
    if 2 * bullets.len() <= steps_after_others.max(lines.len()) {
        signs.extend(bullets);
    }

    let objection = |span: Range<usize>| Objection {
        lint: Lint::SkippedLine,
        message: format!("`{}` is left out, but may be a key", text[span.clone()].trim()),
        help: "write the key's name, such as `.`, `*` or `/`, or remove the sign".into(),
        span,
    };
    signs.into_iter().map(objection).collect()
}
