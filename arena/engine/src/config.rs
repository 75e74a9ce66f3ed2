//! What is played: the kind of game, the betting, the seats and each entrant's chips.

use std::ops::RangeInclusive;

use holdem_sdk::host::Level;
use holdem_sdk::{Chips, Format};

use crate::prize::Prize;
use crate::rules::Structure;
use crate::text::grouped;

/// The most games, rounds or hands that any setting may ask for.
pub const MAX_COUNT: u32 = 1_000_000_000;
/// The most chips that can be in one game.
pub const MAX_CHIPS: u64 = 1_000_000_000_000_000;
/// The most entrants that an event may have.
pub const MAX_ENTRANTS: usize = 10_000;

#[doc(hidden)]
pub const SEATS: RangeInclusive<u8> = 2..=9;
#[doc(hidden)]
pub const RAISE_CAPS: RangeInclusive<u32> = 1..=1_000;

const DEFAULT_LEVEL: Level = Level::blinds(Chips(10), Chips(20));

/// The checked settings of a tournament or a cash game. Entrants are numbered from 0, in the order of their stacks.
#[derive(Clone, Debug, PartialEq)]
pub struct GameConfig {
    rules: GameRules,
    structure: Structure,
    seats: usize,
    stacks: Vec<Chips>,
    payout_points: Vec<f64>,
    /// Whether the first two entrants take one seat in turn, against the rest.
    in_turn: bool,
}

/// The kind of game, with the settings that only that kind has.
#[derive(Clone, Debug, PartialEq)]
pub enum GameRules {
    /// Play goes on until one player has every chip.
    Tournament(TournamentRules),
    /// Stacks are reset for every hand.
    Cash(CashRules),
}

/// The settings of a tournament. The defaults are those of an event file.
#[derive(Clone, Debug, PartialEq)]
pub struct TournamentRules {
    /// The blinds and antes. The last level stays until the end.
    pub levels: Vec<Level>,
    /// How many rounds each level lasts. In a round, every table plays one hand.
    pub hands_per_level: u32,
    /// The prizes, first place first. Later places win nothing.
    pub payouts: Vec<Prize>,
    /// After this many rounds, the players who are left are placed by their chips.
    pub max_rounds: u32,
}

/// The settings of a cash game. The defaults are those of an event file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CashRules {
    /// The blinds and antes.
    pub level: Level,
    /// How many deals one game has.
    pub hands_per_game: u32,
    /// Whether every deal is played once for each rotation of the players round the table.
    pub duplicate: bool,
}

/// Why some settings cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(pub(crate) String);

impl GameConfig {
    /// Checks the settings. `seats` is the size of a table, and `stacks` has each entrant's starting chips.
    pub fn new(
        rules: GameRules,
        structure: Structure,
        seats: usize,
        stacks: Vec<Chips>,
    ) -> Result<Self, ConfigError> {
        rules.check()?;
        check_structure(structure)?;
        check_range("seats", seats as u64, SEATS)?;
        require((2..=MAX_ENTRANTS).contains(&stacks.len()), "there must be from 2 to 10,000 entrants")?;
        let payout_points = match &rules {
            GameRules::Tournament(rules) => rules.payouts.iter().map(|prize| prize.points()).collect(),
            GameRules::Cash(_) => Vec::new(),
        };
        let config = Self { rules, structure, seats, stacks, payout_points, in_turn: false };
        check_stacks(&config.stacks, config.players_per_game())?;
        let has_prize =
            config.format() == Format::Cash || config.prizes().any(|prize| prize > Prize::default());
        require(has_prize, "`payouts` pays nothing to any entrant, so the bots could not be ranked")?;
        Ok(config)
    }

    /// The kind of game, with its settings.
    pub fn rules(&self) -> &GameRules {
        &self.rules
    }

    /// Tournament or cash.
    pub fn format(&self) -> Format {
        match self.rules {
            GameRules::Tournament(_) => Format::Tournament,
            GameRules::Cash(_) => Format::Cash,
        }
    }

    /// The betting structure of every hand.
    pub fn structure(&self) -> Structure {
        self.structure
    }

    /// The most players at one table.
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// Each entrant's starting chips.
    pub fn stacks(&self) -> &[Chips] {
        &self.stacks
    }

    /// The number that a game's seeds come from. Tournaments that are taken in turn share one in pairs.
    #[doc(hidden)]
    pub fn seed_number(&self, game: u32) -> u32 {
        if self.in_turn && self.format() == Format::Tournament { game.div_ceil(2) } else { game }
    }

    /// How many players a tournament starts with, or a cash table has.
    pub fn players_per_game(&self) -> usize {
        let field = self.stacks.len() - usize::from(self.in_turn);
        if self.format() == Format::Cash { field.min(self.seats) } else { field }
    }

    /// What each place pays, as far as there are entrants to take it. It is empty in a cash game.
    pub fn prizes(&self) -> impl Iterator<Item = Prize> + Clone {
        let rules = if let GameRules::Tournament(rules) = &self.rules { Some(rules) } else { None };
        rules.into_iter().flat_map(|rules| (1..=self.players_per_game()).map(|place| rules.payout(place)))
    }
}

/// For the arena's own crates.
#[doc(hidden)]
impl GameConfig {
    /// The payouts as bots are told them.
    pub fn payout_points(&self) -> &[f64] {
        &self.payout_points
    }

    /// How many entrants have a score in each game.
    pub fn scores_per_game(&self) -> usize {
        self.players_per_game() + usize::from(self.in_turn && self.format() == Format::Cash)
    }

    pub fn cash_rules(&self) -> Option<CashRules> {
        if let GameRules::Cash(rules) = self.rules { Some(rules) } else { None }
    }

    /// How many tables a cash game has.
    pub fn cash_tables(&self) -> usize {
        match &self.rules {
            _ if self.in_turn => 2,
            GameRules::Cash(rules) if rules.duplicate => self.players_per_game(),
            _ => 1,
        }
    }

    pub fn is_in_turn(&self) -> bool {
        self.in_turn
    }

    /// Has the first two entrants take one seat in turn: at the two tables of each cash game, or in
    /// each pair of tournaments. There must be a third.
    pub fn play_in_turn(&mut self) {
        assert!(self.stacks.len() > 2, "there is nobody to play against");
        self.in_turn = true;
        self.cash_rules_mut().into_iter().for_each(|rules| rules.duplicate = false);
    }

    /// The caller must keep them valid.
    pub fn cash_rules_mut(&mut self) -> Option<&mut CashRules> {
        if let GameRules::Cash(rules) = &mut self.rules { Some(rules) } else { None }
    }
}

impl GameRules {
    fn check(&self) -> Result<(), ConfigError> {
        match self {
            Self::Cash(rules) => check_level(&rules.level).and(check_range(
                "hands_per_game",
                rules.hands_per_game.into(),
                1..=MAX_COUNT,
            )),
            Self::Tournament(rules) => {
                require(!rules.levels.is_empty(), "`levels` needs at least one level")?;
                rules.levels.iter().try_for_each(check_level)?;
                check_range("hands_per_level", rules.hands_per_level.into(), 1..=MAX_COUNT)?;
                check_range("max_rounds", rules.max_rounds.into(), 1..=MAX_COUNT)?;
                require(rules.payouts.len() <= MAX_ENTRANTS, "`payouts` may pay at most 10,000 places")
            }
        }
    }
}

impl TournamentRules {
    /// The index of the level that is played in a round, which is counted from 1.
    #[doc(hidden)]
    pub fn level_index(&self, round: u32) -> usize {
        (((round - 1) / self.hands_per_level) as usize).min(self.levels.len() - 1)
    }

    pub(crate) fn payout(&self, place: usize) -> Prize {
        self.payouts.get(place - 1).copied().unwrap_or_default()
    }
}

impl Default for TournamentRules {
    fn default() -> Self {
        let payouts = Prize::from_points(100.0).into_iter().collect();
        Self { levels: vec![DEFAULT_LEVEL], hands_per_level: 20, payouts, max_rounds: 100_000 }
    }
}

impl Default for CashRules {
    fn default() -> Self {
        Self { level: DEFAULT_LEVEL, hands_per_game: 100, duplicate: false }
    }
}

impl From<TournamentRules> for GameRules {
    fn from(rules: TournamentRules) -> Self {
        Self::Tournament(rules)
    }
}

impl From<CashRules> for GameRules {
    fn from(rules: CashRules) -> Self {
        Self::Cash(rules)
    }
}

pub(crate) fn check_structure(structure: Structure) -> Result<(), ConfigError> {
    let Structure::FixedLimit { cap } = structure else { return Ok(()) };
    check_range("raise_cap", cap.into(), RAISE_CAPS)
}

pub(crate) fn check_level(level: &Level) -> Result<(), ConfigError> {
    require(level.big_blind > Chips::ZERO, "`big_blind` must be at least 1")?;
    let is_ordered = Chips::ZERO < level.small_blind && level.small_blind <= level.big_blind;
    require(is_ordered, "`small_blind` must be at least 1, and at most `big_blind`")?;
    let largest = level.big_blind.max(level.ante).max(level.big_blind_ante);
    require(largest.0 <= MAX_CHIPS, "a blind or an ante may be at most 10^15")
}

/// `together` is how many of the stacks can meet in one game.
pub(crate) fn check_stacks(stacks: &[Chips], together: usize) -> Result<(), ConfigError> {
    require(!stacks.contains(&Chips::ZERO), "a stack must be at least 1 chip")?;
    let mut stacks = stacks.to_vec();
    stacks.sort_unstable();
    let total: u128 = stacks.iter().rev().take(together).map(|stack| u128::from(stack.0)).sum();
    if total > MAX_CHIPS.into() {
        let total = grouped(total);
        return Err(ConfigError(format!(
            "the stacks put {total} chips in play, and the limit is 10^15; lower `stack`"
        )));
    }
    Ok(())
}

#[doc(hidden)]
pub fn check_range<T: Into<u64> + Copy>(
    key: &str,
    value: u64,
    range: RangeInclusive<T>,
) -> Result<(), ConfigError> {
    let (least, most) = ((*range.start()).into(), (*range.end()).into());
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(ConfigError(format!("`{key}` must be from {least} to {}", grouped(most))))
}

pub(crate) fn require(holds: bool, problem: &str) -> Result<(), ConfigError> {
    if holds { Ok(()) } else { Err(ConfigError(problem.to_owned())) }
}
