//! Flat shapes as triangles. Each has a fringe that fades out, so edges are smooth without
//! multisampling.

pub mod outline;

use std::{
    f32::consts::{PI, TAU},
    sync::Arc,
};

use glam::{Affine2, Vec2};

use crate::{palette::Colour, typeset::TextBlock};

/// One layer of shapes, in the order drawn, with labels on top. Pixels count from the top left.
#[derive(Default)]
pub struct Canvas {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// Each range of `indices` that shows a picture, with the picture's name, in order.
    pub pictures: Vec<(std::ops::Range<u32>, String)>,
    pub labels: Vec<Label>,
    pixel_from_local: Affine2,
}

/// A corner of a triangle.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub at: [f32; 2],
    uv: [f32; 2],
    /// The colour, with red, green and blue multiplied by alpha.
    colour: [u8; 4],
}

/// Text, placed by its top left pixel.
#[derive(Clone)]
pub struct Label {
    pub block: Arc<TextBlock>,
    pub at: Vec2,
    pub colour: Colour,
}

/// How the inside of an outline is cut into triangles.
#[derive(Clone, Copy)]
pub enum Triangulation {
    /// Triangles that meet at the mean of the outline's points. The whole outline must be visible
    /// from there.
    Fan,
    /// A strip that joins the first point to the last, the second to the last but one, and so on.
    Strip,
}

impl Canvas {
    /// Empties the canvas, and keeps its memory.
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.pictures.clear();
        self.labels.clear();
    }

    /// Draws with the origin at `at`, a unit `scale` long, and the axes turned clockwise by
    /// `angle`.
    pub fn with_transform(
        &mut self,
        at: Vec2,
        scale: f32,
        angle: f32,
        draw: impl FnOnce(&mut Self),
    ) {
        let outer = self.pixel_from_local;
        self.pixel_from_local *=
            Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, at);
        draw(self);
        self.pixel_from_local = outer;
    }

    /// Fills an outline that can all be seen from its middle.
    pub fn fill(&mut self, outline: &[Vec2], colour: Colour) {
        self.fill_shaded(outline, Triangulation::Fan, 0.0, |_| colour);
    }

    /// Fills an outline with an edge that fades over `blur`.
    pub fn blurred(&mut self, outline: &[Vec2], blur: f32, colour: Colour) {
        self.fill_shaded(outline, Triangulation::Fan, blur, |_| colour);
    }

    /// Fills an ellipse that fades from its middle to nothing at its edge.
    pub fn fading_ellipse(&mut self, radii: Vec2, colour: Colour) {
        let paint =
            |point: Vec2| colour.with_w(colour.w * (1.0 - (point / radii).length()).max(0.0));
        self.fill_shaded(
            &self.ellipse(Vec2::ZERO, radii),
            Triangulation::Fan,
            0.0,
            paint,
        );
    }

    /// Fills a circle.
    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.fill(&self.ellipse(centre, Vec2::splat(radius)), colour);
    }

    /// The outline of an ellipse, with enough points for its size on the screen.
    pub fn ellipse(&self, centre: Vec2, radii: Vec2) -> Vec<Vec2> {
        let count = self.steps(radii.max_element(), TAU);
        (0..count)
            .map(|i| centre + Vec2::from_angle(TAU * i as f32 / count as f32) * radii)
            .collect()
    }

    /// Draws a gently curving line with round ends.
    pub fn stroke(&mut self, path: &[Vec2], width: f32, colour: Colour) {
        self.soft_stroke(path, width, 0.0, colour);
    }

    /// Draws a line whose edge fades over `blur`.
    pub fn soft_stroke(&mut self, path: &[Vec2], width: f32, blur: f32, colour: Colour) {
        let outline = outline::stroke_outline(path, width / 2.0, self.steps(width / 2.0, PI / 2.0));
        self.fill_shaded(&outline, Triangulation::Strip, blur, |_| colour);
    }

    /// The path along a circle, clockwise between two angles that are counted in turns from the
    /// top.
    pub fn arc(&self, centre: Vec2, radius: f32, from: f32, to: f32) -> Vec<Vec2> {
        let count = self.steps(radius, (to - from).abs() * TAU);
        let turns = |i: usize| from + (to - from) * i as f32 / count as f32;
        (0..=count)
            .map(|i| centre + outline::clock_direction(turns(i)) * radius)
            .collect()
    }

    /// Fills an outline with the picture called `name`, which covers `half` to each side of
    /// `centre`.
    pub fn picture(&mut self, outline: &[Vec2], name: &str, centre: Vec2, half: Vec2) {
        self.faded_picture(outline, name, centre, half, 1.0);
    }

    /// The same, with an `opacity` from 0 to 1. A negative `half` turns the picture over.
    pub fn faded_picture(
        &mut self,
        outline: &[Vec2],
        name: &str,
        centre: Vec2,
        half: Vec2,
        opacity: f32,
    ) {
        if self.scale() == 0.0 || half.x == 0.0 || half.y == 0.0 {
            return;
        }
        let first_vertex = self.vertices.len();
        let first_index = self.indices.len() as u32;
        self.fill(outline, Colour::ONE.with_w(opacity));
        let local_from_pixel = self.pixel_from_local.inverse();
        for vertex in &mut self.vertices[first_vertex..] {
            let local = local_from_pixel.transform_point2(vertex.at.into());
            vertex.uv = ((local - centre) / half / 2.0 + 0.5).into();
        }
        let end = self.indices.len() as u32;
        match self.pictures.last_mut() {
            // Copies of one picture that follow each other are painted together.
            Some((last, same)) if last.end == first_index && same == name => last.end = end,
            _ => self.pictures.push((first_index..end, name.to_owned())),
        }
    }

    /// Puts text with its middle at `centre`. It keeps the size that it was set in, and stays
    /// level.
    pub fn label(&mut self, block: Arc<TextBlock>, centre: Vec2, colour: Colour) {
        let at = (self.pixel_from_local.transform_point2(centre) - block.middle).round();
        self.labels.push(Label { block, at, colour });
    }

    /// Fills an outline, blending between the colours that `paint` gives its points.
    pub fn fill_shaded(
        &mut self,
        outline: &[Vec2],
        triangulation: Triangulation,
        blur: f32,
        paint: impl Fn(Vec2) -> Colour,
    ) {
        let count = outline.len();
        if count < 3 || outline.iter().any(|point| !point.is_finite()) {
            return;
        }
        let pixel = |i: usize| self.pixel_from_local.transform_point2(outline[i % count]);
        let winding = (0..count)
            .map(|i| (pixel(i) - pixel(0)).perp_dot(pixel(i + 1) - pixel(0)))
            .sum::<f32>()
            .signum();
        let fringe = (blur * self.scale()).max(1.0) / 2.0;
        let first = self.vertices.len() as u32;
        // Each point becomes two vertices: a coloured one just inside the outline, and a
        // transparent one just outside.
        for (i, point) in outline.iter().enumerate() {
            let at = self.pixel_from_local.transform_point2(*point);
            let before = self
                .pixel_from_local
                .transform_point2(outline[(i + count - 1) % count]);
            let after = self
                .pixel_from_local
                .transform_point2(outline[(i + 1) % count]);
            let mitre =
                ((at - before).normalize_or_zero() + (after - at).normalize_or_zero()) / 2.0;
            let outward = -mitre.perp() * winding * fringe / mitre.length_squared().max(0.4);
            self.vertices.extend([
                Vertex::new(at - outward, paint(*point)),
                Vertex::new(at + outward, Colour::ZERO),
            ]);
        }
        let inner = |i: usize| first + 2 * (i % count) as u32;
        for i in 0..count {
            let a = inner(i);
            let b = inner(i + 1);
            self.indices.extend([a, b, a + 1, b, b + 1, a + 1]);
        }
        match triangulation {
            Triangulation::Fan => {
                let middle = outline.iter().sum::<Vec2>() / count as f32;
                let hub = self.vertices.len() as u32;
                self.vertices.push(Vertex::new(
                    self.pixel_from_local.transform_point2(middle),
                    paint(middle),
                ));
                self.indices
                    .extend((0..count).flat_map(|i| [hub, inner(i), inner(i + 1)]));
            }
            Triangulation::Strip => self.indices.extend((0..count / 2 - 1).flat_map(|i| {
                let across = count - 1 - i;
                [i, i + 1, across, i + 1, across - 1, across].map(inner)
            })),
        }
    }

    /// Adds a white rectangle with no fringe. Its corners are in pixels, whatever the transform.
    pub fn pixel_rectangle(&mut self, min: Vec2, max: Vec2) {
        let first = self.vertices.len() as u32;
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
        self.vertices
            .extend(corners.map(|at| Vertex::new(at, Colour::ONE)));
        self.indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    /// How many pixels long a unit is.
    pub fn scale(&self) -> f32 {
        self.pixel_from_local.x_axis.length()
    }

    /// How many straight segments keep an arc within a fifth of a pixel of the true curve.
    fn steps(&self, radius: f32, angle: f32) -> usize {
        let radius_in_pixels = (radius * self.scale()).max(2.0);
        let steps = (radius_in_pixels.sqrt() * angle * 0.8).ceil() as usize;
        steps.clamp(2, 200)
    }
}

impl Vertex {
    fn new(at: Vec2, colour: Colour) -> Self {
        let colour = (colour.truncate() * colour.w).extend(colour.w) * 255.0 + 0.5;
        Self {
            at: at.into(),
            uv: [0.0; 2],
            colour: colour.to_array().map(|channel| channel as u8),
        }
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.block, &other.block) && self.at == other.at && self.colour == other.colour
    }
}
