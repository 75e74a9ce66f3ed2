use holdem_engine::{Deal, Level, Structure, Table};
use holdem_sdk::{Action, Betting, Street, View, parse_cards};

use super::*;
use crate::blueprint::choices;

const LEVEL: Level = Level::blinds(Chips(10), Chips(20));
const RULES: HandRules =
    HandRules { betting: Betting::NoLimit, blinds: [LEVEL.small_blind, LEVEL.big_blind], has_antes: false };

/// A small game: a short deck, and an opponent who makes no random choices.
struct SmallGame {
    deck: Vec<Card>,
    stacks: [Chips; 2],
    /// The opponent's place.
    player: usize,
    opponent: fn(&View<'_>) -> Action,
}

/// Sums over every way that a hand can go, each weighted by its probability.
#[derive(Debug, Default)]
struct Means {
    probability: f64,
    won: f64,
    /// The result, and the corrections for the hole cards, the board and the choices.
    terms: [f64; 4],
    squares: [f64; 4],
}

impl SmallGame {
    fn means(&self, hole: [Card; 2]) -> Means {
        let (mut means, mut deals) = (Means::default(), Vec::new());
        let rest = |seen: &[Card]| -> Vec<Card> {
            self.deck.iter().copied().filter(|card| !seen.contains(card)).collect()
        };
        let mut prefixes = vec![hole.to_vec()];
        for count in [2, 3, 1, 1] {
            for seen in std::mem::take(&mut prefixes) {
                for_each_draw(CardSet::EMPTY, &rest(&seen), count, &mut |cards| {
                    prefixes.push(seen.iter().copied().chain(cards.iter()).collect())
                });
            }
        }
        for cards in prefixes {
            let mut holes = [[cards[2], cards[3]]; 2];
            holes[self.player] = hole;
            deals.push(Deal::new(&holes, cards[4..].try_into().unwrap()).unwrap());
        }
        let chance = 1.0 / deals.len() as f64;
        for deal in deals {
            self.play(
                &Table::new(Structure::NoLimit, LEVEL, &self.stacks, deal).unwrap(),
                chance,
                &mut means,
            );
        }
        means
    }

    /// The probabilities are those of the bot itself, which sees only its own cards.
    fn play(&self, table: &Table, chance: f64, means: &mut Means) {
        let Some(view) = table.view() else { return self.add(table, chance, means) };
        let choices = if view.you().index() == self.player {
            vec![((self.opponent)(&view), 1.0)]
        } else {
            choices(&view, RULES.start(&self.stacks).unwrap())
        };
        let total: f64 = choices.iter().map(|choice| choice.1).sum();
        for (action, weight) in choices {
            let mut next = table.clone();
            next.apply(action).unwrap();
            self.play(&next, chance * weight / total, means);
        }
    }

    fn add(&self, table: &Table, chance: f64, means: &mut Means) {
        let hand = seen_by(self.player, table, &self.stacks);
        let mut valuer = Valuer { hand: &hand, deck: &self.deck, rng: Rng::new(0) };
        let Terms { result, hole, board, choices } = valuer.terms().unwrap();
        means.probability += chance;
        means.won += chance * table.nets().unwrap()[self.player] as f64;
        for (index, term) in [result, hole, board, choices].into_iter().enumerate() {
            means.terms[index] += chance * term;
            means.squares[index] += chance * term * term;
        }
    }
}

fn seen_by<'a>(player: usize, table: &'a Table, stacks: &'a [Chips]) -> OpponentsHand<'a> {
    let (hole, board, moves) = (table.deal().holes()[player], table.board(), table.moves());
    OpponentsHand { rules: RULES, stacks, player, hole, board, moves }
}

fn holes_in(deck: &[Card]) -> impl Iterator<Item = [Card; 2]> {
    Range::HANDS.iter().copied().filter(|hole| hole.iter().all(|card| deck.contains(card)))
}

/// Bets sizes that the tree does not have, some of them tiny, as the last card tells it.
fn odd_sizes(view: &View<'_>) -> Action {
    let (card, own) = (view.board().last().unwrap_or(&view.hole()[0]).index(), view.player(view.you()));
    let raise = |pots: f64| {
        view.raise_or_call(own.bet() + view.to_call() + Chips((pots * view.pot().as_f64()) as u64))
    };
    match (card + view.moves().len()) % 7 {
        0 if view.street() > Street::Flop => view.check_or_fold(),
        1 => raise(0.0),
        2 => raise(0.9),
        3 if view.street() > Street::Preflop => raise(2.7),
        _ => Action::Call,
    }
}

#[test]
fn over_every_hand_of_a_small_game_each_correction_has_a_mean_of_zero() {
    let deck = parse_cards("As Ah Ks Qs Jd Ts 7s 7d 2h").unwrap();
    for (player, stacks, hole) in
        [(0, [2_000, 2_000], 3), (1, [2_000, 2_000], 20), (0, [900, 3_000], 31), (1, [4_000, 3_500], 9)]
    {
        let game = SmallGame { deck: deck.clone(), stacks: stacks.map(Chips), player, opponent: odd_sizes };
        let means = game.means(holes_in(&deck).nth(hole).unwrap());
        let [result, _, board, choices] = means.terms;
        let errors = [means.probability - 1.0, result - means.won, board, choices];
        assert!(errors.iter().all(|error| error.abs() < 1e-7), "{player} {stacks:?}: {means:?}");
        assert!(means.squares[2] > 1.0 && means.squares[3] > 1.0, "nothing was corrected: {means:?}");
    }
}

#[test]
fn the_correction_for_hole_cards_has_a_mean_of_zero() {
    let stacks = [Chips(2_000); 2];
    let mut table = Table::new(Structure::NoLimit, LEVEL, &stacks, Deal::from_seed(0.into(), 2)).unwrap();
    table.apply(Action::Fold).unwrap();
    for player in 0..2 {
        let correction = |hole| {
            let hand = OpponentsHand { hole, ..seen_by(player, &table, &stacks) };
            Valuer { hand: &hand, deck: &Card::ALL, rng: Rng::new(0) }.terms().unwrap().hole
        };
        let corrections: Vec<f64> = holes_in(&Card::ALL).map(correction).collect();
        assert!(corrections.iter().sum::<f64>().abs() < 1e-6);
        // The last two cards are aces, which are good luck.
        assert!(corrections[1_325] < -100.0, "{}", corrections[1_325]);
    }
}

/// The mean of `draws` estimates is within four standard errors of `exact`, and they differ.
#[track_caller]
fn assert_unbiased(exact: f64, draws: u32, estimate: impl FnMut(u32) -> f64) {
    let errors: Vec<f64> = (0..draws).map(estimate).map(|estimate| estimate - exact).collect();
    let spread = errors.iter().map(|error| error * error).sum::<f64>().sqrt();
    assert!(spread > 0.0 && errors.iter().sum::<f64>().abs() < 4.0 * spread, "{exact} {errors:?}");
}

#[test]
fn sampled_flops_and_run_outs_have_the_exact_mean() {
    let (stacks, hole) = ([Chips(2_000); 2], [Card::ALL[50], Card::ALL[45]]);
    let hand = OpponentsHand { rules: RULES, stacks: &stacks, player: 1, hole, board: &[], moves: &[] };
    // With few cards, the range's effect on the flop is large.
    let deck = &Card::ALL[34..];
    let holes: Vec<_> =
        holes_in(deck).filter(|other| !other.iter().any(|card| hole.contains(card))).collect();
    let mut tracker = Tracker::new(0, &holes, RULES.start(&stacks).unwrap());
    tracker.apply(1, Action::RaiseTo(Chips(50)));
    tracker.apply(0, Action::Call);
    let valuer = |seed: u32| Valuer { hand: &hand, deck, rng: Rng::new(seed.into()) };

    let (range, lines, mut flops) = (tracker.range(), tracker.line_chances(), Vec::new());
    for_each_draw(CardSet::EMPTY, &valuer(0).unseen(&[]), 3, &mut |flop| flops.push(flop));
    let value = |flop: &CardSet| valuer(0).on_board(&tracker, &lines, &flop.iter().collect::<Vec<_>>());
    let chances = range.chances_without(&flops);
    let exact = flops.iter().zip(&chances).map(|(flop, chance)| chance * value(flop)).sum::<f64>()
        / chances.iter().sum::<f64>();
    assert_unbiased(exact, 500, |seed| valuer(seed).before_the_deal(&tracker, &[]));

    let (mut lead, mut weights) = (0.0, 0.0);
    holdem_sdk::equity::for_each_board(CardSet::EMPTY, &valuer(0).unseen(&[]), &mut |board| {
        lead += range.chances_without(&[board])[0] * range.lead_on_the_river(CardSet::from_iter(hole), board);
        weights += range.chances_without(&[board])[0];
    });
    assert_unbiased(lead / weights, 500, |seed| valuer(seed).lead(&tracker, &[]));
}
