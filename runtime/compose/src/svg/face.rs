//! What is painted on a part: a smiling face on the head, and a star on the chest. Lengths are the
//! part's radii, with Y up.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, vec2};

use super::{hex, solid::Solid};
use crate::figure::{Expression, Features};

const LASH: u32 = 0x2b171f;
const WHITE: u32 = 0xffffff;

pub fn face(features: &Features, expression: &Expression, head: &Solid) -> String {
    let mut shapes = mouth(features, expression);
    for side in [-1.0, 1.0] {
        shapes += &cheek(features, expression, side);
        shapes += &eye(features, side);
        shapes += &brow(features, expression, side);
    }
    on_front(head, &shapes)
}

pub fn star(chest: &Solid) -> String {
    let point = |number: u8| {
        let radius = if number.is_multiple_of(2) { 0.46 } else { 0.23 };
        let (x, y) = (TAU * f32::from(number) / 10.0).sin_cos();
        format!("{:.3},{:.3} ", x * radius, 0.1 + y * radius)
    };
    let points: String = (0..10).map(point).collect();
    let colour = hex(Vec4::from(chest.part.emblem).truncate());
    let star = format!(
        r##"<polygon points="{points}" fill="#{colour}" stroke="#{colour}" stroke-width=".11"/>"##
    );
    on_front(chest, &star)
}

/// Lays `shapes` on the front of `solid`.
fn on_front(solid: &Solid, shapes: &str) -> String {
    let cut = solid.cut(0.0);
    let (x, y) = (cut.x_axis, cut.y_axis);
    let front = cut.transform_point3(Vec3::Z * 0.85);
    let matrix = [x.x, -x.y, y.x, -y.y, front.x, -front.y].map(|number| format!("{number:.1}"));
    format!(
        r#"<g transform="matrix({})">{shapes}</g>"#,
        matrix.join(" ")
    )
}

fn cheek(features: &Features, expression: &Expression, side: f32) -> String {
    let centre = vec2(0.6 * side, features.eye_at[1] - 0.36);
    let cheek = oval(centre, vec2(0.17, 0.115), features.cheek);
    format!(r#"<g opacity="{:.2}">{cheek}</g>"#, expression.blush * 0.7)
}

fn eye(features: &Features, side: f32) -> String {
    let centre = Vec2::from(features.eye_at) * vec2(side, 1.0);
    let radii = Vec2::from(features.eye_radii);
    let iris = centre - vec2(0.018 * side, 0.012);
    let iris_radii = vec2(1.0, 1.12) * features.iris_radius;
    let light = |at: Vec2, size: f32| oval(iris + at * iris_radii, iris_radii * size, WHITE);
    [
        oval(centre + vec2(0.0, 0.015), radii + vec2(0.014, 0.02), LASH),
        oval(centre, radii, WHITE),
        oval(iris, iris_radii, LASH),
        oval(iris, iris_radii * 0.9, features.iris),
        oval(iris, iris_radii * 0.58, LASH),
        light(vec2(-0.34, 0.36), 0.33),
        light(vec2(0.4, -0.36), 0.15),
    ]
    .concat()
}

fn brow(features: &Features, expression: &Expression, side: f32) -> String {
    let [inner, middle, outer] = [-0.12, 0.01, 0.14].map(|out| (features.eye_at[0] + out) * side);
    let height = features.brow_height + expression.brow_raise;
    let [high, low] = [height + 0.03, height - 0.05];
    format!(
        r##"<path d="M{inner:.3} {height:.3}Q{middle:.3} {high:.3} {outer:.3} {low:.3}" fill="none" stroke="#{:06x}" stroke-width="{:.3}"/>"##,
        features.brow,
        features.brow_thickness * 2.0,
    )
}

fn mouth(features: &Features, expression: &Expression) -> String {
    let width = expression.mouth_width;
    let top = features.mouth_height + expression.mouth_open * 0.22;
    let bottom = top - expression.mouth_open;
    let curl = expression.smile * width * width;
    let corner = top + curl;
    // These control points put the middle of each lip at `top` and at `bottom`.
    let upper = top - curl;
    let lower = (4.0 * bottom - corner) / 3.0;
    let jaw = width * 0.7;
    let lips = format!(
        "M-{width:.3} {corner:.3}Q0 {upper:.3} {width:.3} {corner:.3}C{jaw:.3} {lower:.3} -{jaw:.3} {lower:.3} -{width:.3} {corner:.3}Z"
    );
    let tongue = oval(vec2(0.0, bottom), vec2(width * 0.6, 0.08), 0xf77880);
    let teeth = oval(vec2(0.0, corner), vec2(width, curl + 0.055), WHITE);
    format!(
        r##"<clipPath id="mouth"><path d="{lips}"/></clipPath><path d="{lips}" fill="#6e1a29" stroke="#6b2429" stroke-width=".036"/><g clip-path="url(#mouth)">{tongue}{teeth}</g>"##
    )
}

fn oval(centre: Vec2, radii: Vec2, colour: u32) -> String {
    format!(
        r##"<ellipse cx="{:.3}" cy="{:.3}" rx="{:.3}" ry="{:.3}" fill="#{colour:06x}"/>"##,
        centre.x, centre.y, radii.x, radii.y,
    )
}
