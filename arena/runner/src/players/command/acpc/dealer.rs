//! The dealer's side of the ACPC protocol, as text: messages become states, and responses become actions.
//!
//! States are made from a bot's own views, so they can hold no card that it may not see.

use holdem_sdk::{Action, Card, Chips, HandEnd, Move, View};

use super::betting::Betting;
use crate::event::AcpcGame;
use crate::players::fault::{Fault, FaultKind};
use crate::text::{cards_text, excerpt};

pub(super) struct Dealer {
    game: AcpcGame,
    hand_number: u32,
    betting: Betting,
    /// The client's cards and the moves that it has been told, or `None` before the hand's first state.
    told: Option<([Card; 2], Vec<Move>)>,
    /// The last state of all, without its line end.
    pub last_state: String,
}

/// What a line from the client comes to.
pub(super) enum ClientLine {
    Comment,
    /// A response to a state other than the last, which the dealer passes over.
    OtherState,
    /// With a note if the dealer had to correct it.
    Action(Action, Option<String>),
    Malformed(Fault),
}

impl Dealer {
    pub fn new(game: AcpcGame) -> Self {
        Self { game, hand_number: 0, betting: Betting::new(game), told: None, last_state: String::new() }
    }

    /// The lines up to the client's turn, or `None` if the hand has grown too long for it.
    pub fn states_for_turn(&mut self, view: &View<'_>) -> Option<String> {
        self.start_again_unless_new(view.hole(), view.moves());
        let mut holes = vec![None; self.game.players];
        holes[view.you().index()] = Some(view.hole());
        let states = self.new_states(view.you().index(), view.moves(), [&holes, &holes], view.board());
        (!self.betting.is_too_long).then(|| self.lines(states))
    }

    /// The hand's remaining lines.
    pub fn states_for_end(&mut self, hand: &HandEnd<'_>) -> String {
        self.start_again_unless_new(hand.hole(), hand.moves());
        let you = hand.you().index();
        let mut holes = vec![None; self.game.players];
        holes[you] = Some(hand.hole());
        let shown: Vec<_> = hand.players().zip(&holes).map(|(player, own)| own.or(player.shown())).collect();
        let mut states = self.new_states(you, hand.moves(), [&holes, &shown], hand.board());
        // The hand ended with a fold that ACPC forbids, so the last state would ask someone to act.
        let is_won_by_folds = hand.moves().iter().filter(|played| played.action() == Action::Fold).count()
            + 1
            == self.game.players;
        if is_won_by_folds && !self.betting.text.ends_with('f') {
            states.pop();
        }
        if self.betting.is_too_long {
            states.clear();
        }
        self.next_hand();
        self.lines(states)
    }

    /// Reads a line that came after the states for `view`.
    pub fn read(&self, line: &str, view: &View<'_>) -> ClientLine {
        if line.is_empty() || line.starts_with(['#', ';']) || line.starts_with("VERSION:") {
            return ClientLine::Comment;
        }
        let malformed = |problem: &str| {
            let detail = format_args!("response {} ({problem})", excerpt(line));
            ClientLine::Malformed(Fault::new(FaultKind::Malformed, detail))
        };
        let fields: Vec<&str> = line.split(':').collect();
        let ["MATCHSTATE", position, hand, betting, _cards, rest @ ..] = &fields[..] else {
            return malformed("expected the state, a colon and an action");
        };
        if position.parse() != Ok(view.you().index())
            || hand.parse() != Ok(self.hand_number)
            || betting.replace('/', "") != self.betting.text.replace('/', "")
        {
            return ClientLine::OtherState;
        }
        let text = rest.first().copied().unwrap_or_default();
        let (letter, size) = text.split_at_checked(1).unwrap_or_default();
        let call = |why: &str| ClientLine::Action(Action::Call, Some(format!("{} {why}", excerpt(text))));
        match &*letter.to_ascii_lowercase() {
            "c" | "k" => ClientLine::Action(Action::Call, None),
            "f" if view.to_call() == Chips::ZERO => {
                call("was played as a check, since there was nothing to call")
            }
            "f" => ClientLine::Action(Action::Fold, None),
            "r" | "b" => {
                let Some(range) = view.raise_range().filter(|_| self.betting.has_room_for_a_raise()) else {
                    return call("was played as a call, since raising was closed");
                };
                if self.game.raise_cap.is_some() {
                    return ClientLine::Action(Action::RaiseTo(*range.start()), None);
                }
                // The dealer reads no further than a decimal point.
                let Ok(wanted) = size.split('.').next().unwrap_or_default().trim().parse::<i64>() else {
                    return malformed("a no-limit raise needs its size, as in r300");
                };
                let earlier = self.betting.paid_earlier;
                let total = (wanted.max(0) as u64).clamp(earlier + range.start().0, earlier + range.end().0);
                let note = (total as i64 != wanted).then(|| format!("r{wanted} was played as r{total}"));
                ClientLine::Action(Action::RaiseTo(Chips(total - earlier)), note)
            }
            _ => malformed("an action is f, c or r"),
        }
    }

    /// A twin in `arena exploit` is shown several ways in which one hand could go. To a client, each is a hand.
    fn start_again_unless_new(&mut self, hole: [Card; 2], moves: &[Move]) {
        let goes_on = |(own, told): &([Card; 2], Vec<Move>)| {
            *own == hole && moves.len() > told.len() && moves.starts_with(told)
        };
        if !self.told.as_ref().is_none_or(goes_on) {
            self.next_hand();
        }
    }

    fn next_hand(&mut self) {
        (self.betting, self.told) = (Betting::new(self.game), None);
        self.hand_number = self.hand_number.wrapping_add(1);
    }

    /// `holes` has the cards that are known while the hand goes on, and once it is over.
    fn new_states(
        &mut self,
        you: usize,
        moves: &[Move],
        holes: [&[Option<[Card; 2]>]; 2],
        board: &[Card],
    ) -> Vec<String> {
        let (hand_number, mut states) = (self.hand_number, Vec::new());
        let mut add = |betting: &Betting| {
            let known = holes[usize::from(betting.due.is_none())].iter();
            let known: Vec<_> =
                known.map(|hole| hole.map(|hole| cards_text(&hole, "")).unwrap_or_default()).collect();
            let streets =
                [0..3, 3..4, 4..5].into_iter().take(betting.street).filter_map(|cards| board.get(cards));
            let dealt: String = streets.map(|cards| format!("/{}", cards_text(cards, ""))).collect();
            states.push(format!(
                "MATCHSTATE:{you}:{hand_number}:{}:{}{dealt}",
                betting.text,
                known.join("|")
            ));
        };
        if self.told.is_none() {
            add(&self.betting);
        }
        let own = holes[0][you].expect("a client knows its own cards");
        let moves_told = self.told.replace((own, moves.to_vec())).map_or(0, |(_, told)| told.len());
        for &played in &moves[moves_told..] {
            self.betting.follow(played, &mut add);
        }
        states
    }

    fn lines(&mut self, mut states: Vec<String>) -> String {
        let lines = states.iter().flat_map(|state| [state, "\r\n"]).collect();
        if let Some(state) = states.pop() {
            self.last_state = state;
        }
        lines
    }
}
