//! `standings.csv`, and the same table as JSON.

use std::path::Path;

use holdem_engine::stats::{PlayStyleRates, Standing, Standings};
use serde::Serialize;

use super::{Value, csv_of, write_atomically};
use crate::error::Result;

pub const FILE_NAME: &str = "standings.csv";
pub const COLUMNS: [&str; 14] = [
    "rank",
    "player",
    "hands",
    "score",
    "low",
    "high",
    "games",
    "faults",
    "best_rank",
    "worst_rank",
    "vpip",
    "pfr",
    "aggression",
    "showdown",
];

#[derive(Serialize)]
pub(crate) struct StandingsReport<'a> {
    format: &'static str,
    games: u64,
    complete: bool,
    standings: Vec<StandingRecord<'a>>,
}

#[derive(Serialize)]
struct StandingRecord<'a> {
    rank: usize,
    player: &'a str,
    hands: u64,
    score: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    games: u64,
    faults: u64,
    best_rank: usize,
    worst_rank: usize,
    vpip: Option<f64>,
    pfr: Option<f64>,
    aggression: Option<f64>,
    showdown: Option<f64>,
    #[serde(flatten)]
    raw: Option<RawRecord>,
}

/// Only where luck has been taken out of the score.
#[derive(Serialize)]
struct RawRecord {
    raw_score: Option<f64>,
    raw_low: Option<f64>,
    raw_high: Option<f64>,
    stderr: Option<f64>,
    raw_stderr: Option<f64>,
}

impl<'a> StandingsReport<'a> {
    pub fn new(table: &'a Standings, games: u64, complete: bool) -> Self {
        let standings = table.rows().iter().map(StandingRecord::of).collect();
        Self { format: table.format().as_str(), games, complete, standings }
    }
}

pub fn rows(standings: &Standings) -> impl Iterator<Item = [Value<'_>; 14]> {
    standings.rows().iter().map(StandingRecord::of).map(|record| {
        let [score, low, high] = [record.score, record.low, record.high].map(Value::from);
        let [vpip, pfr, aggression, showdown] =
            [record.vpip, record.pfr, record.aggression, record.showdown].map(Value::from);
        let [hands, games, faults] = [record.hands, record.games, record.faults].map(Value::count);
        let [rank, best, worst] = [record.rank, record.best_rank, record.worst_rank].map(Value::count);
        let player = Value::Text(record.player);
        [rank, player, hands, score, low, high, games, faults, best, worst, vpip, pfr, aggression, showdown]
    })
}

pub(crate) fn write(standings: &Standings, folder: &Path) -> Result<()> {
    write_atomically(&folder.join(FILE_NAME), &csv_of(COLUMNS, rows(standings)))
}

impl<'a> StandingRecord<'a> {
    fn of(standing: &'a Standing) -> Self {
        let &Standing { rank, ref player, hands, score, interval, games, faults, rates, .. } = standing;
        let ((low, high), (best_rank, worst_rank)) = (interval.unzip(), standing.possible_ranks);
        let raw = standing.raw.map(|raw| {
            let (raw_low, raw_high) = raw.interval.unzip();
            RawRecord {
                raw_score: raw.score,
                raw_low,
                raw_high,
                stderr: standing.stderr,
                raw_stderr: raw.stderr,
            }
        });
        let PlayStyleRates { vpip, pfr, aggression, showdown } = rates;
        Self {
            rank,
            player,
            hands,
            score,
            low,
            high,
            games,
            faults,
            best_rank,
            worst_rank,
            vpip,
            pfr,
            aggression,
            showdown,
            raw,
        }
    }
}
