//! Captions and the badge.

use glam::{Vec2, vec2};

use crate::{
    canvas::{Canvas, outline::rounded_box},
    layout::Layout,
    palette::{CREAM, INK, WHITE},
    typeset::{LINE_HEIGHT, Typesetter},
};

/// Font sizes to try for a caption, in layout units, until it fits.
const CAPTION_SIZES: [f32; 3] = [5.4, 4.0, 3.2];

/// Draws what Max is saying, on a card at the bottom. The card never grows over the figures.
pub fn caption(canvas: &mut Canvas, typesetter: &mut dyn Typesetter, layout: &Layout, text: &str) {
    let unit = layout.unit;
    let area = layout.caption;
    let padding = vec2(3.6, 0.9) * unit;
    let room = (area.half - padding) * 2.0 + vec2(0.0, 2.0 * unit);
    let lines_at = |size: f32| (room.y / (size * unit * LINE_HEIGHT)) as usize;
    let fits = |size: &f32| {
        let most_lines = lines_at(*size);
        let block = typesetter.set(text, size * unit, room.x, most_lines + 1);
        block.lines <= most_lines
    };
    let size = CAPTION_SIZES
        .into_iter()
        .find(fits)
        .unwrap_or(CAPTION_SIZES[2]);
    let mut block = typesetter.set(text, size * unit, room.x, lines_at(size));
    // The text is set narrower if that takes no more lines, so that its last word is not left alone
    // on a line.
    let lines = block.lines;
    if lines > 1 {
        for share in [0.6, 0.7, 0.8, 0.9] {
            let narrower = typesetter.set(text, size * unit, room.x * share, lines + 1);
            if narrower.lines == lines {
                block = narrower;
                break;
            }
        }
    }
    if block.size.x <= 0.0 {
        return;
    }
    let half = (block.size / 2.0 + padding).max(Vec2::splat(4.8 * unit));
    canvas.blurred(
        &rounded_box(area.centre + Vec2::Y * 0.5 * unit, half, 4.8 * unit),
        1.2 * unit,
        INK.with_w(0.2),
    );
    canvas.fill(&rounded_box(area.centre, half, 4.8 * unit), CREAM);
    canvas.label(block, area.centre, INK);
}

/// A small label for adults, in the top left corner.
pub fn badge(canvas: &mut Canvas, typesetter: &mut dyn Typesetter, layout: &Layout, text: &str) {
    let unit = layout.unit;
    let room =
        (layout.trail.centre.x - layout.trail.half.x - 4.0 * unit).clamp(15.0 * unit, 48.0 * unit);
    let block = typesetter.set(text, 2.3 * unit, room, 3);
    if block.size.x <= 0.0 {
        return;
    }
    let half = block.size / 2.0 + vec2(1.3, 0.5) * unit;
    let centre = half + 1.2 * unit;
    canvas.fill(&rounded_box(centre, half, 2.0 * unit), INK.with_w(0.7));
    canvas.label(block, centre, WHITE);
}
