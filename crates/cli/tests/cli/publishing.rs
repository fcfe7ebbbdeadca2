//! `publish`, and what else an author needs on the way there.

use crate::{Folder, WORKSPACE, hp67, snapshot};

const FORMS: [&str; 3] = ["md", "html", "txt"];

#[test]
fn every_built_in_program_is_the_same_on_its_page_and_passes_there() {
    let (folder, programs) = (Folder::new(), hp67(&["programs"]).ok());
    for name in programs.lines().filter_map(|line| line.split(' ').next()) {
        for page in FORMS.map(|form| format!("{name}.{form}")) {
            folder.hp67(&["publish", name, &format!("{WORKSPACE}/programs/{name}.transcript"), "-o", &page]).ok();
            let compared = folder.hp67(&["diff", name, &page]);
            assert_eq!((compared.status, &*compared.err), (0, ""), "{page}");
        }
    }
    folder.hp67(&["test", "."]).ends(0, &format!("{} passed", FORMS.len() * programs.lines().count()));
    snapshot("page-factors", &folder.read("factors.md"));
}

#[test]
fn a_failing_example_leaves_the_old_page_and_no_input_is_written_over() {
    let transcript = "hp67 transcript 1\n> 91 A\n= 7.\n";
    let folder = Folder::with(&[("wrong.transcript", transcript), ("page.txt", "001 LBL A\n002 RTN\n")]);
    folder.hp67(&["publish", "factors", "wrong.transcript", "-o", "page.txt"]).ends(1, "at line 3");
    folder.hp67(&["publish", "page.txt", "-o", "page.txt"]).ends(1, "never written over");
    folder.hp67(&["publish", "factors", "-o", "page.pdf"]).ends(2, ".html");
    assert_eq!(folder.read("page.txt"), "001 LBL A\n002 RTN\n");
}

#[test]
fn each_example_has_its_own_settings_and_cards() {
    let folder = Folder::with(&[("show.hp67", "LBL A RCL 1 PRTX RTN")]);
    for (name, model) in [("1", "67"), ("2", "97")] {
        let card = format!("data{name}.crd");
        folder.hp67(&["calc", name, "STO 1 WDATA", "--write-card", &card]).ok();
        let keys = ["run", "show.hp67", "A CARD A", "--card", &card, "--model", model, "--set", "R1=9", "--state"];
        folder.write(name, folder.hp67(&keys).ok());
    }
    folder.hp67(&["publish", "show.hp67", "1", "2", "-o", "page.html"]).ends(0, "data2.crd");
    assert!(folder.read("page.html").contains("31 25 11"));
    folder.hp67(&["test", "page.html"]).ends(0, "2 passed");
}

#[test]
fn pages_of_format_1_open_whole_and_pass() {
    let folder = Folder::new();
    for page in FORMS.map(|form| format!("{WORKSPACE}/crates/cli/tests/formats/v1-page.{form}")) {
        folder.hp67(&["compile", &page, "-o", "sample.hp67"]).ok();
        assert_eq!(folder.read("sample.hp67"), COMMENTED);
        hp67(&["test", &page]).ends(0, "2 passed");
    }
}

const COMMENTED: &str = "\
; Key in a number, and press `a`.

@title Sample <b>
@key a x→y
@display ENG 3
@angle GRAD
@flags 0 2
@allow unreachable

; The product.
;   Indented.
001 LBL a
002 RCL 1     ; the factor
003 *
004 PAUSE
005 PRTX

; The end.
006 RTN

; After it.
";

#[test]
fn compile_keeps_comments() {
    let post = "My program:\n\n001 LBL A   Start\n// Square it.\n002 X^2\n003 RTN\n";
    let folder = Folder::with(&[("a.hp67", COMMENTED), ("post.txt", post)]);
    folder.hp67(&["compile", "a.hp67", "-o", "b.hp67"]).ok();
    assert_eq!(folder.read("b.hp67"), COMMENTED);
    folder.hp67(&["compile", "post.txt", "-o", "b.hp67", "--force"]).ok();
    assert_eq!(folder.read("b.hp67"), "; My program:\n\n001 LBL A     ; Start\n\n; Square it.\n002 X^2\n003 RTN\n");
}

#[test]
fn a_program_that_is_too_long_is_told_where_its_steps_go() {
    let source = format!("LBL A\n{}RTN\nLBL B\n{}", "SIN\n".repeat(198), "COS\n".repeat(29));
    let checked = Folder::with(&[("long.hp67", &source)]).hp67(&["check", "long.hp67"]);
    checked.ends(1, "230 steps, 6 more");
    checked.ends(1, "LBL A 001-200  200 steps\n             LBL B 201-230   30 steps\n");
}
