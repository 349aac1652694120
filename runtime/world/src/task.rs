//! SKETCH'NDO's tasks: the right ways to do something with a scene's objects, and a supervisor who watches and helps.
//!
//! A task's [`text`] is checked into a [`Task`]. Objects declare what their actions need and change, so a planner can
//! find the steps that the author left out. `docs/tasks.md` is the manual.

mod checker;
mod measures;
mod offers;
mod planner;
mod progress;
mod scene;
mod staging;
mod steps;
mod supervisor;
pub mod text;

use acta::{Expression, Span, Value};
use glam::Vec2;

pub(crate) use self::checker::check;
pub use self::measures::{Ending, Prompt, StepRecord, TaskRecord, TaskStart, score_words};
pub use self::offers::{Offer, Offers, Stocked, offers};
pub use self::supervisor::{Asking, Attention, Mode, News, Supervisor};

/// Whether a file of this name is a task, also with the ending that Notepad adds.
pub fn is_one(path: &str) -> bool {
    path.to_lowercase()
        .trim_end_matches(".txt")
        .ends_with(".task")
}

/// A task that has passed its checks, so it can be done.
#[derive(Clone, Debug)]
pub struct Task {
    pub title: String,
    total_s: f32,
    free_s: f32,
    /// Every time allowed for a step is so many times what is written.
    slow: f32,
    most_errors: u32,
    formula: Expression,
    /// The formula's text, unless it is the usual one.
    own_formula: Option<String>,
    scene: Scene,
    steps: Vec<Step>,
    root: Block,
    /// The most steps that a way through it takes.
    length: usize,
}

/// The objects, and all that can be done with them.
#[derive(Clone, Debug, Default)]
struct Scene {
    objects: Vec<Object>,
    variables: Vec<Variable>,
    moves: Vec<Move>,
    start: State,
}

/// Where each object is, and then the value of each variable.
type State = Vec<u8>;
/// A place in a [`State`], and what it holds.
type Fact = (usize, u8);

/// Where an object is that is in no other.
const STANDING: u8 = 254;
const IN_HAND: u8 = 255;

#[derive(Clone, Debug)]
struct Object {
    name: String,
    family: usize,
    placement: usize,
    /// Where it stands, if it is in no other.
    at: Vec2,
    /// Where the things in it are from its middle, and their scale.
    places: Vec<Vec2>,
    contents_scale: f32,
    /// While this is so, what is in it is out of sight and reach.
    shut: Option<Fact>,
    is_panel: bool,
    is_key: bool,
}

/// An attribute that some action needs or sets, and the values that they name.
#[derive(Clone, Debug)]
struct Variable {
    name: String,
    object: usize,
    attribute: usize,
    values: Vec<Value>,
}

/// One action with its objects chosen: the paper's verb, receiver and emitter.
#[derive(Clone, Debug)]
struct Move {
    verb: String,
    target: usize,
    tool: Option<usize>,
    kind: Kind,
    needs: Vec<Fact>,
    sets: Vec<Fact>,
    /// Max's words for it.
    say: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Pick,
    Put,
    Use,
    /// Its target does it alone, once its needs have held for so many seconds.
    Happen(f32),
}

#[derive(Clone, Debug)]
enum Block {
    Step(usize),
    InOrder(Vec<Block>),
    /// So many of these.
    AnyOrder(usize, Vec<Block>),
}

/// An atomic block.
#[derive(Clone, Debug, Default)]
struct Step {
    name: String,
    place: Span,
    /// The moves that it could be; or else the posture.
    moves: Vec<usize>,
    posture: Option<String>,
    target: Selector,
    tool: Option<Selector>,
    is_by_max: bool,
    /// The panel that is shown for it.
    panel: Option<usize>,
    say: Option<String>,
    praise: Option<String>,
    initial_s: f32,
    most_s: Option<f32>,
    points: f64,
    is_automatic: bool,
    is_permanent: bool,
    is_forced: bool,
    /// The steps that need it to stay done, and those that it cannot come before.
    needed_by: Vec<usize>,
    waits_for: Vec<usize>,
}

/// Any of the first that is none of the second.
#[derive(Clone, Debug, Default)]
struct Selector(Vec<Choice>, Vec<Choice>);

#[derive(Clone, Debug)]
enum Choice {
    Objects(Vec<usize>),
    TargetOf(usize),
    ToolOf(usize),
}

impl Task {
    /// The postures that it asks for, with their places in its text.
    pub fn postures(&self) -> impl Iterator<Item = (&str, Span)> {
        self.steps
            .iter()
            .filter_map(|step| Some((step.posture.as_deref()?, step.place)))
    }

    /// Its own instructions and praise.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.steps
            .iter()
            .flat_map(|step| [&step.say, &step.praise])
            .flatten()
            .map(String::as_str)
    }
}

impl Block {
    /// Every step in it.
    fn steps(&self) -> Vec<usize> {
        match self {
            Self::Step(step) => vec![*step],
            Self::InOrder(blocks) | Self::AnyOrder(_, blocks) => {
                blocks.iter().flat_map(Self::steps).collect()
            }
        }
    }

    /// The most that its steps could add up to.
    fn most(&self, value: &impl Fn(usize) -> f64) -> f64 {
        match self {
            Self::Step(step) => value(*step),
            Self::InOrder(blocks) => blocks.iter().map(|it| it.most(value)).sum(),
            Self::AnyOrder(need, blocks) => {
                let mut values: Vec<f64> = blocks.iter().map(|it| it.most(value)).collect();
                values.sort_by(|a, b| b.total_cmp(a));
                values.iter().take(*need).sum()
            }
        }
    }
}
