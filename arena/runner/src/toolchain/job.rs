//! One build: the author's folder, a scratch folder, and the running of tools.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

use crate::error::{Error, Result};
use crate::platform::termination;
use crate::source::{Links, folder};

/// A kit that knows why a build failed says so in this file, more briefly than the tool would.
const KIT_REPORT: &str = ".build-error";

pub(super) struct BuildJob<'a> {
    /// The author's folder, as an absolute path.
    pub folder: PathBuf,
    pub named_as: &'a Path,
    scratch: TempDir,
    log: &'a dyn Fn(&str),
}

impl<'a> BuildJob<'a> {
    pub fn new(folder: &'a Path, log: &'a dyn Fn(&str)) -> Result<Self> {
        let scratch = TempDir::with_prefix("arena-build-")
            .map_err(|cause| Error::host(format_args!("no temporary folder can be made: {cause}")))?;
        let absolute = std::path::absolute(folder).map_err(|cause| Error::reading(folder, cause))?;
        Ok(Self { folder: absolute, named_as: folder, scratch, log })
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn log(&self, text: &str) {
        text.trim_end().lines().for_each(|line| (self.log)(&line.replace('\t', "    ")));
    }

    pub fn show(&self, output: &Output) {
        for stream in [&output.stdout, &output.stderr] {
            self.log(&String::from_utf8_lossy(stream));
        }
    }

    pub fn input_error(&self, message: &str) -> Error {
        Error::input(message).in_file(self.named_as)
    }

    /// Shows why the compiler failed. A kit's own report would be in `working_folder`.
    pub fn failure(&self, output: &Output, working_folder: &Path) -> Error {
        match fs::read(working_folder.join(KIT_REPORT)) {
            Ok(report) => self.log(&String::from_utf8_lossy(&report)),
            Err(_) => self.show(output),
        }
        match termination(output.status) {
            None => self.input_error("the bot does not build; see the messages above"),
            Some(_) => Error::host(format_args!("the compiler was stopped ({})", output.status)),
        }
    }

    pub fn require_kit(&self, file: &str) -> Result<()> {
        if self.folder.join(file).is_file() {
            return Ok(());
        }
        Err(self.input_error(&format!(
            "{file} is missing; copy holdem/ from a folder that `arena bot new` makes"
        )))
    }

    /// Writes the component's world into the scratch folder.
    pub fn write_wit(&self) -> Result<PathBuf> {
        let path = self.scratch().join("bot.wit");
        write(&path, holdem_sdk::kits::WIT)?;
        Ok(path)
    }

    /// The author's files, by their paths from the folder, in a fixed order.
    pub fn sources(&self) -> Result<Vec<PathBuf>> {
        folder::files_in(&self.folder, Links::Anywhere).map_err(|error| error.in_file(self.named_as))
    }
}

/// Runs a tool to its end, keeping what it prints.
pub(super) fn run(command: &mut Command) -> Result<Output> {
    command.env("NO_COLOR", "1").stdin(Stdio::null()).output().map_err(|cause| {
        Error::host(format_args!("cannot be started: {cause}")).in_file(Path::new(command.get_program()))
    })
}

pub(super) fn write(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, text).map_err(|cause| Error::writing(path, cause))
}
