//! `arena league invite` and `revoke`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Folder, show};
use crate::cli::output::{self, Align};
use crate::error::Result;
use crate::league::{Invitation, Invites, League, read_class_list};
use crate::records::{Value, write_row};
use crate::text::{counted, printable};

/// Make a token, with which an author uploads bots to `arena serve` and reads their logs
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("whom").required(true))]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// Whose it is; their earlier token stops working
    #[arg(long, value_name = "A", group = "whom")]
    author: Option<String>,
    /// Invite all who have no token yet: one name a line, or CSV with a `name` column
    #[arg(long, value_name = "FILE", group = "whom")]
    roster: Option<PathBuf>,
    /// Only show who has a token
    #[arg(long, group = "whom")]
    list: bool,
}

/// Make an author's token stop working at once; their bots stay entered
#[derive(clap::Args)]
pub(in crate::cli) struct Revoke {
    #[command(flatten)]
    folder: Folder,
    /// Whose it is
    #[arg(long, value_name = "A")]
    author: String,
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let league = arguments.folder.open()?;
    match (&arguments.author, &arguments.roster) {
        (Some(author), _) => invite_one(&league, author, json),
        (_, Some(roster)) => invite_class(&league, roster, json),
        _ => list(&arguments.folder, json),
    }
}

pub(super) fn revoke(Revoke { folder, author }: &Revoke, json: bool) -> Result<()> {
    let author = folder.open()?.revoke(author)?;
    show(json, &json!({ "author": author, "revoked": true }), || {
        format!("The token of {} no longer works. Their bots stay entered.", printable(&author))
    })
}

fn invite_one(league: &League, author: &str, json: bool) -> Result<()> {
    let invitation = league.invite(author)?;
    show(json, &invitation, || invitation.token.clone())?;
    let earlier = if invitation.replaced { " Their earlier token no longer works." } else { "" };
    output::note(format_args!(
        "Give this token to {} alone. It cannot be shown again.{earlier}",
        invitation.author
    ));
    Ok(())
}

fn invite_class(league: &League, roster: &Path, json: bool) -> Result<()> {
    let authors = read_class_list(roster)?;
    let invitations = league.invite_all(&authors)?;
    let kept = authors.len() - invitations.len();
    let report = json!({ "invites": invitations, "already_invited": kept });
    if let Err(error) = show(json, &report, || as_csv(&invitations)) {
        league.take_back(&invitations)?;
        return Err(error.adding("nobody was invited"));
    }
    let invited = counted(invitations.len() as u64, "author");
    let others =
        if kept > 0 { format!(" The other {kept} keep the tokens that they have.") } else { String::new() };
    output::note(format_args!("Invited {invited}. A token cannot be shown again.{others}"));
    Ok(())
}

fn as_csv(invitations: &[Invitation]) -> String {
    let rows = invitations.iter().map(|invitation| [&*invitation.author, &invitation.token]);
    let mut csv = Vec::new();
    [["author", "token"]].into_iter().chain(rows).for_each(|row| write_row(&row.map(Value::Text), &mut csv));
    String::from_utf8_lossy(csv.trim_ascii_end()).into_owned()
}

fn list(folder: &Folder, json: bool) -> Result<()> {
    let invites = Invites::of(&folder.path)?;
    let rows: Vec<_> =
        invites.authors().map(|(author, at)| json!({ "author": author, "invited_at": at })).collect();
    show(json, &json!({ "invites": rows }), || match rows.is_empty() {
        true => "Nobody has a token.".to_owned(),
        false => output::table(
            &[("Author", Align::Left), ("Invited", Align::Left)],
            invites
                .authors()
                .map(|(author, at)| vec![printable(author).into_owned(), printable(at).into_owned()]),
        ),
    })
}
