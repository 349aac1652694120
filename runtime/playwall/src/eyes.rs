//! Where the people in each step come from: a camera, a recording or a simulated child.

mod drawn;
mod live;
mod lookout;
mod name;
mod opener;
mod replayed;
mod worker;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use body::{Figure, Person};
use game::{Game, Puppet};
use glam::Affine3A;
use nets::Store;
use records::DataFolder;
use vision::{Frame, Landmarks, Zone};

use self::{drawn::Drawn, live::Live, lookout::Lookout, replayed::Replayed, worker::Worker};
pub use self::{live::open_camera, name::SourceName, opener::Opener};
use crate::recording::{Moment, Recording, Watcher};

/// One step of the simulated clock, and one frame of a simulated camera.
pub const STEP: Duration = Duration::from_nanos(1_000_000_000u64.div_ceil(30));

/// Which clock play runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// The tracker has a thread of its own, and skips frames to keep up.
    Real,
    /// Time waits for the tracker, which sees every frame.
    Simulated,
}

/// The newest news from a source.
pub enum Sighting {
    People {
        people: Vec<Person>,
        picture: Option<Box<Picture>>,
        timing: Option<Timing>,
    },
    CameraFailed,
    /// A recording has been repeated for long enough.
    Ended,
}

/// The newest frame, and where the player was in it.
pub struct Picture {
    pub frame: Arc<Frame>,
    pub landmarks: Option<Landmarks>,
}

/// How a frame fared in real time.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// On the monotonic clock.
    pub captured: Duration,
    /// How long the tracker took.
    pub tracking: Duration,
    /// How many frames before it were never looked at.
    pub dropped: u32,
}

impl Sighting {
    fn of(people: Vec<Person>) -> Self {
        Self::People {
            people,
            picture: None,
            timing: None,
        }
    }

    fn nobody() -> Self {
        Self::of(Vec::new())
    }
}

/// An open source.
pub struct Eyes {
    source: SourceName,
    puppet: Option<Puppet>,
    way: Way,
    now: Duration,
    latest: Sighting,
    /// The therapist has asked for the next person, and the tracker has not yet been told.
    pub hand_over: bool,
    /// The governor wants the lite network.
    pub lite: bool,
    pub zone: Option<Zone>,
}

enum Way {
    /// The puppet's own skeleton.
    Bare,
    Lockstep(Box<Lookout>),
    Threaded(Worker),
}

/// Where frames come from.
trait Feed: Send {
    /// Whatever is new. While nobody is there, it may `rest` this long between frames.
    fn next(&mut self, glance: &Glance, rest: Duration) -> Result<Supply>;
}

enum Supply {
    Nothing,
    News(Sighting),
    /// In real time there is one. `captured` is on the monotonic clock.
    Moments {
        moments: Vec<Moment>,
        captured: Duration,
        dropped: u32,
    },
}

/// A request to look.
struct Glance {
    /// Since play began.
    now: Duration,
    /// The simulated child, and where they are from the camera.
    child: Option<(Figure, Affine3A)>,
    seated: bool,
    in_session: bool,
    lite: bool,
    zone: Option<Zone>,
    hand_over: bool,
}

impl Eyes {
    /// Opens a source, and loads the models that it needs.
    pub fn open(
        source: &SourceName,
        pace: Pace,
        seed: u64,
        data: &DataFolder,
        store: &Store,
    ) -> Result<Self> {
        let mut watcher = Watcher::new(store);
        let feed: Option<Box<dyn Feed>> = match source {
            SourceName::Camera(id) => Some(Box::new(Live::open(id.as_deref(), data)?)),
            SourceName::Recording(path) => {
                let recording = Recording::open(path)?;
                watcher.prepare_for(&recording)?;
                Some(Box::new(Replayed::new(recording, pace)?))
            }
            SourceName::Sim(_) => Some(Box::new(Drawn::new(seed))),
            SourceName::Puppet(_) => None,
        };
        if matches!(source, SourceName::Camera(_) | SourceName::Sim(_)) {
            watcher.tracker()?;
        }
        let way = match (feed.map(|feed| Lookout::new(feed, watcher, pace)), pace) {
            (None, _) => Way::Bare,
            (Some(lookout), Pace::Simulated) => Way::Lockstep(lookout.into()),
            (Some(lookout), Pace::Real) => Way::Threaded(Worker::start(lookout)?),
        };
        let puppet = source.temper().map(|temper| Puppet::new(temper, seed));
        Ok(Self {
            puppet,
            way,
            latest: Sighting::nobody(),
            ..Self::blind(source.clone())
        })
    }

    /// Stands in for a source that is not open, as a camera that has failed.
    pub fn blind(source: SourceName) -> Self {
        let (way, latest) = (Way::Bare, Sighting::CameraFailed);
        Self {
            source,
            puppet: None,
            way,
            now: Duration::ZERO,
            latest,
            hand_over: false,
            lite: false,
            zone: None,
        }
    }

    pub fn source(&self) -> &SourceName {
        &self.source
    }

    /// The newest picture.
    pub fn picture(&self) -> Option<&Picture> {
        if let Sighting::People { picture, .. } = &self.latest {
            picture.as_deref()
        } else {
            None
        }
    }

    /// How far away the player is, if there is one.
    pub fn player_m(&self) -> Option<f32> {
        if let Sighting::People { people, .. } = &self.latest {
            people.first()?.skeleton.distance_m()
        } else {
            None
        }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.latest, Sighting::CameraFailed)
    }

    /// The tracker is not stuck.
    pub fn is_responsive(&self) -> bool {
        !matches!(&self.way, Way::Threaded(worker) if worker.is_stuck())
    }

    /// Waits until `deadline`, or less if the tracker finishes a frame: a child's move is judged at once.
    pub fn wait(&mut self, deadline: Instant) -> Result<()> {
        if let Way::Threaded(worker) = &mut self.way
            && let Some(sighting) = worker.answer(deadline)?
        {
            self.latest = sighting;
        } else {
            std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    /// Moves on by `dt`, in which a simulated child responds to `game`.
    pub fn look(&mut self, dt: Duration, game: &Game) -> Result<&mut Sighting> {
        self.now += dt;
        if let Some(puppet) = &mut self.puppet {
            puppet.step(dt, game);
        }
        let mut glance = || Glance {
            now: self.now,
            child: self.puppet.as_ref().map(Puppet::figure),
            seated: game.profile().seated,
            lite: self.lite,
            zone: self.zone,
            in_session: game.is_in_session(),
            hand_over: std::mem::take(&mut self.hand_over),
        };
        let news = match &mut self.way {
            _ if self.puppet.as_ref().is_some_and(Puppet::camera_is_out) => {
                Some(Sighting::CameraFailed)
            }
            Way::Bare => self
                .puppet
                .as_ref()
                .map(|puppet| Sighting::of(puppet.people())),
            Way::Lockstep(lookout) => lookout
                .look_round()
                .and_then(|()| lookout.look(&glance()))?,
            Way::Threaded(worker) => {
                worker.ask(dt, glance);
                None
            }
        };
        if let Some(news) = news {
            self.latest = news;
        }
        Ok(&mut self.latest)
    }
}
