//! Drawn people in front of the real tracker.

use std::time::Duration;

use body::{Build, Figure, Person, Side, Stance};
use game::content::Library;
use glam::{Affine3A, Quat, Vec3};
use tracking::{Frame, Tracker};
use vision::{CameraSetup, Look, Painter};

/// Half a camera's rate, which is quicker to test and no easier to track.
pub const FRAME: Duration = Duration::from_micros(66_667);

#[derive(Clone, Copy, Debug)]
pub struct Extra {
    pub height_m: f32,
    /// To the right in the picture, and away from the camera.
    pub at_m: [f32; 2],
    pub turn_deg: f32,
    pub look: Look,
    pub stance: Stance,
}

pub struct Set {
    pub tracker: Tracker,
    pub now: Duration,
    setting: CameraSetup,
    painter: Painter,
}

impl Extra {
    pub fn child() -> Self {
        Self {
            height_m: 1.15,
            at_m: [0.0, 2.2],
            turn_deg: 0.0,
            look: Look::ALL[0],
            stance: Stance::rest(),
        }
    }

    pub fn adult(at_m: [f32; 2]) -> Self {
        Self {
            height_m: 1.72,
            at_m,
            look: Look::ALL[2],
            ..Self::child()
        }
    }

    /// `amount` of the way into a built-in posture.
    pub fn doing(self, name: &str, side: Side, amount: f32) -> Self {
        let stance = Library::builtin()
            .posture(name)
            .unwrap()
            .stance(&Build::human(self.height_m), side);
        Self {
            stance: Stance::rest().blend(&stance, amount.clamp(0.0, 1.0)),
            ..self
        }
    }

    pub fn figure(&self) -> Figure {
        Figure::new(
            &Build::human(self.height_m),
            &if self.look.seated {
                self.stance.seated()
            } else {
                self.stance
            },
        )
    }

    pub fn camera_from_figure(&self, setting: &CameraSetup) -> Affine3A {
        let turn = Quat::from_rotation_y(self.turn_deg.to_radians());
        setting.camera_from_room()
            * Affine3A::from_rotation_translation(turn, Vec3::new(self.at_m[0], 0.0, -self.at_m[1]))
    }
}

impl Set {
    pub fn new(setting: CameraSetup, seed: u64) -> Self {
        let tracker = Tracker::new(&nets::Store::new(nets::Store::default_dir())).unwrap();
        Self {
            tracker,
            now: Duration::ZERO,
            setting,
            painter: Painter::new(640, 480, setting, seed),
        }
    }

    /// The next frame.
    pub fn paint(&mut self, people: &[Extra]) -> Frame {
        self.now += FRAME;
        let figures: Vec<_> = people.iter().map(Extra::figure).collect();
        let placed = people
            .iter()
            .zip(&figures)
            .map(|(it, figure)| (figure, it.camera_from_figure(&self.setting), it.look));
        self.painter.paint(&placed.collect::<Vec<_>>(), self.now)
    }

    /// The player in the next frame.
    pub fn see(&mut self, people: &[Extra]) -> Option<Person> {
        let frame = self.paint(people);
        self.tracker.track(&frame).unwrap().player
    }

    /// Has `child` step into their place, which shows the tracker that they are no poster.
    pub fn welcome(&mut self, child: Extra) {
        let [x, z] = child.at_m;
        let stepping = |t: f32| Extra {
            at_m: [x + (0.15 - 0.5 * t).max(0.0), z],
            ..child
        };
        self.film(0.6, |t| vec![stepping(t)]);
    }

    /// The player in each frame of a scene, which is given the seconds since it began.
    pub fn film(&mut self, seconds: f32, scene: impl Fn(f32) -> Vec<Extra>) -> Vec<Option<Person>> {
        let frames = (seconds / FRAME.as_secs_f32()).round() as u32;
        (0..frames)
            .map(|frame| self.see(&scene((FRAME * frame).as_secs_f32())))
            .collect()
    }
}
