//! The seal by which a page of a site is known.

use crate::seal::Seal;

const SEAL: Seal = Seal("A page of a catalogue");

pub(super) fn sealed(page: String) -> Vec<u8> {
    SEAL.put_on(page).into_bytes()
}

/// Whether a file is a page of a site, just as it was made.
pub fn is_site_page(file: &[u8]) -> bool {
    SEAL.is_on(file)
}
