//! A challenge, as one of its two authors sees it.

use holdem_runner::compare::GAMES_FOR_A_VERDICT;
use holdem_runner::error::Result;
use holdem_runner::records::comparison::{Verdict, fault_warning};
use holdem_runner::saved::SavedRun;
use holdem_runner::text::{counted, grouped};

use super::log::download;
use super::{Page, ReloadCondition, against, hand_list};
use crate::league::challenges::{Challenge, ChallengeResult, ChallengeState, HANDS, Side, TIME_LIMIT};
use crate::report::analysis::search;
use crate::report::names::isolated;
use crate::report::number_format::{estimate, figure};
use crate::report::parts::{Buttons, HeadlineFigures, Section, Statement, Warning};
use crate::report::site::PageContext;
use crate::report::{HandFilter, PageKind};

const BIG_POT: f64 = 60.0;
const BIG_POTS_SHOWN: usize = 10;

pub(in crate::report) fn challenge(
    ctx: PageContext<'_>,
    challenge: &Challenge,
    side: usize,
    run: Option<&SavedRun>,
) -> Result<Page> {
    let [own, other] = [side, 1 - side].map(|side| &challenge.bots[side]);
    let subtitle = format!(
        "Challenge {}: {} challenged {}. It is unrated.",
        challenge.id,
        described(&challenge.bots[0]),
        described(&challenge.bots[1])
    );
    let mut page = Page::new(ctx, against(&own.name, &other.name), subtitle);
    let outcome = Section::new("Result");
    let outcome = match (&challenge.result, &challenge.error) {
        (Some(result), _) => figures(outcome, challenge, result, side),
        (_, Some(error)) => outcome.with(Warning(format!("The challenge failed: {error}."))),
        _ => {
            let value = serde_json::json!(challenge.state).as_str().unwrap_or_default().to_owned();
            page.reload = Some(ReloadCondition {
                route: format!("challenges/{}", challenge.id),
                field: "state",
                value,
            });
            outcome
                .with(Statement(format!("{}. This page will show the result.", verdict(challenge, side))))
                .note(format!(
                    "A challenge stops after {} hands or {} seconds.",
                    grouped(HANDS),
                    TIME_LIMIT.as_secs()
                ))
                .note("Nights and earlier challenges go first.")
        }
    };
    let Some(run) = run else {
        let is_pruned = challenge.result.is_some();
        return Ok(page.with([
            outcome.note_if(is_pruned, "Its hands and logs were removed, to make room for newer ones.")
        ]));
    };
    let own_files = Buttons(vec![
        ctx.nearby("Your log and faults", PageKind::Log(side)),
        download(ctx, ctx.address.part, &own.name, "Download your hands as CSV", "hands"),
    ]);
    let (big_pots, _) =
        search(run, &HandFilter { pot: Some(BIG_POT), ..HandFilter::default() }, BIG_POTS_SHOWN)?;
    let big_pots = (!big_pots.is_empty())
        .then(|| Section::new("The first big pots").with(hand_list::table(ctx, run, &big_pots, Some(side))));
    let finder = hand_list::finder(ctx).note("You see your opponent's cards only where they were shown.");
    Ok(page.with([outcome.with(own_files), finder]).with(big_pots))
}

/// The outcome so far, in a few words for the author of this side.
pub(super) fn verdict(challenge: &Challenge, side: usize) -> &'static str {
    match (challenge.result.as_ref().map(|result| result.verdict), side, challenge.state) {
        (Some(Verdict::ABetter), 0, _) | (Some(Verdict::BBetter), 1, _) => "Your bot is better",
        (Some(Verdict::ABetter | Verdict::BBetter), ..) => "The other bot is better",
        _ if challenge.result.as_ref().is_some_and(|result| result.games < GAMES_FOR_A_VERDICT) => {
            "Too few hands to tell"
        }
        (Some(_), ..) => "Too close to call",
        (None, _, ChallengeState::Queued) => "It is waiting for its turn",
        (None, _, ChallengeState::Playing) => "It is being played",
        (None, ..) => "It failed",
    }
}

/// What the bot of this side won, and its interval.
pub(super) fn winnings(result: &ChallengeResult, side: usize) -> (Option<f64>, Option<(f64, f64)>) {
    let ends = result.low.zip(result.high);
    match side {
        0 => (result.estimate, ends),
        _ => (result.estimate.map(|lead| -lead), ends.map(|(low, high)| (-high, -low))),
    }
}

fn figures(section: Section, challenge: &Challenge, result: &ChallengeResult, side: usize) -> Section {
    let (lead, ends) = winnings(result, side);
    let (lead, ends) = estimate(lead, ends);
    let raw = result.raw_estimate.map(|raw| figure(if side == 0 { raw } else { -raw })).unwrap_or_default();
    let remark = match result.games < GAMES_FOR_A_VERDICT {
        true => format!("a verdict takes {GAMES_FOR_A_VERDICT} games"),
        false => String::new(),
    };
    let faults = challenge
        .bots
        .iter()
        .zip(result.faults)
        .filter(|&(_, faults)| faults > 0)
        .map(|(bot, faults)| Warning(fault_warning(&isolated(&bot.name), faults)));
    section
        .with_all(faults)
        .with(HeadlineFigures(vec![
            ("Verdict", verdict(challenge, side).to_owned(), remark),
            ("Your bb/100", lead, ends),
            ("As played", raw, "not adjusted for luck".to_owned()),
            ("Hands", grouped(result.hands), format!("in {}", counted(result.games, "game"))),
        ]))
        .note("bb/100 is big blinds won per 100 hands, here with much of the luck taken out.")
        .note("About 1 in 20 challenges between equal bots gets a verdict by luck.")
        .note_if(result.hands < HANDS.into(), "The challenge stopped at its time limit.")
}

fn described(side: &Side) -> String {
    let version = side.version.filter(|_| side.author.is_some());
    format!(
        "{} ({})",
        isolated(&side.name),
        version.map_or("house bot".to_owned(), |number| format!("version {number}"))
    )
}
