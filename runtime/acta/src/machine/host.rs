//! What a script asks of the program that runs it.

use crate::{Span, Value};

/// The program behind a [`Vocabulary`](crate::Vocabulary).
///
/// Arguments have the declared number and types, though any may be `null`. An `Err` becomes a
/// run-time error at the call's place.
pub trait Host {
    /// Gives a value or a function's result. The machine asks afresh at each use.
    fn read(&mut self, word: usize, args: &[Value]) -> Result<Value, String>;

    /// Carries out a command.
    fn perform(&mut self, word: usize, args: &[Value]) -> Result<Effect, String>;

    /// How many players there are, from 1 to [`MAX_PLAYERS`](crate::MAX_PLAYERS). Their places count
    /// from 0, and scripts number them from 1.
    fn player_count(&self) -> usize {
        1
    }

    /// Whether the player at `place` counts among everyone.
    fn is_present(&self, _place: usize) -> bool {
        true
    }

    /// From now on the words mean the player at `place`. With `None` they mean whom the host likes,
    /// as they do before and after every step.
    fn address(&mut self, _place: Option<usize>) {}

    /// The place of the player who caused this step's `event`, if one did. While another player is
    /// addressed, that event has not happened.
    fn cause_of(&self, _event: usize, _value: &Value) -> Option<usize> {
        None
    }

    /// Has the last word on whether a rule fires, or an `if` is taken. `truth` is what the script
    /// says. A host that is playing a session again can keep the script on the path that it took.
    fn decide(&mut self, truth: bool) -> bool {
        truth
    }

    /// A state was entered, and its statements are about to run.
    fn entered(&mut self, _state: &str) {}

    /// A variable was given a different value after its declaration.
    fn changed(&mut self, _variable: &str, _value: &Value) {}

    /// A rule is about to run its block. `place` covers its `when` and condition. If the host
    /// [wants them](Self::wants_reasons), `reasons` are the names and calls that the condition
    /// read, with their values.
    fn fired(&mut self, _place: Span, _reasons: &[(Span, Value)]) {}

    /// Whether to note why each rule fires.
    fn wants_reasons(&self) -> bool {
        false
    }
}

/// What a command asks of the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    None,
    /// Puts variables and rule properties back as written, at once, and forgets `PreviousState`.
    /// The current state stays, and the rule that is firing is not armed again.
    Reset,
}
