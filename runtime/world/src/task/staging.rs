//! Keeps a scene's state and the world's things in step: their attributes, and where they are
//! drawn.

use std::time::Duration;

use glam::Vec2;

use crate::definition::task::{IN_HAND, OTHER_VALUE, Scene, State};
use crate::world::StagedPosition;
use crate::{Definition, Id, World};

#[derive(Clone, Debug, Default)]
pub(super) struct Staging {
    /// For each object, its holder as the state has it, and which of the holder's places it takes.
    pub(super) places: Vec<Option<(u8, usize)>>,
}

/// Where a carried object waits while no hand is raised, in metres.
pub(super) const RESTING_HAND: Vec2 = Vec2::new(0.8, 5.5);
/// Objects glide to their places in about this time, in seconds.
const GLIDE_S: f32 = 0.12;
/// Each object is drawn this far in front of its holder, in metres.
const LAYER_M: f32 = 0.7;
/// A small object's foot is this far below its middle, in metres.
const FOOT_M: f32 = 0.4;

impl Scene {
    /// The thing in the world that shows an object.
    pub fn thing(&self, object: usize, world: &World) -> Id {
        world.placed(self.objects[object].placement)
    }

    /// Copies into the state what the world's own interactions or the script have changed. Returns
    /// whether anything had changed.
    pub fn read_from_world(
        &self,
        state: &mut State,
        world: &World,
        definition: &Definition,
    ) -> bool {
        let mut has_changed = false;
        for (code, variable) in state[self.objects.len()..].iter_mut().zip(&self.variables) {
            let value = world.attribute(
                definition,
                self.thing(variable.object, world),
                variable.attribute,
            );
            let now = variable
                .values
                .iter()
                .position(|known| known.equals(&value))
                .map_or(OTHER_VALUE, |index| index as u8);
            if *code != now {
                *code = now;
                has_changed = true;
            }
        }
        has_changed
    }

    /// Copies the state's variables into the attributes of the world's things.
    pub fn write_to_world(&self, state: &State, world: &mut World, definition: &Definition) {
        for (code, variable) in state[self.objects.len()..].iter().zip(&self.variables) {
            if let Some(value) = variable.values.get(usize::from(*code)) {
                world.set_attribute(
                    definition,
                    self.thing(variable.object, world),
                    variable.attribute,
                    value.clone(),
                );
            }
        }
    }
}

impl Staging {
    /// Moves each thing toward its place. A carried object goes to `hand`. The first call puts
    /// everything in place at once.
    pub fn show(
        &mut self,
        dt: Duration,
        (scene, state, panel): (&Scene, &State, Option<usize>),
        hand: Vec2,
        world: &mut World,
    ) {
        let share = if self.places.is_empty() {
            1.0
        } else {
            body::smoothing_factor(dt, GLIDE_S)
        };
        self.assign_places(scene, state);
        for object in 0..scene.objects.len() {
            let chain: Vec<usize> = [object]
                .into_iter()
                .chain(scene.holders(state, object))
                .collect();
            let outermost = chain[chain.len() - 1];
            let is_carried = state[outermost] == IN_HAND;
            let mut goal = if is_carried {
                StagedPosition {
                    at: hand,
                    forward: 0.0,
                    scale: 0.85,
                    is_hidden: panel.is_some(),
                }
            } else {
                StagedPosition {
                    at: scene.objects[outermost].at,
                    forward: -4.0 * LAYER_M,
                    scale: 1.0,
                    is_hidden: false,
                }
            };
            for pair in chain.windows(2).rev() {
                let holder = &scene.objects[pair[1]];
                let place = self.places[pair[0]].map_or(0, |(_, place)| place);
                goal.at += holder.places.get(place).copied().unwrap_or_default() * goal.scale;
                goal.forward += LAYER_M * goal.scale;
                goal.scale *= holder.contents_scale;
            }
            // An enlarged object grows upward, so that it still stands on what holds it.
            let enlarged = scene.objects[object].enlarged;
            if state[object] != IN_HAND {
                goal.at.y += FOOT_M * (enlarged - 1.0) * goal.scale;
            }
            goal.scale *= enlarged;
            if !scene.is_in_sight(state, object, panel) {
                goal.is_hidden = true;
            }
            world.glide(scene.thing(object, world), goal, share);
        }
    }

    /// Gives each object that has changed its holder the first free place there. The others keep
    /// their places.
    fn assign_places(&mut self, scene: &Scene, state: &State) {
        self.places.resize(scene.objects.len(), None);
        for (place, &holder) in self.places.iter_mut().zip(state) {
            if place.is_some_and(|(old_holder, _)| old_holder != holder) {
                *place = None;
            }
        }
        for (object, &holder) in state.iter().enumerate().take(scene.objects.len()) {
            if self.places[object].is_some() {
                continue;
            }
            let mut free = 0;
            while self.places.contains(&Some((holder, free))) {
                free += 1;
            }
            self.places[object] = Some((holder, free));
        }
    }
}
