//! Who may enter which bot under which name.

use std::collections::BTreeMap;

use holdem_runner::error::{Error, Result};
use holdem_runner::event::{BotSource, unused_name};
use holdem_runner::players::Registry;
use holdem_runner::records::manifest::BotRecord;
use holdem_runner::text::{counted, grouped, letters_and_digits};

use super::state::Version;
use super::{Bot, League, LeagueState, Status, names};

/// As many Wasm bots as an event may have.
const MAX_ENTERED: usize = 1_000;

impl LeagueState {
    /// Fails as [`League::submit`] would for the name alone.
    pub fn check_name(&self, name: &str, author: &str) -> Result<()> {
        self.admit(&names::tidied("name", name)?, Some(author)).map(drop)
    }

    /// The author's bots, with their ids.
    pub fn bots_of(&self, author: &str) -> impl Iterator<Item = (usize, &Bot)> {
        let key = Some(names::key(author));
        self.bots.iter().enumerate().filter(move |(_, bot)| bot.author.as_deref().map(names::key) == key)
    }

    /// The name for an upload that has none: that of the author's one entered bot, or with none
    /// entered, that of their latest withdrawn one, or else their own. If a disqualified bot has that
    /// name, a number is added.
    pub fn usual_name(&self, author: &str) -> String {
        let with_status =
            |status| self.bots_of(author).map(|(_, bot)| bot).filter(move |bot| bot.status == status);
        let bot = match with_status(Status::Entered).collect::<Vec<_>>()[..] {
            [] => with_status(Status::Withdrawn).max_by_key(|bot| bot.newest_version()),
            [only] => Some(only),
            _ => None,
        };
        let is_barred =
            |name: &str| self.find_bot(name).is_some_and(|bot| self.bots[bot].status == Status::Disqualified);
        bot.map_or_else(|| unused_name(author, is_barred), |bot| bot.name.clone())
    }

    /// The authors of disqualified bots who have not been invited by name since, each with that bot.
    pub(super) fn disqualified_authors(&self) -> impl Iterator<Item = (&str, &Bot)> {
        let bots =
            self.bots.iter().filter(|bot| bot.status == Status::Disqualified && !bot.is_author_readmitted);
        bots.filter_map(|bot| Some((bot.author.as_deref()?, bot)))
    }

    /// Why a module in a folder of submissions is out of date, if it is.
    pub(super) fn reason_to_skip(&self, name: &str, author: &str, code: &BotRecord) -> Option<String> {
        let is_it = |&version: &usize| self.versions[version].code == *code;
        let own = || self.bots_of(author).map(|(_, bot)| bot);
        let is_current = |bot: &Bot| bot.status == Status::Entered && is_it(&bot.newest_version());
        if own().any(|bot| is_current(bot) && names::key(&bot.name) == names::key(name)) {
            return None;
        }
        own().find_map(|bot| {
            let number = 1 + bot.versions.iter().rposition(is_it)?;
            let state = match bot.status {
                Status::Entered if is_current(bot) => "which is entered already".to_owned(),
                Status::Entered => format!("and version {} has replaced it", bot.versions.len()),
                Status::Withdrawn => "which is withdrawn".to_owned(),
                Status::Disqualified => "which is disqualified".to_owned(),
            };
            Some(format!("it is version {number} of {}, {state}", bot.name))
        })
    }

    /// For the organiser: a warning for each module in this field that another author has also submitted, at
    /// any time. With `only`, just for that module.
    pub(super) fn identical_modules(&self, field: &[usize], only: Option<&BotRecord>) -> Vec<String> {
        let in_field = self.modules(field.iter().copied());
        let mut by_module = BTreeMap::<&str, Vec<&Bot>>::new();
        for Version { bot, code, .. } in &self.versions {
            let bot = &self.bots[*bot];
            if let BotRecord::Wasm { sha256 } = code
                && bot.author.is_some()
                && in_field.contains(&**sha256)
                && only.is_none_or(|only| only == code)
            {
                let bots = by_module.entry(sha256).or_default();
                bots.extend(bots.iter().all(|other| other.name != bot.name).then_some(bot));
            }
        }
        let label = |bot: &&Bot| format!("{} (by {})", bot.name, bot.author.as_deref().unwrap_or_default());
        by_module
            .values()
            .filter(|bots| bots.iter().any(|bot| bot.author != bots[0].author))
            .map(|bots| {
                format!(
                    "these bots of different authors are or were identical: {}",
                    bots.iter().map(label).collect::<Vec<_>>().join(", ")
                )
            })
            .collect()
    }

    /// Whether this author may enter a bot under this name. Returns the bot that has it already.
    pub(super) fn admit(&self, name: &str, author: Option<&str>) -> Result<Option<usize>> {
        self.check_unfinished()?;
        let (known, author_key) = (self.find_bot(name), author.map(names::key));
        let is_own = |author: &Option<String>| author.as_deref().map(names::key) == author_key;
        if let Some(bot) = known.map(|id| &self.bots[id]) {
            if !is_own(&bot.author) {
                let owner = bot.author.as_deref().unwrap_or("the house");
                return Err(Error::input(format_args!(
                    "the name \"{}\" belongs to {owner}; choose another",
                    bot.name
                )));
            }
            if bot.status == Status::Disqualified {
                return Err(bot.barred());
            }
        }
        if let Some((_, bot)) = self.disqualified_authors().find(|(_, bot)| is_own(&bot.author)) {
            return Err(bot
                .barred()
                .adding("its author cannot enter any bot until the organiser invites them by name"));
        }
        if known.is_some_and(|id| self.bots[id].status == Status::Entered) {
            return Ok(known);
        }
        let entered = || self.bots.iter().filter(|bot| bot.status == Status::Entered);
        let own: Vec<&str> = entered().filter(|bot| is_own(&bot.author)).map(|bot| &*bot.name).collect();
        if let Some(author) = author.filter(|_| own.len() >= self.bots_per_author) {
            return Err(Error::input(format_args!(
                "{author} has entered {}, and the limit is {} for each author; use the same name to \
                 submit a new version, or ask the organiser to withdraw a bot first",
                own.join(", "),
                counted(self.bots_per_author as u64, "bot")
            )));
        }
        if entered().count() >= MAX_ENTERED {
            return Err(Error::input(format_args!(
                "a league may have at most {} bots entered",
                grouped(MAX_ENTERED as u64)
            )));
        }
        Ok(known)
    }

    /// How an author's name was first spelt.
    pub(super) fn spelling_of<'a>(&'a self, author: &'a str) -> &'a str {
        let key = names::key(author);
        self.bots
            .iter()
            .filter_map(|bot| bot.author.as_deref())
            .find(|known| names::key(known) == key)
            .unwrap_or(author)
    }
}

impl League {
    /// Lets an author enter bots again after a disqualification. It is part of a transaction.
    pub(super) fn readmit(&self, league_state: &LeagueState, author: &str) -> Result<()> {
        let disqualified = league_state.bots_of(author).filter(|(_, bot)| bot.status == Status::Disqualified);
        self.database
            .execute_each("INSERT OR IGNORE INTO readmissions VALUES (?)", disqualified.map(|(id, _)| [id]))
    }
}

/// An author's bot must not pass for a house bot, or take the name that a baseline would need.
pub(super) fn check_not_house_name(name: &str, bot: &BotSource, registry: &Registry) -> Result<()> {
    let key = letters_and_digits(&names::key(name));
    let Some(house) = registry
        .entries()
        .map(|entry| &entry.name)
        .find(|house| letters_and_digits(&names::key(house)) == key)
    else {
        return Ok(());
    };
    if matches!(bot, BotSource::Named(named) if named == house) {
        return Ok(());
    }
    Err(Error::input(format_args!("the name \"{name}\" belongs to the house bot `{house}`; choose another")))
}
