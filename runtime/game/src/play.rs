//! Everything that a script can see and steer.
//!
//! [`Play`] has five parts: the players, what they have in common as a group, the stage, the
//! activity and the lifecycle. Each part has a file, and so has each of the things that it holds.
//! Work that needs several parts at once, such as carrying out a command or ending a session, is a
//! method of `Play` in a file named for that work.

mod activity;
mod addressing;
pub(crate) mod animator;
mod answers;
mod audience;
mod avatar;
pub(crate) mod bubbles;
mod commands;
mod course;
mod demonstrations;
mod from_log;
mod goals;
mod group;
mod group_words;
mod host;
mod joining;
mod journal;
mod judging;
mod lane;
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
mod pooling;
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
mod turns;
mod vocalising;
mod waiting;
mod worlds;

use std::time::Duration;

use perception::{Percepts, PlayerPercept, Request};

use self::activity::Activity;
pub use self::course::Course;
use self::group::GroupState;
pub(crate) use self::host::Host;
pub use self::host::Move;
use self::lifecycle::Lifecycle;
pub(crate) use self::lifecycle::ScriptPhase;
use self::player::Player;
pub use self::speech::speaking_time;
use self::stage::StageState;
pub use self::staging::TrialSnapshot;
pub(crate) use self::trial::Trial;
pub use self::trial::{Ask, Form};
use crate::output::{Cue, Event, NoteValue};
use crate::{Input, Member, Package, Team};

/// The state of play, apart from the script's own.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    /// From one to four, in the order of their places.
    pub players: Vec<Player>,
    pub group: GroupState,
    pub stage: StageState,
    pub activity: Activity,
    pub lifecycle: Lifecycle,
}

impl Play {
    /// Without `members`, a guest plays. There is no place for more than four.
    pub fn new(mut members: Vec<Member>, seed: u64) -> Self {
        let count = members.len().clamp(1, Team::ALL.len());
        members.resize_with(count, Member::default);
        let mut players = Vec::new();
        for (place, member) in members.into_iter().enumerate() {
            let mut player = Player::new(member.profile);
            player.brief = member.brief;
            player.is_partner = member.is_partner;
            player.trials.owner = (count > 1).then_some(place);
            players.push(player);
        }
        let mut group = GroupState::new(&players);
        group.is_joining = count > 1;
        Self {
            lifecycle: Lifecycle::new(&players),
            stage: StageState::new(&group.profile),
            activity: Activity::new(seed),
            group,
            players,
        }
    }

    /// A fresh state with other settings. It keeps only who is in the room, the clock and any
    /// pause.
    pub fn succeeded_by(&self, members: Vec<Member>, seed: u64) -> Self {
        let mut next = Self::new(members, seed);
        let kept = self.places_kept_by(next.players.len());
        for (player, &place) in next.players.iter_mut().zip(&kept) {
            player.percept = self.players[place].percept.clone();
            player.dismissed = self.players[place].dismissed;
        }
        if next.players.len() == self.players.len() {
            next.group.is_joining = self.group.is_joining;
        }
        next.lifecycle.clock = self.lifecycle.clock;
        next.lifecycle.journal.is_paused = self.lifecycle.journal.is_paused;
        next.lifecycle.script = ScriptPhase::Begun;
        next
    }

    /// The places of those who are taken to play on, in a game for `count` that follows this one. A
    /// group of another size joins afresh.
    pub fn places_kept_by(&self, count: usize) -> Vec<usize> {
        if count == self.players.len() {
            (0..count).collect()
        } else if count == 1 {
            vec![self.players.iter().position(Player::is_here).unwrap_or(0)]
        } else {
            Vec::new()
        }
    }

    /// What the game needs to be told of the player at `place` in the next step.
    pub fn request<'a>(&'a self, place: usize, package: &'a Package) -> Request<'a> {
        let own_turn = self.group.turn.filter(|&turn| turn == place);
        let max_sits = self.audience_in(own_turn).profile.seated;
        self.players[place].request(package, self.activity.world.is_some(), max_sits)
    }

    /// Moves the clocks on, obeys the therapist's keys, and takes in what was made of the players.
    pub fn take_in(&mut self, dt: Duration, percepts: &Percepts, package: &Package) {
        self.lifecycle.advance(dt);
        if self.is_group() {
            self.group.course.begin_step(package);
        }
        if !percepts.status.log_is_behind {
            for player in &mut self.players {
                player.trials.is_unsaved = false;
            }
        }
        for input in &percepts.inputs {
            match *input {
                Input::Therapist(action) => self.handle_therapist_action(action, None, package),
                Input::TherapistFor(place, action) if place < self.players.len() => {
                    self.handle_therapist_action(action, Some(place), package)
                }
                _ => {}
            }
        }
        let is_paused = self.lifecycle.journal.is_paused;
        if is_paused {
            self.stage.max.avatar.advance(dt);
        } else {
            self.stage.max.advance(dt, &mut self.lifecycle.journal);
        }

        let nobody = PlayerPercept::default();
        self.for_each_player(|play| {
            let percept = percepts.players.get(play.place()).unwrap_or(&nobody);
            play.take_in_player(dt, percept, percepts.status);
        });
        self.follow_joining(package);
        let room_is_empty = !self.sees_somebody() && !self.lifecycle.journal.is_open();
        self.stage.count_time_alone(dt, room_is_empty);
        if is_paused {
            self.stage.alone_for = Duration::ZERO;
        } else {
            self.for_each_player(|play| play.follow_trial(dt, package));
            self.move_leader();
        }
    }

    /// Starts whatever Max can start now.
    pub fn proceed(&mut self) {
        self.stage
            .max
            .proceed(&mut self.players, &mut self.lifecycle.journal);
    }

    /// The script's `line` in the language that Max speaks. A sentence that has no translation is
    /// left out, and noted in the log for the therapist. `None` if nothing is left.
    fn spoken_line(&mut self, line: &str, package: &Package) -> Option<String> {
        let places = 0..self.players.len();
        let mut names: Vec<String> = places.map(|it| self.name_of(it, package)).collect();
        names.push(self.childs_name(package));
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let spoken = package.spoken_line(line, &names);
        for sentence in spoken.left_out {
            self.log(Event::Note {
                label: "not said, for want of a translation".into(),
                value: NoteValue::Text(sentence),
            });
        }
        Some(spoken.text).filter(|text| !text.is_empty())
    }

    /// Logs `event` for every player.
    fn log(&mut self, event: Event) {
        self.lifecycle.journal.log(event);
    }

    fn cue(&mut self, cue: Cue) {
        self.lifecycle.journal.cue(cue);
    }
}
