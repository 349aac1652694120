//! The step and the built-in content, with no device and no model.

mod choices;
mod counting;
mod dance_and_safari;
mod dead_time;
mod drawn_postures;
mod encodings;
mod first_games;
mod harness;
mod judge;
mod languages;
mod long_trials;
mod phrasebook;
mod planning;
mod played;
mod playfield;
mod pointing;
mod proof;
mod step;
mod stepping_in;
mod teaching;
mod therapist;
mod timekeeping;
mod voices;
mod whole_body_games;
