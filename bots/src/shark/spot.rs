//! What a player faces, put as yes-or-no questions, with the share of hands that say yes in ordinary play.

use holdem_sdk::Street;

/// Amounts are in big blinds.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub street: Street,
    /// As much of it as the player can win.
    pub pot: f32,
    pub to_call: f32,
    /// The player's bet after a call. Antes make it count for less.
    pub stake: f32,
    pub has_bet: bool,
    /// On this street.
    pub raises: u32,
    /// On all streets after the flop.
    pub postflop_raises: u32,
    pub opponents: usize,
    pub dealt_in: usize,
    pub raised_last: bool,
    pub can_raise: bool,
}

/// The kinds of question. A player has a habit for each.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum QuestionKind {
    Limp,
    CallPreflop,
    CallPreflopBig,
    CallFlop,
    CallLate,
    CallBig,
    Open,
    Reraise,
    Bet,
    KeepBetting,
    Raise,
    SizeUpPreflop,
    SizeUp,
}

/// Topics in which one habit hints at the others.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum QuestionGroup {
    Calling,
    Raising,
    Sizing,
}

#[derive(Clone, Copy)]
pub(super) struct Question {
    pub topic: QuestionKind,
    /// The share of all hands, from the best down, with which an ordinary player says yes here.
    pub usual: f32,
}

/// A bet of more pots than this is big. Before the flop it takes [`BIG_PREFLOP`].
const BIG: f32 = 1.25;
const BIG_PREFLOP: f32 = 2.5;
/// In big blinds.
const BIG_STAKE: f32 = 14.0;
/// Each bet after the flop leaves this share of the hands that would have gone on.
const THINNING: f32 = 0.72;

impl QuestionKind {
    pub const ALL: [QuestionKind; 13] = {
        use QuestionKind::*;
        [
            Limp,
            CallPreflop,
            CallPreflopBig,
            CallFlop,
            CallLate,
            CallBig,
            Open,
            Reraise,
            Bet,
            KeepBetting,
            Raise,
            SizeUpPreflop,
            SizeUp,
        ]
    };

    pub fn family(self) -> QuestionGroup {
        use QuestionKind::*;
        match self {
            Limp | CallPreflop | CallPreflopBig | CallFlop | CallLate | CallBig => QuestionGroup::Calling,
            Open | Reraise | Bet | KeepBetting | Raise => QuestionGroup::Raising,
            SizeUpPreflop | SizeUp => QuestionGroup::Sizing,
        }
    }

    pub fn at_a_lower_price(self) -> Option<QuestionKind> {
        match self {
            QuestionKind::CallPreflopBig => Some(QuestionKind::CallPreflop),
            QuestionKind::CallBig => Some(QuestionKind::CallLate),
            _ => None,
        }
    }

    /// The share that says yes in a typical spot, and so in all spots for a player who cannot tell them apart.
    pub fn typical(self) -> f32 {
        match self {
            QuestionKind::Limp | QuestionKind::CallFlop => 0.45,
            QuestionKind::CallLate => 0.38,
            QuestionKind::CallPreflop | QuestionKind::Bet | QuestionKind::KeepBetting => 0.3,
            QuestionKind::Open => 0.22,
            QuestionKind::CallBig => 0.16,
            QuestionKind::CallPreflopBig
            | QuestionKind::Reraise
            | QuestionKind::Raise
            | QuestionKind::SizeUpPreflop
            | QuestionKind::SizeUp => 0.08,
        }
    }
}

impl Spot {
    /// Does the player bet or raise?
    pub fn raises(&self) -> Question {
        let (topic, usual) = match (self.street, self.raises) {
            (Street::Preflop, 0) => {
                (QuestionKind::Open, if self.to_call > 0.0 { 1.1 } else { 0.6 } / (self.opponents + 1) as f32)
            }
            (Street::Preflop, _) => (QuestionKind::Reraise, 0.03 + 0.15 * self.calls().usual),
            (_, 0) if self.raised_last => {
                (QuestionKind::KeepBetting, 0.36 * self.crowding() * thinned(self.postflop_raises).sqrt())
            }
            (_, 0) => (QuestionKind::Bet, 0.28 * self.crowding() * thinned(self.postflop_raises).sqrt()),
            _ => (QuestionKind::Raise, 0.02 + 0.16 * self.calls().usual),
        };
        Question { topic, usual }
    }

    /// Having not raised, does the player call?
    pub fn calls(&self) -> Question {
        let price = self.to_call / (self.pot + self.to_call);
        let (topic, usual) = match self.street {
            Street::Preflop if self.raises == 0 => (QuestionKind::Limp, 1.6 / (self.opponents + 1) as f32),
            Street::Preflop => {
                let by_size = 1.0 / (0.8 + 0.22 * self.stake);
                let by_table = if self.has_bet { 1.0 } else { 0.6 } / (0.7 + 0.15 * self.dealt_in as f32);
                (
                    if self.stake > BIG_STAKE {
                        QuestionKind::CallPreflopBig
                    } else {
                        QuestionKind::CallPreflop
                    },
                    by_size * by_table,
                )
            }
            street => {
                // With this share, a bluff would just break even.
                let defence = (1.0 - self.to_call / self.pot).max(0.05);
                let topic = match street {
                    _ if defence < 1.0 / (1.0 + BIG) => QuestionKind::CallBig,
                    Street::Flop => QuestionKind::CallFlop,
                    _ => QuestionKind::CallLate,
                };
                (topic, 0.85 * defence * self.crowding() * thinned(self.postflop_raises.saturating_sub(1)))
            }
        };
        let too_cheap_to_fold = 1.2 - 4.0 * price;
        Question { topic, usual: usual.max(too_cheap_to_fold).clamp(0.02, 1.0) }
    }

    /// Having raised, is it by a lot? The answer is for a raise of so many `pots`.
    pub fn sizes_up(&self, pots: f32) -> (Question, bool) {
        let (topic, big) = if self.street == Street::Preflop {
            (QuestionKind::SizeUpPreflop, BIG_PREFLOP)
        } else {
            (QuestionKind::SizeUp, BIG)
        };
        (Question { topic, usual: topic.typical() }, pots > big)
    }

    fn crowding(&self) -> f32 {
        1.0 / (0.85 + 0.15 * self.opponents as f32)
    }
}

fn thinned(bets: u32) -> f32 {
    (0..bets.min(6)).map(|_| THINNING).product()
}
