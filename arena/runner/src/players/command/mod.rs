//! Command bots: a program of the user's that speaks the protocol over pipes, with no sandbox.

mod pipes;
mod process;
mod process_group;

use std::path::{self, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::Response;
use super::fault::Fault;
use crate::error::{Error, Result};
use crate::event::CommandLine;
use crate::text::excerpt;
use process::Process;

pub(super) struct CommandBot {
    /// With an absolute folder.
    line: CommandLine,
    executable: PathBuf,
    /// For each message.
    clock: Duration,
    /// Processes between games, if the command is to be reused.
    idle: Mutex<Vec<Process>>,
    interrupted: AtomicBool,
    hurried: AtomicBool,
}

/// A process, for as long as it plays one game.
pub(super) struct CommandInstance<'a> {
    bot: &'a CommandBot,
    /// `None` once the bot has left.
    process: Option<Process>,
}

impl CommandBot {
    /// Finds the program, and runs nothing.
    pub fn new(line: &CommandLine, clock: Duration) -> Result<Self> {
        let folder =
            path::absolute(line.folder.join(".")).map_err(|cause| Error::reading(&line.folder, cause))?;
        let folder: PathBuf = folder.components().collect();
        if !folder.is_dir() {
            return Err(Error::input("no longer exists, and a command bot needs to run in this folder")
                .in_file(&folder));
        }
        let executable = which::which_in(&line.words[0], std::env::var_os("PATH"), &folder).map_err(|_| {
            let program = excerpt(&line.words[0]);
            let advice = match folder.join(&line.words[0]).is_file() {
                true => "name its interpreter first, as in python3 bot.py, or make it executable and give a path with a /",
                false => "check its spelling and the PATH",
            };
            Error::input(format_args!("there is no program `{program}` to run; {advice}"))
        })?;
        let line = CommandLine { folder, ..line.clone() };
        let (interrupted, hurried) = Default::default();
        Ok(Self { line, executable, clock, idle: Mutex::default(), interrupted, hurried })
    }

    pub fn line(&self) -> &CommandLine {
        &self.line
    }

    /// Makes every wait for this bot end with an error, now and later.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Makes every long wait for this bot end with a timeout, now and later.
    pub fn hurry(&self) {
        self.hurried.store(true, Ordering::Relaxed);
    }

    pub fn is_hurried(&self) -> bool {
        self.hurried.load(Ordering::Relaxed)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for CommandBot {
    /// On threads, so that all wait at once, and never inside a caller's own async runtime.
    fn drop(&mut self) {
        let idle = std::mem::take(&mut *self.idle());
        thread::scope(|scope| {
            for process in idle {
                let _ = thread::Builder::new().spawn_scoped(scope, || process.dismiss(&mut Vec::new()));
            }
        });
    }
}

impl<'a> CommandInstance<'a> {
    pub fn start(bot: &'a CommandBot) -> Result<Self> {
        let idle = bot.idle().pop();
        Ok(Self { bot, process: Some(idle.map_or_else(|| Process::spawn(bot), Ok)?) })
    }

    /// Waits until the bot is done with its last message, or returns the fault that ended it.
    pub fn catch_up(&mut self, log: &mut Vec<u8>) -> Result<Option<Fault>> {
        let bot = self.bot;
        self.process().catch_up(bot, log)
    }

    pub fn send(
        &mut self,
        wants_reply: bool,
        write_line: impl FnOnce(&mut Vec<u8>),
        log: &mut Vec<u8>,
    ) -> Result<Response> {
        let (bot, mut line) = (self.bot, Vec::new());
        write_line(&mut line);
        self.process().send(bot, wants_reply, &line, log)
    }

    pub fn last_reply(&self) -> Option<Vec<u8>> {
        self.process.as_ref()?.last_reply()
    }

    /// Ends the bot's game, and collects its final output.
    pub fn leave(&mut self, log: &mut Vec<u8>) {
        match self.process.take().filter(|process| process.is_usable()) {
            Some(process) if self.bot.line.reuse => self.bot.idle().push(process.into_idle()),
            Some(process) => process.dismiss(log),
            None => {}
        }
    }

    fn process(&mut self) -> &mut Process {
        self.process.as_mut().expect("nothing is sent to a bot that has left")
    }
}

impl Drop for CommandInstance<'_> {
    fn drop(&mut self) {
        self.leave(&mut Vec::new());
    }
}
