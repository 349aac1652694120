//! The step and the built-in content, with no device and no model.

mod encodings;
mod harness;
mod judge;
mod long_trials;
mod planning;
mod pointing;
mod proof;
mod step;
mod therapist;
