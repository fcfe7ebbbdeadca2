//! Conversions keep a number whole, or fail.

use hp67_machine::{ConversionError, Number, RegisterWord};
use proptest::prelude::*;
use rust_decimal::Decimal;

#[test]
fn text_is_never_rounded() {
    let parse = |text: &str| text.parse::<Number>().map(|number| number.to_string());
    assert_eq!(parse("-.5").unwrap(), "-5.000000000e-01");
    assert_eq!(parse("−5e–3").unwrap(), "-5.000000000e-03");
    assert!(parse("1,5").unwrap_err().to_string().contains("no commas"));
    assert_eq!(parse("001234567890000.000").unwrap(), "1.234567890e+12");
    assert_eq!(parse("1.2345678901"), Err(ConversionError::TooManyDigits));
    assert_eq!(parse("1e100"), Err(ConversionError::OutOfRange));
    assert_eq!(parse("1e-99999999999"), Err(ConversionError::OutOfRange));
    for text in ["", ".", "1e", "1,5", "NaN", "--1", "1 "] {
        assert_eq!(parse(text), Err(ConversionError::NotANumber), "{text:?}");
    }
}

#[test]
fn a_decimal_converts_only_if_nothing_is_lost() {
    assert_eq!(Decimal::try_from(Number::MAX), Err(ConversionError::BeyondDecimal));
    assert_eq!(Decimal::try_from("1e-29".parse::<Number>().unwrap()), Err(ConversionError::BeyondDecimal));
    assert_eq!(Number::try_from(Decimal::new(12_345_678_901, 3)), Err(ConversionError::TooManyDigits));
    assert_eq!(Number::try_from(Decimal::new(-2_500, 3)), "-2.5".parse());
}

#[test]
fn a_register_word_is_sign_digits_and_exponent() {
    assert_eq!(RegisterWord::from("-1.234567891e-05".parse::<Number>().unwrap()), RegisterWord(0x91234567891995));
    // A leading zero, a digit beyond 9, a sign of 1, an exponent of 100, a negative zero.
    for word in [0x00123456789000, 0x01a00000000000, 0x11000000000000, 0x01000000000100, 0x90000000000000] {
        assert_eq!(Number::try_from(RegisterWord(word)), Err(ConversionError::NotNormal), "{word:014x}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(2_000))]

    #[test]
    fn every_form_reads_back(text in r"-?[1-9]\.[0-9]{9}e(\+[0-9]{2}|-[1-9][0-9])") {
        let number: Number = text.parse().unwrap();
        prop_assert_eq!(number.to_string(), text);
        prop_assert_eq!(Number::try_from(RegisterWord::from(number)), Ok(number));
        if (-19..28).contains(&number.exponent()) {
            prop_assert_eq!(Decimal::try_from(number).and_then(Number::try_from), Ok(number));
        }
    }
}
