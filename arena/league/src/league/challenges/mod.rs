//! Unrated heads-up matches that authors ask for. They have a private folder and database of their own, since
//! the league's database is published.

mod play;
mod queue;

use holdem_runner::error::{Error, Result};
use holdem_runner::players::Registry;
use holdem_runner::records::comparison::Verdict;
use holdem_runner::records::manifest::BotRecord;
use holdem_runner::text::{excerpt, suggest};
use serde::{Deserialize, Serialize};

use super::{Bot, LeagueState, Status, names};
pub use play::{HANDS, TIME_LIMIT};
pub use queue::{ChallengeQueue, QueueRefusal};

pub(super) const FOLDER: &str = "challenges";

/// What both of its authors may know. It serialises as the API gives it.
#[derive(Serialize)]
pub struct Challenge {
    pub id: u32,
    pub asked_at: String,
    pub state: ChallengeState,
    /// The challenger's bot, and then its opponent. They are the entrants of its run, in this order.
    #[serde(serialize_with = "without_code")]
    pub bots: [Side; 2],
    pub result: Option<ChallengeResult>,
    pub error: Option<String>,
    /// False until it is done, and once it has been pruned.
    pub has_hands: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChallengeState {
    Queued,
    Playing,
    Done,
    Failed,
}

/// A bot as it was when the challenge was made.
#[derive(Serialize, Deserialize)]
pub struct Side {
    pub name: String,
    pub author: Option<String>,
    /// `None` for a house bot that is not in the league.
    pub version: Option<usize>,
    code: BotRecord,
}

/// Figures are the challenger's, in bb/100.
#[derive(Serialize, Deserialize)]
pub struct ChallengeResult {
    pub verdict: Verdict,
    pub games: u64,
    pub hands: u64,
    /// Adjusted for luck.
    pub estimate: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub raw_estimate: Option<f64>,
    /// Of each bot.
    pub faults: [u64; 2],
}

impl Challenge {
    /// Which of its bots is this author's. Nobody else may learn that it exists.
    pub fn side_of(&self, author: &str) -> Option<usize> {
        let key = Some(names::key(author));
        self.bots.iter().position(|side| side.author.as_deref().map(names::key) == key)
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.state, ChallengeState::Queued | ChallengeState::Playing)
    }
}

impl LeagueState {
    /// The two bots of a challenge. `own` may be left out by an author who has one bot entered.
    pub fn challenge_sides(
        &self,
        author: &str,
        own: Option<&str>,
        opponent: &str,
        registry: &Registry,
    ) -> Result<[Side; 2]> {
        self.check_unfinished()?;
        let wanted = own.map(|name| self.find_bot(name));
        let is_wanted =
            |id: usize, bot: &Bot| bot.status == Status::Entered && wanted.is_none_or(|it| it == Some(id));
        let candidates = Vec::from_iter(self.bots_of(author).filter(|&(id, bot)| is_wanted(id, bot)));
        let challenger = match (&candidates[..], own) {
            ([(_, bot)], _) => self.side(bot),
            ([], None) => return Err(Error::input("you have no bot entered; upload one first")),
            (_, None) => return Err(Error::input("you have several bots entered, so name one with `bot`")),
            (_, Some(name)) => {
                return Err(Error::input(format_args!("you have no bot \"{}\" entered", excerpt(name))));
            }
        };
        let opponent = self.opponent(opponent, registry)?;
        if opponent.name == challenger.name {
            return Err(Error::input("a bot cannot challenge itself"));
        }
        Ok([challenger, opponent])
    }

    /// The entered bots, and then the house bots whose names none of them has.
    pub fn opponents<'a>(&'a self, registry: &'a Registry) -> Vec<&'a str> {
        let entered = self.bots.iter().filter(|bot| bot.status == Status::Entered);
        let mut names = Vec::from_iter(entered.map(|bot| &*bot.name));
        names.sort_by_cached_key(|name| names::key(name));
        let house = registry.entries().map(|entry| &*entry.name);
        let others = Vec::from_iter(house.filter(|name| !names.contains(name)));
        [names, others].concat()
    }

    fn opponent(&self, name: &str, registry: &Registry) -> Result<Side> {
        if let Some(bot) =
            self.find_bot(name).map(|id| &self.bots[id]).filter(|bot| bot.status == Status::Entered)
        {
            return Ok(self.side(bot));
        }
        let house = registry.spelling_of(name).ok_or_else(|| {
            let advice = suggest(name, &self.opponents(registry));
            Error::input(format_args!("no bot \"{}\" is entered; {advice}", excerpt(name)))
        })?;
        let version = registry.version_of(house).unwrap_or_default().to_owned();
        let code = BotRecord::Compiled { bot: house.to_owned(), version };
        Ok(Side { name: house.to_owned(), author: None, version: None, code })
    }

    fn side(&self, bot: &Bot) -> Side {
        let code = self.versions[bot.newest_version()].code.clone();
        Side { name: bot.name.clone(), author: bot.author.clone(), version: Some(bot.versions.len()), code }
    }
}

fn without_code<S: serde::Serializer>(sides: &[Side; 2], serializer: S) -> Result<S::Ok, S::Error> {
    let public = |side: &Side| serde_json::json!({ "name": side.name, "author": side.author, "version": side.version });
    serializer.collect_seq(sides.iter().map(public))
}
