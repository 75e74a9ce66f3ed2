//! The commands of `docs/guide/first-bot.md`, run as they stand there.

use std::fs;
use std::process::Command;

use super::with_tools;
use crate::support::{ARENA, Scratch, finish, repository};

/// The shell blocks under a heading of the page.
fn commands_under(heading: &str) -> String {
    let page = fs::read_to_string(repository().join("docs/guide/first-bot.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.lines().next() == Some(heading)).unwrap();
    section.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect()
}

fn shell(scratch: &Scratch, script: &str) {
    let script = format!("arena() {{ \"$ARENA\" \"$@\"; }}\n{script}");
    let mut bash = Command::new("bash");
    bash.args(["-euxc", &script]).env("ARENA", ARENA).current_dir(scratch.path(""));
    finish(with_tools(&mut bash)).succeeded();
}

fn follow(scratch: &Scratch, language: &str) {
    let commands = commands_under(language);
    let steps: &[&str] = if language == "Python" { &["new", "check"] } else { &["new", "build", "check"] };
    assert!(steps.iter().all(|step| commands.contains(&format!("arena bot {step}"))));
    shell(scratch, &commands);

    assert_eq!(scratch.rows("my-bot/results/first/faults.csv"), []);
    let standings = scratch.rows("my-bot/results/first/standings.csv");
    let figure = |player: &str, column: &str| -> f64 {
        standings.iter().find(|row| row["player"] == player).unwrap()[column].parse().unwrap()
    };
    let to_beat = figure("call", "high").max(figure("random", "high")).max(0.0);
    assert!(figure("mine", "low") > to_beat + 100.0, "{standings:?}");
}

/// From another working folder, with a new process for each game or with one for them all.
fn plays_alike_as_a_command(scratch: &Scratch, bot: &str, command: &str) {
    let event = scratch.read("my-bot/event.toml");
    let entries = [
        ("sandbox", format!("bot = 'my-bot/{bot}'")),
        ("command", format!("command = {command}")),
        ("reused", format!("command = {command}\nreuse = true")),
    ];
    for (out, entry) in entries {
        scratch.write("event.toml", event.replace(&format!("bot = \"{bot}\""), &entry));
        shell(scratch, &format!("arena run event.toml --games 2 --seed 1 --allow-commands --out {out}"));
        assert!(scratch.read(&format!("{out}/hands.csv")) == scratch.read("sandbox/hands.csv"), "{out}");
    }
}

#[test]
#[ignore = "needs python"]
fn python() {
    let scratch = Scratch::new();
    follow(&scratch, "Python");
    plays_alike_as_a_command(&scratch, ".", "['python3', 'my-bot/bot.py']");
    shell(&scratch, &format!("cd my-bot\n{}", commands_under("If it needs NumPy")));
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    let scratch = Scratch::new();
    follow(&scratch, "JavaScript");
    plays_alike_as_a_command(&scratch, "bot.wasm", "['node', 'my-bot/bot.js']");
    shell(&scratch, "arena bot check 'cmd:node my-bot/bot.js'");
}

#[test]
#[ignore = "needs python"]
fn c() {
    follow(&Scratch::new(), "C");
}

#[test]
#[ignore = "needs wasm"]
fn rust_inside_another_workspace() {
    let scratch = Scratch::new();
    scratch.write("Cargo.toml", "[workspace]\n");
    follow(&scratch, "Rust");
    let cargo =
        |flags: &[&str]| finish(Command::new("cargo").args(flags).current_dir(scratch.path("my-bot")));
    cargo(&["fmt", "--check"]).succeeded();
    cargo(&["clippy", "--all-targets", "--", "-D", "warnings"]).succeeded();
}
