//! Where each page is. A path is made of numbers alone, so no name ever becomes a file or a link.

use holdem_sdk::HandId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PageAddress {
    pub part: SitePart,
    pub subject: PageKind,
}

/// Which run a page is about, in a site that has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SitePart {
    Top,
    Night(u32),
    /// Of a comparison of several bots, from 1.
    Pair(u32),
    Challenge(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PageKind {
    Overview,
    /// A run's entrant or a season's bot, by its index.
    Bot(usize),
    Game(u32),
    Hand(HandId),
    HandList,
    /// An entrant's log and faults, for its author.
    Log(usize),
    /// A game, played for an audience.
    Watch(u32),
    /// The script with some of that game's hands. These count from 1.
    WatchBatch(u32, u32),
    /// An author's own page.
    Account,
}

impl SitePart {
    /// What its paths start with.
    pub fn folder(self) -> String {
        match self {
            Self::Top => String::new(),
            Self::Night(number) => format!("nights/{number}/"),
            Self::Pair(number) => format!("pairs/{number}/"),
            Self::Challenge(number) => format!("challenges/{number}/"),
        }
    }

    /// As in `night 3`. The top has none.
    pub fn name(self) -> Option<String> {
        match self {
            Self::Top => None,
            Self::Night(number) => Some(format!("night {number}")),
            Self::Pair(number) => Some(format!("pair {number}")),
            Self::Challenge(number) => Some(format!("challenge {number}")),
        }
    }

    pub const fn page(self, subject: PageKind) -> PageAddress {
        PageAddress { part: self, subject }
    }
}

impl PageAddress {
    pub const HOME: Self = SitePart::Top.page(PageKind::Overview);
    pub const ACCOUNT: Self = SitePart::Top.page(PageKind::Account);

    pub const fn of_night(number: u32) -> Self {
        SitePart::Night(number).page(PageKind::Overview)
    }

    /// From the top of the site, without a leading slash.
    pub fn path(self) -> String {
        let file = match self.subject {
            PageKind::Overview => "index.html".to_owned(),
            PageKind::Bot(index) => format!("bots/{}.html", index + 1),
            PageKind::Game(number) => format!("games/{number}.html"),
            PageKind::Hand(id) => format!("hands/{id}.html"),
            PageKind::HandList => "hands/index.html".to_owned(),
            PageKind::Log(index) => format!("logs/{}.html", index + 1),
            PageKind::Watch(game) => format!("watch/{game}.html"),
            PageKind::WatchBatch(game, batch) => format!("watch/{game}-{batch}.js"),
            PageKind::Account => "enter.html".to_owned(),
        };
        self.part.folder() + &file
    }

    /// Also reads a path without its `.html` or its `index.html`, as people type it.
    pub fn parse(path: &str) -> Option<Self> {
        let count = |digits: &str| digits.parse::<u32>().ok().filter(|&number| number > 0);
        let words: Vec<&str> = path.strip_suffix(".html").unwrap_or(path).split('/').collect();
        let (part, rest) = match &words[..] {
            ["nights", number, rest @ ..] => (SitePart::Night(count(number)?), rest),
            ["pairs", number, rest @ ..] => (SitePart::Pair(count(number)?), rest),
            ["challenges", number, rest @ ..] => (SitePart::Challenge(count(number)?), rest),
            rest => (SitePart::Top, rest),
        };
        let subject = match rest {
            [] | ["" | "index"] => PageKind::Overview,
            ["bots", number] => PageKind::Bot(count(number)? as usize - 1),
            ["games", number] => PageKind::Game(count(number)?),
            ["hands"] | ["hands", "" | "index"] => PageKind::HandList,
            ["hands", id] => PageKind::Hand(id.parse().ok()?),
            ["logs", number] => PageKind::Log(count(number)? as usize - 1),
            ["watch", name] => match name.strip_suffix(".js").and_then(|name| name.split_once('-')) {
                Some((game, batch)) => PageKind::WatchBatch(count(game)?, count(batch)?),
                None => PageKind::Watch(count(name)?),
            },
            ["enter"] if part == SitePart::Top => PageKind::Account,
            _ => return None,
        };
        Some(Self { part, subject })
    }
}

/// What leads from the page at `path` to the top. Links are relative, so a site works under any prefix.
pub fn way_up(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}

#[cfg(test)]
mod tests {
    use super::PageKind::*;
    use super::*;

    #[test]
    fn a_path_reads_back_and_no_other_path_does() {
        for subject in [
            Overview,
            Bot(0),
            Game(7),
            Hand(HandId::new(3, 2, 41)),
            HandList,
            Log(1),
            Watch(2),
            WatchBatch(2, 9),
        ] {
            for part in [SitePart::Top, SitePart::Night(12), SitePart::Pair(1), SitePart::Challenge(5)] {
                assert_eq!(PageAddress::parse(&part.page(subject).path()), Some(part.page(subject)));
            }
        }
        for path in
            ["bots/0.html", "../index.html", "nights/1/../index.html", "nights/1/enter.html", "league.db"]
        {
            assert_eq!(PageAddress::parse(path), None, "{path}");
        }
    }
}
