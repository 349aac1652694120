//! The ways in which speaking, decoding and writing sound can fail.

use std::path::PathBuf;

/// Why something could not be spoken, decoded or written. Each message gives the cause and a
/// remedy.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The voice is not in the model store.
    #[error(transparent)]
    Store(#[from] nets::Error),
    /// The voice's files are there, but are not a voice that can be run.
    #[error("the voice cannot be used ({0}); run `playwall models fetch` to replace it")]
    Voice(String),
    /// `espeak-ng` is missing or failed.
    #[error(
        "espeak-ng, which the voice needs, did not run ({0}); install it with `sudo apt install espeak-ng`"
    )]
    Espeak(String),
    /// `espeak-ng` cannot read a language.
    #[error("there is no language called \"{0}\"; `espeak-ng --voices` lists the codes")]
    Language(String),
    /// `ffmpeg` is missing, or was ended.
    #[error(
        "sounds are read by ffmpeg, which did not run ({0}); install it with `sudo apt install ffmpeg`"
    )]
    Ffmpeg(String),
    /// The bytes are not sound in a format that we read.
    #[error("the sound cannot be read ({0}); save it again as WAV, MP3, Ogg or M4A")]
    Unreadable(String),
    /// The text of a tune has a mistake.
    #[error(transparent)]
    Tune(#[from] tune::Error),
    /// The sound would take too much memory once decoded.
    #[error("the sound is longer than {seconds} seconds; shorten it")]
    TooLong {
        /// The limit at this file's sample rate.
        seconds: usize,
    },
    /// A WAV file or a stored line could not be written.
    #[error("cannot write {} ({cause}); check that its folder exists, is writable and has room", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
}
