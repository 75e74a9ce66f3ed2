//! One recorded game, played hand after hand for an audience. The page holds no result. Its script fetches the
//! hands in batches as it goes, and each batch is a script too, since a page on disk may fetch nothing else.

use std::collections::HashMap;
use std::ops::{ControlFlow, RangeInclusive};

use askama::Template;
use holdem_runner::error::Result;
use holdem_runner::records::logged_hand::HandRow;
use holdem_runner::saved::{HandLog, SavedRun};
use holdem_runner::text::{capitalised, counted, grouped};
use holdem_sdk::{Chips, Format};
use serde::Serialize;
use serde_json::{Map, Value};

use super::hand::stakes;
use super::{kind_of, site_name};
use crate::report::PageKind;
use crate::report::analysis::{GameFaults, finishers};
use crate::report::hand_frames::{Equities, HandFrames};
use crate::report::names::{isolated, name_of};
use crate::report::number_format::{chips, chips_won};
use crate::report::parts::{Link, PokerTable};
use crate::report::site::PageContext;

const HANDS_PER_BATCH: u32 = 50;
const LEADERS_SHOWN: usize = 10;
/// In big blinds. The audience can skip smaller pots.
const BIG_POT: u64 = 20;

#[derive(Template)]
#[template(path = "watch.html")]
struct WatchPage {
    top: String,
    is_file: bool,
    game: u32,
    title: String,
    subtitle: String,
    results: Link,
}

#[derive(Default, Serialize)]
struct Batch {
    hands: Vec<ShownHand>,
    /// Only the last batch has it.
    ending: Option<Ending>,
}

#[derive(Serialize)]
struct ShownHand {
    id: String,
    stakes: String,
    /// Markup.
    table: String,
    frames: Vec<Map<String, Value>>,
    is_big: bool,
    before: Leaderboard,
    after: Leaderboard,
    knock_outs: Vec<String>,
}

#[derive(Serialize)]
struct Leaderboard {
    title: String,
    /// A name, its chips in words, and those as a share of the leader's.
    rows: Vec<(String, String, f64)>,
}

#[derive(Serialize)]
struct Ending {
    headline: String,
    remark: String,
    leaderboard: Leaderboard,
}

/// The state of a game as its rows are read.
struct GameReader<'a> {
    run: &'a SavedRun,
    is_cash: bool,
    /// By entrant: the stack or, in cash, the chips won.
    chips: HashMap<usize, i128>,
    places: HashMap<usize, usize>,
    faults: GameFaults,
}

pub(in crate::report) fn watch(ctx: PageContext<'_>, run: &SavedRun, game: u32) -> Option<String> {
    let part = match ctx.night() {
        Some(night) if night.as_final.is_some() => Some("the final".to_owned()),
        _ => ctx.address.part.name(),
    };
    let part = part.map(|name| capitalised(&name) + ". ").unwrap_or_default();
    let page = WatchPage {
        top: ctx.top(),
        is_file: !ctx.is_live(),
        game,
        title: site_name(ctx)
            + ctx.night().and_then(|night| night.void_reason.as_ref()).map_or("", |_| " (a void night)"),
        subtitle: format!(
            "{part}{}. Game {}.",
            kind_of(run.event(), run.event().entrants().len()),
            grouped(game)
        ),
        results: ctx.nearby("See the standings", PageKind::Overview),
    };
    has_game(run, game).then(|| page.to_string())
}

/// The scripts of those `wanted` batches that the game has.
pub(in crate::report) fn watch_batches(
    run: &SavedRun,
    game: u32,
    wanted: RangeInclusive<u32>,
) -> Result<Vec<String>> {
    if !has_game(run, game) {
        return Ok(Vec::new());
    }
    let mut reader = GameReader::new(run, game)?;
    let (mut scripts, mut batch) = (Vec::new(), Batch::default());
    let mut finish = |batch: Batch| {
        scripts
            .push(format!("addBatch({});\n", serde_json::to_string(&batch).expect("a batch is plain data")));
    };
    let (mut shown, mut round) = (0, 0);
    HandLog::require(run, game)?.each_row(game, |id, row| {
        let is_first_table = std::mem::replace(&mut round, id.round()) != id.round();
        // The other tables of a cash game have the same cards, which the audience would know by then.
        if !(is_first_table || !reader.is_cash && has_big_swing(&row, run)?) {
            return reader.add(&row).map(ControlFlow::Continue);
        }
        if shown % HANDS_PER_BATCH == 0 && !batch.hands.is_empty() {
            finish(std::mem::take(&mut batch));
        }
        let number = shown / HANDS_PER_BATCH + 1;
        shown += 1;
        match wanted.contains(&number) {
            true => batch.hands.push(reader.show(row)?),
            false => reader.add(&row)?,
        }
        Ok(if number > *wanted.end() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    if !batch.hands.is_empty() {
        finish(Batch { ending: Some(reader.ending()), ..batch });
    }
    Ok(scripts)
}

fn has_game(run: &SavedRun, game: u32) -> bool {
    game <= run.games() && run.manifest().hands_logged
}

/// Whether somebody won or lost half of their stack. That is worth a look at another table, whichever way it went.
fn has_big_swing(row: &HandRow<'_>, run: &SavedRun) -> Result<bool> {
    let [before, after] = row.stacks(row.entrants(run.entrant_index())?.len())?;
    Ok(before.iter().zip(&after).any(|(before, after)| 2 * before.0.abs_diff(after.0) >= before.0))
}

impl<'a> GameReader<'a> {
    fn new(run: &'a SavedRun, game: u32) -> Result<Self> {
        let (players, is_cash) = (finishers(run, game)?, run.event().format() == Format::Cash);
        let start = |entrant: usize| if is_cash { 0 } else { run.event().entrants()[entrant].stack.0.into() };
        Ok(Self {
            run,
            is_cash,
            chips: players.iter().map(|player| (player.entrant, start(player.entrant))).collect(),
            places: players.iter().filter_map(|player| Some((player.entrant, player.place?.0))).collect(),
            faults: GameFaults::of(run, game, |_| true)?,
        })
    }

    fn add(&mut self, row: &HandRow<'_>) -> Result<()> {
        let entrants = row.entrants(self.run.entrant_index())?;
        let [before, after] = row.stacks(entrants.len())?;
        for (player, &entrant) in entrants.iter().enumerate() {
            *self.chips.entry(entrant).or_default() +=
                i128::from(after[player].0) - i128::from(before[player].0);
        }
        Ok(())
    }

    fn show(&mut self, row: HandRow<'_>) -> Result<ShownHand> {
        let before = self.leaderboard();
        // Places are settled for a whole round, so they would tell of knock-outs at tables not yet shown.
        let is_last_table = self.ranked().len() == row.entrants(self.run.entrant_index())?.len();
        self.add(&row)?;
        let hand = row.to_hand(self.run.entrant_index())?;
        let (players, seats) = (0..hand.entrants.len(), row.seats(hand.entrants.len())?);
        // The lowest seat is at the bottom, so that nobody moves when the button does.
        let lowest = players.clone().min_by_key(|&player| seats[player]).unwrap_or_default();
        let frames = HandFrames::of(&hand, self.run, &self.faults, Equities::AtAllIns)?;
        let out = players.filter(|&player| !self.is_cash && hand.after[player] == Chips::ZERO);
        let knock_outs = Vec::from_iter(out.map(|player| {
            let entrant = hand.entrants[player];
            let place = self
                .places
                .get(&entrant)
                .filter(|_| is_last_table)
                .map(|place| format!(" in place {place}"))
                .unwrap_or_default();
            format!("{} is out{place}", isolated(name_of(self.run, entrant)))
        }));
        Ok(ShownHand {
            id: hand.id.to_string(),
            stakes: stakes(&hand),
            table: PokerTable::new(self.run, &hand, &frames, lowest, None).to_string(),
            frames: frames.changes(),
            is_big: hand.pot >= hand.level.big_blind * BIG_POT || has_big_swing(&row, self.run)?,
            before,
            after: self.leaderboard(),
            knock_outs,
        })
    }

    /// Those who are still playing, best first. A tie goes by the order of entry, which says nothing of the end.
    fn ranked(&self) -> Vec<(usize, i128)> {
        let all = self.chips.iter().map(|(&entrant, &chips)| (entrant, chips));
        let mut ranked = Vec::from_iter(all.filter(|&(_, chips)| self.is_cash || chips > 0));
        ranked.sort_unstable_by_key(|&(entrant, chips)| (-chips, entrant));
        ranked
    }

    fn leaderboard(&self) -> Leaderboard {
        let ranked = self.ranked();
        let rows = ranked.iter().take(LEADERS_SHOWN).map(|&(entrant, amount)| {
            let words = if self.is_cash { chips_won(amount) } else { chips(amount as u64) };
            let share = amount.max(0) as f64 / ranked[0].1.max(1) as f64;
            (name_of(self.run, entrant).to_owned(), words, (100.0 * share).round() / 100.0)
        });
        let left = format!("{} of {} left", grouped(ranked.len() as u64), grouped(self.chips.len() as u64));
        let is_duplicate = self.run.event().config().cash_rules().is_some_and(|rules| rules.duplicate);
        let won = if is_duplicate { "Chips won, with each deal played from every seat" } else { "Chips won" };
        Leaderboard { title: if self.is_cash { won.to_owned() } else { left }, rows: rows.collect() }
    }

    fn ending(&self) -> Ending {
        let ranked = self.ranked();
        let best = Vec::from_iter(ranked.iter().take_while(|&&(_, chips)| chips == ranked[0].1));
        let headline = match best[..] {
            [&(winner, _)] => format!("{} comes first", isolated(name_of(self.run, winner))),
            _ => format!("{} share first place", counted(best.len() as u64, "bot")),
        };
        let headline = if self.run.games() > 1 { headline + " in this game" } else { headline };
        let remark = match self.run.games() {
            1 => String::new(),
            games => format!("It was one game of {}. The standings count all of them.", grouped(games)),
        };
        Ending {
            headline,
            remark,
            leaderboard: if self.is_cash { self.leaderboard() } else { self.final_places() },
        }
    }

    fn final_places(&self) -> Leaderboard {
        let mut places = Vec::from_iter(self.places.iter().map(|(&entrant, &place)| (place, entrant)));
        places.sort_unstable();
        let rows = places.into_iter().take(LEADERS_SHOWN).map(|(place, entrant)| {
            (name_of(self.run, entrant).to_owned(), place.to_string(), f64::from(place == 1))
        });
        Leaderboard { title: "Places".to_owned(), rows: rows.collect() }
    }
}
