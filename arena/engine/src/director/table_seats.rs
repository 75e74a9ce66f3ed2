//! One table's seats, and how the blinds move round them.

use holdem_sdk::Rng;

use crate::rules::PerPlayer;

/// A place at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat(u8);

#[derive(Clone, Debug)]
pub(super) struct TableSeats {
    /// The participant in each seat.
    seats: PerPlayer<Option<usize>>,
    last_big_blind: Seat,
}

/// The occupied seats of one hand, in player order.
pub(super) struct HandOrder {
    pub seats: PerPlayer<Seat>,
    pub dead_small_blind: bool,
}

impl Seat {
    pub(super) fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// Counted from 1.
    pub fn number(self) -> u32 {
        u32::from(self.0) + 1
    }
}

impl TableSeats {
    /// Seats `players` at random, with a random button and a live small blind.
    pub fn open(size: usize, players: impl Iterator<Item = usize>, rng: &mut Rng) -> Self {
        let mut table = Self { seats: (0..size).map(|_| None).collect(), last_big_blind: Seat(0) };
        for player in players {
            table.sit(table.random_free_seat(rng), player);
        }
        table.last_big_blind = pick(table.occupied(), rng);
        table
    }

    pub fn len(&self) -> usize {
        self.seats.iter().flatten().count()
    }

    /// Who is in `seat`, which must be occupied.
    pub fn player(&self, seat: Seat) -> usize {
        self.seats[seat.index()].expect("the seat is occupied")
    }

    pub fn sit(&mut self, seat: Seat, player: usize) {
        assert!(self.seats[seat.index()].replace(player).is_none(), "the seat is taken");
    }

    pub fn stand(&mut self, seat: Seat) -> usize {
        self.seats[seat.index()].take().expect("the seat is occupied")
    }

    /// The occupied seats, clockwise from the one that is due the big blind.
    pub fn occupied(&self) -> impl Iterator<Item = Seat> {
        self.after_big_blind().filter(|seat| self.seats[seat.index()].is_some())
    }

    pub fn due_big_blind(&self) -> Seat {
        self.occupied().next().expect("the table has a player")
    }

    /// Where a player who is moved here to balance the tables sits.
    pub fn first_free_seat(&self) -> Seat {
        self.free().next().expect("the table has a free seat")
    }

    pub fn random_free_seat(&self, rng: &mut Rng) -> Seat {
        pick(self.free(), rng)
    }

    /// Moves the blinds on for a new hand.
    pub fn next_hand(&mut self) -> HandOrder {
        let mut seats: PerPlayer<Seat> = self.occupied().collect();
        let small_blind = std::mem::replace(&mut self.last_big_blind, seats[0]);
        // Heads-up the big blind is player 1, and the other posts the small blind wherever they sit.
        let heads_up = seats.len() == 2;
        let dead_small_blind = !heads_up && self.seats[small_blind.index()].is_none();
        if !heads_up && !dead_small_blind {
            seats.rotate_right(1);
        }
        HandOrder { seats, dead_small_blind }
    }

    fn free(&self) -> impl Iterator<Item = Seat> {
        self.after_big_blind().filter(|seat| self.seats[seat.index()].is_none())
    }

    /// Every seat, clockwise, ending with the one that last had the big blind.
    fn after_big_blind(&self) -> impl Iterator<Item = Seat> + use<> {
        let next = self.last_big_blind.index() + 1;
        (next..self.seats.len()).chain(0..next).map(Seat::from_index)
    }
}

fn pick(seats: impl Iterator<Item = Seat>, rng: &mut Rng) -> Seat {
    rng.draw(&mut seats.collect::<PerPlayer<_>>(), 1)[0]
}

#[cfg(test)]
impl TableSeats {
    /// A table from a picture such as `"a.Bc"`: a letter is a player (`a` is 0), a dot is a free
    /// seat, and a capital or `_` last had the big blind.
    pub fn from_picture(picture: &str) -> Self {
        let player =
            |mark: u8| mark.is_ascii_alphabetic().then(|| usize::from(mark.to_ascii_lowercase() - b'a'));
        let last = picture.bytes().position(|mark| mark.is_ascii_uppercase() || mark == b'_').unwrap();
        Self { seats: picture.bytes().map(player).collect(), last_big_blind: Seat::from_index(last) }
    }

    pub fn picture(&self) -> String {
        let mark = |(index, seat): (usize, &Option<usize>)| match (seat, index == self.last_big_blind.index())
        {
            (Some(player), last) => char::from(if last { b'A' } else { b'a' } + *player as u8),
            (None, last) => char::from(if last { b'_' } else { b'.' }),
        };
        self.seats.iter().enumerate().map(mark).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_big_blind_moves_to_the_next_occupied_seat() {
        for (before, order, dead, after) in [
            ("aB.cd", vec![2, 4, 5, 1], false, "ab.Cd"),
            ("abcD", vec![4, 1, 2, 3], false, "Abcd"),
            ("a_.cd", vec![4, 5, 1], true, "a..Cd"),
            ("A.b", vec![3, 1], false, "a.B"),
            ("a_b", vec![3, 1], false, "a.B"),
        ] {
            let mut table = TableSeats::from_picture(before);
            let hand = table.next_hand();
            let numbers: Vec<u32> = hand.seats.iter().map(|seat| seat.number()).collect();
            assert_eq!(
                (numbers, hand.dead_small_blind, table.picture()),
                (order, dead, after.into()),
                "{before}"
            );
        }
    }
}
