//! Entrants that a command brings to an event file, beside or instead of its own.

use std::path::Path;

use holdem_sdk::Chips;

use super::naming::{ParamLabels, check_name, folder_names, unused_name, valid_stem};
use super::{BotSource, BotSpec, Entrant};
use crate::error::Result;

#[derive(Clone, Debug, Default)]
pub struct EntrantOverrides {
    first: Vec<BotSpec>,
    named: Vec<(String, BotSource)>,
    ignores_the_listed: bool,
    /// The name of a human, who goes before all the bots.
    human: Option<String>,
    /// Entered, as far as one table has seats, if there is no other bot.
    stand_ins: Vec<BotSpec>,
}

impl EntrantOverrides {
    pub fn before_the_listed(bots: impl IntoIterator<Item = BotSpec>) -> Self {
        Self { first: bots.into_iter().collect(), ..Self::default() }
    }

    /// Replaces the file's entrants, which are not even read, so their files need not exist.
    pub fn only(bots: impl IntoIterator<Item = BotSpec>) -> Self {
        Self { first: bots.into_iter().collect(), ignores_the_listed: true, ..Self::default() }
    }

    /// A human against `bots`, or else the listed entrants, or else the `stand_ins`.
    pub fn with_human(name: &str, bots: Vec<BotSpec>, stand_ins: Vec<BotSpec>) -> Result<Self> {
        check_name(name)?;
        Ok(Self {
            ignores_the_listed: !bots.is_empty(),
            first: bots,
            human: Some(name.to_owned()),
            stand_ins,
            named: Vec::new(),
        })
    }

    /// As [`Self::only`], with names that the caller has checked.
    pub fn only_named(named: Vec<(String, BotSource)>) -> Self {
        Self { named, ..Self::only([]) }
    }

    pub(super) fn reads_the_listed(&self) -> bool {
        !self.ignores_the_listed
    }

    /// Adds these entrants before the `listed` ones. Each is named after its bot or else its folder, with a
    /// number if that name is taken.
    pub(super) fn add_to(&self, listed: Vec<Entrant>, stack: Chips, seats: usize) -> Vec<Entrant> {
        let enter = |name, spec| Entrant { is_argument: true, ..Entrant::new(name, spec, stack) };
        let mut entrants: Vec<Entrant> =
            self.human.iter().map(|name| enter(name.clone(), BotSource::Human.into())).collect();
        let free_seats = if self.first.is_empty() && listed.is_empty() { seats - entrants.len() } else { 0 };
        let folder_names = folder_names(self.first.iter().map(|bot| &bot.source), Path::new(""));
        let bots = self.first.iter().chain(self.stand_ins.iter().take(free_seats));
        let labels = ParamLabels::new(bots.clone().map(|bot| (&bot.source, &bot.params)));
        for bot @ BotSpec { source, params } in bots {
            let stem =
                folder_names.get(source).cloned().unwrap_or_else(|| valid_stem(&source.default_name()));
            let label = labels.label(&stem, source, params);
            let is_taken = |name: &str| {
                entrants.iter().chain(&listed).any(|other| other.name.strip_suffix(&label) == Some(name))
            };
            entrants.push(enter(unused_name(&stem, is_taken) + &label, bot.clone()));
        }
        entrants.extend(self.named.iter().cloned().map(|(name, bot)| enter(name, bot.into())));
        entrants.extend(listed);
        entrants
    }
}
