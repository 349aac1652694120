//! Draws a world: its sky, its toys, and the child's hand among them.

use game::scene::{Solid, Target, WorldScene};
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use crate::{
    animation::sine_wave,
    canvas::{Canvas, Triangulation, outline},
    figure::{Mesh, Models, Paint, PartBuilder, Shape},
    layout::{Layout, Spot},
    palette::{AMBER, CREAM, Colour, GOLD, INK, VIOLET, WHITE, rgb},
    picture::LoadPicture,
};

/// The width of a toy's outline, in the board's units.
const OUTLINE: f32 = 0.016;
/// A ball whose radius is under this many pixels needs few triangles.
const BEAD_PIXELS: f32 = 14.0;
/// A solid that is this much nearer than a picture belongs to another toy, which is passing it.
const PASSING_GAP: f32 = 0.5;
/// A picture has faded fully once a passing toy overlaps it by this much.
const FADING_OVERLAP: f32 = 0.3;
const FADED_OPACITY: f32 = 0.25;

fn packed_rgb([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

/// Draws the sky over the whole screen, and the card above Max.
pub fn backdrop(canvas: &mut Canvas, layout: &Layout, world: &WorldScene) {
    let [top, bottom] = world.sky.map(|colour| rgb(packed_rgb(colour)));
    let size = layout.size;
    let screen = [
        vec2(-2.0, -2.0),
        vec2(size.x + 2.0, -2.0),
        size + 2.0,
        vec2(-2.0, size.y + 2.0),
    ];
    canvas.fill_shaded(&screen, Triangulation::Fan, 0.0, |at| {
        top.lerp(bottom, (at.y / size.y).clamp(0.0, 1.0))
    });
    if world.has_card {
        let (centre, half_side) = WorldScene::CARD;
        canvas.with_transform(
            layout.child.pixel(centre),
            half_side * layout.child.scale,
            0.0,
            |canvas| {
                canvas.blurred(
                    &outline::rounded_box(vec2(0.0, 0.05), Vec2::ONE, 0.25),
                    0.15,
                    INK.with_w(0.25),
                );
                canvas.fill(&outline::rounded_box(Vec2::ZERO, Vec2::ONE, 0.25), GOLD);
                canvas.fill(
                    &outline::rounded_box(Vec2::ZERO, Vec2::splat(0.92), 0.18),
                    CREAM,
                );
            },
        );
    }
}

/// Adds each of a world's solids to `models`. `board` is where their origin is.
pub fn toys(models: &mut Models, board: Spot, solids: &[Solid], is_calm: bool) {
    let view = Affine3A::from_scale_rotation_translation(
        Vec3::splat(board.scale),
        Quat::IDENTITY,
        vec3(board.origin.x, -board.origin.y, 0.0),
    );
    // A part is shaded by its character's head. Toys have none, so the head is put far away.
    let head = Affine3A::from_translation(Vec3::splat(-1e3));
    let mut builder = PartBuilder::new(models, view, head, OUTLINE);
    for solid in solids {
        let (mesh, shape, colour) = match *solid {
            Solid::Tube {
                ends: [from, to],
                radii,
                colour,
            } if from != to => (Mesh::Tube, Shape::straight(from, to, radii.into()), colour),
            Solid::Tube { .. } | Solid::Picture { .. } => continue,
            Solid::Block {
                at,
                axes: [x, y, z],
                is_round,
                colour,
            } => {
                let width = x.length();
                let core = Shape::straight(at - y * 0.01, at + y * 0.01, [width; 2]);
                let ball = Shape {
                    across: x / width,
                    flat: z.length() / width,
                    domes: [y.length() / width; 2],
                    ..core
                };
                let radius_in_pixels = width.max(y.length()).max(z.length()) * board.scale;
                if !is_round {
                    let block = Shape {
                        jowl: Shape::BOXED,
                        ..ball
                    };
                    (Mesh::Block, block, colour)
                } else if radius_in_pixels < BEAD_PIXELS {
                    (Mesh::Bead, ball, colour)
                } else {
                    (Mesh::Ball, ball, colour)
                }
            }
        };
        let colour = if is_calm {
            colour.map(|channel| channel - channel / 4 + 50)
        } else {
            colour
        };
        builder.add(
            mesh,
            shape,
            Paint {
                colour: packed_rgb(colour),
                gloss: 0.35,
                glow: 0.25,
                unlined: 0.0,
            },
        );
    }
}

/// Draws the pictures among a world's solids, each whole, and the nearest last.
///
/// The canvas lies over all the toys. So a picture fades while a toy passes in front of it, and the
/// toy shows through.
pub fn pictures(canvas: &mut Canvas, board: Spot, solids: &[Solid], load: &mut LoadPicture) {
    let mut pictures = Vec::new();
    for solid in solids {
        if let Solid::Picture { at, half, path } = solid {
            pictures.push((*at, *half, path, overlap_in_front(solid, solids)));
        }
    }
    pictures.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
    for (at, half, path, overlap) in pictures {
        let Some(pixels) = load(path) else { continue };
        let fitted = pixels / pixels.max_element();
        let fading = (overlap / FADING_OVERLAP).min(1.0);
        let opacity = 1.0 - fading * (1.0 - FADED_OPACITY);
        let centre = board.pixel(at.truncate());
        canvas.with_transform(centre, half * board.scale, 0.0, |canvas| {
            let shape = outline::rounded_box(Vec2::ZERO, fitted, 0.12);
            canvas.faded_picture(&shape, path, Vec2::ZERO, fitted, opacity);
        });
    }
}

/// How far the solids that pass in front of `picture` reach into it, at most.
fn overlap_in_front(picture: &Solid, solids: &[Solid]) -> f32 {
    let [least, most] = picture.bounds();
    let mut deepest = 0.0_f32;
    for [low, high] in solids.iter().map(Solid::bounds) {
        if low.z > most.z + PASSING_GAP {
            let shared = most.min(high) - least.max(low);
            deepest = deepest.max(shared.x.min(shared.y));
        }
    }
    deepest
}

/// Draws the child's hand, and rings round the targets that are suggested, focused or pointed at.
pub fn pointing(canvas: &mut Canvas, layout: &Layout, world: &WorldScene, time_s: f64) {
    let board = layout.child;
    for target in &world.targets {
        canvas.with_transform(
            board.pixel(target.centre),
            target.radius * board.scale,
            0.0,
            |canvas| rings(canvas, target, time_s),
        );
    }
    if let Some(cursor) = world.cursor {
        canvas.with_transform(board.pixel(cursor), 0.55 * board.scale, -0.35, |canvas| {
            hand(canvas, 0.16, WHITE);
            hand(canvas, 0.0, VIOLET);
        });
    }
}

/// Marks the unit circle as suggested, with a golden ring that swells and an arrow that bobs over
/// it.
pub fn suggestion(canvas: &mut Canvas, time_s: f64) {
    let swell = sine_wave(time_s, 1.4);
    let ring = canvas.arc(Vec2::ZERO, 1.1 + 0.04 * swell, 0.0, 1.0);
    canvas.stroke(&ring, 0.17, WHITE);
    canvas.stroke(&ring, 0.11, GOLD);
    for (grown, colour) in [(0.08, WHITE), (0.0, AMBER)] {
        let corners = [
            vec2(-0.26 - grown, -1.62 - grown / 2.0),
            vec2(0.26 + grown, -1.62 - grown / 2.0),
            vec2(0.0, -1.24 + grown),
        ];
        canvas.fill(
            &outline::rounded_polygon(&corners.map(|corner| corner + Vec2::Y * 0.07 * swell), 0.2),
            colour,
        );
    }
}

fn rings(canvas: &mut Canvas, target: &Target, time_s: f64) {
    if target.suggested {
        suggestion(canvas, time_s);
    }
    let whole = canvas.arc(Vec2::ZERO, 0.95, 0.0, 1.0);
    if target.focused {
        canvas.stroke(&whole, 0.2, WHITE);
        canvas.stroke(&whole, 0.11, INK);
    }
    if target.dwell > 0.0 {
        canvas.stroke(&whole, 0.14, WHITE.with_w(0.8));
        let filled = canvas.arc(Vec2::ZERO, 0.95, 0.0, target.dwell.min(1.0));
        canvas.stroke(&filled, 0.22, AMBER);
        canvas.stroke(&filled, 0.14, GOLD);
    }
}

/// A pointing hand with its fingertip at the origin, `grown` wider all round.
fn hand(canvas: &mut Canvas, grown: f32, colour: Colour) {
    let fingers = [
        ([0.0, 0.1], [0.0, 0.9]),
        ([0.27, 0.62], [0.27, 0.9]),
        ([0.52, 0.72], [0.5, 1.0]),
        ([-0.42, 0.78], [-0.1, 1.15]),
    ];
    for (from, to) in fingers {
        canvas.stroke(&[from.into(), to.into()], 0.3 + grown, colour);
    }
    canvas.disc(vec2(0.22, 1.08), 0.44 + grown / 2.0, colour);
}
