//! What one opponent has done so far in this game, and what kind of player that makes them.

use holdem_sdk::{Action, Move, Street};

/// How often an ordinary player folds to a bet, and bets or raises when due.
const USUAL_FOLDS: f64 = 0.42;
const USUAL_RAISES: f64 = 0.22;
/// Who folds to fewer bets than this pays off any size.
const CALLER_FOLDS: f64 = 0.15;
/// Who bets or raises more often than this cannot have a good hand each time.
const WILD_RAISES: f64 = 0.4;
const MOST_CREDIT: f64 = 2.0;
/// Each figure starts at the ordinary one, which counts as this many sightings.
const GUESS_WEIGHT: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub(super) struct OpponentStats {
    folds_by_street: [Count; 4],
    folds_postflop: Count,
    raises: Count,
}

/// How often something was done, of the times that it could have been.
#[derive(Clone, Copy, Default)]
struct Count {
    times: u32,
    chances: u32,
}

impl OpponentStats {
    pub fn count(&mut self, played: &Move, faced_a_bet: bool) {
        self.raises.add(matches!(played.action(), Action::RaiseTo(_)));
        if faced_a_bet {
            self.folds_by_street[played.street() as usize].add(played.action() == Action::Fold);
            if played.street() != Street::Preflop {
                self.folds_postflop.add(played.action() == Action::Fold);
            }
        }
    }

    /// The chance of a fold to a bet on `street`.
    pub fn folds(&self, street: Street) -> f64 {
        self.folds_by_street[street as usize].rate(USUAL_FOLDS)
    }

    pub fn is_caller(&self) -> bool {
        self.folds_postflop.rate(USUAL_FOLDS) < CALLER_FOLDS
    }

    pub fn is_wild(&self) -> bool {
        self.raises.rate(USUAL_RAISES) > WILD_RAISES
    }

    /// How much the action says, where an ordinary player's says 1. The more often it is made, the less.
    pub fn credit(&self, action: Action) -> f64 {
        let rarity = match action {
            Action::RaiseTo(_) => USUAL_RAISES / self.raises.rate(USUAL_RAISES),
            _ => self.folds_postflop.rate(USUAL_FOLDS) / USUAL_FOLDS,
        };
        rarity.min(MOST_CREDIT)
    }
}

impl Count {
    fn add(&mut self, did: bool) {
        self.times = self.times.saturating_add(did.into());
        self.chances = self.chances.saturating_add(1);
    }

    fn rate(self, guess: f64) -> f64 {
        (f64::from(self.times) + guess * GUESS_WEIGHT) / (f64::from(self.chances) + GUESS_WEIGHT)
    }
}
