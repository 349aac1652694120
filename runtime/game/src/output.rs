//! What a step gives out: cues for the stage, and events for the log.

use body::{Limb, Side};
use serde::{Deserialize, Serialize};

/// The result of one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    pub cues: Vec<Cue>,
    pub events: Vec<Logged>,
    /// A mistake that the script ran into, written for a therapist.
    pub problem: Option<String>,
    /// The same mistake with its place in the script, for an editor.
    pub mistake: Option<acta::Diagnostic>,
}

/// Something for the stage to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    /// Speak, then report `id` as finished.
    Say {
        id: u64,
        text: String,
    },
    StopSpeaking,
    /// One of Playwall's own sounds.
    Chime(Chime),
    /// A file in the game.
    Sound(String),
    /// A file in the game, or Playwall's own tune.
    Music(Option<String>),
    StopMusic,
    /// One note of a pentatonic scale, from 1 to 15.
    Note {
        pitch: u8,
        instrument: Instrument,
    },
    /// Photograph the child, for the page of the closing film with this number. This is cued only
    /// with the family's consent, and never in a group.
    Photo(u64),
    /// The session is over, so no photo of it may be kept in memory.
    DropPhotos,
}

/// What a single note is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Instrument {
    Marimba,
    Bell,
    Pluck,
    Flute,
    Drum,
}

impl Instrument {
    /// What a tune calls the instrument.
    pub fn name(self) -> &'static str {
        match self {
            Self::Marimba => "marimba",
            Self::Bell => "bell",
            Self::Pluck => "pluck",
            Self::Flute => "flute",
            Self::Drum => "drum",
        }
    }
}

/// The moments that have a sound of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Chime {
    Appear,
    Select,
    Match,
    Celebrate(u32),
}

/// One line of the session log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    /// Seconds since the session began.
    pub t: f64,
    /// In a group, the place of the one player whose log this line is for. `None` if it is for
    /// every log.
    #[serde(skip)]
    pub player: Option<usize>,
    #[serde(flatten)]
    pub event: Event,
}

/// What happened. `docs/log.md` describes each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[expect(clippy::large_enum_variant, reason = "most steps have no event")]
pub enum Event {
    /// A session began. Whoever writes the log adds what the game cannot know, such as the date.
    Session,
    State {
        name: String,
    },
    Said {
        text: String,
    },
    Heard {
        text: String,
        by: Means,
    },
    Trial(TrialRecord),
    /// Another player's turn has ended. `out_of_turn` says whether this player did what was asked
    /// of the other.
    Waited {
        seconds: f64,
        out_of_turn: bool,
    },
    TaskStart(world::task::TaskStart),
    Step(world::task::StepRecord),
    Task(Box<world::task::TaskRecord>),
    Plan(Box<world::plan::Plan>),
    Note {
        label: String,
        value: NoteValue,
    },
    /// The therapist pressed a key. `trial` is the number of the trial that the key concerned.
    Therapist {
        action: crate::Action,
        trial: Option<u32>,
    },
    Error {
        message: String,
    },
    End {
        reason: String,
    },
}

/// A script's value, as plain JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum NoteValue {
    Null,
    Truth(bool),
    Whole(i64),
    Number(f64),
    Text(String),
}

/// How an answer was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Means {
    Voice,
    Hand,
    Key,
    Pointer,
}

/// One try at one posture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialRecord {
    #[serde(default)]
    pub number: u32,
    pub posture: String,
    #[serde(default)]
    pub kinds: Vec<String>,
    pub level: u32,
    /// The try's place among those at its posture, from 1. It is given only where the profile's
    /// prompting has set the level, which then no longer tells.
    #[serde(rename = "try", default, skip_serializing_if = "Option::is_none")]
    pub try_number: Option<u32>,
    /// Under time delay, how long a first try was to wait before help.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delay_s: Option<f64>,
    pub outcome: Outcome,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    pub score: Option<u8>,
    pub quality: Option<f64>,
    pub response_s: Option<f64>,
    pub side: Option<SideUsed>,
    pub imitation: Option<Imitation>,
    pub limb: Option<Limb>,
    #[serde(default)]
    pub shown: Shown,
    pub shown_side: Option<Side>,
    #[serde(default)]
    pub spoken: bool,
    #[serde(default)]
    pub hints: HintLevel,
    #[serde(default)]
    pub hinted: bool,
    /// In a task, the most help that its step had been given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prompt: Option<world::task::Prompt>,
    #[serde(default)]
    pub helped: bool,
    #[serde(default)]
    pub by_therapist: bool,
    #[serde(default)]
    pub in_view: f64,
    #[serde(default)]
    pub length_s: f64,
    /// In a miss, another posture or movement that the child did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead: Option<String>,
    /// The child's longest hold of the posture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held_s: Option<f64>,
    /// In a timed hold, how long was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_hold_s: Option<f64>,
    /// In a timed hold, the child's own side that was to lead, if the script named one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked_side: Option<Side>,
    /// The movement that the script counted in a trial of its own. Of several, it is the one that
    /// was done most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub movement: Option<String>,
    /// How often the child did that movement in the trial.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repetitions: Option<u32>,
    /// The postures and movements of a sequence, or of following along.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    /// How many steps of a sequence were done in order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps_done: Option<u32>,
    /// In following along, how like Max's the child's movement was, from 0 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub similarity: Option<f64>,
    /// In following along, how far behind Max the child was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lag_s: Option<f64>,
    /// How far from the shoulder a target was when a hand touched it, in the child's own
    /// centimetres.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reach_cm: Option<f64>,
}

/// How a trial ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Matched,
    Missed,
    Unscorable,
    Interrupted,
    Skipped,
}

/// Why a trial says nothing about the child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    OutOfView,
    /// For some of the trial the room was too dark for the camera.
    TooDark,
    /// For some of the trial the camera's picture was blank.
    LensCovered,
    /// The child was in the posture before it was shown, and never left it.
    AlreadyHeld,
    /// The child's profile rules the posture out, so it was not shown.
    Profile,
    Left,
    TooFar,
    CameraFailed,
    PlayerChanged,
    SessionEnded,
    Paused,
    /// The therapist repeated or skipped the trial.
    Therapist,
    /// The task or the script went on without waiting for the trial.
    Overtaken,
    /// In a group, the camera could not tell this player from somebody else.
    Unsure,
    /// In a group, the game went on before this player had had their time.
    CutShort,
    /// In a group, the posture suits this player, but another's profile rules it out.
    OtherPlayer,
}

impl Reason {
    /// Whether a profile kept Max from showing the trial at all.
    pub fn rules_out(self) -> bool {
        matches!(self, Self::Profile | Self::OtherPlayer)
    }
}

/// The child's own side that did the posture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SideUsed {
    Left,
    Right,
    Both,
}

/// How the child's side relates to Max's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Imitation {
    /// The child used their right for Max's left, as in a mirror.
    Mirrored,
    /// The child used their left for Max's left.
    Anatomical,
}

/// How a trial was put to the child.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shown {
    #[default]
    Static,
    Animated,
    /// The posture was not shown: the child was asked to remember it.
    None,
    /// The script put the question by itself, and also judged the answer.
    Script,
}

/// How much the child's figure helps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HintLevel {
    None,
    #[default]
    Glow,
    Guide,
}

impl Event {
    /// Every text in the event that a script could have put together, and so might hold a name.
    pub(crate) fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Event::Note {
                label,
                value: NoteValue::Text(text),
            } => vec![label, text],
            Event::Said { text }
            | Event::Heard { text, .. }
            | Event::Note { label: text, .. }
            | Event::Error { message: text }
            | Event::End { reason: text } => vec![text],
            Event::Trial(trial) => trial.texts(),
            Event::TaskStart(task) => vec![&mut task.name],
            Event::Step(step) => vec![&mut step.name],
            Event::Task(task) => vec![&mut task.name],
            Event::Session
            | Event::State { .. }
            | Event::Waited { .. }
            | Event::Therapist { .. }
            | Event::Plan(_) => Vec::new(),
        }
    }
}

impl TrialRecord {
    /// Which attempt at its posture this was, from 1. The level tells, unless the profile's
    /// prompting has set it.
    pub fn attempt(&self) -> u32 {
        self.try_number.unwrap_or(self.level)
    }

    /// Whether the game gave any help beyond asking.
    pub fn was_prompted(&self) -> bool {
        self.level > 1 || self.hinted || self.prompt > Some(world::task::Prompt::None)
    }

    /// Every text in the record that a game could have made, and so might hold a name.
    pub fn texts(&mut self) -> Vec<&mut String> {
        let mut texts = vec![&mut self.posture];
        texts.extend(&mut self.instead);
        texts.extend(&mut self.movement);
        texts.extend(&mut self.steps);
        texts
    }
}

impl From<crate::ViewTrouble> for Reason {
    fn from(trouble: crate::ViewTrouble) -> Self {
        match trouble {
            crate::ViewTrouble::TooDark => Reason::TooDark,
            crate::ViewTrouble::LensCovered => Reason::LensCovered,
        }
    }
}

impl From<Option<Side>> for SideUsed {
    fn from(side: Option<Side>) -> Self {
        match side {
            Some(Side::Left) => SideUsed::Left,
            Some(Side::Right) => SideUsed::Right,
            None => SideUsed::Both,
        }
    }
}

impl From<&acta::Value> for NoteValue {
    fn from(value: &acta::Value) -> Self {
        match *value {
            acta::Value::Null => NoteValue::Null,
            acta::Value::Truth(truth) => NoteValue::Truth(truth),
            acta::Value::Number(number) if number as i64 as f64 == number => {
                NoteValue::Whole(number as i64)
            }
            acta::Value::Number(number) => NoteValue::Number(number),
            acta::Value::Text(ref text) => NoteValue::Text(text.to_string()),
        }
    }
}

/// Rounds to three decimals, which is as fine as the log goes.
pub(crate) fn rounded(value: impl Into<f64>) -> f64 {
    (value.into() * 1000.0).round() / 1000.0
}
