//! End-to-end tests. They use the arena as people do: through its commands and its files.

mod bad_input;
mod commands;
mod compiled_bots;
mod compiling;
mod determinism;
mod export;
mod golden;
mod guests;
mod interruption;
mod phh;
mod referee;
mod replay;
mod resume;
mod sandbox;
mod spreadsheets;
mod support;
mod verify;
mod views;
