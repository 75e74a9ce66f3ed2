//! One module for each kind of page. A page is a heading and a list of sections.

mod bot;
mod bot_leaks;
mod bot_season;
mod enter;
mod game;
mod hand;
mod night;
mod run;
mod run_sections;
mod season;

use askama::Template;
use holdem_engine::GameRules;
use holdem_runner::event::Event;
use holdem_runner::text::{capitalised, cut, printable};
use holdem_sdk::Format;

use super::parts::{Buttons, Link, Section};
use super::site::PageContext;
use super::{PageAddress, PageKind, RunAnalysis};
pub(super) use bot::bot;
pub(super) use bot_season::bot_season;
pub(super) use enter::enter;
pub(super) use game::game;
pub(super) use hand::hand;
pub(super) use night::night;
pub(super) use run::run;
pub(super) use season::season;

/// As many rows as a league can have. A larger run has the rest in its CSV files.
const MAX_ROWS: usize = 1_000;

#[derive(Default, Template)]
#[template(path = "page.html")]
pub(super) struct Page {
    top: String,
    /// From the site's first page down to this one's parent.
    trail: Vec<Link>,
    enter: Option<Link>,
    title: String,
    subtitle: String,
    sections: Vec<Section>,
    /// A served page has its policy in a header. A file must carry its own.
    is_file: bool,
    has_replayer: bool,
    has_entry_form: bool,
}

impl Page {
    fn new(
        ctx: PageContext<'_>,
        analysis: Option<&RunAnalysis>,
        title: impl Into<String>,
        subtitle: impl Into<String>,
    ) -> Self {
        let name = ctx.site.league.map(|league| league.name.clone()).or(analysis.map(name_of_run));
        let night = ctx.address.night.filter(|_| ctx.address.subject != PageKind::Overview);
        let night = night.map(|number| ctx.link(format!("Night {number}"), PageAddress::of_night(number)));
        Self {
            top: ctx.top(),
            trail: [ctx.link(name.unwrap_or_default(), PageAddress::HOME)].into_iter().chain(night).collect(),
            enter: ctx.takes_entries().then(|| ctx.link("Enter a bot", PageAddress::top(PageKind::Enter))),
            title: title.into(),
            subtitle: subtitle.into(),
            is_file: !ctx.is_live(),
            ..Self::default()
        }
    }

    fn with(mut self, sections: impl IntoIterator<Item = Section>) -> Self {
        self.sections.extend(sections);
        self
    }
}

/// The page that says why a request has no other. `top` leads from it to the top of the site.
pub(crate) fn error_page(top: String, site_name: &str, title: &str, reason: &str) -> String {
    let home =
        |text: &str| Link { text: text.to_owned(), href: Some(top.clone() + &PageAddress::HOME.path()) };
    let page = Page {
        trail: vec![home(site_name)],
        title: title.to_owned(),
        subtitle: reason.to_owned(),
        sections: vec![Section::new("").with(Buttons(vec![home("To the standings")]))],
        top,
        ..Page::default()
    };
    page.to_string()
}

fn name_of_run(analysis: &RunAnalysis) -> String {
    let compared =
        analysis.comparison.as_ref().map(|it| format!("{} against {}", it.summary.a, it.summary.b));
    let name = compared.or(analysis.run.event().name().map(str::to_owned));
    printable(&cut(name.as_deref().unwrap_or("Hold'em run"), 100)).into_owned()
}

/// Describes an event, as in `No-limit tournaments, 9 seats per table`.
fn kind_of(event: &Event, entrants: usize) -> String {
    let betting = capitalised(event.structure().betting().as_str());
    let format = match event.rules() {
        GameRules::Tournament(_) if event.games() == 1 => "tournament",
        GameRules::Tournament(_) => "tournaments",
        GameRules::Cash(rules) if rules.duplicate => "duplicate cash games",
        GameRules::Cash(_) => "cash games",
    };
    format!("{betting} {format}, {} seats per table", event.config().seats().min(entrants))
}

fn score_title(format: Format) -> &'static str {
    if format == Format::Cash { "bb/100" } else { "Mean prize" }
}

/// What the average entrant scores.
fn par(format: Format, scores: impl Iterator<Item = Option<f64>>) -> f64 {
    let (count, total) =
        scores.flatten().fold((0.0, 0.0), |(count, total), score| (count + 1.0, total + score));
    if format == Format::Cash || count == 0.0 { 0.0 } else { total / count }
}

/// How to read a table of scores.
fn explained(section: Section, format: Format, lacks_intervals: bool) -> Section {
    section
        .note_if(format == Format::Cash, "bb/100 is big blinds won per 100 hands.")
        .note("A dot is a score, its bar is the 95% interval, and the dashed line is the average.")
        .note("Where bars overlap, the order may be due to luck.")
        .note_if(lacks_intervals, "An interval needs 10 games. With fewer, a rank may be due to luck.")
}
