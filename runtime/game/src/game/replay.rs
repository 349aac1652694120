//! Saves and restores a game, so that a stored session can be played again.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::Game;
use crate::play::saved::SessionStart;
use crate::{Course, Logged, Package, TrialRecord, TrialSnapshot, content};

/// Raise this with any change to the code that could give the same senses another verdict.
const JUDGE_REVISION: u32 = 2;

/// Names the judge: its code's revision and its built-in postures.
pub fn judge_version() -> &'static str {
    static VERSION: LazyLock<String> =
        LazyLock::new(|| format!("j{JUDGE_REVISION}-{}", &content::postures_hash()[..8]));
    &VERSION
}

impl Game {
    /// All that a replay needs to go on from here. It must be taken just after the step that began
    /// a session, since it leaves out the session's time and what has been seen of a trial.
    pub fn session_start(&self) -> SessionStart {
        let script = self.machine.clone().map(Into::into);
        SessionStart::new(self.play.clone(), self.perceivers.clone(), script)
    }

    /// The same for the recording of a group's player at `place`. It has nothing of the others'
    /// bodies. Their names may still be in its texts.
    pub fn session_start_of(&self, place: usize) -> SessionStart {
        let script = self.machine.clone().map(Into::into);
        let perceivers = self.perceivers.clone();
        SessionStart::of_player(self.play.clone(), perceivers, script, place, &self.package)
    }

    /// In a replay of a group's game, the place of the child whose recording it is.
    pub fn replayed_place(&self) -> Option<usize> {
        self.play.group.replayed
    }

    /// What a group's bodies led to in the last step. It is empty in a game for one.
    pub fn course(&self) -> &Course {
        &self.play.group.course.course
    }

    /// In a replay of a group's game, makes the next step take the recorded `course`.
    pub fn follow_course(&mut self, course: Course) {
        if self.replayed_place().is_some() {
            let count = self.player_count();
            self.play.group.course.follow(course, count);
        }
    }

    /// Goes on from what [`Game::session_start`] gave for the same package. `None` if `start` has
    /// no player, or if its players do not fit their places.
    pub fn from_start(package: Arc<Package>, start: SessionStart) -> Option<Self> {
        let (mut play, perceivers, script) = start.into_parts()?;
        for (place, perceiver) in perceivers.iter().enumerate() {
            let request = play.request(place, &package);
            let percept = perceiver.percept(&request);
            if play.group.replayed.is_some() {
                // A group's start has the percepts themselves, which lack only the figures.
                play.players[place].percept.mirror = percept.mirror;
            } else {
                play.players[place].percept = percept;
            }
        }
        let mut game = Self::of_parts(package, play, perceivers);
        game.machine = script.map(Into::into);
        Some(game)
    }

    /// Stops the script, `at_s` seconds into the session. From then on the game acts out `lines`.
    pub fn follow_log(&mut self, lines: VecDeque<Logged>, at_s: f64) {
        self.machine = None;
        self.play
            .drop_script(Duration::try_from_secs_f64(at_s).unwrap_or_default());
        self.log_to_follow = Some(lines);
    }

    /// Takes away the lines of the log that have not been acted out yet.
    pub fn take_unreached_lines(&mut self) -> VecDeque<Logged> {
        self.log_to_follow
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// Whether [`Game::follow_log`] has been called.
    pub fn is_following_log(&self) -> bool {
        self.log_to_follow.is_some()
    }

    /// Makes each later trial end as it was logged, whatever the judge makes of it. Each record
    /// comes with its time in seconds.
    pub fn force_logged_outcomes(&mut self, logged: impl IntoIterator<Item = (f64, TrialRecord)>) {
        let place = self.replayed_place().unwrap_or(0);
        let trials = &mut self.play.players[place].trials;
        trials.logged = logged
            .into_iter()
            .filter(|(_, record)| record.number >= trials.number())
            .collect();
    }

    /// How the open trial is going, once it has been shown.
    pub fn attempt(&self) -> Option<TrialSnapshot> {
        self.attempt_of(self.replayed_place().unwrap_or(self.play.place()))
    }
}
