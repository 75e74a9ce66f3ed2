//! `faults.csv`: one row for each thing that a bot did wrong.

use holdem_sdk::HandId;

use super::rows::{Names, Row};

pub(super) const COLUMNS: [&str; 4] = ["hand_id", "player", "kind", "detail"];

pub(crate) struct FaultRow<'a> {
    pub hand: HandId,
    pub entrant: usize,
    pub kind: &'static str,
    pub detail: &'a str,
}

pub(crate) fn write(fault: &FaultRow<'_>, names: &Names, out: &mut Vec<u8>) {
    let row = &mut Row(out);
    row.hand_id(fault.hand).comma().names(names, &[fault.entrant]).comma();
    row.plain(fault.kind).comma().text(fault.detail).end();
}
