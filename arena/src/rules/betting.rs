//! One street's bets: what it takes to stay in, and how far each betting structure lets it rise.

use holdem_sdk::host::{MAX_PLAYERS, RaiseRange};
use holdem_sdk::{Betting, Chips};

/// A betting structure with its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "these are poker's own names")]
pub(crate) enum Structure {
    NoLimit,
    PotLimit,
    /// At most `cap` bets a street, the big blind being the first.
    FixedLimit {
        cap: u32,
    },
}

impl Structure {
    pub fn betting(self) -> Betting {
        match self {
            Structure::NoLimit => Betting::NoLimit,
            Structure::PotLimit => Betting::PotLimit,
            Structure::FixedLimit { .. } => Betting::FixedLimit,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Round {
    structure: Structure,
    /// The total that a caller must reach.
    pub to_match: Chips,
    /// The size of a full raise.
    step: Chips,
    /// Fixed-limit only: the total of the last bet that counted as full, and how many have.
    last_full: Chips,
    full_bets: u32,
    /// `to_match` as it stood after each player's last action.
    acted_at: [Option<Chips>; MAX_PLAYERS],
}

impl Round {
    /// `opening` is the largest nominal blind before the flop, and zero later.
    #[inline]
    pub fn open(structure: Structure, step: Chips, opening: Chips) -> Self {
        Self {
            structure,
            to_match: opening,
            step,
            last_full: opening,
            full_bets: (opening > Chips::ZERO).into(),
            acted_at: [None; MAX_PLAYERS],
        }
    }

    /// What `player` may raise to with `bet` in front of them and `stack` behind.
    #[inline]
    pub fn raise_range(&self, player: usize, bet: Chips, stack: Chips, pot: Chips) -> Option<RaiseRange> {
        let all_in = bet + stack;
        if all_in <= self.to_match || !self.is_open_to(player) {
            return None;
        }
        let full = self.to_match + self.step;
        let (min, max) = match self.structure {
            Structure::NoLimit => (full, all_in),
            Structure::PotLimit => (full, full.max(self.to_match + pot + (self.to_match - bet))),
            Structure::FixedLimit { .. } => (self.last_full + self.step, self.last_full + self.step),
        };
        Some(RaiseRange { min: min.min(all_in), max: max.min(all_in) })
    }

    /// Short all-ins reopen the betting only once they add up to enough.
    #[inline]
    fn is_open_to(&self, player: usize) -> bool {
        let raised_since = self.acted_at[player].map(|then| self.to_match - then);
        match self.structure {
            Structure::FixedLimit { cap } => {
                self.full_bets < cap && raised_since.is_none_or(|raised| raised * 2 >= self.step)
            }
            _ => raised_since.is_none_or(|raised| raised >= self.step),
        }
    }

    pub fn raise_to(&mut self, total: Chips) {
        match self.structure {
            Structure::FixedLimit { .. } if (total - self.last_full) * 2 >= self.step => {
                self.last_full = total;
                self.full_bets += 1;
            }
            Structure::FixedLimit { .. } => {}
            _ => self.step = self.step.max(total - self.to_match),
        }
        self.to_match = total;
    }

    #[inline]
    pub fn note_action_by(&mut self, player: usize) {
        self.acted_at[player] = Some(self.to_match);
    }
}
