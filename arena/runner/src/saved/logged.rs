//! Going through a run's logged hands in order, each put through the rules again.

use holdem_engine::rules::{Hand, Step};
use holdem_engine::{Game, Table};

use super::SavedRun;
use crate::error::{Error, Result};
use crate::records::RunFile;
use crate::records::hands::PlayedHand;
use crate::records::logged_hand::{Difference, HandComparer, HandsReader};

pub struct LoggedHands<'a> {
    run: &'a SavedRun,
    sheet: HandsReader,
}

impl<'a> LoggedHands<'a> {
    pub fn open(run: &'a SavedRun) -> Result<Self> {
        let problem = "was played with --no-log, so it has no hand log; run it again with the same seed and without --no-log";
        let sheet = run.hands_near(1)?.ok_or_else(|| Error::input(problem).in_file(run.folder()))?;
        Ok(Self { run, sheet })
    }

    /// Shows `visit` each hand, its steps, and its state at the end. The first wrong row is an error.
    pub fn replay_actions<E: From<Error>>(
        mut self,
        mut visit: impl FnMut(PlayedHand<'_>, &[Step], Hand) -> Result<(), E>,
    ) -> Result<(), E> {
        let (event, mut schedule) = (self.run.event(), self.run.schedule()?);
        let (mut comparer, mut steps, path) =
            (HandComparer::new(event), Vec::new(), self.run.path_of(RunFile::Hands));
        for mut game in (1..=self.run.games()).map(|number| Game::start(&mut schedule, number)) {
            while let Some(id) = game.next_hand().map(Table::hand_id) {
                let wrong = |difference: Difference| {
                    Error::input(format_args!("{id}: {difference}; run `arena verify` to list every problem"))
                        .in_file(&path)
                };
                let row = self
                    .sheet
                    .row()?
                    .ok_or_else(|| wrong(Difference::new("hand_id", id, "the end of the file")))?;
                let moves = row.moves()?;
                steps.clear();
                game.hand_mut().1.replay(&moves, |step| steps.push(step)).map_err(|misplay| {
                    wrong(Difference::new("actions", misplay, row.actions_text())).on_line(row.line)
                })?;
                let played = PlayedHand::of(&game);
                if let Some(difference) = comparer.difference(&row, &played)? {
                    return Err(wrong(difference).on_line(row.line).into());
                }
                self.sheet.skip();
                visit(played, &steps, game.table().betting().clone())?;
            }
        }
        if let Some(row) = self.sheet.row()?.filter(|_| self.run.manifest().complete) {
            return Err(Error::input("has a row after the run's last hand")
                .in_file(row.path())
                .on_line(row.line)
                .into());
        }
        Ok(())
    }
}
