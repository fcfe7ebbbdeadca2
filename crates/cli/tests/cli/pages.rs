//! Pages with examples, in `test` and `publish`.

use crate::Folder;

const QUEEN: &str = "Keystrokes      Outputs\n55 A              75.\n(You start on 55).\n\n97 A             127.\n";

fn published(extension: &str) -> String {
    let folder = Folder::new();
    let name = format!("page.{extension}");
    folder.hp67(&["publish", "loan", "-o", &name]).ok();
    folder.read(&name)
}

#[test]
fn a_page_is_published_with_its_own_examples() {
    let listing = crate::hp67(&["list", "queenboard"]).ok();
    let folder = Folder::with(&[("queen.txt", &format!("QueenBoard\n\n{QUEEN}\nThe Program\n\n{listing}"))]);
    for name in ["page.txt", "page.md", "page.html"] {
        folder.hp67(&["publish", "queen.txt", "-o", name]).ok();
        folder.hp67(&["test", name]).ends(0, "1 passed");
        folder.write(name, folder.read(name).replace("127.", "128."));
        folder.hp67(&["test", name]).ends(1, "> 97 A\n     - = 128.");
    }
}

#[test]
fn a_damaged_published_page_fails_in_a_folder() {
    for extension in ["txt", "md", "html"] {
        let page = published(extension);
        let name = format!("page.{extension}");
        let (examples, listing) = (page.find("Example 1").unwrap(), page.find("Program listing").unwrap());
        for damaged in [
            page.replace("Worked examples", "Worked exmples"),
            page.replace("Worked examples", ""),
            page.replace("Program listing", ""),
            page.replace("page format 1", "page format"),
            page.replace("Published with hp67, page format 1", ""),
            page.replace("Registers, labels and flags", ""),
            format!("{}\n{}", &page[..examples], &page[listing..]),
            page[..page.find("Worked examples").unwrap()].to_owned(),
            page.clone() + &"\0".repeat(9),
        ] {
            let sound = "hp67 transcript 1\n> 2\n= 2.\n";
            let folder = Folder::with(&[(&name, &damaged), ("sound.transcript", sound)]);
            folder.hp67(&["test", "."]).ends(1, "1 passed, 1 failed");
        }
    }
}

#[test]
fn a_page_without_examples_is_passed_over_only_if_it_is_whole() {
    let folder = Folder::with(&[("p.hp67", "LBL A SIN RTN"), ("sound.transcript", "hp67 transcript 1\n> 2\n= 2.\n")]);
    folder.hp67(&["publish", "p.hp67", "-o", "page.md"]).ok();
    folder.hp67(&["test", "."]).ends(0, "1 passed, 0 failed");
    folder.write("page.md", folder.read("page.md").replace("SIN", "SNI"));
    folder.hp67(&["test", "."]).ends(1, "1 passed, 1 failed");
}

#[test]
fn a_forum_post_is_found_in_a_folder() {
    let post = "Hypotenuse\n\n001 LBL A\n002 ->P\n003 RTN\n\nExample:\n\n5 ENTER\n12 A: 13.00\n";
    Folder::with(&[("post.txt", post)]).hp67(&["test", "."]).ends(0, "1 passed");
    Folder::with(&[("post.txt", &post.replace("13.", "14."))]).hp67(&["test", "."]).ends(1, "+ 13.00");
}

#[test]
fn a_transcript_that_turned_into_comments_says_so_and_fails() {
    for obstacle in ["were interrupted", "inserted a single side of a card"] {
        let comment = format!("# The next keys {obstacle}, so nothing from here on can be replayed.\n");
        let transcript = format!("hp67 transcript 1\n> 2\n= 2.\n{comment}# > A\n# = 7.00\n");
        let folder = Folder::with(&[("old.transcript", &transcript)]);
        folder.hp67(&["test", "."]).ends(1, "was written as comments");
        folder.hp67(&["test", ".", "--update"]).ends(1, "0 passed, 1 failed");
        folder.write("old.transcript", transcript.replace(&comment, ""));
        folder.hp67(&["test", "."]).ends(0, "1 passed");
    }
}

#[test]
fn keys_with_a_stop_by_hand_are_published_and_repaired() {
    let counter = "LBL A\n0\nLBL 1\n3\n+\nGTO 1\n";
    let folder = Folder::with(&[("count.hp67", counter), ("typed.hp67", &counter.replace('3', "8"))]);
    let transcript = folder.hp67(&["run", "count.hp67", "A [AFTER 42]", "R/S [AT 006]", "R/S [AT 006]"]).ok();
    assert!(transcript.ends_with("= 36.00\n"), "{transcript}");
    folder.write("count.transcript", transcript);
    for name in ["page.txt", "page.md", "page.html"] {
        folder.hp67(&["publish", "count.hp67", "count.transcript", "-o", name]).ok();
        assert!(folder.read(name).contains("A [AFTER 42]"));
        folder.hp67(&["test", name]).ends(0, "1 passed");
    }
    let repairs = folder.hp67(&["repair", "typed.hp67", "count.transcript"]).ok();
    assert!(repairs.starts_with("step 004: 8 should be 3"), "{repairs}");
}
