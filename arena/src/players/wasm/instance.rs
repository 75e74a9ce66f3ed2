//! One running module, driven a message at a time.
//!
//! The module is an ordinary program that loops over its input. It runs as a future that is
//! pending whenever it reads and there is nothing to read, so a message is one poll.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use holdem_sdk::Action;
use holdem_sdk::host::{self, ReplyError};
use wasmtime::{InstancePre, Store, Trap};

use super::WasmBot;
use super::guest::{Guest, refuel};
use super::limiter::OverCap;
use super::pipes::{MAX_LINE_BYTES, SharedPipes};
use super::wasi::Exit;
use crate::error::{Error, Result};
use crate::event::Limits;
use crate::players::fault::{Fault, FaultKind};
use crate::players::{Message, Mishap, Response};
use crate::text::{excerpt, grouped};

/// The guest pauses this often, so that the watchdog can look at the clock.
const FUEL_BETWEEN_PAUSES: u64 = 50_000_000;

pub(in crate::players) struct WasmInstance {
    program: Pin<Box<dyn Future<Output = wasmtime::Result<()>> + Send>>,
    pipes: SharedPipes,
    fuel: u64,
}

impl WasmInstance {
    /// Runs the module up to its first read. The outer error is the host's, the inner the bot's.
    pub fn start(bot: &WasmBot, seed: u64, log: &mut Vec<u8>) -> Result<Result<Self, Fault>> {
        let pipes = SharedPipes::default();
        let guest = Guest::new(pipes.clone(), bot.limits, seed);
        let program = Box::pin(run(bot.linked.clone(), guest, bot.limits));
        let mut instance = Self { program, pipes, fuel: bot.limits.fuel };
        Ok(instance.resume(start_up_fuel(bot.limits), log)?.map_or(Ok(instance), Err))
    }

    pub fn send(&mut self, message: Message<'_>, log: &mut Vec<u8>) -> Result<Response> {
        let wants_reply = matches!(message, Message::Act(_));
        self.pipes.lock().post(wants_reply, |line| match message {
            Message::GameStart(game) => host::write_game_start(game, line),
            Message::Act(view) => host::write_act(view, line),
            Message::HandEnd(hand) => host::write_hand_end(hand, line),
        });
        let death = self.resume(self.fuel, log)?;
        let silence = || {
            let detail = "read on without writing and flushing a line whose very first character is {";
            (wants_reply && death.is_none()).then(|| Err(Fault::new(FaultKind::NoReply, detail)))
        };
        let reply = self.pipes.lock().reply().map(parse_reply).or_else(silence);
        Ok(match (reply, death) {
            (None, None) => Ok(None),
            (Some(Ok(action)), None) => Ok(Some(action)),
            (reply, death) => Err(Box::new(Mishap { reply, death })),
        })
    }

    /// Runs the guest until it wants another message, or returns the fault that ended it.
    fn resume(&mut self, budget: u64, log: &mut Vec<u8>) -> Result<Option<Fault>> {
        let mut first_pause = None;
        let ending = loop {
            match self.program.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(ending) => break Some(ending),
                Poll::Pending if self.pipes.lock().is_blocked() => break None,
                Poll::Pending => watch(first_pause.get_or_insert_with(Instant::now).elapsed(), budget)?,
            }
        };
        let mut pipes = self.pipes.lock();
        pipes.end_turn();
        let death = ending.map(|ending| cause_of_death(ending, budget, pipes.log())).transpose()?;
        log.append(pipes.log());
        Ok(death)
    }
}

/// Runtimes do far more to start than to answer.
fn start_up_fuel(limits: Limits) -> u64 {
    (10 * limits.fuel).max(200_000_000)
}

async fn run(linked: InstancePre<Guest>, guest: Guest, limits: Limits) -> wasmtime::Result<()> {
    let mut store = Store::new(linked.module().engine(), guest);
    store.limiter(|guest| &mut guest.limiter);
    store.fuel_async_yield_interval(Some(FUEL_BETWEEN_PAUSES))?;
    // Filling memory costs fuel on some hosts and none on others, so it must never tip the balance.
    store.set_fuel(start_up_fuel(limits) + (limits.module_mb << 20))?;
    let instance = linked.instantiate_async(&mut store).await?;
    store.data_mut().memory = instance.get_memory(&mut store, "memory");
    refuel(&mut store, start_up_fuel(limits))?;
    instance.get_typed_func::<(), ()>(&mut store, "_start")?.call_async(&mut store, ()).await
}

/// Time never decides a result. Fuel that burns thousands of times too slowly stops the run.
fn watch(elapsed: Duration, budget: u64) -> Result<()> {
    let allowed = Duration::from_secs(60) + Duration::from_micros(budget);
    if elapsed > allowed {
        let seconds = allowed.as_secs();
        return Err(Error::host(format_args!(
            "a Wasm bot had fuel left after {seconds} seconds, so this machine has stalled"
        )));
    }
    Ok(())
}

fn cause_of_death(ending: wasmtime::Result<()>, budget: u64, log: &[u8]) -> Result<Fault> {
    let cause = ending.err().unwrap_or_else(|| Exit(0).into());
    let crash = if let Some(over) = cause.downcast_ref::<OverCap>() {
        return Ok(Fault::new(FaultKind::Memory, over));
    } else if let Some(exit) = cause.downcast_ref::<Exit>() {
        exit.to_string()
    } else if let Some(&trap) = cause.downcast_ref::<Trap>() {
        if trap == Trap::OutOfFuel {
            return Ok(Fault::new(
                FaultKind::Fuel,
                format_args!("spent all of its {} fuel", grouped(budget)),
            ));
        }
        trap.to_string()
    } else {
        return Err(Error::host(format_args!("this machine could not run a Wasm bot: {cause:#}")));
    };
    // A dying program's last line is usually its reason.
    let last_line = log.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let fault = Fault::new(FaultKind::Crash, crash);
    Ok(match last_line {
        [] => fault,
        line => fault.adding(format_args!(" (last output: {})", excerpt(&String::from_utf8_lossy(line)))),
    })
}

fn parse_reply(line: &[u8]) -> Result<Action, Fault> {
    if line.len() > MAX_LINE_BYTES {
        let start = String::from_utf8_lossy(line);
        return Err(Fault::new(
            FaultKind::Malformed,
            format_args!("reply {} (longer than 64 KiB)", excerpt(&start)),
        ));
    }
    host::parse_reply(line).map_err(|error| match error {
        ReplyError::Malformed(detail) => Fault::new(FaultKind::Malformed, detail),
        ReplyError::ImpossibleAmount(detail) => Fault::new(FaultKind::Illegal, detail),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn the_watchdog_is_generous_and_blames_the_host() {
        assert!(watch(Duration::from_secs(260), 200_000_000).is_ok());
        assert_eq!(watch(Duration::from_secs(261), 200_000_000).unwrap_err().kind(), ErrorKind::Host);
    }
}
