//! What pages are made of. Each part has a template, and all text is escaped there.

mod heat_maps;
mod line_chart;
mod markdown;
mod poker_table;
mod table;

use std::fmt;

use askama::Template;
use askama::filters::HtmlSafe;
use holdem_sdk::Card;

pub(super) use heat_maps::{Duel, HeatMap, StartingHands};
pub(super) use line_chart::{Line, LineChart};
pub(super) use markdown::Markdown;
pub(super) use poker_table::PokerTable;
pub(super) use table::{Cell, Column, HtmlTable, IntervalScale};

/// Markup. Only a template can make it.
pub(super) struct Html(String);

#[derive(Clone, Default)]
pub(super) struct Link {
    pub text: String,
    /// `None` where the site lacks the page, which leaves plain text.
    pub href: Option<String>,
}

pub(super) struct Section {
    pub title: String,
    pub parts: Vec<Html>,
    /// How to read it.
    pub note: String,
    /// On a wide screen, two of these stand side by side.
    pub is_half: bool,
    /// In one player's view of a hand, it stays hidden until the hand is over.
    pub shows_the_ending: bool,
}

/// What a section shows, in one sentence.
#[derive(Template)]
#[template(source = r#"<p class="statement">{{ self.0 }}</p>"#, ext = "html")]
pub(super) struct Statement(pub String);

/// What the reader must not miss.
#[derive(Template)]
#[template(source = r#"<p class="warning" role="note">{{ self.0 }}</p>"#, ext = "html")]
pub(super) struct Warning(pub String);

/// A few headline figures: a label, the figure, and a remark.
#[derive(Template)]
#[template(path = "tiles.html")]
pub(super) struct HeadlineFigures(pub Vec<(&'static str, String, String)>);

#[derive(Template)]
#[template(path = "facts.html")]
pub(super) struct FactList(pub Vec<(&'static str, String)>);

#[derive(Template)]
#[template(path = "leaks.html")]
pub(super) struct LeakList(pub Vec<LeakItem>);

pub(super) struct LeakItem {
    pub summary: String,
    pub evidence: String,
    pub worth: String,
    pub hands: Vec<Link>,
}

/// A command to copy into a shell.
#[derive(Template)]
#[template(path = "command.html")]
pub(super) struct ShellCommand(pub String);

/// A row of links. Those without a target are left out.
#[derive(Template)]
#[template(path = "buttons.html")]
pub(super) struct Buttons(pub Vec<Link>);

#[derive(Clone, Template)]
#[template(path = "cards.html")]
pub(super) struct Cards(Vec<CardFace>);

#[derive(Clone)]
struct CardFace {
    rank: &'static str,
    suit: &'static str,
    sign: char,
}

impl<T: Template> From<T> for Html {
    fn from(part: T) -> Self {
        Self(part.render().expect("a part holds only text and numbers"))
    }
}

impl fmt::Display for Html {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl HtmlSafe for Html {}
impl HtmlSafe for Cards {}
impl HtmlSafe for PokerTable {}

impl Section {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            parts: Vec::new(),
            note: String::new(),
            is_half: false,
            shows_the_ending: false,
        }
    }

    pub fn with(mut self, part: impl Into<Html>) -> Self {
        self.parts.push(part.into());
        self
    }

    pub fn with_all(mut self, parts: impl IntoIterator<Item = impl Into<Html>>) -> Self {
        self.parts.extend(parts.into_iter().map(Into::into));
        self
    }

    pub fn note(mut self, note: impl AsRef<str>) -> Self {
        self.note = format!("{} {}", self.note, note.as_ref()).trim().to_owned();
        self
    }

    pub fn note_if(self, applies: bool, note: impl AsRef<str>) -> Self {
        if applies { self.note(note) } else { self }
    }

    pub fn half(self) -> Self {
        Self { is_half: true, ..self }
    }
}

impl Link {
    /// The same link, with a query or a fragment after its address.
    pub fn followed_by(self, rest: &str) -> Self {
        Self { href: self.href.map(|href| href + rest), ..self }
    }
}

impl Cards {
    /// Two cards that nobody can turn over.
    pub fn hidden() -> Self {
        Self(vec![CardFace { rank: "?", suit: "down", sign: '?' }; 2])
    }

    pub fn of(cards: &[Card]) -> Self {
        let face = |card: &Card| {
            let (suit, sign) =
                [("clubs", '♣'), ("diamonds", '♦'), ("hearts", '♥'), ("spades", '♠')][card.suit() as usize];
            let rank = Some(&card.as_str()[..1]).filter(|&rank| rank != "T").unwrap_or("10");
            CardFace { rank, suit, sign }
        };
        Self(cards.iter().map(face).collect())
    }
}
