//! Follows one person from frame to frame, and smooths their landmarks.

use std::time::Duration;

use body::{Joint, Person, Sensing};
use glam::Vec2;

use super::{
    backdrop::Changes,
    candidate::Candidate,
    features::Features,
    landmarks::{COUNT, Landmarks, NOSE},
    life::Life,
    lift,
    one_euro::{OneEuro, Tuning},
    region::Region,
    sides::SideCorrector,
    zone::PlayArea,
};
use crate::Frame;

/// What is remembered of somebody between frames.
pub struct Track {
    pub features: Features,
    pub life: Life,
    pub has_been_in_zone: bool,
    /// Whether the backdrop is known to hold nothing of this person.
    pub is_cut_out_of_backdrop: bool,
    /// Whether depth has ever shown that this is no picture.
    is_solid: bool,
    id: u32,
    nose: Vec2,
    last_seen: Duration,
    region: Region,
    sides: SideCorrector,
    pixels: [[OneEuro; 2]; COUNT],
    world: [[OneEuro; 3]; COUNT],
    framing: [[OneEuro; 2]; 2],
    depths: [OneEuro; Joint::COUNT],
}

// These three tunings are MediaPipe's. Speeds are in body sizes a second, except that those of
// `WORLD` are in metres a second.
const PIXELS: Tuning = Tuning {
    rest_hz: 0.05,
    hz_per_speed: 80.0,
};
const FRAMING: Tuning = Tuning {
    rest_hz: 0.01,
    hz_per_speed: 10.0,
};
const WORLD: Tuning = Tuning {
    rest_hz: 0.1,
    hz_per_speed: 40.0,
};
/// Measured depth is far noisier than a landmark, and its noise grows with the square of the
/// distance. Speeds are therefore in metres a second at 2 m, and count for less further off. This
/// tuning was chosen on the simulated stereo camera.
const DEPTH: Tuning = Tuning {
    rest_hz: 1.0,
    hz_per_speed: 4.0,
};
/// Stands in for the time between two frames that carry the same stamp, in seconds.
const USUAL_INTERVAL_S: f32 = 1.0 / 30.0;

impl Track {
    pub fn new(id: u32, first: &Candidate, life: Life, time: Duration) -> Self {
        Self {
            features: first.features,
            life,
            has_been_in_zone: false,
            is_cut_out_of_backdrop: false,
            is_solid: first.is_solid,
            id,
            nose: first.landmarks.points[NOSE].pixel,
            depths: Default::default(),
            last_seen: time,
            region: first.landmarks.region(),
            sides: SideCorrector::default(),
            pixels: [Default::default(); COUNT],
            world: [Default::default(); COUNT],
            framing: Default::default(),
        }
    }

    /// Starts afresh on the same person, who was lost and has been found again.
    pub fn resume(&mut self, found: &Candidate, time: Duration) {
        self.features.learn(&found.features, Duration::MAX);
        let life = std::mem::replace(&mut self.life, Life::vouched_for());
        *self = Self {
            features: self.features,
            has_been_in_zone: self.has_been_in_zone,
            is_cut_out_of_backdrop: self.is_cut_out_of_backdrop,
            is_solid: self.is_solid,
            ..Self::new(self.id, found, life, time)
        };
    }

    /// Whether the figure is taken for a person.
    pub fn is_believed(&self) -> bool {
        self.is_solid || self.life.has_moved()
    }

    /// Whether nobody can take this person's place while they are in view.
    pub fn is_settled(&self) -> bool {
        self.has_been_in_zone && self.life.has_moved()
    }

    /// How much the figure that was `found` after a `gap` differs from this person. Above 1, it is
    /// somebody else, or a part of the room.
    pub fn difference(&self, found: &Candidate, changes: &Changes, gap: Duration) -> f32 {
        if self.is_cut_out_of_backdrop && changes.is_scenery(&found.outline) {
            return f32::INFINITY;
        }
        self.features.difference(&found.features, gap)
    }

    /// Where their nose last was, in pixels.
    pub fn nose(&self) -> Vec2 {
        self.nose
    }

    /// Where to look in the next frame.
    pub fn region(&self) -> Region {
        self.region
    }

    pub fn unseen_for(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_seen)
    }

    /// Steadies what the network saw in `frame`, and lifts it to a skeleton.
    pub fn follow(
        &mut self,
        found: Candidate,
        frame: &Frame,
        area: PlayArea,
    ) -> (Person, Landmarks) {
        self.is_solid |= found.is_solid;
        let mut landmarks = found.landmarks;
        let elapsed = self.unseen_for(frame.time);
        let dt_s = if elapsed.is_zero() {
            USUAL_INTERVAL_S
        } else {
            elapsed.as_secs_f32()
        };
        let size = landmarks.size();
        self.sides.correct(&mut landmarks.points, size);
        for ((point, pixel), world) in landmarks
            .points
            .iter_mut()
            .zip(&mut self.pixels)
            .zip(&mut self.world)
        {
            smooth(pixel, point.pixel.as_mut(), dt_s, size, PIXELS);
            smooth(world, point.world.as_mut(), dt_s, 1.0, WORLD);
        }
        for (point, filters) in landmarks.framing.iter_mut().zip(&mut self.framing) {
            smooth(filters, point.as_mut(), dt_s, size, FRAMING);
        }
        self.last_seen = frame.time;
        self.region = landmarks.region();
        self.nose = landmarks.points[NOSE].pixel;
        self.features.learn(&found.features, elapsed);

        let mut skeleton = lift::skeleton(&landmarks, frame);
        for (joint, filter) in Joint::ALL.into_iter().zip(&mut self.depths) {
            if skeleton.sensing == Sensing::Measured
                && let Some(at) = skeleton.get(joint)
            {
                let smooth_z = filter.filter(at.z, dt_s, at.z * at.z / 4.0, DEPTH);
                skeleton.set(joint, Some(at * (smooth_z / at.z)));
            } else {
                *filter = OneEuro::default();
            }
        }
        if area.contains(&skeleton) {
            self.has_been_in_zone = true;
        }
        let person = Person {
            id: self.id,
            skeleton,
        };
        (person, landmarks)
    }
}

fn smooth<const N: usize>(
    filters: &mut [OneEuro; N],
    values: &mut [f32; N],
    dt_s: f32,
    unit: f32,
    tuning: Tuning,
) {
    for (filter, value) in filters.iter_mut().zip(values) {
        *value = filter.filter(*value, dt_s, unit, tuning);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Filters two seconds of a sine, and gives the greatest output of the last second as a share
    /// of the amplitude.
    fn gain(hz: f32, amplitude_in_body_sizes: f32) -> f32 {
        let mut filter = OneEuro::default();
        let wave = (0..60).map(|frame| (std::f32::consts::TAU * hz * frame as f32 / 30.0).sin());
        let out: Vec<_> = wave
            .map(|x| filter.filter(x, 1.0 / 30.0, 1.0 / amplitude_in_body_sizes, PIXELS))
            .collect();
        out[30..].iter().fold(0.0, |most, x| x.abs().max(most))
    }

    #[test]
    fn a_quick_small_wave_keeps_its_size() {
        assert!(gain(3.0, 0.05) > 0.85, "{}", gain(3.0, 0.05));
    }

    #[test]
    fn jitter_at_rest_is_more_than_halved() {
        assert!(gain(7.0, 0.002) < 0.5, "{}", gain(7.0, 0.002));
    }
}
