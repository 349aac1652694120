//! A plan's part in play: its events, each at its second.

use std::time::Duration;

use acta::Value;
use serde::{Deserialize, Serialize};
use world::plan::{Method, Plan, Request};

use super::{Host, Play};
use crate::Package;
use crate::output::Event;
use crate::vocabulary::Name;

/// A plan that the script has started.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunningPlan {
    /// The events still to come, the last first.
    left: Vec<(u32, String, f64)>,
    length_s: u32,
    played: Duration,
    /// That of the last event.
    amount: f64,
}

/// A plan that nobody has asked for is made in one step, so it weighs few scenarios.
const QUICK_EVALUATIONS: usize = 300;

impl Play {
    /// The postures of the plan in force, in its order. The plan is logged as it is taken up.
    pub(super) fn planned_postures(&mut self, package: &Package) -> Option<Vec<Value>> {
        let (plan, beats) = self.brief.plan.as_ref().zip(package.beats.as_ref())?;
        let postures: Vec<Value> = plan
            .events()
            .filter_map(|it| Some(beats.events.get(&it.1)?.posture.as_deref()?.into()))
            .collect();
        if !postures.is_empty() && self.schedule.is_none() {
            self.journal.log(Event::Plan(plan.clone().into()));
        }
        Some(postures).filter(|it| !it.is_empty())
    }

    /// Carries out what is due while the child is there, and gives the state that an event names.
    pub(super) fn follow_plan(&mut self, dt: Duration, package: &Package) -> Option<Value> {
        let (schedule, beats) = self
            .schedule
            .as_mut()
            .zip(package.beats.as_ref())
            .filter(|_| self.presence.is_in_play())?;
        schedule.played += dt;
        let (_, name, amount) = schedule
            .left
            .pop_if(|it| u64::from(it.0) <= schedule.played.as_secs())?;
        schedule.amount = amount;
        let event = beats.events.get(&name)?;
        if let (Some((family, message, value)), Some(running), Some(world)) =
            (&event.tell, &mut self.outing, &package.world)
        {
            // A world whose messages overflow says so itself, in its next tick.
            (0..amount.round() as usize).for_each(|_| {
                _ = running
                    .world
                    .tell_all(world, family, message, &value.into())
            });
        }
        event.state.as_deref().map(Value::from)
    }
}

impl Host<'_> {
    pub(super) fn start_plan(&mut self) -> Result<(), String> {
        let (play, package) = (&mut *self.play, self.package);
        let beats = package.beats_for(&play.profile)?;
        let usual = Request {
            seed: (play.chance.fraction() * 1e9) as u64,
            ..Request::default()
        };
        let made = || {
            Plan::new(
                &package.files.name,
                &beats,
                &usual,
                Method::default(),
                QUICK_EVALUATIONS,
            )
        };
        let plan = play.brief.plan.clone().map_or_else(made, Ok)?;
        if let Some((running, world)) = play.outing.as_mut().zip(package.world.as_ref()) {
            beats.start.iter().try_for_each(|(family, message)| {
                running.world.tell_all(world, family, message, &Value::Null)
            })?;
        }
        let mut left: Vec<_> = plan.events().cloned().collect();
        left.sort_by_key(|it| it.0);
        left.reverse();
        play.schedule = Some(RunningPlan {
            left,
            length_s: plan.length_s.min(3600),
            played: Duration::ZERO,
            amount: 0.0,
        });
        play.journal.log(Event::Plan(plan.into()));
        Ok(())
    }

    pub(super) fn ask_plan(&self, name: Name) -> Value {
        let schedule = self.play.schedule.as_ref();
        match name {
            Name::HasPlan => self.play.brief.plan.is_some().into(),
            Name::PlannedAmount => schedule.map(|it| it.amount).into(),
            Name::PlanProgress => schedule
                .map(|it| (it.played.as_secs_f64() / f64::from(it.length_s.max(1))).min(1.0))
                .into(),
            _ => schedule
                .is_some_and(|it| it.played.as_secs() >= it.length_s.into())
                .into(),
        }
    }
}
