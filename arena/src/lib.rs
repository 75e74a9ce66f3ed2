//! Seeded Texas Hold'em tournaments and cash games between bots.
//!
//! Most people use the `arena` command. The library is for entering compiled-in bots of your own:
//! give [`main`] a [`Registry`] and your binary has every command, or play an [`Event`] with
//! [`Run`] and read the [`Results`].
//!
//! ```no_run
//! use holdem_arena::Registry;
//! use holdem_arena::sdk::{Action, Bot, Context, View};
//!
//! struct PotBettor;
//!
//! impl Bot for PotBettor {
//!     fn act(&mut self, view: &View<'_>, _context: &mut Context) -> Action {
//!         view.raise_or_call(view.pot())
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     holdem_arena::main(Registry::house().with("pot-bettor", "1", || PotBettor))
//! }
//! ```

mod cache_folder;
mod check;
mod cli;
mod compare;
mod director;
mod error;
mod event;
mod export;
mod league;
mod luck;
mod platform;
mod players;
mod records;
mod replay;
mod report;
mod rules;
mod run;
mod seeds;
mod stats;
#[cfg(test)]
mod testing;
mod text;
mod verify;
mod web;
mod workshop;

pub use cli::main;
pub use error::{Error, ErrorKind};
pub use event::Event;
pub use holdem_sdk as sdk;
pub use players::Registry;
pub use run::{Results, Run};
pub use stats::{Standing, Standings};

/// Makes the examples of `docs/library.md` tests.
#[cfg(doctest)]
#[doc = include_str!("../assets/library.md")]
struct LibraryPage;
