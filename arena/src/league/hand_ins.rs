//! A folder of bots, as a teacher collects them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Submission, is_hidden, names};
use crate::error::{Error, Result};
use crate::event::BotSource;

/// What every kit builds.
const BUILT_FILE: &str = "bot.wasm";

/// One for each `NAME.wasm` and each subfolder `NAME/bot.wasm`, in the order of their paths. `NAME`
/// is the author too. A subfolder without its module is listed, so that nobody is left out unseen.
pub(crate) fn hand_ins(folder: &Path) -> Result<Vec<Submission>> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(|cause| Error::reading(folder, cause))?;
    if folder.join(BUILT_FILE).exists() {
        let problem =
            format_args!("is one bot's own folder; hand in the {BUILT_FILE} in it, with --name and --author");
        return Err(Error::input(problem).in_file(folder));
    }
    paths.sort();
    let submissions: Vec<_> = paths.into_iter().filter(|path| !is_hidden(path)).filter_map(hand_in).collect();
    if submissions.is_empty() {
        return Err(Error::input(format_args!("holds no NAME.wasm and no NAME/{BUILT_FILE}")).in_file(folder));
    }
    let mut seen = BTreeMap::new();
    for Submission { name, .. } in &submissions {
        if let Some(other) = seen.insert(names::key(name), name) {
            let problem =
                format_args!("has two hand-ins by one author, \"{other}\" and \"{name}\"; remove one");
            return Err(Error::input(problem).in_file(folder));
        }
    }
    Ok(submissions)
}

fn hand_in(path: PathBuf) -> Option<Submission> {
    let is_module = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wasm"));
    let (name, module) = match path.is_dir() {
        true => (path.file_name()?, path.join(BUILT_FILE)),
        false => (path.file_stem().filter(|_| is_module)?, path.clone()),
    };
    let name = name.to_string_lossy().into_owned();
    Some(Submission { bot: BotSource::Module(module), author: Some(name.clone()), name })
}
