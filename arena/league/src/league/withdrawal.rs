//! Finding a bot by its name, and taking it out of the nights to come.

use holdem_runner::error::{Error, Result};
use holdem_runner::text::{excerpt, suggest};

use super::state::Bot;
use super::{League, LeagueState, Status, names};

impl League {
    /// The bot keeps its name and its points, and a submission enters it again. Returns its id.
    pub fn withdraw(&self, name: &str) -> Result<usize> {
        self.change(|league_state| {
            let id = league_state.eligible_bot(name)?;
            self.database.execute("UPDATE bots SET status = 'withdrawn' WHERE id = ?", [id]).map(|()| id)
        })
    }

    /// The bot loses its rank for good, and its author is kept out until they are invited by name.
    /// What others won in its nights stands. Returns its id.
    pub fn disqualify(&self, name: &str, reason: &str) -> Result<usize> {
        let reason = names::remark("reason", reason)?;
        self.change(|league_state| {
            let id = league_state.eligible_bot(name)?;
            self.database
                .execute("UPDATE bots SET status = 'disqualified', reason = ? WHERE id = ?", (reason, id))?;
            self.write_table()?;
            league_state.bots[id].author.iter().try_for_each(|author| self.bar_author(author)).map(|()| id)
        })
    }
}

impl LeagueState {
    /// The newest version of each bot that is entered, oldest first.
    pub fn entered(&self) -> Vec<usize> {
        self.field_at(None)
    }

    pub(super) fn find_bot(&self, name: &str) -> Option<usize> {
        let key = names::key(name);
        self.bots.iter().position(|bot| names::key(&bot.name) == key)
    }

    pub(super) fn eligible_bot(&self, name: &str) -> Result<usize> {
        let id = self.find_bot(name).ok_or_else(|| {
            let names: Vec<&str> = self.bots.iter().map(|bot| &*bot.name).collect();
            let error = Error::input(format_args!("the league has no bot \"{}\"", excerpt(name)));
            if names.is_empty() { error } else { error.adding(suggest(name, &names)) }
        })?;
        if self.bots[id].status == Status::Disqualified { Err(self.bots[id].barred()) } else { Ok(id) }
    }
}

impl Bot {
    pub(super) fn barred(&self) -> Error {
        Error::input(format_args!(
            "{} is disqualified: {}",
            self.name,
            self.reason.as_deref().unwrap_or_default()
        ))
    }
}
