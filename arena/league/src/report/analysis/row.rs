//! Rows of `hands.csv` at face value. Counting needs no rules, and is several times faster without them.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::{ControlFlow, RangeInclusive};

use holdem_engine::MAX_CHIPS;
use holdem_engine::rules::PerPlayer;
use holdem_engine::seeds::DealSeed;
use holdem_runner::error::{Error, Result};
use holdem_runner::records::Cell;
use holdem_runner::records::logged_hand::{HandRow, column, play_order};
use holdem_runner::saved::SavedRun;
use holdem_runner::text::excerpt;
use holdem_sdk::host::{Level, MAX_PLAYERS, card_of};
use holdem_sdk::{Action, Card, Chips, HandId, Move, parse_cards};

/// In hands. These do not depend on the machine, so neither does the order in which floats are added.
const LEAST_STRETCH: u64 = 5_000;
const MAX_STRETCHES: u64 = 32;

/// Reads the rows of one run.
pub(super) struct HandRowReader<'a> {
    run: &'a SavedRun,
    entrants: HashMap<&'a str, usize, foldhash::fast::RandomState>,
}

/// What is counted of every hand. Lists are in player order.
pub(super) struct Row<'a> {
    row: HandRow<'a>,
    pub id: HandId,
    pub big_blind: Chips,
    pub dead_small_blind: bool,
    pub entrants: PerPlayer<usize>,
    pub before: PerPlayer<Chips>,
    pub after: PerPlayer<Chips>,
}

/// A whole row, kept to be shown. Lists are in player order.
#[derive(Clone, Debug)]
pub struct KeptHand {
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

/// A hand, with its neighbours at the same table.
pub struct HandInContext {
    pub hand: KeptHand,
    pub previous: Option<HandId>,
    pub next: Option<HandId>,
}

impl<'a> HandRowReader<'a> {
    pub fn new(run: &'a SavedRun) -> Self {
        let names = run.event().entrants().iter().map(|entrant| entrant.name.as_str());
        Self { run, entrants: names.zip(0..).collect() }
    }

    #[inline]
    pub fn entrant(&self, name: Cell<'_>) -> Result<usize> {
        self.entrants.get(name.text()).copied().ok_or_else(|| {
            name.error(format_args!("has \"{}\", who is not in run.json", excerpt(name.text())))
        })
    }

    /// How many parts are worth reading apart: one, unless a game can be found without reading those before it.
    pub fn stretches(&self) -> Result<u32> {
        let wanted = (self.run.hands()?.unwrap_or(0) / LEAST_STRETCH).clamp(1, MAX_STRETCHES) as u32;
        Ok(if wanted > 1 && self.can_seek()? { wanted } else { 1 })
    }

    fn can_seek(&self) -> Result<bool> {
        let Some(mut sheet) = self.run.hands_near(self.run.games().max(1))? else { return Ok(false) };
        Ok(self.run.games() > 1 && sheet.row()?.is_some_and(|row| row.id().is_ok_and(|id| id.game() > 1)))
    }

    pub fn each(
        &self,
        games: RangeInclusive<u32>,
        mut visit: impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()> {
        self.walk(games, |id, row| visit(&self.read(id, row)?).map(ControlFlow::Continue))
    }

    pub fn find(&self, wanted: HandId) -> Result<Option<HandInContext>> {
        let (mut hand, mut previous, mut next) = (None, None, None);
        self.walk(wanted.game()..=wanted.game().min(self.run.games()), |id, row| {
            match id.round().cmp(&wanted.round()) {
                _ if id.table() != wanted.table() => {}
                Ordering::Less => previous = Some(id),
                Ordering::Equal => hand = Some(self.read(id, row)?.keep()?),
                Ordering::Greater => next = Some(id),
            }
            let is_past = next.is_some() || id.round() > wanted.round().saturating_add(1);
            Ok(if is_past { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(hand.map(|hand| HandInContext { hand, previous, next }))
    }

    fn walk(
        &self,
        games: RangeInclusive<u32>,
        mut visit: impl FnMut(HandId, HandRow<'_>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let sheet = if games.is_empty() { None } else { self.run.hands_near(*games.start())? };
        let Some(mut sheet) = sheet else { return Ok(()) };
        let mut last = HandId::new(0, 0, 0);
        loop {
            // What follows the last whole game of an unfinished run may be torn anywhere.
            let may_be_torn = !self.run.manifest().complete && last.game() == self.run.games();
            let Some(row) = sheet.row()? else { break };
            let id = match row.id() {
                Err(_) if may_be_torn => break,
                id => id?,
            };
            if play_order(id) <= play_order(last) {
                let problem = format_args!(
                    "has {id} after {last}; the rows must stay in the order in which they were written"
                );
                return Err(Error::input(problem).in_file(row.path()).on_line(row.line));
            }
            if id.game() > *games.end() || (id.game() >= *games.start() && visit(id, row)?.is_break()) {
                return Ok(());
            }
            last = id;
            sheet.skip();
        }
        match last.game() == *games.end() {
            true => Ok(()),
            false => Err(Error::input(format_args!(
                "ends before game {}",
                last.game().max(*games.start() - 1) + 1
            ))
            .in_file(sheet.path())),
        }
    }

    fn read<'r>(&self, id: HandId, row: HandRow<'r>) -> Result<Row<'r>> {
        let players = row.cell(const { column("players") });
        let entrants = list(players, None, |name| self.entrant(name))?;
        if entrants.iter().enumerate().any(|(index, entrant)| entrants[..index].contains(entrant)) {
            return Err(players.error("names one player twice"));
        }
        let dead = row.cell(const { column("dead_small_blind") });
        Ok(Row {
            row,
            id,
            big_blind: stake(row.cell(const { column("big_blind") }))?,
            dead_small_blind: dead.text() != "false" && dead.flag()?,
            before: list(row.cell(const { column("stacks_before") }), Some(entrants.len()), stake)?,
            after: list(row.cell(const { column("stacks_after") }), Some(entrants.len()), chips)?,
            entrants,
        })
    }
}

impl Row<'_> {
    pub fn net(&self, player: usize) -> i64 {
        self.after[player].0 as i64 - self.before[player].0 as i64
    }

    pub fn pot(&self) -> Result<Chips> {
        chips(self.row.cell(const { column("pot") }))
    }

    pub fn holes(&self) -> Result<PerPlayer<[Card; 2]>> {
        list(self.row.cell(const { column("hole_cards") }), Some(self.entrants.len()), |cell| {
            let as_written = match *cell.text().as_bytes() {
                [a, b, c, d] => card_of([a, b]).zip(card_of([c, d])).map(<[Card; 2]>::from),
                _ => None,
            };
            let cards = as_written.or_else(|| parse_cards(cell.text()).ok()?.try_into().ok());
            cards.ok_or_else(|| cell.unreadable("cards such as AhKd"))
        })
    }

    /// The letter of each player's first action, which is all that is read of the hand's actions.
    pub fn first_letters(&self) -> Result<[Option<u8>; MAX_PLAYERS]> {
        let (cell, mut letters) = (self.row.cell(const { column("actions") }), [None; MAX_PLAYERS]);
        let preflop = cell.text().as_bytes().split(|&byte| byte == b'/').next().unwrap_or_default();
        let tokens = preflop.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        // Nobody acts twice before all who can have acted once.
        for token in tokens.take(self.entrants.len()) {
            let &[digit @ b'1'..=b'9', letter @ (b'f' | b'x' | b'c' | b'r'), ..] = token else {
                return Err(cell.unreadable("actions such as 3r60 1f 2c/2x 3x"));
            };
            letters[usize::from(digit - b'1')].get_or_insert(letter);
        }
        Ok(letters)
    }

    pub fn keep(&self) -> Result<KeptHand> {
        let [small_blind, ante, big_blind_ante] =
            const { [column("small_blind"), column("ante"), column("big_blind_ante")] }
                .map(|index| chips(self.row.cell(index)));
        Ok(KeptHand {
            id: self.id,
            line: self.row.line,
            deal_seed: self.row.deal_seed()?,
            level: Level {
                small_blind: small_blind?,
                big_blind: self.big_blind,
                ante: ante?,
                big_blind_ante: big_blind_ante?,
            },
            dead_small_blind: self.dead_small_blind,
            entrants: self.entrants.clone(),
            holes: self.holes()?,
            before: self.before.clone(),
            after: self.after.clone(),
            moves: self.row.moves()?,
            pot: self.pot()?,
        })
    }
}

impl KeptHand {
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
