//! Moves things along their routes, and finds those that bump into one another.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use acta::Value;
use glam::Vec2;

use super::paths::Obstacles;
use super::{MAX_WORK, Message, Thing, World};
use crate::TICK;
use crate::definition::{Definition, SPEED};

/// A goal that has moved less than this keeps its route, in metres.
const SAME_GOAL_M: f32 = 0.2;
/// The most that a thing turns in a tick, in radians.
const MAX_TURN: f32 = 0.6;
/// In a world that is seen from the side, a moving thing is turned this far toward the viewer, in
/// radians.
const THREE_QUARTERS: f32 = 0.35;
const COLLISION: &str = "collision";

impl World {
    /// Gives the thing at index `me` a route to `goal`.
    pub(super) fn set_off(&mut self, definition: &Definition, me: usize, goal: Vec2) {
        let thing = &self.things[me];
        let margin = Vec2::splat(thing.radius()).min(definition.size / 2.0);
        let goal = goal.clamp(margin, definition.size - margin);
        let is_new_goal = thing
            .route
            .first()
            .is_none_or(|end| end.distance(goal) > SAME_GOAL_M);
        if is_new_goal && thing.at.distance(goal) > 0.01 {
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
                // Something may have been put in the thing's way since it set off.
                let ahead = thing.at.move_towards(next, 0.3);
                if !thing.is_solid() && obstacles.blocks(thing.at, ahead) {
                    self.things[me].route = obstacles.route(thing.at, goal, &mut self.tally.work);
                }
            }
            let thing = &mut self.things[me];
            thing.advance(self.held == Some(thing.id), definition.is_upright);
            if thing.is_solid() && thing.at != thing.before {
                self.obstacles = None;
            }
        }
    }

    /// A thing that has a reaction to "collision" gets that message as another comes to touch it.
    pub(super) fn find_collisions(
        &mut self,
        definition: &Definition,
        near: &mut Vec<(f32, usize)>,
    ) {
        let reacts: Vec<bool> = definition
            .families
            .iter()
            .map(|family| family.reactions.contains_key(COLLISION))
            .collect();
        // The index lists every thing after the last family.
        let every_thing = definition.families.len();
        let widest = self.things.iter().map(Thing::radius).fold(0.0, f32::max);
        for me in 0..self.things.len() {
            let thing = &self.things[me];
            if !reacts[thing.family] || !thing.is_present() || self.tally.work > MAX_WORK {
                continue;
            }
            let circle = (thing.at, thing.radius() + widest);
            self.tally.work +=
                self.index
                    .near(&self.things, definition.size, every_thing, circle, near);
            let mut touched = near
                .iter()
                .filter(|&&(_, index)| index != me)
                .map(|&(_, index)| &self.things[index])
                .filter(|other| other.is_present() && other.touches(thing))
                .map(|other| other.id);
            let is_still_touching = touched.clone().any(|id| Some(id) == thing.touching);
            if is_still_touching {
                continue;
            }
            let nearest = touched.next();
            if nearest.is_some() {
                self.messages.push_back(Message {
                    to: thing.id,
                    from: nearest,
                    name: COLLISION.into(),
                    value: Value::Null,
                });
            }
            self.things[me].touching = nearest;
        }
    }
}

impl Thing {
    fn touches(&self, other: &Self) -> bool {
        self.at.distance(other.at) < self.radius() + other.radius()
    }

    /// Moves the thing one tick along its route, and turns it toward the way that it goes.
    fn advance(&mut self, is_held: bool, is_upright: bool) {
        self.before = self.at;
        self.heading[1] = self.heading[0];
        let mut left_m = if is_held {
            0.0
        } else {
            self.number(SPEED) * TICK.as_secs_f32()
        };
        while left_m > 0.0
            && let Some(&next) = self.route.last()
        {
            let from = self.at;
            self.at = from.move_towards(next, left_m);
            left_m -= from.distance(next);
            if left_m >= 0.0 {
                self.route.pop();
            }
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
        let shortest_turn = (wanted - self.heading[0] + PI).rem_euclid(TAU) - PI;
        self.heading[0] += shortest_turn.clamp(-MAX_TURN, MAX_TURN);
    }
}
