//! Reads from a frame what tells one person from another.

use body::{Joint, Sensing};
use glam::{Vec2, Vec3};

use super::super::{
    candidate::Candidate,
    landmarks::{ANKLES, HIPS, KNEES, Landmarks, SHOULDERS},
    silhouette::{Silhouette, Stroke},
};
use super::{looks::Looks, place::Place, register::Observation};
use crate::{Frame, depth::quantile};

/// Somebody who is on a track in this frame.
pub struct Seen<'a> {
    /// A track may slide on to another body where two overlap.
    pub track: u32,
    pub found: &'a Candidate,
    /// False if the reading is repeated from an earlier frame.
    pub is_fresh: bool,
    /// Whether their head or trunk overlaps somebody else's in the picture.
    pub is_overlapped: bool,
}

/// A garment's colour is known if this many of its points can be seen.
const LEAST_POINTS: usize = 6;
/// A trunk counts as upright if the cosine of its angle from the camera's up is at least this.
const UPRIGHT_COSINE: f32 = 0.8;
/// Somebody is at the edge of the picture within this share of its width.
const EDGE: f32 = 0.12;

pub fn each(seen: &[Seen], frame: &Frame) -> Vec<Observation> {
    // Heads and forearms are not clothes, whoever they belong to.
    let bare_parts = |seen: &Seen| {
        let Silhouette { head, limbs, .. } = Silhouette::of(&seen.found.landmarks);
        [head, limbs[2], limbs[3]]
    };
    let bare: Vec<Stroke> = seen.iter().flat_map(bare_parts).collect();
    let observe = |seen: &Seen| {
        let across = seen.found.landmarks.middle(HIPS).x / frame.size().x;
        Observation {
            track: seen.track,
            looks: seen.is_fresh.then(|| looks(seen.found, &bare, frame)),
            place: place(seen.found, frame),
            is_overlapped: seen.is_overlapped,
            is_at_edge: !(EDGE..=1.0 - EDGE).contains(&across),
        }
    };
    seen.iter().map(observe).collect()
}

fn place(found: &Candidate, frame: &Frame) -> Place {
    let landmarks = &found.landmarks;
    let trunk = landmarks.middle(HIPS).midpoint(landmarks.middle(SHOULDERS));
    let [left, right] = ANKLES.map(|index| frame.lens.ray(landmarks.points[index].pixel).y);
    Place {
        across: frame.lens.ray(trunk).x,
        distance_m: found.skeleton.distance_m().unwrap_or(1.0).max(0.1),
        is_measured: found.skeleton.sensing == Sensing::Measured,
        feet: left.min(right),
    }
}

fn looks(found: &Candidate, bare: &[Stroke], frame: &Frame) -> Looks {
    let skeleton = &found.skeleton;
    let ends = skeleton.get(Joint::Neck).zip(skeleton.get(Joint::Pelvis));
    let trunk = ends.map(|(neck, pelvis)| neck - pelvis);
    // Bending over hides the clothes and the size.
    let Some(trunk) = trunk.filter(|it| it.normalize_or_zero().y >= UPRIGHT_COSINE) else {
        return Looks::default();
    };
    Looks {
        shirt: median_colour(on_chest(&found.landmarks), bare, frame),
        trousers: median_colour(on_thighs(&found.landmarks), bare, frame),
        size: (skeleton.sensing == Sensing::Measured).then(|| trunk.length().ln()),
    }
}

fn on_chest(landmarks: &Landmarks) -> impl Iterator<Item = Vec2> {
    let [shoulders, hips] =
        [SHOULDERS, HIPS].map(|pair| pair.map(|index| landmarks.points[index].pixel));
    (0..25).map(move |at| {
        let across = 0.2 + 0.15 * (at % 5) as f32;
        let down = 0.12 + 0.14 * (at / 5) as f32;
        let top = shoulders[0].lerp(shoulders[1], across);
        top.lerp(hips[0].lerp(hips[1], across), down)
    })
}

fn on_thighs(landmarks: &Landmarks) -> impl Iterator<Item = Vec2> {
    let [hips, knees] = [HIPS, KNEES].map(|pair| pair.map(|index| landmarks.points[index].pixel));
    (0..16).map(move |at| hips[at % 2].lerp(knees[at % 2], 0.2 + 0.07 * (at / 2) as f32))
}

/// The colour at those of `points` that are in the picture, and not on anything `bare`.
fn median_colour(
    points: impl Iterator<Item = Vec2>,
    bare: &[Stroke],
    frame: &Frame,
) -> Option<Vec3> {
    let is_cloth = |&point: &Vec2| {
        let is_inside = point.cmpge(Vec2::ZERO).all() && point.cmplt(frame.size()).all();
        is_inside && !bare.iter().any(|part| part.covers(point))
    };
    let colours: Vec<[u8; 3]> = points
        .filter(is_cloth)
        .map(|point| frame.pixel(point.x as u32, point.y as u32))
        .collect();
    if colours.len() < LEAST_POINTS {
        return None;
    }
    let median = |channel: usize| {
        let mut values: Vec<f32> = colours.iter().map(|rgb| rgb[channel].into()).collect();
        quantile(&mut values, 0.5)
    };
    let rgb = Vec3::new(median(0)?, median(1)?, median(2)?);
    Some(Looks::colour(rgb))
}
