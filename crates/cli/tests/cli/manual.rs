//! The README and the manual: every `console` block is run in a shell, and every link is followed.
//!
//! A page's blocks run in order, in one empty folder. Each command must print what is shown under it, and must exit
//! with 0 unless the next command is `echo $?`. A picture that the page both shows and draws must be the same.
//! These words may follow a block's language:
//!
//! | Word | Meaning |
//! |---|---|
//! | `file=NAME` | The block is a file that the reader saves under this name. |
//! | `scan=NAME` | The reader copies this file of `tests/scans`, and the block needs Tesseract and Poppler. |

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::importing::has_helpers;
use crate::{Folder, HP67, WORKSPACE};

/// What the tests need of a page of Markdown.
#[derive(Default)]
struct Page {
    blocks: Vec<Block>,
    links: Vec<String>,
    headings: Vec<String>,
}

/// A fenced block, and the words after its opening fence.
struct Block {
    info: String,
    text: String,
}

/// What came of one command.
struct Outcome {
    printed: String,
    status: i32,
    /// Whether hp67 failed anywhere in the command. A pipe has only the status of its last part.
    hp67_failed: bool,
}

impl Page {
    fn open(path: &Path) -> Self {
        Self::parse(&std::fs::read_to_string(path).unwrap())
    }

    fn parse(markdown: &str) -> Self {
        let mut page = Self::default();
        let mut text = String::new();
        let mut info = String::new();
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    info = match kind {
                        CodeBlockKind::Fenced(words) => words.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::Text(part) | Event::Code(part) => text.push_str(&part),
                Event::End(TagEnd::Heading(_)) => page.headings.push(text.clone()),
                Event::End(TagEnd::CodeBlock) => page.blocks.push(Block { info: info.clone(), text: text.clone() }),
                _ => {}
            }
        }
        page
    }

    /// Whether GitHub gives one of the headings this name.
    fn has_anchor(&self, anchor: &str) -> bool {
        let is_dropped = |sign: char| !sign.is_alphanumeric() && sign != '-' && sign != '_';
        self.headings.iter().any(|heading| heading.to_lowercase().replace(' ', "-").replace(is_dropped, "") == anchor)
    }

    /// Does what the page tells its reader to do. Returns the number of commands, or the first that went wrong.
    fn follow(&self, folder: &Folder) -> Result<usize, String> {
        let mut count = 0;
        for block in &self.blocks {
            if let Some(name) = block.option("file") {
                folder.write(name, &block.text);
            }
            if let Some(name) = block.option("scan") {
                if !has_helpers() {
                    continue;
                }
                let scans = Path::new(WORKSPACE).join("crates/cli/tests/scans");
                std::fs::copy(scans.join(name), folder.path(name)).unwrap();
            }
            if block.language() == "console" {
                count += block.check(folder)?;
            }
        }
        Ok(count)
    }
}

impl Block {
    fn language(&self) -> &str {
        self.info.split(' ').next().unwrap()
    }

    fn option(&self, name: &str) -> Option<&str> {
        self.info.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
    }

    /// Runs the commands, and returns how many there were.
    fn check(&self, folder: &Folder) -> Result<usize, String> {
        let commands = self.text.strip_prefix("$ ").ok_or("a console block must start with a command")?;
        let exchanges: Vec<(&str, &str)> =
            commands.split("\n$ ").map(|exchange| exchange.split_once('\n').unwrap_or((exchange, ""))).collect();
        let mut last_status = 0;
        for (index, (command, shown)) in exchanges.iter().enumerate() {
            let Outcome { printed, status, hp67_failed } = run(command, last_status, folder);
            if self.comparable(&printed) != self.comparable(shown) {
                return Err(format!("`{command}` prints\n{printed}"));
            }
            let shows_status = exchanges.get(index + 1).is_some_and(|(next, _)| *next == "echo $?");
            if status != 0 && !shows_status {
                return Err(format!("`{command}` exits with {status}"));
            }
            let shows_failure = shown.lines().any(|line| line.starts_with("error") || line.starts_with("FAIL"));
            if status == 0 && hp67_failed && !shows_failure {
                return Err(format!("`{command}` hides that hp67 failed"));
            }
            last_status = status;
        }
        Ok(exchanges.len())
    }

    fn comparable(&self, output: &str) -> String {
        // Editors trim the blank lines of tape.
        let text = output.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
        if self.option("scan").is_none() {
            return text;
        }
        // How many steps need correcting depends on the version of Tesseract.
        text.split(", ").filter(|part| !part.ends_with(" corrected")).collect::<Vec<_>>().join(", ")
    }
}

/// Runs a command as if the one before it had ended with `last_status`.
fn run(command: &str, last_status: i32, folder: &Folder) -> Outcome {
    const PRELUDE: &str =
        r#"exec 2>&1; hp67() { "$BINARY" "$@" || { set -- $?; echo "$1" >> "$FAILURES"; return "$1"; }; }"#;
    let failures = NamedTempFile::new().unwrap();
    let script = format!("{PRELUDE}; (exit {last_status}); {}", command.replace("cargo run --", "hp67"));
    let output = Command::new("sh")
        .args(["-c", &script])
        .current_dir(folder.path("."))
        .env("BINARY", HP67)
        .env("FAILURES", failures.path())
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    Outcome {
        printed: String::from_utf8(output.stdout).unwrap(),
        status: output.status.code().unwrap(),
        hp67_failed: failures.as_file().metadata().unwrap().len() > 0,
    }
}

fn pages_under(folder: &str) -> Vec<PathBuf> {
    let files = WalkDir::new(Path::new(WORKSPACE).join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "md")).collect()
}

fn all_pages() -> Vec<PathBuf> {
    ["README.md", "CHANGELOG.md", "docs"].into_iter().flat_map(pages_under).collect()
}

#[test]
fn commands_print_and_exit_as_shown() {
    let mut count = 0;
    let mut faults = Vec::new();
    for path in all_pages() {
        let (page, folder) = (Page::open(&path), Folder::new());
        match page.follow(&folder) {
            Ok(commands) => count += commands,
            Err(fault) => faults.push(format!("{}: {fault}", path.display())),
        }
        for picture in page.links.iter().filter(|link| link.ends_with(".svg") && folder.path(link).exists()) {
            if folder.read(picture) != std::fs::read_to_string(path.with_file_name(picture)).unwrap() {
                faults.push(format!("{}: {picture} is not the picture that its command draws", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count > 0);
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for path in all_pages() {
        for link in Page::open(&path).links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || Page::open(&target).has_anchor(anchor));
            if !is_there {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_guide_leaves_only_installing_and_playing_untested() {
    const UNTESTED: [&str; 5] = ["cargo install ", "sudo apt install ", "rustup ", "node crates/web/", "hp67 play"];
    for path in pages_under("docs/guide") {
        for block in Page::open(&path).blocks.iter().filter(|block| block.language() == "sh") {
            for line in block.text.lines() {
                assert!(UNTESTED.iter().any(|start| line.starts_with(start)), "{}: {line}", path.display());
            }
        }
    }
}

#[test]
fn a_page_that_is_wrong_fails() {
    let follow = |commands: &str| Page::parse(&format!("```console\n{commands}\n```\n")).follow(&Folder::new());
    let fault = |commands: &str| follow(commands).unwrap_err();
    let failing = "$ hp67 list missing 2>/dev/null";

    assert_eq!(follow("$ hp67 calc 2 SQRT\n1.41"), Ok(1));
    assert_eq!(fault("$ hp67 calc 2 SQRT\n1.42"), "`hp67 calc 2 SQRT` prints\n1.41\n");
    assert_eq!(fault("hp67 calc 2 SQRT"), "a console block must start with a command");

    assert_eq!(follow(&format!("{failing}\n$ echo $?\n1")), Ok(2));
    assert!(fault(failing).ends_with("exits with 1"));
    assert_eq!(fault(&format!("{failing}\n$ echo $?\n2")), "`echo $?` prints\n1\n");
    assert_eq!(fault("$ hp67 calc 1\n1.\n$ echo $?\n1"), "`echo $?` prints\n0\n");

    assert_eq!(follow("$ hp67 list missing 2>&1 | grep -o ^error\nerror"), Ok(1));
    assert!(fault(&format!("{failing} | cat")).ends_with("hides that hp67 failed"));
}

#[test]
fn a_block_that_names_a_file_is_saved() {
    let page = Page::parse("```text file=a/b.txt\none\n```\n\n```console\n$ cat a/b.txt\none\n```\n");
    assert_eq!(page.follow(&Folder::new()), Ok(1));
}
