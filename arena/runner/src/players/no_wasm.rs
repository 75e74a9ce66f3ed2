//! Takes the place of the sandbox in a build without the `sandbox` feature. It refuses every module.

use std::sync::Arc;

use super::fuel_bank::FuelBank;
use super::interrupt::Interrupt;
use super::loader::LoadOptions;
use super::{Fault, FuelAndMemory, Response};
use crate::error::{Error, Result};
use crate::event::Limits;

pub(super) struct Sandbox;

pub(super) struct WasmBot {
    pub limits: Limits,
    pub interrupt: Interrupt,
}

pub(super) enum WasmInstance {}

pub fn serve_as_helper() -> Result<()> {
    Err(no_sandbox_error())
}

impl Sandbox {
    pub fn new() -> Result<Self> {
        Ok(Self)
    }

    pub fn load(&mut self, _: &[u8], _: &str, _: Limits, _: LoadOptions<'_>) -> Result<WasmBot> {
        Err(no_sandbox_error())
    }
}

impl WasmBot {
    pub fn module(&self) -> Option<[Arc<[u8]>; 2]> {
        None
    }

    pub fn load_output(&self) -> (&str, &[String]) {
        ("", &[])
    }
}

impl WasmInstance {
    pub fn start(_: &WasmBot, _: u64, _: &mut FuelBank, _: &mut Vec<u8>) -> Result<Result<Self, Fault>> {
        Err(no_sandbox_error())
    }

    pub fn send(
        &mut self,
        _: bool,
        _: impl FnOnce(&mut Vec<u8>),
        _: &mut FuelBank,
        _: &mut Vec<u8>,
    ) -> Result<Response> {
        match *self {}
    }

    pub fn last_reply(&self) -> Option<Vec<u8>> {
        match *self {}
    }

    pub fn skips_hand_end(&self) -> bool {
        match *self {}
    }

    pub fn grown_bytes(&self) -> u64 {
        match *self {}
    }

    pub fn last_usage(&self) -> FuelAndMemory {
        match *self {}
    }
}

pub(crate) fn no_sandbox_error() -> Error {
    Error::input("this arena cannot play Wasm bots, because it was built without the `sandbox` feature")
}
