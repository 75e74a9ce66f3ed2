//! What one thread sees of an operation that another is running.

use std::sync::{Mutex, PoisonError};

use holdem_runner::run::CancelToken;
use pyo3::prelude::*;

#[pyclass(frozen, module = "holdem_arena._native")]
#[derive(Default)]
pub struct Job {
    pub token: CancelToken,
    status: Mutex<String>,
}

#[pymethods]
impl Job {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn cancel(&self) {
        self.token.cancel();
    }

    /// How far the work is, in one line.
    #[getter]
    fn status(&self) -> String {
        self.status.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Job {
    pub fn show(&self, status: impl Into<String>) {
        *self.status.lock().unwrap_or_else(PoisonError::into_inner) = status.into();
    }
}

/// Sends what the library logs to `holdem_arena._job.note`.
#[pyfunction]
pub fn forward_notes() {
    if log::set_logger(&PythonNotes).is_ok() {
        log::set_max_level(log::LevelFilter::Info);
    }
}

struct PythonNotes;

impl log::Log for PythonNotes {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        ["holdem_", "_native"].iter().any(|ours| metadata.target().starts_with(ours))
    }

    fn log(&self, record: &log::Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let text = holdem_runner::text::printable(&record.args().to_string()).into_owned();
        Python::attach(|py| {
            let note = (text, record.level() == log::Level::Warn);
            if let Err(error) = py.import("holdem_arena._job").and_then(|job| job.call_method1("note", note))
            {
                error.write_unraisable(py, None);
            }
        });
    }

    fn flush(&self) {}
}
