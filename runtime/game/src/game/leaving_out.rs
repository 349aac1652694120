//! Leaves out the parts of a script that this session has no place for: its invitation, and in a
//! visit its closing words.
//!
//! A script marks neither. So when it gives Max something to say, a copy of the game is played a
//! few seconds on, to see what those lines lead to.

use std::time::Duration;

use super::Game;
use crate::output::{Event, NoteValue};
use crate::scene::Icon;
use crate::vocabulary::Name;

/// The copy is played for this many steps of this length, with Max silent.
const STEPS_AHEAD: u32 = 40;
const STEP_AHEAD: Duration = Duration::from_millis(100);

impl Game {
    /// Call this straight after the script's step, before anything that it said has been heard.
    pub(super) fn leave_out_what_has_no_place(&mut self) {
        if let Some(yes) = self.answer_to_unwanted_invitation() {
            self.skip_invitation(yes);
        }
        let has_idle_lines = self.play.lifecycle.rounds.lines.any && self.lines_have_no_place();
        if self.play.group.course.decide(has_idle_lines) {
            self.play.take_back_lines();
        }
    }

    fn skip_invitation(&mut self, yes: String) {
        self.play.take_back_lines();
        let rounds = &mut self.play.lifecycle.rounds;
        rounds.is_past_invitation = true;
        rounds.lines = Default::default();
        if !rounds.is_past_first() {
            self.play.lifecycle.journal.log(Event::Note {
                label: "invitation".into(),
                value: NoteValue::Text("skipped".into()),
            });
        }
        let answer = (Name::SpeechRecognized as usize, yes.as_str().into());
        self.run_script(Duration::ZERO, &[answer]);
    }

    /// Whether the lines of this step are the last before an invitation that will be skipped, or
    /// before an end from which the session will go on.
    fn lines_have_no_place(&self) -> bool {
        if self.machine.is_none() {
            return false;
        }
        let may_invite = self.skips_invitation() && self.package.may_hear_yes();
        let is_waiting_for_child = self.has_open_trial() || !self.awaited_answers().is_empty();
        if is_waiting_for_child || !(may_invite || self.play.would_go_on("")) {
            return false;
        }
        let mut ahead = self.copy_to_play_ahead();
        ahead.play.stage.max.stop(&mut ahead.play.lifecycle.journal);
        ahead.play.lifecycle.rounds.lines = Default::default();
        for _ in 0..STEPS_AHEAD {
            ahead.step_script(STEP_AHEAD, &[]);
            let rounds = &ahead.play.lifecycle.rounds;
            if rounds.lines.any || ahead.has_open_trial() {
                return false;
            }
            if rounds.ended_at_s.is_some() || ahead.answer_to_unwanted_invitation().is_some() {
                return true;
            }
            if !ahead.awaited_answers().is_empty() {
                return false;
            }
        }
        false
    }

    /// The script's word for "yes", if it is waiting at an invitation that is to be skipped.
    fn answer_to_unwanted_invitation(&self) -> Option<String> {
        if !self.skips_invitation() {
            return None;
        }
        let answers = self.awaited_answers();
        let icon = |word: &String| self.package.script_words.icon_of(word);
        let is_yes_or_no = |word: &String| matches!(icon(word), Some(Icon::Yes | Icon::No));
        if !answers.iter().all(is_yes_or_no) {
            return None;
        }
        let mut words = answers.iter();
        words.find(|word| icon(word) == Some(&Icon::Yes)).cloned()
    }

    /// Whether an invitation would be skipped, if the script came to one now.
    fn skips_invitation(&self) -> bool {
        let play = &self.play;
        let journal = &play.lifecycle.journal;
        let rounds = &play.lifecycle.rounds;
        let is_unwanted = !self.profile().invite
            || play.players.iter().any(|it| it.brief.skips_invitation)
            || rounds.is_past_first();
        // Some scripts invite the child first, and then start the session.
        let is_about_to_start = !journal.is_open() && play.is_anyone_present();
        let has_had_a_trial = play.players.iter().any(|it| it.trials.latest().is_some());
        let is_before_trials = journal.is_active() && !has_had_a_trial;
        is_unwanted && !rounds.is_past_invitation && (is_before_trials || is_about_to_start)
    }

    /// The words that the script is waiting for, apart from "stop".
    fn awaited_answers(&self) -> Vec<String> {
        let mut words = self.awaited_words();
        words.retain(|word| !self.package.script_words.is_stop(word));
        words
    }
}
