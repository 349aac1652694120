//! What composing needs from whoever has the fonts.

use std::{any::Any, sync::Arc};

use glam::Vec2;

/// Breaks text into lines, and measures it.
pub trait Typesetter {
    /// Sets a paragraph. What does not fit in its lines gives way to an ellipsis.
    fn set_paragraph(&mut self, paragraph: Paragraph) -> Arc<TextBlock>;

    /// Sets `text` centred, and wraps it at `width`.
    fn set(&mut self, text: &str, font_size: f32, width: f32, most_lines: usize) -> Arc<TextBlock> {
        self.set_paragraph(Paragraph::new(text, font_size, width, most_lines))
    }

    /// As [`Self::set`], but against the left edge.
    fn set_left(
        &mut self,
        text: &str,
        font_size: f32,
        width: f32,
        most_lines: usize,
    ) -> Arc<TextBlock> {
        self.set_paragraph(Paragraph {
            align: Align::Left,
            ..Paragraph::new(text, font_size, width, most_lines)
        })
    }
}

/// Everything that decides how a block of text is set. Lengths are in whole pixels.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Paragraph {
    /// Words with single spaces between them.
    pub text: String,
    pub font_size: u32,
    pub width: u32,
    pub most_lines: usize,
    pub align: Align,
}

/// Where a line goes when it is shorter than its paragraph is wide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Align {
    Left,
    Centre,
}

/// Lines of text. Lengths are in pixels.
pub struct TextBlock {
    /// Whatever the typesetter's own painter needs to draw the lines.
    pub shaped: Box<dyn Any + Send + Sync>,
    /// The size of the text itself.
    pub size: Vec2,
    /// From the paragraph's top left to the middle of its lines.
    pub middle: Vec2,
    /// The number of lines.
    pub lines: usize,
}

/// The height of a line, in font sizes.
pub const LINE_HEIGHT: f32 = 1.25;
/// Text is cut to this length, which is more than any caption has room for and little enough to
/// shape within a frame.
const MOST_CHARACTERS: usize = 400;

impl Paragraph {
    /// A centred paragraph. Line breaks and control characters in `text` become spaces.
    fn new(text: &str, font_size: f32, width: f32, most_lines: usize) -> Self {
        let words = text
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty());
        let text = words
            .flat_map(|word| " ".chars().chain(word.chars()))
            .skip(1)
            .take(MOST_CHARACTERS)
            .collect();
        Self {
            text,
            font_size: (font_size.round() as u32).clamp(1, 512),
            width: (width as u32).max(1),
            most_lines,
            align: Align::Centre,
        }
    }
}

impl TextBlock {
    /// The block that `paragraph` makes when it takes so many `lines`, of which the longest is
    /// `widest` pixels long.
    pub fn new(
        paragraph: &Paragraph,
        lines: usize,
        widest: f32,
        shaped: Box<dyn Any + Send + Sync>,
    ) -> Self {
        let height = lines as f32 * paragraph.font_size as f32 * LINE_HEIGHT;
        Self {
            shaped,
            size: Vec2::new(widest, height),
            middle: Vec2::new(paragraph.width as f32, height) / 2.0,
            lines,
        }
    }
}
