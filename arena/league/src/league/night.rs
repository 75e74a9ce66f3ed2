//! A night, from its closing to its record. Each stage is safe to do again after a crash.

use std::fs::{self, File};
use std::num::NonZeroUsize;

use holdem_runner::error::{Error, Result};
use holdem_runner::players::Registry;
use holdem_runner::records::manifest::{self, BotRecord};
use holdem_runner::resume::{ResumePlan, resume};
use holdem_runner::run::{LockedFolder, PreparedRun, Run, TimeLimit};
use holdem_runner::saved::SavedRun;

use super::files::try_lock_file;
use super::results::NightResults;
use super::time_limit::time_limit;
use super::{
    Beacon, Final, League, LeagueState, NIGHTS_FOLDER, Night, NightPhase, names, permissions, sync_tree,
};

const LOCK_FILE: &str = "night.lock";

pub struct NightOptions<'a> {
    pub beacon: Beacon<'a>,
    pub jobs: Option<NonZeroUsize>,
    pub as_final: Option<Final>,
    /// The bots to leave out of a night that has closed, and why.
    pub without: Option<(&'a [String], &'a str)>,
}

/// A night that this process alone may play.
pub struct NightLock {
    pub number: u32,
    /// What is left to play, if anything. The session's seed is still secret.
    pub games: Option<(Box<PreparedRun>, LockedFolder)>,
    pub time_limit: Option<TimeLimit>,
    pub warnings: Vec<String>,
    _lock: File,
}

impl League {
    /// Takes up the night that is unfinished, or else closes the open one as [`Self::close`] does.
    pub fn begin_night(
        &self,
        registry: &Registry,
        options: NightOptions<'_>,
        notify: &dyn Fn(&str),
    ) -> Result<NightLock> {
        options.beacon.text()?;
        let lock = self.unpublished_state().and_then(|_| self.lock_nights())?;
        self.begin_under_lock(lock, registry, options, notify)
    }

    /// Does what the schedule calls for now. Returns the night to play, if there is one. There is none while
    /// a command is busy with the nights, or if the night was only closed, to wait for its beacon.
    pub fn begin_scheduled_night(
        &self,
        registry: &Registry,
        notify: &dyn Fn(&str),
    ) -> Result<Option<NightLock>> {
        let Some(lock) = self.try_lock_nights()? else { return Ok(None) };
        if self.unpublished_state()?.pending_night().is_none() {
            self.settle_entries(registry, notify)?;
        }
        let league_state = self.league_state()?;
        if league_state.night_due().is_none() {
            return Ok(None);
        }
        if league_state.waits_for_beacons() && league_state.pending_night().is_none() {
            let number = self.close_under_lock(None, registry, notify, |_| Ok(()))?;
            notify(&format!(
                "Night {number} is closed. To play it, run `arena league night` with --beacon TEXT."
            ));
            return Ok(None);
        }
        let options = NightOptions { beacon: Beacon::Unspecified, jobs: None, as_final: None, without: None };
        self.begin_under_lock(lock, registry, options, notify).map(Some)
    }

    fn begin_under_lock(
        &self,
        lock: File,
        registry: &Registry,
        NightOptions { beacon: choice, jobs, as_final, without }: NightOptions<'_>,
        notify: &dyn Fn(&str),
    ) -> Result<NightLock> {
        let beacon = choice.text()?;
        let before = self.league_state()?;
        before.check_beacon(beacon.as_deref(), !matches!(choice, Beacon::Unspecified))?;
        if let Some((players, reason)) = without {
            if let Some(night) = before.pending_night().filter(|night| night.is_waiting_for_reveal) {
                return Err(
                    Error::input(night.why_hidden()).adding("its games are over, so no bot can be left out")
                );
            }
            self.leave_out(players, reason)?;
        }
        let fix_beacon = |number: u32| {
            let sql = "UPDATE nights SET state = 'playing', beacon = ? WHERE number = ?";
            self.database.execute(sql, (&beacon, number))
        };
        // In one step, so that a night is only ever found closed after `close`.
        let number = self.close_under_lock(as_final, registry, notify, fix_beacon)?;
        if self.league_state()?.night(number)?.state == NightPhase::Closed {
            fix_beacon(number)?;
        }

        let league_state = self.league_state()?;
        let night = league_state.night(number)?;
        let mut warnings = self.rules_of(night).warnings();
        if beacon.is_some() && before.pending_night().is_none() {
            warnings.push("the beacon was known before entries closed, so it proves nothing; use `arena league close` first".to_owned());
        }
        let time_limit = time_limit(&self.event(&self.rules_of(night), &league_state, &night.field())?);
        let games = self.games_left(&league_state, night, registry, jobs)?;
        let games = games.map(|(session, claim)| (Box::new(session.with_time_limit(time_limit)), claim));
        Ok(NightLock { number, games, time_limit, warnings, _lock: lock })
    }

    /// Records a night whose run is complete, unless it is a final that is held until [`Self::reveal`].
    pub fn finish_night(&self, NightLock { number, _lock, .. }: NightLock) -> Result<()> {
        if !self.league_state()?.night(number)?.is_held() {
            return self.record_night(number);
        }
        sync_tree(&self.night_folder(number))?;
        self.change(|_| self.database.execute("UPDATE finals SET games_over = 1 WHERE night = ?", [number]))
    }

    /// Stores a night's results, and reveals its secret. The caller holds the lock.
    pub(super) fn record_night(&self, number: u32) -> Result<()> {
        let league_state = self.league_state()?;
        let night = league_state.night(number)?;
        let (secret, run) = (self.kept_secret(night)?, SavedRun::open(&self.night_folder(night.number))?);
        if let Some(difference) = self.first_difference(&league_state, night, &secret, &run)? {
            let problem = format_args!(
                "is not night {}: its `{}` differs; remove it to play the night again",
                night.number, difference.field
            );
            return Err(Error::input(problem).in_file(run.folder()));
        }
        let outcome = NightResults::of(&run)?;
        let early_stop = self.early_stop(night, &run)?;
        sync_tree(run.folder())?;
        self.change(|_| {
            outcome.store(&self.database, night)?;
            let stops = early_stop.map(|stop| (night.number, stop.games_played, stop.games_planned));
            self.database.execute_each("INSERT INTO early_stops VALUES (?, ?, ?)", stops)?;
            self.database.execute(
                "UPDATE nights SET state = 'played', secret = ? WHERE number = ?",
                (&secret, night.number),
            )?;
            self.write_table().map(drop)
        })
    }

    /// Removes a night from the standings but keeps its record. An unplayed night is cancelled.
    pub fn void(&self, number: u32, reason: &str) -> Result<()> {
        let reason = names::remark("reason", reason)?;
        let is_played = self.unpublished_state()?.night(number)?.state == NightPhase::Played;
        let _lock = (!is_played).then(|| self.lock_nights()).transpose()?;
        self.change(|league_state| {
            let night = league_state.night(number)?;
            if let Some(earlier) = &night.void_reason {
                return Err(Error::input(format_args!("night {number} is void already: {earlier}")));
            }
            let secret = night.secret.clone().or_else(|| self.kept_secret(night).ok());
            if night.state == NightPhase::Open {
                league_state.check_unfinished()?;
                let deadline = league_state.passed_deadline();
                self.freeze(league_state, &self.rules()?, &league_state.field_at(deadline), deadline)?;
            }
            let sql = "UPDATE nights SET void_reason = ?, secret = ? WHERE number = ?";
            self.database.execute(sql, (reason, secret.unwrap_or_default(), number))?;
            self.write_table().map(drop)
        })
    }

    /// Takes the lock for playing nights. It is released when the process ends in any way.
    pub(super) fn lock_nights(&self) -> Result<File> {
        let problem = "has a night being played by another process; wait for it to end, or if `arena serve` is playing it, stop that";
        self.try_lock_nights()?.ok_or_else(|| Error::input(problem).in_file(&self.folder))
    }

    fn try_lock_nights(&self) -> Result<Option<File>> {
        try_lock_file(&self.folder.join(LOCK_FILE))
    }

    fn games_left(
        &self,
        league_state: &LeagueState,
        night: &Night,
        registry: &Registry,
        jobs: Option<NonZeroUsize>,
    ) -> Result<Option<(Box<PreparedRun>, LockedFolder)>> {
        let (folder, field) = (self.night_folder(night.number), night.field());
        let stuck = |error: Error| {
            error.adding(format_args!(
                "if you cannot fix that, cancel night {} with `arena league void`",
                night.number
            ))
        };
        permissions::make(&self.folder, NIGHTS_FOLDER)?;
        if folder.join(manifest::FILE_NAME).exists() {
            self.link_modules(league_state.modules(field.iter().copied()), &folder)?;
            return Ok(match resume(&folder, None, registry, jobs, false).map_err(stuck)? {
                ResumePlan::Ready { session, claim, .. } => Some((session, claim)),
                ResumePlan::Complete { .. } => None,
            });
        }
        for &version in &field {
            if let BotRecord::Compiled { bot, version } = &league_state.versions[version].code
                && registry.version_of(bot) != Some(version)
            {
                return Err(stuck(Error::input(format_args!(
                    "this arena does not have version {version} of `{bot}`, which is entered"
                ))));
            }
        }
        self.check_modules(league_state, &field)?;
        let run = Run::new(self.event(&self.rules_of(night), league_state, &field)?)
            .seed(night.seed_from(&self.kept_secret(night)?));
        let session = Run { jobs, ..run }.prepare(registry).map_err(stuck)?;
        // Without a manifest it holds no game, and only what a crash has left.
        let _ = fs::remove_dir_all(&folder);
        let claim = LockedFolder::at(&folder)?;
        self.link_modules(league_state.modules(field.iter().copied()), &folder)?;
        Ok(Some((Box::new(session), claim)))
    }
}
