//! Every board that could come, in classes that give each player the same hand.
//!
//! Before the flop there are up to 1.7 million boards, but only some 30,000 classes: suits matter
//! only where somebody makes a flush, and then only the cards of that suit do.

use arrayvec::ArrayVec;
use holdem_sdk::equity::for_each_board;
use holdem_sdk::{Card, CardSet, Rank, Rng, Strength, Suit};

const BOARD_LEN: usize = 5;
const FLUSH_LEN: usize = 5;

/// Each class comes with the number of boards in it.
#[derive(Default)]
pub(super) struct BoardClasses {
    /// One of the class's boards.
    by_cards: Vec<(CardSet, u32)>,
    /// The ranks of boards on which nobody makes a flush, laid out by [`with_rank`].
    by_ranks: Vec<(CardSet, u32)>,
}

/// Sorts all boards of five cards into classes.
struct BoardClassifier {
    /// The undealt cards, by rank.
    deck: [ArrayVec<Card, 4>; 13],
    /// By suit, how many of it a board needs to give somebody a flush.
    flush_needs: [usize; 4],
    classes: BoardClasses,
}

/// The ways to complete `board`. Only the hands of the `live` players need be alike within a class.
pub(super) fn classes(board: CardSet, holes: &[CardSet], live: &[usize]) -> BoardClasses {
    let deck = undealt(board, holes);
    if !board.is_empty() {
        return every_board(board, &deck);
    }
    let most_held = |suit| live.iter().map(|&player| holes[player].ranks_in(suit).count_ones()).max();
    let mut classifier = BoardClassifier {
        deck: Rank::ALL.map(|rank| deck.iter().copied().filter(|card| card.rank() == rank).collect()),
        flush_needs: Suit::ALL.map(|suit| FLUSH_LEN - most_held(suit).unwrap_or(0) as usize),
        classes: BoardClasses::default(),
    };
    classifier.choose_ranks(&mut ArrayVec::new(), 0, BOARD_LEN);
    classifier.classes
}

/// The ways to complete `board` if there are at most `limit`, and otherwise that many drawn at random.
pub(super) fn at_most(limit: usize, board: CardSet, holes: &[CardSet], rng: &mut Rng) -> BoardClasses {
    let (mut deck, to_come) = (undealt(board, holes), BOARD_LEN - board.len());
    if (0..to_come).fold(1, |ways, taken| ways * (deck.len() - taken) / (taken + 1)) <= limit {
        return every_board(board, &deck);
    }
    let draw = |_| (board | rng.draw(&mut deck, to_come).iter().collect(), 1);
    BoardClasses { by_cards: (0..limit).map(draw).collect(), by_ranks: Vec::new() }
}

fn undealt(board: CardSet, holes: &[CardSet]) -> ArrayVec<Card, 52> {
    let dealt = holes.iter().fold(board, |dealt, &hole| dealt | hole);
    Card::ALL.into_iter().filter(|&card| !dealt.contains(card)).collect()
}

fn every_board(board: CardSet, deck: &[Card]) -> BoardClasses {
    let mut classes = BoardClasses::default();
    for_each_board(board, deck, &mut |board| classes.by_cards.push((board, 1)));
    classes
}

impl BoardClasses {
    pub fn weights(&self) -> Vec<u32> {
        self.by_cards.iter().chain(&self.by_ranks).map(|&(_, weight)| weight).collect()
    }

    /// What `hole` makes in each class, in the order of [`Self::weights`].
    pub fn strengths(&self, hole: CardSet) -> Vec<Strength> {
        let ranks: ArrayVec<Rank, 2> = hole.iter().map(Card::rank).collect();
        let by_cards = self.by_cards.iter().map(|&(board, _)| board | hole);
        let by_ranks = self.by_ranks.iter().map(|&(board, _)| ranks.iter().copied().fold(board, with_rank));
        by_cards.chain(by_ranks).map(Strength::of).collect()
    }
}

impl BoardClassifier {
    /// Tries each way to add `missing` cards of `lowest` rank or higher. `chosen` has ranks with their counts.
    fn choose_ranks(
        &mut self,
        chosen: &mut ArrayVec<(usize, usize), BOARD_LEN>,
        lowest: usize,
        missing: usize,
    ) {
        if missing == 0 {
            return self.add_boards_with(chosen);
        }
        for rank in lowest..self.deck.len() {
            for count in 1..=missing.min(self.deck[rank].len()) {
                chosen.push((rank, count));
                self.choose_ranks(chosen, rank + 1, missing - count);
                chosen.pop();
            }
        }
    }

    /// A board has three cards of at most one suit, so no board is in two of the classes with a flush.
    fn add_boards_with(&mut self, ranks: &[(usize, usize)]) {
        let mut without_flush: u32 =
            ranks.iter().map(|&(rank, count)| choose(self.deck[rank].len(), count)).product();
        for (suit, needed) in Suit::ALL.into_iter().zip(self.flush_needs) {
            let has_suit =
                |&(rank, _): &(usize, usize)| self.deck[rank].contains(&Card::new(Rank::ALL[rank], suit));
            let possible = ranks.iter().rev().fold(0_u32, |bits, item| bits << 1 | u32::from(has_suit(item)));
            // Each subset of `possible`, from the largest number down.
            let subsets =
                std::iter::successors(Some(possible), |subset| Some(subset.checked_sub(1)? & possible));
            for suited in subsets.filter(|subset| subset.count_ones() as usize >= needed) {
                if let Some((board, weight)) = self.flush_class(ranks, suit, suited) {
                    self.classes.by_cards.push((board, weight));
                    without_flush -= weight;
                }
            }
        }
        if without_flush > 0 {
            let cards = ranks.iter().flat_map(|&(rank, count)| std::iter::repeat_n(Rank::ALL[rank], count));
            self.classes.by_ranks.push((cards.fold(CardSet::EMPTY, with_rank), without_flush));
        }
    }

    /// The boards with these `ranks` that have `suit` in just those whose bit is set in `suited`, if there are any.
    fn flush_class(&self, ranks: &[(usize, usize)], suit: Suit, suited: u32) -> Option<(CardSet, u32)> {
        let mut board = CardSet::EMPTY;
        let mut weight = 1;
        for (index, &(rank, mut count)) in ranks.iter().enumerate() {
            if suited >> index & 1 == 1 {
                board = board.with(Card::new(Rank::ALL[rank], suit));
                count -= 1;
            }
            if count > 0 {
                let others = self.deck[rank].iter().copied().filter(|card| card.suit() != suit);
                weight *= choose(others.clone().count(), count);
                board = others.take(count).fold(board, CardSet::with);
            }
        }
        (weight > 0).then_some((board, weight))
    }
}

/// Adds a card of `rank`. The suits take turns, so that seven cards never make a flush.
fn with_rank(cards: CardSet, rank: Rank) -> CardSet {
    let first = cards.len();
    let mut candidates = (first..first + 4).map(|turn| Card::new(rank, Suit::ALL[turn % 4]));
    cards.with(candidates.find(|&card| !cards.contains(card)).expect("a rank has at most four cards"))
}

/// The number of ways to take `count` of up to four `cards`.
fn choose(cards: usize, count: usize) -> u32 {
    [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]][cards][count]
}
