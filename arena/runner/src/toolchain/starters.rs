use std::collections::BTreeMap;

use holdem_sdk::kits::{C, JS, LICENSE, PYTHON, RUST, RUST_SDK};

use super::{EVENT_FILE, Language};

const END_OF_KIT_COPY: &str = "\n// The Rust kit's copy of this file ends here.";

/// The text of each file of a new bot, by its path from the bot's folder.
pub(super) fn files(language: Language) -> BTreeMap<String, String> {
    let (starter, kit, ignored) = match language {
        Language::Rust => (RUST, "holdem-sdk", "/target/"),
        Language::Python => (PYTHON, "holdem", "/bot.zip\n__pycache__/"),
        Language::Js => (JS, "holdem", "/node_modules/"),
        Language::C => (C, "holdem", "/bot\n/test_strategy"),
    };
    let mut event = include_str!("../../assets/starter-event.toml").to_owned();
    if language == Language::Python {
        event = event.replace("\"bot.wasm\"", "\".\" # this folder");
    }
    let mut files = BTreeMap::from([
        (EVENT_FILE.into(), event),
        (".gitignore".into(), format!("/bot.wasm\n/results/\n{ignored}\n")),
        (format!("{kit}/LICENSE"), LICENSE.into()),
    ]);
    // Cargo would leave a folder with a real Cargo.toml out of this crate's package.
    files.extend(starter.iter().map(|&(name, text)| (name.trim_end_matches(".in").into(), text.into())));
    if language == Language::Rust {
        for (name, text) in RUST_SDK {
            let text = text.split_once(END_OF_KIT_COPY).map_or(*text, |(start, _)| start);
            files.insert(format!("{kit}/src/{name}"), text.into());
        }
    }
    files
}
