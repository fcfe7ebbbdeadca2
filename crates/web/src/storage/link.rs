//! A program in the fragment of a link: `v1.`, and then JSON in zlib in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hp67_compiler::text::printable;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use super::item::Text;
use hp67_workbench::{Document, Source};

const VERSION: u32 = 1;
const DAMAGED: &str = "The link is damaged or cut short. Ask for it again, and copy all of it.";
const TOO_LARGE: &str = "The program in the link is larger than the limit of 4 MiB.";

/// What a page on a disk is called in a link, since its place there is nobody else's business.
const PAGE: &str = "hp67.html";

#[derive(Serialize, Deserialize)]
struct Linked {
    name: String,
    program: Text,
}

/// Whether others can open the page at this address.
pub fn is_served(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://")
}

/// The start of a link from the page at this address, without a password, a query or a place on a disk.
pub fn page_of(address: &str) -> String {
    let Some((scheme, rest)) = address.split_once("://").filter(|_| is_served(address)) else { return PAGE.into() };
    let rest = rest.split(['?', '#']).next().unwrap_or_default();
    let authority = rest.split('/').next().unwrap_or_default();
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}

/// The fragment of a pasted text that is a link, whichever copy of the page it was made with.
pub fn fragment_in(text: &str) -> Option<&str> {
    let (page, fragment) = text.trim().split_once('#')?;
    let is_page = (page.contains("://") || page == PAGE) && !page.contains(char::is_whitespace);
    (is_page && fragment.starts_with('v')).then_some(fragment)
}

pub fn write(name: &str, document: &Document) -> Result<String, &'static str> {
    let json = serde_json::to_vec(&Linked { name: name.into(), program: document.into() }).unwrap_or_default();
    if json.len() > Source::MOST_BYTES {
        return Err(TOO_LARGE);
    }
    Ok(format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 9))))
}

/// The program and its name.
pub fn read(fragment: &str) -> Result<(String, Document), &'static str> {
    let (version, payload) = fragment.strip_prefix('v').and_then(|rest| rest.split_once('.')).ok_or(DAMAGED)?;
    if version.parse::<u32>().map_err(|_| DAMAGED)? > VERSION {
        return Err("The link comes from a newer hp67.");
    }
    // A link at the end of a sentence often takes the full stop or a bracket with it.
    let packed = URL_SAFE_NO_PAD.decode(payload.trim_end_matches(['.', ',', ')'])).map_err(|_| DAMAGED)?;
    let json = decompress_to_vec_zlib_with_limit(&packed, Source::MOST_BYTES)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { TOO_LARGE } else { DAMAGED })?;
    let Linked { name, program } = serde_json::from_slice(&json).map_err(|_| DAMAGED)?;
    Ok((printable(&name).chars().take(100).collect(), (&program).into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_that_is_cut_anywhere_is_refused() {
        let document = Document::default().with_text("LBL A\nx²\nRTN");
        let link = write("Square", &document).unwrap();
        assert_eq!(read(&link), Ok(("Square".into(), document)));
        for length in 0..link.len() {
            assert_eq!(read(&link[..length]), Err(DAMAGED), "{length}");
        }
    }

    #[test]
    fn a_link_unpacks_to_no_more_than_a_file_may_hold() {
        let packed = compress_to_vec_zlib(&vec![b' '; Source::MOST_BYTES + 1], 1);
        assert_eq!(read(&format!("v1.{}", URL_SAFE_NO_PAD.encode(packed))), Err(TOO_LARGE));
        assert_eq!(read("v2.anything"), Err("The link comes from a newer hp67."));
    }
}
