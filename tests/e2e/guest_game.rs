//! One cash game of a bot named `guest` against two callers, and what it earned there.

use crate::support::{Row, Scratch, items};

pub const HANDS: usize = 30;

pub fn play(module: &[u8]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("guest.wasm", module);
    seat(&scratch, "bot = 'guest.wasm'", "fuel = 2_000_000, memory_mb = 32");
    scratch
}

/// Plays into the folder `run`. `entrant` and `limits` are the insides of TOML tables.
pub fn seat(scratch: &Scratch, entrant: &str, limits: &str) {
    let event = format!(
        "format = 'cash'\ngames = 1\nhands_per_game = {HANDS}\nlimits = {{ {limits} }}\n\
         entrants = [{{ {entrant} }}, {{ bot = 'call', copies = 2 }}]"
    );
    scratch.run("run", &event, &["--allow-commands"]);
    assert_eq!(scratch.rows("run/hands.csv").len(), HANDS);
    assert!(scratch.rows("run/faults.csv").iter().all(|fault| fault["player"] == "guest"));
}

pub fn kinds(scratch: &Scratch) -> Vec<String> {
    scratch.rows("run/faults.csv").into_iter().map(|fault| fault["kind"].clone()).collect()
}

/// The letters of the guest's actions in the whole game.
pub fn letters(scratch: &Scratch) -> String {
    let of_hand = |hand: Row| {
        let number =
            (1 + items(&hand, "players").iter().position(|&name| name == "guest").unwrap()).to_string();
        hand["actions"].split([' ', '/']).filter_map(|token| token.strip_prefix(&number)).collect::<String>()
    };
    scratch.rows("run/hands.csv").into_iter().map(of_hand).collect()
}

pub fn log(scratch: &Scratch) -> String {
    scratch.read("run/logs/1-guest.log")
}

#[track_caller]
pub fn assert_plays_as_a_caller(scratch: &Scratch) {
    assert_eq!(kinds(scratch), [""; 0]);
    assert!(letters(scratch).contains('c') && !letters(scratch).contains('f'));
}

/// The first instance and its ten replacements die, and the bot sits out.
#[track_caller]
pub fn assert_keeps_dying(scratch: &Scratch, kind: &str, detail: &str) {
    assert_eq!(kinds(scratch), [vec![kind; 11], vec!["sat_out"]].concat());
    let first = &scratch.rows("run/faults.csv")[0]["detail"];
    assert!(first.contains(detail), "{first}");
}
