//! `standings.csv`, and the same table as JSON.

use serde::Serialize;

use super::rows::Row;
use crate::stats::{Standing, Standings};

pub(crate) const FILE_NAME: &str = "standings.csv";
const COLUMNS: [&str; 8] = ["rank", "player", "hands", "score", "low", "high", "games", "faults"];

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

pub(crate) fn to_csv(standings: &Standings) -> Vec<u8> {
    let mut out = (COLUMNS.join(",") + "\n").into_bytes();
    let row = &mut Row(&mut out);
    for record in records(standings) {
        row.number(record.rank).comma().text(record.player).comma().number(record.hands).comma();
        for figure in [record.score, record.low, record.high] {
            row.plain(figure.map(|figure| figure.to_string()).unwrap_or_default()).comma();
        }
        row.number(record.games).comma().number(record.faults).end();
    }
    out
}

impl<'a> StandingRecord<'a> {
    fn of(standing: &'a Standing) -> Self {
        let &Standing { rank, ref player, hands, score, interval, games, faults } = standing;
        let (low, high) = interval.unzip();
        Self { rank, player, hands, score, low, high, games, faults }
    }
}
