//! A hand as frames for the replayer. The rules work out every one, and the page only draws them.

use std::borrow::Cow;

use holdem_engine::rules::{
    Deal, ExactEquity, Hand, PerPlayer, Setup, Showdown, Step, blind_positions, replay_actions, showdown,
};
use holdem_runner::error::{Error, Result};
use holdem_runner::records::RunFile;
use holdem_runner::saved::SavedRun;
use holdem_runner::text::cards_text;
use holdem_sdk::{Action, Card, Chips, Street};
use serde::Serialize;
use serde_json::{Map, Value};

use super::analysis::{Forced, GameFaults, LoggedHand};
use super::names::{isolated, name_of};
use super::number_format::chips;

pub(super) struct HandFrames {
    /// The cards that came out.
    pub board: Vec<Card>,
    pub frames: Vec<Frame>,
}

/// When frames have equities. They depend on every card, and are most of the cost of making frames.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Equities {
    Always,
    AtAllIns,
    Never,
}

/// The table at one moment. Lists are in player order, and stacks, bets and pots hold every chip.
#[derive(Clone, Default, Serialize)]
pub(super) struct Frame {
    /// The street or the showdown, in the frame that begins it.
    pub heading: Option<&'static str>,
    /// What has just happened. It names no card that the players have not seen.
    pub words: String,
    /// How many of the board's cards are out.
    board: usize,
    actor: Option<usize>,
    stacks: PerPlayer<u64>,
    bets: PerPlayer<u64>,
    pots: Vec<(String, u64)>,
    /// Each player's last action on this street.
    marks: PerPlayer<String>,
    folded: PerPlayer<bool>,
    shown: PerPlayer<bool>,
    /// Empty where there is no contest.
    equities: PerPlayer<String>,
}

struct FrameBuilder<'a> {
    names: PerPlayer<Cow<'a, str>>,
    deal: &'a Deal,
    street: Street,
    equities: Equities,
    /// `None` while there are no equities to show.
    odds: Option<ExactEquity>,
    now: Frame,
    frames: Vec<Frame>,
}

/// The hand's cards and its state at the end. Fails unless the rules end the hand just as its row does.
pub fn checked_deal(kept: &LoggedHand, run: &SavedRun) -> Result<(Deal, Hand)> {
    let wrong = |problem: String| {
        let error = Error::input(format_args!("{}: {problem}; run `arena verify` for details", kept.id));
        error.in_file(&run.path_of(RunFile::Hands)).on_line(kept.line)
    };
    let deal = Deal::from_seed(kept.deal_seed, kept.before.len());
    let end = replay_actions(&setup_of(kept, run), &kept.moves, |_| {})
        .map_err(|misplay| wrong(format!("`actions`: expected {misplay}")))?;
    let ending = showdown(&end, &deal);
    if (deal.holes(), &ending.stacks, ending.pot) != (&kept.holes, &kept.after, kept.pot) {
        return Err(wrong("its cards or its result do not follow from its seed and its actions".to_owned()));
    }
    Ok((deal, end))
}

fn setup_of(kept: &LoggedHand, run: &SavedRun) -> Setup {
    Setup::new(run.event().structure(), &kept.level, &kept.before, kept.dead_small_blind)
}

impl HandFrames {
    pub fn of(kept: &LoggedHand, run: &SavedRun, faults: &GameFaults, equities: Equities) -> Result<Self> {
        let (deal, end) = checked_deal(kept, run)?;
        let mut builder = FrameBuilder {
            names: kept.entrants.iter().map(|&entrant| isolated(name_of(run, entrant))).collect(),
            deal: &deal,
            street: Street::Preflop,
            equities,
            odds: None,
            now: Frame::default(),
            frames: Vec::new(),
        };
        let mut hand = Hand::new(&setup_of(kept, run));
        builder.post(kept, &hand);
        for (index, &played) in kept.moves.iter().enumerate() {
            if played.street() != builder.street {
                builder.collect_bets(&hand);
                builder.deal_next();
            }
            let step = hand.follow(index, played).expect("the rules have played these moves");
            builder.act(&step, faults.forced(kept, index));
        }
        builder.end(&hand, &showdown(&end, &deal));
        Ok(Self { board: deal.board(end.street()).to_vec(), frames: builder.frames })
    }

    /// Whether the player's cards are face up at the end.
    pub fn shows(&self, player: usize) -> bool {
        self.frames.last().is_some_and(|frame| frame.shown[player])
    }

    /// Each frame with only the fields that differ from the one before.
    pub fn changes(&self) -> Vec<Map<String, Value>> {
        let mut last = Map::new();
        let changed = |frame: &Frame| {
            let Ok(Value::Object(fields)) = serde_json::to_value(frame) else {
                unreachable!("a frame is a struct")
            };
            let is_new = |(key, value): &(String, Value)| {
                last.insert(key.clone(), value.clone()).as_ref() != Some(value)
            };
            fields.into_iter().filter(is_new).collect()
        };
        self.frames.iter().map(changed).collect()
    }
}

impl FrameBuilder<'_> {
    fn post(&mut self, kept: &LoggedHand, hand: &Hand) {
        let (players, antes) = (self.names.len(), hand.pot() - hand.bets().iter().copied().sum());
        self.now = Frame {
            stacks: hand.stacks().iter().map(|stack| stack.0).collect(),
            bets: hand.bets().iter().map(|bet| bet.0).collect(),
            pots: Vec::from_iter((antes > Chips::ZERO).then(|| ("pot".to_owned(), antes.0))),
            marks: (0..players).map(|_| String::new()).collect(),
            folded: (0..players).map(|_| false).collect(),
            shown: (0..players).map(|_| false).collect(),
            equities: (0..players).map(|_| String::new()).collect(),
            ..Frame::default()
        };
        self.clear_marks();
        if self.equities == Equities::Always {
            self.count_equities();
        }
        let (small, big) = blind_positions(players, kept.dead_small_blind);
        let antes =
            if kept.level.ante + kept.level.big_blind_ante > Chips::ZERO { "Antes are in. " } else { "" };
        self.now.heading = Some("Preflop");
        self.push_frame(
            None,
            match small {
                Some(small) => {
                    format!("{antes}{} and {} post the blinds", self.names[small], self.names[big])
                }
                None => {
                    format!("{antes}{} posts the big blind, and the small blind is dead", self.names[big])
                }
            },
        );
    }

    fn act(&mut self, step: &Step, forced: Option<Forced>) {
        let player = step.played.player().index();
        self.now.stacks[player] -= step.paid.0;
        self.now.bets[player] += step.paid.0;
        self.now.marks[player] = match step.played.action() {
            _ if step.all_in => "All in",
            Action::Fold => "Fold",
            Action::Check => "Check",
            Action::RaiseTo(_) if step.to_match == Chips::ZERO => "Bet",
            Action::RaiseTo(_) => "Raise",
            _ => "Call",
        }
        .to_owned();
        if step.played.action() == Action::Fold {
            self.now.folded[player] = true;
            self.odds.iter_mut().for_each(|odds| odds.fold(player));
            self.update_equities();
        }
        let mut words = format!("{} {}", self.names[player], step.in_words(|amount| chips(amount.0)));
        if let Some(Forced { kind, is_certain }) = forced {
            self.now.marks[player] += if is_certain { " (fault)" } else { " (fault?)" };
            let doubt = if is_certain { "" } else { "perhaps " };
            words += &format!(", {doubt}forced by a fault ({})", kind.as_str());
        }
        self.push_frame(Some(player), words);
    }

    /// Moves a street's bets into the pots, and gives back what nobody called.
    fn collect_bets(&mut self, hand: &Hand) {
        let pots = hand.pots();
        self.now.bets.fill(0);
        self.now.pots = pots
            .pots
            .iter()
            .enumerate()
            .map(|(index, pot)| (pots.name_of(index).replace('-', " "), pot.chips.0))
            .collect();
        if let Some((player, amount)) = pots.uncalled {
            self.now.stacks[player] += amount.0;
            self.clear_marks();
            self.push_frame(
                Some(player),
                format!("{} takes back {} uncalled", self.names[player], chips(amount.0)),
            );
        }
        self.clear_marks();
    }

    fn deal_next(&mut self) {
        self.street = self.street.next().expect("the rules deal no street after the river");
        let is_all_in = |player: usize| self.now.stacks[player] == 0 && !self.now.folded[player];
        if self.odds.is_some() || self.equities == Equities::AtAllIns && (0..self.names.len()).any(is_all_in)
        {
            self.count_equities();
        }
        self.now.board = self.street.board_len();
        self.now.heading = Some(["Preflop", "Flop", "Turn", "River"][self.street as usize]);
        self.push_frame(None, with_suits(&cards_text(self.deal.dealt_on(self.street), " ")));
    }

    fn end(&mut self, hand: &Hand, ending: &Showdown) {
        self.collect_bets(hand);
        if self.street < hand.street() {
            ending.shown.iter().for_each(|player| self.now.shown[player.index()] = true);
            if self.equities == Equities::AtAllIns {
                self.count_equities();
            }
            self.push_frame(None, "No more betting is possible, so the cards are shown".to_owned());
        }
        while self.street < hand.street() {
            self.deal_next();
        }
        let strengths = self.deal.strengths(self.street);
        self.now.heading = (!ending.shown.is_empty()).then_some("Showdown");
        for player in hand.showdown_order().filter(|_| !ending.shown.is_empty()) {
            let (cards, category) =
                (with_suits(&cards_text(&self.deal.holes()[player], " ")), strengths[player].category());
            let (mark, words) = match ending.showed(player) {
                true => (category.to_string(), format!("shows {cards}: {category}")),
                false => ("Muck".to_owned(), "mucks".to_owned()),
            };
            (self.now.shown[player], self.now.marks[player]) = (ending.showed(player), mark);
            self.push_frame(Some(player), format!("{} {words}", self.names[player]));
        }
        self.now.equities.fill(String::new());
        let (pots, mut won) = (hand.pots(), vec![0; self.names.len()]);
        // As a dealer does, the side pots first.
        for (index, pot) in pots.pots.iter().enumerate().rev() {
            for (player, share) in hand.shares(pot, &strengths) {
                won[player] += share.0;
                self.now.stacks[player] += share.0;
                self.now.pots[index].1 -= share.0;
                self.now.pots.retain(|&(_, left)| left > 0);
                self.now.marks[player] = format!("Wins {}", chips(won[player]));
                let pot = pots.name_of(index);
                let pot = if pot.contains('-') { pot.replace('-', " ") } else { format!("the {pot}") };
                let words = format!("{} wins {} from {pot}", self.names[player], chips(share.0));
                self.push_frame(Some(player), words);
            }
        }
    }

    fn clear_marks(&mut self) {
        let Frame { marks, stacks, folded, .. } = &mut self.now;
        for (player, mark) in marks.iter_mut().enumerate().filter(|&(player, _)| !folded[player]) {
            *mark = if stacks[player] == 0 { "All in" } else { "" }.to_owned();
        }
    }

    fn count_equities(&mut self) {
        self.odds = Some(ExactEquity::on(self.street, self.deal, &self.now.folded));
        self.update_equities();
    }

    fn update_equities(&mut self) {
        let Some(odds) = &self.odds else { return };
        let folded = &self.now.folded;
        let is_contested = folded.iter().filter(|&&folded| !folded).count() > 1;
        let written = |(share, &folded): (f64, &bool)| match 100.0 * share {
            _ if folded || !is_contested => String::new(),
            percent @ (0.0 | 100.0) => format!("{percent}%"),
            percent => format!("{percent:.1}%"),
        };
        self.now.equities = odds.shares().into_iter().zip(folded).map(written).collect();
    }

    fn push_frame(&mut self, actor: Option<usize>, words: String) {
        let heading = self.now.heading.take();
        self.frames.push(Frame { heading, words, actor, ..self.now.clone() });
    }
}

/// `Ah Kd` as `A♥ K♦`.
pub(super) fn with_suits(cards: &str) -> String {
    // The selector keeps phones from drawing a suit as an emoji.
    [("c", "♣"), ("d", "♦"), ("h", "♥"), ("s", "♠")]
        .into_iter()
        .fold(cards.replace('T', "10"), |text, (letter, sign)| {
            text.replace(letter, &format!("{sign}\u{fe0e}"))
        })
}
