//! Answers the words and carries out the commands of a piece of ACTA, on behalf of one thing.

use acta::{Effect, Expression, Value};
use glam::Vec2;

use super::{Query, Report, Thing, World, lists};
use crate::definition::{Builtin, Code, Definition, Meaning};
use crate::{MAX_THINGS, Problem, TICK};

/// The thing that is acting, as the host of a piece of ACTA.
pub(super) struct Actor<'a> {
    pub world: &'a mut World,
    pub definition: &'a Definition,
    /// The index of the acting thing.
    pub me: usize,
    /// The index of the target, or of the message's sender.
    pub it: Option<usize>,
    /// The value that came with the message, or null.
    pub message: &'a Value,
}

/// How far a thing sets off for when it wanders or flees, in metres.
const WANDER_M: f32 = 3.0;

impl Actor<'_> {
    /// Evaluates a trigger or a condition. One that was left out holds.
    pub fn holds(&mut self, test: &Option<Code<Expression>>) -> Result<bool, Problem> {
        let Some(test) = test else { return Ok(true) };
        match test.compiled.evaluate(&[], self) {
            Ok(value) => Ok(value.is_true()),
            Err(diagnostic) => Err(test.problem(diagnostic)),
        }
    }

    /// The answer to `Nearest`.
    fn nearest(&mut self, args: &[Value]) -> Result<Value, String> {
        let world = &mut *self.world;
        let family = self
            .definition
            .family(args[0].as_text().unwrap_or_default())?;
        let circle = (world.things[self.me].at, number(args, 1).max(0.0) as f32);
        let mut near = Vec::new();
        let size = self.definition.size;
        world.tally.work += world
            .index
            .near(&world.things, size, family, circle, &mut near);
        let nearest = near
            .iter()
            .find(|&&(_, other)| other != self.me && world.things[other].is_present());
        Ok(id_value(nearest.map(|&(_, other)| &world.things[other])))
    }

    /// The indexes of the things that the arguments of `AnyOf` or `CountOf` select.
    fn select(&mut self, args: &[Value]) -> Result<Vec<usize>, String> {
        let world = &mut *self.world;
        let query = Query::new(self.definition, args)?;
        let members = world.index.members(query.family);
        world.tally.work += members.len();
        let found = members.iter().copied().filter(|&index| {
            let thing = &world.things[index];
            !thing.is_gone && query.has_attribute(self.definition, thing)
        });
        Ok(found.collect())
    }

    fn run_command(&mut self, command: Builtin, args: &[Value]) -> Result<(), String> {
        let world = &mut *self.world;
        let definition = self.definition;
        let me = self.me;
        let Thing { id, at, .. } = world.things[me];
        let arg = |index: usize| args.get(index).cloned().unwrap_or_default();
        let spot = |first| {
            Vec2::new(number(args, first) as f32, number(args, first + 1) as f32)
                .clamp(Vec2::ZERO, definition.size)
        };
        let position_of_other = |world: &World| {
            let other = world.index_of_value(args.first()?)?;
            Some(world.things[other].at)
        };
        match command {
            Builtin::GoTo => {
                if let Some(goal) = position_of_other(world) {
                    world.set_off(definition, me, goal);
                }
            }
            Builtin::GoToSpot => world.set_off(definition, me, spot(0)),
            Builtin::Wander if world.things[me].route.is_empty() => {
                let x = world.chance.fraction() as f32 * 2.0 - 1.0;
                let y = world.chance.fraction() as f32 * 2.0 - 1.0;
                world.set_off(definition, me, at + Vec2::new(x, y) * WANDER_M);
            }
            Builtin::Flee => {
                if let Some(threat) = position_of_other(world) {
                    let away = (at - threat).normalize_or(Vec2::X);
                    world.set_off(definition, me, at + away * WANDER_M);
                }
            }
            Builtin::Halt => world.things[me].route.clear(),
            Builtin::Appear => {
                let thing = &mut world.things[me];
                thing.at = spot(0);
                thing.before = thing.at;
                thing.route.clear();
                if thing.is_solid() {
                    world.obstacles = None;
                }
            }
            Builtin::Busy => {
                let seconds = number(args, 0).clamp(0.0, 1e6);
                let ticks = (seconds / TICK.as_secs_f64()).round() as u64;
                world.things[me].busy_until = world.ticks + ticks;
            }
            Builtin::Send => world.send(&args[0], Some(id), arg(1), arg(2))?,
            Builtin::Create if world.things.len() >= MAX_THINGS => {
                return Err(format!("the world is full: it has {MAX_THINGS} things"));
            }
            Builtin::Create => {
                let family = definition.family(args[0].as_text().unwrap_or_default())?;
                let values = definition.families[family].values.clone();
                world.create(family, values, spot(1), Some(id), arg(3));
            }
            Builtin::Vanish => {
                if world.things[me].is_solid() {
                    world.obstacles = None;
                }
                world.things[me].is_gone = true;
            }
            Builtin::Report => world.reports.push_back(Report {
                event: arg(0),
                value: arg(1),
            }),
            _ => {}
        }
        Ok(())
    }
}

impl World {
    /// Answers a word that changes nothing in the world, so that drawing can use it too. A word
    /// that needs a message, a search or a random draw is null here.
    pub(super) fn read(
        &self,
        definition: &Definition,
        meaning: Meaning,
        [me, it]: [Option<usize>; 2],
        args: &[Value],
    ) -> Result<Value, String> {
        let source = me.map(|index| &self.things[index]);
        let target = it.map(|index| &self.things[index]);
        let whose = |of_me: bool| if of_me { source } else { target };
        let other = || Some(&self.things[self.index_of_value(&args[0])?]);
        let text = |index: usize| args[index].as_text().unwrap_or_default();
        Ok(match meaning {
            Meaning::Attribute { of_me, id } => {
                whose(of_me).map_or(Value::Null, |thing| thing.value(definition, id))
            }
            Meaning::Fact { of_me, fact } => {
                whose(of_me).map_or(Value::Null, |thing| self.fact(definition, thing, fact))
            }
            Meaning::Thing(placement) => id_value(self.thing(self.placed[placement])),
            Meaning::Coordinate { placement, axis } => self
                .thing(self.placed[placement])
                .map(|thing| f64::from(thing.at[axis]))
                .into(),
            Meaning::Named(index) => self.named(definition, index),
            Meaning::Builtin(Builtin::Me) => id_value(source),
            Meaning::Builtin(Builtin::It) => id_value(target),
            Meaning::Builtin(Builtin::Tick) => TICK.as_secs_f64().into(),
            Meaning::Builtin(Builtin::IsMoving) => {
                source.is_some_and(|thing| !thing.route.is_empty()).into()
            }
            Meaning::Builtin(Builtin::Of) => self.value_of(definition, &args[0], text(1))?,
            Meaning::Builtin(Builtin::Is) => {
                let family = definition.family(text(1))?;
                other()
                    .is_some_and(|thing| definition.families[thing.family].is_a(family))
                    .into()
            }
            Meaning::Builtin(Builtin::Gap) => source
                .zip(other())
                .map(|(source, other)| f64::from(source.at.distance(other.at)))
                .into(),
            Meaning::Builtin(Builtin::Limit) => number(args, 0)
                .max(number(args, 1))
                .min(number(args, 2))
                .into(),
            Meaning::Builtin(Builtin::Has) => lists::items(&args[0])
                .any(|item| lists::is_same(item, &args[1]))
                .into(),
            Meaning::Builtin(Builtin::First) => {
                lists::items(&args[0]).next().unwrap_or_default().into()
            }
            Meaning::Builtin(Builtin::Without) => {
                lists::join(lists::items(&args[0]).filter(|item| !lists::is_same(item, &args[1])))
            }
            Meaning::Builtin(_) => Value::Null,
        })
    }

    /// A thing's x, y, age or family, by the fact's index in `FACTS`.
    fn fact(&self, definition: &Definition, thing: &Thing, fact: usize) -> Value {
        match fact {
            0 => f64::from(thing.at.x).into(),
            1 => f64::from(thing.at.y).into(),
            2 => ((self.ticks - thing.born) as f64 * TICK.as_secs_f64()).into(),
            _ => definition.families[thing.family].name.clone().into(),
        }
    }
}

impl acta::Host for Actor<'_> {
    fn read(&mut self, word: usize, args: &[Value]) -> Result<Value, String> {
        match self.definition.meanings[word] {
            Meaning::Builtin(Builtin::Message) => Ok(self.message.clone()),
            Meaning::Builtin(Builtin::Nearest) => self.nearest(args),
            Meaning::Builtin(Builtin::AnyOf) => {
                let found = self.select(args)?;
                let pick = self.world.chance.below(found.len());
                Ok(id_value(
                    found.get(pick).map(|&index| &self.world.things[index]),
                ))
            }
            Meaning::Builtin(Builtin::CountOf) => Ok((self.select(args)?.len() as f64).into()),
            Meaning::Builtin(Builtin::Every) => {
                let period_s = number(args, 0);
                Ok((self.world.chance.fraction() * period_s < TICK.as_secs_f64()).into())
            }
            Meaning::Builtin(Builtin::Between) => {
                let lowest = number(args, 0);
                let highest = number(args, 1);
                Ok((lowest + self.world.chance.fraction() * (highest - lowest)).into())
            }
            Meaning::Builtin(Builtin::Some) => {
                let mut items: Vec<_> = lists::items(&args[0]).collect();
                self.world.chance.shuffle(&mut items);
                Ok(lists::join(
                    items.into_iter().take(number(args, 1) as usize),
                ))
            }
            meaning => self
                .world
                .read(self.definition, meaning, [Some(self.me), self.it], args),
        }
    }

    fn perform(&mut self, word: usize, args: &[Value]) -> Result<Effect, String> {
        match self.definition.meanings[word] {
            Meaning::Builtin(command) => self.run_command(command, args)?,
            Meaning::Attribute { id, .. } => {
                self.world
                    .set_attribute_at(self.definition, self.me, id, args[0].clone());
            }
            _ => {}
        }
        Ok(Effect::None)
    }
}

/// An argument as a number. One that is missing or is no number counts as 0.
fn number(args: &[Value], index: usize) -> f64 {
    args.get(index).and_then(Value::as_number).unwrap_or(0.0)
}

/// A thing as ACTA holds it: its ID, or null if there is no thing.
fn id_value(thing: Option<&Thing>) -> Value {
    thing.map(|thing| f64::from(thing.id)).into()
}
