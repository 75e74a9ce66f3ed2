//! Cutting a CSV file into rows and cells.
//!
//! A row without quotes, as nearly all that the arena writes are, is simply cut at its delimiters.
//! That is several times as fast as the CSV parser, which takes every other row.

use std::io::{self, BufRead, BufReader, Read};

use csv_core::ReadRecordResult;

pub(super) const BUFFER_BYTES: usize = 64 << 10;
pub(super) const MAX_ROW_BYTES: usize = 1 << 20;

pub(super) struct Splitter {
    source: BufReader<Box<dyn Read>>,
    delimiter: u8,
    /// Made when a row first needs it, since that takes as long as 500 plain rows.
    parser: Option<csv_core::Reader>,
    /// How many line feeds the file has before what is still to be read.
    line_feeds: u64,
}

#[derive(Default)]
pub(super) struct Record {
    bytes: Vec<u8>,
    /// Where each cell ends.
    ends: Vec<usize>,
    /// How many bytes lie between two cells.
    gap: usize,
    /// The one on which it ends.
    pub line: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Next {
    Row,
    /// It is not read to its end, so that no row fills the memory.
    LongRow,
    End,
}

impl Splitter {
    /// `source` starts at a row, after so many of the file's `line_feeds`.
    pub fn new(source: impl Read + 'static, delimiter: u8, line_feeds: u64) -> Self {
        Self {
            source: BufReader::with_capacity(BUFFER_BYTES, Box::new(source)),
            delimiter,
            parser: None,
            line_feeds,
        }
    }

    pub fn read(&mut self, record: &mut Record) -> io::Result<Next> {
        let ahead = self.source.fill_buf()?;
        let Some(end) = memchr::memchr3(b'\n', b'\r', b'"', ahead).filter(|&end| ahead[end] == b'\n') else {
            return self.parse(record);
        };
        record.bytes.clear();
        record.bytes.extend_from_slice(&ahead[..end]);
        record.ends.clear();
        find_all(self.delimiter, &ahead[..end], &mut record.ends);
        record.ends.push(end);
        self.source.consume(end + 1);
        self.line_feeds = self.line_feeds.saturating_add(1);
        (record.gap, record.line) = (1, self.line_feeds);
        Ok(Next::Row)
    }

    fn parse(&mut self, record: &mut Record) -> io::Result<Next> {
        let parser = self
            .parser
            .get_or_insert_with(|| csv_core::ReaderBuilder::new().delimiter(self.delimiter).build());
        let (mut bytes, mut cells) = (0, 0);
        record.gap = 0;
        loop {
            record.bytes.resize(2 * bytes + 512, 0);
            record.ends.resize(2 * cells + 32, 0);
            let ahead = self.source.fill_buf()?;
            let (outcome, taken, more_bytes, more_cells) =
                parser.read_record(ahead, &mut record.bytes[bytes..], &mut record.ends[cells..]);
            let line_feeds = memchr::memchr_iter(b'\n', &ahead[..taken]).count() as u64;
            self.line_feeds = self.line_feeds.saturating_add(line_feeds);
            record.line = self.line_feeds.saturating_add((!ahead[..taken].ends_with(b"\n")).into());
            self.source.consume(taken);
            (bytes, cells) = (bytes + more_bytes, cells + more_cells);
            match outcome {
                _ if bytes + cells > MAX_ROW_BYTES => return Ok(Next::LongRow),
                ReadRecordResult::End => return Ok(Next::End),
                ReadRecordResult::Record => {
                    record.ends.truncate(cells);
                    return Ok(Next::Row);
                }
                _ => {}
            }
        }
    }
}

/// Eight bytes at a time. Cells are too short for a call to `memchr` to pay.
fn find_all(wanted: u8, bytes: &[u8], places: &mut Vec<usize>) {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    let (words, rest) = bytes.as_chunks();
    for (index, &word) in words.iter().enumerate() {
        let differences = u64::from_le_bytes(word) ^ u64::from_le_bytes([wanted; 8]);
        // The top bit of each byte that does not differ.
        let mut found = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
        while found != 0 {
            places.push(8 * index + found.trailing_zeros() as usize / 8);
            found &= found - 1;
        }
    }
    places.extend((bytes.len() - rest.len()..bytes.len()).filter(|&place| bytes[place] == wanted));
}

impl Record {
    #[inline]
    pub fn cell(&self, place: usize) -> Option<&[u8]> {
        let end = *self.ends.get(place)?;
        Some(&self.bytes[place.checked_sub(1).map_or(0, |before| self.ends[before] + self.gap)..end])
    }

    pub fn is_blank(&self) -> bool {
        self.cells().all(|cell| cell.trim_ascii().is_empty())
    }

    fn cells(&self) -> impl Iterator<Item = &[u8]> {
        (0..).map_while(|place| self.cell(place))
    }
}

#[cfg(test)]
mod tests {
    use holdem_sdk::Rng;

    use super::*;

    #[test]
    fn any_bytes_give_the_cells_that_the_csv_crate_gives() {
        let mut rng = Rng::new(8);
        // The longest cross the buffer's end in every state.
        for length in (0..400).map(|length| length % 40).chain([3 * BUFFER_BYTES; 10]) {
            let letters: &[u8] = [&b"ab-\xac\x00,,\n"[..], b"abab,,, \n\n\r\""][rng.below(2) as usize];
            let text: Vec<u8> =
                (0..length).map(|_| letters[rng.below(letters.len() as u64) as usize]).collect();
            let expected = super::super::layout::csv_builder(b',')
                .from_reader(&text[..])
                .into_byte_records()
                .map(Result::unwrap);
            let (mut splitter, mut record) =
                (Splitter::new(io::Cursor::new(text.clone()), b',', 0), Record::default());
            for expected in expected.filter(|row| !row.as_slice().trim_ascii().is_empty()) {
                while splitter.read(&mut record).unwrap() == Next::Row && record.is_blank() {}
                assert!(record.cells().eq(&expected), "{expected:?}");
            }
            while splitter.read(&mut record).unwrap() == Next::Row {
                assert!(record.is_blank());
            }
        }
    }
}
