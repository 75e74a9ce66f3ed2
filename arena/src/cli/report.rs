use std::fmt::Display;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;

use holdem_league::report::{PageAddress, ReportOptions, ReportSummary, write_report};
use holdem_runner::error::Result;
use holdem_runner::text::{counted, printable};
use holdem_sdk::HandId;
use indicatif::DecimalBytes;
use serde_json::json;

use super::output;

/// Write a run, a comparison or a league as web pages, with charts and a hand replayer
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A run folder, the folder of a comparison, or a league's folder
    #[arg(value_name = "RUN_OR_LEAGUE")]
    source: PathBuf,
    /// A new or empty folder, or an earlier report to update
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Add a hand, such as g3t2h41. In a league, write 7/g3t2h41 for night 7; the default is the last night. In a
    /// comparison of several bots, write the number of the pair there
    #[arg(long = "hand", value_name = "ID", value_delimiter = ',', value_parser = numbered::<HandId>)]
    hands: Vec<(Option<u32>, HandId)>,
    /// Add a game, such as 3, and a page that plays it for an audience. Write 7/3 for night 7 or pair 7
    #[arg(long = "game", value_name = "N", value_delimiter = ',', value_parser = numbered_game)]
    games: Vec<(Option<u32>, u32)>,
    /// Add the page of a bot that is not among the best 250
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    /// In a league, add the hands and charts of an earlier night
    #[arg(long = "night", value_name = "N", value_delimiter = ',')]
    nights: Vec<u32>,
}

pub(super) fn execute(
    Arguments { source, out, hands, games, players, nights }: &Arguments,
    json: bool,
) -> Result<()> {
    let options = ReportOptions { hands, games, players, nights };
    let written = output::while_busy("Reading the hands", || write_report(source, out, &options))?;
    written.warnings.iter().for_each(output::warn);
    let index = out.join(PageAddress::HOME.path());
    let ReportSummary { pages, hands, hands_left_out, nights_left_out, bytes, .. } = written;
    let index = index.to_string_lossy();
    let report = json!({
        "index": index,
        "pages": pages,
        "hands": hands,
        "bytes": bytes,
        "hands_left_out": hands_left_out,
        "nights_left_out": nights_left_out,
    });
    output::show(json, &report, || {
        let nights = format!("the hands of {}", counted(nights_left_out as u64, "earlier night"));
        let left_out = [
            (hands_left_out > 0).then(|| counted(hands_left_out, "hand")),
            (nights_left_out > 0).then_some(nights),
        ];
        let left_out = Vec::from_iter(left_out.into_iter().flatten()).join(" and ");
        let serve = output::command_line(["serve", &output::path_argument(source)]);
        format!(
            "Wrote {}, with {} to replay ({} in total). Open {}{}",
            counted(pages as u64, "page"),
            counted(hands as u64, "hand"),
            DecimalBytes(bytes),
            printable(&index),
            if left_out.is_empty() {
                left_out
            } else {
                format!("\nIt leaves out {left_out}. To see everything: {serve}")
            }
        )
    })
}

fn numbered_game(text: &str) -> Result<(Option<u32>, u32), String> {
    let parsed = numbered::<NonZeroU32>(&text.replace(['g', 'G'], ""));
    parsed
        .map(|(number, game)| (number, game.get()))
        .map_err(|_| "write a game's number, as in 3 or 7/3".to_owned())
}

/// Reads what may follow the number of a night or a pair, and a `/`.
fn numbered<T: FromStr<Err: Display>>(text: &str) -> Result<(Option<u32>, T), String> {
    let (number, rest) = text.split_once('/').map_or((None, text), |(number, rest)| (Some(number), rest));
    let number = number.map(|number| {
        number.trim().parse().map_err(|_| "write the night's number before the /, as in 7/g3t2h41".to_owned())
    });
    Ok((
        number.transpose()?,
        rest.trim().parse::<T>().map_err(|cause| printable(&cause.to_string()).into_owned())?,
    ))
}
