//! Carries out a plan during play: each of its events at its second.

use std::time::Duration;

use acta::Value;
use world::plan::{Method, Plan, Request};

use super::running_plan::RunningPlan;
use super::{Host, Play};
use crate::Package;
use crate::output::Event;
use crate::vocabulary::Name;

/// If the therapist gave no plan, one is made within a single step, so it can weigh only a few
/// scenarios.
const QUICK_EVALUATIONS: usize = 300;

impl Play {
    /// The postures of the plan in force, in its order. The plan is logged as it is taken up.
    pub(super) fn planned_postures(&mut self, package: &Package) -> Option<Vec<Value>> {
        let plan = self.player().brief.plan.as_ref()?;
        let beats = package.beats.as_ref()?;
        let mut postures = Vec::new();
        for (_, name, _) in plan.events() {
            if let Some(event) = beats.events.get(name)
                && let Some(posture) = &event.posture
            {
                postures.push(Value::from(posture.as_str()));
            }
        }
        if postures.is_empty() {
            return None;
        }
        if self.activity.plan.is_none() {
            self.log(Event::Plan(plan.clone().into()));
        }
        Some(postures)
    }

    /// Carries out what is due while the child is there, and gives the state that an event names.
    pub(super) fn follow_plan(&mut self, dt: Duration, package: &Package) -> Option<Value> {
        if !self.player().is_in_play() {
            return None;
        }
        let running_plan = self.activity.plan.as_mut()?;
        let beats = package.beats.as_ref()?;
        running_plan.played += dt;
        let (_, name, amount) = running_plan
            .left
            .pop_if(|(second, ..)| u64::from(*second) <= running_plan.played.as_secs())?;
        running_plan.amount = amount;
        let event = beats.events.get(&name)?;
        if let Some((family, message, value)) = &event.tell
            && let Some(running) = &mut self.activity.world
            && let Some(world) = &package.world
        {
            for _ in 0..amount.round() as usize {
                // A world whose messages overflow reports that itself, in its next tick.
                _ = running
                    .world
                    .tell_all(world, family, message, &value.into());
            }
        }
        event.state.as_deref().map(Value::from)
    }
}

impl Host<'_> {
    pub(super) fn start_plan(&mut self) -> Result<(), String> {
        let play = &mut *self.play;
        let package = self.package;
        let beats = package.beats_for(&play.player().profile)?;
        // The seed is drawn even if it is not needed. Stored sessions depend on the order of draws.
        let seed = (play.activity.chance.fraction() * 1e9) as u64;
        let plan = match &play.player().brief.plan {
            Some(plan) => plan.clone(),
            None => {
                let request = Request {
                    seed,
                    ..Request::default()
                };
                Plan::new(
                    &package.files.name,
                    &beats,
                    &request,
                    Method::default(),
                    QUICK_EVALUATIONS,
                )?
            }
        };
        if let Some(running) = &mut play.activity.world
            && let Some(world) = &package.world
        {
            for (family, message) in &beats.start {
                running
                    .world
                    .tell_all(world, family, message, &Value::Null)?;
            }
        }
        let mut left: Vec<_> = plan.events().cloned().collect();
        left.sort_by_key(|(second, ..)| *second);
        left.reverse();
        play.activity.plan = Some(RunningPlan {
            left,
            length_s: plan.length_s.min(3600),
            played: Duration::ZERO,
            amount: 0.0,
        });
        play.log(Event::Plan(plan.into()));
        Ok(())
    }

    pub(super) fn ask_plan(&self, name: Name) -> Value {
        let running_plan = self.play.activity.plan.as_ref();
        match name {
            Name::HasPlan => self.play.player().brief.plan.is_some().into(),
            Name::PlannedAmount => running_plan.map(|plan| plan.amount).into(),
            Name::PlanProgress => running_plan.map(RunningPlan::progress).into(),
            _ => running_plan.is_some_and(RunningPlan::is_finished).into(),
        }
    }
}
