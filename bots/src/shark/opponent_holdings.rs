//! Every pair of cards that an opponent could hold: how good it looks to them, and how we do against it.

use std::cell::OnceCell;
use std::sync::LazyLock;

use holdem_sdk::{Card, CardSet, Rng, Street, Strength, strength};

use super::draws::BoardOuts;
use super::ranking::Ranking;
use super::strength_grades::{ByGrade, GRADES, grade_of};
use crate::preflop::{self, HOLES, StartingHand};

/// A figure for each of [`HOLES`]. A hole goes by its place there.
pub(super) type ByHole<T> = [T; HOLE_COUNT];

const HOLE_COUNT: usize = 1_326;
/// How many run-outs a hole of each grade meets. The errors cancel within a grade, so the small grades get more.
const SAMPLES: [usize; GRADES] = [8, 8, 8, 8, 3, 3, 3, 3, 1, 1, 1, 1, 1, 1, 1, 1];

/// What follows from the cards of one hand. Each street is worked out once, when it is first needed.
pub(super) struct CardAnalysis {
    hole: [Card; 2],
    board: Vec<Card>,
    /// The holes that have none of the cards that we can see.
    possible: Vec<u16>,
    /// How many of them have each grade before the flop.
    preflop_counts: [u16; GRADES],
    grades: [OnceCell<Box<ByHole<u8>>>; 3],
    equities: OnceCell<Box<ByHole<f32>>>,
}

/// What does not change from hand to hand.
struct HoleTables {
    sets: ByHole<CardSet>,
    kinds: ByHole<StartingHand>,
    grades: ByHole<u8>,
    counts: [u16; GRADES],
}

static ALL: LazyLock<HoleTables> = LazyLock::new(|| {
    let kinds = HOLES.map(StartingHand::of);
    let (grades, mut counts) = (kinds.map(|kind| whole_grade(preflop::share_above(kind))), [0; GRADES]);
    grades.iter().for_each(|&grade| counts[usize::from(grade)] += 1);
    HoleTables { sets: HOLES.map(CardSet::from_iter), kinds, grades, counts }
});

impl CardAnalysis {
    pub fn new(hole: [Card; 2]) -> Self {
        let mut cards = Self {
            hole,
            board: Vec::new(),
            possible: (0..HOLE_COUNT as u16).collect(),
            preflop_counts: ALL.counts,
            grades: Default::default(),
            equities: OnceCell::new(),
        };
        cards.rule_out(&hole);
        cards
    }

    /// Takes note of any new cards in `board`.
    pub fn see(&mut self, board: &[Card]) {
        if board.len() > self.board.len() {
            self.rule_out(&board[self.board.len()..]);
            (self.board, self.equities) = (board.to_vec(), OnceCell::new());
        }
    }

    pub fn possible(&self) -> &[u16] {
        &self.possible
    }

    /// How many possible holes have each grade before the flop.
    pub fn preflop_counts(&self) -> ByGrade {
        ByGrade(self.preflop_counts.map(f32::from))
    }

    /// The holes that lose to `winner` on this board.
    pub fn losing_to(&self, winner: [Card; 2]) -> Vec<u16> {
        let best = strength(&[&winner[..], &self.board].concat());
        let holes = self.possible.iter().zip(self.strengths(&self.board));
        holes.filter(|&(_, strength)| strength < best).map(|(&hole, _)| hole).collect()
    }

    /// How good each hole looks to its owner on `street`, draws included.
    pub fn grades(&self, street: Street) -> &ByHole<u8> {
        match street {
            Street::Preflop => &ALL.grades,
            _ => {
                self.grades[street as usize - 1].get_or_init(|| self.grade(&self.board[..street.board_len()]))
            }
        }
    }

    /// Our share of the pot against each hole, if no more were bet.
    pub fn equities(&self, street: Street, rng: &mut Rng) -> &ByHole<f32> {
        self.equities.get_or_init(|| match street {
            Street::Preflop => {
                let mine = StartingHand::of(self.hole);
                let by_kind: Vec<f32> = StartingHand::all().map(|kind| preflop::equity(mine, kind)).collect();
                Box::new(ALL.kinds.map(|kind| by_kind[kind.index()]))
            }
            _ => self.sample_equities(self.grades(street), rng),
        })
    }

    /// From 0 to about 1: how likely our hand is to become one that wins a big pot.
    pub fn potential(&self) -> f32 {
        let [first, second] = self.hole;
        if !self.board.is_empty() {
            return f32::from(BoardOuts::new(self.board.iter().collect()).of(self.hole)) / 12.0;
        }
        let shape = match first.rank().value().abs_diff(second.rank().value()) {
            0 => 0.9,
            gap @ 1..=3 => 0.5 - 0.12 * f32::from(gap),
            _ => 0.0,
        };
        shape + if first.suit() == second.suit() { 0.55 } else { 0.0 }
    }

    fn rule_out(&mut self, cards: &[Card]) {
        let (seen, all, mut kept) = (CardSet::from_iter(cards), &*ALL, 0);
        for place in 0..self.possible.len() {
            let hole = self.possible[place];
            if all.sets[usize::from(hole)].is_disjoint(seen) {
                self.possible[kept] = hole;
                kept += 1;
            } else {
                self.preflop_counts[usize::from(all.grades[usize::from(hole)])] -= 1;
            }
        }
        self.possible.truncate(kept);
    }

    /// The strength of each possible hole on `board`.
    fn strengths(&self, board: &[Card]) -> Vec<Strength> {
        let (board, sets) = (CardSet::from_iter(board), &ALL.sets);
        Strength::of_all(&Vec::from_iter(self.possible.iter().map(|&hole| board | sets[usize::from(hole)])))
    }

    fn grade(&self, board: &[Card]) -> Box<ByHole<u8>> {
        let mut ranking = Ranking::default();
        let entries: Vec<u16> =
            self.strengths(board).into_iter().map(|strength| ranking.enter(strength)).collect();
        let made = ranking.by_entry(whole_grade);

        // A draw is played like a made hand that this share of hands beats.
        let draws = match board.len() {
            3 => [1.0, 0.5, 0.28, 0.12],
            4 => [1.0, 0.62, 0.38, 0.25],
            _ => [1.0; 4],
        };
        let draws = draws.map(whole_grade);
        let (mut grades, outs) = (Box::new([0; HOLE_COUNT]), BoardOuts::new(board.iter().collect()));
        for (hole, entry) in self.possible.iter().copied().map(usize::from).zip(entries) {
            grades[hole] = made[usize::from(entry)].min(draws[usize::from(outs.of(HOLES[hole]) / 4).min(3)]);
        }
        grades
    }

    fn sample_equities(&self, grades: &ByHole<u8>, rng: &mut Rng) -> Box<ByHole<f32>> {
        let (mine, board) = (CardSet::from_iter(self.hole), CardSet::from_iter(&self.board));
        let run_outs = run_outs(mine | board, 5 - self.board.len(), rng);
        let boards: Vec<CardSet> = run_outs.iter().map(|&cards| board | cards).collect();
        let own = Strength::of_all(&Vec::from_iter(boards.iter().map(|&board| board | mine)));
        let samples =
            |hole: usize| if boards.len() == 1 { 1 } else { SAMPLES[usize::from(grades[hole]) % GRADES] };
        let holes = || self.possible.iter().copied().map(usize::from);
        let (mut turns, sets) = ((0..boards.len()).cycle(), &ALL.sets);
        let (mut theirs, mut meetings) =
            (Vec::with_capacity(2 * HOLE_COUNT), Vec::with_capacity(2 * HOLE_COUNT));
        for hole in holes() {
            for _ in 0..samples(hole) {
                let board =
                    turns.find(|&board| boards[board].is_disjoint(sets[hole])).expect("the turns never end");
                theirs.push(boards[board] | sets[hole]);
                meetings.push((hole as u16, board as u16));
            }
        }
        let mut equities = Box::new([0.0; HOLE_COUNT]);
        for (strength, (hole, board)) in Strength::of_all(&theirs).into_iter().zip(meetings) {
            equities[usize::from(hole)] += f32::from(own[usize::from(board)].cmp(&strength) as i8 + 1);
        }
        holes().for_each(|hole| equities[hole] /= (2 * samples(hole)) as f32);
        equities
    }
}

fn whole_grade(share_above: f32) -> u8 {
    (grade_of(share_above) as u8).min(GRADES as u8 - 1)
}

/// Ways to finish the board, in which each unseen card comes equally often.
fn run_outs(seen: CardSet, to_come: usize, rng: &mut Rng) -> Vec<CardSet> {
    let mut deck: Vec<Card> = Card::ALL.into_iter().filter(|&card| !seen.contains(card)).collect();
    let count = deck.len();
    let deck = rng.draw(&mut deck, count);
    match to_come {
        0 => vec![CardSet::EMPTY],
        1 => deck.iter().map(|&card| CardSet::EMPTY.with(card)).collect(),
        _ => (0..4 * count)
            .map(|n| CardSet::from_iter([deck[n % count], deck[(n + 1 + n / count) % count]]))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use holdem_sdk::{equity, parse_cards};

    use super::*;

    #[test]
    fn equities_average_to_the_equity_against_any_two_cards() {
        let (dealt, mut rng) = (parse_cards("Ah5h Kh7h2c 9d Ts").unwrap(), Rng::new(1));
        let mut cards = CardAnalysis::new([dealt[0], dealt[1]]);
        for street in Street::ALL {
            let board = &dealt[2..2 + street.board_len()];
            cards.see(board);
            let equities = cards.equities(street, &mut rng);
            let mean = cards.possible().iter().map(|&hole| equities[usize::from(hole)]).sum::<f32>()
                / cards.possible().len() as f32;
            let expected = equity::sampled(cards.hole, board, 1, 100_000, &mut rng).unwrap().share();
            assert!((f64::from(mean) - expected).abs() < 0.025, "{street}: {mean} for {expected}");
        }
    }
}
