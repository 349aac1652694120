//! Everything that a script can see and steer: the child, Max, the trials and the session.

pub(crate) mod animator;
mod answers;
mod avatar;
pub(crate) mod bubbles;
mod commands;
mod host;
mod journal;
mod mirror;
mod performer;
mod plans;
mod playlist;
mod pointer;
mod pose_predictor;
mod posture_monitor;
mod presence;
mod props;
mod questions;
mod rate_limited;
pub(crate) mod running_world;
mod speech;
mod staging;
mod tasks;
mod therapist;
mod trial;
mod trials;
mod worlds;

use std::time::Duration;

use acta::Value;
use body::{Figure, Motion, NormalisedBody, Normaliser};
use serde::{Deserialize, Serialize};
use world::Chance;

use self::bubbles::Bubbles;
pub(crate) use self::host::Host;
pub use self::host::Move;
use self::journal::Journal;
use self::mirror::Mirror;
use self::performer::{Act, Performer};
use self::plans::RunningPlan;
use self::playlist::Playlist;
use self::posture_monitor::PostureMonitor;
use self::presence::Presence;
use self::props::Props;
use self::running_world::RunningWorld;
pub use self::speech::speaking_time;
pub use self::staging::TrialSnapshot;
pub use self::trial::Ask;
use self::trial::Observation;
use self::trials::Trials;
use crate::output::{Chime, Cue, Event, HintLevel, Outcome, Reason, Shown, TrialRecord};
use crate::{Brief, Input, Package, Photos, Profile, Senses};

/// The state of play, apart from the script's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Play {
    pub journal: Journal,
    pub max: Performer,
    pub trials: Trials,
    pub presence: Presence,
    pub bubbles: Bubbles,
    /// The last session's child is still here, and has not asked to play again.
    pub dismissed: bool,
    pub profile: Profile,
    /// Who the tracker last said the player was.
    player: Option<u32>,
    chance: Chance,
    clock: Duration,
    state: Option<String>,
    watch: PostureMonitor,
    observer: Normaliser,
    motion: Motion,
    mirror: Mirror,
    pub playlist: Playlist,
    hints: HintLevel,
    pub props: Props,
    #[serde(default)]
    pub outing: Option<RunningWorld>,
    #[serde(default)]
    pub brief: Brief,
    #[serde(default)]
    schedule: Option<RunningPlan>,
    /// The script is not waiting for "stop", so Playwall is.
    offers_own_stop: bool,
    /// The session was ended over the script's head, so it must not run on.
    pub has_bowed_out: bool,
    /// How long there has been neither a child nor a session.
    alone_for: Duration,
    last_praise: Option<usize>,
    /// The clock at the last match.
    matched_at: Option<Duration>,
    /// The child and Max at each match, and its trial's serial number.
    album: Vec<(Figure, Figure, u64)>,
}

/// The closing film shows at most this many matches, the latest ones.
const ALBUM_PAGES: usize = 8;

impl Play {
    pub fn new(profile: Profile, seed: u64) -> Self {
        Self {
            journal: Journal::new(profile.name.clone()),
            max: Performer::new(&profile),
            trials: Trials::new(profile.start_level),
            presence: Presence::default(),
            bubbles: Bubbles::default(),
            dismissed: false,
            profile,
            player: None,
            chance: Chance::new(seed),
            clock: Duration::ZERO,
            state: None,
            watch: PostureMonitor::default(),
            observer: Normaliser::default(),
            motion: Motion::default(),
            mirror: Mirror::default(),
            playlist: Playlist::default(),
            hints: HintLevel::default(),
            props: Props::default(),
            outing: None,
            brief: Brief::default(),
            schedule: None,
            offers_own_stop: false,
            has_bowed_out: false,
            alone_for: Duration::ZERO,
            last_praise: None,
            matched_at: None,
            album: Vec::new(),
        }
    }

    /// Play with other settings, which goes on from where this leaves the room and keeps nothing else of it.
    pub fn succeeded_by(&self, profile: Profile, seed: u64) -> Self {
        let mut next = Self::new(profile, seed);
        (next.presence, next.mirror, next.player) =
            (self.presence.clone(), self.mirror.clone(), self.player);
        (next.dismissed, next.clock, next.journal.is_paused) =
            (self.dismissed, self.clock, self.journal.is_paused);
        next
    }

    /// Moves the clocks on, looks at the child and judges the open trial.
    pub fn perceive(&mut self, dt: Duration, senses: &Senses, package: &Package) {
        self.clock += dt;
        self.journal.advance(dt);
        self.trials.is_unsaved &= senses.log_is_behind;
        for input in &senses.inputs {
            if let &Input::Therapist(action) = input {
                self.handle_therapist_action(action, package);
            }
        }
        let is_paused = self.journal.is_paused;
        if is_paused {
            self.max.avatar.advance(dt);
        } else {
            self.max.advance(dt, &mut self.journal);
        }

        let player = senses.people.first().filter(|_| !senses.camera_failed);
        if player.is_some_and(|player| {
            self.player
                .replace(player.id)
                .is_some_and(|id| id != player.id)
        }) {
            if !is_paused {
                self.trials.set_aside(
                    Outcome::Interrupted,
                    Reason::PlayerChanged,
                    &mut self.journal,
                );
            }
            (self.watch, self.observer, self.motion) = Default::default();
        }
        let skeleton = player.map(|player| &player.skeleton);
        let was_in_play = self.presence.is_in_play();
        self.presence.update(dt, skeleton, senses.camera_failed);
        let body = skeleton.and_then(|skeleton| self.observer.see(dt, skeleton));
        let seen = skeleton.zip(body.as_ref());
        self.watch
            .update(dt, body.as_ref(), &package.library, &self.profile);
        self.motion
            .update(dt, seen.map(|(skeleton, body)| (skeleton, body.size())));
        if let Some((skeleton, body)) = seen {
            self.mirror.update(
                dt,
                skeleton,
                body,
                self.profile.seated,
                Duration::from_millis(senses.lag_ms.into()),
            );
        } else if !self.presence.is_here() {
            self.mirror = Mirror::default();
        }
        self.dismissed &= self.presence.is_here();
        let is_alone = !self.presence.is_here() && !self.journal.is_open() && !self.max.is_busy();
        self.alone_for = if is_alone {
            self.alone_for + dt
        } else {
            Duration::ZERO
        };
        self.max.avatar.idle(self.alone_for);
        if is_paused {
            self.alone_for = Duration::ZERO;
            return;
        }

        if was_in_play && !self.presence.is_in_play() {
            let reason = match (senses.camera_failed, self.presence.is_here()) {
                (true, _) => Reason::CameraFailed,
                (_, true) => Reason::TooFar,
                _ => Reason::Left,
            };
            self.trials
                .set_aside(Outcome::Interrupted, reason, &mut self.journal);
        }
        self.judge(dt, body.as_ref(), package);
    }

    /// The session has lasted as long as the child's profile allows.
    pub fn is_overtime(&self) -> bool {
        let longest_s = self.profile.longest_min.map(|minutes| minutes * 60.0);
        self.journal.is_active()
            && longest_s.is_some_and(|longest_s| self.journal.played_s() >= longest_s)
    }

    /// Starts whatever Max can start now.
    pub fn proceed(&mut self) {
        self.max.proceed(&mut self.trials, &mut self.journal);
    }

    /// Opens a log for a new child, who inherits nothing from the last.
    pub fn start_session(&mut self) {
        self.cut_short("restarted");
        self.journal.open();
        if let Some(name) = self.state.clone() {
            self.journal.log(Event::State { name });
        }
        self.trials.clear();
        self.album.clear();
        (self.playlist, self.hints, self.dismissed) = Default::default();
    }

    /// Ends the session. Its log stays open until Max has finished.
    pub fn end_session(&mut self, reason: &str) {
        if self.journal.is_active() {
            self.trials.close(None, &mut self.journal);
            self.abandon_task();
            self.journal.end(reason);
            self.dismissed = self.presence.is_here();
        }
    }

    /// Ends the session on the script's behalf, with a kind word.
    pub fn end_with_farewell(&mut self, reason: &str, package: &Package) {
        self.has_bowed_out = true;
        self.trials.set_aside(
            Outcome::Interrupted,
            Reason::SessionEnded,
            &mut self.journal,
        );
        self.max.stop(&mut self.journal);
        self.max.enqueue(Act::Say(package.words.farewell.clone()));
        self.journal.cue(Cue::StopMusic);
        self.props.clear();
        self.max.avatar.come_to_rest();
        self.end_session(reason);
    }

    /// Logs a mistake in the game, as its `problem` is written, and ends the session kindly.
    pub fn fail(&mut self, problem: &str, mistake: acta::Diagnostic, package: &Package) {
        if !self.journal.is_open() {
            self.start_session();
        }
        let problem = self.journal.without_name(problem);
        self.journal.log(Event::Error {
            message: problem.clone(),
        });
        (self.journal.output.problem, self.journal.output.mistake) = (Some(problem), Some(mistake));
        self.end_with_farewell("script-error", package);
    }

    /// Ends the session, if one is open, and closes its log at once.
    pub fn cut_short(&mut self, reason: &str) {
        if self.journal.is_open() {
            self.trials.set_aside(
                Outcome::Interrupted,
                Reason::SessionEnded,
                &mut self.journal,
            );
            self.end_session(reason);
            self.max.stop(&mut self.journal);
            self.close_log();
        }
    }

    /// Writes the log's last line, and clears the stage.
    pub fn close_log(&mut self) {
        self.journal.close();
        self.journal.cue(Cue::StopMusic);
        self.journal.cue(Cue::DropPhotos);
        (self.outing, self.schedule) = (None, None);
        self.props.clear();
        self.max.avatar.come_to_rest();
    }

    pub fn child_is_present(&self) -> bool {
        self.presence.is_here() && !self.dismissed
    }

    fn judge(&mut self, dt: Duration, body: Option<&NormalisedBody>, package: &Package) {
        let Some(trial) = self.trials.open_mut() else {
            return;
        };
        let posture = package
            .library
            .posture(&trial.ask.posture)
            .filter(|_| trial.ask.shown != Shown::Script);
        let is_doing = posture.is_some_and(|posture| self.watch.get(&posture.name).is_doing());
        let observation = Observation {
            body,
            posture,
            is_doing,
            too_far: self.presence.is_too_far(),
        };
        let is_done = trial.observe(dt, observation, &self.profile);
        let as_logged = |(t, record): &(f64, TrialRecord)| {
            posture.is_some() && record.outcome == Outcome::Matched && self.journal.age_s() >= *t
        };
        if self.trials.logged.front().map_or(is_done, as_logged) {
            self.close_trial(Some(Outcome::Matched));
        }
    }

    fn close_trial(&mut self, outcome: Option<Outcome>) {
        if let Some(trial) = self
            .trials
            .under_way()
            .filter(|_| outcome == Some(Outcome::Matched))
        {
            self.matched_at = Some(self.clock);
            self.journal.cue(Cue::Chime(Chime::Match));
            self.album.push((
                self.mirror.figure(),
                self.max.avatar.scene().figure,
                trial.serial,
            ));
            if self.profile.photos != Photos::No {
                self.journal.cue(Cue::Photo(trial.serial));
            }
            self.album
                .drain(..self.album.len().saturating_sub(ALBUM_PAGES));
        }
        self.trials.close(outcome, &mut self.journal);
        self.props.suggestion = Value::Null;
    }
}
