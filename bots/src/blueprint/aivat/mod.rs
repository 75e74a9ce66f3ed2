//! What a hand against `blueprint` was worth to its opponent, with most of the luck taken out.
//!
//! This is AIVAT (Burch, Schmid, Moravčík, Morrill and Bowling, 2018) with one known strategy. A state is what the
//! opponent can see. The strategy gives the range that `blueprint` has there, and so the exact probability of each of
//! its actions and of each card. Each such step is corrected by the mean value of what could have followed, minus the
//! value of what did. That has a mean of zero whatever the values are, so poor values cost precision and never bias.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use holdem_sdk::equity::{for_each_draw, ways_to_draw};
use holdem_sdk::{Card, CardSet, Chips, Move, Range, Rng};

use super::buckets::RankedBoard;
use super::tracker::Tracker;
use super::translation::Stage;
use super::values::{ValueLayout, equity_bin, value_of};
use super::{HandRules, STRATEGY};

/// How many deals of the next street are valued. That is all the turns and rivers, and a sample of the flops.
const DEALS: usize = 48;

static VALUES: &[u8] = include_bytes!("../../../tables/blueprint-values.bin");
static LAYOUT: LazyLock<ValueLayout> = LazyLock::new(|| {
    let layout = ValueLayout::new(&STRATEGY.file.tree);
    assert_eq!(VALUES.len(), layout.size(), "the values are for another tree");
    layout
});

/// A whole hand against `blueprint`, whose own cards are not needed.
pub struct OpponentsHand<'a> {
    /// The betting structure and the blinds.
    pub rules: HandRules,
    /// Before the blinds, in player order.
    pub stacks: &'a [Chips],
    /// The opponent's place in that order.
    pub player: usize,
    /// The opponent's cards.
    pub hole: [Card; 2],
    /// As far as it was dealt.
    pub board: &'a [Card],
    /// All the actions.
    pub moves: &'a [Move],
}

/// The parts of an estimate, in chips.
#[derive(Clone, Copy, Debug, Default)]
struct Terms {
    /// The result, averaged over the cards that `blueprint` might have held.
    result: f64,
    /// The corrections for the opponent's hole cards, the board, and the choices of `blueprint`.
    hole: f64,
    board: f64,
    choices: f64,
}

/// Values the states of one hand.
struct Valuer<'a> {
    hand: &'a OpponentsHand<'a>,
    deck: &'a [Card],
    rng: Rng,
}

impl OpponentsHand<'_> {
    /// The chips that the opponent won, without the luck. It is `None` unless the rules [`cover`](HandRules::cover)
    /// the hand. `rng` must have nothing to do with the cards or with either bot.
    ///
    /// # Panics
    /// If the other player did what the strategy never does.
    pub fn estimate(&self, rng: Rng) -> Option<f64> {
        let terms = Valuer { hand: self, deck: &Card::ALL, rng }.terms()?;
        Some(terms.result + terms.hole + terms.board + terms.choices)
    }
}

impl Valuer<'_> {
    fn terms(&mut self) -> Option<Terms> {
        let (hand, deck) = (self.hand, CardSet::from_iter(self.deck));
        let real = hand.rules.start(hand.stacks)?;
        let dealt = Range::HANDS.iter().copied().filter(|hole| hole.iter().all(|&card| deck.contains(card)));
        let holes: Vec<_> =
            dealt.clone().filter(|hole| !hole.iter().any(|card| hand.hole.contains(card))).collect();
        let mut tracker = Tracker::new(1 - hand.player, &holes, real);
        let (mut terms, mut board) = (Terms::default(), &hand.board[..0]);

        let (no_board, lines) = (RankedBoard::new(board), tracker.line_chances());
        let dealt_value = |hole| {
            let bucket = no_board.bucket(hole, STRATEGY.file.clusters);
            self.stored(&tracker, &lines, 0, bucket)
        };
        terms.hole = dealt.map(dealt_value).sum::<f64>() / ways_to_draw(2, deck.len()) as f64;
        terms.hole -= dealt_value(hand.hole);

        for played in hand.moves {
            // When a choice ends the street or the hand, one estimate serves both terms, so its noise cancels.
            let mut known_value = None;
            if played.player().index() == hand.player {
                tracker.apply(hand.player, played.action());
            } else {
                let (total, mut chosen) = (tracker.total_weight(), None);
                for (action, next) in tracker.choices() {
                    let value = self.value(&next, board);
                    terms.choices += next.total_weight() / total * value;
                    if action == played.action() {
                        chosen = Some((next, value));
                    }
                }
                let (next, value) = chosen.expect("the hand was played by the strategy");
                terms.choices -= value;
                (tracker, known_value) = (next, Some(value));
            }
            match tracker.real.stage {
                Stage::Betting => {}
                Stage::Deal => {
                    terms.board += known_value.unwrap_or_else(|| self.value(&tracker, board));
                    board = &hand.board[..(board.len() + 1).max(3)];
                    terms.board -= self.on_board(&tracker, &tracker.line_chances(), board);
                    tracker.deal(board);
                }
                Stage::Folded(_) | Stage::Showdown => {
                    terms.result = known_value.unwrap_or_else(|| self.value(&tracker, board));
                }
            }
        }
        Some(terms)
    }

    /// What the opponent can expect just after an action. It is unbiased for a hand that is over, and for a deal.
    fn value(&mut self, tracker: &Tracker<'_>, board: &[Card]) -> f64 {
        let (real, player) = (tracker.real, self.hand.player);
        let (folding, stake) = (-(real.paid[player] as f64), real.to_match() as f64);
        match real.stage {
            Stage::Folded(folder) if folder == player => folding,
            Stage::Folded(folder) => real.paid[folder] as f64,
            Stage::Showdown => stake * self.lead(tracker, board),
            Stage::Deal => self.before_the_deal(tracker, board),
            Stage::Betting if real.is_all_in() => folding.max(stake * self.lead(tracker, board)),
            Stage::Betting => self.on_board(tracker, &tracker.line_chances(), board),
        }
    }

    /// The mean of [`Self::on_board`] over the next street's cards. Those that the range often holds are less likely.
    fn before_the_deal(&mut self, tracker: &Tracker<'_>, board: &[Card]) -> f64 {
        let (lines, mut unseen) = (tracker.line_chances(), self.unseen(board));
        let count = if board.is_empty() { 3 } else { 1 };
        let (all, possible) = (ways_to_draw(count, unseen.len()), ways_to_draw(count, unseen.len() - 2));
        let mut deals: Vec<CardSet> = Vec::with_capacity(DEALS);
        if all <= DEALS {
            for_each_draw(CardSet::EMPTY, &unseen, count, &mut |cards| deals.push(cards));
        }
        while deals.len() < DEALS.min(all) {
            // Flops from one shuffle cover the cards more evenly than separate draws would.
            let cards = count * (unseen.len() / count).min(DEALS - deals.len());
            deals.extend(self.rng.draw(&mut unseen, cards).chunks(count).map(CardSet::from_iter));
        }
        let weighted = deals.iter().zip(tracker.range().chances_without(&deals)).map(|(cards, chance)| {
            let board: Vec<Card> = board.iter().copied().chain(cards.iter()).collect();
            chance * self.on_board(tracker, &lines, &board)
        });
        weighted.sum::<f64>() * all as f64 / (possible * deals.len()) as f64
    }

    /// The table's value for the opponent's cards on `board`.
    fn on_board(&self, tracker: &Tracker<'_>, lines: &[(usize, f64)], board: &[Card]) -> f64 {
        if board.len() == 5 {
            let lead = tracker
                .range()
                .lead_on_the_river(CardSet::from_iter(self.hand.hole), CardSet::from_iter(board));
            return self.stored(tracker, lines, 0, equity_bin(lead));
        }
        let board = RankedBoard::new(board);
        let bucket = board.bucket(self.hand.hole, STRATEGY.file.clusters);
        self.stored(tracker, lines, board.texture(), bucket)
    }

    /// The mean over the `lines` of one column's value, scaled to the real pot.
    fn stored(&self, tracker: &Tracker<'_>, lines: &[(usize, f64)], texture: usize, column: usize) -> f64 {
        let weighted = lines.iter().filter_map(|&(node, chance)| {
            let row = LAYOUT.row(node, &STRATEGY.file.tree.nodes[node], texture, self.hand.player)?;
            Some(chance * value_of(VALUES[row + column]))
        });
        weighted.sum::<f64>() * tracker.real.to_match() as f64
    }

    fn lead(&mut self, tracker: &Tracker<'_>, board: &[Card]) -> f64 {
        let (own, unseen) = (CardSet::from_iter(self.hand.hole), self.unseen(board));
        tracker.range().lead(own, CardSet::from_iter(board), &unseen, &mut self.rng)
    }

    fn unseen(&self, board: &[Card]) -> Vec<Card> {
        self.deck
            .iter()
            .copied()
            .filter(|card| !board.contains(card) && !self.hand.hole.contains(card))
            .collect()
    }
}
