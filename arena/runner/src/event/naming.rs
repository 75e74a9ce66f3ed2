//! Names for bots that were given none, where their files' names do not tell them apart.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::BotSource;
use super::entrants::name_problem;
use crate::text::cut;

/// Leaves room in a name for a suffix.
const MAX_STEM_CHARS: usize = 30;

/// A name for each bot whose default name is also another's. Every kit makes a `bot.wasm`, so it is
/// their folders that differ. Only folders inside `base` count.
pub(super) fn folder_names<'a>(
    bots: impl IntoIterator<Item = &'a BotSource>,
    base: &Path,
) -> BTreeMap<BotSource, String> {
    let mut groups: BTreeMap<String, BTreeSet<&BotSource>> = BTreeMap::new();
    for bot in bots {
        groups.entry(bot.default_name()).or_default().insert(bot);
    }
    let mut names = BTreeMap::new();
    for (default_name, group) in groups.into_iter().filter(|(_, group)| group.len() > 1) {
        let folders: Vec<Vec<String>> = group.iter().map(|bot| bot.folders(base)).collect();
        let level = most_distinct_level(&folders);
        for (bot, folders) in group.into_iter().zip(&folders) {
            names.insert(bot.clone(), valid_stem(folders.get(level).unwrap_or(&default_name)));
        }
    }
    names
}

/// In `ann/build/bot.wasm` and `bo/build/bot.wasm`, the second folder from the file. A tie goes to the nearer.
fn most_distinct_level(folders: &[Vec<String>]) -> usize {
    let distinct = |&level: &usize| folders.iter().map(|path| path.get(level)).collect::<BTreeSet<_>>().len();
    let levels = folders.iter().map(Vec::len).max().unwrap_or(0);
    (0..levels).rev().max_by_key(distinct).unwrap_or(0)
}

/// As much of `text` as can start a name, or else "bot".
pub(super) fn valid_stem(text: &str) -> String {
    let stem = cut(text.trim(), MAX_STEM_CHARS).into_owned();
    if name_problem(&stem).is_none() { stem } else { "bot".to_owned() }
}

/// The first of `stem`, `stem-2`, `stem-3` and so on that is not taken.
pub(super) fn unused_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    names.find(|name| !is_taken(name)).expect("the numbers never run out")
}
