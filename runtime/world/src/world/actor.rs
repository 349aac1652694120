//! One thing, as the host of a piece of ACTA.

use acta::{Effect, Expression, Value};
use glam::Vec2;

use super::{Report, World, lists};
use crate::definition::{Code, Definition, Meaning, Own};
use crate::{MAX_THINGS, Problem, TICK};

pub(super) struct Actor<'a> {
    pub world: &'a mut World,
    pub definition: &'a Definition,
    /// These two are places among the things.
    pub me: usize,
    pub it: Option<usize>,
    pub message: &'a Value,
}

/// How far a wanderer or a fugitive sets off for, in metres.
const OUTING_M: f32 = 3.0;

impl Actor<'_> {
    /// A test that was left out holds.
    pub fn holds(&mut self, test: &Option<Code<Expression>>) -> Result<bool, Problem> {
        let Some(test) = test else { return Ok(true) };
        test.compiled
            .evaluate(&[], self)
            .map(|value| value.is_true())
            .map_err(|it| test.problem(it))
    }

    /// What it takes the index or chance to answer.
    fn scan_surroundings(&mut self, own: Own, args: &[Value]) -> Result<Value, String> {
        let (world, definition) = (&mut *self.world, self.definition);
        let id = |world: &World, place: Option<&usize>| {
            place.map(|&it| f64::from(world.things[it].id)).into()
        };
        Ok(match own {
            Own::Nearest => {
                let (family, mut near) = (
                    definition.family(args[0].as_text().unwrap_or_default())?,
                    Vec::new(),
                );
                let reach = (world.things[self.me].at, number(args, 1).max(0.0) as f32);
                world.tally.work +=
                    world
                        .index
                        .near(&world.things, definition.size, family, reach, &mut near);
                id(
                    world,
                    near.iter()
                        .map(|it| &it.1)
                        .find(|&&it| it != self.me && world.things[it].is_there()),
                )
            }
            Own::AnyOf | Own::CountOf => {
                let (family, has) = World::wish(definition, args)?;
                let members = world.index.members(family).iter().copied();
                world.tally.work += members.len();
                let found: Vec<_> = members
                    .filter(|&it| !world.things[it].is_gone && has(&world.things[it]))
                    .collect();
                let pick = if own == Own::AnyOf {
                    world.chance.below(found.len())
                } else {
                    return Ok((found.len() as f64).into());
                };
                id(world, found.get(pick))
            }
            Own::Every => (world.chance.fraction() * number(args, 0) < TICK.as_secs_f64()).into(),
            Own::Between => (number(args, 0)
                + world.chance.fraction() * (number(args, 1) - number(args, 0)))
            .into(),
            _ => {
                let mut items: Vec<_> = lists::items(&args[0]).collect();
                world.chance.shuffle(&mut items);
                lists::joined(items.into_iter().take(number(args, 1) as usize))
            }
        })
    }

    fn obey(&mut self, own: Own, args: &[Value]) -> Result<(), String> {
        let (world, definition, me) = (&mut *self.world, self.definition, self.me);
        let (id, at) = (world.things[me].id, world.things[me].at);
        let given = |place: usize| args.get(place).cloned().unwrap_or_default();
        let spot = |first| {
            Vec2::new(number(args, first) as f32, number(args, first + 1) as f32)
                .clamp(Vec2::ZERO, definition.size)
        };
        let there = |world: &World| Some(world.things[world.place_named(args.first()?)?].at);
        match own {
            Own::GoTo => there(world)
                .into_iter()
                .for_each(|there| world.set_off(definition, me, there)),
            Own::GoToSpot => world.set_off(definition, me, spot(0)),
            Own::Wander if world.things[me].route.is_empty() => {
                let way = Vec2::from([(); 2].map(|()| world.chance.fraction() as f32 * 2.0 - 1.0));
                world.set_off(definition, me, at + way * OUTING_M);
            }
            Own::Flee => there(world).into_iter().for_each(|it| {
                world.set_off(
                    definition,
                    me,
                    at + (at - it).normalize_or(Vec2::X) * OUTING_M,
                )
            }),
            Own::Halt => world.things[me].route.clear(),
            Own::Appear => {
                let thing = &mut world.things[me];
                (thing.at, thing.before, thing.route) = (spot(0), spot(0), Vec::new());
                world.obstacles.take_if(|_| thing.is_solid());
            }
            Own::Busy => {
                world.things[me].busy_until = world.ticks
                    + (number(args, 0).clamp(0.0, 1e6) / TICK.as_secs_f64()).round() as u64
            }
            Own::Send => world.send(&args[0], Some(id), given(1), given(2))?,
            Own::Create if world.things.len() >= MAX_THINGS => {
                return Err(format!("the world is full: it has {MAX_THINGS} things"));
            }
            Own::Create => {
                let family = definition.family(args[0].as_text().unwrap_or_default())?;
                world.create(
                    family,
                    definition.families[family].values.clone(),
                    spot(1),
                    Some(id),
                    given(3),
                );
            }
            Own::Vanish => {
                world.obstacles.take_if(|_| world.things[me].is_solid());
                world.things[me].is_gone = true;
            }
            Own::Report => world.reports.push_back(Report {
                event: given(0),
                value: given(1),
            }),
            _ => {}
        }
        Ok(())
    }
}

impl World {
    /// What can be answered without changing anything. `None` for the rest.
    pub(super) fn read(
        &self,
        definition: &Definition,
        meaning: Meaning,
        [me, it]: [Option<usize>; 2],
        args: &[Value],
    ) -> Option<Result<Value, String>> {
        let whose = |of_me: bool| (if of_me { me } else { it }).map(|place| &self.things[place]);
        let other = || Some(&self.things[self.place_named(&args[0])?]);
        let text = |at: usize| args[at].as_text().unwrap_or_default();
        Some(Ok(match meaning {
            Meaning::Attribute { of_me, id } => {
                whose(of_me).map_or(Value::Null, |thing| thing.value(definition, id))
            }
            Meaning::Fact { of_me, fact: 3 } => whose(of_me)
                .map(|thing| definition.families[thing.family].name.clone())
                .into(),
            Meaning::Fact { of_me, fact } => {
                let age = |born| (self.ticks - born) as f64 * TICK.as_secs_f64();
                whose(of_me)
                    .map(|thing| [thing.at.x.into(), thing.at.y.into(), age(thing.born)][fact])
                    .into()
            }
            Meaning::Thing(placement) => self
                .thing(self.placed[placement])
                .map(|thing| f64::from(thing.id))
                .into(),
            Meaning::Place { placement, axis } => self
                .thing(self.placed[placement])
                .map(|thing| f64::from(thing.at[axis]))
                .into(),
            Meaning::Named(at) => self.named(definition, at),
            Meaning::Own(own @ (Own::Me | Own::It)) => whose(own == Own::Me)
                .map(|thing| f64::from(thing.id))
                .into(),
            Meaning::Own(Own::Tick) => TICK.as_secs_f64().into(),
            Meaning::Own(Own::IsMoving) => whose(true)
                .is_some_and(|thing| !thing.route.is_empty())
                .into(),
            Meaning::Own(Own::Of) => return Some(self.value_of(definition, &args[0], text(1))),
            Meaning::Own(Own::Is) => {
                let is = |family| {
                    other().is_some_and(|thing| {
                        definition.families[thing.family].lineage.contains(&family)
                    })
                };
                return Some(definition.family(text(1)).map(|family| is(family).into()));
            }
            Meaning::Own(Own::Gap) => whose(true)
                .zip(other())
                .map(|(me, it)| f64::from(me.at.distance(it.at)))
                .into(),
            Meaning::Own(Own::Limit) => number(args, 0)
                .max(number(args, 1))
                .min(number(args, 2))
                .into(),
            Meaning::Own(Own::Has) => lists::items(&args[0])
                .any(|item| lists::is(item, &args[1]))
                .into(),
            Meaning::Own(Own::First) => lists::items(&args[0]).next().unwrap_or_default().into(),
            Meaning::Own(Own::Without) => {
                lists::joined(lists::items(&args[0]).filter(|item| !lists::is(item, &args[1])))
            }
            Meaning::Own(_) => return None,
        }))
    }
}

impl acta::Host for Actor<'_> {
    fn read(&mut self, word: usize, args: &[Value]) -> Result<Value, String> {
        match self.definition.meanings[word] {
            Meaning::Own(Own::Message) => Ok(self.message.clone()),
            Meaning::Own(
                own @ (Own::Nearest
                | Own::AnyOf
                | Own::CountOf
                | Own::Every
                | Own::Between
                | Own::Some),
            ) => self.scan_surroundings(own, args),
            meaning => self
                .world
                .read(self.definition, meaning, [Some(self.me), self.it], args)
                .unwrap_or(Ok(Value::Null)),
        }
    }

    fn perform(&mut self, word: usize, args: &[Value]) -> Result<Effect, String> {
        match self.definition.meanings[word] {
            Meaning::Own(own) => self.obey(own, args)?,
            Meaning::Attribute { id, .. } => {
                self.world
                    .set(self.definition, self.me, id, args[0].clone())
            }
            _ => {}
        }
        Ok(Effect::None)
    }
}

fn number(args: &[Value], at: usize) -> f64 {
    args.get(at).and_then(Value::as_number).unwrap_or(0.0)
}
