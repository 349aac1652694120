//! Scans texts in quotation marks, and guesses where an unclosed one was meant to end.

use crate::{
    Diagnostic, Edit, MAX_TEXT_BYTES, Span, Value, diagnostic::Report, text::is_non_breaking_space,
};

/// The marks that can close a text that `opening` opens.
fn closers(opening: char) -> &'static [char] {
    match opening {
        '"' => &['"'],
        '“' => &['”'],
        '„' => &['“'],
        // ACTA does not allow the other marks. They are still read as text, so that each use makes
        // only one message.
        '”' => &['”', '“'],
        '\'' | '‘' | '’' => &['\'', '’'],
        '«' => &['»'],
        _ => &[],
    }
}

pub(super) fn opens_text(c: char) -> bool {
    !closers(c).is_empty()
}

/// Finds the ends of texts. It looks at each line a fixed number of times, however many marks it
/// holds.
#[derive(Default)]
pub(super) struct TextScanner {
    line: Span,
    /// The start of the text on this line that lacks its closing mark.
    unclosed: Option<usize>,
    line_has_failed: bool,
}

impl TextScanner {
    /// The length of the text that starts at `at`.
    pub fn scan(&mut self, source: &str, at: usize, report: &mut Report) -> usize {
        if at >= self.line.end {
            let start = source[..at].rfind(['\n', '\r']).map_or(0, |n| n + 1);
            let end = source[at..]
                .find(['\n', '\r'])
                .map_or(source.len(), |n| at + n);
            let unclosed = find_unclosed(&source[at..end]).map(|n| at + n);
            self.line = Span::new(start, end);
            self.unclosed = unclosed;
            self.line_has_failed = false;
        }
        let rest = &source[at..self.line.end];
        if self.unclosed != Some(at)
            && let Some(length) = closed_length(rest)
        {
            check_closed_text(&rest[..length], at, report);
            return length;
        }
        if self.line_has_failed {
            return rest.len();
        }
        // Stopping at the next sign keeps the line's brackets and braces for the parser.
        let end = rest.find([')', ';', '{', '}']).unwrap_or(rest.len());
        let text = rest[..end].trim_end();
        report.push(unclosed_problem(text, Span::new(at, at + text.len())));
        report.mute(self.line);
        self.line_has_failed = true;
        text.len()
    }
}

/// The content of a text token, with its escapes read.
pub fn unquote(token: &str) -> String {
    let mut chars = token.chars();
    chars.next();
    if closed_length(token).is_some() {
        chars.next_back();
    }
    let mut chars = chars
        .map(|c| if is_non_breaking_space(c) { ' ' } else { c })
        .peekable();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        if c != '\\' {
            text.push(c);
            continue;
        }
        match chars.next_if(|next| matches!(next, '"' | '\\' | 'n')) {
            Some('n') => text.push('\n'),
            Some(escaped) => text.push(escaped),
            None => text.push(c),
        }
    }
    text
}

/// The length of the text at the start of `rest`, with both its marks, or `None` if it is not
/// closed.
fn closed_length(rest: &str) -> Option<usize> {
    let mut chars = rest.char_indices().peekable();
    let closers = closers(chars.next()?.1);
    while let Some((at, c)) = chars.next() {
        if closers.contains(&c) {
            return Some(at + c.len_utf8());
        }
        if c == '\\' {
            chars.next_if(|(_, next)| matches!(next, '"' | '\\'));
        }
    }
    None
}

/// Finds the start of the text on this line whose closing mark was forgotten.
///
/// In `"yes) { NextState = "End"; }` the last mark is left without a partner, but the mistake is in
/// the first text. That shows because the first text holds a sign of code, and a word follows its
/// closing mark directly.
fn find_unclosed(line: &str) -> Option<usize> {
    let mut at = 0;
    let mut suspect = None;
    while let Some(c) = line[at..].chars().next() {
        let rest = &line[at..];
        if c == '#' || rest.starts_with("//") {
            return None;
        } else if let Some(inside) = rest.strip_prefix("/*") {
            at += inside.find("*/")? + 4;
        } else if !opens_text(c) {
            at += c.len_utf8();
        } else if let Some(length) = closed_length(rest) {
            if rest[length..].starts_with(char::is_alphanumeric)
                && rest[..length].contains([')', ';', '{'])
            {
                suspect = suspect.or(Some(at));
            }
            at += length;
        } else {
            return suspect.or(Some(at));
        }
    }
    None
}

fn unclosed_problem(text: &str, span: Span) -> Diagnostic {
    let content = unquote(text);
    if !text.ends_with("\\\"")
        && let Some(content) = content.strip_suffix(['"', '”', '“'])
    {
        let message = "the quotation marks round this text do not match";
        return Diagnostic::error(
            span,
            message,
            "put the same straight quote (\") at both ends",
        )
        .replacing(Value::from(content).literal());
    }
    if content.is_empty() || !text.starts_with(['"', '“', '„']) {
        let remedy = "text needs a double quote (\") at its start and at its end";
        return Diagnostic::error(span, "this quotation mark has no partner", remedy);
    }
    let closer = text
        .chars()
        .next()
        .and_then(|c| closers(c).first())
        .unwrap_or(&'"');
    let remedy = format!("end it with a quote ({closer}) on the same line");
    Diagnostic::error(span, "this text has no closing quotation mark", remedy).fixed_by(Edit {
        span: span.after(),
        text: closer.to_string(),
    })
}

fn check_closed_text(token: &str, at: usize, report: &mut Report) {
    let span = Span::new(at, at + token.len());
    if !token.starts_with(['"', '“', '„']) {
        let message = "these quotation marks cannot hold text";
        let problem = Diagnostic::error(span, message, "put a double quote (\") at both ends");
        report.push(problem.replacing(Value::from(unquote(token)).literal()));
    } else if token.len() > MAX_TEXT_BYTES && unquote(token).len() > MAX_TEXT_BYTES {
        let message = "this text is too long: the limit is 64 KiB in one text";
        report.push(Diagnostic::error(
            span,
            message,
            "split it into shorter texts",
        ));
    } else if has_unknown_escape(token) {
        let message = "a `\\` in this text stands before something other than `\"`, `\\` or `n`";
        report.push(Diagnostic::warning(
            span,
            message,
            "write `\\\\` for a backslash",
        ));
    }
}

fn has_unknown_escape(token: &str) -> bool {
    let without_escapes = token
        .replace("\\\\", "")
        .replace("\\\"", "")
        .replace("\\n", "");
    without_escapes.contains('\\')
}
