//! The continuum of help: what a mistake or a wait brings, up to Max doing the step himself.

use super::{Mode, News, Supervisor};
use crate::task::{Ending, Kind, Prompt, Task};

/// After so many waits for one step, Max does it.
const MOST_WAITS: u32 = 3;
/// Between two of Max's moves, in seconds.
const MAXS_PACE_S: f32 = 1.6;
/// Each level of help gives this much more time.
const TIME_A_LEVEL: f32 = 0.25;

impl Supervisor {
    /// The help that is being given now. In practice, each mistake and each wait adds a level until the step is done.
    pub fn prompt(&self) -> Prompt {
        match self.record.mode {
            Mode::Practice => {
                self.record.help[1].shifted((self.effort.waits + self.effort.record.wrong) as i32)
            }
            _ => self.record.help[1],
        }
    }

    /// Sets the help for the rest of a practice.
    pub fn set_help(&mut self, help: Prompt, task: &Task) {
        if self.record.mode == Mode::Practice {
            (self.record.help[1], self.is_help_fixed) = (help.shifted(0), true);
            self.repeat(task);
        }
    }

    /// Gives the step afresh, at no cost to the child.
    pub fn repeat(&mut self, task: &Task) {
        (self.effort.idle_s, self.effort.has_been_told) = (0.0, false);
        self.offer_help(task);
    }

    /// The child has done the posture, or the therapist says that they have done the step.
    pub fn grant(&mut self, task: &Task) {
        self.effort.record.by_child = true;
        self.stand_in(0.0, task);
    }

    /// The step is done for the child, and counts neither for nor against them.
    pub fn excuse(&mut self, task: &Task) {
        self.effort.record.is_excused = true;
        self.stand_in(0.0, task);
    }

    /// How many times as long as written a step may take.
    pub(super) fn pace(&self, task: &Task) -> f32 {
        task.slow * (1.0 + TIME_A_LEVEL * f32::from(self.record.help[1] as u8))
    }

    /// Says whatever the present help calls for.
    pub(super) fn offer_help(&mut self, task: &Task) {
        let Some(at) = self.focus().filter(|_| self.effort.max_in_s.is_none()) else {
            return;
        };
        let (step, prompt, is_by_itself) =
            (&task.steps[at], self.prompt(), self.is_by_itself(at, task));
        let is_maxs = step.is_by_max || prompt == Prompt::Max;
        let last = self
            .progress
            .candidates(task, at)
            .first()
            .map(|&it| &*task.scene.moves[it].say);
        let next = self
            .next_move(task)
            .map(|it| &*task.scene.moves[it].say)
            .filter(|_| prompt >= Prompt::Hint && !is_maxs);
        self.effort.record.prompt = self.effort.record.prompt.max(prompt);
        if !std::mem::replace(&mut self.effort.has_been_told, true) {
            // What is not the child's to do is said at any level, or they would be left wondering.
            if prompt >= Prompt::Instruction || is_maxs || is_by_itself {
                let detail = next
                    .filter(|_| self.ways[0].1.length > 1)
                    .unwrap_or_default();
                self.tell(
                    "instruction",
                    format!(
                        "{} {detail}",
                        step.say.as_deref().or(last).unwrap_or_default()
                    )
                    .trim(),
                );
            }
        } else if let Some(line) = next {
            self.tell("hint", line);
        }
        if is_maxs {
            self.effort.max_in_s = Some(MAXS_PACE_S);
        }
    }

    pub(super) fn meet_mistake(&mut self, at: usize, task: &Task) {
        let (prompt, length) = (self.prompt(), self.ways.first().map_or(0, |it| it.1.length));
        (self.effort.record.wrong, self.effort.idle_s) = (self.effort.record.wrong + 1, 0.0);
        self.news.push(News::Missed);
        let is_practice = self.record.mode == Mode::Practice;
        if is_practice {
            self.tell(
                if prompt >= Prompt::Errorless {
                    "refused"
                } else {
                    "wrong"
                },
                "",
            );
            self.effort.has_been_told &= prompt >= Prompt::Instruction;
        }
        let is_too_many = is_practice && self.effort.record.wrong >= task.most_errors;
        if is_too_many {
            self.take_over();
        }
        if prompt >= Prompt::Errorless {
            self.record.refused += 1;
            self.offer_help(task);
        } else {
            self.make(at, None, task);
            self.debt += self
                .ways
                .first()
                .map_or(0, |it| it.1.length)
                .saturating_sub(length);
        }
        if is_too_many {
            self.stand_in(MAXS_PACE_S, task);
        }
    }

    pub(super) fn pass_time(&mut self, dt_s: f32, task: &Task) {
        if self.free_s > 0.0 {
            self.free_s -= dt_s;
            self.progress.forget();
            return self.take_stock(task);
        }
        let Some(focus) = self.focus() else { return };
        let was_early = self.next_move(task).is_none();
        self.ways.iter().for_each(|it| self.ages[it.0] += dt_s);
        self.record.seconds += f64::from(dt_s);
        self.effort.record.seconds += f64::from(dt_s);
        let (step, next) = (&task.steps[focus], self.next_move(task));
        let is_childs_turn = step.posture.is_some()
            || next.is_some_and(|it| !matches!(task.scene.moves[it].kind, Kind::Happen(_)));
        self.effort.idle_s += if is_childs_turn { dt_s } else { 0.0 };
        let is_late = step
            .most_s
            .is_some_and(|it| self.effort.record.seconds > f64::from(it * self.pace(task)));
        if self.record.seconds > self.record.allowed_s {
            self.end(Ending::OutOfTime, task);
        } else if let Some(left_s) = &mut self.effort.max_in_s {
            *left_s -= dt_s;
            if *left_s <= 0.0 && is_childs_turn {
                self.move_for_child(focus, task);
            }
        } else if is_childs_turn && (is_late || self.effort.idle_s > self.wait_s * self.pace(task))
        {
            self.meet_silence(focus, is_late, task);
        } else if was_early && next.is_some() {
            self.offer_help(task);
        }
    }

    fn meet_silence(&mut self, step: usize, is_late: bool, task: &Task) {
        (self.effort.waits, self.record.prompts) = (self.effort.waits + 1, self.record.prompts + 1);
        self.news.push(News::Missed);
        if !is_late && self.effort.waits < MOST_WAITS {
            return self.repeat(task);
        }
        self.take_over();
        if task.steps[step].is_automatic || self.progress.closed[step].is_some() {
            self.stand_in(MAXS_PACE_S, task);
        } else {
            self.close_unmoved(step, task);
        }
    }

    fn take_over(&mut self) {
        (
            self.effort.record.prompt,
            self.effort.record.by_child,
            self.effort.max_in_s,
        ) = (Prompt::Max, false, Some(MAXS_PACE_S));
        self.tell("helping", "");
    }

    fn stand_in(&mut self, in_s: f32, task: &Task) {
        match self.focus() {
            Some(step) if task.steps[step].posture.is_some() => self.close_unmoved(step, task),
            _ => self.effort.max_in_s = Some(in_s),
        }
    }

    fn move_for_child(&mut self, step: usize, task: &Task) {
        let Some(at) = self.next_move(task) else {
            return self.close_unmoved(step, task);
        };
        let is_expected = task.steps[step].is_by_max || self.record.mode == Mode::Demonstration;
        self.record
            .max
            .entry(task.scene.moves[at].verb.clone())
            .or_default()[usize::from(!is_expected)] += 1;
        self.effort.max_in_s = Some(MAXS_PACE_S);
        self.make(at, self.closes(at, task), task);
    }

    fn close_unmoved(&mut self, step: usize, task: &Task) {
        self.progress.closed[step] = Some(None);
        self.close(step, task);
        self.take_stock(task);
    }
}
