//! Starts and ends sessions.

use acta::{Diagnostic, Span};
use world::Problem;

use super::Play;
use super::lifecycle::ScriptPhase;
use super::performer::Act;
use super::playlist::Playlist;
use crate::Package;
use crate::output::{Cue, Event, HintLevel, Outcome, Reason};

impl Play {
    /// Whether the session has lasted as long as any player's profile allows.
    pub fn is_overtime(&self) -> bool {
        let longest_s = self.group.profile.longest_min.map(|minutes| minutes * 60.0);
        self.lifecycle.journal.is_active()
            && longest_s.is_some_and(|longest_s| self.lifecycle.journal.played_s() >= longest_s)
    }

    /// Opens a log for a new child, who inherits nothing from the last. A session in a visit keeps
    /// its log to its end.
    pub fn start_session(&mut self) {
        if self.is_timed() {
            self.reset_for_script();
            return;
        }
        self.cut_short("restarted");
        self.lifecycle.journal.open();
        if let Some(name) = self.activity.state_name.clone() {
            self.log(Event::State { name });
        }
        for player in &mut self.players {
            player.trials.clear();
            player.trials.learning = player.brief.learning.clone();
            player.vocalising = Default::default();
            player.waiting = Default::default();
            player.dismissed = false;
        }
        self.stage.album.clear();
        self.lifecycle.rounds.extra_s = 0.0;
        self.lifecycle.rounds.declined_after = None;
        self.reset_for_script();
    }

    /// Puts back what a script expects to find at the start of a session.
    pub(super) fn reset_for_script(&mut self) {
        self.set_all_trials_aside(Outcome::Interrupted, Reason::Overtaken);
        for player in &mut self.players {
            player.trials.forget_latest();
            player.hints = None;
            player.remembered.clear();
        }
        self.give_up_turns();
        self.activity.playlist = Playlist::default();
        self.stage.hints = HintLevel::default();
        self.stage.follow_speed = None;
        self.stage.follow_tempo = None;
    }

    /// Ends the session. Its log stays open until Max has finished.
    pub fn end_session(&mut self, reason: &str) {
        if self.lifecycle.journal.is_active() {
            for player in &mut self.players {
                player.trials.close(None, &mut self.lifecycle.journal);
                player.dismissed = player.is_here();
            }
            self.give_up_turns();
            self.abandon_task();
            self.lifecycle.journal.end(reason);
        }
    }

    /// Ends the session on the script's behalf, with a kind word.
    pub fn end_with_farewell(&mut self, reason: &str, package: &Package) {
        self.lifecycle.script = ScriptPhase::Overruled;
        self.set_all_trials_aside(Outcome::Interrupted, Reason::SessionEnded);
        self.stage.max.stop(&mut self.lifecycle.journal);
        if let Some(farewell) = self.spoken_line(&package.script_words.farewell, package) {
            self.stage.max.enqueue(Act::Say(farewell));
        }
        self.cue(Cue::StopMusic);
        // A trail that the script has hidden stays hidden through the farewell.
        let hidden_trail = self.stage.props.trail.filter(|trail| trail.total == 0);
        self.stage.clear();
        self.stage.props.trail = hidden_trail;
        self.end_session(reason);
    }

    /// Logs a mistake in the game, and ends the session kindly. `problem` is the mistake as it is
    /// written for a therapist.
    pub fn fail(&mut self, problem: &str, mistake: Diagnostic, package: &Package) {
        if !self.lifecycle.journal.is_open() {
            self.start_session();
        }
        let problem = self.lifecycle.journal.without_name(problem);
        self.log(Event::Error {
            message: problem.clone(),
        });
        self.lifecycle.journal.output.problem = Some(problem);
        self.lifecycle.journal.output.mistake = Some(mistake);
        self.end_with_farewell("script-error", package);
    }

    /// Takes away a world that has run into a mistake, and then does as [`Play::fail`] does.
    pub fn fail_in_world(&mut self, problem: &Problem, package: &Package) {
        let summary = package.summarise_problem(problem);
        let mistake = Diagnostic::error(Span::default(), summary, &problem.diagnostic.remedy);
        self.abandon_task();
        self.activity.world = None;
        self.fail(&package.render_in_world(problem), mistake, package);
    }

    /// Ends the session, if one is open, and closes its log at once.
    pub fn cut_short(&mut self, reason: &str) {
        if self.lifecycle.journal.is_open() {
            self.set_all_trials_aside(Outcome::Interrupted, Reason::SessionEnded);
            self.end_session(reason);
            self.stage.max.stop(&mut self.lifecycle.journal);
            self.close_log();
        }
    }

    /// Writes the log's last line, and clears the stage.
    pub fn close_log(&mut self) {
        self.lifecycle.journal.close();
        self.lifecycle.rounds.close();
        self.cue(Cue::StopMusic);
        self.cue(Cue::DropPhotos);
        self.activity.world = None;
        self.activity.plan = None;
        self.stage.clear();
    }
}
