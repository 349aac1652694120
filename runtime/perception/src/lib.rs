//! Turns senses into percepts.
//!
//! [`Senses`] are what the devices give: skeletons, keys and words. [`Percepts`] are what has been
//! made of them: whether a child is there, which postures they are doing, and how their trial is
//! going. The game sees only percepts. A recording keeps both, so a session can be watched as it
//! happened even after the judge has changed.
#![warn(clippy::unwrap_used)]

mod body_reading;
mod follow_judge;
mod mirror;
mod pairs;
mod perceiver;
mod percepts;
mod pose_predictor;
mod posture_monitor;
mod presence;
mod requests;
pub mod saved;
mod seating;
mod senses;
mod stand_in;
mod trial_judge;

pub use body_reading::BodyReading;
pub use mirror::MirrorPose;
pub use pairs::{Pairing, Pairs};
pub use perceiver::Perceiver;
pub use percepts::{
    DeviceStatus, FollowReading, Hands, MotionReading, Percepts, PlayerPercept, PostureReading,
    PresenceReading, TrialReading,
};
pub use requests::{FollowRequest, Request, TrialRequest};
pub use seating::{Seating, newcomers_along_row};
pub use senses::{Action, Input, Seat, Senses, ViewTrouble};
