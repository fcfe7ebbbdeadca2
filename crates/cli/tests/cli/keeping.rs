//! Each way in which writing a file could lose another.

use std::collections::BTreeMap;
use std::fs;

use crate::Folder;

const TWO_SIDES: &str = "7 STO 1 P<>S 2 STO 1 WDATA";

/// Every name in the folder, with the contents.
fn files(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder.path("")).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap_or_default()))
        .collect()
}

#[track_caller]
fn refuses(folder: &Folder, arguments: &[&str], saying: &str) {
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

    for signal in [Signal::SIGINT, Signal::SIGTERM].repeat(3) {
        let keys = format!("1 STO 1 P<>S\n{}", "1 STO + 1 P<>S STO + 1 P<>S WDATA\n".repeat(20_000));
        let folder = Folder::with(&[("keys", &keys)]);
        let mut command = folder.command(&["calc", "--write-card", "run.crd"]);
        command.stdin(fs::File::open(folder.path("keys")).unwrap()).stderr(std::process::Stdio::null());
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
