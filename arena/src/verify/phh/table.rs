//! Following a PHH hand's actions: the cards as they become known, and the betting by the rules.

use holdem_sdk::{Action, Card, CardSet, Chips, Move, Street, Strength};

use crate::records::phh::{Act, Cards, PhhHand, Scale};
use crate::rules::{Hand, PerPlayer, Turn};

/// Its errors say what should have come instead of an action.
pub(super) struct Table {
    pub hand: Hand,
    pub moves: Vec<Move>,
    scale: Scale,
    seats: PerPlayer<Seat>,
    board: Cards,
    seen: CardSet,
    mucks: usize,
}

#[derive(Clone, Default)]
struct Seat {
    dealt: bool,
    /// Cards that are only shown later do not count: that depends on how the hand went.
    dealt_openly: Option<[Card; 2]>,
    /// The hole cards that are known.
    cards: CardSet,
    /// How many players had mucked before this one did.
    mucked: Option<usize>,
    last_acted_on: Option<Street>,
}

/// A live player's claim on the pots. The derived order is the order of winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// A pot for which everyone mucks goes to the last of them, who had no need to.
    Mucked(usize),
    Unknown,
    Known(Strength),
}

impl Table {
    pub fn new(phh: &PhhHand) -> Self {
        let seats = phh.players.iter().map(|_| Seat::default()).collect();
        Self {
            hand: Hand::new(&phh.setup),
            moves: Vec::with_capacity(phh.actions.len()),
            scale: phh.scale,
            seats,
            board: Cards::new(),
            seen: CardSet::EMPTY,
            mucks: 0,
        }
    }

    pub fn apply(&mut self, act: &Act) -> Result<(), String> {
        match *act {
            Act::DealHole(player, ref cards) if !self.seats[player].dealt => {
                self.seats[player].dealt = true;
                if let [Some(first), Some(second)] = cards[..] {
                    self.seats[player].dealt_openly = Some([first, second]);
                }
                self.reveal(player, cards)
            }
            _ if self.seats.iter().any(|seat| !seat.dealt) => Err(self.awaited()),
            Act::DealBoard(ref cards) if self.board.len() + cards.len() <= self.hand.street().board_len() => {
                self.board.extend(cards.iter().copied());
                cards.iter().flatten().try_for_each(|&card| self.take_from_deck(card))
            }
            Act::CheckOrCall(player) if self.may_check_idly(player) => {
                self.seats[player].last_acted_on = Some(self.last_street_bet());
                Ok(())
            }
            Act::CheckOrCall(player) => self.bet(player, Action::Call),
            Act::Fold(player) => self.bet(player, Action::Fold),
            Act::RaiseTo(player, total) => {
                self.bet(player, Action::RaiseTo(self.scale.chips(total).unwrap_or(Chips(u64::MAX))))
            }
            Act::Show(player, ref cards)
                if self.hand.turn().is_none() || self.has_no_chips_in_play(player) =>
            {
                self.reveal(player, cards)
            }
            Act::Muck(player) if self.hand.turn().is_none() => {
                self.seats[player].mucked.get_or_insert(self.mucks);
                self.mucks += 1;
                Ok(())
            }
            _ => Err(self.awaited()),
        }
    }

    /// Whether nothing is left but to pay out.
    pub fn is_over(&self) -> bool {
        let contenders = self.hand.live().filter(|&player| self.seats[player].mucked.is_none()).count();
        self.hand.turn().is_none() && (contenders <= 1 || self.board.len() == 5)
    }

    pub fn dealt(&self) -> Option<(PerPlayer<[Card; 2]>, Vec<Card>)> {
        let holes = self.seats.iter().map(|seat| seat.dealt_openly).collect::<Option<_>>()?;
        Some((holes, self.board.iter().copied().collect::<Option<_>>()?))
    }

    pub fn claims(&self) -> PerPlayer<Claim> {
        let board: CardSet = self.board.iter().flatten().collect();
        let claim = |seat: &Seat| match (seat.mucked, board | seat.cards) {
            (Some(order), _) => Claim::Mucked(order),
            (None, cards) if cards.len() == 7 => Claim::Known(Strength::of(cards)),
            (None, _) => Claim::Unknown,
        };
        self.seats.iter().map(claim).collect()
    }

    /// What the hand is waiting for.
    pub fn awaited(&self) -> String {
        let street = self.hand.street();
        match (self.seats.iter().position(|seat| !seat.dealt), self.hand.turn()) {
            (Some(player), _) => format!("the hole cards of p{}", player + 1),
            _ if self.board.len() < street.board_len() => {
                format!("{} board cards in all", street.board_len())
            }
            (None, Some(turn)) => format!("an action by p{}: {}", turn.player, self.options(turn)),
            (None, None) => "no more betting or dealing".to_owned(),
        }
    }

    fn options(&self, turn: &Turn) -> String {
        match turn.raise.map(|range| [range.min, range.max].map(|total| self.scale.show(total))) {
            None => "f or cc".to_owned(),
            Some([min, max]) if min == max => format!("f, cc or cbr {min}"),
            Some([min, max]) => format!("f, cc or cbr {min} to {max}"),
        }
    }

    fn bet(&mut self, player: usize, action: Action) -> Result<(), String> {
        let street = self.hand.street();
        let is_due = self.board.len() == street.board_len()
            && self.hand.turn().is_some_and(|turn| turn.player.index() == player);
        let played = is_due.then(|| self.hand.act(action).ok()).flatten();
        self.moves.push(played.ok_or_else(|| self.awaited())?);
        self.seats[player].last_acted_on = Some(street);
        Ok(())
    }

    /// Our rules spare the last player with chips a check that could change nothing. Other
    /// software asks for it, on the street on which the betting ended.
    fn may_check_idly(&self, player: usize) -> bool {
        let is_spared =
            self.hand.turn().is_none() && self.hand.live().len() > 1 && !self.has_no_chips_in_play(player);
        let street = self.last_street_bet();
        is_spared && self.board.len() == street.board_len() && self.seats[player].last_acted_on < Some(street)
    }

    fn last_street_bet(&self) -> Street {
        self.seats.iter().filter_map(|seat| seat.last_acted_on).max().unwrap_or(Street::Preflop)
    }

    fn has_no_chips_in_play(&self, player: usize) -> bool {
        self.hand.folded()[player] || self.hand.stacks()[player] == Chips::ZERO
    }

    fn reveal(&mut self, player: usize, cards: &Cards) -> Result<(), String> {
        let known = self.seats[player].cards;
        for &card in cards.iter().flatten().filter(|&&card| !known.contains(card)) {
            if self.seats[player].cards.len() == 2 {
                return Err(format!("the cards that p{} was dealt, {known:?}", player + 1));
            }
            self.take_from_deck(card)?;
            self.seats[player].cards = self.seats[player].cards.with(card);
        }
        match cards[..] {
            [Some(first), Some(second)] if first == second => self.take_from_deck(first),
            _ => Ok(()),
        }
    }

    fn take_from_deck(&mut self, card: Card) -> Result<(), String> {
        if self.seen.contains(card) {
            return Err(format!("no second {card}, since a card cannot be dealt twice"));
        }
        self.seen = self.seen.with(card);
        Ok(())
    }
}
