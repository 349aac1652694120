//! What a fetch reports about each model that it left ready, whether or not it failed for others.

use crate::Model;

/// A model that is ready after a fetch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fetched {
    pub model: Model,
    /// Whether the model was installed and undamaged before the fetch began.
    pub was_installed: bool,
}
