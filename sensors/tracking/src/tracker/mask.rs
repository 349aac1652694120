//! Hides other people from the landmark network, which would otherwise mix their limbs with the
//! player's.

use glam::Vec2;

use crate::{Frame, buffer::COLOUR};

/// The parts of a frame to paint out.
#[derive(Clone, Debug, Default)]
pub struct Mask {
    /// Other people's faces, each by its least and greatest corner. They are hidden because the
    /// network is drawn to any face that it sees.
    pub faces: Vec<[Vec2; 2]>,
    /// The player's distance. With depth, all that is well behind them is hidden.
    pub player_m: Option<f32>,
}

/// Whatever is at least this far behind the player is hidden.
const BEHIND_M: f32 = 0.4;
/// The picture is masked in squares, this many to its width. A square next to the player is left
/// alone, since depth and colour never line up exactly.
const SQUARES: usize = 160;

impl Mask {
    /// The colours of `frame`, with the others painted out.
    pub fn applied_to(&self, frame: &Frame) -> Frame {
        let width = frame.width as usize;
        let height = frame.height as usize;
        let side = width.div_ceil(SQUARES);
        let columns = width.div_ceil(side);
        let rows = height.div_ceil(side);
        let centre = |at: usize| {
            (Vec2::new((at % columns) as f32, (at / columns) as f32) + 0.5) * side as f32
        };
        let behind = |at: usize| Some(frame.depth_m(centre(at))? - self.player_m?);
        let is_near: Vec<bool> = (0..columns * rows)
            .map(|at| behind(at).is_some_and(|behind_m| behind_m < BEHIND_M))
            .collect();
        let is_hidden = |at: usize| {
            let on_face = |face: &[Vec2; 2]| {
                centre(at).cmpge(face[0]).all() && centre(at).cmple(face[1]).all()
            };
            let around = [
                at.wrapping_sub(columns),
                at.wrapping_sub(1),
                at,
                at + 1,
                at + columns,
            ];
            let is_far =
                self.player_m.is_some() && !around.iter().any(|&at| is_near.get(at) == Some(&true));
            is_far || self.faces.iter().any(on_face)
        };
        let mut masked = Frame {
            bytes: COLOUR.copy(&frame.bytes),
            depth: None,
            ..*frame
        };
        for at in (0..columns * rows).filter(|&at| is_hidden(at)) {
            let left = at % columns * side;
            let top = at / columns * side;
            for y in top..(top + side).min(height) {
                frame.coding.paint_grey(
                    &mut masked.bytes,
                    [width, height],
                    left..(left + side).min(width),
                    y,
                );
            }
        }
        masked
    }
}
