//! Ranking several runs together, if their scores can be pooled.

use std::collections::BTreeMap;

use holdem_engine::stats::Scoreboard;

use super::SavedRun;
use super::scoring::measure;
use crate::error::{Error, Result};

/// The games of all `runs`, of which there is at least one. Players go by name.
pub fn pooled(runs: &[SavedRun]) -> Result<Scoreboard> {
    for (index, run) in runs.iter().enumerate() {
        let first = &runs[0];
        let clash = if run.event().format() != first.event().format() {
            Some((first, "are a tournament and a cash game, whose scores cannot be pooled"))
        } else if measure(run.event()) != measure(first.event()) {
            Some((first, "pay different prizes, so their scores cannot be pooled"))
        } else {
            let twin = runs[..index].iter().find(|earlier| repeats(earlier, run));
            twin.map(|twin| {
                (twin, "hold the same games, and counting them twice would make the intervals too narrow")
            })
        };
        if let Some((other, problem)) = clash {
            return Err(Error::input(about(other, run, problem)));
        }
    }
    let mut board = Scoreboard::new(measure(runs[0].event()));
    runs.iter().try_for_each(|run| run.add_to(&mut board))?;
    Ok(board)
}

/// Reasons why the pooled standings of `runs` may be misleading.
pub fn pooling_warnings(runs: &[SavedRun]) -> Vec<String> {
    let (mut warnings, mut seeds, mut bots) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for run in runs {
        if let Some(twin) = seeds.insert(run.seed().as_str(), run) {
            warnings.push(about(
                twin,
                run,
                "share a seed, so they have the same cards and the intervals may be too narrow",
            ));
        }
        if !run.manifest().event.plays_like(&runs[0].manifest().event) {
            warnings.push(about(
                &runs[0],
                run,
                "differ in their rules or their fields, so scores from them may not be comparable",
            ));
        }
        let changed = run.manifest().entrants.iter().filter_map(|entrant| {
            let (first_run, first) = *bots.entry(&entrant.name).or_insert((run, entrant));
            (!first.is_same_bot(entrant)).then(|| {
                about(first_run, run, &format!("have different bots under the name {}", entrant.name))
            })
        });
        warnings.extend(changed.collect::<Vec<_>>());
    }
    warnings
}

/// Whether the two runs' first games are the very same games.
fn repeats(first: &SavedRun, second: &SavedRun) -> bool {
    let (first, second) = (first.manifest(), second.manifest());
    first.seed == second.seed
        && first.schedule == second.schedule
        && first.entrants == second.entrants
        && first.event.plays_like(&second.event)
}

fn about(first: &SavedRun, second: &SavedRun, remark: &str) -> String {
    format!("{} and {} {remark}", first.folder().display(), second.folder().display())
}
