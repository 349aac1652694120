//! Editors count in UTF-16 units, and spans in bytes.

/// Converts places in one text.
#[derive(Clone, Debug, Default)]
pub struct Offsets {
    /// The byte and the unit just after each character that is not ASCII, and the byte at which it starts.
    wide: Vec<(usize, usize, usize)>,
    /// The byte at which each line starts.
    lines: Vec<usize>,
    length: usize,
}

impl Offsets {
    /// For `text`.
    pub fn new(text: &str) -> Self {
        let (mut offsets, mut units) = (
            Self {
                wide: Vec::new(),
                lines: vec![0],
                length: text.len(),
            },
            0,
        );
        for (at, c) in text.char_indices() {
            units += c.len_utf16();
            if !c.is_ascii() {
                offsets.wide.push((at + c.len_utf8(), units, at));
            } else if c == '\n' || (c == '\r' && !text[at..].starts_with("\r\n")) {
                offsets.lines.push(at + 1);
            }
        }
        offsets
    }

    /// How many units come before `byte`.
    pub fn units(&self, byte: usize) -> usize {
        let before = &self.wide[..self.wide.partition_point(|it| it.0 <= byte)];
        before
            .last()
            .map_or(byte, |&(end, units, _)| units + byte - end)
    }

    /// The byte after so many `units`. It is never inside a character, or beyond the end.
    pub fn byte(&self, units: usize) -> usize {
        let (before, after) = self
            .wide
            .split_at(self.wide.partition_point(|it| it.1 <= units));
        let byte = before
            .last()
            .map_or(units, |&(end, done, _)| end.saturating_add(units - done));
        byte.min(after.first().map_or(self.length, |it| it.2))
    }

    /// The line of `byte` and its column in units, both from 0.
    pub fn line_and_column(&self, byte: usize) -> (usize, usize) {
        let line = self.lines.partition_point(|&start| start <= byte) - 1;
        (line, self.units(byte) - self.units(self.lines[line]))
    }

    /// The reverse. A column beyond its line's end is that end.
    pub fn byte_at(&self, line: usize, column: usize) -> usize {
        let Some(&start) = self.lines.get(line) else {
            return self.length;
        };
        let end = self
            .lines
            .get(line + 1)
            .map_or(self.length, |next| next - 1);
        self.byte(self.units(start).saturating_add(column)).min(end)
    }
}
