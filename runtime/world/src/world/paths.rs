//! Finds routes round solid things, by A* on a grid.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2};

use super::{MAX_WORK, Thing};

/// The cells of the ground in which nothing can stand.
#[derive(Clone, Debug)]
pub(super) struct Obstacles {
    blocked: BTreeSet<[i32; 2]>,
    cells: IVec2,
}

const CELL_M: f32 = 0.25;
/// How much room is left round a solid thing, in metres.
const CLEARANCE_M: f32 = 0.25;
/// The cost of a step to the next cell, and of a diagonal step.
const STRAIGHT_COST: i32 = 10;
const DIAGONAL_COST: i32 = 14;
/// A search gives up after so many cells, and the thing then stays where it is.
const MAX_SEARCHED: usize = 6000;

impl Obstacles {
    pub fn new(things: &[Thing], size: Vec2) -> Self {
        let mut blocked = BTreeSet::new();
        for thing in things.iter().filter(|thing| thing.is_solid()) {
            let reach = thing.radius() + CLEARANCE_M;
            let first = cell(thing.at - reach);
            let last = cell(thing.at + reach);
            for x in first[0]..=last[0] {
                for y in first[1]..=last[1] {
                    if middle([x, y]).distance(thing.at) < reach {
                        blocked.insert([x, y]);
                    }
                }
            }
        }
        Self {
            blocked,
            cells: (size / CELL_M).ceil().as_ivec2(),
        }
    }

    /// Whether the straight line leads into an obstacle. A thing that starts inside one may always
    /// come out.
    pub fn blocks(&self, from: Vec2, to: Vec2) -> bool {
        if self.blocked.is_empty() {
            return false;
        }
        let samples = (from.distance(to) / CELL_M * 2.0).ceil() as usize + 1;
        let is_blocked = |sample: usize| {
            let share = sample as f32 / (samples - 1).max(1) as f32;
            self.blocked.contains(&cell(from.lerp(to, share)))
        };
        (0..samples)
            .skip_while(|&sample| is_blocked(sample))
            .any(is_blocked)
    }

    /// The points to pass, with the goal first. A goal that is inside an obstacle is moved to its
    /// edge. The route is empty if none was found. The cost of the search is added to `work`.
    pub fn route(&self, from: Vec2, mut goal: Vec2, work: &mut usize) -> Vec<Vec2> {
        while self.blocked.contains(&cell(goal)) && goal != from {
            goal = goal.move_towards(from, CELL_M / 2.0);
        }
        if !self.blocks(from, goal) {
            return vec![goal];
        }
        let end = cell(goal);
        let mut searched = 0;
        let neighbours = |&[x, y]: &[i32; 2]| {
            searched += 1;
            let may_go_on = searched < MAX_SEARCHED && *work < MAX_WORK;
            let is_inside = self.blocked.contains(&[x, y]);
            let steps = (-1..=1).flat_map(move |dx| {
                (-1..=1).map(move |dy| {
                    let cost = if dx * dy == 0 {
                        STRAIGHT_COST
                    } else {
                        DIAGONAL_COST
                    };
                    ([x + dx, y + dy], cost)
                })
            });
            steps.filter(move |&(to, _)| {
                may_go_on && self.is_on_ground(to) && (is_inside || self.is_step_clear([x, y], to))
            })
        };
        let least_cost = |at: &[i32; 2]| {
            (IVec2::from(*at) - IVec2::from(end)).abs().max_element() * STRAIGHT_COST
        };
        let found =
            pathfinding::directed::astar::astar(&cell(from), neighbours, least_cost, |at| {
                *at == end
            });
        *work += searched * 10;
        let Some((cells, _)) = found else {
            return Vec::new();
        };
        // Only the cells at which the route must turn are kept.
        let mut route = Vec::new();
        let mut last = from;
        for pair in cells.windows(2) {
            if self.blocks(last, middle(pair[1])) {
                last = middle(pair[0]);
                route.push(last);
            }
        }
        route.push(goal);
        route.reverse();
        route
    }

    fn is_on_ground(&self, [x, y]: [i32; 2]) -> bool {
        (0..self.cells.x).contains(&x) && (0..self.cells.y).contains(&y)
    }

    /// A diagonal step also needs the two cells beside it to be free, or it would clip a corner.
    fn is_step_clear(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        let crossed = [to, [to[0], from[1]], [from[0], to[1]]];
        crossed.iter().all(|cell| !self.blocked.contains(cell))
    }
}

fn cell(at: Vec2) -> [i32; 2] {
    (at / CELL_M).floor().as_ivec2().into()
}

fn middle(cell: [i32; 2]) -> Vec2 {
    (IVec2::from(cell).as_vec2() + 0.5) * CELL_M
}
