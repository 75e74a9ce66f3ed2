//! One running command: starting it, holding it to the clock, and ending it.

use std::io;
use std::pin::pin;
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::process::Command;
use tokio::runtime::{self, Runtime};
use tokio::time::timeout;

use super::CommandBot;
use super::pipes::{Exited, ProcessInput, ProcessOutput, attach};
use super::process_group::ProcessGroup;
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
    /// `None` once it is closed.
    input: Option<ProcessInput>,
    output: ProcessOutput,
    state: ProcessState,
    /// Its own, so that a process can pass from one thread's game to another's.
    runtime: Runtime,
    _group: ProcessGroup,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ProcessState {
    /// It has been sent nothing.
    New,
    /// It may not have read its first message yet.
    Starting,
    Playing,
    /// It is kept for another game.
    Idle,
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
        let prepare =
            || Ok((runtime::Builder::new_current_thread().enable_all().build()?, ProcessGroup::new()?));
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
        Ok(Self { input: Some(input), output, state: ProcessState::New, runtime, _group: group })
    }

    pub fn is_usable(&self) -> bool {
        self.state != ProcessState::Lost
    }

    pub fn into_idle(mut self) -> Self {
        self.state = ProcessState::Idle;
        self
    }

    pub fn catch_up(&mut self, bot: &CommandBot, log: &mut Vec<u8>) -> Result<Option<Fault>> {
        let (clock, when) = match self.state {
            ProcessState::New => return Ok(None),
            ProcessState::Starting => (bot.clock.max(START_UP), ", while starting"),
            ProcessState::Idle => (bot.clock, ", between games"),
            _ => (bot.clock, ", between decisions"),
        };
        self.state = ProcessState::Playing;
        let talk = async |input: &mut ProcessInput, output: &mut ProcessOutput| input.catch_up(output).await;
        Ok(self.run_timed(bot, clock, "did not read on", log, talk)?.map(|fault| fault.adding(when)))
    }

    pub fn send(
        &mut self,
        bot: &CommandBot,
        wants_reply: bool,
        line: &[u8],
        log: &mut Vec<u8>,
    ) -> Result<Response> {
        if self.state == ProcessState::New {
            self.state = ProcessState::Starting;
        }
        let timeout_detail =
            if wants_reply { "wrote and flushed no whole line that starts with {" } else { "did not read" };
        let death = self.run_timed(bot, bot.clock, timeout_detail, log, async |input, output| {
            input.exchange(line, wants_reply, output).await
        })?;
        Ok(self.output.output.response(death, timeout_detail))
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
    fn run_timed(
        &mut self,
        bot: &CommandBot,
        clock: Duration,
        timeout_detail: &str,
        log: &mut Vec<u8>,
        talk: impl AsyncFnOnce(&mut ProcessInput, &mut ProcessOutput) -> Result<(), Exited>,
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
            self.state = ProcessState::Lost;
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
            None if allowed() < clock => Some(Fault::new(
                FaultKind::Timeout,
                format_args!("{timeout_detail} before the game was stopped"),
            )),
            None => Some(Fault::new(
                FaultKind::Timeout,
                format_args!("{timeout_detail} within {} s", clock.as_secs_f64()),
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
