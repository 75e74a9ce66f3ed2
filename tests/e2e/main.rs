//! End-to-end tests. They use the arena as people do: through its commands and its files.

mod bad_input;
mod bot_check;
mod command_bots;
mod commands;
mod compiled_bots;
mod compiling;
mod components;
mod determinism;
mod export;
mod gallery;
mod golden;
mod guest_game;
mod guests;
mod interruption;
mod kits;
mod phh;
mod protocol;
mod referee;
mod replay;
mod resume;
mod sandbox;
mod spreadsheets;
mod support;
mod verify;
mod views;
