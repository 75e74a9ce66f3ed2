use std::path::Path;
use std::{fmt, fs};

use clap::ValueEnum;

use crate::error::{Error, Result};
use crate::event::{ENTRY_FILES, entry_file};
use crate::source::network_file;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    #[value(alias = "py")]
    Python,
    #[value(alias = "javascript")]
    Js,
    C,
}

/// What a folder holds that can be built. In JSON it is a language's name or `onnx`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum BotKind {
    #[serde(rename = "onnx")]
    Network,
    #[serde(untagged)]
    Code(Language),
}

impl BotKind {
    /// A network beside a bot's code is that bot's data.
    pub fn of(folder: &Path, named: Option<Language>) -> Result<Self> {
        let has_code = Language::value_variants().iter().any(|language| language.is_in(folder));
        if named.is_none() && !has_code && folder.is_dir() && network_file(folder).is_some() {
            return Ok(Self::Network);
        }
        Language::of(folder, named).map(Self::Code)
    }
}

impl Language {
    /// The language of the bot in `folder`. `named` chooses where it holds several.
    pub fn of(folder: &Path, named: Option<Self>) -> Result<Self> {
        let fail = |message: String| Err(Error::input(message).in_file(folder));
        if folder.is_file() {
            return fail("is a file; name the bot's folder".into());
        }
        fs::read_dir(folder).map_err(|cause| Error::reading(folder, cause))?;
        let candidates = if named.is_some() { named.as_slice() } else { Self::value_variants() };
        let has_python = entry_file(folder).is_some_and(|entry| ENTRY_FILES.contains(&entry));
        let found: Vec<Self> = candidates.iter().copied().filter(|language| language.is_in(folder)).collect();
        let files = |languages: &[Self], joint| {
            languages.iter().map(|language| language.main_file()).collect::<Vec<_>>().join(joint)
        };
        match found[..] {
            [language] => Ok(language),
            [] if candidates.contains(&Self::Python) && has_python => Ok(Self::Python),
            [] => {
                fail(format!("contains no {}; start a bot with `arena bot new`", files(candidates, " or ")))
            }
            _ => fail(format!("contains {}; choose with --lang", files(&found, " and "))),
        }
    }

    /// The file of the starter that an author edits first.
    pub fn strategy_file(self) -> &'static str {
        match self {
            Self::Rust => "src/lib.rs",
            Self::C => "strategy.c",
            Self::Python | Self::Js => self.main_file(),
        }
    }

    fn is_in(self, folder: &Path) -> bool {
        folder.join(self.main_file()).is_file()
    }

    fn main_file(self) -> &'static str {
        match self {
            Self::Rust => "Cargo.toml",
            Self::Python => "bot.py",
            Self::Js => "bot.js",
            Self::C => "bot.c",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Rust => "Rust",
            Self::Python => "Python",
            Self::Js => "JavaScript",
            Self::C => "C",
        })
    }
}
