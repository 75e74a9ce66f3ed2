//! The rules of one hand. Nothing here touches a file, a clock or a bot.
//!
//! A [`Hand`] knows the chips and who is due, and never sees a card. A [`Deal`] knows the cards.
//! They meet only at the showdown, so a hand can be played before its cards are known.

mod betting;
mod deal;
mod exact_equity;
mod hand;
mod play_style;
mod player_set;
mod pots;
#[cfg(test)]
mod properties;
mod replay_actions;
#[cfg(test)]
mod scenarios;
mod setup;
mod showdown;

use arrayvec::ArrayVec;
use holdem_sdk::host::MAX_PLAYERS;
pub use holdem_sdk::host::Turn;

pub use betting::Structure;
pub use deal::Deal;
pub use exact_equity::ExactEquity;
pub use hand::{ActionError, Hand};
pub use play_style::{HandStyles, PlayStyleCounts};
pub use pots::Pots;
pub use replay_actions::{ReplayError, Step, replay_actions};
pub use setup::{POSITIONS, Setup, StackAndForcedBets, blind_positions, position_index, position_name};
pub use showdown::{Showdown, showdown};

/// A list in player order.
///
/// Moving one that was just filled stalls the processor, so what every hand needs is filled in place.
pub type PerPlayer<T> = ArrayVec<T, MAX_PLAYERS>;
