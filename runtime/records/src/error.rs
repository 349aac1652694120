//! What can go wrong with a clinic's files, each with its remedy.

use std::io;
use std::path::{Path, PathBuf};

/// A failure, with a message that can be shown to the user as it is.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The operating system refused a file or folder.
    #[error("cannot write {} ({cause}); make room on the disk, or name a folder that can be written", path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// A file cannot be read, or makes no sense.
    #[error("cannot use {}: {problem}. {remedy}", path.display())]
    Damaged {
        path: PathBuf,
        problem: String,
        remedy: &'static str,
    },
    /// A file is in a later format than this version can read.
    #[error("{} was written by a newer Playwall; update this one", .0.display())]
    Newer(PathBuf),
    /// What was asked cannot be done. The text says why, and what to do.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// Turns the cause of a failed write to `path` into an error. It is made for `map_err`.
    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write {
            path: path.into(),
            cause,
        }
    }

    /// Turns the cause of a failed read of `path` into an error. It is made for `map_err`.
    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        let remedy = "Check its name, and that this user may read it";
        move |cause| Self::Damaged {
            path: path.into(),
            problem: cause.to_string(),
            remedy,
        }
    }
}
