//! Reads a file of JSON lines a line at a time, so that no file is too long to be read.

use std::io::{self, BufRead, BufReader, Read};

/// A line that is not blank.
pub(crate) struct Line {
    /// The line's number in the file, from 1.
    pub number: u32,
    pub text: String,
}

/// Far more than the longest line that Playwall writes. The rest of a longer one is skipped.
const LONGEST_LINE: u64 = 16 << 20;

/// The lines of `file` that are not blank, trimmed. Bytes that are not UTF-8 are replaced.
pub(crate) fn lines(file: impl Read) -> impl Iterator<Item = io::Result<Line>> {
    let mut reader = BufReader::new(file);
    let mut number = 0;
    let mut next_line = move || loop {
        let mut bytes = Vec::new();
        let length = (&mut reader)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes)?;
        if length == 0 {
            return Ok(None);
        }
        if !bytes.ends_with(b"\n") {
            reader.skip_until(b'\n')?;
        }
        number += 1;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim();
        if !text.is_empty() {
            // A power cut can leave zeros where a file's last block should be.
            return Ok(Some(Line {
                number,
                text: text.trim_matches('\0').to_owned(),
            }));
        }
    };
    std::iter::from_fn(move || next_line().transpose())
}
