//! The bots of a saved run, loaded again as far as this build and the folder allow.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader};

use super::SavedRun;
use crate::best_response::EXPLOITER_NAME;
use crate::error::{Error, Result};
use crate::event::{BotSource, CommandLine, QUERY_VERSION};
use crate::players::{Field, Loader, Registry, WASMTIME_VERSION, counts_fuel_like, sha256_of};
use crate::records::manifest::{BotRecord, PLAY_VERSION};
use crate::records::module_path;

pub struct LoadedBots {
    pub field: Field,
    /// Why an entrant's bot cannot be run again.
    pub absent: BTreeMap<usize, String>,
}

impl LoadedBots {
    /// Loads the entrants that are `needed`. Command bots are absent: a folder never gets to run one.
    pub fn load(run: &SavedRun, registry: &Registry, needed: impl Fn(usize) -> bool) -> Result<Self> {
        Self::load_with(run, registry, needed, false)
    }

    /// Loads every entrant, commands too.
    pub(crate) fn load_trusting(run: &SavedRun, registry: &Registry) -> Result<Self> {
        Self::load_with(run, registry, |_| true, true)
    }

    fn load_with(
        run: &SavedRun,
        registry: &Registry,
        needed: impl Fn(usize) -> bool,
        with_commands: bool,
    ) -> Result<Self> {
        let stored = run.stored_modules(&needed)?;
        let mut loader = Loader::new(registry, run.event().limits());
        let (mut programs, mut absent) = (Vec::new(), BTreeMap::new());
        for (entrant, record) in run.manifest().entrants.iter().enumerate() {
            programs.push(match needed(entrant).then(|| source(run, registry, &stored, &record.bot)) {
                Some(Ok(BotSource::Command(_))) if !with_commands => {
                    absent.insert(
                        entrant,
                        "it is a command bot, which may not play the same way twice".to_owned(),
                    );
                    None
                }
                Some(Ok(source)) => Some(loader.load(&source)?.with_params(&record.params)),
                Some(Err(reason)) => {
                    absent.insert(entrant, reason);
                    None
                }
                None => None,
            });
        }
        Ok(Self { field: Field::of(programs), absent })
    }
}

/// Where to load exactly the same bot from, or why that is not possible.
fn source(
    run: &SavedRun,
    registry: &Registry,
    stored: &BTreeSet<&str>,
    bot: &BotRecord,
) -> Result<BotSource, String> {
    let manifest = run.manifest();
    if manifest.play_version != PLAY_VERSION && *bot != BotRecord::Human {
        return Err(format!(
            "the run has play version {}, and this arena has {PLAY_VERSION}",
            manifest.play_version
        ));
    }
    match bot {
        BotRecord::Compiled { bot, version } => match registry.version_of(bot) {
            Some(current) if current == version => Ok(BotSource::Named(bot.clone())),
            Some(current) => {
                Err(format!("version {version} of `{bot}` played, and this arena has version {current}"))
            }
            None if bot == EXPLOITER_NAME => Err("it plays only in `arena exploit`".to_owned()),
            None => Err(format!("this arena has no compiled-in bot `{bot}`")),
        },
        BotRecord::Wasm { .. } if !counts_fuel_like(&manifest.wasmtime_version) => Err(format!(
            "wasmtime {} counted its fuel, and this arena has {WASMTIME_VERSION}",
            manifest.wasmtime_version
        )),
        BotRecord::Wasm { .. } if manifest.query_version > Some(QUERY_VERSION) => {
            Err("a newer arena answered its queries".to_owned())
        }
        BotRecord::Wasm { sha256 } if stored.contains(&**sha256) => {
            Ok(BotSource::Module(run.folder().join(module_path(sha256))))
        }
        BotRecord::Wasm { .. } => Err("its module is not in the run folder".to_owned()),
        BotRecord::Command { command, folder, reuse, protocol } => {
            CommandLine::new(command.clone(), folder.as_ref())
                .map(|line| BotSource::Command(CommandLine { reuse: *reuse, protocol: *protocol, ..line }))
                .map_err(|error| error.to_string())
        }
        BotRecord::Human => Err("a person played that seat".to_owned()),
    }
}

impl SavedRun {
    /// The hashes of the `needed` entrants' modules that the folder holds. One that is not what its
    /// name says is an error.
    pub fn stored_modules(&self, needed: impl Fn(usize) -> bool) -> Result<BTreeSet<&str>> {
        let hashes =
            self.manifest().entrants.iter().enumerate().filter_map(|(entrant, record)| match &record.bot {
                BotRecord::Wasm { sha256 } if needed(entrant) => Some(sha256.as_str()),
                _ => None,
            });
        let mut stored = BTreeSet::new();
        for sha256 in hashes.collect::<BTreeSet<_>>() {
            let path = self.folder().join(module_path(sha256));
            match File::open(&path).and_then(|file| sha256_of(BufReader::new(file))) {
                Ok(found) if found == sha256 => drop(stored.insert(sha256)),
                Ok(found) => {
                    return Err(Error::input(format_args!(
                        "is not the module that played: its SHA-256 hash is {found}"
                    ))
                    .in_file(&path));
                }
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                Err(cause) => return Err(Error::reading(&path, cause)),
            }
        }
        Ok(stored)
    }
}
