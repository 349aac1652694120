//! What the loop asks of whoever runs it.

use std::time::Duration;

use anyhow::Result;
use game::{Action, Logged, Package};
use stage::{Input, View};

use crate::controls::Controls;
use crate::device::Device;
use crate::runner::Runner;
use crate::visit::Visit;

/// The reason in the log of a session that was still open when Playwall was told to quit.
pub const QUIT: &str = "quit";
/// The reason in the log of a session whose recording or simulated child came to an end.
pub(crate) const SOURCE_ENDED: &str = "source-ended";

/// Whether the loop takes another step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    /// Play is over. If a session is still open, its log gives this reason.
    Stop(&'static str),
}

/// The caller's part in the loop. The methods are listed in the order in which a step calls them.
pub trait LoopHooks: Send {
    /// Does what is due before a step of `dt`. It may replace any part of the runner.
    fn before_step(
        &mut self,
        dt: Duration,
        runner: &mut Runner,
        controls: &Controls,
    ) -> Result<Flow>;

    /// The visit that is being played, if one is. The loop gives it its share of each step.
    fn visit(&mut self) -> Option<&mut Visit> {
        None
    }

    /// Sees each key and click before the game does, and gives back those that the game should
    /// have.
    fn route(&mut self, input: Input, _device: &Device, _game: &Package) -> Option<Input> {
        Some(input)
    }

    /// The therapist's actions for this step, besides those that have keys of their own.
    fn take_actions(&mut self) -> Vec<Action> {
        Vec::new()
    }

    /// The therapist's actions for this step that are for one player of a group, with their place.
    fn take_actions_for_one(&mut self) -> Vec<(usize, Action)> {
        Vec::new()
    }

    /// Deals with a camera or tracker that has failed. Giving an error back ends play.
    fn source_failed(&mut self, error: anyhow::Error, _runner: &mut Runner) -> Result<()> {
        Err(error)
    }

    /// Takes in a step of `dt`, after its `events` have gone to the log.
    fn after_step(&mut self, dt: Duration, events: &[Logged], runner: &mut Runner) -> Flow;

    /// What the screen shows, given the game's own `view` and a line about the machine's `speed`.
    fn decorate(
        &mut self,
        view: View,
        _speed: &str,
        _runner: &Runner,
        _controls: &Controls,
    ) -> View {
        view
    }

    /// Called once, after the last step. `events` are those that closed a session that was open.
    fn finish(self: Box<Self>, events: &[Logged], runner: &Runner) -> Result<()>;
}
