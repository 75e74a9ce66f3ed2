//! What is counted over every hand of a run. Stretches of games are counted apart, and added in order.

use std::cell::OnceCell;
use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::sync::Arc;

use holdem_engine::rules::{POSITIONS, PerPlayer, position_index};
use holdem_engine::stats::WinRate;
use holdem_runner::error::Result;
use holdem_runner::records::EntrantIndex;
use holdem_runner::records::logged_hand::HandRow;
use holdem_runner::saved::{HandLog, SavedRun};
use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Card, Rank};
use rayon::prelude::*;

use super::top_hands::TopHands;

pub(crate) const RANKS: usize = Rank::ALL.len();
pub(crate) const KEPT_EACH_WAY: usize = 5;
/// As many as a heat map can show.
pub(crate) const LEADERS: usize = 16;
/// In hands. These do not depend on the machine, so neither does the order in which floats are added.
const LEAST_STRETCH: u64 = 5_000;
const MAX_STRETCHES: u64 = 32;

#[derive(Clone)]
pub struct HandCounts {
    /// By slot.
    pub profiles: Vec<EntrantCounts>,
    pub pots: TopHands<8>,
    /// What one leader wins from another, by their slots, with the better place first.
    duels: [[WinRate; LEADERS]; LEADERS],
}

#[derive(Clone, Default)]
pub struct EntrantCounts {
    pub by_position: [WinRate; POSITIONS.len()],
    /// As the usual grid has them: aces first, and suited hands above the pairs.
    pub first_moves: [[FirstMoves; RANKS]; RANKS],
    pub wins: TopHands<KEPT_EACH_WAY>,
    pub losses: TopHands<KEPT_EACH_WAY>,
}

#[derive(Clone, Copy, Default)]
pub struct FirstMoves {
    pub raises: u64,
    /// Checks too.
    pub calls: u64,
    pub folds: u64,
}

/// Indexes into [`POSITIONS`], by whether the small blind is dead, the number of players, and the player.
type PositionIndex = [[[usize; MAX_PLAYERS]; MAX_PLAYERS + 1]; 2];

impl HandCounts {
    pub(super) fn blank(entrants: usize) -> Self {
        Self {
            profiles: vec![EntrantCounts::default(); entrants],
            pots: TopHands::default(),
            duels: Default::default(),
        }
    }

    /// `slots` has each entrant's slot, which for a leader is their index in the standings.
    pub(super) fn of(run: &SavedRun, slots: &[usize], entrants: usize) -> Result<Self> {
        let (games, seating) = (run.games(), seating());
        let stretches = (run.hands()?.unwrap_or(0) / LEAST_STRETCH).clamp(1, MAX_STRETCHES) as u32;
        let length = if stretches > 1 && HandLog::can_seek(run)? { games.div_ceil(stretches) } else { games };
        let count = |&first: &u32| {
            let mut counts = Self::blank(entrants);
            HandLog::require(run, first)?.each_row(games.min(first + (length - 1)), |id, row| {
                counts.add(id.game(), row, run.entrant_index(), slots, &seating).map(ControlFlow::Continue)
            })?;
            Ok(counts)
        };
        let (starts, mut all) = (Vec::from_iter((1..=games).step_by(length as usize)), Self::blank(entrants));
        // A few at a time, since each has every profile.
        for wave in starts.chunks(4 * rayon::current_num_threads()) {
            for counts in wave.par_iter().map(count).collect::<Vec<Result<Self>>>() {
                all.merge(counts?);
            }
        }
        Ok(all)
    }

    /// What the leader in one place wins from that in another.
    pub fn duel(&self, place: usize, other: usize) -> WinRate {
        if place < other { self.duels[place][other] } else { self.duels[other][place].reversed() }
    }

    fn add(
        &mut self,
        game: u32,
        row: HandRow<'_>,
        index: &EntrantIndex,
        slots: &[usize],
        seating: &PositionIndex,
    ) -> Result<()> {
        let kept = OnceCell::new();
        let keep = || match kept.get() {
            Some(hand) => Ok(Arc::clone(hand)),
            None => row.to_hand(index).map(|hand| Arc::clone(kept.get_or_init(|| Arc::new(hand)))),
        };
        self.pots.offer(row.pot()?.0, keep)?;

        let slots: PerPlayer<usize> = row.entrants(index)?.iter().map(|&entrant| slots[entrant]).collect();
        let (players, big_blind) = (slots.len(), row.big_blind()?.as_f64());
        let [before, after] = row.stacks(players)?;
        let net = |player: usize| after[player].0 as i64 - before[player].0 as i64;
        let won: PerPlayer<f64> = (0..players).map(|player| net(player) as f64 / big_blind).collect();
        let positions = seating[usize::from(row.dead_small_blind()?)][players];
        let first_letters = row.first_letters(players)?;
        for (player, hole) in row.holes(players)?.into_iter().enumerate() {
            let Some(profile) = self.profiles.get_mut(slots[player]) else { continue };
            profile.by_position[positions[player]].add(game, won[player]);
            let ((line, column), net) = (square_of(hole), net(player));
            let moves = &mut profile.first_moves[line][column];
            match first_letters[player] {
                Some(b'f') => moves.folds += 1,
                Some(b'x' | b'c') => moves.calls += 1,
                Some(_) => moves.raises += 1,
                None => {}
            }
            if net > 0 { &mut profile.wins } else { &mut profile.losses }.offer(net.unsigned_abs(), keep)?;
        }
        self.add_duels(game, &slots, &won);
        Ok(())
    }

    /// Each loss goes to the hand's winners in proportion to their gains.
    fn add_duels(&mut self, game: u32, slots: &[usize], won: &[f64]) {
        let gains: f64 = won.iter().map(|won| won.max(0.0)).sum();
        // For each leader: their share of the gains, and their loss.
        let (mut stakes, mut seated) = ([(0.0, 0.0); LEADERS], 0_u32);
        for (&slot, &won) in slots.iter().zip(won).filter(|&(&slot, _)| slot < LEADERS) {
            stakes[slot] = if won > 0.0 { (won / gains, 0.0) } else { (0.0, -won) };
            seated |= 1 << slot;
        }
        let take_best = |set: &mut u32| {
            let slot = NonZeroU32::new(*set)?.trailing_zeros() as usize;
            *set &= *set - 1;
            Some(slot)
        };
        while let Some(slot) = take_best(&mut seated) {
            let ((share, loss), mut others) = (stakes[slot], seated);
            while let Some(other) = take_best(&mut others) {
                let (other_share, other_loss) = stakes[other];
                self.duels[slot][other].add(game, share * other_loss - other_share * loss);
            }
        }
    }

    fn merge(&mut self, later: Self) {
        self.pots.merge(later.pots);
        for (own, later) in self.duels.as_flattened_mut().iter_mut().zip(later.duels.as_flattened()) {
            own.merge(later);
        }
        for (own, later) in self.profiles.iter_mut().zip(later.profiles) {
            own.by_position.iter_mut().zip(&later.by_position).for_each(|(own, later)| own.merge(later));
            for (own, later) in
                own.first_moves.as_flattened_mut().iter_mut().zip(later.first_moves.as_flattened())
            {
                own.raises += later.raises;
                own.calls += later.calls;
                own.folds += later.folds;
            }
            own.wins.merge(later.wins);
            own.losses.merge(later.losses);
        }
    }
}

fn seating() -> PositionIndex {
    let index = |dead, players, player| {
        if players >= 2 && player < players { position_index(player, players, dead == 1) } else { 0 }
    };
    [0, 1]
        .map(|dead| std::array::from_fn(|players| std::array::from_fn(|player| index(dead, players, player))))
}

fn square_of([first, second]: [Card; 2]) -> (usize, usize) {
    let [a, b] = [first, second].map(|card| RANKS - 1 - card.rank() as usize);
    if first.suit() == second.suit() { (a.min(b), a.max(b)) } else { (a.max(b), a.min(b)) }
}
