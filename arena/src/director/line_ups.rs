//! Who plays each cash game when there are more entrants than seats.
//!
//! Entrants queue up, and nobody plays again until all have had their turn. From the queue each
//! seat goes to whoever has met the table least. That needs history, so line-ups come in cycles
//! that start afresh: any game can be found without working through the whole run.

use holdem_sdk::Rng;
use num_integer::Integer;

use crate::rules::PerPlayer;
use crate::seeds::RunSeed;

const MIN_CYCLE_GAMES: usize = 100;
/// Counting meetings takes the square of the field. Beyond this, chance spreads them.
const MAX_COUNTED_ENTRANTS: usize = 256;

pub(super) struct LineUps<'a> {
    seed: &'a RunSeed,
    entrants: usize,
    seats: usize,
    /// The cycle last drawn, by its number, as one line-up after another.
    cycle: Option<(u32, Vec<usize>)>,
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
        // A length at which everyone has played exactly equally often.
        let games = MIN_CYCLE_GAMES.next_multiple_of(entrants / entrants.gcd(&seats));
        let (number, index) = ((game - 1) / games as u32 + 1, (game as usize - 1) % games);
        self.cycle.take_if(|(drawn, _)| *drawn != number);
        let draw = || (number, draw_cycle(entrants, seats, games, self.seed.line_ups(number)));
        self.cycle.get_or_insert_with(draw).1[index * seats..][..seats].iter().copied().collect()
    }
}

fn draw_cycle(entrants: usize, seats: usize, games: usize, mut rng: Rng) -> Vec<usize> {
    let counted = entrants <= MAX_COUNTED_ENTRANTS;
    let mut meetings = vec![0_u32; if counted { entrants * entrants } else { 0 }];
    let (mut cycle, mut queue) = (Vec::with_capacity(games * seats), Vec::new());
    for slot in 0..games * seats {
        if queue.is_empty() {
            queue.extend(0..entrants);
            rng.draw(&mut queue, entrants);
        }
        let seated: &[usize] = &cycle[slot - slot % seats..];
        let mut candidates = (0..queue.len()).rev().filter(|&place| !seated.contains(&queue[place]));
        let met = |&place: &usize| {
            seated.iter().map(|other| meetings[other * entrants + queue[place]]).sum::<u32>()
        };
        let place = if counted { candidates.min_by_key(met) } else { candidates.next() };
        let chosen = queue.swap_remove(place.expect("there are more entrants than seats"));
        for other in seated.iter().filter(|_| counted) {
            meetings[other * entrants + chosen] += 1;
            meetings[chosen * entrants + other] += 1;
        }
        cycle.push(chosen);
    }
    cycle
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
        for (entrants, seats) in [(5, 2), (10, 2), (7, 6), (12, 6), (20, 6), (30, 9)] {
            let (mut line_ups, mut meetings) = (LineUps::new(&seed, entrants, seats), BTreeMap::new());
            for line_up in (1..=100).map(|game| line_ups.for_game(game)) {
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
        for game in 1..=250 {
            assert_eq!(in_order.for_game(game), LineUps::new(&seed, 11, 6).for_game(game));
        }
    }
}
