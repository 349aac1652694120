//! A game being played, and the step that moves it on.

mod foresight;
mod group;
mod leaving_out;
mod moves;
mod player_view;
mod replay;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use acta::Machine;
use perception::{Pairs, Perceiver, Percepts, PlayerPercept};

pub(crate) use self::player_view::PlayerView;
pub use self::replay::judge_version;
use crate::output::{Logged, Output};
use crate::play::{Ask, Host, Move, Play, ScriptPhase};
use crate::scene::{Bubble, Scene, Target};
use crate::vocabulary::Name;
use crate::{Input, Member, Package, Profile, Senses};

/// A game being played. It reads no clock, file or device: the same seed and senses give the same
/// session.
#[derive(Clone, Debug)]
pub struct Game {
    package: Arc<Package>,
    /// One for each player. They stand between the senses and the rest of the game.
    perceivers: Vec<Perceiver>,
    pairs: Pairs,
    /// `None` while the script is not running: before the first step, and after a mistake in it.
    machine: Option<Machine>,
    play: Play,
    /// What the script has done since the moves were last taken. `None` unless somebody is
    /// watching.
    moves: Option<Vec<Move>>,
    /// In a replay that the script could not follow, the lines of the log that are still to come.
    log_to_follow: Option<VecDeque<Logged>>,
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
pub const LONGEST_STEP: Duration = Duration::from_millis(250);

impl Game {
    /// A game for one that has not yet taken its first step.
    pub fn new(package: Arc<Package>, profile: Profile, seed: u64) -> Self {
        Self::for_group(package, vec![profile.into()], seed)
    }

    /// The same for one to four `members`, in the order of their places. The caller sees to it that
    /// the game is [for so many](Package::players).
    pub fn for_group(package: Arc<Package>, members: Vec<Member>, seed: u64) -> Self {
        let play = Play::new(members, seed);
        let perceivers = vec![Perceiver::default(); play.players.len()];
        Self::of_parts(package, play, perceivers)
    }

    fn of_parts(package: Arc<Package>, play: Play, perceivers: Vec<Perceiver>) -> Self {
        Self {
            package,
            perceivers,
            pairs: Pairs::default(),
            machine: None,
            play,
            moves: None,
            log_to_follow: None,
        }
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
        self.succeeded_by_group(package, vec![profile.into()], seed, invites_anew)
    }

    /// The same for one to four `members`. A group of the same size keeps its places.
    pub fn succeeded_by_group(
        &self,
        package: Arc<Package>,
        members: Vec<Member>,
        seed: u64,
        invites_anew: bool,
    ) -> Self {
        let mut play = self.play.succeeded_by(members, seed);
        if invites_anew {
            play.invite_anew();
        }
        let count = play.players.len();
        let kept = self.play.places_kept_by(count).into_iter();
        let mut perceivers: Vec<_> = kept.map(|it| self.perceivers[it].successor()).collect();
        perceivers.resize_with(count, Perceiver::default);
        Self::of_parts(package, play, perceivers)
    }

    /// Sets what the next session takes from the record of a child who plays alone.
    pub fn brief(&mut self, brief: crate::Brief) {
        self.brief_of(0, brief);
    }

    /// Plays the next `dt`: first [`Game::perceive`], and then [`Game::respond`].
    pub fn step(&mut self, dt: Duration, senses: &Senses) -> Output {
        let percepts = self.perceive(dt, senses);
        self.respond(dt, &percepts)
    }

    /// The first half of a step. It looks at the players, and judges what the game has asked of
    /// them.
    pub fn perceive(&mut self, dt: Duration, senses: &Senses) -> Percepts {
        let dt = dt.min(LONGEST_STEP);
        self.play.group.newcomers = perception::newcomers_along_row(senses);
        let mut players = Vec::new();
        for (place, perceiver) in self.perceivers.iter_mut().enumerate() {
            let request = self.play.request(place, &self.package);
            players.push(perceiver.perceive(dt, senses, place, &request));
        }
        self.perceive_pairs(dt, senses, &mut players);
        Percepts::new(players, senses)
    }

    /// Adds to `percepts` what each two players are doing together, as far as the script asks.
    fn perceive_pairs(&mut self, dt: Duration, senses: &Senses, percepts: &mut [PlayerPercept]) {
        if !self.play.is_group() {
            return;
        }
        if self.package.uses(Name::AreTouching) {
            self.pairs.find_touching(dt, senses, percepts);
        }
        if self.package.uses(Name::AreMatching) {
            let allowances = self
                .play
                .players
                .iter()
                .map(|it| it.profile.allowance(None));
            let players: Vec<_> = self.perceivers.iter().zip(allowances).collect();
            self.pairs.find_matching(dt, senses, &players, percepts);
        }
    }

    /// The second half of a step. It moves the game on, and knows the players only by `percepts`.
    pub fn respond(&mut self, dt: Duration, percepts: &Percepts) -> Output {
        let dt = dt.min(LONGEST_STEP);
        let play = &mut self.play;
        if let Some(lines) = &mut self.log_to_follow {
            return play.step_from_log(dt, percepts, lines, &self.package);
        }
        let script_dt = if play.stage.max.holds_time() {
            Duration::ZERO
        } else {
            dt
        };
        play.lifecycle.rounds.lines = Default::default();
        let try_under_way = play.try_under_way();
        play.take_in(dt, percepts, &self.package);
        if play.lifecycle.journal.is_paused {
            play.stage.props.advance(dt, None);
            return std::mem::take(&mut play.lifecycle.journal.output);
        }
        if play.is_overtime() {
            play.end_with_farewell("time-limit", &self.package);
        }
        let events = match play.take_inputs(dt, &percepts.inputs, &self.package) {
            Ok(events) => events,
            Err(problem) => {
                play.fail_in_world(&problem, &self.package);
                Vec::new()
            }
        };
        if play.lifecycle.script == ScriptPhase::Overruled {
            play.lifecycle.script = ScriptPhase::Begun;
            self.machine = None;
        }
        let mut host = Host {
            play,
            package: &self.package,
            moves: &mut self.moves,
        };
        host.supervise(dt);
        play.follow_delays(&self.package);
        play.keep_own_times(script_dt);
        play.proceed();
        play.begin_round_if_due();
        self.start_script_if_due();
        self.run_script(script_dt, &events);
        self.leave_out_what_has_no_place();
        let awaited_words = self.awaited_words();

        let play = &mut self.play;
        play.end_if_time_is_up(try_under_way);
        play.proceed();
        if play.lifecycle.journal.is_open()
            && !play.lifecycle.journal.is_active()
            && !play.stage.max.is_busy()
        {
            play.close_log();
        }
        play.offer(awaited_words, &self.package);
        play.show_playfield();
        play.stage
            .props
            .advance(dt, play.stage.max.speech.caption());
        std::mem::take(&mut play.lifecycle.journal.output)
    }

    /// Ends the session from outside: an open trial is interrupted, and the log gets its last line.
    pub fn stop(&mut self, reason: &str) -> Output {
        self.play.cut_short(reason);
        if self.is_joining() {
            self.play.stage.max.stop(&mut self.play.lifecycle.journal);
        }
        std::mem::take(&mut self.play.lifecycle.journal.output)
    }

    /// What is on the screen now.
    pub fn scene(&self) -> Scene {
        self.play.scene(&self.package)
    }

    /// What is being asked for now, and at which level. In a group it is what is asked of the first
    /// player who is still trying, or in a replay of the child whose session it is.
    pub fn asking(&self) -> Option<(&Ask, u32)> {
        if let Some(place) = self.replayed_place() {
            return self.asking_of(place);
        }
        (0..self.player_count()).find_map(|place| self.asking_of(place))
    }

    /// The words to listen for, as the child would say them.
    pub fn listening_for(&self) -> Vec<&str> {
        if self.is_paused() {
            return Vec::new();
        }
        let offered = self.play.stage.bubbles.words();
        let answers = offered.map(|word| self.package.spoken_word(word));
        let for_a_break = self.play.word_for_a_break(&self.package);
        answers.chain(for_a_break).collect()
    }

    /// The input that says that `word` has just been heard.
    pub fn hearing(&self, word: String) -> Input {
        if self.max_is_speaking() {
            Input::HeardOverMax(word)
        } else {
            Input::Heard(word)
        }
    }

    /// Whether Max is speaking, in which case whatever is heard may be his own voice.
    pub fn max_is_speaking(&self) -> bool {
        self.play.stage.max.speech.caption().is_some()
    }

    /// Everything that can be chosen now.
    pub(crate) fn choices(&self) -> Choices {
        self.choices_among(self.play.placed_bubbles())
    }

    fn choices_among(&self, bubbles: Vec<Bubble>) -> Choices {
        let play = &self.play;
        let cursor = play
            .activity
            .world
            .as_ref()
            .map(|running| running.pointer.at);
        Choices {
            bubbles,
            targets: play.targets(&self.package),
            suggested: play.suggested(),
            cursor,
        }
    }

    /// The posture that the script's list is at.
    pub(crate) fn current_pose(&self) -> &str {
        self.play.activity.playlist.current().unwrap_or_default()
    }

    /// Whether a trial is open, even if Max has not yet begun to show it.
    pub(crate) fn has_open_trial(&self) -> bool {
        self.play.has_open_trial()
    }

    /// Whether a child is part of the way through a session.
    pub fn is_in_session(&self) -> bool {
        self.play.lifecycle.journal.is_active()
    }

    /// Whether somebody is in front of the camera.
    pub fn sees_somebody(&self) -> bool {
        self.play.sees_somebody()
    }

    /// Whether the therapist has paused play.
    pub fn is_paused(&self) -> bool {
        self.play.lifecycle.journal.is_paused
    }

    /// Seconds since the session began, as the log counts them.
    pub fn session_time_s(&self) -> f64 {
        self.play.lifecycle.journal.age_s()
    }

    /// In a visit, how much of the session's time is left.
    pub fn seconds_left(&self) -> Option<f64> {
        self.play.seconds_left()
    }

    /// The settings in force. A group's are those that hold for all of its players at once.
    pub fn profile(&self) -> &Profile {
        &self.play.group.profile
    }

    /// Whether Max has something left to say or to show.
    pub fn max_is_busy(&self) -> bool {
        self.play.stage.max.is_busy()
    }

    /// The game that is being played.
    pub fn package(&self) -> &Package {
        &self.package
    }

    /// A script starts at the first step. One that has stopped starts afresh for the next child.
    fn start_script_if_due(&mut self) {
        let Self { machine, play, .. } = self;
        if play.group.is_joining {
            return;
        }
        let opens_own_sessions = self.package.uses(Name::StartSession);
        let idle = !play.lifecycle.journal.is_open() && (machine.is_none() || !opens_own_sessions);
        if play.lifecycle.script == ScriptPhase::NotBegun || (idle && play.is_anyone_present()) {
            *machine = Some(Machine::new(&self.package.script));
            play.lifecycle.script = ScriptPhase::Begun;
            if !opens_own_sessions {
                play.start_session();
            }
        }
    }

    /// The words that the script is waiting for.
    fn awaited_words(&self) -> Vec<String> {
        match &self.machine {
            Some(machine) => machine.awaited(&self.package.script, Name::SpeechRecognized as usize),
            None => Vec::new(),
        }
    }

    fn run_script(&mut self, dt: Duration, events: &[(usize, acta::Value)]) {
        self.foresee_help(dt, events);
        self.step_script(dt, events);
        self.play.forget_promises();
    }

    fn step_script(&mut self, dt: Duration, events: &[(usize, acta::Value)]) {
        let Self { machine, play, .. } = self;
        let package = &*self.package;
        let Some(running) = machine else { return };
        let mut host = Host {
            play,
            package,
            moves: &mut self.moves,
        };
        if let Err(mistake) = running.step(&package.script, dt, events, &mut host) {
            *machine = None;
            // The end of a round stops the script just as a mistake does.
            if play.lifecycle.rounds.ended_at_s.is_some() {
                return;
            }
            play.fail(&package.render(&mistake), mistake, package);
            play.lifecycle.script = ScriptPhase::Begun;
        }
    }
}
