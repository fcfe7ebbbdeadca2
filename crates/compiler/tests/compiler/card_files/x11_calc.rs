use hp67_compiler::{CardFile, CardFormat};
use hp67_machine::{Card, Register, UserKey};
use proptest::prelude::*;

use super::{card, listing, messages, open, said, sample, whole};

fn words(write: fn(&u32) -> String) -> String {
    sample().card.sides()[0].words().iter().map(write).collect()
}

#[test]
fn a_card_is_items_in_any_layout() {
    let headings = [
        ("", ""),
        ("'x, #1',", "x, #1"),
        ("#0,#0xFF,\n #123456789,#1,\r\n'a',\n 'b',", "a"),
        ("#cc143c,", ""),
        ("\u{feff}\n'π',\n", "π"),
    ];
    let layouts: [fn(&u32) -> String; 4] = [
        |word| format!("{word:07x},"),
        |word| format!("{word:07X}\r\n"),
        |word| format!("{word:x} "),
        |word| format!("\t{word:#x},\n"),
    ];
    for ((heading, legend), layout) in headings.into_iter().flat_map(|heading| layouts.map(|layout| (heading, layout)))
    {
        let read = whole(heading.to_owned() + &words(layout));
        assert_eq!((&read.card, read.legends.get(UserKey::A)), (&sample().card, legend));
    }
}

#[test]
fn a_title_that_is_too_long_for_x11_calc_opens_in_full() {
    let title = "Calculus and Roots of f(x), with a long title";
    let heading = format!("#0x303030,#0xf0f0f0,{}'{title}',\n", "' ',".repeat(10));
    assert_eq!(whole(heading + &words(|word| format!("{word:07x},"))).title, title);
}

#[test]
fn a_label_that_changes_has_a_note() {
    let source = "@title Calculus and Roots of f(x) and of x→y\n@key b it's\nRTN";
    let why = "x11-calc takes at most 35 bytes, and no `'`";
    assert_eq!(
        messages(&card(source).write_for(CardFormat::X11Calc, None).notes),
        [
            format!("the legend of b is written as `it’s`: {why}"),
            format!("the title is written as `Calculus and Roots of f(x) and of x`: {why}")
        ]
    );
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn every_label_has_1_to_35_bytes_and_no_quote(title in "[a' →\n\0]{0,50}", legend in "[a' →\n\0]{0,50}") {
        let mut card: CardFile = sample();
        card.title = title;
        card.legends.set(UserKey::E, &legend);
        let text = String::from_utf8(card.write_for(CardFormat::X11Calc, None).files.remove(0)).unwrap();
        let mut rest = text.strip_prefix("#0x303030,#0xf0f0f0,").unwrap();
        for _ in 0..11 {
            let (label, after) = rest.strip_prefix('\'').unwrap().split_once('\'').unwrap();
            prop_assert!((1..=35).contains(&label.len()), "{label}");
            rest = after.strip_prefix(',').unwrap();
        }
        prop_assert_eq!(rest.replace('\n', ""), words(|word| format!("{word:07x},")));
    }
}

/// The memory of a calculator with `LBL A SIN RTN` in it, but for these registers.
pub fn image(changes: &[(usize, u64)]) -> String {
    let mut memory = [0; 64];
    [(0x2f, 0x0e_0afa), (0x3e, 0x1222_0000)].iter().chain(changes).for_each(|&(address, word)| memory[address] = word);
    let line = |word: &u64| format!("{word:014x}").chars().map(|digit| format!("0{digit},")).collect::<String>() + "\n";
    memory.iter().map(line).collect()
}

const ZEROS: &str = "00,00,00,00,00,00,00,00,00,00,00,00,00,00,\n";

#[test]
fn an_image_holds_steps_modes_and_registers_and_says_what_it_lacks() {
    let file = image(&[(0x2e, 0x0b), (0x3e, 0x1540_0101), (0x0a, 0x91_2345_6789_1995), (0x39, 0x02_0000_0000_0001)]);
    assert_eq!(said(image(&[])), "a memory image holds neither the stack nor the angle mode, so DEG is taken");
    assert!(messages(&open(&file).diagnostics)[1].starts_with("it also holds registers"));
    let read = whole(&file);
    assert_eq!(read.card, card("@display ENG 5\n@flags 1 3\nLBL A SIN RTN R/S R/S R/S R/S COS").card);
    let registers = read.registers.unwrap();
    assert_eq!(
        [Register::A, Register::S9].map(|at| registers[at].to_string()),
        ["-1.234567891e-05", "2.000000000e+01"]
    );
    assert!(matches!(whole(image(&[(0x2f, 0), (1, 0x01_0000_0000_0000)])).card, Card::Data(_)));
}

#[test]
fn an_image_may_go_on_with_unused_registers_or_with_labels() {
    assert_eq!(whole(image(&[]) + &ZEROS.repeat(8)), card("LBL A SIN RTN"));
    let labelled = image(&[]) + "01,#0x2E312E,#0xF0F0F0,#0xF5A434,\n'Sine','x',' ',";
    assert_eq!(listing(whole(&labelled)), listing(sample()));
    assert_eq!(whole(labelled.replace('\n', "\r\n") + ZEROS), sample());
    let extended = open(labelled + &ZEROS.replacen("00", "01", 1));
    assert!(extended.value.is_some() && extended.diagnostics[1].message().contains("extended firmware"));
}

#[test]
fn a_register_that_is_no_number_is_left_out_of_an_image() {
    let read = open(image(&[(3, 0x0a_bc00_0000_0000)]));
    assert_eq!(messages(&read.diagnostics)[1], "register R3 is left out: 0abc0000000000 is not a normal number");
    assert!(read.value.is_some());
}

#[test]
fn an_image_that_is_altered_or_of_another_model_is_refused() {
    assert!(said(image(&[]).replacen("00,", "", 1)).starts_with("line 1, column 37: this line is not a register"));
    assert!(said(image(&[]).replace("0e,", "1e,")).starts_with("line 48, column 28: `1e` is not a digit"));
    assert!(said(image(&[(0x3e, 0)])).contains("not an HP-67's"));
    assert!(said(image(&[(0x3e, 0x1223_0000)])).contains("not an HP-67's"));
    assert!(said(image(&[]).repeat(2)).contains("not an HP-67's"));
    assert!(said(ZEROS.repeat(16)).contains("16 of an HP-67's 64 registers"));
}
