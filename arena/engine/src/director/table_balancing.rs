//! A tournament's tables: the first draw, breaking and balancing.

use holdem_sdk::Rng;

use super::table_seats::{Seat, TableSeats};

#[derive(Clone, Debug)]
pub(super) struct TournamentTables {
    /// By table number less one. A broken table stays, empty.
    tables: Vec<TableSeats>,
    /// The indexes of the tables in play, in order.
    open: Vec<usize>,
    /// The same indexes by number of players, each list in order, so that a move in a room of a
    /// thousand tables needs no search.
    by_len: Vec<Vec<usize>>,
    seats: usize,
    players: usize,
    rng: Rng,
}

impl TournamentTables {
    /// Seats participants `0..players` at random on as few tables as fit.
    pub fn draw(players: usize, seats: usize, mut rng: Rng) -> Self {
        let mut order: Vec<usize> = (0..players).collect();
        rng.draw(&mut order, players);
        let count = players.div_ceil(seats);
        let tables = (0..count)
            .map(|table| TableSeats::open(seats, order[table..].iter().copied().step_by(count), &mut rng));
        Self::new(tables.collect(), seats, rng)
    }

    fn new(tables: Vec<TableSeats>, seats: usize, rng: Rng) -> Self {
        let mut by_len = vec![Vec::new(); seats + 1];
        for (index, table) in tables.iter().enumerate() {
            by_len[table.len()].push(index);
        }
        let players = tables.iter().map(TableSeats::len).sum();
        Self { open: (0..tables.len()).collect(), tables, by_len, seats, players, rng }
    }

    pub fn players(&self) -> usize {
        self.players
    }

    pub fn open_tables(&self) -> &[usize] {
        &self.open
    }

    pub fn table(&self, index: usize) -> &TableSeats {
        &self.tables[index]
    }

    pub fn table_mut(&mut self, index: usize) -> &mut TableSeats {
        &mut self.tables[index]
    }

    pub fn knock_out(&mut self, table: usize, seat: Seat) {
        self.change(table, |table| table.stand(seat));
        self.players -= 1;
    }

    /// Breaks tables while fewer would do, then moves players until sizes differ by at most one.
    pub fn rebalance(&mut self) {
        while self.open.len() > self.players.div_ceil(self.seats) {
            self.break_shortest();
        }
        while self.longest_len() - self.shortest_len() >= 2 {
            let (from, to) = (self.by_len[self.longest_len()][0], self.by_len[self.shortest_len()][0]);
            let player = self.change(from, |table| table.stand(table.due_big_blind()));
            self.change(to, |table| table.sit(table.first_free_seat(), player));
        }
    }

    /// The table of the odd one out. Once balanced, only two-seat tables can have one.
    pub fn lone_table(&self) -> Option<usize> {
        self.by_len[1].first().copied()
    }

    /// Swaps the players who are due the big blind at two tables.
    pub fn swap_due(&mut self, first: usize, second: usize) {
        let seats = [first, second].map(|table| self.tables[table].due_big_blind());
        let players = [self.tables[first].stand(seats[0]), self.tables[second].stand(seats[1])];
        self.tables[first].sit(seats[0], players[1]);
        self.tables[second].sit(seats[1], players[0]);
    }

    fn break_shortest(&mut self) {
        let len = self.shortest_len();
        let broken = self.by_len[len].pop().expect("the list is not empty");
        remove(&mut self.open, broken);
        for _ in 0..len {
            let table = &mut self.tables[broken];
            let player = table.stand(table.due_big_blind());
            // The shortest tables have equally many free seats, so each seat is equally likely.
            let shortest = &self.by_len[self.shortest_len()];
            let to = shortest[self.rng.below(shortest.len() as u64) as usize];
            let seat = self.tables[to].random_free_seat(&mut self.rng);
            self.change(to, |table| table.sit(seat, player));
        }
    }

    /// Seats or unseats a player, keeping `by_len` true.
    fn change<T>(&mut self, index: usize, edit: impl FnOnce(&mut TableSeats) -> T) -> T {
        remove(&mut self.by_len[self.tables[index].len()], index);
        let result = edit(&mut self.tables[index]);
        let list = &mut self.by_len[self.tables[index].len()];
        list.insert(list.partition_point(|&other| other < index), index);
        result
    }

    fn shortest_len(&self) -> usize {
        self.by_len.iter().position(|tables| !tables.is_empty()).expect("a table is open")
    }

    fn longest_len(&self) -> usize {
        self.by_len.iter().rposition(|tables| !tables.is_empty()).expect("a table is open")
    }
}

fn remove(sorted: &mut Vec<usize>, table: usize) {
    sorted.remove(sorted.binary_search(&table).expect("the table is listed"));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rebalanced(pictures: &[&str], seed: u128) -> Vec<String> {
        let tables = pictures.iter().map(|picture| TableSeats::from_picture(picture)).collect();
        let mut tables = TournamentTables::new(tables, pictures[0].len(), Rng::new(seed));
        tables.rebalance();
        tables.tables.iter().map(TableSeats::picture).collect()
    }

    #[test]
    fn the_player_due_the_big_blind_moves_to_the_first_seat_after_the_big_blind() {
        assert_eq!(rebalanced(&["aBcde", ".Fg.."], 0), ["aB.de", ".Fgc."]);
    }

    #[test]
    fn balancing_takes_the_lowest_table_numbers_on_a_tie() {
        let before = ["Abcde", "Fghij", "Klm..", "Nop..", "Qrstu"];
        assert_eq!(rebalanced(&before, 0), ["A.cde", "F.hij", "Klmb.", "Nopg.", "Qrstu"]);
    }

    #[test]
    fn the_shortest_table_with_the_highest_number_breaks_into_the_shortest_tables() {
        let mut seen = std::collections::BTreeSet::new();
        for seed in 0..50 {
            let after = rebalanced(&["Ab...", "Cd...", "Efgh."], seed);
            assert_eq!(after[1..], ["_....", "Efgh."]);
            seen.insert(after[0].clone());
        }
        assert_eq!(seen.len(), 6, "two players can draw three seats in six ways: {seen:?}");
    }
}
