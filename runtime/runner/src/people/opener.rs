//! Opens a source on a thread of its own, again and again until it is there.

use std::time::Duration;

use anyhow::Result;
use crossbeam_channel::{Receiver, bounded};
use nets::Store;
use records::DataFolder;

use super::{PeopleSource, SourceName};
use crate::clock::Pace;

/// The thread gives up when this is dropped.
pub struct SourceOpener(Receiver<Result<PeopleSource>>);

const RETRY: Duration = Duration::from_secs(2);

impl SourceOpener {
    pub fn start(
        source: SourceName,
        pace: Pace,
        seed: u64,
        data: &DataFolder,
        store: &Store,
    ) -> Self {
        let (report, reports) = bounded(0);
        let data = data.clone();
        let store = store.clone();
        let work = move || {
            loop {
                let opened = PeopleSource::open(&source, pace, seed, &data, &store);
                let is_open = opened.is_ok();
                if report.send(opened).is_err() || is_open {
                    return;
                }
                std::thread::sleep(RETRY);
            }
        };
        if let Err(cause) = std::thread::Builder::new()
            .name("opening".into())
            .spawn(work)
        {
            log::warn!("{cause}");
        }
        Self(reports)
    }

    /// The result of a try, if there is a new one. A simulated clock waits for it.
    pub fn poll(&self, pace: Pace) -> Option<Result<PeopleSource>> {
        if pace == Pace::Simulated {
            self.0.recv().ok()
        } else {
            self.0.try_recv().ok()
        }
    }
}
