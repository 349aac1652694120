//! The shape of a body in the picture, as rounded strokes.

use glam::Vec2;

use super::landmarks::*;

/// Roughly which pixels belong to one person.
#[derive(Clone, Debug)]
pub struct Silhouette {
    pub head: Stroke,
    pub trunk: Stroke,
    pub limbs: [Stroke; 2 * LIMBS.len()],
}

/// All that lies within `radius` of a straight line. It is measured in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
}

/// Each part of a limb, with its radius in body sizes.
const LIMBS: [([usize; 2], [usize; 2], f32); 4] = [
    (SHOULDERS, ELBOWS, 0.04),
    (ELBOWS, INDEX_KNUCKLES, 0.035),
    (HIPS, KNEES, 0.055),
    (KNEES, HEELS, 0.045),
];
// These radii are in body sizes too.
const HEAD_RADIUS: f32 = 0.085;
/// A trunk that is seen from the side is this thick, although its shoulders are in line.
const LEAST_TRUNK_RADIUS: f32 = 0.08;

impl Silhouette {
    pub fn of(landmarks: &Landmarks) -> Self {
        let size = landmarks.size();
        let pixel = |index: usize| landmarks.points[index].pixel;
        let middle = |pair| landmarks.middle(pair);
        let shoulder_width = pixel(SHOULDERS[0]).distance(pixel(SHOULDERS[1]));
        let limb = |at: usize| {
            let (from, to, radius) = LIMBS[at / 2];
            Stroke {
                from: pixel(from[at % 2]),
                to: pixel(to[at % 2]),
                radius: radius * size,
            }
        };
        Self {
            head: Stroke {
                from: middle(EARS),
                to: pixel(NOSE).midpoint(middle(EARS)),
                radius: HEAD_RADIUS * size,
            },
            trunk: Stroke {
                from: middle(SHOULDERS).lerp(middle(HIPS), 0.2),
                to: middle(HIPS),
                radius: (0.55 * shoulder_width).max(LEAST_TRUNK_RADIUS * size),
            },
            limbs: std::array::from_fn(limb),
        }
    }

    /// The head and the trunk.
    pub fn core(&self) -> [Stroke; 2] {
        [self.head, self.trunk]
    }

    pub fn strokes(&self) -> impl Iterator<Item = Stroke> + use<> {
        self.core().into_iter().chain(self.limbs)
    }

    /// How far apart the heads and trunks of two bodies are, in pixels. It is negative if they
    /// overlap.
    pub fn gap_to(&self, other: &Self) -> f32 {
        let gaps = self
            .core()
            .into_iter()
            .flat_map(|own| other.core().map(|theirs| own.gap_to(theirs)));
        gaps.fold(f32::INFINITY, f32::min)
    }

    /// Whether most of this head and trunk lies where some part of the `others` is.
    pub fn is_mostly_behind<'a>(&self, others: impl Iterator<Item = &'a Self> + Clone) -> bool {
        let is_behind = |&pixel: &Vec2| {
            let mut strokes = others.clone().flat_map(Self::strokes);
            strokes.any(|stroke| stroke.covers(pixel))
        };
        let spots = [
            self.head.from,
            self.head.to,
            self.trunk.from,
            self.trunk.from.midpoint(self.trunk.to),
            self.trunk.to,
        ];
        2 * spots.into_iter().filter(is_behind).count() > spots.len()
    }
}

impl Stroke {
    pub fn covers(&self, pixel: Vec2) -> bool {
        self.nearest_to(pixel).distance_squared(pixel) <= self.radius * self.radius
    }

    pub fn widened(self, factor: f32) -> Self {
        Self {
            radius: factor * self.radius,
            ..self
        }
    }

    /// The point of the stroke's line that is nearest to `pixel`.
    fn nearest_to(&self, pixel: Vec2) -> Vec2 {
        let line = self.to - self.from;
        let along = (pixel - self.from).dot(line) / line.length_squared().max(1e-6);
        self.from + line * along.clamp(0.0, 1.0)
    }

    /// The space between two strokes. Their lines are short, so only their ends and middles are
    /// compared.
    fn gap_to(self, other: Self) -> f32 {
        let distances = [(self, other), (other, self)].map(|(one, another)| {
            let points = [one.from, one.from.midpoint(one.to), one.to];
            points.map(|point| another.nearest_to(point).distance(point))
        });
        let least = distances.into_iter().flatten().fold(f32::MAX, f32::min);
        least - self.radius - other.radius
    }
}
