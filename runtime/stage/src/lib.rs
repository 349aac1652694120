//! What the child sees: a [`View`] drawn in a window ([`Display`]) or into memory ([`Offscreen`]).
//!
//! `compose` turns a view into flat shapes, solid parts and labels, and `renderer` draws those on
//! the GPU. Only `gpu`, `renderer`, `offscreen` and `window` may use wgpu or winit.

mod animation;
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
mod view;
mod window;

pub use error::Error;
pub use offscreen::Offscreen;
pub use picture::{Pictures, check_picture};
pub use view::{Mouth, Panel, View};
pub use window::{Display, Input, WindowHost, WindowOptions};
