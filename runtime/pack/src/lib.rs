//! Reads and writes games and recordings as bytes. This crate touches no disk, so the wall and the
//! studio can share it.

pub mod archive;
mod changes;
mod contents;
mod logged_path;
mod opening;
mod playback;
pub mod programme;
pub mod senses;
mod sightings;
mod v1;
mod viewpoint;
pub mod visit;

pub use contents::{Contents, game_name, is_junk, is_main_script, is_script, single_file_game};
pub use playback::Playback;
pub use sightings::sightings;
pub use viewpoint::Viewpoint;

/// The name of the file that holds a session's log.
pub const LOG: &str = "log.jsonl";
/// The name of the file that holds the recording of a session's senses.
pub const SENSES: &str = "senses.jsonl.gz";
/// The name of the file that holds a session's game, as it was played. `play` and `check` accept it
/// like any other game's zip.
pub const GAME: &str = "game.zip";

/// The longest name that a game on a stick may have, in bytes.
pub const MAX_NAME_BYTES: usize = 100;

/// Why some bytes cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes pass a limit on size or number.
    #[error("{0}")]
    TooMuch(String),
    /// The bytes are damaged, or are not of the expected kind.
    #[error("{0}")]
    Unusable(String),
    /// The bytes are in a later format than this version knows.
    #[error("it was written by a newer Playwall")]
    Newer,
}
