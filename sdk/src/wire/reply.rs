//! A bot's reply to `act`.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use crate::text::excerpt;
use crate::{Action, Chips};

/// Why a reply is no action. Each holds the start of the reply, and the cause.
#[derive(Debug, PartialEq, Eq)]
pub enum ReplyError {
    /// It is not a reply of the protocol.
    Malformed(String),
    /// It is a raise to a number that no hand could allow.
    ImpossibleAmount(String),
}

#[derive(Deserialize)]
struct Reply<'a> {
    #[serde(borrow)]
    action: Cow<'a, str>,
    to: Option<Value>,
}

/// Reads one line that a bot wrote.
pub fn parse_reply(line: &[u8]) -> Result<Action, ReplyError> {
    // Most replies are one of these, and the parser takes as long as a simple bot's decision.
    match line {
        br#"{"action":"fold"}"# => return Ok(Action::Fold),
        br#"{"action":"check"}"# => return Ok(Action::Check),
        br#"{"action":"call"}"# => return Ok(Action::Call),
        _ => {}
    }
    let explain = |cause: &str| format!("reply {} ({cause})", excerpt(&String::from_utf8_lossy(line)));
    let malformed = |cause: &str| ReplyError::Malformed(explain(cause));
    // Our own words rather than the parser's, which could change between builds of one run.
    let reply: Reply<'_> = serde_json::from_slice(line).map_err(|error| {
        malformed(if error.is_data() { "it needs one \"action\", as a string" } else { "not valid JSON" })
    })?;
    match &*reply.action {
        "fold" => Ok(Action::Fold),
        "check" => Ok(Action::Check),
        "call" => Ok(Action::Call),
        "all_in" => Ok(Action::AllIn),
        "raise" | "bet" => match reply.to {
            Some(Value::Number(total)) => whole_chips(&total).map(Action::RaiseTo).ok_or_else(|| {
                ReplyError::ImpossibleAmount(explain("\"to\" must be a whole number of chips"))
            }),
            _ => Err(malformed("a raise needs \"to\", as a number")),
        },
        _ => Err(malformed("the actions are fold, check, call, raise, bet and all_in")),
    }
}

fn whole_chips(number: &serde_json::Number) -> Option<Chips> {
    let whole = |float: f64| (float as u64 as f64 == float).then_some(float as u64);
    number.as_u64().or_else(|| whole(number.as_f64()?)).map(Chips)
}

/// Appends the line for `action`.
pub(super) fn write(action: Action, out: &mut Vec<u8>) {
    out.extend_from_slice(b"{\"action\":");
    match action {
        Action::Fold => out.extend_from_slice(b"\"fold\""),
        Action::Check => out.extend_from_slice(b"\"check\""),
        Action::Call => out.extend_from_slice(b"\"call\""),
        Action::AllIn => out.extend_from_slice(b"\"all_in\""),
        Action::RaiseTo(total) => {
            out.extend_from_slice(b"\"raise\",\"to\":");
            out.extend_from_slice(itoa::Buffer::new().format(total.0).as_bytes());
        }
    }
    out.extend_from_slice(b"}\n");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_reads_back() {
        for action in [Action::Fold, Action::Check, Action::Call, Action::AllIn, Action::RaiseTo(Chips(200))]
        {
            let mut line = Vec::new();
            write(action, &mut line);
            assert_eq!(parse_reply(&line), Ok(action));
        }
    }

    #[test]
    fn a_raise_has_several_spellings() {
        for line in [
            r#"{"action":"bet","to":200}"#,
            r#"{ "to": 200.0, "why": {"pot odds": [1]}, "action": "raise" }"#,
            "{\"action\":\"raise\",\"to\":2e2}\r",
        ] {
            assert_eq!(parse_reply(line.as_bytes()), Ok(Action::RaiseTo(Chips(200))), "{line}");
        }
        assert_eq!(parse_reply(br#"{"action":"call","to":null}"#), Ok(Action::Call));
    }

    #[test]
    fn a_bad_reply_is_named_with_its_cause() {
        for (line, cause) in [
            ("{'action':'call'}", "not valid JSON"),
            (r#"{"action":"call"} trailing"#, "not valid JSON"),
            (r#"{"move":"call"}"#, "needs one \"action\""),
            (r#"{"action":"shove"}"#, "the actions are"),
            (r#"{"action":"raise"}"#, "needs \"to\""),
            (r#"{"action":"raise","to":"200"}"#, "needs \"to\""),
        ] {
            let Err(ReplyError::Malformed(detail)) = parse_reply(line.as_bytes()) else { panic!("{line}") };
            assert!(detail.contains(line) && detail.contains(cause), "{detail}");
        }
        assert!(matches!(parse_reply(b"{\"action\":\"\xff\"}"), Err(ReplyError::Malformed(_))));
    }

    #[test]
    fn an_amount_is_never_rounded_or_wrapped() {
        for amount in ["-200", "200.5", "1e30", "18446744073709751816"] {
            let line = format!(r#"{{"action":"raise","to":{amount}}}"#);
            assert!(matches!(parse_reply(line.as_bytes()), Err(ReplyError::ImpossibleAmount(_))), "{amount}");
        }
    }
}
