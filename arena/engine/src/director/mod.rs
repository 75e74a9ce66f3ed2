//! One game: who sits where, which hand comes next, and how everyone finishes.
//!
//! The director hands out [`HandAssignment`]s and takes back stacks. It never plays a hand itself.

mod assignment;
mod cash;
mod line_ups;
mod places;
mod players_and_scores;
#[cfg(test)]
mod properties;
mod schedule;
mod table_balancing;
mod table_seats;
mod tournament;

use holdem_sdk::{Chips, Move};

use crate::rules::HandStyles;
pub use assignment::HandAssignment;
use cash::CashGame;
pub use players_and_scores::{Finish, Participant, Score};
pub use schedule::GameSchedule;
pub use table_seats::Seat;
use tournament::Tournament;

/// The seats, blinds and scores of one game in progress.
#[derive(Clone, Debug)]
pub struct Director {
    participants: Vec<Participant>,
    /// By participant.
    totals: Vec<Score>,
    kind: GameKind,
}

#[derive(Clone, Debug)]
enum GameKind {
    Tournament(Box<Tournament>),
    Cash(CashGame),
}

impl Director {
    fn new(participants: Vec<Participant>, kind: GameKind) -> Self {
        let blank = |&Participant { entrant, .. }| Score { entrant, ..Score::default() };
        Self { totals: participants.iter().map(blank).collect(), participants, kind }
    }

    #[inline]
    pub fn participants(&self) -> &[Participant] {
        &self.participants
    }

    /// The next hand in the order of round and table, or `None` when the game is over. Each must
    /// be finished before the next is asked for.
    pub fn next_hand(&mut self) -> Option<HandAssignment> {
        let mut hand = HandAssignment::blank();
        self.assign(&mut hand).then_some(hand)
    }

    /// Makes `hand` the next hand, unless the game is over.
    #[inline]
    pub fn assign(&mut self, hand: &mut HandAssignment) -> bool {
        match &mut self.kind {
            GameKind::Tournament(tournament) => tournament.assign(hand),
            GameKind::Cash(cash) => cash.assign(hand),
        }
    }

    #[inline]
    pub fn finish_hand(&mut self, hand: &HandAssignment, moves: &[Move], stacks_after: &[Chips]) {
        let hand_styles = HandStyles::of(hand.stacks.len(), moves);
        let changes = hand.participants.iter().zip(&hand.stacks).zip(stacks_after);
        for (player, ((&participant, before), after)) in changes.enumerate() {
            let total = &mut self.totals[participant];
            total.hands += 1;
            total.net += i128::from(after.0) - i128::from(before.0);
            hand_styles.count(player, &mut total.style);
        }
        if let GameKind::Tournament(tournament) = &mut self.kind {
            tournament.finish_hand(hand, stacks_after);
        }
    }

    /// No round after this one is dealt. A tournament's survivors are then placed by chips.
    pub fn end_after(&mut self, round: u32) {
        let last_round = match &mut self.kind {
            GameKind::Tournament(tournament) => &mut tournament.last_round,
            GameKind::Cash(cash) => &mut cash.last_round,
        };
        *last_round = round.min(*last_round);
    }

    /// Once the game is over, its last round if the rules would have had another.
    pub fn cut_short_at(&self) -> Option<u32> {
        match &self.kind {
            GameKind::Tournament(tournament) => tournament.cut_short_at(),
            GameKind::Cash(cash) => cash.cut_short_at(),
        }
    }

    /// The score of each entrant who took part, in the event's order, once the game is over.
    pub fn scores(&self) -> Vec<Score> {
        let finishes = match &self.kind {
            GameKind::Tournament(tournament) => tournament.finishes(),
            GameKind::Cash(_) => Vec::new(),
        };
        let score =
            |(index, &total): (usize, &Score)| Score { finish: finishes.get(index).copied(), ..total };
        let mut scores: Vec<Score> = self.totals.iter().enumerate().map(score).collect();
        scores.sort_by_key(|score| score.entrant);
        // An entrant's tables in a duplicate game make one score.
        scores.dedup_by(|other, kept| {
            let same = other.entrant == kept.entrant;
            if same {
                kept.hands += other.hands;
                kept.net += other.net;
                kept.style += other.style;
            }
            same
        });
        scores
    }

    /// Whether a tournament still has more than one player with chips.
    pub fn has_several_survivors(&self) -> bool {
        matches!(&self.kind, GameKind::Tournament(tournament) if tournament.survivors() > 1)
    }

    /// Adds up `counts`, which is by participant, for each of the game's `scores`.
    pub fn by_score(&self, scores: &[Score], counts: &[u64]) -> Vec<u64> {
        let mut totals = vec![0; scores.len()];
        for (participant, count) in self.participants.iter().zip(counts) {
            totals[scores.partition_point(|score| score.entrant < participant.entrant)] += count;
        }
        totals
    }
}
