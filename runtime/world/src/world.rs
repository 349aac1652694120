//! A world in play: its things, and what the game may ask of them.

mod actor;
mod index;
mod lists;
mod motion;
mod paths;
mod tick;
mod toys;

use std::collections::{BTreeMap, VecDeque};

use acta::Value;
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::toys::Solid;
use self::{index::Index, paths::Obstacles};
use crate::Chance;
use crate::definition::{Definition, HIDDEN, RADIUS, SCALE};

/// A thing's number, which no other ever has. It is never 0, so it is true in a condition.
pub type Id = u32;

/// All that changes as a world plays. It can be saved, and goes on with the same [`Definition`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    /// In the order of their IDs.
    things: Vec<Thing>,
    /// For each placement, its first thing.
    placed: Vec<Id>,
    last_id: Id,
    ticks: u64,
    chance: Chance,
    /// Those that are still to be delivered, in order.
    messages: VecDeque<Message>,
    reports: VecDeque<Report>,
    /// The letterbox: the thing that the player has chosen and has not yet acted on, and the tick of that choice.
    choice: Option<(Id, u64)>,
    /// What the player could choose, as of the last tick.
    choosable: Vec<Id>,
    /// The thing under the child's hand, which keeps still for them.
    pub held: Option<Id>,
    /// These are worked out again from the things.
    #[serde(skip)]
    index: Index,
    #[serde(skip)]
    obstacles: Option<Obstacles>,
    /// What has happened, for measuring.
    #[serde(skip)]
    pub tally: Tally,
}

/// One entity.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thing {
    pub id: Id,
    /// In metres from the ground's near or lower left corner.
    pub at: Vec2,
    /// How far it has moved in all.
    pub walked: f32,
    family: usize,
    values: Vec<Value>,
    /// Where it was a tick ago.
    before: Vec2,
    /// The way that it faces, now and a tick ago: in radians from the viewer toward their right.
    heading: [f32; 2],
    /// The places to pass on its way, the last first.
    route: Vec<Vec2>,
    born: u64,
    busy_until: u64,
    touching: Option<Id>,
    is_gone: bool,
    /// How far toward the viewer a task has put it.
    #[serde(default)]
    forward: Option<f32>,
}

/// Where and how a task shows one of its objects.
#[derive(Clone, Copy)]
pub(crate) struct Stand {
    pub at: Vec2,
    pub forward: f32,
    pub scale: f32,
    pub is_hidden: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Message {
    to: Id,
    from: Option<Id>,
    name: Value,
    value: Value,
}

/// Something for the game's script to hear of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub event: Value,
    pub value: Value,
}

/// Counts of what has been done.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// For each interaction, in the order of [`Definition::interaction_names`].
    pub done: Vec<u64>,
    /// For each family, how many of it have gone, with the ticks that they stayed and the metres that they moved in all.
    pub gone: BTreeMap<String, (u64, u64, f32)>,
    /// The things looked at and the pieces of ACTA run in the last tick.
    pub work: usize,
}

impl World {
    /// Its things in their places, before the first tick. Each then gets the message "created".
    pub fn new(definition: &Definition, seed: u64) -> Self {
        let (things, placed, messages, reports, choosable, index, tally) = Default::default();
        let (choice, held, obstacles, chance) = (None, None, None, Chance::new(seed));
        let mut world = Self {
            things,
            placed,
            last_id: 0,
            ticks: 0,
            chance,
            messages,
            reports,
            choice,
            choosable,
            held,
            index,
            obstacles,
            tally,
        };
        for placement in &definition.placements {
            world.placed.push(if placement.count > 0 {
                world.last_id + 1
            } else {
                0
            });
            for _ in 0..placement.count {
                let at = placement.at.unwrap_or_else(|| {
                    Vec2::from([(); 2].map(|()| world.chance.fraction() as f32)) * definition.size
                });
                world.create(
                    placement.family,
                    placement.values.clone(),
                    at,
                    None,
                    Value::Null,
                );
            }
        }
        world
    }

    /// Everything that is there.
    pub fn things(&self) -> &[Thing] {
        &self.things
    }

    /// The thing with this ID, while it is there.
    pub fn thing(&self, id: Id) -> Option<&Thing> {
        Some(&self.things[self.place_of(id)?])
    }

    /// The things that the player could act on.
    pub fn choosable(&self) -> &[Id] {
        &self.choosable
    }

    /// Puts the player's choice in their letterbox. False if they could do nothing to that thing.
    pub fn choose(&mut self, id: Id) -> bool {
        let is_open = self.choosable.contains(&id);
        if is_open {
            self.choosable.retain(|&other| other != id);
            self.choice = Some((id, self.ticks));
        }
        is_open
    }

    /// The oldest report that has not been taken.
    pub fn take_report(&mut self) -> Option<Report> {
        self.reports.pop_front()
    }

    /// Sends a message from outside the world.
    pub fn tell(&mut self, to: &Value, name: Value, value: Value) -> Result<(), String> {
        self.send(to, None, name, value)
    }

    /// Sends one to every thing of a family.
    pub fn tell_all(
        &mut self,
        definition: &Definition,
        family: &str,
        name: &str,
        value: &Value,
    ) -> Result<(), String> {
        let all = self.matching(definition, &[family.into()])?;
        all.into_iter()
            .try_for_each(|id| self.tell(&f64::from(id).into(), name.into(), value.clone()))
    }

    /// The first thing of a placement.
    pub(crate) fn placed(&self, placement: usize) -> Id {
        self.placed[placement]
    }

    pub(crate) fn attribute(&self, definition: &Definition, id: Id, attribute: usize) -> Value {
        self.thing(id)
            .map_or(Value::Null, |thing| thing.value(definition, attribute))
    }

    pub(crate) fn set_attribute(
        &mut self,
        definition: &Definition,
        id: Id,
        attribute: usize,
        value: Value,
    ) {
        self.place_of(id)
            .inspect(|&place| self.set(definition, place, attribute, value));
    }

    /// Moves a thing a `share` of the way to where it should stand.
    pub(crate) fn stand(&mut self, id: Id, stand: Stand, share: f32) {
        let Some(thing) = self.place_of(id).map(|place| &mut self.things[place]) else {
            return;
        };
        thing.at = thing.at.lerp(stand.at, share);
        // On its way, it passes in front of everything.
        let is_flying = thing.at.distance(stand.at) > 0.3;
        (thing.before, thing.forward) = (
            thing.at,
            Some(if is_flying {
                stand.forward.max(0.0)
            } else {
                stand.forward
            }),
        );
        thing.values[SCALE] =
            f64::from(thing.number(SCALE) + (stand.scale - thing.number(SCALE)) * share).into();
        thing.values[HIDDEN] = stand.is_hidden.into();
    }

    /// The value of one of [`Definition::named_attributes`].
    pub fn named(&self, definition: &Definition, at: usize) -> Value {
        let (_, placement, attribute) = definition.named[at];
        self.attribute(definition, self.placed[placement], attribute)
    }

    /// Changes one, from outside the world.
    pub fn set_named(&mut self, definition: &Definition, at: usize, value: Value) {
        let (_, placement, attribute) = definition.named[at];
        self.set_attribute(definition, self.placed[placement], attribute, value);
    }

    /// An attribute, or the x, y or family, of the thing that a script's value stands for.
    pub fn value_of(
        &self,
        definition: &Definition,
        thing: &Value,
        attribute: &str,
    ) -> Result<Value, String> {
        let Some(thing) = self.place_named(thing).map(|place| &self.things[place]) else {
            return Ok(Value::Null);
        };
        Ok(
            match ["x", "y", "family"]
                .into_iter()
                .find(|it| acta::same_text(it, attribute))
                .unwrap_or_default()
            {
                "x" => f64::from(thing.at.x).into(),
                "y" => f64::from(thing.at.y).into(),
                "family" => thing.family(definition).into(),
                _ => thing.value(definition, definition.attribute(attribute)?),
            },
        )
    }

    /// The things of a family; with an attribute, those in which it has that value, or with none, is true.
    pub fn matching(&self, definition: &Definition, wanted: &[Value]) -> Result<Vec<Id>, String> {
        let (family, has) = Self::wish(definition, wanted)?;
        let is_one = |it: &&Thing| {
            !it.is_gone && definition.families[it.family].lineage.contains(&family) && has(it)
        };
        Ok(self.things.iter().filter(is_one).map(|it| it.id).collect())
    }

    fn wish<'a>(
        definition: &'a Definition,
        wanted: &'a [Value],
    ) -> Result<(usize, impl Fn(&Thing) -> bool + 'a), String> {
        let text = |at: usize| wanted.get(at).and_then(Value::as_text);
        let attribute = text(1).map(|name| definition.attribute(name)).transpose()?;
        let has = move |thing: &Thing| {
            let value = attribute.map(|id| thing.value(definition, id));
            value.is_none_or(|value| {
                wanted
                    .get(2)
                    .map_or(value.is_true(), |wanted| value.equals(wanted))
            })
        };
        Ok((definition.family(text(0).unwrap_or_default())?, has))
    }

    fn create(
        &mut self,
        family: usize,
        values: Vec<Value>,
        at: Vec2,
        by: Option<Id>,
        value: Value,
    ) {
        self.last_id += 1;
        let (id, born) = (self.last_id, self.ticks);
        let (walked, heading, route, busy_until, touching, is_gone) = Default::default();
        let thing = Thing {
            id,
            at,
            walked,
            family,
            values,
            before: at,
            heading,
            route,
            born,
            busy_until,
            touching,
            is_gone,
            forward: None,
        };
        self.obstacles.take_if(|_| thing.is_solid());
        self.things.push(thing);
        self.messages.push_back(Message {
            to: id,
            from: by,
            name: "created".into(),
            value,
        });
    }

    fn send(
        &mut self,
        to: &Value,
        from: Option<Id>,
        name: Value,
        value: Value,
    ) -> Result<(), String> {
        if self.messages.len() > 4 * crate::MAX_THINGS {
            return Err("messages are sent faster than they can be delivered; see whether two things answer one another for ever".into());
        }
        let to = self.place_named(to).map(|place| self.things[place].id);
        self.messages.extend(to.map(|to| Message {
            to,
            from,
            name,
            value,
        }));
        Ok(())
    }

    fn set(&mut self, definition: &Definition, place: usize, attribute: usize, value: Value) {
        let thing = &mut self.things[place];
        let before = (thing.is_solid(), thing.radius());
        definition.families[thing.family].slots[attribute]
            .inspect(|&slot| thing.values[slot] = value);
        self.obstacles.take_if(|_| {
            (before.0 || thing.is_solid()) && before != (thing.is_solid(), thing.radius())
        });
    }

    fn place_of(&self, id: Id) -> Option<usize> {
        self.things
            .binary_search_by_key(&id, |thing| thing.id)
            .ok()
            .filter(|&place| !self.things[place].is_gone)
    }

    fn place_named(&self, thing: &Value) -> Option<usize> {
        self.place_of(thing.as_number()? as Id)
    }
}

impl Thing {
    /// Its family's name.
    pub fn family<'a>(&self, definition: &'a Definition) -> &'a str {
        &definition.families[self.family].name
    }

    /// In metres, at its present scale.
    pub fn radius(&self) -> f32 {
        (self.number(RADIUS) * self.number(SCALE)).clamp(0.0, 20.0)
    }

    fn value(&self, definition: &Definition, attribute: usize) -> Value {
        definition.families[self.family].slots[attribute]
            .map_or(Value::Null, |slot| self.values[slot].clone())
    }

    /// One of the attributes that every thing has.
    fn number(&self, given: usize) -> f32 {
        self.values[given]
            .as_number()
            .unwrap_or(0.0)
            .clamp(-1e4, 1e4) as f32
    }

    /// Nothing perceives one that is hidden.
    fn is_there(&self) -> bool {
        !self.is_gone && !self.values[HIDDEN].is_true()
    }

    fn is_solid(&self) -> bool {
        self.is_there() && self.values[crate::definition::SOLID].is_true()
    }
}
