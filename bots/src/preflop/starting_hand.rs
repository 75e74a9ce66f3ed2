//! The 1,326 pairs of hole cards, and the 169 kinds that they fall into before the flop.

use std::fmt;

use holdem_sdk::Card;

/// Every pair of hole cards.
pub static HOLES: [[Card; 2]; 1326] = {
    let mut holes = [[Card::ALL[0]; 2]; 1326];
    let (mut count, mut high) = (0, 1);
    while high < Card::ALL.len() {
        let mut low = 0;
        while low < high {
            holes[count] = [Card::ALL[high], Card::ALL[low]];
            (count, low) = (count + 1, low + 1);
        }
        high += 1;
    }
    holes
};

/// Hole cards without regard to which suits they have, such as `AKs`, `AKo` or `77`.
///
/// It is a cell of the usual 13 by 13 grid: aces first, and suited hands above the diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartingHand(u8);

impl StartingHand {
    /// How many there are.
    pub const COUNT: usize = 169;

    /// The kind that these cards are.
    pub fn of([first, second]: [Card; 2]) -> Self {
        let (high, low) = (first.rank().max(second.rank()), first.rank().min(second.rank()));
        let (row, column) = if first.suit() == second.suit() { (high, low) } else { (low, high) };
        Self(13 * (14 - row.value()) + 14 - column.value())
    }

    /// All of them, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Its place in [`StartingHand::all`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// How many pairs of cards are of this kind.
    pub fn combinations(self) -> u8 {
        match self.row_and_column() {
            (row, column) if row == column => 6,
            (row, column) if row < column => 4,
            _ => 12,
        }
    }

    fn row_and_column(self) -> (usize, usize) {
        (self.index() / 13, self.index() % 13)
    }
}

impl fmt::Display for StartingHand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = self.row_and_column();
        let [high, low] = [row.min(column), row.max(column)].map(|rank| &"AKQJT98765432"[rank..=rank]);
        let suits = match self.combinations() {
            4 => "s",
            12 => "o",
            _ => "",
        };
        formatter.pad(&format!("{high}{low}{suits}"))
    }
}
