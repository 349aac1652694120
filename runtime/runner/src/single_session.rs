//! The hooks of the `play` command, which ends when its one session does.

use std::time::Duration;

use anyhow::Result;
use game::Logged;

use crate::controls::Controls;
use crate::group::Group;
use crate::hooks::{Flow, LoopHooks, SOURCE_ENDED};
use crate::messages::Reported;
use crate::player::PROFILE_CHANGED;
use crate::runner::Runner;

/// Ends play with the first session, or as soon as anything fails.
#[derive(Default)]
pub struct SingleSession {
    /// `None` if the runner's own player plays alone.
    group: Option<Group>,
    played_for: Duration,
    /// How long the game has gone on, unpaused, without logging anything.
    quiet_for: Duration,
}

/// A simulated child never leaves by choice. These limits end a game that would otherwise never
/// end.
const LONGEST_SIMULATED_QUIET: Duration = Duration::from_secs(120);
const LONGEST_SIMULATED_PLAY: Duration = Duration::from_secs(20 * 60);

impl SingleSession {
    /// A session of this group, or with `None`, of the runner's own player.
    pub fn of(group: Option<Group>) -> Self {
        Self {
            group,
            ..Self::default()
        }
    }
}

impl LoopHooks for SingleSession {
    fn before_step(&mut self, _: Duration, runner: &mut Runner, _: &Controls) -> Result<Flow> {
        let must_end = match &mut self.group {
            Some(group) => group.refresh(&runner.data),
            None => runner.player.is_stale(&runner.data) && runner.player.refresh(&runner.data),
        };
        if !must_end {
            return Ok(Flow::Continue);
        }
        log::warn!("the child's profile has been changed, so play has ended; start it again");
        Ok(Flow::Stop(PROFILE_CHANGED))
    }

    fn after_step(&mut self, dt: Duration, events: &[Logged], runner: &mut Runner) -> Flow {
        self.played_for += dt;
        if events.is_empty() && !runner.game.is_paused() {
            self.quiet_for += dt;
        } else {
            self.quiet_for = Duration::ZERO;
        }
        let is_overlong =
            self.quiet_for >= LONGEST_SIMULATED_QUIET || self.played_for >= LONGEST_SIMULATED_PLAY;
        let is_simulated = runner.people.source().is_simulated();
        if runner.logbook.has_ended() || (is_simulated && is_overlong) {
            Flow::Stop(SOURCE_ENDED)
        } else {
            Flow::Continue
        }
    }

    fn finish(self: Box<Self>, _: &[Logged], runner: &Runner) -> Result<()> {
        if runner.logbook.script_failed() {
            return Err(Reported.into());
        }
        Ok(())
    }
}
