//! The machine that plays a script, one step at a time.

mod awaited;
mod evaluate;
mod execute;
mod host;
mod players;
mod position;
mod step;

use std::{collections::VecDeque, ops::Range, time::Duration};

pub use host::{Effect, Host};
pub use position::ScriptPosition;
pub(crate) use step::Execution;

use self::players::Players;
use crate::{Diagnostic, Script, Span, Value, same_text, script::Rule};

/// All that changes as a script plays. It can be saved as a [`ScriptPosition`], and later go on
/// with the same [`Script`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Machine {
    started: bool,
    state: Option<usize>,
    /// The states that `PreviousState` leads back to, oldest first.
    history: VecDeque<usize>,
    count: u64,
    resumed: bool,
    time: Duration,
    /// `Time` before this step; `None` in the step that set it to 0.
    time_before: Option<Duration>,
    variables: Vec<Value>,
    rules: Vec<RuleState>,
    scratch: Scratch,
}

impl Machine {
    /// A machine before its first step.
    pub fn new(script: &Script) -> Self {
        let rules = script.rules.iter().map(RuleState::initial).collect();
        Self {
            variables: vec![Value::Null; script.variables.len()],
            rules,
            ..Self::default()
        }
    }

    /// Advances `Time` by `dt`, then fires rules until none can fire. Each of `events` is a word's
    /// id and its value.
    ///
    /// The first step instead sets the variables and enters the first state, at `Time` 0. After an
    /// error the rest of the step is left undone. A step in which nothing fires does not allocate,
    /// unless a condition joins texts.
    pub fn step(
        &mut self,
        script: &Script,
        dt: Duration,
        events: &[(usize, Value)],
        host: &mut impl Host,
    ) -> Result<(), Diagnostic> {
        if !self.fits(script) {
            let message = "this saved game belongs to another script";
            return Err(Diagnostic::error(
                Span::default(),
                message,
                "start the game afresh",
            ));
        }
        Execution::new(self, script, events, host).step(dt)
    }

    /// The current state's name as declared; `None` before the first step, or with no states.
    pub fn state_name<'s>(&self, script: &'s Script) -> Option<&'s str> {
        Some(&script.states.get(self.state?)?.name)
    }

    /// The script's `Time`.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The script's `Count`.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// What the last step cost: one unit for each value that it worked out, and one for each byte
    /// of text in those values.
    pub fn work(&self) -> usize {
        self.scratch.work
    }

    /// Each variable's name as declared, and its value.
    pub fn variables<'a>(
        &'a self,
        script: &'a Script,
    ) -> impl Iterator<Item = (&'a str, &'a Value)> {
        script
            .variables
            .iter()
            .map(|variable| variable.name.as_str())
            .zip(&self.variables)
    }

    /// The value of the variable with this name, letter case aside.
    pub fn variable<'a>(&'a self, script: &'a Script, name: &str) -> Option<&'a Value> {
        self.variables(script)
            .find(|(declared, _)| same_text(declared, name))
            .map(|(_, value)| value)
    }

    /// The places for which `rule` fires.
    fn places_of(&self, rule: &Rule) -> Range<usize> {
        match rule.each_player {
            Some(_) => 0..self.scratch.player_count.max(1),
            None => 0..1,
        }
    }

    /// Whether this machine could have been saved from `script`, so that its indices are in range.
    fn fits(&self, script: &Script) -> bool {
        let mut states = self.history.iter().chain(&self.state);
        self.variables.len() == script.variables.len()
            && self.rules.len() == script.rules.len()
            && states.all(|state| *state < script.states.len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct RuleState {
    priority: f64,
    active: bool,
    /// Whether the rule has `Reevaluation=Never`.
    once: bool,
    /// The players for whom the rule has used up its one firing. A rule without `EachPlayer` fires
    /// only as the first player's.
    spent: Players,
    /// The players for whom the rule may not fire, though its condition is true. Firing disarms it,
    /// until the condition is false, something that it names changes, or its state is entered.
    disarmed: Players,
}

impl RuleState {
    fn initial(rule: &Rule) -> Self {
        Self {
            priority: rule.priority,
            active: rule.active,
            once: rule.once,
            spent: Players::NONE,
            disarmed: Players::NONE,
        }
    }

    fn is_in_play_for(self, place: usize) -> bool {
        self.active && !self.spent.has(place)
    }
}

/// Buffers that are kept between steps so that a step need not allocate. They are neither saved nor
/// compared.
#[derive(Clone, Debug, Default)]
struct Scratch {
    /// The global rules and those of the current state, in firing order.
    agenda: Vec<usize>,
    agenda_is_fresh: bool,
    /// A stack of the arguments of calls in progress.
    arguments: Vec<Value>,
    /// This step's firings and entries.
    moves: Vec<step::Move>,
    work: usize,
    /// How many players the host had in the last step.
    player_count: usize,
}

impl PartialEq for Scratch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
