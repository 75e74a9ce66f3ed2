//! A whole tournament or cash game that a caller steps, hand by hand.

use holdem_sdk::{Action, Move, Position};

use crate::config::{ConfigError, GameConfig, MAX_COUNT, require};
use crate::director::{Director, GameSchedule, HandAssignment, Participant, Score};
use crate::rules::{ActionError, PerPlayer};
use crate::seeds::RunSeed;
use crate::table::Table;

/// A tournament or a cash game. It seats the players, raises the blinds, deals and keeps the scores.
///
/// One hand is in play at a time, even when there are several tables.
#[derive(Clone, Debug)]
pub struct Game {
    director: Director,
    assignment: HandAssignment,
    table: Table,
    /// Whether the table has a hand that is not in the scores yet.
    has_open_hand: bool,
}

impl Game {
    /// Game `number`, counted from 1, with the seats and cards that `arena run` gives it from `seed`.
    pub fn new(config: &GameConfig, seed: &str, number: u32) -> Result<Self, ConfigError> {
        require((1..=MAX_COUNT).contains(&number), "games are numbered from 1 to 1,000,000,000")?;
        let seed = RunSeed::new(seed).map_err(|cause| ConfigError(cause.to_string()))?;
        Ok(Self::start(&mut GameSchedule::new(config, &seed), number))
    }

    /// Everyone who plays. Give each of them a bot of their own.
    #[inline]
    pub fn participants(&self) -> &[Participant] {
        self.director.participants()
    }

    /// The hand in play. If the last one is over, it is scored and the next is dealt. Returns `None`
    /// once the game is over.
    ///
    /// A new hand may be over at once, if the blinds leave nobody with a choice.
    pub fn next_hand(&mut self) -> Option<&Table> {
        if self.table.turn().is_some() {
            return Some(&self.table);
        }
        if std::mem::take(&mut self.has_open_hand) {
            self.director.finish_hand(&self.assignment, self.table.moves(), &self.table.ending().stacks);
        }
        self.has_open_hand = self.director.assign(&mut self.assignment);
        if !self.has_open_hand {
            return None;
        }
        let participants = self.director.participants();
        let ids = self.assignment.participants.iter().map(|&index| participants[index].id);
        self.table.start(&self.assignment, ids);
        Some(&self.table)
    }

    /// The hand that [`Self::next_hand`] last gave. Before the first hand, it has no players.
    #[inline]
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Who has a position in this hand, as an index into [`Self::participants`].
    ///
    /// # Panics
    /// If the hand has no such position.
    pub fn participant_at(&self, position: Position) -> usize {
        self.assignment.participants[position.index()]
    }

    /// Plays `action` for the player who is due, as [`Table::apply`] does.
    pub fn apply(&mut self, action: Action) -> Result<Move, ActionError> {
        self.table.apply(action)
    }

    /// The result of each entrant who plays, by entrant, from the hands that have been scored. In a
    /// tournament that is not over, those who are still in are placed by their chips.
    pub fn scores(&self) -> Vec<Score> {
        self.director.scores()
    }
}

/// For the arena's own crates.
#[doc(hidden)]
impl Game {
    pub fn start(schedule: &mut GameSchedule<'_>, number: u32) -> Self {
        let table = Table::empty(schedule.config().structure());
        Self {
            director: schedule.director(number),
            assignment: HandAssignment::blank(),
            table,
            has_open_hand: false,
        }
    }

    pub fn director(&self) -> &Director {
        &self.director
    }

    #[inline]
    pub fn assignment(&self) -> &HandAssignment {
        &self.assignment
    }

    /// The entrant in each position of the latest hand.
    #[inline]
    pub fn entrants(&self) -> PerPlayer<usize> {
        self.assignment.participants.iter().map(|&index| self.participants()[index].entrant).collect()
    }

    #[inline]
    pub fn hand_mut(&mut self) -> (&HandAssignment, &mut Table) {
        (&self.assignment, &mut self.table)
    }

    /// Drops the hand in play, as if it had not been dealt.
    pub fn skip_hand(&mut self) {
        self.table = Table::empty(self.table.betting().structure());
        self.has_open_hand = false;
    }

    /// Deals no round after this one.
    pub fn end_after_this_round(&mut self) {
        self.director.end_after(self.assignment.id.round());
    }
}
