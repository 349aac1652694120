//! The stored forms of what stands on the stage.

use std::collections::VecDeque;
use std::time::Duration;

use acta::Value;
use body::{Routine, Stance};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::play::animator::Animator;
use crate::play::avatar::{Avatar, Showing};
use crate::play::bubbles::Bubbles;
use crate::play::performer::{Act, Performer};
use crate::play::playfield::Playfield;
use crate::play::props::{Props, Tune};
use crate::play::speech::{Line, Speech};
use crate::scene::{Bubble, Celebration, Icon, Mood, Trail};

/// The stored form of `Performer`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPerformer {
    avatar: SavedAvatar,
    speech: SavedSpeech,
    queue: VecDeque<Act>,
}

impl From<Performer> for SavedPerformer {
    fn from(live: Performer) -> Self {
        Self {
            avatar: live.avatar.into(),
            speech: live.speech.into(),
            queue: live.queue,
        }
    }
}

impl From<SavedPerformer> for Performer {
    fn from(saved: SavedPerformer) -> Self {
        Self {
            avatar: saved.avatar.into(),
            speech: saved.speech.into(),
            queue: saved.queue,
        }
    }
}

/// The stored form of `Avatar`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedAvatar {
    mood: Mood,
    rest: Stance,
    seated: bool,
    hops: bool,
    actor: SavedAnimator,
    showing: Showing,
    celebration: Option<SavedCelebration>,
    celebrations: u32,
    droop: f32,
    alone_for: Duration,
}

impl From<Avatar> for SavedAvatar {
    fn from(live: Avatar) -> Self {
        Self {
            mood: live.mood,
            rest: live.rest,
            seated: live.seated,
            hops: live.hops,
            actor: live.animator.into(),
            showing: live.showing,
            celebration: live.celebration.map(Into::into),
            celebrations: live.celebrations,
            droop: live.droop,
            alone_for: live.alone_for,
        }
    }
}

impl From<SavedAvatar> for Avatar {
    fn from(saved: SavedAvatar) -> Self {
        Self {
            mood: saved.mood,
            rest: saved.rest,
            seated: saved.seated,
            hops: saved.hops,
            animator: saved.actor.into(),
            showing: saved.showing,
            celebration: saved.celebration.map(Into::into),
            celebrations: saved.celebrations,
            droop: saved.droop,
            alone_for: saved.alone_for,
            mimic: Default::default(),
        }
    }
}

/// The stored form of `Animator`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedAnimator {
    from: Stance,
    routine: Routine,
    age: Duration,
    lead_in: Duration,
}

impl From<Animator> for SavedAnimator {
    fn from(live: Animator) -> Self {
        Self {
            from: live.from,
            routine: live.routine,
            age: live.age,
            lead_in: live.lead_in,
        }
    }
}

impl From<SavedAnimator> for Animator {
    fn from(saved: SavedAnimator) -> Self {
        Self {
            from: saved.from,
            routine: saved.routine,
            age: saved.age,
            lead_in: saved.lead_in,
        }
    }
}

/// The stored form of `Celebration`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedCelebration {
    age_s: f32,
    variation: u32,
}

impl From<Celebration> for SavedCelebration {
    fn from(live: Celebration) -> Self {
        Self {
            age_s: live.age_s,
            variation: live.variation,
        }
    }
}

impl From<SavedCelebration> for Celebration {
    fn from(saved: SavedCelebration) -> Self {
        Self {
            age_s: saved.age_s,
            variation: saved.variation,
        }
    }
}

/// The stored form of `Speech`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedSpeech {
    lines: VecDeque<SavedLine>,
    age: Option<Duration>,
    issued: u64,
}

impl From<Speech> for SavedSpeech {
    fn from(live: Speech) -> Self {
        Self {
            lines: live.lines.into_iter().map(Into::into).collect(),
            age: live.age,
            issued: live.issued,
        }
    }
}

impl From<SavedSpeech> for Speech {
    fn from(saved: SavedSpeech) -> Self {
        Self {
            lines: saved.lines.into_iter().map(Into::into).collect(),
            age: saved.age,
            issued: saved.issued,
        }
    }
}

/// The stored form of `Line`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedLine {
    id: u64,
    text: String,
}

impl From<Line> for SavedLine {
    fn from(live: Line) -> Self {
        Self {
            id: live.id,
            text: live.text,
        }
    }
}

impl From<SavedLine> for Line {
    fn from(saved: SavedLine) -> Self {
        Self {
            id: saved.id,
            text: saved.text,
        }
    }
}

/// The stored form of `Bubbles`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedBubbles {
    shown: Vec<SavedBubble>,
    armed: Vec<bool>,
    focus: Option<usize>,
    scanning: Option<Duration>,
    #[serde(default)]
    are_large: bool,
}

impl From<Bubbles> for SavedBubbles {
    fn from(live: Bubbles) -> Self {
        Self {
            shown: live.shown.into_iter().map(Into::into).collect(),
            armed: live.armed,
            focus: live.focus,
            scanning: live.scanning,
            are_large: !live.are_small,
        }
    }
}

impl From<SavedBubbles> for Bubbles {
    fn from(saved: SavedBubbles) -> Self {
        Self {
            shown: saved.shown.into_iter().map(Into::into).collect(),
            armed: saved.armed,
            focus: saved.focus,
            scanning: saved.scanning,
            are_small: !saved.are_large,
        }
    }
}

/// The stored form of `Bubble`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedBubble {
    word: String,
    icon: Icon,
    centre: Vec2,
    radius: f32,
    key: Option<u8>,
    dwell: f32,
    focused: bool,
    #[serde(default)]
    suggested: bool,
    age_s: f32,
}

impl From<Bubble> for SavedBubble {
    fn from(live: Bubble) -> Self {
        Self {
            word: live.word,
            icon: live.icon,
            centre: live.centre,
            radius: live.radius,
            key: live.key,
            dwell: live.dwell,
            focused: live.focused,
            suggested: live.suggested,
            age_s: live.age_s,
        }
    }
}

impl From<SavedBubble> for Bubble {
    fn from(saved: SavedBubble) -> Self {
        Self {
            word: saved.word,
            icon: saved.icon,
            centre: saved.centre,
            radius: saved.radius,
            key: saved.key,
            dwell: saved.dwell,
            focused: saved.focused,
            suggested: saved.suggested,
            age_s: saved.age_s,
        }
    }
}

/// The stored form of `Props`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedProps {
    picture: Option<String>,
    sign: Option<String>,
    trail: Option<SavedTrail>,
    ring: Option<(f32, f32)>,
    music: Option<Tune>,
    #[serde(default)]
    suggestion: Value,
    #[serde(default, skip_serializing_if = "Playfield::is_unused")]
    playfield: Playfield,
}

impl From<Props> for SavedProps {
    fn from(live: Props) -> Self {
        Self {
            picture: live.picture,
            sign: live.sign,
            trail: live.trail.map(Into::into),
            ring: live.rings[0],
            music: live.music,
            suggestion: live.suggestion,
            playfield: live.playfield,
        }
    }
}

impl From<SavedProps> for Props {
    fn from(saved: SavedProps) -> Self {
        Self {
            picture: saved.picture,
            sign: saved.sign,
            trail: saved.trail.map(Into::into),
            rings: [saved.ring, None, None, None],
            music: saved.music,
            suggestion: saved.suggestion,
            playfield: saved.playfield,
            paced_pictures: Default::default(),
            paced_caption: Default::default(),
        }
    }
}

/// The stored form of `Trail`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedTrail {
    done: usize,
    total: usize,
}

impl From<Trail> for SavedTrail {
    fn from(live: Trail) -> Self {
        Self {
            done: live.done,
            total: live.total,
        }
    }
}

impl From<SavedTrail> for Trail {
    fn from(saved: SavedTrail) -> Self {
        Self {
            done: saved.done,
            total: saved.total,
        }
    }
}
