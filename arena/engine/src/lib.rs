//! Texas Hold'em that you step one action at a time. It uses no files, clocks or threads.
//!
//! A [`Table`] is one hand, with cards from a seed or from you:
//!
//! ```
//! use holdem_engine::sdk::{Action, Chips};
//! use holdem_engine::{Deal, Level, Structure, Table};
//!
//! let blinds = Level::blinds(Chips(10), Chips(20));
//! let mut table = Table::new(Structure::NoLimit, blinds, &[Chips(1_000); 2], Deal::from_seed(7.into(), 2))?;
//! assert_eq!(table.turn().unwrap().to_call, Chips(10));
//!
//! let mut other_line = table.clone();
//! other_line.apply(Action::Call)?;
//! table.apply(Action::Fold)?;
//! assert_eq!((table.nets(), other_line.nets()), (Some(&[10, -10][..]), None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Game`] is a whole tournament or cash game, dealt as the arena deals it:
//!
//! ```
//! use holdem_engine::sdk::{Action, Chips};
//! use holdem_engine::{Game, GameConfig, Structure, TournamentRules};
//!
//! let config = GameConfig::new(TournamentRules::default().into(), Structure::NoLimit, 9, vec![Chips(1_000); 20])?;
//! let mut game = Game::new(&config, "friday", 1)?;
//! while game.next_hand().is_some() {
//!     while let Some(view) = game.table().view() {
//!         let action = if game.participant_at(view.you()) == 0 { view.check_or_fold() } else { Action::AllIn };
//!         game.apply(action)?;
//!     }
//! }
//! assert_eq!(game.scores().iter().map(|score| score.net).max(), Some(19_000));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod config;
#[doc(hidden)]
pub mod director;
mod game;
#[doc(hidden)]
pub mod luck;
mod prize;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod seeds;
#[doc(hidden)]
pub mod stats;
mod table;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod text;
pub mod training;

pub use holdem_sdk as sdk;

pub use config::{
    CashRules, ConfigError, GameConfig, GameRules, MAX_CHIPS, MAX_COUNT, MAX_ENTRANTS, TournamentRules,
};
#[doc(hidden)]
pub use config::{RAISE_CAPS, SEATS, check_range};
pub use game::Game;
pub use prize::Prize;
pub use table::Table;
#[doc(inline)]
pub use {
    director::{Finish, Participant, Score},
    holdem_sdk::host::{Level, RaiseRange, Turn},
    rules::{ActionError, Deal, Structure},
    seeds::{DealSeed, SeedError},
};
