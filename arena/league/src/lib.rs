//! Leagues, reports and the site. This crate is internal to `holdem-arena`, and may change in any
//! release. Use that crate instead.

#![allow(missing_docs, reason = "nothing here is part of the public API")]

pub mod league;
pub mod report;
pub mod web;
