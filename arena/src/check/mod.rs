//! Trying one bot in the corners of the game, before it meets them on the night.

mod corners;
mod findings;
mod trial;

use std::path::Path;

use crate::error::Result;
use crate::event::{BotSource, Casting, Event, Limits};
use crate::players::{FaultKind, Field, Loader, Registry, Usage};
use corners::{SPARRING, corners};
pub(crate) use findings::{Report, describe, report};
pub(crate) use trial::{Failure, Trial};

/// Enough for two full tables.
const SPARRING_PARTNERS: usize = 17;

pub(crate) struct Checkup {
    pub trials: Vec<Trial>,
    /// Corners left out after a timeout, since each could take the whole clock.
    pub untried: Vec<&'static str>,
    pub limits: Limits,
    /// Whether a second run played as the first did. It is not tried after a fault.
    pub repeats: Option<bool>,
}

/// With an event file, under its rules and limits. Its entrants are not looked at.
pub(crate) fn check(bot: &BotSource, event_file: Option<&Path>, registry: &Registry) -> Result<Checkup> {
    let sparring = SPARRING.iter().cycle().take(SPARRING_PARTNERS).map(|&name| BotSource::Named(name.into()));
    let with_sparring = Casting::only([bot.clone()].into_iter().chain(sparring));
    let rules = event_file.map(|path| Event::cast_from_file(path, &with_sparring)).transpose()?;
    let corners = corners(&Casting::before_the_listed([bot.clone()]), rules.as_ref())?;
    let limits = rules.as_ref().map_or(Limits::DEFAULT, Event::limits);

    // The true house bots, whatever else has been registered under their names.
    let (program, house) = (Loader::new(registry, limits).load(bot)?, Registry::house());
    let mut house = Loader::new(&house, limits);
    let mut field_of = |event: &Event| {
        let opponents = event.entrants()[1..].iter().map(|entrant| house.load(&entrant.bot).map(Some));
        [Ok(Some(program.clone()))].into_iter().chain(opponents).collect::<Result<_>>().map(Field::of)
    };
    let (mut checkup, mut is_alike) =
        (Checkup { trials: Vec::new(), untried: Vec::new(), limits, repeats: None }, true);
    for corner in &corners {
        if checkup.failures().any(|failure| failure.fault.kind() == FaultKind::Timeout) {
            checkup.untried.push(corner.name);
            continue;
        }
        let fields = corner.events.iter().map(&mut field_of).collect::<Result<Vec<_>>>()?;
        let mut trial = Trial::of(corner, &fields)?;
        if trial.failure.is_none() && checkup.passed() && is_alike {
            let again = Trial::of(corner, &fields)?;
            is_alike = trial.plays_like(&again);
            trial.failure = again.failure;
        }
        checkup.trials.push(trial);
    }
    checkup.repeats = checkup.passed().then_some(is_alike);
    Ok(checkup)
}

impl Checkup {
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }

    /// The most that any one message took, for a Wasm bot.
    pub fn peak(&self) -> Option<Usage> {
        self.trials.iter().filter_map(|trial| trial.peak).reduce(Usage::most_of)
    }

    fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.trials.iter().filter_map(|trial| trial.failure.as_ref())
    }
}
