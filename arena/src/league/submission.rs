//! Handing in a bot: whose name it is, whether it passes the check, and its new version.

use std::borrow::Cow;
use std::time::SystemTime;

use super::{Book, Bot, League, Status, names};
use crate::check::{Checkup, check};
use crate::error::{Error, Result};
use crate::event::BotSource;
use crate::players::{Identity, Loader, ModuleFile, Registry};
use crate::records::manifest::BotRecord;
use crate::text::{counted, grouped};

/// As many Wasm bots as an event may have.
const MAX_ENTERED: usize = 1_000;

pub(crate) struct Submission {
    pub bot: BotSource,
    pub name: String,
    /// Only a house bot may have none, which makes it a yardstick.
    pub author: Option<String>,
}

pub(crate) enum Verdict {
    Entered {
        /// As it was first spelt.
        name: String,
        version: usize,
        /// False if the bot's newest version was this very code.
        is_new: bool,
        /// The first that it can play.
        night: u32,
        /// That night's.
        commitment: String,
        checkup: Checkup,
    },
    Failed(Checkup),
}

impl League {
    /// Checks the bot under the league's rules, and enters it if it passes. A refusal stores nothing.
    pub fn submit(
        &self,
        Submission { bot, name, author }: &Submission,
        registry: &Registry,
    ) -> Result<Verdict> {
        match (bot, author) {
            (BotSource::Command(_), _) => {
                return Err(Error::input(
                    "a league never runs a command; hand in the .wasm that `arena bot build` makes",
                ));
            }
            (BotSource::Module(_), None) => return Err(Error::input("a module needs an --author")),
            _ => {}
        }
        let name = names::tidied("name", name)?;
        let author = author.as_deref().map(|author| names::tidied("author", author)).transpose()?;
        // Now, so that a refusal does not wait for the compiler, and again when it counts.
        self.own_book()?.admit(&name, author.as_deref())?;

        let limits = self.rules()?.with_stand_ins()?.limits();
        let identity = Loader::new(registry, limits).load(bot)?.identity;
        let checkup = check(bot, Some(&self.event_file()), registry)?;
        if !checkup.passed() {
            return Ok(Verdict::Failed(checkup));
        }
        let (code, module) = code_of(identity, bot, registry, limits.module_mb)?;

        self.change(|book| {
            let known = book.admit(&name, author.as_deref())?;
            if let (BotRecord::Wasm { sha256 }, Some(bytes)) = (&code, &module) {
                self.store_module(sha256, bytes)?;
            }
            let (id, known) = (known.unwrap_or(book.bots.len()), known.map(|id| &book.bots[id]));
            let sql = "INSERT INTO bots VALUES (?, ?, ?, 'entered', NULL) ON CONFLICT (id) DO UPDATE SET status = 'entered'";
            self.database.execute(sql, (id, &name, author.as_deref().map(|author| book.spelling_of(author))))?;
            let is_new = known.is_none_or(|bot| book.versions[bot.newest_version()].code != code);
            if is_new {
                self.add_version(id, &code)?;
            }
            Ok(Verdict::Entered {
                name: known.map_or(&name, |bot| &bot.name).clone(),
                version: known.map_or(0, |bot| bot.versions.len()) + usize::from(is_new),
                is_new,
                night: book.open_night().number,
                commitment: book.open_night().commitment.clone(),
                checkup,
            })
        })
    }

    /// Fails for what would refuse every bot alike.
    pub fn check_open_to_entries(&self) -> Result<()> {
        self.own_book().and_then(|_| self.rules()).map(drop)
    }

    /// It is part of a transaction.
    pub(super) fn add_version(&self, bot: usize, code: &BotRecord) -> Result<()> {
        let (sha256, house_bot, house_version) = match code {
            BotRecord::Wasm { sha256 } => (Some(sha256), None, None),
            BotRecord::Compiled { bot, version } => (None, Some(bot), Some(version)),
            BotRecord::Command { .. } | BotRecord::Human => unreachable!("a league holds only bots"),
        };
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let sql = "INSERT INTO versions VALUES ((SELECT count(*) FROM versions), ?, ?, ?, ?, ?)";
        self.database.execute(sql, (bot, sha256, house_bot, house_version, now))
    }
}

impl Book {
    /// Fails as [`League::submit`] would for the name alone.
    pub fn check_name(&self, name: &str, author: &str) -> Result<()> {
        self.admit(&names::tidied("name", name)?, Some(author)).map(drop)
    }

    /// With their ids.
    pub fn bots_of(&self, author: &str) -> impl Iterator<Item = (usize, &Bot)> {
        let key = Some(names::key(author));
        self.bots.iter().enumerate().filter(move |(_, bot)| bot.author.as_deref().map(names::key) == key)
    }

    /// Whether this author may enter a bot under this name. Returns the bot that has it already.
    fn admit(&self, name: &str, author: Option<&str>) -> Result<Option<usize>> {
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
            match bot.status {
                Status::Entered => return Ok(known),
                Status::Disqualified => return Err(bot.barred()),
                Status::Withdrawn => {}
            }
        }
        let entered = || self.bots.iter().filter(|bot| bot.status == Status::Entered);
        let own: Vec<&str> = entered().filter(|bot| is_own(&bot.author)).map(|bot| &*bot.name).collect();
        if let Some(author) = author.filter(|_| own.len() >= self.bots_per_author) {
            return Err(Error::input(format_args!(
                "{author} has entered {}, and the limit is {} for each author; for a new version use the same name, or else have the organiser withdraw one first",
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

/// With the module's bytes, if they are still those that were checked.
fn code_of(
    identity: Identity,
    bot: &BotSource,
    registry: &Registry,
    module_mb: u64,
) -> Result<(BotRecord, Option<Cow<'static, [u8]>>)> {
    let sha256 = match identity {
        Identity::Compiled { bot, version } => return Ok((BotRecord::Compiled { bot, version }, None)),
        Identity::Wasm { sha256 } => sha256,
        Identity::Command(_) => unreachable!("commands were refused"),
    };
    let file = match bot {
        BotSource::Module(path) => ModuleFile::OnDisk { path: path.clone(), module_mb },
        _ => registry.modules().find(|(hash, _)| *hash == sha256).expect("the registry has loaded it").1,
    };
    let bytes = file.read_again(&sha256)?;
    Ok((BotRecord::Wasm { sha256 }, Some(bytes)))
}
