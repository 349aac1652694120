//! A world that the script has started: its clock, and how it lies on the board.

use std::collections::VecDeque;
use std::time::Duration;

use acta::Value;
use glam::{Affine3A, FloatExt, Quat, Vec2, Vec3, vec2};
use world::{Definition, Id, Problem, Report, TICK, World};

use super::pointer::Pointer;
use super::running_task::RunningTask;
use crate::easing::ease;
use crate::scene::{Bubble, Icon, Target, WorldScene};

#[derive(Clone, Debug)]
pub(crate) struct RunningWorld {
    pub world: World,
    pub pointer: Pointer,
    /// What came with the last event.
    pub value: Value,
    /// What is on the card above Max: a family, or a thing by its [`target_name`].
    pub toy: Option<String>,
    /// The task that is being done in this world.
    pub task: Option<RunningTask>,
    /// The task's events that the script has not yet been given.
    pub events: VecDeque<Report>,
    /// The cursor, when its travel was last measured.
    pub(super) measured_at: Option<Vec2>,
    /// The time since the world's last tick.
    pub(super) late: Duration,
    /// From 0 to 1, how far the world has drawn back to make room for answers.
    pub(super) room: f32,
    /// This is the replay of a session in which the bubbles were small.
    pub(super) has_small_answers: bool,
}

/// How the board is shared between a row of answers and the world above them.
struct AnswerRow {
    /// The height of the bubbles' middles.
    y: f32,
    widest_step: f32,
    largest_radius: f32,
    /// The bottom and the top of the world's part.
    world: [f32; 2],
}

/// The bottom left and top right corners of the world's part of the board.
const STAGE: [Vec2; 2] = [vec2(3.0, 1.35), vec2(15.7, 7.65)];
const LARGE_ANSWERS: AnswerRow = AnswerRow {
    y: 2.95,
    widest_step: 4.0,
    largest_radius: 1.45,
    world: [4.75, 8.05],
};
const SMALL_ANSWERS: AnswerRow = AnswerRow {
    y: 2.75,
    widest_step: 3.0,
    largest_radius: 1.05,
    world: [4.0, STAGE[1].y],
};
/// The share of a bubble's width, and of the card's, that a toy fills.
const TOY_IN_BUBBLE: f32 = 0.64;
const TOY_ON_CARD: f32 = 0.72;
const DRAWING_BACK_S: f32 = 0.4;
/// A floor is looked down on at this angle, in radians.
const PITCH: f32 = 0.62;
/// The room that is left above a floor for things that stand at its back, in metres.
const HEADROOM_M: f32 = 2.0;
/// No target is smaller than this on the board. It is a twelfth of the board's height.
const MIN_TARGET_RADIUS: f32 = 0.75;
const MAX_TARGET_RADIUS: f32 = 1.5;
const STOP_CENTRE: Vec2 = vec2(15.3, 8.45);
const STOP_RADIUS: f32 = 0.45;

/// What a thing is called as a target.
pub(crate) fn target_name(id: Id) -> String {
    format!("#{id}")
}

pub(crate) fn thing_named(target: &str) -> Option<Id> {
    target.strip_prefix('#')?.parse().ok()
}

impl RunningWorld {
    pub fn new(
        definition: &Definition,
        seed: u64,
        has_small_answers: bool,
    ) -> Result<Self, Problem> {
        let mut world = World::new(definition, seed);
        // The first tick puts the things in their places before they are seen.
        world.tick(definition)?;
        Ok(Self {
            world,
            pointer: Pointer::default(),
            value: Value::default(),
            toy: None,
            task: None,
            events: VecDeque::new(),
            measured_at: None,
            late: Duration::ZERO,
            room: 0.0,
            has_small_answers,
        })
    }

    /// Passes on the child's choice of a thing. Returns false if that thing cannot be chosen now.
    pub fn choose(&mut self, thing: Id, definition: &Definition) -> bool {
        let is_open = self.choosable(definition).contains(&thing);
        match self.task.as_mut().zip(definition.task.as_deref()) {
            Some((running_task, task)) => {
                running_task
                    .supervisor
                    .choose(thing, task, definition, &mut self.world)
            }
            None => _ = self.world.choose(thing),
        }
        is_open
    }

    /// Where the cursor is, in an upright world's metres, and how far it has moved since the last
    /// call, in widths of the board.
    pub fn hand(&mut self, definition: &Definition) -> (Option<Vec2>, f32) {
        let before = self.measured_at;
        self.measured_at = self.pointer.at;
        let Some(at) = self.pointer.at else {
            return (None, 0.0);
        };
        let world_from_board = self.view(definition).inverse();
        let in_world = world_from_board.transform_point3(at.extend(0.0)).truncate();
        let travel = before.map_or(0.0, |before| before.distance(at) / WorldScene::BOARD.x);
        (Some(in_world), travel)
    }

    fn choosable(&self, definition: &Definition) -> Vec<Id> {
        match self.task.as_ref().zip(definition.task.as_deref()) {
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
        let change = dt.as_secs_f32() / DRAWING_BACK_S;
        let room = if has_answers {
            self.room + change
        } else {
            self.room - change
        };
        self.room = room.clamp(0.0, 1.0);
        self.world.held = self.pointer.held().and_then(thing_named);
        self.late += dt;
        while self.late >= TICK {
            self.late -= TICK;
            self.world.tick(definition)?;
        }
        Ok(())
    }

    /// Moves the bubbles into a row beneath the world.
    pub fn place(&self, mut bubbles: Vec<Bubble>) -> Vec<Bubble> {
        let count = bubbles.iter().filter(|bubble| !bubble.is_stop()).count() as f32;
        let row = self.answer_row();
        let step = ((STAGE[1].x - STAGE[0].x) / count).min(row.widest_step);
        for (at, bubble) in bubbles.iter_mut().enumerate() {
            let x = STAGE[0].x.midpoint(STAGE[1].x) + (at as f32 - (count - 1.0) / 2.0) * step;
            if bubble.is_stop() {
                bubble.centre = STOP_CENTRE;
                bubble.radius = STOP_RADIUS;
            } else {
                bubble.centre = vec2(x, row.y);
                bubble.radius = (0.42 * step).min(row.largest_radius);
            }
            bubble.dwell = self.pointer.dwell_on(&bubble.word);
            bubble.focused = self.pointer.is_focused(&bubble.word);
        }
        bubbles
    }

    /// The things that can be chosen, from left to right. There are none while a question waits for
    /// its answer.
    pub fn things(&self, bubbles: &[Bubble], definition: &Definition) -> Vec<Target> {
        let has_answers = bubbles.iter().any(|bubble| !bubble.is_stop());
        if has_answers {
            return Vec::new();
        }
        let view = self.view(definition);
        let mut targets = Vec::new();
        for id in self.choosable(definition) {
            let Some(thing) = self.world.thing(id) else {
                continue;
            };
            let name = target_name(thing.id);
            // On a floor, a thing's place is at its foot, so the target is raised to its middle.
            let lift = if definition.is_upright {
                0.0
            } else {
                thing.radius() * 1.5
            };
            let middle = thing.place(definition, self.lateness()) + Vec3::Y * lift;
            let radius = thing.radius() * view.x_axis.length() * 1.3;
            targets.push(Target {
                centre: view.transform_point3(middle).truncate(),
                radius: radius.clamp(MIN_TARGET_RADIUS, MAX_TARGET_RADIUS),
                dwell: self.pointer.dwell_on(&name),
                focused: self.pointer.is_focused(&name),
                suggested: false,
                is_stop: false,
                name,
            });
        }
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
        let square = |centre: Vec2, half: f32| (centre.extend(2.0), half);
        for bubble in bubbles {
            if bubble.icon == Icon::Toy {
                let grown = (bubble.age_s / 0.3).min(1.0);
                let place = square(bubble.centre, bubble.radius * grown * TOY_IN_BUBBLE);
                self.world
                    .draw_family(definition, &bubble.word, place, &mut solids);
            }
        }
        if let Some(toy) = &self.toy {
            let (centre, half) = WorldScene::CARD;
            let place = square(centre, half * TOY_ON_CARD);
            match thing_named(toy) {
                Some(id) => self.world.draw_thing(definition, id, place, &mut solids),
                None => self.world.draw_family(definition, toy, place, &mut solids),
            }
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

    fn answer_row(&self) -> AnswerRow {
        if self.has_small_answers {
            SMALL_ANSWERS
        } else {
            LARGE_ANSWERS
        }
    }

    /// How far the world is from its last tick to its next, from 0 to 1.
    fn lateness(&self) -> f32 {
        self.late.div_duration_f32(TICK)
    }

    /// From the world's metres to the board.
    fn view(&self, definition: &Definition) -> Affine3A {
        let eased = ease(self.room);
        let [bottom, top] = self.answer_row().world;
        let bottom_left = STAGE[0].with_y(STAGE[0].y.lerp(bottom, eased));
        let top_right = STAGE[1].with_y(STAGE[1].y.lerp(top, eased));
        let mut size = definition.size;
        let mut pitch = 0.0;
        if !definition.is_upright {
            pitch = PITCH;
            size.y = size.y * libm::sinf(PITCH) + HEADROOM_M * libm::cosf(PITCH);
        }
        let scale = ((top_right - bottom_left) / size).min_element();
        let corner = bottom_left.midpoint(top_right) - size * scale / 2.0;
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(scale),
            Quat::from_rotation_x(pitch),
            corner.extend(-1.0),
        )
    }
}
