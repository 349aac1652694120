//! Hearing which of a few words a child has said. No sound is kept for more than a few seconds.
//!
//! [`Microphone`] gives samples. [`Recogniser`] takes the loudspeaker's echo out of them, cuts them
//! into utterances, and scores each against the [`Answers`].

mod answers;
mod choice;
mod converter;
mod echo;
mod microphone;
mod moments;
mod noise;
mod recogniser;
mod utterances;
mod vocalising;
mod whisper;

pub use answers::{Answer, Answers};
pub use choice::{Guess, Terms};
pub use echo::Echo;
pub use microphone::Microphone;
pub use recogniser::Recogniser;

/// The number of samples a second that both networks take.
const RATE: u32 = 16_000;
/// Sound is worked on in blocks of this many samples, which is 16 ms.
const BLOCK: usize = 256;

/// Why nothing can be heard. Each message is complete by itself.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A model has not been fetched.
    #[error(transparent)]
    Store(#[from] nets::Error),
    /// A model did not load or run.
    #[error(
        "the hearing model failed ({0}); delete the models folder and run `playwall models fetch`"
    )]
    Network(String),
    /// Whisper has no token for a language.
    #[error("Max cannot hear the language \"{0}\"; give a two-letter code such as en or es")]
    Language(String),
}

fn model_error(cause: impl std::fmt::Display) -> Error {
    Error::Network(format!("{cause:#}"))
}

/// The mean square of `samples`.
fn power(samples: &[f32]) -> f32 {
    let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
    energy / samples.len().max(1) as f32
}

/// The value that the given `share` of `values` are below, if there are any.
fn quantile(values: impl Iterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    let place = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(place, f32::total_cmp).1)
}
