//! Reading a CSV file by column name, as we wrote it or as a spreadsheet saved it again.

mod cell;
mod layout;

use std::fs::File;
use std::io::{self, Read};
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
    record: ByteRecord,
}

/// Fails rather than let one row take more than its share, so that no row fills the memory.
struct Rationed {
    source: Box<dyn Read>,
    allowance: usize,
}

impl<const N: usize> Sheet<N> {
    /// Finds the header. With `len`, only so many bytes of the file count.
    pub fn open(path: &Path, names: [&'static str; N], len: Option<u64>) -> Result<Self> {
        let failed = |cause| Error::reading(path, cause);
        let file = File::open(path).map_err(failed)?.take(len.unwrap_or(u64::MAX));
        // UTF-16 is known by its byte-order mark. Other bytes pass through, for each cell to decode.
        let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let mut start = Vec::new();
        (&mut text).take(BUFFER_BYTES as u64).read_to_end(&mut start).map_err(failed)?;
        let layout = Layout::find(&start, &names).map_err(|error| error.in_file(path))?;

        let mut start = io::Cursor::new(start);
        start.set_position(layout.header_bytes);
        let source = Rationed { source: Box::new(start.chain(text)), allowance: 0 };
        let reader = csv_builder(layout.delimiter).buffer_capacity(BUFFER_BYTES).from_reader(source);
        Ok(Self { path: path.to_owned(), names, layout, reader, record: ByteRecord::new() })
    }

    /// The next row that is not empty.
    pub fn next_row(&mut self) -> Result<Option<[Cell<'_>; N]>> {
        loop {
            self.reader.get_mut().allowance = MAX_ROW_BYTES + 2 * BUFFER_BYTES;
            match self.reader.read_byte_record(&mut self.record) {
                Ok(false) => return Ok(None),
                Ok(true) if self.record.as_slice().len() + self.record.len() > MAX_ROW_BYTES => {
                    return Err(self.too_long());
                }
                Ok(true) if self.record.as_slice().trim_ascii().is_empty() => {}
                Ok(true) => break,
                Err(_) if self.reader.get_ref().allowance == 0 => return Err(self.too_long()),
                Err(cause) => return Err(Error::reading(&self.path, cause.into())),
            }
        }
        let (path, line) = (&*self.path, self.line());
        Ok(Some(std::array::from_fn(|index| Cell {
            // Spreadsheets may leave out the empty cells at the end of a row.
            bytes: self.record.get(self.layout.columns[index]).unwrap_or_default().trim_ascii(),
            column: self.names[index],
            path,
            line,
        })))
    }

    /// The line on which the last row ended.
    fn line(&self) -> u64 {
        // The reader has counted a final LF, but stops before the LF of a CRLF.
        let counted = self.reader.position().line();
        let started = self.record.position().map_or(1, csv::Position::line);
        self.layout.header_lines + if self.layout.crlf { counted } else { started.max(counted - 1) }
    }

    fn too_long(&self) -> Error {
        Error::input("a row is longer than 1 MiB; is a closing quote missing?")
            .in_file(&self.path)
            .on_line(self.line())
    }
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
