//! What a group's bodies lead to in each step.
//!
//! A child's recording has nobody else's body, so a replay cannot work this out again. It is noted
//! during play, and given back in the replay.

use serde::{Deserialize, Serialize};

use super::playfield::{Sprites, Touch};
use crate::Package;
use crate::vocabulary::Name;

/// The course of one step. Recordings store this, so its fields keep their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Course {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    touches: Vec<Touch>,
    /// The bubble that a hand chose, and the place of its player.
    #[serde(skip_serializing_if = "Option::is_none")]
    chosen: Option<(String, usize)>,
    /// Of the step's decisions, counted from 0, those that came out true.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    taken: Vec<u32>,
}

/// Notes the course of a group's step, or gives a recorded one back.
#[derive(Clone, Debug, Default)]
pub(crate) struct CourseKeeper {
    pub course: Course,
    mode: Mode,
    /// The script asks where bodies are, so its decisions may depend on that.
    covers_decisions: bool,
    decisions: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mode {
    /// One who plays alone has their whole body in the recording.
    #[default]
    Idle,
    Noting,
    Following,
}

/// The words whose values are not the same for a stand-in.
const OF_THE_BODY: [Name; 8] = [
    Name::BodyX,
    Name::BodyY,
    Name::BodySpeed,
    Name::ChildScale,
    Name::Distance,
    Name::ShapeFit,
    Name::SpriteX,
    Name::SpriteY,
];

impl Course {
    /// The word of the bubble that a hand chose. It might hold a name.
    pub fn chosen_word(&mut self) -> Option<&mut String> {
        self.chosen.as_mut().map(|(word, _)| word)
    }
}

impl CourseKeeper {
    /// Makes the next step take this `course`. Only a damaged one has more than `count` players.
    pub fn follow(&mut self, mut course: Course, count: usize) {
        course.touches.retain(|touch| touch.player < count);
        course.chosen.take_if(|(_, place)| *place >= count);
        self.course = course;
        self.mode = Mode::Following;
    }

    /// Begins a step of a group's game.
    pub fn begin_step(&mut self, package: &Package) {
        if self.mode != Mode::Following {
            self.mode = Mode::Noting;
            self.course = Course::default();
        }
        self.covers_decisions = OF_THE_BODY.iter().any(|name| package.uses(*name));
        self.decisions = 0;
    }

    /// The outcome of a decision that comes out as `truth` with the bodies that are known.
    pub fn decide(&mut self, truth: bool) -> bool {
        if !self.covers_decisions {
            return truth;
        }
        let number = self.decisions;
        self.decisions = number.saturating_add(1);
        if self.mode == Mode::Following {
            return self.course.taken.binary_search(&number).is_ok();
        }
        if truth {
            self.course.taken.push(number);
        }
        truth
    }

    /// The same for the `touches` that have begun among these `sprites`.
    pub fn touch(&mut self, touches: Vec<Touch>, sprites: &Sprites) -> Vec<Touch> {
        match self.mode {
            Mode::Idle => touches,
            Mode::Following => {
                let recorded = self.course.touches.iter();
                recorded.filter_map(|it| sprites.placed(it)).collect()
            }
            Mode::Noting => {
                self.course.touches.clone_from(&touches);
                touches
            }
        }
    }

    /// The same for what a hand has `chosen`, with the place of its player.
    pub fn choose(&mut self, chosen: Option<(String, usize)>) -> Option<(String, usize)> {
        match self.mode {
            Mode::Idle => chosen,
            Mode::Following => self.course.chosen.clone(),
            Mode::Noting => {
                self.course.chosen.clone_from(&chosen);
                chosen
            }
        }
    }
}
