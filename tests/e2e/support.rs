//! Running the arena in a scratch folder, and reading what it leaves.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const ARENA: &str = env!("CARGO_BIN_EXE_test-arena");

pub type Row = BTreeMap<String, String>;

/// A change to the text of a file.
pub type Edit<'a> = &'a dyn Fn(String) -> String;

/// A working folder, and a cache of compiled modules unless it uses the one with the tools.
pub struct Scratch(TempDir, Option<TempDir>);

pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn figures<const N: usize>(object: &serde_json::Value, fields: [&str; N]) -> [f64; N] {
    fields.map(|field| object[field].as_f64().unwrap_or_else(|| panic!("no {field} in {object}")))
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A file of the `shared` folder beside the repository.
pub fn shared(name: &str) -> PathBuf {
    let path = repository().join("../shared").join(name);
    assert!(path.exists(), "this test needs ../shared/{name}");
    path
}

/// The Python that `tests/run` has set up, with the packages that the test's `ignore` mark names.
pub fn python() -> Command {
    let fallback = repository().join("target/test-tools/python/bin/python");
    let path = std::env::var_os("TEST_PYTHON").map_or(fallback, PathBuf::from);
    assert!(path.exists(), "run tests/run once: it installs the tools that this test needs");
    Command::new(path)
}

/// The cache in which build tools are installed once for all tests.
pub fn tools_cache() -> PathBuf {
    let fallback = repository().join("target/test-tools/arena-cache");
    std::env::var_os("TEST_ARENA_CACHE").map_or(fallback, PathBuf::from)
}

/// Puts a Rust that builds Wasm first on the path, if `tests/run` had to install one.
pub fn with_wasm_rust(command: &mut Command) -> &mut Command {
    if let Ok(toolchain) = std::env::var("WASM_RUST_BIN") {
        command.env("PATH", format!("{toolchain}:{}", std::env::var("PATH").unwrap()));
    }
    command
}

pub fn finish(command: &mut Command) -> Finished {
    command.output().unwrap().into()
}

impl Drop for Scratch {
    /// `cargo test` needs only Rust, and installing the sandbox's Python for one test alone would be slow.
    fn drop(&mut self) {
        let tools = self.1.iter().flat_map(|cache| cache.path().join("tools").read_dir()).flatten();
        let has_installed = tools.flatten().any(|tool| tool.path().join("interpreter.wasm").exists());
        assert!(!has_installed || std::thread::panicking(), "this test needs Scratch::with_tools");
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap(), Some(TempDir::new().unwrap()))
    }

    /// Its commands share the cache in which the sandbox's Python is installed once.
    pub fn with_tools() -> Self {
        Self(TempDir::new().unwrap(), None)
    }

    pub fn cache(&self) -> PathBuf {
        self.1.as_ref().map_or_else(tools_cache, |own| own.path().into())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn edit(&self, name: &str, change: impl FnOnce(String) -> String) {
        self.write(name, change(self.read(name)));
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(ARENA);
        command.current_dir(self.0.path()).env("ARENA_CACHE", self.cache()).args(arguments);
        command
    }

    pub fn arena(&self, arguments: &[&str]) -> Finished {
        finish(&mut self.command(arguments))
    }

    /// Plays `bot`, as `mine`, in three cash games against `random`. `settings` are more lines for the event.
    pub fn play_random(&self, bot: &str, hands_per_game: u32, out: &str, settings: &str) -> Finished {
        let entrants = format!("entrants = [{{ name = 'mine', bot = '{bot}' }}, {{ bot = 'random' }}]");
        self.write(
            "event.toml",
            format!("format = 'cash'\ngames = 3\nhands_per_game = {hands_per_game}\n{entrants}\n{settings}"),
        );
        self.arena(&["run", "event.toml", "--seed", "1", "--out", out])
    }

    /// Runs a shell script in which `$ARENA` is the command.
    pub fn shell(&self, script: &str) -> Finished {
        finish(
            Command::new("bash")
                .current_dir(self.0.path())
                .env("ARENA", ARENA)
                .env("ARENA_CACHE", self.cache())
                .args(["-c", script]),
        )
    }

    /// Plays `event` from a fixed seed into the folder `out`.
    pub fn run(&self, out: &str, event: &str, flags: &[&str]) -> Finished {
        self.write("event.toml", event);
        let seed: &[&str] = if flags.contains(&"--seed") { &[] } else { &["--seed", "test"] };
        self.arena(&[&["run", "event.toml", "--out", out], seed, flags].concat()).succeeded()
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Every file under `folder`, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                let inner = self.files(&format!("{folder}/{name}"));
                files.extend(inner.into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
            } else {
                files.insert(name, fs::read(entry.path()).unwrap());
            }
        }
        files
    }

    /// Makes `to` a copy of the folder `from`, in place of whatever it was.
    pub fn copy(&self, from: &str, to: &str) {
        let _ = fs::remove_dir_all(self.path(to));
        self.files(from).into_iter().for_each(|(name, bytes)| self.write(&format!("{to}/{name}"), bytes));
    }

    /// Rewrites a CSV file. The header is the first of the rows that `change` gets.
    pub fn edit_rows(&self, name: &str, change: impl FnOnce(&mut Vec<Vec<String>>)) {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(self.path(name)).unwrap();
        let mut rows = reader.deserialize().map(Result::unwrap).collect();
        change(&mut rows);
        let mut writer = csv::Writer::from_path(self.path(name)).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
    }

    /// The files that are not the same in two folders.
    pub fn differences(&self, first: &str, second: &str) -> Vec<String> {
        let (first, second) = (self.files(first), self.files(second));
        let names: std::collections::BTreeSet<_> = first.keys().chain(second.keys()).collect();
        names.into_iter().filter(|&name| first.get(name) != second.get(name)).cloned().collect()
    }
}

impl Finished {
    #[track_caller]
    pub fn exited(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        self.exited(0)
    }

    /// Bad input: status 2, nothing on stdout, and a message with `cause` in it.
    #[track_caller]
    pub fn refused(self, cause: &str) {
        assert!(
            self.stderr.contains(cause) && self.stdout.is_empty(),
            "expected {cause:?} in: {}",
            self.stderr
        );
        self.exited(2);
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

pub fn items<'a>(row: &'a Row, column: &str) -> Vec<&'a str> {
    row[column].split('|').filter(|item| !item.is_empty()).collect()
}

/// A tournament with rising blinds, in which bots fault, log and run as Wasm.
pub const LIVELY_TOURNAMENT: &str = r#"
seats = 6
games = 24
hands_per_level = 5
payouts = [50, 30, 20]
levels = [
  { small_blind = 10, big_blind = 20 },
  { small_blind = 40, big_blind = 80, ante = 5 },
  { small_blind = 200, big_blind = 400, big_blind_ante = 400 },
]
entrants = [
  { bot = "textbook", copies = 5 },
  { bot = "nibbler", copies = 3 },
  { bot = "unruly", copies = 3 },
  { bot = "rock", name = "Åse's \"rock\", v2" },
  { bot = "random", stack = 333 },
  { bot = "fold" },
]
"#;

/// Duplicate cash with line-ups, in which bots fault and log.
pub const LIVELY_CASH: &str = r#"
format = "cash"
betting = "pot-limit"
duplicate = true
seats = 3
games = 24
hands_per_game = 20
entrants = [{ bot = "textbook" }, { bot = "unruly", copies = 2 }, { bot = "random" }, { bot = "nibbler", stack = 77 }]
"#;

/// Tournaments full of short stacks, side pots and dead blinds. `antes` goes into each level.
pub fn rough_tournament(betting: &str, seats: usize, antes: &str) -> String {
    let stacks = [1, 2, 3, 5, 7, 9, 11, 14, 19, 25, 33, 47, 60, 85, 120, 120, 170, 260, 400];
    let bots = ["nibbler", "random", "nibbler", "textbook", "call", "unruly", "all-in"].into_iter().cycle();
    let entrant =
        |(index, (stack, bot))| format!("{{ name = 'p{index}', bot = '{bot}', stack = {stack} }}, ");
    let entrants: String = stacks.into_iter().zip(bots).enumerate().map(entrant).collect();
    let levels = [(3, 6), (5, 11), (20, 40), (50, 50)]
        .map(|(small, big)| format!("{{ small_blind = {small}, big_blind = {big}, {antes} }}"));
    format!(
        "betting = '{betting}'\nseats = {seats}\ngames = 25\nhands_per_level = 8\npayouts = [50, 30, 12.5, 7.5]\n\
         levels = [{}]\nentrants = [{entrants}]",
        levels.join(", ")
    )
}

pub const BETTINGS: [&str; 3] = ["no-limit", "pot-limit", "fixed-limit"];
pub const ANTES: [&str; 4] = ["ante = 0", "ante = 2", "big_blind_ante = 6", "ante = 1, big_blind_ante = 5"];
