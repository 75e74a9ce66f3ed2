//! `arena bot`.

mod check;
mod list;

use super::Status;
use crate::error::Result;
use crate::players::Registry;

/// Work with bots
#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// List the bots that an event can enter by name
    List,
    Check(check::Arguments),
}

pub(super) fn execute(command: &Command, registry: &Registry, json: bool) -> Result<Status> {
    let done = |()| Status::Done;
    match command {
        Command::List => list::execute(registry, json).map(done),
        Command::Check(arguments) => check::execute(arguments, registry, json),
    }
}
