//! Opens a source on a thread of its own, again and again until it is there.

use std::time::Duration;

use anyhow::Result;
use crossbeam_channel::{Receiver, bounded};
use nets::Store;
use records::DataFolder;

use super::{Eyes, Pace, SourceName};

/// It gives up when it is dropped.
pub struct Opener(Receiver<Result<Eyes>>);

const RETRY: Duration = Duration::from_secs(2);

impl Opener {
    pub fn start(
        source: SourceName,
        pace: Pace,
        seed: u64,
        data: &DataFolder,
        store: &Store,
    ) -> Self {
        let ((report, reports), data, store) = (bounded(0), data.clone(), store.clone());
        let work = move || {
            loop {
                let eyes = Eyes::open(&source, pace, seed, &data, &store);
                let is_open = eyes.is_ok();
                if report.send(eyes).is_err() || is_open {
                    return;
                }
                std::thread::sleep(RETRY);
            }
        };
        std::thread::Builder::new()
            .name("opening".into())
            .spawn(work)
            .inspect_err(|cause| log::warn!("{cause}"))
            .ok();
        Self(reports)
    }

    /// The result of a try, if there is a new one. A simulated clock waits for it.
    pub fn poll(&self, pace: Pace) -> Option<Result<Eyes>> {
        if pace == Pace::Simulated {
            self.0.recv().ok()
        } else {
            self.0.try_recv().ok()
        }
    }
}
