//! The address of a link. The workbench has the format of its fragment, which a catalogue's site writes too.

use hp67_workbench::{Document, link};

use super::item::Text;

/// What a page on a disk is called in a link, since its place there is nobody else's business.
const PAGE: &str = "hp67.html";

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

pub fn write(name: &str, document: &Document) -> Result<String, &'static str> {
    link::write(name, &Text::from(document))
}

/// The program and its name.
pub fn read(fragment: &str) -> Result<(String, Document), &'static str> {
    link::read(fragment).map(|(name, text): (String, Text)| (name, (&text).into()))
}
