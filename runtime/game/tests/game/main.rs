//! The step and the built-in content, with no device and no model.

mod encodings;
mod harness;
mod judge;
mod languages;
mod long_trials;
mod phrasebook;
mod planning;
mod pointing;
mod proof;
mod step;
mod therapist;
mod voices;
