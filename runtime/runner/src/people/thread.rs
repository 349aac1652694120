//! The tracking thread. It is asked only when it is idle, so it always works on the present.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::feed::FrameRequest;
use super::sighting::Sighting;
use super::tracked_feed::TrackedFeed;

pub struct TrackingThread {
    requests: Sender<FrameRequest>,
    answers: Receiver<Result<Option<Sighting>>>,
    /// How long the thread has been working on the last request. `None` while it is idle.
    busy_for: Option<Duration>,
}

/// No frame takes this long, even on a machine that is swapping.
const STUCK: Duration = Duration::from_secs(20);

impl TrackingThread {
    pub(super) fn start(mut tracked_feed: TrackedFeed) -> Result<Self> {
        let (requests, asked) = bounded::<FrameRequest>(1);
        let (answer, answers) = bounded(1);
        let work = move || {
            // Looking round comes after the answer, so a failure there goes with the next answer.
            let mut looked_round = Ok(());
            for request in asked {
                let sighting = looked_round.and_then(|()| tracked_feed.look(&request));
                if answer.send(sighting).is_err() {
                    return;
                }
                // The game's thread is often woken on this core. It must not wait for what follows.
                std::thread::yield_now();
                looked_round = tracked_feed.scan_surroundings();
            }
        };
        std::thread::Builder::new()
            .name("tracking".into())
            .spawn(work)?;
        Ok(Self {
            requests,
            answers,
            busy_for: None,
        })
    }

    /// Sends a request if the thread is idle. Otherwise it counts `dt` toward the thread's delay.
    pub(super) fn ask(&mut self, dt: Duration, request: impl FnOnce() -> FrameRequest) {
        match &mut self.busy_for {
            Some(so_far) => *so_far += dt,
            None => {
                self.requests.send(request()).ok();
                self.busy_for = Some(Duration::ZERO);
            }
        }
    }

    pub fn is_stuck(&self) -> bool {
        self.busy_for >= Some(STUCK)
    }

    /// Waits until `deadline` for the thread to see something new.
    pub fn answer(&mut self, deadline: Instant) -> Result<Option<Sighting>> {
        match self.answers.recv_deadline(deadline) {
            Ok(answer) => {
                self.busy_for = None;
                answer
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                bail!("the tracker has stopped; start Playwall again")
            }
        }
    }
}
