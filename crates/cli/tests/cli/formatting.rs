//! `hp67 fmt`

use std::fs;

use crate::{Folder, WORKSPACE, hp67};

const EDITED: &str = "; Größe × 2\r\n001 LBL A\r\n2 × ; so groß\r\n002 RTN\r\n";
const RENUMBERED: &str = "; Größe × 2\r\n001 LBL A\r\n002 2\r\n003 ×         ; so groß\r\n004 RTN\r\n";

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|latin| latin as u8).collect(),
    ];
    for encoded in encodings {
        let folder = Folder::new();
        folder.write("a.hp67", encoded(EDITED));
        folder.hp67(&["list", "a.hp67"]).ends(1, "`hp67 fmt` renumbers them");
        folder.hp67(&["fmt", "--check", "a.hp67"]).ends(1, "a.hp67: not formatted");
        assert_eq!(fs::read(folder.path("a.hp67")).unwrap(), encoded(EDITED));
        assert_eq!(folder.hp67(&["fmt", "a.hp67"]).ok(), "a.hp67: formatted\n");
        assert_eq!(fs::read(folder.path("a.hp67")).unwrap(), encoded(RENUMBERED));
        assert_eq!(folder.hp67(&["fmt", "--check", "a.hp67"]).ok(), "");
    }
}

#[test]
fn what_is_no_sound_source_is_left_as_it_is_and_the_rest_is_done() {
    let (slip, post) = ("LBL A  ST0 1", "My program:\n\n001 LBL A  Start here\n002 RTN\n");
    let folder = Folder::with(&[("slip.hp67", slip), ("post.txt", post), ("good.hp67", EDITED)]);
    for compiled in ["a.hp67b", "a.hpp"] {
        folder.hp67(&["compile", "factors", "-o", compiled]).ok();
    }
    let ran = folder.hp67(&["fmt", "slip.hp67", "post.txt", "a.hp67b", "a.hpp", "factors", "good.hp67"]);
    for refusal in ["slip.hp67:1:8", "post.txt: only source", "a.hp67b: only source", "a.hpp: only source", "factors: "]
    {
        ran.ends(1, refusal);
    }
    assert_eq!(["slip.hp67", "post.txt", "good.hp67"].map(|name| folder.read(name)), [slip, post, RENUMBERED]);
}

#[test]
fn the_built_in_programs_are_laid_out() {
    let files = fs::read_dir(format!("{WORKSPACE}/programs")).unwrap().map(|file| file.unwrap().path());
    for source in files.filter(|path| path.extension().is_some_and(|extension| extension == "hp67")) {
        hp67(&["fmt", "--check", source.to_str().unwrap()]).ok();
    }
}
