//! What the database keeps of a night's run folder, so that standings never need to open one.

use holdem_engine::GameRules;
use holdem_engine::stats::rating::Score;
use holdem_runner::error::Result;
use holdem_runner::records::difference::Difference;
use holdem_runner::records::manifest::{EntrantRecord, EventRecord};
use holdem_runner::saved::SavedRun;

use super::database::Database;
use super::night_seed::code_label;
use super::state::{EarlyStop, NightResult};
use super::time_limit::time_limit;
use super::{League, LeagueState, Night};

pub(super) struct NightResults {
    /// Each entrant's result.
    pub placings: Vec<NightResult>,
    /// The scores, sorted by game and entrant.
    pub scores: Vec<Score>,
}

impl NightResults {
    pub fn of(run: &SavedRun) -> Result<Self> {
        let (event, mut scores) = (run.event(), Vec::new());
        let pool = event.config().prizes().map(|prize| u128::from(prize.micros())).sum::<u128>() as f64;
        run.each_game_row(|row| {
            let value = match event.rules() {
                GameRules::Tournament(_) if row.prize_micros == 0 => return,
                GameRules::Tournament(_) => row.prize_micros as f64 / pool,
                GameRules::Cash(rules) => {
                    100.0 * row.net as f64 / rules.level.big_blind.as_f64() / row.hands as f64
                }
            };
            scores.push(Score { game: row.game as usize - 1, entrant: row.entrant, value });
        })?;
        scores.sort_by_key(|score| (score.game, score.entrant));

        let mut placings = Vec::new();
        for row in run.standings()?.rows() {
            let (low, high) = row.interval.unzip();
            let placing = NightResult {
                rank: row.rank,
                games: row.games,
                hands: row.hands,
                faults: row.faults,
                score: row.score,
                low,
                high,
            };
            placings.push((event.entrant_named(&row.player)?, placing));
        }
        placings.sort_by_key(|&(entrant, _)| entrant);
        Ok(Self { placings: placings.into_iter().map(|(_, placing)| placing).collect(), scores })
    }

    /// Writes the results to the database. Call it in a transaction.
    pub fn store(&self, database: &Database, night: &Night) -> Result<()> {
        let field = night.field();
        let placings = self.placings.iter().zip(&field).map(
            |(&NightResult { rank, games, hands, faults, score, low, high }, version)| {
                (rank, games, hands, faults, score, low, high, night.number, version)
            },
        );
        let sql = "UPDATE entries SET (rank, games, hands, faults, score, low, high) = (?, ?, ?, ?, ?, ?, ?) WHERE night = ? AND version = ?";
        database.execute_each(sql, placings)?;
        let scores =
            self.scores.iter().map(|score| (night.number, score.game + 1, field[score.entrant], score.value));
        database.execute_each("INSERT INTO scores VALUES (?, ?, ?, ?)", scores)
    }
}

impl League {
    /// A night's scores, sorted by game and entrant. Every game has at least one.
    pub(super) fn stored_scores(&self, night: &Night) -> Result<Vec<Score>> {
        let field = night.field();
        let sql = "SELECT game - 1, version, value FROM scores WHERE night = ? ORDER BY game, version";
        let scores = self.database.rows(sql, [night.number], |row| {
            let (game, entrant, value) = (row.get(0)?, field.binary_search(&row.get(1)?), row.get(2)?);
            Ok(entrant.ok().map(|entrant| Score { game, entrant, value }))
        })?;
        let scores: Option<Vec<Score>> = scores.into_iter().collect();
        scores.filter(|scores| scores.last().is_some_and(|last| last.game < scores.len())).ok_or_else(|| {
            self.database
                .damaged(format_args!("the scores of night {} are not those of its games", night.number))
        })
    }

    /// The early stop, if the night's complete run has fewer games than its event.
    pub(super) fn early_stop(&self, night: &Night, run: &SavedRun) -> Result<Option<EarlyStop>> {
        let games_planned = self.rules_of(night).with_placeholders()?.games();
        Ok((run.games() < games_planned).then_some(EarlyStop { games_played: run.games(), games_planned }))
    }

    /// The first way in which a run is not the one that the night's entries and seed call for.
    pub(super) fn first_difference(
        &self,
        league_state: &LeagueState,
        night: &Night,
        secret: &str,
        run: &SavedRun,
    ) -> Result<Option<Difference>> {
        let (manifest, field) = (run.manifest(), night.field());
        let record = |&version: &usize| EntrantRecord {
            name: league_state.bot_of(version).name.clone(),
            bot: league_state.versions[version].code.clone(),
            params: Default::default(),
        };
        let entrants: Vec<_> = field.iter().map(record).collect();
        let planned = self.event(&self.rules_of(night), league_state, &field)?;
        let fewest_games = time_limit(&planned).map_or(planned.games(), |limit| limit.min_games);
        let games = manifest.games_planned.max(fewest_games).min(planned.games());
        let event = EventRecord::new(&planned.with_games(games), &entrants);
        let seed = night.seed_from(secret);
        let stranger = entrants.iter().zip(&manifest.entrants).find(|(entered, played)| entered != played);
        let label = |entrant: &EntrantRecord| format!("{} ({})", entrant.name, code_label(&entrant.bot));
        Ok(if manifest.seed != seed {
            Some(Difference::new("seed", seed, &manifest.seed))
        } else if let Some((entered, played)) = stranger {
            Some(Difference::new("entrants", label(entered), label(played)))
        } else if manifest.event != event || run.event().config().is_in_turn() {
            Some(Difference::new("event", "the event and the field that were frozen", "others"))
        } else if !(manifest.complete && manifest.hands_logged) {
            Some(Difference::new("complete", "a complete run with its hand log", "an incomplete one"))
        } else {
            None
        })
    }
}
