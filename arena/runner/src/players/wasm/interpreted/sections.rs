//! How one `.wasm` file holds an interpreter and a bot: the interpreter's code, and then custom
//! sections. Each is a file, with its path as its name. The interpreter's files come first.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use wasm_encoder::{CustomSection, Section};
use wasmparser::{Parser, Payload};

use crate::error::{Error, Result};
use crate::source::{MAX_FILES, MAX_PATH_BYTES};

/// Empty sections, which start the interpreter's files and the bot's.
pub const LIBRARY_MARK: &str = "arena-library";
pub const BOT_MARK: &str = "arena-bot";

/// A part of a module, and the files in it.
#[derive(Default)]
pub(super) struct FileTable {
    pub bytes: Arc<[u8]>,
    /// Where each file is in `bytes`, by its absolute path.
    pub places: BTreeMap<String, Range<usize>>,
}

/// Where the code ends, and where the interpreter's files do.
pub(in crate::players::wasm) struct Layout {
    pub code_end: usize,
    pub library_end: usize,
}

/// Adds files that are in `folder`.
pub fn append_files<N: AsRef<str>, B: AsRef<[u8]>>(
    module: &mut Vec<u8>,
    folder: &str,
    files: impl IntoIterator<Item = (N, B)>,
) {
    for (name, bytes) in files {
        append(module, format!("{folder}/{}", name.as_ref()).into(), bytes.as_ref());
    }
}

pub fn append_mark(module: &mut Vec<u8>, mark: &str) {
    append(module, mark.into(), &[]);
}

fn append(module: &mut Vec<u8>, name: Cow<'_, str>, data: &[u8]) {
    CustomSection { name, data: data.into() }.append_to(module);
}

/// The files of the bot's own folder, by their paths in it. An ordinary module has none.
pub fn bot_files(module: &[u8]) -> Vec<(&str, &[u8])> {
    let start = Layout::of(module).map_or(module.len(), |layout| layout.library_end);
    let files = sections(module).filter(|&(.., end)| end > start);
    files
        .filter_map(|(name, len, end)| Some((name?.strip_prefix("/bot/")?, &module[end - len..end])))
        .collect()
}

impl Layout {
    /// `None` for an ordinary module.
    pub fn of(module: &[u8]) -> Option<Self> {
        let (mut code_end, mut previous_end) = (None, 0);
        for (name, _, end) in sections(module) {
            match name {
                Some(LIBRARY_MARK) => code_end = Some(previous_end),
                Some(BOT_MARK) => return Some(Self { code_end: code_end?, library_end: previous_end }),
                _ => {}
            }
            previous_end = end;
        }
        None
    }
}

impl FileTable {
    /// `part` must start and end between sections.
    pub fn of(module: &[u8], part: Range<usize>) -> Result<Self> {
        let mut places = BTreeMap::new();
        for (name, len, end) in
            sections(module).filter(|section| (part.start + 1..=part.end).contains(&section.2))
        {
            let Some(path) = name.filter(|name| name.starts_with('/')) else { continue };
            // There is room for the arena's own files and folder names, beside the largest bot.
            if places.len() > 2 * MAX_FILES || path.len() > MAX_PATH_BYTES + 100 {
                return Err(Error::input("holds too many files, or one with too long a path"));
            }
            places.insert(path.to_owned(), end - len - part.start..end - part.start);
        }
        Ok(Self { bytes: module[part].into(), places })
    }

    pub fn contents(&self, path: &str) -> Option<&[u8]> {
        self.places.get(path).map(|place| &self.bytes[place.clone()])
    }
}

/// Each section's name and the length of its data if it is a custom one, and where it ends.
fn sections(module: &[u8]) -> impl Iterator<Item = (Option<&str>, usize, usize)> {
    Parser::new(0).parse_all(module).map_while(std::result::Result::ok).filter_map(|payload| match payload {
        Payload::CustomSection(custom) => {
            Some((Some(custom.name()), custom.data().len(), custom.range().end))
        }
        other => other.as_section().map(|(_, range)| (None, 0, range.end)),
    })
}
