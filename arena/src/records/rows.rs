//! Writing CSV cells straight to bytes. A row of `hands.csv` would otherwise cost more than its hand.

use std::borrow::Cow;
use std::fmt;

use holdem_sdk::HandId;

use crate::event::Event;

/// The entrants' names, escaped once for all rows.
pub(crate) struct Names(Vec<Name>);

struct Name {
    /// With its quotes doubled.
    escaped: String,
    needs_quotes: bool,
}

/// One cell of the files that have few rows. Writing and verifying them both start from these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Empty,
    Whole(i128),
    Decimal(f64),
    Text(&'a str),
}

/// Appends one row.
pub(crate) fn write_row(values: &[Value<'_>], out: &mut Vec<u8>) {
    let row = &mut Row(out);
    for (index, &value) in values.iter().enumerate() {
        if index > 0 {
            row.comma();
        }
        match value {
            Value::Empty => row.plain(""),
            Value::Whole(number) => row.number(number),
            Value::Decimal(number) => row.plain(number.to_string()),
            Value::Text(text) => row.plain(&*quoted(text)),
        };
    }
    row.end();
}

impl Value<'_> {
    pub fn count(number: impl TryInto<i128>) -> Self {
        Self::Whole(number.try_into().ok().expect("a count fits 127 bits"))
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Empty => Ok(()),
            Value::Whole(number) => number.fmt(formatter),
            Value::Decimal(number) => number.fmt(formatter),
            Value::Text(text) => text.fmt(formatter),
        }
    }
}

/// Appends to a row. Each method returns the row, so that cells read left to right.
pub(super) struct Row<'a>(pub &'a mut Vec<u8>);

impl Names {
    pub fn of(event: &Event) -> Self {
        let name = |text: &str| Name { escaped: text.replace('"', "\"\""), needs_quotes: needs_quotes(text) };
        Self(event.entrants().iter().map(|entrant| name(&entrant.name)).collect())
    }
}

impl Row<'_> {
    /// Text that holds nothing that needs quotes.
    #[inline]
    pub fn plain(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend_from_slice(text.as_ref());
        self
    }

    #[inline(always)]
    pub fn number<N: itoa::Integer + TryInto<u32>>(&mut self, number: N) -> &mut Self {
        // Nearly all numbers in a hand are short. Four digits are a copy of fixed length, and no call.
        match number.try_into() {
            Ok(digit @ 0..10) => self.0.push(b'0' + digit as u8),
            Ok(short @ 10..10_000) => {
                let digits = [short / 1_000, short / 100 % 10, short / 10 % 10, short % 10]
                    .map(|digit| b'0' + digit as u8);
                let zeros = usize::from(short < 1_000) + usize::from(short < 100);
                self.plain((u32::from_le_bytes(digits) >> (8 * zeros)).to_le_bytes());
                self.0.truncate(self.0.len() - zeros);
            }
            _ => return self.plain(itoa::Buffer::new().format(number)),
        }
        self
    }

    #[inline]
    pub fn hand_id(&mut self, id: HandId) -> &mut Self {
        self.plain("g").number(id.game()).plain("t").number(id.table()).plain("h").number(id.round())
    }

    /// Items with `|` between them.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.0.push(b'|');
            }
            write(self, item);
        }
        self
    }

    /// One cell with the names of these entrants.
    #[inline]
    pub fn names(&mut self, names: &Names, entrants: &[usize]) -> &mut Self {
        let quote = if entrants.iter().any(|&entrant| names.0[entrant].needs_quotes) { "\"" } else { "" };
        self.plain(quote).list(entrants, |row, &entrant| row.plain(&names.0[entrant].escaped)).plain(quote)
    }

    #[inline]
    pub fn comma(&mut self) -> &mut Self {
        self.0.push(b',');
        self
    }

    #[inline]
    pub fn end(&mut self) {
        self.0.push(b'\n');
    }
}

/// Semicolons too: a spreadsheet that splits on them would start a cell inside the text.
fn needs_quotes(text: &str) -> bool {
    text.contains([',', '"', ';', '\n', '\r', '\t'])
}

fn quoted(text: &str) -> Cow<'_, str> {
    if needs_quotes(text) { format!("\"{}\"", text.replace('"', "\"\"")).into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_in_decimal() {
        for number in (-20..10_020).chain([i128::from(u32::MAX) + 5, i128::MIN]) {
            assert_eq!(Row(&mut b"x".into()).number(number).0, format!("x{number}").as_bytes());
        }
    }
}
