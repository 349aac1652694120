//! Finds the floor in a depth picture.
//!
//! Planes are tried through triples of points on level surfaces. The plane that fits most of those
//! points, and has little beneath it, is refined by least squares.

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
/// A table is level too, but has things beneath it. A plane is not the floor if the points that lie
/// over `BENEATH_M` below it number more than this share of its own.
const MAX_BENEATH_SHARE: f32 = 0.1;
const BENEATH_M: f32 = 0.15;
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
        let is_in_one_row = at % COLUMNS + 2 < COLUMNS;
        if normal.y > LEVEL_COSINE && is_in_one_row {
            here
        } else {
            None
        }
    };
    let level: Vec<Vec3> = (0..grid.len()).filter_map(faces_up).collect();
    let least = (LEAST_SHARE * grid.len() as f32) as usize;
    if level.len() <= least {
        return None;
    }

    let support = |floor: &Floor| {
        level
            .iter()
            .filter(|&&point| height_above(floor, point).abs() < ON_PLANE_M)
            .count()
    };
    let is_lowest = |floor: &Floor, support: usize| {
        let beneath = grid
            .iter()
            .flatten()
            .filter(|&&point| height_above(floor, point) < -BENEATH_M)
            .count();
        support >= least && beneath as f32 <= MAX_BENEATH_SHARE * support as f32
    };
    // Large primes walk the points in an order that is scattered, and the same every time.
    let guess = |attempt: usize| {
        plane_through(
            [7919, 104_729, 1_299_709].map(|step| level[(attempt + 1) * step % level.len()]),
        )
    };
    let guesses = (0..TRIES)
        .filter_map(guess)
        .map(|floor| (support(&floor), floor));
    let (_, mut floor) = guesses
        .filter(|(count, floor)| is_lowest(floor, *count))
        .max_by_key(|(count, _)| *count)?;
    for _ in 0..2 {
        let is_near = |point: &Vec3| height_above(&floor, *point).abs() < 2.0 * ON_PLANE_M;
        floor = fit_plane(level.iter().copied().filter(is_near))?;
    }
    Some(floor)
}

fn height_above(floor: &Floor, point: Vec3) -> f32 {
    point.dot(floor.up) + floor.below_m
}

fn plane_through([a, b, c]: [Vec3; 3]) -> Option<Floor> {
    let normal = (b - a).cross(c - a).try_normalize()?;
    plausible_floor(normal * normal.y.signum(), a)
}

/// Fits the plane y = a·x + b·z + c to `points` by least squares.
fn fit_plane(points: impl Iterator<Item = Vec3>) -> Option<Floor> {
    let mut squares = Mat3::ZERO;
    let mut products = Vec3::ZERO;
    for point in points {
        let row = Vec3::new(point.x, point.z, 1.0);
        squares += Mat3::from_cols(row * row.x, row * row.y, row);
        products += row * point.y;
    }
    let [a, b, c] = (squares.try_inverse()? * products).to_array();
    plausible_floor(Vec3::new(-a, 1.0, -b).try_normalize()?, Vec3::Y * c)
}

/// The plane through `point` that faces `up`, if its tilt and distance could be the floor's.
fn plausible_floor(up: Vec3, point: Vec3) -> Option<Floor> {
    let below_m = -point.dot(up);
    if up.y > LEVEL_COSINE && CAMERA_HEIGHT_M.contains(&below_m) {
        Some(Floor { up, below_m })
    } else {
        None
    }
}
