//! Replaces guessed distances by measured ones.
//!
//! A depth picture has holes, bleeds at edges, and shows whatever is in front of a hidden joint. So no
//! pixel is believed by itself: the trunk is a plane fitted to many, and every other joint takes only the
//! readings that its bones could reach from there. A joint with none keeps the network's guess.

use arrayvec::ArrayVec;
use body::{Joint, Sensing, Side, Skeleton};
use glam::{Mat3, Vec2, Vec3};

use crate::{Frame, depth::quantile};

/// A body whose distances are being measured. Lengths are in metres, and depths are in front of the camera.
struct Survey<'a> {
    frame: &'a Frame,
    /// The skeleton from the flat picture, at its true scale.
    guess: Skeleton,
    /// The length of the trunk, which stands for the body's size.
    trunk_m: f32,
    depths: [Option<f32>; Joint::COUNT],
}

/// As many as are taken across the trunk, and more than round any joint.
type Readings<T> = ArrayVec<T, { 7 * 9 }>;

// Lengths on the body are in trunks; an adult's is about half a metre.
/// From the skin to the joint beneath.
const UNDER_TRUNK: f32 = 0.12;
const UNDER_HEAD: f32 = 0.2;
const UNDER_LIMB: f32 = 0.06;
/// The radius round a landmark in which its limb is looked for.
const WINDOW: f32 = 0.09;
/// From a shoulder to the elbow, wrist and knuckles, and from a hip to the knee, ankle and toes, with slack.
const ARM_REACH: [f32; 3] = [0.75, 1.3, 1.5];
const LEG_REACH: [f32; 3] = [1.1, 1.9, 2.2];
/// Neighbouring joints of a limb are no further apart in depth than this.
const BONE_REACH: [f32; 3] = [1.1, 0.9, 0.35];
/// A trunk that looks shorter than this share of its length hides its own hips.
const FOLDED: f32 = 0.75;
/// The network exaggerates depth, so a joint that was not measured takes only this share of its guess.
const GUESS_TRUST: f32 = 0.5;

/// The skeleton of `guess` with true distances; `None` if the trunk has too few readings.
pub fn measure(guess: &Skeleton, frame: &Frame) -> Option<Skeleton> {
    let readings = trunk_readings(guess, frame)?;
    let surface_m = quantile(
        &mut readings
            .iter()
            .map(|(_, depth)| *depth)
            .collect::<Readings<_>>(),
        0.55,
    )?;
    let scale = surface_m / guess.distance_m()?;
    let guess = guess.map(|joint| joint * scale);
    let spine = guess.get(Joint::Neck)? - guess.get(Joint::Pelvis)?;
    let mut survey = Survey {
        frame,
        guess,
        trunk_m: spine.length(),
        depths: [None; Joint::COUNT],
    };
    survey.trunk(&readings, surface_m, spine);
    survey.head();
    for side in Side::BOTH {
        survey.limb(
            [Joint::Shoulder, Joint::Elbow, Joint::Wrist, Joint::Hand].map(|joint| joint(side)),
            ARM_REACH,
        );
        survey.limb(
            [Joint::Hip, Joint::Knee, Joint::Ankle, Joint::Foot].map(|joint| joint(side)),
            LEG_REACH,
        );
    }
    let mut skeleton = Skeleton::new(Sensing::Measured);
    for joint in Joint::ALL {
        let along_ray = survey.guess.get(joint).zip(survey.depths[joint.index()]);
        skeleton.set(
            joint,
            along_ray.map(|(guess, depth)| guess * (depth / -guess.z)),
        );
    }
    Some(skeleton)
}

/// Depths across the trunk, each with its place: from −1 to 1 toward the left, and toward the neck.
fn trunk_readings(guess: &Skeleton, frame: &Frame) -> Option<Readings<(Vec2, f32)>> {
    let pixel = |joint| guess.get(joint).map(|point| frame.lens.project(point));
    let edge = |side| Some([pixel(Joint::Hip(side))?, pixel(Joint::Shoulder(side))?]);
    let (left, right) = (edge(Side::Left)?, edge(Side::Right)?);
    let read = |at: usize| {
        let place = Vec2::new((at % 7) as f32 / 3.0 - 1.0, (at / 7) as f32 / 4.0 - 1.0)
            * Vec2::new(0.75, 0.85);
        let [across, up] = ((place + 1.0) / 2.0).to_array();
        Some((
            place,
            frame.depth_m(
                right[0]
                    .lerp(right[1], up)
                    .lerp(left[0].lerp(left[1], up), across),
            )?,
        ))
    };
    Some((0..7 * 9).filter_map(read).collect::<Readings<_>>())
        .filter(|readings| readings.len() >= 10)
}

impl Survey<'_> {
    fn trunk(&mut self, readings: &[(Vec2, f32)], surface_m: f32, spine: Vec3) {
        // Depth is plane · (across, up, 1). Arms in front and the room behind fall outside a narrowing band.
        let mut plane = Vec3::Z * surface_m;
        for band in [0.4, 0.25, 0.15, 0.12] {
            let (mut squares, mut products) = (Mat3::IDENTITY * 0.3, plane * 0.3);
            for &(place, depth) in readings {
                let row = place.extend(1.0);
                let weight =
                    (1.0 - ((depth - plane.dot(row)) / (band * self.trunk_m)).powi(2)).max(0.0);
                squares += Mat3::from_cols(row * row.x, row * row.y, row) * weight;
                products += row * depth * weight;
            }
            plane = squares.inverse() * products;
        }
        if spine.truncate().length() < FOLDED * self.trunk_m {
            // What shows is the head and shoulders, and the hips lie somewhere behind them.
            plane.y = -spine.z / 2.0;
            plane.z = surface_m + plane.y.abs() * 0.6;
        }
        let mut place = |joint: Joint, across: f32, up: f32| {
            self.depths[joint.index()] =
                Some(plane.dot(Vec3::new(across, up, 1.0)) + UNDER_TRUNK * self.trunk_m);
        };
        place(Joint::Neck, 0.0, 1.0);
        place(Joint::Pelvis, 0.0, -1.0);
        for side in Side::BOTH {
            place(Joint::Shoulder(side), side.sign(), 1.0);
            place(Joint::Hip(side), side.sign() * 0.6, -1.0);
        }
    }

    /// The face is whatever is furthest and still near the neck, since a hand may be in front of it.
    fn head(&mut self) {
        let Some(neck) = self.depths[Joint::Neck.index()] else {
            return;
        };
        let near = neck - 0.75 * self.trunk_m..neck + 0.2 * self.trunk_m;
        let face = self.read(Joint::Head, 2.0 * WINDOW, near, 0.6);
        let head = face
            .map(|face| face + 0.8 * UNDER_HEAD * self.trunk_m)
            .or(self.guessed(Joint::Head, Joint::Neck));
        self.depths[Joint::Head.index()] = head;
        self.depths[Joint::Nose.index()] = head.map(|head| head - UNDER_HEAD * self.trunk_m);
    }

    /// A limb is whatever is nearest, since the room shows on either side of it.
    fn limb(&mut self, joints: [Joint; 4], reach: [f32; 3]) {
        let Some(root) = self.depths[joints[0].index()] else {
            return;
        };
        let mut measured = Some(root);
        for (at, pair) in joints.windows(2).enumerate() {
            let (far, bone) = (reach[at] * self.trunk_m, BONE_REACH[at] * self.trunk_m);
            // A limb goes further forward than back, and the room is behind.
            let (mut nearest, mut furthest) = (root - far, root + far * 0.5);
            if let Some(before) = measured {
                (nearest, furthest) = (nearest.max(before - bone), furthest.min(before + bone));
            }
            measured = self
                .read(pair[1], WINDOW, nearest..furthest, 0.25)
                .map(|skin| skin + UNDER_LIMB * self.trunk_m);
            self.depths[pair[1].index()] = measured.or(self.guessed(pair[1], pair[0]));
        }
    }

    /// A quantile of the readings round `joint` that lie `within` reach, if there are a few.
    fn read(
        &self,
        joint: Joint,
        radius: f32,
        within: std::ops::Range<f32>,
        share: f32,
    ) -> Option<f32> {
        let point = self.guess.get(joint)?;
        let step = radius * self.trunk_m * self.frame.lens.focal / -point.z / 3.0;
        let offsets = (0..49).map(|at| Vec2::new((at % 7 - 3) as f32, (at / 7 - 3) as f32));
        let pixels = offsets
            .filter(|it| it.length() < 3.5)
            .map(|it| self.frame.lens.project(point) + it * step);
        let mut depths: Readings<_> = pixels
            .filter_map(|it| self.frame.depth_m(it))
            .filter(|it| within.contains(it))
            .collect();
        if depths.len() < 4 {
            None
        } else {
            quantile(&mut depths, share)
        }
    }

    fn guessed(&self, joint: Joint, parent: Joint) -> Option<f32> {
        let forward = self.guess.get(joint)?.z - self.guess.get(parent)?.z;
        Some(self.depths[parent.index()]? - GUESS_TRUST * forward)
    }
}
