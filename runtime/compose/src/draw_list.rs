//! What a painter is given to paint.

use glam::Vec2;

use crate::{canvas::Canvas, figure::Models, layout::Layout, scenery};

/// The layers of one picture, from back to front.
#[derive(Default)]
pub struct DrawList {
    pub behind: Canvas,
    pub models: Models,
    pub front: Canvas,
}

impl DrawList {
    /// The meadow that lies under every frame of `size`. It never moves, so a painter can paint it
    /// once and copy it.
    pub fn meadow(size: Vec2) -> Self {
        let mut list = Self::default();
        scenery::meadow(&mut list.behind, &Layout::new(size, 0.0));
        list
    }

    /// Empties every layer, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.behind.clear();
        self.models.clear();
        self.front.clear();
    }
}
