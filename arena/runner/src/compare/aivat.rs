//! Taking the luck out of hands against `blueprint`, whose strategy the arena knows.

use holdem_bots::tools::blueprint::{DEPTHS, HandRules, NAME, OpponentsHand};
use holdem_engine::luck::{LuckTerms, PARTS, in_parts};
use holdem_engine::seeds::SampleSeed;
use holdem_engine::{GameRules, Level};
use holdem_sdk::{Betting, Chips};

use crate::event::{Entrant, Event};
use crate::players::Registry;
use crate::records::hands::PlayedHand;
use crate::text::grouped;

/// The entrant that is `blueprint`, if every hand is heads-up against its own strategy. It may be one of the two
/// bots, or the whole field.
pub(super) fn known_entrant(event: &Event, registry: &Registry) -> Option<usize> {
    // Against itself it scores exactly 0 without help.
    let known = match are_blueprint(event, registry)[..] {
        [true, false] => 0,
        [false, true] => 1,
        [_, _, true] => 2,
        _ => return None,
    };
    is_covered(event).then_some(known)
}

/// For an event in which a figure for `blueprint` would really be one for another bot.
pub(crate) fn hand_over_warning(event: &Event, registry: &Registry) -> Option<String> {
    (are_blueprint(event, registry).contains(&true) && !is_covered(event)).then(|| {
        format!(
            "{NAME} has its own strategy only for heads-up no-limit with {} to {} big blinds, a small blind of half \
             the big one and no antes. In other hands it plays as shark, or as push-fold with a very short stack",
            DEPTHS.start(),
            grouped(*DEPTHS.end())
        )
    })
}

fn are_blueprint(event: &Event, registry: &Registry) -> Vec<bool> {
    event.entrants().iter().map(|entrant| registry.is_house_bot(&entrant.bot, NAME)).collect()
}

/// Whether the strategy covers every hand. In a heads-up event, all the others meet the last entrant.
fn is_covered(event: &Event) -> bool {
    let (GameRules::Cash(rules), [others @ .., last]) = (event.rules(), event.entrants()) else {
        return false;
    };
    let fits = |other: &Entrant| {
        hand_rules(event.structure().betting(), &rules.level).cover(&[other.stack, last.stack])
    };
    event.config().players_per_game() == 2 && others.iter().all(fits)
}

/// The luck of `player`, in a hand that the [`known_entrant`] played.
pub(super) fn luck_of(player: usize, hand: &PlayedHand<'_>, known_entrant: usize) -> LuckTerms {
    let (assignment, opponent) = (hand.assignment, usize::from(hand.entrants[0] == known_entrant));
    let seen = OpponentsHand {
        rules: hand_rules(hand.betting, &assignment.level),
        stacks: &assignment.stacks,
        player: opponent,
        hole: hand.deal.holes()[opponent],
        board: hand.deal.board(hand.last_street),
        moves: hand.moves,
    };
    let chips = seen.estimate(SampleSeed::of_deal(assignment.deal_seed).aivat_rng(opponent));
    let big_blind = assignment.level.big_blind;
    let estimate = chips.expect("the strategy covers the event") / big_blind.as_f64() * PARTS as f64;
    let luck = in_parts(hand.net(opponent), big_blind.0) - estimate.round() as i128;
    LuckTerms::in_full(if player == opponent { luck } else { -luck })
}

fn hand_rules(betting: Betting, level: &Level) -> HandRules {
    let has_antes = level.ante + level.big_blind_ante > Chips::ZERO;
    HandRules { betting, blinds: [level.small_blind, level.big_blind], has_antes }
}
