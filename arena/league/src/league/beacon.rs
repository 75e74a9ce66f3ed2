//! A night's beacon: how it is spelt, and when one may or must be given.

use holdem_runner::error::{Error, Result};

use super::names::remark;
use super::{LeagueState, NightPhase};

/// What the organiser has said about the night's beacon.
#[derive(Clone, Copy)]
pub enum Beacon<'a> {
    Unspecified,
    None,
    Typed(&'a str),
}

impl Beacon<'_> {
    pub(super) fn text(self) -> Result<Option<String>> {
        if let Beacon::Typed(typed) = self { spelling(typed).map(Some) } else { Ok(None) }
    }
}

/// A beacon as it is hashed: its letters and digits in lower case, with one space for all between them.
///
/// Or else an organiser could try out spellings that look alike, and keep the seed that suits.
pub(super) fn spelling(typed: &str) -> Result<String> {
    let text = remark("beacon", typed)?.to_ascii_lowercase();
    let words: Vec<&str> =
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() || !text.chars().all(|letter| letter.is_ascii() || letter.is_whitespace()) {
        return Err(Error::input(
            "a beacon may contain only digits, the letters A to Z, spaces and punctuation",
        ));
    }
    Ok(words.join(" "))
}

impl LeagueState {
    /// Whether the night that is due may be played with this beacon, or with none.
    pub(super) fn check_beacon(&self, beacon: Option<&str>, is_specified: bool) -> Result<()> {
        let due = self.pending_night().unwrap_or(self.open_night());
        let earlier = self.valid_nights().find(|night| beacon.is_some() && night.beacon.as_deref() == beacon);
        let problem = match (due.state, earlier) {
            (NightPhase::Playing, _) if is_specified && beacon != due.beacon.as_deref() => {
                let begun = due
                    .beacon
                    .as_ref()
                    .map_or("no beacon".to_owned(), |text| format!("the beacon \"{text}\""));
                format!(
                    "night {} began with {begun}; to resume it, leave out --beacon and --no-beacon",
                    due.number
                )
            }
            (NightPhase::Closed, _) if !is_specified => {
                format!(
                    "night {} was closed to wait for a beacon; give --beacon TEXT, or --no-beacon",
                    due.number
                )
            }
            (NightPhase::Open, _) if !is_specified && self.waits_for_beacons() => {
                "the schedule uses beacons; run `arena league close` first, or give --no-beacon".to_owned()
            }
            // Most likely the last command was repeated.
            (NightPhase::Open, Some(night)) => {
                format!(
                    "night {} was played with this beacon already; to use it again, run `arena \
                     league close` first",
                    night.number
                )
            }
            _ => return Ok(()),
        };
        Err(Error::input(problem))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beacons_that_read_alike_are_one() {
        for typed in ["4 8 ab", "4\u{a0}8  AB", " 4, 8-aB. "] {
            assert_eq!(spelling(typed).unwrap(), "4 8 ab");
        }
        assert!(["4 8\u{200d}", "4\u{fe0f}", "４", "--"].iter().all(|typed| spelling(typed).is_err()));
    }
}
