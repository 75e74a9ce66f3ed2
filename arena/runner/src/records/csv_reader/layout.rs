//! Finding a CSV file's header, its delimiter and the wanted columns.

use csv::{ByteRecord, ReaderBuilder};

use super::number::DecimalMark;
use crate::error::{Error, Result};
use crate::text::letters_and_digits;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// How many rows of titles and notes may stand above the header.
const MAX_TITLE_ROWS: usize = 50;
/// How many rows are searched for a number that shows the decimal mark.
const MAX_SAMPLE_ROWS: usize = 50;

pub(super) struct Layout<const N: usize> {
    pub delimiter: u8,
    pub decimal_mark: DecimalMark,
    /// Where each wanted column is.
    pub columns: [Option<usize>; N],
    /// The extent of the header and all above it.
    pub header_bytes: u64,
    pub header_lines: u64,
}

/// A row that might be the header.
struct Candidate {
    delimiter: u8,
    titles: Vec<String>,
    end: csv::Position,
}

impl<const N: usize> Layout<N> {
    /// The header is the row near the `start` of the file that has most of `names`.
    pub fn find(start: &[u8], names: &[&str]) -> Result<Self> {
        let wanted: Vec<String> = names.iter().copied().map(letters_and_digits).collect();
        let known = |row: &Candidate| wanted.iter().filter(|name| row.titles.contains(name)).count();
        let candidates = || DELIMITERS.into_iter().flat_map(|delimiter| first_rows(start, delimiter));
        let nearest = || candidates().filter(|row| known(row) > 0).min_by_key(|row| N - known(row));
        let header = candidates().find(|row| known(row) == names.len()).or_else(nearest);
        let header = header
            .ok_or_else(|| Error::input(format_args!("has no header row with {}", names.join(", "))))?;

        let mut columns = [None; N];
        for (index, name) in names.iter().enumerate() {
            let mut places = (0..header.titles.len()).filter(|&place| header.titles[place] == wanted[index]);
            columns[index] =
                Some(places.next().ok_or_else(|| Error::input(format_args!("has no column `{name}`")))?);
            if places.next().is_some() {
                return Err(Error::input(format_args!(
                    "has two columns named `{name}`; rename the one that was added"
                )));
            }
        }
        // Otherwise a row could hide above the header, where other programs would still see it.
        let is_data = |row: &Candidate| {
            2 * row.titles.iter().filter(|cell| !cell.is_empty()).count() > header.titles.len().max(5)
        };
        if let Some(row) = first_rows(start, header.delimiter)
            .take_while(|row| row.end.byte() < header.end.byte())
            .find(is_data)
        {
            return Err(Error::input("has a row of data above its header")
                .on_line(row.end.line().saturating_sub(1).max(1)));
        }
        Ok(Self {
            delimiter: header.delimiter,
            decimal_mark: decimal_mark(&start[header.end.byte() as usize..], header.delimiter, &columns),
            columns,
            header_bytes: header.end.byte(),
            header_lines: header.end.line() - 1,
        })
    }
}

pub(super) fn csv_builder(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

/// That of the first number to show one. Failing that, semicolons go with decimal commas.
fn decimal_mark(rows: &[u8], delimiter: u8, columns: &[Option<usize>]) -> DecimalMark {
    let shown_in = |row: ByteRecord| {
        let cells = columns.iter().filter_map(|&place| str::from_utf8(row.get(place?)?).ok());
        cells.filter(|cell| cell.contains(['.', ','])).find_map(|cell| DecimalMark::shown_by(cell.trim()))
    };
    let rows = csv_builder(delimiter).from_reader(rows).into_byte_records().map_while(Result::ok);
    let usual = if delimiter == b';' { DecimalMark::Comma } else { DecimalMark::Point };
    rows.take(MAX_SAMPLE_ROWS).find_map(shown_in).unwrap_or(usual)
}

fn first_rows(start: &[u8], delimiter: u8) -> impl Iterator<Item = Candidate> {
    let (mut reader, mut record) = (csv_builder(delimiter).from_reader(start), ByteRecord::new());
    let next = move || {
        reader.read_byte_record(&mut record).ok().filter(|&found| found)?;
        let titles = record.iter().map(|title| letters_and_digits(&String::from_utf8_lossy(title))).collect();
        Some(Candidate { delimiter, titles, end: reader.position().clone() })
    };
    std::iter::from_fn(next).take(MAX_TITLE_ROWS + 1)
}
