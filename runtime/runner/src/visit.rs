//! A whole visit: one game after another, and what Max says and shows between them.
//!
//! A [`Visit`] replaces the runner's game part by part. Each part is a game: either one from the
//! child's list, whose session is logged, or an interlude from `content/visit`, which is not. So a
//! child chooses and answers between games in all the ways that they can in one.

mod bringing;
mod commands;
mod interludes;
mod keeper;
mod library;
mod order;
mod parts;
mod reel;
mod rewards;
mod showing;
mod state;
mod steps;
mod tokens;

use pack::visit::art;
pub use pack::visit::art::{art, cover, sticker, sticker_names};

pub use self::bringing::bring_reward;
pub use self::interludes::{greeting, interlude_games, own_words_for};
pub use self::library::{checked_game, warn_if_unsuited};
pub use self::state::{Aside, Command, Outcome, Progress, Settings, Visit};
