//! Cutting a roster's bytes into rows and cells.

use holdem_runner::encoding::decode;
use holdem_runner::error::{Error, Result};
use holdem_runner::text::{excerpt, letters_and_digits};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// A row that has something in it.
pub(super) struct Row {
    pub line: u64,
    pub follows_blank_line: bool,
    /// With their spaces, and without the empty ones at the end.
    cells: Vec<String>,
}

/// The file's rows as each delimiter would cut them, the comma first.
pub(super) fn readings(bytes: &[u8]) -> Result<[Vec<Row>; DELIMITERS.len()]> {
    let text = decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    let readings = DELIMITERS.map(|delimiter| rows(&text, delimiter));
    let spans_lines = |row: &&Row| row.cells.iter().any(|cell| cell.contains('\n'));
    match readings.iter().flatten().find(spans_lines) {
        Some(row) if text.matches('"').count() % 2 == 1 => Err(row.error("a double quote is never closed")),
        _ => Ok(readings),
    }
}

fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut rows = Vec::new();
    let mut follows_blank_line = false;
    for record in builder.from_reader(text.as_bytes()).into_records() {
        let record = record.expect("text in memory can be read, and its rows may have any length");
        let start = record.position().expect("a record that was read has a position");
        let blank_lines = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        let mut cells: Vec<String> = record.iter().map(str::to_owned).collect();
        while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        let is_blank = cells.concat().chars().all(|letter| letter.is_whitespace() || ",;".contains(letter));
        follows_blank_line |= is_blank || blank_lines > 0;
        // Excel's hint of the delimiter, and the fence around text that was pasted from Markdown.
        if !is_blank && !["sep=", "```"].iter().any(|mark| cells[0].starts_with(mark)) {
            rows.push(Row { line: start.line() + blank_lines as u64, follows_blank_line, cells });
            follows_blank_line = false;
        }
    }
    rows
}

impl Row {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// It is empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn starts_with_space(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|cell| cell.starts_with(' '))
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    /// Such as `Teacher:,Ms Li`.
    pub fn is_labelled_value(&self) -> bool {
        let is_label = |cell: &str| cell.ends_with(':');
        self.filled_cells().next().is_some_and(is_label) && !self.filled_cells().all(is_label)
    }

    pub fn titles(&self) -> Vec<String> {
        self.cells.iter().map(|cell| title_of(cell)).collect()
    }

    /// For a message.
    pub fn text(&self) -> String {
        excerpt(&self.filled_cells().collect::<Vec<_>>().join(", ")).into_owned()
    }

    pub fn error(&self, problem: impl std::fmt::Display) -> Error {
        Error::input(problem).on_line(self.line)
    }
}

/// A column's title for comparing: its letters and digits in lower case, without a plural's s.
pub(super) fn title_of(cell: &str) -> String {
    let title = letters_and_digits(cell);
    let singular = title.strip_suffix('s').filter(|rest| !rest.is_empty() && !rest.ends_with('s'));
    singular.unwrap_or(&title).to_owned()
}
