//! The one reader of a run's `hands.csv`. It finds the row of each hand that the director deals, or
//! else gives the rows at face value, which needs no rules and is several times faster.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Mutex;

use holdem_engine::Game;
use holdem_engine::director::{GameSchedule, HandAssignment};
use holdem_engine::rules::{Hand, Step};
use holdem_sdk::HandId;

use super::SavedRun;
use super::game_ranges::{GameRange, GameRanges, Progress, USUAL_RANGE_HANDS};
use crate::error::{Error, Result};
use crate::executor::cores;
use crate::records::difference::{Difference, HandComparer};
use crate::records::hands::{COLUMNS, PlayedHand};
use crate::records::logged_hand::{HandRow, play_order};
use crate::records::{CsvReader, RunFile};

pub struct HandLog<'a> {
    run: &'a SavedRun,
    first_game: u32,
    sheet: CsvReader<{ COLUMNS.len() }>,
    /// Whether the sheet's current row has been given out.
    is_taken: bool,
}

impl<'a> HandLog<'a> {
    /// Starts at the first row of `first_game`. Returns `None` if the run has no log.
    pub fn open(run: &'a SavedRun, first_game: u32) -> Result<Option<Self>> {
        if !run.manifest().has(RunFile::Hands) {
            return Ok(None);
        }
        let sheet = run.reader_near(RunFile::Hands, COLUMNS, first_game)?;
        let mut log = Self { run, first_game, sheet, is_taken: false };
        log.skip_through(first_game - 1)?;
        Ok(Some(log))
    }

    /// As [`Self::open`], but fails if the run has no log.
    pub fn require(run: &'a SavedRun, first_game: u32) -> Result<Self> {
        let error = Error::input("has no hand log").in_file(run.folder());
        Self::open(run, first_game)?
            .ok_or(error.with_hint("run it again with the same seed and without --no-log"))
    }

    /// Whether a game can be found without reading those before it.
    pub fn can_seek(run: &SavedRun) -> Result<bool> {
        let mut sheet = run.reader_near(RunFile::Hands, COLUMNS, run.games().max(1))?;
        Ok(run.games() > 1 && sheet.row()?.is_some_and(|row| row.id().is_ok_and(|id| id.game() > 1)))
    }

    /// The row after the last that was given out.
    pub(crate) fn next_row(&mut self) -> Result<Option<HandRow<'_>>> {
        if std::mem::take(&mut self.is_taken) {
            self.sheet.skip();
        }
        self.sheet.row()
    }

    /// Moves past the rows of `game` and those before it.
    pub(crate) fn skip_through(&mut self, game: u32) -> Result<()> {
        self.next_row()?;
        self.sheet.skip_through(game, |row| Some(row.id().ok()?.game()))
    }

    /// The row of the director's next hand, if there is one. `misplaced` hears of each other row that
    /// stands where it should, with its line, and of the end of the file, without one.
    pub(crate) fn row_of(
        &mut self,
        hand: &HandAssignment,
        mut misplaced: impl FnMut(Option<u64>, Difference) -> Result<()>,
    ) -> Result<Option<HandRow<'_>>> {
        loop {
            let Some(row) = self.next_row()? else {
                misplaced(None, Difference::new("hand_id", hand.id, "the end of the file"))?;
                return Ok(None);
            };
            let found = row.id()?;
            if found == hand.id {
                break;
            }
            let (line, has_its_cards) = (row.line, row.deal_seed()? == hand.deal_seed);
            let is_later = play_order(found) > play_order(hand.id);
            let next = self.sheet.peek(1)?.map(|next| next.id()).transpose()?;
            // A row with the right cards in the right place is this hand's, with its id edited.
            if has_its_cards
                && next != Some(hand.id)
                && next.is_none_or(|next| play_order(next) <= play_order(found) || !is_later)
            {
                break;
            }
            let is_extra = next == Some(hand.id) || !is_later;
            let fate = if is_extra { "duplicated" } else { "missing" };
            let found = format!("{found} (a row is {fate} or out of order)");
            misplaced(Some(line), Difference::new("hand_id", hand.id, found))?;
            if !is_extra {
                return Ok(None);
            }
            self.sheet.skip();
        }
        self.is_taken = true;
        self.sheet.row()
    }

    /// Puts each hand through the rules, and shows `visit` the hand, its steps, and its state at the
    /// end. The first wrong row is an error.
    pub fn replay_actions<E: From<Error>>(
        mut self,
        visit: impl FnMut(PlayedHand<'_>, &[Step], &Hand) -> Result<(), E>,
    ) -> Result<(), E> {
        let run = self.run;
        self.replay_games(self.first_game..=run.games(), &mut run.schedule()?, visit)?;
        match self.next_row()?.filter(|_| run.manifest().complete) {
            Some(row) => Err(row.error("has a row after the run's last hand").into()),
            None => Ok(()),
        }
    }

    /// [`Self::replay_actions`] for a whole run, on all cores. `add` puts each hand, with its number from 1,
    /// into a part that starts with a game. `take` gets the parts in order, and must remove what it uses.
    ///
    /// Parts wait in memory for their turn. From the first with more than `most_hands`, one thread reads on.
    pub(crate) fn replay_in_parts<T: Send, E: From<Error>>(
        run: &'a SavedRun,
        most_hands: u64,
        new_part: impl Fn() -> Result<T> + Sync,
        add: impl Fn(&mut T, u64, PlayedHand<'_>, &[Step], &Hand) + Sync,
        mut take: impl FnMut(&mut T) -> Result<(), E>,
    ) -> Result<(), E> {
        // Parts are used again, since threads wait for each other in the kernel to map large buffers.
        let spare_parts = Mutex::new(Vec::new());
        let spare_parts = || spare_parts.lock().expect("nothing panics while holding the parts");
        let (new_part, add, spare_parts) = (&new_part, &add, &spare_parts);
        let new_reader = || {
            let (mut log, mut schedule) = (Self::open(run, 1).ok()??, run.schedule().ok()?);
            Some(move |range: &GameRange| {
                let spare = spare_parts().pop();
                let (mut part, mut numbers) = (spare.or_else(|| new_part().ok())?, range.hand_numbers());
                (numbers.end().checked_sub(*numbers.start())? < most_hands).then_some(())?;
                log.seek(range).ok()?;
                let visit = |played: PlayedHand<'_>, steps: &[Step], hand: &Hand| {
                    let number =
                        numbers.next().ok_or_else(|| Error::input("the journal counts too few hands"));
                    number.map(|number| add(&mut part, number, played, steps, hand))
                };
                log.replay_games(range.games(), &mut schedule, visit).ok()?;
                (numbers.is_empty() && log.ends_at(range).ok()?).then_some(part)
            })
        };
        let on_progress = |progress| match progress {
            Progress::Done(mut part) => take(&mut part).map(|()| spare_parts().push(part)),
            Progress::Waiting => Ok(()),
        };
        let ranges = GameRanges::of(run, USUAL_RANGE_HANDS..=USUAL_RANGE_HANDS, cores());
        let done = ranges.map(|ranges| ranges.read(new_reader, on_progress, |_| {})).transpose()?;
        let done = done.unwrap_or_default();

        let (mut part, mut number) = (new_part()?, done.hands);
        let mut rest = Self { first_game: done.game + 1, ..Self::require(run, 1)? };
        if done.game > 0 {
            rest.sheet.seek(done.lengths[RunFile::Hands], done.hands)?;
        }
        rest.replay_actions(|played, steps, hand| {
            number += 1;
            add(&mut part, number, played, steps, hand);
            take(&mut part)
        })
    }

    pub(crate) fn seek(&mut self, range: &GameRange) -> Result<()> {
        self.is_taken = false;
        range.seek(RunFile::Hands, &mut self.sheet)
    }

    /// Whether all the rows of `range` have been given out, and no others.
    pub(crate) fn ends_at(&mut self, range: &GameRange) -> Result<bool> {
        self.next_row()?;
        range.ends_at(RunFile::Hands, &mut self.sheet)
    }

    fn replay_games<E: From<Error>>(
        &mut self,
        games: RangeInclusive<u32>,
        schedule: &mut GameSchedule<'_>,
        mut visit: impl FnMut(PlayedHand<'_>, &[Step], &Hand) -> Result<(), E>,
    ) -> Result<(), E> {
        let path = self.sheet.path().to_owned();
        let (mut comparer, mut steps) = (HandComparer::new(self.run.event()), Vec::new());
        for mut game in games.map(|number| Game::start(schedule, number)) {
            while game.next_hand().is_some() {
                let id = game.assignment().id;
                let wrong = |line: Option<u64>, difference: Difference| {
                    let problem = format!("{id}: {difference}; run `arena verify` to list every problem");
                    Error::input(problem).in_file(&path).on_line(line)
                };
                let row = self.row_of(game.assignment(), |line, difference| Err(wrong(line, difference)))?;
                let row = row.expect("a missing row is an error");
                steps.clear();
                let difference = match game.hand_mut().1.replay(&row.moves()?, |step| steps.push(step)) {
                    Ok(()) => comparer.difference(&row, &PlayedHand::of(&game))?,
                    Err(misplay) => Some(Difference::new("actions", misplay, row.actions_text())),
                };
                if let Some(difference) = difference {
                    return Err(wrong(Some(row.line), difference).into());
                }
                visit(PlayedHand::of(&game), &steps, game.table().betting())?;
            }
        }
        Ok(())
    }

    /// Shows `visit` the rows up to the end of `last_game`, and checks only their order.
    pub fn each_row(
        mut self,
        last_game: u32,
        mut visit: impl FnMut(HandId, HandRow<'_>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut last = HandId::new(0, 0, 0);
        while let Some(row) = self.sheet.row()? {
            let id = match row.id() {
                // What follows the last whole game of an unfinished run may be torn anywhere.
                Err(_) if !self.run.manifest().complete && last.game() == self.run.games() => break,
                id => id?,
            };
            if play_order(id) <= play_order(last) {
                return Err(row.error(format_args!(
                    "has {id} after {last}; the rows must stay in the order in which they were written"
                )));
            }
            if id.game() > last_game || (id.game() >= self.first_game && visit(id, row)?.is_break()) {
                return Ok(());
            }
            last = id;
            self.sheet.skip();
        }
        if last.game() < last_game {
            let missing = self.first_game.max(last.game() + 1);
            return Err(Error::input(format_args!("ends before game {missing}")).in_file(self.sheet.path()));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Event;
    use crate::players::Registry;
    use crate::run::Run;

    #[test]
    fn parts_are_whole_ranges_of_games_unless_they_would_be_too_large() {
        let event = Event::from_toml("format = 'cash'\nentrants = [{ bot = 'random', copies = 3 }]").unwrap();
        let folder = tempfile::tempdir().unwrap();
        Run::new(event).seed("a").games(50).play(&Registry::house(), folder.path()).unwrap();
        let run = SavedRun::open(folder.path()).unwrap();
        for (most_hands, expected_parts) in [(2_000, if cores() > 1 { 3 } else { 5_000 }), (1_999, 5_000)] {
            let mut parts = Vec::new();
            let take = |part: &mut Vec<u64>| {
                parts.push(std::mem::take(part));
                Ok::<_, Error>(())
            };
            HandLog::replay_in_parts(
                &run,
                most_hands,
                || Ok(Vec::new()),
                |part, number, _, _, _| part.push(number),
                take,
            )
            .unwrap();
            assert_eq!((parts.len(), parts.concat()), (expected_parts, Vec::from_iter(1..=5_000)));
        }
    }
}
