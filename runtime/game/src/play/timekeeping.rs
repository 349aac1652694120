//! Makes a session in a visit last as long as its brief says. A script that ends sooner starts
//! again in the same log, and one that is still going is ended kindly.

use super::Play;
use super::lifecycle::ScriptPhase;
use super::performer::Act;
use super::player::Player;
use super::trial::Form;
use crate::output::{Cue, Event, Outcome, Reason, rounded};
use crate::{BREAK, MORE_TIME_S, Package, Prompting};

const FINISHED: &str = "finished";
/// The reasons with which a script says that the child does not want to play on.
const CHILDS_REASONS: [&str; 2] = ["stopped", "left"];
/// A try that is under way when the time is up may take this many seconds more.
const GRACE_S: f64 = 4.0;
/// A script that ends sooner than this has nothing to play, and is not started again.
const SHORTEST_ROUND_S: f64 = 1.0;
/// The stage stays as it is for this long after a round, so that a celebration can be seen.
const BETWEEN_ROUNDS_S: f64 = 1.5;
/// With less time left than this, another round would be cut off before its first try.
const WORTH_A_ROUND_S: f64 = 4.0;

impl Play {
    /// In a visit, how much of the session's time is left.
    pub fn seconds_left(&self) -> Option<f64> {
        Some(rounded(self.seconds_to_end()?.max(0.0)))
    }

    /// The value of `SessionTime`. To a script, each round is a session.
    pub(super) fn round_time_s(&self) -> f64 {
        let began_at_s = self.lifecycle.rounds.began_at_s.unwrap_or(0.0);
        rounded(self.lifecycle.journal.played_s() - began_at_s)
    }

    /// Whether a session with a length is being played.
    pub fn is_timed(&self) -> bool {
        self.length_s().is_some() && self.lifecycle.journal.is_active()
    }

    /// Whether the session would go on, if the script ended it now for `reason`.
    pub fn would_go_on(&self, reason: &str) -> bool {
        self.is_timed()
            && !CHILDS_REASONS.contains(&acta::fold(reason).as_str())
            && self.lifecycle.rounds.declined_after != Some(self.trials_opened())
            && self.players.iter().any(Player::is_in_play)
            && self.round_time_s() >= SHORTEST_ROUND_S
    }

    /// Takes the place of `EndSession`, in a session that is to go on.
    pub(super) fn end_round(&mut self) {
        self.withdraw_unseen_trials();
        self.move_on();
        self.give_up_turns();
        self.carry_help_over();
        self.abandon_task();
        self.take_back_lines();
        self.lifecycle.rounds.ended_at_s = Some(self.lifecycle.journal.played_s());
        self.lifecycle.rounds.is_past_invitation = false;
    }

    /// Has the script start afresh, once the last round has had time to die down.
    pub fn begin_round_if_due(&mut self) {
        let Some(ended_at_s) = self.lifecycle.rounds.ended_at_s else {
            return;
        };
        let now_s = self.lifecycle.journal.played_s();
        if !self.is_timed() || self.stage.max.is_busy() || now_s < ended_at_s + BETWEEN_ROUNDS_S {
            return;
        }
        if self.seconds_left() < Some(WORTH_A_ROUND_S) {
            return;
        }
        self.cue(Cue::StopMusic);
        self.activity.world = None;
        self.activity.plan = None;
        self.stage.clear();
        self.reset_for_script();
        self.lifecycle.rounds.ended_at_s = None;
        self.lifecycle.rounds.began_at_s = Some(now_s);
        self.lifecycle.script = ScriptPhase::NotBegun;
    }

    /// Ends the session if its time is up. `was_under_way` is the serial number of the try that the
    /// child was making as this step began, which they may finish.
    pub fn end_if_time_is_up(&mut self, was_under_way: Option<u64>) {
        let Some(left_s) = self.seconds_to_end().filter(|_| self.is_timed()) else {
            return;
        };
        let is_open = |serial| self.players.iter().any(|it| it.trials.is_open(serial));
        let is_still_trying = was_under_way.is_some_and(is_open);
        if left_s > 0.0 || (is_still_trying && left_s > -GRACE_S) {
            return;
        }
        self.for_each_player(|play| {
            let has_followed = play.player().trials.under_way().is_some_and(|trial| {
                matches!(trial.ask.form, Form::Following { .. }) && trial.has_earned_a_match()
            });
            if has_followed {
                play.close_trial(Some(Outcome::Matched));
            }
        });
        self.take_back_lines();
        self.end_without_goodbye(FINISHED);
    }

    /// Whether the child can ask for a break now.
    pub(super) fn offers_break(&self) -> bool {
        self.players.iter().any(|it| it.brief.offers_break) && self.lifecycle.journal.is_active()
    }

    /// What the child would say to ask for a break, if they can now.
    pub fn word_for_a_break<'a>(&self, package: &'a Package) -> Option<&'a str> {
        let word = package.words.take_a_break.as_str();
        Some(word).filter(|word| self.offers_break() && !word.is_empty())
    }

    /// Ends the session because the child has asked for a break.
    pub(super) fn take_a_break(&mut self) {
        self.stage.max.stop(&mut self.lifecycle.journal);
        self.end_without_goodbye(BREAK);
    }

    pub(super) fn add_time(&mut self) {
        self.lifecycle.rounds.extra_s += MORE_TIME_S;
    }

    pub(super) fn skip_to_end(&mut self) {
        self.lifecycle.rounds.extra_s -= self.seconds_left().unwrap_or(0.0) + GRACE_S;
    }

    /// Unsays what the script has given Max in this step, and drops all that he has queued. A line
    /// that he began earlier is finished, and a word of praise is still given.
    pub fn take_back_lines(&mut self) {
        let journal = &mut self.lifecycle.journal;
        let is_a_line = |cue: &Cue| matches!(cue, Cue::Say { .. });
        if journal.output.cues.iter().any(is_a_line) {
            self.stage.max.stop(journal);
            journal.output.cues.retain(|cue| !is_a_line(cue));
            let events = &mut journal.output.events;
            events.retain(|line| !matches!(line.event, Event::Said { .. }));
        } else {
            self.stage.max.drop_what_is_queued();
        }
        if let Some(praise) = self.lifecycle.rounds.lines.praise.clone() {
            self.stage.max.enqueue(Act::Say(praise));
        }
    }

    /// In a visit, how long the session is to last. In a group it is the shortest of the players'.
    fn length_s(&self) -> Option<f64> {
        let each = self.players.iter().filter_map(|it| it.brief.length_s);
        each.reduce(f64::min)
    }

    fn withdraw_unseen_trials(&mut self) {
        for player in &mut self.players {
            player.trials.withdraw_if_unseen();
        }
    }

    /// Like [`Play::seconds_left`], but below 0 once the time is up.
    fn seconds_to_end(&self) -> Option<f64> {
        let length_s = self.length_s()? + self.lifecycle.rounds.extra_s;
        Some(length_s - self.lifecycle.journal.played_s())
    }

    fn end_without_goodbye(&mut self, reason: &str) {
        self.lifecycle.script = ScriptPhase::Overruled;
        self.withdraw_unseen_trials();
        self.set_all_trials_aside(Outcome::Interrupted, Reason::SessionEnded);
        self.cue(Cue::StopMusic);
        self.end_session(reason);
    }

    /// A task's next round begins with the help that its next session would.
    fn carry_help_over(&mut self) {
        if self.player().profile.prompting != Prompting::LeastToMost {
            return;
        }
        if let Some(running_task) = self.running_task() {
            let help = running_task.supervisor.record().next_help();
            self.player_mut().brief.help = Some(help);
        }
    }
}
