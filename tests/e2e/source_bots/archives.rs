//! Source that is refused before any interpreter is installed.

use std::io::Cursor;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{play, zip_of};
use crate::support::Scratch;

#[test]
fn a_bad_zip_is_refused_by_its_cause() {
    let scratch = Scratch::new();
    let mut with_link = ZipWriter::new(Cursor::new(Vec::new()));
    with_link.add_symlink("bot.py", "../other.py", SimpleFileOptions::default()).unwrap();
    let names: Vec<String> = (0..10_001).map(|number| format!("{number}.txt")).collect();
    let (zeros, bot) = ("0".repeat(700_000), ("bot.py", ""));
    let mut understated = zip_of(&[bot, ("big", &zeros)]);
    // The size in the directory at the zip's end.
    let size = understated.windows(4).rposition(|bytes| bytes == 700_000_u32.to_le_bytes()).unwrap();
    understated[size + 2] = 0;

    for (zip, cause) in [
        (zip_of(&[bot, ("../up.py", "")]), "`../up.py` leads out of the bot's folder"),
        (zip_of(&[bot, ("a\\..\\..\\up.py", "")]), "leads out of the bot's folder"),
        (zip_of(&[bot, ("/etc/up.py", "")]), "leads out of the bot's folder"),
        (zip_of(&[bot, ("C:\\up.py", "")]), "leads out of the bot's folder"),
        (with_link.finish().unwrap().into_inner(), "`bot.py` is a link"),
        (zip_of(&names.iter().map(|name| (&**name, "")).collect::<Vec<_>>()), "more than 10,000 files"),
        (
            zip_of(&[bot, ("a", &zeros), ("b", &zeros)]),
            "with `b`, its files are over the limit of module_mb = 1",
        ),
        (understated, "`big` "),
        (zip_of(&[bot, ("./bot.py", "")]), "`bot.py` is there twice"),
        (zip_of(&[("a.py", ""), ("b.py", "")]), "has no bot.py or player.py at its top"),
        (zip_of(&[("setup.py", ""), ("src/bot.py", "")]), "zip only the folder of `src/bot.py`"),
        (b"print('not a zip')".to_vec(), "cannot be read as a zip"),
    ] {
        scratch.write("mine.ZIP", zip);
        play(&scratch, "mine.ZIP", "run", "limits = { module_mb = 1 }").refused(cause);
    }
    assert!(!scratch.path("run").exists());
}

#[test]
fn a_folder_needs_an_entry_file_and_has_a_limit() {
    let scratch = Scratch::new();
    scratch.write("mine/strategy.py", "");
    play(&scratch, "mine", "run", "").refused("is a folder with no bot.py or player.py at its top");
    scratch.write("mine/bot.py", "#".repeat(2 << 20));
    play(&scratch, "mine", "run", "limits = { module_mb = 1 }").refused("over the limit of module_mb = 1");
    play(&scratch, "absent.py", "run", "").refused("absent.py: cannot be read");
    scratch.arena(&["bot", "pack", "mine", "--out", "mine.tar"]).refused("must end in .zip");
}
