//! Ranking the players of several runs and PHH files together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use holdem_engine::rules::PlayStyleCounts;
use holdem_engine::stats::{PlayCounts, Sample, ScoreUnit, Scoreboard, Standings};
use holdem_sdk::Format;
use serde::Serialize;

use crate::compare::LuckRemover;
use crate::error::{Error, Result};
use crate::overlap::OverlapFinder;
use crate::records::phh::{FINE, PhhHand};
use crate::records::standings::StandingsReport;
use crate::saved::{SavedRun, pooled};
use crate::verify::{Findings, PhhHandOutcome, Sources};

/// The scores of some runs and PHH hands. A PHH hand that fails its check is left out.
pub struct Pool {
    pub runs: Vec<SavedRun>,
    /// What the check of the PHH hands found.
    pub findings: Findings,
    /// How many PHH hands have a known result.
    pub scored_hands: u64,
    pub luck_remover: Option<LuckRemover>,
    board: Scoreboard,
    overlap: OverlapFinder,
}

impl Pool {
    /// Each path is a run folder, a PHH file, or a folder of PHH files. Players are pooled by name.
    pub fn score(paths: &[PathBuf], adjusts_for_luck: bool) -> Result<Self> {
        let sources = Sources::open(paths)?;
        let runs = &sources.runs;
        let mut board =
            if runs.is_empty() { Scoreboard::new(ScoreUnit::BigBlindsPer100) } else { pooled(runs)? };
        if sources.has_histories() && runs.iter().any(|run| run.event().format() != Format::Cash) {
            return Err(Error::input(
                "PHH hands are scored in bb/100, and cannot be pooled with a tournament's prizes",
            ));
        }
        let mut luck_remover = adjusts_for_luck.then(LuckRemover::default);
        if let Some(remover) = &mut luck_remover {
            runs.iter().try_for_each(|run| remover.add_run(run, &mut board))?;
        }
        let mut findings = Findings::default();
        let mut overlap = OverlapFinder::default();
        let mut scored_hands = 0;
        let score = |file: &Path, hand: &PhhHand, outcome: &PhhHandOutcome| {
            let Some(nets) = &outcome.nets else { return };
            overlap.add_outside_hand(file, hand, outcome);
            for ((player, &net), style) in
                hand.players.iter().zip(nets).zip(PlayStyleCounts::in_hand(nets.len(), &outcome.moves))
            {
                board.enter(player);
                board.note(player, PlayCounts { hands: 1, faults: 0, style });
                board.add(player, Sample::of_winnings(net, hand.big_blind.0 * FINE as u64, 1));
            }
            luck_remover
                .iter_mut()
                .for_each(|remover| remover.add_outside_hand(hand, outcome, nets, &mut board));
            scored_hands += 1;
        };
        sources.check_histories(&mut findings, &|_| Ok(()), score)?;
        Ok(Self { runs: sources.runs, findings, scored_hands, luck_remover, board, overlap })
    }

    /// Fails if the sources hold a hand twice. If two files only may be copies, it returns a warning.
    pub fn check_overlap(&mut self) -> Result<Option<String>> {
        let mut overlap = std::mem::take(&mut self.overlap);
        if self.scored_hands > 0 {
            self.runs.iter().try_for_each(|run| overlap.add_run(run))?;
        }
        overlap.finish()
    }

    pub fn standings(&self) -> Standings {
        self.board.clone().into_standings()
    }

    /// Each PHH hand counts as a game.
    pub fn report<'a>(&self, standings: &'a Standings, counts_failed: bool) -> PoolReport<'a> {
        let games = self.scored_hands + self.runs.iter().map(|run| u64::from(run.games())).sum::<u64>();
        PoolReport {
            table: StandingsReport::new(
                standings,
                games,
                self.runs.iter().all(|run| run.manifest().complete),
            ),
            unadjusted_hands: self.luck_remover.as_ref().map(|remover| remover.hidden_hands),
            failed_hands: counts_failed.then_some(self.findings.failed),
            other_rules: self.findings.other_rules.clone(),
        }
    }
}

/// What `arena standings --json` prints.
#[derive(Serialize)]
pub struct PoolReport<'a> {
    #[serde(flatten)]
    table: StandingsReport<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unadjusted_hands: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_hands: Option<u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    other_rules: BTreeMap<&'static str, u64>,
}
