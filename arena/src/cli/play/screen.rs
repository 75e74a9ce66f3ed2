//! Where the table is shown, in colour if that is a terminal which takes it.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use holdem_runner::platform;
use holdem_sdk::{Card, Rank, Suit};

pub(super) struct Screen {
    out: Box<dyn Write + Send>,
    pub is_terminal: bool,
    pub styler: TextStyler,
    /// Set once a write has failed: nobody is there to see the table.
    pub is_gone: bool,
}

/// Styles text, or leaves it plain. A style only stresses what the words say.
#[derive(Clone, Copy)]
pub(super) struct TextStyler {
    pub has_escapes: bool,
}

impl Screen {
    /// With `json`, stdout is kept for the one document.
    pub fn new(json: bool) -> Self {
        let (is_terminal, out): (bool, Box<dyn Write + Send>) = match json {
            true => (io::stderr().is_terminal(), Box::new(io::stderr())),
            false => (io::stdout().is_terminal(), Box::new(io::stdout())),
        };
        let is_plain = anstyle_query::no_color() || !anstyle_query::term_supports_ansi_color();
        Self {
            out,
            is_terminal,
            styler: TextStyler { has_escapes: is_terminal && !is_plain && platform::enable_escapes() },
            is_gone: false,
        }
    }

    pub fn write(&mut self, text: impl Display) {
        self.is_gone |= write!(self.out, "{text}").and_then(|()| self.out.flush()).is_err();
    }

    pub fn line(&mut self, text: impl Display) {
        self.write(format_args!("{text}\n"));
    }

    /// Writes over the start of the line, and leaves the cursor and what is being typed alone.
    pub fn repaint(&mut self, text: impl Display) {
        if self.styler.has_escapes {
            self.write(format!("\x1b7\r{text}\x1b8"));
        }
    }
}

impl TextStyler {
    pub fn strong(self, text: impl Display) -> String {
        self.styled(Style::new().bold(), text)
    }

    pub fn faint(self, text: impl Display) -> String {
        self.styled(Style::new().dimmed(), text)
    }

    pub fn warning(self, text: impl Display) -> String {
        self.styled(AnsiColor::Yellow.on_default(), text)
    }

    pub fn cards(self, cards: &[Card]) -> String {
        cards.iter().map(|&card| self.card(card)).collect::<Vec<_>>().join(" ")
    }

    fn card(self, card: Card) -> String {
        let (black, red) = (Style::new().bold(), AnsiColor::Red.on_default().bold());
        let (suit, style) = match card.suit() {
            Suit::Clubs => ('♣', black),
            Suit::Diamonds => ('♦', red),
            Suit::Hearts => ('♥', red),
            Suit::Spades => ('♠', black),
        };
        let rank = if card.rank() == Rank::Ten { "10" } else { &card.as_str()[..1] };
        self.styled(style, format_args!("{rank}{suit}"))
    }

    fn styled(self, style: Style, text: impl Display) -> String {
        if self.has_escapes { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}
