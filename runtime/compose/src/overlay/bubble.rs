//! Answer bubbles. All have the same frame, so that no answer looks like the right one.

use std::sync::Arc;

use game::scene::{Bubble, Icon};
use glam::{Vec2, vec2};

use super::icon;
use crate::{
    animation::ease_out_back,
    canvas::{Canvas, Triangulation, outline},
    layout::{Area, Layout},
    palette::{AMBER, CREAM, Colour, GOLD, INK, MIST, VIOLET, WHITE, rgb},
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
/// Text cannot grow smoothly, so it waits until the bubble has grown to this share of its size.
const SHOWS_TEXT_FROM: f32 = 0.85;
/// This and the next two are in radii. The face is the part of a bubble that is inside its rim.
const FACE: f32 = 0.9;
const KEY_AT: Vec2 = vec2(-0.76, -0.76);
const KEY_HALF: f32 = 0.2;

/// Draws one bubble where the game's hit-testing has it, with a `rim` of that colour.
pub fn draw(
    canvas: &mut Canvas,
    typesetter: &mut dyn Typesetter,
    layout: &Layout,
    bubble: &Bubble,
    rim: Colour,
    load: &mut LoadPicture,
) {
    let radius = bubble.radius * layout.child.scale;
    let dwell = bubble.dwell.clamp(0.0, 1.0);
    let grown = growth(bubble);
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
            canvas.disc(Vec2::ZERO, 1.0 + 0.05 * f32::from(bubble.focused), rim);
            let glassy = |point: Vec2| WHITE.lerp(rgb(0xdcecfb), point.y / 1.8 + 0.5);
            canvas.fill_shaded(
                &canvas.ellipse(Vec2::ZERO, Vec2::splat(FACE)),
                Triangulation::Fan,
                0.0,
                glassy,
            );

            let picture = match &bubble.icon {
                Icon::Picture(name) => load(name).map(|size| (name, size)),
                _ => None,
            };
            if let Some((name, size)) = picture {
                let half = picture_half(size);
                let frame = outline::rounded_box(Vec2::ZERO, half, 0.12);
                canvas.picture(&frame, name, Vec2::ZERO, half);
            } else {
                let has_drawing = icon::draw(canvas, &bubble.icon);
                if !has_drawing && grown > SHOWS_TEXT_FROM {
                    first_letter(canvas, typesetter, &bubble.word, radius);
                }
            }
            if dwell > 0.0 {
                canvas.stroke(&canvas.arc(Vec2::ZERO, 0.95, 0.0, 1.0), 0.2, MIST);
                let filled = canvas.arc(Vec2::ZERO, 0.95, 0.0, dwell);
                canvas.stroke(&filled, 0.26, AMBER);
                canvas.stroke(&filled, 0.17, GOLD);
            }
        },
    );
}

/// Half the size of a picture of `size` pixels, in radii. It is whole, with its corners on the rim.
fn picture_half(size: Vec2) -> Vec2 {
    size.normalize_or_zero()
}

/// Draws the capital with which `word` begins, in a bubble of `radius` pixels.
fn first_letter(canvas: &mut Canvas, typesetter: &mut dyn Typesetter, word: &str, radius: f32) {
    let first = word.trim().chars().take(1);
    let letter: String = first.flat_map(char::to_uppercase).collect();
    let block = typesetter.set(&letter, radius * 1.15, radius * 2.0, 1);
    canvas.label(block, vec2(0.0, -0.04), VIOLET);
}

/// Draws the labels that are meant for the adult: each bubble's word, and its key at the top left.
/// They go on after all the bubbles, so that no bubble covers another's word.
pub fn draw_tags(
    canvas: &mut Canvas,
    typesetter: &mut dyn Typesetter,
    layout: &Layout,
    bubbles: &[Bubble],
) {
    let words = place_words(typesetter, layout, bubbles);
    for (bubble, (word, area)) in bubbles.iter().zip(words) {
        let grown = growth(bubble);
        if grown <= SHOWS_TEXT_FROM {
            continue;
        }
        let middle = layout.child.pixel(bubble.centre);
        let radius = bubble.radius * layout.child.scale;
        let size = tagged_radius(bubble, layout) / radius;
        canvas.with_transform(middle, radius * grown, 0.0, |canvas| {
            if word.size.x > 0.0 {
                let centre = (area.centre - middle) / radius;
                let half = area.half / radius;
                canvas.fill(
                    &outline::rounded_box(centre, half + 0.025 * size, 0.25 * size),
                    rgb(0xb9c7de),
                );
                canvas.fill(&outline::rounded_box(centre, half, 0.22 * size), CREAM);
                canvas.label(word, centre, INK);
            }
            if let Some(key) = bubble.key {
                canvas.fill(
                    &outline::rounded_box(KEY_AT, Vec2::splat(KEY_HALF * size), 0.09 * size),
                    INK,
                );
                canvas.label(
                    typesetter.set(&key.to_string(), radius * size * 0.3, radius, 1),
                    KEY_AT,
                    WHITE,
                );
            }
        });
    }
}

/// The share of its full size that a bubble has grown to.
fn growth(bubble: &Bubble) -> f32 {
    ease_out_back(0.15 + bubble.age_s / GROWING_S * 0.85)
}

/// The radius by which a bubble's tags are sized, in pixels.
fn tagged_radius(bubble: &Bubble, layout: &Layout) -> f32 {
    (bubble.radius * layout.child.scale).min(LARGEST_TAGGED_RADIUS * layout.unit)
}

/// Each bubble's word, and the pixels that its tag takes up. A tag goes below its bubble if there
/// is room, and otherwise wherever round the rim it hides least.
fn place_words(
    typesetter: &mut dyn Typesetter,
    layout: &Layout,
    bubbles: &[Bubble],
) -> Vec<(Arc<TextBlock>, Area)> {
    let key_area = |bubble: &Bubble| Area {
        centre: layout.child.pixel(bubble.centre) + KEY_AT * bubble.radius * layout.child.scale,
        half: Vec2::splat(KEY_HALF * tagged_radius(bubble, layout)),
    };
    let with_keys = bubbles.iter().filter(|bubble| bubble.key.is_some());
    let mut taken: Vec<Area> = with_keys.map(key_area).collect();
    let mut words = Vec::new();
    for bubble in bubbles {
        let size = tagged_radius(bubble, layout);
        let word = fitted_word(typesetter, &bubble.word, size);
        let half = vec2(word.size.x / 2.0 + 0.16 * size, 0.22 * size);
        let [mut best, others @ ..] = places_round(bubble, half, layout);
        let cost = |area: Area| intrusion(area, bubble, bubbles, &taken, layout);
        for other in others {
            if cost(other) < cost(best) {
                best = other;
            }
        }
        taken.push(best);
        words.push((word, best));
    }
    words
}

/// The places for a tag of this `half` size, best first. Each touches the bubble's rim. Those
/// toward the middle come late, since the child's figure may hide them.
fn places_round(bubble: &Bubble, half: Vec2, layout: &Layout) -> [Area; 6] {
    let middle = layout.child.pixel(bubble.centre);
    let radius = bubble.radius * layout.child.scale;
    let outward = bubble.centre.x.signum();
    let beside = 0.9 * radius + half.x;
    let offsets = [
        vec2(0.0, 1.03 * radius),
        vec2(outward * beside, 0.0),
        vec2(0.0, -1.03 * radius),
        vec2(-outward * 0.6 * half.x, 1.03 * radius),
        vec2(-outward * beside, 0.0),
        vec2(0.0, 0.75 * radius),
    ];
    offsets.map(|offset| Area {
        centre: middle + offset,
        half,
    })
}

/// How many pixels a tag of `own` at `area` reaches into the other `bubbles`, into the tags that
/// have `taken` their places, and off the screen.
fn intrusion(area: Area, own: &Bubble, bubbles: &[Bubble], taken: &[Area], layout: &Layout) -> f32 {
    let middle = layout.size / 2.0;
    let off_screen = (area.centre - middle).abs() + area.half - middle;
    let mut pixels = off_screen.max_element().max(0.0);
    for other in bubbles.iter().filter(|other| other.centre != own.centre) {
        let apart = (layout.child.pixel(other.centre) - area.centre).abs() - area.half;
        let face = FACE * other.radius * layout.child.scale;
        pixels += (face - apart.max(Vec2::ZERO).length()).max(0.0);
    }
    for tag in taken {
        let overlap = area.half + tag.half - (area.centre - tag.centre).abs();
        pixels += overlap.min_element().max(0.0);
    }
    pixels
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
