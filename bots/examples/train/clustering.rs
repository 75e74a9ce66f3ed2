//! Grouping the descriptions of hands on the flop and the turn into buckets, by their potential.
//!
//! Sampled deals show how strong each description turns out to be on each later street. k-means then groups those
//! whose distributions are close, so a flush draw parts from a weak pair that wins just as often.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use holdem_bots::tools::blueprint::{BUCKETS, DESCRIPTIONS, LEVELS, RankedBoard, TEXTURES};
use holdem_sdk::{Card, Rng};
use rayon::prelude::*;

/// Steps of strength on a later street.
const BINS: usize = 20;
const ROUNDS: usize = 40;

/// For the next street and then the river: the share of deals that end at least as strong as each step.
type Point = [f64; 2 * BINS];

/// The bucket of each description, by street and texture, from so many sampled `boards`.
pub fn clusters(seed: u64, boards: u64) -> Vec<u8> {
    let counts: Vec<[AtomicU32; 2 * BINS]> =
        (0..2 * TEXTURES * DESCRIPTIONS).map(|_| std::array::from_fn(|_| AtomicU32::new(0))).collect();
    // The solver counts its iterations up from 1, so these are other deals.
    let rng = |stream: u64| Rng::new(u128::from(seed) << 64 | u128::from(u64::MAX - stream));
    (0..boards).into_par_iter().for_each(|board| count_futures(&mut rng(board), &counts));
    let by_texture = counts.par_chunks(DESCRIPTIONS).enumerate().flat_map_iter(|(index, counts)| {
        let (points, weights): (Vec<Point>, Vec<f64>) = counts.iter().enumerate().map(point_of).unzip();
        let centres =
            k_means(&points, &weights, BUCKETS[1 + index / TEXTURES], &mut rng(boards + index as u64));
        points.into_iter().map(move |point| nearest(&centres, &point).0 as u8)
    });
    by_texture.collect()
}

fn count_futures(rng: &mut Rng, counts: &[[AtomicU32; 2 * BINS]]) {
    let mut deck = Card::ALL;
    let (board, rest) = rng.draw(&mut deck, 52).split_at(5);
    let boards = [3, 4, 5].map(|cards| RankedBoard::new(&board[..cards]));
    for hole in (1..=3).flat_map(|gap| rest.iter().zip(&rest[gap..]).map(|(&first, &second)| [first, second]))
    {
        let [turn, river] = [1, 2].map(|street| boards[street].level(hole, BINS));
        for (street, next) in [turn, river].into_iter().enumerate() {
            let board = &boards[street];
            let counts = &counts[(street * TEXTURES + board.texture()) * DESCRIPTIONS + board.describe(hole)];
            counts[next].fetch_add(1, Relaxed);
            counts[BINS + river].fetch_add(1, Relaxed);
        }
    }
}

/// A description's point, and how much it matters.
fn point_of((description, counts): (usize, &[AtomicU32; 2 * BINS])) -> (Point, f64) {
    let level = description / (DESCRIPTIONS / LEVELS);
    let mut point: Point = counts.each_ref().map(|count| count.load(Relaxed).into());
    let deals: f64 = point[..BINS].iter().sum();
    for histogram in point.chunks_mut(BINS) {
        // One more deal, in which nothing changes, gives a place to a description that was never seen.
        histogram[level * BINS / LEVELS] += 1.0;
        let mut at_least = 0.0;
        for bin in histogram {
            at_least += *bin / (deals + 1.0);
            *bin = at_least;
        }
    }
    // Strong hands are rare, but play for more.
    (point, deals / (level + 4) as f64)
}

/// Lloyd's algorithm, started by k-means++.
fn k_means(points: &[Point], weights: &[f64], count: usize, rng: &mut Rng) -> Vec<Point> {
    let seen: Vec<(&Point, f64)> =
        points.iter().zip(weights.iter().copied()).filter(|seen| seen.1 > 0.0).collect();
    let mut centres = vec![points[0]];
    while centres.len() < count {
        let (mut chosen, mut total) = (&points[0], 0.0);
        for &(point, weight) in &seen {
            let weight = weight * nearest(&centres, point).1;
            total += weight;
            if weight > 0.0 && rng.chance(weight / total) {
                chosen = point;
            }
        }
        centres.push(*chosen);
    }
    for _ in 0..ROUNDS {
        let mut sums: Vec<(Point, f64)> = vec![([0.0; 2 * BINS], 0.0); count];
        for &(point, weight) in &seen {
            let (sum, total) = &mut sums[nearest(&centres, point).0];
            sum.iter_mut().zip(point).for_each(|(sum, figure)| *sum += weight * figure);
            *total += weight;
        }
        for (centre, (sum, total)) in centres.iter_mut().zip(sums).filter(|(_, (_, total))| *total > 0.0) {
            *centre = sum.map(|sum| sum / total);
        }
    }
    centres
}

/// The nearest centre's place, and the square of its distance.
fn nearest(centres: &[Point], point: &Point) -> (usize, f64) {
    let distance = |centre: &Point| centre.iter().zip(point).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
    centres.iter().map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a centre")
}
