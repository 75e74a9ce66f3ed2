//! The house bots. They use only the public SDK, so each is also an example.

mod simple;
mod textbook;

use holdem_sdk::Bot;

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
