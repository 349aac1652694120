//! Has the browser set text in its own fonts. `page/src/paint/text.ts` is the other end.
#![expect(unsafe_code, reason = "the page's function is outside Rust")]

use std::sync::Arc;

use compose::{Align, LINE_HEIGHT, Paragraph, TextBlock, Typesetter};
use serde::Serialize;
use ts_rs::TS;

pub struct BrowserFonts;

/// A [`Paragraph`], as the page is given it both to measure and to paint. Lengths are in pixels.
#[derive(Clone, Serialize, TS)]
pub struct BrowserParagraph {
    text: String,
    font_size: u32,
    line_height: f32,
    width: u32,
    most_lines: usize,
    is_centred: bool,
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Reads a [`BrowserParagraph`] as `length` bytes of JSON. Writes the number of its lines, and
    /// the width of the longest.
    fn measure_text(json: *const u8, length: usize, lines: &mut u32, widest: &mut f32);
}

impl Typesetter for BrowserFonts {
    fn set_paragraph(&mut self, paragraph: Paragraph) -> Arc<TextBlock> {
        let shaped = BrowserParagraph {
            text: paragraph.text.clone(),
            font_size: paragraph.font_size,
            line_height: paragraph.font_size as f32 * LINE_HEIGHT,
            width: paragraph.width,
            most_lines: paragraph.most_lines,
            is_centred: paragraph.align == Align::Centre,
        };
        let json = serde_json::json!(shaped).to_string();
        let mut lines = 0;
        let mut widest = 0.0;
        // SAFETY: The page reads only the bytes of `json`, and writes only the two numbers.
        unsafe { measure_text(json.as_ptr(), json.len(), &mut lines, &mut widest) };
        Arc::new(TextBlock::new(
            &paragraph,
            lines as usize,
            widest,
            Box::new(shaped),
        ))
    }
}
