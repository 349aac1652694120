//! Everything that a script can see and steer.
//!
//! [`Play`] has four parts: the players, the stage, the activity and the lifecycle. Each part has a
//! file, and so has each of the things that it holds. Work that needs several parts at once, such
//! as carrying out a command or ending a session, is a method of `Play` in a file named for that
//! work.

mod activity;
pub(crate) mod animator;
mod answers;
mod avatar;
pub(crate) mod bubbles;
mod commands;
mod from_log;
mod goals;
mod host;
mod journal;
mod lifecycle;
mod lists;
mod long_trials;
mod mimic;
mod performer;
mod plans;
mod player;
pub(crate) mod playfield;
mod playfield_words;
mod playlist;
mod pointer;
mod praise;
mod promises;
mod prompting;
mod props;
mod questions;
mod rate_limited;
mod rounds;
mod running_plan;
mod running_task;
pub(crate) mod running_world;
pub mod saved;
mod sessions;
mod speech;
mod stage;
mod staging;
mod tasks;
mod therapist;
mod time_delay;
mod timekeeping;
mod touching;
mod trial;
mod trials;
mod vocalising;
mod worlds;

use std::time::Duration;

use acta::Value;
use perception::{DeviceStatus, Percepts, PlayerPercept, Request};

use self::activity::Activity;
pub(crate) use self::host::Host;
pub use self::host::Move;
use self::lifecycle::Lifecycle;
pub(crate) use self::lifecycle::ScriptPhase;
pub(crate) use self::player::FIRST;
use self::player::Player;
pub use self::speech::speaking_time;
use self::stage::StageState;
pub use self::staging::TrialSnapshot;
pub(crate) use self::trial::Trial;
pub use self::trial::{Ask, Form};
use crate::output::{Chime, Cue, Event, NoteValue, Outcome, Reason, Shown};
use crate::{Input, Package, Photos, Profile};

/// The state of play, apart from the script's own.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    /// There is always at least one. Today's games have no more.
    pub players: Vec<Player>,
    pub stage: StageState,
    pub activity: Activity,
    pub lifecycle: Lifecycle,
}

impl Play {
    pub fn new(profile: Profile, seed: u64) -> Self {
        Self {
            lifecycle: Lifecycle::new(profile.name.clone()),
            stage: StageState::new(&profile),
            activity: Activity::new(seed),
            players: vec![Player::new(profile)],
        }
    }

    /// A fresh state with other settings. It keeps only who is in the room, the clock and any
    /// pause.
    pub fn succeeded_by(&self, profile: Profile, seed: u64) -> Self {
        let mut next = Self::new(profile, seed);
        for (player, before) in next.players.iter_mut().zip(&self.players) {
            player.percept = before.percept.clone();
            player.dismissed = before.dismissed;
        }
        next.lifecycle.clock = self.lifecycle.clock;
        next.lifecycle.journal.is_paused = self.lifecycle.journal.is_paused;
        next.lifecycle.script = ScriptPhase::Begun;
        next
    }

    /// What the game needs to be told of the player at `place` in the next step.
    pub fn request<'a>(&'a self, place: usize, package: &'a Package) -> Request<'a> {
        self.players[place].request(package, self.activity.world.is_some())
    }

    /// Moves the clocks on, obeys the therapist's keys, and takes in what was made of the child.
    pub fn take_in(&mut self, dt: Duration, percepts: &Percepts, package: &Package) {
        self.lifecycle.advance(dt);
        if !percepts.status.log_is_behind {
            for player in &mut self.players {
                player.trials.is_unsaved = false;
            }
        }
        for input in &percepts.inputs {
            if let &Input::Therapist(action) = input {
                self.handle_therapist_action(action, package);
            }
        }
        let is_paused = self.lifecycle.journal.is_paused;
        if is_paused {
            self.stage.max.avatar.advance(dt);
        } else {
            self.stage.max.advance(dt, &mut self.lifecycle.journal);
        }

        let nobody = PlayerPercept::default();
        let percept = percepts.players.get(FIRST).unwrap_or(&nobody);
        let view_trouble = percepts.status.view_trouble;
        if let Some(trouble) = view_trouble {
            self.players[FIRST].trials.note_view_trouble(trouble);
        }
        if !is_paused && let Some(reason) = self.interruption(percept, percepts.status) {
            match view_trouble {
                // A child who can no longer be seen has not left.
                Some(trouble) => self.set_trial_aside(Outcome::Unscorable, trouble.into()),
                None => self.set_trial_aside(Outcome::Interrupted, reason),
            }
        }
        self.players[FIRST].take_in(dt, percept);
        let room_is_empty = !self.players[FIRST].is_here() && !self.lifecycle.journal.is_open();
        self.stage.count_time_alone(dt, room_is_empty);
        if is_paused {
            self.stage.alone_for = Duration::ZERO;
        } else {
            self.follow_trial(dt, package);
        }
    }

    /// The player whom ACTA's words mean.
    pub fn player(&self) -> &Player {
        &self.players[FIRST]
    }

    /// Starts whatever Max can start now.
    pub fn proceed(&mut self) {
        self.stage
            .max
            .proceed(&mut self.players[FIRST].trials, &mut self.lifecycle.journal);
    }

    /// Whether there is a child who has not yet had their session.
    pub fn child_is_present(&self) -> bool {
        let player = &self.players[FIRST];
        player.is_here() && !player.dismissed
    }

    /// Why a trial cannot go on now that this is the player's `percept`, if it cannot.
    fn interruption(&self, percept: &PlayerPercept, status: DeviceStatus) -> Option<Reason> {
        let player = &self.players[FIRST];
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

    /// Gives the open trial the judge's reading, and closes it once the child has done what it
    /// asks.
    fn follow_trial(&mut self, dt: Duration, package: &Package) {
        let Player {
            trials, percept, ..
        } = &mut self.players[FIRST];
        let Some(trial) = trials.open_mut() else {
            return;
        };
        let steps_before = trial.steps_done();
        trial.observe(dt, percept, &package.library);
        let has_done_a_step = trial.steps_done() > steps_before;
        let is_done = trial.is_done();
        let has_run_out = trial.following.is_over;
        let is_judged = trial.ask.shown != Shown::Script;
        let is_matched = match trials.logged.front() {
            // In a replay the log says when the trial was matched, whatever the judge makes of it
            // now.
            Some((logged_at_s, record)) => {
                is_judged
                    && record.outcome == Outcome::Matched
                    && self.lifecycle.journal.age_s() >= *logged_at_s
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
        self.move_leader();
    }

    /// What Max calls the child.
    fn childs_name<'a>(&'a self, package: &'a Package) -> &'a str {
        let name = self.player().profile.name.as_deref();
        name.unwrap_or(&package.words.guest)
    }

    /// The script's `line` in the language that Max speaks. A sentence that has no translation is
    /// left out, and noted in the log for the therapist. `None` if nothing is left.
    fn spoken_line(&mut self, line: &str, package: &Package) -> Option<String> {
        let spoken = package.spoken_line(line, self.childs_name(package));
        for sentence in spoken.left_out {
            self.log(Event::Note {
                label: "not said, for want of a translation".into(),
                value: NoteValue::Text(sentence),
            });
        }
        Some(spoken.text).filter(|text| !text.is_empty())
    }

    fn log(&mut self, event: Event) {
        self.lifecycle.journal.log(event);
    }

    fn cue(&mut self, cue: Cue) {
        self.lifecycle.journal.cue(cue);
    }

    /// Closes any open trial, opens another, and gives its serial number.
    fn open_trial(&mut self, ask: Ask) -> u64 {
        let trials = &mut self.players[FIRST].trials;
        let serial = trials.open(ask, &mut self.lifecycle.journal);
        self.keep_promise();
        serial
    }

    /// Closes any open trial. The next is a first try, even at the same posture.
    fn move_on(&mut self) {
        self.players[FIRST].trials.promises.begin_stretch();
        self.players[FIRST]
            .trials
            .move_on(&mut self.lifecycle.journal);
    }

    fn close_trial(&mut self, outcome: Option<Outcome>) {
        if let Some(trial) = self.players[FIRST].trials.under_way()
            && outcome.map_or(trial.has_earned_a_match(), |it| it == Outcome::Matched)
        {
            let has_ring = trial.ask.shown != Shown::Script || self.stage.props.ring.is_some();
            self.mark_match(trial.serial, has_ring);
        }
        self.players[FIRST]
            .trials
            .close(outcome, &mut self.lifecycle.journal);
        self.stage.props.suggestion = Value::Null;
    }

    /// Closes the open trial, if there is one, for a cause that lies outside the child.
    fn set_trial_aside(&mut self, outcome: Outcome, reason: Reason) {
        let trials = &mut self.players[FIRST].trials;
        trials.set_aside(outcome, reason, &mut self.lifecycle.journal);
    }

    /// Sounds the chime for a match, and keeps the moment for the closing film.
    fn mark_match(&mut self, serial: u64, has_ring: bool) {
        let player = &mut self.players[FIRST];
        player.matched_at = has_ring.then_some(self.lifecycle.clock);
        self.stage.add_to_album(player.figure(), serial);
        self.chime_for_match();
        if self.player().profile.photos != Photos::No {
            self.lifecycle.journal.cue(Cue::Photo(serial));
        }
    }
}
