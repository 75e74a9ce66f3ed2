//! Checking a PHH hand's result. Amounts here are in thousandths of a chip.

use holdem_sdk::Chips;

use super::Outcome;
use super::table::{Claim, Table};
use crate::records::logged_hand::Difference;
use crate::records::phh::{Amount, FINE, PhhHand};
use crate::rules::{Hand, PerPlayer, Pots};

/// Beyond this many ways to rank unknown hands, only what holds for all of them is checked.
const MAX_RANKINGS: usize = 5_000;

/// A finishing stack that the file gives.
#[derive(Clone, Copy)]
struct End {
    fine: i128,
    written: Amount,
}

/// A hand whose betting is over, and what its file says of the result.
struct Payout<'a> {
    phh: &'a PhhHand,
    hand: &'a Hand,
    pots: Pots,
    /// By player.
    ends: PerPlayer<Option<End>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Raked,
    Exact,
}

pub(super) fn check(phh: &PhhHand, table: &Table) -> Result<Outcome, Difference> {
    if !table.is_over() {
        return unfinished(phh, table);
    }
    let (hand, claims) = (&table.hand, table.claims());
    let contenders: PerPlayer<usize> =
        hand.live().filter(|&player| !matches!(claims[player], Claim::Mucked(_))).collect();
    let unknown: PerPlayer<usize> = contenders
        .iter()
        .copied()
        .filter(|&player| claims[player] == Claim::Unknown && contenders.len() > 1)
        .collect();

    let payout = Payout::new(phh, hand);
    let stacks = hand.award(&payout.pots, &claims);
    let fit =
        if unknown.is_empty() { payout.fit(&claims, &stacks) } else { payout.best_fit(&claims, &unknown) };
    let fit = fit.ok_or_else(|| payout.difference(&stacks))?;
    let net = |player: usize| {
        let settled = (unknown.is_empty() || hand.folded()[player]).then(|| fine(stacks[player]));
        Some(payout.ends[player].map(|end| end.fine).or(settled)? - fine(phh.setup.players[player].stack))
    };
    let nets = (0..stacks.len()).map(net).collect();
    Ok(Outcome {
        is_raked: fit == Fit::Raked,
        has_unknown_cards: !unknown.is_empty(),
        is_unfinished: false,
        nets,
        ..Outcome::default()
    })
}

impl<'a> Payout<'a> {
    /// Where a finishing stack is not known, `winnings` stand in for it.
    fn new(phh: &'a PhhHand, hand: &'a Hand) -> Self {
        let mut payout = Self { phh, hand, pots: hand.pots(), ends: PerPlayer::new() };
        let end = |player: usize| match (payout.finishing_stack(player), &phh.winnings) {
            (Some(written), _) => Some(End { fine: phh.scale.fine(written), written }),
            (None, Some(winnings)) => Some(End {
                fine: payout.kept(player) + phh.scale.fine(winnings[player]),
                written: winnings[player],
            }),
            (None, None) => None,
        };
        payout.ends = (0..phh.players.len()).map(end).collect();
        payout
    }

    fn finishing_stack(&self, player: usize) -> Option<Amount> {
        self.phh.finishing_stacks.as_ref()?[player]
    }

    /// A player's stack if they win nothing.
    fn kept(&self, player: usize) -> i128 {
        let uncalled = self.pots.uncalled.filter(|&(bettor, _)| bettor == player);
        fine(self.hand.stacks()[player] + uncalled.map_or(Chips::ZERO, |(_, chips)| chips))
    }

    fn given(&self) -> impl Iterator<Item = (usize, End)> {
        self.ends.iter().enumerate().filter_map(|(player, end)| Some((player, (*end)?)))
    }

    /// How the file's result agrees with `stacks`, which is what the rules make of `ranks`.
    fn fit<R: Ord>(&self, ranks: &[R], stacks: &[Chips]) -> Option<Fit> {
        if self.given().all(|(player, end)| end.fine == fine(stacks[player])) {
            return Some(Fit::Exact);
        }
        // The player's stack if each pot that they share is split by `share`.
        let split = |player: usize, share: fn(i128, i128) -> i128| {
            let pots = self.pots.pots.iter().map(|pot| (fine(pot.chips), self.hand.winners(pot, ranks)));
            let won = pots
                .filter(|(_, winners)| winners.contains(&player))
                .map(|(chips, winners)| share(chips, winners.len() as i128));
            self.kept(player) + won.sum::<i128>()
        };
        let is_in_fractions =
            |(player, end): (usize, End)| match split(player, |chips, winners| chips / winners) {
                whole if whole % FINE == 0 => end.fine == whole,
                exact => {
                    !end.written.is_whole()
                        && (end.fine - exact).abs() <= self.phh.scale.last_place(end.written) / 2 + 1
                }
            };
        if self.given().all(is_in_fractions) {
            return Some(Fit::Exact);
        }
        let most = |player| split(player, |chips, winners| (chips / FINE + winners - 1) / winners * FINE);
        let only_winners_are_short =
            self.given().all(|(player, end)| (self.kept(player)..=most(player)).contains(&end.fine));
        (self.phh.is_cash && only_winners_are_short && self.shortfall(stacks) > 0).then_some(Fit::Raked)
    }

    /// Tries each way in which the `unknown` hands could rank among the others.
    fn best_fit(&self, claims: &[Claim], unknown: &[usize]) -> Option<Fit> {
        let mut known: PerPlayer<Claim> =
            self.hand.live().map(|player| claims[player]).filter(|claim| *claim > Claim::Unknown).collect();
        known.sort();
        // Known hands stand so far apart that the unknown ones fit between them in any order.
        let spacing = unknown.len() + 1;
        let levels = (known.len() + 1) * spacing;
        let rank = |&claim: &Claim| match claim {
            Claim::Mucked(order) => (false, order),
            _ => (true, known.partition_point(|&other| other <= claim) * spacing),
        };
        let mut ranks: PerPlayer<_> = claims.iter().map(rank).collect();
        let Some(rankings) =
            levels.checked_pow(unknown.len() as u32).filter(|&rankings| rankings <= MAX_RANKINGS)
        else {
            return self.rough_fit(&self.hand.award(&self.pots, claims));
        };
        let try_ranking = |mut ranking: usize| {
            for &player in unknown {
                (ranks[player].1, ranking) = (ranking % levels, ranking / levels);
            }
            self.fit(&ranks, &self.hand.award(&self.pots, &ranks))
        };
        (0..rankings).filter_map(try_ranking).max()
    }

    /// Whoever won: nobody loses more than they paid, folding wins nothing, and no chips are made.
    fn rough_fit(&self, stacks: &[Chips]) -> Option<Fit> {
        let winnings = self.given().map(|(player, end)| (player, end.fine - self.kept(player)));
        let possible = winnings
            .map(|(player, won)| (won == 0 || (won > 0 && !self.hand.folded()[player])).then_some(won));
        let within_the_pot = possible.sum::<Option<i128>>()? <= fine(self.pots.total());
        match self.shortfall(stacks) {
            _ if !within_the_pot => None,
            shortfall if shortfall == 0 || self.hand.live().any(|player| self.ends[player].is_none()) => {
                Some(Fit::Exact)
            }
            _ => self.phh.is_cash.then_some(Fit::Raked),
        }
    }

    fn shortfall(&self, stacks: &[Chips]) -> i128 {
        self.given().map(|(player, end)| fine(stacks[player]) - end.fine).sum()
    }

    fn difference(&self, stacks: &[Chips]) -> Difference {
        let uses_winnings = self.given().any(|(player, _)| self.finishing_stack(player).is_none());
        let item =
            |(player, &stack): (usize, &Chips)| match (self.finishing_stack(player), &self.phh.winnings) {
                (_, Some(winnings)) if uses_winnings => (
                    self.phh.scale.show(stack - Chips((self.kept(player) / FINE) as u64)),
                    winnings[player].to_string(),
                ),
                (Some(written), _) => (self.phh.scale.show(stack), written.to_string()),
                _ => ("inf".to_owned(), "inf".to_owned()),
            };
        let (expected, found): (Vec<_>, Vec<_>) = stacks.iter().enumerate().map(item).unzip();
        let field = if uses_winnings { "winnings" } else { "finishing_stacks" };
        Difference::new(
            field,
            format_args!("[{}]", expected.join(", ")),
            format_args!("[{}]", found.join(", ")),
        )
    }
}

/// A hand that stops early can give only the stacks as they then stood.
fn unfinished(phh: &PhhHand, table: &Table) -> Result<Outcome, Difference> {
    let mut ends = phh.finishing_stacks.iter().flatten().zip(table.hand.stacks());
    if ends.any(|(end, &stack)| end.is_some_and(|end| phh.scale.fine(end) != fine(stack))) {
        return Err(Difference::new(
            "actions",
            table.awaited(),
            "no more, in a hand that has finishing stacks",
        ));
    }
    Ok(Outcome {
        is_raked: false,
        has_unknown_cards: false,
        is_unfinished: true,
        nets: None,
        ..Outcome::default()
    })
}

fn fine(chips: Chips) -> i128 {
    i128::from(chips.0) * FINE
}
