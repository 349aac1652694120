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

use acta::{Diagnostic, Span, Value};
use body::{Figure, Motion, NormalisedBody, Normaliser, Skeleton};
use serde::{Deserialize, Serialize};
use world::{Chance, Problem};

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
use crate::output::{Chime, Cue, Event, HintLevel, Outcome, Reason};
use crate::{Brief, Input, Package, Photos, Profile, Senses};

/// The state of play, apart from the script's own. Recordings store it field by field, so the
/// fields of this type and of all its parts cannot be renamed.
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
    /// The name of the state that the script last entered.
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
    /// No rule of the script is waiting for "stop", so Playwall offers that word itself.
    offers_own_stop: bool,
    /// Playwall ended the session without the script, so the script must not run on.
    pub has_bowed_out: bool,
    /// How long there has been neither a child nor a session.
    alone_for: Duration,
    /// The index of the last word of praise, which is not used twice running.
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

    /// A fresh state with other settings. It keeps only who is in the room, the clock and any
    /// pause.
    pub fn succeeded_by(&self, profile: Profile, seed: u64) -> Self {
        let mut next = Self::new(profile, seed);
        next.presence = self.presence.clone();
        next.mirror = self.mirror.clone();
        next.player = self.player;
        next.dismissed = self.dismissed;
        next.clock = self.clock;
        next.journal.is_paused = self.journal.is_paused;
        next
    }

    /// Moves the clocks on, looks at the child and judges the open trial.
    pub fn perceive(&mut self, dt: Duration, senses: &Senses, package: &Package) {
        self.clock += dt;
        self.journal.advance(dt);
        if !senses.log_is_behind {
            self.trials.is_unsaved = false;
        }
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

        let player = if senses.camera_failed {
            None
        } else {
            senses.people.first()
        };
        if let Some(player) = player {
            self.note_player(player.id);
        }
        let skeleton = player.map(|player| &player.skeleton);
        let was_in_play = self.presence.is_in_play();
        self.presence.update(dt, skeleton, senses.camera_failed);
        let lag = Duration::from_millis(senses.lag_ms.into());
        let body = self.follow_body(dt, skeleton, lag, package);
        if !self.presence.is_here() {
            self.dismissed = false;
        }
        self.count_time_alone(dt);
        if is_paused {
            self.alone_for = Duration::ZERO;
            return;
        }

        if was_in_play && !self.presence.is_in_play() {
            let reason = if senses.camera_failed {
                Reason::CameraFailed
            } else if self.presence.is_here() {
                Reason::TooFar
            } else {
                Reason::Left
            };
            self.trials
                .set_aside(Outcome::Interrupted, reason, &mut self.journal);
        }
        self.judge(dt, body.as_ref(), package);
    }

    /// Whether the session has lasted as long as the child's profile allows.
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
        self.playlist = Playlist::default();
        self.hints = HintLevel::default();
        self.dismissed = false;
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

    /// Logs a mistake in the game, and ends the session kindly. `problem` is the mistake as it is
    /// written for a therapist.
    pub fn fail(&mut self, problem: &str, mistake: Diagnostic, package: &Package) {
        if !self.journal.is_open() {
            self.start_session();
        }
        let problem = self.journal.without_name(problem);
        self.journal.log(Event::Error {
            message: problem.clone(),
        });
        self.journal.output.problem = Some(problem);
        self.journal.output.mistake = Some(mistake);
        self.end_with_farewell("script-error", package);
    }

    /// Takes away a world that has run into a mistake, and then does as [`Play::fail`] does.
    pub fn fail_in_world(&mut self, problem: &Problem, package: &Package) {
        let summary = package.summarise_problem(problem);
        let mistake = Diagnostic::error(Span::default(), summary, &problem.diagnostic.remedy);
        self.abandon_task();
        self.outing = None;
        self.fail(&package.render_in_world(problem), mistake, package);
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
        self.outing = None;
        self.schedule = None;
        self.props.clear();
        self.max.avatar.come_to_rest();
    }

    pub fn child_is_present(&self) -> bool {
        self.presence.is_here() && !self.dismissed
    }

    /// Notes who the player is. If they are somebody new, the last player's trial and measurements
    /// end.
    fn note_player(&mut self, id: u32) {
        let has_changed = self.player.is_some_and(|last| last != id);
        self.player = Some(id);
        if !has_changed {
            return;
        }
        if !self.journal.is_paused {
            self.trials.set_aside(
                Outcome::Interrupted,
                Reason::PlayerChanged,
                &mut self.journal,
            );
        }
        self.watch = PostureMonitor::default();
        self.observer = Normaliser::default();
        self.motion = Motion::default();
    }

    /// Updates all that is measured from the player's skeleton, and returns their normalised body.
    fn follow_body(
        &mut self,
        dt: Duration,
        skeleton: Option<&Skeleton>,
        lag: Duration,
        package: &Package,
    ) -> Option<NormalisedBody> {
        let body = skeleton.and_then(|skeleton| self.observer.see(dt, skeleton));
        self.watch
            .update(dt, body.as_ref(), &package.library, &self.profile);
        if let Some((skeleton, body)) = skeleton.zip(body.as_ref()) {
            self.motion.update(dt, Some((skeleton, body.size())));
            self.mirror
                .update(dt, skeleton, body, self.profile.seated, lag);
        } else {
            self.motion.update(dt, None);
            if !self.presence.is_here() {
                self.mirror = Mirror::default();
            }
        }
        body
    }

    fn count_time_alone(&mut self, dt: Duration) {
        let is_alone = !self.presence.is_here() && !self.journal.is_open() && !self.max.is_busy();
        self.alone_for = if is_alone {
            self.alone_for + dt
        } else {
            Duration::ZERO
        };
        self.max.avatar.idle(self.alone_for);
    }

    fn judge(&mut self, dt: Duration, body: Option<&NormalisedBody>, package: &Package) {
        let Some(trial) = self.trials.open_mut() else {
            return;
        };
        let posture = trial.ask.judged_posture(&package.library);
        let is_doing = posture.is_some_and(|posture| self.watch.get(&posture.name).is_doing());
        let observation = Observation {
            body,
            posture,
            is_doing,
            too_far: self.presence.is_too_far(),
        };
        let is_done = trial.observe(dt, observation, &self.profile);
        let is_matched = match self.trials.logged.front() {
            // In a replay the log says when the trial was matched, whatever the judge makes of it
            // now.
            Some((logged_at_s, record)) => {
                posture.is_some()
                    && record.outcome == Outcome::Matched
                    && self.journal.age_s() >= *logged_at_s
            }
            None => is_done,
        };
        if is_matched {
            self.close_trial(Some(Outcome::Matched));
        }
    }

    fn close_trial(&mut self, outcome: Option<Outcome>) {
        if outcome == Some(Outcome::Matched)
            && let Some(trial) = self.trials.under_way()
        {
            self.mark_match(trial.serial);
        }
        self.trials.close(outcome, &mut self.journal);
        self.props.suggestion = Value::Null;
    }

    /// Sounds the chime for a match, and keeps the moment for the closing film.
    fn mark_match(&mut self, serial: u64) {
        self.matched_at = Some(self.clock);
        self.journal.cue(Cue::Chime(Chime::Match));
        let child = self.mirror.figure();
        let max = self.max.avatar.scene().figure;
        self.album.push((child, max, serial));
        if self.profile.photos != Photos::No {
            self.journal.cue(Cue::Photo(serial));
        }
        let surplus = self.album.len().saturating_sub(ALBUM_PAGES);
        self.album.drain(..surplus);
    }
}
