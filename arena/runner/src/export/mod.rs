//! A run's hands in the formats of other poker software.

mod decisions;
mod equities;
mod places;
mod pokerstars;
mod seats;

use std::fmt;
use std::io::{self, Write};

use holdem_engine::GameRules;
use holdem_engine::rules::{Hand, Step};

use crate::error::{Error, Result};
use crate::event::Event;
use crate::records::hands::{self, PlayedHand};
use crate::records::{EscapedNames, phh};
use crate::saved::{HandLog, SavedRun};
use places::PlaceTracker;
use pokerstars::PokerStars;

/// About 10 MB of text.
const MAX_PART_HANDS: u64 = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One .phhs file, for PokerKit and for `verify`
    #[value(alias = "phhs")]
    Phh,
    /// Hand history text, for trackers and replayers
    #[value(name = "pokerstars")]
    PokerStars,
    /// CSV with one row for each player in each hand
    #[value(alias = "csv")]
    Seats,
    /// CSV with one row for each decision
    Decisions,
    /// The checked rows of hands.csv, with every card
    #[value(skip)]
    Hands,
}

/// A logged hand that has been put through the rules again.
struct ExportedHand<'a> {
    event: &'a Event,
    /// Counted from 1 through the whole run.
    number: u64,
    played: PlayedHand<'a>,
    steps: &'a [Step],
    /// With its betting over.
    hand: &'a Hand,
    /// The player whose view it is, if it is not everyone's.
    viewer: Option<usize>,
}

/// A run's hands, ready to be written.
pub struct Export<'a> {
    run: &'a SavedRun,
}

/// Hands that are ready to be written.
struct Part<'a> {
    text: String,
    hands: u64,
    places: Option<PlaceTracker<'a>>,
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub enum ExportError {
    Reading(#[from] Error),
    Writing(#[from] io::Error),
}

impl<'a> Export<'a> {
    pub fn open(run: &'a SavedRun) -> Result<Self> {
        HandLog::require(run, 1).map(|_| Self { run })
    }

    /// Writes the hands and returns their number. With a `viewer`, who is an entrant, they are only
    /// that player's hands, and only what that player saw.
    pub fn write(
        self,
        format: Format,
        viewer: Option<usize>,
        out: &mut dyn Write,
    ) -> Result<u64, ExportError> {
        let event = self.run.event();
        let pokerstars = PokerStars::new(event, self.run.seed());
        let names = EscapedNames::of(event);
        match format {
            Format::Seats => out.write_all(seats::HEADER.as_bytes())?,
            Format::Decisions => out.write_all(decisions::HEADER.as_bytes())?,
            Format::Hands => writeln!(out, "{}", hands::COLUMNS.join(","))?,
            Format::Phh | Format::PokerStars => {}
        }
        let has_places = format == Format::PokerStars && matches!(event.rules(), GameRules::Tournament(_));
        let new_part = || {
            let places = if has_places { Some(PlaceTracker::new(self.run.schedule()?)) } else { None };
            Ok(Part { text: String::new(), hands: 0, places })
        };
        let add = |part: &mut Part<'_>, number, played: PlayedHand<'_>, steps: &[Step], hand: &Hand| {
            let seat_of_viewer = played.entrants.iter().position(|&entrant| Some(entrant) == viewer);
            let is_wanted = viewer.is_none() || seat_of_viewer.is_some();
            let exported = ExportedHand { event, number, played, steps, hand, viewer: seat_of_viewer };
            let start = part.text.len();
            if is_wanted {
                exported.render(format, &pokerstars, &names, &mut part.text);
                part.hands += 1;
            }
            let Some(places) = &mut part.places else { return };
            for mut hand in places.follow(&exported.played, is_wanted.then(|| part.text.split_off(start))) {
                pokerstars.add_finishes(&hand.finishes, &mut hand.text);
                part.text += &hand.text;
            }
        };
        let mut written = 0;
        HandLog::replay_in_parts(
            self.run,
            MAX_PART_HANDS,
            new_part,
            add,
            |part| -> Result<(), ExportError> {
                out.write_all(part.text.as_bytes())?;
                part.text.clear();
                written += std::mem::take(&mut part.hands);
                Ok(())
            },
        )?;
        out.flush()?;
        Ok(written)
    }
}

impl ExportedHand<'_> {
    fn render(&self, format: Format, pokerstars: &PokerStars, names: &EscapedNames, text: &mut String) {
        let rendered = match format {
            Format::Phh => phh::write(&self.played, self.number, self.event, self.viewer, self.hand, text),
            Format::PokerStars => pokerstars.write(self, text),
            Format::Seats => seats::write(self, text),
            Format::Decisions => decisions::write(self, text),
            Format::Hands => {
                let mut row = Vec::new();
                hands::write(&self.played, names, &mut row);
                fmt::Write::write_str(text, &String::from_utf8_lossy(&row))
            }
        };
        rendered.expect("a String takes any write");
    }

    /// Whether the reader may know this player's cards.
    fn reveals(&self, player: usize) -> bool {
        self.viewer.is_none_or(|viewer| viewer == player) || self.played.ending.showed(player)
    }
}
