//! Renders problems as plain text, in the style of a compiler's messages.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Diagnostic, Position, Severity, Span};

/// How much of a long line is shown on either side of a problem's start, in bytes.
const CONTEXT_BYTES: usize = 160;
const SHOWN_NOTES: usize = 10;
const SHOWN_NAME_CHARS: usize = 60;

impl Diagnostic {
    /// Renders the message, `file:line:column`, the source line and the remedy, with no final line
    /// end. The result is safe to print on a terminal, whatever the source holds.
    pub fn render(&self, file_name: &str, source: &str) -> String {
        let place = |span: Span| {
            let Position { line, column } = span.position(source);
            format!("{}:{line}:{column}", printable(file_name))
        };
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let (line, marked) = excerpt(source, self.span);
        let snippet = Snippet::source(line)
            .path("script")
            .line_start(self.span.position(source).line)
            .annotation(
                AnnotationKind::Primary
                    .span(marked.start..marked.end)
                    .label(printable(&self.remedy)),
            );
        let mut group = level
            .primary_title(printable(&self.message))
            .element(snippet);
        for note in self.notes.iter().take(SHOWN_NOTES) {
            let message = format!("{} at {}", printable(&note.message), place(note.span));
            group = group.element(Level::NOTE.message(message));
        }
        if self.notes.len() > SHOWN_NOTES {
            let hidden = self.notes.len() - SHOWN_NOTES;
            group = group.element(Level::NOTE.message(format!("and {hidden} more")));
        }
        // The excerpt is trimmed already, so the renderer must neither trim it again nor count its
        // columns.
        let rendered = Renderer::plain()
            .term_width(usize::from(u16::MAX))
            .render(&[group]);
        // The renderer saw only the excerpt, so the place on its second line must be replaced.
        let mut lines = Vec::new();
        for (index, line) in rendered.lines().enumerate() {
            if index == 1
                && let Some((indent, _)) = line.split_once("--> ")
            {
                lines.push(format!("{indent}--> {}", place(self.span)));
            } else {
                lines.push(line.to_owned());
            }
        }
        lines.join("\n")
    }
}

/// The part of the span's first line that is worth showing, and the span within it.
fn excerpt(source: &str, span: Span) -> (String, Span) {
    let start = source.floor_char_boundary(span.start);
    let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
    let line_end = source[start..]
        .find(['\n', '\r'])
        .map_or(source.len(), |at| start + at);
    let from = source
        .floor_char_boundary(start.saturating_sub(CONTEXT_BYTES))
        .max(line_start);
    let to = source
        .floor_char_boundary(start + CONTEXT_BYTES)
        .min(line_end);
    let end = source.floor_char_boundary(span.end).clamp(start, to);

    let mut line = String::from(if from > line_start { "…" } else { "" });
    line += &printable(&source[from..start]);
    let marked_start = line.len();
    line += &printable(&source[start..end]);
    let marked = Span::new(marked_start, line.len());
    line += &printable(&source[end..to]);
    line += if to < line_end { "…\n" } else { "\n" };
    (line, marked)
}

/// Replaces the characters that could control a terminal or reverse the direction of a line.
pub(crate) fn printable(text: &str) -> String {
    let shown = text.chars().map(|c| match c {
        '\t' => c,
        '\n' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    });
    shown.collect()
}

/// A name or text from the source, cut to fit in a message.
pub(crate) fn short(text: &str) -> String {
    match text.char_indices().nth(SHOWN_NAME_CHARS) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}
