//! Opens, follows and closes the players' trials.
//!
//! Each player has a trial of their own. Those that one command opens share a serial number, by
//! which Max knows whom he is showing.

use std::time::Duration;

use acta::Value;
use body::Posture;
use perception::{DeviceStatus, PlayerPercept};

use super::Play;
use super::trial::{Ask, Trial};
use crate::output::{Chime, Cue, Outcome, Reason, Shown};
use crate::{Package, Photos};

/// A group's outcome is the first of these that any player has. So a player who has missed, left or
/// could not be seen does not hold up the others.
const OUTCOMES_OF_GROUP: [Outcome; 5] = [
    Outcome::Matched,
    Outcome::Missed,
    Outcome::Unscorable,
    Outcome::Skipped,
    Outcome::Interrupted,
];

impl Play {
    /// The value of `TrialOutcome`. A whole group has none until all of its trials have closed.
    pub(super) fn trial_outcome(&self) -> Option<Outcome> {
        if self.meant().is_some() {
            return self.player().trials.latest()?.outcome;
        }
        let latest = self.players.iter().filter_map(|it| it.trials.latest());
        let outcomes: Vec<Outcome> = latest.map(|trial| trial.outcome).collect::<Option<_>>()?;
        OUTCOMES_OF_GROUP
            .into_iter()
            .find(|outcome| outcomes.contains(outcome))
    }

    /// The serial number of the latest trial that has been opened for anybody.
    pub(super) fn trials_opened(&self) -> u64 {
        let each = self.players.iter().map(|player| player.trials.opened);
        each.max().unwrap_or(0)
    }

    /// The serial number of the latest trial that anybody has been shown and is still making.
    pub fn try_under_way(&self) -> Option<u64> {
        let under_way = self.players.iter().filter_map(|it| it.trials.under_way());
        under_way.map(|trial| trial.serial).max()
    }

    /// Opens a trial for each player who is addressed, in place of any that they have open. Gives
    /// the trials' serial number.
    pub(super) fn open_trial(&mut self, ask: Ask) -> u64 {
        self.open_each(|play| {
            let place = play.place();
            let journal = &mut play.lifecycle.journal;
            play.players[place].trials.open(ask.clone(), journal);
        })
    }

    /// Carries out `BeginTrial`.
    pub(super) fn begin_question(
        &mut self,
        label: &str,
        question: Option<&Value>,
        counts_tries: bool,
    ) {
        self.open_each(|play| {
            let place = play.place();
            play.stage.props.rings[place] = None;
            let journal = &mut play.lifecycle.journal;
            let trials = &mut play.players[place].trials;
            trials.open_question(label, question, counts_tries, journal);
        });
    }

    /// Carries out `EndTrial`.
    pub(super) fn end_question(&mut self, outcome: Option<Outcome>, is_approximate: bool) {
        self.interrupt_absent();
        self.for_each_addressed(|play| {
            if let Some(trial) = play.player_mut().trials.open_mut() {
                trial.is_approximate = is_approximate;
                trial.is_ended_by_script = true;
            }
            play.close_trial(outcome);
        });
    }

    /// Carries out `FillRing`. Each second adds `per_second` of the whole.
    pub(super) fn fill_rings(&mut self, per_second: f32) {
        for place in self.addressed() {
            self.stage.props.rings[place] = Some((0.0, per_second));
        }
    }

    /// Closes every open trial. Each player's next is a first try, even at the same posture.
    pub(super) fn move_on(&mut self) {
        for player in &mut self.players {
            player.trials.promises.begin_stretch();
            player.trials.move_on(&mut self.lifecycle.journal);
        }
    }

    /// Closes the open trial of the one player who is meant.
    pub(super) fn close_trial(&mut self, outcome: Option<Outcome>) {
        let place = self.place();
        let trials = &self.players[place].trials;
        if let Some(trial) = trials.under_way()
            && outcome.map_or(trial.has_earned_a_match(), |it| it == Outcome::Matched)
            && !trials.is_in_doubt()
        {
            let is_judged = trial.ask.shown != Shown::Script;
            let has_ring = is_judged || self.stage.props.rings[place].is_some();
            self.mark_match(trial.serial, has_ring);
        }
        let journal = &mut self.lifecycle.journal;
        self.players[place].trials.close(outcome, journal);
        if !self.has_open_trial() {
            self.stage.props.suggestion = Value::Null;
        }
    }

    /// Whether anybody's trial is open, even if Max has not yet begun to show it.
    pub fn has_open_trial(&self) -> bool {
        self.players.iter().any(|player| player.trials.has_open())
    }

    /// Closes the open trial of the one player who is meant, for a cause that lies outside them.
    pub(super) fn set_trial_aside(&mut self, outcome: Outcome, reason: Reason) {
        let place = self.place();
        let trials = &mut self.players[place].trials;
        trials.set_aside(outcome, reason, &mut self.lifecycle.journal);
    }

    /// Does the same for every player.
    pub(super) fn set_all_trials_aside(&mut self, outcome: Outcome, reason: Reason) {
        self.for_each_player(|play| play.set_trial_aside(outcome, reason));
    }

    /// Logs a trial at `postures` that a profile rules out, for each player who is addressed.
    pub(super) fn skip_for_profile(&mut self, ask: Ask, postures: &[&Posture]) {
        let side = ask.own_side();
        self.open_trial(ask);
        self.for_each_addressed(|play| {
            let alone = play.audience_in(Some(play.place()));
            let can_do = |it: &&Posture| alone.suits(it) && alone.can_lead_with(it, side);
            let reason = if play.is_group() && postures.iter().any(can_do) {
                Reason::OtherPlayer
            } else {
                Reason::Profile
            };
            play.set_trial_aside(Outcome::Skipped, reason);
        });
    }

    /// Takes in the `percept` of the one player who is meant, and sets their trial aside if it
    /// cannot go on.
    pub(super) fn take_in_player(
        &mut self,
        dt: Duration,
        percept: &PlayerPercept,
        status: DeviceStatus,
    ) {
        if let Some(trouble) = status.view_trouble {
            self.player_mut().trials.note_view_trouble(trouble);
        }
        let is_paused = self.lifecycle.journal.is_paused;
        if !is_paused && let Some(reason) = self.interruption(percept, status) {
            match status.view_trouble {
                // A child who can no longer be seen has not left.
                Some(trouble) => self.set_trial_aside(Outcome::Unscorable, trouble.into()),
                None => self.set_trial_aside(Outcome::Interrupted, reason),
            }
        }
        let had_spot = self.player().has_spot();
        self.player_mut().take_in(dt, percept);
        if self.is_group() && !had_spot && self.player().has_spot() {
            self.welcome();
        }
    }

    /// Gives the judge's reading to the open trial of the one player who is meant, and closes it
    /// once they have done what it asks.
    pub(super) fn follow_trial(&mut self, dt: Duration, package: &Package) {
        let now_s = self.lifecycle.journal.age_s();
        let player = self.player_mut();
        let Some(trial) = player.trials.open_mut() else {
            return;
        };
        let steps_before = trial.steps_done();
        trial.observe(dt, &player.percept, &package.library);
        let has_done_a_step = trial.steps_done() > steps_before;
        let is_done = trial.is_done();
        let has_run_out = trial.following.is_over;
        let is_judged = trial.ask.shown != Shown::Script;
        let is_matched = match player.trials.logged.front() {
            // In a replay the log says when the trial was matched, whatever the judge makes of it
            // now.
            Some((logged_at_s, record)) => {
                is_judged && record.outcome == Outcome::Matched && now_s >= *logged_at_s
            }
            None => is_done,
        };
        if is_matched {
            self.close_trial(Some(Outcome::Matched));
        } else if has_run_out {
            self.close_trial(None);
        } else if has_done_a_step {
            self.cue(Cue::Chime(Chime::Select));
        }
    }

    /// On everyone's turn the script waits for the player who has the most time. This closes the
    /// try of any other once their own time is up. `dt` is what the script's `Time` gains.
    pub fn keep_own_times(&mut self, dt: Duration) {
        if self.meant().is_some() {
            return;
        }
        let longest_s = self.wait_time_s();
        self.for_each_addressed(|play| {
            let own_s = play.wait_time_s();
            let open = play.player_mut().trials.open_mut();
            let unanswered = open.and_then(|trial| trial.count_time_unanswered(dt));
            if own_s < longest_s && unanswered.is_some_and(|it| it.as_secs_f64() > own_s) {
                play.close_trial(None);
            }
        });
    }

    /// Changes every open trial with this `serial` number.
    pub(super) fn change_trials(&mut self, serial: u64, mut change: impl FnMut(&mut Trial)) {
        for player in &mut self.players {
            if let Some(trial) = player.trials.open_mut().filter(|it| it.serial == serial) {
                change(trial);
            }
        }
    }

    /// Has `open` open a trial for each player who is addressed, and gives their serial number.
    fn open_each(&mut self, mut open: impl FnMut(&mut Self)) -> u64 {
        self.interrupt_absent();
        // The last try of a player who is away says nothing of how the group's next one goes.
        for place in self.absent() {
            self.players[place].trials.forget_latest();
        }
        let opened = self.trials_opened();
        self.for_each_addressed(|play| {
            play.player_mut().trials.opened = opened;
            open(play);
            play.keep_promise();
        });
        opened + 1
    }

    /// The places of those who would be meant as part of a whole group, if they were not away.
    fn absent(&self) -> Vec<usize> {
        let addressed = self.addressed();
        let places = self.meant_or_all();
        places.filter(|place| !addressed.contains(place)).collect()
    }

    /// Closes their open trials, which would keep the group's `TrialOutcome` null.
    fn interrupt_absent(&mut self) {
        for place in self.absent() {
            self.with_player(place, |play| {
                play.set_trial_aside(Outcome::Interrupted, Reason::Left)
            });
        }
    }

    /// Why a trial cannot go on now that this is the player's `percept`, if it cannot.
    fn interruption(&self, percept: &PlayerPercept, status: DeviceStatus) -> Option<Reason> {
        let player = self.player();
        if player.is_replaced_in(percept) {
            return Some(Reason::PlayerChanged);
        }
        if !player.is_in_play() || percept.presence.is_in_play() {
            return None;
        }
        Some(if status.camera_failed {
            Reason::CameraFailed
        } else if percept.presence.is_here {
            Reason::TooFar
        } else {
            Reason::Left
        })
    }

    /// Sounds the chime for a match, and keeps the moment for the closing film.
    fn mark_match(&mut self, serial: u64, has_ring: bool) {
        let place = self.place();
        let player = &mut self.players[place];
        player.matched_at = has_ring.then_some(self.lifecycle.clock);
        self.stage.add_to_album(place, player.figure(), serial);
        self.chime_for_match();
        // A target that has been touched has a burst of its own.
        if has_ring {
            self.cheer();
        }
        if self.group.profile.photos != Photos::No {
            self.cue(Cue::Photo(serial));
        }
    }
}
