//! The surface of one part, bent into shape as `solid.wgsl` bends it.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4, vec2, vec3};

use crate::figure::{Mesh, Part};

/// A part, or a stretch of one.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    pub mesh: Mesh,
    pub part: &'a Part,
    /// Where along the part the stretch begins and ends.
    pub span: [f32; 2],
}

impl<'a> Solid<'a> {
    /// A limb is cut at its middle joint, since one half can be before what the other is behind.
    pub fn of(mesh: Mesh, part: &'a Part) -> impl Iterator<Item = Self> {
        let spans: &[[f32; 2]] = match mesh {
            Mesh::Limb => &[[-1.0, 0.0], [0.0, 1.0]],
            _ => &[[-1.0, 1.0]],
        };
        spans.iter().map(move |&span| Self { mesh, part, span })
    }

    /// The part's cut at `along`, which runs from -1 at its start to 1 at its end. It maps the unit
    /// circle round Y to the cut, and Y itself to the way that the part runs. Each is a radius long.
    pub fn cut(&self, along: f32) -> Affine3A {
        let [start, middle, end] = self.part.spine.map(Vec4::from);
        let [_, _, rounding, _] = self.part.form;
        let (onward, onward_slope) = ramp(along, rounding);
        let (backward, backward_slope) = ramp(-along, rounding);
        let spine = middle + (end - middle) * onward + (start - middle) * backward;
        let slope = (end - middle) * onward_slope - (start - middle) * backward_slope;
        let across = Vec4::from(self.part.across);
        let y = slope.truncate().normalize_or(Vec3::Y);
        let x = across.truncate().reject_from(y).normalize_or(Vec3::X);
        let axes = Mat3::from_cols(x, y, x.cross(y) * across.w);
        Affine3A::from_mat3_translation(axes * spine.w, spine.truncate())
    }

    /// Convex patches that together cover what is seen of the part. Their points are whole numbers,
    /// with Y down.
    pub fn silhouette(&self) -> Vec<Vec<Vec2>> {
        // Patches overlap, so that no seam shows between them.
        const OVERLAP: f32 = 0.08;
        let [_, _, rounding, _] = self.part.form;
        let [first, last] = self.span;
        let mut joins = vec![first];
        if matches!(self.mesh, Mesh::Limb | Mesh::Sleeve | Mesh::Lock) {
            let bend = [-0.8, -0.5, -0.25, 0.0, 0.25, 0.5, 0.8].map(|share| share * rounding);
            joins.extend(bend.into_iter().filter(|&at| first < at && at < last));
        }
        joins.push(last);
        let patch = |ends: &[f32]| {
            let end = (ends[1] + OVERLAP * rounding).min(last);
            self.patch([ends[0], ends[0].midpoint(end), end])
        };
        joins.windows(2).map(patch).collect()
    }

    /// Points all over the surface, no further apart than `spacing`. Each has its place along the
    /// part.
    pub fn points(&self, spacing: f32) -> Vec<(f32, Vec3)> {
        let [start, middle, end] = self.part.spine.map(|point| Vec4::from(point).truncate());
        let steps = |length: f32| (length / spacing).ceil().max(1.0) as i32;
        let half = steps(start.distance(middle).max(middle.distance(end)));
        let dome = steps(self.radius() * FRAC_PI_2);
        let sides = steps(self.radius() * TAU);

        // Each ring has a place along the part, and a latitude on the dome there.
        let mut rings: Vec<(f32, f32)> = (-half..=half)
            .map(|step| (step as f32 / half as f32, 0.0))
            .collect();
        for step in 1..=dome {
            let latitude = FRAC_PI_2 * step as f32 / dome as f32;
            rings.extend([(-1.0, -latitude), (1.0, latitude)]);
        }
        rings.retain(|(along, _)| (self.span[0]..=self.span[1]).contains(along));
        let mut points = Vec::new();
        for (along, latitude) in rings {
            let cut = self.cut(along);
            for side in 0..sides {
                let round = Vec2::from_angle(TAU * side as f32 / sides as f32) * latitude.cos();
                let ball = vec3(round.x, latitude.sin(), round.y);
                points.push((along, self.point(cut, ball)));
            }
        }
        points
    }

    /// The outline round the cuts at `places`: in each direction, the point that lies furthest out.
    fn patch(&self, places: [f32; 3]) -> Vec<Vec2> {
        let cuts = places.map(|along| (along, self.cut(along)));
        let corners = (self.radius().sqrt() * 4.0).max(8.0) as u32;
        let corner = |number: u32| {
            let direction = Vec2::from_angle(TAU * number as f32 / corners as f32).extend(0.0);
            let furthest = cuts
                .iter()
                .map(|&(along, cut)| self.furthest(along, cut, direction))
                .max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
                .unwrap_or_default();
            vec2(furthest.x, -furthest.y).round()
        };
        (0..corners).map(corner).collect()
    }

    /// The point of a cut that lies furthest in `direction`. At an end, the dome counts too.
    fn furthest(&self, along: f32, cut: Affine3A, direction: Vec3) -> Vec3 {
        let toward = cut.matrix3.transpose() * direction;
        let is_on_dome = along.abs() == 1.0 && toward.y * along > 0.0;
        let bulge = if is_on_dome { self.dome(along) } else { 0.0 };
        self.point(cut, (toward * vec3(1.0, bulge, 1.0)).normalize_or_zero())
    }

    /// Where a point of the unit ball lies on the surface.
    fn point(&self, cut: Affine3A, ball: Vec3) -> Vec3 {
        let [.., jowl] = self.part.form;
        cut.transform_point3(ball * vec3(1.0 - jowl * ball.y, self.dome(ball.y), 1.0))
    }

    /// How far the start bulges if `end` is negative, or else how far the end does.
    fn dome(&self, end: f32) -> f32 {
        self.part.form[usize::from(end > 0.0)]
    }

    fn radius(&self) -> f32 {
        let radii = self.part.spine.iter().map(|[.., radius]| *radius);
        radii.fold(0.0, f32::max)
    }
}

/// `max(u, 0)` and its slope, with the corner rounded off over `k` to each side.
fn ramp(u: f32, k: f32) -> (f32, f32) {
    let within = (u + k).clamp(0.0, 2.0 * k);
    let height = within * within / (4.0 * k) + (u - k).max(0.0);
    (height, within / (2.0 * k))
}
