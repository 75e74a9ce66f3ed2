//! Equity against figures that can be counted by hand or are widely published.

use holdem_sdk::equity::{EquityError, exact, sampled};
use holdem_sdk::{Card, Rng, parse_cards};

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
        let equity = sampled(hands("AsAh")[0], &[], opponents, 200_000, &mut Rng::new(3)).unwrap();
        assert!((0.0007..0.0012).contains(&equity.standard_error()));
        assert!((equity.share() - published).abs() < 4.0 * equity.standard_error(), "{}", equity.share());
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
