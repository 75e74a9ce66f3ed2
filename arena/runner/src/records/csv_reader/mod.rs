//! Reading a CSV file by column name, as we wrote it or as a spreadsheet saved it again.

mod cell;
mod layout;
mod number;
mod splitter;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};
pub use cell::Cell;
use layout::Layout;
use splitter::{BUFFER_BYTES, Next, Record, Splitter};

/// The rows of a file, each cut down to `N` chosen columns.
pub struct CsvReader<const N: usize> {
    path: PathBuf,
    names: [&'static str; N],
    layout: Layout<N>,
    splitter: Splitter,
    /// The rows that have been read and not yet skipped.
    ahead: VecDeque<Record>,
    spare: Option<Record>,
}

#[derive(Clone, Copy)]
pub struct CsvRow<'a, const N: usize> {
    sheet: &'a CsvReader<N>,
    record: &'a Record,
    pub line: u64,
}

impl<const N: usize> CsvReader<N> {
    /// Finds the header, which must have each of `names`.
    pub fn open(path: &Path, names: [&'static str; N]) -> Result<Self> {
        let failed = |cause| Error::reading(path, cause);
        // UTF-16 is known by its byte-order mark. Other bytes pass through, for each cell to decode.
        let mut text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(File::open(path).map_err(failed)?);
        let mut start = Vec::new();
        (&mut text).take(BUFFER_BYTES as u64).read_to_end(&mut start).map_err(failed)?;
        let layout = Layout::find(&start, &names).map_err(|error| error.in_file(path))?;

        let mut start = io::Cursor::new(start);
        start.set_position(layout.header_bytes);
        let splitter = Splitter::new(start.chain(text), layout.delimiter, layout.header_lines);
        Ok(Self { path: path.to_owned(), names, layout, splitter, ahead: VecDeque::new(), spare: None })
    }

    /// Goes to the row at byte `offset`, which has `rows_before` rows above it. The file must be
    /// just as the arena wrote it.
    pub fn seek(&mut self, offset: u64, rows_before: u64) -> Result<()> {
        let seek =
            || File::open(&self.path).and_then(|mut file| file.seek(SeekFrom::Start(offset)).map(|_| file));
        let file = seek().map_err(|cause| Error::reading(&self.path, cause))?;
        self.splitter = Splitter::new(file, self.layout.delimiter, rows_before.saturating_add(1));
        self.ahead.clear();
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The current row. Empty rows are passed over.
    pub fn row(&mut self) -> Result<Option<CsvRow<'_, N>>> {
        self.peek(0)
    }

    /// The row that is so many after the current one.
    pub fn peek(&mut self, later: usize) -> Result<Option<CsvRow<'_, N>>> {
        while self.ahead.len() <= later && self.read_ahead()? {}
        Ok(self.ahead.get(later).map(|record| CsvRow { sheet: self, record, line: record.line }))
    }

    /// Moves on from the row that [`Self::row`] last gave.
    pub fn skip(&mut self) {
        self.spare = self.ahead.pop_front();
    }

    /// Moves past the rows of `game` and those before it, and past a lone stray among them.
    pub fn skip_through(&mut self, game: u32, game_of: impl Fn(CsvRow<'_, N>) -> Option<u32>) -> Result<()> {
        loop {
            let mut is_within = |later| {
                Ok::<_, Error>(self.peek(later)?.and_then(&game_of).is_some_and(|found| found <= game))
            };
            if !is_within(0)? && !is_within(1)? {
                return Ok(());
            }
            self.skip();
        }
    }

    fn read_ahead(&mut self) -> Result<bool> {
        let mut record = self.spare.take().unwrap_or_default();
        loop {
            match self.splitter.read(&mut record).map_err(|cause| Error::reading(&self.path, cause))? {
                Next::Row if record.is_blank() => {}
                Next::Row => break,
                Next::End => return Ok(false),
                Next::LongRow => {
                    let error = Error::input("a row is longer than 1 MiB; is a closing quote missing?");
                    return Err(error.in_file(&self.path).on_line(record.line));
                }
            }
        }
        self.ahead.push_back(record);
        Ok(true)
    }
}

impl<'a, const N: usize> CsvRow<'a, N> {
    /// The cell of the chosen column at `index`.
    #[inline]
    pub fn cell(&self, index: usize) -> Cell<'a> {
        let CsvReader { layout, names, path, .. } = self.sheet;
        // Spreadsheets may leave out the empty cells at the end of a row.
        let bytes =
            layout.columns[index].and_then(|place| self.record.cell(place)).unwrap_or_default().trim_ascii();
        Cell { bytes, column: names[index], path, line: self.line, decimal_mark: layout.decimal_mark }
    }

    pub fn path(&self) -> &'a Path {
        &self.sheet.path
    }

    pub fn cells(&self) -> [Cell<'a>; N] {
        std::array::from_fn(|index| self.cell(index))
    }
}

#[cfg(test)]
mod tests;
