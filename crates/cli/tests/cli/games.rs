//! The programs that ship, and the games' published examples.

use hp67_machine::PrintMode;
use hp67_workbench::{Answer, Session, Setup, Source, transcript};

use crate::{Folder, WORKSPACE, hp67, snapshot};

pub const FIRST_GAME: [&str; 7] =
    ["1.23456987 EEX CHS 12 A", "3214 E", "3015 E", "5234 E", "5203 E", "5223 E", "5253 E"];
const SECOND_GAME: [&str; 10] =
    ["1.23456987 A", "3 B", "9 C", "512 E", "702 E", "217 E", "236 E", "235 E", "239 E", "238 E"];
const QUEEN: [&str; 3] = ["55 A", "97 A", "148 A"];

fn run(program: &str, keys: &[&str], options: &[&str]) -> String {
    hp67(&[&["run", program], keys, options].concat()).ok()
}

#[test]
fn the_published_answers() {
    let tape = |results: &str| {
        results.split(' ').fold(" ".repeat(20) + "\n", |tape, result| tape + &format!("{result:>15}  ***\n"))
    };
    assert_eq!(
        run("super-bagels", &FIRST_GAME, &["--tape"]),
        tape("11.3214 2.3015 21.5234 30.5203 30.5223 40.5253 6.")
    );
    assert_eq!(
        run("super-bagels", &SECOND_GAME, &["--tape"]),
        tape("1.512 1.702 10.217 20.236 20.235 20.239 30.238 7.")
    );
    assert!(run("super-bagels", &["9 B"], &[]).ends_with("= Error\n"));
    assert!(run("queenboard", &QUEEN, &[]).ends_with("> 55 A\n= 75.\n> 97 A\n= 127.\n> 148 A\n= 158.\n"));
}

/// The keys between backticks are pressed in turn. Where `shows` or `prints` follows them, the numbers in the rest of the
/// sentence must be the first that they put out.
#[test]
fn the_figures_in_the_instructions_are_what_their_keys_give() {
    fn numbers(text: &str) -> impl Iterator<Item = f64> {
        text.split_whitespace().filter_map(|word| word.trim_end_matches([',', ':', '.']).parse().ok())
    }
    let mut checked = Vec::new();
    for source in Source::all_built_in() {
        let text = hp67(&["programs", source.name()]).ok().split_whitespace().collect::<Vec<_>>().join(" ");
        let mut session = Session::open(&source).unwrap();
        for quotation in text.split('`').skip(1).collect::<Vec<_>>().chunks(2) {
            let (keys, sentence) = (quotation[0], quotation[1].split(". ").next().unwrap());
            let Answer { shown, tape, display, .. } = session.press(keys).unwrap();
            let output = match sentence.split_whitespace().next() {
                Some("shows") => format!("{} {display}", shown.join(" ")),
                Some("prints") => tape.join(" "),
                _ => String::new(),
            };
            let stated: Vec<f64> = numbers(sentence).collect();
            assert_eq!(Vec::from_iter(numbers(&output).take(stated.len())), stated, "{}: {keys}", source.name());
            checked.extend(stated.first().map(|_| source.name().to_owned()));
        }
    }
    checked.dedup();
    assert_eq!(checked, ["super-bagels", "queenboard", "lander", "factors", "loan"]);
}

/// The library's tests hold the snapshots.
#[test]
fn printouts_are_those_of_the_library() {
    let norm = Setup::default().with_printer(PrintMode::Normal);
    for (game, keys) in [("super-bagels", &FIRST_GAME[..]), ("super-bagels", &SECOND_GAME), ("queenboard", &QUEEN)] {
        let recorded = transcript::record(&Source::built_in(game).unwrap(), &norm, keys).unwrap();
        assert_eq!(run(game, keys, &["--printer", "norm"]), recorded);
    }
}

#[test]
fn compiled_listings() {
    for game in ["super-bagels", "queenboard"] {
        let [sheet, codes] = ["hp67", "codes"].map(|style| hp67(&["list", game, "--style", style]).ok());
        snapshot(&format!("listing-{game}"), &format!("{sheet}\n{}", textwrap::fill(&codes, 48)));
    }
}

#[test]
fn bytecode_runs_the_same() {
    let folder = Folder::new();
    folder.hp67(&["compile", "super-bagels", "-o", "game.hp67b"]).ok();
    let compiled = folder.hp67(&[&["run", "game.hp67b", "--json"], &FIRST_GAME[..]].concat()).ok();
    assert_eq!(compiled, run("super-bagels", &FIRST_GAME, &["--json"]));
}

#[test]
fn a_guess_takes_the_firmware_s_32_seconds() {
    let seconds = |keys| -> f64 {
        run("super-bagels", keys, &["--profile"])
            .split("about ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    let guess = seconds(&FIRST_GAME[..2]) - seconds(&FIRST_GAME[..1]);
    assert!((28.8..35.2).contains(&guess), "{guess}");
}

#[test]
fn every_program_is_built_in_and_sound_and_passes_its_transcript() {
    let folder = format!("{WORKSPACE}/programs");
    let (built_in, tested) = (hp67(&["programs"]).ok(), hp67(&["test", &folder]).ok());
    let files = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = files.filter_map(|file| Some(file.strip_suffix(".hp67")?.to_owned())).collect();
    assert_eq!(names.len(), built_in.lines().count());
    for name in names {
        assert!(tested.contains(&format!("{name}.transcript\n")), "{name}");
        hp67(&["check", &name]).ends(0, &format!("{name}: ok"));
        hp67(&["programs", &name]).ends(0, "press");
    }
}

#[test]
fn a_program_without_instructions_says_so() {
    Folder::with(&[("bare.hp67", "LBL A RTN")]).hp67(&["programs", "bare.hp67"]).ends(0, "has no instructions");
}
