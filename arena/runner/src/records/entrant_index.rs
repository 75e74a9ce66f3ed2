//! Finding the entrant whom a cell names.

use std::collections::HashMap;

use super::Cell;
use crate::error::Result;
use crate::event::Event;
use crate::text::excerpt;

pub struct EntrantIndex(HashMap<String, usize, foldhash::fast::RandomState>);

impl EntrantIndex {
    pub fn of(event: &Event) -> Self {
        Self(event.entrants().iter().map(|entrant| entrant.name.clone()).zip(0..).collect())
    }

    #[inline]
    pub fn find(&self, name: Cell<'_>) -> Result<usize> {
        let unknown = || name.error(format_args!("\"{}\" is not in run.json", excerpt(name.text())));
        self.0.get(name.text()).copied().ok_or_else(unknown)
    }
}
