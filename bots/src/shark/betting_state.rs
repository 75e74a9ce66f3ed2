//! The chips of a hand as its moves are played over, since a view shows only where they are now.
//!
//! This is not the engine's table, which refuses two things that the search does: it lets an opponent
//! raise out of turn, and by less than a full raise. Making both legal changes about one decision in
//! 10,000, so it would take a new version of the bot. The engine also needs the starting stacks, which
//! a view leaves open once several players are all in, and the fixed-limit cap, which it never gives.

use holdem_sdk::{Action, Betting, Chips, HandEnd, Move, Street, View};

use super::spot::Spot;

/// A raising war tells no more after this many raises, and reading on would cost fuel.
const RAISES_READ: u32 = 5;
/// A view does not give the cap, so take the usual one.
const FIXED_LIMIT_BETS: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Stakes {
    pub betting: Betting,
    pub big_blind: Chips,
    small_blind: Chips,
    ante: Chips,
    big_blind_ante: Chips,
}

#[derive(Clone)]
pub(super) struct BettingState {
    pub stakes: Stakes,
    pub street: Street,
    /// In player order.
    pub seats: Vec<Seat>,
    /// The big blind's ante, which counts as nobody's.
    pub dead: Chips,
    pub current_bet: Chips,
    raises: u32,
    pub postflop_raises: u32,
    last_raiser: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Seat {
    pub stack: Chips,
    pub bet: Chips,
    /// In the whole hand.
    pub paid: Chips,
    pub folded: bool,
    /// Since the last raise.
    pub has_acted: bool,
}

/// A move, and what its player faced.
pub(super) struct Decision {
    pub seat: usize,
    pub spot: Spot,
    pub choice: Choice,
}

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Fold,
    /// A check or a call.
    Stay,
    /// By so many pots.
    Raise(f32),
}

impl Stakes {
    pub fn of(view: &View<'_>, betting: Betting) -> Self {
        let (small_blind, big_blind) = (view.small_blind(), view.big_blind());
        Self { betting, big_blind, small_blind, ante: view.ante(), big_blind_ante: view.big_blind_ante() }
    }
}

impl BettingState {
    /// The table as it is in `view`, and the decisions that led there.
    pub fn now(view: &View<'_>, stakes: Stakes) -> (Self, Vec<Decision>) {
        let replay = |stacks: &mut dyn Iterator<Item = Chips>| {
            let mut table = Self::new(stakes, stacks, view.dead_small_blind());
            let decisions = table.play_all(view.moves());
            table.move_on_to(view.street());
            (table, decisions)
        };
        // First see what each would have paid with chips enough. What the pot lacks, the all-ins lacked.
        let (deep, _) = replay(&mut view.players().map(|_| Chips(u64::MAX / 16)));
        let all_ins = view.players().filter(|player| player.stack() == Chips::ZERO).count().max(1);
        let paid =
            || view.players().zip(&deep.seats).map(|(player, seat)| seat.paid - seat.bet + player.bet());
        let lack = (paid().sum::<Chips>() + deep.dead).saturating_sub(view.pot()) / all_ins as u64;
        replay(&mut view.players().zip(paid()).map(|(player, paid)| match player.stack() {
            Chips::ZERO => paid.saturating_sub(lack),
            stack => stack + paid,
        }))
    }

    /// The decisions of a finished hand.
    pub fn review(hand: &HandEnd<'_>, stakes: Stakes) -> Vec<Decision> {
        let mut stacks =
            hand.players().map(|player| Chips(player.stack().0.saturating_add_signed(-player.net())));
        let second_is_first = hand.moves().first().is_some_and(|first| first.player().index() == 1);
        Self::new(stakes, &mut stacks, hand.players().len() > 2 && second_is_first).play_all(hand.moves())
    }

    pub fn pot(&self) -> Chips {
        self.dead + self.seats.iter().map(|seat| seat.paid).sum()
    }

    /// The seats other than `seat` that have not folded.
    pub fn opponents(&self, seat: usize) -> impl Iterator<Item = &Seat> {
        let others = self.seats.iter().enumerate().filter(move |&(index, _)| index != seat);
        others.map(|(_, other)| other).filter(|other| !other.folded)
    }

    pub fn in_blinds(&self, chips: Chips) -> f32 {
        (chips.as_f64() / self.stakes.big_blind.as_f64()) as f32
    }

    /// What `seat` would face if it were due.
    pub fn spot(&self, seat: usize) -> Spot {
        let me = self.seats[seat];
        let to_call = self.current_bet.saturating_sub(me.bet).min(me.stack);
        let covered = self.seats.iter().map(|other| other.paid.min(me.paid + to_call));
        let bets = self.raises + u32::from(self.street == Street::Preflop);
        let is_capped = self.stakes.betting == Betting::FixedLimit && bets >= FIXED_LIMIT_BETS;
        let antes = self.stakes.ante * self.seats.len() as u64 + self.dead;
        Spot {
            street: self.street,
            pot: self.in_blinds(self.dead + covered.sum()),
            to_call: self.in_blinds(to_call),
            stake: self.in_blinds(me.bet + to_call) / (1.0 + self.in_blinds(antes) / 1.5),
            has_bet: me.bet > Chips::ZERO,
            raises: self.raises,
            postflop_raises: self.postflop_raises,
            opponents: self.opponents(seat).count(),
            dealt_in: self.seats.len(),
            raised_last: self.last_raiser == Some(seat),
            can_raise: me.stack > to_call
                && !is_capped
                && self.opponents(seat).any(|other| other.bet + other.stack > self.current_bet),
        }
    }

    pub fn play(&mut self, seat: usize, action: Action) {
        match action {
            Action::Fold => self.seats[seat].folded = true,
            Action::RaiseTo(total) => {
                self.current_bet = total;
                self.raises += 1;
                self.postflop_raises += u32::from(self.street != Street::Preflop);
                self.last_raiser = Some(seat);
                self.seats.iter_mut().for_each(|other| other.has_acted = false);
                self.seats[seat].bet_up_to(total);
            }
            _ => self.seats[seat].bet_up_to(self.current_bet),
        }
        self.seats[seat].has_acted = true;
    }

    fn new(stakes: Stakes, stacks: &mut dyn Iterator<Item = Chips>, dead_small_blind: bool) -> Self {
        let seat = |stack: Chips| {
            let paid = stakes.ante.min(stack);
            Seat { stack: stack - paid, paid, ..Seat::default() }
        };
        let mut seats: Vec<Seat> = stacks.map(seat).collect();
        let big = usize::from(seats.len() > 2 && !dead_small_blind);
        if !dead_small_blind {
            seats[1 - big].bet_up_to(stakes.small_blind);
        }
        seats[big].bet_up_to(stakes.big_blind);
        let dead = stakes.big_blind_ante.min(seats[big].stack);
        seats[big].stack -= dead;
        let (street, current_bet) = (Street::Preflop, stakes.big_blind);
        Self { stakes, street, seats, dead, current_bet, raises: 0, postflop_raises: 0, last_raiser: None }
    }

    fn play_all(&mut self, moves: &[Move]) -> Vec<Decision> {
        let mut decisions = Vec::new();
        for played in moves {
            self.move_on_to(played.street());
            let seat = played.player().index();
            if self.raises < RAISES_READ {
                let spot = self.spot(seat);
                let choice = match played.action() {
                    Action::Fold => Choice::Fold,
                    Action::RaiseTo(total) => Choice::Raise(
                        self.in_blinds(total.saturating_sub(self.current_bet)) / (spot.pot + spot.to_call),
                    ),
                    _ => Choice::Stay,
                };
                decisions.push(Decision { seat, spot, choice });
            }
            self.play(seat, played.action());
        }
        decisions
    }

    fn move_on_to(&mut self, street: Street) {
        if street != self.street {
            (self.street, self.current_bet, self.raises) = (street, Chips::ZERO, 0);
            self.seats.iter_mut().for_each(|seat| (seat.bet, seat.has_acted) = (Chips::ZERO, false));
        }
    }
}

impl Seat {
    pub fn bet_up_to(&mut self, total: Chips) {
        let added = total.saturating_sub(self.bet).min(self.stack);
        (self.stack, self.bet, self.paid) = (self.stack - added, self.bet + added, self.paid + added);
    }
}
