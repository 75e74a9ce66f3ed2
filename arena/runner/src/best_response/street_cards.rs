//! Every hole that the bot could have on one street: how good it is, and how it does against the exploiter's.

use std::sync::LazyLock;

use holdem_bots::tools::{StartingHand, preflop_equity, share_above};
use holdem_sdk::{Card, CardSet, Range, Rng, Strength};

use super::river_model::{NO_GRADE, grade_of};

/// An index into [`Range::HANDS`].
pub(super) type Hole = usize;
pub(super) const HOLES: usize = Range::HANDS.len();

/// Before the flop, boards serve only to judge the betting to come. The equities are from a table.
const PREFLOP_BOARDS: usize = 96;

static SETS: LazyLock<Vec<CardSet>> = LazyLock::new(|| Range::HANDS.iter().map(CardSet::from_iter).collect());

static PREFLOP_RANKINGS: LazyLock<Vec<Ranking>> = LazyLock::new(|| {
    let (mut rng, mut deck) = (Rng::new(0), Card::ALL);
    let mut boards = Vec::new();
    // Whole decks are dealt out, so that all cards come about equally often.
    while boards.len() < PREFLOP_BOARDS {
        boards.extend(rng.draw(&mut deck, 40).chunks(5).map(|board| Ranking::on(board.iter().collect())));
    }
    boards
});

/// Lists are by [`Hole`], and mean nothing for a hole that is not possible.
pub(super) struct StreetCards {
    /// The holes without a card that the exploiter sees, the strongest first.
    pub possible: Vec<Hole>,
    /// The share of hands that each beats now.
    pub made: Vec<f32>,
    /// The share that it will beat on the river, on average.
    pub strength: Vec<f32>,
    /// The exploiter's share of the pot against each.
    pub equity: Vec<f32>,
    /// Ways to finish the board. The river has none.
    pub run_outs: Vec<RunOut>,
}

/// How each hole ends up on one whole board.
pub(super) struct RunOut {
    /// [`NO_GRADE`] if it needs a card of the board.
    pub grades: Vec<u8>,
    /// The halves of the pot that the exploiter wins against it.
    pub halves_won: Vec<u8>,
}

/// The holes on one board.
struct Ranking {
    board: CardSet,
    /// The share of hands that each beats, with ties as halves. It is 0 only for one that needs a card of the board.
    shares: Vec<f32>,
    grades: Vec<u8>,
}

impl StreetCards {
    pub fn new(own: [Card; 2], board: &[Card], rng: &mut Rng) -> Self {
        let (own_set, board) = (CardSet::from_iter(own), CardSet::from_iter(board));
        let possible = (0..HOLES).filter(|&hole| SETS[hole].is_disjoint(own_set | board)).collect();
        let own = SETS.iter().position(|&set| set == own_set).expect("the cards are a hole");
        let mut cards = if board.is_empty() {
            Self::preflop(own, possible)
        } else {
            Self::postflop(own, board, possible, rng)
        };
        cards.possible.sort_by(|&a, &b| cards.strength[b].total_cmp(&cards.strength[a]));
        cards
    }

    /// For every hole, the square of how differently a bot is likely to think of it and of `other`.
    pub fn distances(&self, other: Hole) -> impl Iterator<Item = f32> {
        let (other_strength, other_made) = (self.strength[other], self.made[other]);
        self.strength.iter().zip(&self.made).map(move |(strength, made)| {
            let (strength, made) = (strength - other_strength, made - other_made);
            strength * strength + 0.5 * made * made
        })
    }

    fn preflop(own: Hole, possible: Vec<Hole>) -> Self {
        let kinds = || Range::HANDS.iter().map(|&hole| StartingHand::of(hole));
        let strength: Vec<f32> = kinds().map(|kind| 1.0 - share_above(kind)).collect();
        let own_kind = StartingHand::of(Range::HANDS[own]);
        let rankings = PREFLOP_RANKINGS.iter().filter(|ranking| ranking.board.is_disjoint(SETS[own]));
        Self {
            possible,
            made: strength.clone(),
            strength,
            equity: kinds().map(|kind| preflop_equity(own_kind, kind)).collect(),
            run_outs: rankings.map(|ranking| ranking.against(own)).collect(),
        }
    }

    fn postflop(own: Hole, board: CardSet, possible: Vec<Hole>, rng: &mut Rng) -> Self {
        let now = Ranking::on(board);
        let made = now.shares.clone();
        let later: Vec<Ranking> = finished_boards(board, SETS[own], rng).map(Ranking::on).collect();
        let rankings = if later.is_empty() { &[now][..] } else { &later };
        let mut run_outs: Vec<RunOut> = rankings.iter().map(|ranking| ranking.against(own)).collect();

        let [mut strength, mut equity, mut counts] = [(); 3].map(|()| vec![0.0; HOLES]);
        for (ranking, run_out) in rankings.iter().zip(&run_outs) {
            for (hole, (&share, &halves_won)) in ranking.shares.iter().zip(&run_out.halves_won).enumerate() {
                let count = f32::from(share > 0.0);
                strength[hole] += share;
                equity[hole] += count * f32::from(halves_won) / 2.0;
                counts[hole] += count;
            }
        }
        for &hole in &possible {
            strength[hole] /= counts[hole];
            equity[hole] /= counts[hole];
        }
        run_outs.truncate(later.len());
        Self { possible, made, strength, equity, run_outs }
    }
}

/// On the turn every river, and on the flop as many boards, in which each card comes twice.
fn finished_boards(board: CardSet, own: CardSet, rng: &mut Rng) -> impl Iterator<Item = CardSet> + use<> {
    let mut deck: Vec<Card> = Card::ALL.into_iter().filter(|&card| !(board | own).contains(card)).collect();
    let (count, to_come) = (deck.len(), 5 - board.len());
    rng.draw(&mut deck, count);
    (0..if to_come == 0 { 0 } else { count })
        .map(move |first| board | (first..first + to_come).map(|place| deck[place % count]).collect())
}

impl Ranking {
    fn on(board: CardSet) -> Self {
        let open = SETS.iter().enumerate().filter(|(_, set)| set.is_disjoint(board));
        // With the hole in the low bits, plain numbers are sorted.
        let mut keys: Vec<u64> = open
            .map(|(hole, &set)| u64::from(Strength::of(board | set).value()) << 16 | hole as u64)
            .collect();
        keys.sort_unstable();
        let (mut shares, mut grades, mut worse) = (vec![0.0; HOLES], vec![NO_GRADE as u8; HOLES], 0);
        for equals in keys.chunk_by(|a, b| a >> 16 == b >> 16) {
            let share = (worse as f32 + equals.len() as f32 / 2.0) / keys.len() as f32;
            let grade = grade_of(share) as u8;
            for hole in equals.iter().map(|&key| usize::from(key as u16)) {
                (shares[hole], grades[hole]) = (share, grade);
            }
            worse += equals.len();
        }
        Self { board, shares, grades }
    }

    fn against(&self, own: Hole) -> RunOut {
        let own = self.shares[own];
        let halves_won = self.shares.iter().map(|&share| u8::from(own > share) + u8::from(own >= share));
        RunOut { grades: self.grades.clone(), halves_won: halves_won.collect() }
    }
}

#[cfg(test)]
mod tests {
    use holdem_sdk::{Street, equity, parse_cards};

    use super::*;

    #[test]
    fn equities_average_to_the_equity_against_any_two_cards() {
        let (dealt, mut rng) = (parse_cards("Ah5h Kh7h2c 9d Ts").unwrap(), Rng::new(1));
        let own = [dealt[0], dealt[1]];
        for (street, holes) in Street::ALL.into_iter().zip([1_225, 1_081, 1_035, 990]) {
            // Only the flop's boards are a sample.
            let tolerance = if street == Street::Flop { 0.03 } else { 0.005 };
            let board = &dealt[2..2 + street.board_len()];
            let cards = StreetCards::new(own, board, &mut rng);
            assert_eq!(cards.possible.len(), holes);
            let mean = cards.possible.iter().map(|&hole| cards.equity[hole]).sum::<f32>() / holes as f32;
            let expected = equity::sampled(own, board, 1, 200_000, &mut rng).unwrap().share();
            assert!((f64::from(mean) - expected).abs() < tolerance, "{street}: {mean} for {expected}");
        }
    }
}
