//! One running command: starting it, holding it to the clock, and ending it.

use std::io;
use std::pin::pin;
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::process::Command;
use tokio::runtime::{self, Runtime};
use tokio::time::timeout;

use super::CommandBot;
use super::group::Group;
use super::pipes::{Exited, Input, Output, attach};
use crate::error::{Error, Result};
use crate::players::Response;
use crate::players::fault::{Fault, FaultKind};

/// However short the clock, an interpreter has this long to start.
const START_UP: Duration = Duration::from_secs(3);
/// How long a bot has to exit once its input is closed, or for a message once it is hurried.
const GRACE: Duration = Duration::from_secs(1);
/// How soon an interruption is noticed.
const TICK: Duration = Duration::from_millis(50);

pub(super) struct Process {
    /// Taken only to be closed.
    input: Option<Input>,
    output: Output,
    state: State,
    /// Its own, so that a process can pass from one thread's game to another's.
    runtime: Runtime,
    _group: Group,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// It has been sent nothing.
    New,
    /// It may not have read its first message yet.
    Starting,
    Playing,
    /// It is kept for another game.
    Resting,
    /// It has died, or was given up on in the middle of a message.
    Lost,
}

impl Process {
    pub fn spawn(bot: &CommandBot) -> Result<Self> {
        let failed = |cause: io::Error| {
            let problem = format!("{} could not be started: {cause}", bot.executable.display());
            match cause.kind() {
                io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory => Error::host(problem),
                // The file itself was found when the bot was loaded.
                io::ErrorKind::NotFound => {
                    Error::input(problem).adding("check its #! line, which must not end in CR LF")
                }
                _ => Error::input(problem),
            }
        };
        let prepare = || Ok((runtime::Builder::new_current_thread().enable_all().build()?, Group::new()?));
        let (runtime, group) = prepare().map_err(|cause: io::Error| {
            Error::host(format_args!("no command bot can be started: {cause}"))
        })?;
        let mut command = Command::new(&bot.executable);
        command.args(&bot.line.words[1..]).current_dir(&bot.line.folder);
        // Python holds back what is printed to a pipe, which would look like a bot that hangs.
        command
            .env("PYTHONUNBUFFERED", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // Else a set of cards has a new order in each process, and a seeded bot would not repeat.
        command.env("PYTHONHASHSEED", std::env::var_os("PYTHONHASHSEED").unwrap_or_else(|| "0".into()));
        group.admit(&mut command);
        let (input, output) = attach(runtime.block_on(async { command.spawn() }).map_err(failed)?);
        Ok(Self { input: Some(input), output, state: State::New, runtime, _group: group })
    }

    pub fn is_sound(&self) -> bool {
        self.state != State::Lost
    }

    pub fn resting(mut self) -> Self {
        self.state = State::Resting;
        self
    }

    pub fn catch_up(&mut self, bot: &CommandBot, log: &mut Vec<u8>) -> Result<Option<Fault>> {
        let (clock, when) = match self.state {
            State::New => return Ok(None),
            State::Starting => (bot.clock.max(START_UP), ", while starting"),
            State::Resting => (bot.clock, ", between games"),
            _ => (bot.clock, ", between decisions"),
        };
        self.state = State::Playing;
        let talk = async |input: &mut Input, output: &mut Output| input.catch_up(output).await;
        Ok(self.converse(bot, clock, "did not read on", log, talk)?.map(|fault| fault.adding(when)))
    }

    pub fn send(
        &mut self,
        bot: &CommandBot,
        wants_reply: bool,
        line: &[u8],
        log: &mut Vec<u8>,
    ) -> Result<Response> {
        if self.state == State::New {
            self.state = State::Starting;
        }
        let lateness =
            if wants_reply { "wrote and flushed no whole line that starts with {" } else { "did not read" };
        let death = self.converse(bot, bot.clock, lateness, log, async |input, output| {
            input.exchange(line, wants_reply, output).await
        })?;
        Ok(self.output.output.response(death, lateness))
    }

    pub fn last_reply(&self) -> Option<Vec<u8>> {
        self.output.output.reply().map(<[u8]>::to_vec)
    }

    /// Closes the bot's input, and gives it a moment to exit.
    pub fn dismiss(mut self, log: &mut Vec<u8>) {
        self.input = None;
        let _ = self.runtime.block_on(async { timeout(GRACE, self.output.until_exit()).await });
        self.output.output.break_off();
        self.output.output.pass_log(log);
    }

    /// Runs `talk` against the clock, and returns the fault that ended the process if one did.
    fn converse(
        &mut self,
        bot: &CommandBot,
        clock: Duration,
        lateness: &str,
        log: &mut Vec<u8>,
        talk: impl AsyncFnOnce(&mut Input, &mut Output) -> Result<(), Exited>,
    ) -> Result<Option<Fault>> {
        let (input, started) = (self.input.as_mut().expect("the input is open"), Instant::now());
        let allowed = || if bot.is_hurried() { clock.min(GRACE) } else { clock };
        let outcome = self.runtime.block_on(async {
            let mut talk = pin!(talk(input, &mut self.output));
            loop {
                let left = allowed().saturating_sub(started.elapsed());
                match timeout(left.min(TICK), &mut talk).await {
                    Ok(outcome) => return Some(outcome),
                    Err(_) if left.is_zero() || bot.is_interrupted() => return None,
                    Err(_) => {}
                }
            }
        });
        let output = &mut self.output.output;
        if !matches!(outcome, Some(Ok(()))) {
            self.state = State::Lost;
            output.break_off();
        }
        let death = match outcome {
            Some(Ok(())) => None,
            Some(Err(Exited(Ok(status)))) => Some(output.crash(match status.code() {
                Some(code) => format!("exited with status {code}"),
                None => format!("was ended by {status}"),
            })),
            Some(Err(Exited(Err(cause)))) => {
                return Err(Error::host(format_args!("a command bot could not be watched: {cause}")));
            }
            None if bot.is_interrupted() => return Err(Error::host("the run was stopped")),
            None if allowed() < clock => {
                Some(Fault::new(FaultKind::Timeout, format_args!("{lateness} before the game was stopped")))
            }
            None => Some(Fault::new(
                FaultKind::Timeout,
                format_args!("{lateness} within {} s", clock.as_secs_f64()),
            )),
        };
        output.pass_log(log);
        Ok(death)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // An error means that it has ended already. The rest of its group follows.
        let _ = self.runtime.block_on(self.output.child.kill());
    }
}
