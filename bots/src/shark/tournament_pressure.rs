//! What chips are worth in a tournament, where losing a stack can cost more than doubling it gains.

use holdem_sdk::{GameStart, View};

/// Lower places than this are taken to be equally likely, which bounds the work.
const PLACES_WEIGHED: usize = 200;

#[derive(Default)]
pub(super) struct TournamentPressure {
    payouts: Vec<f64>,
    entrants: usize,
    /// In the whole field, judged from the first table that we see.
    chips: Option<f64>,
}

impl TournamentPressure {
    pub fn of(game: &GameStart<'_>) -> Self {
        Self { payouts: game.payouts().to_vec(), entrants: game.entrants(), chips: None }
    }

    /// How much more, in prizes, is lost with our whole stack than is won with as many chips: 0 if the same.
    pub fn pressure(&mut self, view: &View<'_>, stacks: &[f64]) -> f32 {
        if self.payouts.len() < 2 {
            return 0.0;
        }
        let here: f64 = stacks.iter().sum();
        let guess = *self
            .chips
            .get_or_insert(here / stacks.len() as f64 * view.remaining().min(self.entrants) as f64);
        let elsewhere = view.remaining().saturating_sub(stacks.len());
        let total = if elsewhere == 0 { here } else { guess.max(here + elsewhere as f64) };

        let (you, mine) = (view.you().index(), stacks[view.you().index()]);
        let others = stacks.iter().enumerate().filter(|&(seat, _)| seat != you).map(|(_, &stack)| stack);
        let shortest = others.clone().fold(f64::INFINITY, f64::min);
        let at_stake = others.fold(0.0, f64::max).min(mine).min(total - mine - shortest);
        let [lost, now, won] = [mine - at_stake, mine, mine + at_stake].map(|mine| {
            expected_prize(&self.payouts, mine, shortest, total - mine - shortest, view.remaining())
        });
        // Where all places pay alike, the differences are only rounding.
        if won > now * (1.0 + 1e-9) {
            (((now - lost) / (won - now) - 1.0) * mine / at_stake).clamp(0.0, 3.0) as f32
        } else {
            0.0
        }
    }
}

/// The independent chip model: each place goes to one of those left, by their share of the chips.
///
/// Other tables cannot be seen, so all but `mine` and the `shortest` stack share the `rest` equally.
fn expected_prize(payouts: &[f64], mine: f64, shortest: f64, rest: f64, players: usize) -> f64 {
    let payout = |place: usize| payouts.get(place).copied().unwrap_or(0.0);
    if mine <= 0.0 {
        return payout(players - 1);
    }
    let crowd = players.saturating_sub(2);
    let chips_after = |placed: usize| rest * crowd.saturating_sub(placed) as f64 / crowd.max(1) as f64;
    // The chances that we are still unplaced, with the shortest stack unplaced too, and with it placed.
    let (mut with_shortest, mut without, mut prize) = (1.0, 0.0, 0.0);
    for place in 0..players.min(PLACES_WEIGHED) {
        let (crowd_with, crowd_without) = (chips_after(place), chips_after(place.saturating_sub(1)));
        let (per_chip_with, per_chip_without) =
            (with_shortest / (mine + shortest + crowd_with), without / (mine + crowd_without));
        prize += payout(place) * mine * (per_chip_with + per_chip_without);
        (with_shortest, without) =
            (per_chip_with * crowd_with, per_chip_with * shortest + per_chip_without * crowd_without);
    }
    let lower_places = players.saturating_sub(PLACES_WEIGHED).max(1);
    let lower_prizes: f64 = payouts.iter().take(players).skip(PLACES_WEIGHED).sum();
    prize + (with_shortest + without) * lower_prizes / lower_places as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_players_have_the_prizes_of_the_model() {
        let prizes = [(5.0, 2.0, 3.0), (3.0, 2.0, 5.0), (2.0, 3.0, 5.0)]
            .map(|(mine, shortest, rest)| expected_prize(&[50.0, 30.0, 20.0], mine, shortest, rest, 3));
        assert_eq!(prizes.map(|prize| (100.0 * prize).round()), [3839.0, 3275.0, 2886.0]);
    }

    #[test]
    fn equal_stacks_share_the_prizes_equally() {
        assert!((expected_prize(&[50.0, 30.0, 20.0], 1.0, 1.0, 38.0, 40) - 2.5).abs() < 1e-9);
        assert!((expected_prize(&[1.0; 300], 1.0, 1.0, 1_998.0, 2_000) - 0.15).abs() < 1e-9);
    }
}
