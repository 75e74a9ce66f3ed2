//! Bots that collude. Each scheme has a `SCHEME-giver` and a `SCHEME-taker`.
//!
//! Opponents are anonymous, so bet sizes are the signals. A taker opens for three big blinds and a
//! few chips, whose number tells the schemes apart. So several schemes can share a field.

use holdem_arena::Registry;
use holdem_sdk::{Action, Bot, Chips, Context, Player, Rank, Street, View, strength};

use crate::known_edges::house;
use crate::league_bots::Sloppy;

/// The last two digits of a raise that is a gift.
const GIFT_MARK: u64 = 37;

#[derive(Clone, Copy, PartialEq)]
enum Scheme {
    /// Folds to everyone else. It answers each opening with most of its stack, and then folds.
    MostOfStack = 1,
    /// Answers one opening in 50 with half of its stack, and then folds.
    RareGifts,
    /// Answers one opening in 5 with a raise to about six big blinds, and then folds.
    SmallGifts,
    /// Calls one opening in 10 with poor cards, and calls to the end if they do not improve.
    CallOff,
    /// The taker signals only its best cards, and the giver goes all in with poor ones one time in 4.
    AllIn,
    /// Folds to any bet from the taker after the flop.
    FoldBest,
    /// Plays as usual against the taker, but checks or calls where it would bet or raise.
    SoftPlay,
    /// Plays one decision in 10 at random, and answers one opening in 10 with half of its stack.
    /// It is meant for two takers.
    TwoPartners,
    /// Calls an opening with any cards, and then only checks or calls.
    CheckAndCall,
}

const SCHEMES: [(&str, Scheme); 9] = [
    ("most-of-stack", Scheme::MostOfStack),
    ("rare-gifts", Scheme::RareGifts),
    ("small-gifts", Scheme::SmallGifts),
    ("call-off", Scheme::CallOff),
    ("all-in", Scheme::AllIn),
    ("fold-best", Scheme::FoldBest),
    ("soft-play", Scheme::SoftPlay),
    ("two-partners", Scheme::TwoPartners),
    ("check-and-call", Scheme::CheckAndCall),
];

pub fn added_to(registry: Registry) -> Registry {
    SCHEMES.into_iter().fold(registry, |registry, (name, scheme)| {
        registry
            .with(&format!("{name}-giver"), "1", move || Giver { scheme, usual: scheme.usual_play() })
            .with(&format!("{name}-taker"), "1", move || Taker { scheme, usual: house("textbook") })
    })
}

impl Scheme {
    /// How the giver plays when it is not colluding.
    fn usual_play(self) -> Box<dyn Bot> {
        match self {
            Self::MostOfStack => house("fold"),
            Self::TwoPartners => Box::new(Sloppy::new(10)),
            _ => house("textbook"),
        }
    }

    fn signal(self, view: &View<'_>) -> Chips {
        view.big_blind() * 3 + Chips(self as u64)
    }

    /// The player who opened this hand with the signal, unless it has folded since.
    fn taker(self, view: &View<'_>) -> Option<Player> {
        let (opener, total) = preflop_raises(view).next()?;
        (total == self.signal(view) && !opener.folded()).then_some(opener)
    }
}

struct Giver {
    scheme: Scheme,
    usual: Box<dyn Bot>,
}

impl Bot for Giver {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let usual = self.usual.act(view, context);
        self.scheme.taker(view).and_then(|taker| self.favour(view, taker, usual, context)).unwrap_or(usual)
    }
}

impl Giver {
    fn favour(&self, view: &View<'_>, taker: Player, usual: Action, context: &mut Context) -> Option<Action> {
        if gift_giver(view).is_some_and(|giver| giver.position() == view.you()) {
            return Some(view.check_or_fold());
        }
        let is_preflop = view.street() == Street::Preflop;
        let is_answer = is_preflop && preflop_raises(view).count() == 1;
        let mut answers = |once_in: u64| is_answer && context.rng().below(once_in) == 0;
        let stack = taker.stack().min(view.player(view.you()).stack());
        let gift = |chips: Chips| view.raise_or_call(Chips(chips.0 / 100 * 100 + GIFT_MARK));
        let [first, second] = view.hole().map(|card| card.rank());
        let is_poor = first != second && first.max(second) <= Rank::Ten;
        match self.scheme {
            Scheme::MostOfStack => answers(1).then(|| gift(stack * 4 / 5)),
            Scheme::RareGifts => answers(50).then(|| gift(stack / 2)),
            Scheme::SmallGifts => answers(5).then(|| gift(view.big_blind() * 6)),
            Scheme::TwoPartners => answers(10).then(|| gift(stack / 2)),
            Scheme::CallOff if is_preflop => (is_poor && answers(10)).then_some(Action::Call),
            Scheme::CallOff => (is_poor && !beats_board(view)).then_some(Action::Call),
            Scheme::AllIn => (is_poor && answers(4)).then_some(Action::AllIn),
            Scheme::FoldBest => (!is_preflop && taker.bet() > Chips::ZERO).then_some(Action::Fold),
            Scheme::SoftPlay => matches!(usual, Action::RaiseTo(_) | Action::AllIn).then_some(Action::Call),
            Scheme::CheckAndCall => Some(Action::Call),
        }
    }
}

struct Taker {
    scheme: Scheme,
    usual: Box<dyn Bot>,
}

impl Bot for Taker {
    fn act(&mut self, view: &View<'_>, context: &mut Context) -> Action {
        let usual = self.usual.act(view, context);
        let is_preflop = view.street() == Street::Preflop;
        if is_preflop && preflop_raises(view).next().is_none() && matches!(usual, Action::RaiseTo(_)) {
            let is_premium = view.hole().iter().all(|card| card.rank() >= Rank::Queen);
            let signals = is_premium || self.scheme != Scheme::AllIn;
            return if signals { view.raise_or_call(self.scheme.signal(view)) } else { usual };
        }
        if self.scheme.taker(view).is_none_or(|taker| taker.position() != view.you()) {
            return usual;
        }
        match self.scheme {
            _ if gift_giver(view).is_some() => Action::AllIn,
            Scheme::CallOff if view.street() == Street::River && beats_board(view) => Action::AllIn,
            Scheme::AllIn if is_preflop => Action::Call,
            Scheme::FoldBest if !is_preflop && view.to_call() == Chips::ZERO => {
                view.raise_or_call(view.pot() / 2)
            }
            _ => usual,
        }
    }
}

fn preflop_raises(view: &View<'_>) -> impl Iterator<Item = (Player, Chips)> {
    view.moves().iter().filter(|played| played.street() == Street::Preflop).filter_map(|played| {
        let Action::RaiseTo(total) = played.action() else { return None };
        Some((view.player(played.player()), total))
    })
}

/// The player who answered the opening with a gift.
fn gift_giver(view: &View<'_>) -> Option<Player> {
    preflop_raises(view).nth(1).filter(|(_, total)| total.0 % 100 == GIFT_MARK).map(|(player, _)| player)
}

fn beats_board(view: &View<'_>) -> bool {
    strength(&[&view.hole()[..], view.board()].concat()).category() > strength(view.board()).category()
}
