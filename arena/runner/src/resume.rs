//! Resuming an incomplete run from its last whole game.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use crate::error::{Error, Result};
use crate::event::Event;
use crate::executor::ThreadCount;
use crate::players::{ModuleFile, Registry};
use crate::records::journal::{Entry, Journal};
use crate::records::manifest::{BotRecord, Manifest};
use crate::records::{RunFile, for_each_chunk, logs, module_path};
use crate::run::{LockedFolder, PreparedRun, Run};
use crate::saved::{LoadedBots, SavedRun};

pub enum ResumePlan {
    /// With its number of hands, if it still has its journal.
    Complete { hands: Option<u64> },
    /// `lost` games were finished once, but their rows are now damaged or gone.
    Ready { session: Box<PreparedRun>, claim: LockedFolder, lost: u32 },
}

/// Prepares to go on with the run in `folder`. No row is changed until the session plays.
///
/// An `event` must be the run's own. It serves only to supply modules that were never stored.
pub fn resume(
    folder: &Path,
    event: Option<Event>,
    registry: &Registry,
    jobs: Option<NonZeroUsize>,
    allow_commands: bool,
) -> Result<ResumePlan> {
    let manifest = Manifest::read(folder)?;
    if manifest.has_human() {
        let problem =
            "is a game that a person played, which cannot be resumed; `arena play` starts a new one";
        return Err(Error::input(problem).in_file(folder));
    }
    // A complete run is not claimed, so it may be read-only. Another is read again under the lock,
    // since its writer may have finished in between.
    let claim = (!manifest.complete).then(|| LockedFolder::again(folder)).transpose()?;
    let (run, journal) = (SavedRun::open_run_or_shard(folder)?, Journal::open(folder)?);
    let prepare =
        |event| Run::new(event).seed(run.seed().as_str()).allow_commands(allow_commands).prepare(registry);
    let given = event.map(prepare).transpose()?;
    if given.as_ref().is_some_and(|given| !given.manifest.event.plays_like(&run.manifest().event)) {
        let error = Error::input("was started with another event, or other bots").in_file(folder);
        return Err(error.with_hint("to resume it, give only --resume and --out"));
    }
    let Some(claim) = claim.filter(|_| !run.manifest().complete) else {
        return Ok(ResumePlan::Complete { hands: journal.entry(run.games())?.map(|entry| entry.hands) });
    };
    if run.manifest().comparison {
        let problem = format_args!(
            "is a comparison or an exploit, which cannot be resumed; run it again with the seed {}",
            run.seed().as_str()
        );
        return Err(Error::input(problem).in_file(folder));
    }
    if !allow_commands {
        run.event().forbid_commands().map_err(|error| error.on_line(None).in_file(folder))?;
    }
    let mut spares: BTreeMap<String, ModuleFile> = registry.modules().collect();
    spares.extend(
        given
            .iter()
            .flat_map(|given| given.field.modules())
            .map(|(sha256, module)| (sha256.to_owned(), module.clone())),
    );
    let is_entered = |sha256: &String| {
        run.manifest()
            .entrants
            .iter()
            .any(|entrant| entrant.bot == BotRecord::Wasm { sha256: sha256.clone() })
    };
    claim.store_modules(
        spares.iter().filter(|(sha256, _)| is_entered(sha256)).map(|(sha256, module)| (&**sha256, module)),
    )?;

    let LoadedBots { field, absent } = LoadedBots::load_trusting(&run, registry)?;
    if let Some((&entrant, reason)) = absent.first_key_value() {
        let name = &run.event().entrants()[entrant].name;
        let error =
            Error::input(format_args!("cannot be resumed, since {name} would play differently: {reason}"))
                .in_file(folder);
        let lacks_module = matches!(&run.manifest().entrants[entrant].bot, BotRecord::Wasm { sha256 } if !folder.join(module_path(sha256)).exists());
        return Err(if lacks_module { error.adding("repeat the event file to supply it") } else { error });
    }
    let (event, seed, manifest) = (run.event().clone(), run.seed().clone(), run.manifest().clone());
    let capacity = ThreadCount::of_this_machine(&event, &field, jobs);
    let session = PreparedRun {
        exploiter: None,
        event,
        seed,
        field,
        manifest,
        start: last_whole_game(&run, &journal)?,
        capacity,
        time_limit: None,
    };
    let lost = journal.games().max(run.manifest().games_played).saturating_sub(session.start.game);
    Ok(ResumePlan::Ready { session: Box::new(session), claim, lost })
}

/// The last game whose rows and log lines are all there as they were written.
fn last_whole_game(run: &SavedRun, journal: &Journal) -> Result<Entry> {
    let run_files = RunFile::ALL.into_iter().filter(|&run_file| run.manifest().has(run_file));
    if let Some(touched) = run_files.clone().find(|&run_file| !run.has_own_header(run_file)) {
        let problem =
            "was saved again by another program, so the run cannot continue from it; put the original back";
        return Err(Error::input(problem).in_file(&run.path_of(touched)));
    }
    let log_bytes = log_bytes_by_game(run)?;
    let mut files: Vec<_> = run_files
        .map(|run_file| (run_file, File::open(run.path_of(run_file)).ok().map(BufReader::new)))
        .collect();
    let (mut whole, fingerprint) = (Entry::default(), run.manifest().fingerprint());
    while let Some(entry) = journal.entry(whole.game + 1)?.filter(|entry| entry.game <= run.games()) {
        // What the files hold, counted as the writer counted it.
        let mut found =
            Entry { game: entry.game, hands: entry.hands, fingerprint: entry.fingerprint, ..whole };
        found.log_bytes +=
            log_bytes.get(&(run.manifest().games_skipped() + entry.game)).copied().unwrap_or(0);
        for (run_file, file) in &mut files {
            let wanted = entry.lengths[*run_file].saturating_sub(whole.lengths[*run_file]);
            let Some(file) = file else { continue };
            for_each_chunk(file.take(wanted), |chunk| found.append(*run_file, chunk))
                .map_err(|cause| Error::reading(&run.path_of(*run_file), cause))?;
        }
        if found != entry {
            break;
        }
        if entry.fingerprint != fingerprint {
            // One odd entry may be torn. Two that agree are whole, and it is the manifest that changed.
            if journal.entry(entry.game + 1)?.is_some_and(|next| next.fingerprint == entry.fingerprint) {
                let problem = "has another seed or other bots in run.json than its games were played with";
                return Err(Error::input(problem).in_file(run.folder()));
            }
            break;
        }
        whole = entry;
    }
    Ok(whole)
}

fn log_bytes_by_game(run: &SavedRun) -> Result<BTreeMap<u32, u64>> {
    let mut bytes = BTreeMap::new();
    for entrant in 0..run.event().entrants().len() {
        logs::count_by_game(&logs::read(run.folder(), run.manifest(), entrant)?, &mut bytes);
    }
    Ok(bytes)
}
