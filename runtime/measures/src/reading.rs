//! The angles and reaches of a body at one moment.

use body::Limb;
use glam::Vec3;

use crate::bones::{Bone, Bones};
use crate::{Angle, Direction, Reach};

/// A wrist reaches in a direction when it is within this many degrees of it.
const AIM_DEG: f32 = 40.0;
/// An arm that reaches across must also go forward, to get round the trunk.
const AIM_ACROSS_DEG: f32 = 55.0;
/// A wrist that is nearer than this is not reaching. It is in trunk lengths, and is about half an
/// arm. Across the body, it lies just past the midline.
const LEAST_REACH: f32 = 0.5;
/// A bone lies in the plane of a flat picture if this share of its guessed length shows.
const IN_PLANE: f32 = 0.75;
/// No elbow or knee folds further than this, though one that hides its own ends may seem to.
const MOST_BEND_DEG: f32 = 160.0;
const CM_PER_M: f32 = 100.0;

/// The value of `angle` in degrees, where an upright trunk points `up`.
pub fn degrees(bones: &Bones, angle: Angle, up: Vec3) -> Option<f32> {
    let [from, to] = match angle {
        Angle::Shoulder(side) => [-bones[Bone::Trunk]?, bones[Bone::UpperArm(side)]?],
        Angle::Elbow(side) => bones.limb(Limb::arm(side))?,
        Angle::Knee(side) => bones.limb(Limb::leg(side))?,
        Angle::TrunkLean => [up, bones[Bone::Trunk]?],
    };
    let degrees = from
        .try_normalize()?
        .angle_between(to.try_normalize()?)
        .to_degrees();
    Some(match angle {
        Angle::Elbow(_) | Angle::Knee(_) => degrees.min(MOST_BEND_DEG),
        Angle::Shoulder(_) | Angle::TrunkLean => degrees,
    })
}

/// How far the wrist is in the direction of `reach`, from where its shoulder would be if the trunk
/// were upright. `None` if the arm is not reaching that way.
pub fn reach_cm(bones: &Bones, Reach { side, direction }: Reach, up: Vec3) -> Option<f32> {
    let trunk = bones[Bone::Trunk]?;
    let shoulders = bones[Bone::Shoulders]?;
    let [upper_arm, forearm] = bones.limb(Limb::arm(side))?;
    let right_to_left = shoulders + bones[Bone::Hips].unwrap_or_default();
    let left = right_to_left.reject_from_normalized(up).try_normalize()?;
    let out = left * side.sign();

    let upright_shoulder = up * trunk.length() + out * shoulders.length() / 2.0;
    let shoulder = trunk + shoulders * side.sign() / 2.0;
    let wrist = shoulder + upper_arm + forearm - upright_shoulder;
    let (aim, margin_deg) = match direction {
        Direction::Up => (up, AIM_DEG),
        Direction::UpOut => ((up + out).normalize(), AIM_DEG),
        Direction::Out => (out, AIM_DEG),
        Direction::Across => (-out, AIM_ACROSS_DEG),
        Direction::Forward => (left.cross(up), AIM_DEG),
    };
    let reach_m = wrist.dot(aim);
    let is_aimed = wrist.angle_between(aim).to_degrees() <= margin_deg;
    (is_aimed && reach_m >= LEAST_REACH * trunk.length()).then_some(reach_m * CM_PER_M)
}

/// The bones as a flat picture shows them, without those that point toward or away from the camera.
pub fn in_the_picture(bones: &Bones) -> Bones {
    let trunk_m = bones[Bone::Trunk].map_or(0.0, |trunk| trunk.length());
    Bones::from_fn(|bone| {
        let guessed = bones[bone]?;
        let shown = guessed.with_z(0.0);
        let least_m = (IN_PLANE * guessed.length()).max(least_shown(bone) * trunk_m);
        (shown.length() >= least_m).then_some(shown)
    })
}

/// The network sometimes guesses no depth for a bone that points at the camera. So a bone must also
/// look this long, in trunk lengths, which is about two thirds of its usual length.
fn least_shown(bone: Bone) -> f32 {
    match bone {
        Bone::Trunk | Bone::Shoulders | Bone::Hips => 0.0,
        Bone::UpperArm(_) | Bone::Forearm(_) => 0.35,
        Bone::Thigh(_) | Bone::Shin(_) => 0.55,
    }
}
