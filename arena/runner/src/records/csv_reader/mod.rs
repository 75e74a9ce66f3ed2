//! Reading a CSV file by column name, as we wrote it or as a spreadsheet saved it again.

mod cell;
mod layout;
mod number;

use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use csv::StringRecord;

use crate::encoding::{not_utf8, utf8_reader};
use crate::error::{Error, Result};
pub use cell::Cell;
use layout::ColumnLayout;

const BUFFER_BYTES: u64 = 64 << 10;
const MAX_ROW_BYTES: u64 = 1 << 20;

/// The rows of a file, each cut down to `N` chosen columns.
pub struct CsvReader<const N: usize> {
    path: PathBuf,
    names: [&'static str; N],
    layout: ColumnLayout<N>,
    parser: Parser,
    /// How many lines of the file lie before the parser's first.
    lines_before: u64,
    may_be_torn: bool,
    /// The rows that have been read and not yet skipped, each with the line on which it ends.
    ahead: VecDeque<(StringRecord, u64)>,
    spare: Option<StringRecord>,
}

/// Its source has a limit, which is set again for each row, so that no row can fill the memory.
type Parser = csv::Reader<io::Take<Box<dyn Read>>>;

#[derive(Clone, Copy)]
pub struct CsvRow<'a, const N: usize> {
    sheet: &'a CsvReader<N>,
    record: &'a StringRecord,
    pub line: u64,
}

impl<const N: usize> CsvReader<N> {
    /// Finds the header, which must have each of `names`.
    pub fn open(path: &Path, names: [&'static str; N]) -> Result<Self> {
        let failed = |cause| Error::reading(path, cause);
        let mut text = utf8_reader(File::open(path).map_err(failed)?);
        let mut start = Vec::new();
        (&mut text).take(BUFFER_BYTES).read_to_end(&mut start).map_err(failed)?;
        let layout = ColumnLayout::find(&start, names).map_err(|error| error.in_file(path))?;
        let first_rows = io::Cursor::new(start.split_off(layout.header_end.byte() as usize));
        Ok(Self {
            path: path.to_owned(),
            names,
            parser: parser(first_rows.chain(text), &layout),
            lines_before: lines_up_to(&layout.header_end),
            layout,
            may_be_torn: false,
            ahead: VecDeque::new(),
            spare: None,
        })
    }

    /// An unfinished run's file may stop in the middle of a letter. If `may_be_torn`, a row that
    /// is not text ends the file, instead of being an error.
    pub fn with_torn_end(self, may_be_torn: bool) -> Self {
        Self { may_be_torn, ..self }
    }

    /// Goes to the row at byte `offset`, which has `rows_before` rows above it. The file must be
    /// just as the arena wrote it.
    pub fn seek(&mut self, offset: u64, rows_before: u64) -> Result<()> {
        let failed = |cause| Error::reading(&self.path, cause);
        let mut file = File::open(&self.path).map_err(failed)?;
        file.seek(SeekFrom::Start(offset)).map_err(failed)?;
        self.parser = parser(file, &self.layout);
        self.lines_before = rows_before.saturating_add(1);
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
        while self.ahead.len() <= later && self.read_ahead().map_err(|error| error.in_file(&self.path))? {}
        Ok(self.ahead.get(later).map(|&(ref record, line)| CsvRow { sheet: self, record, line }))
    }

    /// Moves on from the row that [`Self::row`] last gave.
    pub fn skip(&mut self) {
        self.spare = self.ahead.pop_front().map(|(record, _)| record);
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
            let (start, first_line) = (self.parser.position().byte(), self.lines_read().saturating_add(1));
            self.parser.get_mut().set_limit(MAX_ROW_BYTES + BUFFER_BYTES);
            let outcome = self.parser.read_record(&mut record);
            if self.parser.position().byte() - start > MAX_ROW_BYTES {
                let problem = "a row is longer than 1 MiB; is a closing quote missing?";
                return Err(Error::input(problem).on_line(first_line));
            }
            match outcome {
                Ok(false) => return Ok(false),
                Ok(true) if record.iter().all(|cell| cell.trim_ascii().is_empty()) => {}
                Ok(true) if !record.as_slice().contains('\0') => break,
                Err(cause) if cause.is_io_error() => return Err(Error::reading(&self.path, cause.into())),
                _ if self.may_be_torn => {
                    self.parser = parser(io::empty(), &self.layout);
                    return Ok(false);
                }
                _ => return Err(not_utf8(self.lines_read())),
            }
        }
        self.ahead.push_back((record, self.lines_read()));
        Ok(true)
    }

    fn lines_read(&self) -> u64 {
        self.lines_before.saturating_add(lines_up_to(self.parser.position()))
    }
}

fn parser<const N: usize>(source: impl Read + 'static, layout: &ColumnLayout<N>) -> Parser {
    // With a line feed at the end, the last line is counted like any other.
    let source: Box<dyn Read> = Box::new(source.chain(&b"\n"[..]));
    layout.dialect.builder().buffer_capacity(BUFFER_BYTES as usize).from_reader(source.take(0))
}

/// The parser counts only line feeds, so rows stand in for the lines of a file that has none.
fn lines_up_to(position: &csv::Position) -> u64 {
    position.record().max(position.line() - 1)
}

impl<'a, const N: usize> CsvRow<'a, N> {
    /// The cell of the chosen column at `index`.
    #[inline]
    pub fn cell(&self, index: usize) -> Cell<'a> {
        let CsvReader { layout, names, path, .. } = self.sheet;
        // Spreadsheets may leave out the empty cells at the end of a row.
        let text = self.record.get(layout.columns[index]).unwrap_or_default().trim_ascii();
        Cell {
            text,
            column: names[index],
            path,
            line: self.line,
            decimal_mark: layout.dialect.decimal_mark(),
        }
    }

    pub fn path(&self) -> &'a Path {
        &self.sheet.path
    }

    /// How far the row starts after the offset of [`CsvReader::seek`].
    pub fn bytes_after_seek(&self) -> u64 {
        self.record.position().expect("the parser gives each row its position").byte()
    }

    pub fn error(&self, problem: impl Display) -> Error {
        Error::input(problem).in_file(self.path()).on_line(self.line)
    }

    pub fn cells(&self) -> [Cell<'a>; N] {
        std::array::from_fn(|index| self.cell(index))
    }
}

#[cfg(test)]
mod tests;
