//! Bots of every kind behind one interface, and the one place where their faults become actions.

mod command;
mod compiled;
mod fault;
mod field;
mod fuel_bank;
mod in_process;
mod instance;
mod interrupt;
mod loader;
mod output_parser;
mod player;
mod program;
mod query;
mod registry;
mod time_usage;
mod trace;
#[cfg_attr(not(feature = "sandbox"), path = "no_wasm.rs")]
mod wasm;
mod wasmtime_version;

use holdem_sdk::{Action, GameStart, HandEnd, View, host};

pub use compiled::divert_bot_panics;
pub use fault::{BotReport, Fault, FaultKind};
pub(crate) use field::Field;
pub use in_process::{Handled, InProcessBot, InProcessFactory, answer_query};
pub(crate) use loader::Loader;
pub use player::{Decision, Player};
pub use program::{Identity, LoadedBot, ModuleFile, sha256_of};
pub use registry::{Registry, SourceMode};
pub use time_usage::TimeShares;
pub(crate) use trace::{FuelAndMemory, ProtocolExtras, TracedMessage};
#[cfg(not(feature = "sandbox"))]
pub(crate) use wasm::no_sandbox_error;
pub use wasm::serve_as_helper;
#[cfg(feature = "sandbox")]
pub(crate) use wasm::{HOST_MODULE, run_script, sections};
pub use wasmtime_version::{WASMTIME_VERSION, counts_fuel_like};

/// The hidden command that makes an arena compile a module for its parent process.
pub const HELPER_COMMAND: &str = "compile-module";

/// What a bot is told. Every kind of bot gets exactly these.
#[derive(Clone, Copy)]
enum Message<'a> {
    GameStart(&'a GameStart<'a>),
    Act(&'a View<'a>),
    HandEnd(&'a HandEnd<'a>),
}

impl Message<'_> {
    fn name(self) -> &'static str {
        match self {
            Message::GameStart(_) => "game_start",
            Message::Act(_) => "act",
            Message::HandEnd(_) => "hand_end",
        }
    }

    fn write_line(self, fuel_left: Option<u64>, line: &mut Vec<u8>) {
        match self {
            Message::GameStart(game) => host::write_game_start(game, line),
            Message::Act(view) => host::write_act(view, line),
            Message::HandEnd(hand) => host::write_hand_end(hand, line),
        }
        if let Some(fuel) = fuel_left {
            line.truncate(line.len() - b"}\n".len());
            line.extend_from_slice(br#","fuel_left":"#);
            line.extend_from_slice(itoa::Buffer::new().format(fuel).as_bytes());
            line.extend_from_slice(b"}\n");
        }
    }
}

/// What came of one message: an action if one was asked for, unless something went wrong.
type Response = Result<Option<Action>, Box<Failure>>;

/// A bot may reply and then die, so there can be both.
struct Failure {
    reply: Option<Result<Action, Fault>>,
    /// The fault that ended the instance.
    death: Option<Fault>,
}

impl Failure {
    fn response(reply: Option<Result<Action, Fault>>, death: Option<Fault>) -> Response {
        match (reply, death) {
            (None, None) => Ok(None),
            (Some(Ok(action)), None) => Ok(Some(action)),
            (reply, death) => Err(Box::new(Self { reply, death })),
        }
    }
}
