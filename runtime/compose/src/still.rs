//! Pictures of one figure or one room, with nothing behind them, for the studio's editors.

use body::{Figure, Limb};
use game::scene::{Mood, Solid};
use glam::Vec2;

use crate::{
    diorama,
    draw_list::DrawList,
    figure::{Character, Looks, Placement},
    layout::Spot,
    picture::LoadPicture,
    scenery,
};

/// A figure on its mat.
pub struct Portrait<'a> {
    pub figure: &'a Figure,
    /// Whether the figure is Max. Otherwise it is the child's reflection.
    pub is_max: bool,
    /// The limbs that are lit from within.
    pub glowing: &'a [Limb],
    /// How far the figure is turned toward the viewer's right, in radians.
    pub turn: f32,
}

impl DrawList {
    /// A figure that stands at the pixel `origin`, with `scale` pixels to the metre. The camera is
    /// level, so a joint is drawn at its true height however near it is.
    pub fn portrait(portrait: &Portrait, origin: Vec2, scale: f32) -> Self {
        let looks = Looks::builtin();
        let spot = Spot { origin, scale };
        let placement = Placement {
            spot,
            turn: portrait.turn,
            lean: 0.0,
            pitch: 0.0,
        };
        let mut list = Self::default();
        let look = if portrait.is_max {
            scenery::max_mat(&mut list.behind, spot);
            &looks.max
        } else {
            scenery::child_mat(&mut list.behind, spot);
            &looks.reflection
        };
        scenery::shadow(&mut list.behind, &placement, portrait.figure);
        let character = Character {
            look,
            figure: portrait.figure,
            placement,
            expression: looks.expression(Mood::Happy),
            breath: 0.0,
            seated: false,
            glowing: portrait.glowing,
        };
        character.model(&mut list.models);
        list
    }

    /// A world's solids. Their origin is at the pixel `origin`, and their unit is `scale` pixels
    /// long.
    pub fn room(solids: &[Solid], origin: Vec2, scale: f32, load: &mut LoadPicture) -> Self {
        let board = Spot { origin, scale };
        let mut list = Self::default();
        diorama::toys(&mut list.models, board, solids, false);
        diorama::pictures(&mut list.front, board, solids, load);
        list
    }
}
