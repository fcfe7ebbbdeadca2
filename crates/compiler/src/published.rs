//! The frame of a published page: one line marks it, and headings say exactly where its parts are.
//!
//! The frame is the same in Markdown, in plain text and in the text of an HTML page. Nothing in it is guessed, and the
//! writer keeps an author's words from being taken for it.

use std::ops::Range;

use crate::Diagnostic;
use crate::characters::{SOFT_BREAK, normalise, printable};

const MARK: &str = "Published with hp67, page format ";
const VERSION: u64 = 1;

/// The titles above the steps.
pub const LISTING_TITLES: [&str; 4] = ["Step", "Key entry", "Key code", "Comments"];

/// A part of a page. They stand in this order, and a page may lack the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    /// The author's notes.
    Instructions,
    /// Keys and their output.
    Examples,
    /// Source, under a line of [`LISTING_TITLES`].
    Listing,
    /// It is not read, but shows that the listing is whole.
    Usage,
}

impl Section {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Instructions, Self::Examples, Self::Listing, Self::Usage];

    /// The line that starts it.
    pub fn heading(self) -> &'static str {
        ["Instructions", "Worked examples", "Program listing", "Registers, labels and flags"][self as usize]
    }

    fn headed_by(line: &str) -> Option<Self> {
        let line = line.trim_start_matches("## ");
        Self::ALL.into_iter().find(|section| section.heading().split(' ').eq(line.split_whitespace()))
    }
}

/// The line that marks a page as published.
pub fn mark() -> String {
    format!("{MARK}{VERSION}")
}

fn version_in(line: &str) -> Option<u64> {
    line.strip_prefix(MARK)?.parse().ok()
}

/// A line without outer blanks, or the signs that quote it in a reply.
fn bare(line: &str) -> &str {
    line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()).trim_end()
}

/// An author's text as lines that read back as they are. One that could pass for the frame gets a colon.
pub fn guarded_lines(text: &str) -> Vec<String> {
    let guarded = |line: &str| {
        let is_frame = Section::headed_by(bare(line)).is_some() || version_in(bare(line)).is_some();
        format!("{}{}", printable(line.trim_end()), if is_frame { ":" } else { "" })
    };
    let text = normalise(text);
    lines(&text).map(|line| guarded(&text[line])).collect()
}

fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split_terminator(['\n', SOFT_BREAK]).scan(0, |start, line| {
        let span = *start..*start + line.len();
        *start = span.end + 1;
        Some(span)
    })
}

/// What stands before the mark of a published page, or else the whole text. Only that can tell what kind of file it is,
/// since the author's words may look like anything.
pub(crate) fn before_mark(text: &str) -> &str {
    marks(text).next().map_or(text, |(line, _)| &text[..line.start])
}

pub(crate) fn is_published(file: &[u8]) -> bool {
    marks(&String::from_utf8_lossy(file)).next().is_some()
}

/// The line of each mark in a text, and its version.
fn marks(text: &str) -> impl Iterator<Item = (Range<usize>, u64)> {
    let lines = text.contains(MARK).then(|| lines(text)).into_iter().flatten();
    lines.filter_map(|line| Some((line.clone(), version_in(bare(&text[line]))?)))
}

/// The parts of one published page.
#[derive(Debug)]
pub struct Frame<'t> {
    text: &'t str,
    /// The lines under each heading.
    sections: [Vec<Range<usize>>; Section::ALL.len()],
    is_markdown: bool,
}

impl<'t> Frame<'t> {
    /// The published page in a text, if it has one. Of several, `wanted` chooses one, counted from 1.
    pub fn find(text: &'t str, wanted: Option<usize>) -> Result<Option<Self>, Diagnostic> {
        let marks: Vec<_> = marks(text).collect();
        let at = match (marks.len(), wanted) {
            (0, _) => return Ok(None),
            (1, None) => 0,
            (count, Some(number)) if (1..=count).contains(&number) => number - 1,
            (count, _) => {
                let message = match wanted {
                    Some(number) => format!("there is no listing {number}: the file has {count}"),
                    None => format!("the file has {count} published pages"),
                };
                let error = Diagnostic::error(message).with_remedy(crate::Remedy::ChooseListing);
                return Err(error.at(text, marks[1.min(count - 1)].0.clone()));
            }
        };
        let end = marks.get(at + 1).map_or(text.len(), |(next, _)| next.start);
        let (mark, version) = marks[at].clone();
        if version > VERSION {
            let message = format!("this page has format {version}, and this hp67 reads up to {VERSION}: upgrade hp67");
            return Err(Diagnostic::error(message).at(text, mark));
        }
        Self::read(text, mark, end).map(Some)
    }

    fn read(text: &'t str, mark: Range<usize>, end: usize) -> Result<Self, Diagnostic> {
        let mut frame = Self { text, sections: Default::default(), is_markdown: false };
        let quote = text[mark.clone()].split(MARK).next().unwrap_or_default();
        let mut current = None;
        for line in lines(&text[..end]).filter(|line| line.start > mark.start) {
            let whole = &text[line.clone()];
            let unquoted = whole.strip_prefix(quote).or(whole.strip_prefix(quote.trim_end())).unwrap_or(whole);
            match (Section::headed_by(bare(whole)), current) {
                (Some(Section::Usage), Some(Section::Listing)) => return Ok(frame),
                (Some(section), _) if Some(section) > current => {
                    (current, frame.is_markdown) = (Some(section), bare(whole).starts_with('#'));
                }
                (Some(_), _) => return Err(Diagnostic::error("this heading is out of its place").at(text, line)),
                (None, Some(section)) => frame.sections[section as usize].push(line.end - unquoted.len()..line.end),
                (None, None) => {}
            }
        }
        let missing = if current == Some(Section::Listing) { Section::Usage } else { Section::Listing };
        let error = Diagnostic::error(format!("this published page has lost its heading `{}`", missing.heading()));
        Err(error.with_help("copy the whole page, or remove this line to read it as any other text").at(text, mark))
    }

    /// The lines of a section, as bytes of the text. Blank lines around them and Markdown's fences are left out.
    pub fn lines(&self, section: Section) -> Vec<Range<usize>> {
        let all = &self.sections[section as usize];
        let content = |line: &Range<usize>| self.text[line.clone()].trim();
        let first = all.iter().map(content).find(|line| !line.is_empty());
        // Only the instructions can have such a line of their own, and then their fence is longer.
        let is_fence = |line: &str| {
            self.is_markdown && line.starts_with("```") && (section != Section::Instructions || Some(line) == first)
        };
        let mut lines: Vec<_> = all.iter().filter(|line| !is_fence(content(line))).cloned().collect();
        lines.truncate(lines.iter().rposition(|line| !content(line).is_empty()).map_or(0, |last| last + 1));
        lines.into_iter().skip_while(|line| content(line).is_empty()).collect()
    }

    pub(crate) fn instructions(&self) -> String {
        let lines = self.lines(Section::Instructions).into_iter().map(|line| self.text[line].trim_end());
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The text with blanks in place of all but the listing, so that it is source whose places are those of the page.
    pub(crate) fn source(&self) -> String {
        let titles = LISTING_TITLES.join(" ");
        let is_titles =
            |line: &Range<usize>| self.text[line.clone()].replace('|', " ").split_whitespace().eq(titles.split(' '));
        let mut source = String::new();
        for line in self.lines(Section::Listing).into_iter().filter(|line| !is_titles(line)) {
            let skipped = self.text[source.len()..line.start].bytes().map(char::from);
            source.extend(skipped.map(|c| if c == '\n' || c == SOFT_BREAK { c } else { ' ' }));
            source += &self.text[line];
        }
        source
    }
}
