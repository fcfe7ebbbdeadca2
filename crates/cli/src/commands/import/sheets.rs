//! From the files that are imported to the text of each of their pages.

use std::path::Path;
use std::sync::Arc;

use hp67_compiler::Diagnostic;
use hp67_compiler::text::{Facsimile, count, page_text};
use hp67_workbench::{Remarks, Source};

use super::pages::PageChoice;
use super::programs::{Fault, Helper};
use crate::files::{InputFile, name_of};

pub const MOST_PAGES: usize = 40;
const MOST_PIXELS: usize = 100_000_000;
/// What Tesseract is made for. A larger page is drawn coarser, so that it has no more pixels than this.
const DOTS_AN_INCH: f64 = 300.0;
const MOST_DRAWN_PIXELS: f64 = 25e6;
const POINTS_AN_INCH: f64 = 72.0;

/// One page of the listing.
pub struct Sheet {
    /// That of its file.
    name: String,
    content: Content,
}

enum Content {
    Text(Source),
    Picture(Arc<[u8]>),
    PdfPage { file: Arc<[u8]>, number: usize, square_points: f64, layer: String },
}

impl Sheet {
    /// Those of a file. Nothing is recognised yet.
    pub fn all_of(path: &Path, pages: Option<&PageChoice>) -> Result<Vec<Self>, Remarks> {
        let name = name_of(path);
        let file = InputFile::read_scan(path)?;
        let contents = match Facsimile::of(&file) {
            Some(Facsimile::Picture) => picture(file.into()).map(|picture| vec![picture]),
            Some(Facsimile::Pdf) => pdf_pages(&file.into(), pages),
            // A card comes with its other side, but a pipe cannot be read again.
            None if path.is_file() || file.is_empty() => Ok(vec![Content::Text(InputFile::open(path)?.source)]),
            None => Ok(vec![Content::Text(Source::new(&name, file))]),
        };
        let contents = contents.map_err(|error| Remarks::new(&name, [error]))?;
        Ok(contents.into_iter().map(|content| Self { name: name.clone(), content }).collect())
    }

    pub fn source(&self) -> Option<&Source> {
        if let Content::Text(source) = &self.content { Some(source) } else { None }
    }

    pub fn is_of_pdf(&self) -> bool {
        matches!(self.content, Content::PdfPage { .. })
    }

    /// The text that it has without being recognised.
    pub fn own_text(&self) -> Result<Option<String>, Remarks> {
        Ok(match &self.content {
            Content::Text(source) => {
                Some(page_text(source.bytes()).map_err(|error| Remarks::new(&self.name, [error]))?)
            }
            Content::PdfPage { layer, .. } if !layer.trim().is_empty() => Some(layer.clone()),
            _ => None,
        })
    }

    /// The text that Tesseract sees on it.
    pub fn recognised(&self) -> Result<String, Remarks> {
        self.content.recognised().map_err(|error| Remarks::new(&self.name, [error]))
    }
}

impl Content {
    fn recognised(&self) -> Result<String, Diagnostic> {
        let picture = match self {
            Content::Text(source) => return page_text(source.bytes()),
            Content::Picture(picture) => picture.clone(),
            Content::PdfPage { file, number, square_points, .. } => {
                let dots = DOTS_AN_INCH.min(POINTS_AN_INCH * (MOST_DRAWN_PIXELS / square_points).sqrt());
                let (page, dots) = (number.to_string(), format!("{dots:.1}"));
                let arguments = ["-f", &page, "-l", &page, "-r", &dots, "-gray", "-singlefile", "-"];
                Helper::PDFTOPPM.run(&arguments, file).map_err(of_pdf)?.into()
            }
        };
        // As one block of text, so that each line keeps its number, its name and its key codes together.
        let text = Helper::TESSERACT.run(&["stdin", "stdout", "--psm", "6"], &picture).map_err(of_picture)?;
        Ok(String::from_utf8_lossy(&text).into())
    }
}

fn picture(file: Arc<[u8]>) -> Result<Content, Diagnostic> {
    match imagesize::blob_size(&file) {
        Ok(size) if size.width.saturating_mul(size.height) > MOST_PIXELS => {
            let message =
                format!("the picture has {} by {} pixels, more than the limit of 100 million", size.width, size.height);
            Err(Diagnostic::error(message).with_help("scale it down: 300 dots an inch are enough"))
        }
        _ => Ok(Content::Picture(file)),
    }
}

fn pdf_pages(file: &Arc<[u8]>, choice: Option<&PageChoice>) -> Result<Vec<Content>, Diagnostic> {
    let run = |helper: Helper, arguments: &[&str]| {
        helper.run(arguments, file).map(|output| String::from_utf8_lossy(&output).into_owned()).map_err(of_pdf)
    };
    let about = run(Helper::PDFINFO, &["-"])?;
    // A title stands before it, and may say anything.
    let total = about.lines().rev().find_map(|line| line.strip_prefix("Pages:")?.trim().parse().ok()).unwrap_or(0);
    let numbers: Vec<usize> = choice.map_or_else(|| (1..=total).collect(), |choice| choice.numbers().collect());
    if let Some(beyond) = numbers.iter().find(|&&number| number > total) {
        return Err(Diagnostic::error(format!("there is no page {beyond}: it has {}", count(total, "page"))));
    } else if numbers.len() > MOST_PAGES {
        return Err(too_many_pages(numbers.len()));
    }
    let page = |number: usize| {
        let page = number.to_string();
        let square_points = square_points(&run(Helper::PDFINFO, &["-f", &page, "-l", &page, "-"])?);
        let layer =
            run(Helper::PDFTOTEXT, &["-f", &page, "-l", &page, "-layout", "-enc", "UTF-8", "-nopgbrk", "-", "-"])?;
        Ok(Content::PdfPage { file: file.clone(), number, square_points, layer })
    };
    numbers.into_iter().map(page).collect()
}

pub fn too_many_pages(pages: usize) -> Diagnostic {
    let error = Diagnostic::error(format!("{pages} pages are more than the limit of {MOST_PAGES}"));
    error.with_help("give only those that have the listing; within a PDF, choose them with `--pages`")
}

/// From a line such as `Page    3 size: 612 x 792 pts (letter)`.
fn square_points(about: &str) -> f64 {
    let size = about.lines().rev().find_map(|line| Some(line.strip_prefix("Page ")?.split_once("size:")?.1));
    size.unwrap_or_default().split_whitespace().filter_map(|word| word.parse::<f64>().ok()).take(2).product()
}

fn of_pdf(fault: Fault) -> Diagnostic {
    match fault {
        Fault::NotRun(error) => error,
        Fault::Refused(words) if words.contains("password") => Diagnostic::error("the PDF is locked with a password")
            .with_help("open it in a viewer, and save or print a copy that has none"),
        Fault::Refused(words) => Diagnostic::error("the PDF is damaged").with_help(said("Poppler", &words)),
    }
}

fn of_picture(fault: Fault) -> Diagnostic {
    match fault {
        Fault::NotRun(error) => error,
        Fault::Refused(words) if words.contains("traineddata") => {
            Diagnostic::error("Tesseract lacks its data for English")
                .with_help("on Debian or Ubuntu, install `tesseract-ocr-eng`")
        }
        Fault::Refused(words) => Diagnostic::error("the picture is damaged, or of a kind that Tesseract cannot read")
            .with_help(format!("if it opens in a viewer, save it as PNG\n{}", said("Tesseract", &words))),
    }
}

fn said(program: &str, words: &str) -> String {
    format!("{program} says: {}", words.lines().next().unwrap_or("nothing"))
}
