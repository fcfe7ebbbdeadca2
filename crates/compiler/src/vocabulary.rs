//! The words in which instructions are written.
//!
//! The canonical names and tape mnemonics come from the machine's table. A new spelling goes into [`SPELLINGS`], or
//! into [`HEADS`] if it takes an operand, and a new symbol into [`fold`].

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use hp67_machine::{
    Code, Counter, Digit, Flag, Instruction, Key, Label, Mode, Operand, Operator, Primary, PrintMode, UserKey,
};

/// Other spellings of a canonical name, already folded. One may have a blank in it, and is then also known without.
/// Tests are also known without their `?`.
const SPELLINGS: &[(&str, &[&str])] = &[
    ("R/S", &["RS", "RUN/STOP", "STOP"]),
    ("1/X", &["RECIP"]),
    ("X^2", &["X2", "XSQR", "X**2", "XSQUARED"]),
    ("SQRT", &["SQR", "SQRTX", "SQRT(X)"]),
    ("%CH", &["% CH", "%CHG", "Δ%"]),
    ("SIGMA+", &["SIG+", "SUM+", "E+"]),
    ("SIGMA-", &["SIG-", "SUM-", "E-"]),
    ("RCL SIGMA", &["RCL SIGMA+", "RCL SIG", "RCL SIG+", "RCL SUM", "RCL E+"]),
    ("Y^X", &["YX", "YTOX", "Y**X"]),
    ("E^X", &["EX", "ETOX", "EXP"]),
    ("10^X", &["10X", "10TOX"]),
    ("->P", &["R->P", ">P", "->POL"]),
    ("->R", &["P->R", ">R", "R<-", "R<-P", "->REC"]),
    ("ASIN", &["SIN^-1", "ARCSIN", "ARC SIN"]),
    ("ACOS", &["COS^-1", "ARCCOS", "ARC COS"]),
    ("ATAN", &["TAN^-1", "ARCTAN", "ARC TAN"]),
    ("RTN", &["RETURN"]),
    ("CHS", &["+/-", "±"]),
    ("ENTER", &["ENTER ^", "ENT"]),
    ("/", &["DIVIDE", "DIV"]),
    ("+", &["ADD", "PLUS"]),
    ("-", &["SUBTRACT", "MINUS"]),
    ("*", &["X", "MULTIPLY", "TIMES"]),
    ("N!", &["X!", "FACT"]),
    ("MEAN", &["X BAR", "XMEAN"]),
    ("SDEV", &["STDEV", "STD DEV"]),
    ("X<>Y", &["SWAP", "XEXCHY", "XEXY"]),
    ("RDN", &["ROLL DOWN", "ROLL DN", "ROLDN", "R DOWN"]),
    ("RUP", &["ROLL UP", "ROLUP", "R UP"]),
    ("CLX", &["CL X", "CLEAR X"]),
    ("PRTX", &["PRX", "PRINT X", "PRT X", "-X-"]),
    ("SPACE", &["PRT SPC", "PRT SPACE", "PRINT SPACE", "PRINT SPC"]),
    ("PRSTK", &["STK", "STACK", "PRT STK", "PRT STACK", "PRINT STACK", "PRINT STK"]),
    ("PREG", &["REG", "PRREG", "PRT REG", "PRINT REG"]),
    ("D->R", &["->RAD", "DEG->RAD"]),
    ("R->D", &["->D", "D<-", "D<-R", "->DEG", "RAD->DEG"]),
    ("->HMS", &["H->HMS", ">HMS"]),
    ("HMS->", &["HMS->H", "H<-", "H<-HMS", "->H", "HMS>"]),
    ("LSTX", &["LST X", "LAST X"]),
    ("WDATA", &["W/DATA", "WRITE DATA"]),
    ("X<>I", &["X<>(I)"]),
    ("GRAD", &["GRD"]),
    ("CLREG", &["CL REG", "CLR REG", "CLEAR REG"]),
    ("X!=Y?", &["XNEY?"]),
    ("X!=0?", &["XNE0?"]),
    ("X=Y?", &["X==Y?", "XEQY?"]),
    ("X=0?", &["X==0?", "XEQ0?"]),
    ("X>Y?", &["XGTY?"]),
    ("X>0?", &["XGT0?"]),
    ("X<0?", &["XLT0?"]),
    ("X<=Y?", &["XLEY?"]),
    ("F0?", &["F0SET?"]),
    ("F1?", &["F1SET?"]),
    ("F2?", &["F2SET?"]),
    ("F3?", &["F3SET?"]),
];

const COMMANDS: &[(Key, &[&str])] = &[
    (Key::SingleStep, &["SST"]),
    (Key::BackStep, &["BST"]),
    (Key::Delete, &["DEL"]),
    (Key::ClearProgram, &["CLPRGM", "CL PRGM"]),
    (Key::PrintProgram, &["PRPRGM", "PRT PRGM", "PRINT PRGM"]),
    (Key::Switch(Mode::Program), &["PRGM", "W/PRGM"]),
    (Key::Switch(Mode::Run), &["RUN"]),
    (Key::PrintSwitch(PrintMode::Manual), &["MAN"]),
    (Key::PrintSwitch(PrintMode::Normal), &["NORM"]),
    (Key::PrintSwitch(PrintMode::Trace), &["TRACE"]),
];

/// The start of an instruction that takes an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Head {
    Store,
    StoreArithmetic(Operator),
    Recall,
    Label,
    GoTo,
    GoSub,
    Digits,
    SetFlag,
    ClearFlag,
    TestFlag,
    Increment,
    Decrement,
}

/// A longer spelling stands before one that it starts with.
const HEADS: &[(&str, Head)] = &[
    ("STO", Head::Store),
    ("STF", Head::SetFlag),
    ("ST", Head::Store),
    ("RCL", Head::Recall),
    ("RC", Head::Recall),
    ("*LBL", Head::Label),
    ("LBL", Head::Label),
    ("LABEL", Head::Label),
    ("GTO", Head::GoTo),
    ("GOTO", Head::GoTo),
    ("GSB", Head::GoSub),
    ("GOSUB", Head::GoSub),
    ("DSP", Head::Digits),
    ("SF", Head::SetFlag),
    ("CF", Head::ClearFlag),
    ("CLF", Head::ClearFlag),
    ("F?", Head::TestFlag),
    ("FS?", Head::TestFlag),
    ("TF", Head::TestFlag),
    ("ISZ", Head::Increment),
    ("DSZ", Head::Decrement),
];

/// Every spelling that takes no operand. Case decides the operands, so those are left to [`Head::with_operand`].
pub(crate) static NAMES: LazyLock<HashMap<String, Key>> = LazyLock::new(|| {
    let mut names = HashMap::new();
    let mut add = |spelling: &str, key: Key| {
        for spelling in [spelling, spelling.trim_end_matches('?')] {
            names.extend([(spelling.to_owned(), key), (spelling.replace(' ', ""), key)]);
        }
    };
    for instruction in
        Instruction::all().filter(|instruction| glued(Code::from(*instruction).mnemonic().trim()).is_none())
    {
        let others = SPELLINGS
            .iter()
            .filter(|(name, _)| *name == Code::from(instruction).name())
            .flat_map(|(_, others)| *others);
        for spelling in
            [Code::from(instruction).name(), &fold(Code::from(instruction).mnemonic().trim())].iter().chain(others)
        {
            add(spelling, instruction.into());
        }
    }
    for &(key, spellings) in COMMANDS {
        spellings.iter().for_each(|spelling| add(spelling, key));
    }
    names
});

/// A word in capitals and ASCII, with one way of writing each arrow and sign.
pub(crate) fn fold(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || b"+-*/?^%=".contains(&byte)) {
        return word.into();
    }
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"(),".contains(&byte)) {
        return word.to_ascii_uppercase().into();
    }
    let mut folded = String::with_capacity(word.len());
    for c in word.chars() {
        // `®`, `¬` and `«` are what the arrows of the Symbol font turn into.
        match c {
            '→' | '⟶' | '➔' | '►' | '®' => folded += "->",
            '←' | '⟵' | '¬' => folded += "<-",
            '⇔' | '↔' | '⇄' | '⇆' | '⟷' | '≷' | '≶' | '«' => folded += "<>",
            '≠' | '#' => folded += "!=",
            '≤' | '⩽' => folded += "<=",
            '×' | '✕' | '∗' => folded += "*",
            '÷' => folded += "/",
            '−' | '–' | '—' | '‐' | '‑' | '⁻' => folded += "-",
            '¹' if folded.ends_with('-') => folded += "1",
            '²' => folded += "^2",
            'ˣ' | 'ᵡ' | 'ᕽ' => folded += "^X",
            '√' => folded += "SQRT",
            'Σ' | '∑' | 'σ' => folded += "SIGMA",
            'π' | 'Π' => folded += "PI",
            '↑' => folded += "^",
            '↓' => folded += "V",
            '\u{304}' | '\u{305}' => folded += "BAR",
            c => folded.push(c.to_ascii_uppercase()),
        }
    }
    for (long, short) in [("<->", "<>"), ("<=>", "<>"), ("><", "<>"), ("H.MS", "HMS")] {
        if folded.contains(long) {
            folded = folded.replace(long, short);
        }
    }
    folded.into()
}

/// The key that a folded spelling without an operand names.
pub(crate) fn name(folded: &str) -> Option<Key> {
    NAMES.get(folded).copied()
}

/// The key that one word names in full: `SIN`, `ST+4`, `A`, `(i)`.
pub(crate) fn whole_word(text: &str, folded: &str) -> Option<Key> {
    let bare_index = || (folded == "(I)").then_some(Instruction::Recall(Operand::Indirect));
    name(folded)
        .or_else(|| UserKey::from_name(text).map(Key::User))
        .or_else(|| glued(text).or_else(bare_index).map(Key::from))
}

/// A head and its operand with no blank between them.
fn glued(word: &str) -> Option<Instruction> {
    let (head, operand) = split_head(word)?;
    // `ST0 1` and `RC1 2` are misread letters, not `STO 0` and `RCL 1` with a comment.
    if ["ST0", "RC1"].iter().any(|misread| word.eq_ignore_ascii_case(misread)) {
        return None;
    }
    let shifted = || operand.strip_prefix('f').and_then(|operand| head.with_shifted_operand(operand));
    head.with_operand(operand).or_else(shifted)
}

/// The head that a word starts with, and the rest of the word.
pub(crate) fn split_head(word: &str) -> Option<(Head, &str)> {
    // Every word of a page comes here several times, and its first two letters rule out nearly all.
    let letters = word.as_bytes().first_chunk::<2>()?.map(|letter| letter.to_ascii_uppercase());
    let mut heads = HEADS.iter().filter(|(head, _)| head.as_bytes().first_chunk() == Some(&letters));
    let &(spelling, head) =
        heads.find(|(head, _)| word.get(..head.len()).is_some_and(|start| start.eq_ignore_ascii_case(head)))?;
    let rest = &word[spelling.len()..];
    match split_operator(rest) {
        Some((operator, rest)) if head == Head::Store => Some((Head::StoreArithmetic(operator), rest)),
        _ => Some((head, rest)),
    }
}

/// The operator that a word starts with, and the rest of the word.
pub(crate) fn split_operator(word: &str) -> Option<(Operator, &str)> {
    let (sign, rest) = word.split_at(word.chars().next()?.len_utf8());
    match &*fold(sign) {
        "X" => Some((Operator::Multiply, rest)),
        sign => Some((Operator::from_name(sign)?, rest)),
    }
}

impl Head {
    pub fn with_operand(self, text: &str) -> Option<Instruction> {
        // A capital I is the register itself, so it means "indirect" only where that cannot be meant.
        let capital_too = matches!(self, Self::GoTo | Self::GoSub | Self::Digits);
        let indirect = matches!(text, "i" | "(i)" | "(I)") || capital_too && text == "I";
        fn operand<T>(indirect: bool, direct: Option<T>) -> Option<Operand<T>> {
            if indirect { Some(Operand::Indirect) } else { direct.map(Operand::Direct) }
        }
        let register = || operand(indirect, Primary::from_name(&text.to_ascii_uppercase()));
        let digit = || operand(indirect, Digit::from_name(text));
        let label = || operand(indirect, Label::from_name(text));
        let counter =
            || if indirect { Some(Counter::Indirect) } else { matches!(text, "I" | "").then_some(Counter::I) };
        match self {
            Self::Store => register().map(Instruction::Store),
            Self::Recall => register().map(Instruction::Recall),
            Self::StoreArithmetic(operator) => digit().map(|digit| Instruction::StoreArithmetic(operator, digit)),
            Self::Digits => digit().map(Instruction::Digits),
            Self::Label => Label::from_name(text).map(Instruction::Label),
            Self::GoTo => label().map(Instruction::GoTo),
            Self::GoSub => label().map(Instruction::GoSub),
            Self::SetFlag => Flag::from_name(text).map(Instruction::SetFlag),
            Self::ClearFlag => Flag::from_name(text).map(Instruction::ClearFlag),
            Self::TestFlag => Flag::from_name(text).map(Instruction::TestFlag),
            Self::Increment => counter().map(Instruction::Increment),
            Self::Decrement => counter().map(Instruction::Decrement),
        }
    }

    /// With `f` before the operand, as in `LBL f A`, which is `LBL a`.
    pub fn with_shifted_operand(self, text: &str) -> Option<Instruction> {
        let key = UserKey::from_name(&text.to_ascii_lowercase())?;
        matches!(self, Self::Label | Self::GoTo | Self::GoSub).then(|| self.with_operand(key.name()))?
    }

    /// What may follow it, for a message.
    pub fn usage(self) -> &'static str {
        match self {
            Self::Store => "STO takes 0-9, A-E, I or (i); S0-S9 are reached through P<>S or (i)",
            Self::Recall => "RCL takes 0-9, A-E, I, (i) or SIGMA; S0-S9 are reached through P<>S or (i)",
            Self::StoreArithmetic(_) => "storage arithmetic takes 0-9 or (i)",
            Self::Label => "LBL takes 0-9, A-E or a-e",
            Self::GoTo => "GTO takes 0-9, A-E, a-e or (i); from the keyboard, `GTO .012` goes to a step",
            Self::GoSub => "GSB takes 0-9, A-E, a-e or (i)",
            Self::Digits => "DSP takes 0-9 or (i)",
            Self::SetFlag | Self::ClearFlag | Self::TestFlag => "the flags are 0, 1, 2 and 3",
            Self::Increment | Self::Decrement => "ISZ and DSZ take I or (i)",
        }
    }
}
