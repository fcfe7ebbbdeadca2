//! `hp67 import`, on text, pictures and PDFs.
//!
//! The picture in `tests/scans` is our own drawing of the built-in `loan` as tape, and the PDF has it as its second page.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Folder, hp67};

const PICTURE: &[u8] = include_bytes!("../scans/loan.png");
const SCANNED_PDF: &[u8] = include_bytes!("../scans/loan.pdf");

pub const DAMAGED: &str = "001 *LBLA 21 11\n0O2 ST01 35 O1\n003 SIN 42\n004 RIN 24\n";

/// Whether Poppler and Tesseract are there. `.ci/run` has installed them, so there it is a failure if they are not.
pub fn has_helpers() -> bool {
    let is_there = ["pdftotext", "tesseract"].iter().all(|helper| Command::new(helper).arg("-v").output().is_ok());
    assert!(is_there || std::env::var_os("HP67_TEST_SCANS").is_none(), "Poppler or Tesseract is missing");
    if !is_there {
        eprintln!("skipped, as Poppler or Tesseract is missing");
    }
    is_there
}

fn imported(folder: &Folder, arguments: &[&str]) -> Value {
    folder.hp67(&[&["import", "--json"], arguments].concat()).ok().parse().unwrap()
}

fn codes_of(program: &str) -> String {
    hp67(&["list", program, "--style", "codes"]).ok().split_whitespace().collect()
}

/// A PDF with these lines as the text of each page. Poppler finds its objects without their table.
fn pdf(pages: &[&str], trailer: &str) -> String {
    let kids: Vec<String> = (0..pages.len()).map(|page| format!("{} 0 R", 3 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Count {} /Kids [{}] >>", pages.len(), kids.join(" ")),
    ];
    for text in pages {
        let font = "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier >> >> >>";
        let contents = objects.len() + 2;
        objects
            .push(format!("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] {font} /Contents {contents} 0 R >>"));
        let lines: String = text.lines().map(|line| format!("({line}) ' ")).collect();
        let stream = format!("BT /F 10 Tf 12 TL 50 760 Td {lines} ET");
        objects.push(format!("<< /Length {} >>\nstream\n{stream}\nendstream", stream.len()));
    }
    let body: String =
        objects.iter().zip(1..).map(|(object, number)| format!("{number} 0 obj\n{object}\nendobj\n")).collect();
    format!("%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF\n")
}

#[test]
fn a_marked_step_does_not_run_until_it_is_edited() {
    let folder = Folder::with(&[("scan.txt", DAMAGED)]);
    folder.hp67(&["run", "scan.txt", "A"]).ends(1, "hp67 import");
    folder.hp67(&["import", "scan.txt", "-o", "p.hp67"]).ends(0, "4 steps read, 2 corrected, 1 left to check");
    folder.hp67(&["run", "p.hp67", "A", "--allow", "doubtful-step"]).ends(1, "step 003 is still to be checked");
    folder.write("p.hp67", folder.read("p.hp67").replace("?? SIN or COS", "COS").replace("?? COS or SIN", "COS"));
    folder.hp67(&["run", "p.hp67", "60 A"]).ends(0, "= 0.50");

    folder.hp67(&["import", "scan.txt", "-o", "p.hp67"]).ends(1, "--force");
    folder.hp67(&["import", "p.hp67", "-o", "p.hp67", "--force"]).ends(1, "this is an input");
    folder.hp67(&["import", "scan.txt", "-o", "p.hp67b"]).ends(2, ".hp67");
}

#[test]
fn json_has_the_likeliest_steps_and_the_doubts() {
    let reply = imported(&Folder::with(&[("scan.txt", "001 LBL A\n002 GTO O\n004 LBL 0\n005 RTN")]), &["scan.txt"]);
    let codes = reply["codes"].as_str().unwrap();
    assert_eq!((&codes[..4], &codes[6..]), ("fad0", "f00e"));
    let lost = reply["doubts"].as_array().unwrap().last().unwrap();
    assert_eq!((&lost["step"], &lost["text"]), (&json!(3), &json!("")));
}

#[test]
fn an_example_or_a_repair_settles_what_it_can_tell() {
    let text = format!("{DAMAGED}005 *LBLB 21 12\n006 SIN 43\n007 RTN 24\n");
    let folder = Folder::with(&[("scan.txt", &text), ("t.transcript", "hp67 transcript 1\n> 60 A\n= 0.50\n")]);
    let reply = imported(&folder, &["scan.txt", "--example", "t.transcript"]);
    assert_eq!((&reply["codes"].as_str().unwrap()[..8], &reply["settled"]), ("fa910b0e", &json!(1)));
    assert_eq!(Vec::from_iter(reply["doubts"].as_array().unwrap().iter().map(|doubt| &doubt["step"])), [6]);

    folder.write("scan.txt", DAMAGED);
    folder.hp67(&["import", "scan.txt", "-o", "p.hp67"]).ok();
    folder.hp67(&["repair", "p.hp67", "t.transcript", "-o", "mended.hp67"]).ok();
    folder.hp67(&["run", "mended.hp67", "60 A"]).ends(0, "= 0.50");
}

#[test]
fn several_files_are_the_pages_of_one_listing_in_any_order() {
    let listing = hp67(&["list", "loan", "--style", "hp97"]).ok().replace("RTN", "RIN");
    let (first, second) = listing.split_at(listing.find("021  ").unwrap());
    let folder = Folder::with(&[("1.txt", first), ("2.txt", second)]);
    for pages in [["1.txt", "2.txt"], ["2.txt", "1.txt"]] {
        let reply = imported(&folder, &pages);
        assert_eq!((&reply["codes"], &reply["doubts"]), (&json!(codes_of("loan")), &json!([])));
    }
}

#[test]
fn a_missing_program_is_named_and_text_needs_none() {
    let folder = Folder::with(&[("scan.txt", DAMAGED), ("a.pdf", &pdf(&[DAMAGED], ""))]);
    folder.write("a.png", PICTURE);
    for (file, words) in [("a.png", "tesseract-ocr"), ("a.pdf", "poppler-utils"), ("scan.txt", "left to check")] {
        let output = folder.command(&["import", file]).env("PATH", folder.path("none")).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
        folder.hp67(&["list", file]).ends(1, "hp67 import");
    }
}

#[test]
fn a_picture_and_a_scanned_page_are_never_wrong_without_a_mark() {
    if !has_helpers() {
        return;
    }
    let folder = Folder::new();
    folder.write("-a.png", PICTURE);
    folder.write("a.pdf", SCANNED_PDF);
    let wanted = codes_of("loan");
    for arguments in [&["--", "-a.png"][..], &["a.pdf", "--pages", "2"]] {
        let reply = imported(&folder, arguments);
        let (codes, doubts) = (reply["codes"].as_str().unwrap(), reply["doubts"].as_array().unwrap());
        assert!(codes.len() == wanted.len() && doubts.len() < 6, "{reply}");
        for step in (1..=wanted.len() / 2).filter(|step| !doubts.iter().any(|doubt| doubt["step"] == *step)) {
            assert_eq!(codes[2 * step - 2..2 * step], wanted[2 * step - 2..2 * step], "step {step}");
        }
    }
    folder.hp67(&["import", "a.pdf", "--pages", "1"]).ends(1, "no listing was recognised");
}

#[test]
fn a_text_layer_is_read_from_the_chosen_pages() {
    if !has_helpers() {
        return;
    }
    let pages = ["001 LBL B\n002 COS\n003 RTN", "001 LBL A\n002 SIN", "003 CHS\n004 RTN"];
    let folder = Folder::with(&[("a.pdf", &pdf(&pages, ""))]);
    assert_eq!(imported(&folder, &["a.pdf", "--pages", "2-3"])["codes"], "fa0a1c0e");
    folder.hp67(&["import", "a.pdf"]).ends(1, "2 listings");
    folder.hp67(&["import", "a.pdf", "--pages", "4"]).ends(1, "there is no page 4: it has 3 pages");
    folder.hp67(&["import", "a.pdf", "--pages", "3-2"]).ends(2, "counted from 1");
}

#[test]
fn bad_pictures_and_pdfs_get_one_message() {
    if !has_helpers() {
        return;
    }
    let key = "00".repeat(32);
    let lock = format!("/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >>");
    let mut huge = PICTURE.to_vec();
    huge[16..24].copy_from_slice(&[0, 0, 0x7f, 0, 0, 0, 0x7f, 0]);
    for (file, words) in [
        (pdf(&[DAMAGED], &lock).into_bytes(), "locked with a password"),
        (b"%PDF-1.4\nno more".to_vec(), "the PDF is damaged"),
        (pdf(&[""; 41], "").into_bytes(), "41 pages are more than the limit of 40"),
        (PICTURE[..200].to_vec(), "the picture is damaged"),
        (huge, "more than the limit of 100 million"),
        ([PICTURE, &vec![0; 64 << 20]].concat(), "limit of 64 MiB"),
    ] {
        let folder = Folder::new();
        folder.write("file", file);
        let ran = folder.hp67(&["import", "file", "-o", "p.hp67"]);
        ran.ends(1, words);
        assert!(
            ran.err.lines().filter(|line| line.starts_with("error")).count() == 1 && !folder.path("p.hp67").exists(),
            "{ran:?}"
        );
    }
}
