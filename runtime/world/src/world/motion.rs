//! Setting off, moving, and bumping into one another.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use acta::Value;
use glam::Vec2;

use super::paths::Obstacles;
use super::{Message, Thing, World};
use crate::TICK;
use crate::definition::{Definition, SPEED};

/// A goal that has moved less than this keeps its route, in metres.
const SAME_GOAL_M: f32 = 0.2;
/// The most that a thing turns in a tick, in radians.
const TURN: f32 = 0.6;
/// Seen from the side, a thing shows this much of its front, in radians.
const THREE_QUARTERS: f32 = 0.35;
const COLLISION: &str = "collision";

impl World {
    pub(super) fn set_off(&mut self, definition: &Definition, me: usize, goal: Vec2) {
        let thing = &self.things[me];
        let margin = Vec2::splat(thing.radius()).min(definition.size / 2.0);
        let goal = goal.clamp(margin, definition.size - margin);
        if thing
            .route
            .first()
            .is_none_or(|end| end.distance(goal) > SAME_GOAL_M)
            && thing.at.distance(goal) > 0.01
        {
            let obstacles = self
                .obstacles
                .get_or_insert_with(|| Obstacles::new(&self.things, definition.size));
            self.things[me].route = obstacles.route(thing.at, goal, &mut self.tally.work);
        }
    }

    pub(super) fn move_all(&mut self, definition: &Definition) {
        for me in 0..self.things.len() {
            let thing = &self.things[me];
            if let (Some(&next), Some(&goal)) = (thing.route.last(), thing.route.first()) {
                let obstacles = self
                    .obstacles
                    .get_or_insert_with(|| Obstacles::new(&self.things, definition.size));
                // Something may have been put in its way since it set off.
                if !thing.is_solid() && obstacles.stops(thing.at, thing.at.move_towards(next, 0.3))
                {
                    self.things[me].route = obstacles.route(thing.at, goal, &mut self.tally.work);
                }
            }
            let thing = &mut self.things[me];
            thing.advance(self.held == Some(thing.id), definition.is_upright);
            self.obstacles
                .take_if(|_| thing.is_solid() && thing.at != thing.before);
        }
    }

    /// A thing that has a reaction to "collision" gets that message as another comes to touch it.
    pub(super) fn find_collisions(
        &mut self,
        definition: &Definition,
        near: &mut Vec<(f32, usize)>,
    ) {
        let feels: Vec<bool> = definition
            .families
            .iter()
            .map(|it| it.reactions.contains_key(COLLISION))
            .collect();
        let widest = self.things.iter().map(Thing::radius).fold(0.0, f32::max);
        for me in 0..self.things.len() {
            let thing = &self.things[me];
            if !feels[thing.family] || !thing.is_there() || self.tally.work > super::tick::MOST_WORK
            {
                continue;
            }
            let reach = (thing.at, thing.radius() + widest);
            self.tally.work +=
                self.index
                    .near(&self.things, definition.size, feels.len(), reach, near);
            let others = near
                .iter()
                .filter(|it| it.1 != me)
                .map(|it| &self.things[it.1]);
            let mut touched = others
                .filter(|it| {
                    it.is_there() && it.at.distance(thing.at) < it.radius() + thing.radius()
                })
                .map(|it| it.id);
            if !touched.clone().any(|id| Some(id) == thing.touching) {
                let (to, from) = (thing.id, touched.next());
                self.messages.extend(from.map(|_| Message {
                    to,
                    from,
                    name: COLLISION.into(),
                    value: Value::Null,
                }));
                self.things[me].touching = from;
            }
        }
    }
}

impl Thing {
    fn advance(&mut self, is_held: bool, is_upright: bool) {
        (self.before, self.heading[1]) = (self.at, self.heading[0]);
        let mut left_m = if is_held {
            0.0
        } else {
            self.number(SPEED) * TICK.as_secs_f32()
        };
        while let Some(&next) = self.route.last().filter(|_| left_m > 0.0) {
            let from = self.at;
            self.at = from.move_towards(next, left_m);
            left_m -= from.distance(next);
            self.route.pop_if(|_| left_m >= 0.0);
        }
        let moved = self.at - self.before;
        self.walked += moved.length();
        let wanted = match is_upright {
            true if moved.x.abs() > 0.005 => (FRAC_PI_2 - THREE_QUARTERS).copysign(moved.x),
            true if self.number(SPEED) > 0.0 => {
                (FRAC_PI_2 - THREE_QUARTERS).copysign(self.heading[0])
            }
            false if moved.length() > 0.005 => libm::atan2f(moved.x, -moved.y),
            // Whoever stands still turns to the child.
            _ => 0.0,
        };
        self.heading[0] +=
            ((wanted - self.heading[0] + PI).rem_euclid(TAU) - PI).clamp(-TURN, TURN);
    }
}
