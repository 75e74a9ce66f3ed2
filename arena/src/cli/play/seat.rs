//! The person's seat: what they are told when, and how long they have to take it in.

use std::collections::BTreeMap;
use std::time::Duration;

use holdem_engine::director::Score;
use holdem_engine::rules::Step;
use holdem_runner::event::Event;
use holdem_runner::play::{Human, HumanView};
use holdem_runner::players::{Fault, FaultKind};
use holdem_runner::text::{counted, grouped};
use holdem_sdk::{Action, Card, Chips, Format, HandId, Street};

use super::commentary::{Commentary, signed};
use super::prompt::Prompt;
use super::summary::GameNotes;
use super::{YOU, coach, layout};

const PAUSE: Duration = Duration::from_millis(350);
/// Once the person has folded, they only want to see how it ends.
const SHORT_PAUSE: Duration = Duration::from_millis(100);
const BETWEEN_HANDS: Duration = Duration::from_millis(1_500);

pub(super) struct TerminalPlayer {
    prompt: Prompt,
    commentary: Commentary,
    has_coach: bool,
    /// The last street whose cards have been shown.
    street: Street,
    said_goodbye: bool,
    /// The kinds of fault in this hand, by entrant.
    faults: BTreeMap<usize, Vec<FaultKind>>,
    net: i128,
    notes: GameNotes,
}

impl TerminalPlayer {
    pub fn new(event: Event, prompt: Prompt, has_coach: bool) -> Self {
        Self {
            commentary: Commentary { event, styler: prompt.screen.styler },
            prompt,
            has_coach,
            street: Street::Preflop,
            said_goodbye: false,
            faults: BTreeMap::new(),
            net: 0,
            notes: GameNotes::default(),
        }
    }

    pub fn into_notes(self) -> GameNotes {
        self.prompt.close();
        self.notes
    }

    fn welcome(&mut self) {
        let event = &self.commentary.event;
        let title = event.name().map_or_else(String::new, |name| format!("{name}: "));
        let (betting, stack) = (event.structure().betting(), grouped(event.entrants()[YOU].stack.0));
        let game = match event.format() {
            Format::Cash => format!("cash game, with stacks reset to {stack} chips in every hand"),
            _ => format!("tournament, with {stack} chips"),
        };
        let bots: Vec<&str> = event.entrants()[YOU + 1..].iter().map(|entrant| &*entrant.name).collect();
        let clock = self.prompt.clock.map_or_else(
            || "There is no time limit.".to_owned(),
            |clock| {
                format!(
                    "You have {} s for each decision. After that, you check or fold automatically.",
                    clock.as_secs_f64()
                )
            },
        );
        self.tell([
            format!("{title}You play a {betting} {game}."),
            format!("Your opponents: {}.", bots.join(", ")),
            format!("{clock} Type ? for help, or q to leave."),
        ]);
    }

    fn tell(&mut self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.prompt.screen.line(line));
    }

    fn pause(&mut self, view: &HumanView<'_>, steps: u32) {
        self.prompt.pause(steps * if view.hand.folded()[view.you] { SHORT_PAUSE } else { PAUSE });
    }

    fn show_new_streets(&mut self, view: &HumanView<'_>) {
        while let Some(street) = self.street.next().filter(|&street| street <= view.hand.street()) {
            self.street = street;
            self.pause(view, if view.hand.turn().is_some() { 1 } else { 3 });
            self.tell([self.commentary.street(view, street)]);
        }
    }

    /// Lists this hand's faults. Their details are hidden until the game is over.
    fn mention_faults(&mut self) {
        for (entrant, kinds) in std::mem::take(&mut self.faults) {
            let mut names: Vec<&str> = kinds.iter().map(|kind| kind.as_str()).collect();
            names.sort_unstable();
            names.dedup();
            let (name, faults) =
                (&self.commentary.event.entrants()[entrant].name, counted(kinds.len() as u64, "fault"));
            let mention = format!("  {name} had {faults} in this hand: {}", names.join(", "));
            self.tell([self.commentary.styler.warning(mention)]);
        }
    }
}

impl Human for TerminalPlayer {
    fn see_deal(&mut self, view: &HumanView<'_>) {
        if view.id.round() == 1 {
            self.welcome();
        }
        self.street = Street::Preflop;
        self.tell(self.commentary.deal(view));
    }

    fn decide(&mut self, view: &HumanView<'_>) -> Action {
        let (betting, styler) = (self.commentary.event.structure().betting(), self.commentary.styler);
        if !self.prompt.has_left() {
            self.tell(layout::table(view, &self.commentary));
            if self.has_coach {
                self.tell(coach::advice(view));
            }
            if let Some(action) = self.prompt.ask(view.hand, betting, &layout::menu(view, betting, styler)) {
                return action;
            }
        }
        if self.prompt.has_left() && !std::mem::replace(&mut self.said_goodbye, true) {
            self.tell([styler.warning("  You leave the table, and check or fold until this hand is over.")]);
        }
        view.hand.turn().expect("the human is due").check_or_fold()
    }

    fn see_move(&mut self, view: &HumanView<'_>, step: &Step) {
        if step.played.player().index() != view.you {
            self.pause(view, 1);
        }
        self.tell([self.commentary.step(view, step)]);
        if view.hand.turn().is_some() {
            self.show_new_streets(view);
        }
    }

    fn note_fault(&mut self, hand: HandId, entrant: usize, fault: &Fault) {
        self.faults.entry(entrant).or_default().push(fault.kind());
        self.notes.first_faults.entry(entrant).or_insert_with(|| (hand, fault.clone()));
    }

    fn see_ending(&mut self, view: &HumanView<'_>, shown: &[Option<[Card; 2]>], stacks: &[Chips]) {
        if self.street < view.hand.street() {
            self.tell(self.commentary.all_in(view, shown));
            self.show_new_streets(view);
        }
        if shown.iter().any(Option::is_some) {
            self.pause(view, 2);
            self.tell(self.commentary.showdown(view, shown));
        }
        self.tell(self.commentary.result(view, shown, stacks));
        self.mention_faults();

        let net = i128::from(stacks[view.you].0) - i128::from(view.stacks_before[view.you].0);
        self.net += net;
        self.notes.biggest_hand = self.notes.biggest_hand.max((net.unsigned_abs(), view.id.round()));
        let standing = match self.commentary.event.format() {
            Format::Cash => format!("Total: {}", signed(self.net)),
            _ => format!("Your stack: {}", grouped(stacks[view.you].0)),
        };
        self.tell([format!("  This hand: {}    {standing}", signed(net))]);
    }

    fn stays(&mut self) -> bool {
        self.prompt.pause(BETWEEN_HANDS);
        !self.prompt.has_left()
    }

    fn see_scores(&mut self, scores: &[Score]) {
        self.notes.scores = scores.to_vec();
    }
}
