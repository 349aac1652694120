//! A checked world: every name is an index, and every piece of ACTA is compiled.

mod looks;
pub(crate) mod task;
mod vocabulary;

use std::collections::BTreeMap;
use std::sync::Arc;

use acta::{Block, Diagnostic, Expression, Span, Value, fold};
use glam::Vec2;

pub use self::looks::parse_colour;
pub(crate) use self::looks::{Paint, Part};
use self::task::Task;
pub use self::vocabulary::words;
pub(crate) use self::vocabulary::{BUILTINS, Builtin, FACTS, Meaning};
use crate::file::Action;

/// One of a world's files.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: String,
    pub text: String,
}

/// An error or a warning in one of a world's files.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The index of the file among the sources.
    pub file: usize,
    pub diagnostic: Diagnostic,
}

/// A world that has passed its checks. A definition never changes in play: all that changes is in
/// the [`World`](crate::World).
#[derive(Clone, Debug, Default)]
pub struct Definition {
    /// The size of the ground, in metres.
    pub size: Vec2,
    /// Whether the world is seen from the side, and not from above.
    pub is_upright: bool,
    /// The colours of the background, at the top and the bottom.
    pub sky: [[u8; 3]; 2],
    /// The task that is set in this world.
    pub task: Option<Arc<Task>>,
    pub(crate) photos: Vec<task::ObjectPhoto>,
    pub(crate) ground: Vec<Part>,
    pub(crate) families: Vec<Family>,
    pub(crate) interactions: Vec<Interaction>,
    pub(crate) placements: Vec<Placement>,
    /// The placement of the thing that the child steers.
    pub(crate) player: Option<usize>,
    /// Each attribute's ID, by its folded name. The lowest IDs are the [`BUILTIN_ATTRIBUTES`].
    pub(crate) attributes: BTreeMap<String, usize>,
    /// Each family's ID, by its folded name.
    pub(crate) family_ids: BTreeMap<String, usize>,
    /// What each word of the world's vocabulary stands for.
    pub(crate) meanings: Vec<Meaning>,
    /// Each `thing.attribute` that a script can name, with that thing's placement and the
    /// attribute.
    pub(crate) named: Vec<(String, usize, usize)>,
    /// The events that things report, where the ACTA gives them as literal text.
    pub(crate) reports: Vec<String>,
    /// The path of each of the game's pictures, by its [`picture_name`].
    pub(crate) pictures: BTreeMap<String, String>,
}

/// The attributes that every thing has, and that the engine itself reads, with their default
/// values. Each has the same slot in every family, which the constants below name.
pub(crate) const BUILTIN_ATTRIBUTES: [(&str, Value); 5] = [
    ("speed", Value::Number(0.0)),
    ("radius", Value::Number(0.3)),
    ("solid", Value::Truth(false)),
    ("scale", Value::Number(1.0)),
    ("hidden", Value::Truth(false)),
];
pub(crate) const SPEED: usize = 0;
pub(crate) const RADIUS: usize = 1;
pub(crate) const SOLID: usize = 2;
pub(crate) const SCALE: usize = 3;
pub(crate) const HIDDEN: usize = 4;

/// A family, with all that it inherits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Family {
    pub name: Arc<str>,
    /// The family itself and its ancestors, the nearest first.
    pub lineage: Vec<usize>,
    /// For each attribute of the world, its index in `values`, if this family has the attribute.
    pub slots: Vec<Option<usize>>,
    /// The values with which a thing of this family begins.
    pub values: Vec<Value>,
    pub look: Vec<Part>,
    pub places: Vec<Vec2>,
    pub actions: Vec<Action>,
    /// The family's rows of the matrix: those done in passing, then the rest, each with the highest
    /// priority first.
    pub rows: Vec<Row>,
    /// The interactions that are run in every tick.
    pub updates: Vec<usize>,
    /// The interactions that each message sets off, by the message's folded name.
    pub reactions: BTreeMap<String, Vec<usize>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Interaction {
    pub name: String,
    pub trigger: Option<Code<Expression>>,
    pub condition: Option<Code<Expression>>,
    pub actions: Code<Block>,
}

/// A compiled piece of ACTA, with the place where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Code<T> {
    pub compiled: T,
    pub file: usize,
    /// The byte of the file at which the code begins.
    pub offset: usize,
}

/// A checked [`file::Row`](crate::file::Row).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub does: usize,
    pub target: Option<usize>,
    pub priority: i32,
    pub distance: f32,
    pub in_passing: bool,
}

/// A checked [`file::Placement`](crate::file::Placement).
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub family: usize,
    pub name: Option<String>,
    pub at: Option<Vec2>,
    pub count: usize,
    pub values: Vec<Value>,
}

impl Definition {
    /// Whether the things of a family react to a message.
    pub(crate) fn reacts_to(&self, family: &str, message: &str) -> bool {
        self.family(family)
            .is_ok_and(|id| self.families[id].reactions.contains_key(&fold(message)))
    }

    /// The names of the world's families.
    pub fn family_names(&self) -> impl Iterator<Item = &str> {
        self.families.iter().map(|family| &*family.name)
    }

    /// The names of the world's interactions.
    pub fn interaction_names(&self) -> impl Iterator<Item = &str> {
        self.interactions
            .iter()
            .map(|interaction| &*interaction.name)
    }

    /// The folded names of the world's attributes.
    pub fn attribute_names(&self) -> impl Iterator<Item = &str> {
        self.attributes.keys().map(String::as_str)
    }

    /// Each `thing.attribute` that a script can name. [`World::named`](crate::World::named) takes
    /// an index into this list.
    pub fn named_attributes(&self) -> impl Iterator<Item = &str> {
        self.named.iter().map(|(name, ..)| name.as_str())
    }

    /// The events that a script is known to be able to hear: what things report, the messages that
    /// any family reacts to, and a task's own events.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        let messages = self
            .families
            .iter()
            .flat_map(|family| family.reactions.keys());
        let task_events: &[&str] = if self.task.is_some() {
            &task::EVENTS
        } else {
            &[]
        };
        let world_events = self.reports.iter().chain(messages).map(String::as_str);
        world_events.chain(task_events.iter().copied())
    }

    /// Whether the family of this name can be drawn.
    pub fn has_look(&self, name: &str) -> bool {
        self.family(name)
            .is_ok_and(|id| !self.families[id].look.is_empty())
    }

    /// The same world `times` over, side by side, for benchmarks. Named things are not copied.
    #[must_use]
    pub fn widened(mut self, times: usize) -> Self {
        let width = self.size.x;
        let mut unnamed = self.placements.clone();
        unnamed.retain(|placement| placement.name.is_none());
        for copy in 1..times {
            for placement in &unnamed {
                self.placements.push(Placement {
                    at: placement.at.map(|at| at + Vec2::X * width * copy as f32),
                    ..placement.clone()
                });
            }
        }
        self.size.x *= times.max(1) as f32;
        self
    }

    /// The same world without any thing of this family at its start.
    pub fn without(mut self, family: &str) -> Result<Self, String> {
        let family = self.family(family)?;
        for placement in &mut self.placements {
            if self.families[placement.family].is_a(family) {
                placement.count = 0;
            }
        }
        Ok(self)
    }

    /// How many things there are at the start, and how many of those have no name.
    pub fn population(&self) -> (usize, usize) {
        let mut all = 0;
        let mut unnamed = 0;
        for placement in &self.placements {
            all += placement.count;
            if placement.name.is_none() {
                unnamed += placement.count;
            }
        }
        (all, unnamed)
    }

    pub(crate) fn family(&self, name: &str) -> Result<usize, String> {
        look_up(&self.family_ids, name)
            .ok_or_else(|| format!("there is no family called \"{name}\""))
    }

    /// The path of the game's picture of this name.
    pub(crate) fn picture(&self, name: &str) -> Option<&str> {
        self.pictures.get(&picture_name(name)).map(String::as_str)
    }

    pub(crate) fn attribute(&self, name: &str) -> Result<usize, String> {
        look_up(&self.attributes, name)
            .ok_or_else(|| format!("there is no attribute called \"{name}\""))
    }
}

impl Family {
    /// Whether this family is the family `ancestor`, or descends from it.
    pub fn is_a(&self, ancestor: usize) -> bool {
        self.lineage.contains(&ancestor)
    }

    /// The index in `values` of the attribute of this name, if the family has that attribute.
    pub fn slot(&self, world: &Definition, attribute: &str) -> Option<usize> {
        self.slots[world.attribute(attribute).ok()?]
    }

    /// The family's own value for the attribute of this name, or null if it has no such attribute.
    pub fn value(&self, world: &Definition, attribute: &str) -> Value {
        match self.slot(world, attribute) {
            Some(slot) => self.values[slot].clone(),
            None => Value::Null,
        }
    }

    /// Whether the family can be an object in a task's scene, for which it needs a width.
    pub fn is_object(&self, world: &Definition) -> bool {
        self.value(world, "width").is_true()
    }

    /// Whether each object of the family shows one of the game's pictures.
    pub fn is_photo(&self, world: &Definition) -> bool {
        self.value(world, "is_photo").is_true()
    }

    /// Whether an object of the family can be taken into the hand.
    pub fn can_be_picked(&self) -> bool {
        self.actions.iter().any(|action| action.picks)
    }
}

/// The form in which the names of pictures are compared. A file's name often has a hyphen or an
/// underscore for a space.
pub(crate) fn picture_name(name: &str) -> String {
    fold(&name.replace(['-', '_'], " "))
}

/// Looks a name up in a map whose keys are folded. Most names are written in their folded form, so
/// trying the name as it is usually saves an allocation.
pub(crate) fn look_up<T: Clone>(map: &BTreeMap<String, T>, name: &str) -> Option<T> {
    map.get(name).or_else(|| map.get(&fold(name))).cloned()
}

impl Problem {
    /// A problem in a piece of ACTA that begins at byte `offset` of a file. The diagnostic's spans
    /// count from the start of the piece, and are moved to count from the start of the file.
    pub(crate) fn in_code(mut diagnostic: Diagnostic, file: usize, offset: usize) -> Self {
        let shifted = |span: Span| Span::new(span.start + offset, span.end + offset);
        diagnostic.span = shifted(diagnostic.span);
        for note in &mut diagnostic.notes {
            note.span = shifted(note.span);
        }
        diagnostic.fix = None;
        Self { file, diagnostic }
    }

    /// The problem as `playwall check` prints it.
    pub fn render(&self, sources: &[Source]) -> String {
        match sources.get(self.file) {
            Some(source) => self.diagnostic.render(&source.path, &source.text),
            None => self.diagnostic.message.clone(),
        }
    }
}

impl<T> Code<T> {
    /// Turns a diagnostic about this code into a problem at the right place in its file.
    pub fn problem(&self, diagnostic: Diagnostic) -> Problem {
        Problem::in_code(diagnostic, self.file, self.offset)
    }
}
