//! End-to-end tests. They use the arena as people do: through its commands and its files.

mod bad_input;
mod commands;
mod compiled_bots;
mod determinism;
mod golden;
mod guests;
mod interruption;
mod referee;
mod sandbox;
mod support;
mod views;
