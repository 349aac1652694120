//! The one shape that people are made of: two balls and the cone between them, perhaps flattened.

use glam::{Affine3A, Mat3, Vec2, Vec3};
use tracking::Lens;

use super::{Look, head};

/// A tapered capsule. In its own space it runs up Y, from the origin to `length`.
pub struct Solid {
    solid_from_camera: Mat3,
    /// The camera, in the solid's space.
    eye: Vec3,
    length: f32,
    radii: [f32; 2],
    /// The balls' centres in the camera's space, and a radius that holds the solid round them.
    ends: [Vec3; 2],
    reach: f32,
    pub surface: Surface,
}

/// What colours a solid.
#[derive(Clone, Copy)]
pub enum Surface {
    Plain(Vec3),
    /// The first colour up to the given share of the length, and the second beyond it, as at a hem.
    Banded(Vec3, f32, Vec3),
    /// A face and hair, on a ball of radius 1.
    Head(Look),
}

/// Nothing nearer the camera than this is drawn, in metres.
const NEAR_M: f32 = 0.05;
/// The direction toward the light, which is above the camera and to its left.
const LIGHT: Vec3 = Vec3::new(-0.3, 0.5, 0.812);

impl Solid {
    pub fn new(
        camera_from_solid: Affine3A,
        length: f32,
        radii: [f32; 2],
        surface: Surface,
    ) -> Self {
        let inverse = camera_from_solid.inverse();
        let axes = camera_from_solid.matrix3;
        let stretch = axes
            .x_axis
            .length()
            .max(axes.y_axis.length())
            .max(axes.z_axis.length());
        Self {
            solid_from_camera: inverse.matrix3.into(),
            eye: inverse.translation.into(),
            length,
            radii,
            ends: [Vec3::ZERO, Vec3::Y * length].map(|end| camera_from_solid.transform_point3(end)),
            reach: radii[0].max(radii[1]) * stretch,
            surface,
        }
    }

    /// A line in the picture, and a distance from it within which the solid lies.
    pub fn outline(&self, lens: &Lens) -> Option<([Vec2; 2], f32)> {
        let nearest_m = (-self.ends[0].z).min(-self.ends[1].z) - self.reach;
        // A ball looks longer toward the picture's corners.
        let slant = self.ends.map(|end| end.length() / -end.z);
        let radius = self.reach * lens.focal / nearest_m * slant[0].max(slant[1]);
        if nearest_m > NEAR_M && radius.is_finite() {
            Some((self.ends.map(|end| lens.project(end)), radius))
        } else {
            None
        }
    }

    /// A direction from the camera, in the solid's space.
    pub fn local(&self, ray: Vec3) -> Vec3 {
        self.solid_from_camera * ray
    }

    /// The distance to the solid along a [`local`](Self::local) `ray`, in lengths of that ray. It
    /// is infinite if the ray misses. The function has no branches, so that the compiler can work
    /// out several rays at a time.
    #[inline]
    pub fn hit(&self, ray: Vec3) -> f32 {
        let eye = self.eye;
        let slope = self.slope();
        let entry = |a: f32, half_b: f32, c: f32| (-half_b - (half_b * half_b - a * c).sqrt()) / a;
        let ball = |from: Vec3, radius: f32| {
            entry(
                ray.length_squared(),
                ray.dot(from),
                from.length_squared() - radius * radius,
            )
        };
        let radius_at_eye = self.radii[0] + slope * eye.y;
        let widening = slope * ray.y;
        let cone = entry(
            ray.x * ray.x + ray.z * ray.z - widening * widening,
            ray.x * eye.x + ray.z * eye.z - widening * radius_at_eye,
            eye.x * eye.x + eye.z * eye.z - radius_at_eye * radius_at_eye,
        );
        let along = eye.y + cone * ray.y;
        let cone = if (along >= 0.0) & (along < self.length) {
            cone
        } else {
            f32::INFINITY
        };
        // A miss gives NaN, which loses every comparison.
        let nearer = |best: f32, other: f32| if other < best { other } else { best };
        nearer(
            nearer(cone, ball(eye, self.radii[0])),
            ball(eye - Vec3::Y * self.length, self.radii[1]),
        )
    }

    /// The lit colour of the `point` of its surface, given in the camera's space.
    pub fn shade(&self, point: Vec3) -> Vec3 {
        let local = self.eye + self.local(point);
        let outward = local - Vec3::Y * local.y.clamp(0.0, self.length);
        let normal = self.solid_from_camera.transpose() * outward;
        let normal = normal / normal.length_squared().sqrt();
        let colour = match &self.surface {
            Surface::Plain(colour) => *colour,
            Surface::Banded(below, hem, above) => {
                *if local.y < hem * self.length {
                    below
                } else {
                    above
                }
            }
            Surface::Head(look) => head::colour_at(local, look),
        };
        colour * (0.46 + 0.42 * normal.dot(LIGHT).max(0.0) + 0.18 * normal.z.max(0.0))
    }

    fn slope(&self) -> f32 {
        (self.radii[1] - self.radii[0]) / self.length.max(f32::EPSILON)
    }
}
