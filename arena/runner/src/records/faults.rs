//! `faults.csv`: one row for each thing that a bot did wrong.

use std::io::Write;
use std::path::Path;

use holdem_sdk::HandId;

use super::journal::{Entry, Journal};
use super::{CsvReader, RunFile, Value, write_row};
use crate::error::{Error, Result};

pub const COLUMNS: [&str; 4] = ["hand_id", "player", "kind", "detail"];
/// Every row's detail in a published copy. No bot can cause it, since a real one starts with a word.
pub(crate) const WITHHELD: &str = "(withheld)";

pub fn write(hand: HandId, player: &str, kind: &str, detail: &str, out: &mut Vec<u8>) {
    write_row(&[&hand.to_string(), player, kind, detail].map(Value::Text), out);
}

/// Writes the file at `path` to `out` without its details. Returns the bytes of `journal` with the
/// lengths and checksums of what was written.
pub fn withhold_details(path: &Path, journal: &Journal, mut out: impl Write) -> Result<Vec<u8>> {
    let failed = |cause| Error::host(format_args!("a temporary file cannot be written: {cause}"));
    let mut sheet = CsvReader::open(path, COLUMNS)?;
    let mut written = Entry::default();
    let mut bytes = Vec::new();
    write_row(&COLUMNS.map(Value::Text), &mut bytes);
    let mut copy_through = |game: u32| -> Result<Entry> {
        loop {
            written.append(RunFile::Faults, &bytes);
            out.write_all(&bytes).map_err(failed)?;
            bytes.clear();
            let Some([hand, player, kind, _]) = sheet.row()?.map(|row| row.cells()) else {
                return Ok(written);
            };
            let hand = hand.hand_id()?;
            if hand.game() > game {
                return Ok(written);
            }
            write(hand, player.text(), kind.text(), WITHHELD, &mut bytes);
            sheet.skip();
        }
    };

    let mut entries = Vec::new();
    for game in 1..=journal.games() {
        let Some(mut entry) = journal.entry(game)? else { break };
        let written = copy_through(game)?;
        entry.lengths[RunFile::Faults] = written.lengths[RunFile::Faults];
        entry.checksums[RunFile::Faults] = written.checksums[RunFile::Faults];
        entry.write(&mut entries);
    }
    copy_through(u32::MAX)?;
    out.flush().map_err(failed)?;
    Ok(entries)
}
