//! Files as each format version wrote them. They must open whole in every later release, so they are never rewritten.

use crate::{Folder, hp67};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats");

#[test]
fn version_1_programs_open_whole() {
    let steps =
        "@display ENG 3\n@angle GRAD\n@flags 0 2\n\n001 LBL a\n002 RCL 1\n003 *\n004 PAUSE\n005 PRTX\n006 RTN\n";
    let (title, all) = ("@title Sample\n", "@title Sample\n@key a x→y\n");
    for (file, texts) in [("v1.hp67", all), ("v1.hp67b", all), ("v1.crd", all), ("v1.hpp", title), ("v1.hp67card", "")]
    {
        assert_eq!(hp67(&["list", &format!("{SAMPLES}/{file}")]).ok(), format!("{texts}{steps}"), "{file}");
    }
}

#[test]
fn every_format_that_compile_writes_has_a_sample() {
    for format in hp67_workbench::SaveFormat::all() {
        assert!(std::fs::exists(format!("{SAMPLES}/v1.{}", format.extension())).unwrap(), "{format:?}");
    }
}

const SPARE_CODES: &str = "fa 1f 2f 4f 6e 8e ff 41 11 0e\n";

#[test]
fn version_2_bytecode_opens_whole_and_check_warns_of_its_spare_codes() {
    let sample = format!("{SAMPLES}/v2.hp67b");
    assert_eq!(hp67(&["list", &sample, "--style", "codes"]).ok(), SPARE_CODES);
    assert_eq!(hp67(&["check", &sample]).err.matches("warning[spare-code]").count(), 6);
}

#[test]
fn spare_codes_survive_every_format_and_style() {
    let (folder, sample) = (Folder::new(), format!("{SAMPLES}/v2.hp67b"));
    let codes = |file: &str| folder.hp67(&["list", file, "--style", "codes"]).ok();
    let cards = hp67_compiler::CardFormat::written().map(|format| format.extension());
    for file in cards.chain(["hp67b", "hp67"]).map(|extension| format!("out.{extension}")) {
        folder.hp67(&["compile", &sample, "-o", &file]).ok();
        assert_eq!(codes(&file), SPARE_CODES, "{file}");
    }
    for style in ["plain", "museum", "hp67", "hp97"] {
        folder.write("listing.txt", hp67(&["list", &sample, "--style", style]).ok());
        assert_eq!(codes("listing.txt"), SPARE_CODES, "{style}");
    }
}

#[test]
fn a_version_1_transcript_passes_with_its_data_card() {
    hp67(&["test", &format!("{SAMPLES}/v1.transcript")]).ends(0, "1 passed");
}
