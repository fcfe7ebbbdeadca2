//! Snapshots of the games' published examples, and the replay of transcripts.

use hp67_machine::PrintMode;
use hp67_workbench::{Error, Setup, Source, replay, transcript};

fn snapshot(name: &str, printout: &str) {
    insta::with_settings!({ snapshot_path => "../../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, printout);
    });
}

#[test]
fn super_bagels() -> Result<(), Error> {
    let (game, setup) = (Source::built_in("super-bagels").unwrap(), Setup::default());
    let first = ["1.23456987 EEX CHS 12 A", "3214 E", "3015 E", "5234 E", "5203 E", "5223 E", "5253 E"];
    snapshot("tape-super-bagels-1", &transcript::record(&game, &setup, first)?);
    let second = ["1.23456987 A", "3 B", "9 C", "512 E", "702 E", "217 E", "236 E", "235 E", "239 E", "238 E"];
    snapshot("tape-super-bagels-2", &transcript::record(&game, &setup, second)?);
    Ok(())
}

#[test]
fn queenboard() -> Result<(), Error> {
    // It prints nothing by itself.
    let (game, setup) = (Source::built_in("queenboard").unwrap(), Setup::default().with_printer(PrintMode::Normal));
    snapshot("tape-queenboard", &transcript::record(&game, &setup, ["55 A", "97 A", "148 A"])?);
    Ok(())
}

#[test]
fn a_replay_fails_on_a_wrong_line_a_missing_program_or_nothing_to_check() {
    let program = [Source::new("src/square.hp67", "LBL A X^2 RTN")];
    let transcript = |rest| Source::new("t", format!("hp67 transcript 1\nprogram: square.hp67\n> 3 A\n{rest}"));
    let failure = |rest, files: &[Source]| replay(&transcript(rest), files).unwrap_err().to_string();
    replay(&transcript("= 9.00"), &program).unwrap();
    assert_eq!(failure("= 8.00", &program), "at line 4, - expected, + found\n  > 3 A\n- = 8.00\n+ = 9.00");
    assert_eq!(failure("= 9.00", &[]), "square.hp67: no file of this name was given");
    assert!(failure("", &program).contains("tests nothing"));
}

#[test]
fn a_page_is_replayed_with_its_own_listing() {
    let page =
        |figure| format!("Keystrokes   Outputs\n3 A          {figure}\n\nLINE  KEYS\n001 LBL A\n002 X^2\n003 RTN\n");
    replay(&Source::new("page.txt", page("9.00")), &[]).unwrap();
    assert!(matches!(replay(&Source::new("page.txt", page("8.00")), &[]), Err(Error::Mismatch(_))));
}
