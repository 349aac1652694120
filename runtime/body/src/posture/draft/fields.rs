//! Reads and changes single fields in the text of a posture file, and leaves the rest as it was
//! typed. Each function takes the text of one RON struct, such as a whole file or its `movement`.

use std::ops::Range;

/// One `name: value` of a struct.
struct Field<'a> {
    name: &'a str,
    /// Where the value is in the text.
    value: Range<usize>,
}

/// The names of the fields, in order.
pub fn names(text: &str) -> Vec<&str> {
    fields(text).into_iter().map(|field| field.name).collect()
}

/// The text of one field's value.
pub fn get<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let field = fields(text).into_iter().find(|field| field.name == name)?;
    Some(&text[field.value])
}

/// The text with one field changed. A new field goes after the last one.
pub fn set(text: &str, name: &str, value: &str) -> String {
    let fields = fields(text);
    let mut changed = text.to_owned();
    if let Some(field) = fields.iter().find(|field| field.name == name) {
        changed.replace_range(field.value.clone(), value);
    } else if let Some(last) = fields.last() {
        let last_line = text[..last.value.start].lines().last().unwrap_or_default();
        let indent = &last_line[..last_line.len() - last_line.trim_start().len()];
        changed.insert_str(last.value.end, &format!(",\n{indent}{name}: {value}"));
    }
    changed
}

fn fields(text: &str) -> Vec<Field<'_>> {
    let mut fields: Vec<Field> = Vec::new();
    let mut depth = 0;
    let mut name = "";
    // This is `None` while a name is being read, and then grows over the value.
    let mut value: Option<Range<usize>> = None;
    for token in tokens(text) {
        let written = &text[token.clone()];
        if matches!(written, ")" | "]" | "}") {
            depth -= 1;
        }
        let ends_field = depth == 0 || (depth == 1 && written == ",");
        if ends_field {
            fields.extend(value.take().map(|value| Field { name, value }));
        } else if let Some(value) = &mut value {
            let start = if value.start == value.end {
                token.start
            } else {
                value.start
            };
            *value = start..token.end;
        } else if depth == 1 && written == ":" {
            value = Some(token.end..token.end);
        } else {
            name = written;
        }
        if matches!(written, "(" | "[" | "{") {
            depth += 1;
        }
    }
    fields
}

/// Where each word, number, quoted text and mark is. Spaces and comments are left out.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let is_in_word = |c: char| c.is_alphanumeric() || "_.".contains(c);
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let is_comment = rest.starts_with("//") || rest.starts_with("/*");
        let length = if rest.starts_with("//") {
            rest.find('\n')
        } else if rest.starts_with("/*") {
            rest.find("*/").map(|at| at + 2)
        } else if is_quote(first) {
            quoted_length(rest)
        } else if is_in_word(first) {
            rest.find(|c| !is_in_word(c))
        } else {
            Some(first.len_utf8())
        };
        let end = start + length.unwrap_or(rest.len());
        if !is_comment && !first.is_whitespace() {
            tokens.push(start..end);
        }
        start = end;
    }
    tokens
}

/// A file may have the curled quotes of a word processor.
fn is_quote(c: char) -> bool {
    "\"“”„".contains(c)
}

/// The length of the quoted text that `text` begins with, if it is closed.
fn quoted_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if is_quote(c) && !is_escaped {
            return Some(at + c.len_utf8());
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    None
}

/// `sentence` as the value of a field. A curled quote would end it, so those are straightened.
pub fn quoted(sentence: &str) -> String {
    format!("{:?}", sentence.replace(is_quote, "\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "// Zoë's (first: try)
Posture(
    command: “Say \\\"a, b: (\\\"!”, /* pose: 1, */
    movement: (swings: [Near(a: 1), Far(b: -2)], beat_s: 0.5), // slow
    rivals: [\"wave\"]
)";

    #[test]
    fn commas_and_brackets_in_sentences_and_comments_divide_nothing() {
        assert_eq!(names(FILE), ["command", "movement", "rivals"]);
        let movement = get(FILE, "movement").unwrap();
        assert_eq!(get(movement, "swings"), Some("[Near(a: 1), Far(b: -2)]"));
        assert_eq!(get(movement, "beat_s"), Some("0.5"));
        assert_eq!(get(FILE, "beat_s"), None);
    }

    #[test]
    fn a_change_leaves_every_other_character_alone() {
        assert_eq!(set(FILE, "rivals", "[]"), FILE.replace("[\"wave\"]", "[]"));
        assert_eq!(
            set(FILE, "both_sides", "true"),
            FILE.replace("\"]\n", "\"],\n    both_sides: true\n")
        );
    }
}
