//! A run's hands in the formats of other poker software.

mod pokerstars;
mod seats;

use std::io::{self, Write};

use crate::error::{Error, Result};
use crate::event::Event;
use crate::records::hands::PlayedHand;
use crate::records::logged_hand::{Comparer, Difference, HandSheet};
use crate::records::{Ledger, phh};
use crate::rules::{Hand, Step};
use crate::run::SavedRun;
use pokerstars::PokerStars;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Phh,
    PokerStars,
    Seats,
}

/// A logged hand that has been put through the rules again.
struct Story<'a> {
    event: &'a Event,
    /// Counted from 1 through the whole run.
    number: u64,
    played: PlayedHand<'a>,
    steps: &'a [Step],
    /// With its betting over.
    hand: Hand,
    /// The player whose view it is, if it is not everyone's.
    viewer: Option<usize>,
}

/// A run's hands, ready to be written.
pub(crate) struct Export<'a> {
    run: &'a SavedRun,
    sheet: HandSheet,
}

pub(crate) enum ExportError {
    Reading(Error),
    Writing(io::Error),
}

impl<'a> Export<'a> {
    pub fn open(run: &'a SavedRun) -> Result<Self> {
        let problem = "was played with --no-log, so it has no hands; play its seed again with the log on";
        let sheet = run.hands_near(1)?.ok_or_else(|| Error::input(problem).in_file(run.folder()))?;
        Ok(Self { run, sheet })
    }

    /// Writes the hands and returns their number. With a `viewer`, who is an entrant, they are only
    /// that player's hands, and only what that player saw.
    pub fn write(
        mut self,
        format: Format,
        viewer: Option<usize>,
        out: &mut dyn Write,
    ) -> Result<u64, ExportError> {
        let (event, mut schedule) = (self.run.event(), self.run.schedule()?);
        let (mut comparer, pokerstars) = (Comparer::new(event), PokerStars::new(event, self.run.seed()));
        let (mut number, mut written, mut steps, mut text) = (0, 0, Vec::new(), String::new());
        let path = self.run.path_of(Ledger::Hands);
        if format == Format::Seats {
            out.write_all(seats::HEADER.as_bytes())?;
        }
        for mut game in (1..=self.run.games()).map(|number| schedule.start(number)) {
            while let Some(assignment) = game.next_hand() {
                let wrong = |difference: Difference| {
                    Error::input(format_args!(
                        "{}: {difference}; `verify` lists all that is wrong",
                        assignment.id
                    ))
                    .in_file(&path)
                };
                let row = self
                    .sheet
                    .row()?
                    .ok_or_else(|| wrong(Difference::new("hand_id", assignment.id, "the end of the file")))?;
                let moves = row.moves()?;
                steps.clear();
                let retold = PlayedHand::retold(event, &assignment, game.participants(), &moves, |step| {
                    steps.push(step)
                });
                let (played, hand) = retold.map_err(|misplay| {
                    wrong(Difference::new("actions", misplay, row.actions_text())).on_line(row.line)
                })?;
                if let Some(difference) = comparer.difference(&row, &played)? {
                    return Err(wrong(difference).on_line(row.line).into());
                }
                self.sheet.skip();
                game.finish_hand(&assignment, &played.ending.stacks);
                number += 1;

                let seat_of_viewer = played.entrants.iter().position(|&entrant| Some(entrant) == viewer);
                if viewer.is_none() || seat_of_viewer.is_some() {
                    Story { event, number, played, steps: &steps, hand, viewer: seat_of_viewer }.tell(
                        format,
                        &pokerstars,
                        &mut text,
                    );
                    out.write_all(text.as_bytes())?;
                    written += 1;
                }
            }
        }
        if let Some(row) = self.sheet.row()?.filter(|_| self.run.manifest().complete) {
            return Err(Error::input("has a row after the run's last hand")
                .in_file(row.path())
                .on_line(row.line)
                .into());
        }
        out.flush()?;
        Ok(written)
    }
}

impl Story<'_> {
    fn tell(&self, format: Format, pokerstars: &PokerStars, text: &mut String) {
        text.clear();
        let told = match format {
            Format::Phh => phh::write(&self.played, self.number, self.event, self.viewer, &self.hand, text),
            Format::PokerStars => pokerstars.write(self, text),
            Format::Seats => seats::write(self, text),
        };
        told.expect("a String takes any write");
    }

    /// Whether the reader may know this player's cards.
    fn reveals(&self, player: usize) -> bool {
        self.viewer.is_none_or(|viewer| viewer == player) || self.played.ending.showed(player)
    }
}

impl From<Error> for ExportError {
    fn from(error: Error) -> Self {
        Self::Reading(error)
    }
}

impl From<io::Error> for ExportError {
    fn from(error: io::Error) -> Self {
        Self::Writing(error)
    }
}
