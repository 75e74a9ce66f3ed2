//! Reading a row of `hands.csv`, and comparing it with a hand that was worked out again.

use std::fmt::{self, Display};

use holdem_engine::seeds::DealSeed;
use holdem_sdk::host::{MAX_PLAYERS, actions_text, parse_actions};
use holdem_sdk::{Betting, Card, HandId, Move, parse_cards};

use super::hands::{self, COLUMNS, PlayedHand};
use super::{Cell, CsvRow, EscapedNames};
use crate::error::Result;
use crate::event::Event;
use crate::text::{cards_text, cut, letters_and_digits};

pub type HandsReader = super::CsvReader<{ COLUMNS.len() }>;
pub type HandRow<'a> = CsvRow<'a, { COLUMNS.len() }>;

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

/// Hands are played and logged in the order of this key.
pub fn play_order(id: HandId) -> impl Ord {
    (id.game(), id.round(), id.table())
}

/// Compares rows with hands.
pub struct HandComparer<'a> {
    event: &'a Event,
    names: EscapedNames,
    written: Vec<u8>,
}

pub const fn column(name: &str) -> usize {
    let mut index = 0;
    while !COLUMNS[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    index
}

/// Enough for nine long names, or the actions of any ordinary hand.
const MAX_SHOWN_CHARS: usize = 400;
const PLAYERS: usize = column("players");

impl HandRow<'_> {
    pub fn id(&self) -> Result<HandId> {
        self.cell(const { column("hand_id") }).parse("a hand id such as g3t2h41")
    }

    pub fn deal_seed(&self) -> Result<DealSeed> {
        self.cell(const { column("deal_seed") }).parse("32 hexadecimal digits")
    }

    pub fn moves(&self) -> Result<Vec<Move>> {
        moves(self.cell(const { column("actions") }))
    }

    pub fn actions_text(&self) -> String {
        self.cell(const { column("actions") }).text().to_owned()
    }

    /// The cell as the arena would have written it.
    fn canonical(&self, index: usize) -> Result<String> {
        let cell = self.cell(index);
        let list = |item: fn(Cell<'_>) -> Result<String>| {
            Ok(cell.items().map(item).collect::<Result<Vec<_>>>()?.join("|"))
        };
        match cell.column {
            "hand_id" => Ok(self.id()?.to_string()),
            "deal_seed" => Ok(self.deal_seed()?.to_string()),
            "betting" => {
                let known = Betting::ALL
                    .iter()
                    .find(|betting| letters_and_digits(betting.as_str()) == letters_and_digits(cell.text()));
                known
                    .map(Betting::to_string)
                    .ok_or_else(|| cell.unreadable("no-limit, pot-limit or fixed-limit"))
            }
            "dead_small_blind" => Ok(cell.flag()?.to_string()),
            "players" => list(|name| Ok(name.text().to_owned())),
            "hole_cards" | "board" => list(|item| Ok(cards_text(&cards(item)?, ""))),
            "actions" => Ok(actions_text(&self.moves()?)),
            _ if cell.text().is_empty() && cell.column != "shown" => Err(cell.error("is empty")),
            _ => list(|number| Ok(number.number::<i128>()?.to_string())),
        }
    }
}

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

fn moves(cell: Cell<'_>) -> Result<Vec<Move>> {
    parse_actions(cell.text(), MAX_PLAYERS).map_err(|_| cell.unreadable("actions such as 3r60 1f 2c/2x 3x"))
}

fn cards(cell: Cell<'_>) -> Result<Vec<Card>> {
    parse_cards(cell.text()).map_err(|_| cell.unreadable("cards such as AhKd"))
}
