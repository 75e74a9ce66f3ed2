//! Plays each hand in `scenarios.toml`.

use std::collections::BTreeMap;

use holdem_sdk::host::{Level, parse_actions};
use holdem_sdk::{Action, Chips, parse_cards};
use serde::Deserialize;

use super::*;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenario {
    betting: Option<String>,
    blinds: Option<[u64; 2]>,
    #[serde(default)]
    ante: u64,
    #[serde(default)]
    big_blind_ante: u64,
    #[serde(default)]
    dead_small_blind: bool,
    stacks: Vec<u64>,
    cards: Option<String>,
    board: Option<String>,
    #[serde(default)]
    actions: String,
    due: Option<String>,
    after: Option<Vec<u64>>,
    pots: Option<Vec<u64>>,
    pot: Option<u64>,
    shown: Option<Vec<usize>>,
    dealt: Option<usize>,
}

impl Scenario {
    fn hand(&self) -> Hand {
        let structure = match self.betting.as_deref() {
            None => Structure::NoLimit,
            Some("pot-limit") => Structure::PotLimit,
            Some("fixed-limit") => Structure::FixedLimit { cap: 4 },
            Some(other) => panic!("unknown betting {other}"),
        };
        let [small_blind, big_blind] = self.blinds.unwrap_or([10, 20]).map(Chips);
        let level = Level {
            small_blind,
            big_blind,
            ante: Chips(self.ante),
            big_blind_ante: Chips(self.big_blind_ante),
        };
        let stacks: Vec<Chips> = self.stacks.iter().copied().map(Chips).collect();
        Hand::new(&Setup::new(structure, &level, &stacks, self.dead_small_blind))
    }

    fn deal(&self) -> Deal {
        let holes =
            parse_cards(self.cards.as_deref().unwrap_or("AsAh KsKh QsQh JsJh TsTh 9s9h 8s8h 7s7h 6s6h 5s5h"))
                .unwrap();
        let board = parse_cards(self.board.as_deref().unwrap_or("2c2d3c3d4s")).unwrap();
        Deal::new(&holes.as_chunks().0[..self.stacks.len()], board.try_into().unwrap()).unwrap()
    }
}

#[test]
fn every_scenario_plays_as_written() {
    let scenarios: BTreeMap<String, Scenario> = toml::from_str(include_str!("scenarios.toml")).unwrap();
    for (name, scenario) in scenarios {
        let mut hand = scenario.hand();
        for written in parse_actions(&scenario.actions, scenario.stacks.len()).unwrap() {
            assert_eq!(hand.act(written.action()), Ok(written), "{name}");
        }
        assert_eq!(hand.turn().map(|turn| format!("{}: {turn}", turn.player)), scenario.due, "{name}");
        if scenario.due.is_some() {
            continue;
        }
        let ending = showdown(&hand, &scenario.deal());
        let pots: Vec<u64> = hand.pots().pots.iter().map(|pot| pot.chips.0).collect();
        let shown: Vec<usize> = ending.shown.iter().map(|player| player.number()).collect();
        assert_eq!(Some(ending.stacks.iter().map(|stack| stack.0).collect()), scenario.after, "{name}");
        assert!(scenario.pots.is_none_or(|expected| expected == pots), "{name}: pots {pots:?}");
        assert!(scenario.pot.is_none_or(|expected| expected == ending.pot.0), "{name}: pot {}", ending.pot);
        assert!(scenario.shown.is_none_or(|expected| expected == shown), "{name}: shown {shown:?}");
        assert!(
            scenario.dealt.is_none_or(|expected| expected == hand.street().board_len()),
            "{name}: {}",
            hand.street()
        );
    }
}

#[test]
fn a_raising_war_ends_after_ten_thousand_raises() {
    let scenario: Scenario = toml::from_str("stacks = [100_000_000_000, 100_000_000_000]").unwrap();
    let (mut hand, mut raises) = (scenario.hand(), 0);
    while let Some(&turn) = hand.turn() {
        raises += u32::from(turn.raise.is_some());
        hand.act(turn.raise.map_or(Action::Call, |range| Action::RaiseTo(range.min))).unwrap();
    }
    assert_eq!((raises, hand.pot()), (10_000, Chips(2 * 20 * 10_001)));
}
