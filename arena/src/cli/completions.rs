use std::path::Path;

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use holdem_runner::error::Result;
use serde_json::json;

use super::output;

/// Print a shell script for tab completion of commands and flags
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The shell to write the script for
    shell: Shell,
}

pub(super) fn execute(&Arguments { shell }: &Arguments, json: bool) -> Result<()> {
    let script = script(shell, &program_name());
    output::show(json, &json!({ "shell": shell.to_string(), "script": script }), || {
        script.trim_end().to_owned()
    })
}

fn script(shell: Shell, program: &str) -> String {
    // The generator for bash takes a hyphen in the program's name for the start of a subcommand.
    let alias = if shell == Shell::Bash { program.replace('-', "_") } else { program.to_owned() };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut visible_commands(), &alias, &mut script);
    String::from_utf8_lossy(&script).replace(&format!("default {alias}\n"), &format!("default {program}\n"))
}

/// The command tree without its hidden commands, which the generators would otherwise offer.
fn visible_commands() -> Command {
    let all = super::Arguments::command();
    Command::new("arena")
        .version(env!("CARGO_PKG_VERSION"))
        .args(all.get_arguments())
        .subcommands(all.get_subcommands().filter(|command| !command.is_hide_set()))
}

/// The name of the running binary. It goes into the script unquoted, so an unusual name becomes `arena`.
fn program_name() -> String {
    let is_plain = |name: &&str| {
        name.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_'))
    };
    let program = output::PROGRAM.get().filter(|words| words.len() == 1);
    let name = program.and_then(|words| Path::new(&words[0]).file_stem()?.to_str());
    name.filter(is_plain).unwrap_or("arena").to_owned()
}
