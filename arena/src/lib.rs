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

mod cli;

pub use holdem_engine as engine;
pub use holdem_engine::stats::{Standing, Standings};
pub use holdem_runner::error::{Error, ErrorKind};
pub use holdem_runner::event::{Event, EventBuilder};
pub use holdem_runner::players::Registry;
pub use holdem_runner::run::Run;
pub use holdem_runner::saved::Results;
pub use holdem_sdk as sdk;

pub use cli::main;
