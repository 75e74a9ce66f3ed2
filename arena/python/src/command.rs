//! The `arena` command.

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use holdem_arena::{Registry, cli};
use pyo3::prelude::*;

/// What a Rust program exits with after a panic. A parent reads it from its compile helper.
const PANIC_STATUS: u8 = 101;

#[pyfunction]
pub fn main(
    py: Python<'_>,
    program: Vec<OsString>,
    arguments: Vec<OsString>,
    compile_helper: Vec<OsString>,
) -> u8 {
    let mut registry = Registry::house();
    registry.compile_helper = Some(compile_helper);
    py.detach(|| {
        catch_unwind(AssertUnwindSafe(|| cli::run(&registry, program, arguments))).unwrap_or(PANIC_STATUS)
    })
}

#[pyfunction]
pub fn use_python(executable: String) {
    holdem_runner::toolchain::use_python(executable);
}
