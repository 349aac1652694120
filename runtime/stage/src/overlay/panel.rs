//! One screen of the therapist's menu.

use glam::{Vec2, vec2};

use crate::{
    Panel,
    canvas::{Canvas, Label, outline::rounded_box},
    layout::{Area, Layout},
    palette::{CREAM, Colour, GOLD, INK, MIST, WHITE, rgb},
    picture::PHOTO,
    typeset::{LEADING, Typesetter},
};

/// In layout units. On a 43-inch screen, the capitals of the text span 18 minutes of arc from three metres.
const TITLE: f32 = 6.2;
const TEXT: f32 = 4.2;
const ROW_TEXT: f32 = 4.6;
const ROW: f32 = 7.2;
const HINT: f32 = 3.1;
const QUIET: Colour = rgb(0x555c85);

struct Writer<'a> {
    canvas: &'a mut Canvas,
    typesetter: &'a mut Typesetter,
    unit: f32,
}

/// Draws `panel`, with the view's photo beside its list if that is of these `pixels`.
pub fn draw(
    canvas: &mut Canvas,
    typesetter: &mut Typesetter,
    layout: &Layout,
    panel: &Panel,
    pixels: Option<Vec2>,
) {
    let (unit, size) = (layout.unit, layout.size);
    let is_wide = size.x > size.y;
    let corner = if !panel.is_small {
        Vec2::ZERO
    } else if is_wide {
        size * vec2(0.46, 0.0)
    } else {
        size * vec2(0.0, 0.5)
    };
    let half = ((size - corner) / 2.0 - 2.5 * unit).min(vec2(86.0 * unit, f32::MAX));
    let card = Area {
        centre: corner.midpoint(size),
        half,
    };
    canvas.blurred(
        &rounded_box(card.centre + Vec2::Y * 0.6 * unit, half, 4.0 * unit),
        2.0 * unit,
        INK.with_w(0.3),
    );
    canvas.fill(&rounded_box(card.centre, half, 4.0 * unit), CREAM);

    let margin = vec2(5.0, 2.6) * unit;
    let (mut at, mut end) = (card.centre - half + margin, card.centre + half - margin);
    let mut writer = Writer {
        canvas,
        typesetter,
        unit,
    };
    at.y += writer
        .write(&panel.title, TITLE, at, end.x - at.x, 1, INK)
        .y
        + 1.2 * unit;
    end.y -= HINT * LEADING * unit;
    writer.write(&panel.hint, HINT, vec2(at.x, end.y), end.x - at.x, 1, QUIET);
    end.y -= unit;
    if let Some(pixels) = pixels {
        let room = (end - at)
            * if is_wide {
                vec2(0.48, 1.0)
            } else {
                vec2(1.0, 0.45)
            };
        let half = pixels * (room / pixels).min_element() / 2.0;
        let centre = vec2(end.x - half.x, at.y + half.y);
        writer
            .canvas
            .picture(&rounded_box(centre, half, 2.0 * unit), PHOTO, centre, half);
        if is_wide {
            end.x -= 2.0 * half.x + 4.0 * unit
        } else {
            at.y += 2.0 * half.y + 2.0 * unit
        }
    }
    let kept = (panel.rows.len().min(3) + usize::from(panel.entry.is_some())) as f32 * ROW * unit;
    for line in &panel.lines {
        let most_lines = ((end.y - kept - at.y) / (TEXT * LEADING * unit)) as usize;
        if most_lines > 0 {
            at.y += writer
                .write(line, TEXT, at, end.x - at.x, most_lines, INK)
                .y
                + 1.2 * unit;
        }
    }
    if let Some(entry) = &panel.entry {
        at.y += writer.entry(entry, at, end.x - at.x) + 1.5 * unit;
    }
    writer.rows(panel, at, end);
}

impl Writer<'_> {
    /// Writes from the top left corner `at`, and gives the size of the text.
    fn write(
        &mut self,
        text: &str,
        size: f32,
        at: Vec2,
        width: f32,
        most_lines: usize,
        colour: Colour,
    ) -> Vec2 {
        let block = self
            .typesetter
            .set_left(text, size * self.unit, width, most_lines);
        let size = block.size;
        self.canvas.labels.push(Label {
            block,
            at: at.round(),
            colour,
        });
        size
    }

    fn entry(&mut self, text: &str, at: Vec2, width: f32) -> f32 {
        let (unit, height) = (self.unit, 8.4 * self.unit);
        let half = vec2(width, height) / 2.0;
        self.canvas
            .fill(&rounded_box(at + half, half, 1.8 * unit), INK);
        self.canvas.fill(
            &rounded_box(at + half, half - 0.35 * unit, 1.5 * unit),
            WHITE,
        );
        // The end is what is being typed, so it is the start that gives way.
        let hidden = text
            .chars()
            .count()
            .saturating_sub((width / (3.4 * unit)) as usize);
        let shown: String = text.chars().skip(hidden).chain(['|']).collect();
        self.write(
            &shown,
            5.0,
            at + vec2(2.0, 1.05) * unit,
            width - 4.0 * unit,
            1,
            INK,
        );
        height
    }

    fn rows(&mut self, panel: &Panel, at: Vec2, end: Vec2) {
        let (unit, count, pitch) = (self.unit, panel.rows.len(), ROW * self.unit);
        let room = (((end.y - at.y) / pitch) as usize).max(1);
        let first = panel
            .selected
            .saturating_sub(room / 2)
            .min(count.saturating_sub(room));
        for (index, (label, value)) in panel.rows.iter().enumerate().skip(first).take(room) {
            let top = at.y + (index - first) as f32 * pitch;
            let (half, is_selected) = (
                vec2((end.x - at.x) / 2.0 + 2.0 * unit, pitch / 2.0),
                index == panel.selected,
            );
            if is_selected {
                self.canvas.fill(
                    &rounded_box(vec2(at.x.midpoint(end.x), top + half.y), half, 2.0 * unit),
                    INK,
                );
            }
            let [ink, quiet] = if is_selected {
                [WHITE, GOLD]
            } else {
                [INK, QUIET]
            };
            let (y, width) = (
                top + (pitch - ROW_TEXT * LEADING * unit) / 2.0,
                end.x - at.x,
            );
            let value_width = self
                .typesetter
                .set_left(value, ROW_TEXT * unit, width, 1)
                .size
                .x;
            let used = self
                .write(
                    label,
                    ROW_TEXT,
                    vec2(at.x, y),
                    width - (value_width + 4.0 * unit).min(width * 0.4),
                    1,
                    ink,
                )
                .x;
            let value_width = (value_width + unit).min(width - used - 3.0 * unit);
            self.write(
                value,
                ROW_TEXT,
                vec2(end.x - value_width, y),
                value_width,
                1,
                quiet,
            );
        }
        if count > room {
            let (x, length) = (end.x + 3.4 * unit, room as f32 * pitch);
            let y = |row: usize| vec2(x, at.y + length * row as f32 / count as f32);
            self.canvas.stroke(&[y(0), y(count)], unit, MIST);
            self.canvas
                .stroke(&[y(first), y(first + room)], unit, QUIET);
        }
    }
}
