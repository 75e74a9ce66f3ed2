//! A source bot's file system.

use super::{caller, play, printed, zip_of};
use crate::support::Scratch;

const TOP: &str = "import importlib, os, pathlib, sqlite3, zipfile
PLAN, TABLE = open('data/plan.txt', 'rb', buffering=0), sqlite3.connect('data/table.db')
PLAN.read(2)
def tried(code):
  try: return eval(code)
  except Exception as error: return type(error).__name__";

/// An expression, and what it gives in every game.
const CASES: [(&str, &str); 23] = [
    ("PLAN.read(3)", "b'cde'"),
    ("PLAN.seek(-1, 2), PLAN.read(), os.pread(PLAN.fileno(), 2, 1)", "(6, b'g', b'bc')"),
    ("TABLE.execute('select max(n) from t').fetchone()", "(7,)"),
    ("sqlite3.connect('data/table.db').execute('select count(*) from t').fetchone()", "(2,)"),
    (
        "TABLE.execute('with s(n) as (select 1 union all select n + 1 from s limit 40) select count(*) from \
         (select distinct zeroblob(100000 + n) from s order by 1)').fetchone()",
        "(40,)",
    ),
    ("open('data/settings.toml').readline().strip()", "seed = 1"),
    ("zipfile.ZipFile('data/ranges.zip').read('early.txt')", "b'QQ+'"),
    ("importlib.import_module('late').WORD", "grüß"),
    ("importlib.import_module('statistics').median([1, 2, 9])", "2"),
    (
        "sorted(os.listdir()), [path.name for path in pathlib.Path(__file__).parent.rglob('*.txt')]",
        "(['bot.py', 'data', 'late.py'], ['plan.txt'])",
    ),
    (
        "os.path.getsize('data/plan.txt'), os.path.isdir('data'), os.path.samefile('bot.py', 'late.py')",
        "(7, True, False)",
    ),
    ("os.listdir('/'), dict(os.environ)", "(['arena', 'bot', 'python'], {})"),
    ("open('../event.toml')", "FileNotFoundError"),
    ("open('/etc/passwd')", "FileNotFoundError"),
    ("open('data')", "IsADirectoryError"),
    ("open('new.txt', 'w')", "OSError"),
    ("open('bot.py', 'r+')", "OSError"),
    ("os.remove('bot.py')", "OSError"),
    ("os.mkdir('new')", "OSError"),
    ("os.makedirs('data', exist_ok=True)", "None"),
    ("TABLE.execute('insert into t values (1)')", "OperationalError"),
    ("os.chdir('data'), open('plan.txt').read()", "(None, 'abcdefg')"),
    ("[open('plan.txt') for _ in range(300)]", "OSError"),
];

#[test]
#[ignore = "needs python"]
fn a_bot_reads_its_own_files_at_any_time_and_nothing_else() {
    let scratch = Scratch::with_tools();
    let codes = CASES.map(|(code, _)| code);
    scratch.write("mine/bot.py", caller(TOP, &format!("for code in {codes:?}: print(tried(code))")));
    scratch.write("mine/late.py", "WORD = 'grüß'");
    scratch.write("mine/data/plan.txt", "abcdefg");
    scratch.write("mine/data/settings.toml", "seed = 1\nbluff = 0.2");
    scratch.write("mine/data/ranges.zip", zip_of(&[("early.txt", "QQ+")]));
    let table = rusqlite::Connection::open(scratch.path("mine/data/table.db")).unwrap();
    table.execute_batch("create table t (n); insert into t values (3), (7)").unwrap();

    play(&scratch, "mine", "run", "limits = { fuel = 2_000_000_000 }").succeeded();
    assert_eq!(printed(&scratch, "run"), CASES.map(|(_, result)| result).repeat(3));
}

#[test]
#[cfg(unix)]
fn a_link_out_of_the_folder_is_followed_only_for_its_author() {
    let scratch = Scratch::new();
    scratch.write("secret.txt", "seed");
    scratch.write("mine/bot.py", caller("", "pass"));
    scratch.shell("ln -s bot.py mine/inside.py; ln -s ../secret.txt mine/notes.txt").succeeded();
    scratch
        .arena(&["bot", "check", "mine"])
        .refused("notes.txt: is a link that leads out of the bot's folder");

    scratch.arena(&["bot", "pack", "mine"]).succeeded();
    let zip = zip::ZipArchive::new(std::fs::File::open(scratch.path("mine/bot.zip")).unwrap()).unwrap();
    assert_eq!(
        zip.file_names().map(Result::unwrap).collect::<Vec<_>>(),
        ["bot.py", "inside.py", "notes.txt"]
    );
}
