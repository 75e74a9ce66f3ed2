//! `standings.csv`, and the same table as JSON.

use serde::Serialize;

use super::{Value, write_row};
use crate::stats::{Standing, Standings};

pub(crate) const FILE_NAME: &str = "standings.csv";
pub(crate) const COLUMNS: [&str; 8] = ["rank", "player", "hands", "score", "low", "high", "games", "faults"];

#[derive(Serialize)]
pub(crate) struct StandingRecord<'a> {
    rank: usize,
    player: &'a str,
    hands: u64,
    score: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    games: u64,
    faults: u64,
}

pub(crate) fn records(standings: &Standings) -> Vec<StandingRecord<'_>> {
    standings.rows().iter().map(StandingRecord::of).collect()
}

pub(crate) fn rows(standings: &Standings) -> impl Iterator<Item = [Value<'_>; 8]> {
    records(standings).into_iter().map(|record| {
        let [score, low, high] =
            [record.score, record.low, record.high].map(|figure| figure.map_or(Value::Empty, Value::Decimal));
        let [hands, games, faults] = [record.hands, record.games, record.faults].map(Value::count);
        [Value::count(record.rank), Value::Text(record.player), hands, score, low, high, games, faults]
    })
}

pub(crate) fn to_csv(standings: &Standings) -> Vec<u8> {
    let mut out = Vec::new();
    write_row(&COLUMNS.map(Value::Text), &mut out);
    rows(standings).for_each(|row| write_row(&row, &mut out));
    out
}

impl<'a> StandingRecord<'a> {
    fn of(standing: &'a Standing) -> Self {
        let &Standing { rank, ref player, hands, score, interval, games, faults } = standing;
        let (low, high) = interval.unzip();
        Self { rank, player, hands, score, low, high, games, faults }
    }
}
