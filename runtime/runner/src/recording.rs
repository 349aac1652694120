//! Any file that shows a person, as a run of moments.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use body::Person;
use nets::Store;
use tracking::{Frame, Tracker, TrackingResult};
use vision::kinect::{self, Row};
use vision::{DepthFolder, File, Next, Source, Video};

/// A recording, part of the way through.
pub enum Recording {
    Picture { frame: Arc<Frame>, given: bool },
    Video(Box<Video>),
    Frames(DepthFolder),
    Skeletons { rows: Vec<Row>, given: usize },
}

/// What a recording holds for one instant.
pub enum Moment {
    /// A lone picture, which deserves a longer look.
    Still(Arc<Frame>),
    Frame(Arc<Frame>),
    Skeleton(Box<Row>),
}

impl Recording {
    /// Opens whatever is at `path`.
    pub fn open(path: &Path) -> Result<Self> {
        if kinect::is_skeleton_file(path) {
            return Ok(Self::Skeletons {
                rows: kinect::read(path)?,
                given: 0,
            });
        }
        Ok(match vision::open_file(path)? {
            File::Picture(frame) => Self::Picture {
                frame: frame.into(),
                given: false,
            },
            File::Video(video) => Self::Video(video),
            File::Frames(folder) => Self::Frames(folder),
        })
    }

    /// Whether the recording is a lone picture.
    pub fn is_still(&self) -> bool {
        matches!(self, Self::Picture { .. })
    }

    /// The next moment, until there are no more.
    pub fn next_moment(&mut self) -> Result<Option<Moment>> {
        Ok(match self {
            Self::Picture { given: true, .. } => None,
            Self::Picture { frame, given } => {
                *given = true;
                Some(Moment::Still(frame.clone()))
            }
            Self::Video(video) => Moment::next_of(video.as_mut())?,
            Self::Frames(folder) => Moment::next_of(folder)?,
            Self::Skeletons { rows, given } => {
                *given += 1;
                rows.get(*given - 1)
                    .map(|row| Moment::Skeleton(Box::new(row.clone())))
            }
        })
    }

    /// Goes back to the first moment.
    pub fn rewind(&mut self) -> Result<()> {
        match self {
            Self::Picture { given, .. } => *given = false,
            Self::Video(video) => video.rewind()?,
            Self::Frames(folder) => folder.rewind(),
            Self::Skeletons { given, .. } => *given = 0,
        }
        Ok(())
    }
}

impl Moment {
    fn next_of(source: &mut impl Source) -> Result<Option<Self>> {
        Ok(match source.next()? {
            Next::Frame(frame) => Some(Self::Frame(frame.into())),
            Next::Waiting | Next::Ended => None,
        })
    }

    /// The picture. A table of skeletons has none.
    pub fn frame(&self) -> Option<Arc<Frame>> {
        match self {
            Self::Still(frame) | Self::Frame(frame) => Some(frame.clone()),
            Self::Skeleton(_) => None,
        }
    }

    /// How long after the first moment it comes.
    pub fn time(&self) -> Duration {
        match self {
            Self::Still(frame) | Self::Frame(frame) => frame.time,
            Self::Skeleton(row) => row.time,
        }
    }
}

/// Finds the people in moments. It loads the networks only when there are pictures to look at.
pub struct PeopleFinder {
    store: Store,
    tracker: Option<Tracker>,
}

impl PeopleFinder {
    pub fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            tracker: None,
        }
    }

    /// Forgets the last recording, and loads what this one needs.
    pub fn prepare_for(&mut self, recording: &Recording) -> Result<()> {
        if !matches!(recording, Recording::Skeletons { .. }) {
            self.tracker()?.reset();
        }
        Ok(())
    }

    /// Finds the player in `moment`, and then looks round for others. This is for a recording that
    /// is known to show somebody, so a figure that has not yet moved counts as the player.
    pub fn track(&mut self, moment: &Moment) -> Result<TrackingResult> {
        let mut sight = self.find_player(moment)?;
        self.scan_surroundings(moment)?;
        sight.player = sight.player.or(sight.motionless.take());
        sight.landmarks = sight.landmarks.or(sight.motionless_landmarks.take());
        Ok(sight)
    }

    /// Looks round for other people in a moment that [`find_player`](Self::find_player) has had.
    /// Only later moments need this.
    pub fn scan_surroundings(&mut self, moment: &Moment) -> Result<()> {
        if let Moment::Frame(frame) = moment {
            self.tracker()?.scan_surroundings(frame)?;
        }
        Ok(())
    }

    /// Finds the player in `moment`, which is all that the game waits for.
    pub fn find_player(&mut self, moment: &Moment) -> Result<TrackingResult> {
        Ok(match moment {
            Moment::Still(frame) => self.tracker()?.track_still(frame)?,
            Moment::Frame(frame) => self.tracker()?.follow(frame)?,
            Moment::Skeleton(row) => {
                let person = row
                    .skeleton
                    .clone()
                    .map(|skeleton| Person { id: 1, skeleton });
                TrackingResult {
                    player: person,
                    ..TrackingResult::default()
                }
            }
        })
    }

    /// The tracker, if any recording has needed it.
    pub fn loaded(&mut self) -> Option<&mut Tracker> {
        self.tracker.as_mut()
    }

    /// The tracker, loaded if need be.
    pub fn tracker(&mut self) -> Result<&mut Tracker> {
        Ok(match &mut self.tracker {
            Some(tracker) => tracker,
            none => none.insert(Tracker::new(&self.store)?),
        })
    }
}
