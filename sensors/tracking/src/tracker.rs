//! Finds the player, or a group, in frames. A frame that is dim or upside down is first put right.

mod backdrop;
mod brighten;
mod candidate;
mod cover;
mod detector;
mod features;
mod finder;
mod followed;
mod follower;
mod group;
mod identity;
mod landmarker;
mod landmarks;
mod life;
mod lift;
mod light;
mod mask;
mod measure;
mod one_euro;
mod orientation;
mod outline;
mod region;
mod relief;
mod schedule;
mod sides;
mod silhouette;
mod sketch;
mod track;
mod zone;

use std::sync::Arc;

use body::Person;
use nets::PoseModels;

use self::{
    brighten::Brightener,
    finder::PersonFinder,
    follower::Follower,
    group::Group,
    light::{Levels, LightMeter},
    orientation::{Finding, Orientation},
    sketch::Sketch,
};
pub use self::{followed::Followed, landmarks::Landmarks, light::Trouble, zone::Zone};
use crate::{Error, Frame, depth::find_floor};

/// Follows one person, or several, from frame to frame with BlazePose.
pub struct Tracker {
    follower: Follower,
    /// While there is a group, it is followed in place of one player, with the follower's networks.
    group: Option<Group>,
    orientation: Orientation,
    meter: LightMeter,
    brightener: Brightener,
    /// The latest frame, as the camera exposed it.
    sketch: Sketch,
    /// The latest frame as it was put right, if it needed that.
    corrected: Option<Arc<Frame>>,
    /// A sketch of the frame that the networks were shown.
    corrected_sketch: Sketch,
    light: Light,
}

/// How well the latest frame was lit.
#[derive(Clone, Copy, PartialEq)]
enum Light {
    Good,
    /// It had to be brightened.
    Dim,
    /// It had nothing to brighten.
    Black,
}

/// What the tracker saw in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrackingResult {
    /// The player, if they were seen.
    pub player: Option<Person>,
    /// While there is no player, a figure that has not yet moved, and so may be a poster. If it
    /// does move, it becomes the player and keeps its number.
    pub motionless: Option<Person>,
    /// The player's landmarks in the upright picture.
    pub landmarks: Option<Landmarks>,
    /// The landmarks of the motionless figure.
    pub motionless_landmarks: Option<Landmarks>,
    /// Everybody who was seen of a [group](Tracker::follow_up_to), in the order of their numbers.
    /// The four fields above are then empty.
    pub people: Vec<Followed>,
    /// The figures beside a group that have not yet moved. One that does keeps its track, and only
    /// then is given a lasting number.
    pub unproven: Vec<Followed>,
    /// The frame turned upright, if the camera is upside down.
    pub turned: Option<Arc<Frame>>,
    /// Why nobody could be seen, if the picture is to blame.
    pub trouble: Option<Trouble>,
}

impl Tracker {
    /// Loads the detector and the full landmark network.
    pub fn new(models: &(impl PoseModels + Clone)) -> Result<Self, Error> {
        Ok(Self {
            follower: Follower::new(PersonFinder::load(Box::new(models.clone()))?),
            group: None,
            orientation: Orientation::default(),
            meter: LightMeter::default(),
            brightener: Brightener::default(),
            sketch: Sketch::default(),
            corrected: None,
            corrected_sketch: Sketch::default(),
            light: Light::Good,
        })
    }

    /// Forgets everybody, the room and the camera, as before another file.
    pub fn reset(&mut self) {
        self.start_over();
        self.orientation = Orientation::default();
    }

    /// Forgets all but which way up the camera is, as before a second look at the same file.
    pub fn start_over(&mut self) {
        self.follower.reset();
        self.group = self.group.as_ref().map(|group| Group::new(group.most()));
        self.meter = LightMeter::default();
    }

    /// Sets how many people are followed. For more than one, results have
    /// [`people`](TrackingResult::people) and no player. A change between one and several forgets
    /// everybody.
    pub fn follow_up_to(&mut self, most: usize) {
        match (&mut self.group, most) {
            (None, ..=1) => {}
            (None, _) => self.group = Some(Group::new(most)),
            (Some(_), ..=1) => {
                self.group = None;
                self.follower.reset();
            }
            (Some(group), _) => group.set_most(most),
        }
    }

    /// Says who of a group are playing, by their numbers. They are never left out of a result for
    /// somebody else, and the rest are read only ten times a second. While there are none,
    /// everybody is followed alike.
    pub fn set_players(&mut self, ids: &[u32]) {
        if let Some(group) = &mut self.group {
            ids.clone_into(&mut group.players);
        }
    }

    /// Takes it as certain that whoever now has one of these numbers is the one who should have it.
    pub fn settle(&mut self, ids: &[u32]) {
        if let Some(group) = &mut self.group {
            group.identities.settle(ids);
        }
    }

    /// While the lock is held, as in a session, a player who has left is waited for and nobody
    /// takes their place.
    pub fn hold_lock(&mut self, is_lock_held: bool) {
        self.follower.is_lock_held = is_lock_held;
    }

    /// Sets the play zone. If the zone changes, whoever is in view must qualify as the player
    /// again.
    pub fn set_zone(&mut self, zone: Option<Zone>) {
        self.follower.set_zone(zone);
    }

    /// Gives the lock to the next person along, as soon as one is seen. If there is no player, a
    /// figure that has not moved becomes one.
    pub fn hand_over(&mut self) {
        self.follower.hand_over();
    }

    /// Chooses between the full landmark network and the lite one, which takes half the time. If
    /// the chosen one has not been fetched, the other stays in use.
    pub fn use_lite(&mut self, lite: bool) {
        self.follower.finder.landmarker.use_lite(lite);
    }

    /// Calls [`follow`](Self::follow), then [`scan_surroundings`](Self::scan_surroundings).
    pub fn track(&mut self, frame: &Frame) -> Result<TrackingResult, Error> {
        let result = self.follow(frame)?;
        self.scan_surroundings(frame)?;
        Ok(result)
    }

    /// Looks now and then for the floor, and for other people near the player. Call it with the
    /// frame that [`follow`](Self::follow) has just had. Only later frames need the results, so the
    /// caller can pass on the player's skeleton first.
    pub fn scan_surroundings(&mut self, frame: &Frame) -> Result<(), Error> {
        check_frame(frame)?;
        let shown = self.corrected.as_deref().unwrap_or(frame);
        let Some(group) = &mut self.group else {
            return self.follower.scan_surroundings(shown);
        };
        let sketch = match self.light {
            Light::Good => &self.sketch,
            Light::Dim => &self.corrected_sketch,
            Light::Black => return Ok(()),
        };
        let zone = self.follower.zone();
        group.scan_surroundings(&mut self.follower.finder, shown, sketch, zone)
    }

    /// Follows the player into `frame`, or looks for one.
    pub fn follow(&mut self, frame: &Frame) -> Result<TrackingResult, Error> {
        check_frame(frame)?;
        let turned = self
            .orientation
            .is_upside_down
            .then(|| Arc::new(frame.turned()));
        let upright = turned.as_deref().unwrap_or(frame);
        self.sketch.draw(upright);
        let dim_levels = self.meter.dim_levels(&self.sketch);
        self.corrected.clone_from(&turned);
        self.light = match dim_levels {
            None => Light::Good,
            Some(levels) if levels.is_black() => Light::Black,
            Some(_) => Light::Dim,
        };
        let mut result = TrackingResult::default();
        if self.light != Light::Black {
            result = self.follow_upright(upright, dim_levels)?;
        }
        let trouble = if result.player.is_some() || !result.people.is_empty() {
            None
        } else {
            Trouble::of(&self.sketch)
        };
        result.trouble = self.meter.lasting(trouble, frame.time);
        result.turned = turned;
        Ok(result)
    }

    /// Finds the player in a still picture, taking more care than a video has time for. Whoever it
    /// shows counts as alive. This does not affect whom [`track`](Self::track) is following.
    pub fn track_still(&mut self, frame: &Frame) -> Result<TrackingResult, Error> {
        check_frame(frame)?;
        self.sketch.draw(frame);
        let dim_levels = LightMeter::default().dim_levels(&self.sketch);
        let brightened = dim_levels
            .filter(|levels| !levels.is_black())
            .map(|levels| self.brightener.brighten(frame, levels));
        let shown = brightened.as_ref().unwrap_or(frame);
        let finder = &mut self.follower.finder;
        if let Some(group) = &self.group {
            let mut people = group.in_still(finder, shown)?;
            let mut turned = None;
            if people.is_empty() {
                people = group.in_still(finder, &shown.turned())?;
                turned = (!people.is_empty()).then(|| Arc::new(frame.turned()));
            }
            return Ok(TrackingResult {
                trouble: Trouble::of(&self.sketch).filter(|_| people.is_empty()),
                people,
                turned,
                ..TrackingResult::default()
            });
        }
        let mut best = finder.best_in_still(shown)?;
        let mut turned = None;
        if best.as_ref().is_none_or(|it| it.landmarks.is_head_down())
            && let Some(found) = finder.best_in_still(&shown.turned())?
            && found.landmarks.is_upright()
            && found.landmarks.is_clear()
        {
            best = Some(found);
            turned = Some(Arc::new(frame.turned()));
        }
        let Some(mut found) = best else {
            return Ok(TrackingResult {
                trouble: Trouble::of(&self.sketch),
                ..TrackingResult::default()
            });
        };
        found.skeleton.floor = find_floor(turned.as_deref().unwrap_or(frame));
        Ok(TrackingResult {
            player: Some(Person {
                id: 0,
                skeleton: found.skeleton,
            }),
            landmarks: Some(found.landmarks),
            turned,
            ..TrackingResult::default()
        })
    }

    /// Follows the player into a frame that is believed to be upright, and checks that belief. The
    /// frame is brightened if it has `dim_levels`.
    fn follow_upright(
        &mut self,
        frame: &Frame,
        dim_levels: Option<Levels>,
    ) -> Result<TrackingResult, Error> {
        let mut sketch = &self.sketch;
        if let Some(levels) = dim_levels {
            let brightened = self.brightener.brighten(frame, levels);
            self.corrected_sketch.draw(&brightened);
            self.corrected = Some(Arc::new(brightened));
            sketch = &self.corrected_sketch;
        }
        let shown = self.corrected.as_deref().unwrap_or(frame);
        let zone = self.follower.zone();
        let result = match &mut self.group {
            Some(group) => group.follow(&mut self.follower.finder, shown, sketch, zone)?,
            None => self.follower.follow(shown, sketch)?,
        };
        // The camera is upside down only if the whole of a group seems to be.
        let group = result.people.iter().map(|followed| &followed.landmarks);
        let witness = group.min_by_key(|landmarks| landmarks.is_head_down());
        let Some(player) = result.landmarks.as_ref().or(witness) else {
            return Ok(result);
        };
        match self.orientation.observe(player, shown, sketch) {
            Finding::RightWayUp => return Ok(result),
            Finding::Doubtful => {}
            Finding::Turned => match &mut self.group {
                Some(group) => group.turn(),
                None => self.follower.turn(),
            },
        }
        Ok(TrackingResult::default())
    }
}

fn check_frame(frame: &Frame) -> Result<(), Error> {
    let width = frame.width;
    let height = frame.height;
    let bytes = frame.bytes.len();
    if bytes == 0 || Some(bytes) != frame.coding.len(width as usize, height as usize) {
        return Err(Error::BadFrame {
            width,
            height,
            bytes,
        });
    }
    Ok(())
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
