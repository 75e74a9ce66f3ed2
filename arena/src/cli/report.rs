use std::path::PathBuf;

use holdem_league::report::{PageAddress, ReportOptions, ReportSummary, write_report};
use holdem_runner::error::Result;
use holdem_runner::text::{counted, printable};
use holdem_sdk::HandId;
use indicatif::DecimalBytes;
use serde_json::json;

use super::output;

/// Write a run or a league as web pages, with charts and a hand replayer
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A run folder, or a league's folder
    #[arg(value_name = "RUN_OR_LEAGUE")]
    source: PathBuf,
    /// A new or empty folder, or an earlier report to update
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Add a hand, such as g3t2h41. In a league, write 7/g3t2h41 for night 7; the default is the last night
    #[arg(long = "hand", value_name = "ID", value_delimiter = ',', value_parser = hand_of_night)]
    hands: Vec<(Option<u32>, HandId)>,
    /// Add the page of a bot that is not among the best 250
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    /// In a league, add the hands and charts of an earlier night
    #[arg(long = "night", value_name = "N", value_delimiter = ',')]
    nights: Vec<u32>,
}

pub(super) fn execute(
    Arguments { source, out, hands, players, nights }: &Arguments,
    json: bool,
) -> Result<()> {
    let options = ReportOptions { hands, players, nights };
    let written = output::while_busy("Reading the hands", || write_report(source, out, &options))?;
    written.warnings.iter().for_each(output::warn);
    let index = out.join(PageAddress::HOME.path());
    let (index, ReportSummary { pages, hands, bytes, .. }) = (index.to_string_lossy(), written);
    output::show(json, &json!({ "index": index, "pages": pages, "hands": hands, "bytes": bytes }), || {
        format!(
            "Wrote {}, with {} to replay ({} in total). Open {}",
            counted(pages as u64, "page"),
            counted(hands as u64, "hand"),
            DecimalBytes(bytes),
            printable(&index)
        )
    })
}

fn hand_of_night(text: &str) -> Result<(Option<u32>, HandId), String> {
    let (night, id) = text.split_once('/').map_or((None, text), |(night, id)| (Some(night), id));
    let night = night.map(|night| {
        night.trim().parse().map_err(|_| "write the night's number before the /, as in 7/g3t2h41".to_owned())
    });
    Ok((
        night.transpose()?,
        id.parse::<HandId>().map_err(|cause| printable(&cause.to_string()).into_owned())?,
    ))
}
