//! Texts in quotation marks, and where one that lacks its closing mark was meant to end.

use crate::{
    Diagnostic, Edit, MAX_TEXT_BYTES, Span, Value, diagnostic::Report, text::is_non_breaking_space,
};

/// The marks that can close a text that `opening` opens.
fn closers(opening: char) -> &'static [char] {
    match opening {
        '"' => &['"'],
        '“' => &['”'],
        '„' => &['“'],
        // The rest are not ACTA's, but are read as text so that they make one message.
        '”' => &['”', '“'],
        '\'' | '‘' | '’' => &['\'', '’'],
        '«' => &['»'],
        _ => &[],
    }
}

pub(super) fn opens_text(c: char) -> bool {
    !closers(c).is_empty()
}

/// Finds the ends of texts. It looks at each line a fixed number of times, however many marks it holds.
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
            *self = Self {
                line: Span::new(start, end),
                unclosed,
                line_has_failed: false,
            };
        }
        let rest = &source[at..self.line.end];
        if let Some(length) = closed_length(rest).filter(|_| self.unclosed != Some(at)) {
            check_closed_text(&rest[..length], at, report);
            return length;
        }
        if self.line_has_failed {
            return rest.len();
        }
        // Stopping at the next sign keeps the line's brackets and braces for the parser.
        let text = rest[..rest.find([')', ';', '{', '}']).unwrap_or(rest.len())].trim_end();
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
        let escaped = chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\' | 'n'));
        text.push(if escaped == Some('n') {
            '\n'
        } else {
            escaped.unwrap_or(c)
        });
    }
    text
}

fn closed_length(rest: &str) -> Option<usize> {
    let mut chars = rest.char_indices().peekable();
    let closers = closers(chars.next()?.1);
    while let Some((at, c)) = chars.next() {
        if closers.contains(&c) {
            return Some(at + c.len_utf8());
        }
        chars.next_if(|(_, next)| c == '\\' && matches!(next, '"' | '\\'));
    }
    None
}

/// In `"yes) { NextState = "End"; }` it is the last mark that has no partner, but the first that lacks one.
/// A word straight after a closing mark gives that away.
fn find_unclosed(line: &str) -> Option<usize> {
    let (mut at, mut suspect) = (0, None);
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
    if let Some(content) = content
        .strip_suffix(['"', '”', '“'])
        .filter(|_| !text.ends_with("\\\""))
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
    } else if token
        .replace("\\\\", "")
        .replace("\\\"", "")
        .replace("\\n", "")
        .contains('\\')
    {
        let message = "a `\\` in this text stands before something other than `\"`, `\\` or `n`";
        report.push(Diagnostic::warning(
            span,
            message,
            "write `\\\\` for a backslash",
        ));
    }
}
