//! Draws what goes with a panel's rows: pictures, keys, and the words about the selected one.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::{MUTED, PanelWriter, ROW_HEIGHT};
use crate::{
    Detail, Emblem, Panel,
    canvas::outline::rounded_box,
    palette::{BLUE, CORAL, Colour, GOLD, GREEN, INK, MIST, TEAL, VIOLET, WHITE, rgb},
    picture::loose_name,
    typeset::LINE_HEIGHT,
};

/// Sizes in layout units.
const NOTE_SIZE: f32 = 3.7;
const NOTE_MARGIN: f32 = 2.4;
const EMBLEM_SIDE: f32 = 6.0;
const EMBLEM_GAP: f32 = 2.2;
const GALLERY_PITCH: f32 = 34.0;
const STRIP_PITCH: f32 = 11.5;
const COLUMN_WIDTH: f32 = 54.0;
/// A list needs this much width to have a column beside it.
const WIDE_ENOUGH: f32 = 115.0;
/// How many lines the column keeps for words under its picture.
const COLUMN_LINES: usize = 5;
const NOTE_PAPER: Colour = rgb(0xeaf0f9);
const TILE_COLOURS: [Colour; 5] = [BLUE, CORAL, TEAL, VIOLET, GREEN];

/// How far the labels stand to the right, in layout units, to leave room for the emblems.
pub fn indent(panel: &Panel) -> f32 {
    let has_emblem = |detail: &Detail| detail.emblem != Emblem::None;
    if panel.details.iter().any(has_emblem) {
        EMBLEM_SIDE + EMBLEM_GAP
    } else {
        0.0
    }
}

fn is_picture(emblem: &Emblem) -> bool {
    matches!(emblem, Emblem::Picture(_) | Emblem::Initial)
}

impl PanelWriter<'_, '_> {
    /// Draws the selected row's detail beside the list or under it, between the corners `at` and
    /// `end`. It returns the corner at which the list must end.
    pub(super) fn selected_detail(&mut self, panel: &Panel, at: Vec2, end: Vec2) -> Vec2 {
        let details = &panel.details;
        let is_wide = end.x - at.x >= WIDE_ENOUGH * self.unit;
        if is_wide && details.iter().any(|detail| is_picture(&detail.emblem)) {
            let left = end.x + (2.0 - COLUMN_WIDTH) * self.unit;
            let right = end.x + 2.0 * self.unit;
            self.column(panel, vec2(left, at.y), vec2(right, end.y));
            return vec2(left - 6.0 * self.unit, end.y);
        }
        if details.iter().all(|detail| detail.text.is_empty()) {
            return end;
        }
        // The room is the same for every row, so that the list keeps still as the cursor moves.
        let has_strips = details.iter().any(|detail| !detail.strip.is_empty());
        let lines = match (is_wide, has_strips) {
            (true, false) => 2,
            (true, true) => 3,
            (false, _) => 4,
        };
        let height = lines as f32 * NOTE_SIZE * LINE_HEIGHT + 2.0 * NOTE_MARGIN;
        let top = end.y - height * self.unit;
        if let Some(detail) = details.get(panel.selected)
            && !detail.text.is_empty()
        {
            let overhang = Vec2::X * 2.0 * self.unit;
            let corner = vec2(at.x, top) - overhang;
            self.paper(corner, end + overhang);
            let margin = NOTE_MARGIN * self.unit;
            let mut text_end = end.x - 2.0 * self.unit;
            if is_wide && !detail.strip.is_empty() {
                let width = detail.strip.len() as f32 * STRIP_PITCH * self.unit;
                text_end = (end.x - width).max(at.x.midpoint(end.x));
                self.grid(&detail.strip, vec2(text_end, top), end, STRIP_PITCH);
            }
            let width = text_end - at.x - margin;
            self.note(&detail.text, corner + margin, width, lines);
        }
        vec2(end.x, top - self.unit)
    }

    /// Writes each line of `text` as a paragraph, in at most `most_lines` together. Those after the
    /// first matter less.
    fn note(&mut self, text: &str, mut at: Vec2, width: f32, most_lines: usize) {
        let line_height = NOTE_SIZE * LINE_HEIGHT * self.unit;
        let bottom = at.y + most_lines as f32 * line_height;
        let mut colour = INK;
        for paragraph in text.lines() {
            let lines = ((bottom - at.y) / line_height).round() as usize;
            if lines == 0 {
                return;
            }
            at.y += self.write(paragraph, NOTE_SIZE, at, width, lines, colour).y;
            colour = MUTED;
        }
    }

    /// Draws the selected row's picture large, with its words under it.
    fn column(&mut self, panel: &Panel, at: Vec2, end: Vec2) {
        self.paper(at, end);
        let Some(detail) = panel.details.get(panel.selected) else {
            return;
        };
        let margin = NOTE_MARGIN * self.unit;
        let line_height = NOTE_SIZE * LINE_HEIGHT * self.unit;
        let room = end - at - 2.0 * margin;
        let mut text_at = at + margin;
        let side = (room.y - COLUMN_LINES as f32 * line_height - margin).min(room.x);
        if is_picture(&detail.emblem) && side > 0.0 {
            let size = vec2(room.x, side);
            if detail.strip.is_empty() {
                let label = &panel.rows[panel.selected].0;
                self.tile(&detail.emblem, label, text_at + size / 2.0, size / 2.0);
            } else {
                self.grid(&detail.strip, text_at, text_at + size, GALLERY_PITCH);
            }
            text_at.y += side + margin;
        }
        let lines = ((end.y - text_at.y) / line_height) as usize;
        self.write(&detail.text, NOTE_SIZE, text_at, room.x, lines.max(1), INK);
    }

    /// Draws `pictures` on a sheet between the corners `at` and `end`.
    pub(super) fn gallery(&mut self, pictures: &[Arc<[u8]>], at: Vec2, end: Vec2) {
        self.paper(at, end);
        let margin = NOTE_MARGIN * self.unit;
        self.grid(pictures, at + margin, end - margin, GALLERY_PITCH);
    }

    /// Lays `pictures` out in rows between the corners `at` and `end`, as large as they can be. They
    /// are at most `widest_pitch` layout units apart.
    fn grid(&mut self, pictures: &[Arc<[u8]>], at: Vec2, end: Vec2, widest_pitch: f32) {
        let room = end - at;
        let grid = |columns: usize| vec2(columns as f32, pictures.len().div_ceil(columns) as f32);
        let widest = widest_pitch * self.unit;
        let cell = |columns: usize| (room / grid(columns)).min_element().min(widest);
        let best = (1..=pictures.len()).max_by(|&a, &b| cell(a).total_cmp(&cell(b)));
        let columns = best.unwrap_or(1);
        let side = cell(columns);
        let first = at.midpoint(end) - (grid(columns) - 1.0) * side / 2.0;
        for (place, bytes) in pictures.iter().enumerate() {
            let centre = first + vec2((place % columns) as f32, (place / columns) as f32) * side;
            let emblem = Emblem::Picture(bytes.clone());
            self.tile(&emblem, "", centre, Vec2::splat(0.45 * side));
        }
    }

    fn paper(&mut self, at: Vec2, end: Vec2) {
        let outline = rounded_box(at.midpoint(end), (end - at) / 2.0, 2.6 * self.unit);
        self.canvas.fill(&outline, NOTE_PAPER);
    }

    /// Draws what stands before the label of `row`, whose top left corner is `at`.
    pub(super) fn emblem(&mut self, panel: &Panel, row: usize, at: Vec2) {
        let Some(detail) = panel.details.get(row) else {
            return;
        };
        let centre = at + vec2(EMBLEM_SIDE, ROW_HEIGHT) * self.unit / 2.0;
        let half = Vec2::splat(EMBLEM_SIDE * self.unit / 2.0);
        match &detail.emblem {
            Emblem::None => {}
            Emblem::Key(key) => {
                let is_selected = row == panel.selected;
                let [paper, ink] = if is_selected {
                    [GOLD, INK]
                } else {
                    [MIST, MUTED]
                };
                let outline = rounded_box(centre, half * vec2(1.05, 0.9), 1.3 * self.unit);
                self.canvas.fill(&outline, paper);
                self.centred(key, 3.8 * self.unit, centre, ink);
            }
            picture => self.tile(picture, &panel.rows[row].0, centre, half),
        }
    }

    /// Draws a picture as large as fits within `room` of `centre`. If there is none, or it cannot
    /// be shown, it draws the first letter of `label` on a square.
    fn tile(&mut self, emblem: &Emblem, label: &str, centre: Vec2, room: Vec2) {
        let radius = (0.4 * room.min_element()).min(2.0 * self.unit);
        if let Emblem::Picture(bytes) = emblem {
            let name = loose_name(bytes);
            if let Some(size) = (self.load)(&name) {
                let half = size * (room / size).min_element();
                let outline = rounded_box(centre, half, radius.min(half.min_element()));
                self.canvas.picture(&outline, &name, centre, half);
                return;
            }
        }
        let half = room.min_element();
        let colour = label.bytes().map(usize::from).sum::<usize>() % TILE_COLOURS.len();
        let outline = rounded_box(centre, Vec2::splat(half), radius);
        self.canvas.fill(&outline, TILE_COLOURS[colour]);
        let initial: String = label.chars().take(1).flat_map(char::to_uppercase).collect();
        self.centred(&initial, 1.2 * half, centre, WHITE);
    }

    fn centred(&mut self, text: &str, font_size: f32, centre: Vec2, colour: Colour) {
        let block = self.typesetter.set(text, font_size, 4.0 * font_size, 1);
        self.canvas.label(block, centre, colour);
    }
}
