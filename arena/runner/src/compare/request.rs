//! The settings of a comparison.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::game_settings::GameSettings;
use crate::error::{Error, Result};

pub const BOT_COUNTS: RangeInclusive<usize> = 2..=20;
pub const DEFAULT_MAX_HANDS: u64 = 1_000_000;
/// The chance that any interval of a comparison is ever wrong.
const RISK: f64 = 0.05;

/// A claim about the first bot of a comparison, against each of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Requirement {
    /// It is ahead, or behind by less than the margin.
    NotWorse,
    /// It is ahead.
    Better,
}

/// The settings that hold for every pair of bots. `Compare` describes them.
#[derive(Clone, Debug, Default)]
pub struct CompareSettings {
    pub bots: Vec<String>,
    pub field: Vec<String>,
    pub game: GameSettings,
    pub max_hands: u64,
    pub margin: Option<f64>,
    pub requirement: Option<Requirement>,
    pub stops_early: bool,
    pub seed: Option<String>,
    /// Without one, a new folder is made under `results`.
    pub folder: Option<PathBuf>,
    pub jobs: Option<NonZeroUsize>,
    pub log_hands: bool,
    pub allow_commands: bool,
    pub reuse: bool,
}

impl CompareSettings {
    pub(super) fn check(&self) -> Result<()> {
        let check = || {
            self.game.check()?;
            self.margin.map(check_margin).transpose()?;
            check_hands(self.max_hands as f64)?;
            BOT_COUNTS.contains(&self.bots.len()).then_some(()).ok_or("a comparison needs from 2 to 20 bots")
        };
        check().map_err(Error::input)
    }

    /// This is Bonferroni's correction, which holds although the pairs share their cards.
    pub(super) fn risk_per_pair(&self) -> f64 {
        RISK / pairs_of(self.bots.len()).count() as f64
    }
}

/// The indices of each pair of bots, in the order in which the pairs are played.
pub fn pairs_of(bots: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..bots).flat_map(move |a| (a + 1..bots).map(move |b| [a, b]))
}

pub fn check_margin(margin: f64) -> Result<f64, &'static str> {
    (0.0..f64::INFINITY).contains(&margin).then_some(margin).ok_or("a margin is a number, 0 or more")
}

pub fn check_hands(hands: f64) -> Result<u64, &'static str> {
    let is_valid = hands.fract() == 0.0 && (1.0..=1e15).contains(&hands);
    is_valid.then_some(hands as u64).ok_or("give a whole number of hands, from 1 to 10^15")
}
