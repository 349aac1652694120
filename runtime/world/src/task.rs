//! Tasks, after SKETCH'NDO: the right ways to do something with a scene's objects, and a supervisor
//! who watches and helps.
//!
//! A task's [`text`] is checked into a [`Task`]. Objects declare what their actions need and
//! change, so a planner can find the steps that the author left out. `docs/tasks.md` is the manual.

mod checker;
mod kinds;
mod line;
mod measures;
mod obstacle;
mod offers;
mod planner;
mod progress;
mod record;
mod saved;
mod scene;
mod staging;
mod steps;
mod supervisor;
pub mod text;
mod undoing;
mod wording;

pub(crate) use self::checker::check;
pub use self::measures::score_words;
pub use self::offers::{LibraryEntry, Offer, Offers, offers};
pub use self::record::{Ending, Mode, Prompt, StepRecord, TaskRecord, TaskStart};
pub use self::saved::SavedSupervisor;
pub use self::supervisor::{ChildStatus, CurrentStep, Notification, StepHelp, Supervisor};
pub(crate) use self::undoing::warn_of_undoing;
pub use crate::definition::task::Task;

/// Whether a file of this name holds a task. The ".txt" that Notepad adds is allowed for.
pub fn is_task_file(path: &str) -> bool {
    path.to_lowercase()
        .trim_end_matches(".txt")
        .ends_with(".task")
}
