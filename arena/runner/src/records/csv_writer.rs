//! Writing CSV cells straight to bytes. A row of `hands.csv` would otherwise cost more than its hand.

use std::borrow::Cow;
use std::{array, fmt};

use holdem_sdk::HandId;

use crate::event::Event;

const SHORT_NAME_BYTES: usize = 32;

/// The two digits of each number below 100.
static DIGIT_PAIRS: [[u8; 2]; 100] = {
    let (mut pairs, mut number) = ([[0; 2]; 100], 0);
    while number < pairs.len() {
        pairs[number] = [b'0' + number as u8 / 10, b'0' + number as u8 % 10];
        number += 1;
    }
    pairs
};

/// The entrants' names, escaped once for all rows.
pub struct EscapedNames {
    all: Vec<Name>,
    any_needs_quotes: bool,
}

struct Name {
    /// With its quotes doubled, and a `|` after it.
    item: String,
    /// The same with padding, if it fits.
    short: Option<[u8; SHORT_NAME_BYTES]>,
    needs_quotes: bool,
}

/// One cell of the files that have few rows. Writing and verifying them both start from these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Empty,
    Whole(i128),
    Decimal(f64),
    Text(&'a str),
}

/// Appends one row.
pub fn write_row(values: &[Value<'_>], out: &mut Vec<u8>) {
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

/// A whole file, with its header.
pub fn csv_of<'a, const N: usize>(
    columns: [&'a str; N],
    rows: impl Iterator<Item = [Value<'a>; N]>,
) -> Vec<u8> {
    let mut out = Vec::new();
    [columns.map(Value::Text)].into_iter().chain(rows).for_each(|row| write_row(&row, &mut out));
    out
}

impl Value<'_> {
    pub fn count(number: impl TryInto<i128>) -> Self {
        Self::Whole(number.try_into().ok().expect("a count fits 127 bits"))
    }
}

impl From<Option<f64>> for Value<'_> {
    fn from(figure: Option<f64>) -> Self {
        figure.map_or(Self::Empty, Self::Decimal)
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

impl EscapedNames {
    pub fn of(event: &Event) -> Self {
        let name = |text: &str| {
            let item = text.replace('"', "\"\"") + "|";
            let padded = || array::from_fn(|index| item.as_bytes().get(index).copied().unwrap_or(0));
            let short = (item.len() <= SHORT_NAME_BYTES).then(padded);
            Name { item, short, needs_quotes: needs_quotes(text) }
        };
        let all: Vec<Name> = event.entrants().iter().map(|entrant| name(&entrant.name)).collect();
        Self { any_needs_quotes: all.iter().any(|name| name.needs_quotes), all }
    }
}

impl Row<'_> {
    /// Text that holds nothing that needs quotes.
    #[inline(always)]
    pub fn plain(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend_from_slice(text.as_ref());
        self
    }

    #[inline(always)]
    pub fn number<N: itoa::Integer + TryInto<usize>>(&mut self, number: N) -> &mut Self {
        self.number_then(number, b',').0.pop();
        self
    }

    /// A number and the byte after it. Nearly all in a hand are short, and take one copy of fixed length.
    #[inline(always)]
    pub fn number_then<N: itoa::Integer + TryInto<usize>>(&mut self, number: N, then: u8) -> &mut Self {
        let pair_of = |number: usize| u64::from(u16::from_le_bytes(DIGIT_PAIRS[number]));
        match number.try_into() {
            Ok(digit @ 0..10) => self.plain([b'0' + digit as u8, then]),
            Ok(pair @ 10..100) => self.plain([DIGIT_PAIRS[pair][0], DIGIT_PAIRS[pair][1], then]),
            Ok(short @ 100..10_000) => {
                let (high, zeros) = (usize::from(short as u16 / 100), usize::from(short < 1_000));
                let bytes =
                    pair_of(high) | pair_of(usize::from(short as u16 % 100)) << 16 | u64::from(then) << 32;
                self.start_of(&(bytes >> (8 * zeros)).to_le_bytes(), 5 - zeros)
            }
            _ => {
                write_long(number, self.0);
                self.plain([then])
            }
        }
    }

    /// A cell with a number, and its comma.
    #[inline(always)]
    pub fn cell<N: itoa::Integer + TryInto<usize>>(&mut self, number: N) -> &mut Self {
        self.number_then(number, b',')
    }

    #[inline(always)]
    pub fn hand_id(&mut self, id: HandId) -> &mut Self {
        self.plain("g").number_then(id.game(), b't').number_then(id.table(), b'h').number(id.round())
    }

    /// A cell of items, which `write` ends with `|` each. `then` takes the place of the last.
    #[inline(always)]
    pub fn list<T>(
        &mut self,
        items: &[T],
        mut write: impl for<'r> FnMut(&'r mut Self, &T) -> &'r mut Self,
        then: u8,
    ) -> &mut Self {
        for item in items {
            write(self, item);
        }
        match self.0.last_mut().filter(|_| !items.is_empty()) {
            Some(last) => *last = then,
            None => self.0.push(then),
        }
        self
    }

    /// A cell with the names of these entrants, and its comma.
    #[inline]
    pub fn names(&mut self, names: &EscapedNames, entrants: &[usize]) -> &mut Self {
        let is_quoted =
            names.any_needs_quotes && entrants.iter().any(|&entrant| names.all[entrant].needs_quotes);
        if is_quoted {
            self.plain("\"").list(entrants, |row, &entrant| row.name(&names.all[entrant]), b'"').comma()
        } else {
            self.list(entrants, |row, &entrant| row.name(&names.all[entrant]), b',')
        }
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

    #[inline(always)]
    fn name(&mut self, name: &Name) -> &mut Self {
        match &name.short {
            Some(padded) => self.start_of(padded, name.item.len()),
            None => self.plain(&name.item),
        }
    }

    /// The first `len` bytes of `padded`. A copy of fixed length takes a few steps, and any other a call.
    #[inline(always)]
    fn start_of<const N: usize>(&mut self, padded: &[u8; N], len: usize) -> &mut Self {
        let end = self.0.len() + len;
        self.0.extend_from_slice(padded);
        self.0.truncate(end);
        self
    }
}

#[inline(never)]
fn write_long(number: impl itoa::Integer, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Semicolons too: a spreadsheet that splits on them would start a cell inside the text.
fn needs_quotes(text: &str) -> bool {
    text.contains([',', '"', ';', '\n', '\r', '\t'])
}

/// Text from outside, marked so that a spreadsheet does not run it as a formula.
pub fn inert(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text.into() }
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

    #[test]
    fn names_of_any_length_are_written_whole_and_quoted_together() {
        let names = ["a".repeat(SHORT_NAME_BYTES - 1), "b".repeat(SHORT_NAME_BYTES), "c\"d".to_owned()];
        let entrants = names.each_ref().map(|name| format!("{{ bot = 'call', name = '{name}' }}")).join(", ");
        let escaped = EscapedNames::of(&Event::from_toml(&format!("entrants = [{entrants}]")).unwrap());
        let cell = |entrants: &[usize]| Row(&mut Vec::new()).names(&escaped, entrants).0.clone();
        assert_eq!(cell(&[1, 0]), format!("{}|{},", names[1], names[0]).as_bytes());
        assert_eq!(cell(&[0, 2]), format!("\"{}|c\"\"d\",", names[0]).as_bytes());
    }
}
