//! Finds the player in frames, and keeps following them whoever else comes and goes.

mod candidate;
mod detector;
mod features;
mod finder;
mod landmarker;
mod landmarks;
mod lift;
mod mask;
mod measure;
mod one_euro;
mod region;
mod sides;
mod track;
mod zone;

use std::time::Duration;

use body::{Floor, Person};

use self::{
    candidate::Candidate, detector::View, finder::PersonFinder, track::Track, zone::PlayArea,
};
pub use self::{landmarks::Landmarks, zone::Zone};
use crate::{Error, Frame, depth::find_floor};

/// Follows one person from frame to frame with BlazePose.
pub struct Tracker {
    finder: PersonFinder,
    /// The player. The track is kept for a while after they were last seen, so that they can be
    /// recognised when they return.
    player: Option<Track>,
    /// The time and size of the previous frame.
    previous: Option<(Duration, u32, u32)>,
    /// Where the detector looks next.
    view: View,
    next_id: u32,
    floor: Option<Floor>,
    /// When the floor is next looked for.
    floor_due: Duration,
    /// When other people are next looked for.
    search_due: Duration,
    /// Until this time somebody else is taken to be near the player, and is hidden from the
    /// landmark network.
    crowded_until: Duration,
    /// When a request to hand over expires. `Duration::MAX` marks a new request, whose deadline the
    /// next frame sets.
    hand_over_until: Duration,
    /// See [`hold_lock`](Self::hold_lock).
    is_lock_held: bool,
    zone: Option<Zone>,
}

/// What the tracker saw in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrackingResult {
    /// The player, if they were seen. Nobody else is reported.
    pub player: Option<Person>,
    /// The player's landmarks in the picture.
    pub landmarks: Option<Landmarks>,
}

/// For this long after the player is lost, the landmark network keeps looking at the place where
/// they were. The detector alone would miss them if their face did not show.
const LOOK_IN_PLACE_FOR: Duration = Duration::from_millis(2500);
/// Nobody else can become the player for this long after the player was last seen.
const RESERVED_FOR: Duration = Duration::from_secs(3);
/// The same, while the lock is held.
const HELD_RESERVED_FOR: Duration = Duration::from_secs(30);
const SEARCH_EVERY: Duration = Duration::from_millis(400);
const FLOOR_EVERY: Duration = Duration::from_secs(1);
const CROWDED_FOR: Duration = Duration::from_secs(2);
const HAND_OVER_FOR: Duration = Duration::from_secs(2);

impl Tracker {
    /// Loads the detector and the full landmark network.
    pub fn new(store: &nets::Store) -> Result<Self, Error> {
        Ok(Self {
            finder: PersonFinder::load(store)?,
            player: None,
            previous: None,
            view: View::Whole,
            next_id: 1,
            floor: None,
            floor_due: Duration::ZERO,
            search_due: Duration::ZERO,
            crowded_until: Duration::ZERO,
            hand_over_until: Duration::ZERO,
            is_lock_held: false,
            zone: None,
        })
    }

    /// Forgets everybody and the room, as before another file.
    pub fn reset(&mut self) {
        self.player = None;
        self.previous = None;
        self.floor = None;
        self.restart_clocks();
    }

    /// While the lock is held, as in a session, a player who has left is waited for and nobody
    /// takes their place.
    pub fn hold_lock(&mut self, is_lock_held: bool) {
        self.is_lock_held = is_lock_held;
    }

    /// Sets the play zone. If the zone changes, whoever is in view must qualify as the player
    /// again.
    pub fn set_zone(&mut self, zone: Option<Zone>) {
        if self.zone != zone {
            self.player = None;
        }
        self.zone = zone;
    }

    /// Gives the lock to the next person along, as soon as one is seen.
    pub fn hand_over(&mut self) {
        self.hand_over_until = Duration::MAX;
    }

    /// Chooses between the full landmark network and the lite one, which takes half the time. If
    /// the chosen one has not been fetched, the other stays in use.
    pub fn use_lite(&mut self, lite: bool) {
        self.finder.landmarker.use_lite(lite);
    }

    /// Calls [`follow`](Self::follow), then [`scan_surroundings`](Self::scan_surroundings).
    pub fn track(&mut self, frame: &Frame) -> Result<TrackingResult, Error> {
        let result = self.follow(frame)?;
        self.scan_surroundings(frame)?;
        Ok(result)
    }

    /// Looks now and then for the floor, and for other people near the player. Call it with a frame
    /// that [`follow`](Self::follow) has had. Only later frames need the results, so the caller can
    /// pass on the player's skeleton first.
    pub fn scan_surroundings(&mut self, frame: &Frame) -> Result<(), Error> {
        check_frame(frame)?;
        let now = frame.time;
        let is_search_due = now >= self.search_due && now >= self.crowded_until;
        if is_search_due
            && let Some(track) = &self.player
            && track.has_been_in_zone()
            && track.unseen_for(now).is_zero()
        {
            self.search_due = now + SEARCH_EVERY;
            if !self.finder.faces_around(frame, track)?.is_empty() {
                self.crowded_until = now + CROWDED_FOR;
            }
        } else if now >= self.floor_due {
            self.find_floor(frame);
        }
        Ok(())
    }

    /// Follows the player into `frame`, or looks for one.
    pub fn follow(&mut self, frame: &Frame) -> Result<TrackingResult, Error> {
        check_frame(frame)?;
        let now = frame.time;
        let is_cut = self.is_cut(frame);
        if is_cut {
            self.restart_clocks();
        }
        if self.floor_due.is_zero() {
            self.find_floor(frame);
        }
        let reserved_for = if self.is_lock_held {
            HELD_RESERVED_FOR
        } else {
            RESERVED_FOR
        };
        self.player
            .take_if(|track| track.unseen_for(now) > reserved_for);
        self.hand_over_until = self.hand_over_until.min(now + HAND_OVER_FOR);

        let followed = if is_cut {
            None
        } else {
            self.look_where_they_were(frame)?
        };
        // Somebody outside the zone is followed only until a full search finds somebody inside it.
        let is_settled =
            self.player.as_ref().is_some_and(Track::has_been_in_zone) || now < self.search_due;
        if followed.is_some() && is_settled && now >= self.hand_over_until {
            return Ok(self.update_player(followed, frame));
        }
        self.search_due = now + SEARCH_EVERY;
        let mut candidates = self.finder.find_all(frame, self.view)?;
        self.view = if candidates.is_empty() || self.player.is_some() {
            self.view.other()
        } else {
            View::Whole
        };
        let recognised = self.pick_out_player(&mut candidates, now, is_cut);
        if followed.is_none()
            && let Some(found) = &recognised
            && let Some(track) = &mut self.player
        {
            track.resume(found, now);
        }
        let seen = followed.or(recognised);
        if let Some(player) = &seen {
            candidates.retain(|other| !other.is_same_person(player));
        }
        let successor = self.successor(candidates, now, PlayArea::new(self.zone, frame));
        if let Some(found) = &successor {
            self.player = Some(Track::new(self.next_id, found, now));
            self.hand_over_until = Duration::ZERO;
            self.next_id = self.next_id.wrapping_add(1);
        }
        Ok(self.update_player(successor.or(seen), frame))
    }

    /// Finds the player in a still picture, taking more care than a video has time for. This does
    /// not affect whom [`track`](Self::track) is following.
    pub fn track_still(&mut self, frame: &Frame) -> Result<TrackingResult, Error> {
        check_frame(frame)?;
        let Some(Candidate {
            landmarks,
            mut skeleton,
            ..
        }) = self.finder.best_in_still(frame)?
        else {
            return Ok(TrackingResult::default());
        };
        skeleton.floor = find_floor(frame);
        Ok(TrackingResult {
            player: Some(Person { id: 0, skeleton }),
            landmarks: Some(landmarks),
        })
    }

    fn find_floor(&mut self, frame: &Frame) {
        self.floor = find_floor(frame).or(self.floor);
        self.floor_due = frame.time + FLOOR_EVERY;
    }

    /// Sorts `candidates` by how like the player they are, and takes out the first if that is the
    /// player.
    fn pick_out_player(
        &self,
        candidates: &mut Vec<Candidate>,
        now: Duration,
        is_cut: bool,
    ) -> Option<Candidate> {
        let track = self.player.as_ref()?;
        // After a cut, as when a file repeats, the player may be anywhere.
        let gap = if is_cut {
            RESERVED_FOR
        } else {
            track.unseen_for(now)
        };
        let difference = |found: &Candidate| track.features.difference(&found.features, gap);
        candidates.sort_by(|a, b| difference(a).total_cmp(&difference(b)));
        if difference(candidates.first()?) <= 1.0 {
            Some(candidates.remove(0))
        } else {
            None
        }
    }

    /// Looks for the player in the region where they were last seen. If somebody else is near, the
    /// frame is masked first.
    fn look_where_they_were(&mut self, frame: &Frame) -> Result<Option<Candidate>, Error> {
        let now = frame.time;
        let Some(track) = &self.player else {
            return Ok(None);
        };
        if track.unseen_for(now) > LOOK_IN_PLACE_FOR {
            return Ok(None);
        }
        let mut mask = mask::Mask {
            faces: Vec::new(),
            player_m: track.features.distance_m(),
        };
        let gap = track.unseen_for(now);
        let is_player = |found: &Candidate| track.features.difference(&found.features, gap) <= 1.0;
        if now < self.crowded_until {
            mask.faces = self.finder.faces_around(frame, track)?;
            if !mask.faces.is_empty() {
                self.crowded_until = now + CROWDED_FOR;
            }
        }
        if now >= self.crowded_until {
            match self.finder.read(frame, frame, track.region())? {
                Some(found) if is_player(&found) => return Ok(Some(found)),
                Some(_) => self.crowded_until = now + CROWDED_FOR,
                None => return Ok(None),
            }
        }
        let masked = mask.applied_to(frame);
        let found = self.finder.read(frame, &masked, track.region())?;
        Ok(found.filter(is_player))
    }

    /// Who, among the `others` in view, now becomes the player.
    fn successor(
        &self,
        others: Vec<Candidate>,
        now: Duration,
        area: PlayArea,
    ) -> Option<Candidate> {
        let by_rank = |a: &Candidate, b: &Candidate| {
            area.rank(&a.skeleton).total_cmp(&area.rank(&b.skeleton))
        };
        match &self.player {
            Some(track) if now < self.hand_over_until => {
                // The next person along is the nearest to the left in the picture, which is to the
                // right on the screen. If there is none, the order wraps round.
                let along = |found: &Candidate| {
                    (track.region().centre.x - found.landmarks.region().centre.x).rem_euclid(1e5)
                };
                others
                    .into_iter()
                    .min_by(|a, b| along(a).total_cmp(&along(b)))
            }
            Some(track) if track.has_been_in_zone() => None,
            Some(_) => others
                .into_iter()
                .filter(|found| area.contains(&found.skeleton))
                .min_by(by_rank),
            None => others.into_iter().min_by(by_rank),
        }
    }

    /// Updates the player's track with what was `found` of them in `frame`, and reports the result.
    fn update_player(&mut self, found: Option<Candidate>, frame: &Frame) -> TrackingResult {
        let Some((track, found)) = self.player.as_mut().zip(found) else {
            return TrackingResult::default();
        };
        let (mut person, landmarks) = track.follow(found, frame, PlayArea::new(self.zone, frame));
        person.skeleton.floor = self.floor;
        let is_player = self.zone.is_none() || track.has_been_in_zone();
        TrackingResult {
            player: is_player.then_some(person),
            landmarks: Some(landmarks),
        }
    }

    fn restart_clocks(&mut self) {
        self.floor_due = Duration::ZERO;
        self.search_due = Duration::ZERO;
        self.crowded_until = Duration::ZERO;
        self.hand_over_until = Duration::ZERO;
        self.view = View::Whole;
    }

    /// Whether `frame` does not continue the previous one, as when a file repeats. This also notes
    /// `frame` as the previous one for the next call.
    fn is_cut(&mut self, frame: &Frame) -> bool {
        let previous = self
            .previous
            .replace((frame.time, frame.width, frame.height));
        previous.is_some_and(|(time, width, height)| {
            frame.time < time || (width, height) != (frame.width, frame.height)
        })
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
