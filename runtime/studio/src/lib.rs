//! Answers what the studio's page asks of the checker, the machine and the judge.

mod admission;
mod bridge;
mod clips;
mod drawing;
mod editor;
mod files;
mod form;
mod gallery;
mod lines;
mod matrix;
mod postures;
mod programmes;
mod proof;
mod protocol;
mod reference;
mod saving;
mod stage;
mod starters;
mod studio;
mod takes;
mod tasks;
mod typescript;
mod webcam;

pub use self::protocol::Request;
pub use self::studio::Studio;
pub use self::typescript::protocol_as_typescript;
