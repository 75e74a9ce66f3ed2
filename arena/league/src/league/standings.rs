//! The season's table, one night's, and `standings.csv`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;

use holdem_engine::stats::rating::Rating;
use holdem_runner::error::Result;
use holdem_runner::records::{Value, csv_of, write_atomically};
use holdem_sdk::Format;
use serde::Serialize;

use super::season::{SeasonRecord, records};
use super::state::NightResult;
use super::{League, LeagueState, Night, Status};

pub(super) const FILE_NAME: &str = "standings.csv";
pub(super) const COLUMNS: [&str; 10] =
    ["rank", "player", "author", "points", "nights", "moved", "version", "rating", "low", "high"];

pub struct SeasonTable {
    /// `None` until a night counts.
    pub format: Option<Format>,
    pub nights: usize,
    /// The rows, sorted by rank and then by rating.
    pub rows: Vec<SeasonRow>,
    /// Empty until there is a final or the season is over.
    pub champions: Vec<String>,
}

#[derive(Serialize)]
pub struct SeasonRow {
    /// The rank by points. A disqualified bot has none, and nor has a baseline that does not compete.
    pub rank: Option<usize>,
    pub player: String,
    pub author: Option<String>,
    pub status: Status,
    pub points: usize,
    pub nights: usize,
    /// Ranks gained by the last night that counts, unless that was the bot's first.
    pub moved: Option<i64>,
    /// The latest version that has played, which is the one rated.
    pub version: usize,
    pub rating: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// The players whose ratings cannot be told apart from this one.
    pub close_to: Vec<String>,
    /// The best and the worst place by skill that this leaves open.
    pub skill_ranks: [usize; 2],
    /// False for a baseline that takes no rank or points.
    #[serde(skip)]
    pub competes: bool,
}

#[derive(Serialize)]
pub struct NightRow {
    pub player: String,
    pub author: Option<String>,
    pub version: usize,
    pub points: usize,
    /// A baseline that does not compete has none.
    pub rank: Option<usize>,
    pub games: u64,
    pub hands: u64,
    pub faults: u64,
    pub score: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// Its rank in the night's run, which counts every entrant.
    #[serde(skip)]
    pub place: usize,
}

impl League {
    /// Calculates the standings, and rewrites `standings.csv` if it differs.
    pub fn standings(&self) -> Result<SeasonTable> {
        let table = self.table()?;
        let is_current = fs::read(self.folder.join(FILE_NAME)).is_ok_and(|file| file == table.to_csv());
        if is_current || self.league_state()?.is_published {
            Ok(table)
        } else {
            self.change(|_| self.write_table())
        }
    }

    pub fn night_table(&self, league_state: &LeagueState, night: &Night) -> Result<(Format, Vec<NightRow>)> {
        let results = night.ranks(league_state).into_iter().zip(night.points(league_state));
        let rows = night.entries.iter().zip(results).filter_map(|(entry, (rank, points))| {
            let bot = league_state.bot_of(entry.version);
            let NightResult { rank: place, games, hands, faults, score, low, high } = entry.placing?;
            Some(NightRow {
                player: bot.name.clone(),
                author: bot.author.clone(),
                version: league_state.versions[entry.version].number,
                points,
                rank,
                games,
                hands,
                faults,
                score,
                low,
                high,
                place,
            })
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by(|a, b| (a.place, &a.player).cmp(&(b.place, &b.player)));
        Ok((self.rules_of(night).with_placeholders()?.format(), rows))
    }

    /// Writes `standings.csv`. Call it last in a transaction, so that a full disk undoes the change.
    pub(super) fn write_table(&self) -> Result<SeasonTable> {
        let table = self.table()?;
        write_atomically(&self.folder.join(FILE_NAME), &table.to_csv()).map(|()| table)
    }

    pub(super) fn table(&self) -> Result<SeasonTable> {
        self.table_of(&self.league_state()?)
    }

    /// A played night's scores never change, so they need not be read at the same moment as the state.
    pub(super) fn table_of(&self, league_state: &LeagueState) -> Result<SeasonTable> {
        let Some(format) = self.season_format(league_state)? else {
            return Ok(SeasonTable {
                format: None,
                nights: 0,
                rows: Vec::new(),
                champions: league_state.champions(&[]),
            });
        };
        let nights: Vec<&Night> = league_state.counted_nights().collect();
        let season = records(league_state, &nights);
        let (now, before) = (
            ranks(league_state, &season),
            ranks(league_state, &records(league_state, &nights[..nights.len() - 1])),
        );
        let ratings =
            self.ratings(format, &nights, &season.values().map(|record| record.version).collect::<Vec<_>>())?;

        let mut rated: Vec<_> = season.into_iter().zip(ratings).collect();
        rated.sort_by(|((a, _), a_rating), ((b, _), b_rating)| {
            let by_rank = |id| now.get(id).copied().unwrap_or(usize::MAX);
            by_rank(a).cmp(&by_rank(b)).then(b_rating.value.total_cmp(&a_rating.value))
        });
        let rows = rated.iter().map(|((id, record), rating)| {
            let (bot, rank, (low, high)) =
                (&league_state.bots[*id], now.get(id).copied(), rating.interval.unzip());
            let close =
                rated.iter().filter(|((other, _), theirs)| other != id && !rating.is_apart_from(theirs));
            let is_better = |theirs: &Rating| theirs.value > rating.value && rating.is_apart_from(theirs);
            let competes =
                |((other, _), _): &&((usize, _), _)| league_state.competes(&league_state.bots[*other]);
            let best = 1 + rated.iter().filter(competes).filter(|(_, theirs)| is_better(theirs)).count();
            SeasonRow {
                rank,
                player: bot.name.clone(),
                author: bot.author.clone(),
                status: bot.status,
                points: record.points,
                nights: record.nights,
                moved: rank.zip(before.get(id)).map(|(rank, &before)| before as i64 - rank as i64),
                version: league_state.versions[record.version].number,
                rating: rating.value,
                low,
                high,
                competes: league_state.competes(bot),
                skill_ranks: [best, best + close.clone().filter(competes).count()],
                close_to: close.map(|((other, _), _)| league_state.bots[*other].name.clone()).collect(),
            }
        });
        let rows: Vec<SeasonRow> = rows.collect();
        Ok(SeasonTable {
            format: Some(format),
            nights: nights.len(),
            champions: league_state.champions(&rows),
            rows,
        })
    }
}

impl NightRow {
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.low.zip(self.high)
    }
}

impl SeasonRow {
    /// Whether its rating is higher than the other's by more than luck explains.
    pub fn is_clearly_above(&self, other: &Self) -> bool {
        self.rating > other.rating && !self.close_to.contains(&other.player)
    }
}

impl SeasonTable {
    pub(super) fn cells(&self) -> impl Iterator<Item = [Value<'_>; COLUMNS.len()]> {
        self.rows.iter().map(|row| {
            let [points, nights, version] = [row.points, row.nights, row.version].map(Value::count);
            let [rating, low, high] = [Some(row.rating), row.low, row.high].map(Value::from);
            let (rank, moved) =
                (row.rank.map_or(Value::Empty, Value::count), row.moved.map_or(Value::Empty, Value::count));
            let author = row.author.as_deref().map_or(Value::Empty, Value::Text);
            [rank, Value::Text(&row.player), author, points, nights, moved, version, rating, low, high]
        })
    }

    fn to_csv(&self) -> Vec<u8> {
        csv_of(COLUMNS, self.cells())
    }
}

/// Each bot's rank. Equal points share the better rank.
fn ranks(league_state: &LeagueState, season: &BTreeMap<usize, SeasonRecord>) -> BTreeMap<usize, usize> {
    let eligible = season.iter().filter(|&(&id, _)| {
        let bot = &league_state.bots[id];
        bot.status != Status::Disqualified && league_state.competes(bot)
    });
    let mut points: Vec<usize> = eligible.clone().map(|(_, record)| record.points).collect();
    points.sort_unstable_by_key(|&points| Reverse(points));
    eligible.map(|(&id, record)| (id, 1 + points.partition_point(|&other| other > record.points))).collect()
}
