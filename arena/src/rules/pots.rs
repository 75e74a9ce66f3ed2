//! Cutting the chips into a main pot and side pots, and paying them out.

use holdem_sdk::Chips;

use super::{Hand, PerPlayer};

/// The chips of a hand, divided by who can win them.
#[derive(Clone, Debug)]
pub(crate) struct Pots {
    /// The main pot first.
    pub pots: PerPlayer<Pot>,
    /// Who paid more than anyone matched, and by how much.
    pub uncalled: Option<(usize, Chips)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pot {
    pub chips: Chips,
    /// The live players who paid this much in all can win it.
    stake: Chips,
}

impl Pots {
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
    #[inline]
    pub fn pots(&self) -> Pots {
        let paid = self.paid();
        let uncalled = self.uncalled();
        let mut left = self.pot() - uncalled.map_or(Chips::ZERO, |(_, chips)| chips);
        let matched = |player: usize| match uncalled {
            Some((bettor, chips)) if bettor == player => paid[player] - chips,
            _ => paid[player],
        };
        let stakes = self.live().map(matched);

        let mut pots = PerPlayer::new();
        let mut next = stakes.clone().min();
        while let Some(stake) = next {
            next = stakes.clone().filter(|&other| other > stake).min();
            // Cutting off what lies above leaves dead antes in the main pot, and leaves in the
            // last pot whatever folded players paid beyond every live one.
            let above = match next {
                Some(_) => (0..paid.len()).map(|player| matched(player).saturating_sub(stake)).sum(),
                None => Chips::ZERO,
            };
            pots.push(Pot { chips: left - above, stake });
            left = above;
        }
        Pots { pots, uncalled }
    }

    /// The stacks once each pot has gone to the highest `ranks` among those who can win it.
    #[inline]
    pub fn award<R: Ord>(&self, pots: &Pots, ranks: &[R]) -> PerPlayer<Chips> {
        let mut stacks: PerPlayer<Chips> = self.stacks().iter().copied().collect();
        if let Some((player, chips)) = pots.uncalled {
            stacks[player] += chips;
        }
        for (player, share) in pots.pots.iter().flat_map(|pot| self.shares(pot, ranks)) {
            stacks[player] += share;
        }
        let in_play = self.stacks().iter().copied().sum::<Chips>() + self.pot();
        assert_eq!(stacks.iter().copied().sum::<Chips>(), in_play, "chips were made or lost");
        stacks
    }

    /// Who gets how much of `pot`. Odd chips go one each from player 1 on.
    #[inline]
    pub fn shares<R: Ord>(&self, pot: &Pot, ranks: &[R]) -> impl Iterator<Item = (usize, Chips)> + use<R> {
        let winners = self.winners(pot, ranks);
        let (share, odd_chips) = (pot.chips / winners.len() as u64, pot.chips.0 % winners.len() as u64);
        (0..).zip(winners).map(move |(nth, player)| (player, share + Chips((nth < odd_chips).into())))
    }

    /// Who shares `pot`, in player order.
    #[inline]
    pub fn winners<R: Ord>(&self, pot: &Pot, ranks: &[R]) -> PerPlayer<usize> {
        let contenders = self.live().filter(|&player| self.paid()[player] >= pot.stake);
        let best = contenders.clone().map(|player| &ranks[player]).max();
        contenders.filter(|&player| Some(&ranks[player]) == best).collect()
    }

    #[inline]
    fn uncalled(&self) -> Option<(usize, Chips)> {
        let paid = self.paid();
        let bettor = self.live().max_by_key(|&player| paid[player])?;
        let matched = (0..paid.len()).filter(|&player| player != bettor).map(|player| paid[player]).max()?;
        (paid[bettor] > matched).then(|| (bettor, paid[bettor] - matched))
    }
}
