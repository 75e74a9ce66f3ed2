//! An event file's entrants: globs and copies become single players with names of their own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use holdem_sdk::Chips;

use super::fields::{Field, Table};
use super::{BotSource, Entrant, MAX_CHIPS, keys};
use crate::error::{Error, Result};
use crate::text::{excerpt, grouped, is_printable};

pub(super) const MAX_ENTRANTS: usize = 10_000;
const MAX_NAME_CHARS: usize = 40;
/// These belong inside words and emoji. At either end of a name they are only invisible.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
const GLOB_LETTERS: [char; 3] = ['*', '?', '['];

impl BotSource {
    /// A bot as a command's argument gives it.
    pub fn from_argument(text: &str) -> Self {
        if Self::is_name(text) { Self::Named(text.to_owned()) } else { Self::Module(text.into()) }
    }

    fn is_name(text: &str) -> bool {
        !text.contains(['/', '\\', '.']) && !text.contains(GLOB_LETTERS)
    }
}

pub(super) fn read(event: &Table<'_>, default_stack: Chips, folder: &Path) -> Result<Vec<Entrant>> {
    let missing = || {
        Error::input("an event needs at least 2 `entrants`; write [[entrants]] and bot = \"call\" for each")
    };
    let list = event.get("entrants").ok_or_else(missing)?;
    let mut entrants = Vec::new();
    for item in list.list("[[entrants]], with double brackets")? {
        add(&item.table(&keys::ENTRANT)?, default_stack, folder, &mut entrants)?;
    }
    if entrants.len() < 2 {
        return Err(
            list.error(format_args!("lists {}, and a game takes at least 2 entrants", entrants.len()))
        );
    }
    check_names(&entrants)?;
    Ok(entrants)
}

fn add(table: &Table<'_>, default_stack: Chips, folder: &Path, entrants: &mut Vec<Entrant>) -> Result<()> {
    let bot = table.require("bot")?;
    let sources = sources(bot, folder)?;
    let copies = table.count("copies", 1..=MAX_ENTRANTS as u32, 1)? as usize;
    let stack = Chips(table.count("stack", 1..=MAX_CHIPS, default_stack.0)?);
    let given_name = table.get("name");
    if let Some(name) = given_name.filter(|_| sources.len() > 1) {
        return Err(name.error(format_args!(
            "would be used for all {} files that `bot` matches; remove it",
            sources.len()
        )));
    }
    if entrants.len() + copies * sources.len() > MAX_ENTRANTS {
        let limit = grouped(MAX_ENTRANTS as u64);
        return Err(
            Error::input(format_args!("an event may have at most {limit} entrants")).on_line(bot.line())
        );
    }
    for source in sources {
        let stem =
            given_name.map_or_else(|| Ok(default_name(&source)), |name| name.text().map(str::to_owned))?;
        for copy in 1..=copies {
            let suffix = if copies == 1 { String::new() } else { format!("-{copy}") };
            let name = format!("{}{suffix}", stem.trim());
            check_name(&name).map_err(|error| error.on_line(given_name.unwrap_or(bot).line()))?;
            entrants.push(Entrant {
                name,
                has_own_name: given_name.is_some(),
                bot: source.clone(),
                stack,
                line: bot.line(),
            });
        }
    }
    Ok(())
}

/// What `bot` stands for: one name, one file, or each file that a glob matches.
fn sources(bot: Field<'_>, folder: &Path) -> Result<Vec<BotSource>> {
    let text = bot.text()?.trim();
    if text.is_empty() {
        return Err(bot.expected("a house bot's name or the path of a .wasm file"));
    }
    if BotSource::is_name(text) {
        return Ok(vec![BotSource::Named(text.to_owned())]);
    }
    // An event written on Windows should run anywhere.
    let text = text.replace('\\', "/");
    let path = folder.join(&text);
    if !text.contains(GLOB_LETTERS) || path.exists() {
        return Ok(vec![BotSource::Module(path)]);
    }
    let files = matching_files(&text, folder)
        .map_err(|cause| bot.error(format_args!("cannot be searched: {cause}")))?;
    if files.is_empty() {
        return Err(bot.error(format_args!(
            "matches no file: {} (paths start from the event file's folder)",
            path.display()
        )));
    }
    Ok(files.into_iter().map(BotSource::Module).collect())
}

/// In the order of their paths, so that the file system's own order cannot change a result.
fn matching_files(pattern: &str, folder: &Path) -> Result<Vec<PathBuf>, Box<dyn std::error::Error>> {
    let pattern = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
    // As in a shell, `*` passes over hidden files, such as the `._name` copies that macOS leaves.
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let matches = glob::glob_with(&pattern.to_string_lossy(), options)?;
    let files = matches.filter(|path| !path.as_ref().is_ok_and(|path| path.is_dir())).take(MAX_ENTRANTS + 1);
    let mut files = files.collect::<Result<Vec<_>, _>>()?;
    files.sort();
    Ok(files)
}

fn default_name(source: &BotSource) -> String {
    match source {
        BotSource::Named(name) => name.clone(),
        BotSource::Module(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

fn check_name(name: &str) -> Result<()> {
    let problem = if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        "must be 1 to 40 characters long"
    } else if !name.chars().all(is_printable) || name.trim_matches(JOINERS) != name {
        "may hold only printable characters"
    } else if name.contains('|') {
        "may not hold |, which separates players in hands.csv"
    } else if name.starts_with(['=', '+', '-', '@']) {
        "may not start with =, +, - or @, which a spreadsheet would run as a formula"
    } else {
        return Ok(());
    };
    Err(Error::input(format_args!("the name \"{}\" {problem}; set another `name`", excerpt(name))))
}

pub(super) fn check_names(entrants: &[Entrant]) -> Result<()> {
    let mut lines = HashMap::new();
    for Entrant { name, line, .. } in entrants {
        check_name(name).map_err(|error| error.on_line(*line))?;
        if let Some(first) = lines.insert(name, line) {
            let message = format!(
                "the name \"{name}\" is used twice (first on line {first}); set another `name`, or use `copies`"
            );
            return Err(Error::input(message).on_line(*line));
        }
    }
    Ok(())
}
