//! Checking PHH hands with the arena's own rules engine.

mod cards;
mod payout;
mod pokerkit;
mod pot_split;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use holdem_engine::rules::PerPlayer;
use holdem_sdk::{Card, CardSet, Move};

use super::{Findings, OnHand};
use crate::error::{Error, Result};
use crate::records::difference::Difference;
use crate::records::phh::{self, ParsedHand, PhhHand};
use crate::text::counted;
use pokerkit::OtherRule;
use table::PhhTable;

const MAX_VARIANTS_NAMED: usize = 20;

/// How a hand that passed came out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PhhHandOutcome {
    is_raked: bool,
    is_unfinished: bool,
    has_unknown_cards: bool,
    /// The rules of PokerKit's without which it would fail.
    other_rules: Vec<OtherRule>,
    /// What each player won, in thousandths of a chip, unless that cannot be known.
    pub nets: Option<PerPlayer<i128>>,
    pub moves: Vec<Move>,
    /// The hole cards and the board, if every card is given where it is dealt and the betting follows our rules.
    pub dealt: Option<(PerPlayer<[Card; 2]>, Vec<Card>)>,
    /// The cards that the file gives anywhere.
    pub known_holes: PerPlayer<CardSet>,
    pub known_board: CardSet,
}

/// Checks each Hold'em hand of a file, and shows `visit` those that pass.
pub fn check_file(
    path: &Path,
    findings: &mut Findings,
    on_hand: OnHand<'_>,
    mut visit: impl FnMut(&PhhHand, &PhhHandOutcome),
) -> Result<()> {
    let mut others = BTreeMap::<String, u64>::new();
    let file = File::open(path).map_err(|cause| Error::reading(path, cause))?;
    let read = phh::read(file, |parsed| {
        match parsed {
            ParsedHand::OtherVariant(name) => {
                let has_room = others.len() < MAX_VARIANTS_NAMED || others.contains_key(&name);
                *others.entry(if has_room { name } else { "other variants".to_owned() }).or_default() += 1;
            }
            ParsedHand::Holdem(hand) => record(path, &hand, findings, &mut visit),
        }
        on_hand(findings.hands)
    });
    read.map_err(|error| error.in_file(path))?;
    for (variant, count) in others {
        findings.other_variants += count;
        findings.note(format!(
            "{}: skipped {} of {variant}, because the arena supports only Texas Hold'em",
            path.display(),
            counted(count, "hand")
        ));
    }
    Ok(())
}

fn record(
    path: &Path,
    hand: &PhhHand,
    findings: &mut Findings,
    visit: impl FnOnce(&PhhHand, &PhhHandOutcome),
) {
    findings.hands += 1;
    match check(hand) {
        Ok(outcome) => {
            findings.raked += u64::from(outcome.is_raked);
            findings.unfinished += u64::from(outcome.is_unfinished);
            findings.unknown_cards += u64::from(outcome.has_unknown_cards);
            for rule in &outcome.other_rules {
                *findings.other_rules.entry(rule.name()).or_default() += 1;
            }
            visit(hand, &outcome);
        }
        Err(difference) => {
            let label =
                hand.label.as_ref().map_or_else(|| "the hand".to_owned(), |label| format!("hand [{label}]"));
            findings.fail(path, Some(hand.line), label, difference);
        }
    }
}

/// A hand must be legal throughout, either by our rules or by PokerKit's. If it is neither, ours say what is wrong.
fn check(hand: &PhhHand) -> Result<PhhHandOutcome, Difference> {
    check_under(hand, &[]).or_else(|difference| check_as_pokerkit(hand).ok_or(difference))
}

fn check_as_pokerkit(hand: &PhhHand) -> Option<PhhHandOutcome> {
    if hand.is_from_arena {
        return None;
    }
    let outcome = check_under(hand, &OtherRule::ALL).ok()?;
    let mut needed = OtherRule::ALL.to_vec();
    for rule in OtherRule::ALL {
        let fewer: Vec<OtherRule> = needed.iter().copied().filter(|&other| other != rule).collect();
        if check_under(hand, &fewer).is_ok() {
            needed = fewer;
        }
    }
    let is_bet_as_ours = check_under(hand, &[OtherRule::PartlyShownHand, OtherRule::OddChips])
        .is_ok_and(|ours| ours.moves == outcome.moves);
    Some(PhhHandOutcome { other_rules: needed, dealt: outcome.dealt.filter(|_| is_bet_as_ours), ..outcome })
}

fn check_under(hand: &PhhHand, rules: &[OtherRule]) -> Result<PhhHandOutcome, Difference> {
    let mut table = PhhTable::new(hand, rules);
    for act in &hand.actions {
        table.apply(act).map_err(|expected| Difference::new("actions", expected, act))?;
    }
    let outcome = payout::check(hand, &table)?;
    Ok(PhhHandOutcome {
        dealt: table.cards.dealt_openly(),
        known_holes: table.cards.known_holes(),
        known_board: table.cards.known_board(),
        moves: table.moves,
        ..outcome
    })
}
