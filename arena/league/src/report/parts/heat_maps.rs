//! The two square tables: who wins from whom, and what a bot does with each starting hand.

use askama::Template;
use holdem_engine::stats::WinRate;
use holdem_runner::text::counted;

use super::Link;
use crate::report::analysis::{FirstMoves, RANKS};
use crate::report::names::{ShortName, isolated, short_names};
use crate::report::number_format::{figure, interval, places_for, short};

const RANK_LETTERS: [char; RANKS] = ['A', 'K', 'Q', 'J', 'T', '9', '8', '7', '6', '5', '4', '3', '2'];
const SHADES: f64 = 3.0;

#[derive(Template)]
#[template(path = "heat-map.html")]
pub(in crate::report) struct HeatMap {
    rows: Vec<(Link, ShortName, Vec<HeatMapCell>)>,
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

/// What one bot wins from another.
pub(in crate::report) struct Duel {
    pub lead: Option<f64>,
    pub interval: Option<(f64, f64)>,
    /// Only such a lead is shaded.
    pub is_clear: bool,
    pub hands: u64,
}

impl From<WinRate> for Duel {
    fn from(rate: WinRate) -> Self {
        let is_clear = rate.interval().is_some_and(|(low, high)| low > 0.0 || high < 0.0);
        Self { lead: rate.mean(), interval: rate.interval(), is_clear, hands: rate.hands() }
    }
}

impl HeatMap {
    /// `duel` gives what the first index wins from the second, in `unit`, if they have met.
    pub fn new(names: &[Link], unit: &str, duel: impl Fn(usize, usize) -> Option<Duel>) -> Self {
        let pairs = (0..names.len()).flat_map(|row| (0..row).map(move |column| (row, column)));
        let clear = pairs.filter_map(|(row, column)| duel(row, column).filter(|duel| duel.is_clear)?.lead);
        let largest = clear.map(f64::abs).fold(0.0, f64::max);
        let square = |row: usize, column: usize| {
            let [name, other] = [row, column].map(|index| isolated(&names[index].text));
            let Some(Duel { lead: Some(mean), interval: ends, is_clear, hands }) = duel(row, column) else {
                let title =
                    if row == column { name.into_owned() } else { format!("{name} never met {other}") };
                return HeatMapCell { title, class: "none".to_owned(), ..HeatMapCell::default() };
            };
            let ends = ends.map(|ends| interval(ends, places_for(mean.abs())));
            let ends = ends.unwrap_or_else(|| "too few games for an interval".to_owned());
            let (side, shade) =
                (if mean > 0.0 { "up" } else { "down" }, (SHADES * mean.abs() / largest).ceil().min(SHADES));
            HeatMapCell {
                text: short(if mean.abs() < 999.5 { mean.round() } else { two_digits(mean) }),
                class: if is_clear { format!("{side} shade{shade}") } else { String::new() },
                title: format!(
                    "{name} against {other}: {} {unit} ({ends}) in {}",
                    figure(mean),
                    counted(hands, "hand")
                ),
            }
        };
        let texts = Vec::from_iter(names.iter().map(|name| &*name.text));
        let short = short_names(&texts, &texts);
        let row = |(row, short): (usize, ShortName)| {
            (names[row].clone(), short, (0..names.len()).map(|column| square(row, column)).collect())
        };
        Self { rows: short.into_iter().enumerate().map(row).collect() }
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
