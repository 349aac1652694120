//! Makes a posture or a movement from a clip, and makes sure that the judge finds it in that clip.

use crate::draft::{self, Clip, Options, Shown, ToAndFro, Wanted};
use crate::{Allowance, NormalisedBody, Posture};

/// A posture or a movement that has been made from a clip.
pub struct FromClip {
    /// The text of its file.
    pub text: String,
    pub posture: Posture,
    /// A sentence that says what was found in the clip.
    pub summary: String,
}

/// Why nothing can be made from a clip.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ClipError {
    #[error("nobody was found; it must show one person from the front, head to hips at least")]
    Nobody,
    #[error("the person is only standing at ease; an arm, a leg or the trunk must be moved")]
    AtEase,
    #[error(
        "nothing goes to and fro; the person must make the movement there and back, and best of all three times"
    )]
    NoMovement,
    #[error(
        "what the person does is not clear enough; take it again from the front, with every limb in view"
    )]
    Unclear,
}

/// A movement that misses its own clip is drafted again with more room, by each of these in turn.
const WIDENINGS: [f32; 3] = [1.0, 1.3, 1.7];

impl FromClip {
    /// Makes whatever `clip` shows, or the `wanted` kind. A sentence that `options` leaves empty is
    /// given a usual one.
    pub fn new(
        name: &str,
        clip: &Clip,
        wanted: Option<Wanted>,
        options: &Options,
    ) -> Result<Self, ClipError> {
        if clip.is_empty() {
            return Err(ClipError::Nobody);
        }
        match clip.shows(wanted) {
            None if wanted == Some(Wanted::Movement) => Err(ClipError::NoMovement),
            None => Err(ClipError::AtEase),
            Some(Shown::Hold(body)) => Self::hold(name, body, options),
            Some(Shown::Movement(movement)) => match Self::movement(name, clip, &movement, options)
            {
                Some(made) => Ok(made),
                // What looked like a movement may have been the sensor's wobble in a held posture.
                None if wanted.is_none() => Self::new(name, clip, Some(Wanted::Hold), options),
                None => Err(ClipError::Unclear),
            },
        }
    }

    fn hold(name: &str, body: &NormalisedBody, options: &Options) -> Result<Self, ClipError> {
        let options = with_sentences(options, "Look how I am standing.");
        let text = draft::draft(body, &options).ok_or(ClipError::AtEase)?;
        let posture = Posture::from_ron(name, &text).map_err(|_| ClipError::Unclear)?;
        let verdict = posture.judge(body, &Allowance::default());
        if !verdict.is_some_and(|verdict| verdict.accepted()) {
            return Err(ClipError::Unclear);
        }
        Ok(Self {
            text,
            posture,
            summary: "the person holds a posture".into(),
        })
    }

    fn movement(name: &str, clip: &Clip, movement: &ToAndFro, options: &Options) -> Option<Self> {
        let summary = match movement.repetitions() {
            1 => "the person goes there and back once".into(),
            times => format!("the person goes there and back {times} times"),
        };
        for widening in WIDENINGS {
            let options = Options {
                room: options.room * widening,
                ..with_sentences(options, "Look how I am moving.")
            };
            let text = movement.draft(&options)?;
            if let Ok(posture) = Posture::from_ron(name, &text)
                && posture.score_in(clip) > 0
            {
                return Some(Self {
                    text,
                    posture,
                    summary,
                });
            }
        }
        None
    }
}

fn with_sentences(options: &Options, description: &str) -> Options {
    let or = |given: &str, usual: &str| if given.is_empty() { usual } else { given }.to_owned();
    Options {
        description: or(&options.description, description),
        command: or(&options.command, "Do what I am doing!"),
        ..options.clone()
    }
}
