//! What a clinic owns: profiles and sessions, and the reports, exports and backups made from them.
//!
//! The modules are listed in layers. A module uses only its own layer and those listed before it.

// Errors, words, IDs and times.
pub mod calendar;
mod child_id;
mod error;
mod ids;
mod timestamps;
pub mod translation;
mod wording;

// Files and their formats, the data folder, and its lock.
mod bundle;
mod data;
mod encrypted_zip;
mod files;
mod game_zip;
mod lines;
mod spoken;
mod stick;
mod versioned;

// The things that are stored.
mod audit;
mod children;
mod erased;
mod games;
mod keepsakes;
mod kiosk;
mod languages;
mod played;
mod session;
mod visit;

// What is worked out from sessions and profiles.
mod briefing;
mod caseload;
mod names;
mod progress;
mod replay;
mod steering;

// Operations that change several of the stored things.
mod amend;
mod backup;
mod erase;
mod recorder;
pub mod scoring;

// What leaves the data folder.
pub mod export;
pub mod report;

pub use audit::{Audit, AuditAction, AuditEntry};
pub use backup::Restored;
pub use briefing::History;
pub use bundle::ExportBundle;
pub use caseload::{Case, Caseload, Course, Status};
pub use child_id::{ChildId, GUEST};
pub use children::{
    Bend, Child, Consent, FileStamp, Goal, Help, Measure, Purpose, Revision, Scale, Template,
};
pub use data::DataFolder;
pub use encrypted_zip::Password;
pub use erase::Erasure;
pub use error::Error;
pub use files::replace;
pub use keepsakes::Unfinished;
pub use kiosk::Kiosk;
pub use names::NameFilter;
pub use pack::senses::{Opening, Step};
pub use progress::{
    Apart, Attendance, Change, Comparison, GoalDay, Movement, Probe, Review, Series, Share,
    Standing, Tally, Waiting,
};
pub use recorder::{Beginning, Recorder};
pub use replay::{Agreement, Replay};
pub use session::{
    Amendment, Correction, Details, Ending, Entry, Filter, Group, Header, LOG_FORMAT, LogLine,
    Network, Percentiles, Quality, Scores, Session, SessionList, SessionSpeed, Speed, Stamp, Task,
    TaskStep, Trial, TrialScore, Wait,
};
pub use steering::NextVisit;
pub use stick::is_on_a_stick;
pub use versioned::read_json;
pub use visit::{Activity, Medium, ReadyMade, Reward, Visit};
pub use wording::word;
