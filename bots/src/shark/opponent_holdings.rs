//! Every pair of cards that an opponent could hold: how good it looks to them, and how we do against it.

use std::cell::OnceCell;
use std::sync::LazyLock;

use holdem_sdk::{Card, CardSet, Rng, Street, Strength};

use super::draws::outs;
use super::strength_grades::{GRADES, grade_of};
use crate::preflop::{self, HOLES, StartingHand};

/// What follows from the cards of one hand. Each street is worked out once, when it is first needed.
///
/// Lists are by place in [`HOLES`].
pub(super) struct CardAnalysis {
    hole: [Card; 2],
    board: Vec<Card>,
    /// The holes that have none of the cards that we can see.
    possible: Vec<usize>,
    grades: [OnceCell<Vec<u8>>; 3],
    equities: OnceCell<Vec<f32>>,
}

/// What does not change from hand to hand.
struct HoleTables {
    sets: Vec<CardSet>,
    kinds: Vec<StartingHand>,
    grades: Vec<u8>,
}

static ALL: LazyLock<HoleTables> = LazyLock::new(|| HoleTables {
    sets: HOLES.iter().map(CardSet::from_iter).collect(),
    kinds: HOLES.into_iter().map(StartingHand::of).collect(),
    grades: HOLES.into_iter().map(|hole| whole_grade(preflop::share_above(StartingHand::of(hole)))).collect(),
});

impl CardAnalysis {
    pub fn new(hole: [Card; 2]) -> Self {
        let mut cards = Self {
            hole,
            board: Vec::new(),
            possible: (0..HOLES.len()).collect(),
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

    pub fn possible(&self) -> &[usize] {
        &self.possible
    }

    /// The holes that lose to `winner` on this board.
    pub fn losing_to(&self, winner: [Card; 2]) -> Vec<usize> {
        let board = CardSet::from_iter(&self.board);
        let best = Strength::of(board | winner.iter().collect());
        self.possible.iter().copied().filter(|&hole| Strength::of(board | ALL.sets[hole]) < best).collect()
    }

    /// How good each hole looks to its owner on `street`, draws included.
    pub fn grades(&self, street: Street) -> &[u8] {
        match street {
            Street::Preflop => &ALL.grades,
            _ => {
                self.grades[street as usize - 1].get_or_init(|| self.grade(&self.board[..street.board_len()]))
            }
        }
    }

    /// Our share of the pot against each hole, if no more were bet.
    pub fn equities(&self, street: Street, rng: &mut Rng) -> &[f32] {
        self.equities.get_or_init(|| match street {
            Street::Preflop => {
                let mine = StartingHand::of(self.hole);
                let by_kind: Vec<f32> = StartingHand::all().map(|kind| preflop::equity(mine, kind)).collect();
                ALL.kinds.iter().map(|kind| by_kind[kind.index()]).collect()
            }
            _ => self.sample_equities(self.grades(street), rng),
        })
    }

    /// From 0 to about 1: how likely our hand is to become one that wins a big pot.
    pub fn potential(&self) -> f32 {
        let [first, second] = self.hole;
        if !self.board.is_empty() {
            return f32::from(outs(self.hole.iter().collect(), self.board.iter().collect())) / 12.0;
        }
        let shape = match first.rank().value().abs_diff(second.rank().value()) {
            0 => 0.9,
            gap @ 1..=3 => 0.5 - 0.12 * f32::from(gap),
            _ => 0.0,
        };
        shape + if first.suit() == second.suit() { 0.55 } else { 0.0 }
    }

    fn rule_out(&mut self, cards: &[Card]) {
        let seen = CardSet::from_iter(cards);
        self.possible.retain(|&hole| !seen.contains(HOLES[hole][0]) & !seen.contains(HOLES[hole][1]));
    }

    fn grade(&self, board: &[Card]) -> Vec<u8> {
        let (sets, shared) = (&ALL.sets, CardSet::from_iter(board));
        let mut ranked: Vec<(Strength, u16)> =
            self.possible.iter().map(|&hole| (Strength::of(shared | sets[hole]), hole as u16)).collect();
        ranked.sort_unstable_by_key(|&(strength, _)| strength);

        // A draw is played like a made hand that this share of hands beats.
        let draws = match board.len() {
            3 => [1.0, 0.5, 0.28, 0.12],
            4 => [1.0, 0.62, 0.38, 0.25],
            _ => [1.0; 4],
        };
        let draws = draws.map(whole_grade);
        let (mut grades, mut better) = (vec![0; HOLES.len()], 0);
        for equals in ranked.chunk_by(|a, b| a.0 == b.0).rev() {
            let made = whole_grade((better as f32 + equals.len() as f32 / 2.0) / ranked.len() as f32);
            for hole in equals.iter().map(|&(_, hole)| usize::from(hole)) {
                let may_draw = made > draws[3];
                grades[hole] = if may_draw {
                    made.min(draws[usize::from(outs(sets[hole], shared) / 4).min(3)])
                } else {
                    made
                };
            }
            better += equals.len();
        }
        grades
    }

    /// Each hole meets a few run-outs. The errors cancel within a grade, so the small grades get more.
    fn sample_equities(&self, grades: &[u8], rng: &mut Rng) -> Vec<f32> {
        let (mine, board) = (CardSet::from_iter(self.hole), CardSet::from_iter(&self.board));
        let run_outs = run_outs(mine | board, 5 - self.board.len(), rng);
        let boards: Vec<_> =
            run_outs.iter().map(|&cards| (board | cards, Strength::of(mine | board | cards))).collect();
        let (mut boards, sets) = (boards.iter().cycle(), &ALL.sets);
        let mut equities = vec![0.0; HOLES.len()];
        for &hole in &self.possible {
            let samples = match grades[hole] {
                _ if run_outs.len() == 1 => 1,
                0..=3 => 8,
                4..=7 => 3,
                _ => 1,
            };
            let [first, second] = HOLES[hole];
            let fitting =
                boards.by_ref().filter(|(board, _)| !board.contains(first) & !board.contains(second));
            let half_pots: u8 = fitting
                .take(samples)
                .map(|&(board, mine)| (mine.cmp(&Strength::of(board | sets[hole])) as i8 + 1) as u8)
                .sum();
            equities[hole] = f32::from(half_pots) / (2 * samples) as f32;
        }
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
            let mean = cards.possible().iter().map(|&hole| equities[hole]).sum::<f32>()
                / cards.possible().len() as f32;
            let expected = equity::sampled(cards.hole, board, 1, 100_000, &mut rng).unwrap().share();
            assert!((f64::from(mean) - expected).abs() < 0.025, "{street}: {mean} for {expected}");
        }
    }
}
