//! `hp67 catalog`, and the site that it makes.

use hp67_web::{Desk, News, Request};
use hp67_workbench::zip;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::Folder;

const STEPS: &str = "LBL A STO 1 RCL 1 * PI * RCL 1 SIN + 2 / STO 2 RTN";
const PAGE: &str = "Twice for the HP-67\n\nKeystrokes  Outputs\n4 A    9.00\n\nOnce more.\n\nKeystrokes  Outputs\n\
    5 A    10.00\n\n001 LBL A\n002 2\n003 ×\n004 RTN\n";

impl Folder {
    fn catalog(&self, arguments: &[&str]) -> Value {
        self.hp67(&[&["catalog", "--json"], arguments].concat()).ok().parse().unwrap()
    }

    fn compile(&self, program: &str, output: &str) {
        std::fs::create_dir_all(self.path(output).parent().unwrap()).unwrap();
        self.hp67(&["compile", program, "-o", output]).ok();
    }

    fn files_in(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let entries = WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| file.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/")).collect()
    }
}

fn each(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    zip::pack(&files.iter().map(|&(name, text)| (name.into(), text.into())).collect::<Vec<_>>(), 0)
}

#[test]
fn copies_in_any_format_are_one_row_under_the_best_title() {
    let folder = Folder::with(&[("cut.hp67", &format!("@title Areas of circles and\n@angle RAD\n{STEPS}"))]);
    folder.compile("cut.hp67", "in/Areas of circles and rings.hpp");
    folder.write("in/plain.hp67", format!("@key A r\n{STEPS} R/S"));
    folder.compile("super-bagels", "in/b.crd");
    folder.compile("super-bagels", "in/deep/x.hp67card");
    folder.hp67(&["calc", "7 STO 1 WDATA", "--write-card", "in/seven.crd"]).ok();
    folder.write("in/more.zip", zipped(&[("a/post.hp67", STEPS), ("__MACOSX/a/._post.hp67", "\0\0\0")]));

    let catalog = folder.catalog(&["in", "in/deep"]);
    let rows = &catalog["programs"];
    assert_eq!(each(rows, "title"), json!(["Areas of circles and rings", "seven", "Super Bagels"]));
    assert_eq!(each(rows, "steps"), json!([13, 0, 223]));
    assert_eq!((&rows[0]["codes"], &rows[0]["legends"]), (&json!("fa9171394839710a37121e920e"), &json!({"A": "r"})));
    assert_eq!(each(&rows[0]["copies"], "format"), json!(["Teenix card", "source", "source"]));
    assert_eq!(rows[1]["registers"], json!({"R1": "7.000000000e+00"}));
    assert_eq!(rows[2]["files"].as_array().unwrap().len(), 3);
    assert_eq!((&catalog["refused"], &catalog["others"]), (&json!([]), &json!(0)));

    folder.hp67(&["catalog", "in", "--convert", "hp67", "-o", "out"]).ok();
    assert_eq!(folder.files_in("out"), ["areas-of-circles-and-rings.hp67", "seven.crd", "super-bagels.hp67"]);
    let source = folder.read("out/areas-of-circles-and-rings.hp67");
    assert!(source.starts_with("@title Areas of circles and rings\n@key A r\n@angle RAD\n"), "{source}");
}

#[test]
fn near_copies_are_named_with_their_steps() {
    let slipped = STEPS.replace("SIN", "COS").replace("STO 2 ", "");
    let folder = Folder::with(&[("a.hp67", STEPS), ("b.hp67", &slipped), ("c.hp67", "LBL A SIN RTN")]);
    assert_eq!(each(&folder.catalog(&["."])["programs"], "near"), json!([[1], [0], []]));
    folder.hp67(&["catalog", "."]).ends(0, "step 008: SIN here, COS there\n             step 012: STO 2 here, nothing");
}

#[test]
fn the_same_steps_in_another_angle_mode_are_another_program() {
    let [in_deg, in_rad] = ["DEG", "RAD"].map(|angle| format!("@angle {angle}\n{STEPS}"));
    let folder = Folder::with(&[("a.hp67", &in_deg), ("b.hp67", &in_rad), ("c.hp67", STEPS)]);
    folder.write("b.transcript", folder.hp67(&["run", "b.hp67", "2 A"]).ok());
    let catalog = folder.hp67(&["catalog", "."]);
    catalog.ends(0, "2. b: 13 steps, 1 example passed");
    catalog.ends(0, "the same steps, in another angle mode");
    catalog.ends(0, "2 programs and 0 data cards in 3 files");
}

#[test]
fn the_key_codes_of_a_listing_without_a_label_are_no_examples() {
    let steps: String = (1..=20).map(|step| format!("{step}. f GSB 3          // 31 22 03\n")).collect();
    Folder::with(&[("a.txt", &format!("HP-67\n{steps}"))]).hp67(&["catalog", "."]).ends(0, "20 steps, no examples");
}

#[test]
fn what_is_damaged_is_listed_and_what_is_no_program_is_counted() {
    let folder = Folder::with(&[
        ("in/doubt.txt", "001 LBL A  31 25 11\n002 SIN    31 63\n003 RTN    35 22"),
        ("in/good.hp67", STEPS),
        ("in/letter.txt", "Dear Ann,"),
        ("in/lost.transcript", "hp67 transcript 1\nprogram: ../outside.hp67\n> 1\n= 1."),
        ("in/torn.zip", "PK"),
        ("in/two.txt", "One\n\n001 LBL A\n002 x²\n003 RTN\n\nTwo\n\n001 LBL A\n002 2\n003 RTN\n"),
        ("outside.hp67", STEPS),
    ]);
    folder.write("in/scan.pdf", format!("%PDF-{}", "1".repeat(5 << 20)));
    folder.compile("super-bagels", "in/a.crd");
    folder.compile("lander", "in/b.hpp");
    folder.write("in/a-2.crd", &folder.read("in/a-2.crd")[..300]);
    std::fs::remove_file(folder.path("in/b_1.hpp")).unwrap();

    let catalog = folder.catalog(&["in"]);
    assert_eq!(each(&catalog["programs"], "title"), json!(["good", "two, listing 1", "two, listing 2"]));
    let reasons = [
        ("a-1.crd", "cut short"),
        ("a-2.crd", "cut short"),
        ("b_2.hpp", "side 1 of the card is missing"),
        ("doubt.txt", "--allow code-mismatch"),
        ("lost.transcript", "outside.hp67"),
        ("torn.zip", "damaged"),
    ];
    assert_eq!((catalog["refused"].as_array().unwrap().len(), &catalog["others"]), (reasons.len(), &json!(2)));
    for (refused, (file, why)) in catalog["refused"].as_array().unwrap().iter().zip(reasons) {
        assert!(refused["file"].to_string().contains(file) && refused["why"].to_string().contains(why), "{refused}");
    }
    folder.hp67(&["catalog", "in/torn.zip"]).ends(1, "damaged");
    folder.hp67(&["catalog", "in", "nowhere"]).ends(1, "nowhere: cannot read it");
}

#[test]
fn a_zip_with_too_many_entries_is_refused() {
    let folder = Folder::new();
    let mut bytes = zipped(&[("a", "")]);
    let [list, end] = [b"PK\x01\x02", b"PK\x05\x06"].map(|mark| bytes.windows(4).position(|it| it == mark).unwrap());
    let entries = bytes[list..end].repeat(zip::MOST_ENTRIES + 1);
    bytes[end + 12..end + 16].copy_from_slice(&(entries.len() as u32).to_le_bytes());
    bytes.splice(list..end, entries);
    folder.write("many.zip", bytes);
    folder.hp67(&["catalog", "many.zip"]).ends(1, "the limit of 50,000");
}

#[test]
fn a_title_stays_text_in_a_spreadsheet() {
    for (title, cell) in
        [("=1+1", "\"'=1+1\""), ("1-2", "\"'1-2\""), ("May 5", "\"'May 5\""), ("3 \"a\", b", "\"3 \"\"a\"\", b\"")]
    {
        let csv =
            Folder::with(&[("a.hp67", &format!("@title {title}\n{STEPS}"))]).hp67(&["catalog", ".", "--csv"]).ok();
        assert!(csv.contains(&format!("\r\n1,{cell},program,13,")), "{csv}");
    }
}

#[test]
fn converting_loses_no_program_and_no_file() {
    let long = |step: &str| format!("@title Game\n{}", format!("{step}\n").repeat(150));
    let folder = Folder::with(&[
        ("in/a.hp67", &long("SIN")),
        ("in/b.hp67", &long("COS")),
        ("in/c.hp67", &format!("@title Game 2\n{STEPS}")),
        ("out/game-2.2.crd", "my notes"),
    ]);
    let convert = ["catalog", "in", "--convert", "crd", "-o", "out"];
    folder.hp67(&convert).ends(1, "--force");
    assert_eq!(folder.files_in("out"), ["game-2.2.crd"]);
    folder.hp67(&[&convert[..], &["--force"]].concat()).ok();
    let codes = |path| each(&folder.catalog(&[path])["programs"], "codes");
    assert_eq!(codes("out"), codes("in"));

    folder.write("own/game.hp67", long("SIN"));
    folder.hp67(&["catalog", "own", "--convert", "hp67", "-o", "own", "--force"]).ends(1, "this is an input");
}

#[test]
fn a_failing_example_is_left_out_and_blocks_nothing() {
    let folder = Folder::with(&[("in/twice.txt", PAGE)]);
    folder.hp67(&["publish", "in/twice.txt", "-o", "twice.html"]).ends(1, "--skip-failing");
    let published = folder.hp67(&["publish", "in/twice.txt", "-o", "twice.html", "--skip-failing"]);
    published.ends(0, "example 1 fails, and is left out");
    folder.hp67(&["catalog", "in"]).ends(0, "1 of 2 examples failed");
    folder.hp67(&["catalog", "in", "--site", "site"]).ends(0, "example 1 fails, and is left out");
    for page in ["twice.html", "site/twice/index.html"] {
        folder.hp67(&["test", page]).ends(0, "1 passed");
        let examples = folder.read(page).split_once("Worked examples").unwrap().1.to_owned();
        assert!(examples.contains("10.00") && !examples.contains("9.00"));
    }
}

#[test]
fn an_example_keeps_the_modes_and_the_cards_that_it_passed_with() {
    let folder = Folder::with(&[("in/plain.hp67", STEPS), ("rad.hp67", &format!("@angle RAD\n{STEPS}"))]);
    folder.compile("rad.hp67", "in/area.crd");
    folder.hp67(&["calc", "7 STO 3 WDATA", "--write-card", "in/secret place.crd"]).ok();
    let transcript = folder.hp67(&["run", "in/plain.hp67", "2 A", "CARD RCL 3", "--card", "in/secret place.crd"]).ok();
    folder.write("in/t.transcript", transcript);
    let made = folder.hp67(&["catalog", "in", "--site", "site"]);
    assert!(!made.err.contains("left out"), "{made:?}");
    folder.hp67(&["test", "site/area/index.html"]).ends(0, "1 passed");
    let page = folder.read("site/area/index.html");
    assert!(page.contains("@angle RAD") && !page.contains("secret"));
}

#[test]
fn a_site_has_every_file_that_it_links_to_and_keeps_words_as_text() {
    let markup = "<script>alert(1)</script>";
    let folder = Folder::with(&[("hp67.html", "<!doctype html><title>hp67</title>")]);
    let source = format!("; {markup}\n@title {markup}\n@key A \"{markup}\n{STEPS}");
    let post = format!("<html><pre>001 LBL A\n002 x²\n003 RTN</pre>{markup}");
    folder.write("in.zip", zipped(&[("a/\"><b> #1%.hp67", &source), ("post.html", &post), ("b.hp67", &STEPS[6..])]));
    folder.hp67(&["catalog", "in.zip", "--site", "site", "--page", "hp67.html"]).ok();

    let mut opened = Vec::new();
    for page in folder.files_in("site").iter().filter(|file| file.ends_with(".html")) {
        let text = folder.read(&format!("site/{page}"));
        assert!(!text.contains(markup) && !text.contains("<b>"), "{page}");
        for link in text.split("href=\"").skip(1).map(|rest| rest.split_once('"').unwrap().0) {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            let target = folder.path("site").join(page).with_file_name(file.replace("%20", " "));
            assert!(file.is_empty() || target.is_file(), "{page}: {link}");
            opened.extend(fragment.starts_with("v1.").then(|| opened_by(fragment)));
        }
    }
    assert_eq!(opened, [("b".into(), 12), ("post".into(), 3), (markup.into(), 13)]);
}

/// The name and the number of steps that the page shows for a link.
fn opened_by(fragment: &str) -> (String, usize) {
    let mut desk = Desk::default();
    desk.handle(Request::OpenLink { fragment: fragment.into() }, 0);
    let mut news = desk.update().news.into_iter();
    let program = news.find_map(|news| if let News::Program { program, .. } = news { Some(program) } else { None });
    program.map(|program| (program.name, program.steps.len())).unwrap()
}

#[test]
fn a_site_is_made_again_unless_a_page_of_it_was_edited() {
    let folder = Folder::with(&[("a.hp67", STEPS)]);
    let make = || folder.hp67(&["catalog", ".", "--site", "site"]);
    make().ok();
    folder.write("b.hp67", "LBL B RTN");
    make().ends(0, "2 programs and 0 data cards in 2 files");
    assert!(folder.read("site/index.html").contains("b/index.html"));

    let edited = folder.read("site/b/index.html").replace("<h1>", "<p>By Ann</p><h1>");
    folder.write("site/b/index.html", &edited);
    make().ends(1, "--force");
    assert_eq!(folder.read("site/b/index.html"), edited);
}
