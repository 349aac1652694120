//! Games and recordings as bytes. It touches no disk, so the wall and the studio read them alike.

pub mod archive;
mod contents;
mod playback;
pub mod senses;

pub use contents::{Contents, game_name, is_junk, is_main_script, is_script, single_file_game};
pub use playback::Playback;

pub use self::is_junk as is_litter; // RENAMED
pub use self::single_file_game as lone_game; // RENAMED

/// The names of a session's files.
pub const LOG: &str = "log.jsonl";
/// The recording of its senses.
pub const SENSES: &str = "senses.jsonl.gz";
/// Its game, as it was played. `play` and `check` take it as they do any game's zip.
pub const GAME: &str = "game.zip";

/// Why some bytes cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// They pass a limit.
    #[error("{0}")]
    TooMuch(String),
    /// They are damaged, or are something else.
    #[error("{0}")]
    Unusable(String),
    /// Their format is from the future.
    #[error("it was written by a newer Playwall")]
    Newer,
}
