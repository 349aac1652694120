//! The flat things that come and go over the scenery, such as bubbles, cards and captions.

pub mod bubble;
pub mod card;
pub mod celebration;
pub mod feedback;
pub mod group;
mod icon;
pub mod panel;
pub mod trail;
pub mod visit;
pub mod words;
