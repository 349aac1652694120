//! A scene's state as things in the world: their attributes, and where they are drawn.

use std::time::Duration;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::scene::OTHER;
use super::{IN_HAND, Scene, State};
use crate::world::Stand;
use crate::{Definition, Id, World};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Staging {
    /// For each object, what it is in and which of that one's places it has.
    places: Vec<Option<(u8, usize)>>,
}

/// Where what is carried waits while no hand is raised, in metres.
pub(super) const RESTING_HAND: Vec2 = Vec2::new(0.8, 5.5);
/// Objects glide to their places in about this time, in seconds.
const GLIDE_S: f32 = 0.12;
/// Each thing is drawn this far in front of what it is in, in metres.
const LAYER_M: f32 = 0.7;

impl Scene {
    pub fn thing(&self, object: usize, world: &World) -> Id {
        world.placed(self.objects[object].placement)
    }

    /// Takes up what the world's own interactions or the script have changed. True if there was anything.
    pub fn read(&self, state: &mut State, world: &World, definition: &Definition) -> bool {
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
                .position(|it| it.equals(&value))
                .map_or(OTHER, |it| it as u8);
            has_changed |= std::mem::replace(code, now) != now;
        }
        has_changed
    }

    pub fn write(&self, state: &State, world: &mut World, definition: &Definition) {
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
    /// Moves each thing toward its place. What is carried goes to `hand`.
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
        self.places.resize(scene.objects.len(), None);
        for (place, &holder) in self.places.iter_mut().zip(state) {
            place.take_if(|it| it.0 != holder);
        }
        for (object, &holder) in state.iter().enumerate().take(self.places.len()) {
            let free = (0..).find(|&it| {
                self.places[object].is_some() || !self.places.contains(&Some((holder, it)))
            });
            self.places[object] = self.places[object].or(free.map(|it| (holder, it)));
        }
        for object in 0..scene.objects.len() {
            let chain: Vec<usize> = [object]
                .into_iter()
                .chain(scene.holders(state, object))
                .collect();
            let outermost = chain[chain.len() - 1];
            let is_carried = state[outermost] == IN_HAND;
            let mut stand = if is_carried {
                Stand {
                    at: hand,
                    forward: 0.0,
                    scale: 0.85,
                    is_hidden: panel.is_some(),
                }
            } else {
                Stand {
                    at: scene.objects[outermost].at,
                    forward: -4.0 * LAYER_M,
                    scale: 1.0,
                    is_hidden: false,
                }
            };
            for pair in chain.windows(2).rev() {
                let (holder, place) = (
                    &scene.objects[pair[1]],
                    self.places[pair[0]].map_or(0, |it| it.1),
                );
                stand.at += holder.places.get(place).copied().unwrap_or_default() * stand.scale;
                (stand.forward, stand.scale) = (
                    stand.forward + LAYER_M * stand.scale,
                    stand.scale * holder.contents_scale,
                );
            }
            stand.is_hidden |= !scene.is_in_sight(state, object, panel);
            world.stand(scene.thing(object, world), stand, share);
        }
    }
}
