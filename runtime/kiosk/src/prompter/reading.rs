//! Reading a text that is longer than the screen.

use anyhow::Result;
use records::tr_format;
use records::translation::tr;
use stage::Panel;

use super::{MenuPrompter, panel};
use crate::channels::Key;
use crate::navigation::Navigation;

/// Every screen shows at least this many rows of text, with at least this many letters in each.
const LEAST_ROWS: usize = 8;
const LEAST_LETTERS: usize = 40;

impl MenuPrompter {
    /// Shows `text` until the therapist closes it.
    pub fn read(&mut self, title: &str, text: &str) -> Result<()> {
        let lines: Vec<_> = text.lines().filter(|line| !line.is_empty()).collect();
        let stops = stops(&lines);
        let mut stop = 0;
        loop {
            let top = stops[stop];
            let place = tr_format!(
                "line {number} of {total}",
                number = top + 1,
                total = lines.len()
            );
            self.show(Some(Panel {
                hint: tr("Arrows or the clicker: scroll. Enter or the blank button: close.").into(),
                ..panel(title, &lines[top..], [(tr("Back"), place.as_str())])
            }));
            let Some(Key::Named(key)) = self.next_key(true)? else {
                continue;
            };
            match self.key_reader.in_list(&key, false) {
                Some(Navigation::Up) => stop = stop.saturating_sub(1),
                Some(Navigation::Down) => stop = (stop + 1).min(stops.len() - 1),
                Some(Navigation::Choose | Navigation::Back) => return Ok(()),
                None => {}
            }
        }
    }
}

/// The lines at which scrolling stops. The menu does not know how the screen wraps a line, so it
/// scrolls past only what is sure to have been in view whole.
fn stops(lines: &[&str]) -> Vec<usize> {
    let mut stops = vec![0];
    let mut rows_shown = 0;
    for (place, line) in lines.iter().enumerate() {
        let rows = line.chars().count().div_ceil(LEAST_LETTERS);
        if rows_shown > 0 && rows_shown + rows > LEAST_ROWS {
            stops.push(place);
            rows_shown = 0;
        }
        rows_shown += rows;
    }
    stops
}
