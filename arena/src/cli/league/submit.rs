//! `arena league submit`.

use std::path::Path;

use serde::Serialize;

use super::{Folder, show};
use crate::cli::bot::check;
use crate::cli::{Status, output};
use crate::error::{Error, ErrorKind, Result};
use crate::event::BotSource;
use crate::league::{League, Submission, Verdict, hand_ins};
use crate::players::Registry;
use crate::text::{counted, printable};

/// Check a bot under the league's rules, and enter it or its new version
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// A .wasm file, a house bot's name, or a folder of AUTHOR.wasm and AUTHOR/bot.wasm
    bot: String,
    /// The bot's name in the table [default: the file's stem, or the house bot's name]
    #[arg(long, value_name = "N")]
    name: Option<String>,
    /// Whose it is; a house bot without one is a yardstick
    #[arg(long, value_name = "A")]
    author: Option<String>,
}

#[derive(Default, Serialize)]
struct Report<'a> {
    name: &'a str,
    entered: bool,
    version: Option<usize>,
    is_new: Option<bool>,
    night: Option<u32>,
    commitment: Option<&'a str>,
    check: Option<check::Report<'a>>,
    error: Option<String>,
}

#[derive(Serialize)]
struct Reports<'a> {
    submissions: Vec<Report<'a>>,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let (league, bot) = (arguments.folder.open()?, registry.source_of(&arguments.bot)?);
    if let BotSource::Module(path) = &bot
        && path.is_dir()
    {
        return submit_folder(arguments, &league, path, registry, json);
    }
    let name = arguments.name.clone().unwrap_or_else(|| bot.default_name());
    let submission = Submission { bot, name, author: arguments.author.clone() };
    let verdict = Ok(output::while_busy("Checking the bot", || league.submit(&submission, registry))?);
    let report = Report::of(&submission, &verdict);
    show(json, &report, || describe(&submission, &verdict) + &report.commitment_line())?;
    if report.entered && submission.author.is_some() {
        warn_of_publication();
    }
    Ok(if report.entered { Status::Done } else { Status::Mismatch })
}

/// One bad hand-in does not keep the others out.
fn submit_folder(
    arguments: &Arguments,
    league: &League,
    folder: &Path,
    registry: &Registry,
    json: bool,
) -> Result<Status> {
    let submissions = hand_ins(folder)?;
    if arguments.name.is_some() || arguments.author.is_some() {
        return Err(Error::input(
            "a folder's bots are named after their files; leave out --name and --author",
        ));
    }
    league.check_open_to_entries()?;
    let mut verdicts = Vec::new();
    for submission in &submissions {
        let verdict = match output::while_busy(&format!("Checking {}", submission.name), || {
            league.submit(submission, registry)
        }) {
            Err(error) if error.kind() == ErrorKind::Host => return Err(error),
            verdict => verdict,
        };
        if !json {
            output::print(describe(submission, &verdict))?;
        }
        verdicts.push(verdict);
    }
    let reports = Reports {
        submissions: submissions
            .iter()
            .zip(&verdicts)
            .map(|(submission, verdict)| Report::of(submission, verdict))
            .collect(),
    };
    let entered: Vec<_> = reports.submissions.iter().filter(|report| report.entered).collect();
    show(json, &reports, || {
        let commitment = entered.last().map(|report| report.commitment_line()).unwrap_or_default();
        format!("\nEntered {} of {}.{commitment}", entered.len(), counted(submissions.len() as u64, "bot"))
    })?;
    if !entered.is_empty() {
        warn_of_publication();
    }
    Ok(if entered.len() == submissions.len() { Status::Done } else { Status::Mismatch })
}

fn warn_of_publication() {
    output::note(
        "warning: every card of every hand is published, folded ones too, so rivals can study how a bot plays",
    );
}

fn describe(submission: &Submission, verdict: &Result<Verdict>) -> String {
    let typed = printable(&submission.name);
    match verdict {
        Ok(Verdict::Entered { name, version, is_new, night, .. }) => {
            format!(
                "{name} is entered for night {night}, {} version {version}.",
                if *is_new { "as" } else { "still as" }
            )
        }
        Ok(Verdict::Failed(checkup)) => {
            let lines: Vec<_> =
                check::describe(checkup).iter().map(|line| printable(line).into_owned()).collect();
            format!("{typed} is refused:\n{}", lines.join("\n"))
        }
        Err(error) => format!("{typed} is refused: {error}"),
    }
}

impl<'a> Report<'a> {
    fn of(submission: &'a Submission, verdict: &'a Result<Verdict>) -> Self {
        let refusal = Self { name: &submission.name, ..Self::default() };
        match verdict {
            Ok(Verdict::Entered { name, version, is_new, night, commitment }) => Self {
                name,
                entered: true,
                version: Some(*version),
                is_new: Some(*is_new),
                night: Some(*night),
                commitment: Some(commitment),
                ..refusal
            },
            Ok(Verdict::Failed(checkup)) => Self { check: Some(check::report(checkup)), ..refusal },
            Err(error) => Self { error: Some(error.to_string()), ..refusal },
        }
    }

    fn commitment_line(&self) -> String {
        self.commitment
            .map(|hash| format!("\nThe night's commitment is {}", printable(hash)))
            .unwrap_or_default()
    }
}
