//! The English words that mean something in a page's examples. Each list has blanks between its words.

/// What may stand before the keys on their line.
pub const LEAD_INS: &str = "press key in type hit push try now then next and for e.g. so also first finally input keys \
                            example examples test";
/// What is numbered in a caption, as in `Example 2`.
pub const CAPTIONS: &str = "example examples part problem exercise case test";
/// What comes before a key that a sentence tells its reader to press.
pub const PRESSING: &str = "press presses pressed pressing hit hitting push pushing key keying tap then";
/// What comes between keys and their result.
pub const GIVING: &str = "gives give giving shows show yields yield returns return displays display prints print \
                          produces produce get see reads read leaves results result answer answers outputs output";
/// What may follow the key `A`, and hardly the article.
pub const AFTER_KEY: &str = "again then now should will must to for and is";
/// What comes between two results, or between the parts of one.
pub const JOINING: &str = "and then or followed by next to times x plus over";
/// What makes the figure after it stand for another value.
pub const QUALIFIERS_BEFORE: &str = "minus negative neg not no than under below above half twice root sqrt log ln";
/// The same for the figure before it.
pub const QUALIFIERS_AFTER: &str = "chs negative squared cubed pi π k";
pub const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                                fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy \
                                eighty ninety hundred thousand million billion dozen hundreds thousands millions \
                                billions tenths hundredths thousandths";

/// In either case.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// A hyphen, a dash or a minus sign.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='―' | '−' | '﹣' | '－')
}

/// A word of prose, and no key or unit.
pub fn is_prose(word: &str) -> bool {
    word.matches(char::is_lowercase).count() >= 2
}

/// The runs of letters in a text, without a forum's tags such as `[b]`.
pub fn words_in(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let pieces = text.split(['[', ']']).filter(|piece| !is_among(piece.trim_start_matches('/'), "b i u"));
    pieces.flat_map(|piece| piece.split(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty())
}
