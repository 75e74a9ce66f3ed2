//! Holding a tournament's hands back until their round is over, when its finishing places are known.

use std::cmp::Reverse;

use holdem_engine::director::{Director, Finish, GameSchedule, HandAssignment};
use holdem_sdk::Chips;

use crate::records::hands::PlayedHand;

/// Follows the games of a run, one hand ahead of what is written.
pub(super) struct PlaceTracker<'a> {
    schedule: GameSchedule<'a>,
    /// The game in progress, and its next hand.
    game: Option<(Director, HandAssignment)>,
    /// The hands of this round that are to be written.
    round: Vec<HeldHand>,
}

pub(super) struct HeldHand {
    pub text: String,
    /// Each player's entrant, and whether they have chips left.
    players: Vec<(usize, bool)>,
    /// The entrants whose tournament ends with this hand, the lowest place first.
    pub finishes: Vec<(usize, Finish)>,
}

impl<'a> PlaceTracker<'a> {
    pub fn new(schedule: GameSchedule<'a>) -> Self {
        Self { schedule, game: None, round: Vec::new() }
    }

    /// Takes every hand of the run in order, with its `text` if it is to be written. Returns the
    /// hands of a round once it is over.
    pub fn follow(&mut self, played: &PlayedHand<'_>, text: Option<String>) -> Vec<HeldHand> {
        let id = played.assignment.id;
        let (mut game, hand) = self.game.take().unwrap_or_else(|| {
            let mut game = self.schedule.director(id.game());
            let first = game.next_hand().expect("the run has a hand of this game");
            (game, first)
        });
        game.finish_hand(&hand, played.moves, &played.ending.stacks);
        let has_chips = played.ending.stacks.iter().map(|&stack| stack > Chips::ZERO);
        let players = played.entrants.iter().copied().zip(has_chips).collect();
        self.round.extend(text.map(|text| HeldHand { text, players, finishes: Vec::new() }));

        let next = game.next_hand();
        let is_round_over = next.as_ref().is_none_or(|next| next.id.round() != id.round());
        let mut hands = if is_round_over { std::mem::take(&mut self.round) } else { Vec::new() };
        let leaves = |&&(_, has_chips): &&(usize, bool)| !has_chips || next.is_none();
        if hands.iter().any(|hand| hand.players.iter().any(|player| leaves(&player))) {
            // All who are still in will place higher, so the places of those who are out are final.
            let scores = game.scores();
            let finish_of = |&(entrant, _): &(usize, bool)| {
                Some((entrant, scores[scores.partition_point(|score| score.entrant < entrant)].finish?))
            };
            for hand in &mut hands {
                hand.finishes = hand.players.iter().filter(leaves).filter_map(finish_of).collect();
                hand.finishes.sort_by_key(|(_, finish)| Reverse(finish.place));
            }
        }
        self.game = next.map(|next| (game, next));
        hands
    }
}
