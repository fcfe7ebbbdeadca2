//! A text whose reading is in doubt gets in by no door, unless the doubt is allowed. Warnings reach every caller.

use std::time::Duration;

use hp67_compiler::{Lint, ReadOptions};
use hp67_web::request::File;
use hp67_web::{Desk, News, Request};
use hp67_workbench::{Session, Setup, Source, replay, transcript};
use serde_json::{Value, json};

use crate::Folder;

/// The key code of step 002 is that of `COS`.
const DOUBTFUL: &str = "001 LBL A  31 25 11\n002 SIN    31 63\n003 RTN    35 22\n";
const SOUND: &str = "LBL A SIN RTN";
const WAY_OUT: &str = "--allow code-mismatch";

fn example(field: &str, keys: &str) -> String {
    format!("hp67 transcript 1\n{field}\n> {keys}\n= 0.50\n")
}

fn folder() -> Folder {
    Folder::with(&[
        ("d.txt", DOUBTFUL),
        ("s.hp67", SOUND),
        ("d.transcript", &example("program: d.txt", "30 A")),
        ("s.transcript", &example("program: s.hp67", "30 A")),
        ("card.transcript", &example("card: d.txt", "CARD 30 A")),
    ])
}

#[test]
fn every_door_refuses_the_same_doubtful_text() {
    the_commands_refuse_it();
    batch_refuses_it();
    the_libraries_refuse_it();
    the_page_refuses_it();
}

fn the_commands_refuse_it() {
    for command in [
        "run d.txt 30 A",
        "run d.txt 30 A --json",
        "run - 30 A",
        "run s.hp67 CARD --card d.txt",
        "calc CARD --card d.txt",
        "play d.txt",
        "play --card d.txt",
        "list d.txt",
        "compile d.txt -o out.hp67b",
        "check d.txt",
        "diff d.txt s.hp67",
        "diff s.hp67 d.txt",
        "programs d.txt",
        "test d.transcript",
        "test card.transcript",
        "test s.transcript --program d.txt",
        "repair d.txt s.transcript",
        "repair s.hp67 card.transcript",
        "publish d.txt -o out.md",
        "publish s.hp67 card.transcript -o out.md",
    ] {
        let (folder, arguments): (Folder, Vec<&str>) = (folder(), command.split(' ').collect());
        let input = if arguments.contains(&"-") { DOUBTFUL } else { "" };
        let ran = folder.piping(input, &arguments);
        assert!(ran.status == 1 && ran.err.contains(WAY_OUT) && ran.err.contains(":2:"), "{command}: {ran:#?}");
        assert!(!folder.path("out.hp67b").exists() && !folder.path("out.md").exists());
        let allowed = folder.piping(input, &[&arguments[..], &["--allow", "code-mismatch"]].concat());
        assert!(allowed.status == 0 && !allowed.err.contains("code-mismatch"), "{command}: {allowed:#?}");
    }
}

fn batch_refuses_it() {
    for (arguments, mut request) in [
        (&[][..], json!({ "program": DOUBTFUL, "keys": ["30 A"] })),
        (&[], json!({ "continue": true, "program": DOUBTFUL, "keys": ["30 A"] })),
        (&["--files", "."], json!({ "cards": ["d.txt"], "keys": ["CARD 30 A"] })),
        (&["--card", "d.txt"], json!({ "keys": ["CARD 30 A"] })),
    ] {
        let serve = |more: &[&str], request: &Value| {
            folder().batch_with(&[arguments, more].concat(), &[json!({ "cards": [] }), request.clone()]).remove(1)
        };
        assert!(serve(&[], &request)["error"].as_str().unwrap().contains(r#""allow": ["code-mismatch"]"#), "{request}");
        assert_eq!(serve(&["--allow", "code-mismatch"], &request)["displays"][0], "0.50");
        request["allow"] = json!(["code-mismatch"]);
        assert_eq!(serve(&[], &request)["displays"][0], "0.50");
    }
}

fn the_libraries_refuse_it() {
    let (source, options) = (Source::new("d.txt", DOUBTFUL), ReadOptions::default());
    let files = std::slice::from_ref(&source);
    let replayed = |field, keys| replay(&Source::new("t", example(field, keys)), files);
    for refusal in [
        hp67_compiler::read(DOUBTFUL.as_bytes(), &options).into_result().unwrap_err().to_string(),
        hp67_compiler::compile(DOUBTFUL).into_result().unwrap_err().to_string(),
        source.program(&options).unwrap_err().to_string(),
        source.card(&options).unwrap_err().to_string(),
        Session::open(&source).unwrap_err().to_string(),
        transcript::record(&source, &Setup::default(), ["30 A"]).unwrap_err().to_string(),
        replayed("program: d.txt", "30 A").unwrap_err().to_string(),
        replayed("card: d.txt", "CARD 30 A").unwrap_err().to_string(),
    ] {
        assert!(refusal.contains("line 2") && refusal.contains("@allow code-mismatch"), "{refusal}");
    }
    let recorded = transcript::record(&source, &Setup::default().with_allowed([Lint::CodeMismatch]), ["30 A"]).unwrap();
    assert!(recorded.ends_with("= 0.50\n"));
    replay(&Source::new("t", recorded), files).unwrap();
}

fn the_page_refuses_it() {
    let file = File { name: "d.txt".into(), bytes: DOUBTFUL.into() };
    for request in
        [Request::Open { files: vec![file], unreadable: Vec::new() }, Request::Paste { text: DOUBTFUL.into() }]
    {
        let mut desk = Desk::default();
        let mut send = |request: Request| {
            desk.handle(request, 0);
            let mut now = Duration::ZERO;
            while let Some(wait) = desk.tick(now) {
                now += wait;
            }
            let program = |news| if let News::Program { program, .. } = news { Some(program) } else { None };
            desk.update().news.into_iter().filter_map(program).next_back()
        };
        send(Request::Start { session: Vec::new(), local: Vec::new() });
        let refused = send(request).unwrap();
        assert_eq!((refused.steps.len(), refused.remarks[0].severity, refused.remarks[0].line), (0, "error", Some(2)));
        let allowed = send(refused.remarks[0].allowance.clone().unwrap().request).unwrap();
        assert_eq!(allowed.steps.len(), 3);
    }
}

#[test]
fn only_the_named_doubt_is_allowed_and_a_transcript_keeps_it() {
    let folder = folder();
    folder.hp67(&["list", "d.txt", "--allow", "skipped-line,doubtful-step"]).ends(1, WAY_OUT);
    folder.hp67(&["list", "d.txt", "--allow", "mismatch"]).ends(2, "code-mismatch");
    assert!(crate::reply(json!({ "allow": ["all"] }))["error"].as_str().unwrap().starts_with("allow: "));
    folder.write("t.transcript", folder.hp67(&["run", "d.txt", "30", "--allow", "code-mismatch", "A"]).ok());
    folder.hp67(&["test", "t.transcript"]).ends(0, "1 passed");
}

#[test]
fn warnings_reach_the_notes_of_every_json_reply() {
    const ODD: &str = "LBL A FIX 4 RTN";
    let folder = Folder::with(&[("p.hp67", ODD), ("t.transcript", "hp67 transcript 1\n> A\n= 4.00\n")]);
    let printed = |input, arguments: &[&str]| folder.piping(input, arguments).ok().parse::<Value>().unwrap();
    let served = |request| folder.batch(&[request]).remove(0);
    for (reply, place) in [
        (served(json!({ "program": ODD })), "program: line 1"),
        (served(json!({ "cards": ["p.hp67"] })), "p.hp67: line 1"),
        (served(json!({ "keys": ["SIN", "FIX 4"] })), "keys[1]: line 1"),
        (printed("", &["run", "p.hp67", "A", "--json"]), "p.hp67: line 1"),
        (printed("", &["calc", "FIX 4", "--json"]), "keys: line 1"),
        (printed("SIN\nFIX 4", &["calc", "--json"]), "standard input: line 2"),
        (printed("", &["repair", "p.hp67", "t.transcript", "--json"]), "p.hp67: line 1"),
    ] {
        let note = reply["notes"][0].as_str().unwrap_or_default();
        assert!(note.starts_with(place) && note.ends_with("[notation-digits]"), "{reply}");
    }
    assert_eq!(served(json!({ "program": ODD, "allow": ["notation-digits"] })).get("notes"), None);
}

#[test]
fn diff_counts_the_angle_mode_and_the_flags_where_both_files_state_them() {
    let heads = [("bare", ""), ("deg", "@angle DEG"), ("rad", "@angle RAD"), ("sci", "@angle DEG\n@display SCI 3")];
    let folder = Folder::new();
    for (name, head) in heads.into_iter().chain([("f0", "@flags 0"), ("f1", "@flags 1")]) {
        folder.write(&format!("{name}.hp67"), format!("{head}\n{SOUND}"));
        for extension in ["crd", "hp67b"] {
            folder.hp67(&["compile", &format!("{name}.hp67"), "-o", &format!("{name}.{extension}")]).ok();
        }
    }
    for (a, b, saying) in [
        ("deg.hp67", "rad.hp67", "- angle DEG\n+ angle RAD\n"),
        ("rad.hp67", "bare.crd", "- angle RAD\n+ angle DEG\n"),
        ("bare.hp67b", "rad.crd", "- angle DEG\n+ angle RAD\n"),
        ("f0.hp67", "f1.hp67", "- flags 1000\n+ flags 0100\n"),
        ("f0.crd", "bare.hp67b", "- flags 1000\n+ flags 0000\n"),
    ] {
        folder.hp67(&["diff", a, b]).ends(1, saying);
    }
    for (a, b) in [("bare.hp67", "rad.crd"), ("f0.hp67", "rad.hp67"), ("sci.crd", "deg.crd")] {
        folder.hp67(&["diff", a, b]).ends(0, "the settings differ");
    }
}
