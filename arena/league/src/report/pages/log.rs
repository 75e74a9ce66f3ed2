//! What a bot printed in a night or a challenge, and its faults. Only its author gets this page.

use askama::Template;
use holdem_runner::error::Result;
use holdem_runner::records::logs;
use holdem_runner::saved::SavedRun;
use holdem_runner::text::{counted, grouped};

use super::Page;
use crate::report::names::{isolated, name_of};
use crate::report::parts::{Buttons, Cell, Column, HtmlTable, Link, Section, Statement};
use crate::report::site::PageContext;
use crate::report::{PageKind, SitePart, faults_of};

const MAX_FAULTS: usize = 200;
const MAX_LINES: usize = 2_000;

#[derive(Template)]
#[template(path = "log.html")]
struct LogLines<'a>(Vec<(Link, &'a str)>);

pub(in crate::report) fn log(ctx: PageContext<'_>, run: &SavedRun, entrant: usize) -> Result<Page> {
    let hand = |id| ctx.nearby(format!("{id}"), PageKind::Hand(id));
    let found = faults_of(run, entrant, MAX_FAULTS + 1)?;
    let rows = found
        .iter()
        .take(MAX_FAULTS)
        .map(|it| [Cell::from(hand(it.hand)).over(&it.kind), it.detail.clone().into()]);
    let faults = match found.len() {
        0 => Section::new("Faults").with(Statement("It had no faults.".to_owned())),
        count => Section::new("Faults")
            .with(HtmlTable::new([Column::text("Hand"), Column::text("Detail")], rows))
            .note_if(count > MAX_FAULTS, format!("These are the first {MAX_FAULTS}.")),
    };

    let log = logs::read(run.folder(), run.manifest(), entrant)?;
    let lines = Vec::from_iter(logs::lines(&log).take(MAX_LINES).map(|(id, text, _)| (hand(id), text)));
    let output = match logs::lines(&log).count() {
        0 => Section::new("Output").with(Statement("It printed nothing.".to_owned())),
        count => Section::new("Output").with(LogLines(lines)).note_if(
            count > MAX_LINES,
            format!(
                "These are the first {} of {}.",
                grouped(MAX_LINES as u64),
                counted(count as u64, "line")
            ),
        ),
    };
    let name = name_of(run, entrant);
    let title = format!("Log of {} in {}", isolated(name), ctx.address.part.name().unwrap_or_default());
    let downloads = [("Download the log", "log"), ("Download its hands as CSV", "hands")];
    let downloads = downloads.map(|(text, route)| download(ctx, ctx.address.part, name, text, route));
    Ok(Page::new(ctx, title, "Only you can see this page.").with([
        Section::new("").with(Buttons(downloads.into())),
        faults,
        output,
    ]))
}

/// A link to one of the API's routes for an author's own bot.
pub(super) fn download(ctx: PageContext<'_>, part: SitePart, bot: &str, text: &str, route: &str) -> Link {
    let id =
        ctx.site.league.and_then(|league| league.id_of(bot)).filter(|_| matches!(part, SitePart::Night(_)));
    let bot = id.map(|id| format!("bots/{}/", id + 1)).unwrap_or_default();
    Link { text: text.to_owned(), href: Some(format!("{}api/v1/{}{bot}{route}", ctx.top(), part.folder())) }
}
