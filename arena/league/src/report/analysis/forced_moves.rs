//! Which checks and folds the arena made for a bot. `faults.csv` names a fault's hand but not its decision, so
//! this goes by the legal actions that the detail lists, and says so where that does not settle it.

use std::collections::HashMap;

use holdem_runner::error::Result;
use holdem_runner::players::FaultKind;
use holdem_runner::records::logged_hand::play_order;
use holdem_runner::saved::SavedRun;
use holdem_sdk::{Action, HandId};

use super::LoggedHand;

pub struct GameFaults {
    by_hand: HashMap<(HandId, usize), Vec<HandFault>>,
    /// By entrant: the hand in which it was replaced for the last time.
    sat_out: HashMap<usize, HandId>,
}

pub struct HandFault {
    pub kind: FaultKind,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forced {
    pub kind: FaultKind,
    pub is_certain: bool,
}

impl GameFaults {
    /// Keeps the faults of the hands that are wanted.
    pub fn of(run: &SavedRun, game: u32, is_wanted: impl Fn(HandId) -> bool) -> Result<Self> {
        let mut faults = Self { by_hand: HashMap::new(), sat_out: HashMap::new() };
        run.each_fault(game..=game, |entrant, id, kind, detail| {
            let Some(kind) = FaultKind::named(kind) else { return };
            if kind == FaultKind::SatOut {
                faults.sat_out.insert(entrant, id);
            }
            if is_wanted(id) {
                faults
                    .by_hand
                    .entry((id, entrant))
                    .or_default()
                    .push(HandFault { kind, detail: detail.to_owned() });
            }
        })?;
        Ok(faults)
    }

    pub fn in_hand(&self, id: HandId, entrant: usize) -> &[HandFault] {
        self.by_hand.get(&(id, entrant)).map_or(&[], Vec::as_slice)
    }

    /// Whether the hand's move of this index was forced.
    pub fn forced(&self, hand: &LoggedHand, index: usize) -> Option<Forced> {
        let played = hand.moves[index];
        let (entrant, action) = (hand.entrants[played.player().index()], played.action());
        if !matches!(action, Action::Fold | Action::Check) {
            return None;
        }
        if self.sat_out.get(&entrant).is_some_and(|&id| play_order(id) < play_order(hand.id)) {
            return Some(Forced { kind: FaultKind::SatOut, is_certain: true });
        }
        let own = hand.moves.iter().filter(|other| other.player() == played.player());
        forced_among(action, &Vec::from_iter(own.map(|other| other.action())), self.in_hand(hand.id, entrant))
    }
}

impl HandFault {
    /// What the arena played, if the detail shows that the fault came at a decision.
    fn forced_action(&self) -> Option<Action> {
        let (_, legal) = self.detail.rsplit_once("; legal: ")?;
        Some(if legal.contains("check") { Action::Check } else { Action::Fold })
    }

    /// True if the detail is withheld, or if the bot may have been out for the rest of the hand.
    fn may_force_others(&self) -> bool {
        if self.detail.ends_with(", during hand_end") {
            return false;
        }
        let is_between_decisions = [", during ", ", after replying", ", while starting"]
            .iter()
            .any(|words| self.detail.contains(words));
        matches!(self.kind, FaultKind::SatOut | FaultKind::Fuel)
            || !is_between_decisions && self.forced_action().is_none()
    }
}

/// `actions` and `faults` are all of one player's in a hand.
fn forced_among(action: Action, actions: &[Action], faults: &[HandFault]) -> Option<Forced> {
    let count = |wanted: &[Action]| actions.iter().filter(|played| wanted.contains(played)).count();
    let causes = faults.iter().filter(|fault| fault.forced_action() == Some(action));
    let refused = faults.iter().filter(|fault| fault.kind == FaultKind::Illegal);
    let is_certain = causes.clone().count() >= count(&[action])
        || refused.count() >= count(&[Action::Check, Action::Fold]);
    let cause = causes.chain(faults.iter().filter(|fault| fault.may_force_others())).next()?;
    Some(Forced { kind: cause.kind, is_certain })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the check and the fold of a hand that has one of each were certainly forced.
    fn certainty(kind: FaultKind, detail: &str) -> [Option<bool>; 2] {
        let actions = [Action::Check, Action::Fold];
        let faults = [HandFault { kind, detail: detail.to_owned() }];
        actions.map(|action| forced_among(action, &actions, &faults).map(|forced| forced.is_certain))
    }

    #[test]
    fn a_move_is_called_forced_only_as_far_as_the_log_shows() {
        assert_eq!(certainty(FaultKind::Crash, "it exited; legal: fold, call 20"), [None, Some(true)]);
        assert_eq!(
            certainty(FaultKind::Crash, "it exited; legal: check, raise 40 to 90"),
            [Some(true), None]
        );
        assert_eq!(certainty(FaultKind::Fuel, "it ran out, during hand_end"), [None, None]);
        assert_eq!(certainty(FaultKind::Crash, "(withheld)"), [Some(false), Some(false)]);
    }
}
