//! Stores a visit's place and its stickers on a thread of its own, so that a slow disk never holds
//! up play.

use std::thread::JoinHandle;

use anyhow::Result;
use crossbeam_channel::Sender;
use records::{ChildId, DataFolder, Unfinished};

/// Dropping it waits until all is stored.
pub(super) struct Keeper {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
}

pub(super) enum Job {
    /// With `None`, the visit is over.
    Place(Option<Unfinished>),
    Sticker(&'static str),
}

impl Keeper {
    pub fn start(data: DataFolder, id: ChildId, identity: String) -> Result<Self> {
        let (jobs, inbox) = crossbeam_channel::unbounded();
        let work = move || {
            let mut has_warned = false;
            for job in inbox {
                if let Err(error) = store(job, &data, &id, &identity)
                    && !has_warned
                {
                    log::warn!("the visit's place and stickers may be lost: {error}");
                    has_warned = true;
                }
            }
        };
        let thread = std::thread::Builder::new().name("visit".into());
        Ok(Self {
            jobs: Some(jobs),
            thread: Some(thread.spawn(work)?),
        })
    }

    pub fn keep(&self, job: Job) {
        if let Some(jobs) = &self.jobs {
            jobs.send(job).ok();
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.jobs = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// Nothing is stored of a child who has meanwhile been erased, or whose consent has been withdrawn.
fn store(job: Job, data: &DataFolder, id: &ChildId, identity: &str) -> Result<(), records::Error> {
    let Some(child) = data.child(id)? else {
        return Ok(());
    };
    if child.withdrawal().is_some() || data.identity_of(id, &child)? != identity {
        return Ok(());
    }
    match job {
        Job::Place(place) => data.keep_place(identity, place.as_ref()),
        Job::Sticker(name) => data.add_sticker(identity, name),
    }
}
