//! Skeletons, postures and movements, the judge and posing a rig.
//!
//! One set of axes serves everywhere, in metres: +X is to the right of an unmirrored picture, +Y is
//! up and +Z points at the camera. Someone who faces the camera therefore faces +Z, with their left
//! at +X.
#![warn(clippy::unwrap_used)]

mod choreography;
mod following;
mod from_clip;
mod judge;
mod motion;
mod normalised;
mod posture;
mod rehearsal;
mod rig;
mod ron_file;
mod skeleton;

pub use choreography::Choreography;
pub use following::{BodyShape, Comparison, Likeness, Take, Timing};
pub use from_clip::{ClipError, FromClip};
pub use judge::{Allowance, PostureAttempt, SavedAttempt, Verdict};
pub use motion::{Motion, SavedMotion, smoothing_factor};
pub use normalised::{NormalisedBody, Normaliser};
pub use posture::{Pose, Posture, PostureError, Routine, Tag, draft};
pub use rig::{Build, Figure, Stance};
pub use ron_file::parse_ron;
pub use skeleton::{Floor, Joint, Limb, Person, Sensing, Side, Skeleton};
