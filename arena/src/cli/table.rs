//! The standings as a table, and what its figures mean.

use holdem_engine::stats::{Standing, Standings};
use holdem_runner::text::{excerpt, grouped, printable};
use holdem_sdk::Format;

use super::output::{self, Align};

/// Shows at most `max_rows` rows. `has_games` is false for PHH hands, which are not grouped into games.
pub fn describe(standings: &Standings, max_rows: usize, has_games: bool) -> String {
    let rows = standings.rows();
    let any = |has: fn(&Standing) -> bool| rows.iter().any(has);
    let (has_intervals, has_faults) = (any(|row| row.interval.is_some()), any(|row| row.faults > 0));
    let (has_raw, has_styles) = (any(|row| row.raw.is_some()), any(|row| row.rates.vpip.is_some()));
    let figure = |figure: f64| format!("{figure:.2}");
    let percent =
        |share: Option<f64>| share.map(|share| format!("{:.0}%", 100.0 * share)).unwrap_or_default();
    let high_width = rows.iter().filter_map(|row| Some(figure(row.interval?.1).len())).max().unwrap_or(0);
    let score = if standings.format() == Format::Cash { "bb/100" } else { "Mean prize" };
    let gain = |row: &Standing| Some((row.raw?.stderr? / row.stderr.filter(|&stderr| stderr > 0.0)?).powi(2));

    type Column<'a> = (&'a str, Align, bool, &'a dyn Fn(&Standing) -> String);
    let columns: [Column<'_>; 14] = [
        ("Rank", Align::Right, true, &|row| row.rank.to_string()),
        ("Player", Align::Left, true, &|row| printable(&excerpt(&row.player)).into_owned()),
        (score, Align::Right, true, &|row| row.score.map(figure).unwrap_or_default()),
        ("95% interval", Align::Right, has_intervals, &|row| {
            row.interval
                .map(|(low, high)| format!("{} to {:>high_width$}", figure(low), figure(high)))
                .unwrap_or_default()
        }),
        ("Could be", Align::Right, has_intervals, &|row| match row.possible_ranks {
            (best, worst) if best == worst => best.to_string(),
            (best, worst) => format!("{best}-{worst}"),
        }),
        ("Raw", Align::Right, has_raw, &|row| {
            row.raw.and_then(|raw| raw.score).map(figure).unwrap_or_default()
        }),
        ("Gain", Align::Right, has_raw, &|row| {
            gain(row).map(|gain| format!("{gain:.1}x")).unwrap_or_default()
        }),
        ("Games", Align::Right, has_games, &|row| grouped(row.games)),
        ("Hands", Align::Right, true, &|row| grouped(row.hands)),
        ("VPIP", Align::Right, has_styles, &|row| percent(row.rates.vpip)),
        ("PFR", Align::Right, has_styles, &|row| percent(row.rates.pfr)),
        ("Aggr", Align::Right, has_styles, &|row| percent(row.rates.aggression)),
        ("Showdown", Align::Right, has_styles, &|row| percent(row.rates.showdown)),
        ("Faults", Align::Right, has_faults, &|row| grouped(row.faults)),
    ];
    let shown = || columns.iter().filter(|(_, _, is_shown, _)| *is_shown);
    let titles: Vec<_> = shown().map(|&(title, align, ..)| (title, align)).collect();
    let mut text = output::table(
        &titles,
        rows.iter().take(max_rows).map(|row| shown().map(|(.., cell)| cell(row)).collect()),
    );
    if rows.len() > max_rows {
        text += &format!("\n... and {} more in standings.csv", grouped((rows.len() - max_rows) as u64));
    }

    let (unit, advice) = if has_games { ("games", " Use --games to play more.") } else { ("hands", "") };
    let too_few = format!(
        "An interval needs at least {} {unit}. Without one, a rank may be due to luck.{advice}",
        Standings::MIN_GAMES
    );
    let caveats = [
        (standings.format() == Format::Cash, "bb/100 is big blinds won in 100 hands."),
        (
            has_raw,
            "Scores are adjusted for luck, and Raw is not. Raw needs Gain times as many hands for the same precision.",
        ),
        (
            has_intervals,
            "Where intervals overlap, the order may be due to luck. \"Could be\" shows the ranks that the intervals allow.",
        ),
        (any(|row| row.interval.is_none()), &too_few),
        (
            has_styles,
            "VPIP is the share of hands played before the flop, and PFR is the share raised before the flop.\nAggr is the share of actions after the flop that are bets or raises.",
        ),
        (has_faults, "faults.csv says what each fault was."),
    ];
    caveats
        .into_iter()
        .filter(|&(applies, _)| applies)
        .fold(text + "\n", |text, (_, caveat)| text + "\n" + caveat)
}
