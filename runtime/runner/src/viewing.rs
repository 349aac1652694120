//! A whole recording, watched with hindsight.
//!
//! Play must decide in each frame who the player is. A file can be read to its end first. So a
//! player is also given for the frames before their first move, and a film that proves to be upside
//! down is watched again from its start.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use body::Person;
use serde::Serialize;
use tracking::{TrackingResult, Trouble};

use crate::recording::{PeopleFinder, Recording};

/// What a recording shows of its player.
#[derive(Default)]
pub struct Viewing {
    /// One for each moment, in order.
    pub sights: Vec<Sight>,
    /// Whether the recording is a lone picture.
    pub is_still: bool,
    /// Whether any moment came with measured distances.
    pub has_depth: bool,
    pub findings: BTreeSet<Finding>,
}

/// The player at one moment, if they were seen.
pub struct Sight {
    pub time: Duration,
    pub player: Option<Person>,
    /// Their landmarks in the upright picture.
    pub pixels: Option<Box<[[f32; 2]; 33]>>,
}

/// Something that was amiss with a recording, for all or some of its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    TooDark,
    LensCovered,
    UpsideDown,
    /// The only human figure in it never moved.
    NobodyMoved,
}

impl Viewing {
    /// Watches `recording`, for which `finder` has been prepared.
    pub fn of(mut recording: Recording, finder: &mut PeopleFinder) -> Result<Self> {
        let mut viewing = Self {
            is_still: recording.is_still(),
            ..Self::default()
        };
        let mut movers = BTreeSet::new();
        let mut may_start_over = !viewing.is_still;
        while let Some(moment) = recording.next_moment()? {
            viewing.has_depth |= moment.frame().is_none_or(|frame| frame.depth.is_some());
            let result = finder.find_player(&moment)?;
            finder.scan_surroundings(&moment)?;
            if may_start_over && movers.is_empty() && result.turned.is_some() {
                may_start_over = false;
                recording.rewind()?;
                finder.tracker()?.start_over();
                viewing.sights.clear();
                continue;
            }
            movers.extend(result.player.as_ref().map(|player| player.id));
            viewing.add(moment.time(), result);
        }
        viewing.keep_only(&movers);
        Ok(viewing)
    }

    /// Says what was amiss with the recording at `path`, and what can be done about it.
    pub fn tell_findings(&self, path: &Path) {
        let path = path.display();
        for finding in &self.findings {
            match finding {
                Finding::TooDark => log::warn!(
                    "all or part of \"{path}\" is too dark to see anybody in; turn on a light, and \
                     check that the lens is not covered"
                ),
                Finding::LensCovered => log::warn!(
                    "all or part of \"{path}\" is blank; check that the lens is not covered, and \
                     that it faces the room"
                ),
                Finding::UpsideDown => {
                    log::info!("\"{path}\" is upside down, so it was turned the right way up");
                }
                Finding::NobodyMoved => log::warn!(
                    "the figure in \"{path}\" never moves, so it was taken for a poster; to judge \
                     a photo, give the picture itself"
                ),
            }
        }
    }

    fn add(&mut self, time: Duration, result: TrackingResult) {
        self.findings.extend(result.trouble.map(Finding::from));
        if result.turned.is_some() {
            self.findings.insert(Finding::UpsideDown);
        }
        let landmarks = result.landmarks.or(result.motionless_landmarks);
        self.sights.push(Sight {
            time,
            player: result.player.or(result.motionless),
            pixels: landmarks.map(|landmarks| Box::new(landmarks.pixels())),
        });
    }

    /// Takes away every figure whose number is not among the `movers`.
    fn keep_only(&mut self, movers: &BTreeSet<u32>) {
        let has_a_figure = self.sights.iter().any(|sight| sight.player.is_some());
        // In the dark, it may only be that the movement could not be seen.
        let was_dark = self.findings.contains(&Finding::TooDark);
        if has_a_figure && movers.is_empty() && !was_dark {
            self.findings.insert(Finding::NobodyMoved);
        }
        for sight in &mut self.sights {
            let figure = sight.player.as_ref();
            if figure.is_none_or(|figure| !movers.contains(&figure.id)) {
                sight.player = None;
                sight.pixels = None;
            }
        }
    }
}

impl From<Trouble> for Finding {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::TooDark => Self::TooDark,
            Trouble::LensCovered => Self::LensCovered,
        }
    }
}
