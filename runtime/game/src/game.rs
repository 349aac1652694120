//! A game being played, and the step that moves it on.

mod moves;
mod replay;

use std::sync::Arc;
use std::time::Duration;

use acta::Machine;
use serde::{Deserialize, Serialize};

pub use self::replay::judge_version;
use crate::output::Output;
use crate::play::{Ask, Host, Move, Play};
use crate::scene::{Bubble, Scene, Target};
use crate::vocabulary::Name;
use crate::{Package, Profile, Senses};

/// A game being played. It reads no clock, file or device: the same seed and senses give the same
/// session.
#[derive(Clone, Debug)]
pub struct Game {
    package: Arc<Package>,
    state: GameState,
    /// What the script has done since the moves were last taken. `None` unless somebody is
    /// watching.
    moves: Option<Vec<Move>>,
}

/// All that changes during play.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameState {
    /// `None` while the script is not running: before the first step, and after a mistake in it.
    machine: Option<Machine>,
    play: Play,
    /// The script has been started at least once.
    has_begun: bool,
}

/// What a simulated child sees to choose from.
pub(crate) struct Choices {
    pub bubbles: Vec<Bubble>,
    pub targets: Vec<Target>,
    /// The name of the bubble or target that the script has suggested.
    pub suggested: Option<String>,
    /// `None` outside a world. In a world, the place of the child's hand if it is raised.
    pub cursor: Option<Option<glam::Vec2>>,
}

/// A longer step means that the computer froze. It is cut to this, so that the child loses no time.
const LONGEST_STEP: Duration = Duration::from_millis(250);

impl Game {
    /// A game that has not yet taken its first step.
    pub fn new(package: Arc<Package>, profile: Profile, seed: u64) -> Self {
        let state = GameState {
            machine: None,
            play: Play::new(profile, seed),
            has_begun: false,
        };
        Self::resume(package, state)
    }

    /// The game that takes over on the same screen, and waits for a child. Whoever has just
    /// finished playing is not asked again, unless `invites_anew`.
    pub fn succeeded_by(
        &self,
        package: Arc<Package>,
        profile: Profile,
        seed: u64,
        invites_anew: bool,
    ) -> Self {
        let mut play = self.state.play.succeeded_by(profile, seed);
        if invites_anew {
            play.dismissed = false;
        }
        let state = GameState {
            machine: None,
            play,
            has_begun: true,
        };
        Self::resume(package, state)
    }

    /// Sets what the next session takes from the child's record.
    pub fn brief(&mut self, brief: crate::Brief) {
        self.state.play.brief = brief;
    }

    /// Goes on from a state that [`Game::state`] gave for the same package.
    pub fn resume(package: Arc<Package>, state: GameState) -> Self {
        Self {
            package,
            state,
            moves: None,
        }
    }

    /// Plays the next `dt`.
    pub fn step(&mut self, dt: Duration, senses: &Senses) -> Output {
        let dt = dt.min(LONGEST_STEP);
        let play = &mut self.state.play;
        let script_dt = if play.max.holds_time() {
            Duration::ZERO
        } else {
            dt
        };
        play.perceive(dt, senses, &self.package);
        if play.journal.is_paused {
            play.props.advance(dt, None);
            return std::mem::take(&mut play.journal.output);
        }
        if play.is_overtime() {
            play.end_with_farewell("time-limit", &self.package);
        }
        let events = match play.take_inputs(dt, &senses.inputs, &self.package) {
            Ok(events) => events,
            Err(problem) => {
                play.fail_in_world(&problem, &self.package);
                Vec::new()
            }
        };
        if std::mem::take(&mut play.has_bowed_out) {
            self.state.machine = None;
        }
        let mut host = Host {
            play,
            package: &self.package,
            moves: &mut self.moves,
        };
        host.supervise(dt);
        play.proceed();
        self.start_script_if_due();
        self.run_script(script_dt, &events);

        let GameState { machine, play, .. } = &mut self.state;
        play.proceed();
        if play.journal.is_open() && !play.journal.is_active() && !play.max.is_busy() {
            play.close_log();
        }
        let awaited_words = match machine {
            Some(machine) => machine.awaited(&self.package.script, Name::SpeechRecognized as usize),
            None => Vec::new(),
        };
        play.offer(awaited_words, &self.package);
        play.props.advance(dt, play.max.speech.caption());
        std::mem::take(&mut play.journal.output)
    }

    /// Ends the session from outside: an open trial is interrupted, and the log gets its last line.
    pub fn stop(&mut self, reason: &str) -> Output {
        self.state.play.cut_short(reason);
        std::mem::take(&mut self.state.play.journal.output)
    }

    /// What is on the screen now.
    pub fn scene(&self) -> Scene {
        self.state.play.scene(&self.package)
    }

    /// What the child is being asked for now, and at which level.
    pub fn asking(&self) -> Option<(&Ask, u32)> {
        let trial = self.state.play.trials.under_way()?;
        Some((&trial.ask, trial.level))
    }

    /// The words to listen for.
    pub fn listening_for(&self) -> Vec<&str> {
        if self.is_paused() {
            return Vec::new();
        }
        self.state.play.bubbles.words().collect()
    }

    /// Whether Max is speaking, in which case whatever is heard may be his own voice.
    pub fn max_is_speaking(&self) -> bool {
        self.state.play.max.speech.caption().is_some()
    }

    /// The posture or movement that Max is doing without asking for it.
    pub(crate) fn max_is_doing(&self) -> Option<&str> {
        self.state.play.max.avatar.doing()
    }

    pub(crate) fn has_music(&self) -> bool {
        self.state.play.props.music.is_some()
    }

    /// Everything that can be chosen now.
    pub(crate) fn choices(&self) -> Choices {
        let play = &self.state.play;
        let cursor = play.outing.as_ref().map(|running| running.pointer.at);
        Choices {
            bubbles: play.placed_bubbles(),
            targets: play.targets(&self.package),
            suggested: play.suggested(),
            cursor,
        }
    }

    /// The posture that the script's list is at.
    pub(crate) fn current_pose(&self) -> &str {
        self.state.play.playlist.current().unwrap_or_default()
    }

    /// Whether a trial is open, even if Max has not yet begun to show it.
    pub(crate) fn has_open_trial(&self) -> bool {
        let latest = self.state.play.trials.latest();
        latest.is_some_and(|trial| trial.outcome.is_none())
    }

    /// Whether a child is part of the way through a session.
    pub fn is_in_session(&self) -> bool {
        self.state.play.journal.is_active()
    }

    /// Whether somebody is in front of the camera.
    pub fn sees_somebody(&self) -> bool {
        self.state.play.presence.is_here()
    }

    /// Whether the therapist has paused play.
    pub fn is_paused(&self) -> bool {
        self.state.play.journal.is_paused
    }

    /// Seconds since the session began, as the log counts them.
    pub fn session_time_s(&self) -> f64 {
        self.state.play.journal.age_s()
    }

    /// The settings in force.
    pub fn profile(&self) -> &Profile {
        &self.state.play.profile
    }

    /// Whether Max has something left to say or to show.
    pub fn max_is_busy(&self) -> bool {
        self.state.play.max.is_busy()
    }

    /// The game that is being played.
    pub fn package(&self) -> &Package {
        &self.package
    }

    /// All that would be needed to go on from here.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// A script starts at the first step. One that has stopped starts afresh for the next child.
    fn start_script_if_due(&mut self) {
        let GameState {
            machine,
            play,
            has_begun,
        } = &mut self.state;
        let opens_own_sessions = self.package.uses(Name::StartSession);
        let idle = !play.journal.is_open() && (machine.is_none() || !opens_own_sessions);
        if !*has_begun || (idle && play.child_is_present()) {
            *machine = Some(Machine::new(&self.package.script));
            *has_begun = true;
            if !opens_own_sessions {
                play.start_session();
            }
        }
    }

    fn run_script(&mut self, dt: Duration, events: &[(usize, acta::Value)]) {
        let GameState { machine, play, .. } = &mut self.state;
        let package = &*self.package;
        let Some(running) = machine else { return };
        let mut host = Host {
            play,
            package,
            moves: &mut self.moves,
        };
        if let Err(mistake) = running.step(&package.script, dt, events, &mut host) {
            *machine = None;
            play.fail(&package.render(&mistake), mistake, package);
            play.has_bowed_out = false;
        }
    }
}
