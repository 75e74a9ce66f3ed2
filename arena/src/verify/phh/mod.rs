//! Checking PHH hands with the arena's own rules engine.

mod payout;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use holdem_sdk::{Card, Move};

use super::Findings;
use crate::error::{Error, Result};
use crate::records::logged_hand::Difference;
use crate::records::phh::{self, Parsed, PhhHand};
use crate::rules::PerPlayer;
use crate::text::counted;
use table::Table;

const MAX_VARIANTS_NAMED: usize = 20;

/// How a hand that passed came out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outcome {
    is_raked: bool,
    is_unfinished: bool,
    has_unknown_cards: bool,
    /// What each player won, in thousandths of a chip, unless that cannot be known.
    pub nets: Option<PerPlayer<i128>>,
    pub moves: Vec<Move>,
    /// The hole cards and the board, if every card is given where it is dealt.
    pub dealt: Option<(PerPlayer<[Card; 2]>, Vec<Card>)>,
}

/// Checks each Hold'em hand of a file, and shows `visit` those that pass.
pub(crate) fn check_file(
    path: &Path,
    findings: &mut Findings,
    mut visit: impl FnMut(&PhhHand, &Outcome),
) -> Result<()> {
    let mut others = BTreeMap::<String, u64>::new();
    let file = File::open(path).map_err(|cause| Error::reading(path, cause))?;
    let read = phh::read(file, |parsed| {
        match parsed {
            Parsed::OtherVariant(name) => {
                let has_room = others.len() < MAX_VARIANTS_NAMED || others.contains_key(&name);
                *others.entry(if has_room { name } else { "further variants".to_owned() }).or_default() += 1;
            }
            Parsed::Holdem(hand) => record(path, &hand, findings, &mut visit),
        }
        Ok(())
    });
    read.map_err(|error| error.in_file(path))?;
    for (variant, count) in others {
        findings.other_variants += count;
        findings.note(format!(
            "{}: {} of {variant} refused: the arena knows only Texas Hold'em",
            path.display(),
            counted(count, "hand")
        ));
    }
    Ok(())
}

fn record(path: &Path, hand: &PhhHand, findings: &mut Findings, visit: impl FnOnce(&PhhHand, &Outcome)) {
    findings.hands += 1;
    match check(hand) {
        Ok(outcome) => {
            findings.raked += u64::from(outcome.is_raked);
            findings.unfinished += u64::from(outcome.is_unfinished);
            findings.unknown_cards += u64::from(outcome.has_unknown_cards);
            visit(hand, &outcome);
        }
        Err(difference) => {
            let label =
                hand.label.as_ref().map_or_else(|| "the hand".to_owned(), |label| format!("hand [{label}]"));
            findings.fail(path, Some(hand.line), label, difference);
        }
    }
}

fn check(hand: &PhhHand) -> Result<Outcome, Difference> {
    let mut table = Table::new(hand);
    for act in &hand.actions {
        table.apply(act).map_err(|expected| Difference::new("actions", expected, act))?;
    }
    let outcome = payout::check(hand, &table)?;
    Ok(Outcome { dealt: table.dealt(), moves: table.moves, ..outcome })
}
