//! Whatever the user does, short of deleting it, every line that was typed stays in storage.

use hp67_compiler::compile;
use hp67_web::Request;
use hp67_web::request::{ModelName, SortOrder};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::tab::Tab;

const STEPS: [&str; 8] = ["LBL A", "SIN", "STO 1", "RCL 2", "7", "+", "RTN", "CHS"];

#[derive(Clone, Debug)]
enum Deed {
    /// A line with a step, a faulty step or none, and a comment that no other line has.
    Type(Index, &'static str),
    MendFaults,
    Paste(usize),
    KeyStep(Index, &'static str),
    KeyDelete(Index),
    Keys(&'static str),
    Take(Index),
    Insert(Index),
    Merge(Index, Index),
    Rename,
    RenameItem(Index),
    DeleteAndUndo(Index),
    /// Saves all, and opens that here or in another browser, where the user then goes on.
    Restore {
        elsewhere: bool,
    },
    UndoAndRedo,
    Ask(Request),
    Reload,
    NewTab,
}

fn deed() -> impl Strategy<Value = Deed> {
    let requests = vec![
        Request::New,
        Request::Undelete,
        Request::Browse { search: String::new(), order: SortOrder::Name },
        Request::Back,
        Request::Power { on: false },
        Request::Power { on: true },
        Request::Model { model: ModelName::Hp97 },
        Request::Model { model: ModelName::Hp67 },
    ];
    let keys = vec!["PRGM CLPRGM RUN", "PRGM CLPRGM LBL B RTN RUN", "PRGM", "RUN", "RUN RAD DSP 4"];
    prop_oneof![
        5 => (any::<Index>(), select([&STEPS[..], &["", "", "xyzzy"]].concat())).prop_map(|(at, step)| Deed::Type(at, step)),
        2 => Just(Deed::MendFaults),
        2 => (0..3usize).prop_map(Deed::Paste),
        4 => (any::<Index>(), select(&STEPS[..])).prop_map(|(at, step)| Deed::KeyStep(at, step)),
        3 => any::<Index>().prop_map(Deed::KeyDelete),
        2 => select(keys).prop_map(Deed::Keys),
        2 => any::<Index>().prop_map(Deed::Take),
        2 => any::<Index>().prop_map(Deed::Insert),
        1 => any::<(Index, Index)>().prop_map(|(at, card)| Deed::Merge(at, card)),
        1 => Just(Deed::Rename),
        2 => any::<Index>().prop_map(Deed::RenameItem),
        2 => any::<Index>().prop_map(Deed::DeleteAndUndo),
        2 => any::<bool>().prop_map(|elsewhere| Deed::Restore { elsewhere }),
        1 => Just(Deed::UndoAndRedo),
        3 => select(requests).prop_map(Deed::Ask),
        3 => Just(Deed::Reload),
        1 => Just(Deed::NewTab),
    ]
}

/// `remark` is the comment for whatever is typed. Says whether it was.
fn act(tab: &mut Tab, deed: &Deed, remark: &str) -> bool {
    let own: Vec<String> =
        tab.entries.iter().filter(|entry| entry.saved.is_some()).map(|entry| entry.id.clone()).collect();
    let program = |at: &Index| at.get(&[&own[..], &["factors".into()]].concat()).clone();
    let go_to = |at: &Index| format!("RUN GTO .{:03}", at.index(tab.program.steps.len() + 1));
    match deed {
        Deed::Type(at, step) => {
            let mut lines: Vec<String> = tab.program.text.lines().map(String::from).collect();
            lines.insert(at.index(lines.len() + 1), format!("{step} ; {remark}"));
            tab.type_text(&lines.join("\n"));
        }
        Deed::MendFaults => tab.type_text(&tab.program.text.replace("xyzzy", "COS")),
        Deed::Paste(0) => tab.paste(&format!("LBL A 12 * RTN ; {remark}")),
        Deed::Paste(1) => tab
            .paste(&format!("Hello all,\n\n001 LBL A  31 25 11\n002 SIN       31 62  {remark}\n003 RTN       35 22\n")),
        Deed::Paste(_) => tab.paste(&format!("@title Same\nLBL A\nSIN\nRTN\n; {remark}\n")),
        Deed::KeyStep(at, step) => _ = tab.keys(&format!("{} PRGM {step}", go_to(at))),
        Deed::KeyDelete(at) => _ = tab.keys(&format!("{} PRGM DEL", go_to(at))),
        Deed::Keys(keys) => _ = tab.keys(keys),
        Deed::Take(at) => tab.send(Request::Take { id: program(at) }),
        Deed::Insert(at) => tab.send(Request::Insert { id: program(at) }),
        Deed::Merge(at, card) => {
            tab.keys(&format!("{} MERGE", go_to(at)));
            tab.send(Request::Take { id: program(card) });
        }
        Deed::Rename => tab.send(Request::Rename { name: "Same".into() }),
        Deed::RenameItem(at) => tab.send(Request::RenameItem { id: program(at), name: "Same".into() }),
        Deed::DeleteAndUndo(at) => {
            [Request::Delete { id: program(at) }, Request::Undelete].into_iter().for_each(|it| tab.send(it))
        }
        Deed::Restore { .. } if own.is_empty() => {}
        Deed::Restore { elsewhere } => {
            let backup = tab.download(Request::SaveAll);
            if *elsewhere {
                *tab = Tab::new();
            }
            tab.drop_sources(&[backup]);
        }
        Deed::UndoAndRedo => [Request::Undo, Request::Redo].into_iter().for_each(|request| tab.send(request)),
        Deed::Ask(request) => tab.send(request.clone()),
        Deed::Reload => tab.reload(),
        Deed::NewTab => *tab = tab.another(),
    }
    matches!(deed, Deed::Type(..) | Deed::Paste(_))
}

/// A text as renaming leaves it.
fn retitled(text: &str) -> String {
    text.split('\n')
        .map(|line| if line.starts_with("@title") { "@title Same" } else { line })
        .collect::<Vec<_>>()
        .join("\n")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_typed_line_is_ever_lost(deeds in prop::collection::vec(deed(), 1..30)) {
        let (mut tab, mut remarks) = (Tab::new(), Vec::new());
        for (number, deed) in deeds.iter().enumerate() {
            let (before, edited) = (tab.stored(), (tab.program.name.clone(), tab.program.text.clone()));
            let remark = format!("remark {number} typed");
            if act(&mut tab, deed, &remark) {
                remarks.push(remark);
            }
            let after = tab.stored();
            for remark in &remarks {
                prop_assert!(after.iter().any(|(_, text)| text.contains(remark)), "{deed:?} lost {remark}: {before:?} {after:?}");
            }

            // Only an edit changes a stored program, and only the one that is open. Back may take back a keyed one.
            let is_edit = matches!(
                deed,
                Deed::Type(..) | Deed::MendFaults | Deed::KeyStep(..) | Deed::KeyDelete(_) | Deed::Rename | Deed::UndoAndRedo
                    | Deed::Ask(Request::Back)
            );
            let changed: Vec<_> = before.iter().filter(|program| !after.contains(program)).collect();
            if let (Deed::RenameItem(_), [(_, text)]) = (deed, &changed[..]) {
                prop_assert!(after.contains(&("Same".into(), retitled(text))), "{text:?} {after:?}");
            } else {
                for program in changed {
                    prop_assert!(is_edit && (program.0 == edited.0 || edited.1.is_empty()), "{deed:?} changed {program:?}");
                }
            }
            if matches!(deed, Deed::DeleteAndUndo(_) | Deed::Restore { elsewhere: false }) {
                prop_assert_eq!((&after, &tab.program.text), (&before, &edited.1));
            }
            if matches!(deed, Deed::Reload | Deed::NewTab) {
                prop_assert_eq!((&after, &tab.program.text), (&before, &edited.1));
            }
            if let Ok(own) = compile(&tab.program.text).into_result() && tab.program.remarks.iter().all(|it| it.severity != "error") {
                let in_calculator: Vec<&str> = tab.program.steps.iter().map(|step| step.name.as_str()).collect();
                prop_assert_eq!(Vec::from_iter(own.card.program.codes().iter().map(|code| code.name())), in_calculator);
            }
        }
    }
}
