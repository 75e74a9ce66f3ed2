//! Finding hands on a served site: by id, or in a list that is filtered by bot, pot and fault.

use askama::Template;
use holdem_runner::error::Result;
use holdem_runner::saved::SavedRun;
use holdem_runner::text::{grouped, printable};

use super::Page;
use super::run_sections::{biggest_winner, hand_link};
use crate::report::analysis::{FoundHand, search};
use crate::report::names::{isolated, name_of};
use crate::report::number_format::{chips, chips_won, decimal};
use crate::report::parts::{Buttons, Cards, Cell, Column, HtmlTable, Section, Statement};
use crate::report::site::PageContext;
use crate::report::{HandFilter, PageKind};

const HANDS_PER_PAGE: usize = 30;

#[derive(Template)]
#[template(path = "finder.html")]
struct HandFinder {
    /// What leads from the page to its run's folder.
    folder: String,
}

#[derive(Template)]
#[template(path = "hand-filter.html")]
struct FilterForm<'a> {
    /// Each with its number in the query, and whether it is chosen.
    bots: Vec<(&'a str, usize, bool)>,
    pot: String,
    has_fault: bool,
}

/// With a `viewer`, the list has that entrant's cards and no others.
pub(in crate::report) fn hand_list(
    ctx: PageContext<'_>,
    run: &SavedRun,
    filter: &HandFilter,
    viewer: Option<usize>,
) -> Result<Option<Page>> {
    let entrants = run.event().entrants();
    if filter.bot.is_some_and(|bot| bot >= entrants.len()) {
        return Ok(None);
    }
    let bots = entrants
        .iter()
        .enumerate()
        .map(|(index, entrant)| (&*entrant.name, index + 1, filter.bot == Some(index)));
    let mut bots = Vec::from_iter(bots);
    bots.sort_by_cached_key(|(name, ..)| name.to_lowercase());
    let pot = filter.pot.map(|pot| pot.to_string()).unwrap_or_default();

    let (found, rest) = search(run, filter, HANDS_PER_PAGE)?;
    let bot = filter.bot.map(|bot| (bot + 1).to_string()).unwrap_or_default();
    let query = format!("?bot={bot}&pot={pot}{}", if filter.has_fault { "&fault=on" } else { "" });
    let more = rest
        .map(|id| ctx.nearby("Later hands →", PageKind::HandList).followed_by(&format!("{query}&from={id}")));
    let list = Section::new("Hands").with(FilterForm { bots, pot, has_fault: filter.has_fault });
    let list = match (&found[..], rest) {
        ([], Some(id)) => {
            list.with(Statement(format!("No hand matches before game {}.", grouped(id.game()))))
        }
        ([], None) => list.with(Statement("No hand matches.".to_owned())),
        _ => list.with(table(ctx, run, &found, viewer.or(filter.bot))),
    };
    let list = list.with(Buttons(Vec::from_iter(more))).note("Hands are in the order of play.");
    Ok(Some(Page::new(ctx, "Find a hand", "").with([list, Section::new("By its ID").with(by_id(ctx))])))
}

pub(super) fn finder(ctx: PageContext<'_>) -> Section {
    let list = |text: &str, query: &str| ctx.nearby(text, PageKind::HandList).followed_by(query);
    Section::new("Find a hand").with(by_id(ctx)).with(Buttons(vec![
        list("All hands", ""),
        list("Big pots", "?pot=100"),
        list("Hands with faults", "?fault=on"),
        ctx.nearby("Watch game 1 on the big screen", PageKind::Watch(1)),
    ]))
}

/// Each hand with the cards and the result of the entrant `shown`, or else of its biggest winner.
pub(super) fn table(
    ctx: PageContext<'_>,
    run: &SavedRun,
    found: &[FoundHand],
    shown: Option<usize>,
) -> HtmlTable {
    let rows = found.iter().filter_map(|FoundHand { hand, faults }| {
        let player = match shown {
            Some(shown) => hand.entrants.iter().position(|&entrant| entrant == shown)?,
            None => biggest_winner(hand),
        };
        let faults = faults
            .iter()
            .map(|(entrant, kind)| format!("{}: {}", isolated(name_of(run, *entrant)), printable(kind)));
        let in_big_blinds = format!("{} bb", decimal(hand.pot.as_f64() / hand.level.big_blind.as_f64(), 1));
        Some([
            hand_link(ctx, hand).over(Vec::from_iter(faults).join(", ")),
            Cell::from(ctx.entrant(run, hand.entrants[player])).over(chips_won(hand.net(player).into())),
            Cards::of(&hand.holes[player]).into(),
            Cell::from(chips(hand.pot.0)).over(in_big_blinds),
        ])
    });
    let bot = Column::text(if shown.is_some() { "Bot" } else { "Won most" });
    HtmlTable::new([Column::text("Hand"), bot, Column::text("With"), Column::number("Pot")], rows)
}

fn by_id(ctx: PageContext<'_>) -> HandFinder {
    HandFinder { folder: ctx.top() + &ctx.address.part.folder() }
}
