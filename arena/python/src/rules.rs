//! The settings that a table and an environment share.

use holdem_engine::training::{ActionMenu, BetSize, OBSERVATION_PARTS};
use holdem_engine::{Level, Structure};
use holdem_runner::error::{Error, Result};
use holdem_runner::text::parse_betting;
use holdem_sdk::{Betting, Chips};
use pyo3::prelude::*;

use crate::errors::{bad_input, exception};

/// Chips are whole numbers. The engine checks the upper limit.
#[derive(Clone, Copy)]
pub struct Amount(pub Chips);

impl FromPyObject<'_, '_> for Amount {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let refusal =
            |_| bad_input(format_args!("chips are whole numbers from 0 to 10^15, not {:?}", &*number));
        number.extract().map(|chips| Self(Chips(chips))).map_err(refusal)
    }
}

/// The small blind, the big blind, the ante and the big blind ante.
pub fn level_of(amounts: [Amount; 4]) -> Level {
    let [small_blind, big_blind, ante, big_blind_ante] = amounts.map(|amount| amount.0);
    Level { small_blind, big_blind, ante, big_blind_ante }
}

pub fn betting_named(name: &str) -> Result<Betting> {
    parse_betting(name).ok_or_else(|| Error::input("`betting` must be no-limit, pot-limit or fixed-limit"))
}

pub fn structure_of(betting: &str, raise_cap: i64) -> PyResult<Structure> {
    // The engine refuses 0, and names the range.
    let raise_cap = raise_cap.try_into().unwrap_or(0);
    Ok(Structure::of(betting_named(betting).map_err(exception)?, raise_cap))
}

/// Each size is a number or a word.
pub fn menu_of(sizes: Option<Bound<'_, PyAny>>) -> PyResult<ActionMenu> {
    let Some(sizes) = sizes else { return Ok(ActionMenu::default()) };
    let sizes: Vec<Bound<'_, PyAny>> = sizes
        .extract()
        .map_err(|_| bad_input(r#"`bet_sizes` must be a list, such as [0.5, 1, "all-in"]"#))?;
    let sizes = sizes.iter().map(|size| size.to_string().parse()).collect::<Result<Vec<BetSize>, _>>();
    sizes.and_then(|sizes| ActionMenu::new(&sizes)).map_err(bad_input)
}

pub fn names_in(menu: &ActionMenu) -> Vec<String> {
    menu.sizes().iter().map(BetSize::to_string).collect()
}

/// Checks a menu, and spells its sizes in the usual way.
#[pyfunction]
pub fn bet_size_names(sizes: Option<Bound<'_, PyAny>>) -> PyResult<Vec<String>> {
    menu_of(sizes).map(|menu| names_in(&menu))
}

#[pyfunction]
pub fn observation_parts() -> Vec<(&'static str, usize, usize)> {
    OBSERVATION_PARTS.into_iter().map(|(name, part)| (name, part.start, part.end)).collect()
}
