//! The tables behind `VectorEnv`, which write straight into NumPy arrays.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use holdem_engine::training::OBSERVATION_LEN;
use holdem_engine::{CashRules, GameConfig};
use holdem_runner::error::Result;
use holdem_runner::training::{self, EnvironmentSettings, Faults, StepOutput};
use numpy::{PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::bots::Bots;
use crate::errors::bad_input;
use crate::job::Job;
use crate::operations::without_gil;
use crate::rules::{Amount, level_of, menu_of, structure_of};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings<'py> {
    stacks: Vec<Amount>,
    level: [Amount; 4],
    betting: String,
    raise_cap: i64,
    bet_sizes: Option<Bound<'py, PyAny>>,
    hands_per_game: u32,
    opponents: Vec<String>,
    tables: usize,
    remove_luck: bool,
    deal_at_once: bool,
    jobs: NonZeroUsize,
}

/// In the order of [`StepOutput`].
#[derive(FromPyObject)]
struct Arrays<'py>(
    PyReadwriteArray2<'py, f32>,
    PyReadwriteArray2<'py, bool>,
    PyReadwriteArray1<'py, i64>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray2<'py, f64>,
    PyReadwriteArray2<'py, f32>,
);

type FaultCountAndFirst = (u64, Option<String>);

/// The lock is never taken. It only tells PyO3 that threads may share the object.
#[pyclass(module = "holdem_arena._native")]
pub struct Environment(Mutex<training::Environment>);

#[pymethods]
impl Environment {
    #[new]
    fn new(py: Python<'_>, job: &Job, bots: &Bots, settings: Settings<'_>) -> PyResult<Self> {
        let rules = CashRules {
            level: level_of(settings.level),
            hands_per_game: settings.hands_per_game,
            duplicate: false,
        };
        let structure = structure_of(&settings.betting, settings.raise_cap)?;
        let stacks: Vec<_> = settings.stacks.iter().map(|stack| stack.0).collect();
        let settings = EnvironmentSettings {
            config: GameConfig::new(rules.into(), structure, stacks.len(), stacks).map_err(bad_input)?,
            opponents: settings.opponents,
            menu: menu_of(settings.bet_sizes)?,
            tables: settings.tables,
            removes_luck: settings.remove_luck,
            deals_at_once: settings.deal_at_once,
            jobs: settings.jobs,
        };
        let registry = bots.registry(job);
        job.show("Loading the bots");
        without_gil(py, || training::Environment::new(settings, &registry)).map(|loaded| Self(loaded.into()))
    }

    fn reset(&mut self, py: Python<'_>, seed: &str, arrays: Arrays<'_>) -> PyResult<FaultCountAndFirst> {
        self.fill(py, arrays, |environment, output| environment.reset(seed, output))
    }

    fn step(
        &mut self,
        py: Python<'_>,
        actions: PyReadonlyArray1<'_, i64>,
        arrays: Arrays<'_>,
    ) -> PyResult<FaultCountAndFirst> {
        let actions = actions.to_vec()?;
        self.fill(py, arrays, |environment, output| environment.step(&actions, output))
    }
}

impl Environment {
    fn fill(
        &mut self,
        py: Python<'_>,
        mut arrays: Arrays<'_>,
        work: impl FnOnce(&mut training::Environment, StepOutput<'_>) -> Result<Faults> + Send,
    ) -> PyResult<FaultCountAndFirst> {
        let Arrays(observations, masks, seats, is_over, rewards, final_observations) = &mut arrays;
        let output = StepOutput {
            observations: observations.as_slice_mut()?.as_chunks_mut::<OBSERVATION_LEN>().0,
            masks: masks.as_slice_mut()?,
            seats: seats.as_slice_mut()?,
            is_over: is_over.as_slice_mut()?,
            rewards: rewards.as_slice_mut()?,
            final_observations: final_observations.as_slice_mut()?.as_chunks_mut::<OBSERVATION_LEN>().0,
        };
        let environment = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        without_gil(py, || work(environment, output)).map(|faults| (faults.count, faults.first))
    }
}
