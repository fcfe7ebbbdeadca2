//! Which files an output may take the place of, and what stays of one that it does.

use std::fs;

use crate::Folder;
use crate::keeping::{TWO_SIDES, files, refuses};

const HEADER: &str = "#pragma once\nint twice(int);\n";
const SOURCE: &str = "; Mine.\nLBL A 2 - RTN\n";
const EXAMPLE: &str = "hp67 transcript 1\n> 0 A\n= 2.00\n";

/// It is refused for this reason, and with `--force` it changes the folder.
#[track_caller]
fn needs_force(folder: &Folder, arguments: &[&str], why: &str) {
    refuses(folder, arguments, why);
    refuses(folder, arguments, "replace it with `--force`");
    let before = files(folder);
    folder.hp67(&[arguments, &["--force"]].concat()).ok();
    assert_ne!(files(folder), before);
    // The same bytes lose nothing.
    folder.hp67(arguments).ok();
}

#[test]
fn no_writer_replaces_what_was_written_by_hand() {
    for (name, text, arguments) in [
        ("README.md", "# My project\n", &["publish", "factors", "-o", "README.md"][..]),
        ("util.hpp", HEADER, &["compile", "queenboard", "-o", "util.hpp"]),
        ("util.hpp", HEADER, &["compile", "super-bagels", "-o", "util.hpp"]),
        ("util_2.hpp", HEADER, &["compile", "super-bagels", "-o", "util.hpp"]),
        ("util.hpp", HEADER, &["calc", "WDATA", "--write-card", "util.hpp"]),
        ("util.hpp", HEADER, &["run", "factors", TWO_SIDES, "--write-card", "util.hpp"]),
        ("mine.hp67", SOURCE, &["compile", "queenboard", "-o", "mine.hp67"]),
        ("mine.hp67b", SOURCE, &["compile", "queenboard", "-o", "mine.hp67b"]),
        ("mine.hp67", SOURCE, &["repair", "p.hp67", "a.transcript", "-o", "mine.hp67"]),
    ] {
        let folder = Folder::with(&[(name, text), ("p.hp67", "LBL A 2 - RTN"), ("a.transcript", EXAMPLE)]);
        needs_force(&folder, arguments, &format!("{name}: nothing is written"));
    }
}

#[test]
fn data_and_program_cards_do_not_replace_each_other() {
    for (program, data) in [("queenboard", "WDATA"), ("queenboard", TWO_SIDES), ("super-bagels", TWO_SIDES)] {
        for name in ["game.hpp", "game.crd", "game.hp67card"] {
            let folder = Folder::new();
            folder.hp67(&["compile", program, "-o", name]).ok();
            needs_force(&folder, &["calc", data, "--write-card", name], "it is a program card, not a data card");
        }
    }
    for (program, data) in [("queenboard", "WDATA"), ("super-bagels", "WDATA"), ("super-bagels", TWO_SIDES)] {
        let folder = Folder::new();
        folder.hp67(&["calc", data, "--write-card", "game.crd"]).ok();
        needs_force(&folder, &["compile", program, "-o", "game.crd"], "it is a data card, not a program card");
        folder.hp67(&["diff", "game.crd", program]).ok();
    }
}

#[test]
fn a_file_of_the_same_kind_or_an_empty_one_is_replaced() {
    let cards = ["a.hpp", "a.crd", "a.hp67card", "a.hp67b"].map(|name| ("compile", name));
    for (command, name) in cards.into_iter().chain(["a.md", "a.html", "a.txt"].map(|name| ("publish", name))) {
        let folder = Folder::with(&[(name, "")]);
        for program in ["queenboard", "super-bagels", "super-bagels", "loan"] {
            folder.hp67(&[command, program, "-o", name]).ok();
            folder.hp67(&["diff", name, program]).ok();
        }
    }
}

#[test]
fn a_page_that_an_earlier_release_published_is_replaced() {
    for (name, page) in [
        ("a.md", include_str!("../formats/v1-page.md")),
        ("a.html", include_str!("../formats/v1-page.html")),
        ("a.txt", include_str!("../formats/v1-page.txt")),
    ] {
        Folder::with(&[(name, page)]).hp67(&["publish", "factors", "-o", name]).ok();
    }
}

#[test]
fn a_published_page_with_words_added_around_it_is_not_replaced() {
    let edits: [fn(&str) -> String; 3] = [
        |page| format!("Dear Ann, try this.\n\n{page}"),
        |page| format!("{page}\nThanks to Ann.\n"),
        |page| page.replacen("With key codes", "My favourite. With key codes", 1),
    ];
    for name in ["a.md", "a.html", "a.txt"] {
        for edit in edits {
            let folder = Folder::new();
            folder.hp67(&["publish", "factors", "-o", name]).ok();
            folder.write(name, edit(&folder.read(name)));
            needs_force(&folder, &["publish", "factors", "-o", name], "something other than a published page");
        }
    }
}

#[test]
fn force_spares_an_input_under_any_of_its_names() {
    let folder = Folder::with(&[("a.hp67", SOURCE)]);
    fs::hard_link(folder.path("a.hp67"), folder.path("b.hp67")).unwrap();
    for name in ["a.hp67", "b.hp67"] {
        refuses(&folder, &["compile", "a.hp67", "-o", name, "--force"], "never written over");
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_other_names_owner_and_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    for (old, is_linked) in [("= 1", true), ("= 1.23456789", true), ("= 1", false)] {
        let folder = Folder::with(&[("a.transcript", &format!("hp67 transcript 1\n> 2 ENTER\n{old}\n"))]);
        let path = folder.path("a.transcript");
        if is_linked {
            fs::hard_link(&path, folder.path("other")).unwrap();
        }
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root can give a file away. For anyone else, the owner that must stay is their own.
        let _ = chown(&path, Some(4321), Some(4322));
        let identity = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode(), file.nlink())).unwrap();
        let before = identity();
        folder.hp67(&["test", "--update", "a.transcript"]).ok();
        assert_eq!(identity(), before);
        let contents: Vec<Vec<u8>> = files(&folder).into_values().collect();
        assert_eq!(contents, vec![b"hp67 transcript 1\n> 2 ENTER\n= 2.00\n"; 1 + usize::from(is_linked)]);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_does_not_fit_leaves_the_old_file_whole() {
    for is_linked in [false, true] {
        let folder = Folder::with(&[("a.html", "Mine")]);
        if is_linked {
            fs::hard_link(folder.path("a.html"), folder.path("other")).unwrap();
        }
        let before = files(&folder);
        let script = "ulimit -f 1; exec \"$0\" publish factors -o a.html --force";
        let ran =
            std::process::Command::new("sh").args(["-c", script, crate::HP67]).current_dir(folder.path("")).output();
        assert!(String::from_utf8(ran.unwrap().stderr).unwrap().contains("a.html: cannot write it: file too large"));
        assert_eq!(files(&folder), before);
    }
}

#[test]
fn each_wdata_of_a_run_gets_a_card() {
    let folder = Folder::with(&[("p.hp67", "LBL A 1 STO 1 WDATA 2 STO 1 WDATA RTN")]);
    let ran = folder.hp67(&["run", "p.hp67", "A", "3 STO 1 P<>S 4 STO 1 WDATA", "--write-card", "out.crd"]);
    ran.ends(0, "WDATA wrote card 2 as out.2.crd");
    ran.ends(0, "wrote out.3-1.crd and out.3-2.crd");
    let recall = |card| folder.hp67(&["calc", "CARD RCL 1", "--card", card]).ok();
    assert_eq!(["out.crd", "out.2.crd", "out.3.crd"].map(recall), ["1.00\n", "2.00\n", "4.00\n"]);
}

#[test]
fn a_loop_around_wdata_does_not_fill_the_disk() {
    let folder = Folder::with(&[("p.hp67", "LBL A 1 STO + 1 WDATA GTO A")]);
    let ran = folder.hp67(&["run", "p.hp67", "A", "--write-card", "out.crd", "--max-steps", "1000"]);
    ran.ends(1, "WDATA has written 100 cards");
    assert_eq!(files(&folder).len(), 101);
}
