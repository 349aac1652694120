//! Judges whether a picture is fit to look for people in.

use std::time::Duration;

use super::sketch::Sketch;

/// Why the camera cannot see, although it gives pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The picture is nearly black. A lens cap gives the same picture as a dark room.
    TooDark,
    /// The picture is light enough, but has nothing in it.
    LensCovered,
}

/// The range of greys in a picture, from 0 to 255.
#[derive(Clone, Copy, Debug)]
pub struct Levels {
    pub shadows: f32,
    pub highlights: f32,
}

/// What is remembered of the light from frame to frame.
#[derive(Default)]
pub struct LightMeter {
    is_dim: bool,
    /// Since when there has been trouble in every frame.
    troubled_since: Option<Duration>,
    /// Whether that has been for long enough to name it.
    has_lasted: bool,
}

/// A picture is brightened once its highlights are under the first grey, and until they are over
/// the second.
const DIM: [f32; 2] = [60.0, 70.0];
/// A picture with less than this between its shadows and highlights has nothing to brighten.
const LEAST_RANGE: f32 = 3.0;
/// A picture is dark if this share of it is under this grey. A lamp or a screen may be brighter.
const DARK_SHARE: f32 = 0.85;
const DARK_GREY: f32 = 32.0;
/// A picture with less [detail](Sketch::detail) than this shows nothing.
const LEAST_DETAIL: f32 = 4.0;
/// Trouble is named once it has lasted this long. Many cameras start with a few black frames.
const PATIENCE: Duration = Duration::from_millis(500);

impl LightMeter {
    /// The levels of the picture in `sketch`, if it is so dim that it should be brightened.
    pub fn dim_levels(&mut self, sketch: &Sketch) -> Option<Levels> {
        let highlights = sketch.brightness(0.97);
        self.is_dim = highlights < DIM[usize::from(self.is_dim)];
        self.is_dim.then(|| Levels {
            shadows: sketch.brightness(0.02),
            highlights,
        })
    }

    /// Takes in the `trouble` with the frame at `time`, and gives it back if it has lasted.
    pub fn lasting(&mut self, trouble: Option<Trouble>, time: Duration) -> Option<Trouble> {
        if trouble.is_none() {
            self.troubled_since = None;
            self.has_lasted = false;
            return None;
        }
        let since = *self.troubled_since.get_or_insert(time);
        // The time goes back when a file repeats.
        self.has_lasted |= time.abs_diff(since) >= PATIENCE;
        trouble.filter(|_| self.has_lasted)
    }
}

impl Levels {
    /// Whether there is nothing in the picture that brightening could bring out.
    pub fn is_black(self) -> bool {
        self.highlights - self.shadows < LEAST_RANGE
    }
}

impl Trouble {
    /// What is wrong with the picture in `sketch`, given that nobody was found in it.
    pub(super) fn of(sketch: &Sketch) -> Option<Self> {
        if sketch.brightness(DARK_SHARE) < DARK_GREY {
            Some(Self::TooDark)
        } else if sketch.detail() < LEAST_DETAIL {
            Some(Self::LensCovered)
        } else {
            None
        }
    }
}
