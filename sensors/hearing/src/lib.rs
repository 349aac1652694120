//! Hearing which of a few words a child has said. No audio is kept longer than one utterance.
//!
//! [`Microphone`] gives samples. [`Recogniser`] cuts them into utterances and scores each against
//! the [`Answers`].

mod answers;
mod microphone;
mod recogniser;
mod utterances;
mod whisper;

pub use answers::{Answer, Answers};
pub use microphone::Microphone;
pub use recogniser::{Guess, Recogniser};

/// The number of samples a second that both networks take.
const RATE: u32 = 16_000;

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
