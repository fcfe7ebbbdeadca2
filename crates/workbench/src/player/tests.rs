//! A person at the faceplate, with a made-up clock.

use std::time::Duration;

use hp67_machine::{
    Card, DataCard, Digit, Instruction, Location, Meaning, Mode, Model, PhysicalKey, PrintMode, Register,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{Action, Figure, Message, Pace, Player, State};
use crate::{Setup, Source, replay};

struct Person {
    player: Player,
    listing: Source,
    now: Duration,
    written: Vec<DataCard>,
    messages: Vec<Message>,
}

impl Person {
    fn new(model: Model, listing: &str) -> Self {
        let setup = Setup::default().with_program("test.hp67").with_model(model).with_printer(PrintMode::Normal);
        let program = hp67_compiler::compile(listing).into_result().unwrap();
        let (player, listing) = (Player::new(setup, Some(program), Vec::new()), Source::new("test.hp67", listing));
        Self { player, listing, now: Duration::ZERO, written: Vec::new(), messages: Vec::new() }
    }

    /// Ticks as a front end does, for so many milliseconds. A program that takes no time gets a few slices.
    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        for _ in 0..40 {
            let tick = self.player.tick(self.now);
            self.written.extend(tick.written);
            self.messages.extend(tick.message);
            match tick.wait.filter(|&wait| self.now + wait <= end) {
                Some(wait) => self.now += wait,
                None => break,
            }
        }
        self.now = end;
        self
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.player.act(action);
        self.wait(0)
    }

    fn key(&self, face: &str) -> PhysicalKey {
        PhysicalKey::all(self.player.calculator().model()).find(|key| key.face() == face).unwrap()
    }

    fn down(&mut self, face: &str) -> &mut Self {
        self.act(Action::KeyDown(self.key(face)))
    }

    fn up(&mut self, face: &str) -> &mut Self {
        self.act(Action::KeyUp(self.key(face)))
    }

    fn tap(&mut self, faces: &str) -> &mut Self {
        faces.split(' ').fold(self, |person, face| person.down(face).up(face))
    }

    #[track_caller]
    fn sees(&mut self, display: &str) -> &mut Self {
        assert_eq!(self.player.display().trimmed(), display);
        self
    }

    /// The transcript's lines of keys, once it has passed.
    #[track_caller]
    fn replayed_keys(&self) -> Vec<String> {
        let text = self.player.recording().unwrap().to_string();
        let replayed = replay(&Source::new("test.transcript", text.as_str()), std::slice::from_ref(&self.listing));
        assert!(replayed.is_ok(), "{text}\n{replayed:?}");
        text.lines().filter_map(|line| line.strip_prefix("> ")).map(String::from).collect()
    }
}

#[test]
fn presses_are_saved_as_whole_keys() {
    let mut person = Person::new(Model::Hp67, "LBL A X^2 RTN");
    person.tap("1 2 A STO");
    assert_eq!(person.player.calculator().prefix().to_string(), "STO");
    person.tap("RCL STO + 3 CHS f 9").sees("Error").tap("h").act(Action::Switch(Mode::Program)).tap("h 2");
    assert_eq!(person.replayed_keys(), ["12 A", "STO + 3", "CHS", "SQRT", "CLX", "PRGM", "PI"]);
}

#[test]
fn a_stray_is_saved_so_that_its_echo_comes_again() {
    let mut person = Person::new(Model::Hp97, "R/S");
    person.tap("GTO . 1 A GTO . 6 E LBL f SCI");
    assert_eq!(person.replayed_keys(), ["STRAY .", "STRAY SPARE 6E", "STRAY PRPRGM"]);
}

#[test]
fn presses_that_come_before_any_tick_are_not_lost() {
    let mut person = Person::new(Model::Hp97, "LBL A X^2 RTN");
    for face in ["3", "A", "1", "+"] {
        person.player.act(Action::KeyDown(person.key(face)));
    }
    person.player.act(Action::Switch(Mode::Program));
    person.up("+").sees("004         51").act(Action::Switch(Mode::Run)).sees("10.00");
}

#[test]
fn a_held_sst_shows_its_step_and_keeps_the_switch_waiting() {
    let mut person = Person::new(Model::Hp67, "@angle DEG\nPI SIN");
    person.down("SST").act(Action::Switch(Mode::Program)).wait(5_000).sees("001      35 73");
    assert_eq!(person.player.switch(), Mode::Program);
    person.up("SST").sees("002      31 62");
    assert_eq!(person.replayed_keys(), ["SST", "PRGM"]);
}

#[test]
fn a_press_only_stops_a_running_program_and_the_switch_follows() {
    let mut person = Person::new(Model::Hp67, "LBL A GTO A");
    person.act(Action::Pace(Some(Pace::Real))).tap("A").act(Action::Switch(Mode::Program)).wait(10);
    assert_eq!((person.player.state(), person.player.meaning(person.key("7"))), (State::Busy, Meaning::Interruption));
    person.tap("7").sees("002      22 11");
    assert_eq!(person.player.program().card.program.codes().len(), 2);
}

#[test]
fn every_press_starts_a_pause_again_from_the_release_or_on_the_hp97_from_the_press() {
    let listing = "LBL A PAUSE 2 * RTN";
    let mut person = Person::new(Model::Hp67, listing);
    person.tap("A").wait(1_000).tap("7").wait(1_000).down("f").wait(9_000).up("f").wait(1_200).sees("7.");
    assert_eq!(person.wait(100).sees("14.00").replayed_keys(), ["A [7]"]);
    let mut person = Person::new(Model::Hp97, listing);
    person.tap("A").wait(1_000).down("7").wait(1_200).sees("7.").wait(100).sees("14.00");
}

#[test]
fn a_press_holds_a_value_of_prstk_and_its_release_goes_on_to_the_next() {
    let mut person = Person::new(Model::Hp67, "LBL A 1 ENTER 2 ENTER 3 ENTER 4 PRSTK 5");
    person
        .act(Action::Pace(Some(Pace::Real)))
        .tap("A")
        .wait(1_500)
        .sees("1.00")
        .wait(3_300)
        .sees("2.00")
        .down("7")
        .wait(60_000)
        .sees("2.00");
    person.up("7").sees("3.00").wait(3_100).sees("3.00").wait(9_000).sees("4.00");
    assert_eq!((person.player.state(), person.player.calculator().counter().number()), (State::Idle, 10));
}

#[test]
fn a_press_ends_prtx_on_release_and_preg_at_once() {
    let mut person = Person::new(Model::Hp67, "R/S");
    person
        .act(Action::Pace(Some(Pace::Real)))
        .tap("5")
        .wait(1_000)
        .tap("f R/S")
        .sees("5.")
        .down("7")
        .wait(60_000)
        .sees("5.")
        .up("7")
        .sees("5.00");
    person.tap("h 3").sees("0.00").down("7").sees("5.00").up("7").tap("1").sees("1.");
    assert_eq!(person.replayed_keys(), ["5 PRTX", "PREG", "1"]);
}

#[test]
fn at_full_pace_a_press_during_a_review_counts() {
    for review in ["PRTX", "PRSTK", "PREG", "PRTX PRTX GSB 1"] {
        let mut person = Person::new(Model::Hp67, &format!("LBL A {review} 2 * RTN LBL 1 PRTX RTN"));
        assert!(person.tap("4 A").wait(1_000).player.is_reviewing());
        assert_eq!(person.player.meaning(person.key("1")), Meaning::Key(Instruction::Digit(Digit::D1).into()));
        person.tap("1 3 +").sees("21.00").tap("A").tap("f 9").sees("6.48");
        assert_eq!(person.replayed_keys(), ["4 A", "13 +", "A", "SQRT"], "{review}");
    }
}

#[test]
fn at_full_pace_a_line_or_a_key_for_a_pause_does_not_wait_for_a_review() {
    let mut person = Person::new(Model::Hp67, "LBL A PRTX 2 * RTN LBL B PRTX PAUSE + RTN");
    person.tap("4 A").act(Action::Keys("1 +".parse().unwrap())).sees("9.00");
    person.tap("B").tap("7").wait(2_000).sees("16.00");
    assert_eq!(person.replayed_keys(), ["4 A", "1 +", "B [7]"]);
}

#[test]
fn a_press_during_a_review_still_stops_a_program_that_would_not_end() {
    let mut person = Person::new(Model::Hp67, "LBL A 1 + PRTX GTO A");
    person.tap("A").wait(6_000).tap("7").sees("2.00");
    assert_eq!((person.player.state(), person.player.paper().lines().count()), (State::Idle, 2));
    assert_eq!(person.replayed_keys(), ["A [AFTER 9]"]);
}

#[test]
fn a_line_whose_digits_join_the_last_number_is_warned_of() {
    for (lines, display, is_warned) in [
        (["3", "4"], "34.", true),
        (["1 ENTER 3", ".5 +"], "4.50", true),
        (["A", "3"], "3.", false),
        (["3 ENTER", "4"], "4.", false),
        (["3", "CHS"], "-3.", false),
    ] {
        let mut person = Person::new(Model::Hp97, "LBL A 1 RTN");
        for line in lines {
            person.player.type_line(line);
        }
        assert_eq!(person.wait(0).sees(display).messages.contains(&Message::NumbersJoined), is_warned, "{lines:?}");
    }
}

#[test]
fn figures_take_their_labels_from_their_step_or_its_call() {
    let source = "LBL A 1 GSB 1 ; shows: one\n2 GSB 1 ; shows: two\n3 GSB 1\n4 PRTX ; shows: four\nRTN ; shows: no\nLBL 1 PAUSE RTN";
    let figures = |person: &Person| {
        let spell =
            |figure: Figure| format!("{}{}={}", if figure.is_current { ">" } else { "" }, figure.label, figure.value);
        person.player.figures().into_iter().map(spell).collect::<Vec<_>>().join(" ")
    };
    for (model, printer) in [(Model::Hp67, PrintMode::Manual), (Model::Hp97, PrintMode::Trace)] {
        let mut person = Person::new(model, source);
        assert_eq!(figures(person.act(Action::PrintSwitch(printer))), "one= two= four=");
        assert_eq!(figures(person.tap("A")), ">one=1.00 two= four=");
        assert_eq!(figures(person.wait(1_400)), "one=1.00 >two=2.00 four=");
        assert_eq!(figures(person.wait(1_400)), "one=1.00 two=2.00 four=");
        assert_eq!(figures(person.wait(9_000)), "one=1.00 two=2.00 four=4.00");
        assert_eq!(figures(person.tap("A")), ">one=1.00 two= four=");
    }

    let mut person = Person::new(Model::Hp67, "LBL A 1 + PAUSE ; shows: one\nPAUSE ; shows: two\nGTO A");
    assert_eq!(figures(person.tap("A").wait(1_400)), "one=1.00 >two=1.00");
    assert_eq!(figures(person.wait(1_400)), ">one=2.00 two=");
}

#[test]
fn wdata_shows_crd_until_a_blank_card_or_a_key() {
    let mut person = Person::new(Model::Hp97, "LBL A WDATA 1 + RTN");
    person.tap("A").wait(60_000).sees("Crd").tap("7").sees("1.00");
    assert!(person.written.is_empty());
    person.tap("STO 1 A").sees("Crd").act(Action::BlankCard).sees("2.00");
    assert_eq!(person.written.iter().map(|card| card.registers[Register::R1]).collect::<Vec<_>>(), [1.into()]);
    assert_eq!(person.replayed_keys(), ["A", "STO 1", "A"]);
}

#[test]
fn crd_shows_between_two_sides_and_the_transcript_has_them() {
    let mut data = DataCard::default();
    data.registers[Register::S1] = 2.into();
    let sides = Card::Data(data).sides();
    let mut person = Person::new(Model::Hp67, "R/S");
    person.tap("CHS").act(Action::Side(sides[1].into())).sees("Crd").act(Action::Side(sides[0].into())).sees("0.00");
    assert_eq!(person.player.calculator().get(Location::Register(Register::S1)), 2.into());
    person.act(Action::Side(sides[0].into())).sees("Crd").tap("7").sees("0.00");
    assert_eq!(person.replayed_keys(), ["CHS", "SIDE", "SIDE", "SIDE", "CLX"]);
}

#[test]
fn the_debugger_halts_steps_and_goes_back_under_physical_keys() {
    let mut person = Person::new(Model::Hp67, "LBL A 1 + 2 * RTN");
    person.act(Action::Break(Some(super::Breakpoint::Step(hp67_machine::Step::wrapping(3))))).tap("4 A");
    assert_eq!(person.player.state(), State::Halted);
    person.tap("SST").sees("5.00").tap("R/S").sees("10.00").tap("f");
    assert_eq!(person.player.meaning(person.key("9")), Meaning::Key(Instruction::SquareRoot.into()));
    person.down("9").act(Action::Back).up("9").sees("10.00").tap("9").sees("9.");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_pressed_the_transcript_passes(
        model in select(vec![Model::Hp67, Model::Hp97]),
        actions in prop::collection::vec((0..20, any::<Index>(), select(vec![0, 0, 300, 2_000])), 1..60),
    ) {
        let mut person = Person::new(model, "LBL A PAUSE 1 + PRTX RTN LBL B WDATA LBL C PAUSE PAUSE 1/X R/S PRSTK");
        person.player.setup.max_steps = Some(500);
        let keys: Vec<_> = PhysicalKey::all(model).collect();
        for (kind, index, time) in actions {
            let key = *index.get(if kind < 4 { &keys[..3] } else { &keys });
            match kind {
                15 => person.act(Action::Switch(*index.get(&[Mode::Run, Mode::Run, Mode::Program]))),
                16 => person.act(Action::BlankCard),
                17 => person.act(Action::Back),
                18 => person.act(Action::KeyDown(key)),
                19 => person.act(Action::Keys("2 C".parse().unwrap())),
                _ => person.act(Action::KeyDown(key)).wait(time).act(Action::KeyUp(key)),
            }
            .wait(time);
        }
        if !person.player.recording().unwrap().is_empty() {
            person.replayed_keys();
        }
    }
}
