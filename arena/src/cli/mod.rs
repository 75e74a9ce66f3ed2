//! The command line: one module for each command.

mod bot;
mod compare;
mod completions;
mod deal;
mod equity;
mod exploit;
mod export;
mod game_flags;
#[cfg(feature = "league")]
mod league;
mod leaks;
mod merge;
mod output;
mod play;
mod progress;
mod replay;
#[cfg(feature = "league")]
mod report;
mod run;
#[cfg(feature = "league")]
mod serve;
mod signals;
mod standings;
mod table;
mod unsandboxed;
mod verify;

/// The terminal's text for each result, which Python shows too.
pub mod views {
    pub use super::compare::{describe as comparison, text::pair, text::progress as estimate, text::verdict};
    pub use super::equity::describe as equity;
    pub use super::exploit::text::{
        describe as exploitation, progress as winnings, warnings as exploit_warnings,
    };
    pub use super::replay::describe as replay;
    pub use super::run::{BUILT_IN_EVENT, MAX_ROWS_SHOWN, RunReport, folder_stem};
    pub use super::table::describe as standings;
    pub use super::verify::describe_with_caveats as findings;
}

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use holdem_runner::error::{ErrorKind, Result};
use holdem_runner::platform;
use holdem_runner::players::{HELPER_COMMAND, Registry, divert_bot_panics, serve_as_helper};

/// Seeded Texas Hold'em tournaments and cash games between bots
#[derive(Parser)]
#[command(name = "arena", version, after_help = "Start with `arena run`, which plays a built-in event.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document instead of text
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    Merge(merge::Arguments),
    Compare(compare::Arguments),
    Exploit(exploit::Arguments),
    Play(play::Arguments),
    Standings(standings::Arguments),
    Replay(replay::Arguments),
    #[cfg(feature = "league")]
    Report(report::Arguments),
    #[cfg(feature = "league")]
    Serve(serve::Arguments),
    Verify(verify::Arguments),
    Export(export::Arguments),
    Deal(deal::Arguments),
    Equity(equity::Arguments),
    #[command(subcommand)]
    Bot(bot::Command),
    #[cfg(feature = "league")]
    #[command(subcommand)]
    League(league::Command),
    Completions(completions::Arguments),
    #[command(name = HELPER_COMMAND, hide = true)]
    Helper,
}

/// The exit statuses.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    Mismatch = 1,
    BadInput = 2,
    HostFailed = 3,
    /// What shells report for a program ended by Ctrl-C.
    Interrupted = 130,
}

/// The whole `arena` command line, with the bots of `registry`. Call it from your own `main`.
///
/// To compile a Wasm bot, it starts your program again with an argument of its own. It also sets
/// the panic hook and the signal handlers of the process.
pub fn main(mut registry: Registry) -> ExitCode {
    let own_command = || Some(vec![std::env::current_exe().ok()?.into()]);
    registry.compile_helper = registry.compile_helper.or_else(own_command);
    let mut arguments = std::env::args_os();
    let program = arguments.next().unwrap_or_else(|| "arena".into());
    run(&registry, vec![program], arguments).into()
}

/// Runs a command and returns its exit status. `program` has the words that started it, before its `arguments`.
pub fn run(registry: &Registry, program: Vec<OsString>, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    divert_bot_panics();
    output::show_library_notes();
    let arguments = Arguments::parse_from(program.last().cloned().into_iter().chain(arguments));
    output::PROGRAM.get_or_init(|| program);
    let status = execute(arguments, registry).unwrap_or_else(|error| {
        let error = error.for_command_line();
        output::note(format_args!("error: {error}"));
        match error.kind() {
            ErrorKind::Input => Status::BadInput,
            _ => Status::HostFailed,
        }
    });
    status as u8
}

fn execute(Arguments { command, json }: Arguments, registry: &Registry) -> Result<Status> {
    platform::relax_file_limits();

    let done = |()| Status::Done;
    match command {
        Command::Run(arguments) => run::execute(&arguments, registry, json),
        Command::Merge(arguments) => merge::execute(&arguments, json),
        Command::Compare(arguments) => compare::execute(&arguments, registry, json),
        Command::Exploit(arguments) => exploit::execute(&arguments, registry, json),
        Command::Play(arguments) => play::execute(&arguments, registry, json),
        Command::Standings(arguments) => standings::execute(&arguments, json),
        Command::Replay(arguments) => replay::execute(&arguments, registry, json),
        #[cfg(feature = "league")]
        Command::Report(arguments) => report::execute(&arguments, json).map(done),
        #[cfg(feature = "league")]
        Command::Serve(arguments) => serve::execute(&arguments, registry, json).map(done),
        Command::Verify(arguments) => verify::execute(&arguments, registry, json),
        Command::Export(arguments) => export::execute(&arguments, json).map(done),
        Command::Deal(arguments) => deal::execute(&arguments, json).map(done),
        Command::Equity(arguments) => equity::execute(arguments, json).map(done),
        Command::Completions(arguments) => completions::execute(&arguments, json).map(done),
        Command::Helper => serve_as_helper().map(done),
        Command::Bot(command) => bot::execute(&command, registry, json),
        #[cfg(feature = "league")]
        Command::League(command) => league::execute(&command, registry, json),
    }
}
