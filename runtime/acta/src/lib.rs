//! The ACTA rule language, from the bytes of a file to a script in play.
//!
//! Bytes become text in [`text::decode`], text becomes a tree in [`syntax::parse`], [`compile`]
//! checks that tree against the host's [`Vocabulary`], and a [`Machine`] steps the [`Script`] for a
//! [`Host`]. The language knows no game, does no I/O and reads no clock.

#![deny(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::print_stdout,
    clippy::print_stderr
)]

pub mod assist;
mod builtins;
mod check;
mod diagnostic;
mod folding;
mod format;
mod fragment;
mod machine;
mod nearest;
mod operator;
mod script;
pub mod syntax;
pub mod text;
pub mod trace;
mod value;
mod vocabulary;

pub use builtins::builtin_words;
pub use check::{Compiled, compile};
pub use diagnostic::{Diagnostic, Edit, Fix, Note, Position, Severity, Span};
pub use folding::{fold, same_text};
pub use format::format;
pub use fragment::{Block, Expression, compile_block, compile_expression};
pub use machine::{Effect, Host, Machine, ScriptPosition};
pub use nearest::nearest;
pub use script::{Script, Use};
pub use text::TextError;
pub use value::{Type, Value};
pub use vocabulary::{Among, Arity, DomainProblem, Kind, Param, Vocabulary, Word};

/// The largest script, in bytes.
pub const MAX_SCRIPT_BYTES: usize = 1 << 20;
/// The longest text value, in bytes.
pub const MAX_TEXT_BYTES: usize = 64 << 10;
/// How deep `if`s, brackets and signs may stand inside one another.
pub const MAX_NESTING: usize = 64;
/// The most firings and entries in one step.
pub const MAX_MOVES_PER_STEP: usize = 1000;
/// The most [work](Machine::work) in one step. Reaching it takes a second or more, during which
/// play is frozen.
pub const MAX_WORK_PER_STEP: usize = 64 << 20;
/// The most players that a script tells apart.
pub const MAX_PLAYERS: usize = 8;
/// How many states `PreviousState` remembers.
pub const MAX_HISTORY: usize = 64;
/// The most errors, and the most warnings, reported for one file. One more message counts the rest.
pub const MAX_DIAGNOSTICS: usize = 50;
