//! The rules in which PokerKit 0.7.7, which wrote many PHH files, differs from the TDA.

use holdem_engine::rules::{Hand, Setup, Structure};
use holdem_sdk::host::RaiseRange;
use holdem_sdk::{Chips, Position, Street};

use crate::records::phh::PhhHand;

/// PokerKit allows this many bets and raises in a street of fixed-limit, and does not count the big blind.
const MAX_LIMIT_RAISES: usize = 4;

/// One rule of PokerKit's that takes the place of ours. `docs/reference/exchange.md` states each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherRule {
    AnteBeforeBlind,
    ShortBlind,
    EqualBlindsHeadsUp,
    ReraiseAfterShortAllIn,
    LimitRaiseOverShortAllIn,
    PartlyShownHand,
    OddChips,
}

impl OtherRule {
    pub const ALL: [Self; 7] = [
        Self::AnteBeforeBlind,
        Self::ShortBlind,
        Self::EqualBlindsHeadsUp,
        Self::ReraiseAfterShortAllIn,
        Self::LimitRaiseOverShortAllIn,
        Self::PartlyShownHand,
        Self::OddChips,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::AnteBeforeBlind => "ante-before-blind",
            Self::ShortBlind => "short-blind",
            Self::EqualBlindsHeadsUp => "equal-blinds-heads-up",
            Self::ReraiseAfterShortAllIn => "reraise-after-short-all-in",
            Self::LimitRaiseOverShortAllIn => "limit-raise-over-short-all-in",
            Self::PartlyShownHand => "partly-shown-hand",
            Self::OddChips => "odd-chips",
        }
    }
}

/// How the hand starts under `rules`.
pub(super) fn setup(phh: &PhhHand, rules: &[OtherRule]) -> Setup {
    let mut setup = phh.setup.clone();
    if rules.contains(&OtherRule::AnteBeforeBlind) {
        for player in setup.players.iter_mut().filter(|player| player.dead_ante > Chips::ZERO) {
            player.ante += std::mem::take(&mut player.dead_ante);
            setup.antes_are_dead = true;
        }
    }
    let count = setup.players.len();
    if rules.contains(&OtherRule::ShortBlind) {
        setup.dead_blind = Chips::ZERO;
        for player in &mut setup.players {
            player.blind = player.blind.min(player.stack.saturating_sub(player.ante));
        }
        // Heads-up a short blind is all in, so only the other player can start.
        if count > 2 {
            let posted = |&player: &usize| (!phh.late_posts[player], setup.players[player].blind);
            setup.opener = Position::from_index(((0..count).max_by_key(posted).unwrap_or(0) + 1) % count);
        }
    }
    let has_equal_blinds = count == 2 && setup.players[0].blind == setup.players[1].blind;
    if has_equal_blinds && rules.contains(&OtherRule::EqualBlindsHeadsUp) {
        setup.opener = Position::from_index(0);
    }
    setup
}

/// What the player who is due may raise to under `rules`. `increases` has the street of each bet
/// or raise so far, and how much it added to the amount to call.
pub(super) fn raise_range(
    hand: &Hand,
    setup: &Setup,
    increases: &[(Street, Chips)],
    rules: &[OtherRule],
) -> Option<RaiseRange> {
    let turn = hand.turn()?;
    let street = hand.street();
    let increases = increases.iter().filter(|&&(raised_on, _)| raised_on == street);
    let range = match rules.contains(&OtherRule::ReraiseAfterShortAllIn) {
        true if increases.clone().any(|&(_, increase)| increase > turn.to_call) => None,
        true => hand.raise_if_reopened(),
        false => turn.raise,
    }?;
    let is_limit = matches!(setup.structure, Structure::FixedLimit { .. });
    if !(is_limit && rules.contains(&OtherRule::LimitRaiseOverShortAllIn)) {
        return Some(range);
    }
    let all_in = hand.bets()[turn.player.index()] + hand.stacks()[turn.player.index()];
    let total = all_in.min(hand.to_match() + setup.min_bets[usize::from(street >= Street::Turn)]);
    (increases.count() < MAX_LIMIT_RAISES).then_some(RaiseRange { min: total, max: total })
}
