//! `arena report` on runs.

mod figures;
mod folder;

use std::path::Path;

use serde_json::{Map, Value, json};

use crate::browser::MARKUP;
use crate::guests::{CALLER, Script};
use crate::support::{ANTES, BETTINGS, Finished, Row, Scratch, items, rough_tournament};

impl Scratch {
    /// Of the folder `run`, into the folder `site`.
    fn site(&self, flags: &[&str]) -> Finished {
        self.arena(&[&["report", "run", "--out", "site"], flags].concat())
    }

    /// Every page under `folder` has only links that lead to a file in it.
    #[track_caller]
    pub fn assert_links_hold(&self, folder: &str) {
        for (name, bytes) in self.files(folder).into_iter().filter(|(name, _)| name.ends_with(".html")) {
            let page = String::from_utf8(bytes).unwrap();
            for link in between(&page, " href=\"", "\"").into_iter().chain(between(&page, " src=\"", "\"")) {
                let target =
                    self.path(folder).join(Path::new(&name).parent().unwrap()).join(link).canonicalize();
                assert!(
                    target.is_ok_and(|path| path.starts_with(self.path(folder).canonicalize().unwrap())),
                    "{name}: {link}"
                );
            }
        }
    }
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn numbers(row: &Row, column: &str) -> Vec<i64> {
    items(row, column).into_iter().map(|item| item.parse().unwrap()).collect()
}

#[test]
#[ignore = "needs browser"]
fn in_a_browser_a_hand_with_a_side_pot_has_the_stacks_of_the_log() {
    let scratch = Scratch::new();
    let event = format!(
        "format = 'cash'\ngames = 12\nhands_per_game = 20\nentrants = [{{ bot = 'call', name = '{MARKUP}', stack = 90 }}, \
         {{ bot = 'nibbler', copies = 3 }}, {{ bot = 'call', stack = 300 }}]"
    );
    scratch.run("run", &event, &[]);
    let is_rich = |row: &Row| {
        let short = items(row, "players").iter().position(|&name| name == MARKUP).unwrap();
        row["actions"].matches('/').count() >= 2
            && numbers(row, "stacks_after")[short] > 200
            && numbers(row, "pot")[0] > 1_000
    };
    let row = scratch.rows("run/hands.csv").into_iter().find(is_rich).unwrap();
    scratch.site(&["--hand", &row["hand_id"], "--game", "2"]).succeeded();
    let given = json!({ "folder": scratch.path("site"), "name": MARKUP, "row": row });
    scratch.browse("report.js", &given);
    scratch.browse("firefox.js", &given);
}

#[test]
#[ignore = "needs browser"]
fn on_a_phone_long_and_alike_names_leave_the_figures_in_view() {
    let scratch = Scratch::new();
    let entrants = [
        "{ bot = 'unruly', name = 'The Unbelievably Great Alpha Bot' }",
        "{ bot = 'call', name = 'The Unbelievably Great Gamma Bot' }",
        &format!("{{ bot = 'textbook', name = '{}' }}", "W".repeat(40)),
        "{ bot = 'fold', name = 'שרה' }",
    ]
    .join(", ");
    let event = |more: &str| {
        format!("format = 'cash'\ngames = 40\nhands_per_game = 5\nentrants = [{entrants}, {more}]")
    };
    scratch.run("run", &event(""), &[]);
    scratch.site(&["--hand", "g1t1h1"]).succeeded();
    scratch.run("large", &event("{ bot = 'call', copies = 30 }"), &[]);
    scratch.arena(&["report", "large", "--out", "site/large"]).succeeded();
    scratch.browse("layout.js", &json!({ "folder": scratch.path("site") }));
}

#[test]
fn the_replayer_marks_the_checks_and_folds_that_a_fault_forced_and_no_others() {
    let scratch = Scratch::new();
    // It never replies, so every one of its moves is forced.
    scratch.write("broken.wasm", Script { on_act: "", ..CALLER }.module());
    let entrants = "[{ bot = 'broken.wasm' }, { bot = 'nibbler' }, { bot = 'fold' }]";
    scratch.run(
        "run",
        &format!("format = 'cash'\ngames = 1\nhands_per_game = 30\nentrants = {entrants}"),
        &[],
    );
    let ids = Vec::from_iter((1..=30).map(|round| format!("g1t1h{round}")));
    scratch.site(&["--hand", &ids.join(",")]).succeeded();
    let pages = String::from_iter(ids.iter().map(|id| scratch.read(&format!("site/hands/{id}.html"))));
    let lines = between(&pages, "\n<li>", "</li>");
    for deed in ["checks", "folds"] {
        let own = Vec::from_iter(lines.iter().filter(|line| line.starts_with(&format!("broken {deed}"))));
        assert!(
            !own.is_empty() && own.iter().all(|line| line.ends_with(", forced by a fault (no_reply)")),
            "{own:?}"
        );
    }
    assert!(lines.iter().all(|line| line.starts_with("broken") || !line.contains("fault")));
}

#[test]
fn every_frame_holds_every_chip_and_the_last_has_the_logged_stacks() {
    for (index, antes) in ANTES.into_iter().enumerate() {
        let scratch = Scratch::new();
        scratch.run(
            "run",
            &rough_tournament(BETTINGS[index % 3], [9, 2, 6, 3][index], antes),
            &["--games", "2"],
        );
        let rows = scratch.rows("run/hands.csv");
        let ids: Vec<&str> = rows.iter().map(|row| &*row["hand_id"]).collect();
        assert_eq!(
            scratch.site(&["--hand", &ids.join(","), "--json"]).succeeded().json()["hands"],
            ids.len()
        );
        scratch.assert_links_hold("site");
        for row in &rows {
            let page = scratch.read(&format!("site/hands/{}.html", row["hand_id"]));
            let changes: Vec<Map<String, Value>> =
                serde_json::from_str(between(&page, "application/json\">", "</script>")[0]).unwrap();
            let mut frame = Map::new();
            for change in changes {
                frame.extend(change);
                let list = |key: &str| frame[key].as_array().unwrap().iter();
                let piles = list("stacks").chain(list("bets")).chain(list("pots").map(|pot| &pot[1]));
                let total: i64 = numbers(row, "stacks_before").iter().sum();
                assert_eq!(piles.map(|pile| pile.as_i64().unwrap()).sum::<i64>(), total, "{row:?}");
            }
            assert_eq!(
                (&frame["stacks"], &frame["board"]),
                (&json!(numbers(row, "stacks_after")), &json!(row["board"].len() / 2))
            );
            let shown = (1..).zip(frame["shown"].as_array().unwrap()).filter(|&(_, shown)| shown == true);
            let mut logged = numbers(row, "shown");
            logged.sort_unstable();
            assert_eq!(shown.map(|(player, _)| player).collect::<Vec<i64>>(), logged, "{row:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_largest_field_and_the_longest_hands_stay_under_20_mb() {
    let name = "&".repeat(34);
    let events = [
        format!("games = 2\nstack = 100\nentrants = [{{ bot = 'nibbler', name = '{name}', copies = 10000 }}]"),
        "format = 'cash'\ngames = 3\nhands_per_game = 10\nstack = 1000000\nentrants = [{ bot = 'min-raiser', copies = 6 }]".to_owned(),
    ];
    for event in events {
        let scratch = Scratch::new();
        scratch.run("run", &event, &[]);
        let report = scratch.site(&["--json"]).succeeded().json();
        let bytes: usize = scratch.files("site").values().map(Vec::len).sum();
        assert!(report["bytes"] == bytes && bytes < 20_000_000 && report["hands"] != 0, "{report}");
        scratch.assert_links_hold("site");
    }
}

#[test]
fn the_replayer_and_the_replay_command_show_the_same_equities() {
    let scratch = Scratch::new();
    let entrants = "[{ bot = 'call', copies = 2 }, { bot = 'fold', copies = 2 }, { bot = 'nibbler' }]";
    scratch.run(
        "run",
        &format!("format = 'cash'\ngames = 1\nhands_per_game = 5\nentrants = {entrants}"),
        &[],
    );
    let rows = scratch.rows("run/hands.csv");
    let ids: Vec<&str> = rows.iter().map(|row| &*row["hand_id"]).collect();
    scratch.site(&["--hand", &ids.join(",")]).succeeded();
    let percent = |text: &str| text.rsplit(' ').next().unwrap().trim_end_matches('%').parse::<f64>().unwrap();
    for id in ids {
        let page = scratch.read(&format!("site/hands/{id}.html"));
        let changes: Vec<Map<String, Value>> =
            serde_json::from_str(between(&page, "application/json\">", "</script>")[0]).unwrap();
        let mut frame = Map::new();
        let mut in_replayer: Vec<Vec<f64>> = Vec::new();
        for change in changes {
            let starts_a_street = change.contains_key("board");
            frame.extend(change);
            if starts_a_street {
                let texts = frame["equities"].as_array().unwrap().iter().map(|text| text.as_str().unwrap());
                in_replayer.push(texts.filter(|text| !text.is_empty()).map(percent).collect());
            }
        }
        let story = scratch.arena(&["replay", "run", id]).succeeded().stdout;
        let lines = between(&story, "Equity: ", "\n");
        let in_replay: Vec<Vec<f64>> =
            lines.iter().map(|line| line.split(", ").map(percent).collect()).collect();
        assert_eq!(in_replayer, in_replay, "{story}");
        assert_eq!(in_replay.len(), 4, "{story}");
    }
}
