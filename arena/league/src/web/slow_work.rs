//! A limit on the requests that read many hands or count equities, so that they never take all threads.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::{HttpError, PAGE_THREADS, run_blocking};
use crate::report::PageKind;

pub(super) struct SlowWork(Arc<Semaphore>);

impl Default for SlowWork {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(PAGE_THREADS / 2)))
    }
}

impl SlowWork {
    /// As [`run_blocking`], once it is its turn.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, HttpError> + Send + 'static,
    ) -> Result<T, HttpError> {
        let permit = self.0.clone().acquire_owned().await.expect("the semaphore is never closed");
        // The work goes on if its client leaves, so it holds the permit.
        run_blocking(move || (work(), permit).0).await
    }

    /// Makes a page, which waits its turn only if it is of a slow kind.
    pub async fn page<T: Send + 'static>(
        &self,
        kind: PageKind,
        work: impl FnOnce() -> Result<T, HttpError> + Send + 'static,
    ) -> Result<T, HttpError> {
        match kind {
            PageKind::Game(_) | PageKind::Hand(_) | PageKind::HandList | PageKind::WatchBatch(..) => {
                self.run(work).await
            }
            _ => run_blocking(work).await,
        }
    }
}
