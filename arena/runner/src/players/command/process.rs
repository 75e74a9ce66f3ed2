//! One running command: starting it, holding it to the clock, and ending it.

use std::collections::HashSet;
use std::io;
use std::pin::pin;
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::process::Command;
use tokio::runtime::{self, Runtime};
use tokio::time::timeout;

use super::CommandBot;
use super::acpc::AcpcConnection;
use super::pipes::{Ending, ProcessInput, ProcessOutput, attach};
use crate::error::{Error, Result};
use crate::event::{AcpcGame, Params};
use crate::platform::{ProcessGroup, termination};
use crate::players::fault::{Fault, FaultKind};
use crate::players::output_parser::OutputParser;
use crate::players::{Failure, Message, Response};

/// However short the clock, an interpreter has this long to start.
const START_UP: Duration = Duration::from_secs(3);
/// How long a bot has to exit once its input is closed, or for a message once it is hurried.
const GRACE: Duration = Duration::from_secs(1);
/// How soon an interruption is noticed.
const TICK: Duration = Duration::from_millis(50);

pub(super) struct Process {
    pub params: Params,
    /// The seed numbers of the games that it has played.
    pub deals_seen: HashSet<u32>,
    /// `None` once it is closed.
    channel: Option<Channel>,
    output: ProcessOutput,
    state: ProcessState,
    /// Its own, so that a process can pass from one thread's game to another's. It is dropped last,
    /// since on Windows it waits for threads that read until the whole group has ended.
    runtime: Runtime,
}

enum Channel {
    Pipes(ProcessInput),
    Acpc(Box<AcpcConnection>),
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
    pub fn spawn(bot: &CommandBot, params: &Params, acpc_game: Option<AcpcGame>) -> Result<Self> {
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
        let mut arguments = bot.line.words[1..].to_vec();
        let mut prepare = || {
            let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
            let connection =
                acpc_game.map(|game| runtime.block_on(AcpcConnection::listen(game, &mut arguments)));
            Ok((runtime, ProcessGroup::new()?, connection.transpose()?))
        };
        let (runtime, group, connection) = prepare().map_err(|cause: io::Error| {
            Error::host(format_args!("no command bot can be started: {cause}"))
        })?;
        let mut command = Command::new(&bot.executable);
        command.args(arguments).current_dir(&bot.line.folder);
        // Python holds back what is printed to a pipe, which would look like a bot that hangs.
        command
            .env("PYTHONUNBUFFERED", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // Else a set of cards has a new order in each process, and a seeded bot would not repeat.
        command.env("PYTHONHASHSEED", std::env::var_os("PYTHONHASHSEED").unwrap_or_else(|| "0".into()));
        let parser = if connection.is_some() {
            // ACPC has no message that could carry them.
            command.env("ARENA_PARAMS", params.json().unwrap_or("{}"));
            OutputParser::log_only(bot.limits.log_bytes())
        } else {
            OutputParser::new(bot.limits.log_bytes())
        };
        let child = runtime.block_on(async { group.spawn(command) }).map_err(failed)?;
        let (input, output) = attach(child, parser);
        let channel = connection.map_or(Channel::Pipes(input), |connection| Channel::Acpc(connection.into()));
        Ok(Self {
            params: params.clone(),
            deals_seen: HashSet::new(),
            channel: Some(channel),
            output,
            state: ProcessState::New,
            runtime,
        })
    }

    pub fn is_usable(&self) -> bool {
        self.state != ProcessState::Lost
    }

    pub fn into_idle(mut self) -> Self {
        self.state = ProcessState::Idle;
        self
    }

    pub fn catch_up(&mut self, bot: &CommandBot, log: &mut Vec<u8>) -> Result<Option<Fault>> {
        let (clock, is_acpc) = (bot.limits.clock, self.acpc().is_some());
        let (clock, when) = match self.state {
            ProcessState::New if !is_acpc => return Ok(None),
            ProcessState::New | ProcessState::Starting => (clock.max(START_UP), ", while starting"),
            ProcessState::Idle => (clock, ", between games"),
            _ => (clock, ", between decisions"),
        };
        self.state = ProcessState::Playing;
        let timeout_detail = if is_acpc { "did not connect and send its version" } else { "did not read on" };
        let death =
            self.run_timed(bot, clock, timeout_detail, log, async |channel, output| match channel {
                Channel::Pipes(input) => input.catch_up(output).await,
                Channel::Acpc(connection) => connection.accept(output).await,
            })?;
        Ok(death.map(|fault| fault.adding(when)))
    }

    pub fn send(
        &mut self,
        bot: &CommandBot,
        message: Option<Message<'_>>,
        write_line: impl FnOnce(&mut Vec<u8>),
        log: &mut Vec<u8>,
    ) -> Result<Response> {
        if self.state == ProcessState::New {
            self.state = ProcessState::Starting;
        }
        let wants_reply = matches!(message, Some(Message::Act(_)));
        let timeout_detail = match (wants_reply, self.acpc()) {
            (false, _) => "did not read",
            (true, None) => "wrote and flushed no whole line that starts with {",
            (true, Some(_)) => "sent no response to the current state",
        };
        let death =
            self.run_timed(
                bot,
                bot.limits.clock,
                timeout_detail,
                log,
                async |channel, output| match channel {
                    Channel::Pipes(input) => {
                        let mut line = Vec::new();
                        write_line(&mut line);
                        input.exchange(&line, wants_reply, output).await
                    }
                    Channel::Acpc(connection) => connection.exchange(message, output).await,
                },
            )?;
        let Some(Channel::Acpc(connection)) = &mut self.channel else {
            return Ok(self.output.output.response(death, timeout_detail));
        };
        log.append(&mut connection.notes);
        Ok(Failure::response(connection.decision.take(), death))
    }

    pub fn last_reply(&self) -> Option<Vec<u8>> {
        match self.acpc() {
            Some(connection) => connection.last_response.clone(),
            None => self.output.output.reply().map(<[u8]>::to_vec),
        }
    }

    pub fn last_acpc_state(&self) -> Option<&str> {
        self.acpc().map(AcpcConnection::last_state)
    }

    fn acpc(&self) -> Option<&AcpcConnection> {
        if let Some(Channel::Acpc(connection)) = &self.channel { Some(connection) } else { None }
    }

    /// Closes the bot's input, and gives it a moment to exit.
    pub fn dismiss(mut self, log: &mut Vec<u8>) {
        self.channel = None;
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
        talk: impl AsyncFnOnce(&mut Channel, &mut ProcessOutput) -> Result<(), Ending>,
    ) -> Result<Option<Fault>> {
        let (channel, started) = (self.channel.as_mut().expect("the channel is open"), Instant::now());
        let allowed = || if bot.is_hurried() { clock.min(GRACE) } else { clock };
        let outcome = self.runtime.block_on(async {
            let mut talk = pin!(talk(channel, &mut self.output));
            loop {
                let left = allowed().saturating_sub(started.elapsed());
                match timeout(left.min(TICK), &mut talk).await {
                    Ok(outcome) => return Some(outcome),
                    Err(_) if left.is_zero() || bot.is_interrupted() => return None,
                    Err(_) => {}
                }
            }
        });
        let has_hung_up = self.acpc().is_some_and(|connection| connection.is_closed);
        let output = &mut self.output.output;
        if !matches!(outcome, Some(Ok(()))) {
            self.state = ProcessState::Lost;
            output.break_off();
        }
        let death = match outcome {
            Some(Ok(())) => None,
            Some(Err(Ending::Violation(fault))) => Some(fault),
            Some(Err(Ending::Exited(status))) => Some(output.crash(match status.code() {
                Some(code) if termination(status).is_none() => format!("exited with status {code}"),
                _ => format!("was ended by {status}"),
            })),
            Some(Err(Ending::Unwatched(cause))) => {
                return Err(Error::host(format_args!("a command bot could not be watched: {cause}")));
            }
            None if bot.is_interrupted() => return Err(Error::host("the run was stopped")),
            None if has_hung_up => Some(output.crash("closed its connection")),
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
