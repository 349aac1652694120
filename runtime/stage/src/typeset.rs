//! Shaping text in any script.

use std::{collections::BTreeMap, sync::Arc};

use compose::{LINE_HEIGHT, Paragraph, TextBlock, Typesetter};
use glyphon::cosmic_text::{
    Align, Attrs, Buffer, Ellipsize, EllipsizeHeightLimit, Family, FontSystem, Metrics, Shaping,
    Weight, Wrap, fontdb,
};

/// The machine's fonts, and the text that has lately been set in them.
pub struct Fonts {
    pub system: FontSystem,
    family: &'static str,
    weight: Weight,
    recent: BTreeMap<Paragraph, Arc<TextBlock>>,
}

/// The font families to look for, with the roundest and friendliest first. Other scripts fall back
/// on whichever font has them.
const FAMILIES: [&str; 4] = ["Quicksand", "Nunito", "Noto Sans", "DejaVu Sans"];
/// The cache of blocks is emptied when it holds this many.
const MOST_KEPT: usize = 128;

impl Fonts {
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
            system: FontSystem::new_with_locale_and_db(locale, fonts),
            family,
            weight,
            recent: BTreeMap::new(),
        }
    }
}

impl Typesetter for Fonts {
    fn set_paragraph(&mut self, paragraph: Paragraph) -> Arc<TextBlock> {
        if let Some(block) = self.recent.get(&paragraph) {
            return block.clone();
        }
        let font_size = paragraph.font_size as f32;
        let width = paragraph.width as f32;
        let most_lines = paragraph.most_lines;
        let align = match paragraph.align {
            compose::Align::Left => Align::Left,
            compose::Align::Centre => Align::Center,
        };
        let mut buffer = Buffer::new(&mut self.system, Metrics::relative(font_size, LINE_HEIGHT));
        buffer.set_size(Some(width), None);
        buffer.set_wrap(Wrap::WordOrGlyph);
        buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(most_lines)));
        let attrs = Attrs::new()
            .family(Family::Name(self.family))
            .weight(self.weight);
        buffer.set_text(&paragraph.text, &attrs, Shaping::Advanced, Some(align));
        buffer.shape_until_scroll(&mut self.system, false);
        let lines = buffer.layout_runs().count();
        let line_widths = buffer.layout_runs().map(|run| run.line_w);
        let widest = line_widths.fold(0.0, f32::max);
        let block = Arc::new(TextBlock::new(&paragraph, lines, widest, Box::new(buffer)));
        if self.recent.len() >= MOST_KEPT {
            self.recent.clear();
        }
        self.recent.insert(paragraph, block.clone());
        block
    }
}

/// The glyphs of a block that [`Fonts`] has set.
pub fn buffer(block: &TextBlock) -> &Buffer {
    block
        .shaped
        .downcast_ref()
        .expect("the stage sets all its text with `Fonts`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_with_no_fonts_still_has_letters() {
        let block =
            Fonts::with_fonts(fontdb::Database::new()).set("Γειά, Привет, olá!", 30.0, 800.0, 1);
        let glyphs: Vec<_> = buffer(&block)
            .layout_runs()
            .flat_map(|run| run.glyphs)
            .collect();
        assert!(glyphs.len() > 15 && glyphs.iter().all(|glyph| glyph.glyph_id != 0));
    }

    #[test]
    fn hebrew_starts_on_the_right() {
        let block = Fonts::new().set("שלום לך", 30.0, 800.0, 1);
        let mut glyphs: Vec<_> = buffer(&block)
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
            let block = Fonts::new().set(&text, 30.0, 400.0, 3);
            assert_eq!(block.lines, 3);
            assert!(block.size.x <= 401.0, "{}", block.size.x);
        }
    }
}
