//! The rows of `hands.csv` in which an author's bot played, as a download.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use holdem_runner::error::{Error, Result};
use holdem_runner::records::hands::COLUMNS;
use holdem_runner::records::logged_hand::HandRow;
use holdem_runner::records::{Value, write_row};
use holdem_runner::saved::{HandLog, SavedRun};
use tokio::io::AsyncReadExt;

use super::concurrency_limiter::ConcurrencyLimiter;
use super::{HttpError, Shared};

/// Each waits in a temporary file, so that a slow reader holds no thread.
const MAX_DOWNLOADS: usize = 16;
const CHUNK_BYTES: usize = 64 << 10;
/// What a challenge's download has. A new column of the log stays out until it is known to be safe.
const SEEN_COLUMNS: [&str; 19] = [
    "hand_id",
    "game",
    "table",
    "round",
    "betting",
    "small_blind",
    "big_blind",
    "ante",
    "big_blind_ante",
    "dead_small_blind",
    "seats",
    "players",
    "stacks_before",
    "hole_cards",
    "board",
    "actions",
    "shown",
    "pot",
    "stacks_after",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cards {
    All,
    /// Without deal seeds, and with `????` for each hole that the bot was not shown.
    AsSeen,
}

pub(super) fn limiter() -> ConcurrencyLimiter<String> {
    ConcurrencyLimiter::new(2, MAX_DOWNLOADS)
}

/// It reads the whole log, so call it off the threads that take requests.
pub(super) fn reply(
    shared: &Shared,
    author: String,
    (run, entrant): (SavedRun, usize),
    cards: Cards,
    file_stem: &str,
) -> Result<Response, HttpError> {
    let busy =
        |_| HttpError::too_many("too many downloads are under way; try again soon", Duration::from_secs(10));
    let permit = shared.downloads.take(author).map_err(busy)?;
    let file = tokio::fs::File::from(write(&run, entrant, cards)?);
    let chunks = futures_util::stream::try_unfold((file, permit), |(mut file, permit)| async {
        let mut chunk = Vec::with_capacity(CHUNK_BYTES);
        file.read_buf(&mut chunk).await.map(|read| (read > 0).then_some((chunk, (file, permit))))
    });
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{file_stem}-hands.csv\"")),
    ];
    Ok((headers, Body::from_stream(chunks)).into_response())
}

fn write(run: &SavedRun, entrant: usize, cards: Cards) -> Result<File> {
    let failed =
        |cause| Error::host(format_args!("a download cannot be kept in the temporary folder: {cause}"));
    let mut file = BufWriter::new(tempfile::tempfile().map_err(failed)?);
    let mut add = |cells: &mut dyn Iterator<Item = &str>| {
        let mut line = Vec::new();
        write_row(&Vec::from_iter(cells.map(Value::Text)), &mut line);
        file.write_all(&line).map_err(failed)
    };
    let is_kept = COLUMNS.map(|column| cards == Cards::All || SEEN_COLUMNS.contains(&column));
    let kept = || (0..COLUMNS.len()).filter(|&index| is_kept[index]);
    add(&mut kept().map(|index| COLUMNS[index]))?;
    HandLog::require(run, 1)?.each_row(run.games(), |_, row| {
        if let Some(player) = row.entrants(run.entrant_index())?.iter().position(|&seated| seated == entrant)
        {
            let holes = (cards == Cards::AsSeen).then(|| holes_seen_by(player, &row)).transpose()?;
            let cell = |index: usize| {
                holes.as_deref().filter(|_| COLUMNS[index] == "hole_cards").unwrap_or(row.cell(index).text())
            };
            add(&mut kept().map(cell))?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let mut file = file.into_inner().map_err(|cause| failed(cause.into_error()))?;
    file.rewind().map(|()| file).map_err(failed)
}

fn holes_seen_by(player: usize, row: &HandRow<'_>) -> Result<String> {
    let shown = row.shown()?;
    let holes = row.hole_texts().enumerate();
    let seen =
        holes.map(|(other, hole)| if other == player || shown.contains(&other) { hole } else { "????" });
    Ok(Vec::from_iter(seen).join("|"))
}
