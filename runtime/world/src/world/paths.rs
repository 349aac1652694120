//! Ways round what is solid.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2};

use super::Thing;

/// The cells in which nobody can stand.
#[derive(Clone, Debug)]
pub(super) struct Obstacles {
    blocked: BTreeSet<[i32; 2]>,
    cells: IVec2,
}

const CELL_M: f32 = 0.25;
/// How wide a berth a solid thing is given, in metres.
const BERTH_M: f32 = 0.25;
/// A search gives up after so many cells, and the thing then stays where it is.
const MOST_SEARCHED: usize = 6000;

impl Obstacles {
    pub fn new(things: &[Thing], size: Vec2) -> Self {
        let mut blocked = BTreeSet::new();
        for thing in things.iter().filter(|thing| thing.is_solid()) {
            let reach = thing.radius() + BERTH_M;
            let (first, last) = (cell(thing.at - reach), cell(thing.at + reach));
            let square =
                (first[0]..=last[0]).flat_map(|x| (first[1]..=last[1]).map(move |y| [x, y]));
            blocked.extend(square.filter(|&it| middle(it).distance(thing.at) < reach));
        }
        Self {
            blocked,
            cells: (size / CELL_M).ceil().as_ivec2(),
        }
    }

    /// Whether the straight way leads into something. One who is inside may always come out.
    pub fn stops(&self, from: Vec2, to: Vec2) -> bool {
        let steps = if self.blocked.is_empty() {
            0
        } else {
            (from.distance(to) / CELL_M * 2.0).ceil() as usize + 1
        };
        let is_blocked = (0..steps).map(|at| {
            self.blocked
                .contains(&cell(from.lerp(to, at as f32 / (steps - 1).max(1) as f32)))
        });
        is_blocked.skip_while(|&it| it).any(|it| it)
    }

    /// The places to pass, the last first. A goal that is inside something is got as near to as can be.
    pub fn route(&self, from: Vec2, mut goal: Vec2, work: &mut usize) -> Vec<Vec2> {
        while self.blocked.contains(&cell(goal)) && goal != from {
            goal = goal.move_towards(from, CELL_M / 2.0);
        }
        if !self.stops(from, goal) {
            return vec![goal];
        }
        let (end, mut searched) = (cell(goal), 0);
        let steps = |&[x, y]: &[i32; 2]| {
            searched += 1;
            let (may_go_on, is_inside) = (
                searched < MOST_SEARCHED && *work < super::tick::MOST_WORK,
                self.blocked.contains(&[x, y]),
            );
            let round = (-1..=1).flat_map(move |dx| {
                (-1..=1).map(move |dy| ([x + dx, y + dy], if dx * dy == 0 { 10 } else { 14 }))
            });
            round.filter(move |&(to, _)| {
                let is_on_ground = (0..2).all(|axis| (0..self.cells[axis]).contains(&to[axis]));
                // Not between two corners, which the straight way would clip.
                may_go_on
                    && is_on_ground
                    && (is_inside
                        || [to, [to[0], y], [x, to[1]]]
                            .iter()
                            .all(|it| !self.blocked.contains(it)))
            })
        };
        let guess = |at: &[i32; 2]| (IVec2::from(*at) - IVec2::from(end)).abs().max_element() * 10;
        let found = pathfinding::directed::astar::astar(&cell(from), steps, guess, |at| *at == end);
        *work += searched * 10;
        let Some((cells, _)) = found else {
            return Vec::new();
        };
        // Only the corners are kept.
        let (mut route, mut last) = (Vec::new(), from);
        for pair in cells.windows(2) {
            if self.stops(last, middle(pair[1])) {
                last = middle(pair[0]);
                route.push(last);
            }
        }
        route.push(goal);
        route.reverse();
        route
    }
}

fn cell(at: Vec2) -> [i32; 2] {
    (at / CELL_M).floor().as_ivec2().into()
}

fn middle(cell: [i32; 2]) -> Vec2 {
    (IVec2::from(cell).as_vec2() + 0.5) * CELL_M
}
