//! What leaves the page is the program, under its name, and nothing else.

use hp67_machine::AngleMode;
use hp67_web::Request;
use hp67_web::request::ModelName;
use hp67_workbench::replay;

use crate::tab::{Tab, passes, text_of};

#[test]
fn a_keyed_program_is_saved_with_the_present_modes() {
    let mut tab = Tab::new();
    tab.keys("PRGM LBL A SIN RTN RUN");
    tab.keys("RAD DSP 4");
    tab.reload();
    for saved in tab.saved_programs() {
        assert_eq!(
            (saved.card.settings.angle, &*saved.card.settings.format.to_string()),
            (AngleMode::Radians, "FIX 4")
        );
    }
    assert_eq!(tab.follow_link().keys("1 A"), "0.8415");
}

#[test]
fn a_typed_program_is_saved_with_the_modes_of_its_text() {
    let mut tab = Tab::pasted("LBL A SIN RTN");
    tab.keys("RAD");
    assert_eq!(tab.follow_link().keys("30 A"), "0.50");
}

#[test]
fn names_outlast_a_keyed_edit_and_go_with_a_link() {
    let mut tab = Tab::pasted("@register radius\n@const G 9.81\nLBL A STO radius G * RTN");
    tab.keys("PRGM GTO .007 STO + 0 P<>S RUN");
    for tab in [&tab.follow_link(), &tab] {
        let steps: Vec<&str> = tab.program.steps.iter().map(|step| step.name.as_str()).collect();
        assert_eq!(steps[1..].join(", "), "STO radius, 9 (G), . (G), 8 (G), 1 (G), *, STO + radius, P<>S, RTN");
        assert!(tab.program.text.contains("@register radius R0\n"), "{}", tab.program.text);
    }
}

#[test]
fn the_name_is_the_title() {
    let mut tab = Tab::new();
    tab.send(Request::Rename { name: "Loan table".into() });
    tab.reload();
    for text in ["L", "", "LBL A 7 RTN"] {
        tab.type_text(text);
    }
    tab.assert_stored(&[("Loan table", "LBL A 7 RTN")]);
    assert_eq!(tab.saved_programs().map(|saved| saved.title), ["Loan table"; 2]);

    tab.keys("A");
    tab.send(Request::Rename { name: "Seven".into() });
    let files = tab.save(Request::SaveTranscript);
    assert!(text_of(&files[0]).contains("program: seven.hp67\n") && files[1].name() == "seven.hp67");
    replay(&files[0], &files[1..]).unwrap();

    tab.type_text("@title Eight\nLBL A 8 RTN");
    assert_eq!(tab.program.name, "Eight");
    tab.send(Request::Rename { name: "Octet".into() });
    tab.assert_stored(&[("Octet", "@title Octet\nLBL A 8 RTN")]);
}

#[test]
fn a_link_has_the_source_alone() {
    let mut tab = Tab::pasted(
        "From: ann@example.org\n\nMy PIN is secret.\n\n001 LBL A\n002 x²  Square it\n003 RTN\n\nLove, Ann\n",
    );
    let mut other = tab.follow_link();
    let link = tab.link.take().unwrap();
    assert_eq!(link.source, "@title Pasted listing\n\n001 LBL A\n002 X^2       ; Square it\n003 RTN\n");
    assert!(link.address.starts_with("hp67.html#v1."));
    assert_eq!(other.program.text, link.source);
    assert_eq!(other.keys("3 A"), "9.00");

    tab.send(Request::Link { address: "https://ann:secret@example.org/a@b/hp67.html?token=1#old".into() });
    assert!(tab.link.unwrap().address.starts_with("https://example.org/a@b/hp67.html#v1."));
}

#[test]
fn the_registers_of_a_memory_image_go_wherever_its_program_does() {
    let mut memory = ["00000000000000"; 64];
    // 25 in R1, `LBL A RCL 1 RTN`, and FIX 3.
    (memory[1], memory[0x2f], memory[0x3e]) = ("02500000000001", "000000000e71fa", "00000013220000");
    let line = |register: &str| register.chars().map(|digit| format!("0{digit},")).collect::<String>() + "\n";
    let mut tab = Tab::new();
    tab.drop_files(&[("image.dat", &memory.map(line).concat())]);
    tab.keys("CLREG");
    tab.take("image");
    assert_eq!(tab.keys("A"), "25.000");
    assert_eq!(tab.follow_link().keys("A"), "25.000");
    let files = tab.save(Request::SaveTranscript);
    replay(&files[0], &files[1..]).unwrap();
    let files = tab.save(Request::SaveProgram { format: 0 });
    assert_eq!(Vec::from_iter(files.iter().map(|file| file.name())), ["image.hp67", "image-data.crd"]);
}

#[test]
fn a_transcript_finds_the_cards_that_went_in() {
    let mut tab = Tab::new();
    tab.keys("7 STO 1 P<>S 8 STO 1 WDATA 9 STO 1 WDATA");
    tab.paste("LBL A RCL 1 RTN");
    for (card, number) in [("Data card", "8.00"), ("Data card 2", "9.00"), ("Data card", "8.00")] {
        tab.take(card);
        assert_eq!(tab.keys("A"), number);
    }
    let files = tab.save(Request::SaveTranscript);
    replay(&files[0], &files[1..]).unwrap();
    tab.send(Request::KeepKeys);
    tab.take("Pasted listing");
    assert!(passes(&tab.examine(Request::Examine { own: false, repair: false })));
}

#[test]
fn the_paper_goes_on_after_a_long_run_and_says_what_it_has_lost() {
    let mut tab = Tab::pasted("LBL A STO I LBL 1 PRTX DSZ I GTO 1 RTN");
    tab.send(Request::Model { model: ModelName::Hp97 });
    tab.run_unseen("100500 A");
    tab.send(Request::SavePaper);
    tab.assert_says("The 500 before them are no longer kept");
    tab.send(Request::TearPaper);
    tab.keys("2 A");
    assert_eq!(tab.view.paper.len(), 2);
}
