//! The end of a season: who qualifies for a final, holding and revealing it, and the champion.

use std::path::Path;

use holdem_runner::error::{Error, Result};
use holdem_runner::text::counted;

use super::schedule::this_second;
use super::{Final, League, LeagueState, Night, NightPhase, SeasonRow, Status};

/// Whether this run folder is that of a league's final whose result is still secret.
pub fn is_held_final(run: &Path) -> Result<bool> {
    let run = run.canonicalize().unwrap_or_default();
    let Some(folder) = run.ancestors().nth(2).filter(|folder| League::is_at(folder)) else {
        return Ok(false);
    };
    let league = League::open(folder)?;
    let is_it = |night: &Night| night.is_held() && league.night_folder(night.number) == run;
    Ok(league.league_state()?.pending_night().is_some_and(is_it))
}

impl League {
    /// Records the final that is held, and so makes it public. Returns its number.
    pub fn reveal(&self) -> Result<u32> {
        let _lock = self.unpublished_state().and_then(|_| self.lock_nights())?;
        match self.league_state()?.pending_night() {
            Some(night) if night.is_waiting_for_reveal => {
                self.record_night(night.number).map(|()| night.number)
            }
            Some(night) => Err(Error::input(format_args!(
                "night {} has not finished; play it with `arena league night`",
                night.number
            ))),
            None => Err(Error::input("no final is held; play one with `arena league night --top 8 --hold`")),
        }
    }

    /// Ends the season, or with `false` takes that back.
    pub fn set_finished(&self, is_finished: bool) -> Result<()> {
        let _lock = self.unpublished_state().and_then(|_| self.lock_nights())?;
        self.change(|league_state| {
            if let Some(night) = league_state.pending_night() {
                let command = if night.is_waiting_for_reveal { "reveal" } else { "night" };
                let advice =
                    format_args!("first run `arena league {command}`, or cancel it with `arena league void`");
                return Err(Error::input(night.why_hidden()).adding(advice));
            }
            if league_state.passed_deadline().is_some() {
                return Err(Error::input(
                    "a deadline has passed, and its night has not been played; play it, or drop it with `arena league schedule --clear`",
                ));
            }
            if !is_finished {
                return self.database.execute("UPDATE season SET finished_at = NULL", []);
            }
            self.database.execute("DELETE FROM deadlines WHERE night IS NULL", [])?;
            self.database.execute(
                "UPDATE season SET finished_at = coalesce(finished_at, ?)",
                [this_second().to_string()],
            )
        })
    }

    /// The versions of the `top` authors' bots in the standings, oldest first. Ratings break a tie.
    pub(super) fn qualifiers(&self, league_state: &LeagueState, top: usize) -> Result<Vec<usize>> {
        league_state.check_no_final()?;
        let deadline = league_state.passed_deadline();
        if deadline.is_some() && league_state.due_final().is_none() {
            let number = league_state.open_night().number;
            return Err(Error::input(format_args!(
                "the deadline of night {number} has passed, so play that night before the final, or drop it with \
                 `arena league schedule --clear`"
            )));
        }
        let (rows, entered) = (self.table_of(league_state)?.rows, league_state.field_at(deadline));
        let ranked = rows.iter().filter(|row| row.rank.is_some() && row.author.is_some());
        let version_of =
            |row: &SeasonRow| entered.iter().copied().find(|&id| league_state.bot_of(id).name == row.player);
        let mut field = Vec::from_iter(ranked.filter_map(version_of).take(top));
        field.sort_unstable();
        if field.len() < 2 {
            let ranked = counted(field.len() as u64, "entered bot");
            return Err(Error::input(format_args!(
                "the standings rank {ranked} with an author, and a final needs at least 2"
            )));
        }
        Ok(field)
    }

    /// Checks that a night which has closed is the final that is asked for, and holds it if that is asked for too.
    pub(super) fn confirm_final(&self, night: &Night, wanted: Final) -> Result<()> {
        let closed_as = match night.as_final {
            Some(Final { top, .. }) if top == wanted.top => {
                let sql = "UPDATE finals SET held = held OR ? WHERE night = ?";
                return self.database.execute(sql, (wanted.is_held, night.number));
            }
            Some(Final { top, .. }) => format!("a final of the top {top}"),
            None => "an ordinary night".to_owned(),
        };
        Err(Error::input(format_args!(
            "night {} has closed as {closed_as}; to play it, leave out --top",
            night.number
        )))
    }
}

impl LeagueState {
    /// The final whose result stands.
    pub fn played_final(&self) -> Option<&Night> {
        self.valid_nights().rfind(|night| night.as_final.is_some())
    }

    pub(super) fn check_no_final(&self) -> Result<()> {
        self.played_final().map_or(Ok(()), |night| {
            let number = night.number;
            Err(Error::input(format_args!(
                "night {number} was the final; to play another, first void it with `arena league void`"
            )))
        })
    }

    /// The winners of the final, or of the table if the season ended without one. A tie gives several.
    pub(super) fn champions(&self, rows: &[SeasonRow]) -> Vec<String> {
        let Some(night) = self.played_final() else {
            let leaders = rows.iter().filter(|row| row.rank == Some(1) && self.finished_at.is_some());
            return leaders.map(|row| row.player.clone()).collect();
        };
        let placed =
            night.entries.iter().filter_map(|entry| Some((entry.placing?.rank, self.bot_of(entry.version))));
        let eligible = placed.filter(|(_, bot)| bot.status != Status::Disqualified);
        let best = eligible.clone().map(|(rank, _)| rank).min();
        eligible.filter(|&(rank, _)| Some(rank) == best).map(|(_, bot)| bot.name.clone()).collect()
    }
}

impl Night {
    /// Whether it is a final whose result is still to be kept secret.
    pub fn is_held(&self) -> bool {
        self.state != NightPhase::Played && self.as_final.is_some_and(|it| it.is_held)
    }
}
