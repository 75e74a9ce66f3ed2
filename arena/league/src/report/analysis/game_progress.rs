//! How one game went, round by round.

use std::ops::ControlFlow;
use std::sync::Arc;

use holdem_runner::error::Result;
use holdem_runner::records::{RunFile, games};
use holdem_runner::saved::{HandLog, SavedRun};
use holdem_sdk::{Chips, Format, HandId};

use super::{LoggedHand, SampledSeries};

/// A chart has room for no more lines.
const FOLLOWED: usize = 27;

pub struct GameProgress {
    pub game: u32,
    /// The best first.
    pub finishers: Vec<PlayerProgress>,
}

pub struct PlayerProgress {
    pub entrant: usize,
    pub net: i128,
    /// In tournaments only, with the prize in points.
    pub place: Option<(usize, f64)>,
    pub knocked_out_in: Option<HandId>,
    /// For the top finishers only: the stack after each round or, in cash, the chips won so far.
    pub curve: Option<SampledSeries>,
    /// The hand that knocked it out, for the top finishers only.
    pub last_hand: Option<Arc<LoggedHand>>,
}

impl GameProgress {
    pub fn of(run: &SavedRun, game: u32) -> Result<Self> {
        let event = run.event();
        let (is_cash, mut finishers) = (event.format() == Format::Cash, finishers(run, game)?);
        // By entrant: their index among the finishers, and the point that their latest round has reached.
        let mut latest = vec![None; event.entrants().len()];
        for (index, finisher) in finishers.iter_mut().enumerate() {
            let start = if is_cash { 0.0 } else { event.entrants()[finisher.entrant].stack.as_f64() };
            latest[finisher.entrant] = Some((index, 0, start));
            finisher.curve = (index < FOLLOWED).then(SampledSeries::default);
        }
        HandLog::require(run, game)?.each_row(game, |id, row| {
            let entrants = row.entrants(run.entrant_index())?;
            let [before, after] = row.stacks(entrants.len())?;
            for (player, &entrant) in entrants.iter().enumerate() {
                let Some((index, round, chips)) = &mut latest[entrant] else { continue };
                let finisher = &mut finishers[*index];
                if let Some(curve) = finisher.curve.as_mut().filter(|_| *round != id.round()) {
                    curve.push((*round).into(), *chips);
                }
                (*round, *chips) = (id.round(), *chips + (after[player].as_f64() - before[player].as_f64()));
                if !is_cash && after[player] == Chips::ZERO {
                    finisher.knocked_out_in = Some(id);
                    let hand = (*index < FOLLOWED).then(|| row.to_hand(run.entrant_index())).transpose()?;
                    finisher.last_hand = hand.map(Arc::new);
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        for (index, round, chips) in latest.into_iter().flatten() {
            finishers[index].curve.iter_mut().for_each(|curve| curve.push(round.into(), chips));
        }
        Ok(Self { game, finishers })
    }
}

/// The best first, without their curves and last hands.
pub fn finishers(run: &SavedRun, game: u32) -> Result<Vec<PlayerProgress>> {
    let (mut sheet, mut found) = (run.reader_near(RunFile::Games, games::COLUMNS, game)?, Vec::new());
    while found.len() < run.event().config().scores_per_game() {
        let Some([number, player, _, net, _, place, prize, ..]) = sheet.row()?.map(|row| row.cells()) else {
            break;
        };
        if number.number::<u32>()? == game {
            let place = match place.text() {
                "" => None,
                _ => Some((place.number()?, prize.number::<u64>()? as f64 / 1e6)),
            };
            let (entrant, net) = (run.entrant_index().find(player)?, net.number()?);
            found.push(PlayerProgress {
                entrant,
                net,
                place,
                knocked_out_in: None,
                curve: None,
                last_hand: None,
            });
        }
        sheet.skip();
    }
    found.sort_by_key(|finisher| (finisher.place.map(|(place, _)| place), -finisher.net));
    Ok(found)
}
