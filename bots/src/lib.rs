//! The house bots. They use only the public SDK, so each is also an example.

mod adaptive;
mod blueprint;
mod equity_bot;
mod pot;
mod preflop;
mod push_fold;
mod shark;
mod simple;
mod textbook;

use holdem_sdk::Bot;

/// For the programs that make this crate's tables, tune its bots and look for weaknesses. Not part of the
/// public API.
#[doc(hidden)]
pub mod tools {
    pub mod blueprint {
        pub use crate::blueprint::*;
    }
    pub use crate::preflop::{HOLES, StartingHand, equity as preflop_equity, share_above};
    pub use crate::push_fold::chart_stacks;
    pub use crate::shark::{Shark, Tuning};
    pub use crate::textbook::holding::{MadeHand, made, outs};
}

/// A bot that every arena has.
#[derive(Clone, Copy, Debug)]
pub struct HouseBot {
    name: &'static str,
    version: &'static str,
    description: &'static str,
    create: fn() -> Box<dyn Bot>,
}

/// Every compiled-in house bot.
pub const ALL: &[HouseBot] = &[
    HouseBot {
        name: "all-in",
        version: "1",
        description: "Makes the largest legal raise every time",
        create: || Box::new(simple::AllIn),
    },
    HouseBot {
        name: "call",
        version: "1",
        description: "Checks or calls every time",
        create: || Box::new(simple::Call),
    },
    HouseBot {
        name: "fold",
        version: "1",
        description: "Checks when that is free, and otherwise folds",
        create: || Box::new(simple::Fold),
    },
    HouseBot {
        name: "random",
        version: "1",
        description: "Picks a legal action, and a legal amount, at random",
        create: || Box::new(simple::Random),
    },
    HouseBot {
        name: "textbook",
        version: "1",
        description: "Follows a beginner's book: good hands, position and pot odds",
        create: || Box::new(textbook::Textbook),
    },
    HouseBot {
        name: "equity",
        version: "1",
        description: "Samples its chance of winning, and weighs that against the pot odds",
        create: || Box::new(equity_bot::Equity),
    },
    HouseBot {
        name: "push-fold",
        version: "1",
        description: "Goes all in or folds by a solved chart up to 20 big blinds; textbook when deeper",
        create: || Box::new(push_fold::PushFold),
    },
    HouseBot {
        name: "adaptive",
        version: "1",
        description: "Bluffs those who fold, value-bets those who call, and traps the wild",
        create: || Box::<adaptive::Adaptive>::default(),
    },
    HouseBot {
        name: "shark",
        version: "1",
        description: "Learns each opponent's habits, reads their ranges, and plays what is worth most",
        create: || Box::new(shark::Shark::new(shark::Tuning::BEST)),
    },
    HouseBot {
        name: blueprint::NAME,
        version: "2",
        description: "Plays a fixed strategy near equilibrium in deep heads-up no-limit; mostly shark elsewhere",
        create: || Box::<blueprint::Blueprint>::default(),
    },
];

impl HouseBot {
    /// Its name in event files.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Changes whenever the bot would play any hand differently.
    pub const fn version(&self) -> &'static str {
        self.version
    }

    /// How it plays, in a line.
    pub const fn description(&self) -> &'static str {
        self.description
    }

    /// A fresh bot, for one game.
    pub fn create(&self) -> Box<dyn Bot> {
        (self.create)()
    }
}
