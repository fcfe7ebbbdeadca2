//! Source with names, and `check` as its author uses it.

use serde_json::{Value, json};

use crate::{Folder, hp67};

const TANK: &str = "@register radius\n@label area\n@const G 9.81\n\
                    LBL A  STO radius  GSB area  G *  RTN\nLBL area  RCL radius  X^2  RTN\n";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn the_lander_has_names_and_the_steps_that_it_had_without_them() {
    let codes = "fa1610101b14101c1b121010fb269331923126916df110947160b47261b47362b4741510b573b5947314\
                 181010371b1b74381e0717151039111a16123895720275713912393856d20396723812397157d3f274a3\
                 751239c2721439c131c2d1f330531e7439a37635133052d7730ef71c0ef420265b940ef552300e";
    assert_eq!(hp67(&["list", "lander", "--style", "codes"]).ok().replace([' ', '\n'], ""), codes);
    assert!(hp67(&["explain", "lander"]).ok().contains("fuel"));
}

#[test]
fn a_trace_and_an_explanation_show_the_names() {
    let folder = Folder::with(&[("tank.hp67", TANK)]);
    let trace = folder.hp67(&["run", "tank.hp67", "--trace", "2 A"]).ok();
    for shown in ["002 STO radius ", "radius (R0) = 2", "003 GSB area ", "004 9 (G) "] {
        assert!(trace.contains(shown), "{shown} in {trace}");
    }
    let explanation = folder.hp67(&["explain", "tank.hp67"]).ok();
    for shown in ["radius = X", "area(", "G = 9.81", "radius (R0)"] {
        assert!(explanation.contains(shown), "{shown} in {explanation}");
    }
}

#[test]
fn a_published_page_has_the_plain_steps_and_gives_the_names_back() {
    let folder = Folder::with(&[("tank.hp67", TANK)]);
    folder.hp67(&["compile", "tank.hp67", "-o", "saved.hp67"]).ok();
    assert!(folder.read("saved.hp67").contains("002 STO radius\n003 GSB area\n004 G\n008 *"));
    for page in ["tank.txt", "tank.md", "tank.html"] {
        folder.hp67(&["publish", "tank.hp67", "--model", "67", "-o", page]).ok();
        folder.hp67(&["compile", page, "-o", "back.hp67", "--force"]).ok();
        assert_eq!(folder.read("back.hp67"), folder.read("saved.hp67"), "{page}");
    }
    assert!(folder.read("tank.txt").contains("STO 0           33 00  radius"), "{}", folder.read("tank.txt"));
}

#[test]
fn faulty_source_with_names_is_not_guessed_at() {
    let folder = Folder::with(&[("tank.hp67", &TANK.replace("RCL radius", "RCL radus"))]);
    for command in ["check", "import"] {
        let ran = folder.hp67(&[command, "tank.hp67"]);
        ran.ends(1, "did you mean `radius`?");
        assert!(!ran.err.contains("hp67 import"), "{ran:#?}");
    }
}

#[test]
fn a_program_that_is_too_long_gets_its_rewrites_unasked() {
    let long = format!("LBL A\n{}1000000 *\nRTN\n", "RCL 1 RCL 2 * RCL 3 + SQRT STO + 4\n".repeat(32));
    let folder = Folder::with(&[("long.hp67", &long), ("short.hp67", "LBL A 1000000 * RTN")]);
    let ran = folder.hp67(&["check", "long.hp67"]);
    ran.ends(1, "the program has 234 steps");
    ran.ends(1, "steps 226-232: `1000000` can be `EEX 6`, which saves 5 steps\n  --> long.hp67:34:1");
    ran.ends(1, "can be a subroutine");
    ran.ends(1, "which fit");
    assert_eq!(folder.hp67(&["check", "short.hp67"]).err, "");

    folder.hp67(&["compile", "short.hp67", "-o", "short.hp67b"]).ok();
    folder.hp67(&["compile", "short.hp67", "-o", "short.crd"]).ok();
    for file in ["short.hp67", "short.hp67b", "short.crd"] {
        folder.hp67(&["check", "--shorten", file]).ends(0, "save 5 steps in all, and leave 5");
    }
}

#[test]
fn json_has_one_object_for_each_program() {
    let folder = Folder::with(&[("lost.hp67", "LBL A\n  GTO 1"), ("bad.hp67", "LBL A SINE")]);
    let ran = folder.hp67(&["check", "--json", "lost.hp67", "bad.hp67", "gone.hp67"]);
    assert_eq!((ran.status, &*ran.err), (1, ""));
    let programs = objects(&ran.out);
    let brief = |program: &Value| {
        let first = &program["diagnostics"][0];
        json!([program["file"], program["ok"], first["severity"], first["name"], first["line"], first["column"]])
    };
    let expected = json!([
        ["lost.hp67", true, "warning", "missing-label", 2, 3],
        ["bad.hp67", false, "error", null, 1, 7],
        ["gone.hp67", false, "error", null, null, null],
    ]);
    assert_eq!(Value::from_iter(programs.iter().map(brief)), expected);
    assert_eq!(programs[1]["diagnostics"][0]["message"], "step 002: unknown instruction `SINE`");
}
