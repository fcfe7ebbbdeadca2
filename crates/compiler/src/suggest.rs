//! What was probably meant by words that are no instruction.

use std::sync::LazyLock;

use hp67_machine::{Code, Instruction, Key, Model};

use crate::grammar::leading_step;
use crate::slip::as_digit;
use crate::vocabulary::{Head, NAMES, fold, split_head, split_operator};
use crate::word::{Gap, Word};
use crate::{idiom, shift};

/// Every spelling without its blanks, with its [`letters`], canonical names first.
static SPELLINGS: LazyLock<Vec<(String, u64, Key)>> = LazyLock::new(|| {
    let names =
        Instruction::all().map(|instruction| (Code::from(instruction).name().replace(' ', ""), instruction.into()));
    let mnemonics = Instruction::all()
        .map(|instruction| (fold(Code::from(instruction).mnemonic().trim()).into(), instruction.into()));
    let mut others: Vec<_> = NAMES.iter().map(|(spelling, &key)| (spelling.replace(' ', ""), key)).collect();
    others.sort_by(|(a, _), (b, _)| a.cmp(b));
    let all = names.chain(mnemonics).chain(others).map(|(spelling, key)| (confusable(&spelling), key));
    all.map(|(spelling, key)| (spelling.clone(), letters(&spelling), key)).collect()
});

/// The longest word that could still be a mistyped name.
const LONGEST: usize = 16;

/// The help for a colon, which is the sign for division in some countries.
pub(crate) const DIVISION: &str = "division is written `/`";

pub(crate) struct Suggestion {
    /// The key that was meant, if one stands out.
    pub key: Option<Key>,
    /// How many words the fault covers.
    pub words: usize,
    pub help: Option<String>,
}

/// There must be a word.
pub(crate) fn suggest(words: &[Word]) -> Suggestion {
    if words[0].text == ":" {
        return Suggestion { key: None, words: 1, help: Some(DIVISION.into()) };
    }
    let is_close = |word: &&Word| matches!(word.gap, Gap::Blank | Gap::Wide) && !"[]".contains(word.text);
    let together = 1 + words[1..].iter().take(3).take_while(is_close).count();
    let words = &words[..together];
    // The nearest spelling would be another test, and so another program.
    if let Some((help, words)) = idiom::for_missing_test(words) {
        return Suggestion { key: None, words, help: Some(help) };
    }
    if let Some(shift) = shift::named(words[0].text).filter(|_| together > 1) {
        let Some((instruction, length)) = leading_step(&words[1..]) else {
            let rest = suggest(&words[1..]);
            return Suggestion { words: rest.words + 1, ..rest };
        };
        let help = format!(
            "`{instruction}` does not take the {} key: its key codes are {} on the HP-67 and {} on the HP-97",
            shift.name(),
            instruction.key_codes(Model::Hp67),
            instruction.key_codes(Model::Hp97)
        );
        return Suggestion { key: None, words: length + 1, help: Some(help) };
    }
    if let Some((mut head, "")) = split_head(words[0].text) {
        let operator = words.get(1).and_then(|word| split_operator(word.text)).filter(|(_, rest)| rest.is_empty());
        let mut length = 1;
        if let (Head::Store, Some((operator, _))) = (head, operator) {
            (head, length) = (Head::StoreArithmetic(operator), 2);
        }
        let operand = words.get(length).filter(|word| word.gap == Gap::Blank && word.text.len() <= 4);
        let key = operand.and_then(|word| head.with_operand(&misread_digit(word.text))).map(Key::from);
        let help = key.map_or(head.usage().to_owned(), |key| format!("did you mean `{key}`?"));
        return Suggestion { key, words: length + usize::from(operand.is_some()), help: Some(help) };
    }
    match nearest(words) {
        Some((key, words)) => Suggestion { key: Some(key), words, help: Some(format!("did you mean `{key}`?")) },
        None => Suggestion { key: None, words: 1, help: None },
    }
}

/// The key whose spelling is nearest to the first few words, if any is near, and how many words that is.
pub(crate) fn nearest(words: &[Word]) -> Option<(Key, usize)> {
    let short = words.iter().take(3).take_while(|word| word.text.len() <= LONGEST).count();
    let candidates = (1..=short).flat_map(|length| {
        let typed: String = words[..length].iter().map(|word| word.text).collect();
        let folded = confusable(&fold(&typed));
        let allowed = [0, 0, 0, 1, 1, 1].get(folded.len()).copied().unwrap_or(2);
        let typed_letters = letters(&folded);
        SPELLINGS.iter().filter_map(move |(spelling, letters, key)| {
            // An edit adds one letter and takes one away at most, which rules out most spellings cheaply.
            let could_be_near = spelling.len().abs_diff(folded.len()) <= allowed
                && (letters & !typed_letters).count_ones().max((typed_letters & !letters).count_ones()) as usize
                    <= allowed;
            let distance = could_be_near.then(|| strsim::osa_distance(spelling, &folded)).filter(|&d| d <= allowed)?;
            // Among equals, the one with the same operand, down to its case.
            let other_operand = !key.to_string().ends_with(typed.chars().last()?);
            Some(((distance, usize::MAX - length, other_operand), *key, length))
        })
    });
    candidates.min_by_key(|&(rank, ..)| rank).map(|(_, key, length)| (key, length))
}

/// The key whose spelling differs by one slip at most from the words without their gaps, and starts as they do.
pub(crate) fn almost(words: &[Word]) -> Option<Key> {
    let typed = confusable(&fold(&words.iter().map(|word| word.text).collect::<String>()));
    let is_near = |spelling: &str| {
        spelling.len().abs_diff(typed.len()) <= 1
            && spelling.chars().next() == typed.chars().next()
            && strsim::osa_distance(spelling, &typed) <= 1
    };
    SPELLINGS.iter().find(|(spelling, ..)| is_near(spelling)).map(|&(.., key)| key)
}

/// Which characters occur, as a set of bits.
fn letters(spelling: &str) -> u64 {
    spelling.chars().fold(0, |set, c| set | 1 << (c as u32 % 64))
}

/// Makes the characters alike that typists and scanners confuse, in either case.
fn confusable(spelling: &str) -> String {
    spelling.chars().map(|c| as_digit(as_digit(c.to_ascii_uppercase()).to_ascii_lowercase())).collect()
}

/// The operand with a digit in place of a letter that looks like it, and without a leading zero.
fn misread_digit(operand: &str) -> String {
    let operand = operand.strip_prefix('0').filter(|rest| rest.len() == 1).unwrap_or(operand);
    operand.chars().map(as_digit).collect()
}
