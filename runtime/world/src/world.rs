//! A world in play: its things, and what the game may ask of them.

mod actor;
mod drawing;
mod index;
mod lists;
mod motion;
mod paths;
mod saved;
mod tick;

use std::collections::{BTreeMap, VecDeque};

use acta::Value;
use glam::Vec2;

pub use self::drawing::Solid;
pub use self::saved::{SavedReport, SavedWorld};
use self::{index::SpatialIndex, paths::Obstacles};
use crate::Chance;
use crate::definition::{Definition, HIDDEN, RADIUS, SCALE, SOLID};

/// A tick that looked at more things than this, or ran more pieces of ACTA, would freeze the game.
const MAX_WORK: usize = 4_000_000;

/// A thing's number, which no other ever has. It is never 0, so it is true in a condition.
pub type Id = u32;

/// All that changes as a world plays. A saved world goes on correctly only with the same
/// [`Definition`].
#[derive(Clone, Debug)]
pub struct World {
    /// The things, in the order of their IDs. An index into this list is good for one tick only,
    /// since the things that have gone are removed at its end.
    things: Vec<Thing>,
    /// For each placement, the ID of its first thing, or 0 if it has none.
    placed: Vec<Id>,
    last_id: Id,
    ticks: u64,
    chance: Chance,
    /// The messages that are still to be delivered, in order.
    messages: VecDeque<Message>,
    reports: VecDeque<Report>,
    /// The thing that the player has chosen and has not yet acted on, and the tick of that choice.
    /// The manual calls this the player's letterbox.
    choice: Option<(Id, u64)>,
    /// What the player could choose, as of the last tick.
    choosable: Vec<Id>,
    /// The thing under the child's hand, which keeps still for them.
    pub held: Option<Id>,
    /// The index and the obstacles are not saved, since they can be worked out from the things.
    index: SpatialIndex,
    obstacles: Option<Obstacles>,
    /// What has happened, for measuring.
    pub tally: Tally,
}

/// One entity of a world.
#[derive(Clone, Debug)]
pub struct Thing {
    pub id: Id,
    /// The position, in metres from the ground's near or lower left corner.
    pub at: Vec2,
    /// How far the thing has moved in all, in metres.
    pub walked: f32,
    family: usize,
    values: Vec<Value>,
    /// The position a tick ago.
    before: Vec2,
    /// The way that the thing faces, now and a tick ago, in radians from the viewer toward their
    /// right.
    heading: [f32; 2],
    /// The points still to be passed, with the goal first and the next point last.
    route: Vec<Vec2>,
    /// The tick in which the thing was created.
    born: u64,
    /// The thing takes no turn before this tick.
    busy_until: u64,
    /// The other thing in the latest collision, for as long as the two touch.
    touching: Option<Id>,
    /// The thing has vanished, and will be removed at the end of the tick.
    is_gone: bool,
    /// How far toward the viewer a task has put the thing, in metres.
    forward: Option<f32>,
}

/// Where and how a task shows one of its objects.
#[derive(Clone, Copy)]
pub(crate) struct StagedPosition {
    pub at: Vec2,
    pub forward: f32,
    pub scale: f32,
    pub is_hidden: bool,
}

#[derive(Clone, Debug)]
struct Message {
    to: Id,
    from: Option<Id>,
    name: Value,
    value: Value,
}

/// Something for the game's script to hear of.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub event: Value,
    pub value: Value,
}

/// Counts of what has been done.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// How often each interaction was done, in the order of [`Definition::interaction_names`].
    pub done: Vec<u64>,
    /// For each family: how many of its things have gone, the ticks that they stayed in all, and
    /// the metres that they moved in all.
    pub gone: BTreeMap<String, (u64, u64, f32)>,
    /// The things looked at and the pieces of ACTA run in the last tick.
    pub work: usize,
}

/// Selects things by their family and perhaps by an attribute, as `AnyOf` and `CountOf` do.
struct Query<'a> {
    family: usize,
    attribute: Option<usize>,
    /// The value that the attribute must have. If there is none, the attribute must be true.
    value: Option<&'a Value>,
}

impl World {
    /// A world before its first tick, with its things in their places. Each thing will get the
    /// message "created".
    pub fn new(definition: &Definition, seed: u64) -> Self {
        let mut world = Self {
            things: Vec::new(),
            placed: Vec::new(),
            last_id: 0,
            ticks: 0,
            chance: Chance::new(seed),
            messages: VecDeque::new(),
            reports: VecDeque::new(),
            choice: None,
            choosable: Vec::new(),
            held: None,
            index: SpatialIndex::default(),
            obstacles: None,
            tally: Tally::default(),
        };
        for placement in &definition.placements {
            let first_id = if placement.count > 0 {
                world.last_id + 1
            } else {
                0
            };
            world.placed.push(first_id);
            for _ in 0..placement.count {
                let at = placement.at.unwrap_or_else(|| {
                    let x = world.chance.fraction() as f32;
                    let y = world.chance.fraction() as f32;
                    Vec2::new(x, y) * definition.size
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

    /// Every thing in the world.
    pub fn things(&self) -> &[Thing] {
        &self.things
    }

    /// The thing with this ID, unless it has gone.
    pub fn thing(&self, id: Id) -> Option<&Thing> {
        Some(&self.things[self.index_of(id)?])
    }

    /// The things that the player could act on.
    pub fn choosable(&self) -> &[Id] {
        &self.choosable
    }

    /// Has the player go to a thing and act on it. Returns false if they could do nothing to that
    /// thing.
    pub fn choose(&mut self, id: Id) -> bool {
        if !self.choosable.contains(&id) {
            return false;
        }
        self.choosable.retain(|&other| other != id);
        self.choice = Some((id, self.ticks));
        true
    }

    /// The oldest report that has not been taken.
    pub fn take_report(&mut self) -> Option<Report> {
        self.reports.pop_front()
    }

    /// Sends a message from outside the world.
    pub fn tell(&mut self, to: &Value, name: Value, value: Value) -> Result<(), String> {
        self.send(to, None, name, value)
    }

    /// Sends a message from outside the world to every thing of a family.
    pub fn tell_all(
        &mut self,
        definition: &Definition,
        family: &str,
        name: &str,
        value: &Value,
    ) -> Result<(), String> {
        for id in self.matching(definition, &[family.into()])? {
            self.tell(&f64::from(id).into(), name.into(), value.clone())?;
        }
        Ok(())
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
        if let Some(index) = self.index_of(id) {
            self.set_attribute_at(definition, index, attribute, value);
        }
    }

    /// Moves a task's object a `share` of the way to where the task shows it.
    pub(crate) fn glide(&mut self, id: Id, goal: StagedPosition, share: f32) {
        let Some(index) = self.index_of(id) else {
            return;
        };
        let thing = &mut self.things[index];
        thing.at = thing.at.lerp(goal.at, share);
        thing.before = thing.at;
        // On its way, the object passes in front of everything.
        let is_flying = thing.at.distance(goal.at) > 0.3;
        let forward = if is_flying {
            goal.forward.max(0.0)
        } else {
            goal.forward
        };
        thing.forward = Some(forward);
        let scale = thing.number(SCALE);
        thing.values[SCALE] = f64::from(scale + (goal.scale - scale) * share).into();
        thing.values[HIDDEN] = goal.is_hidden.into();
    }

    /// The value of one of [`Definition::named_attributes`], by its index there.
    pub fn named(&self, definition: &Definition, index: usize) -> Value {
        let (_, placement, attribute) = definition.named[index];
        self.attribute(definition, self.placed[placement], attribute)
    }

    /// Changes one of [`Definition::named_attributes`] from outside the world.
    pub fn set_named(&mut self, definition: &Definition, index: usize, value: Value) {
        let (_, placement, attribute) = definition.named[index];
        self.set_attribute(definition, self.placed[placement], attribute, value);
    }

    /// An attribute, or the x, y or family, of the thing that a script's value stands for.
    pub fn value_of(
        &self,
        definition: &Definition,
        thing: &Value,
        attribute: &str,
    ) -> Result<Value, String> {
        let Some(index) = self.index_of_value(thing) else {
            return Ok(Value::Null);
        };
        let thing = &self.things[index];
        let value = if acta::same_text("x", attribute) {
            f64::from(thing.at.x).into()
        } else if acta::same_text("y", attribute) {
            f64::from(thing.at.y).into()
        } else if acta::same_text("family", attribute) {
            thing.family(definition).into()
        } else {
            thing.value(definition, definition.attribute(attribute)?)
        };
        Ok(value)
    }

    /// The things that `args` select. The first argument is a family's name. A second names an
    /// attribute, which must equal the third, or be true if there is no third.
    pub fn matching(&self, definition: &Definition, args: &[Value]) -> Result<Vec<Id>, String> {
        let query = Query::new(definition, args)?;
        let found = self.things.iter().filter(|thing| {
            !thing.is_gone
                && definition.families[thing.family].is_a(query.family)
                && query.has_attribute(definition, thing)
        });
        Ok(found.map(|thing| thing.id).collect())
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
        let id = self.last_id;
        let thing = Thing {
            id,
            at,
            walked: 0.0,
            family,
            values,
            before: at,
            heading: [0.0; 2],
            route: Vec::new(),
            born: self.ticks,
            busy_until: 0,
            touching: None,
            is_gone: false,
            forward: None,
        };
        if thing.is_solid() {
            self.obstacles = None;
        }
        self.things.push(thing);
        self.messages.push_back(Message {
            to: id,
            from: by,
            name: "created".into(),
            value,
        });
    }

    /// Queues a message. A message to a thing that has gone is dropped.
    fn send(
        &mut self,
        to: &Value,
        from: Option<Id>,
        name: Value,
        value: Value,
    ) -> Result<(), String> {
        if self.messages.len() > 4 * crate::MAX_THINGS {
            let problem = "messages are sent faster than they can be delivered; \
                see whether two things answer one another for ever";
            return Err(problem.into());
        }
        if let Some(index) = self.index_of_value(to) {
            let to = self.things[index].id;
            self.messages.push_back(Message {
                to,
                from,
                name,
                value,
            });
        }
        Ok(())
    }

    fn set_attribute_at(
        &mut self,
        definition: &Definition,
        index: usize,
        attribute: usize,
        value: Value,
    ) {
        let thing = &mut self.things[index];
        let was_solid = thing.is_solid();
        let old_radius = thing.radius();
        if let Some(slot) = definition.families[thing.family].slots[attribute] {
            thing.values[slot] = value;
        }
        if thing.is_solid() != was_solid || (was_solid && thing.radius() != old_radius) {
            self.obstacles = None;
        }
    }

    /// The index in `things` of the thing with this ID, unless it has gone.
    fn index_of(&self, id: Id) -> Option<usize> {
        self.index_even_if_gone(id)
            .filter(|&index| !self.things[index].is_gone)
    }

    fn index_even_if_gone(&self, id: Id) -> Option<usize> {
        self.things.binary_search_by_key(&id, |thing| thing.id).ok()
    }

    /// The index of the thing that an ACTA value stands for. ACTA holds a thing as its ID.
    fn index_of_value(&self, thing: &Value) -> Option<usize> {
        self.index_of(thing.as_number()? as Id)
    }
}

impl<'a> Query<'a> {
    /// Reads the arguments that [`World::matching`] describes.
    fn new(definition: &Definition, args: &'a [Value]) -> Result<Self, String> {
        let text = |index: usize| args.get(index).and_then(Value::as_text);
        let attribute = text(1).map(|name| definition.attribute(name)).transpose()?;
        let family = definition.family(text(0).unwrap_or_default())?;
        Ok(Self {
            family,
            attribute,
            value: args.get(2),
        })
    }

    /// Whether a thing's attribute is as the query wants it. The thing's family is not looked at.
    fn has_attribute(&self, definition: &Definition, thing: &Thing) -> bool {
        let Some(attribute) = self.attribute else {
            return true;
        };
        let value = thing.value(definition, attribute);
        match self.value {
            Some(wanted) => value.equals(wanted),
            None => value.is_true(),
        }
    }
}

impl Thing {
    /// The name of the thing's family.
    pub fn family<'a>(&self, definition: &'a Definition) -> &'a str {
        &definition.families[self.family].name
    }

    /// The thing's radius in metres, at its present scale.
    pub fn radius(&self) -> f32 {
        (self.number(RADIUS) * self.number(SCALE)).clamp(0.0, 20.0)
    }

    fn value(&self, definition: &Definition, attribute: usize) -> Value {
        definition.families[self.family].slots[attribute]
            .map_or(Value::Null, |slot| self.values[slot].clone())
    }

    /// One of the built-in attributes, which every thing has, as a number.
    fn number(&self, attribute: usize) -> f32 {
        self.values[attribute]
            .as_number()
            .unwrap_or(0.0)
            .clamp(-1e4, 1e4) as f32
    }

    /// Whether the thing can be seen and can act, which it cannot once it has gone or while it is
    /// hidden.
    fn is_present(&self) -> bool {
        !self.is_gone && !self.values[HIDDEN].is_true()
    }

    fn is_solid(&self) -> bool {
        self.is_present() && self.values[SOLID].is_true()
    }
}
