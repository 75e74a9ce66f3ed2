//! The language kits, `arena bot new` and `arena bot build`.

mod ctrl_c;
mod eval7;
mod evaluators;
mod mischief;
mod mistakes;
mod newcomer;
mod numbers;
mod probes;
mod ranges;
mod tools;

use std::process::Command;

use crate::support::{Finished, Scratch, finish, tools_cache, with_wasm_rust};

/// Gives `command` the cache in which the build tools are installed once, and a Rust that builds Wasm.
pub fn with_tools(command: &mut Command) -> &mut Command {
    command.env("ARENA_CACHE", tools_cache());
    with_wasm_rust(command).env_remove("CARGO_TARGET_DIR")
}

/// A scratch folder with a new bot in `my bot`.
fn starter(language: &str) -> Scratch {
    starter_in(Scratch::new(), language)
}

fn starter_in(scratch: Scratch, language: &str) -> Scratch {
    scratch.arena(&["bot", "new", "my bot", "--lang", language]).succeeded();
    scratch
}

fn build(scratch: &Scratch, flags: &[&str]) -> Finished {
    finish(with_tools(scratch.command(&["bot", "build", "my bot"]).args(flags)))
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in: {text}");
}
