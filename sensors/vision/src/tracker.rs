//! Finding the player in frames, and keeping to them whoever else comes and goes.

mod candidate;
mod detector;
mod landmarker;
mod landmarks;
mod lift;
mod likeness;
mod measure;
mod one_euro;
mod region;
mod search;
mod sides;
mod track;
mod veil;
mod zone;

use std::time::Duration;

use body::{Floor, Person};

use self::{candidate::Found, detector::View, search::Search, track::Track, zone::Area};
pub use self::{landmarks::Landmarks, zone::Zone};
use crate::{Error, Frame, depth::find_floor};

/// Follows one person from frame to frame with BlazePose.
pub struct Tracker {
    search: Search,
    /// Kept for a while after the person was last seen, so that they can be known again.
    player: Option<Track>,
    /// The time and size of the previous frame.
    previous: Option<(Duration, u32, u32)>,
    /// Where the detector looks next.
    view: View,
    next_id: u32,
    floor: Option<Floor>,
    /// When the floor is next looked for, and when other people are.
    floor_due: Duration,
    survey_due: Duration,
    /// Until then somebody else is near the player, and is hidden from the landmark network.
    crowded_until: Duration,
    /// A request to hand over stands until then, or with `Duration::MAX`, has just been made.
    hand_over_until: Duration,
    is_held: bool,
    zone: Option<Zone>,
}

/// What the tracker saw in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight {
    /// The player, if they were seen. Nobody else is reported.
    pub player: Option<Person>,
    /// The player's landmarks in the picture.
    pub landmarks: Option<Landmarks>,
}

/// The detector needs a face, so the place where somebody was lost is itself tried for this long.
const LINGER: Duration = Duration::from_millis(2500);
/// Nobody else can become the player for this long after they were last seen; longer while the lock is held.
const MEMORY: Duration = Duration::from_secs(3);
const HELD_MEMORY: Duration = Duration::from_secs(30);
const SURVEY_EVERY: Duration = Duration::from_millis(400);
const FLOOR_EVERY: Duration = Duration::from_secs(1);
const CROWDED_FOR: Duration = Duration::from_secs(2);
const HAND_OVER_FOR: Duration = Duration::from_secs(2);

impl Tracker {
    /// Loads the detector and the full landmark network.
    pub fn new(store: &nets::Store) -> Result<Self, Error> {
        Ok(Self {
            search: Search::load(store)?,
            player: None,
            previous: None,
            view: View::Whole,
            next_id: 1,
            floor: None,
            floor_due: Duration::ZERO,
            survey_due: Duration::ZERO,
            crowded_until: Duration::ZERO,
            hand_over_until: Duration::ZERO,
            is_held: false,
            zone: None,
        })
    }

    /// Forgets everybody and the room, as before another file.
    pub fn reset(&mut self) {
        (self.player, self.previous, self.floor) = (None, None, None);
        self.restart_clocks();
    }

    /// While the lock is held, as in a session, a player who has left is waited for and nobody takes their place.
    pub fn hold_lock(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    /// Sets the play zone. With a new one, whoever is in view must qualify again.
    pub fn set_zone(&mut self, zone: Option<Zone>) {
        if std::mem::replace(&mut self.zone, zone) != zone {
            self.player = None;
        }
    }

    /// Gives the lock to the next person along, as soon as one is seen.
    pub fn hand_over(&mut self) {
        self.hand_over_until = Duration::MAX;
    }

    /// Changes to the landmark network of half the cost, if it has been fetched, or back.
    pub fn use_lite(&mut self, lite: bool) {
        self.search.landmarker.use_lite(lite);
    }

    /// [`follow`](Self::follow), then [`look_round`](Self::look_round).
    pub fn track(&mut self, frame: &Frame) -> Result<Sight, Error> {
        let sight = self.follow(frame)?;
        self.look_round(frame).map(|()| sight)
    }

    /// Now and then, looks in a frame that has been followed for the floor and for others near the player. Only
    /// later frames need that, so nobody has to wait for it.
    pub fn look_round(&mut self, frame: &Frame) -> Result<(), Error> {
        check(frame)?;
        let now = frame.time;
        let settled = self
            .player
            .as_ref()
            .filter(|track| track.has_been_in_zone() && track.unseen_for(now).is_zero());
        if let Some(track) = settled.filter(|_| now >= self.survey_due && now >= self.crowded_until)
        {
            self.survey_due = now + SURVEY_EVERY;
            if !self.search.faces_around(frame, track)?.is_empty() {
                self.crowded_until = now + CROWDED_FOR;
            }
        } else if now >= self.floor_due {
            self.find_floor(frame);
        }
        Ok(())
    }

    /// Follows the player into `frame`, or looks for one.
    pub fn follow(&mut self, frame: &Frame) -> Result<Sight, Error> {
        check(frame)?;
        let (now, is_cut) = (frame.time, self.is_cut(frame));
        if is_cut {
            self.restart_clocks();
        }
        if self.floor_due.is_zero() {
            self.find_floor(frame);
        }
        self.player.take_if(|track| {
            track.unseen_for(now) > if self.is_held { HELD_MEMORY } else { MEMORY }
        });
        self.hand_over_until = self.hand_over_until.min(now + HAND_OVER_FOR);

        let followed = if is_cut {
            None
        } else {
            self.look_where_they_were(frame)?
        };
        // Somebody outside the zone is followed only until a full search finds somebody inside it.
        let is_settled =
            self.player.as_ref().is_some_and(Track::has_been_in_zone) || now < self.survey_due;
        if followed.is_some() && is_settled && now >= self.hand_over_until {
            return Ok(self.take_in(followed, frame));
        }
        self.survey_due = now + SURVEY_EVERY;
        let mut everyone = self.search.everyone(frame, self.view)?;
        self.view = if everyone.is_empty() || self.player.is_some() {
            self.view.other()
        } else {
            View::Whole
        };
        // After a cut, as when a file repeats, the player may be anywhere.
        let gap = |track: &Track| {
            if is_cut {
                MEMORY
            } else {
                track.unseen_for(now)
            }
        };
        let doubt = |found: &Found| {
            self.player
                .as_ref()
                .map_or(f32::MAX, |it| it.likeness.doubt(&found.likeness, gap(it)))
        };
        everyone.sort_by(|a, b| doubt(a).total_cmp(&doubt(b)));
        let again = everyone
            .first()
            .is_some_and(|found| doubt(found) <= 1.0)
            .then(|| everyone.remove(0));
        if let (Some(track), Some(again), None) = (&mut self.player, &again, &followed) {
            track.resume(again, now);
        }
        let seen = followed.or(again);
        everyone.retain(|other| seen.as_ref().is_none_or(|player| !other.is_at(player)));
        let successor = self
            .successor(everyone, now, Area::new(self.zone, frame))
            .inspect(|found| {
                (self.player, self.hand_over_until) =
                    (Some(Track::new(self.next_id, found, now)), Duration::ZERO);
                self.next_id = self.next_id.wrapping_add(1);
            });
        Ok(self.take_in(successor.or(seen), frame))
    }

    /// Finds the player in a lone picture, taking more care than a video has time for. Whoever
    /// [`track`](Self::track) was following is not disturbed.
    pub fn track_still(&mut self, frame: &Frame) -> Result<Sight, Error> {
        check(frame)?;
        let Some(Found {
            landmarks,
            mut skeleton,
            ..
        }) = self.search.best_in_still(frame)?
        else {
            return Ok(Sight::default());
        };
        skeleton.floor = find_floor(frame);
        Ok(Sight {
            player: Some(Person { id: 0, skeleton }),
            landmarks: Some(landmarks),
        })
    }

    fn find_floor(&mut self, frame: &Frame) {
        (self.floor, self.floor_due) = (find_floor(frame).or(self.floor), frame.time + FLOOR_EVERY);
    }

    fn look_where_they_were(&mut self, frame: &Frame) -> Result<Option<Found>, Error> {
        let now = frame.time;
        let Some(track) = self
            .player
            .as_ref()
            .filter(|track| track.unseen_for(now) <= LINGER)
        else {
            return Ok(None);
        };
        let mut veil = veil::Veil {
            faces: Vec::new(),
            player_m: track.likeness.distance_m(),
        };
        let is_player =
            |found: &Found| track.likeness.doubt(&found.likeness, track.unseen_for(now)) <= 1.0;
        if now < self.crowded_until {
            veil.faces = self.search.faces_around(frame, track)?;
            if !veil.faces.is_empty() {
                self.crowded_until = now + CROWDED_FOR;
            }
        }
        if now >= self.crowded_until {
            match self.search.read(frame, frame, track.region())? {
                Some(found) if is_player(&found) => return Ok(Some(found)),
                Some(_) => self.crowded_until = now + CROWDED_FOR,
                None => return Ok(None),
            }
        }
        Ok(self
            .search
            .read(frame, &veil.drawn_over(frame), track.region())?
            .filter(is_player))
    }

    /// Who, among the `others` in view, now becomes the player.
    fn successor(&self, others: Vec<Found>, now: Duration, area: Area) -> Option<Found> {
        let best = |a: &Found, b: &Found| area.rank(&a.skeleton).total_cmp(&area.rank(&b.skeleton));
        match &self.player {
            Some(track) if now < self.hand_over_until => {
                // Leftward in the picture, which is rightward on the screen, and then round again.
                let along = |found: &Found| {
                    (track.region().centre.x - found.landmarks.region().centre.x).rem_euclid(1e5)
                };
                others
                    .into_iter()
                    .min_by(|a, b| along(a).total_cmp(&along(b)))
            }
            Some(track) if track.has_been_in_zone() => None,
            Some(_) => others
                .into_iter()
                .filter(|found| area.holds(&found.skeleton))
                .min_by(best),
            None => others.into_iter().min_by(best),
        }
    }

    fn take_in(&mut self, found: Option<Found>, frame: &Frame) -> Sight {
        let Some((track, found)) = self.player.as_mut().zip(found) else {
            return Sight::default();
        };
        let (mut person, landmarks) = track.follow(found, frame, Area::new(self.zone, frame));
        person.skeleton.floor = self.floor;
        let is_player = self.zone.is_none() || track.has_been_in_zone();
        Sight {
            player: is_player.then_some(person),
            landmarks: Some(landmarks),
        }
    }

    fn restart_clocks(&mut self) {
        (
            self.floor_due,
            self.survey_due,
            self.crowded_until,
            self.hand_over_until,
        ) = Default::default();
        self.view = View::Whole;
    }

    /// Whether `frame` does not continue the previous one, as when a file repeats.
    fn is_cut(&mut self, frame: &Frame) -> bool {
        let previous = self
            .previous
            .replace((frame.time, frame.width, frame.height));
        previous.is_some_and(|(time, width, height)| {
            frame.time < time || (width, height) != (frame.width, frame.height)
        })
    }
}

fn check(frame: &Frame) -> Result<(), Error> {
    let (width, height, bytes) = (frame.width, frame.height, frame.bytes.len());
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
