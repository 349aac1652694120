//! Perception: who is near a place. Each family has a grid of its own, made when a tick first asks for it.

use glam::{UVec2, Vec2};

use super::Thing;
use crate::Definition;

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// For each family, and last for every thing, the places of its things as the tick began.
    members: Vec<Vec<usize>>,
    grids: Vec<Option<Grid>>,
}

#[derive(Clone, Debug)]
struct Grid {
    cell_m: f32,
    cells: UVec2,
    /// Where each cell's things start in `entries`.
    starts: Vec<usize>,
    entries: Vec<(Vec2, usize)>,
}

impl Index {
    pub fn refresh(&mut self, things: &[Thing], definition: &Definition) {
        let all = definition.families.len();
        self.members.resize(all + 1, Vec::new());
        self.members.iter_mut().for_each(Vec::clear);
        for (place, thing) in things.iter().enumerate() {
            definition.families[thing.family]
                .lineage
                .iter()
                .chain([&all])
                .for_each(|&id| self.members[id].push(place));
        }
        self.grids.clear();
        self.grids.resize(all + 1, None);
    }

    pub fn members(&self, family: usize) -> &[usize] {
        self.members.get(family).map_or(&[], Vec::as_slice)
    }

    /// Fills `found` with the things of `family` within `reach_m` of `at`, the nearest first. Gives how many it looked at.
    pub fn near(
        &mut self,
        things: &[Thing],
        size: Vec2,
        family: usize,
        (at, reach_m): (Vec2, f32),
        found: &mut Vec<(f32, usize)>,
    ) -> usize {
        found.clear();
        let Some(members) = self.members.get(family).filter(|it| !it.is_empty()) else {
            return 0;
        };
        let grid = self.grids[family].get_or_insert_with(|| Grid::new(members, things, size));
        let (first, last, mut seen) = (grid.cell(at - reach_m), grid.cell(at + reach_m), 0);
        for row in (first.y..=last.y).map(|y| (y * grid.cells.x) as usize) {
            let entries = &grid.entries
                [grid.starts[row + first.x as usize]..grid.starts[row + last.x as usize + 1]];
            let within = entries
                .iter()
                .map(|&(other, place)| (at.distance_squared(other), place));
            found.extend(within.filter(|it| it.0 <= reach_m * reach_m));
            seen += entries.len();
        }
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        seen
    }
}

impl Grid {
    /// With about one thing to a cell.
    fn new(members: &[usize], things: &[Thing], size: Vec2) -> Self {
        let cell_m = (size.x * size.y / members.len() as f32).sqrt().max(0.25);
        let cells = (size / cell_m).ceil().as_uvec2().max(UVec2::ONE);
        let (starts, entries) = (
            vec![0; (cells.x * cells.y) as usize + 2],
            vec![(Vec2::ZERO, 0); members.len()],
        );
        let mut grid = Self {
            cell_m,
            cells,
            starts,
            entries,
        };
        let number = |grid: &Self, place: usize| {
            grid.cell(things[place].at).dot(UVec2::new(1, cells.x)) as usize
        };
        for &place in members {
            let cell = number(&grid, place);
            grid.starts[cell + 2] += 1;
        }
        (2..grid.starts.len()).for_each(|cell| grid.starts[cell] += grid.starts[cell - 1]);
        for &place in members {
            let cell = number(&grid, place) + 1;
            grid.entries[grid.starts[cell]] = (things[place].at, place);
            grid.starts[cell] += 1;
        }
        grid
    }

    fn cell(&self, at: Vec2) -> UVec2 {
        (at / self.cell_m).as_uvec2().min(self.cells - 1)
    }
}
