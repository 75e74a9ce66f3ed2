//! An event file's entrants: globs and copies become single players with names of their own.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use holdem_engine::{MAX_CHIPS, MAX_ENTRANTS};
use holdem_sdk::Chips;

use super::bot_source::{GLOB_LETTERS, has_entry_file, split};
use super::bot_spec::split_query;
use super::naming::{ParamLabels, check_name, check_names, folder_names, unused_name};
use super::params::{check_total_size, parse_query};
use super::toml_fields::{TomlField, TomlTable};
use super::{BotSource, CommandLine, Entrant, EntrantOverrides, Params, Protocol, keys};
use crate::error::{Error, Result};
use crate::platform::escape_for_glob;
use crate::text::grouped;

pub(super) fn read(
    event: &TomlTable<'_>,
    default_stack: Chips,
    seats: usize,
    folder: &Path,
    overrides: &EntrantOverrides,
) -> Result<Vec<Entrant>> {
    let (list, mut listed) = (event.get("entrants").filter(|_| overrides.reads_the_listed()), Vec::new());
    if let Some(list) = list {
        for item in list.list("[[entrants]], with double brackets")? {
            add(&item.table(&keys::ENTRANT)?, default_stack, folder, &mut listed)?;
        }
    }
    if check_names(&listed).is_err() {
        name_by_folder(&mut listed, folder);
    }
    check_total_size(&listed)?;
    let labels = ParamLabels::new(listed.iter().map(|entrant| (&entrant.bot, &entrant.params)));
    for entrant in listed.iter_mut().filter(|entrant| !entrant.has_own_name) {
        entrant.name += &labels.label(&entrant.name, &entrant.bot, &entrant.params);
    }
    check_names(&listed)?;
    match (overrides.add_to(listed, default_stack, seats), list) {
        (entrants, _) if entrants.len() >= 2 => Ok(entrants),
        (entrants, Some(list)) => {
            Err(list.error(format_args!("lists {}, but a game needs at least 2 entrants", entrants.len())))
        }
        (_, None) => Err(Error::input(
            "an event needs at least 2 `entrants`; write [[entrants]] and bot = \"call\" for each",
        )),
    }
}

fn add(
    table: &TomlTable<'_>,
    default_stack: Chips,
    folder: &Path,
    entrants: &mut Vec<Entrant>,
) -> Result<()> {
    let (bot, mut sources, query) = match (table.get("bot"), table.get("command")) {
        (Some(_), Some(command)) => {
            return Err(command.error("cannot be used together with `bot`; keep one of them"));
        }
        (None, Some(command)) => (command, vec![self::command(command, command.text().ok(), folder)?], ""),
        (_, None) => {
            let bot = table.require("bot")?;
            let (text, query) = split_query(bot.text()?.trim(), folder);
            (bot, sources(bot, text, folder)?, query)
        }
    };
    let params =
        params(table, query).map_err(|error| error.on_line(table.get("params").unwrap_or(bot).line()))?;
    match (table.get("reuse"), &mut sources[..]) {
        (Some(reuse), [BotSource::Command(command)]) => command.reuse = reuse.flag()?,
        (Some(reuse), _) => {
            return Err(reuse.error("is only for a `command`; other bots are restarted for each game"));
        }
        (None, _) => {}
    }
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
            given_name.map_or_else(|| Ok(source.default_name()), |name| name.text().map(str::to_owned))?;
        for copy in 1..=copies {
            let suffix = if copies == 1 { String::new() } else { format!("-{copy}") };
            let name = format!("{}{suffix}", stem.trim());
            check_name(&name).map_err(|error| error.on_line(given_name.unwrap_or(bot).line()))?;
            entrants.push(Entrant {
                name,
                has_own_name: given_name.is_some(),
                bot: source.clone(),
                params: params.clone(),
                stack,
                line: bot.line(),
                is_argument: false,
            });
        }
    }
    Ok(())
}

/// Renames different bots that have the same default name. One bot that is listed twice still gets
/// one name twice.
fn name_by_folder(entrants: &mut [Entrant], folder: &Path) {
    let unnamed = entrants.iter().filter(|entrant| !entrant.has_own_name);
    let stems = folder_names(unnamed.map(|entrant| &entrant.bot), folder);
    let (to_rename, others): (Vec<_>, Vec<_>) = entrants.iter_mut().partition(|entrant| {
        !entrant.has_own_name
            && !matches!(entrant.bot, BotSource::Named(_))
            && stems.contains_key(&entrant.bot)
    });
    let mut taken: HashSet<String> = others.iter().map(|entrant| entrant.name.clone()).collect();
    let mut new_names = BTreeMap::new();
    for entrant in to_rename {
        let copy_suffix = entrant.name.strip_prefix(entrant.bot.default_name().trim()).unwrap_or_default();
        let wanted = format!("{}{copy_suffix}", stems[&entrant.bot]);
        let name = new_names
            .entry((entrant.bot.clone(), wanted.clone()))
            .or_insert_with(|| unused_name(&wanted, |name| taken.contains(name)));
        taken.insert(name.clone());
        entrant.name = name.clone();
    }
}

/// Those after the `?` of `bot`, and those of `params`.
fn params(entrant: &TomlTable<'_>, query: &str) -> Result<Params> {
    let listed = entrant.get("params").map(|field| field.json_fields("{ bluff = 0.2 }")).transpose()?;
    Params::new(parse_query(query)?.into_iter().chain(listed.unwrap_or_default()))
}

/// One `text` as it would be typed, or else the field's list of words.
fn command(field: TomlField<'_>, text: Option<&str>, folder: &Path) -> Result<BotSource> {
    let (protocol, words) = match text.map(str::trim) {
        Some(text) => {
            let (protocol, text) = Protocol::of_command(text).unwrap_or((Protocol::Arena, text));
            (protocol, split(text))
        }
        None => {
            let words = field.list(r#"["python3", "bot.py"]"#)?;
            (Protocol::Arena, words.map(|word| word.text().map(str::to_owned)).collect())
        }
    };
    let line = words
        .and_then(|words| CommandLine::new(words, folder))
        .map_err(|error| error.on_line(field.line()))?;
    Ok(BotSource::Command(CommandLine { protocol, ..line }))
}

/// What `bot` stands for: one name, one file, or each file that a glob matches.
fn sources(bot: TomlField<'_>, text: &str, folder: &Path) -> Result<Vec<BotSource>> {
    if text.is_empty() {
        return Err(bot
            .expected("a house bot's name, or the path of a folder or of a .py, .onnx, .zip or .wasm file"));
    }
    if Protocol::of_command(text).is_some() {
        return command(bot, Some(text), folder).map(|command| vec![command]);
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
            "matches no file: {} (paths are relative to the event file's folder)",
            path.display()
        )));
    }
    Ok(files.into_iter().map(BotSource::Module).collect())
}

/// The files and bots' folders that match a glob, sorted so that the file system's order cannot change a result.
fn matching_files(pattern: &str, folder: &Path) -> Result<Vec<PathBuf>, Box<dyn std::error::Error>> {
    let pattern = escape_for_glob(folder).join(pattern);
    // As in a shell, `*` passes over hidden files, such as the `._name` copies that macOS leaves.
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let matches = glob::glob_with(&pattern.to_string_lossy(), options)?;
    let is_other_folder = |path: &PathBuf| path.is_dir() && !has_entry_file(path);
    let files = matches.filter(|path| !path.as_ref().is_ok_and(is_other_folder)).take(MAX_ENTRANTS + 1);
    let mut files = files.collect::<Result<Vec<_>, _>>()?;
    files.sort();
    Ok(files)
}
