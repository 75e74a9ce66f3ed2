//! Closing a night's entries, which freezes its field and its event, and opens the next night.

use holdem_runner::error::{Error, Result};
use holdem_runner::event::Event;
use holdem_runner::players::Registry;
use holdem_runner::records::manifest::BotRecord;
use holdem_runner::run::Run;
use holdem_runner::text::counted;
use holdem_sdk::Format;
use jiff::Timestamp;

use super::{Final, League, LeagueState, Rules, night_seed, pending_submission};

impl League {
    /// Closes the entries and returns the night's number, or that of a night which is closed and unplayed
    /// already. `notify` gets progress messages and warnings for the organiser.
    pub fn close(&self, as_final: Option<Final>, registry: &Registry, notify: &dyn Fn(&str)) -> Result<u32> {
        let _lock = self.unpublished_state().and_then(|_| self.lock_nights())?;
        self.close_under_lock(as_final, registry, notify, |_| Ok(()))
    }

    /// Waits for the checks of what has arrived, after which it is known whether a passed deadline has a field.
    pub(super) fn settle_entries(&self, registry: &Registry, notify: &dyn Fn(&str)) -> Result<()> {
        pending_submission::wait_for_earlier(&self.folder, notify)?;
        self.enter_kept_uploads(registry, notify)?;
        self.drop_unplayable_deadlines(notify)
    }

    /// If this closes the night, `then` gets its number within the same transaction.
    pub(super) fn close_under_lock(
        &self,
        as_final: Option<Final>,
        registry: &Registry,
        notify: &dyn Fn(&str),
        then: impl Fn(u32) -> Result<()>,
    ) -> Result<u32> {
        let league_state = self.league_state()?;
        if let Some(night) = league_state.pending_night() {
            return as_final
                .map_or(Ok(()), |wanted| self.confirm_final(night, wanted))
                .map(|()| night.number);
        }
        league_state
            .check_unfinished()
            .map_err(|error| error.adding("`arena league finish --undo` opens it again"))?;
        self.settle_entries(registry, notify)?;
        let number = loop {
            let rules = self.check_before_closing(as_final, registry, notify)?;
            let closed = self.change(|league_state| {
                let field = self.next_field(league_state, as_final)?;
                // A bot that was checked under other rules may have been entered meanwhile.
                if !self.unchecked(league_state, &rules, &field)?.is_empty() {
                    return Ok(None);
                }
                self.renew_house_bots(league_state, &field, registry)?;
                let league_state = self.league_state()?;
                let (deadline, scheduled) = (league_state.passed_deadline(), league_state.due_final());
                let field = self.next_field(&league_state, as_final)?;
                self.playable_event(&rules, &league_state, &field)?;
                let number = self.freeze(&league_state, &rules, &field, deadline)?;
                let is_held = as_final.into_iter().chain(scheduled).any(|it| it.is_held);
                let row = as_final.or(scheduled).map(|it| (number, it.top, is_held));
                self.database.execute_each("INSERT INTO finals VALUES (?, ?, ?, 0)", row)?;
                then(number).map(|()| Some(number))
            })?;
            if let Some(number) = closed {
                break number;
            }
        };
        let league_state = self.league_state()?;
        for warning in league_state.identical_modules(&league_state.night(number)?.field(), None) {
            notify(&format!("warning: {warning}"));
        }
        Ok(number)
    }

    /// Finds whatever could spoil the night, while it can still be fixed. This takes a while, so
    /// the database is left free.
    fn check_before_closing(
        &self,
        as_final: Option<Final>,
        registry: &Registry,
        notify: &dyn Fn(&str),
    ) -> Result<Rules> {
        let league_state = self.league_state()?;
        let (rules, field) = (self.rules()?, self.next_field(&league_state, as_final)?);
        let event = self.playable_event(&rules, &league_state, &field)?;
        self.kept_secret(league_state.open_night())?;
        self.check_modules(&league_state, &field)?;
        self.check_again(&league_state, &rules, &field, registry, notify)?;
        Run::new(event)
            .prepare(registry)
            .map_err(|error| error.adding("`arena league list` shows whose bot that is"))?;
        Ok(rules)
    }

    /// The versions that would play if the open night closed now.
    pub(super) fn next_field(
        &self,
        league_state: &LeagueState,
        as_final: Option<Final>,
    ) -> Result<Vec<usize>> {
        match as_final.or(league_state.due_final()) {
            Some(Final { top, .. }) => self.qualifiers(league_state, top),
            None => Ok(league_state.field_at(league_state.passed_deadline())),
        }
    }

    /// Freezes the open night's entries and rules, and opens the next night. Call it in a transaction.
    pub(super) fn freeze(
        &self,
        league_state: &LeagueState,
        rules: &Rules,
        field: &[usize],
        deadline: Option<Timestamp>,
    ) -> Result<u32> {
        let night = league_state.open_night();
        let used = deadline.map(|time| (night.number, time.to_string()));
        self.database.execute_each("UPDATE deadlines SET night = ? WHERE closes_at = ?", used)?;
        let hash = night_seed::entries_hash(league_state, night, rules.text(), field);
        let sql = "UPDATE nights SET state = 'closed', event = ?, entries_hash = ? WHERE number = ?";
        self.database.execute(sql, (rules.text(), hash, night.number))?;
        let entries = field.iter().map(|version| (night.number, version));
        self.database.execute_each("INSERT INTO entries (night, version) VALUES (?, ?)", entries)?;
        self.open_night(night.number + 1).map(|()| night.number)
    }

    /// The event of a night with this field, if it would count.
    pub(super) fn playable_event(
        &self,
        rules: &Rules,
        league_state: &LeagueState,
        field: &[usize],
    ) -> Result<Event> {
        if field.len() < 2 {
            let entered = counted(field.len() as u64, "bot");
            let problem = format_args!(
                "has {entered} entered, and a night needs at least 2; add bots with `arena league submit`"
            );
            return Err(Error::input(problem).in_file(&self.folder));
        }
        let event = self.event(rules, league_state, field)?;
        let problem = match self.season_format(league_state)? {
            Some(format) if format != event.format() => {
                format!(
                    "the season's format is {format}, and a season cannot mix formats; start a new league"
                )
            }
            _ if event.format() == Format::Cash
                && event.games() as usize * event.config().seats() < field.len() =>
            {
                format!("not all of {} bots would get a seat; raise `games`", field.len())
            }
            _ => return Ok(event),
        };
        Err(Error::input(problem).in_file(&self.event_file()))
    }

    pub(super) fn check_modules(&self, league_state: &LeagueState, field: &[usize]) -> Result<()> {
        let checked = league_state
            .modules(field.iter().copied())
            .into_iter()
            .try_for_each(|sha256| self.check_module(sha256));
        checked.map_err(|error| error.adding("submit it again, or restore it from a copy of the league"))
    }

    /// A house bot that a newer arena has changed is a new version, with a rating of its own.
    fn renew_house_bots(
        &self,
        league_state: &LeagueState,
        field: &[usize],
        registry: &Registry,
    ) -> Result<()> {
        let newest = field.iter().filter(|&&id| league_state.bot_of(id).newest_version() == id);
        for entered in newest.map(|&id| &league_state.versions[id]) {
            if let BotRecord::Compiled { bot, version } = &entered.code
                && let Some(current) = registry.version_of(bot).filter(|current| current != version)
            {
                let code = BotRecord::Compiled { bot: bot.clone(), version: current.to_owned() };
                // It keeps its time, so that it is still in time for a deadline that has passed.
                self.add_version(entered.bot, &code, &entered.submitted_at)?;
            }
        }
        Ok(())
    }
}
