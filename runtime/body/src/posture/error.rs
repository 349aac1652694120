//! What can be wrong with a posture file, in words for the therapist who wrote it.

/// Why a posture file cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PostureError {
    #[error(
        "line {line}, column {column}: {problem}. Compare it with the example in docs/postures.md"
    )]
    Syntax {
        line: usize,
        column: usize,
        problem: String,
    },
    #[error("`matters` is empty. List the parts to look at, such as `matters: [\"arm\"]`")]
    NothingMatters,
    #[error(
        "the pose fails its own check number {number}: it measures {measured:.0} and the limit is {limit:.0}, \
         so a child who copied Max exactly would miss. Loosen that check or change the pose"
    )]
    FailsItself {
        number: usize,
        measured: f32,
        limit: f32,
    },
    #[error(
        "the movement's rhythm cannot be kept. Give from 1 to 20 `strokes`, times from 0.1 to 30 seconds, and a \
         `slowest_s` that is longer than Max's own `beat_s`"
    )]
    Rhythm,
    #[error(
        "going from `from` to `pose` must change each of `swings` by at least its number, which is 1 or more (and `faint` from 0.1 to 1), \
         and each of `steady` by less; otherwise a child who copied Max exactly would miss"
    )]
    Swings,
    #[error(
        "`roundness` must be from 0.1 to 0.95, and needs two `swings` that change out of step, and `via` poses for Max to go round by"
    )]
    Roundness,
    #[error("`steady_cm` must be from 2 to 200. Leave it out for the usual 25")]
    Steady,
}
