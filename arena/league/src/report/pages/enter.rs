//! The page on which an author uploads a bot, and reads their own logs.

use askama::Template;

use super::Page;
use super::season::event_link;
use crate::league::Snapshot;
use crate::report::EVENT_FILE;
use crate::report::parts::{Buttons, Section, ShellCommand};
use crate::report::site::PageContext;

/// The page's script puts the site's address in.
const CURL: &str = r#"curl -H "Authorization: Bearer $TOKEN" -H "Accept: text/plain" --data-binary @bot.wasm "SITE/api/v1/submissions?name=my-bot""#;

#[derive(Template)]
#[template(path = "entry-form.html")]
struct EntryForm {
    module_mb: u64,
}

#[derive(Template)]
#[template(path = "own-bots.html")]
struct OwnBots;

pub(in crate::report) fn enter(ctx: PageContext<'_>, league: &Snapshot) -> Page {
    let sections = [
        Section::new("Upload")
            .with(EntryForm { module_mb: league.event.limits().module_mb })
            .note("This site does not share your module with anyone, and shows your logs only to you.")
            .note("All cards are shown after the night, even folded ones, so others can study your bot."),
        Section::new("Your bots").with(OwnBots),
        Section::new("Test it on your computer")
            .with(ShellCommand(format!("arena bot check bot.wasm --event {EVENT_FILE}")))
            .with(Buttons(vec![event_link(ctx)]))
            .note("Every upload goes through this same check.")
            .half(),
        Section::new("Upload from a shell").with(ShellCommand(CURL.to_owned())).half(),
    ];
    let subtitle = format!("Entries are open for night {}.", league.league_state.open_night().number);
    Page { has_entry_form: true, ..Page::new(ctx, None, "Enter a bot", subtitle).with(sections) }
}
