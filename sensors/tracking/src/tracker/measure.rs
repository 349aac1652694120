//! Replaces guessed distances by measured ones.
//!
//! A depth picture has holes, bleeds at edges, and shows whatever is in front of a hidden joint. So
//! no pixel is believed by itself: the trunk is a plane fitted to many, and every other joint takes
//! only the readings that its bones could reach from there. A joint with none keeps the network's
//! guess.

use arrayvec::ArrayVec;
use body::{Joint, Sensing, Side, Skeleton};
use glam::{Mat3, Vec2, Vec3};

use crate::{Frame, depth::quantile};

/// A body whose distances are being measured. Lengths are in metres, and depths are in front of the
/// camera.
struct DepthFit<'a> {
    frame: &'a Frame,
    /// The skeleton from the flat picture, at its true scale.
    guess: Skeleton,
    /// The length of the trunk, which stands for the body's size.
    trunk_m: f32,
    depths: [Option<f32>; Joint::COUNT],
}

/// Depth readings. There is room for the grid across the trunk, which is more than is taken round
/// any joint.
type Readings<T> = ArrayVec<T, { 7 * 9 }>;

// Lengths on the body are in trunk lengths. An adult's trunk is about half a metre long.
/// The distances from the skin to the joint beneath.
const UNDER_TRUNK: f32 = 0.12;
const UNDER_HEAD: f32 = 0.2;
const UNDER_LIMB: f32 = 0.06;
/// The radius round a landmark in which its limb is looked for.
const SEARCH_RADIUS: f32 = 0.09;
/// The greatest distances from a shoulder to the elbow, wrist and knuckles, with some slack.
const ARM_REACH: [f32; 3] = [0.75, 1.3, 1.5];
/// The same from a hip to the knee, ankle and toes.
const LEG_REACH: [f32; 3] = [1.1, 1.9, 2.2];
/// Neighbouring joints of a limb are no further apart in depth than this.
const BONE_REACH: [f32; 3] = [1.1, 0.9, 0.35];
/// A trunk that looks shorter than this share of its length hides its own hips.
const BENT_SHARE: f32 = 0.75;
/// The network exaggerates depth, so a joint that was not measured takes only this share of its
/// guess.
const GUESS_TRUST: f32 = 0.5;

/// The skeleton `guess` with its true distances, or `None` if the trunk has too few readings.
pub fn measure(guess: &Skeleton, frame: &Frame) -> Option<Skeleton> {
    let readings = trunk_readings(guess, frame)?;
    let mut trunk_depths: Readings<_> = readings.iter().map(|(_, depth)| *depth).collect();
    let surface_m = quantile(&mut trunk_depths, 0.55)?;
    let scale = surface_m / guess.distance_m()?;
    let guess = guess.map(|joint| joint * scale);
    let spine = guess.get(Joint::Neck)? - guess.get(Joint::Pelvis)?;
    let mut fit = DepthFit {
        frame,
        guess,
        trunk_m: spine.length(),
        depths: [None; Joint::COUNT],
    };
    fit.fit_trunk(&readings, surface_m, spine);
    fit.fit_head();
    for side in Side::BOTH {
        fit.fit_limb(
            [Joint::Shoulder, Joint::Elbow, Joint::Wrist, Joint::Hand].map(|joint| joint(side)),
            ARM_REACH,
        );
        fit.fit_limb(
            [Joint::Hip, Joint::Knee, Joint::Ankle, Joint::Foot].map(|joint| joint(side)),
            LEG_REACH,
        );
    }
    let mut skeleton = Skeleton::new(Sensing::Measured);
    for joint in Joint::ALL {
        let along_ray = fit.guess.get(joint).zip(fit.depths[joint.index()]);
        skeleton.set(
            joint,
            along_ray.map(|(guess, depth)| guess * (depth / -guess.z)),
        );
    }
    Some(skeleton)
}

/// Depths on a grid across the trunk, each with its place. A place runs from −1 to 1 toward the
/// person's left, and from −1 to 1 toward the neck.
fn trunk_readings(guess: &Skeleton, frame: &Frame) -> Option<Readings<(Vec2, f32)>> {
    let pixel = |joint| guess.get(joint).map(|point| frame.lens.project(point));
    let edge = |side| Some([pixel(Joint::Hip(side))?, pixel(Joint::Shoulder(side))?]);
    let left = edge(Side::Left)?;
    let right = edge(Side::Right)?;
    let read = |at: usize| {
        let place = Vec2::new((at % 7) as f32 / 3.0 - 1.0, (at / 7) as f32 / 4.0 - 1.0)
            * Vec2::new(0.75, 0.85);
        let [across, up] = ((place + 1.0) / 2.0).to_array();
        let on_right = right[0].lerp(right[1], up);
        let on_left = left[0].lerp(left[1], up);
        let depth_m = frame.depth_m(on_right.lerp(on_left, across))?;
        Some((place, depth_m))
    };
    let readings: Readings<_> = (0..7 * 9).filter_map(read).collect();
    if readings.len() < 10 {
        return None;
    }
    Some(readings)
}

impl DepthFit<'_> {
    /// Fits a plane to the trunk's readings, and sets the depths of the trunk's joints from it.
    fn fit_trunk(&mut self, readings: &[(Vec2, f32)], surface_m: f32, spine: Vec3) {
        // The depth at a place is plane · (across, up, 1). Each round counts only readings within a
        // narrower band round the plane, which leaves out arms in front and the room behind.
        let mut plane = Vec3::Z * surface_m;
        for band in [0.4, 0.25, 0.15, 0.12] {
            let mut squares = Mat3::IDENTITY * 0.3;
            let mut products = plane * 0.3;
            for &(place, depth) in readings {
                let row = place.extend(1.0);
                let weight =
                    (1.0 - ((depth - plane.dot(row)) / (band * self.trunk_m)).powi(2)).max(0.0);
                squares += Mat3::from_cols(row * row.x, row * row.y, row) * weight;
                products += row * depth * weight;
            }
            plane = squares.inverse() * products;
        }
        if spine.truncate().length() < BENT_SHARE * self.trunk_m {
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

    /// Sets the depths of the head and nose. The face is taken from the further readings that are
    /// still near the neck, since a hand may be in front of it.
    fn fit_head(&mut self) {
        let Some(neck) = self.depths[Joint::Neck.index()] else {
            return;
        };
        let near = neck - 0.75 * self.trunk_m..neck + 0.2 * self.trunk_m;
        let face = self.read(Joint::Head, 2.0 * SEARCH_RADIUS, near, 0.6);
        let head = face
            .map(|face| face + 0.8 * UNDER_HEAD * self.trunk_m)
            .or(self.guessed_depth(Joint::Head, Joint::Neck));
        self.depths[Joint::Head.index()] = head;
        self.depths[Joint::Nose.index()] = head.map(|head| head - UNDER_HEAD * self.trunk_m);
    }

    /// Sets the depths of a limb's joints. The limb is taken from the nearer readings, since the
    /// room shows on either side of it.
    fn fit_limb(&mut self, joints: [Joint; 4], reach: [f32; 3]) {
        let Some(root) = self.depths[joints[0].index()] else {
            return;
        };
        let mut measured = Some(root);
        for (at, pair) in joints.windows(2).enumerate() {
            let far = reach[at] * self.trunk_m;
            let bone = BONE_REACH[at] * self.trunk_m;
            // A limb goes further forward than back, and the room is behind.
            let mut nearest = root - far;
            let mut furthest = root + far * 0.5;
            if let Some(before) = measured {
                nearest = nearest.max(before - bone);
                furthest = furthest.min(before + bone);
            }
            measured = self
                .read(pair[1], SEARCH_RADIUS, nearest..furthest, 0.25)
                .map(|skin| skin + UNDER_LIMB * self.trunk_m);
            self.depths[pair[1].index()] = measured.or(self.guessed_depth(pair[1], pair[0]));
        }
    }

    /// A quantile of the readings round `joint` that lie `within` a range, or `None` if there are
    /// too few.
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
            .filter(|offset| offset.length() < 3.5)
            .map(|offset| self.frame.lens.project(point) + offset * step);
        let mut depths: Readings<_> = pixels
            .filter_map(|pixel| self.frame.depth_m(pixel))
            .filter(|depth| within.contains(depth))
            .collect();
        if depths.len() < 4 {
            None
        } else {
            quantile(&mut depths, share)
        }
    }

    /// The depth of `joint` by the network's guess at how far it is in front of its `parent`.
    fn guessed_depth(&self, joint: Joint, parent: Joint) -> Option<f32> {
        let forward = self.guess.get(joint)?.z - self.guess.get(parent)?.z;
        Some(self.depths[parent.index()]? - GUESS_TRUST * forward)
    }
}
