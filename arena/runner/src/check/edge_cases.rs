//! The situations that bots often get wrong, each as small events that lead into it.

use holdem_engine::director::HandAssignment;
use holdem_engine::rules::Turn;
use holdem_engine::{CashRules, Prize, Structure, TournamentRules};
use holdem_sdk::host::Level;
use holdem_sdk::{Betting, Chips, Format};

use crate::error::Result;
use crate::event::{AcpcGame, BotSpec, EntrantOverrides, Event, EventBuilder};
use crate::players::ProtocolExtras;

const LEVEL: Level = Level::blinds(Chips(10), Chips(20));

pub(super) struct EdgeCase {
    pub name: &'static str,
    /// In each, the bot is the first entrant. The rest are house bots.
    pub events: Vec<Event>,
    pub extras: ProtocolExtras,
    /// Whether a decision is one that this edge case is about.
    pub counts: fn(&HandAssignment, &Turn) -> bool,
}

/// Bots that between them limp, raise, shove and fold.
pub(super) const TEST_OPPONENTS: [&str; 4] = ["call", "textbook", "random", "call"];

/// The edge cases to test. With `rules`, they are only those that can occur under them, and the event itself.
pub(super) fn edge_cases(bot: &BotSpec, rules: Option<&Event>) -> Result<Vec<EdgeCase>> {
    let is_acpc_client = bot.source.is_acpc_client();
    let bot = &EntrantOverrides::before_the_listed([bot.clone()]);
    if is_acpc_client {
        return Ok(vec![acpc_case(bot, rules)?]);
    }
    let usual = rules.map_or(Betting::NoLimit, |rules| rules.structure().betting());
    let most_seats = rules.map_or(9, |rules| rules.config().seats());
    let has_tournaments = rules.is_none_or(|rules| rules.format() == Format::Tournament);
    let event = |betting: Betting, seats: usize, builder: EventBuilder| {
        let structure = Structure::of(betting, Structure::DEFAULT_CAP);
        builder.betting(structure).seats(seats.min(most_seats)).overrides(bot).build()
    };
    let edge_case =
        |name, seats, builder| event(usual, seats, builder).map(|event| EdgeCase::new(name, vec![event]));
    let short_stacks = [12, 25, 39, 70].map(|stack| event(usual, 4, three_deep_stacks().stack(Chips(stack))));

    let mut edge_cases = vec![
        edge_case("heads-up", 2, heads_up())?,
        edge_case("full table", 9, full_table())?,
        EdgeCase::new("short stack", short_stacks.into_iter().collect::<Result<_>>()?),
        EdgeCase {
            counts: |_, turn| turn.raise.is_none(),
            ..edge_case("closed raising", 3, against_all_ins())?
        },
    ];
    if has_tournaments && most_seats > 2 {
        edge_cases.push(EdgeCase {
            counts: |hand, _| hand.dead_small_blind,
            ..edge_case("dead blind", 9, knock_outs())?
        });
    }
    for &betting in Betting::ALL.iter().filter(|&&betting| rules.is_none() || betting == usual) {
        let mut events = vec![event(betting, 4, three_deep_stacks())?];
        if has_tournaments {
            events.push(event(betting, 6, tournament())?);
        }
        edge_cases.push(EdgeCase::new(betting.as_str(), events));
    }
    for (name, extras) in
        [("unknown fields", ProtocolExtras::Fields), ("unknown messages", ProtocolExtras::Messages)]
    {
        edge_cases.push(EdgeCase { extras, ..edge_case(name, 4, three_deep_stacks())? });
    }
    edge_cases.extend(rules.map(|rules| EdgeCase::new("the event", vec![rules.clone()])));
    Ok(edge_cases)
}

/// An ACPC client knows only one game: the event's, or else the usual one.
fn acpc_case(bot: &EntrantOverrides, rules: Option<&Event>) -> Result<EdgeCase> {
    if let Some(rules) = rules {
        return Ok(EdgeCase::new("the event", vec![rules.clone()]));
    }
    let event = |opponent| {
        let builder = cash(20, AcpcGame::USUAL_LEVEL).stack(AcpcGame::USUAL_STACK);
        builder.entrant(format!("{opponent}-1"), opponent).overrides(bot).build()
    };
    let events = ["call", "random", "textbook", "all-in"].into_iter().map(event);
    Ok(EdgeCase::new("heads-up", events.collect::<Result<_>>()?))
}

fn heads_up() -> EventBuilder {
    against(cash(20, LEVEL), &[("call", 1, 1_000), ("random", 1, 1_000), ("textbook", 1, 1_000)])
}

fn full_table() -> EventBuilder {
    let builder = cash(27, Level { ante: Chips(2), ..LEVEL }).stack(Chips(4_000));
    against(builder, &[("call", 3, 4_000), ("textbook", 4, 4_000), ("random", 1, 300)])
}

fn three_deep_stacks() -> EventBuilder {
    against(cash(12, LEVEL), &[("call", 1, 900), ("random", 1, 900), ("textbook", 1, 900)])
}

/// The opponents cover the bot, and are all in whenever they may be.
fn against_all_ins() -> EventBuilder {
    against(cash(20, LEVEL).stack(Chips(60)), &[("all-in", 2, 500)])
}

/// A small blind is dead when the last big blind has just been knocked out.
fn knock_outs() -> EventBuilder {
    let rules =
        TournamentRules { levels: vec![Level { big_blind_ante: Chips(20), ..LEVEL }], ..Default::default() };
    against(Event::builder(rules).stack(Chips(100_000)), &[("fold", 5, 45), ("call", 3, 9_000)])
}

fn tournament() -> EventBuilder {
    let levels = vec![
        LEVEL,
        Level { ante: Chips(5), ..Level::blinds(Chips(25), Chips(50)) },
        Level { big_blind_ante: Chips(200), ..Level::blinds(Chips(100), Chips(200)) },
    ];
    let payouts = [50.0, 30.0, 20.0].into_iter().filter_map(Prize::from_points).collect();
    let builder =
        Event::builder(TournamentRules { levels, hands_per_level: 5, payouts, ..Default::default() });
    against(builder, &[("textbook", 6, 1_000), ("call", 3, 1_000), ("random", 2, 1_000)])
}

fn cash(hands_per_game: u32, level: Level) -> EventBuilder {
    Event::builder(CashRules { level, hands_per_game, duplicate: false })
}

/// Each opponent is a house bot, its number of copies and their stack.
fn against(mut builder: EventBuilder, opponents: &[(&str, usize, u64)]) -> EventBuilder {
    for &(bot, copies, stack) in opponents {
        for copy in 1..=copies {
            builder = builder.entrant_with_stack(format!("{bot}-{copy}"), bot, Chips(stack));
        }
    }
    builder
}

impl EdgeCase {
    fn new(name: &'static str, events: Vec<Event>) -> Self {
        Self { name, events, extras: ProtocolExtras::Nothing, counts: |_, _| true }
    }
}
