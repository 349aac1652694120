//! Music and sound effects that are written as text, as `docs/tunes.md` describes.
//!
//! [`Tune::read`] checks the text, and [`Tune::render`] turns it into samples. The same text always
//! gives the same samples. Nothing here touches a file or a device, so the studio can use it too.

mod error;
mod instrument;
mod parse;
mod render;
mod room;
mod score;
mod timbre;
mod wav;
mod wave;

pub use error::Error;
pub use render::Playing;
pub use score::Tune;
pub use wav::wav;
pub use wave::SAMPLE_RATE;

/// Whether a file of this name holds a tune.
pub fn is_tune(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("tune"))
}
