//! The JSON that the command line and the site both give. Its fields are promised for good.

use holdem_runner::check;
use holdem_runner::error::Result;
use holdem_runner::text::{counted, grouped, printable};
use holdem_sdk::Format;
use serde::Serialize;

use super::state::{EarlyStop, NightExclusion};
use super::{LeagueState, Night, NightPhase, SeasonRow, SeasonTable, Verdict};

/// All of a night that is public.
#[derive(Serialize)]
pub struct NightReport<'a> {
    pub night: u32,
    pub state: NightPhase,
    pub commitment: &'a str,
    pub entries_hash: Option<&'a str>,
    pub beacon: Option<&'a str>,
    pub secret: Option<&'a str>,
    pub seed: Option<String>,
    pub void_reason: Option<&'a str>,
    stopped_early: Option<EarlyStop>,
    left_out: &'a [NightExclusion],
}

#[derive(Serialize)]
pub struct SeasonReport<'a> {
    format: Option<&'a str>,
    nights: usize,
    pub void_nights: Vec<u32>,
    standings: &'a [SeasonRow],
}

#[derive(Default, Serialize)]
pub struct SubmissionReport<'a> {
    name: &'a str,
    pub entered: bool,
    version: Option<usize>,
    is_new: Option<bool>,
    night: Option<u32>,
    pub commitment: Option<&'a str>,
    check: Option<check::CheckReport<'a>>,
    error: Option<String>,
    /// Why a submission in a folder was skipped.
    pub skipped: Option<&'a str>,
    /// Warnings that only the organiser may see.
    #[serde(skip)]
    pub warnings: &'a [String],
    /// The outcome in words, which are safe to print.
    #[serde(skip)]
    pub text: String,
}

impl<'a> NightReport<'a> {
    pub fn of(night: &'a Night) -> Self {
        Self {
            night: night.number,
            state: night.state,
            commitment: &night.commitment,
            entries_hash: night.entries_hash.as_deref(),
            beacon: night.beacon.as_deref(),
            secret: night.revealed_secret(),
            seed: night.seed(),
            void_reason: night.void_reason.as_deref(),
            stopped_early: night.stopped_early,
            left_out: &night.left_out,
        }
    }

    /// How the night differs from the one that was closed, in sentences that are safe to print.
    pub fn remarks(&self) -> Vec<String> {
        let stop = self.stopped_early.map(|EarlyStop { games_played, games_planned }| {
            format!(
                "Play stopped at its time limit, so only the first {} of {} count.",
                grouped(games_played),
                counted(games_planned, "game")
            )
        });
        let left_out = self.left_out.iter().map(|NightExclusion { player, reason, .. }| {
            format!("The organiser left out {player} after entries had closed: {}", printable(reason))
        });
        stop.into_iter().chain(left_out).collect()
    }

    /// What the seed is made of, as far as that is public yet, with labels.
    pub fn facts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let facts = [
            ("Commitment", Some(self.commitment)),
            ("Entries", self.entries_hash),
            ("Beacon", self.beacon),
            ("Secret", self.secret),
            ("Seed", self.seed.as_deref()),
        ];
        facts.into_iter().filter_map(|(label, text)| Some((label, text?)))
    }
}

impl<'a> SeasonReport<'a> {
    pub fn of(table: &'a SeasonTable, league_state: &LeagueState) -> Self {
        let void = league_state.nights.iter().filter(|night| night.void_reason.is_some());
        Self {
            format: table.format.map(Format::as_str),
            nights: table.nights,
            void_nights: void.map(|night| night.number).collect(),
            standings: &table.rows,
        }
    }
}

impl<'a> SubmissionReport<'a> {
    /// `typed` is the name that the bot was submitted under.
    pub fn of(typed: &'a str, verdict: &'a Result<Verdict>) -> Self {
        let (rejection, rejected) =
            (Self { name: typed, ..Self::default() }, format!("{} is rejected:", printable(typed)));
        match verdict {
            Ok(Verdict::Entered { name, version, is_new, night, commitment, check_result, warnings }) => {
                Self {
                    name,
                    entered: true,
                    version: Some(*version),
                    is_new: Some(*is_new),
                    night: Some(*night),
                    commitment: Some(commitment),
                    check: Some(check::report(check_result)),
                    error: None,
                    skipped: None,
                    warnings,
                    text: format!(
                        "{name} is entered for night {night}, {} version {version}.",
                        if *is_new { "as" } else { "still as" }
                    ),
                }
            }
            Ok(Verdict::Failed(check_result)) => Self {
                check: Some(check::report(check_result)),
                text: format!("{rejected}\n{}", check::describe(check_result)),
                ..rejection
            },
            Ok(Verdict::Skipped(reason)) => Self {
                skipped: Some(reason),
                text: format!("{} is skipped: {reason}.", printable(typed)),
                ..rejection
            },
            Err(error) => {
                Self { error: Some(error.to_string()), text: format!("{rejected} {error}"), ..rejection }
            }
        }
    }
}
