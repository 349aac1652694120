//! Where the people in each step come from: a camera, a recording or a simulated child.

mod camera;
mod feed;
mod mains;
mod name;
mod opener;
mod recorded;
mod sighting;
mod simulated;
#[cfg(test)]
mod tests;
mod thread;
mod tracked_feed;
mod trouble;

use std::time::{Duration, Instant};

use anyhow::Result;
use game::{Game, Puppet, ViewTrouble};
use nets::Store;
use records::DataFolder;
use tracking::Zone;
use vision::CameraMonitor;

use self::camera::CameraFeed;
pub use self::camera::open_camera;
use self::feed::{Feed, FrameRequest};
pub use self::mains::MainsChoice;
pub use self::name::SourceName;
pub use self::opener::SourceOpener;
use self::recorded::RecordedFeed;
pub use self::sighting::{Arrival, Picture, Sighting, Timing};
use self::simulated::SimulatedFeed;
use self::thread::TrackingThread;
use self::tracked_feed::TrackedFeed;
use self::trouble::Warnings;
use crate::clock::Pace;
use crate::recording::{PeopleFinder, Recording};

/// An open source, and the latest that was seen through it.
pub struct PeopleSource {
    source: SourceName,
    /// The simulated child, if the source is one.
    puppet: Option<Puppet>,
    /// The camera, if the source is one.
    camera: Option<CameraMonitor>,
    tracking: Tracking,
    /// The time since the source was opened.
    now: Duration,
    latest: Sighting,
    /// The latest sighting has not yet been measured.
    pub(crate) is_fresh: bool,
    warnings: Warnings,
    /// The therapist has asked for the next person, and the tracker has not yet been told.
    pub(crate) hand_over: bool,
    /// The machine is short of time, so the tracker should use its lighter network.
    pub(crate) lite: bool,
    /// The play zone, if the therapist has set one.
    pub(crate) zone: Option<Zone>,
}

/// How frames are turned into people.
enum Tracking {
    /// There are no frames. A puppet's own skeleton is used.
    None,
    /// The game's thread tracks every frame itself, on the simulated clock.
    Lockstep(Box<TrackedFeed>),
    /// Another thread tracks the newest frame, in real time.
    Threaded(TrackingThread),
}

impl PeopleSource {
    /// Opens a source, and loads the models that it needs.
    pub fn open(
        source: &SourceName,
        pace: Pace,
        seed: u64,
        data: &DataFolder,
        store: &Store,
    ) -> Result<Self> {
        let mut finder = PeopleFinder::new(store);
        let mut monitor = None;
        let feed: Option<Box<dyn Feed>> = match source {
            SourceName::Camera(id) => {
                let camera = open_camera(id.as_deref(), data)?;
                monitor = Some(camera.monitor());
                Some(Box::new(CameraFeed::new(camera)))
            }
            SourceName::Recording(path) => {
                let recording = Recording::open(path)?;
                finder.prepare_for(&recording)?;
                Some(Box::new(RecordedFeed::new(recording, pace)?))
            }
            SourceName::Sim(_) => Some(Box::new(SimulatedFeed::new(seed))),
            SourceName::Puppet(_) => None,
        };
        if matches!(source, SourceName::Camera(_) | SourceName::Sim(_)) {
            finder.tracker()?;
        }
        let tracked_feed = feed.map(|feed| TrackedFeed::new(feed, finder, pace));
        let tracking = match (tracked_feed, pace) {
            (None, _) => Tracking::None,
            (Some(feed), Pace::Simulated) => Tracking::Lockstep(feed.into()),
            (Some(feed), Pace::Real) => Tracking::Threaded(TrackingThread::start(feed)?),
        };
        Ok(Self {
            puppet: source.temper().map(|temper| Puppet::new(temper, seed)),
            camera: monitor,
            tracking,
            latest: Sighting::nobody(),
            ..Self::unopened(source.clone())
        })
    }

    /// Stands in for a source that is not open yet. The game sees a camera that has failed.
    pub fn unopened(source: SourceName) -> Self {
        Self {
            source,
            puppet: None,
            camera: None,
            tracking: Tracking::None,
            now: Duration::ZERO,
            latest: Sighting::CameraFailed,
            is_fresh: false,
            warnings: Warnings::default(),
            hand_over: false,
            lite: false,
            zone: None,
        }
    }

    pub fn source(&self) -> &SourceName {
        &self.source
    }

    pub fn camera(&self) -> Option<&CameraMonitor> {
        self.camera.as_ref()
    }

    /// The newest picture.
    pub fn picture(&self) -> Option<&Picture> {
        match &self.latest {
            Sighting::People { picture, .. } => picture.as_deref(),
            _ => None,
        }
    }

    /// Why nobody can be seen, if the picture is to blame.
    pub fn view_trouble(&self) -> Option<ViewTrouble> {
        self.picture()?.trouble
    }

    /// The same in words, for the corner of the screen.
    pub(crate) fn remark(&self) -> Option<&'static str> {
        self.view_trouble().map(trouble::remark)
    }

    /// Whether the therapist has been told that the picture was of no use.
    pub(crate) fn has_had_view_trouble(&self) -> bool {
        self.warnings.has_named_trouble()
    }

    /// How far away the player is, if there is one.
    pub fn player_m(&self) -> Option<f32> {
        match &self.latest {
            Sighting::People { people, .. } => people.first()?.skeleton.distance_m(),
            _ => None,
        }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.latest, Sighting::CameraFailed)
    }

    /// False once the tracking thread has hung.
    pub fn is_responsive(&self) -> bool {
        !matches!(&self.tracking, Tracking::Threaded(thread) if thread.is_stuck())
    }

    /// Waits until `deadline`. It returns sooner if the tracker finishes a frame, so that a child's
    /// move is judged at once.
    pub(crate) fn wait(&mut self, deadline: Instant) -> Result<()> {
        if let Tracking::Threaded(thread) = &mut self.tracking
            && let Some(sighting) = thread.answer(deadline)?
        {
            self.latest = sighting;
            self.is_fresh = true;
        } else {
            std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    /// Moves on by `dt`, and gives the latest sighting. A simulated child responds to `game`.
    pub(crate) fn look(&mut self, dt: Duration, game: &Game) -> Result<&mut Sighting> {
        self.now += dt;
        if let Some(puppet) = &mut self.puppet {
            puppet.step(dt, game);
            if puppet.camera_is_out() {
                self.latest = Sighting::CameraFailed;
                return Ok(&mut self.latest);
            }
        }
        let mut request = || FrameRequest {
            now: self.now,
            child: self.puppet.as_ref().map(Puppet::figure),
            seated: game.profile().seated,
            lite: self.lite,
            zone: self.zone,
            in_session: game.is_in_session(),
            hand_over: std::mem::take(&mut self.hand_over),
        };
        match &mut self.tracking {
            Tracking::None => {
                if let Some(puppet) = &self.puppet {
                    self.latest = Sighting::of(puppet.people());
                    self.is_fresh = true;
                }
            }
            Tracking::Lockstep(feed) => {
                feed.scan_surroundings()?;
                if let Some(sighting) = feed.look(&request())? {
                    self.latest = sighting;
                    self.is_fresh = true;
                }
            }
            Tracking::Threaded(thread) => thread.ask(dt, request),
        }
        if let Sighting::People {
            picture: Some(picture),
            ..
        } = &self.latest
        {
            self.warnings.give(picture);
        }
        Ok(&mut self.latest)
    }
}
