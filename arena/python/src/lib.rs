//! `holdem_arena._native`. The package's Python files give it its signatures, documentation and result types.

mod arrow_table;
mod bots;
mod cards;
mod command;
mod environment;
mod errors;
mod job;
mod operations;
mod rules;
mod table;

#[pyo3::pymodule]
mod _native {
    use holdem_engine::training;

    #[pymodule_export]
    use crate::{
        arrow_table::{ArrowTable, read_table},
        bots::{Bots, answer_query},
        command::{main, use_python},
        environment::Environment,
        job::{Job, forward_notes},
        operations::{compare, equity, exploit, read_run, replay, run, verify},
        rules::{bet_size_names, observation_parts},
        table::Table,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const OBSERVATION_VERSION: u32 = training::OBSERVATION_VERSION;
    #[pymodule_export]
    const OBSERVATION_LEN: usize = training::OBSERVATION_LEN;
}
