//! The banners that say where a season stands: its champion, the night in play and the next deadline.

use askama::Template;
use jiff::Timestamp;

use super::season::byline;
use crate::league::{Night, NightPhase, NightProgress, Snapshot};
use crate::report::parts::{Link, Section};
use crate::report::site::PageContext;
use crate::report::{PageAddress, PageKind, SitePart};

#[derive(Template)]
#[template(path = "champion.html")]
struct ChampionBanner {
    /// Each with its author.
    champions: Vec<(Link, String)>,
    links: Vec<Link>,
}

/// The page's script keeps its progress and its countdown up to date.
#[derive(Template)]
#[template(path = "banner.html")]
struct NightBanner {
    night: Link,
    words: &'static str,
    progress: Option<NightProgress>,
    deadline: Option<Deadline>,
    account: Link,
}

struct Deadline {
    at: Timestamp,
    local_time: String,
    /// The server's clock decides, so a served page counts down by it.
    now: Option<Timestamp>,
}

pub(super) fn champion(ctx: PageContext<'_>, league: &Snapshot) -> Option<Section> {
    let bots =
        league.table.champions.iter().filter_map(|name| Some(&league.league_state.bots[league.id_of(name)?]));
    let champions = Vec::from_iter(
        bots.map(|bot| (ctx.bot_season(&bot.name), byline(bot.author.as_deref(), bot.status))),
    );
    let links = league.league_state.played_final().into_iter().flat_map(|night| {
        let pages =
            [("The final's standings", PageKind::Overview), ("Watch its first game", PageKind::Watch(1))];
        pages.map(|(text, subject)| ctx.link(text, SitePart::Night(night.number).page(subject)))
    });
    (!champions.is_empty())
        .then(|| Section::new("").with(ChampionBanner { champions, links: links.collect() }))
}

/// The night that has closed and has no result yet, and the one that takes entries.
pub(super) fn banners(ctx: PageContext<'_>, league: &Snapshot) -> Vec<Section> {
    let league_state = &league.league_state;
    let nights = league_state.pending_night().into_iter().chain([league_state.open_night()]);
    // After a final, an open night is news only if it has a date.
    let has_final =
        league_state.nights.iter().any(|night| night.as_final.is_some() && night.void_reason.is_none());
    let is_news = |night: &&Night| {
        night.state != NightPhase::Open || !has_final || league_state.deadlines().next().is_some()
    };
    nights.filter(is_news).filter_map(|night| banner(ctx, league, night)).collect()
}

pub(super) fn banner(ctx: PageContext<'_>, league: &Snapshot, night: &Night) -> Option<Section> {
    let league_state = &league.league_state;
    if night.state == NightPhase::Played || night.void_reason.is_some() || league_state.finished_at.is_some()
    {
        return None;
    }
    let now = Timestamp::now();
    let deadline = league_state.deadlines().next().filter(|&(number, at)| number == night.number && at > now);
    let deadline = deadline.map(|(_, at)| Deadline {
        at,
        local_time: league_state.local_time(at),
        now: ctx.is_live().then_some(now),
    });
    let takes_entries = league_state.night_for(now) == night.number && ctx.address != PageAddress::ACCOUNT;
    let banner = NightBanner {
        night: ctx.link(title_of(league, night), PageAddress::of_night(night.number)),
        words: state_of(league, night),
        progress: league.progress(night).filter(|_| ctx.takes_entries()),
        account: if takes_entries { ctx.link("Enter a bot", PageAddress::ACCOUNT) } else { Link::default() },
        deadline,
    };
    (ctx.takes_entries() || banner.deadline.is_some()).then(|| Section::new("").with(banner))
}

pub(super) fn title_of(league: &Snapshot, night: &Night) -> String {
    let as_final = night.as_final.or(league.league_state.scheduled_final(night.number));
    as_final.map_or(format!("Night {}", night.number), |_| "The final".to_owned())
}

pub(super) fn state_of(league: &Snapshot, night: &Night) -> &'static str {
    let league_state = &league.league_state;
    match night.state {
        _ if night.void_reason.is_some() => "void",
        _ if night.is_waiting_for_reveal => "played, and its result is still secret",
        NightPhase::Open if league_state.finished_at.is_some() => "not to be played",
        NightPhase::Open if league_state.passed_deadline().is_some() => "past its deadline",
        NightPhase::Open => "open for entries",
        NightPhase::Closed if night.deadline.is_some() => "closed, and waiting for its beacon",
        NightPhase::Closed => "closed, and not played yet",
        NightPhase::Playing => "in play",
        NightPhase::Played => "played",
    }
}
