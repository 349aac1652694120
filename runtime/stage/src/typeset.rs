//! Shaping text in any script.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Vec2, vec2};
// Only the shaping library is used here. The rest of glyphon needs wgpu, and belongs in `renderer`.
use glyphon::cosmic_text::{
    Align, Attrs, Buffer, Ellipsize, EllipsizeHeightLimit, Family, FontSystem, Metrics, Shaping,
    Weight, Wrap, fontdb,
};

/// The machine's fonts, and the text that has lately been set in them.
pub struct Typesetter {
    pub fonts: FontSystem,
    family: &'static str,
    weight: Weight,
    recent: BTreeMap<CacheKey, Arc<TextBlock>>,
}

/// Everything that decides how a block of text is set. Lengths are in whole pixels.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CacheKey {
    text: String,
    font_size: u32,
    width: u32,
    most_lines: u32,
    align: u32,
}

/// Lines of text. Lengths are in pixels.
pub struct TextBlock {
    pub buffer: Buffer,
    /// The size of the text itself.
    pub size: Vec2,
    /// From the buffer's top left to the middle of its lines.
    pub middle: Vec2,
    /// The number of lines.
    pub lines: usize,
}

/// The height of a line, in font sizes.
pub const LINE_HEIGHT: f32 = 1.25;
/// The font families to look for, with the roundest and friendliest first. Other scripts fall back
/// on whichever font has them.
const FAMILIES: [&str; 4] = ["Quicksand", "Nunito", "Noto Sans", "DejaVu Sans"];
/// Text is cut to this length, which is more than any caption has room for and little enough to
/// shape within a frame.
const MOST_CHARACTERS: usize = 400;
/// The cache of blocks is emptied when it holds this many.
const MOST_KEPT: usize = 128;

impl Typesetter {
    /// Uses the machine's fonts.
    pub fn new() -> Self {
        let mut installed = fontdb::Database::new();
        installed.load_system_fonts();
        Self::with_fonts(installed)
    }

    fn with_fonts(mut fonts: fontdb::Database) -> Self {
        let has_bold = |name: &&str| {
            fonts.faces().any(|face| {
                face.weight == Weight::BOLD
                    && face.families.iter().any(|(family, _)| family == name)
            })
        };
        let (family, weight) = match FAMILIES.into_iter().find(has_bold) {
            Some(family) => (family, Weight::BOLD),
            None => ("Ubuntu", Weight::LIGHT),
        };
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(
            epaint_default_fonts::UBUNTU_LIGHT,
        )));
        // The locale only chooses among the regional forms of Han characters.
        let locale = std::env::var("LANG").unwrap_or_default();
        let locale = match locale.split('.').next().unwrap_or_default() {
            regional @ ("zh_TW" | "zh_HK") => regional.replace('_', "-"),
            other => other.split('_').next().unwrap_or_default().to_owned(),
        };
        Self {
            fonts: FontSystem::new_with_locale_and_db(locale, fonts),
            family,
            weight,
            recent: BTreeMap::new(),
        }
    }

    /// Sets `text` centred, and wraps it at `width`. What does not fit in `most_lines` gives way to
    /// an ellipsis.
    pub fn set(
        &mut self,
        text: &str,
        font_size: f32,
        width: f32,
        most_lines: usize,
    ) -> Arc<TextBlock> {
        self.set_aligned(text, font_size, width, most_lines, Align::Center)
    }

    /// As [`Self::set`], but against the left edge.
    pub fn set_left(
        &mut self,
        text: &str,
        font_size: f32,
        width: f32,
        most_lines: usize,
    ) -> Arc<TextBlock> {
        self.set_aligned(text, font_size, width, most_lines, Align::Left)
    }

    fn set_aligned(
        &mut self,
        text: &str,
        font_size: f32,
        width: f32,
        most_lines: usize,
        align: Align,
    ) -> Arc<TextBlock> {
        // The text is set as one paragraph, so line breaks and control characters become spaces.
        let words = text
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty());
        let text: String = words
            .flat_map(|word| " ".chars().chain(word.chars()))
            .skip(1)
            .take(MOST_CHARACTERS)
            .collect();
        let key = CacheKey {
            text,
            font_size: (font_size.round() as u32).clamp(1, 512),
            width: (width as u32).max(1),
            most_lines: most_lines as u32,
            align: align as u32,
        };
        if let Some(block) = self.recent.get(&key) {
            return block.clone();
        }
        let font_size = key.font_size as f32;
        let width = key.width as f32;
        let mut buffer = Buffer::new(&mut self.fonts, Metrics::relative(font_size, LINE_HEIGHT));
        buffer.set_size(Some(width), None);
        buffer.set_wrap(Wrap::WordOrGlyph);
        buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(most_lines)));
        let attrs = Attrs::new()
            .family(Family::Name(self.family))
            .weight(self.weight);
        buffer.set_text(&key.text, &attrs, Shaping::Advanced, Some(align));
        buffer.shape_until_scroll(&mut self.fonts, false);
        let lines = buffer.layout_runs().count();
        let line_widths = buffer.layout_runs().map(|run| run.line_w);
        let widest = line_widths.fold(0.0, f32::max);
        let size = vec2(widest, lines as f32 * font_size * LINE_HEIGHT);
        let block = Arc::new(TextBlock {
            buffer,
            size,
            middle: vec2(width, size.y) / 2.0,
            lines,
        });
        if self.recent.len() >= MOST_KEPT {
            self.recent.clear();
        }
        self.recent.insert(key, block.clone());
        block
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_with_no_fonts_still_has_letters() {
        let block = Typesetter::with_fonts(fontdb::Database::new()).set(
            "Γειά, Привет, olá!",
            30.0,
            800.0,
            1,
        );
        let glyphs: Vec<_> = block
            .buffer
            .layout_runs()
            .flat_map(|run| run.glyphs)
            .collect();
        assert!(glyphs.len() > 15 && glyphs.iter().all(|glyph| glyph.glyph_id != 0));
    }

    #[test]
    fn hebrew_starts_on_the_right() {
        let block = Typesetter::new().set("שלום לך", 30.0, 800.0, 1);
        let mut glyphs: Vec<_> = block
            .buffer
            .layout_runs()
            .flat_map(|run| run.glyphs)
            .collect();
        glyphs.sort_by_key(|glyph| glyph.start);
        assert!(glyphs.len() > 4 && glyphs.is_sorted_by(|earlier, later| earlier.x > later.x));
    }

    #[test]
    fn long_text_keeps_to_its_lines_and_width() {
        for text in [
            "many words ".repeat(500),
            "w".repeat(2000),
            "a line\n".repeat(100),
            "مرحبا بك ".repeat(200),
        ] {
            let block = Typesetter::new().set(&text, 30.0, 400.0, 3);
            assert_eq!(block.lines, 3);
            assert!(block.size.x <= 401.0, "{}", block.size.x);
        }
    }
}
