//! An author's own page: signing in, uploads, their results and versions, and their challenges.

use askama::Template;
use holdem_runner::text::{counted, grouped};

use super::bot_season::{appearances, night_rank, result, versions};
use super::league_status::{banners, title_of};
use super::season::rules_link;
use super::{Page, against, challenge, log};
use crate::league::challenges::{Challenge, HANDS};
use crate::league::{Snapshot, Status};
use crate::report::names::isolated;
use crate::report::number_format::{figure, interval, places_for};
use crate::report::parts::{Buttons, Cell, Column, HtmlTable, Link, Section, ShellCommand};
use crate::report::site::PageContext;
use crate::report::{PRACTICE_FILE, PageAddress, PageKind, SitePart};

/// The page's script puts the site's address in.
const CURL: &str = r#"curl -H "Authorization: Bearer $TOKEN" -H "Accept: text/plain" --data-binary @bot.py "SITE/api/v1/submissions""#;

#[derive(Default)]
pub(crate) struct OwnChallenges<'a> {
    pub latest: Vec<Challenge>,
    /// The names of the bots that can be challenged.
    pub opponents: Vec<&'a str>,
}

#[derive(Template)]
#[template(path = "sign-in.html")]
struct SignInForm;

#[derive(Template)]
#[template(
    source = r#"<p class="buttons"><button type="button" id="sign-out">Sign out</button></p>"#,
    ext = "html"
)]
struct SignOutButton;

#[derive(Template)]
#[template(path = "entry-form.html")]
struct EntryForm {
    usual_name: String,
    module_mb: u64,
}

#[derive(Template)]
#[template(path = "challenge-form.html")]
struct ChallengeForm<'a> {
    own: Vec<&'a str>,
    opponents: Vec<&'a str>,
}

#[derive(Template)]
#[template(path = "version-form.html")]
struct VersionForm<'a> {
    name: &'a str,
    newest: usize,
}

pub(in crate::report) fn account(
    ctx: PageContext<'_>,
    league: &Snapshot,
    challenges: &OwnChallenges<'_>,
) -> Page {
    let Some(author) = ctx.author() else {
        let page =
            Page::new(ctx, "Enter a bot", "Sign in to upload a bot, challenge others and read your logs.");
        return Page { has_account_forms: true, ..page.with([sign_in()]).with(tools(ctx)) };
    };
    let league_state = &league.league_state;
    let (bots, is_open) = (Vec::from_iter(league_state.bots_of(author)), league_state.finished_at.is_none());
    let subtitle =
        if bots.is_empty() { "You are signed in, and have no bot yet." } else { "You are signed in." };
    let form =
        EntryForm { usual_name: league_state.usual_name(author), module_mb: league.event.limits().module_mb };
    let upload = Section::new("Upload")
        .with(form)
        .note("Other entrants never get your code or your logs. The organiser can read your source.")
        .note("All cards are shown after a night, even folded ones, so others can study your bot.");
    let page = Page::new(ctx, author, subtitle)
        .following_the_league(ctx)
        .with(banners(ctx, league))
        .with(bots.iter().map(|&(id, _)| standing(ctx, league, id)))
        .with(is_open.then_some(upload))
        .with(own_challenges(ctx, league, author, challenges))
        .with(
            bots.iter()
                .flat_map(|&(id, _)| nights(ctx, league, id).into_iter().chain([own_versions(league, id)])),
        )
        .with(tools(ctx))
        .with([Section::new("").with(SignOutButton)]);
    Page { has_account_forms: true, ..page }
}

/// What takes the place of a page that needs a token. It says nothing about the league.
pub(crate) fn sign_in_page(top: String) -> String {
    let home = Link { text: "League".to_owned(), href: Some(top.clone() + &PageAddress::HOME.path()) };
    let page = Page {
        trail: vec![home],
        title: "Sign in".to_owned(),
        subtitle: "This page needs your token.".to_owned(),
        top,
        ..Page::default()
    };
    Page { has_account_forms: true, ..page.with([sign_in()]) }.to_string()
}

fn sign_in() -> Section {
    Section::new("Your token")
        .with(SignInForm)
        .note("You get it from the organiser. You stay signed in until you sign out.")
}

fn tools(ctx: PageContext<'_>) -> [Section; 2] {
    [
        Section::new("Test it on your computer")
            .with(ShellCommand(format!("arena bot check bot.py --event {PRACTICE_FILE}")))
            .with(Buttons(vec![rules_link(ctx)]))
            .note(format!("Every upload goes through this same check. `arena run {PRACTICE_FILE} --games 10` plays by these rules."))
            .half(),
        Section::new("Upload from a shell").with(ShellCommand(CURL.to_owned())).half(),
    ]
}

fn standing(ctx: PageContext<'_>, league: &Snapshot, id: usize) -> Section {
    let bot = &league.league_state.bots[id];
    let section = league.row_of(id).map_or_else(
        || Section::new("").note("It gets a rank after its first night."),
        |row| result(league, row),
    );
    let title = format!("{}, version {}{}", isolated(&bot.name), bot.versions.len(), bot.status.suffix());
    let public = Link { text: "Its public page".to_owned(), ..ctx.bot_season(&bot.name) };
    Section { title, ..section.with(Buttons(vec![public])) }
}

fn own_challenges(
    ctx: PageContext<'_>,
    league: &Snapshot,
    author: &str,
    challenges: &OwnChallenges<'_>,
) -> Option<Section> {
    let entered = league.league_state.bots_of(author).filter(|(_, bot)| bot.status == Status::Entered);
    let own = Vec::from_iter(entered.map(|(_, bot)| &*bot.name));
    let opponents = challenges.opponents.iter().copied().filter(|&name| own != [name]).collect();
    let form = (!own.is_empty() && league.league_state.finished_at.is_none())
        .then_some(ChallengeForm { own, opponents });
    let rows = challenges.latest.iter().filter_map(|challenge| {
        let side = challenge.side_of(author)?;
        let [own, other] = [side, 1 - side].map(|side| &challenge.bots[side]);
        let link = ctx.link(
            against(&own.name, &other.name),
            SitePart::Challenge(challenge.id).page(PageKind::Overview),
        );
        let asked =
            challenge.asked_at.parse().map(|time| league.league_state.local_time(time)).unwrap_or_default();
        let asker = if side == 0 { "you" } else { "they" };
        let (lead, ends) =
            challenge.result.as_ref().map(|result| challenge::winnings(result, side)).unwrap_or_default();
        let lead = lead.map(|lead| {
            Cell::from(figure(lead))
                .over(ends.map(|ends| interval(ends, places_for(lead.abs()))).unwrap_or_default())
        });
        Some([
            Cell::from(link)
                .over(format!("version {}; {asker} asked on {asked}", own.version.unwrap_or_default())),
            challenge::verdict(challenge, side).to_owned().into(),
            lead.into(),
        ])
    });
    let columns = [Column::text("Challenge"), Column::text("Result"), Column::number("Your bb/100")];
    let table = (!challenges.latest.is_empty()).then(|| HtmlTable::new(columns, rows));
    (form.is_some() || table.is_some()).then(|| {
        Section::new("Challenges")
            .with_all(form)
            .with_all(table)
            .note(format!("A challenge is up to {} hands heads-up, and changes no rank.", grouped(HANDS)))
            .note("Both authors get the result, and the hands as their own bot saw them.")
    })
}

fn nights(ctx: PageContext<'_>, league: &Snapshot, id: usize) -> Option<Section> {
    let name = &league.league_state.bots[id].name;
    let rows = Vec::from_iter(appearances(league, id).map(|(night, entrant, row)| {
        let part = SitePart::Night(night.number);
        let if_kept = |link: Link| Cell::from(league.has_hands(night.number).then_some(link));
        let faults = if row.faults > 0 { counted(row.faults, "fault") } else { String::new() };
        [
            Cell::from(ctx.link(title_of(league, night), part.page(PageKind::Overview)))
                .over(format!("version {}", row.version)),
            night_rank(league, night, row),
            night.as_final.is_none().then(|| grouped(row.points as u64)).into(),
            if_kept(ctx.link("Log", part.page(PageKind::Log(entrant)))).over(faults),
            if_kept(
                ctx.link("List", part.page(PageKind::HandList)).followed_by(&format!("?bot={}", entrant + 1)),
            ),
            if_kept(log::download(ctx, part, name, "CSV", "hands")),
        ]
    }));
    let columns = ["Rank", "Points", "Log", "Hands", "Download"].map(Column::number);
    let [rank, points, log, hands, download] = columns;
    let columns = [Column::text("Night"), rank, points, log, hands, download];
    (!rows.is_empty())
        .then(|| Section::new(format!("Nights of {}", isolated(name))).with(HtmlTable::new(columns, rows)))
}

fn own_versions(league: &Snapshot, id: usize) -> Section {
    let bot = &league.league_state.bots[id];
    let can_go_back = bot.versions.len() > 1
        && bot.status != Status::Disqualified
        && league.league_state.finished_at.is_none();
    let section = versions(league, id)
        .with_all(can_go_back.then_some(VersionForm { name: &bot.name, newest: bot.versions.len() }))
        .note_if(can_go_back, "Going back checks that code again, and enters it as a new version.");
    Section { title: format!("Versions of {}", isolated(&bot.name)), ..section }
}
