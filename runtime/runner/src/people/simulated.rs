//! A simulated child, painted as a camera would see them.

use std::time::Duration;

use anyhow::Result;
use vision::{CameraSetup, Look, Painter};

use super::feed::{Feed, FrameRequest, Supply};
use super::sighting::Arrival;
use crate::clock::STEP;
use crate::recording::Moment;

pub struct SimulatedFeed {
    painter: Painter,
    look: Look,
    next_frame: Duration,
}

impl SimulatedFeed {
    /// The seed chooses the child's skin and clothes.
    pub fn new(seed: u64) -> Self {
        let look = Look::ALL[(seed % Look::ALL.len() as u64) as usize];
        Self {
            painter: Painter::new(640, 480, CameraSetup::default(), seed),
            look,
            next_frame: STEP,
        }
    }
}

impl Feed for SimulatedFeed {
    fn next(&mut self, request: &FrameRequest, rest: Duration) -> Result<Supply> {
        let Some((figure, place)) = &request.child else {
            return Ok(Supply::Nothing);
        };
        if request.now < self.next_frame {
            return Ok(Supply::Nothing);
        }
        let dropped = (request.now - self.next_frame).div_duration_f32(STEP) as u32;
        self.next_frame += STEP * (dropped + 1) + rest;
        let look = Look {
            seated: request.seated,
            ..self.look
        };
        let frame = self.painter.paint(&[(figure, *place, look)], request.now);
        Ok(Supply::Moments {
            moments: vec![Moment::Frame(frame.into())],
            arrival: Arrival::now(dropped),
        })
    }
}
