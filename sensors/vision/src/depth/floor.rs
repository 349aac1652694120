//! Finding the floor in a depth picture.

use body::Floor;
use glam::{Mat3, Vec2, Vec3};

use super::quantile;
use crate::Frame;

/// The picture is thinned to this many points across.
const COLUMNS: usize = 48;
/// The floor faces within about 40° of the camera's own up.
const LEVEL_COSINE: f32 = 0.76;
const CAMERA_HEIGHT_M: std::ops::Range<f32> = 0.25..3.0;
const FURTHEST_M: f32 = 6.0;
const ON_PLANE_M: f32 = 0.03;
/// The floor fills at least this share of the picture.
const LEAST_SHARE: f32 = 0.04;
/// A table is level too, but has things beneath it: more than this share of its own points, this far down.
const MOST_BENEATH: (f32, f32) = (0.1, 0.15);
const TRIES: usize = 120;

/// The floor, if enough of it is in view.
pub fn find_floor(frame: &Frame) -> Option<Floor> {
    frame.depth.as_ref()?;
    let cell = frame.width as f32 / COLUMNS as f32;
    let point = |at: usize| {
        let centre = (Vec2::new((at % COLUMNS) as f32, (at / COLUMNS) as f32) + 0.5) * cell;
        let row = (-2..=2).filter_map(|x| frame.depth_m(centre + Vec2::X * x as f32 * cell / 5.0));
        let depth_m =
            quantile(&mut row.collect::<Vec<_>>(), 0.5).filter(|&depth| depth < FURTHEST_M)?;
        Some(frame.lens.ray(centre) * depth_m)
    };
    let grid: Vec<_> = (0..COLUMNS * (frame.height as f32 / cell) as usize)
        .map(point)
        .collect();
    let faces_up = |at: usize| {
        let [here, right, nearer] =
            [at, at + 2, at + 2 * COLUMNS].map(|at| grid.get(at).copied().flatten());
        let normal = (nearer? - here?).cross(right? - here?).try_normalize()?;
        here.filter(|_| normal.y > LEVEL_COSINE && at % COLUMNS + 2 < COLUMNS)
    };
    let level: Vec<Vec3> = (0..grid.len()).filter_map(faces_up).collect();
    let least = (LEAST_SHARE * grid.len() as f32) as usize;
    if level.len() <= least {
        return None;
    }

    let support = |floor: &Floor| {
        level
            .iter()
            .filter(|&&point| height(floor, point).abs() < ON_PLANE_M)
            .count()
    };
    let is_lowest = |floor: &Floor, support: usize| {
        let beneath = grid
            .iter()
            .flatten()
            .filter(|&&point| height(floor, point) < -MOST_BENEATH.1)
            .count();
        support >= least && beneath as f32 <= MOST_BENEATH.0 * support as f32
    };
    // Large primes walk the points in an order that is scattered, and the same every time.
    let guess = |turn: usize| {
        through([7919, 104_729, 1_299_709].map(|step| level[(turn + 1) * step % level.len()]))
    };
    let guesses = (0..TRIES)
        .filter_map(guess)
        .map(|floor| (support(&floor), floor));
    let (_, mut floor) = guesses
        .filter(|(count, floor)| is_lowest(floor, *count))
        .max_by_key(|(count, _)| *count)?;
    for _ in 0..2 {
        floor = fitted(
            level
                .iter()
                .copied()
                .filter(|&point| height(&floor, point).abs() < 2.0 * ON_PLANE_M),
        )?;
    }
    Some(floor)
}

fn height(floor: &Floor, point: Vec3) -> f32 {
    point.dot(floor.up) + floor.below_m
}

fn through([a, b, c]: [Vec3; 3]) -> Option<Floor> {
    let normal = (b - a).cross(c - a).try_normalize()?;
    plausible(normal * normal.y.signum(), a)
}

/// Least squares on y = a·x + b·z + c.
fn fitted(points: impl Iterator<Item = Vec3>) -> Option<Floor> {
    let (mut squares, mut products) = (Mat3::ZERO, Vec3::ZERO);
    for point in points {
        let row = Vec3::new(point.x, point.z, 1.0);
        squares += Mat3::from_cols(row * row.x, row * row.y, row);
        products += row * point.y;
    }
    let [a, b, c] = (squares.try_inverse()? * products).to_array();
    plausible(Vec3::new(-a, 1.0, -b).try_normalize()?, Vec3::Y * c)
}

fn plausible(up: Vec3, point: Vec3) -> Option<Floor> {
    Some(Floor {
        up,
        below_m: -point.dot(up),
    })
    .filter(|it| up.y > LEVEL_COSINE && CAMERA_HEIGHT_M.contains(&it.below_m))
}
