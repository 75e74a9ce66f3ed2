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

/// Instructions that never end.
pub const SPIN: &str = "(loop $spin (br $spin))";

/// Instructions that spend a little more than `fuel`, which is at most 100,000.
pub fn burn(fuel: u32) -> String {
    format!("(memory.fill (i32.const 100000) (i32.const 0) (i32.const {fuel}))")
}

/// A module that calls, and first runs `mischief` at each decision of a tournament with so many
/// entrants. A check has no tournament of under 10, so the module passes it.
pub fn calls_but_in_field_of(entrants: u8, text: &[u8], mischief: &str) -> Vec<u8> {
    let start =
        r#"{"type":"game_start","protocol":1,"format":"tournament","betting":"no-limit","id":1,"entrants":"#;
    let has = |offset: usize, [first, second]: [u8; 2]| {
        format!(
            "(i32.eq (i32.load16_u (i32.const {})) (i32.const {}))",
            4096 + offset,
            u16::from_le_bytes([first, second])
        )
    };
    let is_tournament = has(start.find("tournament").unwrap(), *b"to");
    let has_size = has(start.len(), [b'0' + entrants, b',']);
    let on_game = format!("(i32.store (i32.const 20) (i32.and {is_tournament} {has_size}))");
    let on_act = format!("(if (i32.load (i32.const 20)) (then {mischief})) (call $call)");
    Script { text, on_game: &on_game, on_act: &on_act, ..CALLER }.module()
}

impl Script<'_> {
    pub fn module(&self) -> Vec<u8> {
        self.fill(include_str!("../bots/template.wat"))
    }

    /// A module whose table cannot grow, so that it plays in the pool of instances.
    pub fn pooled_module(&self) -> Vec<u8> {
        self.fill(&include_str!("../bots/template.wat").replace("(table 1 funcref)", "(table 1 1 funcref)"))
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
