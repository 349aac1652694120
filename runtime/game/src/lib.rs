//! The vocabulary and the step: percepts in, cues and events out.
#![warn(clippy::unwrap_used)]

mod brief;
mod built_in;
pub mod content;
mod easing;
mod files;
mod focus;
mod game;
mod language;
mod learning;
mod member;
mod name;
mod output;
mod package;
mod phrasebook;
mod play;
mod profile;
mod pronunciations;
mod proof;
mod puppet;
mod rehearsal;
pub mod scene;
pub mod sheet;
mod spotter;
mod team;
mod vocabulary;
mod words;

pub use brief::{BREAK, Brief, MORE_TIME_S};
pub use built_in::{BuiltIn, Translation};
pub use files::{
    GameFiles, IMPORTED_WORLD, ONTOLOGY_ENDINGS, PICTURE_ENDINGS, SOUND_ENDINGS, leaves_folder,
    normalise_path, recording_name,
};
pub use focus::{Focus, Practice};
pub use game::{Game, LONGEST_STEP, judge_version};
pub use language::{Language, LanguageFiles};
pub use learning::Learning;
pub use member::Member;
pub use name::{NAME_PLACEHOLDER, Names, OTHER_NAME_PLACEHOLDER, replace_exactly, without_name};
pub use output::*;
pub use package::{Checked, Misfit, Package, Review};
pub use perception::{Action, Input, Percepts, Seat, Seating, Senses, ViewTrouble};
pub use phrasebook::Phrasebook;
pub use play::{Ask, Course, Form, Move, TrialSnapshot, saved, speaking_time};
pub use profile::{Photos, Praise, Profile, Prompting, SideRule, WorkArm};
pub use pronunciations::Pronunciations;
pub use proof::{Finding, Proof, Story};
pub use puppet::{Puppet, PuppetGroup, Temper, Whereabouts};
pub use rehearsal::{Instruction, Rehearsal, TimedVoice};
pub use spotter::{Spotted, Spotter};
pub use team::Team;
pub use vocabulary::{reference, sections};
pub use words::Words;
pub use world::{plan, task};
