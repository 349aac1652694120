//! Turns the looks of things into simple solids, which any renderer can draw.

use std::f32::consts::TAU;

use acta::{Effect, Value};
use glam::{Affine3A, EulerRot, FloatExt, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Thing, World};
use crate::definition::{Definition, Meaning, Paint, Part, SCALE, parse_colour};
use crate::{Id, TICK};

/// A ball, a box, a tube or a picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[ts(type = "{ readonly opaque: 'solid' }")]
pub enum Solid {
    /// A ball or a box. Each axis reaches from the middle to the surface.
    Block {
        at: Vec3,
        axes: [Vec3; 3],
        is_round: bool,
        colour: [u8; 3],
    },
    Tube {
        ends: [Vec3; 2],
        radii: Vec2,
        colour: [u8; 3],
    },
    /// One of the game's pictures, fitted whole into a square that faces the viewer.
    Picture { at: Vec3, half: f32, path: String },
}

/// No more parts than this are drawn.
const MAX_PARTS: usize = 6000;
/// Parts may be nested only so deep, since a look can include itself.
const MAX_DEPTH: usize = 12;
/// The period of a swaying part, in seconds.
const SWAY_S: f32 = 0.9;
/// Seen from the side, things are given lanes this far apart, so that one passes cleanly behind
/// another.
const LANE_M: f32 = 0.45;
/// A new thing grows for this long.
const GROWING_S: f32 = 0.3;
/// A photo that stands for an object is at most twice this wide.
const PHOTO_HALF_M: f32 = 0.8;
/// A photo on an object's front is this much smaller, and this far forward.
const FRONT_PHOTO_SHARE: f32 = 0.55;
const FRONT_M: f32 = 0.45;

/// Walks through the parts of a look, and adds a solid for each one that is shown.
struct SolidBuilder<'a> {
    world: &'a World,
    definition: &'a Definition,
    /// The index of the thing that is being drawn.
    me: Option<usize>,
    /// The family that is being drawn by itself. Its values stand in for a thing's.
    lone_family: Option<usize>,
    /// The family whose look a `Like` part is copying. Its values stand in for any that are still
    /// missing.
    copied_family: Option<usize>,
    /// How far swaying parts are swung just now, from -1 to 1.
    swing: f32,
    parts_left: usize,
    solids: &'a mut Vec<Solid>,
}

impl World {
    /// Adds the solids of the ground and of every thing, and returns how many solids there were
    /// once the ground's had been added.
    ///
    /// `view` maps the world's metres, in which Y is up and Z is toward the viewer, to the
    /// renderer's space. `progress` is the share of the way from the last tick's start to its end.
    pub fn draw(
        &self,
        definition: &Definition,
        view: Affine3A,
        progress: f32,
        is_calm: bool,
        solids: &mut Vec<Solid>,
    ) -> usize {
        let seconds = |ticks: u64| ((ticks % 36_000) as f32 + progress) * TICK.as_secs_f32();
        let amplitude = if is_calm { 0.3 } else { 1.0 };
        let swing =
            |phase: f32| amplitude * libm::sinf((seconds(self.ticks) / SWAY_S + phase) * TAU);
        let mut builder = SolidBuilder::new(self, definition, solids);
        builder.swing = swing(0.0);
        builder.add(&definition.ground, view, 0);
        let ground = builder.solids.len();
        for (me, thing) in self.things.iter().enumerate() {
            if !thing.is_present() {
                continue;
            }
            let grown = if thing.born == 0 {
                1.0
            } else {
                (seconds((self.ticks - thing.born).min(99)) / GROWING_S).min(1.0)
            };
            let turn = Quat::from_rotation_y(thing.heading[1].lerp(thing.heading[0], progress));
            let place = Affine3A::from_scale_rotation_translation(
                Vec3::splat(thing.number(SCALE) * grown),
                turn,
                thing.place(definition, progress),
            );
            builder.me = Some(me);
            // Each thing has a phase of its own, so that they do not all sway in step.
            builder.swing = swing(thing.id as f32 * 0.37);
            builder.add_look(thing.family, view * place);
        }
        ground
    }

    /// Adds a family's look by itself, turned a little, and fitted into the `square` of this middle
    /// and half-width.
    pub fn draw_family(
        &self,
        definition: &Definition,
        name: &str,
        square: (Vec3, f32),
        solids: &mut Vec<Solid>,
    ) {
        if let Ok(family) = definition.family(name) {
            self.draw_alone(definition, family, None, square, solids);
        }
    }

    /// The same for one thing, as it looks now.
    pub fn draw_thing(
        &self,
        definition: &Definition,
        id: Id,
        square: (Vec3, f32),
        solids: &mut Vec<Solid>,
    ) {
        if let Some(me) = self.index_of(id) {
            self.draw_alone(definition, self.things[me].family, Some(me), square, solids);
        }
    }

    fn draw_alone(
        &self,
        definition: &Definition,
        family: usize,
        me: Option<usize>,
        (middle, half): (Vec3, f32),
        solids: &mut Vec<Solid>,
    ) {
        let draw = |view, solids: &mut Vec<Solid>| {
            let mut builder = SolidBuilder::new(self, definition, solids);
            builder.me = me;
            builder.lone_family = Some(family);
            builder.add_look(family, view);
        };
        let turn = if definition.task.is_some() {
            // A task's objects are flat, and made to be seen from the front.
            Quat::IDENTITY
        } else if definition.is_upright {
            Quat::from_rotation_y(1.2)
        } else {
            Quat::from_rotation_x(0.25) * Quat::from_rotation_y(0.3)
        };
        let turn = Affine3A::from_quat(turn);
        // The look is drawn once to measure it, and again at the size that fits.
        let mut unfitted = Vec::new();
        draw(turn, &mut unfitted);
        let mut least = Vec3::MAX;
        let mut most = Vec3::MIN;
        for [low, high] in unfitted.iter().map(Solid::bounds) {
            least = least.min(low);
            most = most.max(high);
        }
        let scale = 2.0 * half / (most - least).truncate().max_element();
        let fit = scale_and_move(scale, middle - least.midpoint(most) * scale);
        draw(fit * turn, solids);
    }
}

impl Solid {
    /// The least and the greatest corner of a box round the solid.
    pub fn bounds(&self) -> [Vec3; 2] {
        match *self {
            Self::Block { at, axes, .. } => {
                let reach = axes
                    .iter()
                    .map(|axis| *axis * *axis)
                    .sum::<Vec3>()
                    .map(f32::sqrt);
                [at - reach, at + reach]
            }
            Self::Tube {
                ends: [a, b],
                radii,
                ..
            } => [
                (a - radii.x).min(b - radii.y),
                (a + radii.x).max(b + radii.y),
            ],
            Self::Picture { at, half, .. } => {
                let reach = Vec3::new(half, half, 0.0);
                [at - reach, at + reach]
            }
        }
    }
}

impl Thing {
    /// Where the thing is drawn, `progress` of the way from the last tick's start to its end.
    pub fn place(&self, definition: &Definition, progress: f32) -> Vec3 {
        let at = self.before.lerp(self.at, progress);
        if definition.is_upright {
            at.extend(self.forward.unwrap_or(-((self.id % 7) as f32) * LANE_M))
        } else {
            Vec3::new(at.x, 0.0, -at.y)
        }
    }
}

impl<'a> SolidBuilder<'a> {
    fn new(world: &'a World, definition: &'a Definition, solids: &'a mut Vec<Solid>) -> Self {
        Self {
            world,
            definition,
            me: None,
            lone_family: None,
            copied_family: None,
            swing: 0.0,
            parts_left: MAX_PARTS,
            solids,
        }
    }

    /// Adds a family's look, or the photo that the thing has been given.
    fn add_look(&mut self, family: usize, frame: Affine3A) {
        let (world, definition) = (self.world, self.definition);
        let id = self.me.map(|me| world.things[me].id);
        let mut photos = definition.photos.iter();
        let photo = photos.find(|photo| Some(world.placed(photo.placement)) == id);
        if photo.is_none_or(|photo| photo.is_on_front) {
            self.add(&definition.families[family].look, frame, 0);
        }
        let Some(photo) = photo else { return };
        let half = PHOTO_HALF_M.min(photo.width / 2.0);
        let place = if photo.is_on_front {
            scale_and_move(half * FRONT_PHOTO_SHARE, Vec3::Z * FRONT_M)
        } else {
            scale_and_move(half, Vec3::ZERO)
        };
        self.add_card(&photo.name, frame * place);
    }

    /// Adds a white card that reaches 1 from the middle of `frame`, with the picture `name` on it.
    fn add_card(&mut self, name: &str, frame: Affine3A) {
        let layer = |half: f32, depth: f32, colour| Part::Block {
            at: Vec3::ZERO,
            half: Vec3::new(half, half, depth),
            is_round: false,
            paint: Paint::Fixed(colour),
        };
        let card = [layer(1.1, 0.1, [34, 184, 207]), layer(1.0, 0.15, [255; 3])];
        self.add(&card, frame, 0);
        if let Some(path) = self.definition.picture(name) {
            self.solids.push(Solid::Picture {
                at: frame.transform_point3(Vec3::Z * 0.2),
                half: 0.92 * frame.x_axis.length(),
                path: path.to_owned(),
            });
        }
    }

    fn add(&mut self, parts: &[Part], frame: Affine3A, depth: usize) {
        let scale = frame.x_axis.length();
        for part in parts {
            if depth > MAX_DEPTH || self.parts_left == 0 || !frame.is_finite() || scale < 1e-4 {
                return;
            }
            self.parts_left -= 1;
            match part {
                &Part::Block {
                    at,
                    half,
                    is_round,
                    paint,
                } if at.is_finite() && half.is_finite() => {
                    let axes = [0, 1, 2]
                        .map(|axis| Vec3::from(frame.matrix3.col(axis)) * half[axis].max(0.001));
                    self.solids.push(Solid::Block {
                        at: frame.transform_point3(at),
                        axes,
                        is_round,
                        colour: self.colour(paint),
                    });
                }
                &Part::Tube(ends, radii, paint)
                    if ends.iter().all(|end| end.is_finite()) && radii.is_finite() =>
                {
                    let ends = ends.map(|end| frame.transform_point3(end));
                    self.solids.push(Solid::Tube {
                        ends,
                        radii: radii.max(Vec2::splat(0.001)) * scale,
                        colour: self.colour(paint),
                    });
                }
                Part::Pair(parts) => {
                    self.add(parts, frame, depth + 1);
                    // The mirrored parts swing the other way, so that legs go to and fro in turn.
                    let mirror = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
                    self.swing = -self.swing;
                    self.add(parts, frame * mirror, depth + 1);
                    self.swing = -self.swing;
                }
                Part::When(condition, parts) => {
                    let value = condition.compiled.evaluate(&[], self);
                    if value.is_ok_and(|value| value.is_true()) {
                        self.add(parts, frame, depth + 1);
                    }
                }
                Part::Like(name, at, size) => {
                    let name = name.compiled.evaluate(&[], self).unwrap_or_default();
                    let Some(id) = name
                        .as_text()
                        .and_then(|name| self.definition.family(name).ok())
                    else {
                        continue;
                    };
                    let place = scale_and_move(*size, *at);
                    let outer_family = self.copied_family;
                    self.copied_family = Some(id);
                    self.add(&self.definition.families[id].look, frame * place, depth + 1);
                    self.copied_family = outer_family;
                }
                Part::Sway(about, degrees, parts) => {
                    let [x, y, z] = (*degrees * self.swing).to_array().map(f32::to_radians);
                    let turn = Affine3A::from_rotation_translation(
                        Quat::from_euler(EulerRot::XYZ, x, y, z),
                        *about,
                    );
                    self.add(
                        parts,
                        frame * turn * Affine3A::from_translation(-*about),
                        depth + 1,
                    );
                }
                Part::Facing(at, parts) => {
                    let facing = scale_and_move(scale, frame.transform_point3(*at));
                    self.add(parts, facing, depth + 1);
                }
                Part::Picture(name, at, half) if at.is_finite() && half.is_finite() => {
                    let name = name.compiled.evaluate(&[], self).unwrap_or_default();
                    let definition = self.definition;
                    if let Some(path) = name.as_text().and_then(|name| definition.picture(name)) {
                        self.solids.push(Solid::Picture {
                            at: frame.transform_point3(*at),
                            half: half * scale,
                            path: path.to_owned(),
                        });
                    }
                }
                _ => {}
            }
        }
    }

    fn colour(&self, paint: Paint) -> [u8; 3] {
        match paint {
            Paint::Fixed(colour) => colour,
            Paint::Attribute(id) => self
                .attribute(id)
                .as_text()
                .and_then(parse_colour)
                .unwrap_or([200; 3]),
        }
    }

    /// The thing's own value for an attribute, or else the value of a family that stands in.
    fn attribute(&self, id: usize) -> Value {
        if let Some(me) = self.me {
            let own = self.world.things[me].value(self.definition, id);
            if own != Value::Null {
                return own;
            }
        }
        for family in [self.lone_family, self.copied_family].into_iter().flatten() {
            let family = &self.definition.families[family];
            if let Some(slot) = family.slots[id] {
                return family.values[slot].clone();
            }
        }
        Value::Null
    }
}

fn scale_and_move(scale: f32, to: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), Quat::IDENTITY, to)
}

/// Drawing must not change the world, so a word that needs a search or a random draw is null here.
impl acta::Host for SolidBuilder<'_> {
    fn read(&mut self, word: usize, args: &[Value]) -> Result<Value, String> {
        match self.definition.meanings[word] {
            Meaning::Attribute { of_me: true, id } => Ok(self.attribute(id)),
            meaning => self
                .world
                .read(self.definition, meaning, [self.me, None], args),
        }
    }

    fn perform(&mut self, _: usize, _: &[Value]) -> Result<Effect, String> {
        Ok(Effect::None)
    }
}
