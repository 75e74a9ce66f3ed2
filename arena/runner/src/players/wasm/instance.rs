//! One running guest, driven a message at a time.
//!
//! A module or a component runs as a future that is pending whenever it wants a message and there
//! is none, so a message is one poll.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use wasmtime::{OutOfMemory, PoolConcurrencyLimitError, Trap};

use super::guest::{Exit, GuestState};
use super::memory_limiter::{GrowthFailed, OverCap};
use super::pipes::{Pipes, SharedPipes};
use super::pool::Slot;
use super::{LinkedWasm, WasmBot, component, interpreted, module};
use crate::error::{Error, Result};
use crate::platform::SystemError;
use crate::players::fault::{Fault, FaultKind};
use crate::players::fuel_bank::FuelBank;
use crate::players::interrupt::{Interrupt, Interrupted};
use crate::players::output_parser::OutputParser;
use crate::players::{FuelAndMemory, Response};
use crate::text::{excerpt, grouped};

type Running = Pin<Box<dyn Future<Output = wasmtime::Result<()>> + Send>>;

pub(in crate::players) struct WasmInstance {
    program: Running,
    /// After `program`, so that it is dropped later.
    _slot: Option<Slot>,
    pipes: SharedPipes,
    interrupt: Interrupt,
    fuel: u64,
    /// What this kind of guest has done if it gave no reply.
    no_reply_detail: &'static str,
    /// A copy of [`Pipes::skips_hand_end`], which spares a lock in each hand.
    skips_hand_end: bool,
}

impl WasmInstance {
    /// Runs the guest until it wants a message. The outer error is the host's, the inner the bot's.
    pub fn start(
        bot: &WasmBot,
        seed: u64,
        bank: &mut FuelBank,
        log: &mut Vec<u8>,
    ) -> Result<Result<Self, Fault>> {
        let pipes = SharedPipes::default();
        pipes.lock().output = OutputParser::new(bot.limits.log_bytes());
        let guest = GuestState::new(pipes.clone(), bot.limits, bot.interrupt.clone(), seed);
        let pooled = bot.pooled.as_ref().and_then(|(pool, linked)| Some((pool.take_slot()?, linked)));
        let (slot, linked) = pooled.unzip();
        let (program, no_reply_detail): (Running, _) = match linked.unwrap_or(&bot.linked).clone() {
            LinkedWasm::Module(linked) => (Box::pin(module::run(linked, guest)), module::NO_REPLY_DETAIL),
            LinkedWasm::Component(linked) => {
                (Box::pin(component::run(linked, guest)), component::NO_REPLY_DETAIL)
            }
            LinkedWasm::Interpreted(bot) => {
                (Box::pin(interpreted::run(bot, guest)), interpreted::NO_REPLY_DETAIL)
            }
        };
        let mut instance = Self {
            program,
            _slot: slot,
            pipes,
            interrupt: bot.interrupt.clone(),
            fuel: bot.limits.fuel,
            no_reply_detail,
            skips_hand_end: false,
        };
        let death = instance.resume(bot.limits.start_up_fuel(), bank, log, |_| {}, |_, death| death)?;
        Ok(death.map_or(Ok(instance), Err))
    }

    pub fn send(
        &mut self,
        wants_reply: bool,
        write_line: impl FnOnce(&mut Vec<u8>),
        bank: &mut FuelBank,
        log: &mut Vec<u8>,
    ) -> Result<Response> {
        let post = |pipes: &mut Pipes| {
            pipes.post(write_line);
            pipes.output.listen(wants_reply);
        };
        let no_reply_detail = self.no_reply_detail;
        self.resume(self.fuel, bank, log, post, |output, death| output.response(death, no_reply_detail))
    }

    pub fn skips_hand_end(&self) -> bool {
        self.skips_hand_end
    }

    pub fn last_reply(&self) -> Option<Vec<u8>> {
        self.pipes.lock().output.reply().map(<[u8]>::to_vec)
    }

    pub fn last_usage(&self) -> FuelAndMemory {
        self.pipes.lock().usage
    }

    pub fn grown_bytes(&self) -> u64 {
        self.pipes.lock().grown_bytes
    }

    /// Runs the guest until it wants another message. `conclude` gets the fault that ended it, if one did.
    fn resume<T>(
        &mut self,
        most_fuel: u64,
        bank: &mut FuelBank,
        log: &mut Vec<u8>,
        prepare: impl FnOnce(&mut Pipes),
        conclude: impl FnOnce(&OutputParser, Option<Fault>) -> T,
    ) -> Result<T> {
        let budget = bank.allowance(most_fuel);
        let mut pipes = self.pipes.lock();
        pipes.budget = budget;
        prepare(&mut pipes);
        drop(pipes);
        let mut first_pause = None;
        loop {
            self.interrupt.check().map_err(Error::host)?;
            let progress = self.program.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            let mut pipes = self.pipes.lock();
            let (spent, death) = match progress {
                Poll::Pending if pipes.blocked => (pipes.usage.fuel, None),
                Poll::Pending => {
                    watch(first_pause.get_or_insert_with(Instant::now).elapsed(), budget)?;
                    continue;
                }
                Poll::Ready(ending) => {
                    pipes.output.break_off();
                    let cause = ending.err().unwrap_or_else(|| Exit(0).into());
                    let fault = fatal_fault(&cause, budget, budget < most_fuel, &pipes.output)?;
                    // Where a stack overflows differs between builds, and so would the count.
                    let takes_all =
                        matches!(cause.downcast_ref(), Some(Trap::OutOfFuel | Trap::StackOverflow));
                    (if takes_all { budget } else { pipes.usage.fuel }, Some(fault))
                }
            };
            bank.spend(spent);
            self.skips_hand_end = pipes.skips_hand_end;
            pipes.output.pass_log(log);
            return Ok(conclude(&pipes.output, death));
        }
    }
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

pub(super) fn fatal_fault(
    cause: &wasmtime::Error,
    budget: u64,
    is_whole_bank: bool,
    output: &OutputParser,
) -> Result<Fault> {
    if cause.is::<Interrupted>() {
        return Err(Error::host(Interrupted));
    }
    if is_host_error(cause) {
        return Err(Error::host(format_args!("this machine could not run a Wasm bot: {cause:#}")));
    }
    Ok(match (cause.downcast_ref::<OverCap>(), cause.downcast_ref::<Trap>()) {
        (Some(over), _) => Fault::new(FaultKind::Memory, over),
        (_, Some(Trap::OutOfFuel)) if is_whole_bank => Fault::new(
            FaultKind::Fuel,
            format_args!("spent all of the {} fuel that was left in its fuel bank", grouped(budget)),
        ),
        (_, Some(Trap::OutOfFuel)) => {
            Fault::new(FaultKind::Fuel, format_args!("spent all of its {} fuel", grouped(budget)))
        }
        (_, Some(trap)) => output.crash(trap),
        _ => match cause.downcast_ref::<Exit>() {
            Some(exit) => output.crash(exit),
            None => output.crash(format_args!("bad call: {}", excerpt(&cause.root_cause().to_string()))),
        },
    })
}

/// A component's bad pointers and handles are errors of no particular type, so it is the operating system's
/// errors that must be told apart.
fn is_host_error(cause: &wasmtime::Error) -> bool {
    cause.is::<SystemError>()
        || cause.is::<GrowthFailed>()
        || cause.is::<OutOfMemory>()
        || cause.is::<PoolConcurrencyLimitError>()
        || cause.is::<std::io::Error>()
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
