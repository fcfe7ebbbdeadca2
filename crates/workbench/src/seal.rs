//! A page or picture ends with its own checksum. So a later run can tell one that nobody has edited, and may replace it.

/// What the comment at the end of a file calls it.
#[derive(Clone, Copy)]
pub(crate) struct Seal(pub &'static str);

impl Seal {
    pub fn put_on(self, markup: String) -> String {
        let comment = self.comment(markup.as_bytes());
        markup + &comment
    }

    pub fn is_on(self, file: &[u8]) -> bool {
        let (markup, end) = file.split_at(file.len().saturating_sub(self.comment(&[]).len()));
        end.starts_with(b"<!--") && end == self.comment(markup).as_bytes()
    }

    fn comment(self, markup: &[u8]) -> String {
        format!("<!-- {} made with hp67, checksum {:08x} -->\n", self.0, rawzip::crc32(markup))
    }
}
