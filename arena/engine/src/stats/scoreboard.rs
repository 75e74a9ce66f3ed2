//! Standings in the making. The order in which results are added cannot matter.

use std::collections::BTreeMap;

use holdem_sdk::Format;

use super::interval;
use super::sample_sums::{Sample, SampleSums};
use super::standings::{Estimate, PlayStyleRates, Standing, Standings};
use crate::prize::Prize;
use crate::rules::PlayStyleCounts;

/// What a score stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreUnit {
    /// With the least and the most that one game can pay.
    MeanPrize {
        least: Prize,
        most: Prize,
    },
    BigBlindsPer100,
}

/// What one game, or one outside hand, says of a player besides the result.
#[derive(Clone, Copy, Debug)]
pub struct PlayCounts {
    pub hands: u64,
    pub faults: u64,
    pub style: PlayStyleCounts,
}

/// Every method but [`Self::enter`] takes a player who has been entered.
#[derive(Clone, Debug)]
pub struct Scoreboard {
    measure: ScoreUnit,
    players: BTreeMap<String, PlayerTotals>,
    is_adjusted: bool,
}

#[derive(Clone, Debug, Default)]
struct PlayerTotals {
    games: u64,
    hands: u64,
    faults: u64,
    style: PlayStyleCounts,
    tally: SampleSums,
    without_luck: SampleSums,
    /// By the number of their pair.
    halves: BTreeMap<u32, Sample>,
}

impl Scoreboard {
    pub fn new(measure: ScoreUnit) -> Self {
        Self { measure, players: BTreeMap::new(), is_adjusted: false }
    }

    /// Lists a player, even if no result follows.
    pub fn enter(&mut self, player: &str) {
        if !self.players.contains_key(player) {
            self.players.insert(player.to_owned(), PlayerTotals::default());
        }
    }

    pub fn note(&mut self, player: &str, PlayCounts { hands, faults, style }: PlayCounts) {
        let totals = self.totals(player);
        totals.games += 1;
        totals.hands = totals.hands.saturating_add(hands);
        totals.faults = totals.faults.saturating_add(faults);
        totals.style += style;
    }

    pub fn add(&mut self, player: &str, sample: Sample) {
        self.totals(player).tally.add(sample);
    }

    /// One of two results that are not independent, and so make one sample.
    pub fn add_half(&mut self, player: &str, pair: u32, half: Sample) {
        let totals = self.totals(player);
        match totals.halves.remove(&pair) {
            Some(other) => {
                totals.tally.add(Sample {
                    value: half.value + other.value,
                    weight: half.weight + other.weight,
                    ..half
                });
            }
            None => drop(totals.halves.insert(pair, half)),
        }
    }

    /// Halves that are still alone count as they are.
    pub fn close_pairs(&mut self) {
        for totals in self.players.values_mut() {
            std::mem::take(&mut totals.halves).into_values().for_each(|half| totals.tally.add(half));
        }
    }

    /// Players are then ranked by these samples, which must cover all that the others do.
    pub fn add_without_luck(&mut self, player: &str, sample: Sample) {
        self.is_adjusted = true;
        self.totals(player).without_luck.add(sample);
    }

    pub fn into_standings(mut self) -> Standings {
        self.close_pairs();
        let format =
            if self.measure == ScoreUnit::BigBlindsPer100 { Format::Cash } else { Format::Tournament };
        Standings::ranking(
            format,
            self.players.iter().map(|(player, totals)| self.row(player, totals)).collect(),
        )
    }

    fn totals(&mut self, player: &str) -> &mut PlayerTotals {
        self.players.get_mut(player).expect("the player was entered")
    }

    fn row(&self, player: &str, totals: &PlayerTotals) -> Standing {
        let raw = self.estimate(&totals.tally);
        let Estimate { score, interval, stderr } =
            if self.is_adjusted { self.estimate(&totals.without_luck) } else { raw };
        let PlayerTotals { style, hands, .. } = *totals;
        let share = |part: u64, whole: u64| (whole > 0).then(|| rounded(part as f64 / whole as f64));
        Standing {
            rank: 1,
            player: player.to_owned(),
            hands: totals.hands,
            score,
            interval,
            games: totals.games,
            faults: totals.faults,
            possible_ranks: (1, 1),
            stderr,
            rates: PlayStyleRates {
                vpip: share(style.entered, hands),
                pfr: share(style.raised_preflop, hands),
                aggression: share(style.postflop_raises, style.postflop_choices),
                showdown: share(style.showdowns, hands),
            },
            raw: self.is_adjusted.then_some(raw),
        }
    }

    fn estimate(&self, tally: &SampleSums) -> Estimate {
        let interval = match self.measure {
            ScoreUnit::MeanPrize { least, most } => interval::bounded(tally, least.points(), most.points()),
            ScoreUnit::BigBlindsPer100 => interval::unbounded(tally),
        };
        Estimate {
            score: tally.mean().map(rounded),
            interval: interval.map(|(low, high)| (rounded(low), rounded(high))),
            stderr: interval.and_then(|_| tally.standard_error()).map(rounded),
        }
    }
}

/// To six decimals. Adding zero turns a negative zero into a plain one.
pub fn rounded(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_scores_share_a_rank_and_who_never_played_is_last() {
        let mut board = Scoreboard::new(ScoreUnit::BigBlindsPer100);
        for (player, net) in [("dee", Some(-30)), ("cy", Some(15)), ("al", None), ("bo", Some(15))] {
            board.enter(player);
            net.into_iter().for_each(|net| board.add(player, Sample::of_winnings(net, 20, 50)));
        }
        let standings = board.into_standings();
        let rows: Vec<_> = standings.rows().iter().map(|row| (row.rank, &*row.player, row.score)).collect();
        assert_eq!(
            rows,
            [(1, "bo", Some(1.5)), (1, "cy", Some(1.5)), (3, "dee", Some(-3.0)), (4, "al", None)]
        );
    }

    #[test]
    fn only_intervals_that_are_apart_settle_an_order() {
        let mut board = Scoreboard::new(ScoreUnit::BigBlindsPer100);
        // Each interval reaches 7.5 to either side.
        for (player, mean) in [("al", 100), ("bo", 20), ("cy", 10), ("dee", 0)] {
            board.enter(player);
            (0..10)
                .for_each(|game| board.add(player, Sample::of_winnings(mean + [10, -10][game % 2], 100, 1)));
        }
        let ranks: Vec<_> = board.into_standings().rows().iter().map(|row| row.possible_ranks).collect();
        assert_eq!(ranks, [(1, 1), (2, 3), (2, 4), (3, 4)]);
    }

    #[test]
    fn a_game_played_twice_is_no_more_evidence_than_played_once() {
        let boards = [1, 2].map(|times| {
            let mut board = Scoreboard::new(ScoreUnit::BigBlindsPer100);
            board.enter("al");
            (0..10)
                .cycle()
                .take(10 * times)
                .for_each(|pair| board.add_half("al", pair, Sample::of_winnings(pair.into(), 1, 1)));
            board.into_standings()
        });
        assert_eq!(boards[0], boards[1]);
    }
}
