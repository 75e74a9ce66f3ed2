//! The sandbox's `eval7` against the real one.

use std::collections::BTreeSet;
use std::fs;

use super::{assert_has, with_tools};
use crate::support::{Scratch, finish, python, repository};

/// Plays `bot.py` for so many games of one hand, and returns the lines of its log.
fn logged(scratch: &Scratch, out: &str, games: u32) -> Vec<String> {
    let event = format!(
        "format = 'cash'\nseed = 'eval7'\nduplicate = false\ngames = {games}\nhands_per_game = 1\n\
         entrants = [{{ name = 'mine', bot = 'bot.py' }}, {{ bot = 'call' }}]"
    );
    scratch.write("event.toml", event);
    finish(with_tools(&mut scratch.command(&["run", "event.toml", "--out", out]))).succeeded();
    assert_eq!(scratch.rows(&format!("{out}/faults.csv")), []);
    let log = scratch.read(&format!("{out}/logs/1-mine.log"));
    log.lines().map(|line| line.split_once(' ').map_or("", |(_, text)| text).to_owned()).collect()
}

#[test]
#[ignore = "needs eval7"]
fn it_agrees_with_the_real_one_on_100_000_hands_and_on_decks_ranges_and_equity() {
    let script = repository().join("tests/bots/eval7/report.py");
    let real = finish(python().arg("-B").arg(&script)).succeeded().stdout;
    let count = |start| real.lines().filter(|line| line.starts_with(start)).count();
    assert!(count("('values', 1000,") == 100 && count("('range',") > 100 && count("('about',") == 12);
    assert_has(&real, "'Straight Flush'");

    let scratch = Scratch::new();
    scratch.write("bot.py", fs::read(script).unwrap());
    let ours = logged(&scratch, "run", 1);
    let estimate = |line: &str| line.strip_prefix("('about', ")?.trim_end_matches(')').parse::<f64>().ok();
    for (ours, real) in ours.iter().zip(real.lines()) {
        match (estimate(ours), estimate(real)) {
            (Some(ours), Some(real)) => assert!((ours - real).abs() < 0.01, "{ours} {real}"),
            _ => assert_eq!(ours, real),
        }
    }
    assert_eq!(ours.len(), real.lines().count());
}

#[test]
#[ignore = "needs python"]
fn its_randomness_follows_the_games_seed_and_its_exact_equity_counts_every_board() {
    let scratch = Scratch::new();
    let source = r#"
import copy, eval7, holdem
hole, turn = ([eval7.Card(name) for name in text.split()] for text in ("Ah Kh", "7h 2h 9s Jc"))
assert abs(eval7.py_hand_vs_range_exact(hole, eval7.HandRange("77"), turn) - 7 / 44) < 1e-7
assert eval7.py_hand_vs_range_exact(hole, eval7.HandRange("AhQh"), turn) == 0.5
assert copy.deepcopy(hole) == hole
class Mine(holdem.Bot):
    def game_start(self, game):
        print(eval7.Deck().sample(7))
        print(eval7.py_hand_vs_range_monte_carlo(hole, eval7.HandRange("22+"), [], 99_999))
    def act(self, view): return holdem.CALL
holdem.run(Mine)"#;
    scratch.write("bot.py", source);
    let lines = logged(&scratch, "first", 3);
    assert_eq!(lines.iter().collect::<BTreeSet<_>>().len(), 6, "{lines:?}");
    assert_eq!(logged(&scratch, "second", 3), lines);
}
