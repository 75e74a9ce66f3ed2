use std::io::{self, Write};
use std::path::{Path, PathBuf};

use holdem_league::league::{Invitation, Invites, League, Roster, RosterInvitations, read_roster};
use holdem_runner::error::{Error, Result};
use holdem_runner::records::{Value, inert, write_row};
use holdem_runner::text::{counted, printable};
use serde::Serialize;
use serde_json::json;

use super::{LeagueFolder, show};
use crate::cli::output::{self, Align};

/// Create a token, which lets an author upload bots to `arena serve` and read their logs
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("whom").required(true))]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    folder: LeagueFolder,
    /// The author or student to invite. This replaces their earlier token, and lets a revoked author in again
    #[arg(long, value_name = "A", group = "whom")]
    author: Option<String>,
    /// Invite everyone in this file who has no token yet. It can have one name per line, be a CSV file with a
    /// `name` column, or be an export from Canvas, Moodle or GitHub Classroom. With a `team` column, each student gets a token
    /// for their team's bot
    #[arg(long, value_name = "FILE", group = "whom")]
    roster: Option<PathBuf>,
    /// The title of the roster column that has the names. Give it twice to join a first name and a last name
    #[arg(long, value_name = "TITLE", conflicts_with_all = ["author", "list"])]
    column: Vec<String>,
    /// Only show who has a token, and who is revoked
    #[arg(long, group = "whom")]
    list: bool,
}

/// Revoke an author's token until you invite them again with --author. Their bots stay entered
#[derive(clap::Args)]
pub(in crate::cli) struct Revoke {
    #[command(flatten)]
    folder: LeagueFolder,
    /// The author or student whose token to revoke. For a team, that is all of its students' tokens
    #[arg(long, value_name = "A")]
    author: String,
}

#[derive(Serialize)]
struct RosterReport<'a> {
    #[serde(flatten)]
    outcome: &'a RosterInvitations,
    #[serde(flatten)]
    roster: &'a Roster,
}

pub(super) fn execute(arguments: &Arguments, json: bool) -> Result<()> {
    let league = arguments.folder.open()?;
    match (&arguments.author, &arguments.roster) {
        (Some(author), _) => invite_one(&league, &arguments.folder, author, json),
        (_, Some(roster)) => invite_class(&league, arguments, roster, json),
        _ => list(&arguments.folder, json),
    }
}

pub(super) fn revoke(Revoke { folder, author }: &Revoke, json: bool) -> Result<()> {
    let author = folder.open()?.revoke(author)?;
    show(json, &json!({ "author": author, "revoked": true }), || {
        format!(
            "The token of {} no longer works, and a roster will not give them another. Their bots stay entered.",
            printable(&author)
        )
    })
}

fn invite_one(league: &League, folder: &LeagueFolder, author: &str, json: bool) -> Result<()> {
    let invitation =
        league.invite(author, |invitation| print_tokens(json, invitation, || invitation.token.clone()))?;
    let earlier = if invitation.replaced { " Their earlier token no longer works." } else { "" };
    output::note(format_args!(
        "Give this token only to {}. It cannot be shown again.{earlier}",
        invitation.student.as_ref().unwrap_or(&invitation.author)
    ));
    if invitation.student.is_none() && Invites::of(&folder.path)?.is_team(&invitation.author) {
        output::note(
            "It is one token for the whole team. To give each of its students one, invite the roster again.",
        );
    }
    Ok(())
}

fn invite_class(league: &League, arguments: &Arguments, path: &Path, json: bool) -> Result<()> {
    let roster = read_roster(path, &arguments.column)?;
    let outcome = league.invite_all(&roster, |outcome| {
        print_tokens(json, &RosterReport { outcome, roster: &roster }, || as_csv(&outcome.invites, &roster))
    })?;
    describe_roster(&roster);
    for renamed in &outcome.renamed {
        output::note(format_args!(
            "\"{}\" is the author \"{}\" in this league.",
            renamed.name, renamed.author
        ));
    }
    outcome.changes.iter().for_each(output::note);
    for author in &outcome.left_out {
        output::note(format_args!(
            "{author} was revoked or disqualified, and gets no token. To let them in again: {}",
            arguments.folder.command("invite", &["--author", author])
        ));
    }
    let invited = counted(outcome.invites.len() as u64, if roster.has_teams { "student" } else { "author" });
    let others = match outcome.already_invited {
        0 => String::new(),
        kept => format!(" The other {kept} keep their current tokens."),
    };
    output::note(format_args!("Invited {invited}. A token cannot be shown again.{others}"));
    Ok(())
}

fn describe_roster(roster: &Roster) {
    let names = counted(roster.students.len() as u64, "name");
    let place = match &roster.columns[..] {
        [] => "a list without a header".to_owned(),
        [title] => format!("the column \"{title}\""),
        titles => format!("the columns \"{}\"", titles.join("\" and \"")),
    };
    let source = roster.source.map(|source| format!(" of a {source} export")).unwrap_or_default();
    output::note(format_args!(
        "Read {names} from {place}{source}. The first is \"{}\".",
        roster.students[0].student.name
    ));
    if roster.has_groups && !roster.has_teams {
        output::note(
            "Its groups are not taken for teams. If they are teams, call that column `team` and run this again.",
        );
    }
    for row in &roster.skipped {
        output::note(format_args!("Skipped line {}, \"{}\", because {}.", row.line, row.text, row.reason));
    }
}

/// Prints tokens. They cannot be shown again, so a closed pipe is an error here, unlike in [`show`].
fn print_tokens(json: bool, report: &impl Serialize, words: impl FnOnce() -> String) -> Result<()> {
    let text = if json { serde_json::to_string(report).expect("a report is plain data") } else { words() };
    let write = || {
        let mut stdout = io::stdout().lock();
        writeln!(stdout, "{text}")?;
        stdout.flush()?;
        // A network disk may report that it is full only when the file is synced.
        match same_file::Handle::stdout() {
            Ok(handle) if handle.as_file().metadata().is_ok_and(|file| file.is_file()) => {
                handle.as_file().sync_data()
            }
            _ => Ok(()),
        }
    };
    write().map_err(|cause| Error::host(format_args!("the output cannot be written: {cause}")))
}

/// The columns after the first two are there if the roster has teams or e-mail addresses.
fn as_csv(invitations: &[Invitation], roster: &Roster) -> String {
    let has_teams = roster.has_teams || invitations.iter().any(|invitation| invitation.team.is_some());
    let has_emails = roster.students.iter().any(|entry| entry.email.is_some());
    let mut csv = Vec::new();
    let mut add = |cells: [&str; 5]| {
        let cells = cells.into_iter().zip([true, true, has_teams, has_emails, has_teams]);
        write_row(
            &Vec::from_iter(cells.filter_map(|(cell, is_there)| is_there.then_some(Value::Text(cell)))),
            &mut csv,
        );
    };
    add(["author", "token", "student", "email", "team"]);
    for Invitation { author, token, student, email, team, .. } in invitations {
        let [student, email, team] = [student, email, team].map(|cell| cell.as_deref().unwrap_or_default());
        add([author, token, student, &inert(email), team]);
    }
    String::from_utf8_lossy(csv.trim_ascii_end()).into_owned()
}

fn list(folder: &LeagueFolder, json: bool) -> Result<()> {
    let invites = Invites::of(&folder.path)?;
    let invited: Vec<_> =
        invites.authors().map(|(author, at)| json!({ "author": author, "invited_at": at })).collect();
    let barred: Vec<_> =
        invites.barred().map(|(author, at)| json!({ "author": author, "barred_at": at })).collect();
    let row = |(author, at)| vec![printable(author).into_owned(), printable(at).into_owned()];
    show(json, &json!({ "invites": invited, "barred": barred }), || {
        let mut text = match invited.is_empty() {
            true => "Nobody has a token.".to_owned(),
            false => output::table(
                &[("Author", Align::Left), ("Invited", Align::Left)],
                invites.authors().map(row),
            ),
        };
        if !barred.is_empty() {
            let columns = [("Revoked or disqualified", Align::Left), ("Since", Align::Left)];
            text = format!("{text}\n\n{}", output::table(&columns, invites.barred().map(row)));
        }
        text
    })
}
