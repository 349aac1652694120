//! Drawn children who make one movement in front of the real tracker.

use body::{Floor, Limb, Side, Stance};
use glam::{Affine3A, Quat, Vec3};
use measures::{Angle, Measurer, Measures, Reach};
use vision::{CameraSetup, Look};

use crate::dice::Dice;
use crate::drawn::{Extra, FRAME, Set};

/// One child, in one room, who moves from rest into a stance and back.
#[derive(Clone, Copy, Debug)]
pub struct Take {
    movement: Movement,
    child: Extra,
    camera: CameraSetup,
    /// The stance at the height of the movement.
    furthest: Stance,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Movement {
    ArmsSideways,
    ArmForward,
    ArmAcross,
    ElbowsBent,
    LeanSideways,
    LeanForward,
    Squat,
    KneeLifted,
}

/// How far the measures of some takes were from the truth.
#[derive(Debug, Default)]
pub struct Errors {
    /// Each angle with its true peak, and its error. One that was not given is 180° out.
    degrees: Vec<(Angle, f64, f64)>,
    reach_cm: Vec<(Reach, f64)>,
    /// How many reaches were made but not given, and given but not made.
    missed: usize,
    invented: usize,
}

pub const MOVEMENTS: [Movement; 8] = [
    Movement::ArmsSideways,
    Movement::ArmForward,
    Movement::ArmAcross,
    Movement::ElbowsBent,
    Movement::LeanSideways,
    Movement::LeanForward,
    Movement::Squat,
    Movement::KneeLifted,
];
/// Each camera's height in metres, and how far it looks down in degrees.
const MOUNTS: [(f32, f32); 4] = [(0.85, 0.0), (0.6, -3.0), (1.2, 12.0), (1.6, 22.0)];
const RESTING_S: f32 = 0.4;
const MOVING_S: f32 = 0.8;
const HOLDING_S: f32 = 0.6;

impl Take {
    /// The seed chooses the child, the room and the size of the movement.
    pub fn new(movement: Movement, seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let needs_legs = matches!(movement, Movement::Squat | Movement::KneeLifted);
        let look = Look {
            seated: !needs_legs && dice.one_in(3),
            ..dice.pick(&Look::ALL).unwrap()
        };
        let child = Extra {
            height_m: between(dice, 0.98, 1.35),
            at_m: [between(dice, -0.3, 0.3), between(dice, 2.0, 3.0)],
            turn_deg: between(dice, -12.0, 12.0),
            look,
            ..Extra::child()
        };
        let (height_m, tilt_deg) = dice.pick(&MOUNTS).unwrap();
        let camera = CameraSetup {
            height_m,
            tilt_deg,
            ..CameraSetup::default()
        };
        let mut furthest = movement.on_the_left(dice);
        if dice.one_in(2) {
            furthest = furthest.mirrored();
        }
        Self {
            movement,
            child,
            camera,
            furthest,
        }
    }

    /// The same child makes the same movement on another day, from another place in the room.
    pub fn repeated(mut self, seed: u64) -> Self {
        let other = Self::new(self.movement, seed).child;
        self.child.at_m = other.at_m;
        self.child.turn_deg = other.turn_deg;
        self.child.look = Look {
            seated: self.child.look.seated,
            ..other.look
        };
        self
    }

    /// The peaks of the figure that is drawn, each taken from the one frame in which it is greatest.
    pub fn truth(&self) -> Measures {
        let mut truth = Measures::default();
        for child in self.frames() {
            let mut skeleton = child.figure().skeleton(Affine3A::IDENTITY);
            skeleton.floor = Some(Floor {
                up: Vec3::Y,
                below_m: 0.0,
            });
            truth.include(&Measurer::still(&skeleton, self.left_out()));
        }
        truth
    }

    /// The peaks as they are measured through the tracker. The seed chooses the camera's noise.
    pub fn measured(&self, seed: u64) -> Measures {
        let mut set = Set::new(self.camera, seed);
        set.welcome(self.child);
        let mut measurer = Measurer::new(self.left_out());
        for child in self.frames() {
            let player = set.see(&[child]);
            measurer.see(set.now, player.as_ref());
        }
        measurer.measures()
    }

    /// As in play, a seated child's legs are not measured.
    fn left_out(&self) -> &'static [Limb] {
        if self.child.look.seated {
            &[Limb::LeftLeg, Limb::RightLeg]
        } else {
            &[]
        }
    }

    fn frames(&self) -> impl Iterator<Item = Extra> {
        let length_s = RESTING_S + MOVING_S + HOLDING_S + MOVING_S;
        let frames = (length_s / FRAME.as_secs_f32()) as u32;
        (0..frames).map(move |frame| {
            let time_s = (FRAME * frame).as_secs_f32();
            let from_rest_s = (time_s - RESTING_S).min(length_s - time_s);
            let share = (from_rest_s / MOVING_S).clamp(0.0, 1.0);
            let eased = share * share * (3.0 - 2.0 * share);
            Extra {
                stance: Stance::rest().blend(&self.furthest, eased),
                ..self.child
            }
        })
    }
}

impl Movement {
    fn on_the_left(self, dice: &mut Dice) -> Stance {
        let mut stance = Stance::rest();
        let mut radians = |least: f32, most: f32| between(dice, least, most).to_radians();
        match self {
            Movement::ArmsSideways => {
                stance.arms[0] = [sideways(Side::Left, radians(100.0, 170.0)); 3];
                stance.arms[1] = [sideways(Side::Right, radians(40.0, 120.0)); 3];
            }
            Movement::ArmForward => {
                let outward = Quat::from_rotation_y(radians(10.0, 35.0));
                stance.arms[0] = [outward * forward(radians(60.0, 160.0)); 3];
            }
            Movement::ArmAcross => {
                let inward = Quat::from_rotation_y(-radians(35.0, 60.0));
                stance.arms[0] = [inward * forward(radians(65.0, 95.0)); 3];
            }
            Movement::ElbowsBent => {
                for side in Side::BOTH {
                    let lifted = radians(50.0, 95.0);
                    let forearm = sideways(side, lifted + radians(40.0, 125.0));
                    stance.arms[side.index()] = [sideways(side, lifted), forearm, forearm];
                }
            }
            Movement::LeanSideways => {
                stance.trunk = Quat::from_rotation_z(-radians(10.0, 30.0));
                stance.arms[0] = [sideways(Side::Left, radians(95.0, 125.0)); 3];
            }
            Movement::LeanForward => {
                stance.trunk = Quat::from_rotation_x(radians(10.0, 35.0));
                let outward = Quat::from_rotation_y(radians(15.0, 35.0));
                stance.arms[0] = [outward * forward(radians(90.0, 120.0)); 3];
            }
            Movement::Squat => {
                let bend = radians(40.0, 100.0);
                stance.trunk = Quat::from_rotation_x(0.2 * bend);
                for side in Side::BOTH {
                    let apart = Quat::from_rotation_y(0.3 * side.sign());
                    stance.legs[side.index()] =
                        [0.6 * bend, -0.4 * bend].map(|angle| apart * forward(angle));
                }
            }
            Movement::KneeLifted => {
                let outward = Quat::from_rotation_y(radians(10.0, 40.0));
                stance.legs[0] = [outward * forward(radians(45.0, 90.0)), Vec3::NEG_Y];
            }
        }
        stance
    }
}

impl Errors {
    pub fn add(&mut self, truth: &Measures, measured: &Measures) {
        for angle in Angle::ALL {
            let Some(peak) = truth.angle(angle) else {
                continue;
            };
            let error = measured.angle(angle).map_or(180.0, |it| (it - peak).abs());
            self.degrees.push((angle, peak, error));
        }
        for reach in Reach::all() {
            match (truth.reach(reach), measured.reach(reach)) {
                (Some(truth), Some(ours)) => self.reach_cm.push((reach, (ours - truth).abs())),
                (Some(_), None) => self.missed += 1,
                (None, Some(_)) => self.invented += 1,
                (None, None) => {}
            }
        }
    }

    /// The 90th percentile over the angles that are `wanted`, given their true peak.
    pub fn degrees_p90(&self, wanted: impl Fn(Angle, f64) -> bool) -> f64 {
        let errors = self.degrees.iter().filter(|it| wanted(it.0, it.1));
        quantile(errors.map(|it| it.2).collect(), 0.9)
    }

    pub fn reach_p90(&self, wanted: impl Fn(Reach) -> bool) -> f64 {
        let errors = self.reach_cm.iter().filter(|it| wanted(it.0));
        quantile(errors.map(|it| it.1).collect(), 0.9)
    }

    pub fn counts(&self) -> String {
        format!(
            "{} angles and {} reaches, with {} more reaches missed and {} invented",
            self.degrees.len(),
            self.reach_cm.len(),
            self.missed,
            self.invented
        )
    }
}

/// The least of `values` that this `share` of them do not exceed.
pub fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() as f64 * share).ceil() as usize - 1]
}

/// The direction of a hanging bone that is lifted to the side by `radians`.
fn sideways(side: Side, radians: f32) -> Vec3 {
    Quat::from_rotation_z(radians * side.sign()) * Vec3::NEG_Y
}

/// The direction of a hanging bone that is lifted to the front by `radians`.
fn forward(radians: f32) -> Vec3 {
    Quat::from_rotation_x(-radians) * Vec3::NEG_Y
}

pub fn between(dice: &mut Dice, least: f32, most: f32) -> f32 {
    least + (most - least) * dice.below(1001) as f32 / 1000.0
}
