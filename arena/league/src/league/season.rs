//! From the nights that count to each bot's points and rating.

use std::collections::BTreeMap;

use holdem_engine::stats::rating::{self, Rating};
use holdem_runner::error::Result;
use holdem_sdk::Format;

use super::state::Entry;
use super::{League, LeagueState, Night};

const HISTORY_STEPS: usize = 40;

#[derive(Clone, Copy, Default)]
pub(super) struct SeasonRecord {
    pub points: usize,
    pub nights: usize,
    /// The latest version that has played.
    pub version: usize,
}

impl Night {
    /// Each entry's rank among the bots that compete. It is empty until the night is played.
    pub(super) fn ranks(&self, league_state: &LeagueState) -> Vec<Option<usize>> {
        let place = |entry: &Entry| {
            Some(
                Some(entry.placing?.rank)
                    .filter(|_| league_state.competes(league_state.bot_of(entry.version))),
            )
        };
        let places: Vec<Option<usize>> = self.entries.iter().filter_map(place).collect();
        let sorted = sorted(&places);
        places
            .iter()
            .map(|&place| place.map(|place| 1 + sorted.partition_point(|&other| other < place)))
            .collect()
    }

    /// Each entry's points: one for every bot ranked below it. A final gives none.
    pub(super) fn points(&self, league_state: &LeagueState) -> Vec<usize> {
        let ranks = self.ranks(league_state);
        let sorted = sorted(&ranks);
        let below = |rank: usize| sorted.len() - sorted.partition_point(|&other| other <= rank);
        ranks.iter().map(|rank| rank.filter(|_| self.as_final.is_none()).map_or(0, below)).collect()
    }
}

fn sorted(ranks: &[Option<usize>]) -> Vec<usize> {
    let mut sorted = Vec::from_iter(ranks.iter().flatten().copied());
    sorted.sort_unstable();
    sorted
}

/// The season record of each bot that has played.
pub(super) fn records(league_state: &LeagueState, nights: &[&Night]) -> BTreeMap<usize, SeasonRecord> {
    let mut records = BTreeMap::<usize, SeasonRecord>::new();
    for night in nights {
        for (entry, points) in night.entries.iter().zip(night.points(league_state)) {
            let record = records.entry(league_state.versions[entry.version].bot).or_default();
            *record = SeasonRecord {
                points: record.points + points,
                nights: record.nights + 1,
                version: entry.version,
            };
        }
    }
    records
}

impl League {
    /// The ratings of the `shown` versions, from all the versions that have played.
    pub(super) fn ratings(&self, format: Format, nights: &[&Night], shown: &[usize]) -> Result<Vec<Rating>> {
        let (samples, players) = self.samples(nights)?;
        let shown: Vec<usize> = shown.iter().map(|version| players[version]).collect();
        Ok(rating::rate(format, &samples, players.len(), &shown))
    }

    /// By bot: its rating as the table had it after each night, or every few in a long season.
    pub(super) fn rating_histories(
        &self,
        league_state: &LeagueState,
        format: Format,
    ) -> Result<Vec<Vec<(u32, f64)>>> {
        let nights: Vec<&Night> = league_state.counted_nights().collect();
        let ((samples, players), mut histories) =
            (self.samples(&nights)?, vec![Vec::new(); league_state.bots.len()]);
        let stride = nights.len().div_ceil(HISTORY_STEPS);
        for count in (1..=nights.len()).filter(|count| (nights.len() - count).is_multiple_of(stride)) {
            let records = records(league_state, &nights[..count]);
            let shown: Vec<usize> = records.values().map(|record| players[&record.version]).collect();
            for (&bot, value) in
                records.keys().zip(rating::values(format, &samples[..count], players.len(), &shown))
            {
                histories[bot].push((nights[count - 1].number, value));
            }
        }
        Ok(histories)
    }

    /// The nights' scores for the rating, and each version's player number in them.
    fn samples(&self, nights: &[&Night]) -> Result<(Vec<rating::Night>, BTreeMap<usize, usize>)> {
        // Numbered apart, so that a submission which has not played cannot move a digit.
        let mut players = BTreeMap::new();
        let mut samples = Vec::new();
        for night in nights {
            let mut number = |version| {
                let next = players.len();
                *players.entry(version).or_insert(next)
            };
            let field = night.field().into_iter().map(&mut number).collect();
            let scores = self.stored_scores(night)?;
            let games = scores.last().map_or(0, |last| last.game + 1);
            let placings = night.entries.iter().filter_map(|entry| entry.placing);
            let hands_a_game =
                placings.filter_map(|placing| placing.hands.checked_div(placing.games)).max().unwrap_or(0)
                    as f64;
            samples.push(rating::Night { field, games, hands_a_game, scores });
        }
        Ok((samples, players))
    }
}
