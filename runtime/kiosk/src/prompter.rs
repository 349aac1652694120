//! Asking the therapist things, by a keyboard or by the three buttons of a clicker.

use std::collections::HashMap;
use std::sync::{Arc, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam_channel::{RecvTimeoutError, TryRecvError};
use stage::Panel;

use crate::channels::{Key, MenuChannels, Order, Status};
use crate::console;

/// Shows one screen at a time, and waits for the therapist's answer.
pub struct MenuPrompter {
    pub channels: MenuChannels,
    has_console: bool,
    /// A clicker is in use, so its full stop or B chooses and is not text.
    is_clicking: bool,
    last_key: Instant,
    /// The row that each screen was left at.
    last_rows: HashMap<String, usize>,
}

/// The ways out of a screen. They are errors, so that `?` leaves a screen from anywhere in it.
#[derive(Debug, PartialEq)]
pub enum Exit {
    Back,
    /// All the way back to play.
    Leave,
}

/// What is being typed.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Text,
    Password,
    Pin,
}

/// What a key means in a list.
#[derive(PartialEq)]
enum Navigation {
    By(isize),
    Choose,
    Back,
}

/// An unlocked menu that nobody touches closes after this long.
const PATIENCE: Duration = Duration::from_secs(5 * 60);
const HINT: &str =
    "Arrows or the clicker: move.  Enter or the clicker's blank button: choose.  Esc: back.";
const TYPING_HINT: &str = "Type, then Enter. With a clicker, choose each character from the list.";
const LONGEST_TEXT: usize = 400;

impl MenuPrompter {
    pub fn new(channels: MenuChannels, has_console: bool) -> Self {
        Self {
            channels,
            has_console,
            is_clicking: false,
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

    /// Holds play, and takes every key.
    pub fn open(&mut self) {
        self.last_key = Instant::now();
        self.order(Order::Open);
    }

    pub fn close(&mut self) {
        self.last_rows.clear();
        self.order(Order::Close);
        self.show(None);
    }

    /// Shows that something slow is under way.
    pub fn busy(&mut self, title: &str, line: &str) {
        self.last_key = Instant::now();
        self.show(Some(Panel {
            title: title.into(),
            lines: vec![line.into()],
            ..Panel::default()
        }));
    }

    /// Shows `lines` until they have been read.
    pub fn tell(&mut self, title: &str, lines: &[&str]) -> Result<()> {
        match self.choose(panel(title, lines, [("OK", "")]), |_| Ok(())) {
            Err(error) if error.downcast_ref() != Some(&Exit::Back) => Err(error),
            _ => Ok(()),
        }
    }

    /// Goes on only if the therapist chooses `yes`, which is not where the cursor starts.
    pub fn confirm(&mut self, title: &str, lines: &[&str], yes: &str) -> Result<()> {
        self.last_rows.remove(title);
        match self.choose(
            panel(title, lines, [("No, go back", ""), (yes, "")]),
            |_| Ok(()),
        )? {
            0 => Err(Exit::Back.into()),
            _ => Ok(()),
        }
    }

    /// One of `options`, starting at the one that `is_current`.
    pub fn pick<T>(
        &mut self,
        title: &str,
        lines: &[&str],
        options: Vec<(String, T)>,
        is_current: impl Fn(&T) -> bool,
    ) -> Result<T> {
        self.last_rows.insert(
            title.into(),
            options
                .iter()
                .position(|(_, it)| is_current(it))
                .unwrap_or(0),
        );
        let rows = options
            .iter()
            .map(|(label, it)| (label.as_str(), if is_current(it) { "now" } else { "" }));
        let at = self.choose(panel(title, lines, rows.chain([("Back", "")])), |_| Ok(()))?;
        options
            .into_iter()
            .nth(at)
            .map(|(_, it)| it)
            .ok_or(Exit::Back.into())
    }

    /// The index of a row. `refresh` is called ten times a second, and may change what is shown.
    pub fn choose(
        &mut self,
        mut panel: Panel,
        mut refresh: impl FnMut(&mut Panel) -> Result<()>,
    ) -> Result<usize> {
        let count = panel.rows.len();
        panel.selected = self
            .last_rows
            .get(&panel.title)
            .map_or(0, |at| *at.min(&(count - 1)));
        loop {
            refresh(&mut panel)?;
            self.show(Some(panel.clone()));
            // The small panel is the pause card. It never times out, since a break may be long.
            let Some(Key::Named(key)) = self.key(!panel.is_small)? else {
                continue;
            };
            match self.meaning(&key, false) {
                Some(Navigation::By(rows)) => {
                    panel.selected =
                        (panel.selected as isize + rows).rem_euclid(count as isize) as usize
                }
                Some(Navigation::Back) => return Err(Exit::Back.into()),
                Some(Navigation::Choose) => break,
                None => {
                    // A letter leads to the next row that begins with it, and a key that a row
                    // names chooses that row.
                    let mut ahead = (1..=count).map(|by| (panel.selected + by) % count);
                    let is_named = |at: &usize| panel.is_small && panel.rows[*at].1 == key;
                    if let Some(at) = ahead.clone().find(is_named) {
                        return Ok(at);
                    }
                    let begins = |at: &usize| {
                        key.chars().count() == 1
                            && panel.rows[*at].0.to_uppercase().starts_with(&key)
                    };
                    panel.selected = ahead.find(begins).unwrap_or(panel.selected);
                }
            }
        }
        self.last_rows.insert(panel.title, panel.selected);
        Ok(panel.selected)
    }

    /// Some text, starting from `text`.
    pub fn ask(
        &mut self,
        title: &str,
        lines: &[&str],
        field: Field,
        mut text: String,
    ) -> Result<String> {
        let letters = if field == Field::Pin {
            "1234567890"
        } else {
            "abcdefghijklmnopqrstuvwxyz -'1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        };
        let labels = letters.chars().map(|letter| {
            if letter == ' ' {
                "Space".into()
            } else {
                letter.to_string()
            }
        });
        let labels: Vec<String> = ["Done".into()]
            .into_iter()
            .chain(labels)
            .chain(["Back".into(), "Delete".into()])
            .collect();
        let mut panel = Panel {
            hint: TYPING_HINT.into(),
            ..panel(title, lines, [("Done", "")])
        };
        let mut at = 0;
        let count = labels.len();
        loop {
            panel.entry = Some(if field == Field::Text {
                text.clone()
            } else {
                "•".repeat(text.chars().count())
            });
            // The list of characters is only for those who have nothing to type on.
            let listed = if self.is_clicking || at > 0 {
                &labels[..]
            } else {
                &labels[..1]
            };
            panel.rows = listed
                .iter()
                .map(|label| (label.clone(), String::new()))
                .collect();
            panel.selected = at;
            self.show(Some(panel.clone()));
            match self.key(true)? {
                Some(Key::Typed(typed))
                    if !(self.is_clicking && [".", "b", "B"].contains(&&*typed)) =>
                {
                    self.is_clicking = false;
                    at = 0;
                    text.extend(
                        typed
                            .chars()
                            .filter(|it| field != Field::Pin || it.is_ascii_digit()),
                    );
                }
                Some(Key::Named(key)) if key == "BACKSPACE" => _ = text.pop(),
                Some(Key::Named(key)) => match (self.meaning(&key, true), at) {
                    (Some(Navigation::By(rows)), _) => {
                        at = (at as isize + rows).rem_euclid(count as isize) as usize
                    }
                    (Some(Navigation::Choose), 0) => return Ok(text.trim().into()),
                    (Some(Navigation::Choose), _) if at == count - 1 => _ = text.pop(),
                    (Some(Navigation::Choose), _) if at < count - 2 => {
                        text.extend(letters.chars().nth(at - 1))
                    }
                    (Some(_), _) => return Err(Exit::Back.into()),
                    (None, _) => {}
                },
                _ => {}
            }
            text = text.chars().take(LONGEST_TEXT).collect();
        }
    }

    /// The keys that have been pressed and not yet taken.
    pub fn take_keys(&mut self) -> Result<Vec<String>> {
        let mut keys = Vec::new();
        loop {
            match self.channels.keys.try_recv() {
                Ok(Key::Named(key)) => keys.push(key),
                Ok(_) => {}
                Err(TryRecvError::Empty) => return Ok(keys),
                Err(TryRecvError::Disconnected) => return Err(Exit::Leave.into()),
            }
        }
    }

    /// Whether any key has been pressed before `deadline`.
    pub fn is_interrupted(&mut self, deadline: Instant) -> bool {
        self.last_key = Instant::now();
        std::iter::from_fn(|| self.channels.keys.recv_deadline(deadline).ok())
            .any(|key| matches!(key, Key::Named(_)))
    }

    fn meaning(&mut self, key: &str, is_typing: bool) -> Option<Navigation> {
        self.is_clicking = ["PAGEUP", "PAGEDOWN"].contains(&key)
            || (self.is_clicking && [".", "B", "F5", "ESCAPE"].contains(&key));
        match key {
            "ARROWUP" | "PAGEUP" => Some(Navigation::By(-1)),
            "ARROWDOWN" | "PAGEDOWN" | "TAB" => Some(Navigation::By(1)),
            "ENTER" | "F5" => Some(Navigation::Choose),
            "." | "B" if self.is_clicking => Some(Navigation::Choose),
            "." | "SPACE" | "ARROWRIGHT" if !is_typing => Some(Navigation::Choose),
            "BACKSPACE" | "ARROWLEFT" if !is_typing => Some(Navigation::Back),
            "ESCAPE" => Some(Navigation::Back),
            _ => None,
        }
    }

    fn key(&mut self, may_time_out: bool) -> Result<Option<Key>> {
        match self.channels.keys.recv_timeout(Duration::from_millis(100)) {
            Ok(key) => {
                self.last_key = Instant::now();
                Ok(Some(key))
            }
            Err(RecvTimeoutError::Timeout)
                if !may_time_out || self.last_key.elapsed() < PATIENCE =>
            {
                Ok(None)
            }
            Err(_) => Err(Exit::Leave.into()),
        }
    }

    fn show(&self, panel: Option<Panel>) {
        let mut status = self.status();
        if status.panel.as_deref() == panel.as_ref() {
            return;
        }
        if status.panel.as_ref().map(|it| &it.title) != panel.as_ref().map(|it| &it.title) {
            log::debug!("screen: {}", panel.as_ref().map_or("play", |it| &it.title));
        }
        status.panel = panel.clone().map(Arc::new);
        drop(status);
        if self.has_console {
            console::show(panel.as_ref());
        }
    }
}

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
        hint: HINT.into(),
        ..Panel::default()
    }
}

impl std::fmt::Display for Exit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the menu was left")
    }
}

impl std::error::Error for Exit {}
