//! A page of a site ends with its own checksum. So a later run can tell one that nobody has edited, and may replace it.

const SEAL: &str = "<!-- A page of a catalogue made with hp67, checksum ";

fn seal(page: &[u8]) -> String {
    format!("{SEAL}{:08x} -->\n", rawzip::crc32(page))
}

pub(super) fn sealed(page: String) -> Vec<u8> {
    let seal = seal(page.as_bytes());
    (page + &seal).into_bytes()
}

/// Whether a file is a page of a site, just as it was made.
pub fn is_site_page(file: &[u8]) -> bool {
    let (page, end) = file.split_at(file.len().saturating_sub(seal(&[]).len()));
    end.starts_with(SEAL.as_bytes()) && end == seal(page).as_bytes()
}
