//! A game being played in the page: by simulated children, in front of the webcam, from a proof's
//! story, or from a clinic's recording.

mod players;
mod transcript;

use std::sync::Arc;
use std::time::Duration;

use game::scene::Scene;
use game::{Game, Instruction, Output, Package, Profile, Proof, Rehearsal, Senses, Story, Temper};
use pack::Playback;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::players::{PlayerChoice, PlayerState};
use self::transcript::{Happening, Sound, Transcript};

/// Who plays the game when the page starts it.
#[derive(Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum StartOptions {
    Child {
        temper: Temper,
        seated: bool,
        seed: u64,
    },
    /// Whoever is in front of the webcam.
    Webcam {
        seated: bool,
        seed: u64,
    },
    /// Several players, from the screen's left. The one at the place `webcam` is whoever is in front
    /// of the webcam.
    Group {
        players: Vec<PlayerChoice>,
        webcam: Option<usize>,
        seed: u64,
    },
    Story(Story),
    /// An able child, with this plan.
    Planned(game::plan::Plan),
}

/// How things stand, and what has happened since the last frame.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    caption: Option<String>,
    badge: Option<String>,
    /// The words of the bubbles.
    words: Vec<String>,
    has_world: bool,
    /// The seconds since play began.
    clock: f64,
    state: Option<String>,
    /// The script's `Time`, in seconds.
    time: f64,
    /// The script's `Count`.
    count: u64,
    /// Each variable's name, and its value as a script would write it.
    variables: Vec<(String, String)>,
    /// Each posture or movement that the script is counting, and how often it has been done.
    repetitions: Vec<(String, u32)>,
    /// The posture that Max is asking for, and the level of help.
    asking: Option<(String, u32)>,
    /// One for each player of a group.
    players: Vec<PlayerState>,
    /// The keys that the script is waiting for.
    keys: Vec<String>,
    language: String,
    is_in_session: bool,
    is_over: bool,
    happenings: Vec<Happening>,
    sounds: Vec<Sound>,
}

pub struct Stage {
    playthrough: Playthrough,
    transcript: Transcript,
    /// The time up to which the page has asked for play. Play goes in whole steps, so it may pass
    /// this a little.
    due: Duration,
}

enum Playthrough {
    Live(Rehearsal),
    /// Play in front of the webcam, with what the newest frame showed, and that player's place.
    Webcam(Rehearsal, Senses, usize),
    /// A proof's story, with the number of steps that have been played.
    Story(Rehearsal, Box<Story>, u32),
    Session(Playback),
}

const STEP: Duration = Duration::from_nanos(1_000_000_000 / 30);

impl Stage {
    pub fn new(how: StartOptions, package: Arc<Package>) -> Result<Self, String> {
        let playthrough = match how {
            StartOptions::Story(story) => {
                Playthrough::Story(story.begin(package), Box::new(story), 0)
            }
            StartOptions::Planned(plan) => {
                let mut rehearsal =
                    Rehearsal::new(package, Profile::default(), Temper::Able, plan.seed);
                rehearsal.game.brief(game::Brief {
                    plan: Some(plan),
                    ..Default::default()
                });
                Playthrough::Live(rehearsal)
            }
            StartOptions::Child {
                temper,
                seated,
                seed,
            } => Playthrough::Live(Rehearsal::new(package, guest(seated), temper, seed)),
            StartOptions::Webcam { seated, seed } => {
                let rehearsal = Rehearsal::new(package, guest(seated), Temper::Silent, seed);
                Playthrough::Webcam(rehearsal, Senses::default(), 0)
            }
            StartOptions::Group {
                players,
                webcam,
                seed,
            } => {
                let members = players::members(&players, &package)?;
                let rehearsal = Rehearsal::for_group(package, members, seed);
                match webcam {
                    None => Playthrough::Live(rehearsal),
                    Some(place) if place < players.len() => {
                        Playthrough::Webcam(rehearsal, Senses::default(), place)
                    }
                    Some(_) => {
                        return Err(
                            "the webcam is not one of the players; choose which one it is".into(),
                        );
                    }
                }
            }
        };
        Ok(Self::of(playthrough))
    }

    pub fn watching(mut playback: Playback) -> Self {
        playback.game.note_moves();
        Self::of(Playthrough::Session(playback))
    }

    fn of(mut playthrough: Playthrough) -> Self {
        Self {
            transcript: Transcript::new(playthrough.game().package().source()),
            playthrough,
            due: Duration::ZERO,
        }
    }

    pub fn act(&mut self, instruction: &Instruction) {
        if let Playthrough::Live(rehearsal) | Playthrough::Webcam(rehearsal, ..) =
            &mut self.playthrough
        {
            rehearsal.act(instruction);
            self.transcript.instruction(instruction, &rehearsal.game);
        }
    }

    /// Takes in the webcam's newest frame. As on the wall, each step sees it until another comes.
    pub fn sense(&mut self, newest: Senses) {
        if let Playthrough::Webcam(_, senses, _) = &mut self.playthrough {
            *senses = newest;
        }
    }

    /// Plays for `ms` milliseconds. With `until_rule`, play stops sooner if a rule fires.
    pub fn advance(&mut self, ms: u64, is_still_speaking: bool, until_rule: bool) -> Frame {
        self.due += Duration::from_millis(ms);
        while self.transcript.clock < self.due && !self.transcript.is_over {
            let Some((dt, output)) = self.step(is_still_speaking) else {
                self.transcript.is_over = true;
                break;
            };
            let rule_fired = self.transcript.step(dt, output, self.playthrough.game());
            if rule_fired && until_rule {
                self.due = self.transcript.clock;
            }
        }
        self.frame()
    }

    /// What the wall would show now.
    pub fn scene(&mut self) -> Scene {
        let game = self.playthrough.game();
        let mut scene = game.scene();
        if game.is_following_log() {
            scene.badge = Some("From the log alone, with no script".into());
        }
        scene
    }

    pub fn frame(&mut self) -> Frame {
        let scene = self.scene();
        let mut words = Vec::new();
        for bubble in scene.bubbles {
            // Each player of a group has their own bubble for a word.
            if !words.contains(&bubble.word) {
                words.push(bubble.word);
            }
        }
        let game = self.playthrough.game();
        let (time, count) = game.time_and_count();
        let variables = game
            .variables()
            .map(|(name, value)| (name.to_string(), value.literal()))
            .collect();
        Frame {
            caption: scene.caption,
            badge: scene.badge,
            words,
            has_world: scene.world.is_some(),
            clock: self.transcript.clock.as_secs_f64(),
            state: game.state_name().map(String::from),
            time: time.as_secs_f64(),
            count,
            variables,
            repetitions: game
                .repetitions()
                .map(|(name, count)| (name.into(), count))
                .collect(),
            asking: game
                .asking()
                .map(|(ask, level)| (ask.posture.clone(), level)),
            players: players::states(game),
            keys: game.awaited_keys(),
            language: game.package().words.language.clone(),
            is_in_session: game.is_in_session(),
            is_over: self.transcript.is_over,
            happenings: std::mem::take(&mut self.transcript.happenings),
            sounds: std::mem::take(&mut self.transcript.sounds),
        }
    }

    fn step(&mut self, is_still_speaking: bool) -> Option<(Duration, Output)> {
        match &mut self.playthrough {
            Playthrough::Live(rehearsal) => {
                rehearsal.is_still_speaking = is_still_speaking;
                Some((STEP, rehearsal.step(STEP)))
            }
            Playthrough::Webcam(rehearsal, senses, place) => {
                // Steps of a fixed length would miss some frames, and see others twice.
                let dt = (self.due - self.transcript.clock).min(game::LONGEST_STEP);
                rehearsal.is_still_speaking = is_still_speaking;
                Some((dt, rehearsal.step_as_player(dt, *place, senses.clone())))
            }
            Playthrough::Story(rehearsal, story, steps) => {
                for instruction in story.instructions_at(*steps) {
                    rehearsal.act(instruction);
                    self.transcript.instruction(instruction, &rehearsal.game);
                }
                *steps += 1;
                Some((Proof::STEP, rehearsal.step(Proof::STEP)))
            }
            Playthrough::Session(playback) => playback.step(),
        }
    }
}

impl Playthrough {
    fn game(&mut self) -> &mut Game {
        match self {
            Self::Live(rehearsal) | Self::Webcam(rehearsal, ..) | Self::Story(rehearsal, ..) => {
                &mut rehearsal.game
            }
            Self::Session(playback) => &mut playback.game,
        }
    }
}

fn guest(seated: bool) -> Profile {
    Profile {
        seated,
        ..Profile::default()
    }
}
