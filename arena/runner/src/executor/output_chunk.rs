//! A stretch of one game's output, formatted on the thread that played it.

use holdem_engine::Score;

use crate::records::PerRunFile;

#[derive(Debug, Default)]
pub(crate) struct OutputChunk {
    pub rows: PerRunFile<Vec<u8>>,
    /// Log lines, each run of them with its entrant.
    pub logs: Vec<(usize, Vec<u8>)>,
    pub log_bytes: usize,
    /// The memory that the stop condition holds for as long as this batch is held.
    pub observer_bytes: usize,
    pub hands: u64,
    pub ends_game: bool,
    /// In a game's last batch, each score with its number of faults.
    pub scores: Vec<(Score, u64)>,
}

const FULL_BYTES: usize = 128 << 10;

impl OutputChunk {
    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let overhead = size_of::<Self>() + self.logs.len() * size_of::<(usize, Vec<u8>)>();
        overhead + size_of_val(&*self.scores) + self.observer_bytes + self.log_bytes + self.row_bytes()
    }

    pub fn row_bytes(&self) -> usize {
        self.rows.0.iter().map(Vec::len).sum()
    }

    pub fn is_full(&self) -> bool {
        self.bytes() >= FULL_BYTES
    }

    /// Empties the batch, which keeps its buffers.
    pub fn clear(&mut self) {
        self.rows.0.iter_mut().for_each(Vec::clear);
        self.logs.clear();
        self.scores.clear();
        (self.log_bytes, self.observer_bytes, self.hands, self.ends_game) = (0, 0, 0, false);
    }

    /// Moves the contents into a batch of just their size.
    pub fn take(&mut self) -> Self {
        Self { rows: self.rows.clone(), ..self.take_without_rows() }
    }

    /// The same, for rows that are kept elsewhere.
    pub fn take_without_rows(&mut self) -> Self {
        let (logs, scores) = (std::mem::take(&mut self.logs), std::mem::take(&mut self.scores));
        let taken = Self { rows: PerRunFile::default(), logs, scores, ..*self };
        self.clear();
        taken
    }
}
