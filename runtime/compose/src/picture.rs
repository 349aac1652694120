//! What composing needs to know of pictures, which is only their names and sizes.

use glam::Vec2;

/// Makes a picture ready to draw, and gives its size in pixels if it can be shown.
pub type LoadPicture<'a> = dyn FnMut(&str) -> Option<Vec2> + 'a;

/// The name of the child's photo among the pictures. No file of a game can have this name.
pub const PHOTO: &str = "/photo";
