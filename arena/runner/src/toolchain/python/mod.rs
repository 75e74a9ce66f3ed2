//! Python bots. A bot's module is the interpreter, the arena's Python files and the bot's source.

#[cfg(feature = "sandbox")]
mod interpreter;
#[cfg(feature = "sandbox")]
mod library;
#[cfg(feature = "sandbox")]
mod link;
pub(super) mod requirements;
pub(super) mod unsandboxed;

use super::job::BuildJob;
use super::tools::PythonTool;
use crate::error::Result;
use crate::source::Source;

/// `pip_for_sandbox.py` is written for this version.
const PIP: &str = "25.3";
const RUNTIME_FOLDER: &str = "/arena";

/// The Python files that every bot can import: the kit, and all under `assets/python`.
pub(crate) fn runtime_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    const OWN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/python_files.rs"));
    let kit = holdem_sdk::kits::PYTHON.iter().filter(|(name, _)| name.starts_with("holdem/"));
    kit.chain(OWN).copied()
}

/// One self-contained module. The same source and arena give the same bytes.
#[cfg(feature = "sandbox")]
pub(crate) fn module_of(source: Source) -> Result<Vec<u8>> {
    use crate::players::sections::{BOT_MARK, append_files, append_mark};

    let mut module = interpreter::interpreter()?;
    append_mark(&mut module, BOT_MARK);
    append_files(&mut module, RUNTIME_FOLDER, runtime_files());
    append_files(&mut module, RUNTIME_FOLDER, [("entry", source.entry)]);
    append_files(&mut module, "/bot", source.files);
    Ok(module)
}

#[cfg(not(feature = "sandbox"))]
pub(crate) fn module_of(_: Source) -> Result<Vec<u8>> {
    Err(crate::players::no_sandbox_error())
}

fn pip(job: &BuildJob<'_>) -> Result<PythonTool> {
    PythonTool::installed(job, "pip", PIP, &["-c", "import pip"])
}
