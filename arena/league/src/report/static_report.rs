//! Choosing the pages of a static report, so that its size does not grow with the hands played.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use holdem_runner::error::{Error, Result};
use holdem_runner::saved::SavedRun;
use holdem_runner::text::{counted, suggest};
use holdem_sdk::HandId;
use rayon::prelude::*;

use super::analysis::{HandInContext, LoggedHand};
use super::folder::ReportFolder;
use super::site::PageContext;
use super::{
    ASSETS, ComparisonSet, HandFilter, PRACTICE_FILE, PageAddress, PageKind, RunAnalysis, Site, SitePart,
    SiteScope, find_hand, pages,
};
use crate::league::{League, Snapshot, is_held_final};

/// These three keep a run's report under 20 MB. The pairs of a comparison share the last two.
const MAX_BOT_PAGES: usize = 250;
const MAX_HAND_PAGES: usize = 1_000;
const MAX_HAND_BYTES: usize = 8_000_000;
/// Hand pages take most of a report's time, and `arena replay` shows the other examples.
const MAX_LEAK_PAGES: usize = 30;

/// Pages to have beyond those that are chosen anyway.
pub struct ReportOptions<'a> {
    /// Each may name its night or its pair. In a league it is otherwise of the last night.
    pub hands: &'a [(Option<u32>, HandId)],
    /// As the hands.
    pub games: &'a [(Option<u32>, u32)],
    pub players: &'a [String],
    pub nights: &'a [u32],
}

pub struct ReportSummary {
    pub pages: usize,
    pub hands: usize,
    /// How many hands of the runs that were read have no page.
    pub hands_left_out: u64,
    /// The nights that are played, and have only their standings.
    pub nights_left_out: usize,
    pub bytes: u64,
    pub warnings: Vec<String>,
}

/// A path from the top of the site, and the text of its file.
type OutputFile = (String, String);

/// A report that is being put together in memory.
#[derive(Default)]
struct ReportBuilder<'a> {
    league: Option<&'a Snapshot>,
    pairs: Option<&'a ComparisonSet>,
    pages: HashSet<PageAddress>,
    added: Vec<PageAddress>,
    files: Vec<OutputFile>,
    hands_played: u64,
    nights_left_out: usize,
    warnings: Vec<String>,
}

/// Writes a static report. Nothing is written until every page has been rendered.
pub fn write_report(source: &Path, out: &Path, options: &ReportOptions<'_>) -> Result<ReportSummary> {
    let folder = ReportFolder::check(out)?;
    let league = League::is_at(source).then(|| League::open(source)?.snapshot()).transpose()?;
    let pairs = if league.is_some() { None } else { ComparisonSet::open(source)? };
    let mut report =
        ReportBuilder { league: league.as_ref(), pairs: pairs.as_ref(), ..ReportBuilder::default() };
    let no_nights = || Error::input("is a run and not a league, so it has no nights").in_file(source);
    match (&league, &pairs) {
        (Some(league), _) => report.add_league(league, options)?,
        (_, Some(_)) if !options.nights.is_empty() => return Err(no_nights()),
        (_, Some(pairs)) => report.add_pairs(pairs, options)?,
        _ => {
            if is_held_final(source)? {
                return Err(Error::input(
                    "is a final that has not been revealed; run `arena league reveal` first",
                )
                .in_file(source));
            }
            let run = SavedRun::open(source)?;
            if !options.nights.is_empty() || options.numbers().any(|number| number.is_some()) {
                return Err(no_nights());
            }
            options.players.iter().try_for_each(|name| run.event().entrant_named(name).map(drop))?;
            report.add_run(SitePart::Top, run, options, |_| true)?;
        }
    }
    let ReportBuilder { pages, mut files, hands_played, nights_left_out, warnings, .. } = report;
    files.extend(ASSETS.iter().map(|asset| (asset.path.to_owned(), asset.text.to_owned())));
    let hands = pages.iter().filter(|address| matches!(address.subject, PageKind::Hand(_))).count();
    let hands_left_out = hands_played.saturating_sub(hands as u64);
    Ok(ReportSummary {
        bytes: folder.fill(&files)?,
        pages: pages.len(),
        hands,
        hands_left_out,
        nights_left_out,
        warnings,
    })
}

impl ReportOptions<'_> {
    /// The night or the pair that each hand and game names.
    fn numbers(&self) -> impl Iterator<Item = Option<u32>> {
        self.hands.iter().map(|&(number, _)| number).chain(self.games.iter().map(|&(number, _)| number))
    }

    fn check_players(&self, holder: &str, names: &[&str]) -> Result<()> {
        match self.players.iter().find(|name| !names.contains(&name.as_str())) {
            Some(name) => Err(Error::input(format_args!(
                "the {holder} has no bot \"{name}\"; {}",
                suggest(name, names)
            ))),
            None => Ok(()),
        }
    }
}

impl ReportBuilder<'_> {
    /// The last night and those that were asked for are there in full. The rest are shown from the database.
    fn add_league(&mut self, league: &Snapshot, options: &ReportOptions<'_>) -> Result<()> {
        let league_state = &league.league_state;
        options.check_players("league", &Vec::from_iter(league_state.bots.iter().map(|bot| &*bot.name)))?;
        let last = league.last_played().map(|night| night.number);
        let no_night = || Error::input("no night counts yet, so there is no hand and no game to add");
        let in_full = options.numbers().map(|night| night.or(last).ok_or_else(no_night));
        let mut in_full: BTreeSet<u32> = in_full.collect::<Result<_>>()?;
        in_full.extend(options.nights);
        match last {
            Some(last) if league.has_hands(last) => in_full.extend([last]),
            Some(last) => self.warnings.push(format!(
                "the folder of night {last} is gone or has no hands.csv, so the report has none of its hands"
            )),
            None => {}
        }
        self.nights_left_out =
            league_state.valid_nights().filter(|night| !in_full.contains(&night.number)).count();

        let nights = league_state.nights.iter().map(|night| PageAddress::of_night(night.number));
        let bots = (0..league_state.bots.len()).map(|id| SitePart::Top.page(PageKind::Bot(id)));
        let mut plain = Vec::from_iter(nights.chain(bots).chain([PageAddress::HOME]));
        self.pages.extend(&plain);
        for number in in_full {
            let run = SavedRun::open(&league.run_folder(number)?)?;
            self.add_run(SitePart::Night(number), run, options, |night| night.or(last) == Some(number))?;
            plain.retain(|&address| address != PageAddress::of_night(number));
        }
        self.render(plain, None)?;
        self.files.push((PRACTICE_FILE.to_owned(), league.practice_event_text.clone()));
        Ok(())
    }

    fn add_pairs(&mut self, set: &ComparisonSet, options: &ReportOptions<'_>) -> Result<()> {
        options.check_players("comparison", &Vec::from_iter(set.bots.iter().map(String::as_str)))?;
        if options.numbers().any(|number| number.and_then(|number| set.pair(number)).is_none()) {
            return Err(Error::input(format_args!(
                "the comparison has {}; write the pair's number before each hand and game, as in 1/g3t2h41 or 1/3",
                counted(set.pairs.len() as u64, "pair")
            )));
        }
        self.pages.insert(PageAddress::HOME);
        for (pair, number) in set.pairs.iter().zip(1..) {
            self.add_run(SitePart::Pair(number), SavedRun::open(&pair.folder)?, options, |pair| {
                pair == Some(number)
            })?;
        }
        self.render(vec![PageAddress::HOME], None)
    }

    /// `is_meant` says whether a hand or a game that names this night or pair is one of this run's.
    fn add_run(
        &mut self,
        part: SitePart,
        run: SavedRun,
        options: &ReportOptions<'_>,
        is_meant: impl Fn(Option<u32>) -> bool,
    ) -> Result<()> {
        let players =
            Vec::from_iter(options.players.iter().filter_map(|name| run.event().entrant_named(name).ok()));
        let analysis = RunAnalysis::of(run, MAX_BOT_PAGES, &players)?;
        self.hands_played += analysis.hands.unwrap_or(0);
        let hands =
            Vec::from_iter(options.hands.iter().filter(|(number, _)| is_meant(*number)).map(|&(_, id)| id));
        let games = BTreeSet::from_iter(
            options.games.iter().filter(|(number, _)| is_meant(*number)).map(|&(_, game)| game),
        );
        let of_games = games.iter().flat_map(|&game| [PageKind::Game(game), PageKind::Watch(game)]);
        let added = of_games
            .clone()
            .chain(hands.iter().copied().map(PageKind::Hand))
            .chain(players.into_iter().map(PageKind::Bot));
        let mut seen = HashSet::new();
        self.added.extend(added.filter(|&kind| seen.insert(kind)).map(|kind| part.page(kind)));

        let first_game = analysis.first_game.as_ref().map(|progress| PageKind::Game(progress.game));
        let bots = analysis.profiled().iter().map(|&entrant| PageKind::Bot(entrant));
        let others =
            bots.chain(first_game).chain(of_games).chain([PageKind::Overview]).map(|kind| part.page(kind));
        let others = HashSet::<PageAddress>::from_iter(others);
        self.pages.extend(&others);
        for game in games {
            let batches = pages::watch_batches(&analysis.run, game, 1..=u32::MAX)?;
            if batches.is_empty() {
                return Err(lacks(&analysis.run, &format!("game {game}")));
            }
            self.files
                .extend((1..).map(|batch| part.page(PageKind::WatchBatch(game, batch)).path()).zip(batches));
        }
        self.add_hands(part, &analysis, hands)?;
        self.render(others.into_iter().collect(), Some(&analysis))
    }

    /// The `requested` hands, and as many notable ones as there is room for.
    fn add_hands(&mut self, part: SitePart, analysis: &RunAnalysis, requested: Vec<HandId>) -> Result<()> {
        let runs = self.pairs.map_or(1, |set| set.pairs.len());
        let max_pages = MAX_HAND_PAGES / runs;
        let render = |hand: &LoggedHand| {
            let ctx = PageContext {
                site: self.site(),
                address: part.page(PageKind::Hand(hand.id)),
                analysis: Some(analysis),
            };
            let found = HandInContext { hand: hand.clone(), previous: None, next: None };
            Ok((ctx.address, pages::hand(ctx, &analysis.run, &found, None)?.to_string()))
        };
        let requested: Vec<LoggedHand> =
            requested.into_iter().map(|id| find(analysis, id)).collect::<Result<_>>()?;
        let mut seen = HashSet::new();
        let mut hands: Vec<(PageAddress, String)> =
            requested.iter().filter(|hand| seen.insert(hand.id)).map(render).collect::<Result<_>>()?;
        let mut notable: Vec<&LoggedHand> =
            notable_hands(analysis).filter(|hand| seen.insert(hand.id)).take(max_pages).collect();
        let examples = leak_examples(analysis).filter(|&id| seen.insert(id));
        let examples = Vec::from_iter(examples.take(MAX_LEAK_PAGES.min(max_pages - notable.len())));
        let examples: Vec<Result<LoggedHand>> =
            examples.into_par_iter().map(|id| find(analysis, id)).collect();
        let examples: Vec<LoggedHand> = examples.into_iter().collect::<Result<_>>()?;
        notable.extend(&examples);
        let mut room = MAX_HAND_BYTES / runs;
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
        self.pages.extend(hands.iter().map(|&(address, _)| address));
        self.files.extend(hands.into_iter().map(|(address, text)| (address.path(), text)));
        Ok(())
    }

    fn render(&mut self, addresses: Vec<PageAddress>, analysis: Option<&RunAnalysis>) -> Result<()> {
        let file = |address: PageAddress| {
            let page = self.site().page(address, analysis, &HandFilter::default())?;
            Ok((address.path(), page.expect("only pages that exist are listed")))
        };
        let files: Vec<OutputFile> = addresses.into_par_iter().map(file).collect::<Result<_>>()?;
        self.files.extend(files);
        Ok(())
    }

    fn site(&self) -> Site<'_> {
        Site {
            league: self.league,
            pairs: self.pairs,
            scope: SiteScope::Only { pages: &self.pages, added: &self.added },
        }
    }
}

fn find(analysis: &RunAnalysis, id: HandId) -> Result<LoggedHand> {
    let found = find_hand(&analysis.run, id)?;
    found.map(|found| found.hand).ok_or_else(|| lacks(&analysis.run, &format!("hand {id}")))
}

fn lacks(run: &SavedRun, what: &str) -> Error {
    let why = match run.manifest().hands_logged {
        true => format!("it holds {}, and hands.csv lists their hands", counted(run.games(), "game")),
        false => "it was played with --no-log".to_owned(),
    };
    Error::input(format_args!("has no {what}: {why}")).in_file(run.folder())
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
