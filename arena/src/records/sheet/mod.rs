//! Reading a CSV file by column name, as we wrote it or as a spreadsheet saved it again.

mod cell;
mod layout;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use csv::{ByteRecord, ReaderBuilder};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};
pub(crate) use cell::Cell;
use layout::Layout;

const MAX_ROW_BYTES: usize = 1 << 20;
const BUFFER_BYTES: usize = 64 << 10;

/// The rows of a file, each cut down to `N` chosen columns.
pub(crate) struct Sheet<const N: usize> {
    path: PathBuf,
    names: [&'static str; N],
    layout: Layout<N>,
    reader: csv::Reader<Rationed>,
    /// The rows that have been read and not yet skipped, each with its line.
    ahead: VecDeque<(ByteRecord, u64)>,
    spare: Option<ByteRecord>,
}

#[derive(Clone, Copy)]
pub(crate) struct SheetRow<'a, const N: usize> {
    sheet: &'a Sheet<N>,
    record: &'a ByteRecord,
    pub line: u64,
}

/// Fails rather than let one row take more than its share, so that no row fills the memory.
struct Rationed {
    source: Box<dyn Read>,
    allowance: usize,
}

impl<const N: usize> Sheet<N> {
    /// Finds the header. An older file has only `width` of the columns, and the rest read as empty.
    pub fn open(path: &Path, names: [&'static str; N], width: usize) -> Result<Self> {
        let failed = |cause| Error::reading(path, cause);
        // UTF-16 is known by its byte-order mark. Other bytes pass through, for each cell to decode.
        let mut text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(File::open(path).map_err(failed)?);
        let mut start = Vec::new();
        (&mut text).take(BUFFER_BYTES as u64).read_to_end(&mut start).map_err(failed)?;
        let layout = Layout::find(&start, &names[..width]).map_err(|error| error.in_file(path))?;

        let mut start = io::Cursor::new(start);
        start.set_position(layout.header_bytes);
        let reader = rationed_reader(start.chain(text), layout.delimiter);
        Ok(Self { path: path.to_owned(), names, layout, reader, ahead: VecDeque::new(), spare: None })
    }

    /// Goes to the row at byte `offset`, which has `rows_before` rows above it. The file must be
    /// just as the arena wrote it.
    pub fn seek(&mut self, offset: u64, rows_before: u64) -> Result<()> {
        let seek =
            || File::open(&self.path).and_then(|mut file| file.seek(SeekFrom::Start(offset)).map(|_| file));
        self.reader = rationed_reader(
            seek().map_err(|cause| Error::reading(&self.path, cause))?,
            self.layout.delimiter,
        );
        self.layout.header_lines = rows_before.saturating_add(1);
        self.ahead.clear();
        Ok(())
    }

    /// How many of the chosen columns the file has.
    pub fn width(&self) -> usize {
        self.layout.columns.iter().flatten().count()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The current row. Empty rows are passed over.
    pub fn row(&mut self) -> Result<Option<SheetRow<'_, N>>> {
        self.peek(0)
    }

    /// The row that is so many after the current one.
    pub fn peek(&mut self, later: usize) -> Result<Option<SheetRow<'_, N>>> {
        while self.ahead.len() <= later && self.read_ahead()? {}
        Ok(self.ahead.get(later).map(|(record, line)| SheetRow { sheet: self, record, line: *line }))
    }

    /// Moves on from the row that [`Self::row`] last gave.
    pub fn skip(&mut self) {
        self.spare = self.ahead.pop_front().map(|(record, _)| record);
    }

    /// Moves past the rows of `game` and those before it, and past a lone stray among them.
    pub fn skip_through(
        &mut self,
        game: u32,
        game_of: impl Fn(SheetRow<'_, N>) -> Option<u32>,
    ) -> Result<()> {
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
            self.reader.get_mut().allowance = MAX_ROW_BYTES + 2 * BUFFER_BYTES;
            let read = self.reader.read_byte_record(&mut record);
            if self.reader.get_ref().allowance == 0 || record.as_slice().len() + record.len() > MAX_ROW_BYTES
            {
                let error = Error::input("a row is longer than 1 MiB; is a closing quote missing?");
                return Err(error.in_file(&self.path).on_line(self.line_of(&record)));
            }
            if !read.map_err(|cause| Error::reading(&self.path, cause.into()))? {
                return Ok(false);
            }
            if !record.as_slice().trim_ascii().is_empty() {
                let line = self.line_of(&record);
                self.ahead.push_back((record, line));
                return Ok(true);
            }
        }
    }

    /// The line on which `record`, the last to be read, ended.
    fn line_of(&self, record: &ByteRecord) -> u64 {
        // The reader has counted a final LF, but stops before the LF of a CRLF.
        let counted = self.reader.position().line();
        let started = record.position().map_or(1, csv::Position::line);
        self.layout.header_lines.saturating_add(if self.layout.crlf {
            counted
        } else {
            started.max(counted - 1)
        })
    }
}

impl<'a, const N: usize> SheetRow<'a, N> {
    /// The cell of the chosen column at `index`.
    #[inline]
    pub fn cell(&self, index: usize) -> Cell<'a> {
        let Sheet { layout, names, path, .. } = self.sheet;
        // Spreadsheets may leave out the empty cells at the end of a row.
        let bytes =
            layout.columns[index].and_then(|place| self.record.get(place)).unwrap_or_default().trim_ascii();
        Cell { bytes, column: names[index], path, line: self.line }
    }

    pub fn path(&self) -> &'a Path {
        &self.sheet.path
    }

    pub fn cells(&self) -> [Cell<'a>; N] {
        std::array::from_fn(|index| self.cell(index))
    }
}

fn rationed_reader(source: impl Read + 'static, delimiter: u8) -> csv::Reader<Rationed> {
    csv_builder(delimiter)
        .buffer_capacity(BUFFER_BYTES)
        .from_reader(Rationed { source: Box::new(source), allowance: 0 })
}

fn csv_builder(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let len = self.source.read(buffer)?;
        self.allowance = self.allowance.saturating_sub(len);
        Ok(len)
    }
}

#[cfg(test)]
mod tests;
