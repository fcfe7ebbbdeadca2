//! Looking after many programs, and carrying them to another browser.

use hp67_compiler::{CardFormat, compile};
use hp67_web::Request;
use hp67_web::request::{Doubt, File, SortOrder};
use hp67_workbench::catalog::{Catalog, InTurn};
use hp67_workbench::{SaveFormat, Saved, Source, zip};

use crate::tab::{Tab, text_of};

impl Tab {
    pub fn drop_sources(&mut self, files: &[Source]) {
        let files = files.iter().map(|file| File { name: file.name().into(), bytes: file.bytes().into() }).collect();
        self.send(Request::Open { files, unreadable: Vec::new() });
    }

    /// Every item in the browser's storage, as it is stored.
    pub fn items(&self) -> Vec<String> {
        let browser = self.browser.borrow();
        browser.local.iter().filter(|(key, _)| key.starts_with("hp67.item.")).map(|(_, text)| text.clone()).collect()
    }

    fn listed(&mut self, search: &str, order: SortOrder) -> Vec<&str> {
        self.send(Request::Browse { search: search.into(), order });
        self.entries.iter().filter(|entry| entry.saved.is_some()).map(|entry| entry.name.as_str()).collect()
    }
}

/// The two files of a card that adds a digit 75 times.
fn sides(name: &str, digit: u8) -> Vec<Source> {
    let program = compile(&format!("LBL A 0 ENTER {} RTN", format!("{digit} + ").repeat(75))).into_result().unwrap();
    let saved = Saved::program(name, program, SaveFormat::Card(CardFormat::X11Calc), None);
    saved.files.into_iter().map(|(name, bytes)| Source::new(name, bytes)).collect()
}

fn collection() -> Tab {
    let mut tab = Tab::pasted("Hello all,\r\n\r\n001 LBL A  31 25 11\n002 SIN    31 63\n003 RTN    35 22\n\nLove, Ann");
    tab.send(Request::Allow { doubt: Doubt::CodeMismatch, allowed: true });
    tab.paste("001 LBL A\n002 SINE\n003 RTN");
    tab.drop_files(&[("x.hp67", "@title ../Größe: 1/2\nLBL A RCL 1 RTN"), ("y.hp67", "@title größe 1 2\nLBL B RTN")]);
    tab.take("../Größe: 1/2");
    tab.keys("7 STO 1 WDATA CLREG");
    tab.take("Data card");
    tab.keys("A");
    tab.send(Request::KeepKeys);
    tab.browser.borrow_mut().local.insert("hp67.item.torn".into(), "{\"version\": 1, \"na".into());
    tab.another()
}

#[test]
fn save_all_restores_everything_in_another_browser_and_adds_nothing_twice() {
    let (mut tab, mut other) = (collection(), Tab::new());
    let backup = tab.download(Request::SaveAll);
    let sorted = |mut items: Vec<String>| {
        items.sort();
        items
    };
    assert_eq!(tab.items().len(), 7);
    for _ in 0..2 {
        other.drop_sources(std::slice::from_ref(&backup));
        assert_eq!(sorted(other.items()), sorted(tab.items()));
        other.assert_says("7 kept under Programs.");
    }
}

#[test]
fn what_the_browser_has_no_room_for_is_told_of_and_is_in_the_backup() {
    let (mut tab, mut other) = (Tab::new(), Tab::new());
    tab.browser.borrow_mut().room = Some(0);
    tab.paste("LBL A 1 RTN");
    assert!(tab.view.storage.caution.contains("has not stored"));
    other.drop_sources(&[tab.download(Request::SaveAll)]);
    other.assert_stored(&[("Pasted listing", "LBL A 1 RTN")]);
}

#[test]
fn the_command_reads_what_is_saved() {
    let backup = collection().download(Request::SaveAll);
    let files: Vec<Source> = zip::unpack(&backup, |path| !zip::is_hidden(path)).into_iter().flatten().collect();
    let catalog = Catalog::of(&files, "".as_ref(), &Default::default(), &InTurn);
    let rows: Vec<_> = catalog.rows.iter().map(|row| (row.title.as_str(), row.tally())).collect();
    let none = (0, 0);
    assert_eq!(rows, [("../Größe: 1/2", (1, 0)), ("data-card", none), ("größe 1 2", none), ("Pasted listing", none)]);
    assert_eq!(
        Vec::from_iter(catalog.refused.iter().map(|why| &*why.name)),
        ["hp67-programs.zip/pasted-listing-2.txt"]
    );
}

#[test]
fn a_file_that_was_edited_or_removed_since_the_backup_counts() {
    let mut tab = Tab::new();
    tab.drop_files(&[("a.hp67", "LBL A 1 RTN"), ("b.hp67", "LBL B 2 RTN"), ("c.hp67", "LBL C 3 RTN")]);
    let files = tab.save(Request::SaveAll).into_iter().filter(|file| file.name() != "c.hp67");
    let edited = files.map(|file| match file.name() {
        "b.hp67" => Source::new("folder/b.hp67", text_of(&file).replace('2', "22")),
        name => Source::new(format!("folder/{name}"), file.bytes()),
    });
    let mut other = Tab::new();
    other.drop_sources(&edited.collect::<Vec<_>>());
    other.assert_stored(&[("a", "LBL A 1 RTN"), ("b", "@title b\nLBL B 22 RTN")]);
}

#[test]
fn a_backup_of_version_1_opens_whole() {
    let mut tab = Tab::new();
    tab.drop_sources(&[Source::new("old.zip", include_bytes!("../../../cli/tests/formats/v1-backup.zip"))]);
    assert_eq!(tab.listed("", SortOrder::Name), ["Data card", "Keys", "Sum"]);
    tab.take("Data card");
    tab.take("Sum");
    assert_eq!((tab.keys("RCL 3").to_owned(), &*tab.program.legends[0]), ("7.00".into(), "Add"));
}

#[test]
fn the_list_is_searched_and_sorted() {
    let mut tab = Tab::pasted("@title card 10\n@key A Área\nLBL A 9 RTN");
    tab.paste("@title Card 9\nLBL A RTN ; the loan");
    tab.paste("@title Bagels\nLBL B RTN");
    assert_eq!(tab.listed("", SortOrder::Newest), ["Bagels", "Card 9", "card 10"]);
    assert_eq!(tab.listed("CARD", SortOrder::Oldest), ["card 10", "Card 9"]);
    assert_eq!(tab.listed("", SortOrder::Name), ["Bagels", "Card 9", "card 10"]);
    for (search, found) in [("9 card", "Card 9"), ("área", "card 10"), ("loan", "Card 9")] {
        assert_eq!(tab.listed(search, SortOrder::Name), [found]);
    }
}

#[test]
fn a_row_is_saved_renamed_and_deleted_without_being_loaded() {
    let mut tab = Tab::pasted("@title One\nLBL A 1 RTN");
    tab.paste("@title Two\nLBL A 2 RTN");
    tab.send(Request::RenameItem { id: tab.id_of("One"), name: " Uno ".into() });
    let saved = tab.save(Request::SaveItem { id: tab.id_of("Uno"), format: 0 });
    assert_eq!((saved[0].name(), text_of(&saved[0])), ("uno.hp67", "@title Uno\nLBL A 1 RTN"));

    let before = tab.items();
    for name in ["Uno", "Two"] {
        tab.send(Request::Delete { id: tab.id_of(name) });
    }
    tab.assert_stored(&[]);
    [Request::Undelete, Request::Undelete].into_iter().for_each(|request| tab.send(request));
    assert_eq!((tab.items(), &*tab.program.name), (before, "Two"));

    tab.send(Request::RenameItem { id: tab.id_of("Two"), name: "Dos".into() });
    tab.type_text(&tab.program.text.replace('2', "3"));
    tab.assert_stored(&[("Dos", "@title Dos\nLBL A 3 RTN"), ("Uno", "@title Uno\nLBL A 1 RTN")]);
}

#[test]
fn two_files_are_one_download_that_opens_again() {
    let mut tab = Tab::new();
    tab.drop_sources(&sides("sum.crd", 2));
    let download = tab.download(Request::SaveProgram { format: 2 });
    assert_eq!(download.name(), "sum.zip");
    let mut other = Tab::new();
    other.drop_sources(&[download]);
    assert_eq!(other.keys("A"), "150.00");
}

#[test]
fn sides_are_dropped_one_after_the_other() {
    let (twos, threes, mut tab) = (sides("twos.crd", 2), sides("threes.crd", 3), Tab::new());
    tab.drop_sources(&twos[1..]);
    tab.assert_says("twos-2.crd is one side of a card");
    // Their headers fit, and only the user knows that they are no pair.
    tab.drop_sources(&threes[..1]);
    assert!(tab.question.take().is_some() && tab.stored().is_empty());
    tab.drop_sources(&twos[..1]);
    assert_eq!((tab.keys("A").to_owned(), &*tab.program.name), ("150.00".into(), "twos"));

    tab.drop_sources(&[Source::new("back.crd", threes[1].bytes())]);
    let answer = tab.question.take().unwrap().answers.remove(0);
    tab.send(answer.request);
    assert_eq!(tab.keys("A"), "225.00");
}

#[test]
fn four_hundred_cards_in_folders_are_summed_up_in_a_line() {
    let cards = (0..400).flat_map(|number| sides(&format!("all/{number}/card.crd"), (number % 10) as u8));
    let named =
        |(card, at): (Source, usize)| Source::new(card.name().replace("card", &format!("c{}", at / 2)), card.bytes());
    let mut files: Vec<Source> = cards.zip(0..).map(named).collect();
    files.extend(
        ["a.crd", "b.crd", "letter.txt", ".hidden"].map(|name| Source::new(format!("all/{name}"), "Dear Ann,")),
    );
    let mut tab = Tab::new();
    tab.drop_sources(&files);
    assert_eq!(tab.view.advice.text, "400 kept under Programs, 2 refused, 1 with no program.");
    assert!(tab.stored().len() == 400 && tab.question.is_none());
    tab.send(tab.view.advice.choices[0].request.clone());
    assert!(tab.question.unwrap().note.lines().map(|line| &line[..9]).eq(["all/a.crd", "all/b.crd"]));
}

#[test]
fn a_link_is_found_in_a_mail() {
    let mut tab = Tab::pasted("@title Seven\nLBL A 7 RTN");
    tab.follow_link();
    let link = tab.link.unwrap().address;
    let wrapped: Vec<&str> = link.as_bytes().chunks(30).map(|line| str::from_utf8(line).unwrap()).collect();
    let mail = format!("Ann wrote:\n> Try this: {}\n> and press A\n", wrapped.join("\n> "));
    assert_eq!(Tab::pasted(&mail).keys("A"), "7.00");
    Tab::pasted(&format!("Try this: {}", &link[..60])).assert_says("cut short");

    let both = Tab::pasted(&format!("@title Eight\n; After {link}\nLBL A 8 RTN"));
    assert!(both.question.unwrap().answers.iter().map(|answer| &answer.label).eq(["Eight", "Seven"]));
}
