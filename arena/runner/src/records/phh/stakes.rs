//! PHH's antes, blinds and straddles, turned into the start of a hand.

use holdem_engine::rules::{self, PerPlayer, Setup, Structure};
use holdem_sdk::{Chips, Position};

use super::{Amount, DecimalsPerChip};
use crate::error::{Error, Result};

/// Stands in for `inf`. It is more than anyone can lose, and ten of them still add up.
const UNKNOWN_STACK: Chips = Chips(100_000_000_000_000_000);

/// The amounts that a hand starts from, in player order.
pub(super) struct Stakes<'a> {
    pub scale: DecimalsPerChip,
    pub structure: Structure,
    pub min_bets: [Amount; 2],
    pub stacks: &'a [Option<Amount>],
    pub antes: PerPlayer<Amount>,
    pub blinds: PerPlayer<Amount>,
    pub big_blind_ante: Option<Amount>,
    pub dead_blind: Option<Amount>,
}

impl Stakes<'_> {
    /// The setup, and the size of the big blind.
    pub fn setup(&self, trims_antes: bool) -> Result<(Setup, Chips)> {
        let chips = |amount: Amount| {
            self.scale.chips(amount).ok_or_else(|| Error::input("an amount is over the limit of 10^15 chips"))
        };
        let mut players = PerPlayer::new();
        for ((stack, &ante), &blind) in self.stacks.iter().zip(&self.antes).zip(&self.blinds) {
            let stack = stack.map_or(Ok(UNKNOWN_STACK), chips)?;
            players.push(rules::StackAndForcedBets {
                stack,
                ante: chips(ante)?,
                blind: chips(blind)?,
                dead_ante: Chips::ZERO,
            });
        }
        let min_bets = [chips(self.min_bets[0])?, chips(self.min_bets[1])?];
        if min_bets.contains(&Chips::ZERO) || players.iter().any(|player| player.stack == Chips::ZERO) {
            return Err(Error::input("the starting stacks and the smallest bet must be more than 0"));
        }
        // A negative blind is a late post, which does not move the first to act. Of equal blinds the
        // later one is last to act, but heads-up the big blind is player 1.
        let (count, posted) = (players.len(), |index: usize| {
            if self.blinds[index].is_negative() { Chips::ZERO } else { players[index].blind }
        });
        let last = (0..count)
            .max_by_key(|&index| (posted(index), if count == 2 { 1 - index } else { index }))
            .unwrap_or(0);
        let opener = if posted(last) == Chips::ZERO { 0 } else { (last + 1) % count };
        let lacks_small_blind = count > 2 && posted(1) == Chips::ZERO;
        let big = if lacks_small_blind || count == 2 { 0 } else { 1 };
        let big_blind =
            Some(posted(0).max(posted(1))).filter(|&blind| blind > Chips::ZERO).unwrap_or(min_bets[0]);
        let assumed_dead_blind = if lacks_small_blind { posted(0) / 2 } else { Chips::ZERO };

        let antes: PerPlayer<usize> = (0..count).filter(|&index| players[index].ante > Chips::ZERO).collect();
        let table_ante = match (self.big_blind_ante, &antes[..]) {
            (Some(amount), _) => Some((big, chips(amount)?.min(players[big].ante))),
            (None, &[payer]) if !trims_antes => Some((payer, players[payer].ante)),
            _ => None,
        };
        if let Some((payer, ante)) = table_ante {
            players[payer].ante -= ante;
            players[payer].dead_ante = ante;
        }
        let setup = Setup {
            structure: self.structure,
            min_bets,
            players,
            opener: Position::from_index(opener),
            dead_blind: self.dead_blind.map_or(Ok(assumed_dead_blind), chips)?,
            antes_are_dead: !trims_antes && table_ante.is_none(),
            allows_idle_raises: true,
        };
        Ok((setup, big_blind))
    }
}
