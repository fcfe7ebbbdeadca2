//! The search for slips, and the listing that it gives back.

use hp67_workbench::repair::{Examples, Job, Only, Options, Outcome, Repair, Search, SlipPlace, Typed};
use hp67_workbench::{Source, Suite};

fn start(name: &str, listing: impl Into<Vec<u8>>, transcript: &str) -> (Typed, Search) {
    start_with(name, listing, transcript, Options::default())
}

fn start_with(name: &str, listing: impl Into<Vec<u8>>, transcript: &str, options: Options) -> (Typed, Search) {
    let typed = Typed::read(&Source::new(name, listing), &Default::default()).unwrap().value;
    let suite = Suite::read(&Source::new("t", format!("hp67 transcript 1\n{transcript}"))).unwrap();
    let mut examples = Examples::default();
    examples.add(&suite, suite.setup().start(Some(typed.compiled()), Vec::new())).unwrap();
    let search = Search::new(examples, typed.holes(), options);
    (typed, search)
}

fn finish(search: &mut Search, next: fn(&[Job]) -> Option<&Job>) {
    while let Some(job) = next(&search.jobs()) {
        search.record(search.run(job));
    }
}

fn repairs(mut search: Search, next: fn(&[Job]) -> Option<&Job>) -> Vec<Repair> {
    finish(&mut search, next);
    let Outcome::Repairs { repairs, .. } = search.outcome() else { panic!("{:?}", search.outcome()) };
    repairs
}

#[test]
fn jobs_can_be_done_in_any_order() {
    let found = |next| {
        let (_, search) = start("typed.hp67", "LBL A 8 + RTN", "> 4 A\n= 12.00\n> 7 A\n= 21.00\n> 0 A\n= 0.00");
        repairs(search, next).iter().map(Repair::to_string).collect::<Vec<_>>()
    };
    let forwards = found(<[_]>::first);
    assert!(forwards[0].contains("8 should be 3") && forwards[0].contains("+ should be *"), "{forwards:?}");
    assert_eq!(found(<[_]>::last), forwards);
}

/// The program is to print the square and then a tenth of it.
fn mended(name: &str, listing: impl Into<Vec<u8>>) -> Vec<u8> {
    let (typed, search) = start(name, listing, "> 3 A\n| 9.00 ***\n= 0.90\n> 7 A\n| 49.00 ***\n= 4.90\n");
    typed.saved(&repairs(search, <[_]>::first)[0], name, None).files.remove(0).1
}

#[test]
fn a_repair_keeps_comments_and_layout() {
    let sound = "; Squares.\r\n001 LBL A\r\n002 X^2    ; x²\r\n003 PRTX\r\n\r\n004 1\r\n005 0\r\n006 /      ; a tenth\r\n007 RTN";
    for (right, wrong) in [
        ("X^2 ", "SQRT"),
        ("X^2 ", "X^Z "),
        ("005 0", "005 O"),
        ("005 0", "005"),
        ("003 PRTX\r\n", ""),
        (
            "003 PRTX\r\n\r\n004 1\r\n005 0\r\n006 /      ; a tenth\r\n007",
            "\r\n003 1\r\n004 0\r\n005 /      ; a tenth\r\n006",
        ),
        ("006 /      ; a tenth\r\n007", "006 0\r\n007 /      ; a tenth\r\n008"),
        ("004 1\r\n005 0", "004 0\r\n005 1"),
    ] {
        for name in ["typed.hp67", "typed.txt"] {
            assert_eq!(
                String::from_utf8(mended(name, sound.replace(right, wrong))).unwrap(),
                sound,
                "{wrong} in {name}"
            );
        }
    }
}

#[test]
fn a_repair_keeps_lines_of_several_steps_and_the_encoding() {
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let sound = "\u{feff}LBL A  X^2 PRTX ; é\n  10 / RTN\n";
    for (right, wrong) in [("10", "70"), ("10", "100"), (" PRTX", ""), ("PRTX", "PRTX PRTX"), ("LBL A", "LBL a")] {
        assert_eq!(mended("typed.hp67", utf_16(&sound.replace(right, wrong))), utf_16(sound), "{wrong}");
    }
}

#[test]
fn comments_stay_with_their_steps_in_another_format() {
    let listing = "Squares\n\n001 LBL A\n002 X^2\n003 1\n004 0\n005 /    a tenth\n006 RTN";
    let (typed, search) = start("typed.txt", listing, "> 3 A\n| 9.00 ***\n= 0.90\n> 7 A\n| 49.00 ***\n= 4.90\n");
    let saved = typed.saved(&repairs(search, <[_]>::first)[0], "mended.hp67", None).files.remove(0).1;
    let source = String::from_utf8(saved).unwrap();
    assert!(source.lines().any(|line| line.starts_with("006 /") && line.ends_with("a tenth")), "{source}");
}

#[test]
fn a_long_run_gets_the_steps_that_it_needs() {
    let (_, search) = start("typed.hp67", "LBL A STO I 0 LBL 1 2 + DSZ I GTO 7 RTN", "> 3000 A\n= 6000.00");
    let found: Vec<_> = repairs(search, <[_]>::first).iter().take(2).map(Repair::to_string).collect();
    assert!(found.iter().any(|repair| repair.starts_with("step 008: GTO 7 should be GTO 1")), "{found:?}");
}

#[test]
fn a_likely_slip_is_found_though_its_example_takes_a_million_steps() {
    let factors = String::from_utf8(Source::built_in("factors").unwrap().bytes().into()).unwrap();
    let example = "> 1976 A\n|\n| 2. ***\n| 2. ***\n| 2. ***\n| 13. ***\n| 19. ***\n= 19.\n\
                   > 9998200081 A\n|\n| 99991. ***\n| 99991. ***\n= 99991.";
    let (_, search) = start("typed.hp67", factors.replace("006 0", "006 GSB D"), example);
    assert!(
        repairs(search, <[_]>::first)[0].to_string().starts_with("step 006: GSB D should be 0  (look-alike names)")
    );
}

fn first_repair(listing: &str, transcript: &str) -> String {
    repairs(start("typed.hp67", listing, transcript).1, <[_]>::first)[0].to_string()
}

#[test]
fn slips_of_keying_are_named() {
    let example = "> 3 A\n= 9.00\n> 4 A\n= 16.00\n> 5 B\n= 25.00\n> 1 B\n= 26.00";
    for (listing, repair) in [
        (
            "LBL A ENTER ENTER RTN LBL B X^2 STO + 1 RCL 1 RTN",
            "step 003: ENTER should be *  (a key code one digit off)",
        ),
        ("LBL A 9 RTN LBL B X^2 STO + 1 RCL 1 RTN", "step 002: 9 should be X^2  (a lost or wrong shift key)"),
        ("LBL A X^2 RTN LBL B X^2 STO 1 RCL 1 RTN", "step 006: STO 1 should be STO + 1  (a lost key)"),
    ] {
        assert_eq!(first_repair(listing, example), repair);
    }
}

#[test]
fn a_pair_of_lines_may_be_skipped_or_doubled() {
    let sound = "001 LBL A\n002 X^2\n003 PRTX\n004 1\n005 0\n006 /\n007 RTN\n";
    let doubled = "001 LBL A\n002 X^2\n003 PRTX\n004 X^2\n005 PRTX\n006 1\n007 0\n008 /\n009 RTN\n";
    for listing in ["001 LBL A\n002 1\n003 0\n004 /\n005 RTN\n", doubled] {
        assert_eq!(String::from_utf8(mended("typed.hp67", listing)).unwrap(), sound);
    }
    let example = "> 3 A\n| 9.00 ***\n= 0.90";
    assert_eq!(first_repair(doubled, example), "step 004: remove X^2, PRTX  (two doubled steps)");
}

#[test]
fn five_slips_in_different_lines_are_mended_one_after_another() {
    let listing = "LBL A SQRT RTN LBL B E^X RTN LBL C FRAC RTN LBL D ASIN RTN LBL E ABS RTN";
    let example = "> 3 A\n= 9.00\n> 5 B\n= 1.61\n> 7.25 C\n= 7.00\n> 25 D\n= 0.42\n> 8 E\n= 40320.00";
    let repair = &repairs(start("typed.hp67", listing, example).1, <[_]>::first)[0];
    let steps: Vec<_> = repair.changes().iter().map(|change| &change.should_be).collect();
    assert_eq!(steps, ["X^2", "LN", "INT", "SIN", "N!"]);
}

#[test]
fn examples_settle_the_marked_steps_that_they_decide() {
    // Of twenty marks, every third has the right step second, and one is a speck. No example reaches the last.
    let mark =
        |term: usize| format!("{}\n?? {}\n", term % 9 + 1, if term.is_multiple_of(3) { "/ or +" } else { "+ or /" });
    let sums: String = (0..18).map(|term| mark(term) + if term % 6 == 5 { "PRTX\n" } else { "" }).collect();
    let listing = format!("LBL A\n{sums}?? CHS or nothing\nRTN\nLBL B\n?? SIN or COS\nRTN\n");
    let example = "> 100 A\n| 121.00 ***\n| 151.00 ***\n| 190.00 ***\n= 190.00";
    let mut options = Options::default();
    options.only = Some(Only::Holes);
    let (typed, mut search) = start_with("typed.hp67", listing, example, options);
    finish(&mut search, <[_]>::first);

    assert_eq!(typed.holes().len(), 20);
    let settled: Vec<_> = search.settled().iter().map(|(_, filling)| filling.to_string()).collect();
    assert_eq!(settled, [vec!["+"; 18], vec!["nothing"]].concat());
    let Outcome::Repairs { repairs, .. } = search.outcome() else { panic!("no repair") };
    let last = SlipPlace::Step(typed.holes()[19].step);
    assert_eq!(search.rivals(&repairs).unwrap().places, [last]);
    assert!(!typed.edited_text(&repairs[0]).unwrap().contains("??"));
}

#[test]
fn the_right_step_may_be_none_of_the_choices() {
    let repair = first_repair("LBL A\n?? SIN or COS\nRTN", "> 3 A\n= 9.00\n> 5 A\n= 25.00");
    assert!(repair.starts_with("step 002: ?? SIN or COS should be X^2"), "{repair}");
}

#[test]
fn a_mark_may_stand_for_nothing_before_the_same_step() {
    let repair = first_repair("LBL A\n?? 1 or nothing\n1\n+\nRTN", "> 3 A\n= 4.00\n> 5 A\n= 6.00");
    assert_eq!(repair, "step 002: remove ?? 1 or nothing  (not readable)");
}
