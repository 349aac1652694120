//! The measurer, on posed figures whose angles and reach are known.

mod geometry;
mod joining;
mod players;
mod robustness;

use std::time::Duration;

use body::{Build, Figure, Floor, Person, Side, Skeleton, Stance};
use glam::{Affine3A, Quat, Vec3};
use measures::{Angle, Direction, Measurer, Measures, Reach};

const LEFT_SHOULDER: Angle = Angle::Shoulder(Side::Left);
const RIGHT_SHOULDER: Angle = Angle::Shoulder(Side::Right);
const FPS: u32 = 30;

fn left(direction: Direction) -> Reach {
    Reach {
        side: Side::Left,
        direction,
    }
}

/// The direction of a hanging bone that is lifted to the person's left.
fn leftward(degrees: f32) -> Vec3 {
    Quat::from_rotation_z(degrees.to_radians()) * Vec3::NEG_Y
}

/// The direction of a hanging bone that is lifted to the front.
fn forward(degrees: f32) -> Vec3 {
    Quat::from_rotation_x(-degrees.to_radians()) * Vec3::NEG_Y
}

/// Standing with a straight left arm.
fn pointing(direction: Vec3) -> Stance {
    let mut stance = Stance::rest();
    stance.arms[0] = [direction; 3];
    stance
}

/// What a perfect camera, which looks down by `tilt_deg`, sees of a person.
fn seen(height_m: f32, stance: &Stance, tilt_deg: f32) -> Skeleton {
    let tilt = Affine3A::from_rotation_x(tilt_deg.to_radians());
    let place = Affine3A::from_translation(Vec3::new(0.2, -1.0, -2.5));
    let mut skeleton = Figure::new(&Build::human(height_m), stance).skeleton(tilt * place);
    skeleton.floor = Some(Floor {
        up: tilt.transform_vector3(Vec3::Y),
        below_m: 1.0,
    });
    skeleton
}

/// The stances of three seconds, in which a person goes from rest to `furthest`, holds it for half
/// a second, and returns.
fn movement(furthest: Stance, fps: u32) -> impl Iterator<Item = Stance> {
    (0..=3 * fps).map(move |frame| {
        let from_middle_s = (frame as f32 / fps as f32 - 1.5).abs();
        let share = ((1.15 - from_middle_s) / 0.9).clamp(0.0, 1.0);
        Stance::rest().blend(&furthest, share * share * (3.0 - 2.0 * share))
    })
}

/// The frames in which a child of 120 cm makes that movement.
fn film(furthest: Stance) -> Vec<Skeleton> {
    let stances = movement(furthest, FPS);
    stances.map(|stance| seen(1.2, &stance, 0.0)).collect()
}

/// A measurer, and the clock of the camera that feeds it.
struct Studio {
    measurer: Measurer,
    now: Duration,
    fps: u32,
}

impl Studio {
    fn new(fps: u32) -> Self {
        Self {
            measurer: Measurer::new(&[]),
            now: Duration::ZERO,
            fps,
        }
    }

    fn show(&mut self, id: u32, frames: impl IntoIterator<Item = Skeleton>) -> Measures {
        for skeleton in frames {
            self.measurer.see(self.now, Some(&Person { id, skeleton }));
            self.now += Duration::from_secs(1) / self.fps;
        }
        self.measurer.measures()
    }
}

fn measure(frames: impl IntoIterator<Item = Skeleton>) -> Measures {
    Studio::new(FPS).show(1, frames)
}

#[track_caller]
fn assert_near(value: Option<f64>, expected: f32, margin: f64) {
    let is_near = value.is_some_and(|value| (value - f64::from(expected)).abs() <= margin);
    assert!(is_near, "{value:?} is not within {margin} of {expected}");
}
