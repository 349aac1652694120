//! One try at a posture, a hold, a sequence or following along, and what the child has done in it.

mod ask;
mod hold_timer;
mod other_actions;
mod prompted;
mod record;

use std::collections::BTreeMap;
use std::time::Duration;

use body::{Likeness, Limb, Posture, Side, Verdict};
use perception::{FollowReading, PlayerPercept, TrialReading, ViewTrouble};
use world::task::Prompt;

pub use self::ask::{Ask, Form};
use self::hold_timer::HoldTimer;
use self::other_actions::OtherActions;
pub(crate) use self::prompted::{Help, Prompted};
use crate::content::Library;
use crate::output::{HintLevel, Outcome, Reason, Shown};

#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub ask: Ask,
    pub serial: u64,
    pub level: u32,
    /// `None` unless the profile's prompting has set the level.
    pub prompted: Option<Prompted>,
    /// The child began to answer during the wait before help, and so has their whole time.
    pub is_begun: bool,
    /// `None` while the trial is open.
    pub outcome: Option<Outcome>,
    pub reason: Option<Reason>,
    /// How long ago the demonstration began; `None` while it is still queued.
    pub age: Option<Duration>,
    /// The trial's age when the demonstration ended.
    pub shown_at: Option<Duration>,
    /// What the judge last made of the trial.
    pub reading: TrialReading,
    /// The child was shown this posture in the previous try. If they are already in it, that is a
    /// late answer and counts.
    pub follows_on: bool,
    pub spoken: bool,
    /// A limb has glowed.
    pub hinted: bool,
    /// In a task, the most help that the trial's step has been given.
    pub prompt: Option<Prompt>,
    /// The script judges this trial, and gives its match a score of 1.
    pub is_approximate: bool,
    /// The hand that last touched a target, and how far from its shoulder that was, in metres.
    pub reach: Option<(Side, f32)>,
    pub helped: bool,
    /// The therapist, and not the judge, said that the child was right.
    pub by_therapist: bool,
    /// How long the child has been seen well enough to be judged.
    in_view: Duration,
    /// What has kept the camera from seeing at some time in the trial, if anything has.
    pub(super) view_trouble: Option<ViewTrouble>,
    /// At some time in the trial, the camera could not tell the child from somebody else.
    pub(super) was_unsure: bool,
    /// How much of their time to answer the child has used. It is counted only in a group.
    unanswered: Duration,
    /// The script has asked for this player's own `WaitTime`, and so says when that is over.
    pub(super) is_timed_by_script: bool,
    /// `EndTrial` is closing the trial, and not the start of something else.
    pub(super) is_ended_by_script: bool,
    /// What was last made of how the child follows Max.
    pub following: FollowReading,
    hold: HoldTimer,
    /// The steps of a sequence that have been done in order.
    finished_steps: Vec<FinishedStep>,
    /// What else the child has done; in a sequence, since the last step.
    other_actions: OtherActions,
    /// How often the child has done each movement that the script counts in this trial.
    repetitions: BTreeMap<String, u32>,
}

#[derive(Clone, Copy, Debug)]
struct FinishedStep {
    verdict: Option<Verdict>,
    /// How long after the end of the demonstration the child began the step.
    began: Duration,
    /// The child first did another of the sequence's steps in its place.
    was_out_of_turn: bool,
}

/// The share of a trial that must have been seen for it to count as a miss.
const SCORABLE_SHARE: f32 = 0.7;
/// The child has this long to try for themselves before a limb glows.
const BEFORE_HINTS: Duration = Duration::from_millis(1500);

impl Trial {
    pub fn new(ask: Ask, serial: u64, level: u32) -> Self {
        let begun = if ask.shown == Shown::Script {
            Some(Duration::ZERO)
        } else {
            None
        };
        Self {
            ask,
            serial,
            level,
            prompted: None,
            is_begun: false,
            outcome: None,
            reason: None,
            age: begun,
            shown_at: begun,
            reading: TrialReading::default(),
            follows_on: false,
            spoken: false,
            hinted: false,
            prompt: None,
            is_approximate: false,
            reach: None,
            helped: false,
            by_therapist: false,
            in_view: Duration::ZERO,
            following: FollowReading::default(),
            hold: HoldTimer::default(),
            finished_steps: Vec::new(),
            other_actions: OtherActions::default(),
            repetitions: BTreeMap::new(),
            view_trouble: None,
            was_unsure: false,
            unanswered: Duration::ZERO,
            is_timed_by_script: false,
            is_ended_by_script: false,
        }
    }

    /// Takes in what the judge made of the last `dt`. A trial that is still queued takes nothing.
    pub fn observe(&mut self, dt: Duration, percept: &PlayerPercept, library: &Library) {
        let Some(age) = &mut self.age else { return };
        *age += dt;
        self.was_unsure |= percept.is_unsure;
        self.reading = percept.trial.unwrap_or_default();
        self.following = percept.following.unwrap_or_default();
        if self.reading.is_in_view {
            self.in_view += dt;
        }
        if self.hint().is_some() {
            self.hinted = true;
        }
        for (name, count) in &mut self.repetitions {
            *count = count.saturating_add(percept.posture(name).new_repetitions);
        }
        let Some(posture) = self.judged_posture(library) else {
            return;
        };
        self.other_actions
            .observe(dt, percept, &posture.name, library);
        if !matches!(self.ask.form, Form::Sequence { .. }) {
            self.hold.observe(dt, &self.reading, posture.has_a_side());
        } else if self.reading.is_done && self.steps_done() < self.ask.steps().len() {
            self.finish_step();
        }
    }

    /// Adds `dt` to the time for which the judge has been waiting for an answer, and gives that
    /// time. Each step of a sequence has its own. `None` if the judge is not waiting, or if the
    /// script keeps the time.
    pub fn count_time_unanswered(&mut self, dt: Duration) -> Option<Duration> {
        self.shown_at?;
        let is_waiting = match self.ask.form {
            Form::Once => self.ask.shown != Shown::Script,
            Form::Hold { .. } => self.hold.held.is_zero(),
            Form::Sequence { .. } => true,
            Form::Following { .. } => false,
        };
        if !is_waiting || self.is_timed_by_script {
            return None;
        }
        self.unanswered += dt;
        Some(self.unanswered)
    }

    /// Whether it is too soon to call the trial a miss, for a child who has `wait_s` to answer.
    pub(super) fn is_cut_short(&self, wait_s: f64) -> bool {
        /// The share of their time that a child must have had. A script that ends the trial itself
        /// may keep a shorter time on purpose.
        const LEAST_SHARE: f64 = 0.75;
        const LEAST_SHARE_FOR_END_TRIAL: f64 = 0.3;
        let is_scripts_verdict = self.is_ended_by_script && self.ask.shown == Shown::Script;
        if is_scripts_verdict || self.following.is_over {
            return false;
        }
        let share = if self.is_ended_by_script {
            LEAST_SHARE_FOR_END_TRIAL
        } else {
            LEAST_SHARE
        };
        let had = self.since_shown().or(self.age).unwrap_or_default();
        had.as_secs_f64() < share * wait_s
    }

    /// Counts the movement called `name` from now on, if the script judges this trial.
    pub fn count_repetitions_of(&mut self, name: &str) {
        if self.ask.shown == Shown::Script && !name.is_empty() {
            self.repetitions.entry(name.into()).or_default();
        }
    }

    /// The name of what is asked for at this moment. In a sequence it is the next step, or the last
    /// once all are done.
    pub fn asked_now(&self) -> &str {
        let step = match &self.ask.form {
            Form::Once | Form::Hold { .. } => return &self.ask.posture,
            Form::Sequence { steps } => {
                let next = steps.get(self.steps_done()).or(steps.last());
                next.map(String::as_str)
            }
            Form::Following { choreography, .. } => {
                choreography.name_at(self.age.unwrap_or_default())
            }
        };
        step.unwrap_or_default()
    }

    /// The posture that the judge is to look for now. `None` if the script judges the trial itself,
    /// or the child is following Max.
    pub fn judged_posture<'a>(&self, library: &'a Library) -> Option<&'a Posture> {
        if self.ask.shown == Shown::Script || matches!(self.ask.form, Form::Following { .. }) {
            return None;
        }
        library.posture(self.asked_now())
    }

    /// Whether the child is doing anything that the trial asks for.
    pub fn is_being_answered(&self, percept: &PlayerPercept) -> bool {
        let mut names = self.ask.steps().iter().chain([&self.ask.posture]);
        names.any(|name| percept.posture(name).is_doing)
    }

    /// Whether the child has done what was asked, so that the trial closes as a match.
    pub fn is_done(&self) -> bool {
        match &self.ask.form {
            Form::Once => self.reading.is_done,
            Form::Hold { length, .. } => self.hold.held >= *length || self.hold.has_let_go(),
            Form::Sequence { steps } => self.steps_done() == steps.len(),
            Form::Following { .. } => self.following.is_over && self.has_earned_a_match(),
        }
    }

    /// Whether the child has done enough for a match, even if the trial were closed before its end.
    pub fn has_earned_a_match(&self) -> bool {
        match self.ask.form {
            Form::Once | Form::Sequence { .. } => false,
            Form::Hold { .. } => self.hold.counts,
            Form::Following { .. } => self.likeness().is_some_and(|it| it.score() > 0),
        }
    }

    /// How full the ring round the child is, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match &self.ask.form {
            Form::Once => self.reading.progress,
            Form::Hold { length, .. } => self.hold.held.div_duration_f32(*length).min(1.0),
            Form::Sequence { steps } => {
                (self.steps_done() as f32 + self.reading.progress) / steps.len() as f32
            }
            Form::Following { .. } => self.following.progress.min(1.0),
        }
    }

    /// How long the child has been holding the trial's posture. Once the trial has closed, it is
    /// their longest hold.
    pub fn time_held(&self) -> Duration {
        let held = if self.outcome.is_none() {
            self.hold.held
        } else {
            self.hold.longest
        };
        held.min(self.length_to_hold().unwrap_or(Duration::MAX))
    }

    /// How many steps of a sequence have been done in order.
    pub fn steps_done(&self) -> usize {
        self.finished_steps.len()
    }

    /// How well the child has followed Max. `None` if too little has been seen to tell.
    pub fn likeness(&self) -> Option<Likeness> {
        self.following.so_far.filter(Likeness::is_telling)
    }

    /// Why the trial would be unscorable if it were closed now without a match.
    pub fn doubt(&self) -> Option<Reason> {
        let is_following = matches!(self.ask.form, Form::Following { .. });
        if let Some(trouble) = self.view_trouble {
            Some(trouble.into())
        } else if self.reading.already_held && self.steps_done() == 0 {
            Some(Reason::AlreadyHeld)
        } else if self.share_in_view() < SCORABLE_SHARE {
            Some(Reason::OutOfView)
        } else if is_following && self.likeness().is_none() {
            Some(Reason::Overtaken)
        } else {
            None
        }
    }

    /// The child's own limb that glows now, and the side that they lead with.
    pub fn hint(&self) -> Option<(Limb, Option<Side>)> {
        let is_due = self.ask.hints != HintLevel::None && self.since_shown()? >= BEFORE_HINTS;
        if is_due {
            self.reading.wrong_limb
        } else {
            None
        }
    }

    /// Under time delay, how long this try waits for help, if it has had none.
    pub fn wait_before_help(&self) -> Option<Duration> {
        self.prompted?.delay.filter(|_| self.level == 1)
    }

    /// Whether the profile's prompting has set the level, and the script gives that help.
    pub fn is_helped_by_script(&self) -> bool {
        self.prompted.is_some_and(|prompted| prompted.by_script)
    }

    /// How long ago the demonstration ended.
    pub fn since_shown(&self) -> Option<Duration> {
        Some(self.age?.saturating_sub(self.shown_at?))
    }

    fn share_in_view(&self) -> f32 {
        let of_time = match self.age {
            Some(age) if !age.is_zero() => self.in_view.div_duration_f32(age),
            _ => 0.0,
        };
        match self.following.so_far {
            Some(likeness) => likeness.in_view.min(of_time),
            None => of_time,
        }
    }

    /// The time from the end of the demonstration until `ago` before now.
    fn time_before(&self, ago: Duration) -> Duration {
        self.since_shown().unwrap_or_default().saturating_sub(ago)
    }

    fn length_to_hold(&self) -> Option<Duration> {
        match self.ask.form {
            Form::Hold { length, .. } => Some(length),
            _ => None,
        }
    }

    /// Counts the step of a sequence that the child has just done, and waits for the next.
    fn finish_step(&mut self) {
        let held_for = self.reading.held_for;
        // The step before may well be repeated or kept up, and that is no slip of memory.
        let steps = self.ask.steps();
        let previous = steps[..self.steps_done()].last();
        let others = steps.iter().filter(|step| Some(*step) != previous);
        let others: Vec<String> = others.cloned().collect();
        self.finished_steps.push(FinishedStep {
            verdict: self.reading.held,
            began: self.time_before(held_for),
            was_out_of_turn: self.other_actions.completed_any_of(&others, held_for),
        });
        self.reading = TrialReading::default();
        self.other_actions = OtherActions::default();
        self.unanswered = Duration::ZERO;
    }
}
