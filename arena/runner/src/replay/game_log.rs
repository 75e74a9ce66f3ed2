//! What a run folder says about the hands of one game.

use holdem_sdk::HandId;

use crate::error::{Error, Result};
use crate::play::BotOutput;
use crate::players::Fault;
use crate::records::logged_hand::{HandRow, HandsReader, play_order};
use crate::records::{RunFile, faults, logs};
use crate::saved::{LoadedBots, SavedRun};

pub(super) struct GameLog<'a> {
    run: &'a SavedRun,
    hands: Option<HandsReader>,
}

impl<'a> GameLog<'a> {
    pub fn open(run: &'a SavedRun, game: u32, bots: &LoadedBots) -> Result<Self> {
        let hands = run.hands_near(game)?;
        if let Some((&entrant, reason)) = bots.absent.first_key_value().filter(|_| hands.is_none()) {
            let name = &run.event().entrants()[entrant].name;
            return Err(Error::input(format_args!("has no hand log, and {name} cannot be rerun: {reason}"))
                .in_file(run.folder()));
        }
        Ok(Self { run, hands })
    }

    pub fn has_log(&self) -> bool {
        self.hands.is_some()
    }

    /// The row of a hand, which must come after the last that was asked for.
    pub fn row(&mut self, id: HandId) -> Result<Option<HandRow<'_>>> {
        let Some(sheet) = &mut self.hands else { return Ok(None) };
        while let Some(found) = sheet.row()?.map(|row| row.id()).transpose()? {
            if play_order(found) >= play_order(id) {
                return if found == id { sheet.row() } else { Ok(None) };
            }
            sheet.skip();
        }
        Ok(None)
    }

    /// The logged faults and output of a player whose bot cannot give them again.
    pub fn remarks_of(&self, id: HandId, participant: usize, entrant: usize) -> Result<BotOutput> {
        let name = &self.run.event().entrants()[entrant].name;
        let printed = logs::read(&logs::path(self.run.folder(), entrant, name))?;
        let log: String = logs::lines(&printed)
            .filter(|&(hand, ..)| hand == id)
            .flat_map(|(_, text, _)| [text, "\n"])
            .collect();
        let mut sheet = self.run.reader_near(RunFile::Faults, faults::COLUMNS, id.game())?;
        let mut logged = Vec::new();
        while let Some([hand, player, kind, detail]) =
            sheet.row()?.map(|row| row.cells().map(|cell| cell.text()))
        {
            match hand.parse::<HandId>() {
                Ok(hand) if play_order(hand) > play_order(id) => break,
                Ok(hand) if hand == id && player == *name => logged.extend(Fault::logged(kind, detail)),
                _ => {}
            }
            sheet.skip();
        }
        Ok(BotOutput { participant, during: None, faults: logged, log })
    }
}
