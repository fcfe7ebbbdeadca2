//! The tests that the calculator lacks, and what its programmers write for them.
//!
//! A false test skips the test after it, and so runs the step after that. `A B` therefore means "B, or not A".

use crate::vocabulary::fold;
use crate::word::Word;

/// The spellings of a test, folded and without its `?`, and how to write it.
const IDIOMS: &[(&[&str], &str)] = &[
    (
        &["X<Y", "XLTY", "Y>X"],
        "write `X<>Y` `X>Y?`, which leaves X and Y exchanged; in a copied listing it is often a misread `X<=Y?`",
    ),
    (&["X>=Y", "X=>Y", "XGEY", "Y<=X"], "write `X!=Y?` `X>Y?`, which together run the next step if X >= Y"),
    (&["X>=0", "X=>0", "XGE0"], "write `X!=0?` `X>0?`, which together run the next step if X >= 0"),
    (&["X<=0", "X=<0", "XLE0"], "write `X!=0?` `X<0?`, which together run the next step if X <= 0"),
    (&["Y<X"], "write it as `X>Y?`"),
    (&["Y>=X"], "write it as `X<=Y?`"),
    (&["X<>0"], "\"not equal\" is written `X!=0?`"),
    (&["FC?0", "FC?1", "FC?2", "FC?3"], "test whether the flag is set, and branch over the step with GTO"),
];

/// The help for a test that a few words start with, if the calculator lacks it, and how many words it is.
pub(crate) fn for_missing_test(words: &[Word]) -> Option<(String, usize)> {
    (1..=words.len()).rev().find_map(|length| {
        let written: String = words[..length].iter().map(|word| word.text).collect();
        let folded = fold(&written).replace(['≥', '⩾'], ">=");
        let test = folded.trim_end_matches('?');
        // The `X` of `X < Y?` has been read as a multiplication.
        let is_it = |spelling: &&str| *spelling == test || spelling.strip_prefix('X') == Some(test);
        let (_, idiom) = IDIOMS.iter().find(|(spellings, _)| spellings.iter().any(is_it))?;
        Some((format!("the calculator has no such test: {idiom}"), length))
    })
}
