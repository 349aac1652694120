//! The one solid that characters are made of: a tube that bends and tapers, with a dome at each
//! end.

use glam::{Affine3A, Vec2, Vec3};

use super::{Face, look::Paint};

/// The characters of one frame.
#[derive(Default)]
pub struct Models {
    /// The parts, grouped by the mesh that draws them.
    pub parts: [Vec<Part>; Mesh::ALL.len()],
    /// One face for each [`Mesh::Head`], in the same order.
    pub faces: Vec<Face>,
}

/// How finely a part is cut into triangles, and whether anything is painted on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mesh {
    Head,
    Chest,
    Ball,
    Bead,
    Limb,
    Sleeve,
    Tube,
    Lock,
    Finger,
    Block,
}

/// A part as the shader takes it, in pixels from the frame's top left, with Y up.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Part {
    /// The three points of the part's path, each with a radius.
    pub(crate) spine: [[f32; 4]; 3],
    /// [`Shape::across`] and [`Shape::flat`].
    pub(crate) across: [f32; 4],
    /// [`Shape::domes`], [`Shape::rounding`] and [`Shape::jowl`].
    pub(crate) form: [f32; 4],
    /// Colour and gloss.
    pub(crate) paint: [f32; 4],
    /// What is painted on a chest.
    pub emblem: [f32; 4],
    /// The middle and radius of the head that shades the part.
    shade: [f32; 4],
    /// The outline's width, and the glow.
    pub(crate) finish: [f32; 2],
}

/// A part's geometry.
#[derive(Clone, Copy)]
pub struct Shape {
    pub path: [Vec3; 3],
    pub radii: [f32; 3],
    /// The direction in which the part is widest. This must not lie along the path.
    pub across: Vec3,
    /// The part's thickness, as a share of its width.
    pub flat: f32,
    /// How far each end bulges, in radii.
    pub domes: [f32; 2],
    /// The share of each half of the path that the bend takes up.
    pub rounding: f32,
    /// How much wider a ball is low down than high up.
    pub jowl: f32,
}

/// Adds one character's parts.
pub struct PartBuilder<'a> {
    models: &'a mut Models,
    view_from_figure: Affine3A,
    shade: [f32; 4],
    outline: f32,
}

impl Mesh {
    /// Every mesh, in the order of the discriminants.
    pub const ALL: [Self; 10] = [
        Self::Head,
        Self::Chest,
        Self::Ball,
        Self::Bead,
        Self::Limb,
        Self::Sleeve,
        Self::Tube,
        Self::Lock,
        Self::Finger,
        Self::Block,
    ];
}

impl Models {
    /// A frame shows at most Max and a snapshot of him with four players.
    pub const MOST_FACES: usize = 6;

    /// Removes every part and face, and keeps the memory.
    pub fn clear(&mut self) {
        for parts in &mut self.parts {
            parts.clear();
        }
        self.faces.clear();
    }

    /// The corners of boxes that between them hold every part, in pixels with Y down.
    pub fn bounds(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.parts.iter().flatten().flat_map(Part::bounds)
    }
}

impl Part {
    /// The corners of a box round each half of the part, in pixels with Y down.
    fn bounds(&self) -> [[Vec2; 2]; 2] {
        let [first_dome, second_dome, _, jowl] = self.form;
        let [.., flat] = self.across;
        let [outline, _] = self.finish;
        // The surface is never further from the path than this many radii.
        let bulge = if jowl == Shape::BOXED {
            Vec3::new(1.0, first_dome, flat).length()
        } else {
            first_dome.max(second_dome).max(flat).max(1.0 + jowl)
        };
        [0, 1].map(|half| {
            let [ax, ay, _, a_radius] = self.spine[half];
            let [bx, by, _, b_radius] = self.spine[half + 1];
            let a = Vec2::new(ax, -ay);
            let b = Vec2::new(bx, -by);
            let reach = a_radius.max(b_radius) * bulge + outline + 2.0;
            [a.min(b) - reach, a.max(b) + reach]
        })
    }
}

impl Shape {
    /// The `jowl` that makes a [`Mesh::Block`] a box with rounded edges. `solid.wgsl` knows it too.
    pub const BOXED: f32 = -1.0;

    /// A round tube along `path`.
    pub fn bent(path: [Vec3; 3], radii: [f32; 3], rounding: f32) -> Self {
        let first = (path[1] - path[0]).normalize_or(Vec3::Y);
        let second = (path[2] - path[1]).normalize_or(Vec3::Y);
        let normal = first.cross(second);
        let across = if normal.length() > 0.02 {
            normal.normalize()
        } else {
            first.any_orthonormal_vector()
        };
        Self {
            path,
            radii,
            across,
            flat: 1.0,
            domes: [1.0; 2],
            rounding,
            jowl: 0.0,
        }
    }

    /// A straight round tube.
    pub fn straight(from: Vec3, to: Vec3, [first, last]: [f32; 2]) -> Self {
        Self::bent(
            [from, from.midpoint(to), to],
            [first, first.midpoint(last), last],
            1.0,
        )
    }

    /// A cuff or a sock: a short tube with nearly flat ends.
    pub fn band(from: Vec3, to: Vec3, radius: f32) -> Self {
        Self {
            domes: [0.2; 2],
            ..Self::straight(from, to, [radius; 2])
        }
    }

    /// An upright ellipsoid: a tube just long enough to have a direction.
    pub fn ball(centre: Vec3, radii: Vec3) -> Self {
        let axis = Vec3::Y * radii.y * 0.01;
        let tube = Self::straight(centre - axis, centre + axis, [radii.x; 2]);
        Self {
            across: Vec3::X,
            flat: radii.z / radii.x,
            domes: [radii.y / radii.x; 2],
            ..tube
        }
    }

    /// The same shape under a transform that scales all ways alike.
    pub fn moved(self, by: Affine3A) -> Self {
        let scale = by.x_axis.length();
        Self {
            path: self.path.map(|point| by.transform_point3(point)),
            radii: self.radii.map(|radius| radius * scale),
            across: by.transform_vector3(self.across) / scale,
            ..self
        }
    }
}

impl<'a> PartBuilder<'a> {
    /// A builder that adds to `models`. `head` maps the unit ball to the head, and `outline` is a
    /// width in metres.
    pub fn new(
        models: &'a mut Models,
        view_from_figure: Affine3A,
        head: Affine3A,
        outline: f32,
    ) -> Self {
        let head = view_from_figure * head;
        let shade = Vec3::from(head.translation)
            .extend(head.x_axis.length())
            .into();
        Self {
            models,
            view_from_figure,
            shade,
            outline: outline * view_from_figure.x_axis.length(),
        }
    }

    /// Adds a part that is given in the figure's own metres.
    pub fn add(&mut self, mesh: Mesh, shape: Shape, paint: Paint) -> &mut Part {
        let shape = shape.moved(self.view_from_figure);
        self.models.parts[mesh as usize].push_mut(Part {
            spine: [0, 1, 2].map(|i| shape.path[i].extend(shape.radii[i]).into()),
            across: shape.across.extend(shape.flat).into(),
            form: [shape.domes[0], shape.domes[1], shape.rounding, shape.jowl],
            paint: crate::palette::rgb(paint.colour).with_w(paint.gloss).into(),
            emblem: [0.0; 4],
            shade: self.shade,
            finish: [self.outline * (1.0 - paint.unlined), paint.glow],
        })
    }
}
