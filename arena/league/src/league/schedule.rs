//! When entries close. A deadline decides the field by itself, however late the night is really closed.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use holdem_runner::error::{Error, Result};
use holdem_runner::text::{excerpt, grouped};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use super::{Bot, Final, League, LeagueState, NightPhase, Status};

const MAX_DEADLINES: usize = 1_000;

pub struct Schedule {
    pub zone: TimeZone,
    /// Whether a night that closes on schedule waits for the organiser's beacon.
    pub uses_beacon: bool,
    /// In order. The first is the open night's, and may have passed.
    pub deadlines: Vec<Timestamp>,
    /// Set if the last deadline is for a held final, among so many bots.
    pub final_top: Option<usize>,
}

/// What is left out stays as it is.
pub struct ScheduleChange<'a> {
    /// Times as they were typed. If there are any, they replace the deadlines that are still to come.
    pub times: &'a [String],
    /// Makes the last of the times that of a held final, among so many bots.
    pub final_top: Option<usize>,
    /// Removes all deadlines first, also one that has passed and has no night yet.
    pub clears: bool,
    /// For how many weeks each of the times comes again.
    pub weeks: NonZeroU32,
    pub zone: Option<&'a str>,
    pub uses_beacon: Option<bool>,
}

impl League {
    /// Changes nothing if any part is refused.
    pub fn change_schedule(&self, change: &ScheduleChange<'_>) -> Result<()> {
        // A night that is being closed must not lose its deadline.
        let is_due = self.unpublished_state()?.passed_deadline().is_some();
        let _lock = (change.clears && is_due).then(|| self.lock_nights()).transpose()?;
        self.change(|league_state| {
            league_state.check_unfinished()?;
            let earlier = league_state.schedule.as_ref();
            let zone = match (change.zone, earlier) {
                (Some(name), _) => zone_named(name)?,
                (None, Some(schedule)) => schedule.zone.clone(),
                (None, None) => {
                    return Err(Error::input("a schedule needs a time zone, such as --zone Europe/Oslo"));
                }
            };
            let had_beacon =
                league_state.valid_nights().next_back().is_some_and(|night| night.beacon.is_some());
            let uses_beacon = change.uses_beacon.or(earlier.map(|it| it.uses_beacon)).unwrap_or(had_beacon);
            self.database.execute(
                "UPDATE season SET time_zone = ?, uses_beacon = ?",
                (zone.iana_name(), uses_beacon),
            )?;
            let now = this_second();
            let deadlines = deadlines_at(change.times, change.weeks, &zone, now)?;
            if change.clears || !deadlines.is_empty() {
                let sql = "DELETE FROM deadlines WHERE night IS NULL AND (? OR closes_at > ?)";
                self.database.execute(sql, (change.clears, now.to_string()))?;
            }
            if !deadlines.is_empty() && self.league_state()?.schedule.is_some_and(|it| it.final_top.is_some())
            {
                return Err(Error::input(
                    "the final's deadline has passed; play it first, or drop it with --clear",
                ));
            }
            change.final_top.map_or(Ok(()), |_| league_state.check_no_final())?;
            let top_at = |time: &Timestamp| change.final_top.filter(|_| Some(time) == deadlines.last());
            let rows = deadlines.iter().map(|time| (time.to_string(), top_at(time)));
            self.database.execute_each("INSERT INTO deadlines VALUES (?, ?, NULL)", rows)
        })
    }

    /// Drops each deadline that has passed with too few bots for a night, so that the next one can close it.
    pub(super) fn drop_unplayable_deadlines(&self, notify: &dyn Fn(&str)) -> Result<()> {
        let unplayable = |league_state: &LeagueState| {
            league_state.passed_deadline().filter(|&time| league_state.field_at(Some(time)).len() < 2)
        };
        while unplayable(&self.league_state()?).is_some() {
            self.change(|league_state| {
                let Some(time) = unplayable(league_state) else { return Ok(()) };
                self.database.execute("DELETE FROM deadlines WHERE closes_at = ?", [time.to_string()])?;
                let time = league_state.local_time(time);
                notify(&format!(
                    "warning: fewer than 2 bots were entered on {time}, so that date has no night"
                ));
                Ok(())
            })?;
        }
        Ok(())
    }
}

impl LeagueState {
    /// The deadlines that have not closed a night, each with the number of the night that it will close.
    pub fn deadlines(&self) -> impl Iterator<Item = (u32, Timestamp)> {
        let schedule = self.schedule.iter().filter(|_| self.finished_at.is_none());
        (self.open_night().number..).zip(schedule.flat_map(|schedule| schedule.deadlines.iter().copied()))
    }

    /// The open night's deadline, if it has passed.
    pub fn passed_deadline(&self) -> Option<Timestamp> {
        self.deadlines().next().map(|(_, time)| time).filter(|&time| time <= Timestamp::now())
    }

    /// The night that the server should close, play or resume now. One that the organiser closed is theirs.
    pub fn night_due(&self) -> Option<u32> {
        let Some(night) = self.pending_night() else {
            return self.passed_deadline().map(|_| self.open_night().number);
        };
        let is_unfinished = night.state == NightPhase::Playing && !night.is_waiting_for_reveal;
        (night.deadline.is_some() && is_unfinished).then_some(night.number)
    }

    /// The final that the schedule has for the night of this number, which has not closed.
    pub fn scheduled_final(&self, number: u32) -> Option<Final> {
        let top = self.schedule.as_ref()?.final_top?;
        (self.deadlines().last()?.0 == number).then_some(Final { top, is_held: true })
    }

    /// The final whose deadline has passed.
    pub(super) fn due_final(&self) -> Option<Final> {
        self.passed_deadline().and_then(|_| self.scheduled_final(self.open_night().number))
    }

    pub(super) fn waits_for_beacons(&self) -> bool {
        self.schedule.as_ref().is_some_and(|schedule| schedule.uses_beacon)
    }

    /// The first night of a bot that arrives at this time.
    pub fn night_for(&self, arrival: Timestamp) -> u32 {
        self.open_night().number + self.deadlines().filter(|&(_, time)| time <= arrival).count() as u32
    }

    /// Each entered bot's newest version that arrived before the deadline, if there is one. The oldest is first.
    pub fn field_at(&self, deadline: Option<Timestamp>) -> Vec<usize> {
        // Both are whole seconds in UTC, so their texts sort as they do.
        let deadline = deadline.map(|time| time.to_string());
        let is_in_time = |time: &String| deadline.as_ref().is_none_or(|deadline| time < deadline);
        let entered = self
            .bots
            .iter()
            .filter(|bot| bot.status == Status::Entered && bot.reentered_at.iter().all(is_in_time));
        let newest =
            |bot: &Bot| bot.versions.iter().copied().rfind(|&id| is_in_time(&self.versions[id].submitted_at));
        let mut field = Vec::from_iter(entered.filter_map(newest));
        field.sort_unstable();
        field
    }

    /// As in `Fri 8 Jan 2027, 20:00 CET`.
    pub fn local_time(&self, time: Timestamp) -> String {
        let local = time.to_zoned_datetime(
            self.schedule.as_ref().map_or(TimeZone::UTC, |schedule| schedule.zone.clone()),
        );
        let seconds = if local.second() == 0 { "" } else { ":%S" };
        local.strftime(&format!("%a %-d %b %Y, %H:%M{seconds} %Z")).to_string()
    }
}

/// The time as the league stores it.
pub(super) fn this_second() -> Timestamp {
    Timestamp::from_second(Timestamp::now().as_second()).expect("it is less than a second ago")
}

fn zone_named(name: &str) -> Result<TimeZone> {
    let zone = TimeZone::get(name.trim()).ok().filter(|zone| zone.iana_name().is_some());
    zone.ok_or_else(|| {
        Error::input(format_args!(
            "\"{}\" is not a time zone; write one such as Europe/Oslo, America/New_York or UTC",
            excerpt(name)
        ))
    })
}

fn deadlines_at(
    times: &[String],
    weeks: NonZeroU32,
    zone: &TimeZone,
    now: Timestamp,
) -> Result<BTreeSet<Timestamp>> {
    if times.len().saturating_mul(weeks.get() as usize) > MAX_DEADLINES {
        return Err(Error::input(format_args!(
            "a schedule may have at most {} dates",
            grouped(MAX_DEADLINES as u64)
        )));
    }
    let mut deadlines = BTreeSet::new();
    for typed in times {
        let first =
            Some(typed.trim()).filter(|text| is_date_and_time(text)).and_then(|text| text.parse().ok());
        let first: DateTime = first.ok_or_else(|| {
            Error::input(format_args!(
                "\"{}\" is not a date and time such as \"2030-01-31 20:00\"",
                excerpt(typed)
            ))
        })?;
        for local in first.series(1.week()).take(weeks.get() as usize) {
            let refuse = |problem: &str| Error::input(format_args!("{} {problem}", local.strftime("%F %T")));
            let time = zone.to_ambiguous_timestamp(local).unambiguous();
            let time = time
                .map_err(|_| refuse("does not occur exactly once in that time zone; choose another hour"))?;
            if time <= now {
                return Err(refuse("has passed already"));
            }
            if !deadlines.insert(time) {
                return Err(refuse("is in the schedule twice"));
            }
        }
    }
    Ok(deadlines)
}

/// The parser would take a lone date for midnight, and ignore an offset from UTC.
fn is_date_and_time(text: &str) -> bool {
    let clock = text.split_once([' ', 'T', 't']).map(|(_, clock)| clock);
    clock.is_some_and(|clock| {
        clock.contains(':') && clock.bytes().all(|byte| byte.is_ascii_digit() || byte == b':')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_oslo(times: &[&str], weeks: u32) -> Result<Vec<String>> {
        let times = Vec::from_iter(times.iter().map(|&time| time.to_owned()));
        let now = "2030-01-01T00:00:00Z".parse().unwrap();
        let deadlines = deadlines_at(&times, weeks.try_into().unwrap(), &zone_named("europe/oslo")?, now)?;
        Ok(deadlines.iter().map(Timestamp::to_string).collect())
    }

    #[test]
    fn a_weekly_deadline_keeps_its_hour_when_the_clocks_change() {
        assert_eq!(
            in_oslo(&["2030-03-29 20:00"], 2).unwrap(),
            ["2030-03-29T19:00:00Z", "2030-04-05T18:00:00Z"]
        );
    }

    #[test]
    fn a_time_that_is_unclear_or_of_no_use_is_refused_by_name() {
        for (times, weeks, cause) in [
            (&["2030-03-24 02:30"][..], 2, "2030-03-31 02:30:00 does not occur exactly once"),
            (&["2030-10-27 02:30"], 1, "does not occur exactly once"),
            (&["2030-02-30 20:00"], 1, "\"2030-02-30 20:00\" is not a date"),
            (&["2030-02-01"], 1, "is not a date and time"),
            (&["2030-02-01 20:00+05:00"], 1, "is not a date and time"),
            (&["01/02/2030 20:00"], 1, "is not a date and time"),
            (&["2029-12-31 20:00"], 1, "has passed already"),
            (&["2030-02-01 20:00", "2030-02-08T20:00"], 2, "2030-02-08 20:00:00 is in the schedule twice"),
            (&["2030-02-01 20:00"], 1_001, "at most 1,000"),
        ] {
            let error = in_oslo(times, weeks).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
