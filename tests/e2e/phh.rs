//! Real hands in PHH files, and the files as people save them.

use serde_json::json;

use crate::support::{Scratch, shared};

const HAND: &str = "variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200]
players = ['Åse', \"bo\\u001b[2J\"]
actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']
finishing_stacks = [201, 199]
";

#[test]
fn all_the_real_hands_verify_and_pluribus_has_its_known_result() {
    let Some(hands) = shared("hands", "the check of real hands") else { return };
    let (scratch, path) =
        (Scratch::new(), |name: &str| hands.join(name).into_os_string().into_string().unwrap());
    let finished = scratch.arena(&["verify", &path(""), "--json"]).succeeded();
    let report = finished.json();
    assert_eq!(
        json!([
            report["hands"],
            report["failed"],
            report["raked"],
            report["unfinished"],
            report["other_variants"]
        ]),
        json!([15_019, 0, 0, 0, 2])
    );
    assert!(finished.stderr.contains("pot-limit Omaha") && finished.stderr.contains("short-deck"));
    scratch
        .arena(&["verify", &path("other-variants/antonius-blom-2009.phh")])
        .refused("pot-limit Omaha (PO)");

    let standings = scratch.arena(&["standings", &path("pluribus.phhs"), "--json"]).succeeded().json();
    let pluribus =
        standings["standings"].as_array().unwrap().iter().find(|row| row["player"] == "Pluribus").unwrap();
    let [score, high] = ["score", "high"].map(|key| pluribus[key].as_f64().unwrap());
    assert_eq!(
        format!("{score:.2} {:.2} {}", (high - score) / 1.9602, pluribus["hands"]),
        "-7.09 8.81 10000"
    );
}

#[test]
fn files_and_folders_read_however_they_were_saved() {
    let scratch = Scratch::new();
    let series = format!("\u{feff}# two hands\n[1]\n{HAND}\n[2]\n{HAND}").replace('\n', "\r\n");
    scratch.write("hands/a.phh", HAND);
    scratch.write("hands/deeper/b.PHHS", &series);
    scratch.write("hands/utf16.phhs", series.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    scratch.write("hands/latin.phh", HAND.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    scratch.write("hands/._a.phh", [0, 5, 22, 7]);
    scratch.write("hands/notes.txt", "not a hand");
    let table = scratch.arena(&["standings", "hands", "hands/a.phh"]).succeeded().stdout;
    let expected = "Rank  Player       bb/100  Hands  VPIP  PFR  Aggr  Showdown
   1  Åse           50.00      6    0%   0%              0%
   2  bo\\u{1b}[2J  -50.00      6    0%   0%              0%
";
    assert!(table.starts_with(expected), "{table}");
}

#[test]
fn a_wrong_hand_exits_1_and_an_unreadable_one_exits_2() {
    let scratch = Scratch::new();
    scratch.write("wrong.phhs", format!("[1]\n{HAND}\n[two]\n{}", HAND.replace("201, 199", "202, 198")));
    for command in ["verify", "standings"] {
        let expected = "wrong.phhs, line 11: hand [two]: `finishing_stacks`: expected [201, 199]; found [202, 198]\n2 hands checked, 1 failed.\n";
        assert_eq!(scratch.arena(&[command, "wrong.phhs"]).exited(1).stdout, expected);
    }
    for (text, cause) in [
        (String::new(), "bad.phh: holds no hand"),
        (HAND.replace("= 2\n", "= \n"), "bad.phh, line 4: is not PHH"),
        (HAND.replace("min_bet", "minbet"), "has no `min_bet`"),
        (HAND.replace("p2 f", "p3 f"), "the action \"p3 f\" names no player of this hand"),
        (format!("{HAND}#{}", "x".repeat(1 << 20)), "longer than 1 MiB"),
    ] {
        scratch.write("bad.phh", text);
        scratch.arena(&["verify", "bad.phh"]).refused(cause);
    }
}
