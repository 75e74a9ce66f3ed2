//! One module for each kind of page. A page is a heading and a list of sections.

mod account;
mod bot;
mod bot_leaks;
mod bot_season;
mod challenge;
mod comparison;
mod game;
mod hand;
mod hand_list;
mod league_status;
mod log;
mod night;
mod run;
mod run_sections;
mod season;
mod watch;

use askama::Template;
use holdem_engine::GameRules;
use holdem_runner::event::Event;
use holdem_runner::text::{capitalised, cut, printable};
use holdem_sdk::Format;

use super::names::isolated;
use super::parts::{Buttons, Link, Section, Statement, Warning};
use super::site::PageContext;
use super::{PageAddress, PageKind, RunAnalysis};
pub(super) use account::account;
pub(crate) use account::{OwnChallenges, sign_in_page};
pub(super) use bot::bot;
pub(super) use bot_season::bot_season;
pub(super) use challenge::challenge;
pub(super) use comparison::cross_table;
pub(super) use game::game;
pub(super) use hand::hand;
pub(super) use hand_list::hand_list;
pub(super) use log::log;
pub(super) use night::night;
pub(super) use run::run;
pub(super) use season::season;
pub(super) use watch::{watch, watch_batches};

/// As many rows as a league can have. A larger run has the rest in its CSV files.
const MAX_ROWS: usize = 1_000;

#[derive(Default, Template)]
#[template(path = "page.html")]
pub(super) struct Page {
    top: String,
    /// From the site's first page down to this one's parent.
    trail: Vec<Link>,
    account: Link,
    title: String,
    subtitle: String,
    sections: Vec<Section>,
    /// A served page has its policy in a header. A file must carry its own.
    is_file: bool,
    has_replayer: bool,
    has_account_forms: bool,
    reload: Option<ReloadCondition>,
}

/// The page's script asks a route from time to time, and loads the page again once a field's value has changed.
struct ReloadCondition {
    route: String,
    field: &'static str,
    value: String,
}

impl Page {
    fn new(ctx: PageContext<'_>, title: impl Into<String>, subtitle: impl Into<String>) -> Self {
        let part = ctx.address.part.name().filter(|_| ctx.address.subject != PageKind::Overview);
        let part = part.map(|name| ctx.nearby(capitalised(&name), PageKind::Overview));
        let void = ctx.night().and_then(|night| Some((night.number, night.void_reason.as_deref()?)));
        let void = void.map(|(number, reason)| {
            format!("Night {number} is void, and does not count: {}", printable(reason))
        });
        Self {
            top: ctx.top(),
            trail: [ctx.link(site_name(ctx), PageAddress::HOME)].into_iter().chain(part).collect(),
            account: ctx.link("My bot", PageAddress::ACCOUNT),
            title: title.into(),
            subtitle: subtitle.into(),
            sections: Vec::from_iter(void.map(|words| Section::new("").with(Warning(words)))),
            is_file: !ctx.is_live(),
            ..Self::default()
        }
    }

    /// For a page that is out of date once a night closes, ends or is voided.
    fn following_the_league(self, ctx: PageContext<'_>) -> Self {
        let league = ctx.site.league.filter(|_| ctx.is_live());
        let reload = league.map(|league| ReloadCondition {
            route: "status".to_owned(),
            field: "revision",
            value: league.revision(),
        });
        Self { reload, ..self }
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
        sections: vec![Section::new("").with(Buttons(vec![home("To the first page")]))],
        top,
        ..Page::default()
    };
    page.to_string()
}

fn site_name(ctx: PageContext<'_>) -> String {
    match (ctx.site.league, ctx.site.pairs) {
        (Some(league), _) => league.name.clone(),
        (_, Some(pairs)) => format!("Comparison of {} bots", pairs.bots.len()),
        _ => ctx.analysis.map(name_of_run).unwrap_or_default(),
    }
}

fn name_of_run(analysis: &RunAnalysis) -> String {
    if let Some(comparison) = &analysis.comparison {
        return against(&comparison.summary.a, &comparison.summary.b);
    }
    printable(&cut(analysis.run.event().name().unwrap_or("Hold'em run"), 100)).into_owned()
}

fn against(a: &str, b: &str) -> String {
    format!("{} against {}", isolated(&printable(a)), isolated(&printable(b)))
}

/// Whether the first of a table is clearly the best. `rivals` is how many could be better, if that is known.
fn lead(name: &str, is_tied: bool, rivals: Option<usize>) -> Statement {
    let name = isolated(name);
    Statement(match rivals {
        _ if is_tied => format!("{name} shares first place, so no bot is clearly ahead."),
        Some(0) => format!("{name} is clearly ahead: luck cannot explain its lead."),
        Some(1) => format!("{name} is ahead, but that may be luck: one other bot could be better."),
        Some(rivals) => {
            format!("{name} is ahead, but that may be luck: {rivals} other bots could be better.")
        }
        None => format!("{name} is ahead, but there are too few games to tell whether that is luck."),
    })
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
        .note("Under each score is its 95% interval. A wide screen draws it too, with a dashed line at the average.")
        .note("Where intervals overlap, the order may be due to luck.")
        .note_if(lacks_intervals, "An interval needs 10 games. With fewer, a rank may be due to luck.")
}
