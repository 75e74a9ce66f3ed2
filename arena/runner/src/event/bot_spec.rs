//! A bot with its parameters, as in `shark?bluff=0.2`.

use std::path::Path;

use super::params::{is_name, parse_query};
use super::{BotSource, Params, Protocol};
use crate::error::Result;
use crate::platform::split_command;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotSpec {
    pub source: BotSource,
    pub params: Params,
}

impl BotSpec {
    /// The same bot. If it is a command, `reuse` says whether a process plays game after game.
    pub(crate) fn reusing(mut self, reuse: bool) -> Self {
        if let BotSource::Command(line) = &mut self.source {
            line.reuse = reuse;
        }
        self
    }

    /// A bot as a command's argument gives it.
    pub fn from_argument(text: &str) -> Result<Self> {
        let (bot, query) = match split_query(text, Path::new("")) {
            // An argument is no glob, so this is a parameter that was written wrongly.
            (_, "") if Protocol::of_command(text).is_none() && !Path::new(text).exists() => {
                text.split_once('?').unwrap_or((text, ""))
            }
            parts => parts,
        };
        Ok(Self { source: BotSource::from_argument(bot)?, params: Params::new(parse_query(query)?)? })
    }
}

impl From<BotSource> for BotSpec {
    fn from(source: BotSource) -> Self {
        Self { source, params: Params::default() }
    }
}

/// Splits `text` at the first `?` that `NAME=` follows, unless it names a file in `folder`. In a command, that
/// `?` must be in the last word, outside quotes and not in a URL.
pub(super) fn split_query<'a>(text: &'a str, folder: &Path) -> (&'a str, &'a str) {
    let is_command = Protocol::of_command(text).is_some();
    let is_query = |&(bot, query): &(&str, &str)| {
        let last_word = || split_command(bot).and_then(|mut words| words.pop());
        query.split_once('=').is_some_and(|(name, _)| is_name(name))
            && match is_command {
                true => !query.contains(' ') && last_word().is_some_and(|word| !word.contains("://")),
                false => !folder.join(text).exists(),
            }
    };
    text.match_indices('?').map(|(at, _)| (&text[..at], &text[at + 1..])).find(is_query).unwrap_or((text, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_are_split_from_every_kind_of_bot() {
        for (argument, bot, json) in [
            ("shark?x=y&bluff=.2&n=-3&on=True", "shark", r#"{"bluff":0.2,"n":-3,"on":true,"x":"y"}"#),
            (
                r#"a?b/c.wasm?s="1"&l=[1,2]&t="why?x=1"&u=nan"#,
                "a?b/c.wasm",
                r#"{"l":[1,2],"s":"1","t":"why?x=1","u":"nan"}"#,
            ),
            ("cmd:python3 bot.py?x=1", "cmd:python3 bot.py", r#"{"x":1}"#),
            ("acpc:./client 'a?b=c' ?x=", "acpc:./client 'a?b=c'", r#"{"x":""}"#),
        ] {
            let spec = BotSpec::from_argument(argument).unwrap();
            assert_eq!(
                (spec.source, spec.params.json()),
                (BotSource::from_argument(bot).unwrap(), Some(json))
            );
        }
    }

    #[test]
    fn a_command_keeps_its_own_question_marks() {
        for command in [
            "cmd:bot 'a?b=c'",
            r"cmd:bot a\?b=c",
            "cmd:bot a?b=c d",
            "cmd:bot why?",
            "cmd:bot http://h/a?b=c",
        ] {
            assert_eq!(
                BotSpec::from_argument(command).unwrap(),
                BotSource::from_argument(command).unwrap().into()
            );
        }
    }
}
