//! Finds the things near a point. Each family has a grid of its own, which is built when a tick
//! first asks for it.

use glam::{UVec2, Vec2};

use super::Thing;
use crate::Definition;

#[derive(Clone, Debug, Default)]
pub(super) struct SpatialIndex {
    /// For each family, the indexes that its things had as the tick began. One more list at the end
    /// has every thing.
    members: Vec<Vec<usize>>,
    grids: Vec<Option<Grid>>,
}

#[derive(Clone, Debug)]
struct Grid {
    cell_m: f32,
    cells: UVec2,
    /// Where each cell's things start in `entries`. Cells are numbered row by row.
    starts: Vec<usize>,
    /// Each thing's position and index, sorted by cell.
    entries: Vec<(Vec2, usize)>,
}

impl SpatialIndex {
    /// Lists each family's members afresh, and drops the grids of the last tick.
    pub fn refresh(&mut self, things: &[Thing], definition: &Definition) {
        let all = definition.families.len();
        self.members.resize(all + 1, Vec::new());
        for members in &mut self.members {
            members.clear();
        }
        for (index, thing) in things.iter().enumerate() {
            for &family in &definition.families[thing.family].lineage {
                self.members[family].push(index);
            }
            self.members[all].push(index);
        }
        self.grids.clear();
        self.grids.resize(all + 1, None);
    }

    pub fn members(&self, family: usize) -> &[usize] {
        self.members.get(family).map_or(&[], Vec::as_slice)
    }

    /// Fills `found` with the squared distance and the index of each thing of `family` within
    /// `reach_m` of `at`, the nearest first. Returns how many things were looked at.
    pub fn near(
        &mut self,
        things: &[Thing],
        size: Vec2,
        family: usize,
        (at, reach_m): (Vec2, f32),
        found: &mut Vec<(f32, usize)>,
    ) -> usize {
        found.clear();
        let Some(members) = self
            .members
            .get(family)
            .filter(|members| !members.is_empty())
        else {
            return 0;
        };
        let grid = self.grids[family].get_or_insert_with(|| Grid::new(members, things, size));
        let first = grid.cell(at - reach_m);
        let last = grid.cell(at + reach_m);
        let mut seen = 0;
        for y in first.y..=last.y {
            let row = (y * grid.cells.x) as usize;
            let start = grid.starts[row + first.x as usize];
            let end = grid.starts[row + last.x as usize + 1];
            let entries = &grid.entries[start..end];
            for &(other, index) in entries {
                let distance_squared = at.distance_squared(other);
                if distance_squared <= reach_m * reach_m {
                    found.push((distance_squared, index));
                }
            }
            seen += entries.len();
        }
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        seen
    }
}

impl Grid {
    /// Builds a grid with about one thing to a cell.
    fn new(members: &[usize], things: &[Thing], size: Vec2) -> Self {
        let cell_m = (size.x * size.y / members.len() as f32).sqrt().max(0.25);
        let cells = (size / cell_m).ceil().as_uvec2().max(UVec2::ONE);
        let mut grid = Self {
            cell_m,
            cells,
            starts: vec![0; (cells.x * cells.y) as usize + 2],
            entries: vec![(Vec2::ZERO, 0); members.len()],
        };
        let cell_number = |grid: &Self, index: usize| {
            grid.cell(things[index].at).dot(UVec2::new(1, cells.x)) as usize
        };
        // This is a counting sort. Each count is stored two places late, so after summing each
        // start is one place late. It then serves as the cell's cursor, and ends as the next cell's
        // start.
        for &index in members {
            let cell = cell_number(&grid, index);
            grid.starts[cell + 2] += 1;
        }
        for cell in 2..grid.starts.len() {
            grid.starts[cell] += grid.starts[cell - 1];
        }
        for &index in members {
            let cursor = cell_number(&grid, index) + 1;
            grid.entries[grid.starts[cursor]] = (things[index].at, index);
            grid.starts[cursor] += 1;
        }
        grid
    }

    fn cell(&self, at: Vec2) -> UVec2 {
        (at / self.cell_m).as_uvec2().min(self.cells - 1)
    }
}
