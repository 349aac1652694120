//! Joins a game to the world round it.
//!
//! A [`Runner`] holds a game with its camera, microphone, voice and log, and [`Runner::run`] steps
//! it until play is over. The `play` command and the kiosk share that loop. What differs between
//! them is behind [`LoopHooks`].

mod clock;
mod commentary;
mod controls;
pub mod device;
pub mod faults;
pub mod files;
mod film;
pub mod games;
pub mod group;
pub mod group_viewing;
mod hooks;
pub mod languages;
mod listener;
mod logbook;
mod measuring;
pub mod messages;
pub mod native_voices;
pub mod people;
mod photos;
mod play_loop;
pub mod player;
pub mod recording;
mod runner;
pub mod seeds;
mod single_session;
mod single_visit;
mod speed;
pub mod viewing;
pub mod visit;
mod voice;

pub use self::clock::{Pace, STEP};
pub use self::commentary::{commentary, span_of};
pub use self::controls::Controls;
pub use self::film::Film;
pub use self::hooks::{Flow, LoopHooks, QUIT};
pub use self::listener::{Listener, SoundSource, answers, last_echo, read_sound};
pub use self::logbook::{Attendee, LogHeader, Logbook};
pub use self::photos::Photos;
pub use self::play_loop::{PlayResult, SWAP_KEY};
pub use self::runner::Runner;
pub use self::single_session::SingleSession;
pub use self::single_visit::SingleVisit;
pub use self::voice::{SoundCheck, Voice};
