//! The bots that events can name.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use holdem_sdk::Bot;

use super::compiled::Factory;
use super::{InProcessFactory, ModuleFile, sha256_of};
use crate::error::{Error, Result};
use crate::event::{BotSource, BotSpec};
use crate::run::CancelToken;
use crate::text::{excerpt, letters_and_digits, suggest};

/// The bots that an event can enter by name: the house bots, and any of your own.
#[derive(Clone)]
pub struct Registry {
    entries: BTreeMap<String, RegistryEntry>,
    /// The program and arguments that start an `arena` command.
    #[doc(hidden)]
    pub compile_helper: Option<Vec<OsString>>,
    /// Ends the loading of these bots, and a replay with them, with an error.
    #[doc(hidden)]
    pub cancel: CancelToken,
    #[doc(hidden)]
    pub source_mode: SourceMode,
}

/// Where a Python bot's source runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SourceMode {
    Sandboxed,
    /// As a command bot in the user's own Python.
    Unsandboxed {
        reuse: bool,
    },
}

#[derive(Clone)]
pub struct RegistryEntry {
    pub name: String,
    pub description: &'static str,
    is_house_bot: bool,
    pub(super) source: RegisteredCode,
}

#[derive(Clone)]
pub(super) enum RegisteredCode {
    Compiled { version: String, factory: Factory },
    InProcess { version: String, factory: InProcessFactory },
    Module(&'static [u8]),
}

impl Registry {
    /// The house bots.
    pub fn house() -> Self {
        let compiled = holdem_bots::ALL.iter().map(|bot| RegistryEntry {
            name: bot.name().to_owned(),
            description: bot.description(),
            is_house_bot: true,
            source: RegisteredCode::Compiled {
                version: bot.version().to_owned(),
                factory: Arc::new(|| bot.create()),
            },
        });
        let rock = RegistryEntry {
            name: "rock".to_owned(),
            description: "Waits for a premium hand, and then never folds",
            is_house_bot: true,
            source: RegisteredCode::Module(rock::MODULE),
        };
        Self {
            entries: compiled.chain([rock]).map(|entry| (entry.name.clone(), entry)).collect(),
            compile_helper: None,
            cancel: CancelToken::default(),
            source_mode: SourceMode::Sandboxed,
        }
    }

    /// Adds a compiled-in bot, in place of any that has the same name.
    ///
    /// `factory` makes a fresh bot for each game. `version` goes into `run.json`; change it
    /// whenever the bot would play differently. A compiled-in bot is trusted: its panics are
    /// faults, but nothing limits its time or memory.
    ///
    /// # Panics
    /// If `name` is empty or holds anything but letters, digits, spaces, `-` and `_`, since an
    /// event file would take it for a path.
    #[must_use]
    pub fn with<B: Bot + 'static>(
        self,
        name: &str,
        version: &str,
        factory: impl Fn() -> B + Send + Sync + 'static,
    ) -> Self {
        let factory: Factory = Arc::new(move || Box::new(factory()));
        self.with_code(name, RegisteredCode::Compiled { version: version.to_owned(), factory })
    }

    /// As [`Self::with`], for a bot that takes the protocol's lines. A run records it as compiled in.
    #[doc(hidden)]
    #[must_use]
    pub fn with_in_process(self, name: &str, version: &str, factory: InProcessFactory) -> Self {
        self.with_code(name, RegisteredCode::InProcess { version: version.to_owned(), factory })
    }

    fn with_code(mut self, name: &str, source: RegisteredCode) -> Self {
        let allowed = |letter: char| letter.is_alphanumeric() || matches!(letter, ' ' | '-' | '_');
        assert!(!name.is_empty() && name.chars().all(allowed), "{name:?} cannot be a bot's name");
        self.entries.insert(
            name.to_owned(),
            RegistryEntry { name: name.to_owned(), description: "", is_house_bot: false, source },
        );
        self
    }

    /// Has Wasm files compiled by a child process, under limits of time and memory, and cached.
    /// Use it for modules that you do not trust. `holdem_arena::main` does so by itself.
    ///
    /// `arena` is the path of an `arena` command of this same version, whose output is trusted.
    #[must_use]
    pub fn with_compile_helper(self, arena: impl Into<PathBuf>) -> Self {
        Self { compile_helper: Some(vec![arena.into().into()]), ..self }
    }

    /// The registered bots, sorted by name.
    #[doc(hidden)]
    pub fn entries(&self) -> impl Iterator<Item = &RegistryEntry> {
        self.entries.values()
    }

    /// The house's Wasm modules, each with its SHA-256.
    #[doc(hidden)]
    pub fn modules(&self) -> impl Iterator<Item = (String, ModuleFile)> {
        self.entries().filter_map(|entry| match entry.source {
            RegisteredCode::Module(file) => Some((sha256_of(file).ok()?, ModuleFile::Embedded(file))),
            RegisteredCode::Compiled { .. } | RegisteredCode::InProcess { .. } => None,
        })
    }

    /// The bot that a command's argument stands for.
    #[doc(hidden)]
    pub fn spec_of(&self, argument: &str) -> Result<BotSpec> {
        let BotSpec { source, params } = BotSpec::from_argument(argument.trim())?;
        Ok(BotSpec { source: self.resolve(source, Path::new("")), params })
    }

    /// A name is a registered bot's, or else that of a folder in `base`.
    pub(crate) fn resolve(&self, source: BotSource, base: &Path) -> BotSource {
        let BotSource::Named(name) = &source else { return source };
        match self.spelling_of(name) {
            Some(spelling) => BotSource::Named(spelling.to_owned()),
            None if !name.is_empty() && base.join(name).is_dir() => BotSource::Module(base.join(name)),
            None => source,
        }
    }

    /// How the bot that was typed as `name` spells its own.
    #[doc(hidden)]
    pub fn spelling_of(&self, name: &str) -> Option<&str> {
        Some(&self.find(name).ok()?.name)
    }

    /// The version of the compiled-in bot of exactly this name.
    #[doc(hidden)]
    pub fn version_of(&self, name: &str) -> Option<&str> {
        self.entries.get(name)?.version()
    }

    /// Whether `source` is the house bot called `name`, and not another bot that has taken its name.
    pub(crate) fn is_house_bot(&self, source: &BotSource, name: &str) -> bool {
        let BotSource::Named(given) = source else { return false };
        self.find(given).is_ok_and(|entry| entry.is_house_bot && entry.name == name)
    }

    /// The bot of this name, or the only one that differs from it just in case and punctuation.
    pub(crate) fn find(&self, name: &str) -> Result<&RegistryEntry> {
        let alike: Vec<&RegistryEntry> = self
            .entries()
            .filter(|entry| letters_and_digits(&entry.name) == letters_and_digits(name))
            .collect();
        match (self.entries.get(name), &alike[..]) {
            (Some(entry), _) | (None, &[entry]) => Ok(entry),
            _ => {
                let names: Vec<&str> = self.entries.keys().map(String::as_str).collect();
                let advice = suggest(name, &names);
                Err(Error::input(format_args!(
                    "unknown bot \"{}\"; {advice} (no folder has that name either)",
                    excerpt(name)
                )))
            }
        }
    }
}

impl RegistryEntry {
    /// A module has no version: it is known by its hash.
    pub fn version(&self) -> Option<&str> {
        match &self.source {
            RegisteredCode::Compiled { version, .. } | RegisteredCode::InProcess { version, .. } => {
                Some(version)
            }
            RegisteredCode::Module(_) => None,
        }
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.entries.keys()).finish()
    }
}
