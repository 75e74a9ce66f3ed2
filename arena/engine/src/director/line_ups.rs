//! Who plays each cash game when there are more entrants than seats.
//!
//! Entrants queue up, and nobody plays again until all have had their turn. From the queue each
//! seat goes to whoever has met the table least. That needs history, so line-ups come in cycles
//! that start afresh: any game can be found without working through a whole long run.

use holdem_sdk::Rng;
use num_integer::Integer;

use crate::rules::PerPlayer;
use crate::seeds::RunSeed;

/// How often a cycle has each pair meet. Within a cycle, pairs stay within a few meetings of each
/// other, and each new cycle adds a little to that.
const MEETINGS_A_CYCLE: usize = 50;
/// Counting meetings takes the square of the field. Beyond this, chance spreads them.
const MAX_COUNTED_ENTRANTS: usize = 256;

pub(super) struct LineUps<'a> {
    seed: &'a RunSeed,
    entrants: usize,
    seats: usize,
    cycle: Option<LineUpCycle>,
}

/// A cycle, as far as it has been drawn.
struct LineUpCycle {
    number: u32,
    games_drawn: usize,
    entrants: usize,
    rng: Rng,
    queue: Vec<usize>,
    /// For each pair, in both orders. Empty if they are not counted.
    meetings: Vec<u32>,
}

impl<'a> LineUps<'a> {
    pub fn new(seed: &'a RunSeed, entrants: usize, seats: usize) -> Self {
        Self { seed, entrants, seats, cycle: None }
    }

    pub fn for_game(&mut self, game: u32) -> PerPlayer<usize> {
        let (entrants, seats) = (self.entrants, self.seats);
        if entrants <= seats {
            return (0..entrants).collect();
        }
        let (cycles_before, games_before) = (game as usize - 1).div_rem(&self.games_a_cycle());
        let number = cycles_before as u32 + 1;
        self.cycle.take_if(|cycle| cycle.number != number || cycle.games_drawn > games_before);
        let cycle =
            self.cycle.get_or_insert_with(|| LineUpCycle::new(number, entrants, self.seed.line_ups(number)));
        while cycle.games_drawn < games_before {
            cycle.draw(seats);
        }
        cycle.draw(seats)
    }

    /// Always a length at which everyone has played exactly equally often.
    fn games_a_cycle(&self) -> usize {
        let (entrants, seats) = (self.entrants, self.seats);
        let pairs = |count: usize| count * (count - 1) / 2;
        let wanted = if entrants <= MAX_COUNTED_ENTRANTS {
            MEETINGS_A_CYCLE * pairs(entrants) / pairs(seats).max(1)
        } else {
            1
        };
        wanted.next_multiple_of(entrants / entrants.gcd(&seats))
    }
}

impl LineUpCycle {
    fn new(number: u32, entrants: usize, rng: Rng) -> Self {
        let meetings = vec![0; if entrants <= MAX_COUNTED_ENTRANTS { entrants * entrants } else { 0 }];
        Self { number, games_drawn: 0, entrants, rng, queue: Vec::new(), meetings }
    }

    fn draw(&mut self, seats: usize) -> PerPlayer<usize> {
        let (entrants, counted, mut seated) = (self.entrants, !self.meetings.is_empty(), PerPlayer::new());
        while seated.len() < seats {
            if self.queue.is_empty() {
                self.queue.extend(0..entrants);
                self.rng.draw(&mut self.queue, entrants);
            }
            let mut candidates =
                (0..self.queue.len()).rev().filter(|&place| !seated.contains(&self.queue[place]));
            let met = |&place: &usize| {
                seated.iter().map(|other| self.meetings[other * entrants + self.queue[place]]).sum::<u32>()
            };
            let place =
                if counted && !seated.is_empty() { candidates.min_by_key(met) } else { candidates.next() };
            let chosen = self.queue.swap_remove(place.expect("there are more entrants than seats"));
            for other in seated.iter().filter(|_| counted) {
                self.meetings[other * entrants + chosen] += 1;
                self.meetings[chosen * entrants + other] += 1;
            }
            seated.push(chosen);
        }
        self.games_drawn += 1;
        seated
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn after_any_number_of_games_turns_differ_by_at_most_one() {
        let seed = RunSeed::new("turns").unwrap();
        for (entrants, seats) in [(3, 2), (7, 6), (10, 9), (12, 6), (31, 4), (301, 9)] {
            let (mut line_ups, mut turns) = (LineUps::new(&seed, entrants, seats), vec![0; entrants]);
            for game in 1..=700 {
                let line_up: BTreeSet<usize> = line_ups.for_game(game).into_iter().collect();
                assert_eq!(line_up.len(), seats);
                line_up.into_iter().for_each(|entrant| turns[entrant] += 1);
                assert!(
                    turns.iter().max().unwrap() - turns.iter().min().unwrap() <= 1,
                    "{entrants} after {game}"
                );
            }
        }
    }

    #[test]
    fn every_pair_meets_about_equally_often() {
        let seed = RunSeed::new("meetings").unwrap();
        let short = [(5, 2), (10, 2), (7, 6), (12, 6), (20, 6), (30, 9)]
            .map(|(entrants, seats)| (entrants, seats, 100));
        for (entrants, seats, games) in
            short.into_iter().chain([(20, 2, 1_900), (40, 2, 3_900), (60, 6, 5_000)])
        {
            let (mut line_ups, mut meetings) = (LineUps::new(&seed, entrants, seats), BTreeMap::new());
            for line_up in (1..=games).map(|game| line_ups.for_game(game)) {
                for pair in
                    line_up.iter().flat_map(|&a| line_up.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b)
                {
                    *meetings.entry(pair).or_insert(0) += 1;
                }
            }
            let (least, most) = (meetings.values().min().unwrap(), meetings.values().max().unwrap());
            assert_eq!(meetings.len(), entrants * (entrants - 1) / 2);
            // Line-ups drawn blindly spread these counts over 10 to 20.
            assert!(most - least <= 7, "{entrants} at {seats} seats meet {least} to {most} times");
        }
    }

    #[test]
    fn a_line_up_does_not_depend_on_which_games_came_before() {
        let seed = RunSeed::new("order").unwrap();
        let mut in_order = LineUps::new(&seed, 11, 6);
        for game in (1..=500).chain([3, 200]) {
            assert_eq!(in_order.for_game(game), LineUps::new(&seed, 11, 6).for_game(game));
        }
    }
}
