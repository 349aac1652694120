//! A world that the script has started: its clock, and how it lies on the board.

use std::collections::VecDeque;
use std::time::Duration;

use acta::Value;
use glam::{Affine3A, FloatExt, Quat, Vec2, Vec3, vec2};
use serde::{Deserialize, Serialize};
use world::{Definition, Id, Problem, Report, TICK, World};

use super::{pointer::Pointer, tasks::RunningTask};
use crate::scene::{Bubble, Icon, Target, WorldScene};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunningWorld {
    pub world: World,
    pub pointer: Pointer,
    /// What came with the last event.
    pub value: Value,
    /// The family on the card above Max.
    pub toy: Option<String>,
    /// The task that is being done in it.
    pub lesson: Option<RunningTask>,
    /// What the script has yet to hear from that.
    pub events: VecDeque<Report>,
    /// The cursor, when its travel was last measured.
    measured_at: Option<Vec2>,
    /// Since the last tick.
    late: Duration,
    /// From 0 to 1, how far the world has drawn back to make room for answers.
    room: f32,
}

/// The corners of the world's part of the board, and its bottom while there are answers beneath it.
const STAGE: [Vec2; 2] = [vec2(3.0, 1.35), vec2(15.7, 7.65)];
const RAISED: f32 = 4.0;
const DRAWING_BACK_S: f32 = 0.4;
/// A floor is looked down on at this angle, in radians, with this much room for what stands at its back, in metres.
const PITCH: f32 = 0.62;
const HEADROOM_M: f32 = 2.0;
/// No target's radius is less than the first of these, on the board: a twelfth of its height.
const TARGET_RADII: (f32, f32) = (0.75, 1.5);
const ANSWERS_Y: f32 = 2.75;
const STOP: (Vec2, f32) = (vec2(15.3, 8.45), 0.45);

/// What a thing is called as a target.
pub(crate) fn target_name(id: Id) -> String {
    format!("#{id}")
}

pub(crate) fn thing_named(target: &str) -> Option<Id> {
    target.strip_prefix('#')?.parse().ok()
}

impl RunningWorld {
    pub fn new(definition: &Definition, seed: u64) -> Result<Self, Problem> {
        let mut world = World::new(definition, seed);
        // Its things take their places before they are first seen.
        world.tick(definition)?;
        let (pointer, value, toy, lesson, events, measured_at, late, room) = Default::default();
        Ok(Self {
            world,
            pointer,
            value,
            toy,
            lesson,
            events,
            measured_at,
            late,
            room,
        })
    }

    /// Passes on the child's choice of a thing. False if nothing can be done to it.
    pub fn choose(&mut self, thing: Id, definition: &Definition) -> bool {
        let is_open = self.choosable(definition).contains(&thing);
        match self.lesson.as_mut().zip(definition.task.as_deref()) {
            Some((running_task, task)) => {
                running_task
                    .supervisor
                    .choose(thing, task, definition, &mut self.world)
            }
            None => _ = self.world.choose(thing),
        }
        is_open
    }

    /// The cursor in an upright world's metres, and how far it has gone since it was last asked, in widths of the board.
    pub fn hand(&mut self, definition: &Definition) -> (Option<Vec2>, f32) {
        let moved = std::mem::replace(&mut self.measured_at, self.pointer.at).zip(self.pointer.at);
        let in_world = |at: Vec2| {
            self.view(definition)
                .inverse()
                .transform_point3(at.extend(0.0))
                .truncate()
        };
        (
            self.pointer.at.map(in_world),
            moved.map_or(0.0, |(from, to)| from.distance(to) / WorldScene::BOARD.x),
        )
    }

    fn choosable(&self, definition: &Definition) -> Vec<Id> {
        match self.lesson.as_ref().zip(definition.task.as_deref()) {
            Some((running_task, task)) => running_task.supervisor.choosable(task, &self.world),
            None => self.world.choosable().to_vec(),
        }
    }

    pub fn advance(
        &mut self,
        dt: Duration,
        has_answers: bool,
        definition: &Definition,
    ) -> Result<(), Problem> {
        self.room = (self.room
            + dt.as_secs_f32()
                / if has_answers {
                    DRAWING_BACK_S
                } else {
                    -DRAWING_BACK_S
                })
        .clamp(0.0, 1.0);
        self.world.held = self.pointer.held().and_then(thing_named);
        self.late += dt;
        while self.late >= TICK {
            self.late -= TICK;
            self.world.tick(definition)?;
        }
        Ok(())
    }

    /// The bubbles, in a row beneath the world.
    pub fn place(&self, mut bubbles: Vec<Bubble>) -> Vec<Bubble> {
        let count = bubbles.iter().filter(|it| !it.is_stop()).count() as f32;
        let step = ((STAGE[1].x - STAGE[0].x) / count).min(3.0);
        for (at, bubble) in bubbles.iter_mut().enumerate() {
            let x = STAGE[0].x.midpoint(STAGE[1].x) + (at as f32 - (count - 1.0) / 2.0) * step;
            (bubble.centre, bubble.radius) = if bubble.is_stop() {
                STOP
            } else {
                (vec2(x, ANSWERS_Y), (0.42 * step).min(1.05))
            };
            (bubble.dwell, bubble.focused) = self.pointer.on(&bubble.word);
        }
        bubbles
    }

    /// The things that can be chosen, from left to right. There are none while a question waits for its answer.
    pub fn things(&self, bubbles: &[Bubble], definition: &Definition) -> Vec<Target> {
        let (view, is_open) = (self.view(definition), bubbles.iter().all(Bubble::is_stop));
        let target = |thing: &world::Thing| {
            let (name, lift) = (
                target_name(thing.id),
                if definition.is_upright {
                    0.0
                } else {
                    thing.radius() * 1.5
                },
            );
            let centre = view
                .transform_point3(thing.place(definition, self.lateness()) + Vec3::Y * lift)
                .truncate();
            let radius =
                (thing.radius() * view.x_axis.length() * 1.3).clamp(TARGET_RADII.0, TARGET_RADII.1);
            let (dwell, focused) = self.pointer.on(&name);
            Target {
                name,
                centre,
                radius,
                dwell,
                focused,
                suggested: false,
                is_stop: false,
            }
        };
        let things = self
            .choosable(definition)
            .into_iter()
            .filter(|_| is_open)
            .filter_map(|id| self.world.thing(id));
        let mut targets: Vec<_> = things.map(target).collect();
        targets.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
        targets
    }

    pub fn world_scene(
        &self,
        targets: Vec<Target>,
        bubbles: &[Bubble],
        is_calm: bool,
        definition: &Definition,
    ) -> WorldScene {
        let mut solids = Vec::new();
        let ground = self.world.draw(
            definition,
            self.view(definition),
            self.lateness(),
            is_calm,
            &mut solids,
        );
        let grown = |it: &Bubble| (it.age_s / 0.3).min(1.0);
        let on_bubbles = bubbles
            .iter()
            .filter(|it| it.icon == Icon::Toy)
            .map(|it| (&it.word, it.centre, it.radius * grown(it)));
        for (family, centre, radius) in on_bubbles.chain(
            self.toy
                .iter()
                .map(|it| (it, WorldScene::CARD.0, WorldScene::CARD.1)),
        ) {
            self.world.draw_family(
                definition,
                family,
                (centre.extend(2.0), radius * 0.72),
                &mut solids,
            );
        }
        WorldScene {
            sky: definition.sky,
            ground,
            solids,
            targets,
            cursor: self.pointer.at,
            has_card: self.toy.is_some(),
        }
    }

    fn lateness(&self) -> f32 {
        self.late.div_duration_f32(TICK)
    }

    /// From the world's metres to the board.
    fn view(&self, definition: &Definition) -> Affine3A {
        let eased = self.room * self.room * (3.0 - 2.0 * self.room);
        let (least, size) = (
            STAGE[0].with_y(STAGE[0].y.lerp(RAISED, eased)),
            definition.size,
        );
        let (pitch, height) = match definition.is_upright {
            true => (0.0, size.y),
            false => (
                PITCH,
                size.y * libm::sinf(PITCH) + HEADROOM_M * libm::cosf(PITCH),
            ),
        };
        let scale = ((STAGE[1] - least) / size.with_y(height)).min_element();
        let corner = least.midpoint(STAGE[1]) - size.with_y(height) * scale / 2.0;
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(scale),
            Quat::from_rotation_x(pitch),
            corner.extend(-1.0),
        )
    }
}
