//! Talking to a child process. Its output is read during every wait, so it can never be stuck on it.

use std::io;
use std::pin::pin;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};

use crate::platform::{GroupChild, Pipe};
use crate::players::fault::Fault;
use crate::players::output_parser::{OutputParser, Stream};
use crate::players::query;

/// Nothing signals that a pipe has been emptied. A prompt bot does it within this time.
const SPIN: Duration = Duration::from_micros(500);
const POLL_INTERVAL: Duration = Duration::from_millis(1);
const LAST_OUTPUT_WAIT: Duration = Duration::from_millis(250);
const CHUNK_BYTES: usize = 16 << 10;
/// A query of this price takes a few milliseconds.
const SHORT_QUERY_FUEL: u64 = 20_000_000;

/// Why a process can play no further.
pub(super) enum Ending {
    Exited(ExitStatus),
    /// It broke its protocol beyond repair.
    Violation(Fault),
    /// The machine's failure.
    Unwatched(io::Error),
}

pub(super) struct ProcessInput {
    stdin: ChildStdin,
    /// Whether the `{` that starts the next line has been written.
    line_is_open: bool,
}

pub(super) struct ProcessOutput {
    pub child: GroupChild,
    pub output: OutputParser,
    stdout: PipeReader<ChildStdout>,
    stderr: PipeReader<ChildStderr>,
}

struct PipeReader<R> {
    pipe: R,
    is_open: bool,
    chunk: Box<[u8]>,
}

/// `child` must have all three streams piped.
pub(super) fn attach(mut child: GroupChild, output: OutputParser) -> (ProcessInput, ProcessOutput) {
    let (stdin, stdout, stderr) = child.take_pipes().expect("the streams are piped");
    let input = ProcessInput { stdin, line_is_open: false };
    let (stdout, stderr) = (PipeReader::new(stdout), PipeReader::new(stderr));
    (input, ProcessOutput { child, output, stdout, stderr })
}

impl ProcessInput {
    /// Writes a message, and answers queries until there is a reply if one is wanted.
    pub async fn exchange(
        &mut self,
        line: &[u8],
        wants_reply: bool,
        output: &mut ProcessOutput,
    ) -> Result<(), Ending> {
        output.output.listen(wants_reply);
        self.write_line(line, output).await?;
        while wants_reply && output.output.reply().is_none() {
            if !self.answer_a_query(output).await? {
                output.listen().await?;
            }
        }
        if wants_reply {
            output.drain().await;
        }
        Ok(())
    }

    /// Waits until the bot reads again, as a Wasm bot's turn lasts until it does.
    ///
    /// A bot that takes the first byte of the next line has finished with the last. So a second
    /// reply is never taken for the next one, and a crash between decisions costs no hand.
    pub async fn catch_up(&mut self, output: &mut ProcessOutput) -> Result<(), Ending> {
        while !self.line_is_open {
            self.until_read(output).await?;
            self.write(b"{", output).await?;
            self.line_is_open = true;
            self.until_read(output).await?;
            output.drain().await;
            output.output.end_lines();
            self.answer_a_query(output).await?;
        }
        Ok(())
    }

    /// Answers one open query. Returns false if there was none.
    async fn answer_a_query(&mut self, output: &mut ProcessOutput) -> Result<bool, Ending> {
        let Some(query) = output.output.next_query() else { return Ok(false) };
        let answer = answer(query).await;
        // There may be many queries, and the clock is looked at only between waits.
        tokio::task::yield_now().await;
        self.write_line((answer + "\n").as_bytes(), output).await.map(|()| true)
    }

    async fn write_line(&mut self, line: &[u8], output: &mut ProcessOutput) -> Result<(), Ending> {
        let written = std::mem::take(&mut self.line_is_open).into();
        self.write(&line[written..], output).await
    }

    async fn write(&mut self, mut bytes: &[u8], output: &mut ProcessOutput) -> Result<(), Ending> {
        while !bytes.is_empty() {
            tokio::select! {
                biased;
                written = self.stdin.write(bytes) => match written {
                    Ok(len) => bytes = &bytes[len..],
                    // It has closed its input, so either it exits or its time runs out.
                    Err(_) => return Err(output.until_exit().await),
                },
                heard = output.listen() => heard?,
            }
        }
        Ok(())
    }

    async fn until_read(&self, output: &mut ProcessOutput) -> Result<(), Ending> {
        let started = Instant::now();
        while self.stdin.unread().is_some_and(|bytes| bytes > 0) {
            if started.elapsed() < SPIN {
                std::thread::yield_now();
            } else if let Ok(heard) = tokio::time::timeout(POLL_INTERVAL, output.listen()).await {
                heard?;
            }
        }
        Ok(())
    }
}

/// A long query gets another thread, so that the bot's clock and Ctrl-C can end the wait, and the work with it.
async fn answer(query: Vec<u8>) -> String {
    let mut left = SHORT_QUERY_FUEL;
    if let Ok(answer) = query::answer(&query, |fuel| left.checked_sub(fuel).map(|rest| left = rest).ok_or(()))
    {
        return answer;
    }
    let waiting = Arc::new(());
    let waiter = Arc::downgrade(&waiting);
    let work = move || query::answer(&query, |_| waiter.upgrade().map(drop).ok_or(()));
    let answer = tokio::task::spawn_blocking(work).await.expect("no query panics");
    answer.expect("the work stops only when nobody waits")
}

impl ProcessOutput {
    pub async fn until_exit(&mut self) -> Ending {
        loop {
            if let Err(exited) = self.listen().await {
                return exited;
            }
        }
    }

    /// As [`Self::until_exit`], but a script that succeeds may leave a program running, which has its streams.
    pub async fn until_gone(&mut self) -> Ending {
        let ending = self.until_exit().await;
        if matches!(ending, Ending::Exited(status) if status.success()) {
            self.until_closed().await;
        }
        ending
    }

    /// Takes the output until `work` is done, whether the process exits or not.
    pub async fn reading_during<T>(&mut self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        tokio::select! {
            biased;
            done = &mut work => done,
            () = self.until_closed() => work.await,
        }
    }

    async fn until_closed(&mut self) {
        loop {
            tokio::select! {
                bytes = self.stdout.read(), if self.stdout.is_open => self.output.write(Stream::Protocol, bytes),
                bytes = self.stderr.read(), if self.stderr.is_open => self.output.write(Stream::Log, bytes),
                else => return,
            }
        }
    }

    /// Takes the next piece of output. Nothing is lost if the wait is given up.
    async fn listen(&mut self) -> Result<(), Ending> {
        tokio::select! {
            bytes = self.stdout.read(), if self.stdout.is_open => self.output.write(Stream::Protocol, bytes),
            bytes = self.stderr.read(), if self.stderr.is_open => self.output.write(Stream::Log, bytes),
            status = self.child.wait() => {
                self.drain_after_exit().await;
                return Err(status.map_or_else(Ending::Unwatched, Ending::Exited));
            }
        }
        Ok(())
    }

    /// Where a pipe's bytes cannot be counted, this reads to the end, unless another process keeps it open.
    async fn drain_after_exit(&mut self) {
        if self.stdout.pipe.unread().is_none() {
            let _ = tokio::time::timeout(LAST_OUTPUT_WAIT, self.until_closed()).await;
        }
        self.drain().await;
    }

    /// Takes what has been written so far. A dying program's reason is on stderr, so that is last.
    pub async fn drain(&mut self) {
        self.stdout.drain(Stream::Protocol, &mut self.output).await;
        self.stderr.drain(Stream::Log, &mut self.output).await;
    }
}

impl<R: AsyncRead + Pipe + Unpin> PipeReader<R> {
    fn new(pipe: R) -> Self {
        Self { pipe, is_open: true, chunk: vec![0; CHUNK_BYTES].into() }
    }

    async fn read(&mut self) -> &[u8] {
        let len = self.pipe.read(&mut self.chunk).await.unwrap_or(0);
        self.is_open = len > 0;
        &self.chunk[..len]
    }

    async fn drain(&mut self, stream: Stream, output: &mut OutputParser) {
        let mut left = self.pipe.unread().unwrap_or(0);
        while left > 0 && self.is_open {
            let bytes = self.read().await;
            left = left.saturating_sub(bytes.len());
            output.write(stream, bytes);
        }
    }
}
