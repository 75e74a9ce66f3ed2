//! Pinned build tools, each installed once into the arena's cache.

use std::fs::{self, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::job::{Job, run, write};
use crate::cache_folder;
use crate::error::{Error, Result};
use crate::platform::open_for_writing;

/// Written last, so that an interrupted install is never taken for a whole one.
const DONE_FILE: &str = "installed";

const SYSTEM_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const VENV_PYTHON: &str = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };

/// A virtual environment with one package from PyPI.
pub(super) struct PythonTool {
    pub folder: PathBuf,
}

impl PythonTool {
    pub fn installed(job: &Job<'_>, package: &str, version: &str) -> Result<Self> {
        let what = format!("{package} {version} from PyPI");
        // The interpreter is a link, which an upgrade of the system's Python can break.
        let folder = installed(job, &format!("{package}-{version}"), &what, VENV_PYTHON, |folder| {
            require_python()?;
            install_step(job, &what, Command::new(SYSTEM_PYTHON).args(["-I", "-m", "venv"]).arg(folder))?;
            let mut pip = Self { folder: folder.into() }.pip_install();
            install_step(job, &what, pip.arg("--only-binary=:all:").arg(format!("{package}=={version}")))
        })?;
        Ok(Self { folder })
    }

    /// Isolated, so that no file of the author's can stand in for a module of the tool's.
    pub fn python(&self) -> Command {
        let mut python = Command::new(self.folder.join(VENV_PYTHON));
        python.arg("-I");
        python
    }

    pub fn pip_install(&self) -> Command {
        let mut pip = self.python();
        pip.args([
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "--no-input",
            "--no-user",
        ]);
        pip
    }
}

/// The tool's folder, which `install` fills unless an earlier call did and `needed_file` is still there.
pub(super) fn installed(
    job: &Job<'_>,
    name: &str,
    what: &str,
    needed_file: &str,
    install: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let root = cache_folder::root().and_then(|root| std::path::absolute(root).ok());
    let tools = root.ok_or_else(|| Error::host("there is no cache folder; set ARENA_CACHE"))?.join("tools");
    let folder = tools.join(name);
    let is_whole = || folder.join(DONE_FILE).exists() && folder.join(needed_file).exists();
    if is_whole() {
        return Ok(folder);
    }
    let unusable = |cause| {
        Error::host(format_args!("cannot be written: {cause}; set ARENA_CACHE to another folder"))
            .in_file(&tools)
    };
    fs::create_dir_all(&tools).map_err(unusable)?;
    let lock = open_for_writing(&tools.join(format!("{name}.lock"))).map_err(unusable)?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        job.say(&format!("Waiting for another build to install {what}"));
        lock.lock().map_err(unusable)?;
    }
    if !is_whole() {
        job.say(&format!("Installing {what} into {}", folder.display()));
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(unusable)?;
        }
        fs::create_dir(&folder).map_err(unusable)?;
        install(&folder)?;
        write(&folder.join(DONE_FILE), "")?;
    }
    Ok(folder)
}

pub(super) fn install_step(job: &Job<'_>, what: &str, command: &mut Command) -> Result<()> {
    let output = run(command)?;
    if output.status.success() {
        return Ok(());
    }
    job.show(&output);
    Err(Error::host(format_args!("{what} could not be installed; the cause is above")))
}

/// What a program prints, if it is there and succeeds.
pub(super) fn answer_of(command: &mut Command) -> Option<String> {
    let output = run(command).ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// The error for a program that the system's package manager has, under a name for each.
pub(super) fn missing(what: &str, apt: &str, brew: &str, winget: &str) -> Error {
    let mend = match std::env::consts::OS {
        "macos" => format!("run: brew install {brew}"),
        "windows" => format!("run: winget install {winget}"),
        _ => format!("on Debian or Ubuntu, run: sudo apt-get install {apt}"),
    };
    Error::host(format_args!("{what} is missing; {mend}"))
}

fn require_python() -> Result<()> {
    let runs = |code| answer_of(Command::new(SYSTEM_PYTHON).args(["-I", "-c", code])).is_some();
    let lacks = |what, apt| Err(missing(what, apt, "python", "Python.Python.3.13"));
    if !runs("import sys; assert sys.version_info >= (3, 9)") {
        return lacks("Python 3.9 or later", "python3 python3-venv");
    }
    if !runs("import ensurepip, venv") {
        return lacks("Python's venv module", "python3-venv");
    }
    Ok(())
}
