//! Writing out the authors' source, for a plagiarism check. It comes from the very modules that play.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use holdem_runner::error::{Error, ErrorKind, Result};
use holdem_runner::records::manifest::BotRecord;
use holdem_runner::records::{Value, csv_of, inert, is_free, write_atomically};
use holdem_runner::source::files_in_module;
use holdem_runner::text::slug;
use holdem_sdk::kits;
use serde::Serialize;

use super::{League, make_folder};

const INDEX_FILE: &str = "index.csv";

/// One version of one author's bot.
#[derive(Serialize)]
pub struct SourceRow {
    pub author: String,
    pub bot: String,
    pub version: usize,
    pub submitted_at: String,
    /// Where its files are, or else `problem` says why there are none.
    pub folder: Option<String>,
    pub problem: Option<String>,
}

impl League {
    /// Writes a folder for each bot's newest version, or for the one that was entered for `night`.
    pub fn write_sources(&self, out: &Path, night: Option<u32>) -> Result<Vec<SourceRow>> {
        let league_state = self.league_state()?;
        let versions = match night.map(|number| league_state.night(number)).transpose()? {
            Some(night) if night.number == league_state.open_night().number => {
                self.next_field(&league_state, None)?
            }
            Some(night) => night.frozen_field(),
            None => league_state.bots.iter().map(|bot| bot.newest_version()).collect(),
        };
        if out.as_os_str().is_empty() || !is_free(out) {
            return Err(Error::input("is not a new or empty folder, and nothing is overwritten").in_file(out));
        }
        make_folder(out)?;
        let mut rows = Vec::new();
        for version in versions.into_iter().map(|id| &league_state.versions[id]) {
            let bot = &league_state.bots[version.bot];
            let Some(author) = &bot.author else { continue };
            let name = format!("{}-{}", version.bot + 1, slug(author));
            let problem = match self.write_source(&version.code, &out.join(&name)) {
                Err(error) if error.kind() == ErrorKind::Host => return Err(error),
                Err(error) => {
                    let _ = fs::remove_dir_all(out.join(&name));
                    Some(error.to_string())
                }
                Ok(()) => None,
            };
            rows.push(SourceRow {
                author: author.clone(),
                bot: bot.name.clone(),
                version: version.number,
                submitted_at: version.submitted_at.clone(),
                folder: problem.is_none().then_some(name),
                problem,
            });
        }
        write_atomically(&out.join(INDEX_FILE), &index(&rows)).map(|()| rows)
    }

    fn write_source(&self, code: &BotRecord, folder: &Path) -> Result<()> {
        let BotRecord::Wasm { sha256 } = code else { return Err(Error::input("it is a house bot")) };
        self.check_module(sha256)?;
        let path = self.module_file(sha256);
        let module = fs::read(&path).map_err(|cause| Error::reading(&path, cause))?;
        let files = files_in_module(&module)?;
        if files.is_empty() {
            return Err(Error::input("it was entered as a compiled module, which holds no source files"));
        }
        // Every starter has the kit, so it would make all authors look alike.
        let is_kit = |&(name, bytes): &(&str, &[u8])| {
            name.starts_with("holdem/")
                && kits::PYTHON.iter().any(|&(own, text)| own == name && text.as_bytes() == bytes)
        };
        files.into_iter().filter(|file| !is_kit(file)).try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            make_folder(path.parent().expect("a file is in a folder"))?;
            // On a disk that ignores case, one file must not take the place of another.
            let written = File::create_new(&path).and_then(|mut file| file.write_all(bytes));
            written.map_err(|cause| Error::writing(&path, cause))
        })
    }
}

fn index(rows: &[SourceRow]) -> Vec<u8> {
    let problems = Vec::from_iter(rows.iter().map(|row| inert(row.problem.as_deref().unwrap_or_default())));
    let cells = rows.iter().zip(&problems).map(|(row, problem)| {
        let [folder, author, bot, submitted_at, problem] =
            [row.folder.as_deref().unwrap_or_default(), &row.author, &row.bot, &row.submitted_at, problem]
                .map(Value::Text);
        [folder, author, bot, Value::count(row.version), submitted_at, problem]
    });
    csv_of(["folder", "author", "bot", "version", "submitted_at", "problem"], cells)
}
