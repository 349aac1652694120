//! A game played with no devices: simulated children, and lines that take their usual time.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    Action, Cue, Event, Game, Input, Member, Output, Package, Profile, PuppetGroup, Senses, Team,
    Temper, Whereabouts, speaking_time,
};

/// A game and the children who play it. A clone goes on independently of the original.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    /// The game, which keeps its script's [moves](Game::take_moves).
    pub game: Game,
    /// While this is set, the line that Max is speaking does not end.
    pub is_still_speaking: bool,
    children: PuppetGroup,
    voice: TimedVoice,
    inputs: Vec<Input>,
}

/// Something that the child or their therapist is told to do. In a group, every child is told.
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
    /// The instruction is only for, or about, the player at this place.
    For(usize, Box<Instruction>),
}

/// Stands in for a voice. It holds the id of the line under way, and the time that the line has
/// left.
#[derive(Clone, Debug, Default)]
pub struct TimedVoice(Option<(u64, Duration)>);

impl Rehearsal {
    /// A rehearsal that has not yet taken its first step. A game that needs several players gets as
    /// few as it takes, all alike.
    pub fn new(package: Arc<Package>, profile: Profile, temper: Temper, seed: u64) -> Self {
        let fewest = *package.players().start();
        Self::for_group(package, vec![(profile.into(), temper); fewest], seed)
    }

    /// The same for one to four `players`, from the screen's left.
    pub fn for_group(package: Arc<Package>, players: Vec<(Member, Temper)>, seed: u64) -> Self {
        let (members, tempers): (Vec<Member>, Vec<Temper>) = players.into_iter().unzip();
        let mut game = Game::for_group(package, members, seed);
        game.note_moves();
        Self {
            game,
            is_still_speaking: false,
            children: PuppetGroup::new(&tempers, seed),
            voice: TimedVoice::default(),
            inputs: Vec::new(),
        }
    }

    /// Gives an instruction, which takes effect in the next step.
    pub fn act(&mut self, instruction: &Instruction) {
        self.tell(None, instruction);
    }

    /// Gives an instruction to the player at `place`, or without one to all.
    fn tell(&mut self, place: Option<usize>, instruction: &Instruction) {
        let game = &self.game;
        let all = self.children.children_mut().iter_mut().enumerate();
        let told = all.filter(|(at, _)| place.is_none_or(|place| place == *at));
        let told = told.map(|(_, child)| child);
        match instruction {
            Instruction::For(place, instruction) => self.tell(Some(*place), instruction),
            Instruction::Behave(temper) => told.for_each(|child| child.behave(*temper)),
            Instruction::Copy => {
                told.for_each(|child| child.copy(game));
                if let Some(suggested) = game.choices().suggested {
                    self.inputs.push(Input::Clicked(suggested));
                }
            }
            Instruction::Choose(target) => self.inputs.push(Input::Clicked(target.clone())),
            Instruction::Do(posture) => told.for_each(|child| child.show(posture, game)),
            Instruction::Go(to) => told.for_each(|child| child.whereabouts = *to),
            Instruction::Say(word) => self.inputs.push(game.hearing(word.clone())),
            Instruction::Vocalise(percent) => self.inputs.push(Input::Vocalised(*percent)),
            Instruction::Press(key) => {
                self.inputs.push(Input::Pressed(key.clone()));
                self.inputs.push(Input::Released(key.clone()));
            }
            Instruction::Therapist(action) => self.inputs.push(match place {
                Some(place) => Input::TherapistFor(place, *action),
                None => Input::Therapist(*action),
            }),
        }
    }

    /// Where the first child has been told to be.
    pub fn whereabouts(&self) -> Whereabouts {
        self.children.children()[0].whereabouts
    }

    /// Plays the next `dt`.
    pub fn step(&mut self, dt: Duration) -> Output {
        self.children.step(dt, &self.game);
        let senses = self.children.senses(dt);
        self.step_with(dt, senses)
    }

    /// Plays the next `dt` with the one person who has been `seen` as the player at `place`. Any
    /// others are simulated.
    pub fn step_as_player(&mut self, dt: Duration, place: usize, seen: Senses) -> Output {
        self.children.step(dt, &self.game);
        let senses = self.children.senses_with(dt, place, seen);
        self.step_with(dt, senses)
    }

    /// Plays the next `dt` with whoever is in `senses`, in place of the simulated children.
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
        self.describe_among(1)
    }

    /// The same in a game of so many `players`, who are known by their colours.
    pub fn describe_among(&self, players: usize) -> String {
        let is_one_sound_or_key = matches!(
            self,
            Self::Say(_) | Self::Vocalise(_) | Self::Press(_) | Self::Choose(_)
        );
        self.describe_as(match players {
            1 => "the child",
            _ if is_one_sound_or_key => "a child",
            _ => "every child",
        })
    }

    fn describe_as(&self, who: &str) -> String {
        let what = match self {
            Instruction::For(place, instruction) => {
                let colour = Team::of(*place).word();
                return match **instruction {
                    Instruction::Therapist(_) => format!("{} for {colour}", instruction.describe()),
                    _ => instruction.describe_as(colour),
                };
            }
            Instruction::Behave(Temper::Silent) => "does nothing more",
            Instruction::Behave(Temper::Still) => "answers, but stops copying",
            Instruction::Behave(Temper::NeedsHelp) => "copies only at try 3",
            Instruction::Behave(Temper::Mover) => "moves, but stops copying",
            Instruction::Behave(Temper::OutOfTurn) => "joins in, in turn or out of it",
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
        format!("{who} {what}")
    }
}
