//! A local best response (Lisý and Bowling, 2017) to any bot, which it treats as a black box.
//!
//! 1. [`twins`] are more instances of the bot, with other seeds. They say what it would do with given cards.
//! 2. [`range`] spreads their answers over all the cards that the bot could hold.
//! 3. [`valuation`] values each action against those answers, with [`river_model`] for the betting to come.
//!
//! Only [`seat`] sees a table. The rest gets a player's view, the betting and a generator of its own, and none
//! of those can hold the bot's cards or lead to its seed. So what it wins, a real opponent could win.

mod exploiter;
mod range;
mod river_model;
mod seat;
mod situation;
mod street_cards;
mod twins;
mod valuation;

pub(crate) use seat::{BOT, EXPLOITER, ExploiterSeats, ExploiterSetup};
pub(crate) use situation::{raise_in_pots, showdown_value, size_class};

/// The exploiter's name as an entrant.
pub const EXPLOITER_NAME: &str = "exploiter";
/// Changes whenever it would play any hand differently.
pub(crate) const EXPLOITER_VERSION: &str = "1";
