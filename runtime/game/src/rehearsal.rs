//! A game played with no devices: a simulated child, and lines that take their usual time.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    Action, Cue, Event, Game, Input, Output, Package, Profile, Puppet, Senses, Temper, Whereabouts,
    speaking_time,
};

/// A game and the child who plays it. A clone goes on independently of the original.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    /// The game, which keeps its script's [moves](Game::take_moves).
    pub game: Game,
    /// While this is set, the line that Max is speaking does not end.
    pub is_still_speaking: bool,
    child: Puppet,
    voice: TimedVoice,
    inputs: Vec<Input>,
}

/// Something that the child or their therapist is told to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Instruction {
    /// Behave in this way from now on.
    Behave(Temper),
    /// Do whatever Max is asking for.
    Copy,
    /// Do this posture or movement for a few seconds.
    Do(String),
    Go(Whereabouts),
    Say(String),
    Press(String),
    /// Choose the world's target of this name.
    Choose(String),
    Therapist(Action),
    /// Make a sound that is no word, with a loudness from 0 to 100.
    Vocalise(u8),
}

/// Stands in for a voice. It holds the id of the line under way, and the time that the line has
/// left.
#[derive(Clone, Debug, Default)]
pub struct TimedVoice(Option<(u64, Duration)>);

impl Rehearsal {
    /// A rehearsal that has not yet taken its first step.
    pub fn new(package: Arc<Package>, profile: Profile, temper: Temper, seed: u64) -> Self {
        let mut game = Game::new(package, profile, seed);
        game.note_moves();
        Self {
            game,
            is_still_speaking: false,
            child: Puppet::new(temper, seed),
            voice: TimedVoice::default(),
            inputs: Vec::new(),
        }
    }

    /// Gives an instruction, which takes effect in the next step.
    pub fn act(&mut self, instruction: &Instruction) {
        match instruction {
            Instruction::Behave(temper) => self.child.behave(*temper),
            Instruction::Copy => {
                self.child.copy(&self.game);
                if let Some(suggested) = self.game.choices().suggested {
                    self.inputs.push(Input::Clicked(suggested));
                }
            }
            Instruction::Choose(target) => self.inputs.push(Input::Clicked(target.clone())),
            Instruction::Do(posture) => self.child.show(posture, &self.game),
            Instruction::Go(to) => self.child.whereabouts = *to,
            Instruction::Say(word) => self.inputs.push(self.game.hearing(word.clone())),
            Instruction::Vocalise(percent) => self.inputs.push(Input::Vocalised(*percent)),
            Instruction::Press(key) => {
                self.inputs.push(Input::Pressed(key.clone()));
                self.inputs.push(Input::Released(key.clone()));
            }
            Instruction::Therapist(action) => self.inputs.push(Input::Therapist(*action)),
        }
    }

    /// Where the child has been told to be.
    pub fn whereabouts(&self) -> Whereabouts {
        self.child.whereabouts
    }

    /// Plays the next `dt`.
    pub fn step(&mut self, dt: Duration) -> Output {
        self.child.step(dt, &self.game);
        let senses = Senses {
            people: self.child.people(),
            ..Senses::default()
        };
        self.step_with(dt, senses)
    }

    /// Plays the next `dt` with whoever is in `senses`, in place of the simulated child.
    pub fn step_with(&mut self, dt: Duration, mut senses: Senses) -> Output {
        senses.inputs.append(&mut self.inputs);
        self.voice.advance(dt);
        if !self.is_still_speaking {
            senses.inputs.extend(self.voice.finished());
        }
        let output = self.game.step(dt, &senses.rounded());
        for cue in &output.cues {
            self.voice.play(cue);
        }
        output
    }

    /// Plays to the end of the first session, or for `longest`, and gives all that Max said.
    pub fn lines_said(mut self, longest: Duration) -> Vec<String> {
        const STEP: Duration = Duration::from_millis(100);
        let mut said = Vec::new();
        for _ in 0..longest.as_millis() / STEP.as_millis() {
            let output = self.step(STEP);
            for cue in output.cues {
                if let Cue::Say { text, .. } = cue {
                    said.push(text);
                }
            }
            let mut events = output.events.iter();
            if events.any(|line| matches!(line.event, Event::End { .. })) {
                break;
            }
        }
        said
    }
}

impl TimedVoice {
    /// Takes in one of the game's cues.
    pub fn play(&mut self, cue: &Cue) {
        match cue {
            Cue::Say { id, text } => self.0 = Some((*id, speaking_time(text))),
            Cue::StopSpeaking => self.0 = None,
            _ => {}
        }
    }

    /// Moves time on.
    pub fn advance(&mut self, dt: Duration) {
        if let Some((_, left)) = &mut self.0 {
            *left = left.saturating_sub(dt);
        }
    }

    /// Reports, once, a line whose time is up.
    pub fn finished(&mut self) -> Option<Input> {
        self.0
            .take_if(|(_, left)| left.is_zero())
            .map(|(id, _)| Input::Finished(id))
    }
}

impl Instruction {
    /// Describes the instruction in a clause, such as `the child says "yes"`.
    pub fn describe(&self) -> String {
        let what = match self {
            Instruction::Behave(Temper::Silent) => "does nothing more",
            Instruction::Behave(Temper::Still) => "answers, but stops copying",
            Instruction::Behave(Temper::NeedsHelp) => "copies only at try 3",
            Instruction::Behave(Temper::Mover) => "moves, but stops copying",
            Instruction::Behave(_) => "joins in",
            Instruction::Copy => "does what Max asks",
            Instruction::Do(posture) => &format!("does {posture:?}"),
            Instruction::Go(Whereabouts::InPlace) => "comes back",
            Instruction::Go(Whereabouts::Away) => "walks away",
            Instruction::Go(Whereabouts::TooFar) => "goes too far back",
            Instruction::Go(Whereabouts::TooClose) => "comes too close",
            Instruction::Go(Whereabouts::HalfHidden) => "is half hidden",
            Instruction::Say(word) => &format!("says {word:?}"),
            Instruction::Vocalise(..50) => "makes a soft sound",
            Instruction::Vocalise(_) => "makes a loud sound",
            Instruction::Choose(target) => &format!("chooses the thing {target}"),
            Instruction::Press(key) => &format!("presses {key:?}"),
            Instruction::Therapist(Action::Right) => {
                return "the therapist presses \"that was right\"".into();
            }
            Instruction::Therapist(action) => {
                return format!("the therapist presses \"{action:?}\"").to_lowercase();
            }
        };
        format!("the child {what}")
    }
}
