//! How a record differs from what it should be, and comparing a row of `hands.csv` with its hand.

use std::fmt::{self, Display};

use super::hands::{self, COLUMNS, PlayedHand};
use super::logged_hand::{HandRow, column};
use super::{Cell, EscapedNames};
use crate::error::Result;
use crate::event::Event;
use crate::text::cut;

/// The first field in which a row is not what it should be.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The name of the column or field.
    pub field: &'static str,
    /// What it should hold.
    pub expected: String,
    /// What it holds.
    pub found: String,
}

impl Difference {
    #[doc(hidden)]
    pub fn new(field: &'static str, expected: impl Display, found: impl Display) -> Self {
        Self { field, expected: expected.to_string(), found: found.to_string() }
    }
}

impl Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [expected, found] = [&self.expected, &self.found]
            .map(|text| if text.is_empty() { "nothing".into() } else { cut(text, MAX_SHOWN_CHARS) });
        write!(formatter, "`{}`: expected {expected}; found {found}", self.field)
    }
}

/// Compares rows with hands.
pub struct HandComparer<'a> {
    event: &'a Event,
    names: EscapedNames,
    written: Vec<u8>,
}

/// Enough for nine long names, or the actions of any ordinary hand.
const MAX_SHOWN_CHARS: usize = 400;
const PLAYERS: usize = column("players");

impl<'a> HandComparer<'a> {
    pub fn new(event: &'a Event) -> Self {
        Self { event, names: EscapedNames::of(event), written: Vec::new() }
    }

    /// Cells are first compared as bytes, so only a touched file pays for parsing.
    pub fn difference(&mut self, row: &HandRow<'_>, hand: &PlayedHand<'_>) -> Result<Option<Difference>> {
        self.written.clear();
        hands::write(hand, &self.names, &mut self.written);
        // Only the names can hold a comma or a quote, so the other cells are found from either end.
        let is_comma = |byte: &u8| *byte == b',';
        let before = self.written.split(is_comma).zip(0..PLAYERS);
        let after = self.written.trim_ascii_end().rsplit(is_comma).zip((PLAYERS + 1..COLUMNS.len()).rev());
        let mut expected: [&[u8]; COLUMNS.len()] = Default::default();
        before.chain(after).for_each(|(bytes, index)| expected[index] = bytes);

        let names = hand.entrants.iter().map(|&entrant| self.event.entrants()[entrant].name.as_str());
        for (index, expected) in expected.into_iter().enumerate() {
            let cell = row.cell(index);
            let expected = match index {
                PLAYERS if cell.items().map(|name| name.text()).eq(names.clone()) => {
                    continue;
                }
                PLAYERS => names.clone().collect::<Vec<_>>().join("|"),
                _ if cell.text().as_bytes() == expected => continue,
                _ => String::from_utf8_lossy(expected).into_owned(),
            };
            let found = row.canonical(index)?;
            if found != expected {
                check_not_mangled(cell, &expected, &found)?;
                return Ok(Some(Difference { field: cell.column, expected, found }));
            }
        }
        Ok(None)
    }
}

/// Saving as plain CSV turns each letter that the spreadsheet's code page lacks into `?`.
fn check_not_mangled(cell: Cell<'_>, expected: &str, found: &str) -> Result<()> {
    let ascii = |text: &str| text.replace(|letter: char| !letter.is_ascii() || letter == '?', "");
    if !expected.is_ascii() && ascii(expected) == ascii(found) {
        let cause = "a spreadsheet has probably saved it in another encoding. Save the original file as \"CSV UTF-8\"";
        return Err(cell.error(format_args!("should be \"{expected}\", not \"{found}\"; {cause}")));
    }
    Ok(())
}
