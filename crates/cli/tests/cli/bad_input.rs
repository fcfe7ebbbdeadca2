//! What is wrong with a file takes one line to say, and nothing in a file can steer the terminal.

use crate::Folder;

#[test]
fn each_unusable_file_gets_one_line() {
    let folder = Folder::with(&[("empty", ""), ("folder/file", ""), ("huge", &"SIN\n".repeat((1 << 20) + 1))]);
    folder.write("binary", (0..=255).collect::<Vec<u8>>());
    let causes = [
        ("empty", "is empty"),
        ("folder", "a folder"),
        ("huge", "4 MiB"),
        ("binary", "binary"),
        ("gone", "no such file"),
    ];
    for (name, cause) in causes {
        for command in
            [&["run", name][..], &["list", name], &["check", name], &["repair", name], &["calc", "--card", name]]
        {
            let ran = folder.hp67(command);
            ran.ends(1, cause);
            assert!(ran.err.starts_with(&format!("error: {name}: ")) && ran.err.lines().count() == 1, "{ran:?}");
        }
    }
    folder.hp67(&["run", "superbagels"]).ends(1, "`super-bagels`");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gets_one_line() {
    let folder = Folder::new();
    for arguments in [&["list", "loan"][..], &["run", "loan", "1 A"], &["check", "loan"], &["--help"]] {
        let output = folder.command(arguments).stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_eq!(
            String::from_utf8_lossy(&output.stderr),
            "error: cannot write the output: no space left on device\n"
        );
    }
}

#[test]
fn control_characters_never_come_out_raw() {
    const STEERING: &str = "\u{1b}]0;x\u{7}\u{9b}";
    let folder = Folder::with(&[
        ("title.hp67", &format!("; {STEERING} some instructions\n@title {STEERING} a title of some length\nLBL A")),
        ("bad.hp67", &format!("LBL A\n{STEERING} and some more words here")),
        ("a.transcript", &format!("hp67 transcript 1\n> 1 # {STEERING} and a remark about the keys\n= {STEERING}\n")),
        ("b.transcript", &format!("hp67 transcript 1\nprogram: {STEERING}\n> 1\n= 1.\n")),
    ]);
    let runs = [
        &["list", "title.hp67"][..],
        &["programs", "title.hp67"],
        &["check", "bad.hp67"],
        &["test", "."],
        &["calc", STEERING],
    ];
    for arguments in runs {
        // With colour forced, nothing is filtered out on the way.
        let output = folder.command(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let all = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(all.contains('␛'), "{all}");
        assert!(!all.contains("\u{1b}]") && !all.contains(['\u{7}', '\u{9b}']), "{all:?}");
    }
}

#[test]
fn a_newcomer_is_told_the_way_out() {
    let unnamed = "hp67 transcript 1\n> 2 A\n= 4.00\n";
    let folder = Folder::with(&[("post.txt", "LBL A RTN"), ("own.hp67", "LBL A X^2 RTN"), ("t.transcript", unnamed)]);
    folder.hp67(&["run", "post", "A"]).ends(1, "did you mean `post.txt`?");
    folder.hp67(&["run", "srot", "A"]).ends(1, "did you mean the built-in program `sort`?");
    folder.hp67(&["test", "own.hp67"]).ends(1, "name its transcripts or their folder");
    folder.hp67(&["test", "t.transcript"]).ends(1, "has no `program:` line");
    folder.hp67(&["run", "factors", "6 A", "--model", "67", "--tape"]).ends(0, "the HP-67 has no printer");
}
