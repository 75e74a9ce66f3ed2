//! The files of each starter and its kit, for `arena bot new`. Not part of the public API.

/// The names and texts of the files in a folder of this crate.
pub type Folder = &'static [(&'static str, &'static str)];

macro_rules! embedded {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name)))),*]
    };
}

pub const LICENSE: &str = include_str!("../LICENSE-MIT");
pub const WIT: &str = include_str!("../wit/bot.wit");

pub const RUST: Folder = embedded! {
    "rust":
    "Cargo.toml.in" "README.md" "holdem-sdk/Cargo.toml.in" "rustfmt.toml" "src/lib.rs" "src/tests.rs"
};

pub const RUST_SDK: Folder = embedded! {
    "src":
    "action.rs" "bot.rs" "card.rs" "card_set.rs" "chips.rs" "equity/dealer.rs" "equity/matchup.rs" "equity/mod.rs"
    "equity/sampling.rs" "game.rs" "guest.rs" "hand_id.rs" "host.rs" "lib.rs" "params.rs" "range/mod.rs"
    "range/notation.rs" "rng.rs" "simd.rs" "strength/batch.rs" "strength/mod.rs" "strength/tables.rs" "text.rs"
    "view.rs" "wire/actions.rs" "wire/decode.rs" "wire/encode.rs" "wire/json.rs" "wire/mod.rs" "wire/quick.rs"
    "wire/reply.rs"
};

pub const PYTHON: Folder = embedded! {
    "python":
    "README.md" "bot.py" "holdem/__init__.py" "holdem/_actions.py" "holdem/_bot.py" "holdem/_cards.py"
    "holdem/_command.py" "holdem/_equity.py" "holdem/_evaluator.py" "holdem/_message.py" "holdem/_queries.py"
    "holdem/_ranges.py" "holdem/_views.py" "holdem/testing.py" "requirements.txt" "test_bot.py"
};

pub const JS: Folder = embedded! {
    "js":
    "README.md" "bot.js" "bot.test.js" "holdem/actions.js" "holdem/cards.js" "holdem/command.js"
    "holdem/equity.js" "holdem/evaluator.js" "holdem/index.js" "holdem/package.json" "holdem/queries.js"
    "holdem/random.js" "holdem/ranges.js" "holdem/sandbox.js" "holdem/session.js" "holdem/testing.js"
    "holdem/views.js" "package.json"
};

pub const C: Folder = embedded! {
    "c":
    "README.md" "bot.c" "holdem/helpers.c" "holdem/holdem.h" "holdem/internal.h" "holdem/json.c"
    "holdem/messages.c" "holdem/queries.c" "holdem/run.c" "strategy.c" "strategy.h" "test_strategy.c"
};

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use walkdir::WalkDir;

    use super::*;

    #[test]
    fn no_file_of_a_kit_is_left_out() {
        for (name, embedded) in [("rust", RUST), ("src", RUST_SDK), ("python", PYTHON), ("js", JS), ("c", C)]
        {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
            let walk = WalkDir::new(&folder).into_iter().filter_entry(|entry| {
                !["__pycache__", "kits.rs"].contains(&entry.file_name().to_str().unwrap())
            });
            let files = walk.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
            let on_disk: BTreeSet<PathBuf> =
                files.map(|entry| entry.path().strip_prefix(&folder).unwrap().into()).collect();
            assert_eq!(on_disk, embedded.iter().map(|(name, _)| name.into()).collect(), "{name}");
        }
    }
}
