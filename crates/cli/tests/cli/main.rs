//! The `hp67` command, run as a user runs it, in an empty folder.

mod bad_input;
mod batch;
mod cards;
mod catalog;
mod doubts;
mod explaining;
mod formats;
mod formatting;
mod games;
mod granting;
mod help;
mod importing;
mod keeping;
mod language_server;
#[cfg(unix)]
mod manual;
mod pages;
mod pause;
mod publishing;
mod recorded;
mod repair;
mod replacing;
mod run;
mod stopping;
mod table;
#[cfg(unix)]
mod terminal;
mod testing;
mod writing;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const HP67: &str = env!("CARGO_BIN_EXE_hp67");
const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

struct Folder(TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(HP67);
        command.args(arguments).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn hp67(&self, arguments: &[&str]) -> Ran {
        self.piping("", arguments)
    }

    fn piping(&self, input: &str, arguments: &[&str]) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().unwrap()
        });
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    /// The requests may name any file in the folder.
    fn batch(&self, requests: &[Value]) -> Vec<Value> {
        self.batch_with(&["--files", "."], requests)
    }

    fn batch_with(&self, options: &[&str], requests: &[Value]) -> Vec<Value> {
        let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
        let replies: Vec<Value> = self
            .piping(&input, &[&["batch"], options].concat())
            .ok()
            .lines()
            .map(|line| line.parse().unwrap())
            .collect();
        assert_eq!(replies.len(), requests.len());
        replies
    }
}

impl Ran {
    /// The output of a command that must succeed.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.out
    }

    #[track_caller]
    fn ends(&self, status: i32, saying: &str) {
        assert!(self.status == status && (self.out.contains(saying) || self.err.contains(saying)), "{self:#?}");
    }
}

fn hp67(arguments: &[&str]) -> Ran {
    Folder::new().hp67(arguments)
}

fn reply(request: Value) -> Value {
    Folder::new().batch(&[request]).remove(0)
}

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "../../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}
