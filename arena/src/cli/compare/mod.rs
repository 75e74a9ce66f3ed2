//! `arena compare`.

mod arguments;
pub(super) mod text;

use holdem_runner::compare::{
    Comparison, ComparisonPlan, GAMES_FOR_A_VERDICT, Matchup, PairingMode, Requirement,
};
use holdem_runner::error::Result;
use holdem_runner::players::Registry;
use holdem_runner::run::Run;
use holdem_runner::text::counted;

use super::progress::{self, ComparisonProgress};
use super::{Status, output};
pub(super) use arguments::Arguments;

pub(super) fn execute(arguments: &Arguments, registry: &Registry, json: bool) -> Result<Status> {
    let registry = &arguments.unsandboxed.applied_to(registry, arguments.reuse);
    let plan = output::while_busy("Loading the bots", || ComparisonPlan::new(arguments.request(), registry))?;
    let Matchup { event, design, .. } = &plan.matchups[0];
    if *design != PairingMode::Tournament && u64::from(event.games()) < GAMES_FOR_A_VERDICT {
        output::note(format_args!(
            "warning: --hands allows {}, and a verdict takes {GAMES_FOR_A_VERDICT}",
            counted(event.games(), "game")
        ));
    }
    plan.warning.iter().for_each(output::warn);

    let prepare = |run: Run| {
        let session = output::while_busy("Loading the bots", || run.prepare(registry))?;
        session.warnings().for_each(|warning| output::note(format_args!("warning: {warning}")));
        Ok(session)
    };
    let comparison = plan.play(prepare, |session, folder, test| {
        output::note(text::headline(test.matchup, &plan.seed));
        let describe = &|| text::progress(test.matchup, &test.so_far());
        progress::play(
            session,
            folder,
            Some(ComparisonProgress { has_bar: false, stop_condition: test, describe }),
        )
    })?;

    output::show(json, &comparison, || describe(&comparison, *design, !arguments.no_log))?;
    Ok(status(&comparison, arguments.require))
}

pub fn describe(comparison: &Comparison, design: PairingMode, has_log: bool) -> String {
    match comparison.bots.len() {
        2 => text::pair(&comparison.pairs[0], design, has_log),
        _ => text::cross_table(&comparison.bots, &comparison.pairs),
    }
}

fn status(comparison: &Comparison, requirement: Option<Requirement>) -> Status {
    if !comparison.is_complete() {
        return Status::Interrupted;
    }
    let Some(pair) = requirement.and_then(|claim| comparison.first_unmet(claim)) else { return Status::Done };
    let claim = if requirement == Some(Requirement::Better) { "better" } else { "no worse" };
    output::note(format_args!("{} was not shown to be {claim} than {}.", pair.a, pair.b));
    Status::Mismatch
}
