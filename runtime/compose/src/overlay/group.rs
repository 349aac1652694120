//! The flat things that only a group sees.

pub mod signs;
pub mod sparkles;
pub mod spot;
pub mod spotlight;
