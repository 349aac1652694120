//! A small grey copy of a frame, and what has changed between two of them.

use arrayvec::ArrayVec;
use glam::{IVec2, Vec2};

use crate::{Coding, Frame, depth::quantile};

/// A frame as a grid of grey cells. Each is the mean of several pixels, which calms the grain.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// The columns and rows.
    size: IVec2,
    cell_px: usize,
    /// From 0 to 255, in rows from the top. A cell is `None` if it has been forgotten.
    greys: Vec<Option<f32>>,
}

/// Two sketches of one room, with any change in exposure allowed for.
pub struct Comparison<'a> {
    before: &'a Sketch,
    now: &'a Sketch,
    /// An unchanged cell is now `gain` times as bright as it was, plus `offset`.
    gain: f32,
    offset: f32,
    /// A cell that is off by less than this many levels shows only grain.
    tolerance: f32,
}

/// The most cells along a side. At 2 m a cell is then about half as wide as a child's arm.
const CELLS: usize = 96;
/// The most pixels that are read along the side of a cell.
const READINGS: usize = 4;
/// Exposure and grain are judged on one cell in this many, across and down.
const LATTICE_STEP: usize = 3;
const LATTICE_CELLS: usize = (CELLS / LATTICE_STEP).pow(2);
/// The tolerance is this many times the median change of a cell, within a range of grey levels.
const GRAIN_MULTIPLE: f32 = 6.0;
const TOLERANCE: [f32; 2] = [7.0, 30.0];
/// Compression and a trembling camera disturb edges, so a cell may also be off by this share of the
/// contrast round it.
const EDGE_SLACK: f32 = 0.12;
/// A cell with this much contrast round it, in grey levels, lies on an edge.
const EDGE_CONTRAST: f32 = 30.0;
/// Changes that are no more than this many columns apart belong together.
const WIDEST_GAP: usize = 3;
const LEAST_GAIN: f32 = 0.4;
const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

impl Sketch {
    /// Makes this a sketch of `frame`, in the memory that it has already.
    pub fn draw(&mut self, frame: &Frame) {
        // Passing the coding as a constant compiles a loop for each one.
        match frame.coding {
            Coding::Rgb => self.draw_as(Coding::Rgb, frame),
            Coding::Yuyv => self.draw_as(Coding::Yuyv, frame),
            Coding::Nv12 => self.draw_as(Coding::Nv12, frame),
        }
    }

    #[inline(always)]
    fn draw_as(&mut self, coding: Coding, frame: &Frame) {
        let size = [frame.width as usize, frame.height as usize];
        let cell_px = size[0].max(size[1]).div_ceil(CELLS);
        let [columns, rows] = size.map(|pixels| pixels / cell_px);
        let readings = cell_px.min(READINGS);
        let offsets: ArrayVec<usize, READINGS> = (0..readings)
            .map(|at| (2 * at + 1) * cell_px / (2 * readings))
            .collect();
        self.size = IVec2::new(columns as i32, rows as i32);
        self.cell_px = cell_px;
        self.greys.clear();
        for top in (0..rows).map(|row| row * cell_px) {
            for left in (0..columns).map(|column| column * cell_px) {
                let mut sum = glam::UVec3::ZERO;
                for down in &offsets {
                    for across in &offsets {
                        let coded = coding.read(&frame.bytes, size, left + across, top + down);
                        sum += glam::UVec3::from(coded.map(u32::from));
                    }
                }
                let rgb = coding.to_rgb(sum.as_vec3() / (readings * readings) as f32);
                self.greys.push(Some(rgb.element_sum() / 3.0));
            }
        }
    }

    /// Takes each cell from `other`, except those that `is_kept` names by their middle pixel.
    pub fn update_from(&mut self, other: &Self, is_kept: impl Fn(Vec2) -> bool) {
        if !self.has_shape_of(other) {
            self.size = other.size;
            self.cell_px = other.cell_px;
            self.greys.clear();
            self.greys.resize(other.greys.len(), None);
        }
        for ((cell, grey), new) in other.cells(1).zip(&mut self.greys).zip(&other.greys) {
            if !is_kept(other.middle_of(cell)) {
                *grey = *new;
            }
        }
    }

    /// Makes this a copy of `other`, in the memory that it has already.
    pub fn copy_from(&mut self, other: &Self) {
        self.size = other.size;
        self.cell_px = other.cell_px;
        self.greys.clone_from(&other.greys);
    }

    pub fn forget(&mut self) {
        self.greys.fill(None);
    }

    /// Forgets the cells that `is_forgotten` names by their middle pixel.
    pub fn forget_where(&mut self, is_forgotten: impl Fn(Vec2) -> bool) {
        for (at, cell) in self.cells(1).enumerate() {
            if is_forgotten(self.middle_of(cell)) {
                self.greys[at] = None;
            }
        }
    }

    /// The grey that `share` of the picture is darker than.
    pub fn brightness(&self, share: f32) -> f32 {
        let mut greys: ArrayVec<f32, LATTICE_CELLS> =
            self.lattice().filter_map(|cell| self.grey(cell)).collect();
        quantile(&mut greys, share).unwrap_or(0.0)
    }

    /// The strength of the picture's sharpest edges, in grey levels. Shading and grain add little.
    pub fn detail(&self) -> f32 {
        let block = |middle: IVec2| {
            let greys = square(middle, 1).map(|cell| self.grey(cell));
            Some(greys.sum::<Option<f32>>()? / 9.0)
        };
        let bend = |cell: IVec2| {
            let around = NEIGHBOURS.map(|step| block(cell + step * LATTICE_STEP as i32));
            let around = around.into_iter().sum::<Option<f32>>()? / 4.0;
            Some((block(cell)? - around).abs())
        };
        let mut bends: ArrayVec<f32, LATTICE_CELLS> = self.lattice().filter_map(bend).collect();
        quantile(&mut bends, 0.99).unwrap_or(0.0)
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        self.size == other.size && self.cell_px == other.cell_px
    }

    fn grey(&self, cell: IVec2) -> Option<f32> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        if !is_inside {
            return None;
        }
        self.greys[(cell.y * self.size.x + cell.x) as usize]
    }

    /// The greatest difference between a cell and its neighbours.
    fn contrast(&self, cell: IVec2) -> f32 {
        let difference = |step: &IVec2| Some((self.grey(cell + step)? - self.grey(cell)?).abs());
        NEIGHBOURS.iter().filter_map(difference).fold(0.0, f32::max)
    }

    fn cells(&self, step: usize) -> impl Iterator<Item = IVec2> + use<> {
        let IVec2 { x, y } = self.size;
        let row = move |row| (0..x).step_by(step).map(move |at| IVec2::new(at, row));
        (0..y).step_by(step).flat_map(row)
    }

    fn lattice(&self) -> impl Iterator<Item = IVec2> + use<> {
        self.cells(LATTICE_STEP)
    }

    fn middle_of(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * self.cell_px as f32
    }
}

impl<'a> Comparison<'a> {
    /// `None` if the sketches have no cells in common.
    pub fn new(before: &'a Sketch, now: &'a Sketch) -> Option<Self> {
        if !before.has_shape_of(now) {
            return None;
        }
        let pair = |cell| Some(Vec2::new(before.grey(cell)?, now.grey(cell)?));
        let pairs: ArrayVec<Vec2, LATTICE_CELLS> = now.lattice().filter_map(pair).collect();
        let mut comparison = Self {
            before,
            now,
            gain: 1.0,
            offset: 0.0,
            tolerance: f32::INFINITY,
        };
        // The first fit takes in every cell. The second leaves out those where something moved.
        for _ in 0..2 {
            comparison.fit_exposure(&pairs)?;
        }
        Some(comparison)
    }

    /// Whether the two could be one view under different light. Light does not turn dark into bright.
    pub fn is_one_view(&self) -> bool {
        self.gain >= LEAST_GAIN
    }

    /// Whether the picture has changed at `pixel` or just beside it, if that is known.
    pub fn has_changed_at(&self, pixel: Vec2) -> Option<bool> {
        let middle = (pixel / self.now.cell_px as f32).floor();
        let middle = middle
            .clamp(Vec2::NEG_ONE, Vec2::splat(CELLS as f32))
            .as_ivec2();
        self.has_changed(middle)?;
        let changed = square(middle, 1).filter(|&cell| self.has_changed(cell) == Some(true));
        // One cell alone may be grain.
        Some(changed.count() >= 2)
    }

    /// The share of `pixels` at which the picture has changed. `None` unless most are known.
    pub fn share_changed(&self, pixels: &[Vec2]) -> Option<f32> {
        let answers = pixels.iter().filter_map(|&at| self.has_changed_at(at));
        let (changed, known) = tally(answers);
        if known == 0 || known * 3 < pixels.len() * 2 {
            return None;
        }
        Some(changed as f32 / known as f32)
    }

    /// The share of the room's edges that have changed. It is high if the camera has moved. The
    /// pixels that `is_left_out` names do not count.
    pub fn share_of_edges_changed(&self, is_left_out: impl Fn(Vec2) -> bool) -> f32 {
        let edges = self.now.cells(1).filter(|&cell| {
            self.before.contrast(cell) >= EDGE_CONTRAST && !is_left_out(self.now.middle_of(cell))
        });
        let (changed, known) = tally(edges.filter_map(|cell| self.has_changed(cell)));
        changed as f32 / known.max(1) as f32
    }

    /// The least and greatest corner of all that has changed, apart from the pixels that
    /// `is_left_out` names.
    pub fn bounds_of_change(&self, is_left_out: impl Fn(Vec2) -> bool) -> Option<[Vec2; 2]> {
        self.changed_pixels()
            .filter(|&pixel| !is_left_out(pixel))
            .map(|pixel| [pixel, pixel])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// The same for each of the changes that lie side by side, from the left.
    pub fn bounds_of_each_change(&self, is_left_out: impl Fn(Vec2) -> bool) -> Vec<[Vec2; 2]> {
        let changed = self.changed_pixels().filter(|&pixel| !is_left_out(pixel));
        let mut pixels: Vec<Vec2> = changed.collect();
        pixels.sort_by(|a, b| a.x.total_cmp(&b.x));
        let widest_gap = (WIDEST_GAP * self.now.cell_px) as f32;
        let bounds = |change: &[Vec2]| {
            let corners = change.iter().map(|&pixel| [pixel, pixel]);
            corners.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        };
        pixels
            .chunk_by(|left, right| right.x - left.x <= widest_gap)
            .filter_map(bounds)
            .collect()
    }

    /// The middles of the cells that have changed together with their neighbours.
    fn changed_pixels(&self) -> impl Iterator<Item = Vec2> {
        let has_changed = |cell: IVec2| self.has_changed(cell) == Some(true);
        let is_in_a_patch =
            move |cell: IVec2| square(cell, 1).filter(|&it| has_changed(it)).count() >= 4;
        self.now
            .cells(1)
            .filter(move |&cell| has_changed(cell) && is_in_a_patch(cell))
            .map(|cell| self.now.middle_of(cell))
    }

    fn has_changed(&self, cell: IVec2) -> Option<bool> {
        let error = self.error(Vec2::new(self.before.grey(cell)?, self.now.grey(cell)?));
        if error <= self.tolerance {
            return Some(false);
        }
        Some(error > self.tolerance + EDGE_SLACK * self.before.contrast(cell))
    }

    /// How far a cell's second grey is from what its first would lead one to expect.
    fn error(&self, greys: Vec2) -> f32 {
        (greys.y - self.gain * greys.x - self.offset).abs()
    }

    /// Fits the gain and the offset by least squares to the `pairs` of greys that are within the
    /// tolerance. It then sets the tolerance by the grain that is left.
    fn fit_exposure(&mut self, pairs: &[Vec2]) -> Option<()> {
        /// This variance holds the gain near 1 in a picture that is all of one grey.
        const STIFFNESS: f32 = 4.0;
        let kept = pairs.iter().filter(|&&it| self.error(it) <= self.tolerance);
        let count = kept.clone().count().max(1) as f32;
        let mean = kept.clone().sum::<Vec2>() / count;
        let products = kept.map(|pair| (pair - mean) * (pair.x - mean.x));
        let moments = products.sum::<Vec2>() / count + STIFFNESS;
        self.gain = moments.y / moments.x;
        self.offset = mean.y - self.gain * mean.x;
        let mut errors: ArrayVec<f32, LATTICE_CELLS> =
            pairs.iter().map(|&pair| self.error(pair)).collect();
        let grain = quantile(&mut errors, 0.5)?;
        self.tolerance = (GRAIN_MULTIPLE * grain).clamp(TOLERANCE[0], TOLERANCE[1]);
        Some(())
    }
}

/// The cells within `reach` of `middle`, across and down.
fn square(middle: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| middle + IVec2::new(x, y)))
}

/// How many of the `answers` are true, and how many there are.
fn tally(answers: impl Iterator<Item = bool>) -> (usize, usize) {
    answers.fold((0, 0), |(yes, all), it| (yes + usize::from(it), all + 1))
}
