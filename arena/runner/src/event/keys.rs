use toml::de::DeTable;

use super::toml_fields::AllowedKeys;

/// In TOML, a key written below a `[heading]` belongs to that heading.
const MOVE_UP: &str = "it is a setting of the event, so move it above the first [heading]";

pub(super) static EVENT: AllowedKeys = AllowedKeys {
    title: "an event",
    known: &[
        "name",
        "format",
        "betting",
        "seats",
        "stack",
        "games",
        "seed",
        "levels",
        "hands_per_level",
        "payouts",
        "max_rounds",
        "hands_per_game",
        "duplicate",
        "raise_cap",
        "max_minutes",
        "limits",
        "entrants",
    ],
    misplaced: &[
        (&LEVEL, "it belongs in a level, as in levels = [{ small_blind = 10, big_blind = 20 }]"),
        (&LIMITS, "it belongs under [limits]"),
        (&ENTRANT, "it belongs under [[entrants]]"),
    ],
};

pub(super) static LEVEL: AllowedKeys = AllowedKeys {
    title: "a level",
    known: &["small_blind", "big_blind", "ante", "big_blind_ante"],
    misplaced: &[(&EVENT, MOVE_UP)],
};

pub(super) static LIMITS: AllowedKeys = AllowedKeys {
    title: "[limits]",
    known: &["fuel", "fuel_per_hand", "memory_mb", "module_mb", "log_mb", "seconds"],
    misplaced: &[(&EVENT, MOVE_UP)],
};

pub(super) static ENTRANT: AllowedKeys = AllowedKeys {
    title: "an entrant",
    known: &["bot", "command", "reuse", "params", "name", "copies", "stack"],
    misplaced: &[(&EVENT, MOVE_UP), (&LIMITS, "it belongs under [limits], and applies to every bot")],
};

/// Whether the text is TOML with a seed or entrants, and with only an event's keys.
pub(crate) fn looks_like_event(text: &str) -> bool {
    DeTable::parse(text).is_ok_and(|table| {
        let keys = || table.get_ref().keys().map(|key| &**key.get_ref());
        keys().any(|key| matches!(key, "seed" | "entrants")) && keys().all(|key| EVENT.known.contains(&key))
    })
}
