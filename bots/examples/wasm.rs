//! Any house bot as a Wasm module, which plays just as it does compiled in:
//!
//! ```sh
//! HOUSE_BOT=shark cargo build -p holdem-bots --example wasm --profile wasm --target wasm32-unknown-unknown
//! ```

use holdem_bots::{ALL, HouseBot};

/// Chosen while compiling, so that the module leaves out the other bots and their tables.
const BOT: HouseBot = named(option_env!("HOUSE_BOT"));

holdem_sdk::export_bot!(BOT.create());

const fn named(name: Option<&str>) -> HouseBot {
    let name = if let Some(name) = name { name } else { "shark" };
    let mut index = 0;
    while !ALL[index].name().eq_ignore_ascii_case(name) {
        index += 1;
        assert!(index < ALL.len(), "HOUSE_BOT must name a house bot");
    }
    ALL[index]
}
