//! Checking a PHH hand's finishing stacks. Amounts here are in thousandths of a chip.

use holdem_sdk::Chips;

use super::table::{Claim, Table};
use super::{Outcome, Remark};
use crate::records::logged_hand::Difference;
use crate::records::phh::{Amount, FINE, PhhHand};
use crate::rules::{Hand, PerPlayer, Pots};

/// What the rules give one player.
struct Due {
    /// If they won nothing.
    least: i128,
    /// With odd chips given whole, and with them divided.
    whole: i128,
    divided: i128,
    /// If the unknown cards fell as well for them as they could.
    most: i128,
}

pub(super) fn check(phh: &PhhHand, table: &Table) -> Result<Outcome, Difference> {
    let (hand, claims) = (&table.hand, table.claims());
    if !table.is_over() {
        return unfinished(phh, table);
    }
    let pots = hand.pots();
    let stacks = hand.award(&pots, &claims);
    let dues = dues(hand, &pots, &claims, &stacks);
    let contenders =
        || hand.live().map(|player| claims[player]).filter(|claim| !matches!(claim, Claim::Mucked(_)));
    let is_open = contenders().count() > 1 && contenders().any(|claim| claim == Claim::Unknown);

    let (ends, mut remark) =
        (phh.finishing_stacks.as_deref().unwrap_or_default(), is_open.then_some(Remark::UnknownCards));
    let given =
        || ends.iter().zip(&dues).filter_map(|(end, due)| Some((phh.scale.fine((*end)?), (*end)?, due)));
    let is_divided = |(fine, end, due): (i128, Amount, &Due)| match due.divided % FINE {
        0 => fine == due.divided,
        _ => !end.is_whole() && (fine - due.divided).abs() <= phh.scale.last_place(end) / 2 + 1,
    };
    if !given().all(|(fine, _, due)| fine == due.whole) && !given().all(is_divided) {
        // Short of a rake, the stacks that are given must add up, unless an unknown one could have won.
        let shortfall: i128 = given().map(|(fine, _, due)| due.whole - fine).sum();
        let may_hide_chips = is_open && ends.contains(&None);
        let adds_up = may_hide_chips || (is_open && shortfall == 0) || (phh.is_cash && shortfall > 0);
        if !adds_up || !given().all(|(fine, _, due)| (due.least..=due.most).contains(&fine)) {
            return Err(wrong_stacks(phh, ends, &stacks));
        }
        remark = if shortfall > 0 && !may_hide_chips { Some(Remark::Raked) } else { remark };
    }
    let net = |player: usize| {
        let end = ends.get(player).copied().flatten().map(|end| phh.scale.fine(end));
        let is_settled = !is_open || hand.folded()[player];
        Some(end.or(is_settled.then_some(dues[player].whole))? - fine(phh.setup.players[player].stack))
    };
    Ok(Outcome { remark, nets: (0..dues.len()).map(net).collect() })
}

fn dues(hand: &Hand, pots: &Pots, claims: &[Claim], stacks: &[Chips]) -> PerPlayer<Due> {
    let due = |player: usize| {
        let uncalled =
            pots.uncalled.filter(|&(bettor, _)| bettor == player).map_or(Chips::ZERO, |(_, chips)| chips);
        let least = fine(hand.stacks()[player] + uncalled);
        let shares = pots.pots.iter().filter_map(|pot| {
            let winners = hand.winners(pot, claims);
            winners.contains(&player).then(|| (fine(pot.chips), winners.len() as i128))
        });
        let divided = least + shares.clone().map(|(chips, winners)| chips / winners).sum::<i128>();
        let rounded_up = least
            + shares.map(|(chips, winners)| (chips / FINE + winners - 1) / winners * FINE).sum::<i128>();
        let lucky = || {
            let ranks: PerPlayer<_> =
                claims.iter().enumerate().map(|(other, &claim)| (other == player, claim)).collect();
            fine(hand.award(pots, &ranks)[player])
        };
        let could_win = claims[player] == Claim::Unknown && !hand.folded()[player];
        Due {
            least,
            whole: fine(stacks[player]),
            divided,
            most: if could_win { lucky() } else { rounded_up },
        }
    };
    (0..stacks.len()).map(due).collect()
}

/// A hand that stops early can give only the stacks as they then stood.
fn unfinished(phh: &PhhHand, table: &Table) -> Result<Outcome, Difference> {
    let ends = phh.finishing_stacks.iter().flatten().zip(table.hand.stacks());
    if ends.into_iter().any(|(end, &stack)| end.is_some_and(|end| phh.scale.fine(end) != fine(stack))) {
        return Err(Difference::new(
            "actions",
            table.awaited(),
            "their end, though the hand has finishing stacks",
        ));
    }
    Ok(Outcome { remark: Some(Remark::Unfinished), nets: None })
}

fn wrong_stacks(phh: &PhhHand, ends: &[Option<Amount>], stacks: &[Chips]) -> Difference {
    let list = |show: &dyn Fn(Amount, Chips) -> String| {
        let items = ends
            .iter()
            .zip(stacks)
            .map(|(end, &stack)| end.map_or_else(|| "inf".to_owned(), |end| show(end, stack)));
        format!("[{}]", items.collect::<Vec<_>>().join(", "))
    };
    Difference::new(
        "finishing_stacks",
        list(&|_, stack| phh.scale.show(stack)),
        list(&|end, _| end.to_string()),
    )
}

fn fine(chips: Chips) -> i128 {
    i128::from(chips.0) * FINE
}
