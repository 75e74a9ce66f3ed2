//! The connection to a command that is a client of the Annual Computer Poker Competition's protocol.
//!
//! Only what is in the stream decides a fault, so that none depends on timing. The stream is read only when
//! a response is due, a failed write is passed over, and an exit counts only once the stream has ended.

mod betting;
mod dealer;

use std::io::{self, Write};
use std::mem;
use std::net::Ipv4Addr;

use holdem_sdk::{Action, View};
use tempfile::{NamedTempFile, TempPath};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::pipes::{Ending, ProcessOutput};
use crate::event::AcpcGame;
use crate::players::Message;
use crate::players::fault::{Fault, FaultKind};
use crate::text::excerpt;
use dealer::{ClientLine, Dealer};

/// How much a client may send before a response.
const MAX_BYTES_A_TURN: u64 = 1 << 20;

pub(super) struct AcpcConnection {
    /// Closed as soon as the client has connected.
    listener: Option<TcpListener>,
    stream: Option<BufReader<TcpStream>>,
    /// Set once the stream has ended, while the client's exit is waited for.
    pub is_closed: bool,
    dealer: Dealer,
    /// The last response as it was sent, and what it came to.
    pub last_response: Option<Vec<u8>>,
    pub decision: Option<Result<Action, Fault>>,
    /// Lines for the client's log.
    pub notes: Vec<u8>,
    /// Closed, since on Windows some clients cannot read a file that is open for writing.
    _game_file: Option<TempPath>,
}

impl AcpcConnection {
    /// Listens on a free port, and puts its address into the client's `arguments`.
    pub async fn listen(game: AcpcGame, arguments: &mut Vec<String>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let has = |placeholder| arguments.iter().any(|word| word.contains(placeholder));
        let mut game_file = has("{game}").then(|| NamedTempFile::with_suffix(".game")).transpose()?;
        if !has("{port}") {
            arguments.extend(["{host}", "{port}"].map(str::to_owned));
        }
        let mut fill = |placeholder, value: &str| {
            arguments.iter_mut().for_each(|word| *word = word.replace(placeholder, value));
        };
        fill("{host}", &Ipv4Addr::LOCALHOST.to_string());
        fill("{port}", &listener.local_addr()?.port().to_string());
        if let Some(file) = &mut game_file {
            file.write_all(game.to_string().as_bytes())?;
            fill("{game}", &file.path().to_string_lossy());
        }
        Ok(Self {
            listener: Some(listener),
            stream: None,
            is_closed: false,
            dealer: Dealer::new(game),
            last_response: None,
            decision: None,
            notes: Vec::new(),
            _game_file: game_file.map(NamedTempFile::into_temp_path),
        })
    }

    pub fn last_state(&self) -> &str {
        &self.dealer.last_state
    }

    /// Waits for the client to connect and send its version, unless it has.
    pub async fn accept(&mut self, output: &mut ProcessOutput) -> Result<(), Ending> {
        let Some(listener) = self.listener.take() else { return Ok(()) };
        let stream = tokio::select! {
            accepted = listener.accept() => accepted.map(|(stream, _)| stream),
            // It may have connected just before it ended.
            ending = output.until_gone() => match listener.into_std().and_then(|listener| listener.accept()) {
                Ok((stream, _)) => stream.set_nonblocking(true).and_then(|()| TcpStream::from_std(stream)),
                Err(_) => return Err(ending),
            },
        };
        let stream = stream.and_then(|stream| stream.set_nodelay(true).map(|()| stream));
        self.stream = Some(BufReader::new(stream.map_err(Ending::Unwatched)?));
        match self.read_line(&mut { MAX_BYTES_A_TURN }, output).await? {
            line if line.starts_with("VERSION:") => Ok(()),
            line => Err(Ending::Violation(Fault::new(
                FaultKind::Malformed,
                format_args!("sent {} in place of VERSION:2.0.0", excerpt(&line)),
            ))),
        }
    }

    /// Sends the states that the message adds, and waits for a response if one is due.
    pub async fn exchange(
        &mut self,
        message: Option<Message<'_>>,
        output: &mut ProcessOutput,
    ) -> Result<(), Ending> {
        (self.last_response, self.decision) = (None, None);
        match message {
            Some(Message::Act(view)) => match self.dealer.states_for_turn(view) {
                Some(states) => {
                    self.write(&states, output).await;
                    self.decision = Some(self.read_response(view, output).await?);
                    output.drain().await;
                }
                None => {
                    self.note("the hand has too many actions for ACPC, so the arena called");
                    self.decision = Some(Ok(Action::Call));
                }
            },
            Some(Message::HandEnd(hand)) => {
                let states = self.dealer.states_for_end(hand);
                self.write(&states, output).await;
            }
            Some(Message::GameStart(_)) | None => {}
        }
        Ok(())
    }

    async fn read_response(
        &mut self,
        view: &View<'_>,
        output: &mut ProcessOutput,
    ) -> Result<Result<Action, Fault>, Ending> {
        let (mut allowance, mut is_first) = (MAX_BYTES_A_TURN, true);
        loop {
            let line = self.read_line(&mut allowance, output).await?;
            let decision = match self.dealer.read(&line, view) {
                ClientLine::Comment => continue,
                ClientLine::OtherState => {
                    if mem::take(&mut is_first) {
                        self.note(&format!("ignored {}, which is not for the current state", excerpt(&line)));
                    }
                    continue;
                }
                ClientLine::Action(action, note) => {
                    note.iter().for_each(|note| self.note(note));
                    Ok(action)
                }
                ClientLine::Malformed(fault) => Err(fault),
            };
            self.last_response = Some(line.into_bytes());
            return Ok(decision);
        }
    }

    async fn read_line(&mut self, allowance: &mut u64, output: &mut ProcessOutput) -> Result<String, Ending> {
        let (mut line, mut stream) = (Vec::new(), self.stream().take(*allowance));
        // A reset ends the stream as a close does.
        let _ = output.reading_during(stream.read_until(b'\n', &mut line)).await;
        *allowance = stream.limit();
        if line.ends_with(b"\n") {
            Ok(String::from_utf8_lossy(line.trim_ascii()).into_owned())
        } else if *allowance == 0 {
            Err(Ending::Violation(Fault::new(FaultKind::Malformed, "sent 1 MiB without a response")))
        } else {
            self.is_closed = true;
            Err(output.until_exit().await)
        }
    }

    async fn write(&mut self, states: &str, output: &mut ProcessOutput) {
        let _ = output.reading_during(self.stream().write_all(states.as_bytes())).await;
    }

    fn stream(&mut self) -> &mut BufReader<TcpStream> {
        self.stream.as_mut().expect("the client has connected")
    }

    fn note(&mut self, text: &str) {
        self.notes.extend_from_slice(format!("[dealer: {text}]\n").as_bytes());
    }
}
