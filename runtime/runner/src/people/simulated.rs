//! Simulated children, painted as a camera would see them.

use std::time::Duration;

use anyhow::Result;
use vision::{CameraSetup, Look, Painter};

use super::feed::{Feed, FrameRequest, Supply};
use super::sighting::Arrival;
use crate::clock::STEP;
use crate::recording::Moment;

pub struct SimulatedFeed {
    painter: Painter,
    /// The place in [`Look::ALL`] of the first child's look. Each of the others has the next.
    first_look: usize,
    next_frame: Duration,
}

impl SimulatedFeed {
    /// The seed chooses the children's skin and clothes.
    pub fn new(seed: u64) -> Self {
        Self {
            painter: Painter::new(640, 480, CameraSetup::default(), seed),
            first_look: (seed % Look::ALL.len() as u64) as usize,
            next_frame: STEP,
        }
    }
}

impl Feed for SimulatedFeed {
    fn next(&mut self, request: &FrameRequest, rest: Duration) -> Result<Supply> {
        if request.children.is_empty() || request.now < self.next_frame {
            return Ok(Supply::Nothing);
        }
        let dropped = (request.now - self.next_frame).div_duration_f32(STEP) as u32;
        self.next_frame += STEP * (dropped + 1) + rest;
        let looks = Look::ALL.into_iter().cycle().skip(self.first_look);
        let mut figures = Vec::new();
        for (child, mut look) in request.children.iter().zip(looks) {
            look.seated = child.is_seated;
            figures.push((&child.figure, child.camera_from_figure, look));
        }
        let frame = self.painter.paint(&figures, request.now);
        Ok(Supply::Moments {
            moments: vec![Moment::Frame(frame.into())],
            arrival: Arrival::now(dropped),
        })
    }
}
