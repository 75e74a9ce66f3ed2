//! The bots that one call can name: the house bots, and Python classes that play in this process.

use std::ffi::OsString;
use std::sync::Arc;

use holdem_runner::error::{Error, Result};
use holdem_runner::players::{Handled, InProcessBot, InProcessFactory, Registry, SourceMode};
use pyo3::prelude::*;

use crate::job::Job;

#[pyclass(module = "holdem_arena._native")]
pub struct Bots(Registry);

#[pymethods]
impl Bots {
    #[new]
    fn new(compile_helper: Vec<OsString>, unsandboxed: bool, reuse: bool) -> Self {
        let mut registry = Registry::house();
        registry.compile_helper = Some(compile_helper);
        if unsandboxed {
            registry.source_mode = SourceMode::Unsandboxed { reuse };
        }
        Self(registry)
    }

    fn __contains__(&self, name: &str) -> bool {
        self.0.entries().any(|entry| entry.name == name)
    }

    /// `new_instance()` gives a function from a message to the bot's reply, output and crash.
    fn add(&mut self, name: &str, version: &str, new_instance: Py<PyAny>) {
        let factory: InProcessFactory = Arc::new(move || {
            let handle = Python::attach(|py| new_instance.call0(py).map_err(host_error))?;
            Ok(Box::new(PythonBot(handle)))
        });
        self.0 = self.0.clone().with_in_process(name, version, factory);
    }
}

impl Bots {
    pub fn registry(&self, job: &Job) -> Registry {
        let mut registry = self.0.clone();
        registry.cancel = job.token.clone();
        registry
    }
}

#[pyfunction]
pub fn answer_query(query: &str) -> String {
    holdem_runner::players::answer_query(query)
}

struct PythonBot(Py<PyAny>);

impl InProcessBot for PythonBot {
    fn handle(&mut self, message: &str) -> Result<Handled> {
        Python::attach(|py| {
            let handled = self.0.call1(py, (message,)).and_then(|handled| handled.extract(py));
            let (reply, output, crash) = handled.map_err(host_error)?;
            Ok(Handled { reply, output, crash })
        })
    }
}

/// A bot's own exceptions never get here. Ctrl-C does, and Python raises it again once the work has ended.
fn host_error(error: PyErr) -> Error {
    Error::host(format_args!("a bot was stopped by {error}"))
}
