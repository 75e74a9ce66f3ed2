//! One street's bets: what it takes to stay in, and how far each betting structure lets it rise.

use holdem_sdk::host::RaiseRange;
use holdem_sdk::{Betting, Chips, Street};

/// A betting structure with its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    /// A player may bet their whole stack.
    NoLimit,
    /// A player may raise by the size of the pot after their call.
    PotLimit,
    /// A bet is one big blind before the turn, and two from the turn on.
    FixedLimit {
        /// The most bets in one street. The big blind counts as the first.
        cap: u32,
    },
}

impl Structure {
    /// The most big blinds that a player can bet from the start of `street` on, with any stack.
    #[doc(hidden)]
    pub fn most_bet_from(self, street: Street) -> f64 {
        match self {
            // Two streets have bets of one big blind, and two have bets of two.
            Self::FixedLimit { cap } => f64::from(cap) * [6.0, 5.0, 4.0, 2.0][street as usize],
            Self::NoLimit | Self::PotLimit => f64::INFINITY,
        }
    }

    /// The usual `cap` of fixed-limit betting.
    pub const DEFAULT_CAP: u32 = 4;

    /// The structure for a kind of betting. Only fixed-limit uses the `cap`.
    pub fn of(betting: Betting, cap: u32) -> Self {
        match betting {
            Betting::PotLimit => Self::PotLimit,
            Betting::FixedLimit => Self::FixedLimit { cap },
            _ => Self::NoLimit,
        }
    }

    /// The kind of betting, as bots are told it.
    pub fn betting(self) -> Betting {
        match self {
            Structure::NoLimit => Betting::NoLimit,
            Structure::PotLimit => Betting::PotLimit,
            Structure::FixedLimit { .. } => Betting::FixedLimit,
        }
    }

    /// The smallest bet before the turn, and from the turn on.
    #[inline]
    pub(super) fn min_bets(self, big_blind: Chips) -> [Chips; 2] {
        [big_blind, if matches!(self, Structure::FixedLimit { .. }) { big_blind * 2 } else { big_blind }]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BettingRound {
    structure: Structure,
    /// The total that a caller must reach.
    pub to_match: Chips,
    /// The size of a full raise.
    step: Chips,
    /// The smallest total that is a full raise.
    full_raise: Chips,
    /// Fixed-limit only: how many bets have counted as full.
    full_bets: u32,
}

impl BettingRound {
    /// `opening` is the largest nominal blind before the flop, and zero later.
    #[inline]
    pub fn open(structure: Structure, step: Chips, opening: Chips) -> Self {
        let full_bets = (opening > Chips::ZERO).into();
        Self { structure, to_match: opening, step, full_raise: opening + step, full_bets }
    }

    /// Starts a street after the first, where the smallest bet is `step`.
    #[inline]
    pub fn start_afresh(&mut self, step: Chips) {
        (self.to_match, self.step, self.full_raise, self.full_bets) = (Chips::ZERO, step, step, 0);
    }

    /// What a player who may raise can raise to, with `bet` in front of them and `stack` behind.
    #[inline(always)]
    pub fn raise_range(&self, bet: Chips, stack: Chips, pot: impl FnOnce() -> Chips) -> RaiseRange {
        let all_in = bet + stack;
        let min = self.full_raise.min(all_in);
        let max = match self.structure {
            Structure::NoLimit => all_in,
            Structure::PotLimit => (self.to_match + pot() + (self.to_match - bet)).clamp(min, all_in),
            Structure::FixedLimit { .. } => min,
        };
        RaiseRange { min, max }
    }

    #[inline]
    pub fn is_capped(&self) -> bool {
        matches!(self.structure, Structure::FixedLimit { cap } if self.full_bets >= cap)
    }

    /// For a player whose last action left `bet` in front of them. Short all-ins reopen the betting
    /// only once they add up to enough.
    #[inline]
    pub fn is_reopened(&self, bet: Chips) -> bool {
        match self.structure {
            Structure::FixedLimit { .. } => (self.to_match - bet) * 2 >= self.step,
            _ => self.to_match - bet >= self.step,
        }
    }

    pub fn raise_to(&mut self, total: Chips) {
        if let Structure::FixedLimit { .. } = self.structure {
            let last_full = self.full_raise - self.step;
            if (total - last_full) * 2 >= self.step {
                self.full_raise = total + self.step;
                self.full_bets += 1;
            }
        } else {
            self.step = self.step.max(total - self.to_match);
            self.full_raise = total + self.step;
        }
        self.to_match = total;
    }
}
