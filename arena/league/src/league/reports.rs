//! The JSON that the command line and the site both give. Its fields are promised for good.

use holdem_runner::check;
use holdem_runner::error::Result;
use holdem_runner::text::{counted, grouped, printable};
use holdem_sdk::Format;
use jiff::Timestamp;
use serde::Serialize;

use super::state::{EarlyStop, NightExclusion};
use super::{LeagueState, Night, NightPhase, SeasonRow, SeasonTable, Status, Verdict};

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
    /// The scheduled time that closed it.
    deadline: Option<String>,
    /// In a final, how many bots could qualify.
    pub top: Option<usize>,
    pub is_waiting_for_reveal: bool,
}

#[derive(Serialize)]
pub struct SeasonReport<'a> {
    format: Option<&'a str>,
    nights: usize,
    pub void_nights: Vec<u32>,
    standings: &'a [SeasonRow],
    champions: &'a [String],
    finished_at: Option<&'a str>,
}

#[derive(Serialize)]
pub struct ScheduleReport<'a> {
    pub time_zone: Option<&'a str>,
    pub uses_beacon: bool,
    pub deadlines: Vec<DeadlineReport>,
}

#[derive(Serialize)]
pub struct DeadlineReport {
    pub night: u32,
    closes_at: String,
    pub local_time: String,
    /// In a final, how many bots qualify.
    pub top: Option<usize>,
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
    /// Why it is rejected, in a few lines.
    reason: Option<String>,
    /// After a rejection, the version of this bot that goes on playing.
    still_entered: Option<usize>,
    /// Why a submission in a folder was skipped.
    pub skipped: Option<&'a str>,
    /// Warnings that only the organiser may see.
    #[serde(skip)]
    pub warnings: &'a [String],
    /// The outcome in words, which are safe to print.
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
            deadline: night.deadline.map(|time| time.to_string()),
            top: night.as_final.map(|it| it.top),
            is_waiting_for_reveal: night.is_waiting_for_reveal,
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
    pub fn of(table: &'a SeasonTable, league_state: &'a LeagueState) -> Self {
        let void = league_state.nights.iter().filter(|night| night.void_reason.is_some());
        Self {
            format: table.format.map(Format::as_str),
            nights: table.nights,
            void_nights: void.map(|night| night.number).collect(),
            standings: &table.rows,
            champions: &table.champions,
            finished_at: league_state.finished_at.as_deref(),
        }
    }
}

impl<'a> ScheduleReport<'a> {
    pub fn of(league_state: &'a LeagueState) -> Self {
        let deadline = |(night, time): (u32, Timestamp)| DeadlineReport {
            night,
            closes_at: time.to_string(),
            local_time: league_state.local_time(time),
            top: league_state.scheduled_final(night).map(|it| it.top),
        };
        Self {
            time_zone: league_state.schedule.as_ref().and_then(|schedule| schedule.zone.iana_name()),
            uses_beacon: league_state.waits_for_beacons(),
            deadlines: league_state.deadlines().map(deadline).collect(),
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
                    commitment: commitment.as_deref(),
                    check: Some(check::report(check_result)),
                    warnings,
                    text: format!(
                        "{name} is entered for night {night}, {} version {version}.",
                        if *is_new { "as" } else { "still as" }
                    ),
                    ..rejection
                }
            }
            Ok(Verdict::Failed(check_result)) => Self {
                check: Some(check::report(check_result)),
                reason: Some(check::first_problem(check_result)),
                text: format!("{rejected}\n{}", check::describe(check_result)),
                ..rejection
            },
            Ok(Verdict::Skipped(reason)) => Self {
                skipped: Some(reason),
                text: format!("{} is skipped: {reason}.", printable(typed)),
                ..rejection
            },
            Err(error) => Self {
                error: Some(error.to_string()),
                reason: Some(error.to_string()),
                text: format!("{rejected} {error}"),
                ..rejection
            },
        }
    }

    /// The first line of the text.
    pub fn headline(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_end_matches(':')
    }

    /// A line to follow the text, which is empty if there is no commitment.
    pub fn commitment_line(&self) -> String {
        self.commitment
            .map(|hash| format!("\nThe night's commitment is {}", printable(hash)))
            .unwrap_or_default()
    }

    /// Adds to a rejection that the author's earlier version still plays, if it does.
    pub fn with_earlier_version(mut self, league_state: &LeagueState, author: &str) -> Self {
        let named = league_state.find_bot(self.name);
        let bot = league_state
            .bots_of(author)
            .find(|&(id, bot)| Some(id) == named && bot.status == Status::Entered);
        if let Some((_, bot)) = bot.filter(|_| self.reason.is_some() && league_state.finished_at.is_none()) {
            self.still_entered = Some(bot.versions.len());
            self.text += &format!("\nVersion {} of {} is still entered.", bot.versions.len(), bot.name);
        }
        self
    }
}
