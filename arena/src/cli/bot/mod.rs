mod build;
mod check;
mod list;
mod new;
mod pack;

use holdem_runner::error::Result;
use holdem_runner::players::Registry;

use super::Status;

/// Create, build, pack, check and list bots
#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// List the house bots, which an event can enter by name
    List,
    New(new::Arguments),
    Build(build::Arguments),
    Pack(pack::Arguments),
    Check(check::Arguments),
}

pub(super) fn execute(command: &Command, registry: &Registry, json: bool) -> Result<Status> {
    let done = |()| Status::Done;
    match command {
        Command::List => list::execute(registry, json).map(done),
        Command::New(arguments) => new::execute(arguments, json).map(done),
        Command::Build(arguments) => build::execute(arguments, json),
        Command::Pack(arguments) => pack::execute(arguments, json),
        Command::Check(arguments) => check::execute(arguments, registry, json),
    }
}
