//! Cutting the chips into a main pot and side pots, and paying them out.

use std::hint::select_unpredictable;

use holdem_sdk::Chips;

use super::player_set::PlayerSet;
use super::{Hand, PerPlayer};

/// The chips of a hand, divided by who can win them.
#[derive(Clone, Debug, Default)]
pub struct Pots {
    /// The main pot first.
    pub pots: PerPlayer<Pot>,
    /// Who paid more than anyone matched, and by how much.
    pub uncalled: Option<(usize, Chips)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pot {
    pub chips: Chips,
    contenders: PlayerSet,
}

impl Pots {
    #[inline]
    pub fn total(&self) -> Chips {
        self.pots.iter().map(|pot| pot.chips).sum()
    }

    /// What hand histories call the pot at `index`.
    pub fn name_of(&self, index: usize) -> String {
        match (index, self.pots.len()) {
            (_, 1) => "pot".to_owned(),
            (0, _) => "main pot".to_owned(),
            (_, 2) => "side pot".to_owned(),
            _ => format!("side pot-{index}"),
        }
    }
}

impl Hand {
    /// The pots as they would stand if no more were bet.
    pub fn pots(&self) -> Pots {
        let mut pots = Pots::default();
        self.cut_into(&mut pots);
        pots
    }

    /// `pots` starts empty.
    #[inline(always)]
    pub(super) fn cut_into(&self, pots: &mut Pots) {
        // Most showdowns are between players who paid alike, for one pot.
        let mut stakes = self.live().map(|player| self.paid()[player]);
        if self.live_set().has_several()
            && stakes.next().is_some_and(|first| stakes.all(|stake| stake == first))
        {
            return pots.pots.push(Pot { chips: self.pot(), contenders: self.live_set() });
        }
        let (paid, (highest, uncalled)) = (self.paid(), self.matched_and_uncalled());
        let matched = |player: usize| paid[player].min(highest);
        pots.uncalled = uncalled;
        let mut left = self.pot() - uncalled.map_or(Chips::ZERO, |(_, chips)| chips);
        let mut contenders = self.live_set();
        loop {
            let stake = contenders.map(|player| paid[player]).fold(highest, Chips::min);
            let deeper = match stake < highest {
                true => contenders.such_that(|player| matched(player) > stake),
                false => PlayerSet::default(),
            };
            // Cutting off what lies above leaves dead antes in the main pot, and leaves in the
            // last pot whatever folded players paid beyond every live one.
            if deeper.is_empty() {
                return pots.pots.push(Pot { chips: left, contenders });
            }
            let above = (0..paid.len()).map(|player| matched(player).saturating_sub(stake)).sum();
            pots.pots.push(Pot { chips: left - above, contenders });
            (left, contenders) = (above, deeper);
        }
    }

    /// `stacks` starts as the hand's own.
    #[inline(always)]
    pub(super) fn pay_out<R: Ord>(&self, pots: &Pots, ranks: &[R], stacks: &mut [Chips]) {
        if let Some((player, chips)) = pots.uncalled {
            stacks[player] += chips;
        }
        for pot in &pots.pots {
            self.shares(pot, ranks).for_each(|(player, share)| stacks[player] += share);
        }
        let gains = stacks.iter().zip(self.stacks()).map(|(&after, &before)| after - before);
        assert_eq!(gains.sum::<Chips>(), self.pot(), "chips were made or lost");
    }

    /// Who gets how much of `pot`. Odd chips go one each from player 1 on.
    #[inline(always)]
    pub fn shares<R: Ord>(&self, pot: &Pot, ranks: &[R]) -> impl Iterator<Item = (usize, Chips)> + use<R> {
        let winners = pot.winners(ranks);
        let (share, odd_chips) = (pot.chips / winners.len() as u64, pot.chips.0 % winners.len() as u64);
        (0..).zip(winners).map(move |(nth, player)| (player, share + Chips((nth < odd_chips).into())))
    }

    /// Who shares `pot`, in player order.
    pub fn winners<R: Ord>(&self, pot: &Pot, ranks: &[R]) -> PerPlayer<usize> {
        pot.winners(ranks).collect()
    }

    /// The most that anyone has in the pots, and who paid how much beyond that.
    #[inline]
    fn matched_and_uncalled(&self) -> (Chips, Option<(usize, Chips)>) {
        let (mut most, mut second) = (Chips::ZERO, Chips::ZERO);
        for &paid in self.paid() {
            (most, second) = (most.max(paid), second.max(most.min(paid)));
        }
        match (most > second).then(|| self.live().find(|&player| self.paid()[player] == most)).flatten() {
            Some(bettor) => (second, Some((bettor, most - second))),
            None => (most, None),
        }
    }
}

impl Pot {
    #[inline(always)]
    fn winners<R: Ord>(&self, ranks: &[R]) -> PlayerSet {
        let mut contenders = self.contenders;
        let first = contenders.next().expect("every pot can be won");
        let (mut best, mut winners) = (&ranks[first], PlayerSet::of(first));
        // No branch, since the cards would make it hard to predict.
        for player in contenders {
            let (rank, alone) = (&ranks[player], PlayerSet::of(player));
            winners = select_unpredictable(rank == best, winners.with(alone), winners);
            winners = select_unpredictable(rank > best, alone, winners);
            best = select_unpredictable(rank > best, rank, best);
        }
        winners
    }
}
