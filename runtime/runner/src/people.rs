//! Where the people in each step come from: a camera, recordings or simulated children.

mod camera;
mod feed;
mod group;
mod mains;
mod name;
mod opener;
mod recorded;
mod side_by_side;
mod sighting;
mod simulated;
#[cfg(test)]
mod tests;
mod thread;
mod tracked_feed;
mod trouble;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use game::{Game, Puppet, PuppetGroup, Senses, Temper, ViewTrouble};
use nets::Store;
use records::DataFolder;
use tracking::Zone;
use vision::CameraMonitor;

use self::camera::CameraFeed;
pub use self::camera::open_camera;
use self::feed::{Feed, FrameRequest, SimulatedChild};
use self::group::Group;
pub use self::mains::MainsChoice;
pub use self::name::SourceName;
pub use self::opener::SourceOpener;
use self::recorded::RecordedFeed;
use self::side_by_side::SideBySideFeed;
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
    /// The simulated children, if the source has any.
    puppets: Option<PuppetGroup>,
    /// The seed of those children.
    seed: u64,
    /// `None` in a game for one.
    group: Option<Group>,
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
        let mut monitor = None;
        let tracked_feed = match source {
            SourceName::Camera(id) => {
                let camera = open_camera(id.as_deref(), data)?;
                monitor = Some(camera.monitor());
                Some(live_feed(CameraFeed::new(camera), pace, store)?)
            }
            SourceName::Recording(path) => Some(recorded_feed(path, pace, store)?),
            SourceName::Several(sources) if !source.is_simulated() => {
                Some(side_by_side_feed(sources, pace, store)?)
            }
            _ if matches!(source.of_player(0), SourceName::Puppet(_)) => None,
            _ => Some(live_feed(SimulatedFeed::new(seed), pace, store)?),
        };
        let tracking = match (tracked_feed, pace) {
            (None, _) => Tracking::None,
            (Some(feed), Pace::Simulated) => Tracking::Lockstep(feed.into()),
            (Some(feed), Pace::Real) => Tracking::Threaded(TrackingThread::start(feed)?),
        };
        Ok(Self {
            puppets: puppets_of(source, 1, seed),
            seed,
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
            puppets: None,
            seed: 0,
            group: None,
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
        self.latest.picture()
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

    /// Frees every spot of a group, and forgets who was who. This is for another group.
    pub fn seat_anew(&mut self) {
        if self.group.is_some() {
            self.prepare_for(self.players());
        }
    }

    /// Says who is each player of a group, among the people that `senses` has from the last look.
    pub(crate) fn seat(&mut self, dt: Duration, senses: &mut Senses, game: &Game) {
        if let Some(group) = &mut self.group {
            group.seat(dt, senses, self.latest.picture(), game);
        }
    }

    fn players(&self) -> usize {
        self.group.as_ref().map_or(1, |group| group.players)
    }

    fn prepare_for(&mut self, players: usize) {
        self.group = (players > 1).then(|| Group::new(players, &self.source));
        if self.puppets.is_some() {
            self.puppets = puppets_of(&self.source, players, self.seed);
        }
    }

    /// Moves on by `dt`, and gives the latest sighting. Simulated children respond to `game`.
    pub(crate) fn look(&mut self, dt: Duration, game: &Game) -> Result<&mut Sighting> {
        self.now += dt;
        if game.player_count() != self.players() {
            self.prepare_for(game.player_count());
        }
        if let Some(puppets) = &mut self.puppets {
            puppets.step(dt, game);
            if puppets.camera_is_out() {
                self.latest = Sighting::CameraFailed;
                return Ok(&mut self.latest);
            }
        }
        let children = self.puppets.as_ref().map(PuppetGroup::children);
        let children = children.unwrap_or_default();
        let mut request = || FrameRequest {
            now: self.now,
            children: children.iter().map(as_painted).collect(),
            group: self.group.as_mut().map(Group::request),
            lite: self.lite,
            zone: self.zone,
            in_session: game.is_in_session(),
            hand_over: std::mem::take(&mut self.hand_over),
        };
        match &mut self.tracking {
            Tracking::None => {
                if let Some(puppets) = &self.puppets {
                    self.latest = Sighting::of(puppets.people());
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

/// A feed of frames that will all need the tracker.
fn live_feed(feed: impl Feed + 'static, pace: Pace, store: &Store) -> Result<TrackedFeed> {
    let mut finder = PeopleFinder::new(store);
    finder.tracker()?;
    Ok(TrackedFeed::new(Box::new(feed), finder, pace))
}

fn recorded_feed(path: &Path, pace: Pace, store: &Store) -> Result<TrackedFeed> {
    let recording = Recording::open(path)?;
    let mut finder = PeopleFinder::new(store);
    finder.prepare_for(&recording)?;
    let feed = RecordedFeed::new(recording, pace)?;
    Ok(TrackedFeed::new(Box::new(feed), finder, pace))
}

fn side_by_side_feed(sources: &[SourceName], pace: Pace, store: &Store) -> Result<TrackedFeed> {
    let mut feeds = Vec::new();
    for source in sources {
        if let SourceName::Recording(path) = source {
            feeds.push(recorded_feed(path, pace, store)?);
        }
    }
    let feed = Box::new(SideBySideFeed::new(feeds));
    Ok(TrackedFeed::new(feed, PeopleFinder::new(store), pace))
}

/// A simulated child for each player, if `source` is simulated.
fn puppets_of(source: &SourceName, players: usize, seed: u64) -> Option<PuppetGroup> {
    let tempers = (0..players).map(|place| source.of_player(place).temper());
    let tempers: Vec<Temper> = tempers.collect::<Option<_>>()?;
    Some(PuppetGroup::new(&tempers, seed))
}

fn as_painted(child: &Puppet) -> SimulatedChild {
    let (figure, camera_from_figure) = child.figure();
    SimulatedChild {
        figure,
        camera_from_figure,
        is_seated: child.is_seated(),
    }
}
