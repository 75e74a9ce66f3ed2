//! Bots, runs and their files. This crate is internal to `holdem-arena`, and may change in any
//! release. Use that crate instead.

#![allow(missing_docs, reason = "only what holdem-arena exports is public")]
#![cfg_attr(not(feature = "sandbox"), allow(dead_code, reason = "some items serve only Wasm bots"))]

mod best_response;
mod cache_folder;
pub mod check;
pub mod compare;
pub mod encoding;
pub mod equity;
pub mod error;
pub mod event;
pub mod executor;
pub mod exploit;
pub mod export;
pub mod leaks;
pub mod merge;
pub mod overlap;
pub mod platform;
pub mod play;
pub mod players;
pub mod ranking;
pub mod records;
pub mod replay;
pub mod resume;
pub mod run;
pub mod saved;
pub mod source;
#[cfg(test)]
mod testing;
pub mod text;
pub mod toolchain;
pub mod training;
pub mod verify;
