//! A session's tasks. Each step is made of trials, so a correction to a trial changes the step and
//! the task's score.

use std::ops::Range;

use game::Outcome;
use game::task::{Ending, Mode, Prompt, StepRecord, TaskRecord, TaskStart};

use super::{Session, Trial};
use crate::word;

/// One task, with every correction applied.
#[derive(Clone, Debug)]
pub struct Task {
    /// `None` if the log has neither the task's first line nor its last.
    pub start: Option<TaskStart>,
    /// The task's measures, with the points and the score as corrected. `None` if the session was
    /// cut short before the task's end.
    pub measures: Option<TaskRecord>,
    pub steps: Vec<TaskStep>,
}

/// One step of a task.
#[derive(Clone, Debug)]
pub struct TaskStep {
    /// The step as the corrections to its tries have left it.
    pub record: StepRecord,
    /// Whether an adult helped with one of the step's tries.
    pub is_helped: bool,
    /// The indices of the step's tries among the session's trials.
    tries: Range<usize>,
}

/// What a step is worth unless its task says otherwise. The first release did not log it.
const USUAL_POINTS: f64 = 10.0;

impl Session {
    pub(super) fn begin_task(&mut self, start: TaskStart) {
        self.tasks.push(Task {
            start: Some(start),
            measures: None,
            steps: Vec::new(),
        });
    }

    /// Adds a step, and gives it the tries that no earlier step has taken.
    pub(super) fn add_step(&mut self, record: StepRecord) {
        let tries = self.latest_tries();
        for trial in &mut self.trials[tries.clone()] {
            trial.assume_prompt(record.prompt);
        }
        self.open_task().steps.push(TaskStep {
            record,
            is_helped: false,
            tries,
        });
    }

    pub(super) fn end_task(&mut self, mut record: TaskRecord) {
        let tries = self.latest_tries();
        for trial in &mut self.trials[tries] {
            if trial.logged.outcome != Outcome::Matched {
                trial.assume_prompt(record.help[1]);
            }
        }
        // The first release scored a stopped task as if its closed steps were the whole of it.
        if record.ending == Ending::Stopped {
            record.score_so_far = record.score_so_far.or(record.score.take());
        }
        let task = self.open_task();
        task.start = Some(record.start());
        task.measures = Some(record);
    }

    /// The task that has not ended yet. One is begun if there is none, because the first release
    /// logged nothing at a task's start.
    fn open_task(&mut self) -> &mut Task {
        if self.tasks.last().is_none_or(|task| task.measures.is_some()) {
            self.tasks.push(Task {
                start: None,
                measures: None,
                steps: Vec::new(),
            });
        }
        let last = self.tasks.len() - 1;
        &mut self.tasks[last]
    }

    /// The trials since the last step, without any that ended in an earlier match.
    fn latest_tries(&self) -> Range<usize> {
        let end = self.trials.len();
        let after_steps = self
            .tasks
            .iter()
            .flat_map(|task| &task.steps)
            .next_back()
            .map_or(0, |step| step.tries.end);
        let earlier = &self.trials[..end.saturating_sub(1)];
        let last_match = earlier
            .iter()
            .rposition(|trial| trial.logged.outcome == Outcome::Matched);
        after_steps.max(last_match.map_or(0, |place| place + 1))..end
    }
}

impl Trial {
    /// Fills in a try's prompt if the log has none. The first release logged the help for a whole
    /// step, and for each try only whether there was any.
    fn assume_prompt(&mut self, of_step: Prompt) {
        let prompt = match (self.logged.outcome, self.logged.hinted) {
            (Outcome::Matched, _) => of_step,
            (_, true) => Prompt::Instruction,
            (_, false) => Prompt::None,
        };
        self.prompt.get_or_insert(prompt);
    }
}

impl Task {
    /// What the task was played for, if that is known.
    pub fn mode(&self) -> Option<Mode> {
        self.start.as_ref().map(|start| start.mode)
    }

    /// Whether the task reached an end of its own, so that its points can be set against the whole
    /// task's.
    pub fn is_complete(&self) -> bool {
        self.measures
            .as_ref()
            .is_some_and(|measures| measures.ending != Ending::Stopped)
    }

    /// The score from 0 to 100. A task that was stopped or cut short has none.
    pub fn score(&self) -> Option<f64> {
        self.measures.as_ref()?.score
    }

    /// The points of the steps that the child did.
    pub fn points(&self) -> f64 {
        self.steps
            .iter()
            .fold(0.0, |sum, step| sum + step.record.points)
    }

    /// How the task ended, in a word or two.
    pub fn ending(&self) -> String {
        match &self.measures {
            Some(measures) => word(measures.ending),
            None => "cut short".into(),
        }
    }

    /// The help with which the next practice should begin, if this was a practice that says
    /// anything about that.
    pub fn next_help(&self) -> Option<Prompt> {
        let measures = self.measures.as_ref()?;
        if measures.mode != Mode::Practice || measures.steps == 0 {
            return None;
        }
        let next = measures.next_help();
        // A success that an adult had a hand in does not show that less help will do.
        let is_helped = self.steps.iter().any(|step| step.is_helped);
        if is_helped {
            return Some(next.max(measures.help[0]));
        }
        Some(next)
    }

    /// Brings the steps and the score into line with the session's corrected `trials`. Call it only
    /// once, because it takes the stored figures to be those of the log.
    pub(super) fn apply_corrections(&mut self, trials: &[Trial]) {
        let mut corrected = self.measures.clone().unwrap_or_default();
        for step in &mut self.steps {
            let tries = &trials[step.tries.clone()];
            let logged = step.record.clone();
            step.apply_corrections(tries);
            corrected.points += step.record.points - logged.points;
            if step.record.is_excused && !logged.is_excused {
                corrected.most_points -= worth(&logged);
            }
            let is_withdrawn = |trial: &&Trial| {
                trial.logged.outcome == Outcome::Missed
                    && !(trial.counts() && trial.outcome == Outcome::Missed)
            };
            for withdrawn in 0..tries.iter().filter(is_withdrawn).count() {
                forgive_miss(&mut corrected, withdrawn < logged.wrong as usize);
            }
        }
        let Some(measures) = &mut self.measures else {
            return;
        };
        if *measures == corrected {
            return;
        }
        // The first release did not log a task's own formula. The usual one is trusted if it gives
        // the logged score.
        let logged_score = measures.score.or(measures.score_so_far);
        let is_formula_known = logged_score.is_some() && measures.work_out_score() == logged_score;
        let score = if is_formula_known {
            corrected.work_out_score()
        } else {
            None
        };
        measures.points = corrected.points;
        measures.most_points = corrected.most_points;
        measures.score = measures.score.and(score);
        measures.score_so_far = measures.score_so_far.and(score);
    }
}

impl TaskStep {
    fn apply_corrections(&mut self, tries: &[Trial]) {
        let is_changed = |trial: &Trial| trial.outcome != trial.logged.outcome;
        self.is_helped = tries.iter().any(|trial| trial.helped);
        if self.record.is_excused || !(self.is_helped || tries.iter().any(is_changed)) {
            return;
        }
        let matched = tries.iter().find(|trial| trial.outcome == Outcome::Matched);
        let is_unseen = tries
            .last()
            .is_some_and(|last| last.outcome == Outcome::Unscorable);
        self.record.is_excused = self.is_helped || (matched.is_none() && is_unseen);
        self.record.by_child = matched.is_some() && !self.record.is_excused;
        self.record.worth = Some(worth(&self.record));
        self.record.points = if self.record.by_child {
            worth(&self.record)
        } else {
            0.0
        };
        if let Some(prompt) = matched.and_then(|trial| trial.prompt) {
            self.record.prompt = prompt;
        }
    }
}

/// The points that a step earns if the child does it.
fn worth(step: &StepRecord) -> f64 {
    match step.worth {
        Some(worth) => worth,
        None if step.points > 0.0 => step.points,
        None => USUAL_POINTS,
    }
}

/// Takes one miss out of what the score's formula sees: a wrong action, or else a wait that ran
/// out.
fn forgive_miss(measures: &mut TaskRecord, was_an_action: bool) {
    if !was_an_action {
        measures.prompts = measures.prompts.saturating_sub(1);
    } else if let Some([_, wrong]) = measures.child.values_mut().find(|[_, wrong]| *wrong > 0) {
        *wrong -= 1;
    }
}
