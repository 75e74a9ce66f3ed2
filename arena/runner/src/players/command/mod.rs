//! Command bots: a program of the user's that speaks the protocol over pipes, or ACPC's over TCP. It has no
//! sandbox.

mod acpc;
mod pipes;
mod process;

use std::path::{self, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use holdem_engine::GameConfig;

use super::fault::Fault;
use super::{Message, Response};
use crate::error::{Error, Result};
use crate::event::{AcpcGame, CommandLine, Limits, Params, Protocol};
use crate::text::excerpt;
use process::Process;

pub(super) struct CommandBot {
    /// With an absolute folder.
    line: CommandLine,
    executable: PathBuf,
    limits: Limits,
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
    pub fn new(line: &CommandLine, limits: Limits) -> Result<Self> {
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
        Ok(Self { line, executable, limits, idle: Mutex::default(), interrupted, hurried })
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
    /// A process is reused only with the same parameters, and never for cards that it has seen.
    pub fn start(bot: &'a CommandBot, params: &Params, config: &GameConfig, game: u32) -> Result<Self> {
        let deals = config.seed_number(game);
        let is_fit = |process: &Process| process.params == *params && !process.deals_seen.contains(&deals);
        let reused = {
            let mut idle = bot.idle();
            idle.iter().rposition(is_fit).map(|index| idle.remove(index))
        };
        let acpc_game = (bot.line.protocol == Protocol::Acpc).then(|| AcpcGame::of(config)).transpose()?;
        let mut process = reused.map_or_else(|| Process::spawn(bot, params, acpc_game), Ok)?;
        process.deals_seen.insert(deals);
        Ok(Self { bot, process: Some(process) })
    }

    /// Waits until the bot is done with its last message, or returns the fault that ended it.
    pub fn catch_up(&mut self, log: &mut Vec<u8>) -> Result<Option<Fault>> {
        let bot = self.bot;
        self.process().catch_up(bot, log)
    }

    pub fn send(
        &mut self,
        message: Option<Message<'_>>,
        write_line: impl FnOnce(&mut Vec<u8>),
        log: &mut Vec<u8>,
    ) -> Result<Response> {
        let bot = self.bot;
        self.process().send(bot, message, write_line, log)
    }

    pub fn last_reply(&self) -> Option<Vec<u8>> {
        self.process.as_ref()?.last_reply()
    }

    pub fn last_acpc_state(&self) -> Option<&str> {
        self.process.as_ref()?.last_acpc_state()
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
