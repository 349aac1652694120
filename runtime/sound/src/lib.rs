//! Max's voice and the mixer.
//!
//! [`Speaker`] is all that a game needs: lines, effects and music, on a device or into a film.
//! [`Voice`] turns text into samples without playing them. [`NativeVoice`] does that for the
//! languages that have a voice of their own, and [`StoredLines`] keeps what it has made.

mod cache;
mod decode;
mod error;
mod lips;
mod mixer;
mod notices;
mod output;
mod speaker;
mod stored_lines;
mod synth;
mod tunes;
mod utterance;
mod voice;

pub use decode::{check_audio, decode_mono};
pub use error::Error;
pub use lips::Mouth;
pub use speaker::{Output, Speaker, Status};
pub use stored_lines::{LineFolders, LineMaker, StoredLines};
pub use synth::Effect;
pub use tune::is_tune;
pub use tunes::check_tune;
pub use utterance::Utterance;
pub use voice::{NativeVoice, Speech, Voice};

/// The number of frames a second, both in the voice and in the captured mix.
pub const SAMPLE_RATE: u32 = 48_000;

/// How long `frames` last at [`SAMPLE_RATE`], rounded up so that rendering that long plays them
/// all.
fn duration_of(frames: usize) -> std::time::Duration {
    std::time::Duration::from_nanos((frames as u64 * 1_000_000_000).div_ceil(SAMPLE_RATE.into()))
}

/// Locks plain data that stays usable even if another thread panicked while holding it.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// Starts a thread for `work`, which should end when its channels close. If the thread cannot
/// start, `work` is dropped, so that its channels close and nobody waits on them.
fn spawn(name: &str, notices: &notices::Notices, work: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().name(name.to_owned());
    if let Err(cause) = thread.spawn(work) {
        notices.post_once(
            "thread",
            format!("sound cannot start ({cause}); close other programs and restart"),
        );
    }
}

/// The nearest number of frames at [`SAMPLE_RATE`].
fn frames_in(duration: std::time::Duration) -> u64 {
    ((duration.as_nanos() * u128::from(SAMPLE_RATE) + 500_000_000) / 1_000_000_000) as u64
}
