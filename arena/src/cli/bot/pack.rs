use std::path::PathBuf;

use holdem_runner::error::Result;
use holdem_runner::toolchain::{self, ZIP_FILE};
use serde_json::json;

use super::build::{announce, until_interrupted};
use crate::cli::{Status, output};

/// Write a Python bot's source and the packages of its requirements.txt, or a network's files, into one .zip
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The bot's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The file to write [default: bot.zip in DIR]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn execute(Arguments { folder, out }: &Arguments, json: bool) -> Result<Status> {
    let file = out.clone().unwrap_or_else(|| folder.join(ZIP_FILE));
    let Some(bytes) = until_interrupted(|log, _| toolchain::pack(folder, &file, log))? else {
        return Ok(Status::Interrupted);
    };
    if json {
        output::print_json(&json!({ "file": file.to_string_lossy(), "bytes": bytes }))?;
    } else {
        announce("Packed", &file, bytes)?;
    }
    Ok(Status::Done)
}
