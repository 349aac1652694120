//! Max as an SVG drawing, for pages that are printed. It is made of the parts that the wall shows,
//! and needs no GPU.

mod face;
mod order;
mod solid;

use std::collections::BTreeMap;

use body::Figure;
use game::scene::Mood;
use glam::{Vec2, Vec3, Vec4, vec3};

use self::solid::Solid;
use crate::figure::{Character, Looks, Mesh, Models, PITCH, Placement, showing_turn};
use crate::layout::Spot;

/// The drawing's unit is the millimetre, so that whole numbers are fine enough.
const UNITS_PER_METRE: f32 = 1000.0;
/// Every drawing is at least this tall, so that Max stays the same size when he crouches.
const LEAST_HEIGHT: f32 = 1400.0;
/// Half the width and half the height of the shadow under him.
const SHADOW: Vec2 = Vec2::new(290.0, 55.0);

/// A whole SVG file of a happy Max, posed as `figure`. If he is `seated`, he has his stool.
pub fn max_svg(figure: &Figure, seated: bool) -> String {
    let looks = Looks::builtin();
    let max = Character {
        look: &looks.max,
        figure,
        placement: Placement {
            spot: Spot {
                origin: Vec2::ZERO,
                scale: UNITS_PER_METRE,
            },
            turn: showing_turn(figure, seated),
            lean: 0.0,
            pitch: PITCH,
        },
        expression: looks.expression(Mood::Happy),
        breath: 0.0,
        seated,
        glowing: &[],
    };
    let mut models = Models::default();
    max.model(&mut models);
    let mut solids = Vec::new();
    for (mesh, parts) in Mesh::ALL.into_iter().zip(&models.parts) {
        solids.extend(parts.iter().flat_map(|part| Solid::of(mesh, part)));
    }

    let mut gradients = BTreeMap::new();
    let mut shapes = String::new();
    let mut corners = [SHADOW.with_y(LEAST_HEIGHT) * -1.0, SHADOW];
    for solid in &order::back_to_front(solids) {
        let colour = Vec4::from(solid.part.paint).truncate();
        let [outline, glow] = solid.part.finish;
        let id = format!("p{}", hex(colour));
        let patches = solid.silhouette();
        for &point in patches.iter().flatten() {
            corners = [corners[0].min(point), corners[1].max(point)];
        }
        // The halves of a limb have no gradient, which would show where they meet.
        let fill = if solid.mesh == Mesh::Limb {
            format!("#{}", hex(colour))
        } else {
            gradients.insert(id.clone(), gradient(&id, colour, glow));
            format!("url(#{id})")
        };
        shapes += &format!(
            r##"<path d="{}" fill="{fill}" stroke="#{}" stroke-width="{:.0}"/>"##,
            path(&patches),
            hex(outline_colour(colour)),
            outline * 2.0,
        );
        match solid.mesh {
            Mesh::Head => shapes += &face::face(&max.look.face, &max.expression, solid),
            Mesh::Chest => shapes += &face::star(solid),
            Mesh::Limb => {
                // This covers the outline that crosses the limb between its halves.
                let span = [-0.14, 0.14];
                let joint = Solid { span, ..*solid }.silhouette();
                shapes += &format!(r#"<path d="{}" fill="{fill}"/>"#, path(&joint));
            }
            _ => {}
        }
    }

    const MARGIN: f32 = 12.0;
    let [left, top] = (corners[0] - MARGIN).to_array();
    let [width, height] = (corners[1] - corners[0] + 2.0 * MARGIN).to_array();
    let gradients: String = gradients.into_values().collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:.0} {top:.0} {width:.0} {height:.0}" width="{width:.0}" height="{height:.0}" stroke-linejoin="round" stroke-linecap="round" paint-order="stroke">{gradients}<ellipse rx="{}" ry="{}" fill="#2b3160" opacity=".12"/>{shapes}</svg>"##,
        SHADOW.x, SHADOW.y,
    )
}

/// The outlines of `patches`, as one path.
fn path(patches: &[Vec<Vec2>]) -> String {
    let outline = |patch: &Vec<Vec2>| {
        let points = patch.iter().map(|at| format!("{} {}", at.x, at.y));
        format!("M{}Z", points.collect::<Vec<_>>().join(" "))
    };
    patches.iter().map(outline).collect()
}

/// Light from the upper left and a warm shadow, as on the wall.
fn gradient(id: &str, colour: Vec3, glow: f32) -> String {
    let lit = colour.lerp(Vec3::ONE, 0.14);
    let shaded = (colour * (colour * 0.2 + vec3(0.62, 0.55, 0.62))).lerp(colour, glow);
    format!(
        r##"<radialGradient id="{id}" cx=".35" cy=".28" r=".85"><stop stop-color="#{}"/><stop offset=".5" stop-color="#{}"/><stop offset="1" stop-color="#{}"/></radialGradient>"##,
        hex(lit),
        hex(colour),
        hex(shaded),
    )
}

fn outline_colour(colour: Vec3) -> Vec3 {
    colour * (colour * 0.35 + 0.3)
}

fn hex(colour: Vec3) -> String {
    let [red, green, blue] = (colour * 255.0).to_array().map(|level| level as u8);
    format!("{red:02x}{green:02x}{blue:02x}")
}
