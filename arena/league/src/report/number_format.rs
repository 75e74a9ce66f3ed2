use holdem_runner::text::grouped;

pub(super) fn chips(amount: u64) -> String {
    grouped(amount)
}

pub(super) fn chips_won(net: i128) -> String {
    format!("{}{}", ["−", "", "+"][(net.signum() + 1) as usize], grouped(net.unsigned_abs()))
}

/// Formats a number with grouped digits and a true minus sign. One that rounds to zero has no sign.
pub(super) fn decimal(figure: f64, places: usize) -> String {
    let digits = format!("{:.places$}", figure.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let is_negative = figure < 0.0 && digits.contains(|digit| matches!(digit, '1'..='9'));
    let whole = whole.parse::<u128>().map_or_else(|_| whole.to_owned(), grouped);
    format!("{}{whole}{fraction}", if is_negative { "−" } else { "" })
}

/// Formats a number with as many decimals as suit its size.
pub(super) fn figure(figure: f64) -> String {
    decimal(figure, places_for(figure.abs()))
}

/// One number of decimals for a column whose `largest` figure is so large.
pub(super) fn places_for(largest: f64) -> usize {
    match largest {
        ..10.0 => 2,
        ..1_000.0 => 1,
        _ => 0,
    }
}

pub(super) fn interval((low, high): (f64, f64), places: usize) -> String {
    format!("{} to {}", decimal(low, places), decimal(high, places))
}

/// A figure, and the words that go under it.
pub(super) fn estimate(value: Option<f64>, ends: Option<(f64, f64)>) -> (String, String) {
    let Some(value) = value else { return ("–".to_owned(), String::new()) };
    let ends = ends.map(|ends| format!("95% interval: {}", interval(ends, places_for(value.abs()))));
    (figure(value), ends.unwrap_or_else(|| "too few games for an interval".to_owned()))
}

/// Formats a number briefly, as in `2.5k` or `−40M`.
pub(super) fn short(figure: f64) -> String {
    let units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    let (size, unit) = units.into_iter().find(|&(size, _)| figure.abs() >= size).unwrap_or((1.0, ""));
    format!("{}{unit}", decimal(figure / size, 3).trim_end_matches('0').trim_end_matches('.'))
}

pub(super) fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "–".to_owned(), |share| format!("{:.0}%", 100.0 * share))
}

pub(super) fn ranks(best: usize, worst: usize) -> String {
    if best == worst { best.to_string() } else { format!("{best}–{worst}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_grouped_and_zero_has_no_sign() {
        assert_eq!([decimal(-1234.56, 1), decimal(-0.04, 1), figure(999.96)], ["−1,234.6", "0.0", "1,000.0"]);
        assert_eq!([0.0, 0.25, 100.0, -2_500.0, 4e7].map(short), ["0", "0.25", "100", "−2.5k", "40M"]);
        assert_eq!([-1_000, 0, 5].map(chips_won), ["−1,000", "0", "+5"]);
    }
}
