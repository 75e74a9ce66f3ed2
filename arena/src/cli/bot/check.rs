use std::path::PathBuf;

use holdem_runner::check::{Cancel, check, describe, report, with_test_opponents};
use holdem_runner::error::Result;
use holdem_runner::event::Event;
use holdem_runner::players::Registry;

use crate::cli::unsandboxed::Unsandboxed;
use crate::cli::{Status, output};

/// Test a bot against edge cases, and report what it gets wrong
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// A bot's folder, a .py, .onnx, .zip or .wasm file, a house bot's name, or a command as in "cmd:python3 bot.py"
    bot: String,
    /// Use this event's rules and limits for the test
    #[arg(long, value_name = "FILE")]
    event: Option<PathBuf>,
    #[command(flatten)]
    unsandboxed: Unsandboxed,
}

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let registry = &arguments.unsandboxed.applied_to(registry, false);
    let bot = registry.spec_of(&arguments.bot)?;
    let rules = arguments
        .event
        .as_ref()
        .map(|file| Event::from_file_with(file, &with_test_opponents(&bot)))
        .transpose()?;
    let check_result = output::while_busy("Checking the bot", || {
        check(&bot, rules.as_ref(), registry, &Cancel::default())?.estimate_fuel(
            &bot,
            rules.as_ref(),
            registry,
        )
    })?;
    if json {
        output::print_json(&report(&check_result))?;
    } else {
        output::print(describe(&check_result))?;
    }
    Ok(if check_result.passed() { Status::Done } else { Status::Mismatch })
}
