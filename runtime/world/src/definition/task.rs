//! A checked task, as data: its scene, the moves that the scene allows, and its steps.

use acta::{Expression, Span, Value};
use glam::Vec2;

/// The events that a script can hear from a task.
pub(crate) const EVENTS: [&str; 9] = [
    "free play",
    "instruction",
    "hint",
    "refused",
    "wrong",
    "helping",
    "praise",
    "happened",
    "task over",
];

/// A task that has passed its checks, and so is known to be possible.
#[derive(Clone, Debug)]
pub struct Task {
    pub title: String,
    /// The place of the line that has the title and the task's own settings.
    pub heading: Span,
    /// The name of the sound that plays during the task.
    pub music: Option<String>,
    /// The name of the picture that is shown once the task is finished.
    pub reward: Option<String>,
    /// The seconds allowed for the whole task.
    pub(crate) total_s: f32,
    /// The seconds of free play before the task begins.
    pub(crate) free_s: f32,
    /// A factor on every time that is allowed.
    pub(crate) slow: f32,
    /// After so many mistakes in one step, Max does the step.
    pub(crate) max_errors: u32,
    /// The formula for the score.
    pub(crate) formula: Expression,
    /// The formula's text, unless it is the usual one.
    pub(crate) own_formula: Option<String>,
    pub(crate) scene: Scene,
    pub(crate) steps: Vec<Step>,
    pub(crate) root: Block,
    /// The most steps that a way through the task takes.
    pub(crate) length: usize,
}

/// The objects, and all that can be done with them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub objects: Vec<Object>,
    pub variables: Vec<Variable>,
    pub moves: Vec<Move>,
    pub start: State,
}

/// A scene's state, with one byte for each object and then one for each variable.
///
/// An object's byte is the index of the object that holds it, or [`STANDING`] or [`IN_HAND`]. A
/// variable's byte is an index into its `values`, or [`OTHER_VALUE`].
pub(crate) type State = Vec<u8>;
/// An index into a [`State`], and the byte that it holds.
pub(crate) type Fact = (usize, u8);

/// A variable has a value that no action names.
pub(crate) const OTHER_VALUE: u8 = 253;
/// An object is in no other object.
pub(crate) const STANDING: u8 = 254;
pub(crate) const IN_HAND: u8 = 255;

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub name: String,
    pub family: usize,
    pub placement: usize,
    /// The name of the picture that shows the object, if one does.
    pub photo: Option<String>,
    /// Where the object stands, if it is in no other.
    pub at: Vec2,
    /// Where the object's contents are drawn, measured from its middle.
    pub places: Vec<Vec2>,
    pub contents_scale: f32,
    /// How many times larger than its look the object itself is drawn.
    pub enlarged: f32,
    /// While this fact holds, the object's contents are out of sight and reach.
    pub shut: Option<Fact>,
    pub is_panel: bool,
    pub is_key: bool,
    /// Once a step has put the object somewhere, it is moved to make room only as a last resort.
    pub stays_put: bool,
}

/// A picture that has been given to an object which has a look of its own.
#[derive(Clone, Debug)]
pub(crate) struct ObjectPhoto {
    pub placement: usize,
    pub name: String,
    /// The object's width, in metres.
    pub width: f32,
    /// An object that holds things or changes keeps its look, with the picture on its front.
    pub is_on_front: bool,
}

/// An attribute of one object, which some action needs or sets.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub object: usize,
    pub attribute: usize,
    /// The starting value, and then each other value that an action names.
    pub values: Vec<Value>,
}

/// One action with its objects chosen: the paper's verb, receiver (target) and emitter (tool).
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub verb: String,
    pub target: usize,
    pub tool: Option<usize>,
    pub kind: MoveKind,
    pub needs: Vec<Fact>,
    pub sets: Vec<Fact>,
    /// Max's words for the move.
    pub say: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MoveKind {
    Pick,
    Put,
    Use,
    /// The target does the move by itself, once its needs have held for so many seconds.
    Happen(f32),
}

/// The orders in which the steps may be done, as a tree.
#[derive(Clone, Debug)]
pub(crate) enum Block {
    Step(usize),
    InOrder(Vec<Block>),
    /// So many of these blocks must be done, in any order.
    AnyOrder(usize, Vec<Block>),
}

/// One thing that is to be done, which the paper calls an atomic block.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub name: String,
    /// What messages call the step: its own name, or else the words on its block.
    pub label: String,
    /// Where the step is written in the task's text.
    pub place: Span,
    /// The moves that could do the step. A step that asks for a posture has none.
    pub moves: Vec<usize>,
    pub posture: Option<String>,
    pub target: Selector,
    pub tool: Option<Selector>,
    pub is_by_max: bool,
    /// The panel that is shown in place of the room during the step.
    pub panel: Option<usize>,
    pub say: Option<String>,
    pub praise: Option<String>,
    /// The step is wrong until it has had its turn for so many seconds.
    pub initial_s: f32,
    /// The seconds allowed for the step.
    pub allowed_s: Option<f32>,
    pub points: f64,
    /// When time runs out, Max does the step. Otherwise it is passed over.
    pub is_automatic: bool,
    /// If the step is undone, it must be done again before all else.
    pub is_permanent: bool,
    /// The step does not count if it is done before its turn.
    pub is_forced: bool,
    /// The steps that need this one to stay done.
    pub needed_by: Vec<usize>,
    /// The steps that this one cannot come before.
    pub waits_for: Vec<usize>,
}

/// The objects that a step accepts as its target or its tool.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selector {
    pub any_of: Vec<SelectorItem>,
    pub except: Vec<SelectorItem>,
}

/// Some objects, or a reference to the object that an earlier step was done with.
#[derive(Clone, Debug)]
pub(crate) enum SelectorItem {
    Objects(Vec<usize>),
    TargetOf(usize),
    ToolOf(usize),
}

impl Task {
    /// The postures that the task asks for, with their places in its text.
    pub fn postures(&self) -> impl Iterator<Item = (&str, Span)> {
        self.steps
            .iter()
            .filter_map(|step| Some((step.posture.as_deref()?, step.place)))
    }

    /// For each step, the name under which its trials are logged.
    pub fn trial_labels(&self) -> impl Iterator<Item = &str> {
        let steps = self.steps.iter();
        steps.map(|step| step.posture.as_deref().unwrap_or(&step.name))
    }

    /// The instructions and the praise that are written in the task.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.steps
            .iter()
            .flat_map(|step| [&step.say, &step.praise])
            .flatten()
            .map(String::as_str)
    }

    /// Max's instruction for the step that is written within `line`, unless it varies during play.
    pub fn instruction_in(&self, line: Span) -> Option<&str> {
        let is_there = |step: &&Step| (line.start..line.end).contains(&step.place.start);
        let step = self.steps.iter().find(is_there)?;
        match (&step.say, step.moves.as_slice()) {
            (Some(words), _) => Some(words.as_str()),
            (None, &[only]) => Some(self.scene.moves[only].say.as_str()),
            _ => None,
        }
    }

    /// The name of the picture that shows the object called `name`, if one does.
    pub fn photo_of(&self, name: &str) -> Option<&str> {
        self.scene.objects[self.scene.named(name)?].photo.as_deref()
    }

    /// Max's words for each move that the scene allows.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        self.scene.moves.iter().map(|action| action.say.as_str())
    }

    /// The names of the scene's objects, as those words have them.
    pub fn object_names(&self) -> impl Iterator<Item = &str> {
        self.scene.objects.iter().map(|object| object.name.as_str())
    }
}

impl Move {
    pub fn happens_by_itself(&self) -> bool {
        matches!(self.kind, MoveKind::Happen(_))
    }
}

impl Block {
    /// Every step in the block.
    pub fn steps(&self) -> Vec<usize> {
        match self {
            Self::Step(step) => vec![*step],
            Self::InOrder(blocks) | Self::AnyOrder(_, blocks) => {
                blocks.iter().flat_map(Self::steps).collect()
            }
        }
    }

    /// The greatest sum of each step's `value` that a way through the block can have.
    pub fn max_sum(&self, value: &impl Fn(usize) -> f64) -> f64 {
        match self {
            Self::Step(step) => value(*step),
            Self::InOrder(blocks) => blocks.iter().map(|block| block.max_sum(value)).sum(),
            Self::AnyOrder(need, blocks) => {
                let mut values: Vec<f64> =
                    blocks.iter().map(|block| block.max_sum(value)).collect();
                values.sort_by(|a, b| b.total_cmp(a));
                values.iter().take(*need).sum()
            }
        }
    }
}

impl Selector {
    /// Whether the selector could accept an object, before it is known what the references stand
    /// for.
    pub fn may_accept(&self, object: usize) -> bool {
        self.accepts_with(object, |_| true, |_| false)
    }

    /// Whether the selector accepts an object. `resolve` gives the object that a reference stands
    /// for, if it stands for any.
    pub fn accepts(&self, object: usize, resolve: impl Fn(&SelectorItem) -> Option<usize>) -> bool {
        let is_meant = |reference: &SelectorItem| resolve(reference) == Some(object);
        self.accepts_with(object, is_meant, is_meant)
    }

    /// The two functions say whether a reference includes the object, and whether one excepts it.
    fn accepts_with(
        &self,
        object: usize,
        includes: impl Fn(&SelectorItem) -> bool,
        excepts: impl Fn(&SelectorItem) -> bool,
    ) -> bool {
        let is_included = self.any_of.iter().any(|item| match item {
            SelectorItem::Objects(objects) => objects.contains(&object),
            reference => includes(reference),
        });
        let is_excepted = self.except.iter().any(|item| match item {
            SelectorItem::Objects(objects) => objects.contains(&object),
            reference => excepts(reference),
        });
        is_included && !is_excepted
    }
}
