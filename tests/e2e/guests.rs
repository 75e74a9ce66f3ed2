//! Building the Wasm bots that the tests enter.

use crate::support::{Scratch, finish, python, repository};

/// What a bot made from `template.wat` does, as Wasm instructions. `$say` writes `text` to stdout.
#[derive(Clone, Copy)]
pub struct Script<'a> {
    pub text: &'a [u8],
    pub on_start: &'a str,
    pub on_game: &'a str,
    pub on_act: &'a str,
    pub on_end: &'a str,
}

pub const CALLER: Script<'static> =
    Script { text: b"", on_start: "", on_game: "", on_act: "(call $call)", on_end: "" };

impl Script<'_> {
    pub fn module(&self) -> Vec<u8> {
        self.fill(include_str!("../bots/template.wat"))
    }

    /// A module with a table of so many MB of the letter x, from its second MB on.
    pub fn carrying(&self, table_mb: usize) -> Vec<u8> {
        let memory = format!(
            "(memory (export \"memory\") {}) (data (i32.const 0x100000) \"{}\")",
            16 * (table_mb + 1),
            "x".repeat(table_mb << 20)
        );
        self.fill(&include_str!("../bots/template.wat").replace("(memory (export \"memory\") 4)", &memory))
    }

    /// Here `$call` and `$say` choose what `handle` returns.
    pub fn component(&self) -> Vec<u8> {
        self.fill(include_str!("../bots/component.wat"))
    }

    fn fill(&self, template: &str) -> Vec<u8> {
        let source = template
            .replace("ON_START", self.on_start)
            .replace("ON_GAME", self.on_game)
            .replace("ON_ACT", self.on_act)
            .replace("ON_END", self.on_end)
            .replace("LENGTH", &self.text.len().to_string())
            .replace("TEXT", &self.text.iter().map(|byte| format!("\\{byte:02x}")).collect::<String>());
        wat::parse_str(source).unwrap()
    }
}

/// A Python program that calls. Each argument is a statement, which sees the message as `m`.
pub fn command_bot(on_game: &str, on_act: &str, on_end: &str) -> String {
    format!(
        r#"import json, os, subprocess, sys, time
def say(**fields): print(json.dumps(fields))
def call(): say(action="call")
for line in sys.stdin:
    m = json.loads(line)
    if m["type"] == "game_start": {on_game}
    elif m["type"] == "act": {on_act}
    elif m["type"] == "hand_end": {on_end}
"#
    )
}

/// `caller.c`, with a statement to run before each reply.
pub fn c_bot(mischief: &str) -> Vec<u8> {
    let scratch = Scratch::new();
    let mut zig = python();
    zig.args(["-m", "ziglang", "cc", "-target", "wasm32-wasi", "-O1", "-s", "-Wall", "-Wextra", "-Werror"]);
    zig.args(["-include", "time.h", "-include", "unistd.h", &format!("-DMISCHIEF={mischief}")]);
    finish(zig.arg(repository().join("tests/bots/caller.c")).arg("-o").arg(scratch.path("bot.wasm")))
        .succeeded();
    std::fs::read(scratch.path("bot.wasm")).unwrap()
}
