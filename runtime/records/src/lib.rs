//! What a clinic owns: profiles and sessions, and the reports, exports and backups made from them.

mod audit;
mod backup;
mod briefing;
mod children;
mod data;
mod erase;
mod erased;
mod error;
pub mod export;
mod games;
mod kiosk;
mod lines;
mod lock;
mod names;
mod parcel;
mod played;
mod progress;
mod recorder;
mod replay;
pub mod report;
mod reserve;
mod session;
pub mod sheet;

pub use audit::{Act, Audit, Deed};
pub use backup::Restored;
pub use briefing::History;
pub use children::{Child, ChildId, Consent, FileStamp, GUEST, Goal, Purpose};
pub use data::{DataFolder, read_json, replace};
pub use erase::Erasure;
pub use error::Error;
pub use kiosk::Kiosk;
pub use names::NameFilter;
pub use pack::senses::{Opening, Step};
pub use parcel::{Parcel, Password, is_on_a_stick};
pub use progress::{Share, Tally};
pub use recorder::{Beginning, LOG_FORMAT, Recorder};
pub use replay::{Agreement, Replay};
pub use session::{
    Amendment, Correction, Details, Ending, Filter, Session, Shelf, Step as TaskStep, Task, Trial,
    word,
};
