//! Solves the heads-up game in which the small blind goes all in or folds, and the big blind calls or folds.
//!
//! The method is CFR+ (Tammelin, 2014): each player in turn leans towards the choices that it most regrets
//! not having made, and the average of their strategies tends to the equilibrium.

use holdem_bots::tools::{StartingHand, chart_stacks};

use crate::Matrix;

const ROUNDS: u32 = 400;

/// A line for each starting hand: its name, how often it jams at each stack, and how often it calls.
pub fn chart(meetings: &Matrix, equities: &Matrix) -> String {
    let solved: Vec<[Player; 2]> = chart_stacks().map(|stack| solve(stack, meetings, equities)).collect();
    let line = |hand: StartingHand| {
        let [jams, calls] = [0, 1].map(|player| {
            let tenths = solved.iter().map(|players| (10.0 * players[player].average(hand.index())).round());
            tenths.map(|tenths| char::from(b".123456789#"[tenths as usize])).collect::<String>()
        });
        format!("{hand:<3} {jams} {calls}\n")
    };
    StartingHand::all().map(line).collect()
}

/// The small blind and the big blind, with `stack` big blinds each.
fn solve(stack: f64, meetings: &Matrix, equities: &Matrix) -> [Player; 2] {
    let (mut small, mut big) = (Player::new(), Player::new());
    // What each hand gains by playing rather than folding: `uncalled` if the other folds, and else the result
    // of the showdown and the `blind` that a fold would have lost.
    let gains = |other: &Player, blind: f64, uncalled: f64| -> Vec<f64> {
        let gain =
            |share: f64, plays: f64| plays * (stack * (2.0 * share - 1.0) + blind) + (1.0 - plays) * uncalled;
        let rows = meetings.iter().zip(equities).map(|(ways, shares)| {
            ways.iter()
                .zip(shares)
                .zip(&other.plays)
                .map(|((ways, &share), &plays)| ways * gain(share, plays))
                .sum()
        });
        rows.collect()
    };
    for round in 1..=ROUNDS {
        small.learn(&gains(&big, 0.5, 1.5), round);
        big.learn(&gains(&small, 1.0, 0.0), round);
    }
    [small, big]
}

/// Lists are by starting hand.
struct Player {
    plays: Vec<f64>,
    /// For not having played, and for not having folded.
    regrets: Vec<[f64; 2]>,
    /// Later rounds count for more.
    weighted_plays: Vec<f64>,
    weight: f64,
}

impl Player {
    fn new() -> Self {
        let kinds = StartingHand::COUNT;
        Self {
            plays: vec![0.5; kinds],
            regrets: vec![[0.0; 2]; kinds],
            weighted_plays: vec![0.0; kinds],
            weight: 0.0,
        }
    }

    fn learn(&mut self, gains: &[f64], round: u32) {
        for (hand, gain) in gains.iter().enumerate() {
            let (plays, [to_play, to_fold]) = (&mut self.plays[hand], &mut self.regrets[hand]);
            *to_play = (*to_play + (1.0 - *plays) * gain).max(0.0);
            *to_fold = (*to_fold - *plays * gain).max(0.0);
            if *to_play + *to_fold > 0.0 {
                *plays = *to_play / (*to_play + *to_fold);
            }
            self.weighted_plays[hand] += f64::from(round) * *plays;
        }
        self.weight += f64::from(round);
    }

    fn average(&self, hand: usize) -> f64 {
        self.weighted_plays[hand] / self.weight
    }
}
