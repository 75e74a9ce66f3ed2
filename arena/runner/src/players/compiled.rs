//! A compiled-in bot, with its panics caught.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once};

use holdem_sdk::{Action, Bot, Context, View, host};

use super::fault::{Fault, FaultKind};
use super::{Failure, Message, Response};
use crate::text::excerpt;

pub(super) type Factory = Arc<dyn Fn() -> Box<dyn Bot> + Send + Sync>;

pub(super) struct CompiledInstance {
    bot: Box<dyn Bot>,
    context: Context,
}

/// Takes a bot's place while that is dropped.
struct DroppedBot;

thread_local! {
    static IN_BOT: Cell<bool> = const { Cell::new(false) };
    /// The last panic in a bot, with its place in the source.
    static PANIC_REPORT: RefCell<String> = const { RefCell::new(String::new()) };
}

impl CompiledInstance {
    pub fn start(factory: &Factory, seed: u64, log: &mut Vec<u8>) -> Result<Self, Fault> {
        let bot = guarded(|| factory()).map_err(|panic| crash(panic, log))?;
        Ok(Self { bot, context: Context::new(seed) })
    }

    #[inline(always)]
    pub fn send(&mut self, message: Message<'_>, log: &mut Vec<u8>) -> Response {
        self.call(log, |bot, context| {
            match message {
                Message::Act(view) => return Some(bot.act(view, context)),
                Message::GameStart(game) => bot.game_start(game, context),
                Message::HandEnd(hand) => bot.hand_end(hand, context),
            }
            None
        })
    }

    #[inline(always)]
    pub fn call<T>(
        &mut self,
        log: &mut Vec<u8>,
        method: impl FnOnce(&mut dyn Bot, &mut Context) -> T,
    ) -> Result<T, Box<Failure>> {
        match guarded(|| method(&mut *self.bot, &mut self.context)) {
            Ok(answer) => {
                if !host::log_of(&mut self.context).is_empty() {
                    self.pass_log(log);
                }
                Ok(answer)
            }
            Err(panic) => Err(self.crashed(panic, log)),
        }
    }

    #[cold]
    fn pass_log(&mut self, log: &mut Vec<u8>) {
        let lines = host::log_of(&mut self.context);
        log.extend_from_slice(lines.as_bytes());
        lines.clear();
    }

    #[cold]
    fn crashed(&mut self, panic: Box<dyn Any + Send>, log: &mut Vec<u8>) -> Box<Failure> {
        self.pass_log(log);
        Box::new(Failure { reply: None, death: Some(crash(panic, log)) })
    }
}

impl Drop for CompiledInstance {
    fn drop(&mut self) {
        // The bot has played its last hand, so a panic in its destructor does no harm.
        let _ = guarded(|| drop(mem::replace(&mut self.bot, Box::new(DroppedBot))));
    }
}

impl Bot for DroppedBot {
    fn act(&mut self, _: &View<'_>, _: &mut Context) -> Action {
        unreachable!("a dropped instance is never called")
    }
}

#[inline(always)]
fn guarded<T>(bot_code: impl FnOnce() -> T) -> Result<T, Box<dyn Any + Send>> {
    IN_BOT.set(true);
    // A bot that panicked is never called again, so nobody sees its broken state.
    let outcome = panic::catch_unwind(AssertUnwindSafe(bot_code));
    IN_BOT.set(false);
    outcome
}

/// The place of a panic differs between builds, so it goes to the log and not into the fault.
#[cold]
fn crash(panic: Box<dyn Any + Send>, log: &mut Vec<u8>) -> Fault {
    log.extend_from_slice(PANIC_REPORT.take().as_bytes());
    let message =
        panic.downcast_ref::<&str>().copied().or_else(|| panic.downcast_ref::<String>().map(String::as_str));
    Fault::new(FaultKind::Crash, format_args!("panicked: {}", excerpt(message.unwrap_or("no message"))))
}

/// Sends the reports of bots' panics to their logs. Every other panic goes where it went before.
///
/// This sets the panic hook of the whole process for good, so only the command line calls it.
pub fn divert_bot_panics() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if IN_BOT.get() { PANIC_REPORT.set(format!("{info}\n")) } else { previous(info) }
        }));
    });
}
