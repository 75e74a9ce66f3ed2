//! Reading a row of `hands.csv`. A cell is parsed only when it is asked for, since most readers need few.

use std::num::NonZeroUsize;

use holdem_engine::MAX_CHIPS;
use holdem_engine::rules::PerPlayer;
use holdem_engine::seeds::DealSeed;
use holdem_sdk::host::{Level, MAX_PLAYERS, actions_text, card_of, parse_actions};
use holdem_sdk::{Action, Card, Chips, HandId, Move, parse_cards};

use super::hands::COLUMNS;
use super::{Cell, CsvRow, EntrantIndex};
use crate::error::Result;
use crate::text::{cards_text, parse_betting};

const ACTIONS: &str = "actions such as 3r60 1f 2c/2x 3x";
const CARDS: &str = "cards such as AhKd";

pub type HandRow<'a> = CsvRow<'a, { COLUMNS.len() }>;

/// A whole row at face value: the rules have not checked it. Lists are in player order.
#[derive(Clone, Debug)]
pub struct LoggedHand {
    pub id: HandId,
    pub line: u64,
    pub deal_seed: DealSeed,
    pub level: Level,
    pub dead_small_blind: bool,
    pub entrants: PerPlayer<usize>,
    pub holes: PerPlayer<[Card; 2]>,
    pub before: PerPlayer<Chips>,
    pub after: PerPlayer<Chips>,
    pub moves: Vec<Move>,
    pub pot: Chips,
}

/// Hands are played and logged in the order of this key.
pub fn play_order(id: HandId) -> impl Ord {
    (id.game(), id.round(), id.table())
}

pub(super) const fn column(name: &str) -> usize {
    let mut index = 0;
    while !COLUMNS[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    index
}

impl HandRow<'_> {
    pub fn id(&self) -> Result<HandId> {
        self.cell(const { column("hand_id") }).hand_id()
    }

    pub fn deal_seed(&self) -> Result<DealSeed> {
        self.cell(const { column("deal_seed") }).parse("32 hexadecimal digits")
    }

    pub fn big_blind(&self) -> Result<Chips> {
        stake(self.cell(const { column("big_blind") }))
    }

    pub fn dead_small_blind(&self) -> Result<bool> {
        let cell = self.cell(const { column("dead_small_blind") });
        Ok(cell.text() != "false" && cell.flag()?)
    }

    pub fn entrants(&self, index: &EntrantIndex) -> Result<PerPlayer<usize>> {
        let cell = self.cell(const { column("players") });
        let entrants = list(cell, None, |name| index.find(name))?;
        if entrants.iter().enumerate().any(|(player, entrant)| entrants[..player].contains(entrant)) {
            return Err(cell.error("names one player twice"));
        }
        Ok(entrants)
    }

    /// Before the hand, and after it.
    pub fn stacks(&self, players: usize) -> Result<[PerPlayer<Chips>; 2]> {
        let before = list(self.cell(const { column("stacks_before") }), Some(players), stake)?;
        Ok([before, list(self.cell(const { column("stacks_after") }), Some(players), chips)?])
    }

    pub fn holes(&self, players: usize) -> Result<PerPlayer<[Card; 2]>> {
        list(self.cell(const { column("hole_cards") }), Some(players), |cell| {
            let as_written = match *cell.text().as_bytes() {
                [a, b, c, d] => card_of([a, b]).zip(card_of([c, d])).map(<[Card; 2]>::from),
                _ => None,
            };
            as_written.or_else(|| cards(cell).ok()?.try_into().ok()).ok_or_else(|| cell.unreadable(CARDS))
        })
    }

    /// Each player's hole cards, as they are written.
    pub fn hole_texts(&self) -> impl Iterator<Item = &str> {
        self.cell(const { column("hole_cards") }).items().map(|hole| hole.text())
    }

    /// The players who showed their cards, from 0.
    pub fn shown(&self) -> Result<Vec<usize>> {
        let numbers = self.cell(const { column("shown") }).items().filter(|item| !item.text().is_empty());
        numbers.map(|number| Ok(number.number::<NonZeroUsize>()?.get() - 1)).collect()
    }

    pub fn seats(&self, players: usize) -> Result<PerPlayer<u8>> {
        list(self.cell(const { column("seats") }), Some(players), |seat| seat.number())
    }

    pub fn moves(&self) -> Result<Vec<Move>> {
        let cell = self.cell(const { column("actions") });
        parse_actions(cell.text(), MAX_PLAYERS).map_err(|_| cell.unreadable(ACTIONS))
    }

    pub fn actions_text(&self) -> &str {
        self.cell(const { column("actions") }).text()
    }

    /// The letter of each player's first action, without the cost of reading all the actions.
    pub fn first_letters(&self, players: usize) -> Result<[Option<u8>; MAX_PLAYERS]> {
        let (cell, mut letters) = (self.cell(const { column("actions") }), [None; MAX_PLAYERS]);
        let preflop = cell.text().as_bytes().split(|&byte| byte == b'/').next().unwrap_or_default();
        let tokens = preflop.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        // Nobody acts twice before all who can have acted once.
        for token in tokens.take(players) {
            let &[digit @ b'1'..=b'9', letter @ (b'f' | b'x' | b'c' | b'r'), ..] = token else {
                return Err(cell.unreadable(ACTIONS));
            };
            letters[usize::from(digit - b'1')].get_or_insert(letter);
        }
        Ok(letters)
    }

    pub fn pot(&self) -> Result<Chips> {
        chips(self.cell(const { column("pot") }))
    }

    pub fn to_hand(self, index: &EntrantIndex) -> Result<LoggedHand> {
        let entrants = self.entrants(index)?;
        let [before, after] = self.stacks(entrants.len())?;
        Ok(LoggedHand {
            id: self.id()?,
            line: self.line,
            deal_seed: self.deal_seed()?,
            level: Level {
                small_blind: chips(self.cell(column("small_blind")))?,
                big_blind: self.big_blind()?,
                ante: chips(self.cell(column("ante")))?,
                big_blind_ante: chips(self.cell(column("big_blind_ante")))?,
            },
            dead_small_blind: self.dead_small_blind()?,
            holes: self.holes(entrants.len())?,
            entrants,
            before,
            after,
            moves: self.moves()?,
            pot: self.pot()?,
        })
    }

    /// The cell as the arena would have written it.
    pub(super) fn canonical(&self, index: usize) -> Result<String> {
        let cell = self.cell(index);
        let list = |item: fn(Cell<'_>) -> Result<String>| {
            Ok(cell.items().map(item).collect::<Result<Vec<_>>>()?.join("|"))
        };
        match cell.column {
            "hand_id" => Ok(self.id()?.to_string()),
            "deal_seed" => Ok(self.deal_seed()?.to_string()),
            "betting" => parse_betting(cell.text())
                .map(|betting| betting.to_string())
                .ok_or_else(|| cell.unreadable("no-limit, pot-limit or fixed-limit")),
            "dead_small_blind" => Ok(self.dead_small_blind()?.to_string()),
            "players" => list(|name| Ok(name.text().to_owned())),
            "hole_cards" | "board" => list(|item| Ok(cards_text(&cards(item)?, ""))),
            "actions" => Ok(actions_text(&self.moves()?)),
            _ if cell.text().is_empty() && cell.column != "shown" => Err(cell.error("is empty")),
            _ => list(|number| Ok(number.number::<i128>()?.to_string())),
        }
    }
}

impl LoggedHand {
    pub fn has_folded(&self, player: usize) -> bool {
        self.moves.iter().any(|played| played.player().index() == player && played.action() == Action::Fold)
    }

    pub fn net(&self, player: usize) -> i64 {
        self.after[player].0 as i64 - self.before[player].0 as i64
    }
}

/// One item for each of so many `players`, or else for any number that can play a hand.
#[inline]
fn list<T>(
    cell: Cell<'_>,
    players: Option<usize>,
    read: impl Fn(Cell<'_>) -> Result<T>,
) -> Result<PerPlayer<T>> {
    let (mut items, misfit) = (PerPlayer::new(), || cell.error("does not have one item for each player"));
    for item in cell.items() {
        items.try_push(read(item)?).map_err(|_| misfit())?;
    }
    let fits = players.map_or((2..=MAX_PLAYERS).contains(&items.len()), |players| players == items.len());
    if fits { Ok(items) } else { Err(misfit()) }
}

#[inline]
fn chips(cell: Cell<'_>) -> Result<Chips> {
    match cell.number()? {
        chips @ ..=MAX_CHIPS => Ok(Chips(chips)),
        _ => Err(cell.error("is over the limit of 10^15 chips")),
    }
}

#[inline]
fn stake(cell: Cell<'_>) -> Result<Chips> {
    Some(chips(cell)?).filter(|&chips| chips > Chips::ZERO).ok_or_else(|| cell.error("cannot be 0"))
}

fn cards(cell: Cell<'_>) -> Result<Vec<Card>> {
    parse_cards(cell.text()).map_err(|_| cell.unreadable(CARDS))
}
