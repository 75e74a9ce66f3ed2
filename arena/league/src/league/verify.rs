//! Checking a league, or its published copy: commitments, run folders, and the database against them.

use std::fs;
use std::path::Path;

use holdem_runner::error::{ErrorKind, Result};
use holdem_runner::players::Registry;
use holdem_runner::records::CsvReader;
use holdem_runner::records::difference::Difference;
use holdem_runner::saved::SavedRun;
use holdem_runner::text::counted;
use holdem_runner::verify::{Findings, check_run};

use super::results::NightResults;
use super::state::NightResult;
use super::{
    League, LeagueState, NIGHTS_FOLDER, Night, NightPhase, NightReport, Status, is_hidden, night_seed,
    standings,
};

impl League {
    /// With `rerun`, the bots play again too. The state is `None` if the database's rows contradict each
    /// other.
    pub fn verify(&self, rerun: Option<&Registry>) -> Result<(Option<LeagueState>, Findings)> {
        let mut findings = Findings::default();
        let Some(league_state) =
            or_failure(self.league_state(), &self.folder, "the database", &mut findings)?
        else {
            return Ok((None, findings));
        };
        let checked = self.check_table(&mut findings);
        or_failure(checked, &self.folder, "the standings", &mut findings)?;
        self.check_for_strays(&league_state, &mut findings);
        for bot in league_state.bots.iter().filter(|bot| bot.status == Status::Disqualified) {
            findings.note(format!(
                "{} is disqualified: {}",
                bot.name,
                bot.reason.as_deref().unwrap_or_default()
            ));
        }
        for night in &league_state.nights {
            let checked = self.check_night(&league_state, night, rerun, &mut findings);
            or_failure(checked, &self.folder, &format!("night {}", night.number), &mut findings)?;
        }
        let (absent, present): (Vec<_>, _) =
            (league_state.modules(0..league_state.versions.len()).into_iter())
                .partition(|sha256| league_state.is_published && !self.module_file(sha256).exists());
        for sha256 in present {
            or_failure(self.check_module(sha256), &self.folder, "the bots", &mut findings)?;
        }
        if !absent.is_empty() {
            let modules = counted(absent.len() as u64, "module");
            findings.note(format!(
                "this copy leaves out {modules}, whose hashes and decisions cannot be checked"
            ));
        }
        Ok((Some(league_state), findings))
    }

    fn check_night(
        &self,
        league_state: &LeagueState,
        night: &Night,
        rerun: Option<&Registry>,
        findings: &mut Findings,
    ) -> Result<()> {
        let (subject, database) = (format!("night {}", night.number), self.database.path());
        let mut expect = |field, expected: String, found: &str| {
            if expected != found {
                findings.fail(database, None, &subject, Difference::new(field, expected, found));
            }
        };
        if let Some(found) = &night.entries_hash {
            expect(
                "entries_hash",
                night_seed::entries_hash(league_state, night, &night.event, &night.frozen_field()),
                found,
            );
        }
        if night.state == NightPhase::Played || night.revealed_secret().is_some() {
            expect(
                "commitment",
                night_seed::hash(night.revealed_secret().unwrap_or_default()),
                &night.commitment,
            );
        }
        if let Some(reason) = &night.void_reason {
            let unchecked = if night.state == NightPhase::Played {
                ""
            } else {
                " and was never finished, so its games are unchecked"
            };
            findings.note(format!("{subject} is void{unchecked}: {reason}"));
        }
        for remark in NightReport::of(night).remarks() {
            findings.note(format!("{subject}: {remark}"));
        }
        match (&night.secret, night.state) {
            (None, _) if league_state.is_published => {
                findings.note(format!(
                    "the secret of {subject} is not revealed yet, so its commitment cannot be checked"
                ));
            }
            (None, state) => {
                self.kept_secret(night)?;
                if night.is_waiting_for_reveal {
                    findings.note(format!("{}, so its games are unchecked", night.why_hidden()));
                } else if state == NightPhase::Playing {
                    findings.incomplete_runs += 1;
                    findings.note(format!("{subject} is unfinished, so its games are unchecked"));
                }
            }
            (Some(secret), NightPhase::Played) => {
                self.check_games(league_state, night, secret, rerun, findings)?
            }
            (Some(_), _) => {}
        }
        Ok(())
    }

    fn check_games(
        &self,
        league_state: &LeagueState,
        night: &Night,
        secret: &str,
        rerun: Option<&Registry>,
        findings: &mut Findings,
    ) -> Result<()> {
        let (subject, database) = (format!("night {}", night.number), self.database.path());
        let run = SavedRun::open(&self.night_folder(night.number))?;
        if let Some(difference) = self.first_difference(league_state, night, secret, &run)? {
            findings.fail(run.folder(), None, subject, difference);
            return Ok(());
        }
        let early_stop = self.early_stop(night, &run)?;
        if early_stop != night.stopped_early {
            let [expected, found] = [early_stop, night.stopped_early].map(|stop| serde_json::json!(stop));
            findings.fail(database, None, &subject, Difference::new("stopped_early", expected, found));
        }
        check_run(&run, rerun, findings, &|_| Ok(()))?;
        if !league_state.is_published
            && let Some(sha256) = league_state
                .modules(night.field().into_iter())
                .difference(&run.stored_modules(|_| true)?)
                .next()
        {
            findings.fail(
                run.folder(),
                None,
                &subject,
                Difference::new("bots", format_args!("{sha256}.wasm"), ""),
            );
        }

        let outcome = NightResults::of(&run)?;
        let json =
            |placing: Option<NightResult>| serde_json::to_string(&placing).expect("a placing is plain data");
        for (entry, placing) in night
            .entries
            .iter()
            .zip(outcome.placings)
            .filter(|(entry, placing)| entry.placing != Some(*placing))
        {
            let subject = format!("{subject}, {}", league_state.bot_of(entry.version).name);
            findings.fail(
                database,
                None,
                subject,
                Difference::new("entries", json(Some(placing)), json(entry.placing)),
            );
        }
        let stored = self.stored_scores(night)?;
        let mut pairs = (0..stored.len().max(outcome.scores.len()))
            .map(|index| [outcome.scores.get(index), stored.get(index)]);
        if let Some(pair) = pairs.find(|[expected, found]| expected != found) {
            let [expected, found] = pair.map(|score| {
                let name = |entrant: usize| &run.event().entrants()[entrant].name;
                score
                    .map(|score| {
                        format!("{} for {} in game {}", score.value, name(score.entrant), score.game + 1)
                    })
                    .unwrap_or_default()
            });
            findings.fail(database, None, subject, Difference::new("scores", expected, found));
        }
        Ok(())
    }

    /// A run that the database does not know of may be a night that someone has tried to forget.
    fn check_for_strays(&self, league_state: &LeagueState, findings: &mut Findings) {
        let begun = league_state
            .nights
            .iter()
            .filter(|night| matches!(night.state, NightPhase::Playing | NightPhase::Played));
        let known: Vec<_> = begun.map(|night| self.night_folder(night.number)).collect();
        let found = fs::read_dir(self.folder.join(NIGHTS_FOLDER))
            .into_iter()
            .flatten()
            .filter_map(|entry| Some(entry.ok()?.path()));
        let mut strays: Vec<_> =
            found.filter(|path| path.is_dir() && !is_hidden(path) && !known.contains(path)).collect();
        strays.sort();
        for stray in strays {
            findings.fail(
                &stray,
                None,
                "the nights",
                Difference::new("number", "a night that the database has begun", "another"),
            );
        }
    }

    fn check_table(&self, findings: &mut Findings) -> Result<()> {
        let (table, path) = (self.table()?, self.folder.join(standings::FILE_NAME));
        let mut sheet = CsvReader::open(&path, standings::COLUMNS)?;
        holdem_runner::verify::check_rows(&mut sheet, table.cells(), "the standings", findings)
    }
}

/// A file that is missing or makes no sense is a finding. Only the machine's own failure ends the check.
fn or_failure<T>(
    outcome: Result<T>,
    folder: &Path,
    subject: &str,
    findings: &mut Findings,
) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Input => {
            findings.fail(
                folder,
                None,
                subject,
                Difference::new("files", "the files as they were written", error),
            );
            Ok(None)
        }
        other => other.map(Some),
    }
}
