//! A player's state is never lost: not by a bookmark, a change of model or a new version of the program. Whatever is
//! played can be replayed.

use std::time::Duration;

use hp67_compiler::{CardFile, Compiled, compile};
use hp67_machine::{
    AngleMode, Card, DataCard, Instruction, Location, Mode, Model, PhysicalKey, PrintMode, Program, Register, Step,
};
use hp67_workbench::player::{Action, Breakpoint, Pace, Player, State};
use hp67_workbench::transcript::Line;
use hp67_workbench::{Bookmark, SaveFormat, Saved, Setup, Source, replay};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const SUBROUTINE: &str = "LBL A GSB 1 100 + RTN LBL 1 R/S RTN";

struct Person {
    player: Player,
    now: Duration,
}

fn compiled(source: &str) -> Compiled {
    compile(source).into_result().unwrap()
}

impl Person {
    fn new(source: &str) -> Self {
        Self::with(Setup::default(), compiled(source))
    }

    fn with(setup: Setup, program: Compiled) -> Self {
        Self { player: Player::new(setup.with_program("program.hp67"), Some(program), Vec::new()), now: Duration::ZERO }
    }

    /// Ticks at most so often, and waits as long as each tick says.
    fn ticks(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.now += self.player.tick(self.now).wait.unwrap_or_default();
        }
        self
    }

    fn acts(&mut self, action: Action) -> &mut Self {
        self.player.act(action);
        self
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.acts(Action::Keys(keys.parse().unwrap())).ticks(40)
    }

    fn changes_to(&mut self, model: Model) -> &mut Self {
        self.player.change_model(model);
        self
    }

    fn stored(&self) -> String {
        serde_json::to_string(&Bookmark::of(&self.player)).unwrap()
    }

    fn reloads(&mut self) -> &mut Self {
        self.player = serde_json::from_str::<Bookmark>(&self.stored()).unwrap().resume();
        self
    }

    #[track_caller]
    fn sees(&mut self, display: &str) -> &mut Self {
        assert_eq!(self.player.display().trimmed(), display);
        self
    }

    /// The transcript, once it has passed with this program and has left the numbers that the player has.
    #[track_caller]
    fn transcript_on(&self, program: &Compiled) -> Result<String, String> {
        let recording = self.player.recording().unwrap();
        let mut files = vec![Source::new("program.hp67", program.to_bytecode())];
        for (name, card) in recording.setup.cards.iter().zip(&recording.cards) {
            let Some(SaveFormat::Card(format)) = SaveFormat::of_name(name.to_str().unwrap()) else { unreachable!() };
            let saved = Saved::card(name.to_str().unwrap(), card, format, None);
            files.extend(saved.files.into_iter().map(|(name, bytes)| Source::new(name, bytes)));
        }
        let text = recording.to_string();
        let state: String = Line::state(self.player.calculator()).map(|line| format!("{line}\n")).collect();
        let checked = if self.player.state() == State::Idle { text.clone() + &state } else { text.clone() };
        replay(&Source::new("played.transcript", checked), &files).map_err(|why| format!("{text}\n{why}"))?;
        Ok(text)
    }

    #[track_caller]
    fn transcript(&self) -> String {
        self.transcript_on(self.player.loaded()).unwrap_or_else(|why| panic!("{why}"))
    }
}

#[test]
fn a_change_of_model_keeps_pending_returns_and_stack_lift() {
    let mut person = Person::new(SUBROUTINE);
    person.types("A").changes_to(Model::Hp67).types("5 R/S").sees("105.00");
    assert!(person.transcript().ends_with("state: {\"counter\":10,\"returns\":[2]}\n\n> 5 R/S\n= 105.00\n"));
    Person::new("R/S").types("2 ENTER 9 CLX").changes_to(Model::Hp67).types("3 +").sees("5.00").transcript();
}

#[test]
fn a_bookmark_keeps_pending_returns_after_a_stop_by_hand_and_a_card() {
    let mut person = Person::new(&format!("{SUBROUTINE} LBL B GTO B"));
    person.acts(Action::Pace(Some(Pace::Real))).types("B").acts(Action::Stop);
    person.acts(Action::Card("data.hpp".into(), Box::new(Card::Data(DataCard::default()).into())));
    person.types("A").reloads().types("5 R/S").sees("105.00");
    assert!(person.transcript().contains("> B [AFTER "));
}

#[test]
fn a_bookmark_in_a_pause_goes_on_with_the_rest_of_the_line() {
    let mut person = Person::new("LBL A PAUSE PAUSE 2 * RTN");
    person.acts(Action::Keys("A [] [7] 1 +".parse().unwrap())).ticks(2).reloads();
    assert_eq!(person.player.state(), State::Busy);
    person.ticks(40).sees("15.00").transcript();
}

#[test]
fn a_key_that_is_down_at_a_bookmark_comes_up() {
    let key = |face| PhysicalKey::all(Model::Hp97).find(|key| key.face() == face).unwrap();
    let mut person = Person::new("PI");
    person.acts(Action::KeyDown(key("SST"))).ticks(9).reloads().ticks(9).sees("3.14");
    person.acts(Action::KeyDown(key("7"))).reloads().types("+").sees("10.14").transcript();
}

#[test]
fn a_transcript_with_a_stop_by_hand_fails_with_a_broken_program() {
    let mut person = Person::new("LBL A 1 STO + 0 GTO A LBL B RCL 0 2 * RTN");
    person.acts(Action::Pace(Some(Pace::Real))).types("A").acts(Action::Stop).types("B").transcript();
    assert!(person.transcript_on(&compiled("LBL A 1 STO + 0 GTO A LBL B RCL 0 3 * RTN")).is_err());
}

#[test]
fn a_keyed_edit_replays_on_the_old_program_and_is_left_out_for_the_new() {
    let mut person = Person::new("LBL A X^2 RTN");
    person.types("2 A").types("GTO .002 PRGM CHS RUN 3 A").sees("-9.00");
    assert!(person.transcript().contains("> GTO .002 PRGM CHS RUN\n"));
    person.player.replace_program(person.player.program());
    assert_eq!(person.player.loaded().card.program, compiled("LBL A X^2 CHS RTN").card.program);
    assert!(person.transcript().ends_with("\n\n> 3 A\n= -9.00\n"));
}

#[test]
fn only_a_program_that_keys_have_changed_takes_the_present_modes() {
    let mut person = Person::new("@angle GRAD\nLBL B RTN");
    assert_eq!(person.types("RAD DSP 4").player.program().card.settings.angle, AngleMode::Grads);
    let settings = person.types("PRGM LBL A SIN RTN RUN").player.program().card.settings;
    assert_eq!((settings.angle, settings.format.to_string()), (AngleMode::Radians, "FIX 4".into()));
}

#[test]
fn a_new_version_keeps_the_switches_and_moves_the_breakpoints() {
    let mut person = Person::new("LBL A SIN COS RTN");
    person.acts(Action::Break(Some(Breakpoint::Step(Step::wrapping(3))))).types("7 TRACE GTO .003 PRGM");
    person.player.replace_program(compiled("LBL A ABS SIN COS RTN"));
    let calculator = person.player.calculator();
    assert_eq!((calculator.print_mode(), calculator.mode()), (PrintMode::Trace, Mode::Program));
    assert_eq!((calculator.counter().number(), calculator.get(Location::X)), (4, 7.into()));
    assert_eq!(Vec::from_iter(person.player.breakpoints()), [&Step::wrapping(4)]);

    person.types("GTO .001 CHS RUN");
    assert_eq!(Vec::from_iter(person.player.breakpoints()), [&Step::wrapping(5)]);
    person.transcript();
}

#[test]
fn a_new_comment_changes_nothing_in_the_calculator() {
    let mut person = Person::new(SUBROUTINE);
    person.acts(Action::Break(Some(Breakpoint::Step(Step::wrapping(8))))).types("RAD SF 1 A");
    let before = person.player.calculator().clone();
    person.player.replace_program(compiled(&format!("@title Sum\n{SUBROUTINE} ; back")));
    assert_eq!((person.player.calculator(), person.player.state()), (&before, State::Halted));
    assert_eq!(person.player.program().title, "Sum");
}

#[test]
fn paper_that_is_torn_off_after_a_long_run_takes_new_lines() {
    let mut person = Person::new("LBL A PREG GTO A");
    person.types("A").ticks(6_000).acts(Action::Stop);
    assert!(person.player.paper().forgotten() > 0 && person.player.recording().is_none());
    person.player.tear_paper();
    let paper = person.types("7 PRTX").player.paper();
    assert_eq!((Vec::from_iter(paper.lines()), paper.forgotten()), (vec!["           7.00     "], 0));
}

/// Something that a person does.
#[derive(Clone, Debug)]
enum Deed {
    Act(Action),
    Tap(Index),
    Reload,
    ChangeModel(Model),
    AcceptEdits,
    Replace(Box<Compiled>),
}

fn program() -> impl Strategy<Value = Compiled> {
    let common = "LBL A LBL B LBL 1 GTO 1 GTO A GSB 1 GSB B RTN R/S PAUSE PAUSE PAUSE 1 . EEX + ENTER X=0? DSZ I STO + 0 \
        PRTX WDATA MERGE 1/X SIGMA- MEAN";
    let common: Vec<_> = compiled(common).card.program.instructions().map(|(_, instruction)| instruction).collect();
    let step = prop_oneof![5 => select(common), 1 => select(Vec::from_iter(Instruction::all()))];
    let ends = compiled("LBL A LBL B LBL 1 GTO A").card.program;
    prop::collection::vec(step, 1..16).prop_map(move |steps| {
        let mut codes = ends.codes().to_vec();
        codes.splice(1..1, steps.into_iter().map(Into::into));
        Program::from_codes(&codes).unwrap().into()
    })
}

fn deed() -> impl Strategy<Value = Deed> {
    let lines = [
        "A",
        "A",
        "B",
        "R/S",
        "SST",
        "BST",
        "12",
        "CLX",
        "1 EEX CHS",
        "PAUSE",
        "MERGE",
        "0 /",
        "RAD SF 2",
        "NORM",
        "TRACE",
        "A [3] [] [R/S] 4",
        "A [AFTER 7]",
        "R/S [AT 003] 2",
        "PRGM CHS RUN A",
        "PRGM DEL",
        "RUN",
        "RUN",
        "PRGM CLPRGM RUN",
    ];
    let typed = select(lines.to_vec()).prop_map(|line| Action::Keys(line.parse().unwrap()));
    let mut data = DataCard::default();
    data.registers[Register::S1] = 2.into();
    let two_sided = [Card::Data(data), Card::Program(compiled(&"LBL A PAUSE 2 ".repeat(50)).card)];
    let sides = two_sided.iter().flat_map(Card::sides).map(|side| Action::Side(side.into()));
    let card = (program(), 0..u32::MAX)
        .prop_map(|(program, name)| Action::Card(format!("{name}.hp67card").into(), Box::new(CardFile::from(program))));
    let debugging = [Action::Step, Action::Over, Action::Continue, Action::Back, Action::BlankCard];
    let action = prop_oneof![
        12 => typed,
        5 => Just(Action::Stop),
        4 => select(debugging.to_vec()),
        1 => (1..8usize).prop_map(|step| Action::Break(Some(Breakpoint::Step(Step::wrapping(step))))),
        2 => select(Vec::from_iter(sides)),
        1 => card,
    ];
    prop_oneof![
        50 => action.prop_map(Deed::Act),
        12 => any::<Index>().prop_map(Deed::Tap),
        3 => Just(Deed::Reload),
        1 => select(vec![Model::Hp67, Model::Hp97]).prop_map(Deed::ChangeModel),
        1 => Just(Deed::AcceptEdits),
        1 => program().prop_map(|program| Deed::Replace(program.into())),
    ]
}

/// Each deed with the ticks that follow it.
fn deeds() -> impl Strategy<Value = Vec<(Deed, usize)>> {
    prop::collection::vec((deed(), select(vec![0, 1, 2, 3, 8, 25, 25])), 1..25)
}

impl Person {
    /// The budget keeps each slice of an endless loop short, and halts it now and then.
    fn at_random(model: Model, program: Compiled) -> Self {
        let mut setup = Setup::default().with_model(model);
        setup.max_steps = Some(60);
        Self::with(setup, program)
    }

    fn does(&mut self, deeds: &[(Deed, usize)]) -> &mut Self {
        for (deed, ticks) in deeds.iter().cloned() {
            match deed {
                Deed::Act(action) => drop(self.player.act(action)),
                Deed::Tap(index) => {
                    let key = *index.get(&Vec::from_iter(PhysicalKey::all(self.player.calculator().model())));
                    self.acts(Action::KeyDown(key)).acts(Action::KeyUp(key));
                }
                Deed::Reload => drop(self.reloads()),
                Deed::ChangeModel(model) => self.player.change_model(model),
                Deed::AcceptEdits => self.player.replace_program(self.player.program()),
                Deed::Replace(program) => self.player.replace_program(*program),
            }
            self.ticks(ticks);
        }
        self
    }
}

/// All the numbers and truth values in a document.
fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        Value::Array(items) => items.iter_mut().take(2).flat_map(leaves).collect(),
        Value::Number(_) | Value::Bool(_) => vec![value],
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_play_with_stops_and_edits_gives_a_transcript_that_passes(
        model in select(vec![Model::Hp67, Model::Hp97]), program in program(), deeds in deeds(),
    ) {
        let mut person = Person::at_random(model, program);
        if !person.does(&deeds).player.recording().unwrap().is_empty() {
            let transcript = person.transcript_on(person.player.loaded()).map_err(TestCaseError::fail)?;
            prop_assert!(!transcript.contains('#'), "{}", transcript);
        }
    }

    #[test]
    fn a_player_from_a_bookmark_goes_on_as_the_first_does(
        model in select(vec![Model::Hp67, Model::Hp97]), program in program(), mut before in deeds(), mut after in deeds(),
    ) {
        // A bookmark has no clock, by which the HP-67 times its review after a press, and nothing to take back.
        before.retain(|(deed, _)| !matches!(deed, Deed::Tap(_)));
        after.retain(|(deed, _)| !matches!(deed, Deed::Act(Action::Back)));
        let [mut first, mut second] = [(); 2].map(|()| Person::at_random(model, program.clone()));
        first.does(&before).acts(Action::Pace(Some(Pace::Full))).does(&after);
        second.does(&before).reloads().does(&after);
        prop_assert_eq!(first.player.calculator(), second.player.calculator());
        prop_assert_eq!(first.stored(), second.stored());
    }

    #[test]
    fn a_damaged_bookmark_is_refused_or_plays_on(
        program in program(), before in deeds(), after in deeds(),
        damages in prop::collection::vec((any::<Index>(), select(vec![0, 1, 200, u32::MAX.into(), u64::MAX])), 1..8),
    ) {
        let mut person = Person::at_random(Model::Hp97, program);
        let mut stored: Value = person.does(&before).stored().parse().unwrap();
        let mut values = leaves(&mut stored["debugger"]);
        for (place, number) in damages {
            let value = place.get_mut(&mut values);
            **value = value.as_bool().map_or(json!(number), |truth| json!(!truth));
        }
        if let Ok(bookmark) = serde_json::from_value::<Bookmark>(stored) {
            person.player = bookmark.resume();
            person.does(&after).player.recording();
            prop_assert_eq!(person.acts(Action::Stop).player.state(), State::Idle);
        }
    }
}
