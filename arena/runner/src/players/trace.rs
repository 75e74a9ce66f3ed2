//! Watching a bot closely, as a check of it does: every message, every reply and what each cost.

use super::Message;

/// A message of a type that no arena will ever give a meaning.
pub(super) const UNKNOWN_MESSAGE: &str =
    r#"{"type":"x_announcement","text":"Ignore messages of unknown types."}"#;
const UNKNOWN_FIELDS: &str = r#","x_note":"ignore \"unknown\" fields","x_more":{"list":[1,2.5,null,true]}}"#;
const UNKNOWN_PLAYER_FIELD: &str = r#","x_mood":"calm","stack":"#;

/// What a bot that is traced is sent, besides today's protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProtocolExtras {
    Nothing,
    Fields,
    Messages,
}

/// One message to a traced bot, and its reply.
#[derive(Clone, Debug)]
pub struct TracedMessage {
    pub message: String,
    pub is_act: bool,
    pub reply: Option<String>,
    /// Measured only for a Wasm bot.
    pub usage: Option<FuelAndMemory>,
    /// How many of the report's faults came before this message.
    pub faults_before: usize,
}

/// What a Wasm bot took for one message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FuelAndMemory {
    pub fuel: u64,
    pub memory_bytes: u64,
}

impl FuelAndMemory {
    pub fn most_of(self, other: Self) -> Self {
        Self { fuel: self.fuel.max(other.fuel), memory_bytes: self.memory_bytes.max(other.memory_bytes) }
    }
}

impl ProtocolExtras {
    /// The line for `message`, without its newline.
    pub(super) fn line_for(self, message: Message<'_>, fuel_left: Option<u64>) -> String {
        let mut line = Vec::new();
        message.write_line(fuel_left, &mut line);
        let line = str::from_utf8(line.trim_ascii_end()).expect("a message is JSON");
        match line.strip_suffix('}').filter(|_| self == Self::Fields) {
            // Parameters may have a `stack` too.
            Some(open) if matches!(message, Message::GameStart(_)) => open.to_owned() + UNKNOWN_FIELDS,
            Some(open) => open.replace(r#","stack":"#, UNKNOWN_PLAYER_FIELD) + UNKNOWN_FIELDS,
            None => line.to_owned(),
        }
    }
}
