//! Playing the pairs of a comparison, one run after another.

use std::path::PathBuf;

use super::aivat::hand_over_warning;
use super::comparison::Comparison;
use super::matchup::Matchup;
use super::request::{CompareSettings, pairs_of};
use super::sequential_test::SequentialTest;
use crate::error::Result;
use crate::event::BotSpec;
use crate::players::Registry;
use crate::records::comparison::PairComparison;
use crate::run::{LockedFolder, PreparedRun, Run, SessionResult, choose_seed};
use crate::text::{path_argument, slug};

/// A comparison whose settings and bots have been checked.
pub struct ComparisonPlan {
    request: CompareSettings,
    /// There is one for each pair, and they all have the same design.
    pub matchups: Vec<Matchup>,
    pub seed: String,
    /// What the user should know before play starts.
    pub warning: Option<String>,
}

impl ComparisonPlan {
    /// Writes nothing, so a refused comparison leaves no folder.
    pub fn new(request: CompareSettings, registry: &Registry) -> Result<Self> {
        request.check()?;
        let spec = |argument: &String| Ok(registry.spec_of(argument)?.reusing(request.reuse));
        let specs = |arguments: &[String]| arguments.iter().map(spec).collect::<Result<Vec<BotSpec>>>();
        let (bots, field) = (specs(&request.bots)?, specs(&request.field)?);
        let matchups = pairs_of(bots.len())
            .map(|pair| Matchup::new(pair.map(|bot| &bots[bot]), &field, &request, registry))
            .collect::<Result<Vec<_>>>()?;
        request.folder.as_deref().map(LockedFolder::check_free).transpose()?;
        let seed = choose_seed(request.seed.as_deref(), &matchups[0].event)?.as_str().to_owned();
        matchups[0].check_starts(&bots, registry)?;
        let warning = matchups.iter().find_map(|matchup| hand_over_warning(&matchup.event, registry));
        Ok(Self { request, matchups, seed, warning })
    }

    /// The caller prepares and plays each pair's run, so that it can show progress in its own way.
    pub fn play(
        &self,
        prepare: impl Fn(Run) -> Result<PreparedRun>,
        play: impl Fn(&PreparedRun, LockedFolder, &SequentialTest<'_>) -> Result<SessionResult>,
    ) -> Result<Comparison> {
        let mut top_folder = self.request.folder.clone();
        self.play_pairs(|matchup, pair, run| {
            let session = prepare(run.log_hands(self.request.log_hands))?;
            let path = self.folder_for(matchup, pair, &mut top_folder)?;
            let test = SequentialTest::new(matchup, Some(&path));
            let complete = play(&session, LockedFolder::at(&path)?, &test)?.results.is_complete();
            let report = test.finish()?.report(matchup, complete, &self.seed);
            report.write(&path)?;
            Ok(PairComparison { folder: path_argument(&path), ..report })
        })
    }

    pub fn play_in_memory(
        &self,
        prepare: impl Fn(Run) -> Result<PreparedRun>,
        play: impl Fn(&PreparedRun, &SequentialTest<'_>) -> Result<SessionResult>,
    ) -> Result<Comparison> {
        self.play_pairs(|matchup, _, run| {
            let session = prepare(run.log_hands(false))?;
            let test = SequentialTest::new(matchup, None);
            let played = play(&session, &test)?;
            Ok(test.finish()?.report(matchup, played.results.is_complete(), &self.seed))
        })
    }

    fn play_pairs(
        &self,
        mut play: impl FnMut(&Matchup, [usize; 2], Run) -> Result<PairComparison>,
    ) -> Result<Comparison> {
        let Self { request, matchups, seed, .. } = self;
        let mut comparison = Comparison { bots: request.bots.clone(), seed: seed.clone(), pairs: Vec::new() };
        for (matchup, pair) in matchups.iter().zip(pairs_of(request.bots.len())) {
            let run = Run { jobs: request.jobs, ..Run::new(matchup.event.clone()).seed(seed) };
            comparison.pairs.push(play(matchup, pair, run.allow_commands(request.allow_commands))?);
            if !comparison.is_complete() {
                break;
            }
        }
        Ok(comparison)
    }

    /// A single pair takes the top folder itself. Several pairs each get a folder inside it.
    fn folder_for(&self, matchup: &Matchup, pair: [usize; 2], top: &mut Option<PathBuf>) -> Result<PathBuf> {
        let top = match top {
            Some(top) => top,
            None => top.insert(LockedFolder::next_free("compare")?),
        };
        let [a, b] =
            [0, 1].map(|bot| format!("{}-{}", pair[bot] + 1, slug(&matchup.event.entrants()[bot].name)));
        Ok(if self.matchups.len() > 1 { top.join(format!("{a}-vs-{b}")) } else { top.clone() })
    }
}
