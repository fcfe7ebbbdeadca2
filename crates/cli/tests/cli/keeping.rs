//! Each way in which writing a file could lose another.

use std::collections::BTreeMap;
use std::fs;

use crate::Folder;

pub const TWO_SIDES: &str = "7 STO 1 P<>S 2 STO 1 WDATA";
/// `Проверка`
const WINDOWS_1251: &[u8] = b"\xcf\xf0\xee\xe2\xe5\xf0\xea\xe0";

/// Every name in the folder, with the contents.
pub fn files(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder.path("")).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap_or_default()))
        .collect()
}

#[track_caller]
pub fn refuses(folder: &Folder, arguments: &[&str], saying: &str) {
    let before = files(folder);
    folder.hp67(arguments).ends(1, saying);
    assert_eq!(files(folder), before);
}

#[test]
fn a_write_protected_card_is_neither_replaced_nor_removed() {
    for (written, protected) in [("queenboard", "keep.crd"), ("super-bagels", "keep-2.crd")] {
        let folder = Folder::new();
        folder.hp67(&["compile", written, "-o", "keep.crd"]).ok();
        let mut permissions = fs::metadata(folder.path(protected)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path(protected), permissions).unwrap();
        let saying = format!("{protected}: cannot write it: it is write-protected");
        refuses(&folder, &["compile", "super-bagels", "-o", "keep.crd"], &saying);
        refuses(&folder, &["compile", "loan", "-o", protected], &saying);
    }
}

#[test]
fn a_card_with_a_protected_track_is_not_replaced() {
    let folder = Folder::new();
    folder.hp67(&["compile", "queenboard", "-o", "keep.hp67card"]).ok();
    let mut card = files(&folder).remove("keep.hp67card").unwrap();
    card[9] |= 2;
    folder.write("keep.hp67card", card);
    refuses(&folder, &["compile", "loan", "-o", "keep.hp67card"], "the card in it is write-protected");
}

#[test]
fn two_sides_replace_only_a_pair() {
    let folder = Folder::new();
    let write = ["calc", TWO_SIDES, "--write-card", "run.crd"];
    for name in ["run-2.crd", "run-1.crd"] {
        folder.hp67(&["calc", "5 STO 0 WDATA", "--write-card", name]).ok();
        refuses(&folder, &write, "what is now in run-1.crd and run-2.crd is not a pair");
        refuses(&folder, &["compile", "super-bagels", "-o", "run.crd"], "not a pair");
    }
    let folder = Folder::new();
    folder.hp67(&["calc", "1 STO 1 P<>S WDATA", "--write-card", "run.crd"]).ok();
    folder.hp67(&write).ok();
    assert_eq!(folder.hp67(&["calc", "CARD RCL 1", "--card", "run.crd"]).ok(), "2.00\n");
}

#[test]
fn one_side_says_that_it_leaves_an_old_pair() {
    let folder = Folder::new();
    folder.hp67(&["calc", TWO_SIDES, "--write-card", "run.hpp"]).ok();
    let pair = files(&folder);
    folder.hp67(&["calc", "WDATA", "--write-card", "run.hpp"]).ends(0, "left the older pair run_1.hpp and run_2.hpp");
    assert!(files(&folder).into_iter().skip(1).eq(pair));
}

#[cfg(unix)]
#[test]
fn a_link_stays_and_its_target_is_written_even_if_it_is_not_there_yet() {
    use std::os::unix::fs::symlink;
    let folder = Folder::with(&[("box/other", "")]);
    for (link, target) in [("a.crd", "box/b.crd"), ("box/b.crd", "c.crd"), ("lost.crd", "no/a"), ("o.crd", "o.crd")] {
        symlink(target, folder.path(link)).unwrap();
    }
    folder.hp67(&["compile", "queenboard", "-o", "a.crd"]).ok();
    folder.hp67(&["diff", "queenboard", "box/c.crd"]).ok();
    refuses(&folder, &["compile", "queenboard", "-o", "lost.crd"], "cannot write it");
    refuses(&folder, &["compile", "queenboard", "-o", "o.crd"], "cannot write it");
    assert!(["a.crd", "box/b.crd", "lost.crd", "o.crd"].iter().all(|link| folder.path(link).is_symlink()));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_a_whole_pair_and_nothing_else() {
    use std::os::unix::process::ExitStatusExt;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    // SIGINT goes the same way, but is ignored where the tests run as a shell's background job.
    for signal in [Signal::SIGTERM; 6] {
        let request = r#"{"continue": true, "keys": ["1 STO + 1 P<>S STO + 1 P<>S WDATA"], "write_card": "run.crd"}"#;
        let keys = r#"{"keys": ["1 STO 1 P<>S"]}"#.to_owned() + &format!("\n{request}").repeat(20_000);
        let folder = Folder::with(&[("keys", &keys)]);
        let mut command = folder.command(&["batch", "--files", "."]);
        command.stdin(fs::File::open(folder.path("keys")).unwrap()).stdout(std::process::Stdio::null());
        let mut child = command.spawn().unwrap();
        let is_writing = |names: Vec<String>| names[0].starts_with(".hp67-") && names.contains(&"run-2.crd".into());
        while !is_writing(files(&folder).into_keys().collect()) {
            assert!(child.try_wait().unwrap().is_none());
        }
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert_eq!(files(&folder).into_keys().collect::<Vec<_>>(), ["keys", "run-1.crd", "run-2.crd"]);
        assert_eq!(folder.hp67(&["calc", "CARD P<>S RCL 1 P<>S RCL 1 -", "--card", "run.crd"]).ok(), "1.00\n");
    }
}

/// `1` becomes `2.00`, a line goes, and one is added, among comments and line ends that all stay.
#[test]
fn an_update_changes_no_other_byte_in_any_encoding() {
    let old =
        "hp67 transcript 1\r\n#\t@ \n> 2 ENTER\u{a0}# @\r  = 1  ; @\r\n> 3 ENTER\n| 5\n~ 5 # @\n= 3.00\r\n\n> 4 ENTER";
    let new = "hp67 transcript 1\r\n#\t@ \n> 2 ENTER\u{a0}# @\r  = 2.00  ; @\r\n> 3 ENTER\n# @\n= 3.00\r\n\n> 4 ENTER\r\n= 4.00";
    let unicode = |text: &str| text.replace('@', "Проверка");
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| unicode(text).encode_utf16().flat_map(bytes).collect();
    let with_comment = |text: &str, comment: &[u8]| {
        let text = text.replace('\u{a0}', " ");
        text.split('@').map(str::as_bytes).collect::<Vec<_>>().join(comment)
    };
    let encodings = [
        &(|text: &str| unicode(&format!("\u{feff}{text}")).into()) as &dyn Fn(&str) -> Vec<u8>,
        &|text| utf_16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        &|text| utf_16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        &|text| with_comment(text, WINDOWS_1251),
        &|text| [&with_comment(text, b"caf\xe9")[..], b"\x1a"].concat(),
        &|text| with_comment(text, b"\xc3\xb7 \xc3\xb7 \xc3\xb7 \xe9"),
    ];
    for encoded in encodings {
        let folder = Folder::new();
        folder.write("a.transcript", encoded(old));
        folder.hp67(&["test", "--update", "."]).ends(0, "1 updated");
        assert_eq!(files(&folder)["a.transcript"], encoded(new));
        folder.hp67(&["test", "."]).ok();
    }
}

#[test]
fn an_update_that_the_encoding_cannot_hold_is_refused() {
    let folder = Folder::new();
    folder.write("a.transcript", [b"hp67 transcript 1\nprinter: trace\n> 4 SQRT # ", WINDOWS_1251].concat());
    refuses(&folder, &["test", "--update", "."], "save it as UTF-8");
}
