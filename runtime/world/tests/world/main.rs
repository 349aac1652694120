//! Tasks, with a supervisor that is stepped by hand.

mod checks;
mod orders;
mod photos;
mod players;
mod refusals;
mod room;
