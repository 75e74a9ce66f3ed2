mod collusion;
mod finish;
mod grades;
mod init;
mod invite;
mod list;
mod night;
mod publish;
mod schedule;
mod sources;
mod standings;
mod submit;
mod verify;
mod withdraw;

use std::path::{Path, PathBuf};

use holdem_league::league::{League, NightPhase, NightReport};
use holdem_runner::error::Result;
use holdem_runner::players::Registry;
use holdem_runner::text::printable;

use super::Status;
use super::output::{self, show};

/// Run a league: collect bots, play nights that anyone can verify, and keep the standings
#[derive(clap::Subcommand)]
pub(super) enum Command {
    Init(init::Arguments),
    Submit(submit::Arguments),
    Invite(invite::Arguments),
    Revoke(invite::Revoke),
    Withdraw(withdraw::Withdraw),
    Disqualify(withdraw::Disqualify),
    /// Show the bots and their versions, and the nights and their commitments
    List(LeagueFolder),
    Schedule(schedule::Arguments),
    Close(night::Close),
    Night(night::Arguments),
    /// Make the result of a held final public
    Reveal(LeagueFolder),
    Finish(finish::Arguments),
    Void(night::Void),
    Standings(standings::Arguments),
    Grades(grades::Arguments),
    Sources(sources::Arguments),
    Verify(verify::Arguments),
    Publish(publish::Arguments),
    Collusion(collusion::Arguments),
}

#[derive(clap::Args)]
pub(super) struct LeagueFolder {
    /// The league's folder
    #[arg(value_name = "DIR")]
    path: PathBuf,
}

pub(super) fn execute(command: &Command, registry: &Registry, json: bool) -> Result<Status> {
    let done = |()| Status::Done;
    match command {
        Command::Init(arguments) => init::execute(arguments, json).map(done),
        Command::Submit(arguments) => submit::execute(arguments, registry, json),
        Command::Invite(arguments) => invite::execute(arguments, json).map(done),
        Command::Revoke(arguments) => invite::revoke(arguments, json).map(done),
        Command::Withdraw(arguments) => withdraw::withdraw(arguments, json).map(done),
        Command::Disqualify(arguments) => withdraw::disqualify(arguments, json).map(done),
        Command::List(folder) => list::execute(folder, json).map(done),
        Command::Schedule(arguments) => schedule::execute(arguments, json).map(done),
        Command::Close(arguments) => night::close(arguments, registry, json).map(done),
        Command::Reveal(folder) => finish::reveal(folder, json).map(done),
        Command::Finish(arguments) => finish::execute(arguments, json).map(done),
        Command::Grades(arguments) => grades::execute(arguments, json).map(done),
        Command::Sources(arguments) => sources::execute(arguments, json).map(done),
        Command::Night(arguments) => night::execute(arguments, registry, json),
        Command::Void(arguments) => night::void(arguments, json).map(done),
        Command::Standings(arguments) => standings::execute(arguments, json).map(done),
        Command::Verify(arguments) => verify::execute(arguments, registry, json),
        Command::Publish(arguments) => publish::execute(arguments, json).map(done),
        Command::Collusion(arguments) => collusion::execute(arguments, json).map(done),
    }
}

impl LeagueFolder {
    fn open(&self) -> Result<League> {
        League::open(&self.path)
    }

    /// A league command on this folder, to be pasted into a shell.
    fn command(&self, name: &str, rest: &[&str]) -> String {
        output::command_line(["league", name, &output::path_argument(&self.path)].iter().chain(rest).copied())
    }
}

fn night_summary(night: &NightReport<'_>) -> String {
    let state = match (night.void_reason, night.state) {
        (Some(reason), _) => format!("is void: {}", printable(reason)),
        _ if night.is_waiting_for_reveal => {
            "has been played, and is held until `arena league reveal`".to_owned()
        }
        (_, NightPhase::Open) => "is open for entries".to_owned(),
        (_, NightPhase::Closed) => "is closed, and has not been played yet".to_owned(),
        (_, NightPhase::Playing) => "has started, but is not finished".to_owned(),
        (_, NightPhase::Played) => "has been played".to_owned(),
    };
    let lines = night.facts().map(|(label, text)| format!("\n  {label:<12}{}", printable(text)));
    let remarks = night.remarks().into_iter().map(|remark| format!("\n  {remark}"));
    let kind = night.top.map(|top| format!(", the final of the top {top},")).unwrap_or_default();
    format!("Night {}{kind} {state}{}", night.night, remarks.chain(lines).collect::<String>())
}

fn warn<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    warnings.into_iter().for_each(output::warn);
}

fn shown_path(path: &Path) -> String {
    printable(&output::path_argument(path)).into_owned()
}
