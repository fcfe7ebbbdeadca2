//! The files that a `batch` request can reach.

use serde_json::{Value, json};

use crate::Folder;
#[cfg(unix)]
use crate::keeping::TWO_SIDES;
use crate::keeping::files;

const NOT_GRANTED: &str = "in a folder given with `--files DIR`";

/// `in/` is to be granted. `out.crd` is a data card with 5 in R1.
fn folder() -> Folder {
    let folder = Folder::with(&[("secret.txt", "001 hunter2"), ("in/p.hp67", "LBL A 7 RTN"), ("inner/p.hp67", "RTN")]);
    folder.hp67(&["calc", "5 STO 1 WDATA", "--write-card", "out.crd"]).ok();
    folder
}

#[track_caller]
fn assert_not_granted(folder: &Folder, arguments: &[&str], request: Value) {
    let before = files(folder);
    let reply = folder.batch_with(arguments, &[request]).remove(0);
    assert!(
        reply["error"].as_str().is_some_and(|why| why.contains(NOT_GRANTED) && !why.contains("hunter2")),
        "{reply}"
    );
    assert_eq!(files(folder), before);
}

#[test]
fn a_request_reaches_nothing_outside_the_granted_folder() {
    let folder = folder();
    let absolute = folder.path("out.crd").display().to_string();
    for arguments in [&[][..], &["--files", "in"], &["--files", "in", "--force"]] {
        for name in ["secret.txt", "missing.txt", "in/../secret.txt", "inner/p.hp67", &absolute] {
            assert_not_granted(&folder, arguments, json!({ "cards": [name] }));
        }
        for name in ["out.crd", "new.crd", "in/../new.crd", "in/no/../../new.crd", &absolute] {
            assert_not_granted(&folder, arguments, json!({ "keys": ["WDATA"], "write_card": name }));
        }
    }
    let continued = folder.batch_with(&[], &[json!({}), json!({ "continue": true, "cards": ["secret.txt"] })]);
    assert!(continued[1]["error"].as_str().unwrap().contains(NOT_GRANTED));
    folder.hp67(&["batch", "--files", "secret.txt"]).ends(1, "secret.txt: cannot grant it");
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_it() {
    let folder = folder();
    let links = [("up", ".."), ("s.txt", "../secret.txt"), ("a.crd", "../new.crd"), ("b-2.crd", "../new.crd")];
    for (link, target) in links.into_iter().chain([("c.2.crd", "../out.crd"), ("game_2.hpp", "../game_2.hpp")]) {
        std::os::unix::fs::symlink(target, folder.path("in").join(link)).unwrap();
    }
    let granting = ["--files", "in"];
    for name in ["in/up/secret.txt", "in/s.txt"] {
        assert_not_granted(&folder, &granting, json!({ "cards": [name] }));
    }
    for name in ["in/up/new.crd", "in/a.crd", "in/b.crd", "in/c.crd"] {
        assert_not_granted(&folder, &granting, json!({ "keys": ["WDATA", TWO_SIDES], "write_card": name }));
    }
    folder.hp67(&["compile", "super-bagels", "-o", "game.hpp"]).ok();
    std::fs::rename(folder.path("game_1.hpp"), folder.path("in/game_1.hpp")).unwrap();
    let reply = folder.batch_with(&granting, &[json!({ "cards": ["in/game_1.hpp"] })]).remove(0);
    assert!(reply["error"].as_str().unwrap().contains("side 2 of the card is missing"), "{reply}");
}

#[test]
fn the_granted_folder_the_command_lines_files_and_built_in_programs_can_be_named() {
    let folder = folder();
    folder.hp67(&["compile", "super-bagels", "-o", "game.hpp"]).ok();
    let arguments = ["--files", "in", "--card", "./out.crd", "--card", "game_2.hpp", "--write-card", "new.crd"];
    let replies = folder.batch_with(
        &arguments,
        &[
            json!({ "cards": ["in/p.hp67"], "keys": ["CARD A STO 2 WDATA"], "write_card": "in/a.crd" }),
            json!({ "cards": ["in/a.crd"], "keys": ["CARD RCL 2"] }),
            json!({ "cards": ["out.crd"], "keys": ["CARD RCL 1 WDATA"], "write_card": "new.crd" }),
            json!({ "cards": ["game_2.hpp", "factors", "new.crd"], "keys": ["CARD CARD CARD FIX DSP 2 RCL 1"] }),
        ],
    );
    let displays: Vec<&Value> = replies.iter().map(|reply| &reply["displays"][0]).collect();
    assert_eq!(displays, ["7.00", "7.00", "5.00", "5.00"], "{replies:?}");
    // A card that is given to be read is not given to be written.
    assert_not_granted(&folder, &arguments, json!({ "cards": [], "keys": ["WDATA"], "write_card": "out.crd" }));
}

#[test]
fn a_request_replaces_only_what_the_command_would() {
    let folder = Folder::with(&[("util.hpp", "#pragma once")]);
    let request = [json!({ "keys": ["WDATA"], "write_card": "util.hpp" })];
    assert!(folder.batch(&request)[0]["error"].as_str().unwrap().contains("`--force`"));
    assert_eq!(folder.read("util.hpp"), "#pragma once");
    folder.batch_with(&["--files", ".", "--force"], &request);
    folder.hp67(&["check", "util.hpp"]).ends(0, "a sound data card");
}

#[test]
fn every_card_that_requests_write_is_kept() {
    let folder = Folder::new();
    let requests = [json!({ "keys": ["1 STO 1 WDATA 2 STO 1 WDATA"] }), json!({ "keys": ["3 STO 1 WDATA"] })];
    let replies = folder.batch_with(&["--write-card", "out.hpp"], &requests);
    assert_eq!(replies[1]["notes"], json!(["WDATA wrote card 3 as out.3.hpp"]));
    let recall = |card| folder.hp67(&["calc", "CARD RCL 1", "--card", card]).ok();
    assert_eq!(["out.hpp", "out.2.hpp", "out.3.hpp"].map(recall), ["1.00\n", "2.00\n", "3.00\n"]);

    let wrote = crate::reply(json!({ "keys": ["1 STO 1 WDATA 2 STO 1 WDATA"], "card_words": [] }));
    let cards = [&wrote["written_earlier"][0], &wrote["written"]];
    let read = crate::reply(json!({ "keys": ["CARD RCL 1", "CARD RCL 1"], "card_words": cards }));
    assert_eq!(read["displays"], json!(["1.00", "2.00"]));
}
