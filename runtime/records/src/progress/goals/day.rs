//! A goal's value on each day of play.

use std::collections::BTreeMap;

use body::Side;
use game::task::Mode;
use jiff::civil::Date;
use measures::{Measures, Reach};

use super::tries::Turn;
use crate::progress::{Share, median};
use crate::{Goal, Help, Measure, Session, Task};

/// What the sessions of one day gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoalDay {
    pub date: Date,
    pub value: f64,
    /// The counts behind the value, for success and for a task's steps.
    pub share: Option<Share>,
    pub is_met: bool,
    pub is_probe: bool,
    /// The value is of the body, and was measured without depth.
    pub is_flat: bool,
    /// The child did all that was asked in every try, so they might have done more.
    pub is_at_least: bool,
    /// Why the value is left out of the baseline, the attainment and any change, if it is.
    pub apart: Option<Apart>,
}

/// Why a day's value cannot be set beside the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Apart {
    /// The trunk leaned more than the goal allows, so the target was not met.
    Leaned,
    /// It was measured without depth and the latest day with, or the other way round.
    OtherCamera,
    /// The goal has been revised since, and now counts other tries.
    OtherRule,
}

/// With less use of the arms in a day than this, one arm's share says nothing.
const LEAST_ARM_USE_S: f64 = 10.0;

impl GoalDay {
    pub fn is_comparable(&self) -> bool {
        self.apart.is_none()
    }
}

impl Goal {
    /// The days that count, each by the rule of its time, and the number of sessions that the
    /// starting level kept from counting. Days of another measure are left out.
    pub(super) fn days(&self, sessions: &[&Session]) -> (Vec<GoalDay>, u32) {
        let (mut days, started_with_help) = self.days_by_this_rule(sessions);
        let changes: Vec<_> = self.changes().collect();
        for (revision, _) in changes.into_iter().rev() {
            let rule = &revision.before;
            let (mut earlier, _) = rule.days_by_this_rule(sessions);
            earlier.retain(|day| {
                rule.measure == self.measure
                    && day.date < revision.on
                    && Some(day.date) >= self.from
            });
            if !rule.counts_as(self) {
                for day in &mut earlier {
                    day.apart = Some(Apart::OtherRule);
                }
            }
            days.splice(
                ..days.partition_point(|day| day.date < revision.on),
                earlier,
            );
        }
        (days, started_with_help)
    }

    fn days_by_this_rule(&self, sessions: &[&Session]) -> (Vec<GoalDay>, u32) {
        let mut by_date: Vec<(Date, Vec<&Session>)> = Vec::new();
        for &session in sessions.iter().filter(|session| self.applies_to(session)) {
            match by_date
                .iter_mut()
                .rfind(|(date, _)| *date == session.date())
            {
                Some((_, of_day)) => of_day.push(session),
                None => by_date.push((session.date(), vec![session])),
            }
        }
        if self.measure.is_of_the_body() {
            return (self.days_of_the_body(&by_date), 0);
        }
        let mut days = Vec::new();
        let mut started_with_help = 0;
        for (date, sessions) in by_date {
            let played: Vec<_> = sessions.iter().map(|&it| (it, self.turns(it))).collect();
            for (session, turns) in &played {
                started_with_help += u32::from(self.began_with_too_much_help(session, turns));
            }
            days.extend(self.day_of_tries(date, &played));
        }
        (days, started_with_help)
    }

    /// A body is measured in every game, but only some games ask the child to go as far as they can.
    pub(super) fn applies_to(&self, session: &Session) -> bool {
        let is_of_game = match &self.game {
            Some(game) => session.is_of_game(game),
            None => !self.measure.is_of_the_body() || self.is_measured_by(&session.game),
        };
        let is_forced = self.measure == Measure::ArmUse && forces_one_arm(session);
        let has_begun = self.from.is_none_or(|from| session.date() >= from);
        is_of_game && !is_forced && has_begun && !self.leaves_out_group(session)
    }

    /// In a group a child may copy another player, and has fewer tries. So such a session counts
    /// only toward a goal that names its game.
    pub(super) fn leaves_out_group(&self, session: &Session) -> bool {
        session.is_in_group() && self.game.is_none()
    }

    /// `played` has each session of the day, with its turns.
    fn day_of_tries(&self, date: Date, played: &[(&Session, Vec<Turn>)]) -> Option<GoalDay> {
        if matches!(self.measure, Measure::Success | Measure::Steps) {
            let mut share = Share::default();
            for (session, turns) in played {
                share.include(match self.measure {
                    Measure::Steps => self.steps(session),
                    _ => self.success(turns).unwrap_or_default(),
                });
            }
            let day = self.day(date, share.percent()?);
            return Some(GoalDay {
                share: Some(share),
                ..day
            });
        }
        let turns = played.iter().flat_map(|(_, turns)| turns);
        let turns: Vec<Turn> = turns.copied().collect();
        let values = self.values(&turns);
        if self.measure == Measure::Following {
            return Some(self.day(date, median(&values)?));
        }
        let mut day = self.day(date, values.into_iter().reduce(f64::max)?);
        day.is_at_least = self.did_all_that_was_asked(&turns);
        // A child who was never asked for the target has not failed to meet it.
        (day.is_met || !day.is_at_least).then_some(day)
    }

    /// The share of the session's steps that the child did with no more than the goal's help. A step
    /// that an adult helped with is one that the child did not do alone.
    fn steps(&self, session: &Session) -> Share {
        let mut share = Share::default();
        let most = self.help.most_prompt();
        let tasks = session.tasks.iter().filter(|it| self.had_a_chance_in(it));
        for step in tasks.flat_map(|task| &task.steps) {
            let record = &step.record;
            if step.is_helped {
                share.add(self.help == Help::Adult);
            } else if !record.is_excused {
                share.add(record.by_child && record.prompt <= most);
            }
        }
        share
    }

    /// A task that began with more help than the goal's gave none, unless that had faded for half
    /// of its steps. The log does not say which steps began with help, so they cannot be left out one
    /// by one: those that remained would all be successes.
    pub(super) fn had_a_chance_in(&self, task: &Task) -> bool {
        let most = self.help.most_prompt();
        let began_within = task.start.as_ref().is_none_or(|start| start.help <= most);
        let records = task.steps.iter().map(|step| &step.record);
        let asked = records.filter(|record| !record.is_excused);
        let (faded, helped): (Vec<_>, Vec<_>) =
            asked.partition(|record| record.by_child && record.prompt <= most);
        let has_faded = !faded.is_empty() && faded.len() >= helped.len();
        task.mode() != Some(Mode::Demonstration) && (began_within || has_faded)
    }

    fn days_of_the_body(&self, by_date: &[(Date, Vec<&Session>)]) -> Vec<GoalDay> {
        let mut days = Vec::new();
        for (date, sessions) in by_date {
            let mut by_flatness: BTreeMap<bool, Vec<&Measures>> = BTreeMap::new();
            for measures in sessions.iter().filter_map(|it| it.measures.as_ref()) {
                by_flatness.entry(measures.flat).or_default().push(measures);
            }
            // What was measured with depth comes first, and is preferred.
            let mut kinds = by_flatness.into_iter();
            days.extend(kinds.find_map(|(is_flat, measures)| {
                Some((is_flat, self.day_of_the_body(*date, &measures)?))
            }));
        }
        let is_flat_now = days.last().is_some_and(|(is_flat, _)| *is_flat);
        for (is_flat, day) in &mut days {
            day.is_flat = *is_flat;
            if *is_flat != is_flat_now {
                day.apart.get_or_insert(Apart::OtherCamera);
            }
        }
        days.into_iter().map(|(_, day)| day).collect()
    }

    fn day_of_the_body(&self, date: Date, sessions: &[&Measures]) -> Option<GoalDay> {
        let side = self.side?;
        let value = match self.measure {
            Measure::Reach(direction) => {
                return self.day_of_reach(date, Reach { side, direction }, sessions);
            }
            Measure::Range(bend) => {
                let peaks = sessions.iter().filter_map(|it| it.angle(bend.angle(side)));
                peaks.reduce(f64::max)?
            }
            _ => arm_share(side, sessions)?,
        };
        Some(self.day(date, value))
    }

    /// The greatest reach that kept within the goal's lean, or else the greatest of all.
    fn day_of_reach(&self, date: Date, reach: Reach, sessions: &[&Measures]) -> Option<GoalDay> {
        let is_upright = |measures: &Measures| match self.most_lean {
            Some(most) => measures.lean_at(reach).is_some_and(|lean| lean <= most),
            None => true,
        };
        let peaks = sessions
            .iter()
            .filter_map(|it| Some((is_upright(it), it.reach(reach)?)));
        let (was_upright, value) = peaks.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        let mut day = self.day(date, value);
        if !was_upright {
            day.is_met = false;
            day.apart = Some(Apart::Leaned);
        }
        Some(day)
    }

    fn day(&self, date: Date, value: f64) -> GoalDay {
        GoalDay {
            date,
            value,
            share: None,
            is_met: self.is_met_by(value),
            is_probe: false,
            is_flat: false,
            is_at_least: false,
            apart: None,
        }
    }
}

/// One arm's percentage of the time for which the arms were in use in the `sessions` of a day.
pub fn arm_share(side: Side, sessions: &[&Measures]) -> Option<f64> {
    let both = |it: &&Measures| it.arm_use(side).zip(it.arm_use(side.other()));
    let uses_s = sessions.iter().filter_map(both);
    let own_s: f64 = uses_s.clone().map(|(own_s, _)| own_s).sum();
    let all_s: f64 = uses_s.map(|(own_s, other_s)| own_s + other_s).sum();
    (all_s >= LEAST_ARM_USE_S).then(|| 100.0 * own_s / all_s)
}

/// With one arm to work, only that arm paints, so its use is not the child's own choice.
pub fn forces_one_arm(session: &Session) -> bool {
    let work_arm = session.profile["work_arm"].as_str();
    matches!(work_arm, Some("left" | "right")) && session.is_of_game("paint")
}
