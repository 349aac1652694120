//! What can be wrong with a tune.

use acta::text::TextError;

/// Why a tune cannot be played. Each message gives the cause and a remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The file is not plain text.
    #[error(transparent)]
    Text(#[from] TextError),
    /// The file is over the limit.
    #[error("the tune's file is larger than 64 KB; check that it is the right file, or shorten it")]
    TooLarge,
    /// There is nothing to hear.
    #[error("the tune has no notes; write a line such as \"marimba: C4 E4 G4\"")]
    Silent,
    /// One line has a mistake, or goes over a limit.
    #[error("line {line}: {problem}")]
    Line {
        /// The first line is 1.
        line: usize,
        /// The cause and the remedy.
        problem: String,
    },
}
