//! Reading a text that is longer than the screen.

use anyhow::Result;
use records::tr_format;
use records::translation::tr;
use stage::Panel;

use super::{MenuPrompter, panel};
use crate::channels::Key;
use crate::navigation::Navigation;

impl MenuPrompter {
    /// Shows `text` until the therapist closes it. It scrolls by one of its own lines at a time,
    /// so each comes into view whole, however the screen wraps it.
    pub fn read(&mut self, title: &str, text: &str) -> Result<()> {
        let lines: Vec<_> = text.lines().filter(|line| !line.is_empty()).collect();
        let last = lines.len().saturating_sub(1);
        let mut top = 0;
        loop {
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
                Some(Navigation::Up) => top = top.saturating_sub(1),
                Some(Navigation::Down) => top = last.min(top + 1),
                Some(Navigation::Choose | Navigation::Back) => return Ok(()),
                None => {}
            }
        }
    }
}
