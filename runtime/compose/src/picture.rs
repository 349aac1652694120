//! What composing needs to know of pictures, which is only their names and sizes.

use glam::Vec2;

/// Makes a picture ready to draw, and gives its size in pixels if it can be shown.
pub type LoadPicture<'a> = dyn FnMut(&str) -> Option<Vec2> + 'a;

/// The name of the child's photo among the pictures. No file of a game can have this name.
pub const PHOTO: &str = "/photo";

/// The name of a picture file that belongs to no game, and comes with the view. It is made from the
/// file's address, which no other file can have while the painter holds this one.
pub fn loose_name(bytes: &[u8]) -> String {
    format!("/loose/{:p}", bytes.as_ptr())
}
