use holdem_league::league::League;
use holdem_runner::error::Result;
use serde_json::json;

use super::{LeagueFolder, show};
use crate::cli::output;

/// Withdraw a bot from future nights. It keeps its points
#[derive(clap::Args)]
pub(in crate::cli) struct Withdraw {
    #[command(flatten)]
    folder: LeagueFolder,
    /// The bot's name
    name: String,
}

/// Ban a bot permanently and remove its rank. Its author is blocked until you invite them with --author
#[derive(clap::Args)]
pub(in crate::cli) struct Disqualify {
    #[command(flatten)]
    folder: LeagueFolder,
    /// The bot's name
    name: String,
    /// The reason, which is published
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

pub(super) fn withdraw(arguments: &Withdraw, json: bool) -> Result<()> {
    let league = arguments.folder.open()?;
    report(
        &league,
        league.withdraw(&arguments.name)?,
        "withdrawn. It keeps its points, and `submit` enters it again",
        json,
    )
}

pub(super) fn disqualify(arguments: &Disqualify, json: bool) -> Result<()> {
    let league = arguments.folder.open()?;
    let id = league.disqualify(&arguments.name, &arguments.reason)?;
    report(&league, id, "disqualified, and has no rank", json)?;
    if let Some(author) = &league.league_state()?.bots[id].author {
        let invite = arguments.folder.command("invite", &["--author", author]);
        output::note(format_args!(
            "{author} has no token now, and cannot enter any bot. To let them back in: {invite}"
        ));
    }
    Ok(())
}

fn report(league: &League, id: usize, outcome: &str, json: bool) -> Result<()> {
    let league_state = league.league_state()?;
    let bot = &league_state.bots[id];
    let frozen = league_state
        .pending_night()
        .filter(|night| night.field().iter().any(|version| bot.versions.contains(version)));
    show(json, &json!({ "name": bot.name, "status": bot.status, "reason": bot.reason }), || {
        let caveat =
            frozen.map(|night| format!(" It still plays night {}, whose entries have closed.", night.number));
        format!("{} is {outcome}.{}", bot.name, caveat.unwrap_or_default())
    })
}
