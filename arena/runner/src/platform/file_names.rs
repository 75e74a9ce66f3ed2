//! Which names a system gives a meaning of their own.

use std::path::{Component, Path, PathBuf};

/// Whether a file of this name would be an ordinary file in the folder that it is joined to.
pub(crate) fn can_name_a_file(name: &str) -> bool {
    if cfg!(windows) { is_plain_on_windows(name) } else { !name.contains(['/', '\0']) }
}

/// False for a drive (`C:x`), a stream (`a:b`), a device (`aux.py`), and an ending that Windows drops.
fn is_plain_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    let is_device = matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|number| matches!(number.parse(), Ok('1'..='9' | '¹' | '²' | '³')));
    !is_device
        && !name.ends_with(['.', ' '])
        && !name.contains(|letter| letter < ' ' || r#"<>:"/\|?*"#.contains(letter))
}

/// A glob that matches only `path`. The `?` of Windows's `\\?\C:` is no wildcard, and must stay.
pub(crate) fn escape_for_glob(path: &Path) -> PathBuf {
    let escape = |part: Component<'_>| match part {
        Component::Normal(name) => glob::Pattern::escape(&name.to_string_lossy()).into(),
        _ => part.as_os_str().to_owned(),
    };
    path.components().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_streams_and_devices_are_no_file_names_on_windows() {
        for name in ["C:", "C:bot.py", "a:b", "nul", "aux.py", "Con .tar.gz", "COM1.txt", "a.", "a ", "why?"]
        {
            assert!(!is_plain_on_windows(name), "{name}");
        }
        for name in ["bot.py", "console.py", "1-con.log", "con-1", "com10", "com.py", "Åse"] {
            assert!(is_plain_on_windows(name), "{name}");
        }
    }

    #[test]
    fn a_folder_is_escaped_name_by_name() {
        assert_eq!(escape_for_glob(Path::new("../bots[1]/a")), Path::new("../bots[[]1[]]/a"));
    }
}
