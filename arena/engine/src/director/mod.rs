//! One game: who sits where, which hand comes next, and how everyone finishes.
//!
//! The director hands out [`Assignment`]s and takes back stacks. It never plays a hand itself.

mod cash;
mod line_ups;
mod places;
#[cfg(test)]
mod properties;
mod room;
mod table;
mod tournament;

use holdem_sdk::host::Level;
use holdem_sdk::{Chips, HandId, Move};

use crate::config::{GameConfig, GameRules};
use crate::prize::Prize;
use crate::rules::{Conduct, PerPlayer, Setup, Structure, Style};
use crate::seeds::{DealSeed, GameSeeds, RunSeed};
use cash::Cash;
use line_ups::LineUps;
pub use table::Seat;
use tournament::Tournament;

/// Starts any game of a run, in any order.
pub struct Schedule<'a> {
    config: &'a GameConfig,
    seed: &'a RunSeed,
    line_ups: LineUps<'a>,
    last_hand: Option<HandId>,
}

/// One game in progress.
pub struct Game<'a> {
    participants: Vec<Participant>,
    /// By participant.
    totals: Vec<Score>,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Tournament(Box<Tournament<'a>>),
    Cash(Cash<'a>),
}

/// One instance of an entrant's bot. In a duplicate game an entrant has one at each table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Participant {
    /// An index into the event's entrants.
    pub entrant: usize,
    /// How opponents know it.
    pub id: u32,
    pub seed: u64,
}

/// A hand that is ready to be dealt. Lists are in player order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub id: HandId,
    pub deal_seed: DealSeed,
    pub level: Level,
    pub dead_small_blind: bool,
    /// How many players had chips when the round began.
    pub remaining: usize,
    pub seats: PerPlayer<Seat>,
    /// Indexes into the game's participants.
    pub participants: PerPlayer<usize>,
    pub stacks: PerPlayer<Chips>,
}

/// What one entrant took from one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub entrant: usize,
    pub hands: u64,
    pub net: i128,
    pub style: Style,
    /// In tournaments only.
    pub finish: Option<Finish>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub place: usize,
    pub prize: Prize,
}

impl<'a> Schedule<'a> {
    pub fn new(config: &'a GameConfig, seed: &'a RunSeed) -> Self {
        let (entrants, seats) = (config.stacks().len(), config.seats());
        let (drawn, free) = if config.is_in_turn() { (entrants - 2, seats - 1) } else { (entrants, seats) };
        Self { config, seed, line_ups: LineUps::new(seed, drawn, free), last_hand: None }
    }

    /// The game of `last_hand` will end with that hand's round.
    pub fn ending_with(self, last_hand: Option<HandId>) -> Self {
        Self { last_hand, ..self }
    }

    /// Game `number`, counted from 1, before its first hand.
    pub fn start(&mut self, number: u32) -> Game<'a> {
        let config = self.config;
        let (kind, participants) = match config.rules() {
            GameRules::Tournament(rules) => {
                // Taken in turn, games 1 and 2 are one tournament, with the first bot and the second.
                let sits_out = config.is_in_turn().then_some(number as usize % 2);
                let seeds =
                    GameSeeds::new(self.seed, if config.is_in_turn() { number.div_ceil(2) } else { number });
                let entrants: Vec<usize> =
                    (0..config.stacks().len()).filter(|&entrant| Some(entrant) != sits_out).collect();
                let (tournament, participants) = Tournament::start(config, rules, number, seeds, &entrants);
                (Kind::Tournament(Box::new(tournament)), participants)
            }
            GameRules::Cash(rules) => {
                let mut line_up = self.line_ups.for_game(number);
                if config.is_in_turn() {
                    line_up = [0].into_iter().chain(line_up.iter().map(|opponent| opponent + 2)).collect();
                }
                let (cash, participants) =
                    Cash::start(config, rules, number, GameSeeds::new(self.seed, number), line_up);
                (Kind::Cash(cash), participants)
            }
        };
        let blank = |&Participant { entrant, .. }| Score {
            entrant,
            hands: 0,
            net: 0,
            style: Style::default(),
            finish: None,
        };
        let mut game = Game { totals: participants.iter().map(blank).collect(), participants, kind };
        if let Some(last_hand) = self.last_hand.filter(|hand| hand.game() == number) {
            game.end_after(last_hand.round());
        }
        game
    }
}

impl Game<'_> {
    pub fn participants(&self) -> &[Participant] {
        &self.participants
    }

    /// The next hand in the order of round and table, or `None` when the game is over. Each must
    /// be finished before the next is asked for.
    pub fn next_hand(&mut self) -> Option<Assignment> {
        let mut hand = Assignment::blank();
        self.assign(&mut hand).then_some(hand)
    }

    /// Makes `hand` the next hand, unless the game is over.
    #[inline]
    pub fn assign(&mut self, hand: &mut Assignment) -> bool {
        match &mut self.kind {
            Kind::Tournament(tournament) => tournament.assign(hand),
            Kind::Cash(cash) => cash.assign(hand),
        }
    }

    #[inline]
    pub fn finish_hand(&mut self, hand: &Assignment, moves: &[Move], stacks_after: &[Chips]) {
        let conduct = Conduct::of(hand.stacks.len(), moves);
        let changes = hand.participants.iter().zip(&hand.stacks).zip(stacks_after);
        for (player, ((&participant, before), after)) in changes.enumerate() {
            let total = &mut self.totals[participant];
            total.hands += 1;
            total.net += i128::from(after.0) - i128::from(before.0);
            conduct.count(player, &mut total.style);
        }
        if let Kind::Tournament(tournament) = &mut self.kind {
            tournament.finish_hand(hand, stacks_after);
        }
    }

    /// No round after this one is dealt. A tournament's survivors are then placed by chips.
    pub fn end_after(&mut self, round: u32) {
        let last_round = match &mut self.kind {
            Kind::Tournament(tournament) => &mut tournament.last_round,
            Kind::Cash(cash) => &mut cash.last_round,
        };
        *last_round = round.min(*last_round);
    }

    /// Once the game is over, its last round if the rules would have had another.
    pub fn cut_short_at(&self) -> Option<u32> {
        match &self.kind {
            Kind::Tournament(tournament) => tournament.cut_short_at(),
            Kind::Cash(cash) => cash.cut_short_at(),
        }
    }

    /// The score of each entrant who took part, in the event's order, once the game is over.
    pub fn scores(&self) -> Vec<Score> {
        let finishes = match &self.kind {
            Kind::Tournament(tournament) => tournament.finishes(),
            Kind::Cash(_) => Vec::new(),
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
        matches!(&self.kind, Kind::Tournament(tournament) if tournament.survivors() > 1)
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

impl Assignment {
    /// Room for [`Game::assign`] to fill.
    pub fn blank() -> Self {
        Self {
            id: HandId::new(0, 0, 0),
            deal_seed: DealSeed::default(),
            level: Level::default(),
            dead_small_blind: false,
            remaining: 0,
            seats: PerPlayer::new(),
            participants: PerPlayer::new(),
            stacks: PerPlayer::new(),
        }
    }

    #[inline]
    pub fn setup(&self, structure: Structure) -> Setup {
        Setup::new(structure, &self.level, &self.stacks, self.dead_small_blind)
    }

    #[inline]
    fn clear_table(&mut self) {
        self.seats.clear();
        self.participants.clear();
        self.stacks.clear();
    }

    /// Deals in the next player.
    #[inline]
    fn seat(&mut self, seat: Seat, participant: usize, stack: Chips) {
        self.seats.push(seat);
        self.participants.push(participant);
        self.stacks.push(stack);
    }
}

/// The numbers from 1 to `count`, in an order that says nothing about who has them.
fn anonymous_ids(seeds: &GameSeeds, count: usize) -> Vec<u32> {
    let mut ids: Vec<u32> = (1..=count as u32).collect();
    seeds.ids().draw(&mut ids, count);
    ids
}
