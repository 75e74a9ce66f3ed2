use std::fs;

use super::*;

const TWO: &str = "entrants = [{ bot = 'call' }, { bot = 'fold' }]";

fn with_two(settings: &str) -> Result<Event> {
    Event::from_toml(&format!("{settings}\n{TWO}"))
}

fn names(event: &Event) -> Vec<&str> {
    event.entrants().iter().map(|entrant| &*entrant.name).collect()
}

#[test]
fn the_defaults_are_the_classic_home_game() {
    let event = with_two("").unwrap();
    let GameRules::Tournament(rules) = event.rules() else { panic!("not a tournament") };
    assert_eq!(
        (event.structure(), event.config().seats(), event.games(), event.seed()),
        (Structure::NoLimit, 9, 1, None)
    );
    assert_eq!(
        (event.entrants()[0].stack, rules.levels[rules.level_index(99_999)].big_blind, rules.max_rounds),
        (Chips(1_000), Chips(20), 100_000)
    );
    assert_eq!(event.config().prizes().map(|prize| prize.points()).collect::<Vec<_>>(), [100.0, 0.0]);
    assert_eq!(
        event.limits(),
        Limits {
            fuel: 200_000_000,
            fuel_per_hand: None,
            has_argv0: true,
            query_version: 2,
            memory_mb: 128,
            module_mb: 64,
            log_mb: 1,
            clock: std::time::Duration::from_secs(30)
        }
    );

    let cash = with_two("format = 'cash'").unwrap();
    let GameRules::Cash(rules) = cash.rules() else { panic!("not cash") };
    assert_eq!((cash.games(), rules.hands_per_game, rules.duplicate), (100, 100, false));
}

#[test]
fn values_read_as_people_type_them() {
    for betting in ["Pot-Limit", "pot_limit", " POT LIMIT ", "potlimit"] {
        assert_eq!(with_two(&format!("betting = '{betting}'")).unwrap().structure(), Structure::PotLimit);
    }
    for stack in ["2000", "2_000", "2000.0", "2e3", "'2000'"] {
        assert_eq!(with_two(&format!("stack = {stack}")).unwrap().entrants()[1].stack, Chips(2_000));
    }
    for (seed, text) in [
        ("42", "42"),
        ("'42'", "42"),
        ("+4_2", "42"),
        ("-7", "-7"),
        ("18446744073709551616", "18446744073709551616"),
    ] {
        assert_eq!(with_two(&format!("seed = {seed}")).unwrap().seed().unwrap().as_str(), text);
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let text = "seats = 6\n[[entrants]]\nname = \"Åse's bot\"\nbot = 'call'\n[[entrants]]\nbot = 'random'\ncopies = 2\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), text.replace('\n', "\r").into(), windows.into_bytes(), utf16] {
        fs::write(folder.path().join("event.toml"), bytes).unwrap();
        let event = Event::from_file(folder.path().join("event.toml")).unwrap();
        assert_eq!((event.config().seats(), names(&event)), (6, vec!["Åse's bot", "random-1", "random-2"]));
    }
    fs::write(folder.path().join("event.toml"), b"seats = 6\nname = '\xc5se'").unwrap();
    let message = Event::from_file(folder.path().join("event.toml")).unwrap_err().to_string();
    assert!(message.contains("event.toml, line 2: this line is not UTF-8"), "{message}");
}

#[test]
fn a_glob_starts_from_the_file_and_is_sorted() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("night [1]");
    fs::create_dir_all(folder.join("bots/folder.wasm")).unwrap();
    for name in ["b.wasm", "a.wasm", "._a.wasm", "notes.txt", "c[2].wasm"] {
        fs::write(folder.join("bots").join(name), "").unwrap();
    }
    let text = r"entrants = [{ bot = 'bots/*.wasm' }, { bot = 'bots\c[2].wasm', name = 'again' }]";
    fs::write(folder.join("event.toml"), text).unwrap();
    let event = Event::from_file(folder.join("event.toml")).unwrap();
    assert_eq!(names(&event), ["a", "b", "c[2]", "again"]);
    assert_eq!(event.entrants()[3].bot, BotSource::Module(folder.join("bots/c[2].wasm")));
}

#[test]
fn bots_with_the_same_file_name_are_named_by_folder() {
    let root = tempfile::tempdir().unwrap();
    for name in ["in/ann", "in/bo", "in/call", "old/ann", "src/cy/build", "src/di/build", "odd/=1", "odd/a|b"]
    {
        fs::create_dir_all(root.path().join(name)).unwrap();
        fs::write(root.path().join(name).join("bot.wasm"), "").unwrap();
    }
    let read = |entrants: &str| {
        fs::write(root.path().join("event.toml"), format!("entrants = [{entrants}]")).unwrap();
        Event::from_file(root.path().join("event.toml")).map(|event| names(&event).join(" "))
    };
    for (entrants, expected) in [
        ("{ bot = 'in/*/bot.wasm' }", "ann bo call"),
        ("{ bot = 'in/*/bot.wasm' }, { bot = 'call' }", "ann bo call-2 call"),
        ("{ bot = 'in/[ab]*/bot.wasm', copies = 2 }", "ann-1 ann-2 bo-1 bo-2"),
        ("{ bot = 'in/*/bot.wasm' }, { bot = 'old/ann/bot.wasm' }", "ann bo call ann-2"),
        ("{ bot = '*/ann/bot.wasm' }", "in old"),
        ("{ bot = 'src/*/build/bot.wasm' }", "cy di"),
        ("{ bot = 'odd/*/bot.wasm' }", "bot bot-2"),
        ("{ bot = './bot.wasm' }, { bot = 'in/bo/bot.wasm' }", "bot bo"),
        ("{ command = 'python3 ann/bot.py' }, { command = 'python3 bo/bot.py' }", "ann bo"),
        // Names that do not clash stay as they are.
        ("{ bot = 'old/*/bot.wasm' }, { bot = 'call' }", "bot call"),
        ("{ bot = 'in/ann/bot.wasm', copies = 2 }, { bot = 'in/bo/bot.wasm' }", "bot-1 bot-2 bot"),
    ] {
        assert_eq!(read(entrants).unwrap(), expected, "{entrants}");
    }
    let twice = read("{ bot = 'in/*/bot.wasm' }, { bot = 'in/bo/bot.wasm' }").unwrap_err().to_string();
    assert!(twice.contains("the name \"bo\" is used twice"), "{twice}");
}

#[test]
fn a_bad_setting_is_named_with_its_line_and_fix() {
    for (settings, expected) in [
        ("\nstakc = 5", "line 2: an event has no key `stakc`; did you mean `stack`?"),
        ("big_blind = 50", "it belongs in a level"),
        ("levels = [{ small_blind = 1, bigblind = 2 }]", "did you mean `big_blind`?"),
        ("levels = [{ small_blind = 0, big_blind = 0 }]", "`big_blind` must be a whole number from 1 to"),
        ("levels = [{ small_blind = 0, big_blind = 2 }]", "`small_blind` must be a whole number from 1 to"),
        (
            "levels = [{ small_blind = 3, big_blind = 2 }]",
            "`small_blind` must be at most the `big_blind` of 2, not 3",
        ),
        ("levels = [{ big_blind = 2 }]", "a level needs `small_blind`"),
        ("levels = []", "`levels` needs at least one level"),
        ("levels = [[10, 20]]", "`levels` must be written with keys"),
        ("seats = 10", "`seats` must be a whole number from 2 to 9, not 10"),
        ("seats = 'six'", "`seats` must be a whole number"),
        ("stack = '1.000'", "`stack` must be a whole number"),
        ("seats = true", "`seats` must be a whole number"),
        ("stack = 10.5", "`stack` must be a whole number"),
        ("stack = 1,000", "write a number as 1000 or 1_000"),
        ("stack = 500_000_000_000_001", "1,000,000,000,000,002 chips in play"),
        ("games = -1", "`games` must be a whole number"),
        ("betting = 'limit'", "use one of no-limit, pot-limit, fixed-limit"),
        ("betting = no-limit", "put text in quotes"),
        ("seed = 12f8bc4c", "put text in quotes"),
        ("duplicate = True", "in lower case"),
        ("payouts = [0, 0, 100]", "`payouts` pays nothing to the first 2 places"),
        ("name = “Friday”", "use straight quotes"),
        ("name = \"a\\u001b[2J\"", "printable characters"),
        ("seed = 1.5", "`seed` must be text in quotes or a whole number"),
        ("seed = ''", "a seed is 1 to 1000 printable characters"),
        ("payouts = [50, -1]", "`payouts` must be numbers from 0"),
        ("payouts = [nan]", "`payouts` must be numbers from 0"),
        ("payouts = []", "`payouts` pays nothing"),
        ("duplicate = true", "`duplicate` works only in cash games"),
        (
            "format = 'cash'\nlevels = [{ small_blind = 1, big_blind = 2 }, { small_blind = 2, big_blind = 4 }]",
            "a cash game has one",
        ),
        ("limits = { fuel = 0 }", "`fuel` must be a whole number from 1"),
        ("seats = 2\nseats = 3", "line 2: duplicate key"),
    ] {
        let message = with_two(settings).unwrap_err().to_string();
        assert!(message.contains(expected), "{settings}: {message}");
    }
}

#[test]
fn a_bad_entrant_is_named_with_its_line_and_fix() {
    for (entrant, expected) in [
        ("bot = 'call'", "line 4: the name \"call\" is used twice (first on line 2)"),
        ("name = 'x'", "line 3: an entrant needs `bot`"),
        (
            "bot = 'fold'\ngames = 5",
            "line 5: an entrant has no key `games`; it is a setting of the event, so move it above",
        ),
        ("bot = 'fold'\ncopies = 0", "`copies` must be a whole number from 1"),
        ("bot = 'fold'\ncopies = 10000", "at most 10,000 entrants"),
        ("bot = 'nowhere/*.wasm'", "line 4: `bot` matches no file"),
        ("bot = \"bots\\mine.wasm\"", "write paths with /"),
        ("bot = 'fold'\nname = 'a|b'", "line 5: the name \"a|b\" may not contain |"),
        ("bot = 'fold'\nname = ' =SUM(A1)'", "formula"),
        ("bot = 'fold'\nname = 'call\u{200b}'", "may contain only printable"),
        ("bot = 'fold'\nname = '\u{200d}'", "may contain only printable"),
        ("bot = 'fold'\nname = ' '", "1 to 40 characters"),
        ("bot = 'fold'\nname = 'abcdefghijabcdefghijabcdefghijabcdefghi'\ncopies = 2", "1 to 40 characters"),
        ("bot = 'fold'\nname = \"a\\u001bb\"", "the name \"a\\u{1b}b\" may contain only printable"),
    ] {
        let message = Event::from_toml(&format!("[[entrants]]\nbot = 'call'\n[[entrants]]\n{entrant}"))
            .unwrap_err()
            .to_string();
        assert!(message.contains(expected), "{entrant}: {message}");
    }
    for text in ["", "[[entrants]]\nbot = 'call'"] {
        assert!(Event::from_toml(text).unwrap_err().to_string().contains("at least 2"));
    }
}

#[test]
fn limits_are_reached_but_not_passed() {
    let crowd = Event::from_toml("stack = 100_000_000_000\nentrants = [{ bot = 'call', copies = 10_000 }]");
    assert_eq!(crowd.unwrap().entrants().len(), 10_000);
    let padded = |len: usize| Event::from_toml(&format!("{TWO}\n#{}", "x".repeat(len - TWO.len() - 2)));
    assert!(padded(4 << 20).is_ok());
    assert!(padded((4 << 20) + 1).unwrap_err().to_string().contains("4 MiB"));
}

#[test]
fn a_key_without_effect_gets_a_warning() {
    assert_eq!(with_two("betting = 'fixed-limit'\nraise_cap = 3").unwrap().warnings(), [""; 0]);
    assert!(
        with_two("payouts = [5, 3, 2]").unwrap().warnings()[0]
            .contains("3 places, but there are only 2 entrants")
    );
    let event = with_two("seats = 2\nhands_per_game = 50").unwrap();
    assert_eq!(
        event.warnings(),
        ["line 2: `hands_per_game` has no effect: it is only for cash games (format = \"cash\")"]
    );
}

#[test]
fn an_event_that_is_built_in_code_is_checked_like_a_file() {
    let two = || {
        Event::builder(holdem_engine::CashRules::default()).entrant("a", "call").entrant("b", "cmd:sh bot")
    };
    let built = two().stack(Chips(50)).seats(2).build().unwrap();
    let text = "format = 'cash'\nstack = 50\nseats = 2\nentrants = [{ bot = 'call' }, { bot = 'fold' }]";
    assert_eq!(built.config(), Event::from_toml(text).unwrap().config());
    assert!(built.forbid_commands().is_err());
    for (builder, problem) in [
        (two().entrant(" a ", "fold"), "used twice"),
        (two().entrant("=1", "fold"), "formula"),
        (two().seats(10), "`seats`"),
        (two().games(0), "number of games"),
        (two().fuel(0), "`fuel`"),
        (two().name("\u{1b}"), "`name`"),
    ] {
        let error = builder.build().unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}
