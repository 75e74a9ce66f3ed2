//! Making sure that some folders are all the shards of one run, each once and finished.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::players::ModuleFile;
use crate::records::journal::Journal;
use crate::records::manifest::{BotRecord, Manifest, Shard};
use crate::records::{RunFile, journal, module_path};
use crate::saved::{SavedRun, shard_checksum};
use crate::text::grouped;

const MAX_MISSING_NAMED: usize = 10;

pub(super) struct ShardSet {
    /// One of the shards. All the others have its seed, event and bots.
    pub sample: SavedRun,
    /// In the order of their games.
    pub parts: Vec<FinishedShard>,
    /// A sound copy of each module that played, by its SHA-256.
    pub modules: BTreeMap<String, ModuleFile>,
}

/// A finished shard, whose journal and logs are as they were written.
pub(super) struct FinishedShard {
    pub folder: PathBuf,
    pub shard: Shard,
}

impl ShardSet {
    /// There is at least one folder. Only one manifest is kept, since each may list 10,000 entrants.
    pub fn open(folders: &[PathBuf]) -> Result<Self> {
        let (sample, first) = open_shard(&folders[0])?;
        let (mut parts, mut modules) = (BTreeMap::new(), BTreeMap::new());
        for folder in folders {
            let (run, shard) = open_shard(folder)?;
            if let Some(difference) = difference(run.manifest(), sample.manifest()) {
                let problem = format_args!(
                    "is not of the same run as {}: {difference}; merge only shards of one run",
                    sample.folder().display()
                );
                return Err(Error::input(problem).in_file(folder));
            }
            let part = FinishedShard { folder: folder.clone(), shard };
            part.check(&run)?;
            for sha256 in run.stored_modules(|_| true).map_err(|error| error.adding(part.advice()))? {
                let (path, module_mb) = (folder.join(module_path(sha256)), run.event().limits().module_mb);
                modules.insert(sha256.to_owned(), ModuleFile::OnDisk { path, module_mb });
            }
            if let Some(twin) = parts.insert(shard.index(), part) {
                let problem =
                    format_args!("is shard {shard}, and so is {}; name each once", twin.folder.display());
                return Err(Error::input(problem).in_file(folder));
            }
        }
        check_none_missing(&parts, first.count())?;
        let set = Self { sample, parts: parts.into_values().collect(), modules };
        set.check_modules().map(|()| set)
    }

    /// One copy is enough, so that whoever gathers shards need not move a module many times.
    fn check_modules(&self) -> Result<()> {
        self.sample.manifest().entrants.iter().try_for_each(|entrant| match &entrant.bot {
            BotRecord::Wasm { sha256 } if !self.modules.contains_key(sha256) => {
                let problem =
                    format_args!("is in none of the shards; copy the module of {} there", entrant.name);
                Err(Error::input(problem).in_file(&self.sample.folder().join(module_path(sha256))))
            }
            _ => Ok(()),
        })
    }
}

impl FinishedShard {
    pub fn damaged(&self, what: impl Display) -> Error {
        Error::input(format_args!("is damaged: {what}")).adding(self.advice()).in_file(&self.folder)
    }

    fn advice(&self) -> String {
        format!("copy the shard again, or play it again with --shard {}", self.shard)
    }

    /// All that can be known without reading the rows.
    fn check(&self, run: &SavedRun) -> Result<()> {
        let manifest = run.manifest();
        if !manifest.complete {
            let problem = format_args!(
                "is unfinished: shard {} has {} of its {} games; wait for it, or finish it with `arena run --resume --out` and this folder",
                self.shard,
                grouped(run.games()),
                grouped(manifest.games_due())
            );
            return Err(Error::input(problem).in_file(&self.folder));
        }
        if !self.folder.join(journal::FILE_NAME).exists() {
            return Err(self.damaged(format_args!("it has no {}", journal::FILE_NAME)));
        }
        if manifest.shard_checksum != Some(shard_checksum::of(&self.folder, manifest)?) {
            return Err(self.damaged("its journal.bin or its logs are not as they were written"));
        }
        let journal = Journal::open(&self.folder)?;
        let last = journal.entry(run.games())?.unwrap_or_else(|| manifest.headers());
        if journal.games() != run.games() || last.fingerprint != manifest.fingerprint() {
            return Err(self.damaged("its run.json does not describe its games"));
        }
        let lengths = run.lengths();
        match RunFile::ALL.into_iter().find(|&file| manifest.has(file) && lengths[file] != last.lengths[file])
        {
            Some(file) => Err(self.damaged(format_args!(
                "its {} has {} bytes, and {} were written",
                file.file_name(),
                grouped(lengths[file]),
                grouped(last.lengths[file])
            ))),
            None => Ok(()),
        }
    }
}

fn open_shard(folder: &Path) -> Result<(SavedRun, Shard)> {
    let run = SavedRun::open_run_or_shard(folder)?;
    let whole = "is a whole run, not a shard; leave it out, or pool whole runs with `arena standings`";
    let shard = run.manifest().shard.ok_or_else(|| Error::input(whole).in_file(folder))?;
    Ok((run, shard))
}

/// The first thing that tells a shard's run from the `sample`'s.
fn difference(shard: &Manifest, sample: &Manifest) -> Option<String> {
    let traits = |manifest: &Manifest| {
        [
            ("arena version", manifest.arena_version.clone()),
            ("play version", manifest.play_version.to_string()),
            ("wasmtime version", manifest.wasmtime_version.clone()),
            ("wasi_argv0", manifest.wasi_argv0.to_string()),
            ("query version", manifest.query_version.unwrap_or(1).to_string()),
            ("seed", manifest.seed.clone()),
            ("number of games", manifest.games_planned.to_string()),
            ("number of shards", manifest.shard.map_or(1, Shard::count).to_string()),
            ("log of hands", if manifest.hands_logged { "on" } else { "off" }.to_owned()),
        ]
    };
    if let Some(((name, own), (_, other))) =
        traits(shard).into_iter().zip(traits(sample)).find(|(own, other)| own != other)
    {
        return Some(format!("its {name} is {own}, not {other}"));
    }
    let mut entrants = shard.entrants.iter().zip(&sample.entrants);
    if let Some((own, _)) = entrants.find(|(own, other)| own.name == other.name && !own.is_same_bot(other)) {
        return Some(format!("it has another bot as {}", own.name));
    }
    (!shard.is_of_same_run(sample)).then(|| "it has another event".to_owned())
}

fn check_none_missing(parts: &BTreeMap<u32, FinishedShard>, count: u32) -> Result<()> {
    let absent = (1..=count).filter(|index| !parts.contains_key(index));
    let named: Vec<String> = absent.take(MAX_MISSING_NAMED).map(|index| format!("{index}/{count}")).collect();
    let problem = match (count as usize - parts.len(), named.join(", ")) {
        (0, _) => return Ok(()),
        (1, name) => format!("shard {name} is missing"),
        (2..=MAX_MISSING_NAMED, names) => format!("shards {names} are missing"),
        (all, names) => format!("shards {names} and {} more are missing", all - MAX_MISSING_NAMED),
    };
    Err(Error::input(problem)
        .adding("name every shard's folder, after playing any that is lost with --shard"))
}
