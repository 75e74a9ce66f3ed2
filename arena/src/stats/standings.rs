//! From each player's results to a ranked table.

use std::collections::BTreeMap;

use holdem_sdk::Format;

use super::interval;
use super::tally::{Sample, Tally};
use crate::event::Prize;

/// The players of a run, best first.
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    format: Format,
    rows: Vec<Standing>,
}

/// One player's line in the [`Standings`]. Figures are rounded to six decimals.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Equal scores share the better rank.
    pub rank: usize,
    /// The entrant's name.
    pub player: String,
    /// How many hands the player was dealt into.
    pub hands: u64,
    /// The mean prize in a tournament, or big blinds won in 100 hands in cash. `None` for a player
    /// who has not played.
    pub score: Option<f64>,
    /// The low and high ends of the score's 95% interval. `None` below 10 games.
    pub interval: Option<(f64, f64)>,
    /// How many games the player took part in.
    pub games: u64,
    /// How many of the rows in `faults.csv` are the player's.
    pub faults: u64,
}

/// What a score stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// With the least and the most that one game can pay.
    MeanPrize {
        least: Prize,
        most: Prize,
    },
    BigBlindsPer100,
}

/// Standings in the making. The order in which results are added cannot matter.
#[derive(Clone, Debug)]
pub(crate) struct Scoreboard {
    measure: Measure,
    players: BTreeMap<String, Totals>,
}

#[derive(Clone, Debug, Default)]
struct Totals {
    hands: u64,
    faults: u64,
    tally: Tally,
}

impl Standings {
    /// The fewest games that give an interval.
    pub(crate) const MIN_GAMES: u64 = interval::MIN_SAMPLES;

    /// Whether scores are tournament prizes or cash win rates.
    pub fn format(&self) -> Format {
        self.format
    }

    /// By rank, then by name.
    pub fn rows(&self) -> &[Standing] {
        &self.rows
    }
}

impl Sample {
    pub fn of_prize(micros: u64) -> Self {
        Self { value: micros.into(), unit: Prize::MICROS_PER_POINT, weight: 1 }
    }

    pub fn of_winnings(net: i128, big_blind: u64, hands: u64) -> Self {
        Self { value: 100 * net, unit: big_blind, weight: hands }
    }
}

impl Scoreboard {
    pub fn new(measure: Measure) -> Self {
        Self { measure, players: BTreeMap::new() }
    }

    /// Lists a player, even if no result follows.
    pub fn enter(&mut self, player: &str) {
        self.players.entry(player.to_owned()).or_default();
    }

    /// Adds one game of a player who has been entered.
    pub fn add(&mut self, player: &str, sample: Sample, hands: u64, faults: u64) {
        let totals = self.players.get_mut(player).expect("the player was entered");
        totals.hands = totals.hands.saturating_add(hands);
        totals.faults = totals.faults.saturating_add(faults);
        totals.tally.add(sample);
    }

    pub fn standings(&self) -> Standings {
        let mut rows: Vec<Standing> =
            self.players.iter().map(|(player, totals)| self.row(player, totals)).collect();
        rows.sort_by(|a, b| b.score.partial_cmp(&a.score).expect("scores are finite"));
        let mut rank = 1;
        for tied in rows.chunk_by_mut(|a, b| a.score == b.score) {
            tied.iter_mut().for_each(|row| row.rank = rank);
            rank += tied.len();
        }
        let format = if self.measure == Measure::BigBlindsPer100 { Format::Cash } else { Format::Tournament };
        Standings { format, rows }
    }

    fn row(&self, player: &str, Totals { hands, faults, tally }: &Totals) -> Standing {
        let interval = match self.measure {
            Measure::MeanPrize { least, most } => interval::bounded(tally, least.points(), most.points()),
            Measure::BigBlindsPer100 => interval::unbounded(tally),
        };
        Standing {
            rank: 1,
            player: player.to_owned(),
            hands: *hands,
            score: tally.mean().map(rounded),
            interval: interval.map(|(low, high)| (rounded(low), rounded(high))),
            games: tally.count(),
            faults: *faults,
        }
    }
}

/// Adding zero turns a negative zero into a plain one.
fn rounded(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_scores_share_a_rank_and_who_never_played_is_last() {
        let mut board = Scoreboard::new(Measure::BigBlindsPer100);
        for (player, net) in [("dee", Some(-30)), ("cy", Some(15)), ("al", None), ("bo", Some(15))] {
            board.enter(player);
            net.into_iter().for_each(|net| board.add(player, Sample::of_winnings(net, 20, 50), 50, 0));
        }
        let standings = board.standings();
        let rows: Vec<_> = standings.rows().iter().map(|row| (row.rank, &*row.player, row.score)).collect();
        assert_eq!(
            rows,
            [(1, "bo", Some(1.5)), (1, "cy", Some(1.5)), (3, "dee", Some(-3.0)), (4, "al", None)]
        );
    }
}
