//! How a player plays, as counts that add up over hands.

use std::ops::AddAssign;

use holdem_sdk::{Action, Move, Street};

use super::PerPlayer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    /// Hands in which the player called or raised before the flop, and those in which they raised.
    pub entered: u64,
    pub raised_preflop: u64,
    /// After the flop: bets and raises, and those together with calls and folds.
    pub postflop_raises: u64,
    pub postflop_choices: u64,
    pub showdowns: u64,
}

impl Style {
    /// In one whole hand, in player order.
    #[inline]
    pub fn in_hand(players: usize, moves: &[Move]) -> PerPlayer<Self> {
        let mut styles: PerPlayer<Self> =
            (0..players).map(|_| Self { showdowns: 1, ..Self::default() }).collect();
        let mut live = players;
        for played in moves.iter().filter(|played| played.action() != Action::Check) {
            let style = &mut styles[played.player().index()];
            let (is_fold, is_raise) =
                (played.action() == Action::Fold, matches!(played.action(), Action::RaiseTo(_)));
            if played.street() == Street::Preflop {
                style.entered |= u64::from(!is_fold);
                style.raised_preflop |= u64::from(is_raise);
            } else {
                style.postflop_raises += u64::from(is_raise);
                style.postflop_choices += 1;
            }
            style.showdowns = u64::from(!is_fold);
            live -= usize::from(is_fold);
        }
        if live == 1 {
            styles.iter_mut().for_each(|style| style.showdowns = 0);
        }
        styles
    }
}

impl AddAssign for Style {
    /// Counts that were read from a file may be of any size.
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.entered = self.entered.saturating_add(other.entered);
        self.raised_preflop = self.raised_preflop.saturating_add(other.raised_preflop);
        self.postflop_raises = self.postflop_raises.saturating_add(other.postflop_raises);
        self.postflop_choices = self.postflop_choices.saturating_add(other.postflop_choices);
        self.showdowns = self.showdowns.saturating_add(other.showdowns);
    }
}

#[cfg(test)]
mod tests {
    use holdem_sdk::host::parse_actions;

    use super::*;

    #[test]
    fn each_count_follows_its_definition() {
        let counts = |actions| {
            let row =
                |s: &Style| [s.entered, s.raised_preflop, s.postflop_raises, s.postflop_choices, s.showdowns];
            Style::in_hand(3, &parse_actions(actions, 3).unwrap()).iter().map(row).collect::<Vec<_>>()
        };
        assert_eq!(
            counts("3r60 1c 2c/1x 2r100 3f 1r300 2c/1x 2x/1x 2x"),
            [[1, 0, 1, 1, 1], [1, 0, 1, 2, 1], [1, 1, 0, 1, 0]]
        );
        assert_eq!(counts("3f 1c 2x/1r20 2f"), [[1, 0, 1, 1, 0], [0, 0, 0, 1, 0], [0; 5]]);
    }
}
