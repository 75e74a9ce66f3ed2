//! A report against the run that it is of, and a league's site on a busy night.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::measure::{Arena, measure, medians_by};
use crate::{judge, six};

const READERS: usize = 50;
const UPLOADS: usize = 10;
/// Between one reader's pages. Without it the readers would fill both cores even on an idle site.
const PAUSE: Duration = Duration::from_millis(100);
const LEAST_SPELL: Duration = Duration::from_secs(15);
const PAGES: [&str; 7] = [
    "index.html",
    "bots/3.html",
    "nights/1/index.html",
    "nights/1/bots/3.html",
    "nights/1/hands/g7t1h3.html",
    "api/v1/standings",
    "api/v1/nights/2",
];
const EVENT: &str = "games = 200\nhands_per_level = 20\n\
    levels = [{ small_blind = 10, big_blind = 20 }, { small_blind = 50, big_blind = 100 }, { small_blind = 500, big_blind = 1000 }]\n";

/// Killed when it is dropped.
struct Running(Child);

/// Both use every core, as they do by default.
pub fn report(arena: &Arena) -> Result<()> {
    let threads = thread::available_parallelism()?.get();
    let house = fs::read_to_string("tournaments/default.toml")?;
    for (what, event) in
        [("the built-in event", house), ("10,000,000 hands of six callers", six("call", 10_000_000))]
    {
        let (_, folder) = arena.run_on(threads, &event, &[])?;
        let [played, reported] = medians_by(
            |cost| cost.wall_seconds,
            [&|| Ok(arena.run_on(threads, &event, &[])?.0), &|| {
                arena.report(folder.path(), &["report", "run", "--out", "site"])
            }],
        )?;
        let bytes = json(arena, folder.path(), &["report", "run", "--out", "site"])?["bytes"]
            .as_f64()
            .context("no bytes")?;
        println!(
            "  {what}: played in {:.2} s, reported in {:.2} s and {:.0} MiB, as {:.2} MB",
            played.wall_seconds,
            reported.wall_seconds,
            reported.peak_mib,
            bytes / 1e6
        );
        let ratio = reported.wall_seconds / played.wall_seconds;
        judge("time to report, against time to play", ratio, "at most 1", ratio <= 1.0);
    }
    Ok(())
}

pub fn serve(arena: &Arena) -> Result<()> {
    let scratch = TempDir::new()?;
    let league = |arguments: &[&str]| json(arena, scratch.path(), &[&["league"], arguments].concat());
    fs::write(scratch.path().join("event.toml"), EVENT)?;
    league(&["init", "club", "--event", "event.toml"])?;
    for number in 0..30 {
        league(&[
            "submit",
            "club",
            ["textbook", "rock", "random"][number % 3],
            "--name",
            &format!("bot-{number}"),
        ])?;
    }
    league(&["night", "club"])?;
    let tokens = (0..UPLOADS).map(|author| league(&["invite", "club", "--author", &author.to_string()]));
    let tokens: Vec<Value> = tokens.collect::<Result<_>>()?;
    fs::write(scratch.path().join("club/event.toml"), EVENT.replace("games = 200", "games = 10000000"))?;

    let start = |arguments: &[&str]| {
        let mut command = Command::new(&arena.0);
        command.current_dir(scratch.path()).env("ARENA_CACHE", scratch.path().join("cache")).args(arguments);
        command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map(Running)
    };
    // All the readers have one address.
    let (mut server, mut line) =
        (start(&["serve", "club", "--port", "0", "--json", "--requests-per-second", "1000"])?, String::new());
    BufReader::new(server.0.stdout.take().context("no stdout")?).read_line(&mut line)?;
    let url = serde_json::from_str::<Value>(&line)?["url"].as_str().context("no address")?.to_owned();
    PAGES.iter().try_for_each(|page| fetch(&agent(), &url, page).map(drop))?;

    let idle = read_during(&url, || Ok(()))?;
    let mut night = start(&["league", "night", "club"])?;
    let busy = read_during(&url, || {
        thread::sleep(Duration::from_secs(2));
        thread::scope(|scope| {
            let url = &url;
            let uploads: Vec<_> = (0..)
                .zip(&tokens)
                .map(|(author, token)| scope.spawn(move || upload(url, token, author)))
                .collect();
            uploads.into_iter().try_for_each(|upload| upload.join().expect("an upload does not panic"))
        })
    })?;
    ensure!(night.0.try_wait()?.is_none(), "the night ended before the readers did");

    let slowest = |times: &[f64]| times[times.len() * 99 / 100];
    for (what, times) in [("idle", &idle), ("in a night on every core, with ten uploads", &busy)] {
        let (count, median) = (times.len(), times[times.len() / 2]);
        println!(
            "  {what}: {count} pages, no errors, median {median:.2} ms, slowest 1% from {:.2} ms",
            slowest(times)
        );
    }
    let ratio = slowest(&busy) / slowest(&idle);
    judge("slowest 1% of pages, busy against idle", ratio, "at most 10", ratio <= 10.0);
    Ok(())
}

/// The sorted times of all the pages that the readers fetch while `work` goes on, in ms. Any error is one.
fn read_during(url: &str, work: impl FnOnce() -> Result<()>) -> Result<Vec<f64>> {
    let (is_over, started) = (&AtomicBool::new(false), Instant::now());
    let read = move |reader: usize| {
        thread::sleep(PAUSE.mul_f64(reader as f64 / READERS as f64));
        let (agent, pages) = (agent(), PAGES.iter().cycle().skip(reader));
        let timed = |page: &&str| fetch(&agent, url, page).inspect(|_| thread::sleep(PAUSE));
        pages.take_while(|_| !is_over.load(Ordering::Relaxed)).map(timed).collect::<Result<Vec<f64>>>()
    };
    thread::scope(|scope| {
        let readers: Vec<_> = (0..READERS).map(|reader| scope.spawn(move || read(reader))).collect();
        let worked = work();
        thread::sleep(LEAST_SPELL.saturating_sub(started.elapsed()));
        is_over.store(true, Ordering::Relaxed);
        let times = readers.into_iter().map(|reader| reader.join().expect("a reader does not panic"));
        let mut times = times.collect::<Result<Vec<_>>>()?.concat();
        times.sort_by(f64::total_cmp);
        worked.map(|()| times)
    })
}

fn fetch(agent: &ureq::Agent, url: &str, page: &str) -> Result<f64> {
    let started = Instant::now();
    agent.get(format!("{url}{page}")).call().with_context(|| page.to_owned())?.body_mut().read_to_vec()?;
    Ok(1e3 * started.elapsed().as_secs_f64())
}

fn upload(url: &str, invitation: &Value, author: u8) -> Result<()> {
    // A custom section makes it a module that has not been compiled yet.
    let module = [&fs::read("bots/rock/rock.wasm")?[..], &[0, 3, 1, b'x', author]].concat();
    let token = format!("Bearer {}", invitation["token"].as_str().context("no token")?);
    agent().post(format!("{url}api/v1/submissions")).header("Authorization", token).send(&module[..])?;
    Ok(())
}

fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).build().new_agent()
}

fn json(arena: &Arena, folder: &Path, arguments: &[&str]) -> Result<Value> {
    let mut document = Value::Null;
    measure(Command::new(&arena.0).current_dir(folder).args(arguments).arg("--json"), |output| {
        document = serde_json::from_str(output)?;
        Ok(0)
    })?;
    Ok(document)
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
