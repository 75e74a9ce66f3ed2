//! How an event or an argument names a bot: a registered name, a path or a command.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::platform::split_command;
use crate::text::excerpt;

pub(super) const GLOB_LETTERS: [char; 3] = ['*', '?', '['];
/// What a Python bot starts from, in order of preference.
pub(crate) const ENTRY_FILES: [&str; 2] = ["bot.py", "player.py"];
/// What makes a folder a network, unless it is a Python bot.
pub(crate) const NETWORK_FILE: &str = "policy.onnx";

pub(crate) fn entry_file(folder: &Path) -> Option<&'static str> {
    // macOS and Windows would also find `Bot.py`, which the sandbox would not. A folder that cannot be
    // listed is an error when it is read.
    let is_spelled_so = |name: &str| {
        folder.read_dir().map_or(true, |entries| entries.flatten().any(|entry| entry.file_name() == name))
    };
    ENTRY_FILES
        .into_iter()
        .chain([NETWORK_FILE])
        .find(|name| folder.join(name).is_file() && is_spelled_so(name))
}

/// Whether a folder is one Python bot or network.
pub fn has_entry_file(folder: &Path) -> bool {
    entry_file(folder).is_some()
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BotSource {
    /// A name to look up in the registry.
    Named(String),
    /// A `.wasm` file, or the source that makes one: a folder, a `.py` or `.onnx` file or a `.zip`.
    Module(PathBuf),
    Command(CommandLine),
    /// No bot: the seat of whoever runs `arena play`.
    Human,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CommandLine {
    /// The program and its arguments. Never empty.
    pub words: Vec<String>,
    /// Where it runs.
    pub folder: PathBuf,
    /// Whether one process plays game after game.
    pub reuse: bool,
    pub protocol: Protocol,
}

/// How the arena talks to a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    /// JSON lines on its standard input and output.
    #[default]
    Arena,
    /// The Annual Computer Poker Competition's, over TCP.
    Acpc,
}

impl Protocol {
    /// What marks such a command where any bot may be named.
    pub fn prefix(self) -> &'static str {
        match self {
            Protocol::Arena => "cmd:",
            Protocol::Acpc => "acpc:",
        }
    }

    /// The protocol and the command, if `text` starts with a prefix.
    pub(super) fn of_command(text: &str) -> Option<(Self, &str)> {
        [Self::Arena, Self::Acpc]
            .into_iter()
            .find_map(|protocol| Some((protocol, text.strip_prefix(protocol.prefix())?)))
    }

    pub(crate) fn is_arena(&self) -> bool {
        *self == Self::Arena
    }
}

impl BotSource {
    /// A bot without parameters, as an argument or `run.json` gives it.
    pub fn from_argument(text: &str) -> Result<Self> {
        Ok(match Protocol::of_command(text) {
            Some((protocol, command)) => {
                Self::Command(CommandLine { protocol, ..CommandLine::new(split(command)?, Path::new(""))? })
            }
            None if Self::is_name(text) => Self::Named(text.to_owned()),
            None => Self::Module(text.into()),
        })
    }

    pub(crate) fn is_acpc_client(&self) -> bool {
        matches!(self, Self::Command(line) if line.protocol == Protocol::Acpc)
    }

    /// A bot's own name, a folder's, a file's stem, or the stem of the script that a command runs.
    pub fn default_name(&self) -> String {
        match self {
            BotSource::Named(name) => name.clone(),
            BotSource::Module(path) if path.is_dir() => {
                // Such as `.` has no name of its own.
                let named = path
                    .file_name()
                    .map_or_else(|| path.canonicalize().unwrap_or_default(), |_| path.clone());
                named.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
            _ => self.file().file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    /// The folders on the way to its file, nearest first. Those of `base` are left out, so that the
    /// path by which an event file was opened changes no name.
    pub(super) fn folders(&self, base: &Path) -> Vec<String> {
        let without_dots =
            |path: &Path| path.components().filter(|&part| part != Component::CurDir).collect::<PathBuf>();
        let file = without_dots(self.file());
        let file = match self {
            BotSource::Module(_) => file.strip_prefix(without_dots(base)).unwrap_or(&file),
            _ => &file,
        };
        let names = file.ancestors().skip(1).map_while(Path::file_name);
        names.map(|name| name.to_string_lossy().into_owned()).collect()
    }

    fn file(&self) -> &Path {
        let is_script = |word: &&String| {
            let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
            let is_game_definition = self.is_acpc_client() && extension == Some("game");
            !word.starts_with('-')
                && !is_game_definition
                && extension.is_some_and(|text| text.chars().all(char::is_alphabetic))
        };
        match self {
            BotSource::Named(name) => Path::new(name),
            BotSource::Module(path) => path,
            BotSource::Human => Path::new("human"),
            BotSource::Command(CommandLine { words, .. }) => {
                Path::new(words.iter().find(is_script).unwrap_or(&words[0]))
            }
        }
    }

    pub(super) fn is_name(text: &str) -> bool {
        !text.contains(['/', '\\', '.']) && !text.contains(GLOB_LETTERS)
    }
}

impl CommandLine {
    pub fn new(words: Vec<String>, folder: &Path) -> Result<Self> {
        if words.first().is_none_or(|program| program.trim().is_empty()) {
            return Err(Error::input("a command needs a program, as in python3 bot.py"));
        }
        if words.iter().any(|word| word.contains('\0')) {
            return Err(Error::input("a command cannot contain a zero byte"));
        }
        Ok(Self { words, folder: folder.to_owned(), reuse: false, protocol: Protocol::Arena })
    }
}

/// Splits a command into words, by a shell's rules of quoting. Nothing is expanded.
pub(super) fn split(command: &str) -> Result<Vec<String>> {
    split_command(command)
        .ok_or_else(|| Error::input(format_args!("the command `{}` has an unclosed quote", excerpt(command))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_named_after_its_script() {
        for (argument, name) in [
            ("cmd:python3.11 -u 'my bots/ann.py' --weights w.npz", "ann"),
            ("cmd:./target/release/shark --depth 2.5", "shark"),
            ("acpc:./player holdem.limit.game", "player"),
            ("bots/cy.wasm", "cy"),
        ] {
            assert_eq!(BotSource::from_argument(argument).unwrap().default_name(), name);
        }
        assert!(BotSource::from_argument("cmd: ").is_err() && BotSource::from_argument("cmd:a 'b").is_err());
    }
}
