//! Which names an entrant may have, and names for bots that were given none.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use super::{BotSource, Entrant, Params};
use crate::error::{Error, Result};
use crate::text::{cut, excerpt, is_printable};

const MAX_NAME_CHARS: usize = 40;
/// These belong inside words and emoji. At either end of a name they are only invisible.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// Leaves room in a name for a suffix.
const MAX_STEM_CHARS: usize = 30;

/// Each name must be valid, and no two alike.
pub(super) fn check_names(entrants: &[Entrant]) -> Result<()> {
    let mut seen = HashMap::new();
    for entrant @ Entrant { name, line, .. } in entrants {
        check_name(name).map_err(|error| error.on_line(*line))?;
        let Some(first) = seen.insert(name, entrant) else { continue };
        let place = first.line.map(|line| format!(" (first on line {line})")).unwrap_or_default();
        let error = Error::input(format_args!("the name \"{name}\" is used twice{place}")).on_line(*line);
        return Err(match first {
            Entrant { bot: BotSource::Human, .. } => error.with_hint("choose another --name"),
            Entrant { line: Some(_), .. } => error.adding("set another `name`, or use `copies`"),
            _ => error.adding("give each entrant its own name"),
        });
    }
    Ok(())
}

pub(super) fn check_name(name: &str) -> Result<()> {
    let Some(problem) = name_problem(name) else { return Ok(()) };
    Err(Error::input(format_args!("the name \"{}\" {problem}; set another `name`", excerpt(name))))
}

pub fn name_problem(name: &str) -> Option<&'static str> {
    Some(if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        "must be 1 to 40 characters long"
    } else if !name.chars().all(is_printable) || name.trim_matches(JOINERS) != name {
        "may contain only printable characters"
    } else if name.contains('|') {
        "may not contain |, which separates players in hands.csv"
    } else if name.starts_with(['=', '+', '-', '@']) {
        "may not start with =, +, - or @, which a spreadsheet would run as a formula"
    } else {
        return None;
    })
}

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

/// Makes the part of a name that tells a bot from itself with other parameters.
pub(super) struct ParamLabels {
    /// The assignments that all the entrants of each bot have.
    shared: BTreeMap<BotSource, BTreeSet<String>>,
}

impl ParamLabels {
    pub fn new<'a>(entrants: impl IntoIterator<Item = (&'a BotSource, &'a Params)>) -> Self {
        let mut shared = BTreeMap::new();
        for (bot, params) in entrants {
            let own = params.assignments();
            shared
                .entry(bot.clone())
                .or_insert_with(|| own.clone())
                .retain(|assignment| own.contains(assignment));
        }
        Self { shared }
    }

    /// What follows `stem`: all the parameters if they fit, or else those that differ, or else a checksum.
    pub fn label(&self, stem: &str, bot: &BotSource, params: &Params) -> String {
        let Some(json) = params.json() else { return String::new() };
        let all = params.assignments();
        let differing = all.difference(&self.shared[bot]).cloned().collect();
        let spell =
            |list: Vec<String>| if list.is_empty() { String::new() } else { format!("?{}", list.join("&")) };
        // With room for a number, in case the name is taken.
        let fits = |label: &String| name_problem(&format!("{stem}-2{label}")).is_none();
        let checksum = || format!("?{:06x}", crc32fast::hash(json.as_bytes()) >> 8);
        [all.into_iter().collect(), differing].map(spell).into_iter().find(fits).unwrap_or_else(checksum)
    }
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
pub fn unused_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    names.find(|name| !is_taken(name)).expect("the numbers never run out")
}
