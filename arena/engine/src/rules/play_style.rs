//! How a player plays, as counts that add up over hands.

use std::ops::AddAssign;

use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Action, Move, Street};

use super::PerPlayer;
use super::player_set::PlayerSet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayStyleCounts {
    /// Hands in which the player called or raised before the flop, and those in which they raised.
    pub entered: u64,
    pub raised_preflop: u64,
    /// After the flop: bets and raises, and those together with calls and folds.
    pub postflop_raises: u64,
    pub postflop_choices: u64,
    pub showdowns: u64,
}

/// What everyone did in one whole hand.
#[derive(Default)]
pub struct HandStyles {
    entered: PlayerSet,
    raised_preflop: PlayerSet,
    postflop_raises: [u32; MAX_PLAYERS],
    postflop_choices: [u32; MAX_PLAYERS],
    at_showdown: PlayerSet,
}

impl PlayStyleCounts {
    /// In one whole hand, in player order.
    pub fn in_hand(players: usize, moves: &[Move]) -> PerPlayer<Self> {
        let hand_styles = HandStyles::of(players, moves);
        let mut styles: PerPlayer<Self> = (0..players).map(|_| Self::default()).collect();
        styles.iter_mut().enumerate().for_each(|(player, style)| hand_styles.count(player, style));
        styles
    }
}

impl HandStyles {
    #[inline]
    pub fn of(players: usize, moves: &[Move]) -> Self {
        let (mut hand_styles, mut live) = (Self::default(), PlayerSet::first(players));
        for played in moves.iter().filter(|played| played.action() != Action::Check) {
            let (player, is_raise) = (played.player().index(), matches!(played.action(), Action::RaiseTo(_)));
            if played.street() != Street::Preflop {
                hand_styles.postflop_raises[player] += u32::from(is_raise);
                hand_styles.postflop_choices[player] += 1;
            } else if played.action() != Action::Fold {
                hand_styles.entered.insert(player);
                if is_raise {
                    hand_styles.raised_preflop.insert(player);
                }
            }
            if played.action() == Action::Fold {
                live.remove(player);
            }
        }
        if live.has_several() {
            hand_styles.at_showdown = live;
        }
        hand_styles
    }

    /// Adds what `player` did to their `style`.
    #[inline]
    pub fn count(&self, player: usize, style: &mut PlayStyleCounts) {
        style.entered += u64::from(self.entered.contains(player));
        style.raised_preflop += u64::from(self.raised_preflop.contains(player));
        style.postflop_raises += u64::from(self.postflop_raises[player]);
        style.postflop_choices += u64::from(self.postflop_choices[player]);
        style.showdowns += u64::from(self.at_showdown.contains(player));
    }
}

impl AddAssign for PlayStyleCounts {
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
            let row = |s: &PlayStyleCounts| {
                [s.entered, s.raised_preflop, s.postflop_raises, s.postflop_choices, s.showdowns]
            };
            PlayStyleCounts::in_hand(3, &parse_actions(actions, 3).unwrap())
                .iter()
                .map(row)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            counts("3r60 1c 2c/1x 2r100 3f 1r300 2c/1x 2x/1x 2x"),
            [[1, 0, 1, 1, 1], [1, 0, 1, 2, 1], [1, 1, 0, 1, 0]]
        );
        assert_eq!(counts("3f 1c 2x/1r20 2f"), [[1, 0, 1, 1, 0], [0, 0, 0, 1, 0], [0; 5]]);
    }
}
