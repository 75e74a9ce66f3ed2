//! `faults.csv`: one row for each thing that a bot did wrong.

use holdem_sdk::HandId;

use super::{Value, write_row};

pub(crate) const COLUMNS: [&str; 4] = ["hand_id", "player", "kind", "detail"];

pub(crate) fn write(hand: HandId, player: &str, kind: &str, detail: &str, out: &mut Vec<u8>) {
    write_row(&[&hand.to_string(), player, kind, detail].map(Value::Text), out);
}
