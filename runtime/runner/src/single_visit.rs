//! The hooks of `play --visit`, which ends when its one visit does.

use std::time::Duration;

use anyhow::Result;
use game::Logged;

use crate::controls::Controls;
use crate::hooks::{Flow, LoopHooks, QUIT};
use crate::messages::Reported;
use crate::player::PROFILE_CHANGED;
use crate::runner::Runner;
use crate::visit::{Outcome, Visit};

/// Plays a visit that has been begun.
pub struct SingleVisit(pub Visit);

impl LoopHooks for SingleVisit {
    fn before_step(&mut self, _: Duration, runner: &mut Runner, _: &Controls) -> Result<Flow> {
        if runner.player.is_stale(&runner.data) && runner.player.refresh(&runner.data) {
            self.0.interrupt(PROFILE_CHANGED, runner);
        }
        Ok(self.flow())
    }

    fn visit(&mut self) -> Option<&mut Visit> {
        Some(&mut self.0)
    }

    fn after_step(&mut self, _: Duration, _: &[Logged], _: &mut Runner) -> Flow {
        self.flow()
    }

    fn finish(self: Box<Self>, _: &[Logged], _: &Runner) -> Result<()> {
        match (self.0.outcome(), self.0.has_played()) {
            (Some(Outcome::Finished), _) => {}
            (Some(Outcome::CutShort), false) => log::warn!("the visit ended before its first game"),
            (_, false) => log::warn!(
                "nobody came to the visit; check that the source shows somebody who moves, head to hips at least"
            ),
            (_, true) => log::info!("the visit was cut short; `play --visit` takes it up again"),
        }
        if self.0.has_met_a_mistake() {
            return Err(Reported.into());
        }
        Ok(())
    }
}

impl SingleVisit {
    fn flow(&self) -> Flow {
        match self.0.outcome() {
            Some(_) => Flow::Stop(QUIT),
            None => Flow::Continue,
        }
    }
}
