//! A whole site: which pages it has, and how they link to each other.

use std::collections::HashSet;

use holdem_runner::error::Result;

use super::pages::{self, Page};
use super::parts::Link;
use super::{PageAddress, PageKind, RunAnalysis, way_up};
use crate::league::Snapshot;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub league: Option<&'a Snapshot>,
    pub scope: SiteScope<'a>,
}

#[derive(Clone, Copy)]
pub enum SiteScope<'a> {
    /// Any page is made when it is asked for.
    Live,
    Only(&'a HashSet<PageAddress>),
}

/// A site, as seen from one of its pages.
#[derive(Clone, Copy)]
pub(super) struct PageContext<'a> {
    pub site: Site<'a>,
    pub address: PageAddress,
}

impl Site<'_> {
    /// Renders a page, or `None` if there is no such page. `analysis` is of the page's run or night.
    pub fn page(self, address: PageAddress, analysis: Option<&RunAnalysis>) -> Result<Option<String>> {
        let ctx = PageContext { site: self, address };
        let night = self
            .league
            .zip(address.night)
            .map(|(league, number)| league.league_state.night(number))
            .transpose()?;
        let page: Option<Page> = match (address.subject, analysis, self.league) {
            (PageKind::Overview, _, Some(league)) => Some(match night {
                Some(night) => pages::night(ctx, league, night, analysis),
                None => pages::season(ctx, league),
            }),
            (PageKind::Overview, Some(analysis), None) => Some(pages::run(ctx, analysis)),
            (PageKind::Bot(entrant), Some(analysis), _) => pages::bot(ctx, analysis, entrant),
            (PageKind::Bot(id), None, Some(league)) if night.is_none() => pages::bot_season(ctx, league, id),
            (PageKind::Game(number), Some(analysis), _) => pages::game(ctx, analysis, number)?,
            (PageKind::Hand(id), Some(analysis), _) => {
                analysis.hand(id)?.map(|found| pages::hand(ctx, analysis, &found)).transpose()?
            }
            (PageKind::Enter, _, Some(league)) if ctx.takes_entries() => Some(pages::enter(ctx, league)),
            _ => None,
        };
        Ok(page.map(|page| page.to_string()))
    }
}

impl PageContext<'_> {
    pub fn is_live(&self) -> bool {
        matches!(self.site.scope, SiteScope::Live)
    }

    pub fn takes_entries(&self) -> bool {
        self.is_live() && self.site.league.is_some_and(|league| !league.league_state.is_published)
    }

    pub fn top(&self) -> String {
        way_up(&self.address.path())
    }

    pub fn link(&self, text: impl Into<String>, to: PageAddress) -> Link {
        let exists = match self.site.scope {
            SiteScope::Live => true,
            SiteScope::Only(pages) => pages.contains(&to),
        };
        Link { text: text.into(), href: exists.then(|| self.top() + &to.path()) }
    }

    /// A link to a page of the same run or night.
    pub fn nearby(&self, text: impl Into<String>, subject: PageKind) -> Link {
        self.link(text, PageAddress { subject, ..self.address })
    }

    pub fn entrant(&self, analysis: &RunAnalysis, entrant: usize) -> Link {
        self.nearby(analysis.name_of(entrant), PageKind::Bot(entrant))
    }

    /// A link to the page about the bot's whole season.
    pub fn bot_season(&self, name: &str) -> Link {
        match self.site.league.and_then(|league| league.id_of(name)) {
            Some(id) => self.link(name, PageAddress::top(PageKind::Bot(id))),
            None => Link { text: name.to_owned(), href: None },
        }
    }
}
