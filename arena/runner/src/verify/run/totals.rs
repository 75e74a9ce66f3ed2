//! Checking `games.csv`, `finishes.csv` and `standings.csv` against the hands.

use holdem_engine::stats::Scoreboard;
use holdem_engine::{Game, Score};

use crate::error::Result;
use crate::records::difference::Difference;
use crate::records::{CsvReader, RunFile, Value, games, standings};
use crate::saved::{SavedRun, scoring};
use crate::verify::Findings;

pub(super) struct TotalsChecker<'a> {
    run: &'a SavedRun,
    games: CsvReader<{ games::COLUMNS.len() }>,
    finishes: Option<CsvReader<{ games::FINISH_COLUMNS.len() }>>,
    /// `None` once a game's result is in doubt.
    board: Option<Scoreboard>,
}

/// What a game's hands add up to.
pub(super) struct GameResult {
    number: u32,
    scores: Vec<Score>,
    /// One for each score.
    faults: Vec<u64>,
}

impl GameResult {
    /// `faults` is by participant.
    pub fn of(number: u32, game: &Game, faults: &[u64]) -> Self {
        let scores = game.scores();
        Self { number, faults: game.director().by_score(&scores, faults), scores }
    }
}

impl<'a> TotalsChecker<'a> {
    pub fn open(run: &'a SavedRun) -> Result<Self> {
        let finishes = run
            .manifest()
            .has(RunFile::Finishes)
            .then(|| run.reader_near(RunFile::Finishes, games::FINISH_COLUMNS, 1));
        let games = run.reader_near(RunFile::Games, games::COLUMNS, 1)?;
        Ok(Self {
            run,
            games,
            finishes: finishes.transpose()?,
            board: Some(scoring::blank_scoreboard(run.event())),
        })
    }

    pub fn check_game(&mut self, result: GameResult, findings: &mut Findings) -> Result<()> {
        let (GameResult { number, scores, faults }, event) = (result, self.run.event());
        let subject = || format!("game {number}");
        if !expect(&mut self.games, games::rows(number, &scores, &faults, event), subject, findings)? {
            skip_through(&mut self.games, number)?;
        }
        if let Some(finishes) = &mut self.finishes
            && !expect(finishes, games::finish_rows(number, &scores, event), subject, findings)?
        {
            skip_through(finishes, number)?;
        }
        if let Some(board) = &mut self.board {
            scores
                .iter()
                .zip(faults)
                .for_each(|(score, faults)| scoring::tally(self.run.event(), number, score, faults, board));
        }
        Ok(())
    }

    pub fn skip_game(&mut self, number: u32) -> Result<()> {
        self.board = None;
        skip_through(&mut self.games, number)?;
        self.finishes.iter_mut().try_for_each(|finishes| skip_through(finishes, number))
    }

    pub fn check_end(&mut self, has_standings: bool, findings: &mut Findings) -> Result<()> {
        expect_end(&mut self.games, findings)?;
        self.finishes.iter_mut().try_for_each(|finishes| expect_end(finishes, findings))?;
        if let Some(table) = self.board.take().filter(|_| has_standings).map(Scoreboard::into_standings) {
            let mut sheet =
                CsvReader::open(&self.run.folder().join(standings::FILE_NAME), standings::COLUMNS)?;
            check_rows(&mut sheet, standings::rows(&table), "the standings", findings)?;
        }
        Ok(())
    }
}

/// The sheet must hold `rows` and no more. The second column is the player.
pub fn check_rows<'v, const N: usize>(
    sheet: &mut CsvReader<N>,
    rows: impl Iterator<Item = [Value<'v>; N]>,
    subject: &str,
    findings: &mut Findings,
) -> Result<()> {
    if expect(sheet, rows, || subject.to_owned(), findings)? { expect_end(sheet, findings) } else { Ok(()) }
}

/// Takes `rows` from the sheet, up to the first that differs. The second column is the player.
fn expect<'v, const N: usize>(
    sheet: &mut CsvReader<N>,
    rows: impl Iterator<Item = [Value<'v>; N]>,
    subject: impl Fn() -> String,
    findings: &mut Findings,
) -> Result<bool> {
    for values in rows {
        let subject = || format!("{}, {}", subject(), values[1]);
        let Some(row) = sheet.row()? else {
            findings.fail(
                sheet.path(),
                None,
                subject(),
                Difference::new("player", values[1], "the end of the file"),
            );
            return Ok(false);
        };
        for (cell, value) in row.cells().into_iter().zip(values) {
            if !cell.holds(value)? {
                findings.fail_row(&row, subject(), Difference::new(cell.column, value, cell.text()));
                return Ok(false);
            }
        }
        sheet.skip();
    }
    Ok(true)
}

fn expect_end<const N: usize>(sheet: &mut CsvReader<N>, findings: &mut Findings) -> Result<()> {
    if let Some(row) = sheet.row()? {
        findings.fail_row(
            &row,
            "after the last row",
            Difference::new("player", "no more rows", row.cell(1).text()),
        );
    }
    Ok(())
}

/// The first column is the game.
fn skip_through<const N: usize>(sheet: &mut CsvReader<N>, game: u32) -> Result<()> {
    sheet.skip_through(game, |row| row.cell(0).number().ok())
}
