//! Equity against figures that can be counted by hand or are widely published.

use holdem_sdk::equity::{EquityError, Matchup, exact, fast_sampled, sampled};
use holdem_sdk::{Card, Range, Rng, parse_cards, strength};

fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

fn hands(text: &str) -> Vec<[Card; 2]> {
    cards(text).as_chunks().0.to_vec()
}

#[test]
fn a_flush_draw_on_the_turn_has_its_outs() {
    // Nine hearts, less the two that fill the set up, in 44 cards.
    let equities = exact(&hands("AhKh 7c7d"), &cards("7h 2h 9s Jc")).unwrap();
    assert_eq!(
        (equities[0].deals(), equities[0].share(), equities[1].share()),
        (44, 7.0 / 44.0, 37.0 / 44.0)
    );
}

#[test]
fn aces_beat_kings_of_other_suits_81_times_in_100() {
    let equities = exact(&hands("AsAh KdKc"), &[]).unwrap();
    assert_eq!((equities[0].deals(), equities[0].standard_error()), (1_712_304, 0.0));
    assert!((equities[0].share() - 0.8126).abs() < 0.0001, "{}", equities[0].share());
    assert!((equities[0].share() + equities[1].share() - 1.0).abs() < 1e-12);
}

#[test]
fn a_board_that_plays_is_split() {
    let board = cards("As Kd Qh Jc Ts");
    for equity in exact(&hands("2c3c 4d5d 6h7h"), &board).unwrap() {
        assert_eq!((equity.win(), equity.tie(), equity.share()), (0.0, 1.0, 1.0 / 3.0));
    }
    let equity = sampled(hands("2c3c")[0], &board, 3, 100, &mut Rng::new(1)).unwrap();
    assert_eq!((equity.share(), equity.standard_error()), (0.25, 0.0));
}

#[test]
fn aces_against_random_hands_agree_with_the_published_figures() {
    for (opponents, published) in [(1, 0.8520), (4, 0.5588)] {
        let aces = hands("AsAh")[0];
        let both = [
            sampled(aces, &[], opponents, 200_000, &mut Rng::new(3)),
            fast_sampled(aces, &[], opponents, 200_000, 3),
        ];
        for equity in both.map(Result::unwrap) {
            assert!((0.0007..0.0012).contains(&equity.standard_error()));
            assert!((equity.share() - published).abs() < 4.0 * equity.standard_error(), "{}", equity.share());
        }
    }
}

#[test]
fn sampling_in_batches_counts_the_deals_that_one_draw_after_another_gives() {
    let (mut rng, mut deck) = (Rng::new(2), Card::ALL);
    for question in 0..300 {
        let (opponents, samples) = (1 + question % 9, 1 + question as u32 % 70);
        let known = rng.draw(&mut deck, 2 + question % 7 % 6).to_vec();
        let mut left: Vec<Card> = Card::ALL.into_iter().filter(|card| !known.contains(card)).collect();
        let (mut own_rng, mut wins, mut ties) = (rng.clone(), 0, 0);
        for _ in 0..samples {
            let (run_out, holes) =
                own_rng.draw(&mut left, 7 - known.len() + 2 * opponents).split_at(7 - known.len());
            let with_board = |hole: &[Card]| strength(&[hole, &known[2..], run_out].concat());
            let (mine, best) = (with_board(&known[..2]), holes.chunks(2).map(with_board).max().unwrap());
            (wins, ties) = (wins + u32::from(mine > best), ties + u32::from(mine == best));
        }
        let equity = sampled([known[0], known[1]], &known[2..], opponents, samples, &mut rng).unwrap();
        let expected = [wins, ties].map(|count| f64::from(count) / f64::from(samples));
        assert_eq!([equity.win(), equity.tie()], expected, "{known:?}");
        assert_eq!(rng.next_u64(), own_rng.next_u64());
    }
}

#[test]
fn fast_samples_scatter_round_the_exact_equity_as_independent_deals_do() {
    for (hole, board) in [("Jc Td", "9s 8h 2d"), ("2c 2d", "As Ah Ad 2h"), ("As Ks", "Qs 2c 2d 7h 7s")] {
        let (hole, board) = (hands(hole)[0], cards(board));
        let ranges = [Range::from(hole), "any".parse().unwrap()];
        let truth = Matchup::new(&ranges, &board).unwrap().exact().unwrap()[0].share();
        let error =
            fast_sampled(hole, &board, 1, 1_000_000, 0).unwrap().standard_error() * (1e6_f64 / 300.0).sqrt();
        let scores: Vec<f64> = (1..=4_000)
            .map(|seed| (fast_sampled(hole, &board, 1, 300, seed).unwrap().share() - truth) / error)
            .collect();
        let mean = |power| scores.iter().map(|score| score.powi(power)).sum::<f64>() / scores.len() as f64;
        // Each bound is four standard errors.
        assert!(
            mean(1).abs() < 0.064 && (mean(2) - 1.0).abs() < 0.09,
            "{hole:?}: {} and {}",
            mean(1),
            mean(2)
        );
    }
}

#[test]
fn an_impossible_question_is_refused() {
    let (aces, mut rng) = (hands("AsAh")[0], Rng::new(1));
    assert_eq!(exact(&hands("AsAh KdKc"), &cards("As 2c 3c")), Err(EquityError::DuplicateCard(aces[0])));
    assert_eq!(exact(&[aces], &[]), Err(EquityError::HandCount(1)));
    assert_eq!(sampled(aces, &[], 10, 1, &mut rng), Err(EquityError::HandCount(11)));
    assert_eq!(sampled(aces, &cards("2c3c4c5c6c7c"), 1, 1, &mut rng), Err(EquityError::BoardTooLong(6)));
    assert_eq!(sampled(aces, &[], 1, 0, &mut rng), Err(EquityError::NoSamples));
}

#[test]
fn an_impossible_question_is_refused_by_the_fast_sampler_too() {
    let aces = hands("AsAh")[0];
    assert_eq!(fast_sampled(aces, &cards("As"), 1, 1, 0), Err(EquityError::DuplicateCard(aces[0])));
    assert_eq!(fast_sampled(aces, &[], 10, 1, 0), Err(EquityError::HandCount(11)));
    assert_eq!(fast_sampled(aces, &cards("2c3c4c5c6c7c"), 1, 1, 0), Err(EquityError::BoardTooLong(6)));
    assert_eq!(fast_sampled(aces, &[], 1, 0, 0), Err(EquityError::NoSamples));
}
