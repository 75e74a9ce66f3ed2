//! Entrants that a command brings to an event file, beside or instead of its own.

use holdem_sdk::Chips;

use super::entrants::check_name;
use super::{BotSource, Entrant};
use crate::text::cut;

/// Leaves room in a name for a suffix.
const MAX_STEM_CHARS: usize = 30;

#[derive(Clone, Debug, Default)]
pub(crate) struct Casting {
    first: Vec<BotSource>,
    named: Vec<(String, BotSource)>,
    ignores_the_listed: bool,
}

impl Casting {
    pub fn before_the_listed(bots: impl IntoIterator<Item = BotSource>) -> Self {
        Self { first: bots.into_iter().collect(), ..Self::default() }
    }

    /// The file's own entrants are not even read, so their files need not be there.
    pub fn only(bots: impl IntoIterator<Item = BotSource>) -> Self {
        Self { first: bots.into_iter().collect(), ignores_the_listed: true, ..Self::default() }
    }

    /// As [`Self::only`], with names that the caller has checked.
    pub fn only_named(named: Vec<(String, BotSource)>) -> Self {
        Self { named, ..Self::only([]) }
    }

    pub(super) fn reads_the_listed(&self) -> bool {
        !self.ignores_the_listed
    }

    /// Each is named after its bot or else its folder, with a number if that name is taken.
    pub(super) fn add_to(&self, listed: Vec<Entrant>, stack: Chips) -> Vec<Entrant> {
        let mut entrants: Vec<Entrant> = Vec::new();
        for bot in &self.first {
            let has_namesake =
                self.first.iter().any(|other| other != bot && other.default_name() == bot.default_name());
            let stem = bot.folder_name().filter(|_| has_namesake).unwrap_or_else(|| bot.default_name());
            let stem = cut(stem.trim(), MAX_STEM_CHARS).into_owned();
            let stem = if check_name(&stem).is_ok() { stem } else { "bot".to_owned() };
            let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
            let name = names.find(|name| entrants.iter().chain(&listed).all(|other| other.name != *name));
            let name = name.expect("the numbers never run out");
            entrants.push(Entrant { name, has_own_name: true, bot: bot.clone(), stack, line: None });
        }
        let named = self.named.iter().cloned();
        entrants.extend(named.map(|(name, bot)| Entrant {
            name,
            has_own_name: true,
            bot,
            stack,
            line: None,
        }));
        entrants.extend(listed);
        entrants
    }
}
