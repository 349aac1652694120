//! The meadow that the figures stand in. It is pale and still, so that only what matters moves.

use body::{Figure, Joint, Side};
use glam::{Vec2, Vec3, vec2};

use crate::{
    animation::{pseudo_random, smoothstep},
    canvas::{Canvas, Triangulation, outline},
    figure::Placement,
    layout::{Layout, Spot},
    palette::{Colour, GOLD, WHITE, rgb},
};

/// The height of a circle on the floor as it is seen, as a share of its width.
pub const FLOOR_SQUASH: f32 = 0.19;
const SHADOW: Colour = rgb(0x4a4a6a);

/// Sky, hills and grass, over the whole frame.
pub fn meadow(canvas: &mut Canvas, layout: &Layout) {
    let size = layout.size;
    let unit = layout.unit;
    let horizon = layout.horizon;
    let sky = [
        (0.0, 0x8fd3f7),
        (0.5, 0xc4ebfb),
        (0.85, 0xf0f9ee),
        (1.0, 0xfff6dc),
    ];
    for pair in sky.windows(2) {
        let (top, above) = pair[0];
        let (bottom, below) = pair[1];
        land(
            canvas,
            size.x,
            |_| top * horizon - 2.0,
            bottom * horizon + 2.0,
            [rgb(above), rgb(below)],
        );
    }
    let sun = vec2(size.x - 9.0 * unit, 17.0 * unit);
    canvas.blurred(
        &canvas.ellipse(sun, Vec2::splat(15.0 * unit)),
        22.0 * unit,
        rgb(0xfffbe0).with_w(0.75),
    );
    canvas.disc(sun, 5.5 * unit, rgb(0xfff3b8));
    for (x, y, scale) in [
        (0.05, 0.27, 1.0),
        (0.46, 0.17, 0.8),
        (0.95, 0.5, 0.75),
        (0.5, 0.6, 0.55),
    ] {
        canvas.with_transform(
            vec2(x * size.x, y * horizon),
            scale * 9.0 * unit,
            0.0,
            cloud,
        );
    }

    let hill = |height: f32, swell: f32, length: f32, phase: f32| {
        move |x: f32| {
            let along = x / unit / length;
            let above = height + swell * (along + phase).sin() + swell * 0.35 * (along * 2.3).cos();
            horizon - above * unit
        }
    };
    land(
        canvas,
        size.x,
        hill(11.0, 3.6, 17.0, 0.6),
        horizon + 3.0 * unit,
        [rgb(0xb9e3df), rgb(0xdaf2e2)],
    );
    let near = hill(4.6, 2.6, 24.0, 2.4);
    for (x, scale) in [
        (0.025, 1.25),
        (0.075, 0.8),
        (0.475, 0.62),
        (0.505, 0.45),
        (0.935, 0.75),
        (0.98, 1.15),
    ] {
        canvas.with_transform(
            vec2(x * size.x, near(x * size.x) + unit),
            scale * 5.5 * unit,
            0.0,
            tree,
        );
    }
    land(
        canvas,
        size.x,
        near,
        horizon + 3.0 * unit,
        [rgb(0xa9dfa6), rgb(0xc4eab2)],
    );
    let edge = |x: f32| horizon - unit + 2.5 * unit * (2.0 * x / size.x - 1.0).powi(2);
    land(
        canvas,
        size.x,
        edge,
        size.y + 2.0,
        [rgb(0xbfe98f), rgb(0x7fce72)],
    );

    let plants = (size.x * (size.y - horizon) / (unit * unit * 130.0)).min(80.0) as u32;
    for plant in 0..plants {
        // Steps of the golden ratio scatter them evenly.
        let share = vec2(
            (plant as f32 * 0.618_034 + 0.03).fract(),
            (plant as f32 + 0.5) / plants as f32,
        );
        let at = vec2(
            share.x * size.x,
            horizon + 4.0 * unit + share.y * (size.y - horizon - 5.0 * unit),
        );
        let scale = unit * (0.7 + 0.6 * share.y + 0.2 * pseudo_random(plant, 1));
        let draw = if plant % 3 == 0 { daisy } else { tuft };
        canvas.with_transform(at, scale, 0.0, draw);
    }
}

/// The round mats that Max and the child stand on.
pub fn mats(canvas: &mut Canvas, layout: &Layout, child_too: bool) {
    max_mat(canvas, layout.max);
    if child_too {
        child_mat(canvas, layout.child);
    }
}

pub fn max_mat(canvas: &mut Canvas, spot: Spot) {
    mat(canvas, spot, 0.47, [0xe5a23a, 0xffcf5c, 0xfff0c2]);
}

pub fn child_mat(canvas: &mut Canvas, spot: Spot) {
    mat(canvas, spot, 0.6, [0x9d86dc, 0xc9b8f7, 0xf3eeff]);
}

fn mat(canvas: &mut Canvas, spot: Spot, radius: f32, [side, rim, top]: [u32; 3]) {
    canvas.with_transform(spot.pixel(vec2(0.0, -0.012)), spot.scale, 0.0, |canvas| {
        let oval = |canvas: &Canvas, down: f32, radius: f32| {
            canvas.ellipse(vec2(0.0, down), vec2(1.0, FLOOR_SQUASH) * radius)
        };
        canvas.fill(&oval(canvas, 0.02, radius), rgb(side));
        canvas.fill(&oval(canvas, 0.0, radius), rgb(rim));
        canvas.fill(&oval(canvas, -0.002, radius * 0.89), rgb(top));
    });
}

/// The soft shadow under a figure: a broad one for the body, and a darker one where each foot
/// touches.
pub fn shadow(canvas: &mut Canvas, placement: &Placement, figure: &Figure) {
    let mut fading_ellipse = |above: Vec3, radii: Vec2, opacity: f32| {
        let Spot { scale, .. } = placement.spot;
        canvas.with_transform(
            placement.pixel(above.with_y(0.0)),
            scale,
            placement.lean,
            |canvas| {
                canvas.fading_ellipse(radii, SHADOW.with_w(opacity));
            },
        );
    };
    let middle = figure.at(Joint::Pelvis).lerp(figure.at(Joint::Neck), 0.4);
    fading_ellipse(middle + Vec3::X * 0.03, vec2(0.36, 0.07), 0.42);
    for side in Side::BOTH {
        let foot = figure
            .at(Joint::Ankle(side))
            .midpoint(figure.at(Joint::Foot(side)));
        fading_ellipse(
            foot,
            vec2(0.12, 0.04),
            0.6 * (1.0 - smoothstep(0.05, 0.22, foot.y)),
        );
    }
}

/// Fills from a skyline down to `bottom`, shading from the first colour to the second.
fn land(
    canvas: &mut Canvas,
    width: f32,
    skyline: impl Fn(f32) -> f32,
    bottom: f32,
    [high, low]: [Colour; 2],
) {
    let across = || (0..=96).map(|step| (width + 8.0) * step as f32 / 96.0 - 4.0);
    let edge: Vec<_> = across()
        .map(|x| vec2(x, skyline(x)))
        .chain(across().rev().map(|x| vec2(x, bottom)))
        .collect();
    let top = edge.iter().map(|point| point.y).fold(bottom, f32::min);
    canvas.fill_shaded(&edge, Triangulation::Strip, 0.0, |point| {
        high.lerp(low, (point.y - top) / (bottom - top))
    });
}

/// A cloud about three units wide.
pub fn cloud(canvas: &mut Canvas) {
    let paint = |point: Vec2| WHITE.lerp(rgb(0xe4f4fd), (point.y * 0.8 + 0.6).clamp(0.0, 1.0));
    for (x, y, radius) in [(-0.62, -0.12, 0.5), (0.08, -0.3, 0.7), (0.78, -0.04, 0.44)] {
        canvas.fill_shaded(
            &canvas.ellipse(vec2(x, y), Vec2::splat(radius)),
            Triangulation::Fan,
            0.0,
            paint,
        );
    }
    canvas.fill_shaded(
        &outline::rounded_box(vec2(0.0, 0.16), vec2(1.5, 0.28), 0.28),
        Triangulation::Fan,
        0.0,
        paint,
    );
}

fn tree(canvas: &mut Canvas) {
    canvas.stroke(&[Vec2::ZERO, vec2(0.0, -1.2)], 0.22, rgb(0xc2ab8c));
    let paint = |point: Vec2| {
        rgb(0xa9e0a4).lerp(
            rgb(0x7cc79a),
            (point.x * 0.25 + point.y * 0.5 + 1.3).clamp(0.0, 1.0),
        )
    };
    for (x, y, radius) in [(-0.42, -1.3, 0.56), (0.42, -1.32, 0.58), (0.0, -1.85, 0.66)] {
        canvas.fill_shaded(
            &canvas.ellipse(vec2(x, y), Vec2::splat(radius)),
            Triangulation::Fan,
            0.0,
            paint,
        );
    }
}

fn daisy(canvas: &mut Canvas) {
    for petal in 0..5 {
        canvas.disc(
            outline::clock_direction(petal as f32 / 5.0) * vec2(0.55, 0.45),
            0.4,
            rgb(0xfbfff2),
        );
    }
    canvas.disc(Vec2::ZERO, 0.32, GOLD);
}

fn tuft(canvas: &mut Canvas) {
    for (lean, height) in [(-1.0, 0.9), (0.0, 1.3), (1.0, 1.0)] {
        let blade = outline::curve(
            vec2(lean * 0.3, 0.0),
            vec2(lean * 0.35, -height * 0.6),
            vec2(lean * 0.8, -height),
            3,
        );
        canvas.stroke(&blade, 0.28, rgb(0x5cb868).with_w(0.45));
    }
}

/// Calm mode's mist, which takes most of the colour and contrast out of the meadow.
pub fn haze(canvas: &mut Canvas, layout: &Layout) {
    cover(canvas, layout, rgb(0xe4e6e1).with_w(0.78));
}

/// Dims everything by `amount`, which spares the screen and the room.
pub fn night(canvas: &mut Canvas, layout: &Layout, amount: f32) {
    cover(canvas, layout, rgb(0x070a1f).with_w(0.88 * amount.min(1.0)));
}

/// Lays `colour` over the whole frame.
pub fn cover(canvas: &mut Canvas, layout: &Layout, colour: Colour) {
    canvas.fill(
        &outline::rounded_box(layout.size / 2.0, layout.size / 2.0 + 4.0, 1.0),
        colour,
    );
}
