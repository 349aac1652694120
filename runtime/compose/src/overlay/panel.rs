//! Draws one screen of the therapist's menu.

mod details;

use glam::{Vec2, vec2};

use crate::{
    Mark, Panel,
    canvas::{Canvas, Label, outline::rounded_box},
    layout::{Area, Layout},
    palette::{AMBER, CREAM, Colour, GOLD, GREEN, INK, MIST, WHITE, rgb},
    picture::{LoadPicture, PHOTO},
    typeset::{LINE_HEIGHT, Typesetter},
};

/// Font sizes and the height of a row, in layout units. On a 43-inch screen, the capitals of the
/// text span 18 minutes of arc from three metres.
const TITLE_SIZE: f32 = 6.2;
const TEXT_SIZE: f32 = 4.2;
const ROW_TEXT_SIZE: f32 = 4.6;
const ROW_HEIGHT: f32 = 7.2;
/// The rows of a card close up to this height, if they then all fit.
const TIGHT_ROW_HEIGHT: f32 = 6.1;
const HINT_SIZE: f32 = 3.1;
/// How far a finding's text stands to the right, to leave room for its mark.
const MARK_ROOM: f32 = 6.0;
const METER_HEIGHT: f32 = 9.0;
const METER_BARS: usize = 30;
/// The meter's last few bars are amber, since so loud a sound is distorted.
const LOUD_BARS: usize = 3;
/// The colour of text that matters less.
const MUTED: Colour = rgb(0x555c85);

struct PanelWriter<'a, 'b> {
    canvas: &'a mut Canvas,
    typesetter: &'a mut dyn Typesetter,
    load: &'a mut LoadPicture<'b>,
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
    load: &mut LoadPicture,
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
        load,
        unit,
    };
    let title_size = writer.write(&panel.title, TITLE_SIZE, at, end.x - at.x, 1, INK);
    writer.corner(&panel.corner, vec2(end.x, at.y + title_size.y / 2.0));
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
            end.x -= 2.0 * half.x + 5.5 * unit
        } else {
            at.y += 2.0 * half.y + 2.0 * unit
        }
    }
    end = writer.selected_detail(panel, at, end);
    // The paragraphs must leave room for the text entry and for three rows of the list.
    let kept_rows = panel.rows.len().min(3) + usize::from(panel.entry.is_some());
    let kept = kept_rows as f32 * ROW_HEIGHT * unit;
    let paragraphs_end = vec2(end.x, end.y - kept);
    for line in &panel.lines {
        at.y += writer.paragraph(None, line, at, paragraphs_end);
    }
    if !panel.gallery.is_empty() {
        writer.gallery(&panel.gallery, at, paragraphs_end - Vec2::Y * unit);
        at.y = paragraphs_end.y - 0.1 * unit;
    }
    if let Some(level) = panel.meter {
        at.y += writer.meter(level, at, end.x - at.x);
    }
    for (mark, text) in &panel.findings {
        at.y += writer.paragraph(Some(*mark), text, at, paragraphs_end);
    }
    if let Some(entry) = &panel.entry {
        at.y += writer.entry(entry, at, end.x - at.x) + 1.5 * unit;
    } else if !panel.lines.is_empty() || !panel.findings.is_empty() {
        // The list stands a little apart from the text, if that hides none of its rows.
        let spare = end.y - at.y - (panel.rows.len() as f32 * ROW_HEIGHT + 0.1) * unit;
        at.y += spare.clamp(0.0, 3.0 * unit);
    }
    writer.rows(panel, at, end);
}

impl PanelWriter<'_, '_> {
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

    /// Writes small text that ends at `right`, which is level with the text's middle.
    fn corner(&mut self, text: &str, right: Vec2) {
        if text.is_empty() {
            return;
        }
        let block = self
            .typesetter
            .set_left(text, HINT_SIZE * self.unit, right.x, 1);
        let at = right - block.size * vec2(1.0, 0.5);
        self.canvas.labels.push(Label {
            block,
            at: at.round(),
            colour: MUTED,
        });
    }

    /// Writes as much of `text` as fits between the corners `at` and `end`, and returns the height
    /// that it took.
    fn paragraph(&mut self, mark: Option<Mark>, text: &str, mut at: Vec2, end: Vec2) -> f32 {
        let line_height = TEXT_SIZE * LINE_HEIGHT * self.unit;
        let most_lines = ((end.y - at.y) / line_height) as usize;
        if most_lines == 0 {
            return 0.0;
        }
        if let Some(mark) = mark {
            self.mark(mark, at + vec2(2.2 * self.unit, line_height / 2.0));
            at.x += MARK_ROOM * self.unit;
        }
        let size = self.write(text, TEXT_SIZE, at, end.x - at.x, most_lines, INK);
        size.y + 1.2 * self.unit
    }

    /// Draws a tick, an exclamation mark or a dash on a disc, so that colour alone says nothing.
    fn mark(&mut self, mark: Mark, centre: Vec2) {
        let (colour, strokes): (Colour, &[[Vec2; 2]]) = match mark {
            Mark::Good => (
                GREEN,
                &[
                    [vec2(-1.0, 0.1), vec2(-0.3, 0.8)],
                    [vec2(-0.3, 0.8), vec2(1.0, -0.7)],
                ],
            ),
            Mark::Poor => (
                AMBER,
                &[
                    [vec2(0.0, -1.1), vec2(0.0, 0.2)],
                    [vec2(0.0, 1.1), vec2(0.0, 1.15)],
                ],
            ),
            Mark::Unknown => (MUTED, &[[vec2(-0.9, 0.0), vec2(0.9, 0.0)]]),
        };
        let unit = self.unit;
        self.canvas.disc(centre, 2.2 * unit, colour);
        for stroke in strokes {
            let path = stroke.map(|point| centre + point * unit);
            self.canvas.stroke(&path, 0.6 * unit, WHITE);
        }
    }

    /// Draws a row of bars that are lit up to `level`, and returns the height that it took.
    fn meter(&mut self, level: f32, at: Vec2, width: f32) -> f32 {
        let gap = 2.0 * self.unit;
        let pitch = width / METER_BARS as f32;
        let half = vec2(0.4 * pitch, METER_HEIGHT * self.unit / 2.0);
        let lit_bars = (level * METER_BARS as f32).round() as usize;
        for bar in 0..METER_BARS {
            let colour = if bar >= lit_bars {
                MIST
            } else if bar >= METER_BARS - LOUD_BARS {
                AMBER
            } else {
                GREEN
            };
            let centre = at + vec2(bar as f32 * pitch, gap) + half;
            self.canvas
                .fill(&rounded_box(centre, half, half.x / 2.0), colour);
        }
        2.0 * half.y + 2.5 * gap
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
        let shared_out = (end.y - at.y) / (count as f32 + 0.01);
        let is_card = panel.is_small && panel.details.is_empty();
        let pitch = if is_card && shared_out >= TIGHT_ROW_HEIGHT * unit {
            shared_out.min(ROW_HEIGHT * unit)
        } else {
            ROW_HEIGHT * unit
        };
        let label_x = at.x + details::indent(panel) * unit;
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
            self.emblem(panel, index, vec2(at.x, top));
            let width = end.x - label_x;
            let value_block = self
                .typesetter
                .set_left(value, ROW_TEXT_SIZE * unit, width, 1);
            let label_room = width - (value_block.size.x + 4.0 * unit).min(width * 0.4);
            let label_size = self.write(
                label,
                ROW_TEXT_SIZE,
                vec2(label_x, y),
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
