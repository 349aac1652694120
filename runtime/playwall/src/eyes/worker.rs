//! The tracking thread. It is asked only when it is idle, so it always works on the present.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::{Glance, Lookout, Sighting};

pub struct Worker {
    glances: Sender<Glance>,
    answers: Receiver<Result<Option<Sighting>>>,
    /// How long it has been working on the last request.
    busy_for: Option<Duration>,
}

/// No frame takes this long, even on a machine that is swapping.
const STUCK: Duration = Duration::from_secs(20);

impl Worker {
    pub(super) fn start(mut lookout: Lookout) -> Result<Self> {
        let ((glances, asked), (answer, answers)) = (bounded(1), bounded(1));
        let mut looked_round = Ok(());
        let attend = move |glance: Glance| {
            answer
                .send(
                    std::mem::replace(&mut looked_round, Ok(()))
                        .and_then(|()| lookout.look(&glance)),
                )
                .ok()?;
            // The game's thread is often woken on this very core, and must not wait behind what follows.
            std::thread::yield_now();
            looked_round = lookout.look_round();
            Some(())
        };
        std::thread::Builder::new()
            .name("tracking".into())
            .spawn(move || asked.into_iter().try_for_each(attend))?;
        Ok(Self {
            glances,
            answers,
            busy_for: None,
        })
    }

    pub(super) fn ask(&mut self, dt: Duration, glance: impl FnOnce() -> Glance) {
        if self.busy_for.is_none() {
            self.glances.send(glance()).ok();
        }
        self.busy_for = Some(self.busy_for.map_or(Duration::ZERO, |so_far| so_far + dt));
    }

    pub fn is_stuck(&self) -> bool {
        self.busy_for >= Some(STUCK)
    }

    /// What it has seen, if it has anything new before `deadline`.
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
