//! Any house bot as a Wasm module, which plays just as it does compiled in:
//!
//! ```sh
//! HOUSE_BOT=shark cargo build -p holdem-bots --example wasm --profile wasm --target wasm32-unknown-unknown
//! ```

use holdem_sdk::Bot;

holdem_sdk::export_bot!(named(option_env!("HOUSE_BOT").unwrap_or("shark")));

fn named(name: &str) -> Box<dyn Bot> {
    holdem_bots::ALL.iter().find(|bot| bot.name() == name).expect("HOUSE_BOT names a house bot").create()
}
