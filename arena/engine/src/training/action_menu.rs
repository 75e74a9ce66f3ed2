//! A short list of actions, since a network cannot have an output for every amount.

use std::fmt;
use std::str::FromStr;

use holdem_sdk::{Action, Chips, View};

use crate::config::{ConfigError, require};

const MAX_SIZES: usize = 100;
/// Folding, and checking or calling.
const PASSIVE_ACTIONS: usize = 2;

/// The size of a bet or raise. As text it is `min`, `all-in` or a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BetSize {
    /// The smallest legal one.
    Min,
    /// A raise by this share of the pot as it would be after a call, to the nearest chip.
    Pot(f64),
    /// The largest legal one.
    AllIn,
}

/// Numbered actions: 0 folds, 1 checks or calls, and the rest bet or raise. By default those are half the
/// pot, the pot and all-in.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionMenu {
    sizes: Vec<BetSize>,
}

#[allow(clippy::len_without_is_empty, reason = "a menu is never empty")]
impl ActionMenu {
    /// `sizes` go from the smallest to the largest.
    pub fn new(sizes: &[BetSize]) -> Result<Self, ConfigError> {
        require(sizes.len() <= MAX_SIZES, "`bet_sizes` may have at most 100 sizes")?;
        let is_sound =
            |size: &BetSize| !matches!(size, BetSize::Pot(share) if !(share.is_finite() && *share > 0.0));
        require(sizes.iter().all(is_sound), "a share of the pot in `bet_sizes` must be above 0, as 0.5 is")?;
        require(
            sizes.is_sorted_by(|smaller, larger| smaller.order() < larger.order()),
            "`bet_sizes` must go from the smallest to the largest, with each size once",
        )?;
        Ok(Self { sizes: sizes.to_vec() })
    }

    /// The sizes of actions 2 and up.
    pub fn sizes(&self) -> &[BetSize] {
        &self.sizes
    }

    /// How many actions there are.
    pub fn len(&self) -> usize {
        PASSIVE_ACTIONS + self.sizes.len()
    }

    /// Marks the actions that are worth choosing between. It leaves out a fold where checking is free. Of
    /// sizes that come to the same amount it keeps all-in, or else the first.
    ///
    /// # Panics
    /// If `mask` does not have [`Self::len`] entries.
    pub fn write_mask(&self, view: &View<'_>, mask: &mut [bool]) {
        assert_eq!(mask.len(), self.len(), "a mask has an entry for each action");
        let (passive, raises) = mask.split_at_mut(PASSIVE_ACTIONS);
        passive.copy_from_slice(&[view.to_call() > Chips::ZERO, true]);
        let Some(range) = view.raise_range() else { return raises.fill(false) };
        let all_in = self.sizes.ends_with(&[BetSize::AllIn]).then_some(*range.end());
        let mut last = None;
        for (is_open, &size) in raises.iter_mut().zip(&self.sizes) {
            let total = Some(size.total(view).clamp(*range.start(), *range.end()));
            *is_open = size == BetSize::AllIn || (total != last && total != all_in);
            last = total;
        }
    }

    /// What action number `index` plays. It is always legal: a masked fold checks, and a masked size is
    /// the nearest legal raise, or a call where raising is closed.
    ///
    /// # Panics
    /// If the menu has no such action.
    pub fn action(&self, view: &View<'_>, index: usize) -> Action {
        match index {
            0 => view.check_or_fold(),
            1 => Action::Call,
            _ => view.raise_or_call(self.sizes[index - PASSIVE_ACTIONS].total(view)),
        }
    }
}

impl Default for ActionMenu {
    fn default() -> Self {
        Self { sizes: vec![BetSize::Pot(0.5), BetSize::Pot(1.0), BetSize::AllIn] }
    }
}

impl BetSize {
    /// The total for the street, which may be outside the legal range.
    fn total(self, view: &View<'_>) -> Chips {
        match self {
            Self::Min => Chips::ZERO,
            Self::Pot(share) => {
                let raise = ((view.pot() + view.to_call()).as_f64() * share + 0.5) as u64;
                Chips((view.player(view.you()).bet() + view.to_call()).0.saturating_add(raise))
            }
            Self::AllIn => Chips(u64::MAX),
        }
    }

    fn order(self) -> f64 {
        match self {
            Self::Min => 0.0,
            Self::Pot(share) => share,
            Self::AllIn => f64::INFINITY,
        }
    }
}

impl FromStr for BetSize {
    type Err = ConfigError;

    fn from_str(text: &str) -> Result<Self, ConfigError> {
        match text.trim().to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
            "min" => Ok(Self::Min),
            "allin" => Ok(Self::AllIn),
            _ => text.trim().parse().map(Self::Pot).map_err(|_| {
                ConfigError(format!(
                    r#"{text:?} is not a bet size; write a share of the pot, such as 0.5, or "min" or "all-in""#
                ))
            }),
        }
    }
}

impl fmt::Display for BetSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Min => formatter.write_str("min"),
            Self::Pot(share) => share.fmt(formatter),
            Self::AllIn => formatter.write_str("all-in"),
        }
    }
}
