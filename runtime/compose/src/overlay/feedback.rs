//! Guidance without words: the hold ring, the glowing limb, and footprints.

use body::{Figure, Joint, Limb, Side};
use game::scene::{Hint, Nudge};
use glam::{Vec2, vec2};

use crate::{
    animation::{sine_wave, smoothstep},
    canvas::{Canvas, outline},
    figure::Placement,
    layout::Spot,
    palette::{AMBER, Colour, GOLD, INK, WHITE, rgb},
};

/// The ring's middle and radius, in metres: it goes round the reflection's raised hands, and inside
/// the "stop" bubble.
pub const RING_HEIGHT_M: f32 = 0.88;
pub const RING_RADIUS_M: f32 = 0.6;
/// The ring is open at the bottom by this many turns to each side, where the legs are.
const RING_GAP: f32 = 0.085;
/// Hints swell and move once in this many seconds: far slower than anything that counts as
/// flashing.
const PULSE_S: f64 = 1.4;

/// The ring round the child, which a star climbs while the posture is held. `unfilled` is the colour
/// of the way that it has still to go.
pub fn ring(canvas: &mut Canvas, spot: Spot, hold: f32, unfilled: Colour) {
    let hold = if hold > 0.0 { hold.min(1.0) } else { 0.0 };
    let start = RING_GAP - 0.5;
    let sweep = 1.0 - 2.0 * RING_GAP;
    canvas.with_transform(
        spot.pixel(vec2(0.0, RING_HEIGHT_M)),
        spot.scale,
        0.0,
        |canvas| {
            let track = canvas.arc(Vec2::ZERO, RING_RADIUS_M, start, start + sweep);
            canvas.stroke(&track, 0.092, WHITE);
            canvas.stroke(&track, 0.054, unfilled);
            if hold > 0.0 {
                let filled = canvas.arc(Vec2::ZERO, RING_RADIUS_M, start, start + sweep * hold);
                canvas.stroke(&filled, 0.092, AMBER);
                canvas.stroke(&filled, 0.066, GOLD);
            }
            let tip = outline::clock_direction(start + sweep * hold) * RING_RADIUS_M;
            for (radius, colour) in [(0.115, WHITE), (0.095, AMBER), (0.076, rgb(0xffe066))] {
                canvas.fill(&outline::star(tip, radius * (0.85 + 0.3 * hold)), colour);
            }
        },
    );
}

/// Draws a halo round the limb to move. If the hint says where the limb should go, this also draws
/// a pale copy of the limb there, and an arrow to it.
pub fn hint(
    behind: &mut Canvas,
    front: &mut Canvas,
    placement: &Placement,
    figure: &Figure,
    hint: &Hint,
    time_s: f64,
) {
    let arm = |side: Side| [Joint::Shoulder(side), Joint::Elbow(side), Joint::Hand(side)];
    let leg = |side: Side| [Joint::Hip(side), Joint::Knee(side), Joint::Ankle(side)];
    let (joints, girth) = match hint.limb {
        Limb::LeftArm => (arm(Side::Left), 0.08),
        Limb::RightArm => (arm(Side::Right), 0.08),
        Limb::LeftLeg => (leg(Side::Left), 0.1),
        Limb::RightLeg => (leg(Side::Right), 0.1),
        Limb::Trunk => ([Joint::Pelvis, Joint::Neck, Joint::Head], 0.2),
    };
    let metre = placement.spot.scale;
    let pulse = sine_wave(time_s, PULSE_S);
    let now = joints.map(|joint| placement.pixel(figure.at(joint)));
    for bone in now.windows(2) {
        behind.soft_stroke(
            bone,
            (girth + 0.13 + 0.025 * pulse) * metre,
            0.12 * metre,
            rgb(0xffe45c).with_w(0.85),
        );
    }
    let Some(goal) = hint.toward else {
        return;
    };
    let goal = goal.map(|point| placement.pixel(point));
    for (grow, colour) in [(0.022, AMBER), (0.0, rgb(0xfffbe3))] {
        for bone in goal.windows(2) {
            behind.stroke(bone, (girth * 0.9 + grow) * metre, colour);
        }
    }
    // The goal is marked in front, since it may be on the body.
    let mark = front.arc(goal[2], (0.075 + 0.007 * pulse) * metre, 0.0, 1.0);
    front.disc(goal[2], 0.075 * metre, WHITE.with_w(0.75));
    front.stroke(&mark, 0.02 * metre, AMBER);
    front.fill(&outline::star(goal[2], 0.05 * metre), AMBER);
    let chest = figure.at(Joint::Neck).midpoint(figure.at(Joint::Pelvis));
    arrow(
        front,
        placement.pixel(chest),
        [now[2], goal[2]],
        metre,
        time_s,
    );
}

/// Dots that flow from one end to the other, bowing away from `pivot` as the limb would swing.
fn arrow(canvas: &mut Canvas, pivot: Vec2, [from, to]: [Vec2; 2], metre: f32, time_s: f64) {
    let middle = from.midpoint(to);
    let gap = from.distance(to);
    if gap < 0.24 * metre {
        return;
    }
    let normal = (to - from).perp() / gap;
    let side = normal.dot(middle - pivot).signum();
    let bend = middle + normal * side * gap * (gap / metre * 0.75).min(0.7);
    let at = |t: f32| from.lerp(bend, t).lerp(bend.lerp(to, t), t);
    let margin = 0.1 * metre / gap;
    let dots = (gap / metre * 11.0).min(20.0) as usize;
    let flow = (time_s * 2.0 / PULSE_S).fract() as f32;
    let head = 1.0 - margin;
    for dot in 0..dots {
        let share = (dot as f32 + flow) / dots as f32;
        let radius = 0.019 * metre * smoothstep(0.0, 0.12, share);
        let centre = at(margin * 0.7 + (head - margin * 0.9) * share);
        canvas.disc(centre, radius * 1.45, WHITE);
        canvas.disc(centre, radius, AMBER);
    }
    canvas.with_transform(
        at(head),
        metre,
        (at(head + 0.01) - at(head)).to_angle(),
        |canvas| {
            for (size, colour) in [(0.068, WHITE), (0.05, AMBER)] {
                let corners = [vec2(-0.6, -0.95), vec2(1.05, 0.0), vec2(-0.6, 0.95)];
                let arrowhead = outline::rounded_polygon(&corners.map(|corner| corner * size), 0.2);
                canvas.fill(&arrowhead, colour);
            }
        },
    );
}

/// Footprints on the empty mat, to show that somebody could stand there.
pub fn empty_place(canvas: &mut Canvas, spot: Spot, colour: Colour, time_s: f64) {
    let colour = colour.with_w(0.7 + 0.2 * sine_wave(time_s, 2.0 * PULSE_S));
    canvas.with_transform(
        spot.pixel(vec2(0.0, -0.012)),
        spot.scale * 0.085,
        0.0,
        |canvas| {
            footprint(canvas, vec2(-1.2, 0.0), vec2(-1.7, 0.85), colour);
            footprint(canvas, vec2(1.2, 0.0), vec2(1.7, 0.85), colour);
        },
    );
}

/// A sign beside the child, with footprints that walk the way that its arrow points. In a mirror,
/// closer is down the screen and back is up it.
pub fn nudge(canvas: &mut Canvas, spot: Spot, nudge: Nudge, time_s: f64) {
    let angle = if nudge == Nudge::Closer {
        std::f32::consts::PI
    } else {
        0.0
    };
    canvas.with_transform(
        spot.pixel(vec2(-0.68, 0.3)),
        spot.scale * 0.072,
        angle,
        |canvas| {
            let arrow = |grow: f32| {
                let shaft = 1.75 + grow;
                let wing = 3.0 + grow * 2.2;
                let corners = [
                    (0.0, -4.9 - grow * 1.6),
                    (wing, -1.6 + grow),
                    (shaft, -1.6 + grow),
                    (shaft, 4.2 + grow),
                ];
                let right = corners.map(|(x, y)| vec2(x, y));
                let left = right[1..]
                    .iter()
                    .rev()
                    .map(|corner| corner.with_x(-corner.x));
                outline::rounded_polygon(&right.into_iter().chain(left).collect::<Vec<_>>(), 0.14)
            };
            canvas.fill(&arrow(0.22), WHITE);
            canvas.fill(&arrow(0.0), GOLD);
            let walked = (time_s / PULSE_S).fract() as f32 * 4.0;
            for step in 0..3 {
                let side = [-1.0, 1.0][step % 2];
                let landed = smoothstep(0.0, 0.5, walked - step as f32)
                    * (1.0 - smoothstep(3.5, 4.0, walked));
                footprint(
                    canvas,
                    vec2(0.72 * side, 2.7 - 2.1 * step as f32),
                    vec2(side, 1.0) * 1.1,
                    INK.with_w(0.45 + 0.55 * landed),
                );
            }
        },
    );
}

/// A bare right foot pointing up, stretched by `scale`; a negative width makes it a left one.
fn footprint(canvas: &mut Canvas, at: Vec2, scale: Vec2, colour: Colour) {
    let sole = [
        (-0.42, -0.52),
        (0.1, -0.6),
        (0.52, -0.3),
        (0.34, 0.4),
        (0.26, 1.0),
        (-0.32, 1.0),
        (-0.26, 0.4),
        (-0.2, 0.15),
        (-0.46, -0.1),
    ];
    canvas.fill(
        &outline::rounded_polygon(&sole.map(|(x, y)| at + vec2(x, y) * scale), 0.45),
        colour,
    );
    for (x, y, radius) in [
        (-0.28, -0.8, 0.18),
        (0.04, -0.8, 0.12),
        (0.28, -0.71, 0.105),
        (0.47, -0.56, 0.09),
    ] {
        canvas.fill(
            &canvas.ellipse(at + vec2(x, y) * scale, scale.abs() * radius),
            colour,
        );
    }
}
