//! The two square tables: who wins from whom, and what a bot does with each starting hand.

use askama::Template;
use holdem_engine::stats::WinRate;
use holdem_runner::text::counted;

use super::Link;
use crate::report::analysis::{FirstMoves, RANKS};
use crate::report::number_format::{figure, interval, places_for, short};

const RANK_LETTERS: [char; RANKS] = ['A', 'K', 'Q', 'J', 'T', '9', '8', '7', '6', '5', '4', '3', '2'];
const SHADES: f64 = 3.0;

#[derive(Template)]
#[template(path = "heat-map.html")]
pub(in crate::report) struct HeatMap {
    rows: Vec<(Link, Vec<HeatMapCell>)>,
}

#[derive(Template)]
#[template(path = "starting-hands.html")]
pub(in crate::report) struct StartingHands {
    rows: Vec<Vec<HeatMapCell>>,
}

#[derive(Default)]
struct HeatMapCell {
    text: String,
    class: String,
    /// All that is known of it, in words.
    title: String,
}

impl HeatMap {
    /// `duel` gives what the first index wins from the second. A lead is shaded only if it is significant.
    pub fn new(names: &[Link], duel: impl Fn(usize, usize) -> WinRate) -> Self {
        let lead = |rate: WinRate| {
            rate.mean().filter(|_| rate.interval().is_some_and(|(low, high)| low > 0.0 || high < 0.0))
        };
        let pairs = (0..names.len()).flat_map(|row| (0..row).map(move |column| (row, column)));
        let largest =
            pairs.filter_map(|(row, column)| lead(duel(row, column))).map(f64::abs).fold(0.0, f64::max);
        let square = |row: usize, column: usize| {
            let (rate, name, other) = (duel(row, column), &names[row].text, &names[column].text);
            let Some(mean) = rate.mean() else {
                let title = if row == column { name.clone() } else { format!("{name} never met {other}") };
                return HeatMapCell { title, class: "none".to_owned(), ..HeatMapCell::default() };
            };
            let ends = rate.interval().map(|ends| interval(ends, places_for(mean.abs())));
            let ends = ends.unwrap_or_else(|| "too few games for an interval".to_owned());
            let (side, shade) =
                (if mean > 0.0 { "up" } else { "down" }, (SHADES * mean.abs() / largest).ceil().min(SHADES));
            HeatMapCell {
                text: short(if mean.abs() < 999.5 { mean.round() } else { two_digits(mean) }),
                class: lead(rate).map(|_| format!("{side} shade{shade}")).unwrap_or_default(),
                title: format!(
                    "{name} against {other}: {} bb/100 ({ends}) in {}",
                    figure(mean),
                    counted(rate.hands(), "hand")
                ),
            }
        };
        let row = |(row, name): (usize, &Link)| {
            (name.clone(), (0..names.len()).map(|column| square(row, column)).collect())
        };
        Self { rows: names.iter().enumerate().map(row).collect() }
    }
}

fn two_digits(figure: f64) -> f64 {
    let unit = libm::pow(10.0, libm::log10(figure.abs()).floor() - 1.0);
    (figure / unit).round() * unit
}

impl StartingHands {
    pub fn new(moves: &[[FirstMoves; RANKS]; RANKS]) -> Self {
        let square = |row: usize, column: usize| {
            let kind = ["o", "", "s"][(1 + column.cmp(&row) as i8) as usize];
            let text = format!("{}{}{kind}", RANK_LETTERS[row.min(column)], RANK_LETTERS[row.max(column)]);
            let FirstMoves { raises, calls, folds } = moves[row][column];
            let all = raises + calls + folds;
            if all == 0 {
                return HeatMapCell {
                    title: format!("{text}: never had to decide"),
                    class: "none".to_owned(),
                    text,
                };
            }
            let share = |count: u64, of: f64| (of * count as f64 / all as f64).round();
            let [raise, call, fold] = [raises, calls, folds].map(|count| share(count, 100.0));
            HeatMapCell {
                class: format!("r{} c{}", share(raises, 10.0), share(raises + calls, 10.0)),
                title: format!(
                    "{text}: raise {raise}%, call {call}%, fold {fold}% of {}",
                    counted(all, "hand")
                ),
                text,
            }
        };
        Self { rows: (0..RANKS).map(|row| (0..RANKS).map(|column| square(row, column)).collect()).collect() }
    }
}
