//! The list of postures that a game works through.

use serde::{Deserialize, Serialize};

use crate::scene::Trail;

/// A list and a place in it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Playlist {
    /// The postures' names. `None` until the script has made a list.
    names: Option<Vec<String>>,
    at: usize,
    /// The first posture that the script named and the child's profile rules out.
    pub ruled_out: Option<String>,
}

impl Playlist {
    /// How long a list is when the script names no postures.
    pub const USUAL_LENGTH: usize = 8;

    pub fn new(names: Vec<String>, ruled_out: Option<String>) -> Self {
        Self {
            names: Some(names),
            at: 0,
            ruled_out,
        }
    }

    pub fn advance(&mut self) {
        if self.current().is_some() {
            self.at += 1;
        }
    }

    pub fn restart(&mut self) {
        self.at = 0;
    }

    pub fn number(&self) -> usize {
        self.at + 1
    }

    pub fn current(&self) -> Option<&str> {
        self.names.as_ref()?.get(self.at).map(String::as_str)
    }

    pub fn is_finished(&self) -> bool {
        self.names.is_some() && self.current().is_none()
    }

    pub fn trail(&self) -> Option<Trail> {
        let names = self.names.as_ref()?;
        if names.is_empty() {
            return None;
        }
        Some(Trail {
            done: self.at,
            total: names.len(),
        })
    }
}
