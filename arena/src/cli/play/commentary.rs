//! A hand in words, as it happens.

use holdem_engine::rules::{PerPlayer, Step, blind_positions};
use holdem_runner::event::Event;
use holdem_runner::play::HumanView;
use holdem_runner::text::{grouped, level_text};
use holdem_sdk::{Action, Card, Category, Chips, Format, Street, Strength};

use super::coach::made_hand;
use super::screen::TextStyler;

pub(super) struct Commentary {
    pub event: Event,
    pub styler: TextStyler,
}

impl Commentary {
    pub fn name(&self, view: &HumanView<'_>, player: usize) -> &str {
        if player == view.you { "You" } else { &self.event.entrants()[view.entrants[player]].name }
    }

    pub fn deal(&self, view: &HumanView<'_>) -> Vec<String> {
        let level = level_text(view.level, |chips| grouped(chips.0));
        let rules = self.event.config().cash_rules();
        let of = rules.map(|rules| format!(" of {}", grouped(rules.hands_per_game))).unwrap_or_default();
        let heading = format!("── Hand {}{of}, {level} ", grouped(view.id.round()));
        let mut lines = vec![String::new(), self.styler.strong(format_args!("{heading:─<72}"))];

        let (small, big) = blind_positions(view.entrants.len(), view.dead_small_blind);
        let blinds = small.map(|player| (player, "small")).into_iter().chain([(big, "big")]);
        lines.extend(
            blinds.map(|(player, size)| self.does(view, player, "post", &format!(" the {size} blind"))),
        );
        lines.push(format!("  You are dealt {}", self.styler.cards(&view.hole)));
        lines
    }

    pub fn step(&self, view: &HumanView<'_>, step: &Step) -> String {
        let (verb, amount) = match step.played.action() {
            Action::Fold => ("fold", String::new()),
            Action::Check => ("check", String::new()),
            Action::RaiseTo(total) if step.to_match == Chips::ZERO => {
                ("bet", format!(" {}", grouped(total.0)))
            }
            Action::RaiseTo(total) => ("raise", format!(" to {}", grouped(total.0))),
            _ => ("call", format!(" {}", grouped(step.paid.0))),
        };
        self.does(
            view,
            step.played.player().index(),
            verb,
            &(amount + if step.all_in { ", all in" } else { "" }),
        )
    }

    pub fn street(&self, view: &HumanView<'_>, street: Street) -> String {
        let title = self.styler.strong(["Preflop", "Flop ", "Turn ", "River"][street as usize]);
        let (board, pot) = (self.styler.cards(view.board_on(street)), view.hand.pots().total());
        format!("{title}  {board}  (pot {})", grouped(pot.0))
    }

    /// The cards that are turned over when the betting ends before the board is out.
    pub fn all_in(&self, view: &HumanView<'_>, shown: &[Option<[Card; 2]>]) -> Vec<String> {
        let show = |player: usize| {
            Some(self.does(view, player, "show", &format!(" {}", self.styler.cards(&shown[player]?))))
        };
        view.hand.showdown_order().filter_map(show).collect()
    }

    pub fn showdown(&self, view: &HumanView<'_>, shown: &[Option<[Card; 2]>]) -> Vec<String> {
        let show = |player: usize| match shown[player] {
            Some(hole) => {
                let cards = format!(" {}: {}", self.styler.cards(&hole), made_hand(hole, view.board));
                self.does(view, player, "show", &cards)
            }
            None => self.does(view, player, "muck", ""),
        };
        let lines = [self.styler.strong("Showdown")].into_iter().chain(view.hand.showdown_order().map(show));
        lines.chain(tie_break(view.board, shown).map(|reason| format!("  {reason}"))).collect()
    }

    pub fn result(&self, view: &HumanView<'_>, shown: &[Option<[Card; 2]>], stacks: &[Chips]) -> Vec<String> {
        // A hand that was mucked wins nothing, so those that were shown decide every pot.
        let strength = |hole: [Card; 2]| Strength::of(hole.iter().chain(view.board).collect());
        let strengths: PerPlayer<_> = shown.iter().map(|hole| hole.map(strength)).collect();
        let (pots, mut lines) = (view.hand.pots(), Vec::new());
        if let Some((player, chips)) = pots.uncalled {
            lines.push(self.does(view, player, "take", &format!(" back {} uncalled", grouped(chips.0))));
        }
        for (index, pot) in pots.pots.iter().enumerate() {
            for (player, share) in view.hand.shares(pot, &strengths) {
                let winnings = format!(" {} from the {}", grouped(share.0), pots.name_of(index));
                lines.push(self.styler.strong(self.does(view, player, "win", &winnings)));
            }
        }
        if self.event.format() == Format::Tournament {
            let busted = (0..stacks.len()).filter(|&player| stacks[player] == Chips::ZERO);
            lines.extend(busted.map(|player| self.does(view, player, "bust", " out")));
        }
        lines
    }

    fn does(&self, view: &HumanView<'_>, player: usize, verb: &str, rest: &str) -> String {
        format!("  {} {verb}{}{rest}", self.name(view, player), if player == view.you { "" } else { "s" })
    }
}

/// Why the best hand wins, if another that goes by the same name loses to it.
fn tie_break(board: &[Card], shown: &[Option<[Card; 2]>]) -> Option<&'static str> {
    let strength = |hole: &[Card; 2]| Strength::of(hole.iter().chain(board).collect());
    let best = shown.iter().flatten().max_by_key(|hole| strength(hole))?;
    let mut losers = shown.iter().flatten().filter(|hole| strength(hole) < strength(best));
    losers.any(|&hole| made_hand(hole, board) == made_hand(*best, board)).then(|| {
        match strength(best).category() {
            Category::Straight | Category::StraightFlush => "The higher straight wins.",
            Category::Flush => "The higher flush wins.",
            _ => "The better kicker wins.",
        }
    })
}

/// A gain or a loss, as in `+1,200`.
pub(super) fn signed(chips: i128) -> String {
    let sign = ["-", "", "+"][(chips.signum() + 1) as usize];
    format!("{sign}{}", grouped(chips.unsigned_abs()))
}

#[cfg(test)]
mod tests {
    use holdem_sdk::parse_cards;

    use super::*;

    #[test]
    fn hands_of_one_name_are_told_apart() {
        for (cards, reason) in [
            ("Ah3d Kh3c 7s7dJc9h2s", Some("The better kicker wins.")),
            ("Ah3d As3c 7s7dJc9h2s", None),
            ("Ah3d Jh3c 7s7dJc9h2s", None),
            ("Qh3d 7h3c 8s9dTcJh2s", Some("The higher straight wins.")),
        ] {
            let dealt = parse_cards(cards).unwrap();
            let shown = [Some([dealt[0], dealt[1]]), None, Some([dealt[2], dealt[3]])];
            assert_eq!(tie_break(&dealt[4..], &shown), reason, "{cards}");
        }
    }
}
