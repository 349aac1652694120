//! Draws one screen of the therapist's menu.

use glam::{Vec2, vec2};

use crate::{
    Panel,
    canvas::{Canvas, Label, outline::rounded_box},
    layout::{Area, Layout},
    palette::{CREAM, Colour, GOLD, INK, MIST, WHITE, rgb},
    picture::PHOTO,
    typeset::{LINE_HEIGHT, Typesetter},
};

/// Font sizes and the height of a row, in layout units. On a 43-inch screen, the capitals of the
/// text span 18 minutes of arc from three metres.
const TITLE_SIZE: f32 = 6.2;
const TEXT_SIZE: f32 = 4.2;
const ROW_TEXT_SIZE: f32 = 4.6;
const ROW_HEIGHT: f32 = 7.2;
const HINT_SIZE: f32 = 3.1;
/// The colour of text that matters less.
const MUTED: Colour = rgb(0x555c85);

struct PanelWriter<'a> {
    canvas: &'a mut Canvas,
    typesetter: &'a mut dyn Typesetter,
    unit: f32,
}

/// Draws `panel`. `photo_size` is the size of the view's photo, which goes beside the list if there
/// is one.
pub fn draw(
    canvas: &mut Canvas,
    typesetter: &mut dyn Typesetter,
    layout: &Layout,
    panel: &Panel,
    photo_size: Option<Vec2>,
) {
    let unit = layout.unit;
    let size = layout.size;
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
    let mut at = card.centre - half + margin;
    let mut end = card.centre + half - margin;
    let mut writer = PanelWriter {
        canvas,
        typesetter,
        unit,
    };
    let title_size = writer.write(&panel.title, TITLE_SIZE, at, end.x - at.x, 1, INK);
    at.y += title_size.y + 1.2 * unit;
    end.y -= HINT_SIZE * LINE_HEIGHT * unit;
    writer.write(
        &panel.hint,
        HINT_SIZE,
        vec2(at.x, end.y),
        end.x - at.x,
        1,
        MUTED,
    );
    end.y -= unit;
    if let Some(photo_size) = photo_size {
        let share = if is_wide {
            vec2(0.48, 1.0)
        } else {
            vec2(1.0, 0.45)
        };
        let room = (end - at) * share;
        let half = photo_size * (room / photo_size).min_element() / 2.0;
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
    // The paragraphs must leave room for the text entry and for three rows of the list.
    let kept_rows = panel.rows.len().min(3) + usize::from(panel.entry.is_some());
    let kept = kept_rows as f32 * ROW_HEIGHT * unit;
    for line in &panel.lines {
        let most_lines = ((end.y - kept - at.y) / (TEXT_SIZE * LINE_HEIGHT * unit)) as usize;
        if most_lines > 0 {
            let line_size = writer.write(line, TEXT_SIZE, at, end.x - at.x, most_lines, INK);
            at.y += line_size.y + 1.2 * unit;
        }
    }
    if let Some(entry) = &panel.entry {
        at.y += writer.entry(entry, at, end.x - at.x) + 1.5 * unit;
    }
    writer.rows(panel, at, end);
}

impl PanelWriter<'_> {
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

    /// Draws the box that holds the typed text, and returns its height.
    fn entry(&mut self, text: &str, at: Vec2, width: f32) -> f32 {
        let unit = self.unit;
        let height = 8.4 * self.unit;
        let half = vec2(width, height) / 2.0;
        self.canvas
            .fill(&rounded_box(at + half, half, 1.8 * unit), INK);
        self.canvas.fill(
            &rounded_box(at + half, half - 0.35 * unit, 1.5 * unit),
            WHITE,
        );
        // Text that is too long loses its start, so that the end stays in view while it is typed.
        let most_characters = (width / (3.4 * unit)) as usize;
        let hidden = text.chars().count().saturating_sub(most_characters);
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

    /// Draws as much of the list as fits between the corners `at` and `end`, with the selected row
    /// in view. A longer list gets a scroll bar.
    fn rows(&mut self, panel: &Panel, at: Vec2, end: Vec2) {
        let unit = self.unit;
        let count = panel.rows.len();
        let pitch = ROW_HEIGHT * self.unit;
        let room = (((end.y - at.y) / pitch) as usize).max(1);
        let first = panel
            .selected
            .saturating_sub(room / 2)
            .min(count.saturating_sub(room));
        for (index, (label, value)) in panel.rows.iter().enumerate().skip(first).take(room) {
            let top = at.y + (index - first) as f32 * pitch;
            let half = vec2((end.x - at.x) / 2.0 + 2.0 * unit, pitch / 2.0);
            let is_selected = index == panel.selected;
            if is_selected {
                self.canvas.fill(
                    &rounded_box(vec2(at.x.midpoint(end.x), top + half.y), half, 2.0 * unit),
                    INK,
                );
            }
            let [label_colour, value_colour] = if is_selected {
                [WHITE, GOLD]
            } else {
                [INK, MUTED]
            };
            let y = top + (pitch - ROW_TEXT_SIZE * LINE_HEIGHT * unit) / 2.0;
            let width = end.x - at.x;
            let value_block = self
                .typesetter
                .set_left(value, ROW_TEXT_SIZE * unit, width, 1);
            let label_room = width - (value_block.size.x + 4.0 * unit).min(width * 0.4);
            let label_size = self.write(
                label,
                ROW_TEXT_SIZE,
                vec2(at.x, y),
                label_room,
                1,
                label_colour,
            );
            let value_width = (value_block.size.x + unit).min(width - label_size.x - 3.0 * unit);
            self.write(
                value,
                ROW_TEXT_SIZE,
                vec2(end.x - value_width, y),
                value_width,
                1,
                value_colour,
            );
        }
        if count > room {
            let x = end.x + 3.4 * unit;
            let length = room as f32 * pitch;
            let y = |row: usize| vec2(x, at.y + length * row as f32 / count as f32);
            self.canvas.stroke(&[y(0), y(count)], unit, MIST);
            self.canvas
                .stroke(&[y(first), y(first + room)], unit, MUTED);
        }
    }
}
