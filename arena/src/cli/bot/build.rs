use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use holdem_runner::check::Cancel;
use holdem_runner::error::Result;
use holdem_runner::text::{counted, printable};
use holdem_runner::toolchain::{self, BotKind, Language, MODULE_FILE};
use serde_json::json;

use crate::cli::output::{self, command_line, path_argument};
use crate::cli::{Status, signals};

/// Build a bot's .wasm file. The build tools are installed into the arena's cache if needed
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The bot's folder, as created by `arena bot new` or with a policy.onnx
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The file to write [default: bot.wasm in DIR]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The bot's language [default: detected from its files]
    #[arg(long = "lang", value_name = "LANG", ignore_case = true)]
    language: Option<Language>,
}

pub(super) fn execute(Arguments { folder, out, language }: &Arguments, json: bool) -> Result<Status> {
    let kind = BotKind::of(folder, *language)?;
    let file = out.clone().unwrap_or_else(|| folder.join(MODULE_FILE));
    let Some(bytes) = until_interrupted(|log, stop| toolchain::build(folder, kind, &file, log, stop))? else {
        return Ok(Status::Interrupted);
    };
    if json {
        output::print_json(&json!({ "file": file.to_string_lossy(), "language": kind, "bytes": bytes }))?;
    } else {
        announce("Built", &file, bytes)?;
    }
    Ok(Status::Done)
}

/// Gives `work` a log. Ctrl-C ends a tool, and the arena stays to remove its scratch folder.
pub(super) fn until_interrupted(
    work: impl FnOnce(&dyn Fn(&str), &Cancel) -> Result<u64>,
) -> Result<Option<u64>> {
    let stop = signals::stop_requested()?;
    let is_interrupted = || stop.load(Ordering::Relaxed);
    let say = |line: &str| {
        if !is_interrupted() {
            output::note(line);
        }
    };
    match work(&say, stop) {
        Err(_) if is_interrupted() => Ok(None),
        done => done.map(Some),
    }
}

pub(super) fn announce(verb: &str, file: &Path, bytes: u64) -> Result<()> {
    let file = path_argument(file);
    output::print(format_args!(
        "{verb} {} ({}). Next:\n  {}",
        printable(&file),
        counted(bytes, "byte"),
        command_line(["bot", "check", &file])
    ))
}
