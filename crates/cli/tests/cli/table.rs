//! `hp67 table`

use std::io::{BufRead, BufReader};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::{Folder, Ran, hp67};

const BAGELS: [&str; 7] = ["super-bagels", "--keys", "{seed} A", "--keys", "1234 E [AT 075]", "--show", "R4,R3,R2,R1"];

fn table(arguments: &[&str]) -> Ran {
    hp67(&[&["table"], arguments].concat())
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

fn value() -> impl Strategy<Value = String> {
    prop_oneof![r"-?[0-9]", r"-?[0-9]{1,3}\.[0-9]{1,7}", r"-?0\.0{0,3}[0-9]{10}", r"-?[1-9]\.[0-9]{0,9}e-?[0-9]{1,2}"]
}

/// Keys that `run` takes for any values, with an input wherever one may stand.
fn line_of_keys() -> impl Strategy<Value = String> {
    let keys = select(vec![
        "{x} A",
        "{y} B",
        "{x} C [{y} +]",
        "{x} D [AT 022]",
        "{y} D",
        "{x} ENTER {y} /",
        "{x} STO + 1",
        "{x} CHS SQRT",
        "{y} EEX 2 +",
        "{x} LN",
        "RCL 1 {y} *",
        "{x}A",
        "PRTX",
        "SCI",
        "CARD",
        "WDATA",
        "R/S",
        "PRGM SIN RUN",
    ]);
    prop::collection::vec(keys, 1..4).prop_map(|keys| keys.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_row_is_what_run_gives_for_its_keys(
        xs in prop::collection::vec(value(), 3),
        ys in prop::collection::vec(value(), 2),
        lines in prop::collection::vec(line_of_keys(), 1..3),
        ending in select(vec!["", "ENTER {x}"]),
        setup in select(vec!["RAD", "7 STO 1 DSP 9", "3 A PRTX"]),
        machine in select(vec!["--model=67", "--printer=man", "--printer=norm", "--printer=trace"]),
    ) {
        let program = "LBL A STO + 1 F3? SIN PRTX RTN LBL B 1/X RCL 1 + RTN LBL C PAUSE 2 * RTN LBL D X>0? GTO 1 RTN LBL 1 1 + GTO 1";
        let folder = Folder::with(&[("p.hp67", program), ("card.hp67", "LBL A LBL B LBL C LBL D X^2 RTN")]);
        let common = [&["p.hp67", machine, "--max-steps=300"][..], &["--card=card.hp67"; 6]].concat();
        let lines = [lines, vec![ending.into()]].concat();
        let mut arguments = vec![format!("--for=x={}", xs.join(",")), format!("--for=y={}", ys.join(","))];
        arguments.extend(lines.iter().map(|line| format!("--keys={line}")));
        let own = ["--setup", setup, "--show=X,Y,LSTX,R1,display,tape,shown", "--json"];
        let arguments = [&["table"][..], &common, &own, &arguments.iter().map(String::as_str).collect::<Vec<_>>()].concat();
        let rows = objects(&folder.hp67(&arguments).ok());
        prop_assert_eq!(rows.len(), 6);

        let run = |keys: &[&str]| folder.hp67(&[&["run", "--json"][..], &common, &[setup], keys].concat());
        let after_setup: Value = run(&[]).ok().parse().unwrap();
        for (at, row) in rows.iter().enumerate() {
            let [x, y] = ["x", "y"].map(|name| row[name].as_str().unwrap());
            let exactly = |text: &str| text.parse::<hp67_machine::Number>().unwrap();
            prop_assert_eq!([exactly(x), exactly(y)], [exactly(&xs[at / 2]), exactly(&ys[at % 2])]);

            let keys: Vec<String> = lines.iter().map(|line| line.replace("{x}", x).replace("{y}", y)).collect();
            let ran = run(&keys.iter().map(String::as_str).collect::<Vec<_>>());
            let reply: Value = ran.out.parse().unwrap();
            let display = reply["displays"].as_array().and_then(|displays| displays.last());
            let own_lines = |name: &str| json!(reply[name].as_array().unwrap()[after_setup[name].as_array().unwrap().len()..]);
            for name in ["X", "Y", "LSTX", "R1", "display", "tape", "shown"] {
                let expected = match name {
                    _ if ran.status == 3 => json!("out-of-steps"),
                    _ if display.unwrap() == "Error" => json!("Error"),
                    "display" => display.unwrap().clone(),
                    "tape" | "shown" => own_lines(name),
                    _ => reply["state"][name].clone(),
                };
                prop_assert_eq!(&row[name], &expected, "{} after {:?}", name, keys);
            }
        }
    }
}

#[test]
fn the_result_is_the_same_on_any_number_of_cores() {
    // Its rows differ much in their time, and some fail.
    let program = "LBL A STO I 7 / FRAC 1/X RCL I 500 / FRAC X!=0? RTN LBL 1 DSZ I GTO 1 RTN";
    let uneven = ["p.hp67", "--for=x=1..9000", "--keys={x} A", "--max-steps=20000"];
    let bagels = [&BAGELS[..], &["--for=seed=1..9000", "--count"]].concat();
    for arguments in [&uneven[..], &bagels] {
        let on = |cores: &str| {
            let folder = Folder::with(&[("p.hp67", program)]);
            let mut command = folder.command(&[&["table", "--csv", "-o", "plot.svg"], arguments].concat());
            (command.env("RAYON_NUM_THREADS", cores).output().unwrap(), folder.read("plot.svg"))
        };
        let one = on("1");
        assert!(one.0.status.success() && one.0.stdout.len() > 50_000);
        assert!(one == on("2") && one == on("7"));
    }
}

#[test]
fn counts_are_those_of_the_rows() {
    let of_seeds =
        |more: &[&str]| objects(&table(&[&BAGELS[..], &["--for=seed=1..2000", "--json"], more].concat()).ok());
    let (rows, counts) = (of_seeds(&[]), of_seeds(&["--count"]));
    let digits = |row: &Value| ["R4", "R3", "R2", "R1"].map(|name| row[name].to_string());
    let mut sorted: Vec<_> = rows.iter().map(digits).collect();
    sorted.sort();
    let expected: Vec<_> = sorted.chunk_by(|a, b| a == b).map(|alike| (alike[0].clone(), json!(alike.len()))).collect();
    assert_eq!(counts.iter().map(|row| (digits(row), row["count"].clone())).collect::<Vec<_>>(), expected);
}

#[test]
fn mistakes_are_refused_before_anything_runs() {
    let folder =
        Folder::with(&[("loop.hp67", "LBL A GTO A"), ("mine.svg", "<svg/>"), ("in.csv", "a\n0.12345678912\n")]);
    for (arguments, why) in [
        (&["--for=x=1..5:0"][..], "the step is zero"),
        (&["--for=x=1-5"], "`1-5` is no value"),
        (&["--for=x=1..1e9"], "the limit is 100,000,000"),
        (&["--for=x=1..1e5", "--for=y=1..1e5"], "10000000000 rows"),
        (&["--for=y=1,2"], "no input is called `x`"),
        (&["--for=x=1", "--for=x=2"], "two inputs have this name"),
        (&["--for=x=1.2345678912"], "`--round`"),
        (&["--for=x=1", "--from=in.csv", "--keys={a}"], "`--round`"),
        (&["--for=x=1", "--from=in.csv", "--keys={b}"], "no column is called `b`"),
        (&["--for=x=1", "--from=absent.csv"], "absent.csv"),
        (&["--for=x=1", "--keys={x} SINE"], "unknown key `SINE`"),
        (&["--for=x=1..12", "--keys=DSP {x}"], "DSP 12"),
        (&["--for=x=1", "--setup={x}"], "belongs in --keys"),
        (&["--for=x=1", "--setup=0 1/X"], "ends in Error"),
        (&["--for=x=1", "--write-card=out.crd"], "writes no cards"),
        (&["--for=x=1,2", "--show=tape", "-o", "new.svg"], "`tape` is no number"),
        (&["--for=x=1,2", "--for=y=1,2", "--for=z=1,2", "-o", "new.svg"], "one input or two"),
        (&["--for=x=1", "-o", "absent/new.svg"], "no such folder"),
        (&["--for=x=1", "-o", "mine.svg"], "--force"),
    ] {
        // A row would never end.
        let ran =
            folder.hp67(&[&["table", "loop.hp67", "--max-steps=9999999999999", "--keys={x} A"], arguments].concat());
        assert_eq!(ran.out, "");
        ran.ends(1, why);
    }
    table(&["--for=x=1", "--keys={x}", "--show=R10"]).ends(2, "`R10` cannot be shown");
}

#[test]
fn keys_that_cannot_be_pressed_end_the_table_at_their_row() {
    let ran = table(&["--for=x=2..-2:-1", "--keys=5", "--keys={x}", "--csv"]);
    assert_eq!(ran.out, "x,X\n2,5.200000000e+01\n1,5.100000000e+01\n0,5.000000000e+01\n");
    assert!(ran.err.contains("joins the number before it"));
    ran.ends(1, "x=-1: a number with a sign");
}

#[test]
fn a_plot_replaces_only_a_plot_that_nobody_has_edited() {
    let folder = Folder::new();
    let plot = |keys| folder.hp67(&["table", "--for=x=0..90", "--keys", keys, "-o", "plot.svg"]);
    assert_eq!([plot("{x} SIN").ok(), plot("{x} COS").ok()], ["", ""]);
    folder.write("plot.svg", folder.read("plot.svg").replace("{x} COS", "The cosine"));
    plot("{x} TAN").ends(1, "--force");
    assert!(folder.read("plot.svg").contains("The cosine"));
}

#[test]
fn a_closed_pipe_ends_the_work() {
    // All the rows would take a month.
    let folder = Folder::with(&[("loop.hp67", "LBL A GTO A")]);
    let mut child = folder.command(&["table", "loop.hp67", "--for=x=1..1e8", "--keys={x} A", "--csv"]).spawn().unwrap();
    let lines: Vec<String> = BufReader::new(child.stdout.take().unwrap()).lines().take(3).map(Result::unwrap).collect();
    assert_eq!(lines, ["x,X", "1,out-of-steps", "2,out-of-steps"]);
    assert!(child.wait().unwrap().success());
}
