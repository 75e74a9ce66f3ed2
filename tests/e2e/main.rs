//! End-to-end tests. They use the arena as people do: through its commands and its files.
//!
//! A test that is slow, or needs more than Rust, says so in an `ignore` mark. `tests/run` reads the
//! marks and lists their words.

mod acpc;
mod bad_input;
mod blueprint;
mod bot_check;
mod browser;
mod cgroups;
mod cluster;
mod command_bots;
mod commands;
mod compare;
mod compiled_bots;
mod compiling;
mod completions;
mod components;
mod costs;
mod determinism;
mod dialects;
mod exploit;
mod export;
mod free_folders;
mod fuel_bank;
mod full_logs;
mod gallery;
mod golden;
mod guest_game;
mod guests;
mod house_bots;
mod interruption;
mod kits;
mod league;
mod leaks;
mod library;
mod networks;
mod overlap;
mod packaging;
mod params;
mod phh;
mod play;
mod protocol;
mod referee;
mod replay;
mod report;
mod resume;
mod sandbox;
mod shards;
mod source_bots;
mod spreadsheets;
mod standings;
mod support;
mod upgrades;
mod verify;
mod views;
