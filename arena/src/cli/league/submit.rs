use std::path::Path;

use holdem_league::league::{Invites, League, Submission, SubmissionReport, read_folder};
use holdem_runner::error::{Error, ErrorKind, Result};
use holdem_runner::event::{BotSource, BotSpec, has_entry_file};
use holdem_runner::players::Registry;
use holdem_runner::text::counted;
use serde::Serialize;

use super::{LeagueFolder, show, warn};
use crate::cli::{Status, output};

/// Check a bot under the league's rules, and enter it as a new bot or a new version
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// A bot's folder, a .py, .onnx, .zip or .wasm file, a house bot's name, or a folder of bots that are named after their authors
    #[arg(required_unless_present = "version")]
    bot: Option<String>,
    /// The bot's name in the standings [default: the name of the file, the folder or the house bot]
    #[arg(long, value_name = "N")]
    name: Option<String>,
    /// The bot's author. A house bot without an author is entered as a baseline
    #[arg(long, value_name = "A")]
    author: Option<String>,
    /// Go back to this earlier version of the bot that --name names. It becomes a new version
    #[arg(long, value_name = "N", requires = "name", conflicts_with_all = ["bot", "author"])]
    version: Option<usize>,
}

#[derive(Serialize)]
struct BulkSubmitReport<'a> {
    submissions: Vec<SubmissionReport<'a>>,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let league = arguments.folder.open()?;
    if let Some((name, number)) = arguments.name.as_ref().zip(arguments.version) {
        return submit_one(&league, &league.earlier_version(name, number)?, registry, json);
    }
    let BotSpec { source: bot, params } = registry.spec_of(arguments.bot.as_deref().unwrap_or_default())?;
    if !params.is_empty() {
        return Err(Error::input(
            "a league entry cannot have parameters; make them the bot's defaults, and submit it without the ?",
        ));
    }
    if let BotSource::Module(path) = &bot
        && path.is_dir()
        && !has_entry_file(path)
    {
        return submit_folder(arguments, &league, path, registry, json);
    }
    let name = arguments.name.clone().unwrap_or_else(|| bot.default_name());
    let invites = Invites::of(&arguments.folder.path)?;
    let author = arguments.author.as_deref().map(|author| invites.author_for(author).to_owned());
    submit_one(&league, &Submission { bot, name, author, problem: None }, registry, json)
}

fn submit_one(league: &League, submission: &Submission, registry: &Registry, json: bool) -> Result<Status> {
    let verdict = Ok(output::while_busy("Checking the bot", || league.submit(submission, registry))?);
    let author = submission.author.as_deref().unwrap_or_default();
    let report = SubmissionReport::of(&submission.name, &verdict)
        .with_earlier_version(&league.league_state()?, author);
    show(json, &report, || report.text.clone() + &report.commitment_line())?;
    warn(report.warnings);
    if report.entered && submission.author.is_some() {
        warn_of_publication();
    }
    Ok(if report.entered { Status::Done } else { Status::Mismatch })
}

/// Submits every bot in a folder. One bad submission does not keep the others out.
fn submit_folder(
    arguments: &Arguments,
    league: &League,
    folder: &Path,
    registry: &Registry,
    json: bool,
) -> Result<Status> {
    let submissions = read_folder(folder, league)?;
    if arguments.name.is_some() || arguments.author.is_some() {
        return Err(Error::input(
            "a folder with no bot.py or policy.onnx at its top holds many bots, which are named after their files; \
             leave out --name and --author, or name the one bot's file",
        ));
    }
    let mut verdicts = Vec::new();
    output::with_spinner("Checking the bots", |spinner| {
        league.submit_all(&submissions, registry, |submission, verdict| {
            let verdict = match verdict {
                Err(error) if error.kind() == ErrorKind::Host => return Err(error),
                verdict => verdict,
            };
            let report = SubmissionReport::of(&submission.name, &verdict);
            if !json {
                spinner.suspend(|| output::print(&report.text))?;
            }
            spinner.suspend(|| warn(report.warnings));
            verdicts.push(verdict);
            Ok(())
        })
    })?;
    let reports = BulkSubmitReport {
        submissions: submissions
            .iter()
            .zip(&verdicts)
            .map(|(submission, verdict)| SubmissionReport::of(&submission.name, verdict))
            .collect(),
    };
    let skipped = reports.submissions.iter().filter(|report| report.skipped.is_some()).count();
    let entered: Vec<_> = reports.submissions.iter().filter(|report| report.entered).collect();
    show(json, &reports, || {
        let commitment = entered.last().map(|report| report.commitment_line()).unwrap_or_default();
        let skipped = match skipped {
            0 => String::new(),
            _ => format!(" Skipped {skipped}; to enter a skipped file anyway, submit it by itself."),
        };
        format!(
            "\nEntered {} of {}.{skipped}{commitment}",
            entered.len(),
            counted(submissions.len() as u64, "bot")
        )
    })?;
    if !entered.is_empty() {
        warn_of_publication();
    }
    Ok(if entered.len() + skipped == submissions.len() { Status::Done } else { Status::Mismatch })
}

fn warn_of_publication() {
    output::note(
        "warning: every card of every hand is published, including folded cards, so opponents can \
         study how a bot plays",
    );
}
