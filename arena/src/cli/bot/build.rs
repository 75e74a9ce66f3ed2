use std::path::PathBuf;
use std::sync::atomic::Ordering;

use holdem_runner::error::Result;
use holdem_runner::text::{counted, printable};
use holdem_runner::toolchain::{self, Language, MODULE_FILE};
use serde_json::json;

use crate::cli::output::{self, command_line, path_argument};
use crate::cli::{Status, signals};

/// Build a bot's .wasm file. The build tools are installed into the arena's cache if needed
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The bot's folder, as created by `arena bot new`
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
    let language = Language::of(folder, *language)?;
    let file = out.clone().unwrap_or_else(|| folder.join(MODULE_FILE));
    // Ctrl-C ends the tool, and the arena stays to remove its scratch folder.
    let stop = signals::stop_requested()?;
    let is_interrupted = || stop.load(Ordering::Relaxed);
    let say = |line: &str| {
        if !is_interrupted() {
            output::note(line);
        }
    };
    let bytes = match toolchain::build(folder, language, &file, &say) {
        Err(_) if is_interrupted() => return Ok(Status::Interrupted),
        built => built?,
    };
    if json {
        let file = file.to_string_lossy();
        output::print_json(&json!({ "file": file, "language": language, "bytes": bytes }))?;
    } else {
        let file = path_argument(&file);
        output::print(format_args!(
            "Built {} ({}). Next:\n  {}",
            printable(&file),
            counted(bytes, "byte"),
            command_line(["bot", "check", &file])
        ))?;
    }
    Ok(Status::Done)
}
