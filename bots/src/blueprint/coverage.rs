//! Which hands the strategy plays.

use std::ops::RangeInclusive;

use holdem_sdk::{Betting, Chips};

use super::translation::RealBetting;

/// The effective stacks at which the strategy is played, in whole big blinds. Below them `shark` is better.
pub const DEPTHS: RangeInclusive<u64> = 25..=1_000;

/// What a hand is played under.
#[derive(Clone, Copy, Debug)]
pub struct HandRules {
    /// The betting structure.
    pub betting: Betting,
    /// The small blind and the big blind.
    pub blinds: [Chips; 2],
    /// Whether there is an ante of either kind.
    pub has_antes: bool,
}

impl HandRules {
    /// Whether the strategy plays a hand with these `stacks`, and does not hand it over to another bot.
    pub fn cover(self, stacks: &[Chips]) -> bool {
        self.start(stacks).is_some()
    }

    /// The betting as such a hand begins, if it is covered.
    pub(super) fn start(self, stacks: &[Chips]) -> Option<RealBetting> {
        let (&[first, second], [small, big]) = (stacks, self.blinds) else { return None };
        let is_as_solved = self.betting == Betting::NoLimit && !self.has_antes && small.0 == big.0 / 2;
        (is_as_solved && DEPTHS.contains(&(first.min(second).0 / big.0)))
            .then(|| RealBetting::new(small, big, [first, second]))
    }
}
