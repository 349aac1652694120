//! A simulated child, painted as a camera would see them.

use std::time::Duration;

use anyhow::Result;
use vision::{Look, Painter, Setting, monotonic_now};

use super::{Feed, Glance, STEP, Supply};
use crate::recording::Moment;

pub struct Drawn {
    painter: Painter,
    look: Look,
    next_frame: Duration,
}

impl Drawn {
    /// The seed chooses the child's skin and clothes.
    pub fn new(seed: u64) -> Self {
        let look = Look::ALL[(seed % Look::ALL.len() as u64) as usize];
        Self {
            painter: Painter::new(640, 480, Setting::default(), seed),
            look,
            next_frame: STEP,
        }
    }
}

impl Feed for Drawn {
    fn next(
        &mut self,
        Glance {
            now, child, seated, ..
        }: &Glance,
        rest: Duration,
    ) -> Result<Supply> {
        let Some((figure, place)) = child.as_ref().filter(|_| *now >= self.next_frame) else {
            return Ok(Supply::Nothing);
        };
        let dropped = (*now - self.next_frame).div_duration_f32(STEP) as u32;
        self.next_frame += STEP * (dropped + 1) + rest;
        let frame = self.painter.paint(
            &[(
                figure,
                *place,
                Look {
                    seated: *seated,
                    ..self.look
                },
            )],
            *now,
        );
        Ok(Supply::Moments {
            moments: vec![Moment::Frame(frame.into())],
            captured: monotonic_now(),
            dropped,
        })
    }
}
