//! Every command agrees on which folders are empty.

use crate::support::Scratch;

/// Fills `folder` with what operating systems and tools leave there, and returns the files' names.
pub fn add_system_files(scratch: &Scratch, folder: &str) -> [&'static str; 11] {
    let names = [
        ".DS_Store",
        ".git/HEAD",
        "__MACOSX/._bot",
        "Icon\r",
        "Thumbs.db",
        "ehthumbs.db",
        "desktop.ini",
        "Desktop.ini",
        "$RECYCLE.BIN/desktop.ini",
        "System Volume Information/tracking.log",
        "lost+found/#12",
    ];
    names.iter().for_each(|name| scratch.write(&format!("{folder}/{name}"), "kept"));
    names
}

#[test]
fn a_folder_with_only_system_files_is_empty_to_every_command() {
    let scratch = Scratch::new();
    let event = "games = 2\nentrants = [{ bot = 'call' }, { bot = 'all-in' }]";
    scratch.run("run", event, &[]);
    scratch.run("shard", event, &["--shard", "1/1"]);
    scratch.arena(&["league", "init", "league"]).succeeded();
    let commands = [
        "run event.toml --out",
        "compare call fold --hands 200 --out",
        "compare call fold all-in --hands 200 --out",
        "merge shard --out",
        "play call --out",
        "report run --out",
        "league init",
        "league publish league --out",
    ];
    for (number, command) in commands.into_iter().enumerate() {
        let folder = format!("out-{number}");
        let names = add_system_files(&scratch, &folder);
        let line = format!("$ARENA {command} {folder} </dev/null");

        scratch.write(&format!("{folder}/notes.txt"), "mine");
        scratch.shell(&line).refused("choose a new or empty folder");
        std::fs::remove_file(scratch.path(&format!("{folder}/notes.txt"))).unwrap();

        scratch.shell(&line).succeeded();
        let files = scratch.files(&folder);
        assert!(files.len() > names.len() && names.iter().all(|&name| files[name] == b"kept"), "{command}");
    }
    add_system_files(&scratch, "bot");
    scratch.arena(&["bot", "new", "bot", "--lang", "python"]).succeeded();
}
