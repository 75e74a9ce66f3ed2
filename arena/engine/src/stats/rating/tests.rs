use super::*;

/// Each entrant wins so many tournaments.
fn tournaments(wins: &[(usize, usize)]) -> Night {
    let winners = wins.iter().enumerate().flat_map(|(entrant, &(_, wins))| vec![entrant; wins]);
    let scores: Vec<_> =
        winners.enumerate().map(|(game, entrant)| Score { game, entrant, value: 1.0 }).collect();
    Night {
        field: wins.iter().map(|&(player, _)| player).collect(),
        games: scores.len(),
        hands_a_game: 0.0,
        scores,
    }
}

/// Heads-up games, in which the first player wins so many bb/100.
fn cash(field: [usize; 2], leads: impl Iterator<Item = f64>) -> Night {
    let both = |(game, lead): (usize, f64)| {
        [(0, lead), (1, -lead)].map(|(entrant, value)| Score { game, entrant, value })
    };
    let scores: Vec<_> = leads.enumerate().flat_map(both).collect();
    Night { field: field.into(), games: scores.len() / 2, hands_a_game: 1_000.0, scores }
}

fn rate_all(format: Format, nights: &[Night], players: usize) -> Vec<Rating> {
    rate(format, nights, players, &(0..players).collect::<Vec<_>>())
}

fn covers(rating: &Rating, truth: f64) -> bool {
    rating.interval.is_some_and(|(low, high)| (low..=high).contains(&truth))
}

#[test]
fn bots_that_never_met_are_rated_through_those_that_they_did() {
    let chain = [tournaments(&[(0, 2_000), (1, 1_000)]), tournaments(&[(1, 2_000), (2, 1_000)])];
    for (rating, sevenths) in rate_all(Format::Tournament, &chain, 3).iter().zip([4.0, 2.0, 1.0]) {
        assert!((rating.value - 300.0 * sevenths / 7.0).abs() < 0.2, "{}", rating.value);
    }
    let chain = [cash([0, 1], [10.0; 100].into_iter()), cash([1, 2], [20.0; 100].into_iter())];
    let values: Vec<f64> = rate_all(Format::Cash, &chain, 3).iter().map(|rating| rating.value).collect();
    assert_eq!(values, [20.0, 5.0, -25.0]);
}

#[test]
fn fields_with_no_bot_in_common_cannot_be_told_apart() {
    let apart = [tournaments(&[(0, 900), (1, 100)]), tournaments(&[(2, 500), (3, 500)])];
    let ratings = rate_all(Format::Tournament, &apart, 4);
    assert!(ratings[0].is_apart_from(&ratings[1]) && !ratings[0].is_apart_from(&ratings[2]));
    let apart = [cash([0, 1], [90.0; 50].into_iter()), cash([2, 3], [0.0; 50].into_iter())];
    let ratings = rate_all(Format::Cash, &apart, 4);
    assert!(ratings[0].is_apart_from(&ratings[1]) && !ratings[0].is_apart_from(&ratings[2]));
}

#[test]
fn a_bot_that_has_not_won_yet_still_might() {
    let ratings = rate_all(Format::Tournament, &[tournaments(&[(0, 100), (1, 0)])], 2);
    assert!(covers(&ratings[1], 0.0) && covers(&ratings[1], 3.0) && !covers(&ratings[1], 10.0));
}

#[test]
fn many_nights_of_one_game_give_no_interval() {
    let nights: Vec<_> = (0..20).map(|_| tournaments(&[(0, 1), (1, 0)])).collect();
    let ratings = rate_all(Format::Tournament, &nights, 2);
    assert!(ratings[0].interval.is_none() && !ratings[0].is_apart_from(&ratings[1]));
}

#[test]
fn one_short_night_does_not_take_the_intervals_away() {
    let nights = [tournaments(&[(0, 7), (1, 5)]), tournaments(&[(0, 2), (1, 3)])];
    assert!(rate_all(Format::Tournament, &nights, 2).iter().all(|rating| rating.interval.is_some()));
}

#[test]
fn intervals_cover_the_true_rating_though_bots_miss_nights() {
    const WEIGHTS: [u64; 5] = [2, 10, 18, 30, 40];
    let (mut rng, mut covered) = (Rng::new(5), [0, 0]);
    for _ in 0..100 {
        let nights = [[0, 1, 2], [1, 2, 3], [0, 3, 4]].map(|field| {
            let urn: Vec<usize> =
                (0..3).flat_map(|entrant| vec![entrant; WEIGHTS[field[entrant]] as usize]).collect();
            let mut wins = field.map(|player| (player, 0));
            (0..200).for_each(|_| wins[urn[rng.below(urn.len() as u64) as usize]].1 += 1);
            tournaments(&wins)
        });
        let ratings = rate_all(Format::Tournament, &nights, 5);
        covered[0] += ratings
            .iter()
            .zip(WEIGHTS)
            .filter(|&(rating, weight)| covers(rating, 5.0 * weight as f64))
            .count();

        let nights = [0, 1, 2, 3]
            .map(|player| cash([player, player + 1], (0..60).map(|_| 8.0 + 30.0 * normal(&mut rng))));
        let ratings = rate_all(Format::Cash, &nights, 5);
        covered[1] += ratings
            .iter()
            .zip([20.0, 10.0, 0.0, -10.0, -20.0])
            .filter(|&(rating, truth)| covers(rating, truth))
            .count();
    }
    assert!(covered.iter().all(|covered| (455..=492).contains(covered)), "{covered:?} of 500");
}
