//! What the child sees: a [`View`] drawn in a window ([`Display`]) or into memory ([`Offscreen`]).
//!
//! `compose` turns a view into flat shapes, solid parts and labels, and `renderer` puts those on the GPU.

mod canvas;
mod compose;
mod diorama;
mod error;
mod figure;
mod gpu;
mod layout;
mod offscreen;
mod overlay;
mod palette;
mod picture;
mod renderer;
mod scenery;
mod typeset;
mod window;

pub use error::Error;
pub use offscreen::Offscreen;
pub use overlay::panel::Panel;
pub use picture::{Pictures, check_picture};
pub use window::{Display, Input, WindowHost, WindowOptions};

/// Everything that one frame shows.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The game's part.
    pub scene: game::scene::Scene,
    /// The voice's part.
    pub mouth: Mouth,
    /// The photo for the page of the closing film that is up, or for the panel, as a picture file.
    pub photo: Option<std::sync::Arc<[u8]>>,
    /// The therapist's part, which lies over the rest.
    pub panel: Option<std::sync::Arc<Panel>>,
}

impl From<game::scene::Scene> for View {
    fn from(scene: game::scene::Scene) -> Self {
        Self {
            scene,
            mouth: Mouth::default(),
            photo: None,
            panel: None,
        }
    }
}

/// The shape that speech gives Max's lips. The default is silence, which leaves them to his mood.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mouth {
    /// How far the jaw has dropped, from 0 to 1, as in "ah".
    pub open: f32,
    /// How far the corners are drawn apart, from 0 to 1, as in "ee".
    pub wide: f32,
    /// How far the lips are pursed, from 0 to 1, as in "oo".
    pub round: f32,
}
