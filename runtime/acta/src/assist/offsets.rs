//! Converts between the UTF-16 units that editors count in and the bytes that spans count in.

/// Converts places in one text.
#[derive(Clone, Debug, Default)]
pub struct Offsets {
    /// The characters that are not ASCII, in order. Between them, bytes and units advance together.
    wide: Vec<WideChar>,
    /// The byte at which each line starts.
    lines: Vec<usize>,
    length: usize,
}

/// The place of a character that takes more than one byte.
#[derive(Clone, Copy, Debug)]
struct WideChar {
    start_byte: usize,
    end_byte: usize,
    end_unit: usize,
}

impl Offsets {
    /// Indexes the lines and the wide characters of `text`.
    pub fn new(text: &str) -> Self {
        let mut wide = Vec::new();
        let mut lines = vec![0];
        let mut units = 0;
        for (at, c) in text.char_indices() {
            units += c.len_utf16();
            if !c.is_ascii() {
                wide.push(WideChar {
                    start_byte: at,
                    end_byte: at + c.len_utf8(),
                    end_unit: units,
                });
            } else if c == '\n' || (c == '\r' && !text[at..].starts_with("\r\n")) {
                lines.push(at + 1);
            }
        }
        Self {
            wide,
            lines,
            length: text.len(),
        }
    }

    /// How many units come before `byte`.
    pub fn units(&self, byte: usize) -> usize {
        let count = self.wide.partition_point(|wide| wide.end_byte <= byte);
        match self.wide[..count].last() {
            Some(wide) => wide.end_unit + byte - wide.end_byte,
            None => byte,
        }
    }

    /// The byte after so many `units`. It is never inside a character, or beyond the end.
    pub fn byte(&self, units: usize) -> usize {
        let count = self.wide.partition_point(|wide| wide.end_unit <= units);
        let (before, after) = self.wide.split_at(count);
        let byte = match before.last() {
            Some(wide) => wide.end_byte.saturating_add(units - wide.end_unit),
            None => units,
        };
        let limit = after.first().map_or(self.length, |wide| wide.start_byte);
        byte.min(limit)
    }

    /// The line of `byte` and its column in units, both from 0.
    pub fn line_and_column(&self, byte: usize) -> (usize, usize) {
        let line = self.lines.partition_point(|&start| start <= byte) - 1;
        (line, self.units(byte) - self.units(self.lines[line]))
    }

    /// The byte at a line and a column in units, both from 0. A column beyond the end of its line
    /// gives that end.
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
