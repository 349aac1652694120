//! Worlds of things that interact, the tasks that are set in them, and the plans for a session.
//!
//! A world follows IODA (interaction-oriented design of agent simulations): things belong to
//! families, and matrices say which family may do which interaction to which. Things can also send
//! one another messages. World files are checked into a [`Definition`], and a [`World`] plays that
//! definition tick by tick. This crate names no particular family, verb or game.
#![warn(clippy::unwrap_used)]

mod chance;
mod checker;
mod definition;
pub mod file;
pub mod plan;
pub mod task;
mod world;

use std::time::Duration;

pub use chance::Chance;
pub use definition::{Definition, Problem, Source, parse_colour, words};
pub use world::{Id, Report, SavedReport, SavedWorld, Solid, Tally, Thing, World};

/// A world's time moves in steps of this length.
pub const TICK: Duration = Duration::from_millis(100);
/// The most things that a world may hold.
pub const MAX_THINGS: usize = 50_000;
