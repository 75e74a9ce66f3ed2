use std::path::{Path, PathBuf};

use holdem_runner::error::Result;
use holdem_runner::text::printable;
use holdem_runner::toolchain::{self, EVENT_FILE, Language, MODULE_FILE};
use serde_json::json;

use crate::cli::output::{self, command_line, path_argument};

/// Create a new bot: a folder with a simple strategy, its kit, a test and an event file
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The folder to create. Existing files are never overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The bot's language
    #[arg(long = "lang", value_name = "LANG", ignore_case = true)]
    language: Language,
}

pub(super) fn execute(Arguments { folder, language }: &Arguments, json: bool) -> Result<()> {
    let files = toolchain::scaffold(folder, *language)?;
    if json {
        let folder = folder.to_string_lossy();
        return output::print_json(&json!({ "folder": folder, "language": language, "files": files }));
    }
    let inside = |name: &str| path_argument(&folder.join(name));
    let mut steps = vec![command_line(["run", &inside(EVENT_FILE)])];
    if *language == Language::Python {
        // As a path, since a house bot's name would win over the folder's.
        steps.insert(0, command_line(["bot", "check", &Path::new(".").join(folder).to_string_lossy()]));
    } else {
        steps.insert(0, command_line(["bot", "build", &path_argument(folder)]));
        steps.insert(1, command_line(["bot", "check", &inside(MODULE_FILE)]));
    }
    output::print(format_args!(
        "Created a {language} bot. Its strategy is in {}. Next:\n  {}",
        printable(&inside(language.strategy_file())),
        steps.join("\n  ")
    ))
}
