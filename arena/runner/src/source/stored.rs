//! Getting a bot's source back out of the module that was made from it.

use crate::error::{Error, Result};
use crate::platform::can_name_a_file;
use crate::players::sections::bot_files;
use crate::text::excerpt;

/// The author's files, by paths that stay inside a folder. Only a Python bot's or a network's module has any.
pub fn files_in_module(module: &[u8]) -> Result<Vec<(&str, &[u8])>> {
    // Anyone can write a module that looks like ours.
    let is_plain = |part: &str| !matches!(part, "" | "." | "..") && can_name_a_file(part);
    let files = bot_files(module);
    match files.iter().find(|(path, _)| !path.split('/').all(is_plain)) {
        Some((path, _)) => Err(Error::input(format_args!("`{}` cannot be a file's path", excerpt(path)))),
        None => Ok(files),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::sections::{BOT_MARK, LIBRARY_MARK, append_files, append_mark};

    fn module_with(path: &str) -> Vec<u8> {
        let mut module = b"\0asm\x01\0\0\0".to_vec();
        append_mark(&mut module, LIBRARY_MARK);
        append_mark(&mut module, BOT_MARK);
        append_files(&mut module, "/arena", [("entry", "bot.py")]);
        append_files(&mut module, "/bot", [(path, "pass")]);
        module
    }

    #[test]
    fn only_the_authors_files_come_out_and_none_leaves_its_folder() {
        assert_eq!(files_in_module(&module_with("lib/a.py")).unwrap(), [("lib/a.py", &b"pass"[..])]);
        for path in ["../a.py", "lib/../../a.py", "/etc/a", "lib//a", ""] {
            assert!(files_in_module(&module_with(path)).is_err(), "{path}");
        }
    }
}
