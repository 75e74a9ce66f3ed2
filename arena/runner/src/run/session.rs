//! One session of a run: its play from the start, or from a resume, until it ends or stops.

use std::collections::BTreeSet;
use std::time::Duration;

use holdem_engine::seeds::RunSeed;

use super::folder::LockedFolder;
use super::score_keeper::ScoreKeeper;
use super::writer::Writer;
use crate::best_response::ExploiterSetup;
use crate::error::Result;
use crate::event::{BotSource, Event};
use crate::executor::{Executor, OutputSink, Progress, RunHooks, SharedRun, StoppingSink, ThreadCount};
use crate::players::{Field, LoadedBot, Player, TimeShares};
use crate::records::manifest::{Manifest, Shard};
use crate::records::{journal, standings};
use crate::saved::{Results, SavedRun, shard_checksum};
use crate::source::is_source;
use crate::text::counted;

/// A run with its seed fixed and its bots loaded.
pub struct PreparedRun {
    pub(crate) event: Event,
    pub(crate) seed: RunSeed,
    pub(crate) field: Field,
    pub(crate) manifest: Manifest,
    /// The last game that the folder holds already.
    pub(crate) start: journal::Entry,
    pub(crate) capacity: ThreadCount,
    pub(crate) time_limit: Option<TimeLimit>,
    /// Set if the first entrant is the exploiter.
    pub(crate) exploiter: Option<ExploiterSetup>,
}

/// Stops a session's play by the clock.
#[derive(Clone, Copy)]
pub struct TimeLimit {
    pub duration: Duration,
    /// With so many whole games, the run is then complete. With fewer, it can be resumed.
    pub min_games: u32,
}

/// What a session leaves behind. If it was stopped, that is the games that were finished.
pub struct SessionResult {
    pub played: Progress,
    pub results: Results,
    /// How many tournaments in this session ended with several survivors.
    pub games_at_max_rounds: u32,
    /// Whether the time limit stopped play.
    pub is_out_of_time: bool,
}

impl SessionResult {
    /// What the user should know once play is over.
    pub fn warning(&self) -> Option<String> {
        (self.games_at_max_rounds > 0).then(|| {
            let games = counted(self.games_at_max_rounds, "game");
            format!(
                "{games} reached max_rounds, so the remaining players were ranked by their chips. Rising blinds end games sooner"
            )
        })
    }
}

impl PreparedRun {
    pub fn event(&self) -> &Event {
        &self.event
    }

    pub fn seed(&self) -> &RunSeed {
        &self.seed
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Plays only the games of `shard`, if there is one.
    pub fn sharded(mut self, shard: Option<Shard>) -> Self {
        self.manifest.shard = shard;
        self
    }

    pub fn with_time_limit(self, time_limit: Option<TimeLimit>) -> Self {
        Self { time_limit, ..self }
    }

    /// How many games are played at once.
    pub fn threads(&self) -> usize {
        self.capacity.threads
    }

    /// How long each entrant's bot has taken in this session so far.
    pub fn times(&self) -> impl Iterator<Item = Duration> {
        self.field.times()
    }

    pub fn costs(&self) -> TimeShares {
        let names = self.event.entrants().iter().map(|entrant| &*entrant.name);
        TimeShares::of(names.zip(self.times().map(|time| time.as_secs_f64())))
    }

    /// What the user should know before play starts.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.event.warnings().iter().chain(&self.capacity.warning)
    }

    /// How far an earlier session got.
    pub fn already_played(&self) -> Progress {
        self.start.into()
    }

    /// Refuses a bot that cannot start a game.
    pub fn check_starts(&self) -> Result<()> {
        self.check_starts_of(|_, _| true)
    }

    /// Refuses a Python bot that cannot start a game, as when it was written for another kind of game.
    pub fn check_source_starts(&self) -> Result<()> {
        let mut seen = BTreeSet::new();
        self.check_starts_of(|bot, program| {
            let is_python =
                program.is_in_process() || matches!(bot, BotSource::Module(path) if is_source(path));
            is_python && seen.insert(bot)
        })
    }

    fn check_starts_of<'a>(
        &'a self,
        mut is_chosen: impl FnMut(&'a BotSource, &LoadedBot) -> bool,
    ) -> Result<()> {
        self.event.entrants().iter().enumerate().try_for_each(|(index, entrant)| {
            let program = self.field.program(index).filter(|program| is_chosen(&entrant.bot, program));
            program
                .map_or(Ok(()), |program| Player::check_starts(program, &entrant.name, self.event.config()))
        })
    }

    /// Keeps slow bots from holding up the end of the hand in play.
    pub fn hurry(&self) {
        self.field.hurry();
    }

    /// Records what is to be played, and plays nothing.
    pub fn plan(&self, folder: &LockedFolder) -> Result<()> {
        self.manifest.write(folder.path())?;
        folder.store_modules(self.field.modules())
    }

    pub fn play(&self, folder: LockedFolder, hooks: &RunHooks<'_>) -> Result<SessionResult> {
        let path = folder.path().to_owned();
        self.fill(folder, hooks).map_err(|error| {
            let is_resumable = hooks.stop_condition.is_none() && hooks.human.is_none();
            let error = error.adding(format_args!("the run in {} is incomplete", path.display()));
            if is_resumable { error.with_hint("--resume continues it") } else { error }
        })
    }

    pub fn play_in_memory(&self, hooks: &RunHooks<'_>) -> Result<SessionResult> {
        let shared = SharedRun::new(&self.event, &self.field, &self.manifest, self.exploiter.as_ref(), hooks);
        let mut keeper = ScoreKeeper::new(&self.event);
        let mut sink = self.stopping(&mut keeper, hooks);
        let is_out_of_time = self.play_the_rest(&shared, &mut sink, hooks)?;
        let complete = sink.has_ended || keeper.finished.games == self.manifest.games_due();
        let results = Results {
            seed: self.seed.as_str().to_owned(),
            games: keeper.finished.games,
            complete,
            standings: keeper.board.into_standings(),
        };
        let games_at_max_rounds = shared.games_at_max_rounds.into_inner();
        Ok(SessionResult { played: keeper.finished, results, games_at_max_rounds, is_out_of_time })
    }

    fn fill(&self, folder: LockedFolder, hooks: &RunHooks<'_>) -> Result<SessionResult> {
        let (path, mut manifest) = (
            folder.path().to_owned(),
            Manifest { comparison: hooks.stop_condition.is_some(), ..self.manifest.clone() },
        );
        manifest.write(&path)?;
        folder.store_modules(self.field.modules())?;
        let mut writer = Writer::open(folder, &manifest, self.start)?;

        let shared = SharedRun::new(&self.event, &self.field, &self.manifest, self.exploiter.as_ref(), hooks);
        let mut sink = self.stopping(&mut writer, hooks);
        let played = self.play_the_rest(&shared, &mut sink, hooks);
        if sink.has_ended {
            manifest.end_after(sink.games);
        }
        manifest.last_hand = shared.last_hand.get().map(ToString::to_string);
        let flushed = writer.flush();
        let finished = writer.drop_unfinished_game();
        manifest.games_played = finished.games;
        // If writing fails too, the first manifest stands, and it also says incomplete.
        let is_out_of_time =
            played.and_then(|late| flushed.map(|()| late)).inspect_err(|_| drop(manifest.write(&path)))?;
        if is_out_of_time && self.time_limit.is_some_and(|limit| finished.games >= limit.min_games) {
            writer.drop_unfinished_logs(&path, &manifest)?;
            manifest.end_after(finished.games);
        }

        let mut results =
            Results::of(&SavedRun::new(&path, manifest.clone(), self.event.clone(), self.seed.clone())?)?;
        if finished.games == manifest.games_due() {
            writer.sync()?;
            match manifest.shard {
                Some(_) => manifest.shard_checksum = Some(shard_checksum::of(&path, &manifest)?),
                None => standings::write(results.standings(), &path)?,
            }
            (manifest.complete, results.complete) = (true, true);
        }
        manifest.write(&path)?;
        let games_at_max_rounds = shared.games_at_max_rounds.into_inner();
        Ok(SessionResult { played: finished, results, games_at_max_rounds, is_out_of_time })
    }

    fn stopping<'a>(&self, sink: &'a mut dyn OutputSink, hooks: &RunHooks<'a>) -> StoppingSink<'a> {
        let RunHooks { stop_condition, stop, .. } = *hooks;
        StoppingSink { sink, stop_condition, stop, games: self.start.game, has_ended: false }
    }

    /// The threads number games as the whole run does, but progress counts only this folder's games.
    fn play_the_rest(
        &self,
        shared: &SharedRun<'_>,
        sink: &mut dyn OutputSink,
        hooks: &RunHooks<'_>,
    ) -> Result<bool> {
        let skipped = self.manifest.games_skipped();
        let on_progress = |progress: Progress| {
            (hooks.on_progress)(Progress {
                games: progress.games - skipped,
                hands: self.start.hands + progress.hands,
            })
        };
        let games = skipped + self.start.game + 1..=*self.manifest.share().end();
        let time_limit = self.time_limit.map(|limit| limit.duration);
        let executor = Executor { shared, seed: &self.seed, threads: self.capacity.threads, time_limit };
        executor.play(games, sink, &RunHooks { on_progress: &on_progress, ..*hooks })
    }
}
