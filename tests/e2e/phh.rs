//! Real hands in PHH files, and the files as people save them.

use serde_json::json;

use crate::support::{Scratch, finish, python, repository, shared};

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
#[ignore = "needs shared"]
fn all_the_real_hands_verify_and_pluribus_has_its_known_result() {
    let hands = shared("hands");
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
    scratch.write("hands/._a.phh", [0, 5, 22, 7]);
    scratch.write("hands/notes.txt", "not a hand");
    let table = scratch.arena(&["standings", "hands", "hands/a.phh"]).succeeded().stdout;
    let expected = "Rank  Player       bb/100  Hands  VPIP  PFR  Aggr  Showdown
   1  Åse           50.00      5    0%   0%              0%
   2  bo\\u{1b}[2J  -50.00      5    0%   0%              0%
";
    assert!(table.starts_with(expected), "{table}");

    scratch.write("latin.phh", HAND.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    scratch.arena(&["standings", "latin.phh"]).refused("this line is not UTF-8 text; save the original file");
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
        (String::new(), "bad.phh: does not contain any hands"),
        (HAND.replace("= 2\n", "= \n"), "bad.phh, line 4: is not PHH"),
        (HAND.replace("min_bet", "minbet"), "has no `min_bet`"),
        (HAND.replace("p2 f", "p3 f"), "the action \"p3 f\" names no player of this hand"),
        (format!("{HAND}#{}", "x".repeat(1 << 20)), "longer than 1 MiB"),
    ] {
        scratch.write("bad.phh", text);
        scratch.arena(&["verify", "bad.phh"]).refused(cause);
    }
}

#[test]
fn standings_say_how_to_go_on_after_a_wrong_hand_and_then_leave_it_out() {
    let scratch = Scratch::new();
    scratch.write("wrong.phhs", format!("[1]\n{HAND}\n[two]\n{}", HAND.replace("201, 199", "209, 191")));
    assert!(scratch.arena(&["standings", "wrong.phhs"]).exited(1).stderr.contains("--skip-failed"));
    let ranked = scratch.arena(&["standings", "wrong.phhs", "--skip-failed", "--json"]).succeeded();
    let report = ranked.json();
    assert_eq!(
        json!([report["games"], report["failed_hands"], report["standings"][0]["score"]]),
        json!([1, 1, 50.0])
    );
    assert!(ranked.stderr.contains("hand [two]") && ranked.stderr.contains("leave out 1 hand that failed"));
}

#[test]
fn an_uncalled_bet_in_winnings_is_not_scored_as_won() {
    let scratch = Scratch::new();
    let raise = HAND.replace("'p2 f'", "'p2 cbr 9', 'p1 f'");
    for winnings in ["winnings = [0, 4]", "winnings = [0, 11]"] {
        scratch.write("hand.phh", raise.replace("finishing_stacks = [201, 199]", winnings));
        let report = scratch.arena(&["standings", "hand.phh", "--json"]).succeeded().json();
        assert_eq!([0, 1].map(|rank| report["standings"][rank]["score"].clone()), [100.0, -100.0]);
    }
}

#[test]
#[ignore = "needs pokerkit"]
fn every_hand_that_pokerkit_plays_passes_and_its_own_rules_are_counted_by_name() {
    let scratch = Scratch::new();
    let script = repository().join("tests/pokerkit_hands.py");
    scratch.write("played.phhs", finish(python().arg(script).arg("300")).succeeded().stdout);
    let report = scratch.arena(&["verify", "played.phhs", "--json"]).succeeded().json();
    assert_eq!(json!([report["hands"], report["unfinished"], report["raked"]]), json!([300, 0, 0]));
    let text = scratch.arena(&["verify", "played.phhs"]).stdout;
    for rule in [
        "ante-before-blind",
        "short-blind",
        "equal-blinds-heads-up",
        "reraise-after-short-all-in",
        "limit-raise-over-short-all-in",
        "odd-chips",
    ] {
        let count = report["other_rules"][rule].as_u64().unwrap_or_else(|| panic!("no {rule} in {report}"));
        let line = text.lines().find(|line| line.contains(&format!("`{rule}`"))).unwrap();
        assert!(line.starts_with(&format!("{count} hand")), "{text}");
    }
    let ranked = scratch.arena(&["standings", "played.phhs", "--luck", "--json"]).succeeded().json();
    assert_eq!((&ranked["games"], &ranked["other_rules"]), (&report["hands"], &report["other_rules"]));
}
