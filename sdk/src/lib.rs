//! Everything needed to write a Texas Hold'em bot.
//!
//! Implement [`Bot`], and the same source plays compiled into the arena or, with
//! [`export_bot!`], as a sandboxed Wasm module.
//!
//! ```
//! use holdem_sdk::{Action, Bot, Context, View};
//!
//! struct Pairs;
//!
//! impl Bot for Pairs {
//!     fn act(&mut self, view: &View<'_>, _context: &mut Context) -> Action {
//!         let [first, second] = view.hole();
//!         if first.rank() == second.rank() { view.raise_or_call(view.pot()) } else { view.check_or_fold() }
//!     }
//! }
//!
//! holdem_sdk::export_bot!(Pairs);
//! ```

mod action;
mod bot;
mod card;
mod card_set;
mod chips;
pub mod equity;
mod game;
#[doc(hidden)]
pub mod guest;
mod hand_id;
#[doc(hidden)]
pub mod host;
mod params;
mod range;
mod rng;
mod simd;
mod strength;
mod text;
mod view;
pub mod wire;

pub use action::{Action, Move, Position, Street};
pub use bot::{Bot, Context};
pub use card::{Card, Rank, Suit, parse_cards};
pub use card_set::CardSet;
pub use chips::Chips;
pub use game::{Betting, Format};
pub use hand_id::HandId;
pub use params::Params;
pub use range::{Range, WeightsError};
pub use rng::Rng;
pub use simd::vectorized;
pub use strength::{Category, Strength, strength, strengths};
pub use text::ParseError;
pub use view::{GameStart, HandEnd, Outcome, Player, View};

// The Rust kit's copy of this file ends here.
#[cfg(feature = "kits")]
#[doc(hidden)]
pub mod kits;
