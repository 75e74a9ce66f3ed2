//! Pinned results. If one of these fails, a seed no longer plays as it did.
//!
//! If that is meant, raise the bot's version, or `PLAY_VERSION` for a change in the arena itself,
//! and add the line that the failure prints to `tests/golden/runs.txt`. Never edit an old line.
//! A new wasmtime needs no new version of ours, only its own line for the sandbox.

use sha2::{Digest, Sha256};

use crate::guests::{CALLER, Script};
use crate::support::{Scratch, finish, items, python, repository};

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Plays each event, and checks the hash of the logs of play against the line for `subject`.
fn check(scratch: &Scratch, subject: &str, events: &[String]) {
    let mut csv = Vec::new();
    for (index, event) in events.iter().enumerate() {
        scratch.run(&index.to_string(), event, &["--seed", "golden"]);
        let files = scratch.files(&index.to_string());
        csv.extend(
            files
                .into_iter()
                .filter(|(name, _)| name.ends_with(".csv") && name != "standings.csv")
                .flat_map(|(_, bytes)| bytes),
        );
    }
    let key = format!("play-{} {subject}", scratch.json("0/run.json")["play_version"]);
    let wasmtime = scratch.json("0/run.json")["wasmtime_version"].as_str().unwrap().to_owned();
    let key = if subject == "sandbox" { format!("{key}-wasmtime-{wasmtime}") } else { key };
    let lines = std::fs::read_to_string(repository().join("tests/golden/runs.txt")).unwrap();
    let pinned: Vec<_> = lines.lines().filter(|line| line.starts_with(&format!("{key} "))).collect();
    assert_eq!(pinned, [format!("{key} {}", sha256(&csv))]);
}

#[test]
fn each_house_bot_plays_as_its_version_always_has() {
    let compiled = holdem_bots::ALL.iter().map(|bot| (bot.name(), bot.version()));
    for (bot, version) in compiled.chain([("rock", "1")]) {
        let entrants =
            format!("entrants = [{{ bot = '{bot}', copies = 7 }}, {{ bot = 'nibbler', copies = 4 }}]");
        let mut events = vec![
            format!(
                "games = 20\nmax_rounds = 300\nlevels = [{{ small_blind = 10, big_blind = 20 }}, {{ small_blind = 50, big_blind = 100 }}]\n{entrants}"
            ),
            format!("format = 'cash'\nbetting = 'pot-limit'\nseats = 3\ngames = 20\n{entrants}"),
            format!("format = 'cash'\nbetting = 'fixed-limit'\nseats = 6\ngames = 20\n{entrants}"),
        ];
        if bot == "blueprint" {
            events.push(format!("format = 'cash'\nseats = 2\nstack = 2000\ngames = 100\n{entrants}"));
        }
        check(&Scratch::new(), &format!("{bot}-{version}"), &events);
    }
}

#[test]
fn the_director_seats_and_moves_as_it_always_has() {
    let entrants =
        "entrants = [{ bot = 'nibbler', copies = 29 }, { bot = 'unruly', copies = 2, stack = 300 }]";
    let levels = "levels = [{ small_blind = 1, big_blind = 2, ante = 1 }, { small_blind = 9, big_blind = 18, big_blind_ante = 18 }]";
    let mut events = [2, 3, 6, 9]
        .map(|seats| format!("seats = {seats}\ngames = 12\npayouts = [5, 3, 2]\n{levels}\n{entrants}"))
        .to_vec();
    events.push(format!(
        "format = 'cash'\nduplicate = true\nseats = 4\ngames = 140\nhands_per_game = 3\n{entrants}"
    ));
    check(&Scratch::new(), "director", &events);
}

#[test]
fn fuel_and_host_randomness_are_as_they_always_were() {
    // Burns a random amount of fuel near the limit, so any change in a price moves some fault.
    let on_act = "(drop (call $random (i32.const 300) (i32.const 1)))
        (drop (memory.grow (i32.const 0)))
        (memory.fill (i32.const 70000) (i32.const 0) (i32.load8_u (i32.const 300)))
        (call $call)";
    let scratch = Scratch::new();
    scratch.write("edge.wasm", Script { on_act, ..CALLER }.module());
    let event = "format = 'cash'\ngames = 40\nlimits = { fuel = 2_270 }\nentrants = [{ bot = 'edge.wasm' }, { bot = 'call' }]";
    check(&scratch, "sandbox", &[event.to_owned()]);
    let faults = scratch.rows("0/faults.csv");
    assert!(faults.len() > 100 && faults.iter().filter(|fault| fault["kind"] == "sat_out").count() == 40);
    assert!(faults.iter().any(|fault| fault["hand_id"].ends_with("h15")), "some decisions must fit the fuel");
}

#[test]
fn seeds_and_deals_match_the_golden_vectors() {
    for vector in include_str!("../golden/deals.txt").lines().filter(|line| !line.starts_with('#')) {
        let [seed, id, deal_seed, holes, board] = vector.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{vector}")
        };
        let (scratch, players) = (Scratch::new(), holes.split('|').count());
        let event = format!(
            "seats = {players}\ngames = 3\nmax_rounds = 41\nentrants = [{{ bot = 'fold', copies = {} }}]",
            2 * players
        );
        scratch.run("run", &event, &["--seed", seed]);
        let hand = scratch.rows("run/hands.csv").into_iter().find(|hand| hand["hand_id"] == id).unwrap();
        assert_eq!((&*hand["deal_seed"], &*hand["hole_cards"]), (deal_seed, holes));

        let dealt = scratch
            .arena(&["deal", deal_seed, "--players", &players.to_string(), "--json"])
            .succeeded()
            .json();
        assert_eq!(dealt, serde_json::json!({ "hole_cards": items(&hand, "hole_cards"), "board": board }));
    }
}

#[test]
#[ignore = "needs python"]
fn the_python_in_the_docs_deals_every_hand_of_a_run() {
    let page = std::fs::read_to_string(repository().join("docs/reference/seeds.md")).unwrap();
    let program = page.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let scratch = Scratch::new();
    scratch.run("run", "games = 10\nentrants = [{ bot = 'call', copies = 11 }]\nstack = 100", &[]);
    let check = "import csv, sys
for count, row in enumerate(csv.DictReader(open(sys.argv[1])), 1):
    holes, board = deal(row['deal_seed'], row['players'].count('|') + 1)
    assert ('|'.join(holes), board) == (row['hole_cards'], row['board']), row
print(count)";
    let checked =
        finish(python().args(["-c", &format!("{program}\n{check}")]).arg(scratch.path("run/hands.csv")))
            .succeeded();
    assert_eq!(checked.stdout.lines().last().unwrap(), scratch.rows("run/hands.csv").len().to_string());
}
