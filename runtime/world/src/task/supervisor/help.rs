//! The continuum of help: what a mistake or a wait brings, up to Max doing the step himself.

use super::{Notification, StepHelp, Supervisor};
use crate::task::{Ending, Mode, Prompt, Task};

/// After so many waits for one step, Max does it.
const MAX_WAITS: u32 = 3;
/// The seconds between two of Max's moves.
const MOVE_INTERVAL_S: f32 = 1.6;
/// Each level of help gives this share more time.
const EXTRA_TIME_PER_LEVEL: f32 = 0.25;
/// The value of the event "helping" when Max passes a step over, and does not do it.
const LEFT_UNDONE: &str = "left undone";

impl Supervisor {
    /// The help that is being given now. In practice, each mistake and each wait adds a level until
    /// the step is done.
    pub fn prompt(&self) -> Prompt {
        match self.record.mode {
            Mode::Practice => self
                .help_before_mistakes()
                .shifted((self.counters.waits + self.counters.record.wrong) as i32),
            _ => self.record.help[1],
        }
    }

    /// Sets the help for the rest of a practice.
    pub fn set_help(&mut self, help: Prompt, task: &Task) {
        if self.record.mode == Mode::Practice {
            self.record.help[1] = help.shifted(0);
            self.is_help_fixed = true;
            self.help_by_step.clear();
            self.repeat(task);
        }
    }

    /// Gives each step of a practice its own help. Call it on a task that has just begun with none.
    /// The task's record gives the most that any step has.
    pub fn set_help_by_step(&mut self, help_by_step: Vec<StepHelp>, task: &Task) {
        if self.record.mode != Mode::Practice {
            return;
        }
        let most = help_by_step.iter().map(|help| help.prompt).max();
        self.record.help = [most.unwrap_or_default(); 2];
        self.is_help_fixed = true;
        self.help_by_step = help_by_step;
        if self.focus().is_some() && !self.is_max_acting() {
            // The first step is given afresh, and must not be announced twice.
            self.news
                .retain(|it| !matches!(it, Notification::Event(..)));
            self.repeat(task);
        }
    }

    /// The help that the nearest step has, apart from what mistakes and waits have added.
    fn help_before_mistakes(&self) -> Prompt {
        match self.focus().and_then(|step| self.help_by_step.get(step)) {
            Some(help) if self.counters.record.seconds < f64::from(help.after_s) => Prompt::None,
            Some(help) => help.prompt,
            None => self.record.help[1],
        }
    }

    /// Sets how long each wait lasts for the rest of a practice, at every level of help.
    pub fn set_wait(&mut self, seconds: f32) {
        if self.record.mode == Mode::Practice {
            self.even_wait_s = Some(seconds);
        }
    }

    /// Gives the step afresh, at no cost to the child.
    pub fn repeat(&mut self, task: &Task) {
        self.counters.idle_s = 0.0;
        self.counters.has_been_told = false;
        self.offer_help(task);
    }

    /// The child has done the posture, or the therapist says that they have done the step.
    pub fn grant(&mut self, task: &Task) {
        self.counters.record.by_child = true;
        self.do_for_child(0.0, task);
    }

    /// The step is done for the child, and counts neither for nor against them.
    pub fn excuse(&mut self, task: &Task) {
        self.counters.record.is_excused = true;
        self.do_for_child(0.0, task);
    }

    /// How many times as long as written a step may take.
    pub(super) fn pace(&self, task: &Task) -> f32 {
        task.slow * (1.0 + EXTRA_TIME_PER_LEVEL * f32::from(self.record.help[1] as u8))
    }

    /// Says whatever the present level of help calls for, and sets Max going if the step is his.
    pub(super) fn offer_help(&mut self, task: &Task) {
        if self.is_max_acting() {
            return;
        }
        let Some(focus) = self.focus() else { return };
        let prompt = self.prompt();
        let is_for_max = task.steps[focus].is_by_max || prompt == Prompt::Max;
        let hint = if prompt >= Prompt::Hint && !is_for_max {
            self.next_move(task)
                .map(|move_id| &*task.scene.moves[move_id].say)
        } else {
            None
        };
        self.counters.record.prompt = self.counters.record.prompt.max(prompt);
        if !self.counters.has_been_told {
            self.counters.has_been_told = true;
            // A step that is not the child's is announced at any level of help, or they would be
            // left wondering what to do.
            if prompt >= Prompt::Instruction || is_for_max || self.happens_by_itself(focus, task) {
                self.give_instruction(focus, hint, task);
            }
        } else if let Some(hint) = hint {
            self.tell("hint", hint);
        }
        if is_for_max {
            self.counters.max_in_s = Some(MOVE_INTERVAL_S);
        }
    }

    /// Says what the step is, in the task's words or else in those of its move. The hint follows,
    /// if there are moves to make first.
    fn give_instruction(&mut self, focus: usize, hint: Option<&str>, task: &Task) {
        let candidates = self.progress.candidates(task, focus);
        let usual_words = candidates
            .first()
            .map(|&move_id| &*task.scene.moves[move_id].say);
        let words = task.steps[focus]
            .say
            .as_deref()
            .or(usual_words)
            .unwrap_or_default();
        let detail = match hint {
            Some(hint) if self.moves_to_focus() > 1 => hint,
            _ => "",
        };
        self.tell("instruction", format!("{words} {detail}").trim());
    }

    pub(super) fn handle_mistake(&mut self, move_id: usize, task: &Task) {
        // The mistake is handled at the level of help that held before it was made.
        let prompt = self.prompt();
        let is_refused = prompt >= Prompt::Errorless;
        let moves_before = self.moves_to_focus();
        self.counters.record.wrong += 1;
        self.counters.idle_s = 0.0;
        self.news.push(Notification::Missed);
        let is_practice = self.record.mode == Mode::Practice;
        if is_practice {
            self.tell(if is_refused { "refused" } else { "wrong" }, "");
            if prompt < Prompt::Instruction {
                self.counters.has_been_told = false;
            }
        }
        let is_too_many = is_practice && self.counters.record.wrong >= task.max_errors;
        if is_too_many {
            self.take_over("");
        }
        if is_refused {
            self.record.refused += 1;
            self.offer_help(task);
        } else {
            self.make_move(move_id, None, task);
            self.debt += self.moves_to_focus().saturating_sub(moves_before);
        }
        if is_too_many {
            self.do_for_child(MOVE_INTERVAL_S, task);
        }
    }

    /// Moves the task's clocks on, and acts on any that has run out.
    pub(super) fn pass_time(&mut self, dt_s: f32, task: &Task) {
        if self.free_s > 0.0 {
            self.free_s -= dt_s;
            self.progress.forget_moves();
            self.replan(task);
            return;
        }
        let Some(focus) = self.focus() else { return };
        let was_early = self.next_move(task).is_none();
        let help_before = self.help_before_mistakes();
        for &(step, _) in &self.ways {
            self.ages[step] += dt_s;
        }
        self.record.seconds += f64::from(dt_s);
        self.counters.record.seconds += f64::from(dt_s);
        let step = &task.steps[focus];
        let next_move = self.next_move(task);
        let is_childs_turn = step.posture.is_some()
            || next_move.is_some_and(|move_id| !task.scene.moves[move_id].happens_by_itself());
        if is_childs_turn {
            self.counters.idle_s += dt_s;
        }
        let pace = self.pace(task);
        let is_late = step
            .allowed_s
            .is_some_and(|allowed_s| self.counters.record.seconds > f64::from(allowed_s * pace));
        let wait_s = match self.even_wait_s {
            Some(seconds) => seconds * task.slow,
            None => self.wait_s * pace,
        };
        let has_waited = self.counters.idle_s > wait_s;
        if self.record.seconds > self.record.allowed_s {
            self.end(Ending::OutOfTime, task);
        } else if let Some(left_s) = &mut self.counters.max_in_s {
            *left_s -= dt_s;
            if *left_s <= 0.0 && is_childs_turn {
                self.move_for_child(focus, task);
            }
        } else if is_childs_turn && (is_late || has_waited) {
            self.handle_timeout(focus, is_late, task);
        } else if self.help_before_mistakes() > help_before {
            self.repeat(task);
        } else if was_early && next_move.is_some() {
            self.offer_help(task);
        }
    }

    /// The child has done nothing for a whole wait, or `is_late` with the step as a whole.
    fn handle_timeout(&mut self, step: usize, is_late: bool, task: &Task) {
        self.counters.waits += 1;
        self.record.prompts += 1;
        self.news.push(Notification::Missed);
        if !is_late && self.counters.waits < MAX_WAITS {
            self.repeat(task);
            return;
        }
        if task.steps[step].is_automatic || self.progress.closed[step].is_some() {
            self.take_over("");
            self.do_for_child(MOVE_INTERVAL_S, task);
        } else {
            self.take_over(LEFT_UNDONE);
            self.close_without_move(step, task);
        }
    }

    /// Max announces that he is stepping in, and the step no longer counts as the child's. The
    /// script gets `how` as the event's value.
    fn take_over(&mut self, how: &str) {
        self.counters.record.prompt = Prompt::Max;
        self.counters.record.by_child = false;
        self.counters.max_in_s = Some(MOVE_INTERVAL_S);
        self.tell("helping", how);
    }

    /// Has Max begin on the step in so many seconds. A posture takes no move, so it is closed at
    /// once.
    fn do_for_child(&mut self, in_s: f32, task: &Task) {
        match self.focus() {
            Some(step) if task.steps[step].posture.is_some() => self.close_without_move(step, task),
            _ => self.counters.max_in_s = Some(in_s),
        }
    }

    fn move_for_child(&mut self, step: usize, task: &Task) {
        let Some(move_id) = self.next_move(task) else {
            self.close_without_move(step, task);
            return;
        };
        let verb = task.scene.moves[move_id].verb.clone();
        let [expected, assisted] = self.record.max.entry(verb).or_default();
        if task.steps[step].is_by_max || self.record.mode == Mode::Demonstration {
            *expected += 1;
        } else {
            *assisted += 1;
        }
        self.counters.max_in_s = Some(MOVE_INTERVAL_S);
        self.make_move(move_id, self.step_closed_by(move_id, task), task);
    }

    fn close_without_move(&mut self, step: usize, task: &Task) {
        self.progress.closed[step] = Some(None);
        self.close(step, task);
        self.replan(task);
    }
}
