//! Lifts landmarks in a flat picture to a skeleton in metres.
//!
//! The landmarks' pixels are accurate, so they fix the ray on which each joint lies. The network's
//! own 3D guess is rough. It only decides how far along that ray the joint is, and only if no depth
//! was measured there.

use body::{Joint, Sensing, Side, Skeleton};
use glam::{FloatExt, Vec2, Vec3};

use super::{landmarks::*, measure::measure};
use crate::Frame;

// Each slack is how far outside the picture a joint may be and still be known, in body sizes.
/// The judge needs the trunk's direction even when the picture ends at the waist.
const HIPS_SLACK: f32 = 0.25;
/// This is about a hand's length. The forearm is then still in view, and points at the wrist.
const WRIST_SLACK: f32 = 0.08;
/// The head, shoulders and elbows are placed well while part of them shows.
const UPPER_BODY_SLACK: f32 = 0.03;
/// Without depth, the share of the guessed distances that is believed in placing joints across the
/// picture.
const PERSPECTIVE: f32 = 0.25;
/// No joint is put nearer the camera than this share of the hips' distance.
const NEAREST: f32 = 0.3;

/// The skeleton of the person whose landmarks these are.
pub fn skeleton(landmarks: &Landmarks, frame: &Frame) -> Skeleton {
    let mut skeleton = Skeleton::new(Sensing::Estimated);
    let Some(hips_m) = distance_m(landmarks, frame) else {
        return skeleton;
    };
    for joint in Joint::ALL {
        if !is_known(joint, landmarks, frame) {
            continue;
        }
        let point = point(joint, landmarks);
        let depth_m = (hips_m - point.world.z).max(NEAREST * hips_m);
        skeleton.set(joint, Some(frame.lens.ray(point.pixel) * depth_m));
    }
    if frame.depth.is_some()
        && let Some(measured) = measure(&skeleton, frame)
    {
        return measured;
    }
    // The network often puts raised hands far forward, and perspective must not then pull them
    // down.
    let flattened = |at: Vec3| (at * hips_m.lerp(-at.z, PERSPECTIVE) / -at.z).with_z(at.z);
    skeleton.map(flattened)
}

fn point(joint: Joint, landmarks: &Landmarks) -> Landmark {
    let on = |side: Side, pair: [usize; 2]| landmarks.points[pair[side.index()]];
    let between = |pair| on(Side::Left, pair).midpoint(&on(Side::Right, pair));
    match joint {
        Joint::Head => between(EARS),
        Joint::Nose => landmarks.points[NOSE],
        Joint::Neck => between(SHOULDERS),
        Joint::Pelvis => between(HIPS),
        Joint::Shoulder(side) => on(side, SHOULDERS),
        Joint::Elbow(side) => on(side, ELBOWS),
        Joint::Wrist(side) => on(side, WRISTS),
        Joint::Hand(side) => on(side, INDEX_KNUCKLES).midpoint(&on(side, LITTLE_KNUCKLES)),
        Joint::Hip(side) => on(side, HIPS),
        Joint::Knee(side) => on(side, KNEES),
        Joint::Ankle(side) => on(side, ANKLES),
        Joint::Foot(side) => on(side, TOES),
    }
}

/// Whether the position of `joint` can be trusted. The network places every landmark, often with
/// confidence, whether or not it can see it.
fn is_known(joint: Joint, landmarks: &Landmarks, frame: &Frame) -> bool {
    let beyond = |joint| point(joint, landmarks).pixels_outside(frame) / landmarks.size();
    let known = |joint| is_known(joint, landmarks, frame);
    let is_present = point(joint, landmarks).presence >= 0.5;
    let is_seen = is_present && beyond(joint) <= 0.0;
    match joint {
        Joint::Pelvis | Joint::Hip(_) => beyond(joint) <= HIPS_SLACK,
        Joint::Head | Joint::Nose => is_present && beyond(joint) <= UPPER_BODY_SLACK,
        Joint::Neck | Joint::Shoulder(_) | Joint::Elbow(_) => beyond(joint) <= UPPER_BODY_SLACK,
        Joint::Wrist(side) => {
            is_seen || beyond(Joint::Elbow(side)) <= 0.0 && beyond(joint) <= WRIST_SLACK
        }
        Joint::Hand(side) => known(Joint::Wrist(side)) && beyond(joint) <= WRIST_SLACK,
        Joint::Knee(_) => is_seen,
        Joint::Ankle(side) => is_seen && known(Joint::Knee(side)),
        Joint::Foot(side) => is_seen && known(Joint::Ankle(side)),
    }
}

/// The distance of the hips at which the network's 3D body would look as large as the person does.
fn distance_m(landmarks: &Landmarks, frame: &Frame) -> Option<f32> {
    let weighted_points = || {
        let points = [EARS, SHOULDERS, ELBOWS, HIPS, KNEES, ANKLES]
            .into_iter()
            .flatten();
        points.map(|index| landmarks.points[index]).map(|point| {
            // The weight is never zero, so that guessed points can stand in when hardly any are
            // seen.
            let weight = point.presence.max(0.01);
            (
                weight,
                frame.lens.ray(point.pixel).truncate(),
                point.world.truncate(),
            )
        })
    };
    let total: f32 = weighted_points().map(|(weight, ..)| weight).sum();
    let ray_sum: Vec2 = weighted_points().map(|(weight, ray, _)| ray * weight).sum();
    let world_sum: Vec2 = weighted_points()
        .map(|(weight, _, world)| world * weight)
        .sum();
    let mean_ray = ray_sum / total;
    let mean_world = world_sum / total;
    let spread_in_picture: f32 = weighted_points()
        .map(|(weight, ray, _)| weight * ray.distance_squared(mean_ray))
        .sum();
    let spread_in_world: f32 = weighted_points()
        .map(|(weight, _, world)| weight * world.distance_squared(mean_world))
        .sum();
    let distance = (spread_in_world / spread_in_picture).sqrt();
    distance.is_normal().then_some(distance)
}
