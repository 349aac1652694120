//! Finding one name among dozens in three keys: its first letter, and the number beside it.

use anyhow::Result;
use records::translation::tr;
use stage::{Emblem, Panel};

use super::{Exit, MenuPrompter, row_above, row_below};
use crate::alphabet::simplified;
use crate::channels::Key;
use crate::navigation::Navigation;

/// A list of names, and what has been typed to narrow it.
struct Search<'a> {
    /// The whole list. Each of its rows has a detail.
    whole: &'a Panel,
    /// The start of a name.
    letters: String,
    /// The start of the number beside a name.
    digits: String,
}

/// A row that fits what has been typed.
struct Match {
    /// Its place in the whole list.
    row: usize,
    /// What to type to choose it.
    number: String,
}

impl MenuPrompter {
    /// Asks for one of the rows of `whole`, and returns its index. Letters narrow the list, and a
    /// row's number chooses it at once.
    pub fn search(&mut self, whole: &Panel) -> Result<usize> {
        let mut search = Search {
            whole,
            letters: String::new(),
            digits: String::new(),
        };
        let mut selected = 0;
        loop {
            let mut panel = search.panel(self.key_reader.is_clicker_in_use());
            panel.selected = selected;
            let count = panel.rows.len();
            self.show(Some(panel));
            let Some(Key::Named(key)) = self.next_key(true)? else {
                continue;
            };
            let is_text = key.chars().count() == 1 && key.chars().all(char::is_alphanumeric);
            match self.key_reader.in_list(&key, is_text) {
                Some(Navigation::Up) => selected = row_above(selected, count),
                Some(Navigation::Down) => selected = row_below(selected, count),
                Some(Navigation::Choose) => {
                    // The last row, Back, is the only one that is no match.
                    let chosen = search.matches().into_iter().nth(selected);
                    return Ok(chosen.ok_or(Exit::Back)?.row);
                }
                Some(Navigation::Back) if search.typed().is_empty() => {
                    return Err(Exit::Back.into());
                }
                Some(Navigation::Back) => {
                    search.letters.clear();
                    search.digits.clear();
                    selected = 0;
                }
                None if is_text => {
                    if let Some(row) = search.take(&key) {
                        return Ok(row);
                    }
                    selected = 0;
                }
                None => {}
            }
        }
    }
}

impl Search<'_> {
    fn typed(&self) -> String {
        format!("{}{}", self.letters, self.digits)
    }

    /// Takes in a letter or a digit, and gives the row whose number that completes. A key that
    /// fits no row changes nothing.
    fn take(&mut self, key: &str) -> Option<usize> {
        let key = simplified(key);
        let is_digit = key.chars().all(|it| it.is_ascii_digit());
        if is_digit && !self.is_digit_part_of_a_name() {
            let digits = format!("{}{key}", self.digits);
            let mut matches = self.matches().into_iter();
            let found = matches.find(|it| it.number.starts_with(&digits))?;
            if found.number == digits {
                return Some(found.row);
            }
            self.digits = digits;
            return None;
        }
        // A letter that continues no name may begin another.
        let starts = [format!("{}{key}", self.letters), key];
        let mut starts = starts.into_iter();
        self.letters = starts.find(|start| !self.rows_starting_with(start).is_empty())?;
        self.digits.clear();
        None
    }

    /// Whether a digit could continue what has been typed, as in the ID c07. Taking it for a row's
    /// number would then choose another child.
    fn is_digit_part_of_a_name(&self) -> bool {
        if self.letters.is_empty() {
            return false;
        }
        let is_in_an_id = self.letters.contains(|it: char| it.is_ascii_digit());
        let continues = |digit| {
            let start = format!("{}{digit}", self.letters);
            !self.rows_starting_with(&start).is_empty()
        };
        is_in_an_id || (0..=9).any(continues)
    }

    fn rows_starting_with(&self, start: &str) -> Vec<usize> {
        let rows = &self.whole.rows;
        (0..rows.len())
            .filter(|&row| simplified(&rows[row].0).starts_with(start))
            .collect()
    }

    /// All numbers have as many digits as the greatest, so that none is the start of another.
    fn matches(&self) -> Vec<Match> {
        let rows = self.rows_starting_with(&self.letters);
        let width = rows.len().to_string().len();
        let mut matches = Vec::new();
        for (place, row) in (1..).zip(rows) {
            let number = format!("{place:0width$}");
            if number.starts_with(&self.digits) {
                matches.push(Match { row, number });
            }
        }
        matches
    }

    fn panel(&self, is_for_clicker: bool) -> Panel {
        let mut panel = Panel {
            rows: Vec::new(),
            details: Vec::new(),
            ..self.whole.clone()
        };
        let has_numbers = !is_for_clicker && !self.is_digit_part_of_a_name();
        for Match { row, number } in self.matches() {
            panel.rows.push(self.whole.rows[row].clone());
            let mut detail = self.whole.details[row].clone();
            if has_numbers {
                detail.emblem = Emblem::Key(number);
            }
            panel.details.push(detail);
        }
        panel.rows.push((tr("Back").into(), String::new()));
        if !is_for_clicker {
            panel.hint =
                tr("Type a name's first letter, then its number. Or use the arrows and Enter.")
                    .into();
        }
        let typed = self.typed();
        if !typed.is_empty() {
            panel.entry = Some(typed);
        }
        panel
    }
}
