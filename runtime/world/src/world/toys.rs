//! Things as simple solids, which any renderer can draw.

use std::f32::consts::TAU;

use acta::{Effect, Value};
use glam::{Affine3A, EulerRot, FloatExt, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Thing, World};
use crate::TICK;
use crate::definition::{Definition, Paint, Part, SCALE};

/// A ball, a box or a tube.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Solid {
    /// From its middle, each axis reaches its surface.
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
}

/// No more than this is drawn, and looks may stand inside one another only so deep.
const MOST_PARTS: usize = 6000;
const DEEPEST: usize = 12;
const SWAY_S: f32 = 0.9;
/// Seen from the side, things are given lanes this far apart, so that one passes cleanly behind another.
const LANE_M: f32 = 0.45;
/// A new thing grows for this long.
const GROWING_S: f32 = 0.3;

struct Sculptor<'a> {
    world: &'a World,
    definition: &'a Definition,
    me: Option<usize>,
    /// Whose values stand in for those that `me` lacks: the family that is drawn by itself, then the one being copied.
    families: [Option<usize>; 2],
    swing: f32,
    parts_left: usize,
    solids: &'a mut Vec<Solid>,
}

impl World {
    /// Adds the ground and every thing, `late` of the way from the last tick's start to its end.
    ///
    /// `view` takes the world's metres, in which Y is up and Z is toward the viewer, to the renderer's. It gives
    /// how many solids there were once the ground's had been added.
    pub fn draw(
        &self,
        definition: &Definition,
        view: Affine3A,
        late: f32,
        is_calm: bool,
        solids: &mut Vec<Solid>,
    ) -> usize {
        let seconds = |ticks: u64| ((ticks % 36_000) as f32 + late) * TICK.as_secs_f32();
        let swing = |phase: f32| if is_calm { 0.3 } else { 1.0 } * libm::sinf((seconds(self.ticks) / SWAY_S + phase) * TAU);
        let mut sculptor = Sculptor {
            world: self,
            definition,
            me: None,
            families: [None; 2],
            swing: swing(0.0),
            parts_left: MOST_PARTS,
            solids,
        };
        sculptor.add(&definition.ground, view, 0);
        let ground = sculptor.solids.len();
        for (me, thing) in self
            .things
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_there())
        {
            let grown = if thing.born == 0 {
                1.0
            } else {
                (seconds((self.ticks - thing.born).min(99)) / GROWING_S).min(1.0)
            };
            let turn = Quat::from_rotation_y(thing.heading[1].lerp(thing.heading[0], late));
            let place = Affine3A::from_scale_rotation_translation(
                Vec3::splat(thing.number(SCALE) * grown),
                turn,
                thing.place(definition, late),
            );
            (sculptor.me, sculptor.swing) = (Some(me), swing(thing.id as f32 * 0.37));
            sculptor.add(&definition.families[thing.family].look, view * place, 0);
        }
        ground
    }

    /// Adds a family's look by itself, turned a little, and fitted into the square of this middle and half-width.
    pub fn draw_family(
        &self,
        definition: &Definition,
        name: &str,
        (middle, half): (Vec3, f32),
        solids: &mut Vec<Solid>,
    ) {
        let Ok(id) = definition.family(name) else {
            return;
        };
        let draw = |view, solids: &mut Vec<Solid>| {
            let mut sculptor = Sculptor {
                world: self,
                definition,
                me: None,
                families: [Some(id), None],
                swing: 0.0,
                parts_left: MOST_PARTS,
                solids,
            };
            sculptor.add(&definition.families[id].look, view, 0);
        };
        let turn = if definition.is_upright {
            Quat::from_rotation_y(1.2)
        } else {
            Quat::from_rotation_x(0.25) * Quat::from_rotation_y(0.3)
        };
        let (turn, mut unfitted) = (Affine3A::from_quat(turn), Vec::new());
        draw(turn, &mut unfitted);
        let [least, most] = unfitted
            .iter()
            .map(Solid::bounds)
            .fold([Vec3::MAX, Vec3::MIN], |all, it| {
                [all[0].min(it[0]), all[1].max(it[1])]
            });
        let scale = 2.0 * half / (most - least).truncate().max_element();
        draw(
            Affine3A::from_scale_rotation_translation(
                Vec3::splat(scale),
                Quat::IDENTITY,
                middle - least.midpoint(most) * scale,
            ) * turn,
            solids,
        );
    }
}

impl Solid {
    /// The least and the greatest corner of a box round it.
    fn bounds(&self) -> [Vec3; 2] {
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
        }
    }
}

impl Thing {
    /// Where it is drawn.
    pub fn place(&self, definition: &Definition, late: f32) -> Vec3 {
        let at = self.before.lerp(self.at, late);
        if definition.is_upright {
            at.extend(self.forward.unwrap_or(-((self.id % 7) as f32) * LANE_M))
        } else {
            Vec3::new(at.x, 0.0, -at.y)
        }
    }
}

impl Sculptor<'_> {
    fn add(&mut self, parts: &[Part], frame: Affine3A, depth: usize) {
        let scale = frame.x_axis.length();
        for part in parts {
            if depth > DEEPEST || self.parts_left == 0 || !frame.is_finite() || scale < 1e-4 {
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
                    if ends.iter().all(|it| it.is_finite()) && radii.is_finite() =>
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
                    // Legs go to and fro in turn.
                    self.swing = -self.swing;
                    self.add(
                        parts,
                        frame * Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)),
                        depth + 1,
                    );
                    self.swing = -self.swing;
                }
                Part::When(test, parts)
                    if test
                        .compiled
                        .evaluate(&[], self)
                        .is_ok_and(|it| it.is_true()) =>
                {
                    self.add(parts, frame, depth + 1)
                }
                Part::Like(name, at, size) => {
                    let name = name.compiled.evaluate(&[], self).unwrap_or_default();
                    let Some(id) = name
                        .as_text()
                        .and_then(|name| self.definition.family(name).ok())
                    else {
                        continue;
                    };
                    let (outer, place) = (
                        self.families[1].replace(id),
                        Affine3A::from_scale_rotation_translation(
                            Vec3::splat(*size),
                            Quat::IDENTITY,
                            *at,
                        ),
                    );
                    self.add(&self.definition.families[id].look, frame * place, depth + 1);
                    self.families[1] = outer;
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
                    let facing = Affine3A::from_scale_rotation_translation(
                        Vec3::splat(scale),
                        Quat::IDENTITY,
                        frame.transform_point3(*at),
                    );
                    self.add(parts, facing, depth + 1);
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
                .and_then(crate::definition::colour)
                .unwrap_or([200; 3]),
        }
    }

    fn attribute(&self, id: usize) -> Value {
        let own = self
            .me
            .map(|me| self.world.things[me].value(self.definition, id))
            .filter(|it| *it != Value::Null);
        let mut usual = self
            .families
            .iter()
            .flatten()
            .map(|&id| &self.definition.families[id]);
        let usual = usual.find_map(|it| Some(it.values[it.slots[id]?].clone()));
        own.or(usual).unwrap_or_default()
    }
}

/// Drawing changes nothing, so whatever takes chance or a search is null here.
impl acta::Host for Sculptor<'_> {
    fn read(&mut self, word: usize, args: &[Value]) -> Result<Value, String> {
        match self.definition.meanings[word] {
            crate::definition::Meaning::Attribute { of_me: true, id } => Ok(self.attribute(id)),
            meaning => self
                .world
                .read(self.definition, meaning, [self.me, None], args)
                .unwrap_or(Ok(Value::Null)),
        }
    }

    fn perform(&mut self, _: usize, _: &[Value]) -> Result<Effect, String> {
        Ok(Effect::None)
    }
}
