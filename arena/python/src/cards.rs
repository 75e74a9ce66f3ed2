//! The cards of a table, from a seed and from the caller.

use holdem_engine::{Deal, DealSeed};
use holdem_runner::run::draw_bits;
use holdem_runner::text::counted;
use holdem_sdk::host::MAX_PLAYERS;
use holdem_sdk::{Card, CardSet, parse_cards};
use pyo3::prelude::*;

use crate::errors::{bad_input, exception};

/// Written as one text, or as a list of cards.
pub struct Cards(Vec<Card>);

/// A number, or the text of a `deal_seed`.
pub struct Seed(DealSeed);

impl FromPyObject<'_, '_> for Cards {
    type Error = PyErr;

    fn extract(cards: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text = cards.extract().or_else(|_| cards.extract().map(|cards: Vec<String>| cards.join(" ")))?;
        parse_cards(&text).map(Self).map_err(bad_input)
    }
}

impl FromPyObject<'_, '_> for Seed {
    type Error = PyErr;

    fn extract(seed: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let read = match seed.extract::<String>() {
            Ok(text) => text.parse().ok(),
            Err(_) => seed.extract::<u128>().ok().map(DealSeed::from),
        };
        read.map(Self).ok_or_else(|| {
            bad_input(format_args!(
                "a table's seed is a whole number from 0, or the 32 hexadecimal digits of a deal_seed in hands.csv, not {:?}",
                &*seed
            ))
        })
    }
}

impl Seed {
    pub fn or_random(seed: Option<Self>) -> PyResult<DealSeed> {
        seed.map_or_else(|| draw_bits().map(DealSeed::from).map_err(exception), |seed| Ok(seed.0))
    }
}

/// The cards that are given, with the rest drawn from `seed`.
pub fn deal_of(
    seed: DealSeed,
    players: usize,
    holes: Option<Vec<Option<Cards>>>,
    board: Option<Cards>,
) -> PyResult<Deal> {
    if !(2..=MAX_PLAYERS).contains(&players) {
        return Err(bad_input(format_args!(
            "a hand takes from 2 to {MAX_PLAYERS} players, with a stack for each"
        )));
    }
    let holes = holes.unwrap_or_else(|| (0..players).map(|_| None).collect());
    let board = board.map(|board| board.0).unwrap_or_default();
    if holes.len() != players || holes.iter().flatten().any(|hole| hole.0.len() != 2) {
        let players = counted(players as u64, "player");
        return Err(bad_input(format_args!(
            "`holes` must have two cards, or None, for each of the {players}"
        )));
    }
    if board.len() > 5 {
        return Err(bad_input("a board has at most 5 cards"));
    }
    let given: CardSet = holes.iter().flatten().flat_map(|hole| &hole.0).chain(&board).collect();
    if given.is_empty() {
        return Ok(Deal::from_seed(seed, players));
    }
    let mut deck: Vec<Card> = Card::ALL.into_iter().filter(|&card| !given.contains(card)).collect();
    let mut drawn = seed.rng().draw(&mut deck, 2 * players + 5).iter();
    let mut card =
        |given: &[Card], index: usize| *given.get(index).or_else(|| drawn.next()).expect("enough are drawn");
    let holes: Vec<[Card; 2]> = holes
        .iter()
        .map(|hole| [0, 1].map(|index| card(hole.as_ref().map_or(&[], |hole| &hole.0), index)))
        .collect();
    Deal::new(&holes, std::array::from_fn(|index| card(&board, index))).map_err(bad_input)
}
