//! The situations that trip bots up, each as small events that lead into it.

use holdem_sdk::{Betting, Format};

use crate::director::Assignment;
use crate::error::Result;
use crate::event::{Casting, Event};
use crate::players::Novelty;
use crate::rules::Turn;

pub(super) struct Corner {
    pub name: &'static str,
    /// In each, the bot is the first entrant. The rest are house bots.
    pub events: Vec<Event>,
    pub novelty: Novelty,
    /// Whether a decision is one that this corner is about.
    pub counts: fn(&Assignment, &Turn) -> bool,
}

/// Bots that between them limp, raise, shove and fold.
pub(super) const SPARRING: [&str; 4] = ["call", "textbook", "random", "call"];

const HEADS_UP: &str = r#"format = "cash"
    hands_per_game = 20
    entrants = [{ bot = "call" }, { bot = "random" }, { bot = "textbook" }]"#;
const FULL_TABLE: &str = r#"format = "cash"
    hands_per_game = 27
    stack = 4000
    levels = [{ small_blind = 10, big_blind = 20, ante = 2 }]
    entrants = [{ bot = "call", copies = 3 }, { bot = "textbook", copies = 4 }, { bot = "random", stack = 300 }]"#;
const THREE_DEEP_STACKS: &str = r#"format = "cash"
    hands_per_game = 12
    entrants = [{ bot = "call", stack = 900 }, { bot = "random", stack = 900 }, { bot = "textbook", stack = 900 }]"#;
/// The opponents cover the bot, and are all in whenever they may be.
const AGAINST_SHOVES: &str = r#"format = "cash"
    hands_per_game = 20
    stack = 60
    entrants = [{ bot = "all-in", stack = 500, copies = 2 }]"#;
/// A small blind is dead when the last big blind has just been knocked out.
const KNOCK_OUTS: &str = r#"stack = 100000
    levels = [{ small_blind = 10, big_blind = 20, big_blind_ante = 20 }]
    entrants = [{ bot = "fold", stack = 45, copies = 5 }, { bot = "call", stack = 9000, copies = 3 }]"#;
const TOURNAMENT: &str = r#"hands_per_level = 5
    payouts = [50, 30, 20]
    levels = [{ small_blind = 10, big_blind = 20 }, { small_blind = 25, big_blind = 50, ante = 5 },
              { small_blind = 100, big_blind = 200, big_blind_ante = 200 }]
    entrants = [{ bot = "textbook", copies = 6 }, { bot = "call", copies = 3 }, { bot = "random", copies = 2 }]"#;

/// With a league's `rules`, only what can come up under them, and the rules themselves.
pub(super) fn corners(bot: &Casting, rules: Option<&Event>) -> Result<Vec<Corner>> {
    let usual = rules.map_or(Betting::NoLimit, |rules| rules.structure().betting());
    let most_seats = rules.map_or(9, Event::seats);
    let event = |betting: Betting, seats: usize, settings: &str| {
        let seats = seats.min(most_seats);
        Event::cast_from_toml(&format!("betting = \"{betting}\"\nseats = {seats}\n{settings}"), bot)
    };
    let corner = |name, events: &[(usize, &str)]| {
        let events = events.iter().map(|&(seats, settings)| event(usual, seats, settings));
        events.collect::<Result<_>>().map(|events| Corner::new(name, events))
    };
    let short_stacks = [12, 25, 39, 70].map(|stack| format!("stack = {stack}\n{THREE_DEEP_STACKS}"));

    let mut corners = vec![
        corner("heads-up", &[(2, HEADS_UP)])?,
        corner("full table", &[(9, FULL_TABLE)])?,
        corner("short stack", &short_stacks.each_ref().map(|settings| (4, &**settings)))?,
        Corner {
            counts: |_, turn| turn.raise.is_none(),
            ..corner("closed raising", &[(3, AGAINST_SHOVES)])?
        },
    ];
    if rules.is_none_or(|rules| rules.format() == Format::Tournament && most_seats > 2) {
        corners.push(Corner {
            counts: |hand, _| hand.dead_small_blind,
            ..corner("dead blind", &[(9, KNOCK_OUTS)])?
        });
    }
    for &betting in Betting::ALL.iter().filter(|&&betting| rules.is_none() || betting == usual) {
        let mut events = vec![event(betting, 4, THREE_DEEP_STACKS)?];
        if rules.is_none_or(|rules| rules.format() == Format::Tournament) {
            events.push(event(betting, 6, TOURNAMENT)?);
        }
        corners.push(Corner::new(betting.as_str(), events));
    }
    for (name, novelty) in [("unknown fields", Novelty::Fields), ("unknown messages", Novelty::Messages)] {
        corners.push(Corner { novelty, ..corner(name, &[(4, THREE_DEEP_STACKS)])? });
    }
    corners.extend(rules.map(|rules| Corner::new("the event", vec![rules.clone()])));
    Ok(corners)
}

impl Corner {
    fn new(name: &'static str, events: Vec<Event>) -> Self {
        Self { name, events, novelty: Novelty::Nothing, counts: |_, _| true }
    }
}
