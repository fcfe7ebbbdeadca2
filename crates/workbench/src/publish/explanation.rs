//! The explanation of a program on its page, and as a picture in a file. On a page it follows the last heading of the
//! frame, and so is not read back.

use hp67_analysis::Explanation;
use html_escape::encode_text;

use crate::seal::Seal;

const HEADING: &str = "How it works";
const SEAL: Seal = Seal("A picture of a program's flow");

/// The flow as an SVG file.
pub fn flow_picture(explanation: &Explanation) -> String {
    SEAL.put_on(explanation.picture())
}

/// Whether a file is from [`flow_picture`], and has not been edited since.
pub fn is_flow_picture(file: &[u8]) -> bool {
    SEAL.is_on(file)
}

pub(super) fn html(explanation: &Explanation) -> String {
    // A block can be wider than the screen, and only one that takes the focus can be scrolled by keys.
    let block = |text: String| format!("<pre tabindex=\"0\">{}</pre>\n", encode_text(&text));
    let blocks = explanation.paragraphs().into_iter().map(block);
    let (blocks, picture) = (blocks.collect::<String>(), explanation.picture());
    format!("<section class=\"explanation\">\n<h2>{HEADING}</h2>\n{blocks}{picture}</section>\n")
}

/// No line can close the fence, since the author's words never start one.
pub(super) fn markdown(explanation: &Explanation) -> String {
    format!("\n## {HEADING}\n\n```\n{}\n```\n", explanation.paragraphs().join("\n\n"))
}

pub(super) fn plain(explanation: &Explanation) -> String {
    format!("\n{HEADING}\n\n{}\n", explanation.paragraphs().join("\n\n"))
}
