//! Seeded Texas Hold'em tournaments and cash games between bots.
//!
//! Most people use the `arena` command. The library is for entering compiled-in bots of your own:
//! give [`main`] a [`Registry`] and your binary has every command, or play an [`Event`] with
//! [`Run`] and read the [`Results`]. [`Compare`], [`Exploit`], [`Verify`] and [`Replay`] do what the commands of
//! those names do, and their results serialise as `--json` prints them.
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

#[doc(hidden)]
pub mod cli;

pub use holdem_engine as engine;
pub use holdem_engine::stats::{Standing, Standings};
pub use holdem_runner::compare::{Compare, Comparison, Requirement};
pub use holdem_runner::error::{Error, ErrorKind};
pub use holdem_runner::event::{Event, EventBuilder};
pub use holdem_runner::executor::Progress;
pub use holdem_runner::exploit::Exploit;
pub use holdem_runner::players::Registry;
pub use holdem_runner::records::comparison::{
    Breakdown, BreakdownPart, CostlyHand, FaultCounts, PairComparison, Verdict,
};
pub use holdem_runner::records::difference::Difference;
pub use holdem_runner::records::exploitation::{Exploitation, WeakSpot};
pub use holdem_runner::replay::{BotFault, LogLine, NotRerun, Replay, ReplayedHand};
pub use holdem_runner::run::{CancelToken, Run};
pub use holdem_runner::saved::Results;
pub use holdem_runner::verify::{Failure, Findings, Verify};
pub use holdem_sdk as sdk;

pub use cli::main;
