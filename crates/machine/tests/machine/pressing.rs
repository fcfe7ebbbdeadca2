//! What no recording has: keys that are held, and presses while the calculator is busy.

use hp67_machine::Activity::{Idle, Pausing, Running, WritingData};
use hp67_machine::{Calculator, Instruction, Key, Meaning, Mode, Model, PhysicalKey, PrintMode, UserKey};

use crate::bench::Bench;

const COUNTING: &str = "LBL A,ISZ I,GTO A";

#[test]
fn sst_shows_its_step_and_executes_it_on_release() {
    for mut bench in Bench::both("PI,SIN") {
        bench.hold("SST").run(9).shows_step(1, "PI").is(Idle, 1).holds("X", 0);
        bench.release().run(9).shows("3.14").is(Idle, 2);
    }
}

#[test]
fn a_starting_run_stop_shows_its_step_and_runs_on_release() {
    for mut bench in Bench::both("PI,R/S,CHS") {
        bench.hold("R/S").run(9).shows_step(1, "PI").release().run(9).shows("3.14").is(Idle, 3);
    }
}

#[test]
fn bst_shows_the_step_that_it_went_back_to() {
    for mut bench in Bench::both("PI,SIN") {
        bench.keys("SST").hold("BST").shows_step(1, "PI").release().run(9).shows("3.14").is(Idle, 1);
    }
}

#[test]
fn other_keys_act_as_they_go_down_and_show_no_step() {
    for mut bench in Bench::both("LBL A,7,RTN") {
        bench.hold("5").shows("5.").hold("GTO .002").shows("5.00").hold("A").run(9).shows("7.00").is(Idle, 4);
    }
}

#[test]
fn a_user_keys_program_runs_while_the_key_is_down_and_after() {
    for mut bench in Bench::both(COUNTING) {
        bench.hold("A").run(6).release().run(6).is(Running, 1).holds("I", 4);
    }
}

#[test]
fn the_switch_waits_for_any_key_on_the_hp67_and_for_three_on_the_hp97() {
    for mut bench in Bench::both("PI,SIN") {
        bench.hold("SST").switch(Mode::Program).release().run(9).holds("Y", 0).shows_step(2, "SIN");
    }
    Bench::new(Model::Hp67, "").hold("5").switch(Mode::Program).shows("5.").release().shows("000");
    Bench::new(Model::Hp97, "").hold("5").switch(Mode::Program).shows("000");
}

#[test]
fn a_press_over_a_held_key_is_not_lost() {
    for mut bench in Bench::both("4,SIN") {
        let sst = bench.hold("SST").calculator.held_key().unwrap();
        bench.hold("2").shows("42.").hold("R/S").calculator.key_up(sst);
        bench.shows_step(2, "SIN");
    }
}

#[test]
fn any_press_only_stops_a_running_program() {
    for face in ["f", "STO", "SST", "R/S", "7", "A"] {
        for mut bench in Bench::both(COUNTING) {
            bench.tap("A").run(5).tap(face).run(9).is(Idle, 3).holds("I", 2).shows("0.00").tap("1").shows("1.");
        }
    }
}

#[test]
fn a_press_that_waited_stops_a_user_key_before_its_first_step_and_run_stop_after_it() {
    Bench::new(Model::Hp97, COUNTING).tap("A").tap("1").is(Idle, 1);
    Bench::new(Model::Hp97, COUNTING).tap("R/S").tap("1").is(Idle, 2).shows("0.00");
}

#[test]
fn a_pause_takes_prefixes_and_forgets_one_that_is_left() {
    for mut bench in Bench::both("LBL A,PAUSE,RTN") {
        bench.keys("A").tap("7").tap("STO").is(Pausing, 2).tap("1").tap("STO").end_pause().is(Idle, 4);
        bench.tap("2").shows("2.").holds("R1", 7).holds("R2", 0);
    }
}

#[test]
fn a_pause_waits_for_the_release_on_the_hp67_only() {
    Bench::new(Model::Hp67, "PAUSE").keys("R/S").hold("7").is(Idle, 1).end_pause().release().is(Pausing, 1);
    Bench::new(Model::Hp97, "PAUSE").keys("R/S").hold("7").is(Pausing, 1);
}

#[test]
fn a_pause_waits_for_sst_and_bst_and_run_stop_halts_at_once() {
    for mut bench in Bench::both("LBL A,PI,PAUSE,CHS") {
        bench.keys("A").hold("SST").end_pause().shows_step(3, "PAUSE").release().run(9).is(Pausing, 3);
        bench.hold("BST").end_pause().shows_step(2, "PI");
    }
    for mut bench in Bench::both("LBL A,PI,PAUSE,CHS") {
        bench.keys("A").hold("R/S").shows("3.14").release().is(Idle, 4);
    }
}

#[test]
fn a_prefix_only_clears_error_and_x_comes_back_formatted() {
    for mut bench in Bench::both("") {
        bench.keys("5,CHS,SQRT").shows("Error").calculator.set_print_mode(PrintMode::Trace);
        bench.shows("Error").tap("STO").shows("-5.00").tap("1").shows("1.");
    }
}

#[test]
fn error_outlasts_a_switch_that_was_moved_in_a_pause() {
    for mut bench in Bench::both("PAUSE,1/X") {
        bench.keys("R/S").switch(Mode::Program).is(Pausing, 1).end_pause().shows("Error");
        bench.switch(Mode::Run).switch(Mode::Program).shows("Error").tap("f").shows_step(2, "1/X");
    }
}

#[test]
fn a_press_cancels_wdata_and_the_program_goes_on() {
    for mut bench in Bench::both("WDATA,7") {
        bench.keys("R/S").is(WritingData, 2).switch(Mode::Program).shows("Crd").switch(Mode::Run);
        bench.tap("f").run(9).shows("7.00").tap("1").shows("1.");
    }
}

#[test]
fn a_front_end_can_ask_what_a_key_would_do() {
    let a = PhysicalKey::from_code(Model::Hp67, 11).unwrap();
    assert_eq!(Calculator::new(Model::Hp67).meaning(a), Meaning::Key(Instruction::Reciprocal.into()));
    let mut bench = Bench::new(Model::Hp67, COUNTING);
    assert_eq!(bench.calculator.meaning(a), Meaning::Key(Key::User(UserKey::A)));
    assert_eq!(bench.tap("f").calculator.meaning(a), Meaning::Key(Key::User(UserKey::SmallA)));
    assert_eq!(bench.calculator.prefix().to_string(), "f");
    assert_eq!(bench.tap("g").tap("A").calculator.meaning(a), Meaning::Interruption);
}
