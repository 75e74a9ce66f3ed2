//! A ranked table, and how far its order can be trusted.

use holdem_sdk::Format;

use super::interval;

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
    /// The best and the worst rank that the intervals allow.
    #[doc(hidden)]
    pub possible_ranks: (usize, usize),
    #[doc(hidden)]
    pub stderr: Option<f64>,
    #[doc(hidden)]
    pub rates: PlayStyleRates,
    /// The figures with their luck left in, if the others are without it.
    #[doc(hidden)]
    pub raw: Option<Estimate>,
}

/// A mean, and how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub score: Option<f64>,
    pub interval: Option<(f64, f64)>,
    #[doc(hidden)]
    pub stderr: Option<f64>,
}

/// A style of play, in shares from 0 to 1. `None` where there is nothing to take a share of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayStyleRates {
    pub vpip: Option<f64>,
    pub pfr: Option<f64>,
    pub aggression: Option<f64>,
    pub showdown: Option<f64>,
}

impl Standings {
    /// The fewest games that give an interval.
    #[doc(hidden)]
    pub const MIN_GAMES: u64 = interval::MIN_SAMPLES;

    /// Whether scores are tournament prizes or cash win rates.
    pub fn format(&self) -> Format {
        self.format
    }

    /// By rank, then by name.
    pub fn rows(&self) -> &[Standing] {
        &self.rows
    }

    /// Ranks `rows`, which are in the order of their names.
    pub(super) fn ranking(format: Format, mut rows: Vec<Standing>) -> Self {
        rows.sort_by(|a, b| b.score.partial_cmp(&a.score).expect("scores are finite"));
        let mut rank = 1;
        for tied in rows.chunk_by_mut(|a, b| a.score == b.score) {
            tied.iter_mut().for_each(|row| row.rank = rank);
            rank += tied.len();
        }
        let (mut lows, mut highs): (Vec<f64>, Vec<f64>) = rows.iter().filter_map(|row| row.interval).unzip();
        lows.sort_by(f64::total_cmp);
        highs.sort_by(f64::total_cmp);
        let players = rows.len();
        for row in &mut rows {
            let (low, high) = row.interval.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
            let surely_better = lows.len() - lows.partition_point(|&other| other <= high);
            row.possible_ranks = (1 + surely_better, players - highs.partition_point(|&other| other < low));
        }
        Self { format, rows }
    }
}
