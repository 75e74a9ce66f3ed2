//! The game that `compare` and `exploit` play.

use std::path::PathBuf;

use holdem_engine::{CashRules, MAX_COUNT, Structure};
use holdem_sdk::{Betting, Chips};

use crate::error::{Error, Result};
use crate::event::{AcpcGame, BotSpec, EntrantOverrides, Event};
use crate::text::{counted, grouped};

const DEFAULT_STACK_IN_BIG_BLINDS: f64 = 100.0;

/// `Compare` describes each setting.
#[derive(Clone, Debug, Default)]
pub struct GameSettings {
    pub event_file: Option<PathBuf>,
    pub stack_in_big_blinds: Option<f64>,
    pub betting: Option<Betting>,
    pub deals_per_game: Option<u32>,
}

impl GameSettings {
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        self.stack_in_big_blinds.map(check_stack).transpose()?;
        let has_own_rules = self.stack_in_big_blinds.is_some() || self.betting.is_some();
        if self.deals_per_game.is_some_and(|deals| !(1..=MAX_COUNT).contains(&deals)) {
            Err("a game has from 1 to 1,000,000,000 deals")
        } else if has_own_rules && self.event_file.is_some() {
            Err("an event file has its own stack and betting, so they cannot be set as well")
        } else {
            Ok(())
        }
    }

    /// An event of `bots`, followed by the file's own entrants if `keeps_the_listed`.
    pub(crate) fn event(&self, bots: Vec<BotSpec>, keeps_the_listed: bool) -> Result<Event> {
        let has_acpc_client = bots.iter().any(|bot| bot.source.is_acpc_client());
        let overrides = if keeps_the_listed {
            EntrantOverrides::before_the_listed(bots)
        } else {
            EntrantOverrides::only(bots)
        };
        let mut event = match &self.event_file {
            Some(path) => Event::from_file_with(path, &overrides),
            None => self.cash_game(&overrides, has_acpc_client),
        }?;
        if let Some(rules) = event.config_mut().cash_rules_mut() {
            rules.hands_per_game = self.deals_per_game.unwrap_or(rules.hands_per_game);
        }
        Ok(event)
    }

    fn cash_game(&self, overrides: &EntrantOverrides, has_acpc_client: bool) -> Result<Event> {
        let mut rules = CashRules::default();
        let mut stack = DEFAULT_STACK_IN_BIG_BLINDS * rules.level.big_blind.as_f64();
        // A client is never told the blinds or the stacks.
        if has_acpc_client {
            (rules.level, stack) = (AcpcGame::USUAL_LEVEL, AcpcGame::USUAL_STACK.as_f64());
        }
        let stack = self.stack_in_big_blinds.map_or(stack, |depth| depth * rules.level.big_blind.as_f64());
        Event::builder(rules)
            .betting(Structure::of(self.betting.unwrap_or(Betting::NoLimit), Structure::DEFAULT_CAP))
            .stack(Chips(stack.round() as u64))
            .overrides(overrides)
            .build()
    }
}

/// How many whole games fit into `hands`, if each deal is played at two tables.
pub(crate) fn games_within(hands: u64, rules: &CashRules) -> Result<u64> {
    let hands_a_game = 2 * u64::from(rules.hands_per_game);
    if hands < hands_a_game {
        return Err(Error::input(format_args!(
            "{} would be too few for one game, which is {} at two tables, or {} hands",
            counted(hands, "hand"),
            counted(rules.hands_per_game, "deal"),
            grouped(hands_a_game)
        ))
        .with_hint("raise --hands"));
    }
    Ok(hands / hands_a_game)
}

pub fn check_stack(stack: f64) -> Result<f64, &'static str> {
    (0.5..=1e9).contains(&stack).then_some(stack).ok_or("a stack is from 0.5 to 1,000,000,000 big blinds")
}
