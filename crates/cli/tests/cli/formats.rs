//! Files as each format version wrote them. They must open whole in every later release, so they are never rewritten.

use crate::hp67;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats");

#[test]
fn version_1_programs_open_whole() {
    let steps =
        "@display ENG 3\n@angle GRAD\n@flags 0 2\n\n001 LBL a\n002 RCL 1\n003 *\n004 PAUSE\n005 PRTX\n006 RTN\n";
    for (file, legend) in [("v1.hp67", true), ("v1.hp67b", true), ("v1.crd", true), ("v1.hpp", false)] {
        let legend = if legend { "@key a x→y\n" } else { "" };
        assert_eq!(
            hp67(&["list", &format!("{SAMPLES}/{file}")]).ok(),
            format!("@title Sample\n{legend}{steps}"),
            "{file}"
        );
    }
}

#[test]
fn a_version_1_transcript_passes_with_its_data_card() {
    hp67(&["test", &format!("{SAMPLES}/v1.transcript")]).ends(0, "1 passed");
}
