//! Choosing the pages of a static report, so that its size does not grow with the hands played.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use holdem_runner::error::{Error, Result};
use holdem_runner::saved::SavedRun;
use holdem_runner::text::counted;
use holdem_sdk::HandId;
use rayon::prelude::*;

use super::analysis::{HandInContext, LoggedHand};
use super::folder::ReportFolder;
use super::{ASSETS, EVENT_FILE, PageAddress, PageKind, RunAnalysis, Site, SiteScope, pages};
use crate::league::{League, Snapshot};

/// These three keep a run's report under 20 MB.
const MAX_BOT_PAGES: usize = 250;
const MAX_HAND_PAGES: usize = 1_000;
const MAX_HAND_BYTES: usize = 8_000_000;
/// Hand pages take most of a report's time, and `arena replay` shows the other examples.
const MAX_LEAK_PAGES: usize = 30;

/// Pages to have beyond those that are chosen anyway.
pub struct ReportOptions<'a> {
    /// In a league each may name its night, and is otherwise of the last.
    pub hands: &'a [(Option<u32>, HandId)],
    pub players: &'a [String],
    pub nights: &'a [u32],
}

pub struct ReportSummary {
    pub pages: usize,
    pub hands: usize,
    pub bytes: u64,
    pub warnings: Vec<String>,
}

/// A path from the top of the site, and the text of its file.
type OutputFile = (String, String);

/// Writes a static report. Nothing is written until every page has been rendered.
pub fn write_report(source: &Path, out: &Path, options: &ReportOptions<'_>) -> Result<ReportSummary> {
    let (folder, mut warnings) = (ReportFolder::check(out)?, Vec::new());
    let league = League::is_at(source).then(|| League::open(source)?.snapshot()).transpose()?;
    let (mut addresses, mut files) = (HashSet::new(), Vec::new());
    if let Some(league) = &league {
        addresses.extend(league.league_state.nights.iter().map(|night| PageAddress::of_night(night.number)));
        addresses.extend(
            (0..league.league_state.bots.len())
                .map(PageKind::Bot)
                .map(PageAddress::top)
                .chain([PageAddress::HOME]),
        );
        let (mut plain, last) = (addresses.clone(), league.last_played().map(|night| night.number));
        for number in nights_in_full(league, options, &mut warnings)? {
            let hands =
                options.hands.iter().filter(|(night, _)| night.or(last) == Some(number)).map(|&(_, id)| id);
            let run = SavedRun::open(&league.run_folder(number)?)?;
            let players = options
                .players
                .iter()
                .filter_map(|name| run.event().entrant_named(name).ok())
                .collect::<Vec<_>>();
            let analysis = RunAnalysis::of(run, MAX_BOT_PAGES, &players)?;
            files.extend(pages_of_run(
                Some(league),
                Some(number),
                &analysis,
                hands.collect(),
                &mut addresses,
            )?);
            plain.remove(&PageAddress::of_night(number));
        }
        files.extend(rendered(
            Site { league: Some(league), scope: SiteScope::Only(&addresses) },
            plain,
            None,
        )?);
        files.push((EVENT_FILE.to_owned(), league.event_text.clone()));
    } else {
        let run = SavedRun::open(source)?;
        if !options.nights.is_empty() || options.hands.iter().any(|(night, _)| night.is_some()) {
            return Err(Error::input("is a run and not a league, so it has no nights").in_file(source));
        }
        let players: Vec<usize> =
            options.players.iter().map(|name| run.event().entrant_named(name)).collect::<Result<_>>()?;
        let (analysis, hands) =
            (RunAnalysis::of(run, MAX_BOT_PAGES, &players)?, options.hands.iter().map(|&(_, id)| id));
        files = pages_of_run(None, None, &analysis, hands.collect(), &mut addresses)?;
    }
    files.extend(ASSETS.iter().map(|asset| (asset.path.to_owned(), asset.text.to_owned())));
    let hands = addresses.iter().filter(|address| matches!(address.subject, PageKind::Hand(_))).count();
    Ok(ReportSummary { bytes: folder.fill(&files)?, pages: addresses.len(), hands, warnings })
}

/// The last night and those that were asked for. The rest are shown from the league's database.
fn nights_in_full(
    league: &Snapshot,
    options: &ReportOptions<'_>,
    warnings: &mut Vec<String>,
) -> Result<BTreeSet<u32>> {
    if let Some(name) = options.players.iter().find(|name| league.id_of(name).is_none()) {
        let names: Vec<&str> = league.league_state.bots.iter().map(|bot| &*bot.name).collect();
        return Err(Error::input(format_args!(
            "the league has no bot \"{name}\"; {}",
            holdem_runner::text::suggest(name, &names)
        )));
    }
    let last = league.last_played().map(|night| night.number);
    let of_hand = |(night, id): &(Option<u32>, HandId)| {
        night
            .or(last)
            .ok_or_else(|| Error::input(format_args!("no night counts yet, so there is no hand {id}")))
    };
    let mut nights: BTreeSet<u32> = options.hands.iter().map(of_hand).collect::<Result<_>>()?;
    nights.extend(options.nights);
    match last {
        Some(last) if league.has_hands(last) => nights.extend([last]),
        Some(last) => warnings.push(format!(
            "the folder of night {last} is gone or has no hands.csv, so the report has none of its hands"
        )),
        None => {}
    }
    Ok(nights)
}

/// Renders the pages of a run or a night, and adds them to `addresses`.
fn pages_of_run(
    league: Option<&Snapshot>,
    night: Option<u32>,
    analysis: &RunAnalysis,
    requested: Vec<HandId>,
    addresses: &mut HashSet<PageAddress>,
) -> Result<Vec<OutputFile>> {
    let address = |subject| PageAddress { night, subject };
    let game = analysis.first_game.as_ref().map(|progress| PageKind::Game(progress.game));
    let others = analysis
        .profiled()
        .iter()
        .map(|&entrant| PageKind::Bot(entrant))
        .chain(game)
        .chain([PageKind::Overview]);
    let others: Vec<PageAddress> = others.map(address).collect();
    addresses.extend(&others);

    let site = Site { league, scope: SiteScope::Only(addresses) };
    let render = |hand: &LoggedHand| {
        let ctx = super::site::PageContext { site, address: address(PageKind::Hand(hand.id)) };
        let page =
            pages::hand(ctx, analysis, &HandInContext { hand: hand.clone(), previous: None, next: None })?;
        Ok((ctx.address, page.to_string()))
    };
    let requested: Vec<LoggedHand> =
        requested.into_iter().map(|id| find(analysis, id)).collect::<Result<_>>()?;
    let mut seen = HashSet::new();
    let mut hands: Vec<(PageAddress, String)> =
        requested.iter().filter(|hand| seen.insert(hand.id)).map(render).collect::<Result<_>>()?;
    let mut notable: Vec<&LoggedHand> =
        notable_hands(analysis).filter(|hand| seen.insert(hand.id)).take(MAX_HAND_PAGES).collect();
    let examples = leak_examples(analysis).filter(|&id| seen.insert(id));
    let examples = Vec::from_iter(examples.take(MAX_LEAK_PAGES.min(MAX_HAND_PAGES - notable.len())));
    let examples: Vec<Result<LoggedHand>> = examples.into_par_iter().map(|id| find(analysis, id)).collect();
    let examples: Vec<LoggedHand> = examples.into_iter().collect::<Result<_>>()?;
    notable.extend(&examples);
    let mut room = MAX_HAND_BYTES;
    // A few at a time, since a hand of 10,000 raises is a page of over 1 MB.
    for wave in notable.chunks(64) {
        let (pages, before): (Vec<Result<_>>, _) =
            (wave.par_iter().map(|&hand| render(hand)).collect(), hands.len());
        for page in pages {
            let (address, text) = page?;
            if let Some(left) = room.checked_sub(text.len()) {
                room = left;
                hands.push((address, text));
            }
        }
        if hands.len() == before {
            break;
        }
    }
    addresses.extend(hands.iter().map(|&(address, _)| address));
    let others = rendered(Site { league, scope: SiteScope::Only(addresses) }, others, Some(analysis))?;
    Ok(hands.into_iter().map(|(address, text)| (address.path(), text)).chain(others).collect())
}

fn find(analysis: &RunAnalysis, id: HandId) -> Result<LoggedHand> {
    analysis.hand(id)?.map(|found| found.hand).ok_or_else(|| {
        let why = match analysis.run.manifest().hands_logged {
            true => {
                format!("it holds {}, and hands.csv lists their hands", counted(analysis.run.games(), "game"))
            }
            false => "it was played with --no-log".to_owned(),
        };
        Error::input(format_args!("has no hand {id}: {why}")).in_file(analysis.run.folder())
    })
}

/// The most notable first: the largest pots, the knock-outs, and then each bot's largest in turn.
fn notable_hands(analysis: &RunAnalysis) -> impl Iterator<Item = &LoggedHand> {
    let knock_outs = analysis
        .first_game
        .iter()
        .flat_map(|progress| &progress.finishers)
        .filter_map(|it| it.last_hand.as_ref());
    let nth_of_each = |nth| {
        let profiles = analysis.counts.profiles.iter();
        profiles
            .flat_map(move |profile| [profile.wins.hands().nth(nth), profile.losses.hands().nth(nth)])
            .flatten()
    };
    let of_bots = (0..super::analysis::KEPT_EACH_WAY).flat_map(nth_of_each);
    analysis.counts.pots.hands().chain(knock_outs).chain(of_bots).map(|hand| &**hand)
}

/// Each leak's clearest hand comes before any leak's second, and each bot's worst leak before its next.
fn leak_examples(analysis: &RunAnalysis) -> impl Iterator<Item = HandId> {
    let leaks = analysis.leaks.iter().flat_map(|report| report.leaks.iter().enumerate());
    let ranked =
        leaks.flat_map(|(rank, leak)| (0..).zip(&leak.hands).map(move |(nth, &id)| ((nth, rank), id)));
    let mut ranked = Vec::from_iter(ranked);
    ranked.sort_by_key(|&(order, _)| order);
    ranked.into_iter().map(|(_, id)| id)
}

fn rendered(
    site: Site<'_>,
    addresses: impl IntoParallelIterator<Item = PageAddress>,
    analysis: Option<&RunAnalysis>,
) -> Result<Vec<OutputFile>> {
    let file = |address: PageAddress| {
        Ok((address.path(), site.page(address, analysis)?.expect("only pages that exist are listed")))
    };
    addresses.into_par_iter().map(file).collect()
}
