//! Pinned build tools, each installed once into the arena's cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

use super::job::{BuildJob, run, write};
use crate::cache_folder;
use crate::error::{Error, Result};
use crate::platform::{
    Package, SYSTEM_PYTHON, Termination, VENV_PYTHON, open_for_writing, termination, try_lock, wait_for_lock,
};

/// Written last, so that an interrupted install is never taken for a whole one.
const DONE_FILE: &str = "installed";

static OWN_PYTHON: OnceLock<String> = OnceLock::new();

/// Names the Python that this arena is installed in, to use in place of the one on the path.
pub fn use_python(executable: String) {
    OWN_PYTHON.get_or_init(|| executable);
}

pub(super) fn system_python() -> &'static str {
    OWN_PYTHON.get().map_or(SYSTEM_PYTHON, String::as_str)
}

/// A virtual environment with one package from PyPI.
pub(super) struct PythonTool {
    pub folder: PathBuf,
}

impl PythonTool {
    /// `check` are arguments for Python that succeed only if the package works.
    pub fn installed(job: &BuildJob<'_>, package: &str, version: &str, check: &[&str]) -> Result<Self> {
        let what = format!("{package} {version} from PyPI");
        let check = |folder: &Path| {
            let mut python = Self { folder: folder.into() }.python();
            python.args(check);
            python
        };
        let folder = installed(job, &format!("{package}-{version}"), &what, check, |folder| {
            require_python()?;
            install_step(job, &what, Command::new(system_python()).args(["-I", "-m", "venv"]).arg(folder))?;
            let mut pip = Self { folder: folder.into() }.pip("install");
            install_step(
                job,
                &what,
                pip.args(["--no-user", "--only-binary=:all:"]).arg(format!("{package}=={version}")),
            )
        })?;
        Ok(Self { folder })
    }

    /// The tool's Python, isolated so that the author's files cannot replace its modules.
    pub fn python(&self) -> Command {
        let mut python = Command::new(self.folder.join(VENV_PYTHON));
        python.arg("-I");
        python
    }

    pub fn pip(&self, command: &str) -> Command {
        let mut pip = self.python();
        pip.args(["-m", "pip", command, "--quiet", "--disable-pip-version-check", "--no-input"]);
        pip
    }
}

/// The tool's folder, which `install` fills unless an earlier call did and the tool still works.
///
/// `check` gives a command that tries the tool in a folder. An installer can succeed and leave out
/// a part, and an upgrade of Python or Node.js can break what worked.
pub(super) fn installed(
    job: &BuildJob<'_>,
    name: &str,
    what: &str,
    check: impl Fn(&Path) -> Command,
    install: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let works = |folder: &Path| passes(run(&mut check(folder)));
    install_once(&|line| job.log(line), name, what, works, |folder| {
        install(folder).and_then(|()| install_step(job, what, &mut check(folder)))
    })
}

/// A folder among the tools, which `install` fills unless an earlier call did and it still `works`.
pub(super) fn install_once(
    log: &dyn Fn(&str),
    name: &str,
    what: &str,
    works: impl Fn(&Path) -> Result<bool>,
    install: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let root = cache_folder::root().and_then(|root| std::path::absolute(root).ok());
    let tools = root.ok_or_else(|| Error::host("there is no cache folder; set ARENA_CACHE"))?.join("tools");
    let folder = tools.join(name);
    let is_whole = || -> Result<bool> { Ok(folder.join(DONE_FILE).exists() && works(&folder)?) };
    if is_whole()? {
        return Ok(folder);
    }
    let unusable = |cause| {
        Error::host(format_args!("cannot be written: {cause}; set ARENA_CACHE to another folder"))
            .in_file(&tools)
    };
    fs::create_dir_all(&tools).map_err(unusable)?;
    let lock = open_for_writing(&tools.join(format!("{name}.lock"))).map_err(unusable)?;
    if !try_lock(&lock) {
        log(&format!("Waiting for another command to install {what}"));
        wait_for_lock(&lock);
    }
    if !is_whole()? {
        log(&format!("Installing {what} into {}", folder.display()));
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(unusable)?;
        }
        fs::create_dir(&folder).map_err(unusable)?;
        install(&folder)
            .and_then(|()| write(&folder.join(DONE_FILE), ""))
            .inspect_err(|_| drop(fs::remove_dir_all(&folder)))?;
    }
    Ok(folder)
}

/// A check that was interrupted, as by Ctrl-C, says nothing against the tool.
fn passes(check: Result<Output>) -> Result<bool> {
    match check.map(|output| output.status) {
        Ok(status) if termination(status) == Some(Termination::Interrupted) => {
            Err(Error::host(format_args!("the build was stopped ({status})")))
        }
        status => Ok(status.is_ok_and(|status| status.success())),
    }
}

pub(super) fn install_step(job: &BuildJob<'_>, what: &str, command: &mut Command) -> Result<()> {
    let output = run(command)?;
    if output.status.success() {
        return Ok(());
    }
    job.show(&output);
    Err(Error::host(format_args!("{what} could not be installed; see the messages above")))
}

/// What a program prints, if it is there and succeeds.
pub(super) fn stdout_of(command: &mut Command) -> Option<String> {
    let output = run(command).ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// The error for a program that the system's package manager has.
pub(super) fn missing(what: &str, package: Package) -> Error {
    Error::host(format_args!("{what} is missing; {}", package.install_advice()))
}

fn require_python() -> Result<()> {
    let runs = |code| stdout_of(Command::new(system_python()).args(["-I", "-c", code])).is_some();
    let lacks = |what, apt| Err(missing(what, Package { apt, brew: "python", winget: "Python.Python.3.13" }));
    if !runs("import sys; assert sys.version_info >= (3, 9)") {
        return lacks("Python 3.9 or later", "python3 python3-venv");
    }
    if !runs("import ensurepip, venv") {
        return lacks("Python's venv module", "python3-venv");
    }
    Ok(())
}
