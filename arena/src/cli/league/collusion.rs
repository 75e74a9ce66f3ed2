//! `arena league collusion`.

use serde::Serialize;

use super::{Folder, show};
use crate::cli::output::{self, Align};
use crate::error::Result;
use crate::league::{Pair, Sign};
use crate::text::grouped;

const CAVEAT: &str = "Honest match-ups stand out too, and some pairs always come first. This claims no significance and punishes nobody.";

/// List the ten pairs whose chip flow or soft play stands out most, with hands to look at
#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// Which night [default: the last that counts]
    #[arg(long, value_name = "N")]
    night: Option<u32>,
}

#[derive(Serialize)]
struct Report<'a> {
    night: u32,
    pairs: &'a [Pair],
    caveat: &'a str,
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let league = arguments.folder.open()?;
    let (night, pairs) = output::while_busy("Reading the hands", || league.collusion(arguments.night))?;
    show(json, &Report { night, pairs: &pairs, caveat: CAVEAT }, || {
        let (left, right) = (Align::Left, Align::Right);
        let columns = [
            ("From", left),
            ("To", left),
            ("Sign", left),
            ("Stands out", right),
            ("Seen", right),
            ("Expected", right),
            ("Sample", right),
            ("Hands to look at", left),
        ];
        let run = output::path_argument(&league.night_folder(night));
        format!(
            "Night {night}\n\n{}\n\n{CAVEAT}\n\
             Chip flow is big blinds lost to the other in 100 shared hands.\n\
             Soft play is how often a bot bets or raises after the flop, when only the two are left.\n\
             Expected goes by how both play the rest. Stands out is the gap, in spreads between pairs.\n\n\
             Look at a hand: {}",
            output::table(&columns, pairs.iter().map(cells)),
            output::command_line([
                "replay",
                &run,
                pairs.iter().flat_map(|pair| &pair.hands).next().map_or("g1t1h1", String::as_str)
            ]),
        )
    })
}

fn cells(pair: &Pair) -> Vec<String> {
    let (sign, unit) = match pair.sign {
        Sign::ChipFlow => ("chip flow", ""),
        Sign::SoftPlay => ("soft play", "%"),
    };
    vec![
        pair.from.clone(),
        pair.to.clone(),
        sign.to_owned(),
        format!("{:.1}", pair.stands_out),
        format!("{:.1}{unit}", pair.observed),
        format!("{:.1}{unit}", pair.expected),
        grouped(pair.sample),
        pair.hands.join(" "),
    ]
}
