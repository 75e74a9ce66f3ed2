//! The collusion report.

use super::skill::{named, seeded_league, textbooks};

#[test]
fn a_pair_that_dumps_chips_or_plays_softly_heads_the_collusion_report() {
    for (helper, sign) in [("dumper", "chip_flow"), ("softie", "soft_play")] {
        let scratch = seeded_league(
            300,
            named(&[helper, "receiver", "sloppy-5", "sloppy-10", "fold"]).chain(textbooks(6)),
        );
        let report = scratch.report("collusion", &[]);
        let first = &report["pairs"][0];
        assert!(first["from"] == helper && first["to"] == "receiver" && first["sign"] == sign, "{report}");
        assert_eq!(report["pairs"].as_array().unwrap().len(), 10);

        let hand = scratch.arena(&["replay", "club/nights/1", first["hands"][0].as_str().unwrap(), "--json"]);
        let players = hand.succeeded().json()["players"].to_string();
        assert!(players.contains(helper) && players.contains("receiver"));
    }
}
