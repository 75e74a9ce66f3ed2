//! Checking a PHH hand's result. Amounts here are in thousandths of a chip.

use std::cell::OnceCell;

use holdem_engine::rules::PerPlayer;
use holdem_sdk::{Action, Chips, Strength};
use num_integer::gcd;

use super::PhhHandOutcome;
use super::cards::{PotClaim, ShowdownStatus};
use super::pokerkit::OtherRule;
use super::pot_split::PotSplit;
use super::table::PhhTable;
use crate::records::difference::Difference;
use crate::records::phh::{Amount, FINE, PhhHand};

/// Beyond this many ways to rank unknown hands, only what holds for all of them is checked.
const MAX_RANKINGS: usize = 5_000;
/// Real chips and coins are worth one of these, times a power of ten.
const DENOMINATIONS: [u64; 4] = [1, 2, 5, 25];

/// A finishing stack that the file gives.
#[derive(Clone, Copy)]
struct RecordedStack {
    fine: i128,
    written: Amount,
}

/// A hand whose betting is over, and what its file says of the result.
struct Payout<'a> {
    phh: &'a PhhHand,
    table: &'a PhhTable<'a>,
    split: PotSplit<'a>,
    /// By player.
    ends: PerPlayer<Option<RecordedStack>>,
    smallest_chips: OnceCell<Vec<u64>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PayoutMatch {
    Raked,
    Exact,
}

pub(super) fn check(phh: &PhhHand, table: &PhhTable<'_>) -> Result<PhhHandOutcome, Difference> {
    if !table.is_over() {
        return unfinished(phh, table);
    }
    let folded = table.hand.folded();
    let claims = table.cards.claims(folded, table.rules.contains(&OtherRule::PartlyShownHand));
    let mut payout = Payout::new(phh, table);
    let unknown = payout.unknown_hands(&claims);
    let stacks = payout.stacks(&claims);
    let fit_of = |payout: &Payout<'_>| match unknown.is_empty() {
        true => payout.fit(&claims, &stacks),
        false => payout.best_fit(&claims, &unknown),
    };
    let fit =
        fit_of(&payout).or_else(|| payout.take_uncalled_bet_from_winnings().and_then(|()| fit_of(&payout)));
    let fit = fit.ok_or_else(|| payout.difference(&stacks))?;
    let net = |player: usize| {
        let settled = (unknown.is_empty() || folded[player]).then(|| fine(stacks[player]));
        Some(payout.ends[player].map(|end| end.fine).or(settled)? - fine(phh.setup.players[player].stack))
    };
    let nets = (0..stacks.len()).map(net).collect();
    Ok(PhhHandOutcome {
        is_raked: fit == PayoutMatch::Raked,
        has_unknown_cards: !unknown.is_empty(),
        nets,
        ..PhhHandOutcome::default()
    })
}

impl<'a> Payout<'a> {
    /// Where a finishing stack is not known, `winnings` stand in for it.
    fn new(phh: &'a PhhHand, table: &'a PhhTable<'a>) -> Self {
        let split = PotSplit::new(&table.hand);
        let mut payout = Self { phh, table, split, ends: PerPlayer::new(), smallest_chips: OnceCell::new() };
        let end = |player: usize| match (payout.finishing_stack(player), &phh.winnings) {
            (Some(written), _) => Some(RecordedStack { fine: phh.scale.fine(written), written }),
            (None, Some(winnings)) => Some(RecordedStack {
                fine: payout.kept(player) + phh.scale.fine(winnings[player]),
                written: winnings[player],
            }),
            (None, None) => None,
        };
        payout.ends = (0..phh.players.len()).map(end).collect();
        payout
    }

    /// Some sites count an uncalled bet in `winnings`. `None` if that would change nothing.
    fn take_uncalled_bet_from_winnings(&mut self) -> Option<()> {
        let (bettor, chips) =
            self.split.pots.uncalled.filter(|&(bettor, _)| self.finishing_stack(bettor).is_none())?;
        self.ends[bettor].as_mut()?.fine -= fine(chips);
        Some(())
    }

    fn finishing_stack(&self, player: usize) -> Option<Amount> {
        self.phh.finishing_stacks.as_ref()?[player]
    }

    fn kept(&self, player: usize) -> i128 {
        fine(self.split.kept(player))
    }

    fn given(&self) -> impl Iterator<Item = (usize, RecordedStack)> {
        self.ends.iter().enumerate().filter_map(|(player, end)| Some((player, (*end)?)))
    }

    /// The board and the player of each unknown hand that could decide a pot.
    fn unknown_hands(&self, claims: &[PerPlayer<PotClaim>]) -> Vec<(usize, usize)> {
        let standings: PerPlayer<ShowdownStatus> = claims[0].iter().map(|claim| claim.standing).collect();
        let rivals = self.split.pots.pots.iter().map(|pot| self.table.hand.winners(pot, &standings));
        let contests: PerPlayer<_> = rivals.filter(|rivals| rivals.len() > 1).collect();
        let hands =
            (0..claims.len()).flat_map(|board| self.table.hand.live().map(move |player| (board, player)));
        hands
            .filter(|&(board, player)| claims[board][player].strength.is_none())
            .filter(|(_, player)| contests.iter().any(|rivals| rivals.contains(player)))
            .collect()
    }

    /// What the rules make of `ranks`, which are by board and then by player.
    fn stacks<R: Ord>(&self, ranks: &[PerPlayer<R>]) -> PerPlayer<Chips> {
        match self.table.rules.contains(&OtherRule::OddChips) {
            true => self.split.stacks_with_odd_chips_together(ranks),
            false => self.split.stacks(ranks, 1),
        }
    }

    /// What the table's smallest chip may be worth: every stack and bet must be made of it.
    fn smallest_chips(&self) -> &[u64] {
        self.smallest_chips.get_or_init(|| {
            if self.phh.is_from_arena {
                return vec![1];
            }
            let posts = self
                .phh
                .setup
                .players
                .iter()
                .flat_map(|entry| [entry.stack, entry.ante, entry.blind, entry.dead_ante]);
            let raises = self.table.moves.iter().filter_map(|played| match played.action() {
                Action::RaiseTo(total) => Some(total),
                _ => None,
            });
            let common = posts.chain(raises).fold(0, |common, chips| gcd(common, chips.0));
            let powers = (0..=common.ilog10()).map(|power| 10_u64.pow(power));
            let chips = powers.flat_map(|power| DENOMINATIONS.map(|worth| worth * power));
            chips.filter(|chip| common % chip == 0).collect()
        })
    }

    /// How the file's result agrees with `stacks`, which is what the rules make of `ranks`.
    fn fit<R: Ord>(&self, ranks: &[PerPlayer<R>], stacks: &[Chips]) -> Option<PayoutMatch> {
        let are_given = |stacks: &[Chips]| self.given().all(|(player, end)| end.fine == fine(stacks[player]));
        let is_in_fractions = |(player, end): (usize, RecordedStack)| match self.kept(player)
            + self.split.exact_winnings(ranks, player)
        {
            whole if whole % FINE == 0 => end.fine == whole,
            exact => {
                !end.written.is_whole()
                    && (end.fine - exact).abs() <= self.phh.scale.last_place(end.written) / 2 + 1
            }
        };
        if are_given(stacks)
            || self.given().all(is_in_fractions)
            || self
                .smallest_chips()
                .iter()
                .any(|&chip| chip > 1 && are_given(&self.split.stacks(ranks, chip)))
        {
            return Some(PayoutMatch::Exact);
        }
        let only_winners_are_short = |&chip: &u64| {
            self.given().all(|(player, end)| {
                let won = end.fine - self.kept(player);
                let is_payable = chip == 1 || won % fine(Chips(chip)) == 0;
                is_payable && (0..=fine(self.split.most_winnings(ranks, player, chip))).contains(&won)
            })
        };
        let is_short = self.phh.is_cash && self.shortfall(stacks) > 0;
        (is_short && self.smallest_chips().iter().any(only_winners_are_short)).then_some(PayoutMatch::Raked)
    }

    /// Tries each way in which the `unknown` hands could rank among the others.
    fn best_fit(&self, claims: &[PerPlayer<PotClaim>], unknown: &[(usize, usize)]) -> Option<PayoutMatch> {
        let known_on = |claims: &PerPlayer<PotClaim>| -> PerPlayer<Strength> {
            self.table.hand.live().filter_map(|player| claims[player].strength).collect()
        };
        // Known hands stand so far apart that the unknown ones fit between them in any order.
        let spacing = unknown.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0) + 1;
        let levels = (claims.iter().map(|claims| known_on(claims).len()).max().unwrap_or(0) + 1) * spacing;
        let ranks_on = |claims: &PerPlayer<PotClaim>| {
            let known = known_on(claims);
            let at_most =
                |claim: &PotClaim| known.iter().filter(|&&other| Some(other) <= claim.strength).count();
            claims.iter().map(|claim| (claim.standing, at_most(claim) * spacing)).collect()
        };
        let mut ranks: Vec<PerPlayer<_>> = claims.iter().map(ranks_on).collect();
        let Some(rankings) =
            levels.checked_pow(unknown.len() as u32).filter(|&rankings| rankings <= MAX_RANKINGS)
        else {
            return self.rough_fit(&self.stacks(claims));
        };
        let mut best = None;
        for mut ranking in 0..rankings {
            for &(board, player) in unknown {
                ranks[board][player].1 = ranking % levels;
                ranking /= levels;
            }
            best = best.max(self.fit(&ranks, &self.stacks(&ranks)));
            if best == Some(PayoutMatch::Exact) {
                break;
            }
        }
        best
    }

    /// Whoever won: nobody loses more than they paid, folding wins nothing, and no chips are made.
    fn rough_fit(&self, stacks: &[Chips]) -> Option<PayoutMatch> {
        let hand = &self.table.hand;
        let winnings = self.given().map(|(player, end)| (player, end.fine - self.kept(player)));
        let possible =
            winnings.map(|(player, won)| (won == 0 || (won > 0 && !hand.folded()[player])).then_some(won));
        let within_the_pot = possible.sum::<Option<i128>>()? <= fine(self.split.pots.total());
        match self.shortfall(stacks) {
            _ if !within_the_pot => None,
            shortfall if shortfall == 0 || hand.live().any(|player| self.ends[player].is_none()) => {
                Some(PayoutMatch::Exact)
            }
            _ => self.phh.is_cash.then_some(PayoutMatch::Raked),
        }
    }

    fn shortfall(&self, stacks: &[Chips]) -> i128 {
        self.given().map(|(player, end)| fine(stacks[player]) - end.fine).sum()
    }

    fn difference(&self, stacks: &[Chips]) -> Difference {
        let uses_winnings = self.given().any(|(player, _)| self.finishing_stack(player).is_none());
        let item =
            |(player, &stack): (usize, &Chips)| match (self.finishing_stack(player), &self.phh.winnings) {
                (_, Some(winnings)) if uses_winnings => {
                    (self.phh.scale.show(stack - self.split.kept(player)), winnings[player].to_string())
                }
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

/// A hand that stops early can give only the stacks as they then stood. It may not stop within a further
/// board, or else any card too many would pass for the start of one.
fn unfinished(phh: &PhhHand, table: &PhhTable<'_>) -> Result<PhhHandOutcome, Difference> {
    if table.cards.is_run_again() {
        return Err(Difference::new("actions", table.awaited(), "an incomplete further board"));
    }
    let mut ends = phh.finishing_stacks.iter().flatten().zip(table.hand.stacks());
    if ends.any(|(end, &stack)| end.is_some_and(|end| phh.scale.fine(end) != fine(stack))) {
        return Err(Difference::new(
            "actions",
            table.awaited(),
            "no more actions, although the hand has finishing stacks",
        ));
    }
    Ok(PhhHandOutcome { is_unfinished: true, ..PhhHandOutcome::default() })
}

fn fine(chips: Chips) -> i128 {
    i128::from(chips.0) * FINE
}
