//! Plays a reward's picture, song or film.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use records::Medium;
use stage::Feature;

use super::art::file;
use super::reel::Reel;
use crate::clock::Pace;

/// A reward that is ready to play, or playing.
pub(super) struct Show {
    medium: Medium,
    length_s: f64,
    /// `None` until Max has announced it.
    played_s: Option<f64>,
    picture: Arc<[u8]>,
    reel: Option<Reel>,
}

impl Show {
    /// Opens the file at `path`. With the show comes that file, if it has sound to play.
    pub fn open(
        path: &Path,
        medium: Medium,
        length_s: f64,
    ) -> io::Result<(Self, Option<Arc<[u8]>>)> {
        let bytes: Arc<[u8]> = std::fs::read(path)?.into();
        let reel = match medium {
            Medium::Film | Medium::SilentFilm => Some(Reel::start(File::open(path)?)?),
            Medium::Picture | Medium::Song => None,
        };
        let (picture, sound) = match medium {
            Medium::Picture => (bytes, None),
            Medium::Song => (file("song.svg"), Some(bytes)),
            Medium::Film => (file("film.svg"), Some(bytes)),
            Medium::SilentFilm => (file("film.svg"), None),
        };
        let show = Self {
            medium,
            length_s,
            played_s: None,
            picture,
            reel,
        };
        Ok((show, sound))
    }

    pub fn has_sound(&self) -> bool {
        matches!(self.medium, Medium::Song | Medium::Film)
    }

    /// Begins it, or begins it again.
    pub fn begin(&mut self) {
        self.played_s = Some(0.0);
    }

    pub fn advance(&mut self, dt_s: f64, pace: Pace) {
        let Some(played_s) = &mut self.played_s else {
            return;
        };
        *played_s += dt_s;
        if let Some(reel) = &mut self.reel
            && let Some(frame) = reel.frame(*played_s, pace)
        {
            self.picture = frame;
        }
    }

    /// `None` until it has begun.
    pub fn played_s(&self) -> Option<f64> {
        self.played_s
    }

    pub fn seconds_left(&self) -> f64 {
        self.length_s - self.played_s.unwrap_or(0.0)
    }

    pub fn feature(&self) -> Option<Feature> {
        self.played_s?;
        Some(match self.medium {
            Medium::Song => Feature::Song(self.picture.clone()),
            _ => Feature::Reward(self.picture.clone()),
        })
    }
}
