//! The kinds of problem that a proof looks for, and the warning for each.

use acta::{Diagnostic, Span};

use super::run::Run;

/// The variants are in order, with the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flaw {
    /// The script ran into an error.
    Mistake,
    /// No session starts for a child who is ready to play.
    NeverBegins,
    /// A task's time runs out for a child who gets everything right.
    OutOfTime,
    /// Nothing more happens for a child who does nothing.
    Waits,
    /// Something goes wrong only for a group. Its warning is written where it is found.
    InGroup,
    /// A child who does nothing is asked again and again.
    Endless,
    /// The session stays open after the child has left.
    NeverLetsGo,
    /// Trials go on after the child has left.
    AsksNobody,
}

impl Flaw {
    pub fn describe(self, place: Span, run: &Run) -> Diagnostic {
        let state = run.state_in_words();
        let on_leaving = "add, outside the states: when (SessionIsActive && !ChildPresent) { EndSession(\"left\"); }";
        let (message, remedy) = match self {
            Flaw::Waits | Flaw::Mistake | Flaw::InGroup => (
                format!(
                    "a child could be left waiting for ever in {state}: nothing happened for five minutes"
                ),
                "add a rule for when nothing else comes, such as `when (Time == 20) { … }`, that moves on or ends the session",
            ),
            Flaw::NeverBegins => (
                format!(
                    "no session begins: a child who is ready to play is left waiting in {state}"
                ),
                "add `when (ChildPresent) { StartSession(); … }`",
            ),
            Flaw::OutOfTime => (
                "even a child who gets everything right runs out of time, so the whole task needs longer".into(),
                "raise the task's `TotalTime`, which is in seconds",
            ),
            Flaw::Endless => (
                format!(
                    "play could go round for ever through {state}: a child who did nothing was still being asked after 20 minutes"
                ),
                "count the tries, as with `Count`, and move on or end the session after a few",
            ),
            Flaw::NeverLetsGo => (
                format!(
                    "leaving is not handled in {state}: the session stays open, and the next child would walk into it"
                ),
                on_leaving,
            ),
            Flaw::AsksNobody => (
                format!("leaving is not handled in {state}: Max goes on asking an empty room"),
                on_leaving,
            ),
        };
        Diagnostic::warning(place, message, remedy)
    }
}
