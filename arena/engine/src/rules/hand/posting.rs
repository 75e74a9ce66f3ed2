//! Starting a hand: the antes and blinds, and who is due first.

use holdem_sdk::host::{Level, TableState};
use holdem_sdk::{Chips, Street};

use super::Hand;
use crate::rules::betting::BettingRound;
use crate::rules::player_set::PlayerSet;
use crate::rules::{Setup, Structure, blind_positions};

impl Hand {
    /// Posts the forced bets. If that leaves nobody with a choice, the betting is already over.
    pub fn new(setup: &Setup) -> Self {
        let mut hand = Self::blank(setup.structure);
        (hand.min_bets, hand.allows_idle_raises) = (setup.min_bets, setup.allows_idle_raises);
        hand.deal_in(setup.players.iter().map(|entry| entry.stack));
        hand.unposted = setup.dead_blind;
        for (player, entry) in setup.players.iter().enumerate() {
            let ante = hand.take(player, entry.ante);
            hand.paid[player] = if setup.antes_are_dead { Chips::ZERO } else { ante };
            hand.post_blind(player, entry.blind);
            hand.take(player, entry.dead_ante);
        }
        let opening = setup.players.iter().map(|entry| entry.blind).max().unwrap_or_default();
        hand.open(opening, setup.opener.index());
        hand
    }

    /// Without players, for [`Self::start`] to fill.
    #[inline(always)]
    pub fn blank(structure: Structure) -> Self {
        let (stacks, bets, folded) = Default::default();
        let [live, able, waiting, acted, deep, raisers] = Default::default();
        Self {
            structure,
            min_bets: Default::default(),
            allows_idle_raises: false,
            players: 0,
            state: TableState { street: Street::Preflop, pot: Chips::ZERO, stacks, bets, folded },
            paid: Default::default(),
            unposted: Chips::ZERO,
            live,
            able,
            waiting,
            acted,
            deep,
            raisers,
            round: BettingRound::open(structure, Chips::ZERO, Chips::ZERO),
            aggressor: None,
            raises: 0,
            turn: None,
        }
    }

    /// Makes a blank hand what [`Self::new`] makes of [`Setup::new`], in half the time.
    pub fn start(&mut self, level: &Level, stacks: &[Chips], dead_small_blind: bool) {
        assert_eq!(self.players, 0, "a hand is started twice");
        self.min_bets = self.structure.min_bets(level.big_blind);
        self.deal_in(stacks.iter().copied());
        if level.ante > Chips::ZERO {
            (0..self.players).for_each(|player| self.paid[player] = self.take(player, level.ante));
        }
        let (small, big) = blind_positions(self.players, dead_small_blind);
        let mut opening = level.big_blind;
        match small {
            Some(small) => {
                self.post_blind(small, level.small_blind);
                opening = opening.max(level.small_blind);
            }
            None => self.unposted = level.small_blind,
        }
        self.post_blind(big, level.big_blind);
        self.take(big, level.big_blind_ante);
        self.open(opening, big + 1);
    }

    #[inline(always)]
    fn deal_in(&mut self, stacks: impl ExactSizeIterator<Item = Chips>) {
        self.players = stacks.len();
        assert!(self.players >= 2, "a hand takes two players");
        for (place, stack) in self.state.stacks[..self.players].iter_mut().zip(stacks) {
            assert!(stack > Chips::ZERO, "a player without chips is dealt in");
            *place = stack;
        }
        self.live = PlayerSet::first(self.players);
        self.able = self.live;
    }

    #[inline(always)]
    fn post_blind(&mut self, player: usize, blind: Chips) {
        self.bet(player, blind);
        self.unposted += blind - self.state.bets[player];
    }

    /// `opening` is the largest nominal blind.
    #[inline(always)]
    fn open(&mut self, opening: Chips, opener: usize) {
        self.round = BettingRound::open(self.structure, self.min_bets[0], opening);
        self.face_new_bet();
        self.advance(opener);
    }
}
