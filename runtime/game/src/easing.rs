//! Makes a change start and stop gently.

/// How much of a change has been made when this share of its time has passed.
pub(crate) fn ease(progress: f32) -> f32 {
    progress * progress * (3.0 - 2.0 * progress)
}
