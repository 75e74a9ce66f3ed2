//! Python bots that play from their source: a folder, a `.py` file or a `.zip`.

mod archives;
mod files;
mod leagues;
mod loading;
mod packages;
mod playing;

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Finished, Scratch};

/// A bot that calls. `top` runs as top-level code, from line 2, and `start` in each `game_start`.
pub fn caller(top: &str, start: &str) -> String {
    format!(
        "from holdem import CALL, Bot, run\n{top}\nclass Mine(Bot):\n  def game_start(self, game):\n    {start}\n  \
         def act(self, view): return CALL\nrun(Mine)\n"
    )
}

pub fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Plays three short games into `out`, with more lines for the event.
fn play(scratch: &Scratch, bot: &str, out: &str, settings: &str) -> Finished {
    scratch.play_random(bot, 4, out, settings)
}

/// What the bot printed, without the hands' ids.
fn printed(scratch: &Scratch, out: &str) -> Vec<String> {
    let log = scratch.read(&format!("{out}/logs/1-mine.log"));
    log.lines().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in: {text}");
}
