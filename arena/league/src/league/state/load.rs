//! Reading the league's state from the database. It is checked once, here, since a published copy is a
//! stranger's file.

use holdem_runner::error::Result;
use holdem_runner::event::name_problem;
use holdem_runner::records::manifest::BotRecord;
use jiff::tz::TimeZone;
use rusqlite::Row;

use super::{
    Bot, EarlyStop, Entry, Final, LeagueState, Night, NightExclusion, NightPhase, NightResult, Status,
    Version,
};
use crate::league::database::{Database, variant};
use crate::league::{Schedule, beacon};

impl LeagueState {
    pub(in crate::league) fn load(database: &Database) -> Result<Self> {
        let sound = |holds: bool, what: &str| match holds {
            true => Ok(()),
            false => Err(database.damaged(format_args!("its {what} are inconsistent"))),
        };
        let settings = database.rows("SELECT * FROM league", [], |row| {
            Ok((row.get("bots_per_author")?, row.get("published")?))
        })?;
        sound(settings.len() == 1, "settings")?;
        let (bots_per_author, is_published) = settings[0];
        let mut league_state = Self {
            bots_per_author,
            is_published,
            ranks_baselines: true,
            schedule: None,
            finished_at: None,
            bots: Vec::new(),
            versions: Vec::new(),
            nights: Vec::new(),
        };

        for (id, bot) in database.rows("SELECT * FROM bots ORDER BY id", [], read_bot)? {
            let has_names = bot.author.iter().chain([&bot.name]).all(|name| name_problem(name).is_none());
            let has_reason = bot.reason.is_some() == (bot.status == Status::Disqualified);
            sound(id == league_state.bots.len() && has_names && has_reason, "bots")?;
            league_state.bots.push(bot);
        }
        for (id, version) in database.rows("SELECT * FROM versions ORDER BY id", [], read_version)? {
            sound(id == league_state.versions.len() && version.bot < league_state.bots.len(), "versions")?;
            let own = &mut league_state.bots[version.bot].versions;
            own.push(id);
            league_state.versions.push(Version { number: own.len(), ..version });
        }
        sound(league_state.bots.iter().all(|bot| !bot.versions.is_empty()), "versions")?;

        league_state.nights = database.rows("SELECT * FROM nights ORDER BY number", [], read_night)?;
        let sql =
            "SELECT night, version, rank, games, hands, faults, score, low, high FROM entries ORDER BY 1, 2";
        for (night, entry) in database.rows(sql, [], read_entry)? {
            sound(
                (1..=league_state.nights.len()).contains(&night)
                    && entry.version < league_state.versions.len(),
                "entries",
            )?;
            league_state.nights[night - 1].entries.push(entry);
        }
        if database.schema_version()? >= 2 {
            league_state.load_schema_2(database)?;
        }
        if database.schema_version()? >= 3 {
            league_state.load_schema_3(database)?;
        }
        let last = league_state.nights.len() as u32;
        sound(
            last > 0 && league_state.nights.iter().zip(1..).all(|(night, number)| night.fits(number, last)),
            "nights",
        )?;
        Ok(league_state)
    }

    fn load_schema_2(&mut self, database: &Database) -> Result<()> {
        let unsound = |what: &str| database.damaged(format_args!("its {what} are inconsistent"));
        let sql = "SELECT version, rules_hash FROM checks";
        for (version, hash) in database.rows(sql, [], |row| <(usize, String)>::try_from(row))? {
            self.versions.get_mut(version).ok_or_else(|| unsound("checks"))?.checked_under = Some(hash);
        }
        for bot in database.rows("SELECT bot FROM readmissions", [], |row| row.get::<_, usize>(0))? {
            self.bots.get_mut(bot).ok_or_else(|| unsound("readmissions"))?.is_author_readmitted = true;
        }
        let sql = "SELECT night - 1, games_played, games_planned FROM early_stops";
        for (night, games_played, games_planned) in
            database.rows(sql, [], |row| <(usize, u32, u32)>::try_from(row))?
        {
            let night = self.nights.get_mut(night).filter(|night| night.state == NightPhase::Played);
            night.ok_or_else(|| unsound("early stops"))?.stopped_early =
                Some(EarlyStop { games_played, games_planned });
        }
        let sql = "SELECT night - 1, version, reason FROM exclusions ORDER BY 1, 2";
        for (night, version, reason) in
            database.rows(sql, [], |row| <(usize, usize, String)>::try_from(row))?
        {
            let night = self.nights.get_mut(night).ok_or_else(|| unsound("exclusions"))?;
            let is_it = |entry: &Entry| entry.version == version && entry.placing.is_none();
            let index = night.entries.iter().position(is_it).ok_or_else(|| unsound("exclusions"))?;
            night.entries.remove(index);
            let player = self.bots[self.versions[version].bot].name.clone();
            night.left_out.push(NightExclusion { version, player, reason });
        }
        Ok(())
    }

    fn load_schema_3(&mut self, database: &Database) -> Result<()> {
        let unsound = |what: &str| database.damaged(format_args!("its {what} are inconsistent"));
        let sql = "SELECT ranks_baselines, time_zone, uses_beacon, finished_at FROM season";
        let season =
            database.rows(sql, [], |row| <(bool, Option<String>, bool, Option<String>)>::try_from(row))?;
        let [(ranks_baselines, zone, uses_beacon, finished_at)] =
            season.try_into().map_err(|_| unsound("settings"))?;
        (self.ranks_baselines, self.finished_at) = (ranks_baselines, finished_at);

        let (mut deadlines, mut last_top) = (Vec::new(), None);
        let sql = "SELECT closes_at, top, night - 1 FROM deadlines ORDER BY 1";
        for (time, top, night) in
            database.rows(sql, [], |row| <(String, Option<usize>, Option<usize>)>::try_from(row))?
        {
            let time = time.parse().map_err(|_| unsound("deadlines"))?;
            match night {
                Some(night) => {
                    self.nights.get_mut(night).ok_or_else(|| unsound("deadlines"))?.deadline = Some(time)
                }
                None => {
                    deadlines.push(time);
                    last_top = top;
                }
            }
        }
        // A zone that only a newer system knows changes how times are shown, and nothing else.
        let zone = zone.map(|name| TimeZone::get(&name).unwrap_or(TimeZone::UTC));
        self.schedule = zone.map(|zone| Schedule { zone, uses_beacon, deadlines, final_top: last_top });

        let sql = "SELECT bot, entered_at FROM reentries";
        for (bot, time) in database.rows(sql, [], |row| <(usize, String)>::try_from(row))? {
            self.bots.get_mut(bot).ok_or_else(|| unsound("re-entries"))?.reentered_at = Some(time);
        }

        let sql = "SELECT night - 1, top, held, games_over FROM finals";
        for (night, top, is_held, games_over) in
            database.rows(sql, [], |row| <(usize, usize, bool, bool)>::try_from(row))?
        {
            let night = self.nights.get_mut(night).filter(|night| night.state != NightPhase::Open);
            let night = night.ok_or_else(|| unsound("finals"))?;
            night.as_final = Some(Final { top, is_held });
            night.is_waiting_for_reveal = games_over && night.secret.is_none();
        }
        Ok(())
    }
}

impl Night {
    /// Whether it has just what its state calls for.
    fn fits(&self, number: u32, last: u32) -> bool {
        let (is_open, is_played) = (self.state == NightPhase::Open, self.state == NightPhase::Played);
        let has_field =
            self.entries.len() >= 2 || (self.state == NightPhase::Closed && self.void_reason.is_some());
        let is_closed_whole = has_field && self.entries_hash.is_some();
        let is_blank = self.entries.is_empty() && self.event.is_empty() && self.entries_hash.is_none();
        let has_begun = is_played || self.state == NightPhase::Playing;
        let is_sound = |text: &String| has_begun && beacon::spelling(text).is_ok_and(|spelt| spelt == *text);
        self.beacon.as_ref().is_none_or(is_sound)
            && (self.number, is_open) == (number, number == last)
            && if is_open { is_blank && self.secret.is_none() } else { is_closed_whole }
            && self.secret.is_some() == (is_played || self.void_reason.is_some())
            && self.entries.iter().all(|entry| entry.placing.is_some() == is_played)
    }
}

fn read_bot(row: &Row<'_>) -> rusqlite::Result<(usize, Bot)> {
    let bot = Bot {
        name: row.get("name")?,
        author: row.get("author")?,
        status: variant(row, "status")?,
        reason: row.get("reason")?,
        is_author_readmitted: false,
        reentered_at: None,
        versions: Vec::new(),
    };
    Ok((row.get("id")?, bot))
}

fn read_version(row: &Row<'_>) -> rusqlite::Result<(usize, Version)> {
    let code = match row.get::<_, Option<String>>("sha256")? {
        // It becomes part of a path.
        Some(sha256) if sha256.bytes().all(|byte| byte.is_ascii_hexdigit()) => BotRecord::Wasm { sha256 },
        _ => BotRecord::Compiled { bot: row.get("house_bot")?, version: row.get("house_version")? },
    };
    let version = Version {
        bot: row.get("bot")?,
        number: 0,
        code,
        submitted_at: row.get("submitted_at")?,
        checked_under: None,
    };
    Ok((row.get("id")?, version))
}

fn read_night(row: &Row<'_>) -> rusqlite::Result<Night> {
    Ok(Night {
        number: row.get("number")?,
        state: variant(row, "state")?,
        commitment: row.get("commitment")?,
        event: row.get::<_, Option<String>>("event")?.unwrap_or_default(),
        entries_hash: row.get("entries_hash")?,
        beacon: row.get("beacon")?,
        secret: row.get("secret")?,
        void_reason: row.get("void_reason")?,
        entries: Vec::new(),
        left_out: Vec::new(),
        stopped_early: None,
        deadline: None,
        as_final: None,
        is_waiting_for_reveal: false,
    })
}

/// Reads an entry's columns by position, which is faster, since there are many entries.
fn read_entry(row: &Row<'_>) -> rusqlite::Result<(usize, Entry)> {
    let placing = |rank| -> rusqlite::Result<NightResult> {
        let (games, hands, faults) = (row.get(3)?, row.get(4)?, row.get(5)?);
        Ok(NightResult {
            rank,
            games,
            hands,
            faults,
            score: row.get(6)?,
            low: row.get(7)?,
            high: row.get(8)?,
        })
    };
    let placing = row.get::<_, Option<usize>>(2)?.map(placing).transpose()?;
    Ok((row.get(0)?, Entry { version: row.get(1)?, placing }))
}
