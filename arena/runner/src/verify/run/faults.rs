//! Checking `faults.csv`. Only a rerun can tell whether a fault happened as its row says.

use holdem_sdk::HandId;

use crate::error::Result;
use crate::play::BotOutput;
use crate::players::FaultKind;
use crate::records::difference::Difference;
use crate::records::hands::PlayedHand;
use crate::records::logged_hand::play_order;
use crate::records::{CsvReader, RunFile, faults};
use crate::saved::game_ranges::GameRange;
use crate::saved::{LoadedBots, SavedRun};
use crate::verify::Findings;

pub(super) struct FaultChecker<'a> {
    run: &'a SavedRun,
    sheet: CsvReader<4>,
    /// Whether the first row's detail is withheld. Then every row's must be, so that no single
    /// detail can be hidden in a run that seems to show them all.
    is_withheld: bool,
}

impl<'a> FaultChecker<'a> {
    pub fn open(run: &'a SavedRun) -> Result<Self> {
        let mut sheet = run.reader_near(RunFile::Faults, faults::COLUMNS, 1)?;
        let is_withheld = sheet.row()?.is_some_and(|row| row.cell(3).text() == faults::WITHHELD);
        Ok(Self { run, sheet, is_withheld })
    }

    /// Takes the rows of one hand, and counts them by participant. False if any is wrong.
    pub fn check_hand(
        &mut self,
        hand: &PlayedHand<'_>,
        rerun: Option<(&[BotOutput], &LoadedBots)>,
        counts: &mut [u64],
        findings: &mut Findings,
    ) -> Result<bool> {
        let (id, failed_before, participants) =
            (hand.assignment.id, findings.failed, &hand.assignment.participants);
        let run = self.run;
        let name_of = |player: usize| run.event().entrants()[hand.entrants[player]].name.as_str();
        let player_of = |participant| {
            participants
                .iter()
                .position(|&other| other == participant)
                .expect("only players in the hand remark")
        };
        let remarks = rerun.iter().flat_map(|(remarks, _)| *remarks);
        let mut expected = remarks.flat_map(|remark| {
            remark.faults.iter().map(|fault| (name_of(player_of(remark.participant)), fault))
        });
        // The words of a detail may change between releases.
        let same_words = !self.is_withheld && self.run.manifest().arena_version == env!("CARGO_PKG_VERSION");

        while let Some(found) = self.hand_at(0)? {
            // A later hand's row waits its turn, unless the row after it shows that it has strayed.
            if play_order(found) > play_order(id)
                && self.hand_at(1)?.is_none_or(|next| play_order(next) > play_order(id))
            {
                break;
            }
            let Some(row) = self.sheet.row()? else { break };
            let [_, name, kind, detail] = row.cells().map(|cell| cell.text());
            let difference = match (0..participants.len()).find(|&player| name_of(player) == name) {
                _ if found != id => Some(Difference::new("hand_id", "in the order of play", found)),
                None => Some(Difference::new("player", "a player who was dealt in", name)),
                Some(_) if FaultKind::named(kind).is_none() => {
                    Some(Difference::new("kind", "a kind of fault", kind))
                }
                Some(_) if self.is_withheld != (detail == faults::WITHHELD) => {
                    Some(Difference::new("detail", "withheld in every row or in none", detail))
                }
                Some(player) => {
                    counts[participants[player]] += 1;
                    let was_rerun =
                        rerun.is_some_and(|(_, bots)| bots.field.program(hand.entrants[player]).is_some());
                    match was_rerun.then(|| expected.next()) {
                        None => None,
                        Some(None) => Some(Difference::new("kind", "no more faults", kind)),
                        Some(Some((player, _))) if player != name => {
                            Some(Difference::new("player", player, name))
                        }
                        Some(Some((_, fault))) if fault.kind().as_str() != kind => {
                            Some(Difference::new("kind", fault.kind().as_str(), kind))
                        }
                        Some(Some((_, fault))) => (same_words && fault.detail().trim() != detail)
                            .then(|| Difference::new("detail", fault.detail(), detail)),
                    }
                }
            };
            difference.into_iter().for_each(|difference| findings.fail_row(&row, found, difference));
            self.sheet.skip();
        }
        if let Some((player, fault)) = expected.next() {
            findings.fail(
                self.sheet.path(),
                None,
                id,
                Difference::new("kind", format_args!("{} by {player}", fault.kind().as_str()), "no such row"),
            );
        }
        Ok(findings.failed == failed_before)
    }

    /// The hand of a row that is so far ahead. `None` too for the torn end of an incomplete run.
    fn hand_at(&mut self, later: usize) -> Result<Option<HandId>> {
        match self.sheet.peek(later)?.map(|row| row.cell(0).hand_id()) {
            Some(Err(_)) if !self.run.manifest().complete => Ok(None),
            id => id.transpose(),
        }
    }

    pub fn seek(&mut self, range: &GameRange) -> Result<()> {
        range.seek(RunFile::Faults, &mut self.sheet)
    }

    pub fn ends_at(&mut self, range: &GameRange) -> Result<bool> {
        range.ends_at(RunFile::Faults, &mut self.sheet)
    }

    pub fn skip_game(&mut self, number: u32) -> Result<()> {
        self.sheet.skip_through(number, |row| Some(row.cell(0).hand_id().ok()?.game()))
    }

    pub fn note_if_withheld(&self, findings: &mut Findings) {
        if self.is_withheld {
            findings.note(format!(
                "{} withholds the details of its faults, so only their hands, players and kinds can be checked",
                self.run.folder().display()
            ));
        }
    }

    pub fn check_end(&mut self, findings: &mut Findings) -> Result<()> {
        self.note_if_withheld(findings);
        if let Some(row) = self.sheet.row()? {
            let id = row.cell(0).text();
            findings.fail_row(&row, id, Difference::new("hand_id", "a hand of the run, in order", id));
        }
        Ok(())
    }
}
