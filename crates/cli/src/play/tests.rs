//! `play` driven by typed text and a made-up clock.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use hp67_machine::{Instruction, Location, RealTime};
use hp67_workbench::player::{Pace, State};
use hp67_workbench::{Found, Setup, Source, replay};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::style::Color;
use tempfile::TempDir;

use super::app::App;
use super::screen;
use crate::files::{self, Force, Output, WrittenCards};

struct Player {
    app: App,
    now: Duration,
    folder: TempDir,
}

impl Player {
    /// A built-in program's name, or source text.
    fn new(program: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("program.hp67");
        std::fs::write(&file, program).unwrap();
        let setup = Setup::default().with_program(if program.contains(' ') { file } else { program.into() });
        let found = files::open(&setup).unwrap();
        Self { app: App::new(setup, found, None, Pace::Full), now: Duration::ZERO, folder }
    }

    /// `\n` is Return, and `^` stands before a control key.
    fn types(&mut self, text: &str) -> &mut Self {
        let text = text.replace("FOLDER", &self.folder.path().to_string_lossy());
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            self.app.press(match character {
                '\n' => KeyCode::Enter.into(),
                '\t' => KeyCode::Tab.into(),
                '↑' => KeyCode::Up.into(),
                '^' => KeyEvent::new(KeyCode::Char(characters.next().unwrap()), KeyModifiers::CONTROL),
                _ => KeyCode::Char(character).into(),
            });
            self.waits(0.0);
        }
        self
    }

    fn waits(&mut self, seconds: f64) -> &mut Self {
        let end = self.now + Duration::from_secs_f64(seconds);
        loop {
            let rest = self.app.tick(self.now).unwrap_or(super::LONG);
            if self.now + rest > end {
                self.now = end;
                return self;
            }
            self.now += rest;
        }
    }

    fn draw(&self, width: u16, height: u16, has_colour: bool) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| screen::draw(frame, &self.app, has_colour)).unwrap().buffer.clone()
    }

    fn screen(&self, width: u16, height: u16) -> String {
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        self.draw(width, height, true).content.chunks(width.into()).map(|cells| row(cells) + "\n").collect()
    }

    fn snapshot(&self, name: &str, width: u16, height: u16) {
        insta::with_settings!({ snapshot_path => "../../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(format!("screen-{name}"), self.screen(width, height));
        });
    }

    /// The step at the counter, and the display.
    fn place(&self) -> String {
        format!("{} {}", self.app.player.calculator().counter(), self.app.player.display().trimmed())
    }

    fn saved(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

const GAME: &str = "1.23456987 EEX CHS 12 A\n3214 E\n3015 E\n5234 E\n";
const CALLS: &str = "LBL A 1 GSB 1 2 STO 3 RTN LBL 1 10 * PRTX RTN";

#[test]
fn screens() {
    let mut player = Player::new("super-bagels");
    player.snapshot("start", 80, 24);
    player.types("?").snapshot("help", 80, 60);
    player.types(GAME).types("9 B\n").snapshot("error", 80, 24);
    player.types("CLX\n:registers\n:break LBL 1\n5203 E\n").snapshot("halted", 80, 24);
    player.types(":watch I\n:continue\n").snapshot("large", 120, 36);
    Player::new("queenboard").types("PRGM GTO .004 SIN\n").snapshot("editing", 80, 24);
}

/// `UPDATE_DOCS=1 cargo test` rewrites it.
#[test]
fn the_guide_shows_the_screen() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/guide/play.md");
    let (guide, screen) = (
        std::fs::read_to_string(path).unwrap(),
        Player::new("super-bagels").types("42 A\n0011 E\n2233 E\n").screen(80, 18),
    );
    if std::env::var_os("UPDATE_DOCS").is_some() {
        let start = guide.find("┌ HP-97").unwrap();
        let end = start + guide[start..].find("```").unwrap();
        return std::fs::write(path, [&guide[..start], &screen, &guide[end..]].concat()).unwrap();
    }
    assert!(guide.contains(&screen), "the guide's screen is stale: run `UPDATE_DOCS=1 cargo test`");
}

#[test]
fn any_size_can_be_drawn_and_colour_can_be_refused() {
    let mut player = Player::new("super-bagels");
    for keys in [GAME, ":registers\n:program\n", "?"] {
        player.types(keys);
        for (width, height) in [(1, 1), (3, 30), (30, 3), (52, 11), (300, 90)] {
            assert!(
                player
                    .draw(width, height, false)
                    .content
                    .iter()
                    .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
            );
        }
    }
    assert!(player.types("q").draw(80, 24, true).content.iter().any(|cell| cell.fg == Color::LightRed));
}

#[test]
fn history_and_completion() {
    let mut player = Player::new(CALLS);
    assert_eq!(player.types("16 sq\t\n").place(), "000 4.00");
    assert_eq!(player.types("CLX\n↑↑").app.prompt.text(), "16 SQRT ");
    assert_eq!(player.types("^cpr\t").app.message, "PREG  PRGM  PRPRGM  PRSTK  PRTX");
}

#[test]
fn steps_go_into_a_call_or_over_it_and_back() {
    let mut player = Player::new(CALLS);
    assert_eq!(player.types(":break A\nA\n:step\n:step\n").place(), "003 1.");
    assert_eq!(player.types(":step\n").place(), "007 1.00");
    assert_eq!(player.types(":back\n:over\n").place(), "004 10.00");
    assert_eq!(player.types(":back\n:back\n").place(), "011 10.00");
    assert_eq!(player.app.player.paper().lines().count(), 0);
    assert_eq!(player.types(":continue\n").place(), "007 2.00");
}

#[test]
fn back_retraces_a_run_at_full_speed_to_before_its_keys() {
    let mut player = Player::new("LBL A STO I LBL 1 DSZ I GTO 1 0 /");
    assert_eq!(player.types("200000 A\n").place(), "007 Error");
    assert_eq!(player.types(":back\n:back\n:back\n").place(), "004 200000.00");
    assert_eq!(player.app.player.calculator().get(Location::from_name("I").unwrap()), 1.into());

    let mut player = Player::new("LBL A RTN");
    assert_eq!(player.types("5 ENTER\n7 A\n:back\n:back\n:back\n").place(), "000 5.00");
    assert_eq!(player.app.player.state(), State::Idle);
}

#[test]
fn a_watch_halts_after_the_step_that_changes_the_register() {
    let mut player = Player::new(CALLS);
    assert_eq!(player.types(":watch 3\nA\n").place(), "006 2.00");
    assert!(player.app.message.starts_with("Step 005, STO 3, changed R3"));
}

#[test]
fn a_pause_lasts_a_second_waits_for_typing_and_is_recorded() {
    let mut player = Player::new("LBL A 3 PAUSE 2 PAUSE 10 * RTN");
    assert_eq!(player.types("A\n").waits(1.0).place(), "003 3.00");
    assert_eq!(player.waits(0.5).types("7").waits(30.0).place(), "005 2.00");
    assert_eq!(player.types("\n").waits(1.5).place(), "010 70.00");
    let transcript = player.types(":transcript FOLDER/t\n").saved("t");
    assert!(transcript.ends_with("> A [] [7]\n~ 3.00\n~ 2.00\n= 70.00\n"), "{transcript}");
}

#[test]
fn at_the_real_pace_a_guess_takes_half_a_minute() {
    let mut player = Player::new("super-bagels");
    player.types("1.23456987 EEX CHS 12 A\n:pace real\n3214 E\n");
    assert_eq!(player.waits(29.0).app.player.state(), State::Busy);
    assert_eq!(player.waits(6.0).app.player.state(), State::Idle);
}

#[test]
fn a_stop_by_hand_is_saved_with_its_moment() {
    let mut player = Player::new("LBL A GTO A");
    let transcript = player.types(":pace real\n1\nA\n").waits(1.0).types("^c2\n:transcript FOLDER/t\n").saved("t");
    assert!(transcript.contains("\n> A [AFTER ") && transcript.ends_with("]\n= 1.00\n> 2\n= 2.\n"), "{transcript}");
    replay(&Source::new("t", transcript), &[Source::new("program.hp67", player.saved("program.hp67"))]).unwrap();
}

#[test]
fn a_keyed_program_is_saved_with_the_present_modes() {
    let mut player = Player::new("LBL B RTN");
    let saved = player.types("PRGM LBL A SIN RTN RUN\nRAD DSP 4\n:save FOLDER/sine.hp67\n").saved("sine.hp67");
    assert!(saved.starts_with("@display FIX 4\n@angle RAD\n"), "{saved}");
}

#[test]
fn reloading_keeps_the_print_switch() {
    let mut player = Player::new("LBL A RTN");
    std::fs::write(player.folder.path().join("program.hp67"), "LBL A SIN RTN").unwrap();
    let calculator = player.types("TRACE\n:reload\n").app.player.calculator();
    assert_eq!((calculator.print_mode().name(), calculator.program().codes().len()), ("TRACE", 3));
}

#[test]
fn a_stop_in_a_pause_is_saved_as_keys_that_replay() {
    let mut player = Player::new("LBL A 1 + PAUSE GTO A");
    player.types("A\n").waits(6.0).types("^cPAUSE\n^cR/S\n").waits(1.5);
    let transcript = player.types(":transcript FOLDER/t\n").saved("t");
    let keys: Vec<_> = transcript.lines().filter(|line| line.starts_with(['>', '#'])).collect();
    assert_eq!(keys, ["> A []*4 [R/S]", "> PAUSE", "> R/S [] [R/S]"]);
    replay(&Source::new("t", transcript), &[Source::new("program.hp67", player.saved("program.hp67"))]).unwrap();
}

#[test]
fn the_lander_can_be_landed() {
    let mut player = Player::new("lander");
    let turn = 3.0 * Duration::from(RealTime::of(Instruction::Pause)).as_secs_f64();
    player.types("A\n").waits(turn + 0.1);
    for burn in ["10\n", "40\n", "50\n", "15\n", "15\n"] {
        player.types(burn).waits(turn);
    }
    assert_eq!(player.app.player.display().trimmed(), "80.39");
    assert_eq!(player.app.player.paper().lines().collect::<Vec<_>>(), ["           1.75  ***"]);
}

#[test]
fn names_are_shown_and_outlast_an_edit() {
    let declared = "@register acceleration R5\n@label go 1\n@const G 9.8\n";
    let mut player = Player::new(&format!("{declared}LBL go G STO + acceleration GTO go"));
    let screen = player.types("PRGM\n").screen(80, 24);
    for shown in ["001 LBL go", "003 . (G)", "005 STO + 5", "; acceleration"] {
        assert!(screen.contains(shown), "{shown} in {screen}");
    }
    player.types("GTO .001 CLX RUN\n:save FOLDER/new.hp67\n");
    let steps = "001 LBL go\n002 CLX\n003 G\n006 STO + acceleration\n007 GTO go\n";
    assert_eq!(player.saved("new.hp67"), format!("{declared}\n{steps}"));
}

#[test]
fn comments_are_shown_and_go_with_their_steps() {
    let mut player = Player::new("@title T\n; Notes.\nLBL A\n; Ones.\n1 ; first\n1 ; second\n1 ; third\nRTN ; end");
    assert!(player.types("PRGM\n").screen(80, 24).contains("; second"));
    player.types("GTO .002 DEL SST 1 RUN\nPRGM CLPRGM RUN\n:back\n:save FOLDER/new.hp67\n");
    let steps = "001 LBL A\n\n; Ones.\n002 1         ; second\n003 1\n004 1         ; third\n005 RTN       ; end\n";
    assert_eq!(player.saved("new.hp67"), format!("; Notes.\n\n@title T\n\n{steps}"));
}

#[test]
fn reload_keeps_registers_and_breakpoints_and_loses_no_edit() {
    let mut player = Player::new("LBL A RCL 1 RTN");
    let file = player.folder.path().join("program.hp67");
    player.types("7 STO 1\n:break 3\nPRGM GTO .003 SIN RUN\n");
    std::fs::write(&file, "LBL A RCL1 OOPS").unwrap();
    assert!(player.types(":reload\n").app.message.contains(":reload!"));
    assert!(player.types(":reload!\n").app.message.contains("unknown instruction `OOPS`"));
    std::fs::write(&file, "LBL A RCL 1 X^2 RTN").unwrap();
    assert_eq!(player.types(":reload!\nA\n").place(), "004 49.00");
    assert_eq!(player.app.player.state(), State::Halted);
    let transcript = player.types(":continue\n:transcript FOLDER/t\n").saved("t");
    replay(&Source::new("t", transcript), &[Source::new("program.hp67", player.saved("program.hp67"))]).unwrap();
}

#[test]
fn an_edited_program_is_not_lost_and_no_file_is_either() {
    let mut player = Player::new("LBL A RTN");
    assert!(!player.types("PRGM SST SIN RUN\n^d").app.has_quit);
    assert_eq!(player.types(":save FOLDER/new.hp67\n").saved("new.hp67"), "001 LBL A\n002 SIN\n003 RTN\n");
    assert!(player.types("PRGM COS RUN\n:save FOLDER/new.hp67\n").app.message.contains("with `:save! FILE`"));
    assert_eq!(player.saved("new.hp67"), "001 LBL A\n002 SIN\n003 RTN\n");
    assert!(player.types(":save! FOLDER/new.hp67\n").saved("new.hp67").contains("COS"));
    assert_eq!(player.types(":save! FOLDER/program.hp67\n").saved("program.hp67"), "LBL A RTN");
    assert!(player.types("^d").app.has_quit);
}

#[test]
fn a_card_that_wdata_could_not_write_is_kept_until_it_is_forced() {
    let mut player = Player::new("LBL A RTN");
    let path = player.folder.path().join("notes.crd");
    std::fs::write(&path, "My notes").unwrap();
    let setup = Setup::default();
    let cards = WrittenCards::new(Output::for_data(path.to_str().unwrap()).unwrap(), Force::Withheld);
    player.app = App::new(setup.clone(), files::open(&setup).unwrap(), Some(cards), Pace::Full);
    assert!(player.types("7 STO 1 WDATA\n").app.message.contains("with `:data! FILE`"));
    assert_eq!(player.types("CLREG\n:data FOLDER/notes.crd\n").saved("notes.crd"), "My notes");
    player.types(":data! FOLDER/notes.crd\n:card FOLDER/notes.crd\nRCL 1\n");
    assert_eq!(player.place(), "000 7.00");
}

#[test]
fn a_card_brings_its_program_and_legends() {
    let mut player = Player::new(CALLS);
    assert_eq!(player.types(":card queenboard\n55 A\n").place(), "050 75.");
    assert!(player.screen(80, 24).contains("QueenBoard"));
    assert!(player.types(":transcript FOLDER/t\n").saved("t").contains("card: queenboard\n\n> CARD\n"));
}

#[test]
fn quotes_round_a_file_name_are_not_part_of_it() {
    let mut player = Player::new("LBL A RTN");
    assert_eq!(player.types(":save \"FOLDER/a b.hp67\"\n").saved("a b.hp67"), "001 LBL A\n002 RTN\n");
    player.types(":card 'FOLDER/a b.hp67'\n:transcript “FOLDER/it's”\n");
    assert!(player.saved("it's").contains("/a b.hp67\n\n> CARD\n"));
}

#[test]
fn no_line_of_help_is_wider_than_80_columns_leave() {
    for source in hp67_workbench::Source::all_built_in() {
        let player = Player::new(source.name()).app.player;
        assert_eq!(super::help::lines(&player, 78), super::help::lines(&player, 500), "{}", source.name());
    }
}

#[test]
fn without_a_program_they_are_listed_and_the_calculator_works() {
    let mut player = Player::new("factors");
    player.app = App::new(Setup::default(), Found::default(), None, Pace::Full);
    player.snapshot("programs", 80, 24);
    assert!(player.types("3 ENTER 4 +\n").screen(80, 24).contains("Stack"));
    assert_eq!(player.place(), "000 7.00");
    assert!(player.types(":load\n").screen(80, 24).contains("queenboard"));
    assert!(player.types(":lo\tque\t\n").app.message.contains("such as: 55 A"));
    let transcript = player.types("55 A\n:transcript FOLDER/t\n").saved("t");
    assert!(
        transcript.contains("program: queenboard\n") && transcript.ends_with("\n\n> 55 A\n= 75.\n"),
        "{transcript}"
    );
}

#[test]
fn load_completes_the_name_of_a_file_and_keeps_the_pace() {
    let mut player = Player::new("LBL A RTN");
    for name in ["my größe.hp67", "my grün.hp67"] {
        std::fs::write(player.folder.path().join(name), "LBL A X^2 RTN").unwrap();
    }
    assert_eq!(player.types(":pace real\n:load FOLDER/m\t").app.message, "my größe.hp67  my grün.hp67");
    assert_eq!(player.types("ü\t\n3 A\n").waits(2.0).app.player.display().trimmed(), "9.00");
    assert_eq!(player.app.player.pace(), Pace::Real);
    assert!(player.types(":reload\n").app.message.contains("my grün.hp67"));
    assert_eq!(player.types(":save! FOLDER/program.hp67\n").saved("program.hp67"), "LBL A RTN");
}

#[test]
fn load_loses_no_edit_and_takes_no_doubtful_text() {
    let mut player = Player::new("LBL A RTN");
    std::fs::write(player.folder.path().join("doubt.txt"), "001 LBL A 31 25 11\n002 SIN 31 63\n003 RTN 35 22\n")
        .unwrap();
    assert!(player.types("PRGM SST CHS RUN\n:load factors\n").app.message.contains("`:load! NAME` drops it"));
    for (name, why) in [("FOLDER/doubt.txt", "key code"), ("factor", "did you mean"), ("-", "must be a file")] {
        assert!(player.types(&format!(":load! {name}\n")).app.message.contains(why), "{}", player.app.message);
    }
    assert!(player.types(":load! FOLDER/doubt.txt\n").screen(80, 24).contains("in doubt"));
    assert_eq!(player.types("2 A\n").app.player.display().trimmed(), "-2.00");
    assert_eq!(player.types(":load! factors\n6 A\n").app.player.display().trimmed(), "3.");
}

#[test]
fn two_lines_of_numbers_join_with_a_warning() {
    let mut player = Player::new("LBL A RTN");
    assert_eq!(player.types("3\n").app.message, "");
    assert!(player.types("4\n").app.message.contains("have joined"));
    assert_eq!(player.place(), "000 34.");
    assert_eq!(player.types(":back\n").place(), "000 3.");
}

#[test]
fn at_the_real_pace_the_hp67_says_that_it_still_shows_a_result() {
    let mut player = Player::new("LBL A PRTX RTN");
    player.app.player.change_model(hp67_machine::Model::Hp67);
    assert!(player.types(":pace real\nA\n").waits(2.0).screen(80, 24).contains("Still showing a result"));
    assert!(!player.types("12\n").waits(6.0).screen(80, 24).contains("showing"));
    assert_eq!(player.app.player.display().trimmed(), "12.");
}

#[test]
fn a_game_has_its_board_or_its_figures_in_view() {
    Player::new("queenboard").types("55 A\n").snapshot("board", 80, 24);
    Player::new("lander").types("A\n").waits(5.5).snapshot("figures", 80, 24);
}

#[test]
fn a_page_s_table_keeps_its_columns_and_its_example_gives_the_hint() {
    let mut player = Player::new("LBL A RTN");
    let table = "Step\tWhat to do\tKeys\n1\tKey in the side of the square\tA\n";
    let page = format!("{table}\n001 LBL A\n002 X^2\n003 RTN\n\nKeystrokes   Outputs\n12 A   144.00\n");
    std::fs::write(player.folder.path().join("page.txt"), page).unwrap();
    assert!(player.app.message.starts_with("Type keys and press Return.\n"));
    assert!(player.types(":load FOLDER/page.txt\n").app.message.contains("such as: 12 A\n"));
    let rows = ["Step  What to do          Keys", "1     Key in the side of  A", "      the square"];
    assert_eq!(super::help::lines(&player.app.player, 30)[..3], rows);
}
