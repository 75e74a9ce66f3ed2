//! The arena's errors as Python exceptions, with the command line's messages.

use std::fmt::Display;

use holdem_runner::error::{Error, ErrorKind};
use pyo3::prelude::*;

pyo3::import_exception!(holdem_arena._errors, InputError);
pyo3::import_exception!(holdem_arena._errors, HostError);

pub fn exception(error: Error) -> PyErr {
    let error = error.for_command_line();
    match error.kind() {
        ErrorKind::Input => InputError::new_err(error.to_string()),
        _ => HostError::new_err(error.to_string()),
    }
}

pub fn bad_input(message: impl Display) -> PyErr {
    exception(Error::input(message))
}
