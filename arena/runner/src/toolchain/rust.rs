//! Rust bots, which the author's own Cargo builds in place.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde::Deserialize;

use super::job::{BuildJob, run};
use super::tools::stdout_of;
use crate::error::{Error, Result};
use crate::platform::rust_install_command;

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

pub(super) fn build(job: &BuildJob<'_>) -> Result<PathBuf> {
    require_toolchain(&job.folder)?;
    job.log("Building with cargo");
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--quiet", "--release", "--lib", "--target", TARGET, "--color=never"]);
    let output = run(cargo.arg("--message-format=json-render-diagnostics").current_dir(&job.folder))?;
    let module = last_module(&output.stdout);
    let diagnostics = Output { stdout: Vec::new(), ..output };
    if !diagnostics.status.success() {
        return Err(job.failure(&diagnostics, job.scratch()));
    }
    job.show(&diagnostics);
    module.ok_or_else(|| {
        job.input_error("Cargo made no .wasm; Cargo.toml needs crate-type = [\"cdylib\"] under [lib]")
    })
}

/// Checks for Cargo and the Wasm target in the bot's folder, where rustup may choose another toolchain.
fn require_toolchain(folder: &Path) -> Result<()> {
    let ask = |program, flags: &[&str]| stdout_of(Command::new(program).args(flags).current_dir(folder));
    if ask("cargo", &["--version"]).is_none() {
        return Err(Error::host(format_args!("cargo is missing; run: {}", rust_install_command(TARGET))));
    }
    match ask("rustc", &["--print", "target-libdir", "--target", TARGET]) {
        Some(libraries) if !Path::new(&libraries).exists() => {
            Err(Error::host(format_args!("Rust's Wasm target is missing; run: rustup target add {TARGET}")))
        }
        _ => Ok(()),
    }
}

/// The bot is built after all that it depends on.
fn last_module(messages: &[u8]) -> Option<PathBuf> {
    let mut lines = messages.rsplit(|&byte| byte == b'\n');
    let artifact: Artifact = lines.find_map(|line| serde_json::from_slice(line).ok())?;
    artifact.filenames.into_iter().find(|path| path.extension().is_some_and(|extension| extension == "wasm"))
}
