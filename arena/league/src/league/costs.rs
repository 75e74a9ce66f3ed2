//! The time that each bot has taken in a night, over all the commands that played it.

use holdem_runner::error::Result;
use holdem_runner::players::TimeShares;
use holdem_runner::run::PreparedRun;

use super::{League, LeagueState, Night};

impl League {
    /// Adds the times of a session that has stopped playing the night.
    pub fn add_costs(&self, number: u32, session: &PreparedRun) -> Result<()> {
        self.change(|league_state| {
            let night = league_state.night(number)?;
            // The database is published, and in a tournament a bot's time shows how long it survived.
            if night.is_held() {
                return Ok(());
            }
            let times = night.field().into_iter().zip(session.times());
            let sql = "INSERT INTO costs VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET seconds = seconds + excluded.seconds";
            self.database.execute_each(sql, times.map(|(version, time)| (number, version, time.as_secs_f64())))
        })
    }

    /// Each bot's share of a night's time. It is empty if none was recorded.
    pub fn costs(&self, league_state: &LeagueState, night: &Night) -> Result<TimeShares> {
        if self.database.schema_version()? < 2 {
            return Ok(TimeShares::default());
        }
        let sql = "SELECT version, seconds FROM costs WHERE night = ? ORDER BY version";
        let rows = self.database.rows(sql, [night.number], |row| <(usize, f64)>::try_from(row))?;
        let field = night.field();
        let played = rows.into_iter().filter(|(version, _)| field.binary_search(version).is_ok());
        Ok(TimeShares::of(played.map(|(version, seconds)| (&*league_state.bot_of(version).name, seconds))))
    }
}
