//! Asking the person for a decision against the clock, and pacing the game between decisions.

use std::time::{Duration, Instant};

use holdem_engine::rules::Hand;
use holdem_runner::text::{cut, printable};
use holdem_sdk::{Action, Betting, Chips};

use super::keyboard::{Input, Keyboard};
use super::reply::{HELP, TypedCommand};
use super::screen::Screen;

/// Long enough for someone who was about to answer to see that it is too late.
const AFTER_TIME_RAN_OUT: Duration = Duration::from_secs(2);
const SECOND: Duration = Duration::from_secs(1);
const LAST_SECONDS: u64 = 10;

pub(super) struct Prompt {
    keyboard: Keyboard,
    pub screen: Screen,
    pub clock: Option<Duration>,
    has_quit: bool,
    /// Whether a line was dropped since the last question, for being typed out of turn.
    dropped_a_line: bool,
}

impl Prompt {
    pub fn new(keyboard: Keyboard, screen: Screen, clock: Option<Duration>) -> Self {
        Self { keyboard, screen, clock, has_quit: false, dropped_a_line: false }
    }

    pub fn has_left(&self) -> bool {
        self.has_quit || self.screen.is_gone || self.keyboard.is_signalled()
    }

    /// Asks until the answer is legal. `None` if time ran out or the person left.
    pub fn ask(&mut self, hand: &Hand, betting: Betting, menu: &str) -> Option<Action> {
        let is_free = hand.turn().is_some_and(|turn| turn.to_call == Chips::ZERO);
        let mut was_warned = false;
        self.drop_typing_until(Instant::now());
        if std::mem::take(&mut self.dropped_a_line) {
            self.advise("What you typed out of turn was not played.");
        }
        self.screen.line(menu);
        loop {
            let (line, means_it) = (self.next_line()?, std::mem::take(&mut was_warned));
            match TypedCommand::read(&line) {
                Ok(TypedCommand::Play(typed)) => match typed.in_hand(hand, betting) {
                    Ok(Action::Fold) if is_free && !means_it => {
                        was_warned = true;
                        self.advise("Checking is free. Type c to check, or f again to fold.");
                    }
                    Ok(action) => return Some(action),
                    Err(advice) => self.advise(&advice),
                },
                Ok(TypedCommand::Quit) => {
                    self.has_quit = true;
                    return None;
                }
                Ok(TypedCommand::Help) => {
                    HELP.lines().for_each(|line| self.screen.line(format_args!("  {line}")))
                }
                Ok(TypedCommand::Blank) => self.screen.line(menu),
                Err(advice) => self.advise(&advice),
            }
        }
    }

    /// Gives a person at a terminal time to read.
    pub fn pause(&mut self, length: Duration) {
        if self.screen.is_terminal {
            self.drop_typing_until(Instant::now() + length);
        }
    }

    /// Keeps half a reply from turning up in the shell.
    pub fn close(self) {
        self.keyboard.drop_unfinished_line();
    }

    /// Waits for a line. The clock restarts for each line, so a typing mistake costs no time.
    fn next_line(&mut self) -> Option<String> {
        if self.has_left() {
            return None;
        }
        self.keyboard.drop_unfinished_line();
        let asked_at = Instant::now();
        self.screen.write(self.countdown(Duration::ZERO));
        let mut waited = Duration::ZERO;
        while !self.has_left() {
            waited = (waited + SECOND).min(self.clock.unwrap_or(Duration::MAX));
            match self.wait_for_line(asked_at, asked_at + waited) {
                Some(line) => {
                    // A terminal has shown the line already.
                    if !(self.keyboard.is_terminal() && self.screen.is_terminal) {
                        self.screen.line(printable(&cut(&line, 30)));
                    }
                    return Some(line);
                }
                None if self.has_left() || self.clock.is_none() => {}
                None if Some(waited) < self.clock => self.screen.repaint(self.countdown(waited)),
                None => {
                    self.screen.repaint(self.countdown(waited));
                    self.screen.line("");
                    self.advise("Time is up.");
                    self.drop_typing_until(Instant::now() + AFTER_TIME_RAN_OUT);
                    return None;
                }
            }
        }
        self.screen.line("");
        None
    }

    /// On a terminal, a line from before `since` answers some other question, and only `q` counts.
    fn wait_for_line(&mut self, since: Instant, deadline: Instant) -> Option<String> {
        while !self.has_left() {
            match self.keyboard.wait(deadline) {
                Input::Line(line) if line.read_at > since || !self.keyboard.is_terminal() => {
                    return Some(line.text);
                }
                Input::Line(line) => self.drop_line(&line.text),
                Input::Nothing => break,
                Input::Ended => self.has_quit = true,
            }
        }
        None
    }

    /// Discards what is typed on a terminal until `deadline`. Piped lines are kept for their turn.
    fn drop_typing_until(&mut self, deadline: Instant) {
        while self.keyboard.is_terminal()
            && let Some(line) = self.wait_for_line(deadline, deadline)
        {
            self.drop_line(&line);
        }
    }

    fn drop_line(&mut self, line: &str) {
        match TypedCommand::read(line) {
            Ok(TypedCommand::Quit) => self.has_quit = true,
            Ok(TypedCommand::Blank) => {}
            _ => self.dropped_a_line = true,
        }
    }

    /// The prompt with the seconds left. Its width is fixed during a decision, so it can be repainted.
    fn countdown(&self, waited: Duration) -> String {
        let Some(clock) = self.clock else { return "> ".to_owned() };
        let seconds = |time: Duration| time.as_secs_f64().ceil() as u64;
        let (left, width) = (seconds(clock - waited), seconds(clock).to_string().len());
        let countdown = format!("{left:>width$}s > ");
        if left <= LAST_SECONDS { self.screen.styler.warning(countdown) } else { countdown }
    }

    fn advise(&mut self, advice: &str) {
        self.screen.line(format_args!("  {}", self.screen.styler.warning(advice)));
    }
}
