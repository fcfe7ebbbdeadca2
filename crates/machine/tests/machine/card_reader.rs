//! What no recording has of the card reader: single sides, `Error`, and a merge without room.

use hp67_machine::Activity::{Idle, Pausing};
use hp67_machine::{AngleMode, Card, DataCard, Event, Fault, Mode, Model, ProgramCard, Register, Settings, Side, Step};

use crate::bench::{Bench, program};

fn card(steps: &str) -> Card {
    Card::Program(ProgramCard { program: program(steps), ..ProgramCard::default() })
}

/// The two sides of a program that is one step over and over.
fn pair(step: &str, angle: AngleMode) -> Vec<Side> {
    let program = program(&[step; 224].join(","));
    Card::Program(ProgramCard { program, settings: Settings { angle, ..Settings::default() } }).sides()
}

impl Bench {
    fn insert(&mut self, card: &Card) -> &mut Self {
        self.calculator.insert_card(card, &mut |event| self.events.push(event));
        self
    }

    fn side(&mut self, side: Side) -> &mut Self {
        self.calculator.insert_side(side, &mut drop).unwrap();
        self
    }

    fn steps<const N: usize>(&self, numbers: [usize; N]) -> [&str; N] {
        numbers.map(|number| self.calculator.program().code(Step::wrapping(number)).name())
    }
}

#[test]
fn crd_shows_between_two_sides_in_either_order() {
    let sides = pair("SIN", AngleMode::Grads);
    for [first, second] in [[0, 1], [1, 0]] {
        let mut bench = Bench::new(Model::Hp67, "");
        bench.tap("STO").side(sides[first]).shows("Crd").side(sides[first]).shows("Crd");
        assert_eq!(bench.calculator.awaited_side(), Some(second as u8 + 1));
        bench.side(sides[second]).shows("0.00").tap("1").shows("1.");
        assert_eq!(bench.steps([1, 224]), ["SIN"; 2]);
    }
}

#[test]
fn a_key_at_crd_is_discarded_and_the_other_half_stays() {
    for (side, steps) in [(0, ["SIN", "SIN", "COS"]), (1, ["COS", "COS", "SIN"])] {
        for mut bench in Bench::both(&["COS"; 224].join(",")) {
            bench.keys("GTO .005").side(pair("SIN", AngleMode::Grads)[side]).tap("7").shows("0.00").is(Idle, 0);
            assert_eq!((bench.steps([1, 112, 113]), bench.calculator.settings().angle), (steps, AngleMode::Grads));
        }
    }
}

#[test]
fn sides_of_different_cards_are_taken_and_the_later_gives_the_settings() {
    let mut bench = Bench::new(Model::Hp97, "");
    bench.side(pair("COS", AngleMode::Radians)[1]).side(pair("SIN", AngleMode::Grads)[0]);
    assert_eq!((bench.steps([112, 113]), bench.calculator.settings().angle), (["SIN", "COS"], AngleMode::Grads));
}

#[test]
fn a_pause_and_the_switch_wait_for_the_other_side() {
    let mut data = DataCard::default();
    (data.registers[Register::R1], data.registers[Register::S1]) = (1.into(), 2.into());
    let sides = Card::Data(data).sides();
    for mut bench in Bench::both("PAUSE,RCL 1") {
        bench.keys("R/S").side(sides[1]).switch(Mode::Program).end_pause().shows("Crd").is(Idle, 1);
        bench.side(sides[0]).is(Pausing, 1).end_pause().shows_step(4, "R/S").holds("X", 1).holds("S1", 2);
    }
}

#[test]
fn merge_lasts_over_both_sides() {
    let sides = pair("SIN", AngleMode::Grads);
    let mut bench = Bench::new(Model::Hp67, "1,2,3");
    bench.keys("GTO .002,MERGE").side(sides[0]).side(sides[1]).is(Idle, 2);
    assert_eq!(
        (bench.steps([2, 3, 224]), bench.calculator.settings().angle),
        (["2", "SIN", "SIN"], AngleMode::Degrees)
    );
}

#[test]
fn a_prefix_alone_does_not_cancel_merge() {
    for mut bench in Bench::both("1,2") {
        bench.keys("GTO .001,MERGE").tap("STO").insert(&card("PI"));
        assert_eq!(bench.steps([1, 2]), ["1", "PI"]);
    }
}

#[test]
fn a_card_waits_while_error_shows() {
    for mut bench in Bench::both("1/X") {
        bench.keys("R/S").insert(&card("PI")).shows("Error");
        assert_eq!(bench.steps([1]), ["1/X"]);
        bench.tap("7").shows("0.00").keys("R/S").shows("3.14");
    }
}

#[test]
fn merge_at_step_224_shows_error_and_keeps_the_program() {
    for mut bench in Bench::both("SIN") {
        bench.keys("GTO .224,MERGE").insert(&card("PI")).shows("Error").tap("7").shows("0.00").is(Idle, 224);
        assert!(matches!(bench.events[..], [Event::Failed { fault: Fault::NoRoomToMerge, .. }]));
        assert_eq!(bench.calculator.program(), &program("SIN"));
    }
}
