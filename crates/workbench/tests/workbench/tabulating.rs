//! Tables: their inputs, and their pictures.

use hp67_machine::{Location, Number};
use hp67_workbench::table::{
    Frequencies, Plan, Plot, Quantity, Rounding, Rows, Table, TableCell, TableFormat, TableWriter, Tabulator, Variable,
    histogram,
};
use hp67_workbench::{Remarks, Setup, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn plan(variables: &[&str], keys: &str, rounding: Rounding) -> Result<Plan, Remarks> {
    let mut plan = Plan::default();
    plan.variables = variables.iter().map(|text| Variable::read(text, rounding)).collect::<Result<_, _>>()?;
    plan.keys.push(keys.into());
    plan.rounding = rounding;
    Ok(plan)
}

fn run(plan: &Plan) -> Result<(Table, Vec<Rows>), Remarks> {
    let table = Table::new(plan, Setup::default().start(None, Vec::new()))?;
    let (mut tabulator, mut all, mut done) = (Tabulator::new(&table), Vec::new(), 0);
    while done < table.row_count() {
        let rows = tabulator.run(done..table.row_count())?;
        done += rows.count();
        all.push(rows);
    }
    Ok((table, all))
}

/// The inputs of each row as they are written, or why there are none.
fn inputs(plan: Result<Plan, Remarks>) -> String {
    let written = plan.and_then(|plan| run(&plan)).map(|(table, all)| {
        let csv: String = all.iter().map(|rows| TableWriter::new(&table, TableFormat::Csv).rows(rows)).collect();
        csv.lines().map(|line| line.rsplit_once(',').unwrap().0).collect::<Vec<_>>().join(" ")
    });
    written.unwrap_or_else(|why| why.to_string())
}

#[test]
fn ranges_step_in_exact_decimal() {
    for (range, values) in [
        ("x=0..0.3:0.1", "0 0.1 0.2 0.3"),
        ("x = -1 .. 0 : .3", "-1 -0.7 -0.4 -0.1"),
        ("x=3..1:-1", "3 2 1"),
        ("x=5..5", "5"),
        ("x=0..3.14159265358979", "0 1 2 3"),
        ("x=9999999999..10000000000", "9999999999 1e10"),
        ("x=-1e-99..1e-99:1e-99", "-1e-99 0 1e-99"),
        ("x=0..9e99:4.5e99", "0 4.5e99 9e99"),
        ("x=+2, −0.50,1E3,0.1234567891", "2 -0.5 1000 1.234567891e-1"),
    ] {
        assert_eq!(inputs(plan(&[range], "{x}", Rounding::Refused)), values);
    }
    assert_eq!(inputs(plan(&["a=1,2", "b=7..8"], "{a} ENTER {b}", Rounding::Refused)), "1,7 1,8 2,7 2,8");
    let halves = ["x=1..1.000000001:0.0000000005", "y=-9.9999999995"];
    assert_eq!(inputs(plan(&halves, "{x}", Rounding::ToTenDigits)), "1,-10 1.000000001,-10 1.000000001,-10");
}

#[test]
fn a_mistyped_range_says_why() {
    for (range, why) in [
        ("1..5", "the name and `=` are missing"),
        ("=A1=1", "is no name"),
        ("x=", "is no value"),
        ("x=1..", "is no value"),
        ("x=0...5", "two dots"),
        ("x=0..9:0,5", "the decimal mark is a point"),
        ("x=5..1", "leads away"),
        ("x=1..5:-1", "leads away"),
        ("x=9999999998..10000000002", "10000000001 cannot be keyed in"),
        ("x=1..1.000000001:0.0000000005", "1.0000000005 cannot be keyed in"),
        ("x=-4.5e-99..5e-99:1e-99", "exponent is beyond"),
        ("x=1e-50..1e50:1e49", "too fine"),
        ("x=1e100", "exponent is beyond"),
    ] {
        let said = inputs(plan(&[range], "{x}", Rounding::Refused));
        assert!(said.contains(why), "{range}: {said}");
    }
}

fn from_sheet(sheet: &[u8], keys: &str) -> String {
    let mut plan = plan(&[], keys, Rounding::Refused).unwrap();
    plan.sheet = Some(Source::new("in.csv", sheet));
    inputs(Ok(plan))
}

#[test]
fn a_sheet_is_read_as_people_save_it() {
    for sheet in [
        &b"sum,rate\n1200,0.5\n-3,2"[..],
        b"\xef\xbb\xbfRate (%), SUM ,note\r\n0.5, \"1,200\",\"a,\nb\"\r\n\r\n2.00,-3,\r\n,,\r\n",
        b"sep=;\nLoans of M\xe4rz;\n;\nsum;rate\n1.200 \x80;0,5\n-3;2\n",
        b"sum\trate\r1 200\t5E-01\r-3\t2\r",
        b"sum,rate\n\"1.200,00\",\"0,5\"\n-3,2\n",
    ] {
        assert_eq!(from_sheet(sheet, "{sum} ENTER {rate}"), "1200,0.5 -3,2", "{}", sheet.escape_ascii());
    }
    assert_eq!(from_sheet(b"x\n1,5\n2\n", "{x}"), "1.5 2");
    assert_eq!(from_sheet(b"n,N\n1.125,2\n", "{N} ENTER {n}"), "2,1.125");
}

#[test]
fn a_sheet_is_never_guessed_at() {
    for (sheet, why) in [
        ("x,y\n\"1,200\",1\n", "line 2, column 1: `1,200` may have three decimals"),
        ("x;y\n1.200;1\n", "`1.200` may have three decimals"),
        ("x;y\n1,5;1\n2.5;1\n", "line 3, column 1: `2.5` does not have the sheet's decimal mark"),
        ("x,y\n1,5,2\n", "more cells than the heading"),
        ("y,x\n1,2\n3,\n", "line 3, column 3: this row has no value for `x`"),
        ("x,y\n12%,1\n", "`12%` is no number"),
        ("y,x\na,1\nTotal,1\n", "totals"),
        ("x,x\n1,2\n", "two columns"),
        ("x,y\n", "no values"),
        ("1,2\n3,4\n", "no column is called `x`"),
    ] {
        let said = from_sheet(sheet.as_bytes(), "{x}");
        assert!(said.contains(why), "{sheet}: {said}");
    }
}

fn plotted(plan: &Plan) -> String {
    let (table, all) = run(plan).unwrap();
    let mut plot = Plot::new(&table).unwrap();
    all.iter().for_each(|rows| plot.add(rows));
    plot.svg()
}

fn counted(plan: &Plan) -> String {
    let ((table, all), mut frequencies) = (run(plan).unwrap(), Frequencies::default());
    all.iter().for_each(|rows| frequencies.add(rows).unwrap());
    histogram(&table, &frequencies)
}

#[test]
fn errors_leave_gaps_and_words_stay_text() {
    let curve = plotted(&plan(&["t=-2..2:0.01"], "{t} X^2 1 - SQRT CHS ; <b>&", Rounding::Refused).unwrap());
    assert_eq!(curve.matches("stroke=\"#0072B2\"").count(), 2);
    assert!(["\nt\n", "\nX\n", "401 rows, 199 left out", "&lt;b&gt;&amp;"].iter().all(|text| curve.contains(text)));

    let map = |keys| plotted(&plan(&["a=1,2", "b=0,5"], keys, Rounding::Refused).unwrap()).matches("<rect").count();
    assert_eq!(map("{a} ENTER {b} +") - map("{a} ENTER {b} /"), 2);
}

#[test]
fn a_picture_does_not_grow_with_the_rows() {
    let noise = "{a} ENTER {b} + SQRT 997 * FRAC";
    let sizes = |many: [&str; 2], draw: fn(&Plan) -> String| {
        many.map(|ranges| draw(&plan(&ranges.split(' ').collect::<Vec<_>>(), noise, Rounding::Refused).unwrap()).len())
    };
    for [few, many] in [
        sizes(["a=1..2000 b=0", "a=1..20000 b=0"], plotted),
        sizes(["a=1..80 b=0..49000:1000", "a=1..160 b=0..99000:1000"], plotted),
        sizes(["a=1..2000 b=0", "a=1..20000 b=0"], counted),
    ] {
        assert!(many < few + few / 10, "{few} bytes, then {many}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_values_are_entered_exactly_and_can_be_plotted(
        values in prop::collection::vec(prop_oneof![r"-?[1-9]\.[0-9]{0,9}e-?[0-9]{1,2}", r"-?[1-9]\.[0-9]{0,9}e-?[0-9]", "0|1|1\\.000000001"], 1..5),
    ) {
        let [a, b] = ["a", "b"].map(|name| format!("{name}={}", values.join(",")));
        let mut curve = plan(&[&a], "{a}", Rounding::Refused).unwrap();
        let (_, all) = run(&curve).unwrap();
        for ((_, cells), value) in all[0].iter().zip(&values) {
            prop_assert_eq!(cells, [TableCell::Number(value.parse::<Number>().unwrap())]);
        }
        let map = plan(&[&a, &b], "{a} ENTER {b} /", Rounding::Refused).unwrap();
        curve.quantities = vec![Quantity::Display, Quantity::Register(Location::Y)];
        for svg in [plotted(&curve), counted(&curve), plotted(&map), counted(&map)] {
            prop_assert!(svg.contains("</svg>") && !svg.contains("NaN") && !svg.contains("2147483"), "{svg}");
        }
    }
}
