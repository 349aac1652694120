//! The language as a host and an author meet it.

mod cases;
mod editing;
mod encodings;
mod fragments;
mod game;
mod later_words;
mod limits;
mod meaning;
mod messages;
mod players;
mod properties;
mod saving;
