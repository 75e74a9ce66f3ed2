//! Finding a CSV file's header, its delimiter and the wanted columns.

use csv::{ByteRecord, Position, ReaderBuilder, Terminator};

use super::lines_up_to;
use super::number::DecimalMark;
use crate::error::{Error, Result};
use crate::text::letters_and_digits;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// How many rows of titles and notes may stand above the header.
const MAX_TITLE_ROWS: usize = 50;

pub(super) struct ColumnLayout<const N: usize> {
    pub dialect: Dialect,
    /// Where each wanted column is.
    pub columns: [usize; N],
    pub header_end: Position,
}

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    delimiter: u8,
    /// The CR of a CRLF stays in the row's last cell, and is trimmed with its spaces.
    line_end: u8,
}

/// A row that might be the header.
struct HeaderCandidate {
    dialect: Dialect,
    titles: Vec<String>,
    end: Position,
}

impl<const N: usize> ColumnLayout<N> {
    /// The header is the row near the `start` of the file that has most of `names`.
    pub fn find(start: &[u8], names: [&str; N]) -> Result<Self> {
        let wanted = names.map(letters_and_digits);
        let missing = |row: &HeaderCandidate| wanted.iter().filter(|name| !row.titles.contains(name)).count();
        let line_end = if start.contains(&b'\n') { b'\n' } else { b'\r' };
        let candidates =
            || DELIMITERS.into_iter().flat_map(|delimiter| Dialect { delimiter, line_end }.first_rows(start));
        let nearest = || candidates().filter(|row| missing(row) < N).min_by_key(missing);
        let header = candidates().find(|row| missing(row) == 0).or_else(nearest);
        let header = header
            .ok_or_else(|| Error::input(format_args!("has no header row with {}", names.join(", "))))?;

        let mut columns = [0; N];
        for (index, name) in names.iter().enumerate() {
            let mut places = (0..header.titles.len()).filter(|&place| header.titles[place] == wanted[index]);
            columns[index] =
                places.next().ok_or_else(|| Error::input(format_args!("has no column `{name}`")))?;
            if places.next().is_some() {
                return Err(Error::input(format_args!(
                    "has two columns named `{name}`; rename the one that was added"
                )));
            }
        }
        // Otherwise a row could hide above the header, where other programs would still see it.
        let is_data = |row: &HeaderCandidate| {
            2 * row.titles.iter().filter(|cell| !cell.is_empty()).count() > header.titles.len().max(5)
        };
        let mut above = header.dialect.first_rows(start).take_while(|row| row.end.byte() < header.end.byte());
        if let Some(row) = above.find(is_data) {
            return Err(Error::input("has a row of data above its header").on_line(lines_up_to(&row.end)));
        }
        Ok(Self { dialect: header.dialect, columns, header_end: header.end })
    }
}

impl Dialect {
    pub fn builder(self) -> ReaderBuilder {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.delimiter).terminator(Terminator::Any(self.line_end));
        builder.has_headers(false).flexible(true);
        builder
    }

    /// Spreadsheets that write decimal commas usually put semicolons between the cells.
    pub fn decimal_mark(self) -> DecimalMark {
        if self.delimiter == b';' { DecimalMark::Comma } else { DecimalMark::Point }
    }

    fn first_rows(self, start: &[u8]) -> impl Iterator<Item = HeaderCandidate> {
        let (mut reader, mut record) = (self.builder().from_reader(start), ByteRecord::new());
        let next = move || {
            reader.read_byte_record(&mut record).ok().filter(|&found| found)?;
            let titles = record.iter().map(|title| letters_and_digits(&String::from_utf8_lossy(title)));
            Some(HeaderCandidate { dialect: self, titles: titles.collect(), end: reader.position().clone() })
        };
        std::iter::from_fn(next).take(MAX_TITLE_ROWS + 1)
    }
}
