//! Asking the therapist things, by a keyboard or by the three buttons of a clicker.

mod reading;
mod search;

use std::collections::HashMap;
use std::sync::{Arc, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam_channel::{RecvTimeoutError, TryRecvError};
use records::translation::tr;
use runner::device::Device;
use stage::{Detail, Panel};
use unicode_normalization::UnicodeNormalization;

use crate::alphabet::heading;
use crate::channels::{Key, MenuChannels, Order, Status};
use crate::console;
use crate::navigation::{KeyReader, Navigation, is_modifier};

/// Shows one screen at a time, and waits for the therapist's answer.
pub struct MenuPrompter {
    pub channels: MenuChannels,
    has_console: bool,
    pub key_reader: KeyReader,
    /// What every screen shows to the right of its title.
    pub corner: String,
    /// No screen times out.
    pub is_patient: bool,
    /// A screen would have timed out by now, if it could. Whoever typed the PIN may have gone.
    pub was_left_alone: bool,
    last_key: Instant,
    /// The row at which each screen was left, by its title.
    last_rows: HashMap<String, LastRow>,
}

/// Where the cursor of a screen starts.
struct LastRow {
    place: usize,
    /// With a label, the cursor follows that row if others have come or gone above it.
    label: Option<String>,
}

/// The ways out of a screen. They are errors, so that `?` leaves a screen from anywhere in it.
#[derive(Debug, PartialEq)]
pub enum Exit {
    /// Go back to the previous screen.
    Back,
    /// Close the menu, and go back to play.
    Leave,
}

/// What is being typed.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Text,
    Password,
    Pin,
}

/// A row in the list from which text is entered with a clicker.
#[derive(Clone, Copy)]
enum TypingRow {
    Done,
    Character(char),
    Back,
    Delete,
}

/// An unlocked menu that nobody touches closes after this long.
const IDLE_TIMEOUT: Duration = Duration::from_secs(5 * 60);
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";
const MAX_TEXT_CHARS: usize = 400;
/// A list with more rows than this is tiring to go through with a clicker.
pub const LONG_LIST: usize = 30;
/// In a list with more rows than this, the hint says that a letter jumps to a row.
const SHORT_LIST: usize = 5;

impl MenuPrompter {
    pub fn new(channels: MenuChannels, device: &Device, has_console: bool) -> Self {
        Self {
            channels,
            has_console,
            key_reader: KeyReader::new(device),
            corner: String::new(),
            is_patient: false,
            was_left_alone: false,
            last_key: Instant::now(),
            last_rows: HashMap::new(),
        }
    }

    pub fn status(&self) -> MutexGuard<'_, Status> {
        self.channels.status.lock()
    }

    pub fn order(&self, order: Order) {
        self.channels.orders.send(order).ok();
    }

    /// Asks the game's thread to pause play, and to pass every key on to the menu.
    pub fn open(&mut self) {
        self.last_key = Instant::now();
        self.order(Order::Open);
    }

    pub fn close(&mut self) {
        self.last_rows.clear();
        self.order(Order::Close);
        self.show(None);
    }

    /// Has every screen begin at its first row again.
    pub fn forget_rows(&mut self) {
        self.last_rows.clear();
    }

    /// Has the screen called `title` open with its cursor on `row`.
    pub fn start_at(&mut self, title: &str, row: usize) {
        let last = LastRow {
            place: row,
            label: None,
        };
        self.last_rows.insert(title.into(), last);
    }

    /// Shows that something slow is under way.
    pub fn show_busy(&mut self, title: &str, line: &str) {
        self.last_key = Instant::now();
        self.show(Some(Panel {
            title: title.into(),
            lines: vec![line.into()],
            ..Panel::default()
        }));
    }

    /// Shows `lines` until the therapist chooses OK or goes back.
    pub fn tell(&mut self, title: &str, lines: &[&str]) -> Result<()> {
        match self.choose(panel(title, lines, [(tr("OK"), "")])) {
            Ok(_) => Ok(()),
            Err(error) if Exit::is_back(&error) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Returns `Ok` only if the therapist chooses `yes`. The cursor always starts on the other row.
    pub fn confirm(&mut self, title: &str, lines: &[&str], yes: &str) -> Result<()> {
        self.last_rows.remove(title);
        let row = self.choose(panel(title, lines, [(tr("No, go back"), ""), (yes, "")]))?;
        if row == 0 {
            return Err(Exit::Back.into());
        }
        Ok(())
    }

    /// Asks for one of `options`, each a label and a value. The cursor starts on the current one.
    pub fn pick<T>(
        &mut self,
        title: &str,
        lines: &[&str],
        options: Vec<(String, T)>,
        is_current: impl Fn(&T) -> bool,
    ) -> Result<T> {
        self.pick_with_details(title, lines, options, Vec::new(), is_current)
    }

    /// Like [`pick`](Self::pick), with a detail for each option.
    pub fn pick_with_details<T>(
        &mut self,
        title: &str,
        lines: &[&str],
        options: Vec<(String, T)>,
        details: Vec<Detail>,
        is_current: impl Fn(&T) -> bool,
    ) -> Result<T> {
        let current_row = options.iter().position(|(_, value)| is_current(value));
        self.start_at(title, current_row.unwrap_or(0));
        let mut rows = Vec::new();
        for (label, value) in &options {
            let mark = if is_current(value) { tr("now") } else { "" };
            rows.push((label.as_str(), mark));
        }
        rows.push((tr("Back"), ""));
        let row = self.choose(Panel {
            details,
            ..panel(title, lines, rows)
        })?;
        match options.into_iter().nth(row) {
            Some((_, value)) => Ok(value),
            None => Err(Exit::Back.into()),
        }
    }

    /// Asks for one of `rows`, which are in alphabetical order, and returns its index. A clicker
    /// cannot jump to a letter, so its owner is asked for the first letter of a long list.
    pub fn choose_alphabetical(&mut self, title: &str, rows: &[(&str, &str)]) -> Result<usize> {
        let whole_list = panel(title, &[], rows.iter().copied());
        if rows.len() <= LONG_LIST || !self.key_reader.is_clicker_in_use() {
            return self.choose_or_back(whole_list);
        }
        let groups: Vec<_> = rows.chunk_by(|a, b| heading(a.0) == heading(b.0)).collect();
        let headings: Vec<_> = groups.iter().map(|group| heading(group[0].0)).collect();
        loop {
            let letters = headings.iter().map(|letter| (letter.as_str(), ""));
            let group = self.choose_or_back(panel(tr("Its first letter"), &[], letters))?;
            let rows_before: usize = groups[..group].iter().map(|group| group.len()).sum();
            self.last_rows.remove(title);
            match self.choose_or_back(panel(title, &[], groups[group].iter().copied())) {
                Err(error) if Exit::is_back(&error) => {}
                chosen => return Ok(rows_before + chosen?),
            }
        }
    }

    /// Like [`choose`](Self::choose), with a last row that goes back.
    pub fn choose_or_back(&mut self, panel: Panel) -> Result<usize> {
        self.choose_live_or_back(panel, &mut |_| Ok(()))
    }

    /// Like [`choose_live`](Self::choose_live), with a last row that goes back.
    pub fn choose_live_or_back(
        &mut self,
        mut panel: Panel,
        refresh: &mut dyn FnMut(&mut Panel) -> Result<()>,
    ) -> Result<usize> {
        let back_row = panel.rows.len();
        let title = panel.title.clone();
        panel.rows.push((tr("Back").into(), String::new()));
        let row = self.choose_live(panel, refresh)?;
        if row == back_row {
            self.last_rows.remove(&title);
            return Err(Exit::Back.into());
        }
        Ok(row)
    }

    /// Shows `panel`, and returns the index of the row that the therapist chooses.
    pub fn choose(&mut self, panel: Panel) -> Result<usize> {
        self.choose_live(panel, &mut |_| Ok(()))
    }

    /// Like [`choose`](Self::choose), but `refresh` may change the panel ten times a second.
    pub fn choose_live(
        &mut self,
        mut panel: Panel,
        refresh: &mut dyn FnMut(&mut Panel) -> Result<()>,
    ) -> Result<usize> {
        let count = panel.rows.len();
        panel.selected = match self.last_rows.get(&panel.title) {
            Some(last) => last.place_in(&panel.rows),
            None => 0,
        };
        let may_hint_at_jumps = count > SHORT_LIST && panel.hint == usual_hint();
        loop {
            if may_hint_at_jumps {
                panel.hint = self.hint_for_long_list().into();
            }
            refresh(&mut panel)?;
            self.show(Some(panel.clone()));
            // The pause card is a small panel. It never times out, since a break may be long.
            let may_time_out = !panel.is_small;
            let Some(Key::Named(key)) = self.next_key(may_time_out)? else {
                continue;
            };
            let row_with_initial = next_row_starting_with(&panel, &key);
            match self.key_reader.in_list(&key, row_with_initial.is_some()) {
                Some(Navigation::Up) => panel.selected = row_above(panel.selected, count),
                Some(Navigation::Down) => panel.selected = row_below(panel.selected, count),
                Some(Navigation::Back) => return Err(Exit::Back.into()),
                Some(Navigation::Choose) => break,
                None => {
                    if let Some(row) = row_with_shortcut(&panel, &key) {
                        return Ok(row);
                    }
                    if let Some(row) = row_with_initial {
                        panel.selected = row;
                    }
                }
            }
        }
        let last = LastRow {
            place: panel.selected,
            label: panel.rows.get(panel.selected).map(|row| row.0.clone()),
        };
        self.last_rows.insert(panel.title, last);
        Ok(panel.selected)
    }

    fn hint_for_long_list(&self) -> &'static str {
        if self.key_reader.is_clicker_in_use() {
            usual_hint()
        } else {
            tr("A letter: jump to it. Arrows: move. Enter: choose. Esc: back.")
        }
    }

    /// Asks for some text, which starts as `text`.
    pub fn ask(
        &mut self,
        title: &str,
        lines: &[&str],
        field: Field,
        mut text: String,
    ) -> Result<String> {
        let rows = field.typing_rows();
        let hint = tr("Type, then Enter. With a clicker, choose each character from the list.");
        let mut panel = Panel {
            hint: hint.into(),
            ..panel(title, lines, [])
        };
        loop {
            panel.entry = Some(field.shown(&text));
            // Somebody with a keyboard has no need of the characters, and sees only the first row.
            let needs_characters = self.key_reader.is_clicker_in_use() || panel.selected > 0;
            let listed = if needs_characters {
                &rows[..]
            } else {
                &rows[..1]
            };
            panel.rows = listed
                .iter()
                .map(|row| (row.label(), String::new()))
                .collect();
            self.show(Some(panel.clone()));
            match self.next_key(true)? {
                Some(Key::Typed(typed)) if !self.key_reader.is_from_clicker(&typed) => {
                    self.key_reader.note_keyboard();
                    panel.selected = 0;
                    text.extend(typed.chars().filter(|&letter| field.accepts(letter)));
                }
                Some(Key::Named(key)) if key == "BACKSPACE" => {
                    text.pop();
                }
                Some(Key::Named(key)) => match self.key_reader.in_text(&key) {
                    Some(Navigation::Up) => panel.selected = row_above(panel.selected, rows.len()),
                    Some(Navigation::Down) => {
                        panel.selected = row_below(panel.selected, rows.len())
                    }
                    Some(Navigation::Back) => return Err(Exit::Back.into()),
                    Some(Navigation::Choose) => match rows[panel.selected] {
                        TypingRow::Done => return Ok(text.trim().into()),
                        TypingRow::Character(letter) => text.push(letter),
                        TypingRow::Back => return Err(Exit::Back.into()),
                        TypingRow::Delete => {
                            text.pop();
                        }
                    },
                    None => {}
                },
                _ => {}
            }
            text = text.chars().take(MAX_TEXT_CHARS).collect();
        }
    }

    /// Shows `panel`, and gives the name of the next key, whatever that key usually does. `None`
    /// if there is none within `patience`.
    pub fn capture_key(&mut self, panel: Panel, patience: Duration) -> Result<Option<String>> {
        self.show(Some(panel));
        let deadline = Instant::now() + patience;
        while Instant::now() < deadline {
            if let Some(Key::Named(key)) = self.next_key(false)?
                && !is_modifier(&key)
            {
                self.key_reader.note(&key);
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    /// Waits until the game's thread has gone.
    pub fn wait_for_the_end(&self) {
        while self.channels.keys.recv().is_ok() {}
    }

    /// The keys that have been pressed and not yet taken.
    pub fn take_keys(&mut self) -> Result<Vec<String>> {
        let mut keys = Vec::new();
        loop {
            match self.channels.keys.try_recv() {
                Ok(Key::Named(key)) => {
                    self.key_reader.note(&key);
                    keys.push(key);
                }
                Ok(_) => {}
                Err(TryRecvError::Empty) => return Ok(keys),
                Err(TryRecvError::Disconnected) => return Err(Exit::Leave.into()),
            }
        }
    }

    /// Waits until `deadline`, or until a key is pressed. Returns whether one was.
    pub fn wait_for_key(&mut self, deadline: Instant) -> bool {
        self.last_key = Instant::now();
        while let Ok(key) = self.channels.keys.recv_deadline(deadline) {
            if let Key::Named(key) = key
                && !is_modifier(&key)
            {
                self.key_reader.note(&key);
                return true;
            }
        }
        false
    }

    /// Waits a tenth of a second for a key. The menu is left if the game's thread has gone, or if
    /// the screen `may_time_out` and has been idle for too long.
    fn next_key(&mut self, may_time_out: bool) -> Result<Option<Key>> {
        match self.channels.keys.recv_timeout(Duration::from_millis(100)) {
            Ok(key) => {
                self.last_key = Instant::now();
                Ok(Some(key))
            }
            Err(RecvTimeoutError::Timeout) => {
                let is_idle = self.last_key.elapsed() >= IDLE_TIMEOUT;
                self.was_left_alone |= is_idle;
                if is_idle && may_time_out && !self.is_patient {
                    return Err(Exit::Leave.into());
                }
                Ok(None)
            }
            Err(RecvTimeoutError::Disconnected) => Err(Exit::Leave.into()),
        }
    }

    fn show(&self, mut panel: Option<Panel>) {
        if let Some(panel) = &mut panel {
            panel.corner.clone_from(&self.corner);
        }
        let mut status = self.status();
        if status.panel.as_deref() == panel.as_ref() {
            return;
        }
        let old_title = status.panel.as_ref().map(|panel| panel.title.as_str());
        let new_title = panel.as_ref().map(|panel| panel.title.as_str());
        if old_title != new_title {
            log::debug!("screen: {}", new_title.unwrap_or("play"));
        }
        status.panel = panel.clone().map(Arc::new);
        drop(status);
        if self.has_console {
            console::show(panel.as_ref());
        }
    }
}

impl LastRow {
    fn place_in(&self, rows: &[(String, String)]) -> usize {
        let has_its_label = |place: &usize| self.label.as_ref() == Some(&rows[*place].0);
        let same_label = (0..rows.len()).filter(has_its_label);
        let nearest = same_label.min_by_key(|place| place.abs_diff(self.place));
        nearest.unwrap_or(self.place.min(rows.len() - 1))
    }
}

impl Field {
    fn accepts(self, letter: char) -> bool {
        self != Self::Pin || letter.is_ascii_digit()
    }

    /// `text` as it appears on the wall, where a secret is a row of dots.
    fn shown(self, text: &str) -> String {
        match self {
            Self::Text => text.into(),
            Self::Password | Self::Pin => "•".repeat(text.chars().count()),
        }
    }

    fn typing_rows(self) -> Vec<TypingRow> {
        let small = match self {
            Self::Pin => String::new(),
            // A zip's password cannot have accents.
            Self::Password => ALPHABET.into(),
            Self::Text => wall_alphabet(),
        };
        let signs = if self == Self::Pin { "" } else { " -'" };
        let capitals = small.to_uppercase();
        let letters = [&small, signs, "1234567890", &capitals].concat();
        let mut rows = vec![TypingRow::Done];
        rows.extend(letters.chars().map(TypingRow::Character));
        rows.extend([TypingRow::Back, TypingRow::Delete]);
        rows
    }
}

impl TypingRow {
    fn label(self) -> String {
        match self {
            Self::Done => tr("Done").into(),
            Self::Character(' ') => tr("Space").into(),
            Self::Character(letter) => letter.to_string(),
            Self::Back => tr("Back").into(),
            Self::Delete => tr("Delete").into(),
        }
    }
}

/// The English alphabet, and then the other letters of the wall's language.
fn wall_alphabet() -> String {
    let mut letters = String::from(ALPHABET);
    for letter in tr("abcdefghijklmnopqrstuvwxyz").to_lowercase().chars() {
        if letter.is_alphabetic() && !letters.contains(letter) {
            letters.push(letter);
        }
    }
    letters
}

/// The first character of `label`.
fn initial(label: &str) -> &str {
    let length = label.chars().next().map_or(0, char::len_utf8);
    &label[..length]
}

/// The row above `row`, in a list of `count` rows that wraps round.
fn row_above(row: usize, count: usize) -> usize {
    (row + count - 1) % count
}

/// The row below `row`, in a list of `count` rows that wraps round.
fn row_below(row: usize, count: usize) -> usize {
    (row + 1) % count
}

/// The row that `key` chooses at once. Only the pause card has such keys, as its rows' values.
fn row_with_shortcut(panel: &Panel, key: &str) -> Option<usize> {
    if !panel.is_small {
        return None;
    }
    find_next_row(panel, |_, value| value == key)
}

/// The next row whose label begins with `key`, if that is a single character. E finds É too.
fn next_row_starting_with(panel: &Panel, key: &str) -> Option<usize> {
    if key.chars().count() != 1 {
        return None;
    }
    find_next_row(panel, |label, _| {
        let letter = initial(label).to_uppercase();
        let with_accent_apart: String = letter.nfd().collect();
        letter.starts_with(key) || with_accent_apart.starts_with(key)
    })
}

/// Searches the rows by label and value, from the one below the cursor round to the cursor's own.
fn find_next_row(panel: &Panel, is_wanted: impl Fn(&str, &str) -> bool) -> Option<usize> {
    let count = panel.rows.len();
    for distance in 1..=count {
        let row = (panel.selected + distance) % count;
        let (label, value) = &panel.rows[row];
        if is_wanted(label, value) {
            return Some(row);
        }
    }
    None
}

/// A panel with the usual hint. Each row is a label and a value.
pub fn panel<'a>(
    title: &str,
    lines: &[&str],
    rows: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Panel {
    Panel {
        title: title.into(),
        lines: lines.iter().map(|&line| line.into()).collect(),
        rows: rows
            .into_iter()
            .map(|(label, value)| (label.into(), value.into()))
            .collect(),
        hint: usual_hint().into(),
        ..Panel::default()
    }
}

fn usual_hint() -> &'static str {
    tr("Arrows or the clicker: move. Enter or the clicker's blank button: choose. Esc: back.")
}

/// The same panel on half of the screen, with Max in view.
pub fn beside_max(panel: Panel) -> Panel {
    Panel {
        is_small: true,
        hint: tr("Arrows or the clicker, then Enter or the blank button.").into(),
        ..panel
    }
}

/// What was typed, or `None` if nothing was.
pub fn non_empty(text: String) -> Option<String> {
    if text.is_empty() { None } else { Some(text) }
}

impl Exit {
    /// Whether `error` only says that the therapist went back.
    pub fn is_back(error: &anyhow::Error) -> bool {
        error.downcast_ref() == Some(&Self::Back)
    }
}

impl std::fmt::Display for Exit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the menu was left")
    }
}

impl std::error::Error for Exit {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patient_screen_does_not_time_out_but_notes_that_it_was_left_alone() {
        let (_game, channels) = crate::channels::connect();
        let mut prompter = MenuPrompter::new(channels, &Device::default(), false);
        prompter.last_key -= IDLE_TIMEOUT;
        prompter.is_patient = true;
        assert!(prompter.next_key(true).is_ok() && prompter.was_left_alone);
        prompter.is_patient = false;
        assert!(prompter.next_key(true).is_err());
    }
}
