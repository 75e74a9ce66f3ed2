//! Ranges against counts made by hand, and their equity against a plain sum over known hands.

use holdem_sdk::equity::{Equity, EquityError, Matchup, exact, sampled};
use holdem_sdk::{Card, Context, Range, Rng, WeightsError, parse_cards, strength, strengths};

fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

fn hand(text: &str) -> [Card; 2] {
    cards(text).try_into().unwrap()
}

fn range(text: &str) -> Range {
    text.parse().unwrap()
}

fn matchup(ranges: &[&str], board: &str) -> Result<Matchup, EquityError> {
    Matchup::new(&ranges.iter().map(|text| range(text)).collect::<Vec<_>>(), &cards(board))
}

#[test]
fn the_hands_are_the_pairs_of_the_deck_in_order() {
    let pairs = (0..52).flat_map(|low| (low + 1..52).map(move |high| [Card::ALL[low], Card::ALL[high]]));
    assert!(pairs.eq(*Range::HANDS));
    let numbered = Range::from_weights((0..1326).map(f64::from)).unwrap();
    for (index, &[low, high]) in (0..).zip(Range::HANDS) {
        assert_eq!([numbered.weight([low, high]), numbered.weight([high, low])], [f64::from(index); 2]);
    }
}

#[test]
fn a_term_stands_for_its_hands() {
    for (text, count) in [("AA", 6), ("AKs", 4), ("AKo", 12), ("AK", 16), ("AhKh", 1), ("any", 1326), ("", 0)]
    {
        assert_eq!(range(text).hands().count(), count, "{text}");
    }
    for (short, long) in [
        ("QQ+", "QQ,KK,AA"),
        ("KTs+", "KTs,KJs,KQs"),
        ("T9s+", "T9s"),
        ("22-44", "44,33,22"),
        ("A5s-A3s", "A3s,A4s,A5s"),
        ("T8o-86o", "T8o,97o,86o"),
        ("5xs", "52s,53s,54s"),
        ("AKs", "AcKc,AdKd,KhAh,AsKs"),
        ("22+,Ax,Kx,Qx,Jx,Tx,9x,8x,7x,6x,5x,4x,3x", "random"),
        ("QQ+,KK:0", "QQ,AA"),
        (" qq + ;\n kas  a5S – A2s : 50 % ,", "QQ+,AKs,A5s-A2s:0.5"),
        ("1010, A10s:.10, 10♥\u{fe0f} 9♥", "TT,ATs:1e-1,Th9h"),
    ] {
        assert_eq!(range(short), range(long), "{short}");
    }
}

#[test]
fn a_bad_term_or_weight_is_quoted() {
    let terms =
        ["AAs", "A", "AKx", "AhAh", "Ah", "A5s-K2s", "A5s-A2o", "AA-A2", "QQ++", "QQ-", "2x", "15%", "é"];
    for term in terms {
        let message = format!("JJ, {term}").parse::<Range>().unwrap_err().to_string();
        assert!(message.starts_with(&format!("\"{term}\" is not part of a range")), "{message}");
    }
    for weight in ["50", "-1", "nan", "101%", "1e999", ""] {
        let message = format!("AA:{weight}").parse::<Range>().unwrap_err().to_string();
        assert!(message.starts_with(&format!("\"{weight}\" is not a weight")), "{message}");
    }
    assert_eq!(Range::from_weights([1.0; 169]), Err(WeightsError::Count(169)));
    for weight in [-0.5, f64::NAN, f64::INFINITY] {
        assert_eq!(Range::from_weights([weight; 1326]), Err(WeightsError::Invalid(hand("2c2d"))));
    }
}

#[test]
fn exact_equity_is_the_weighted_mean_over_the_hands_that_fit_together() {
    let texts = ["AKs,QQ:0.3", "KK+,AQs:0.7", "AhJh,JTs:0.1,QcQd"];
    for board in ["Qh 7h 2c", "Qh 7h 2c Kd", "Qh 7h 2c Kd Ts"] {
        let [first, second, third] = texts.map(|text| range(text).hands().collect::<Vec<_>>());
        let (mut pots, mut total, mut deals) = ([0.0; 3], 0.0, 0);
        for (a, b, c) in first
            .iter()
            .flat_map(|a| second.iter().map(move |b| (a, b)))
            .flat_map(|(a, b)| third.iter().map(move |c| (a, b, c)))
        {
            let Ok(equities) = exact(&[a.0, b.0, c.0], &cards(board)) else { continue };
            let weight = a.1 * b.1 * c.1;
            pots.iter_mut().zip(&equities).for_each(|(pot, equity)| *pot += weight * equity.share());
            total += weight;
            deals += equities[0].deals();
        }
        for (found, pot) in matchup(&texts, board).unwrap().exact().unwrap().iter().zip(pots) {
            assert!((found.share() - pot / total).abs() < 1e-12, "{board}: {found:?}");
            assert_eq!((found.deals(), found.standard_error()), (deals, 0.0));
        }
    }
}

/// Redrawing only the hand that collides would give the first range its aces far too often.
#[test]
fn sampling_favours_no_range_and_its_error_is_honest() {
    for (ranges, board) in [
        (&["AA,33", "AA,44:0.2", "AA,AK:0.1,55:0.3"][..], "Kd 8h 2c 9s"),
        (&["any", "AK:0.1,KJ,QQ", "KhQh"], "Kd 8h 7c 9s 6h"),
    ] {
        let matchup = matchup(ranges, board).unwrap();
        let truth = matchup.exact().unwrap();
        let mut rng = Rng::new(1);
        let runs: Vec<_> = (0..400).map(|_| matchup.sampled(500, &mut rng).unwrap()).collect();
        for (player, truth) in truth.iter().enumerate() {
            let error = |run: &Vec<Equity>| run[player].share() - truth.share();
            let bias = runs.iter().map(error).sum::<f64>() / 400.0;
            let covered = runs.iter().filter(|run| error(run).abs() < 1.96 * run[player].standard_error());
            assert!(
                bias.abs() < 3.5 * runs[0][player].standard_error() / 20.0,
                "{ranges:?} {player}: {bias}"
            );
            assert!((365..=394).contains(&covered.count()), "{ranges:?} {player}");
        }
    }
}

#[test]
fn against_any_hands_the_deals_are_those_of_plain_sampling() {
    let (hole, board) = (hand("AsKd"), cards("7h 8s 2c"));
    let found = Context::new(5).range_equity(&hole.into(), &board, &vec![Range::any(); 9], 500);
    assert_eq!(found, sampled(hole, &board, 9, 500, &mut Rng::new(5)));
}

#[test]
fn it_is_exact_when_that_is_no_more_work() {
    let matchup = matchup(&["AhKh", "QQ+"], "2c 3d 7s 8s").unwrap();
    assert_eq!(matchup.possible_deals(), 12 * 44);
    let is_exact = |samples| matchup.equity(samples, &mut Rng::new(1)).unwrap()[0].is_exact();
    assert!(is_exact(132) && !is_exact(131));
}

#[test]
fn only_the_ratios_of_weights_matter() {
    let share = |scale: f64| {
        let scaled = Range::from_weights(range("QQ+,AK:0.5").weights().iter().map(|weight| weight * scale));
        let ranges = vec![scaled.unwrap(); 2];
        Context::new(1).range_equity(&range("JJ"), &cards("2c 3d 7s 8s Kd"), &ranges, 10_000).unwrap().share()
    };
    assert_eq!([share(f64::MAX), share(1e-300)], [share(1.0); 2]);
}

#[test]
fn impossible_ranges_are_refused() {
    let refusal = |ranges: &[&str], board, samples| {
        matchup(ranges, board).and_then(|matchup| matchup.equity(samples, &mut Rng::new(1))).unwrap_err()
    };
    assert_eq!(refusal(&["AA", "KK:0"], "", 10), EquityError::EmptyRange(2));
    assert_eq!(refusal(&["AA", "AhKh"], "As Ad 2c", 10), EquityError::BlockedRange(1));
    assert_eq!(refusal(&["AhKh", "AhQh"], "", 10), EquityError::DuplicateCard(hand("AhKh")[0]));
    assert_eq!(refusal(&["AA"; 3], "", 10), EquityError::RangesCollide);
    assert_eq!(refusal(&["AA"; 3], "2c 3d 7s 8s Kd", 1_000), EquityError::RangesCollide);
    assert_eq!(refusal(&["any"; 11], "", 10), EquityError::HandCount(11));
    assert_eq!(refusal(&["AA", "KK"], "", 0), EquityError::NoSamples);
}

#[test]
fn ranges_that_often_collide_give_fewer_deals() {
    let equity = matchup(&["TT+,AQ+"; 6], "").unwrap().sampled(2_000, &mut Rng::new(1)).unwrap()[0];
    assert!((100..2_000).contains(&equity.deals()), "{}", equity.deals());
    assert!((equity.share() - 1.0 / 6.0).abs() < 3.0 * equity.standard_error());
}

#[test]
fn many_hands_have_the_strengths_of_each_alone() {
    let board = cards("Qh 7h 2h");
    let found = strengths(Range::HANDS, &board);
    assert_eq!(found.iter().flatten().count(), 49 * 48 / 2);
    for (hand, found) in Range::HANDS.iter().zip(found) {
        assert!(found.is_none_or(|found| found == strength(&[hand, &board[..]].concat())));
    }
    assert_eq!(strengths(&[hand("AsAs"), hand("AsQh")], &board), [None; 2]);
}
