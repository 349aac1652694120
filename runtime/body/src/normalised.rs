//! A skeleton with the player's size, place and heading and the camera's tilt taken out.

mod normaliser;

use glam::{Mat3, Quat, Vec3};

pub use self::normaliser::Normaliser;
use crate::{Build, Figure, Joint, Limb, Sensing, Side, Skeleton, Stance};

/// A body in its own frame: the size of the standard child, level, facing +Z, with the pelvis at
/// the origin.
#[derive(Clone, Debug, Default)]
pub struct NormalisedBody {
    joints: Skeleton,
    trunk: Quat,
    size: f32,
    /// The pelvis's height in the room, in metres from any fixed level.
    pelvis_y: f32,
    /// How far the shoulders are turned to the player's left from facing the camera, in radians.
    heading: f32,
    /// Every posture is judged in every step, so what they all ask for is worked out once. This has
    /// the bones of each limb, in the order of [`Limb::ALL`].
    bones: [Option<[Vec3; 2]>; Limb::ALL.len()],
    on_even_legs: Skeleton,
}

/// How much of a flat picture's guessed depth is believed when directions are compared. This and
/// the next were chosen on the photos and clips of `make accuracy`, where the guess often puts a
/// resting hand 30 cm forward.
const GUESSED_DEPTH_IN_DIRECTIONS: f32 = 0.5;
/// How much of the guessed depth is believed when judging whether two parts touch.
const GUESSED_DEPTH_IN_TOUCHES: f32 = 0.25;
/// The most tilt that is put down to the camera rather than to the player, in radians.
const MAX_TILT: f32 = 0.45;
/// A player is taken to be seated if their weight is more than this angle behind their feet, and
/// their back leans forward by less than it. In radians.
const SEATED_LEAN: f32 = 0.22;
/// A player whose shoulders are turned further than this from the camera is seen from the side. In
/// radians.
const SIDE_ON: f32 = 1.0;
pub(crate) const CM_PER_M: f32 = 100.0;

impl NormalisedBody {
    /// Normalises a skeleton. `None` if too little of the trunk is known to tell which way it
    /// stands.
    pub fn of(skeleton: &Skeleton) -> Option<Self> {
        Self::with_size_and_tilt(skeleton, size(skeleton)?, tilt(skeleton).unwrap_or(0.0))
    }

    /// Normalises the skeleton of a player whose size is known. The camera's `tilt` is used only if
    /// the floor is unknown.
    fn with_size_and_tilt(skeleton: &Skeleton, size: f32, tilt: f32) -> Option<Self> {
        let pelvis = skeleton.get(Joint::Pelvis)?;
        let floor_up = skeleton.floor.and_then(|floor| floor.up.try_normalize());
        let pelvis_y = pelvis.dot(floor_up.unwrap_or(Vec3::Y));
        let make_level = match floor_up {
            Some(up) => Quat::from_rotation_arc(up, Vec3::Y),
            None => Quat::from_rotation_x(-tilt),
        };
        let trust = Vec3::new(1.0, 1.0, depth_trust(skeleton.sensing));
        let level = skeleton.map(|joint| make_level * (joint - pelvis) * trust / size);

        let right_to_left = |joint: fn(Side) -> Joint| {
            Some(level.get(joint(Side::Left))? - level.get(joint(Side::Right))?)
        };
        let shoulders = right_to_left(Joint::Shoulder)?;
        let across = shoulders + right_to_left(Joint::Hip).unwrap_or(Vec3::ZERO);
        let face_front = Quat::from_rotation_y(libm::atan2f(across.z, across.x));
        let joints = level.map(|joint| face_front * joint);

        let up = joints.get(Joint::Neck)?.try_normalize()?;
        let left = (face_front * across)
            .reject_from_normalized(up)
            .try_normalize()?;
        let trunk = Quat::from_mat3(&Mat3::from_cols(left, up, left.cross(up)));
        let heading = heading_of(shoulders / trust);
        Some(Self::new(joints, trunk, size, pelvis_y, heading))
    }

    /// Normalises a figure, which is already level and facing +Z.
    pub fn of_figure(figure: &Figure) -> Self {
        let joints = figure.skeleton(glam::Affine3A::from_translation(-figure.at(Joint::Pelvis)));
        let size = size(&joints).unwrap_or(1.0);
        let joints = joints.map(|joint| joint / size);
        let pelvis_y = figure.at(Joint::Pelvis).y;
        let heading = heading_of(figure.trunk * Vec3::X);
        Self::new(joints, figure.trunk, size, pelvis_y, heading)
    }

    fn new(joints: Skeleton, trunk: Quat, size: f32, pelvis_y: f32, heading: f32) -> Self {
        Self {
            bones: Limb::ALL.map(|limb| bones_of(&joints, trunk, limb)),
            on_even_legs: with_even_legs(&joints),
            joints,
            trunk,
            size,
            pelvis_y,
            heading,
        }
    }

    /// How many times the size of the standard child the player is.
    pub fn size(&self) -> f32 {
        self.size
    }

    /// Where `joint` is, in metres on the standard child.
    pub fn joint(&self, joint: Joint) -> Option<Vec3> {
        self.joints.get(joint)
    }

    /// The height of the lower ankle in the room, in the player's own metres from any fixed level.
    pub fn lower_ankle_m(&self) -> Option<f32> {
        let [left, right] = Side::BOTH.map(|side| self.joint(Joint::Ankle(side)));
        Some(self.pelvis_y + left?.y.min(right?.y) * self.size)
    }

    /// How far the shoulders are turned to the player's left from facing the camera, in degrees.
    pub(crate) fn heading_deg(&self) -> f32 {
        self.heading.to_degrees()
    }

    /// Whether the camera sees the player from the side, so that one hand may hide the other.
    pub(crate) fn is_side_on(&self) -> bool {
        self.heading.abs() > SIDE_ON
    }

    /// Whether the camera can tell how far in front of the body a limb is.
    pub(crate) fn shows_forward_reach(&self) -> bool {
        self.joints.sensing == Sensing::Measured || self.is_side_on()
    }

    /// How the trunk is turned from upright.
    pub fn trunk(&self) -> Quat {
        self.trunk
    }

    /// The directions of a limb's two bones, if the whole limb is in view. An arm's directions are
    /// relative to the trunk.
    pub fn bones(&self, limb: Limb) -> Option<[Vec3; 2]> {
        self.bones[limb as usize]
    }

    /// The direction of each bone. Limbs that are out of view are at rest.
    pub fn stance(&self) -> Stance {
        let mut stance = Stance {
            trunk: self.trunk(),
            ..Stance::rest()
        };
        let bone = |from, to| {
            (self.trunk().inverse() * (self.joint(to)? - self.joint(from)?)).try_normalize()
        };
        for side in Side::BOTH {
            let [resting_upper, ..] = stance.arms[side.index()];
            let upper = bone(Joint::Shoulder(side), Joint::Elbow(side)).unwrap_or(resting_upper);
            let lower = bone(Joint::Elbow(side), Joint::Wrist(side)).unwrap_or(upper);
            // Hands are the noisiest joints, so they are drawn half in line with the forearm.
            let hand = bone(Joint::Wrist(side), Joint::Hand(side))
                .map_or(lower, |hand| (hand + lower).normalize_or(lower));
            stance.arms[side.index()] = [upper, lower, hand];
            if let Some(leg) = self.bones(Limb::leg(side)) {
                stance.legs[side.index()] = leg;
            }
        }
        if let Some(neck) = bone(Joint::Neck, Joint::Head) {
            stance.head = Quat::from_rotation_arc(Vec3::Y, Vec3::new(neck.x, 1.0, 0.0).normalize());
        }
        stance
    }

    /// Where `joint` would be if the bones of the legs had their usual lengths. A depth sensor gets
    /// their directions right, but lets a knee or an ankle slide along a trouser leg.
    pub(crate) fn joint_on_even_legs(&self, joint: Joint) -> Option<Vec3> {
        self.on_even_legs.get(joint)
    }

    /// How high `point`, given in centimetres on this body, is in the room. The result is in the
    /// player's own centimetres.
    pub(crate) fn height_in_room(&self, point: Vec3) -> f32 {
        self.pelvis_y * CM_PER_M + point.y * self.size
    }

    /// A true direction, as it would look through this body's sensor.
    pub(crate) fn as_sensed(&self, direction: Vec3) -> Vec3 {
        (direction * Vec3::new(1.0, 1.0, depth_trust(self.joints.sensing))).normalize_or(direction)
    }

    /// The length of `offset`, as far as the sensor can tell.
    pub(crate) fn gap(&self, offset: Vec3) -> f32 {
        match self.joints.sensing {
            Sensing::Measured => offset.length(),
            Sensing::Estimated => offset.with_z(offset.z * GUESSED_DEPTH_IN_TOUCHES).length(),
        }
    }
}

fn bones_of(joints: &Skeleton, trunk: Quat, limb: Limb) -> Option<[Vec3; 2]> {
    let [root, middle, end] = limb.joints().map(|joint| joints.get(joint));
    let bones = match limb {
        Limb::Trunk => [middle? - root?; 2],
        Limb::LeftLeg | Limb::RightLeg => [middle? - root?, end? - middle?],
        Limb::LeftArm | Limb::RightArm => {
            [middle? - root?, end? - middle?].map(|v| trunk.inverse() * v)
        }
    };
    Some([bones[0].try_normalize()?, bones[1].try_normalize()?])
}

/// Gives the bones of legs that were measured in depth their usual lengths, from the hips down.
fn with_even_legs(joints: &Skeleton) -> Skeleton {
    let mut even = joints.clone();
    if joints.sensing == Sensing::Estimated {
        return even;
    }
    let usual = Build::standard();
    for side in Side::BOTH {
        for (from, to, length) in [
            (Joint::Hip(side), Joint::Knee(side), usual.thigh),
            (Joint::Knee(side), Joint::Ankle(side), usual.shin),
            (Joint::Ankle(side), Joint::Foot(side), usual.foot),
        ] {
            let ends = joints.get(from).zip(joints.get(to));
            let bone = ends.map(|(start, end)| (end - start).normalize_or_zero() * length);
            let end = even.get(from).zip(bone).map(|(start, bone)| start + bone);
            even.set(to, end);
        }
    }
    even
}

/// The heading of a body whose left shoulder lies in the direction `left` from its right one.
fn heading_of(left: Vec3) -> f32 {
    libm::atan2f(-left.z, left.x)
}

fn depth_trust(sensing: Sensing) -> f32 {
    match sensing {
        Sensing::Measured => 1.0,
        Sensing::Estimated => GUESSED_DEPTH_IN_DIRECTIONS,
    }
}

/// How many times the size of the standard child a skeleton is. All the known bones are added up,
/// so that no single bad joint sets the scale.
fn size(skeleton: &Skeleton) -> Option<f32> {
    use Joint::*;
    let usual = Build::standard();
    let trunk = [
        (Pelvis, Neck, usual.trunk),
        (Shoulder(Side::Left), Shoulder(Side::Right), usual.shoulders),
    ];
    let limbs = Side::BOTH.into_iter().flat_map(|side| {
        [
            (Shoulder(side), Elbow(side), usual.upper_arm),
            (Elbow(side), Wrist(side), usual.forearm),
            (Hip(side), Knee(side), usual.thigh),
            (Knee(side), Ankle(side), usual.shin),
        ]
    });
    let mut seen: f32 = 0.0;
    let mut standard = 0.0;
    for (from, to, length) in trunk.into_iter().chain(limbs) {
        if let (Some(from), Some(to)) = (skeleton.get(from), skeleton.get(to)) {
            seen += from.distance(to);
            standard += length;
        }
    }
    let size = seen / standard;
    if size.is_finite() && size > 0.05 {
        Some(size)
    } else {
        None
    }
}

/// How far the room's "up" leans toward the camera, in radians. A person who holds still has their
/// weight over their feet, so the line from feet to weight is a plumb line that needs no
/// calibration.
fn tilt(skeleton: &Skeleton) -> Option<f32> {
    let pair = |joint: fn(Side) -> Joint| {
        Some([
            skeleton.get(joint(Side::Left))?,
            skeleton.get(joint(Side::Right))?,
        ])
    };
    let [left_ankle, right_ankle] = pair(Joint::Ankle)?;
    let [left_knee, right_knee] = pair(Joint::Knee)?;
    let pelvis = skeleton.get(Joint::Pelvis)?;
    let neck = skeleton.get(Joint::Neck)?;
    let weight = pelvis * 0.4 + neck * 0.36 + left_knee.midpoint(right_knee) * 0.24;
    // A lifted foot carries no weight, so the point of support moves toward the other foot.
    let left_lift = (left_ankle.y - right_ankle.y) / (0.25 * pelvis.distance(neck));
    let support = left_ankle.lerp(right_ankle, 0.5 + left_lift.clamp(-1.0, 1.0) / 2.0);
    let plumb = weight - support;

    // A seated person's feet are well in front of their weight, so their back is the better guide.
    let lean = |up: Vec3| libm::atan2f(up.z, up.y);
    let back = neck - pelvis;
    let is_seated = lean(plumb) < -SEATED_LEAN && lean(back) < SEATED_LEAN;
    let up = if is_seated { back } else { plumb };
    let tilt = lean(up).clamp(-MAX_TILT, MAX_TILT);
    if tilt.is_finite() { Some(tilt) } else { None }
}
