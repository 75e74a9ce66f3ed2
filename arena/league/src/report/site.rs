//! A whole site: which pages it has, and how they link to each other.

use std::collections::HashSet;

use holdem_runner::error::Result;
use holdem_runner::saved::SavedRun;

use super::names::name_of;
use super::pages::{self, OwnChallenges, Page};
use super::parts::Link;
use super::{ComparisonSet, HandFilter, PageAddress, PageKind, RunAnalysis, SitePart, find_hand, way_up};
use crate::league::challenges::Challenge;
use crate::league::{Night, Snapshot};

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub league: Option<&'a Snapshot>,
    pub pairs: Option<&'a ComparisonSet>,
    pub scope: SiteScope<'a>,
}

#[derive(Clone, Copy)]
pub enum SiteScope<'a> {
    /// Any page is made when it is asked for, by an author who has signed in or by anyone.
    Live { author: Option<&'a str> },
    /// A static report. The `added` pages were asked for, and their run's first page lists them.
    Only { pages: &'a HashSet<PageAddress>, added: &'a [PageAddress] },
}

/// A site, as seen from one of its pages.
#[derive(Clone, Copy)]
pub(super) struct PageContext<'a> {
    pub site: Site<'a>,
    pub address: PageAddress,
    /// Of the page's run, night or pair.
    pub analysis: Option<&'a RunAnalysis>,
}

impl Site<'_> {
    /// Renders a page, or `None` if there is no such page. `analysis` is of the page's run, night or pair.
    pub fn page(
        self,
        address: PageAddress,
        analysis: Option<&RunAnalysis>,
        filter: &HandFilter,
    ) -> Result<Option<String>> {
        let ctx = PageContext { site: self, address, analysis };
        let page: Option<Page> = match (address.subject, analysis, self.league) {
            (PageKind::Overview, _, Some(league)) => match (address.part, ctx.night()) {
                (SitePart::Top, _) => Some(pages::season(ctx, league)),
                (_, night) => night.map(|night| pages::night(ctx, league, night)),
            },
            (PageKind::Overview, Some(analysis), None) => Some(pages::run(ctx, analysis)),
            (PageKind::Overview, None, None) => self.pairs.map(|pairs| pages::cross_table(ctx, pairs)),
            (PageKind::Bot(entrant), Some(analysis), _) => pages::bot(ctx, analysis, entrant),
            (PageKind::Bot(id), None, Some(league)) if address.part == SitePart::Top => {
                pages::bot_season(ctx, league, id)
            }
            (PageKind::Game(number), Some(analysis), _) => pages::game(ctx, analysis, number)?,
            (PageKind::Watch(game), Some(analysis), _) => return Ok(pages::watch(ctx, &analysis.run, game)),
            (PageKind::WatchBatch(game, batch), Some(analysis), _) => {
                return Ok(pages::watch_batches(&analysis.run, game, batch..=batch)?.pop());
            }
            (_, Some(analysis), _) => ctx.page_of_hands(&analysis.run, None, filter)?,
            _ => None,
        };
        Ok(page.map(|page| page.to_string()))
    }

    /// An author's own page. `None` in a published copy.
    pub fn account_page(self, challenges: &OwnChallenges<'_>) -> Option<String> {
        let ctx = PageContext { site: self, address: PageAddress::ACCOUNT, analysis: None };
        self.league
            .filter(|_| ctx.takes_entries())
            .map(|league| pages::account(ctx, league, challenges).to_string())
    }

    /// A page of a challenge, with only what the bot of this `side` saw. `run` is there while its hands are kept.
    pub fn challenge_page(
        self,
        address: PageAddress,
        (challenge, side): (&Challenge, usize),
        run: Option<&SavedRun>,
        filter: &HandFilter,
    ) -> Result<Option<String>> {
        let ctx = PageContext { site: self, address, analysis: None };
        let page = match (address.subject, run) {
            (PageKind::Overview, _) => Some(pages::challenge(ctx, challenge, side, run)?),
            (_, Some(run)) => ctx.page_of_hands(run, Some(side), filter)?,
            _ => None,
        };
        Ok(page.map(|page| page.to_string()))
    }
}

impl<'a> PageContext<'a> {
    pub fn is_live(&self) -> bool {
        matches!(self.site.scope, SiteScope::Live { .. })
    }

    pub fn takes_entries(&self) -> bool {
        self.is_live() && self.site.league.is_some_and(|league| !league.league_state.is_published)
    }

    pub fn author(&self) -> Option<&'a str> {
        if let SiteScope::Live { author } = self.site.scope { author } else { None }
    }

    /// The night that the page belongs to.
    pub fn night(&self) -> Option<&'a Night> {
        let SitePart::Night(number) = self.address.part else { return None };
        self.site.league?.league_state.night(number).ok()
    }

    /// The entrants of a night's run whose logs the reader may see, or else the `viewer` of a challenge.
    pub fn own_entrants(&self, run: &SavedRun, viewer: Option<usize>) -> Vec<usize> {
        let Some((league, author)) = self.site.league.zip(self.author()).filter(|_| self.night().is_some())
        else {
            return Vec::from_iter(viewer);
        };
        league
            .league_state
            .bots_of(author)
            .filter_map(|(_, bot)| run.event().entrant_named(&bot.name).ok())
            .collect()
    }

    pub fn top(&self) -> String {
        way_up(&self.address.path())
    }

    pub fn link(&self, text: impl Into<String>, to: PageAddress) -> Link {
        let exists = match (self.site.scope, to.part, to.subject) {
            (SiteScope::Only { pages, .. }, ..) => pages.contains(&to),
            (_, SitePart::Challenge(_), PageKind::Bot(_) | PageKind::Game(_) | PageKind::Watch(_)) => false,
            (.., PageKind::Account) => self.takes_entries(),
            _ => true,
        };
        Link { text: text.into(), href: exists.then(|| self.top() + &to.path()) }
    }

    /// A link to a page of the same run or night.
    pub fn nearby(&self, text: impl Into<String>, subject: PageKind) -> Link {
        self.link(text, self.address.part.page(subject))
    }

    pub fn entrant(&self, run: &SavedRun, entrant: usize) -> Link {
        self.nearby(name_of(run, entrant), PageKind::Bot(entrant))
    }

    /// A link to the page about the bot's whole season.
    pub fn bot_season(&self, name: &str) -> Link {
        match self.site.league.and_then(|league| league.id_of(name)) {
            Some(id) => self.link(name, SitePart::Top.page(PageKind::Bot(id))),
            None => Link { text: name.to_owned(), href: None },
        }
    }

    /// What chooses an entrant's line in every chart of the site.
    pub fn line_style(&self, analysis: &RunAnalysis, entrant: usize) -> usize {
        let id = self.site.league.and_then(|league| league.id_of(name_of(&analysis.run, entrant)));
        id.unwrap_or_else(|| analysis.place_of(entrant))
    }

    /// The pages that need only the run's files. With a `viewer`, they hold only what that entrant saw.
    fn page_of_hands(
        self,
        run: &SavedRun,
        viewer: Option<usize>,
        filter: &HandFilter,
    ) -> Result<Option<Page>> {
        match self.address.subject {
            PageKind::Hand(id) => {
                find_hand(run, id)?.map(|found| pages::hand(self, run, &found, viewer)).transpose()
            }
            PageKind::HandList if run.manifest().hands_logged => pages::hand_list(self, run, filter, viewer),
            PageKind::Log(entrant) if self.own_entrants(run, viewer).contains(&entrant) => {
                pages::log(self, run, entrant).map(Some)
            }
            _ => Ok(None),
        }
    }
}
