//! A checked world: every name is an index, and every piece of ACTA is compiled.

mod behaviour;
mod checker;
mod families;
mod looks;
mod vocabulary;

use std::collections::BTreeMap;

use acta::{Block, Diagnostic, Expression, Value, fold};
use glam::Vec2;

use crate::task;

pub use self::vocabulary::words;
pub(crate) use self::{
    looks::Paint, looks::Part, looks::colour, vocabulary::Meaning, vocabulary::Own,
};

/// One of a world's files.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: String,
    pub text: String,
}

/// Something wrong in one of them.
#[derive(Clone, Debug)]
pub struct Problem {
    /// Its place among the sources.
    pub file: usize,
    pub diagnostic: Diagnostic,
}

/// A world that has passed its checks. It never changes; what does is in the [`World`](crate::World).
#[derive(Clone, Debug, Default)]
pub struct Definition {
    /// In metres.
    pub size: Vec2,
    /// It is seen from the side.
    pub is_upright: bool,
    /// The colours behind it, at the top and the bottom.
    pub sky: [[u8; 3]; 2],
    /// The task that is set in it.
    pub task: Option<std::sync::Arc<crate::task::Task>>,
    pub(crate) ground: Vec<Part>,
    pub(crate) families: Vec<Family>,
    pub(crate) interactions: Vec<Interaction>,
    pub(crate) placements: Vec<Placement>,
    pub(crate) player: Option<usize>,
    /// By folded name. The first are [`GIVEN`].
    pub(crate) attributes: BTreeMap<String, usize>,
    pub(crate) family_ids: BTreeMap<String, usize>,
    /// What each word of its vocabulary stands for.
    pub(crate) meanings: Vec<Meaning>,
    /// Each `thing.attribute` that a script can name, with that thing's placement and the attribute.
    pub(crate) named: Vec<(String, usize, usize)>,
    /// The texts that things report, as far as they are written out.
    pub(crate) reports: Vec<String>,
}

/// The attributes that every thing has, and that the engine itself reads, with their usual values.
pub(crate) const GIVEN: [(&str, Value); 5] = [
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
    pub name: std::sync::Arc<str>,
    /// Itself and its ancestors, the nearest first.
    pub lineage: Vec<usize>,
    /// For each attribute of the world, its place in `values`.
    pub slots: Vec<Option<usize>>,
    pub values: Vec<Value>,
    pub look: Vec<Part>,
    pub places: Vec<Vec2>,
    pub actions: Vec<crate::file::Action>,
    /// The highest priority first.
    pub rows: Vec<Row>,
    pub updates: Vec<usize>,
    /// By folded message.
    pub reactions: BTreeMap<String, Vec<usize>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Interaction {
    pub name: String,
    pub trigger: Option<Code<Expression>>,
    pub condition: Option<Code<Expression>>,
    pub actions: Code<Block>,
}

/// A piece of ACTA, with the file and the byte at which it was written.
#[derive(Clone, Debug)]
pub(crate) struct Code<T> {
    pub compiled: T,
    pub place: (usize, usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub does: usize,
    pub target: Option<usize>,
    pub priority: i32,
    pub distance: f32,
    pub in_passing: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub family: usize,
    pub name: Option<String>,
    pub at: Option<Vec2>,
    pub count: usize,
    pub values: Vec<Value>,
}

impl Definition {
    /// Checks some files as one world, and reports all of its problems. A task comes after the others.
    pub fn check(sources: &[Source]) -> (Option<Self>, Vec<Problem>) {
        let file = sources
            .iter()
            .take_while(|it| !task::is_one(&it.path))
            .count();
        let (world, mut problems) = checker::check(&sources[..file]);
        let (mut world, source) = match (world, sources.get(file)) {
            (Some(world), Some(source)) => (world, source),
            (world, _) => return (world, problems),
        };
        let second = Diagnostic::error(
            Default::default(),
            "a game has one task",
            "move this one to a game of its own",
        );
        match task::check(&source.text, &mut world) {
            Ok(_) if sources.len() > file + 1 => problems.push(Problem {
                file: file + 1,
                diagnostic: second,
            }),
            Ok(task) => {
                return (
                    Some(Self {
                        task: Some(task.into()),
                        ..world
                    }),
                    problems,
                );
            }
            Err(diagnostic) => problems.push(Problem { file, diagnostic }),
        }
        (None, problems)
    }

    /// Whether the things of a family react to a message.
    pub(crate) fn takes(&self, family: &str, message: &str) -> bool {
        self.family(family)
            .is_ok_and(|id| self.families[id].reactions.contains_key(&fold(message)))
    }

    /// The names of its families.
    pub fn family_names(&self) -> impl Iterator<Item = &str> {
        self.families.iter().map(|family| &*family.name)
    }

    /// The names of its interactions.
    pub fn interaction_names(&self) -> impl Iterator<Item = &str> {
        self.interactions.iter().map(|it| &*it.name)
    }

    /// The names of its attributes.
    pub fn attribute_names(&self) -> impl Iterator<Item = &str> {
        self.attributes.keys().map(String::as_str)
    }

    /// Each `thing.attribute` that a script can name. [`World::named`](crate::World::named) takes its place here.
    pub fn named_attributes(&self) -> impl Iterator<Item = &str> {
        self.named.iter().map(|it| &*it.0)
    }

    /// What its things are known to report, and the messages that any of them takes.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        let messages = self
            .families
            .iter()
            .flat_map(|family| family.reactions.keys());
        self.reports
            .iter()
            .chain(messages)
            .map(String::as_str)
            .chain(self.task.iter().flat_map(|_| task::Supervisor::EVENTS))
    }

    /// Whether the family of this name can be drawn.
    pub fn has_look(&self, name: &str) -> bool {
        self.family(name)
            .is_ok_and(|id| !self.families[id].look.is_empty())
    }

    /// The same world `times` over, side by side, for measuring. Named things are there once.
    #[must_use]
    pub fn widened(mut self, times: usize) -> Self {
        let (width, common) = (self.size.x, self.placements.clone());
        for copy in 1..times {
            let moved = |it: &Placement| Placement {
                at: it.at.map(|at| at + Vec2::X * width * copy as f32),
                ..it.clone()
            };
            self.placements
                .extend(common.iter().filter(|it| it.name.is_none()).map(moved));
        }
        self.size.x *= times.max(1) as f32;
        self
    }

    /// The same world without any thing of this family at its start.
    pub fn without(mut self, family: &str) -> Result<Self, String> {
        let family = self.family(family)?;
        let is_one = |it: &&mut Placement| self.families[it.family].lineage.contains(&family);
        self.placements
            .iter_mut()
            .filter(is_one)
            .for_each(|it| it.count = 0);
        Ok(self)
    }

    /// How many things there are at its start, and how many of those have no name.
    pub fn population(&self) -> (usize, usize) {
        let count = |all: bool| {
            self.placements
                .iter()
                .filter(|it| all || it.name.is_none())
                .map(|it| it.count)
                .sum()
        };
        (count(true), count(false))
    }

    pub(crate) fn family(&self, name: &str) -> Result<usize, String> {
        look_up(&self.family_ids, name)
            .ok_or_else(|| format!("there is no family called \"{name}\""))
    }

    pub(crate) fn attribute(&self, name: &str) -> Result<usize, String> {
        look_up(&self.attributes, name)
            .ok_or_else(|| format!("there is no attribute called \"{name}\""))
    }
}

/// Most names are written as they are folded, and so need no allocation.
pub(crate) fn look_up<T: Clone>(map: &BTreeMap<String, T>, name: &str) -> Option<T> {
    map.get(name).or_else(|| map.get(&fold(name))).cloned()
}

impl Problem {
    /// As `check` prints it.
    pub fn render(&self, sources: &[Source]) -> String {
        sources
            .get(self.file)
            .map_or(self.diagnostic.message.clone(), |it| {
                self.diagnostic.render(&it.path, &it.text)
            })
    }
}

impl<T> Code<T> {
    /// A problem in it, at its place in its file.
    pub fn problem(&self, diagnostic: Diagnostic) -> Problem {
        placed(diagnostic, self.place)
    }
}

fn placed(mut diagnostic: Diagnostic, (file, start): (usize, usize)) -> Problem {
    let spans = diagnostic
        .notes
        .iter_mut()
        .map(|note| &mut note.span)
        .chain([&mut diagnostic.span]);
    spans.for_each(|span| *span = acta::Span::new(span.start + start, span.end + start));
    Problem {
        file,
        diagnostic: Diagnostic {
            fix: None,
            ..diagnostic
        },
    }
}
