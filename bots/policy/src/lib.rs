//! Plays an ONNX network inside the arena's sandbox.
//!
//! To the arena this is an interpreter, as Python is: it calls `load` once for each network, and `play` in
//! a copy of that memory for each game. After a change, run `bots/policy/build`.

mod bot;
mod host;
mod inputs;
mod model;
mod network;
mod operators;
mod settings;

use std::io::Write;
use std::sync::OnceLock;

use holdem_sdk::wire;
use serde_json::json;

use bot::Policy;
use host::{Log, Messages, Replies};

/// An error is a message for the network's author.
type Result<T> = std::result::Result<T, String>;

static POLICY: OnceLock<Policy> = OnceLock::new();

/// Loads the network. Returns where a JSON report is and its length. `link` makes them two results.
#[unsafe(no_mangle)]
extern "C" fn load() -> &'static [usize; 2] {
    // A failure to write the log has nowhere to be reported.
    std::panic::set_hook(Box::new(|panic| drop(writeln!(Log, "{panic}"))));
    let error = Policy::load().map(|policy| POLICY.get_or_init(|| policy)).err();
    let report = json!({ "error": error }).to_string().leak();
    Box::leak(Box::new([report.as_ptr().expose_provenance(), report.len()]))
}

/// Plays a game.
#[unsafe(no_mangle)]
extern "C" fn play() {
    let policy = POLICY.get().expect("the arena plays only a network that has loaded");
    if let Err(error) = wire::serve(|| policy, Messages::default(), Replies, Log) {
        host::crash(error);
    }
}
