//! Where each page is. A path is made of numbers alone, so no name ever becomes a file or a link.

use holdem_sdk::HandId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PageAddress {
    /// In a league, the night that the page belongs to.
    pub night: Option<u32>,
    pub subject: PageKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PageKind {
    Overview,
    /// A run's entrant or a season's bot, by its index.
    Bot(usize),
    Game(u32),
    Hand(HandId),
    Enter,
}

impl PageAddress {
    pub const HOME: Self = Self::top(PageKind::Overview);

    pub const fn top(subject: PageKind) -> Self {
        Self { night: None, subject }
    }

    pub const fn of_night(number: u32) -> Self {
        Self { night: Some(number), subject: PageKind::Overview }
    }

    /// From the top of the site, without a leading slash.
    pub fn path(self) -> String {
        let night = self.night.map(|number| format!("nights/{number}/")).unwrap_or_default();
        match self.subject {
            PageKind::Overview => format!("{night}index.html"),
            PageKind::Bot(index) => format!("{night}bots/{}.html", index + 1),
            PageKind::Game(number) => format!("{night}games/{number}.html"),
            PageKind::Hand(id) => format!("{night}hands/{id}.html"),
            PageKind::Enter => format!("{night}enter.html"),
        }
    }

    /// Also reads a path without its `.html` or its `index.html`, as people type it.
    pub fn parse(path: &str) -> Option<Self> {
        let count = |digits: &str| digits.parse::<u32>().ok().filter(|&number| number > 0);
        let parts: Vec<&str> = path.strip_suffix(".html").unwrap_or(path).split('/').collect();
        let (night, rest) = match &parts[..] {
            ["nights", number, rest @ ..] => (Some(count(number)?), rest),
            rest => (None, rest),
        };
        let subject = match rest {
            [] | ["" | "index"] => PageKind::Overview,
            ["bots", number] => PageKind::Bot(count(number)? as usize - 1),
            ["games", number] => PageKind::Game(count(number)?),
            ["hands", id] => PageKind::Hand(id.parse().ok()?),
            ["enter"] if night.is_none() => PageKind::Enter,
            _ => return None,
        };
        Some(Self { night, subject })
    }
}

/// What leads from the page at `path` to the top. Links are relative, so a site works under any prefix.
pub fn way_up(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_reads_back_and_no_other_path_does() {
        for subject in
            [PageKind::Overview, PageKind::Bot(0), PageKind::Game(7), PageKind::Hand(HandId::new(3, 2, 41))]
        {
            for address in [None, Some(12)].map(|night| PageAddress { night, subject }) {
                assert_eq!(PageAddress::parse(&address.path()), Some(address));
            }
        }
        for path in
            ["bots/0.html", "../index.html", "nights/1/../index.html", "nights/1/enter.html", "league.db"]
        {
            assert_eq!(PageAddress::parse(path), None, "{path}");
        }
    }
}
