//! Answers what the studio's page asks of the checker, the machine and the judge.

mod bridge;
mod clips;
mod drawing;
mod editor;
mod files;
mod matrix;
mod postures;
mod programmes;
mod proof;
mod protocol;
mod reference;
mod stage;
mod studio;
mod tasks;
mod typescript;

pub use self::typescript::protocol_as_typescript;
