//! The cards of a PHH hand as they become known, and what they are worth at the showdown.

use holdem_engine::rules::PerPlayer;
use holdem_sdk::{Card, CardSet, Strength};

use crate::records::phh::Cards;

const BOARD_LEN: usize = 5;

/// Its errors say what should have come instead of an action.
pub(super) struct DealtCards {
    seats: PerPlayer<Seat>,
    /// More than one if the hand is run twice or more. Only the last can be incomplete.
    boards: Vec<Cards>,
    seen: CardSet,
    /// How many cards have left the deck, known or not.
    dealt: usize,
    mucks: usize,
}

#[derive(Clone, Default)]
struct Seat {
    /// As the dealer's actions give them.
    hole: Cards,
    /// The hole cards that are known, from the deal or from a show.
    known: CardSet,
    showing: CardsShown,
    /// How many players had mucked before this one did.
    mucked: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum CardsShown {
    #[default]
    NotRecorded,
    /// The player stayed in, and showed only these cards: one or none.
    Part(CardSet),
    Both,
}

/// A player's claim on the pots, on one board. The derived order is the order of winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PotClaim {
    pub standing: ShowdownStatus,
    /// `None` if a card is unknown.
    pub strength: Option<Strength>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ShowdownStatus {
    /// A pot for which everyone mucks goes to the last of them, who had no need to.
    Mucked(usize),
    /// The player did not show both cards, though another did.
    Unshown,
    Contending,
}

impl DealtCards {
    pub fn new(players: usize) -> Self {
        Self {
            seats: (0..players).map(|_| Seat::default()).collect(),
            boards: vec![Cards::new()],
            seen: CardSet::EMPTY,
            dealt: 0,
            mucks: 0,
        }
    }

    pub fn holes_due(&self, player: usize) -> usize {
        2 - self.seats[player].hole.len()
    }

    /// The first player who does not have both cards yet.
    pub fn undealt_player(&self) -> Option<usize> {
        self.seats.iter().position(|seat| seat.hole.len() < 2)
    }

    /// Of the board that is being dealt.
    pub fn board_len(&self) -> usize {
        self.boards.last().map_or(0, Cards::len)
    }

    pub fn is_run_again(&self) -> bool {
        self.boards.len() > 1
    }

    pub fn has_mucked(&self, player: usize) -> bool {
        self.seats[player].mucked.is_some()
    }

    pub fn deal_hole(&mut self, player: usize, cards: &Cards) -> Result<(), String> {
        let seat = &mut self.seats[player];
        seat.hole.extend(cards.iter().copied());
        seat.known = seat.known | cards.iter().flatten().collect();
        self.take_from_deck(cards)
    }

    pub fn deal_board(&mut self, cards: &Cards) -> Result<(), String> {
        self.boards.last_mut().expect("there is a first board").extend(cards.iter().copied());
        self.take_from_deck(cards)
    }

    /// Starts another board, which has the first `shared` cards of the others.
    pub fn run_again(&mut self, shared: usize) {
        self.boards.push(self.boards[0][..shared].iter().copied().collect());
    }

    pub fn show_as_dealt(&mut self, player: usize) {
        self.seats[player].showing = CardsShown::Both;
    }

    pub fn show(&mut self, player: usize, cards: &Cards) -> Result<(), String> {
        if let [Some(first), Some(second)] = cards[..]
            && first == second
        {
            return Err(dealt_twice(first));
        }
        let known = self.seats[player].known;
        for &card in cards.iter().flatten().filter(|&&card| !known.contains(card)) {
            if self.seats[player].known.len() == 2 {
                return Err(format!("the cards that p{} was dealt, {known:?}", player + 1));
            }
            self.see(card)?;
            self.seats[player].known = self.seats[player].known.with(card);
        }
        let seat = &mut self.seats[player];
        let shown = match seat.showing {
            CardsShown::Both => return Ok(()),
            CardsShown::Part(earlier) => earlier | cards.iter().flatten().collect(),
            CardsShown::NotRecorded => cards.iter().flatten().collect(),
        };
        seat.showing = if shown.len() == 2 { CardsShown::Both } else { CardsShown::Part(shown) };
        Ok(())
    }

    pub fn muck(&mut self, player: usize) {
        self.seats[player].mucked.get_or_insert(self.mucks);
        self.mucks += 1;
    }

    /// The hole cards and the first board, if every card is given where it is dealt. Cards that are
    /// only shown later do not count: that depends on how the hand went.
    pub fn dealt_openly(&self) -> Option<(PerPlayer<[Card; 2]>, Vec<Card>)> {
        let hole = |seat: &Seat| Some([(*seat.hole.first()?)?, (*seat.hole.get(1)?)?]);
        let holes = self.seats.iter().map(hole).collect::<Option<_>>()?;
        Some((holes, self.boards[0].iter().copied().collect::<Option<_>>()?))
    }

    pub fn known_holes(&self) -> PerPlayer<CardSet> {
        self.seats.iter().map(|seat| seat.known).collect()
    }

    /// Of all boards together.
    pub fn known_board(&self) -> CardSet {
        self.boards.iter().flatten().flatten().collect()
    }

    /// By board and then by player. With `plays_shown_cards`, a hand that is not shown in full
    /// does not lose for that, but is worth only what its shown cards make with the board.
    pub fn claims(&self, folded: &[bool], plays_shown_cards: bool) -> Vec<PerPlayer<PotClaim>> {
        let mut seats = self.seats.iter().zip(folded);
        let is_any_shown =
            seats.any(|(seat, &folded)| !folded && seat.mucked.is_none() && seat.showing == CardsShown::Both);
        let claim = |seat: &Seat, board: CardSet| {
            let with_board = |cards| (board.len() == BOARD_LEN).then(|| Strength::of(board | cards));
            let strength = Some(seat.known).filter(|known| known.len() == 2).and_then(with_board);
            match (seat.mucked, seat.showing) {
                (Some(order), _) => PotClaim { standing: ShowdownStatus::Mucked(order), strength: None },
                (None, CardsShown::Part(shown)) if plays_shown_cards => {
                    PotClaim { standing: ShowdownStatus::Contending, strength: with_board(shown) }
                }
                (None, CardsShown::Part(_)) if is_any_shown => {
                    PotClaim { standing: ShowdownStatus::Unshown, strength }
                }
                (None, _) => PotClaim { standing: ShowdownStatus::Contending, strength },
            }
        };
        let on_board = |board: CardSet| self.seats.iter().map(|seat| claim(seat, board)).collect();
        self.boards.iter().map(|board| on_board(board.iter().flatten().collect())).collect()
    }

    fn take_from_deck(&mut self, cards: &Cards) -> Result<(), String> {
        self.dealt += cards.len();
        if self.dealt > Card::ALL.len() {
            return Err("no more cards, since the deck has only 52".to_owned());
        }
        cards.iter().flatten().try_for_each(|&card| self.see(card))
    }

    fn see(&mut self, card: Card) -> Result<(), String> {
        if self.seen.contains(card) {
            return Err(dealt_twice(card));
        }
        self.seen = self.seen.with(card);
        Ok(())
    }
}

fn dealt_twice(card: Card) -> String {
    format!("no second {card}, since a card cannot be dealt twice")
}
