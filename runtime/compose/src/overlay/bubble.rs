//! Answer bubbles. All have the same frame, so that no answer looks like the right one.

use std::sync::Arc;

use game::scene::{Bubble, Icon};
use glam::{Vec2, vec2};

use super::icon;
use crate::{
    animation::ease_out_back,
    canvas::{Canvas, Triangulation, outline},
    layout::Layout,
    palette::{AMBER, CREAM, GOLD, INK, MIST, VIOLET, WHITE, rgb},
    picture::LoadPicture,
    typeset::{TextBlock, Typesetter},
};

/// How long a bubble takes to grow.
const GROWING_S: f32 = 0.3;
/// Font sizes to try for a bubble's word, in radii, until it fits.
const WORD_SIZES: [f32; 3] = [0.32, 0.27, 0.22];
/// The tags grow with a bubble only up to this radius, in the layout's units, so that they leave a
/// large picture in view.
const LARGEST_TAGGED_RADIUS: f32 = 10.5;

/// Draws one bubble where the game's hit-testing has it.
pub fn draw(
    canvas: &mut Canvas,
    typesetter: &mut dyn Typesetter,
    layout: &Layout,
    bubble: &Bubble,
    load: &mut LoadPicture,
) {
    let radius = bubble.radius * layout.child.scale;
    let dwell = bubble.dwell.clamp(0.0, 1.0);
    let grown = ease_out_back(0.15 + bubble.age_s / GROWING_S * 0.85);
    canvas.with_transform(
        layout.child.pixel(bubble.centre),
        radius * grown,
        0.0,
        |canvas| {
            canvas.blurred(
                &canvas.ellipse(vec2(0.0, 0.07), Vec2::ONE),
                0.18,
                INK.with_w(0.22),
            );
            if bubble.focused {
                canvas.disc(Vec2::ZERO, 1.16, INK);
                canvas.fill(
                    &outline::rounded_polygon(
                        &[vec2(-0.3, -1.44), vec2(0.3, -1.44), vec2(0.0, -1.06)],
                        0.2,
                    ),
                    INK,
                );
            }
            canvas.disc(Vec2::ZERO, 1.0 + 0.05 * f32::from(bubble.focused), WHITE);
            let glassy = |point: Vec2| WHITE.lerp(rgb(0xdcecfb), point.y / 1.8 + 0.5);
            canvas.fill_shaded(
                &canvas.ellipse(Vec2::ZERO, Vec2::splat(0.9)),
                Triangulation::Fan,
                0.0,
                glassy,
            );

            let picture = match &bubble.icon {
                Icon::Picture(name) => load(name).map(|size| (name, size)),
                _ => None,
            };
            // Text cannot grow smoothly, so it waits until the bubble nearly has.
            let shows_text = grown > 0.85;
            if let Some((name, size)) = picture {
                canvas.picture(
                    &canvas.ellipse(Vec2::ZERO, Vec2::splat(0.88)),
                    name,
                    Vec2::ZERO,
                    size / size.min_element() * 0.88,
                );
            } else {
                let has_drawing = icon::draw(canvas, &bubble.icon);
                if !has_drawing && shows_text {
                    first_letter(canvas, typesetter, &bubble.word, radius);
                }
            }
            if dwell > 0.0 {
                canvas.stroke(&canvas.arc(Vec2::ZERO, 0.95, 0.0, 1.0), 0.2, MIST);
                let filled = canvas.arc(Vec2::ZERO, 0.95, 0.0, dwell);
                canvas.stroke(&filled, 0.26, AMBER);
                canvas.stroke(&filled, 0.17, GOLD);
            }
            if shows_text {
                let tagged_radius = radius.min(LARGEST_TAGGED_RADIUS * layout.unit);
                tags(canvas, typesetter, bubble, radius, tagged_radius / radius);
            }
        },
    );
}

/// Draws the capital with which `word` begins, in a bubble of `radius` pixels.
fn first_letter(canvas: &mut Canvas, typesetter: &mut dyn Typesetter, word: &str, radius: f32) {
    let first = word.trim().chars().take(1);
    let letter: String = first.flat_map(char::to_uppercase).collect();
    let block = typesetter.set(&letter, radius * 1.15, radius * 2.0, 1);
    canvas.label(block, vec2(0.0, -0.04), VIOLET);
}

/// Draws the labels that are meant for the adult: the word below the bubble, and the key at its top
/// left. `size` is the share of their full size at which they are drawn.
fn tags(
    canvas: &mut Canvas,
    typesetter: &mut dyn Typesetter,
    bubble: &Bubble,
    radius: f32,
    size: f32,
) {
    let word = fitted_word(typesetter, &bubble.word, radius * size);
    if word.size.x > 0.0 {
        let centre = vec2(0.0, 1.03);
        let half = vec2(
            word.size.x / 2.0 / canvas.scale() + 0.16 * size,
            0.22 * size,
        );
        canvas.fill(
            &outline::rounded_box(centre, half + 0.025 * size, 0.25 * size),
            rgb(0xb9c7de),
        );
        canvas.fill(&outline::rounded_box(centre, half, 0.22 * size), CREAM);
        canvas.label(word, centre, INK);
    }
    if let Some(key) = bubble.key {
        let centre = vec2(-0.76, -0.76);
        canvas.fill(
            &outline::rounded_box(centre, Vec2::splat(0.2 * size), 0.09 * size),
            INK,
        );
        canvas.label(
            typesetter.set(&key.to_string(), radius * size * 0.3, radius, 1),
            centre,
            WHITE,
        );
    }
}

/// A bubble's word on one line. A long one is set smaller, so that it is not cut short.
fn fitted_word(typesetter: &mut dyn Typesetter, word: &str, radius: f32) -> Arc<TextBlock> {
    let width = radius * 1.9;
    let fits = |size: &f32| typesetter.set(word, size * radius, width, 2).lines <= 1;
    let size = WORD_SIZES.into_iter().find(fits).unwrap_or(WORD_SIZES[2]);
    typesetter.set(word, size * radius, width, 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::typeset::Paragraph;

    /// Each of its letters is half as wide as the font is high.
    struct Typewriter;

    impl Typesetter for Typewriter {
        fn set_paragraph(&mut self, paragraph: Paragraph) -> Arc<TextBlock> {
            let length = paragraph.text.len() as u32 * paragraph.font_size / 2;
            let lines = (length.div_ceil(paragraph.width) as usize).min(paragraph.most_lines);
            let widest = length.min(paragraph.width) as f32;
            Arc::new(TextBlock::new(&paragraph, lines, widest, Box::new(())))
        }
    }

    #[test]
    fn only_a_long_word_is_set_smaller() {
        let width = |word| fitted_word(&mut Typewriter, word, 100.0).size.x;
        assert_eq!(width("tortue"), 96.0);
        assert_eq!(width("poisson-clown"), 175.0);
    }
}
