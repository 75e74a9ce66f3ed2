//! Bots of every kind behind one face, and the one place where their faults become actions.

mod compiled;
mod fault;
mod field;
mod player;
mod registry;
mod wasm;

pub(crate) use fault::{Fault, FaultKind, Report};
pub(crate) use field::{Field, Identity, Loader, Program, sha256_of};
pub(crate) use player::{Decision, Player};
pub use registry::Registry;
pub(crate) use wasm::{HELPER_COMMAND, WASMTIME_VERSION, serve_as_helper};

use holdem_sdk::{Action, GameStart, HandEnd, View};

/// No run keeps more than this of one bot's output.
pub(crate) const MAX_LOG_BYTES: usize = 1 << 20;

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
}

/// What came of one message: an action if one was asked for, unless something went wrong.
type Response = Result<Option<Action>, Box<Mishap>>;

/// A bot may reply and then die, so there can be both.
struct Mishap {
    reply: Option<Result<Action, Fault>>,
    /// The fault that ended the instance.
    death: Option<Fault>,
}
