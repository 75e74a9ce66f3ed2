//! The games that the ACPC protocol can express.

use std::fmt;

use holdem_engine::{GameConfig, GameRules, Structure};
use holdem_sdk::Chips;
use holdem_sdk::host::Level;

use crate::error::{Error, Result};
use crate::text::grouped;

/// Clients count chips in 32 bits, and double a raise to find the next.
const MAX_STACK: u64 = 1_000_000_000;
/// Clients count raises in 8 bits.
const MAX_RAISE_CAP: u32 = 255;

/// A game as an ACPC client knows it. It displays as a game definition file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AcpcGame {
    pub players: usize,
    pub small_blind: u64,
    pub big_blind: u64,
    pub stack: u64,
    /// `None` in no-limit.
    pub raise_cap: Option<u32>,
}

impl AcpcGame {
    /// The competition's own no-limit game, which most clients take for granted.
    pub const USUAL_LEVEL: Level = Level::blinds(Chips(50), Chips(100));
    pub const USUAL_STACK: Chips = Chips(20_000);

    pub fn of(config: &GameConfig) -> Result<Self> {
        let refuse = |what: &str| Err(Error::input(format_args!("an ACPC client cannot play {what}")));
        let GameRules::Cash(rules) = config.rules() else {
            return refuse(
                "a tournament, since the protocol has no stacks; use an event with format = \"cash\"",
            );
        };
        let (level, stack) = (rules.level, config.stacks()[0]);
        let raise_cap = match config.structure() {
            Structure::NoLimit => None,
            Structure::FixedLimit { cap } => Some(cap),
            other => return refuse(&format!("{}; use no-limit or fixed-limit", other.betting())),
        };
        // A fixed-limit client does not expect anyone to run out of chips.
        let least_stack =
            raise_cap.map_or(level.big_blind.0 + 1, |cap| 6 * u64::from(cap) * level.big_blind.0);
        if level != Level::blinds(level.small_blind, level.big_blind) {
            refuse("with antes")
        } else if config.stacks().iter().any(|&other| other != stack) {
            refuse("with unequal stacks; give every entrant the same `stack`")
        } else if raise_cap > Some(MAX_RAISE_CAP) {
            refuse(&format!("with a `raise_cap` above {MAX_RAISE_CAP}"))
        } else if stack.0 < least_stack {
            refuse(&format!("this game with a `stack` below {}", grouped(least_stack)))
        } else if stack.0 > MAX_STACK {
            refuse(&format!("with a `stack` above {}", grouped(MAX_STACK)))
        } else {
            let (small_blind, big_blind) = (level.small_blind.0, level.big_blind.0);
            Ok(Self { players: config.players_per_game(), small_blind, big_blind, stack: stack.0, raise_cap })
        }
    }

    /// By position, from 0. Heads-up, the big blind comes first.
    pub fn blinds(&self) -> Vec<u64> {
        let mut blinds = vec![0; self.players];
        blinds[usize::from(self.players == 2)] = self.small_blind;
        blinds[self.big_blind_position()] = self.big_blind;
        blinds
    }

    pub fn big_blind_position(&self) -> usize {
        usize::from(self.players > 2)
    }
}

impl fmt::Display for AcpcGame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { players, big_blind: step, stack, .. } = *self;
        let list = |chips: Vec<u64>| chips.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
        writeln!(out, "GAMEDEF\n{}", if self.raise_cap.is_some() { "limit" } else { "nolimit" })?;
        writeln!(out, "numPlayers = {players}\nnumRounds = 4\nblind = {}", list(self.blinds()))?;
        match self.raise_cap {
            None => writeln!(out, "stack = {}", list(vec![stack; players]))?,
            Some(cap) => {
                writeln!(out, "raiseSize = {}", list(vec![step, step, 2 * step, 2 * step]))?;
                writeln!(out, "maxRaises = {} {cap} {cap} {cap}", cap - 1)?;
            }
        }
        writeln!(out, "firstPlayer = {} 1 1 1", self.big_blind_position() + 2)?;
        writeln!(out, "numSuits = 4\nnumRanks = 13\nnumHoleCards = 2\nnumBoardCards = 0 3 1 1\nEND GAMEDEF")
    }
}
