//! A stance as a few points, so that two stances can be compared or averaged by one number.

use glam::Vec3;

use crate::{Build, Figure, Joint, Side, Stance};

/// Where the head, hands, knees and feet of the standard child are, and how high they jump. Each is
/// in centimetres, times a weight like those of the measures.
#[derive(Clone, Copy, Default)]
pub(super) struct Outline([Vec3; 8]);

const WEIGHTS: [(Joint, f32); 7] = [
    (Joint::Head, 2.0),
    (Joint::Hand(Side::Left), 0.8),
    (Joint::Hand(Side::Right), 0.8),
    (Joint::Knee(Side::Left), 1.0),
    (Joint::Knee(Side::Right), 1.0),
    (Joint::Ankle(Side::Left), 1.0),
    (Joint::Ankle(Side::Right), 1.0),
];
/// A jump counts for more than the crouch before it.
const JUMP_WEIGHT: f32 = 6.0;

impl Outline {
    pub fn of(stance: &Stance) -> Self {
        let build = Build::standard();
        let mut grounded = *stance;
        grounded.lift = 0.0;
        let figure = Figure::new(&build, &grounded);
        let mut points = [Vec3::Y * stance.lift * build.trunk * JUMP_WEIGHT; 8];
        for (point, (joint, weight)) in points.iter_mut().zip(WEIGHTS) {
            *point = figure.at(joint) * weight;
        }
        Self(points.map(|point| point * 100.0))
    }

    pub fn mean(outlines: &[Self]) -> Self {
        let mut mean = Self::default();
        for outline in outlines {
            for (sum, point) in mean.0.iter_mut().zip(outline.0) {
                *sum += point / outlines.len() as f32;
            }
        }
        mean
    }

    pub fn distance(&self, other: &Self) -> f32 {
        let pairs = self.0.iter().zip(other.0);
        let squared: f32 = pairs.map(|(a, b)| a.distance_squared(b)).sum();
        squared.sqrt()
    }

    pub fn mean_distance(&self, others: &[Self]) -> f32 {
        let distances = others.iter().map(|other| self.distance(other));
        distances.sum::<f32>() / others.len() as f32
    }

    pub fn distance_from_rest(&self) -> f32 {
        self.distance(&Self::of(&Stance::rest()))
    }
}
