//! Chooses the player, and keeps following them whoever else comes and goes.

use std::time::Duration;

use body::Floor;

use super::{
    TrackingResult,
    backdrop::{Backdrop, Changes},
    candidate::Candidate,
    detector::View,
    finder::PersonFinder,
    life::Life,
    mask::Mask,
    outline::Outline,
    schedule::Schedule,
    sketch::Sketch,
    track::Track,
    zone::{PlayArea, Zone},
};
use crate::{Error, Frame, depth::find_floor};

/// Follows one figure through frames that are upright and well lit.
pub struct Follower {
    pub finder: PersonFinder,
    /// See [`Tracker::hold_lock`](super::Tracker::hold_lock).
    pub is_lock_held: bool,
    /// The player, or a figure that becomes the player if it moves. The track is kept for a while
    /// after they were last seen, so that they can be recognised when they return.
    player: Option<Track>,
    backdrop: Backdrop,
    /// The time and size of the previous frame.
    previous: Option<(Duration, u32, u32)>,
    /// Where the detector looks next.
    view: View,
    next_id: u32,
    floor: Option<Floor>,
    /// When the floor is next looked for.
    floor_due: Duration,
    /// When other people are next looked for.
    searches: Schedule,
    /// When every way of finding somebody who moves is next tried.
    thorough_searches: Schedule,
    /// Until this time somebody else is taken to be near the player, and is hidden from the
    /// landmark network.
    crowded_until: Duration,
    /// When a request to hand over expires. `Duration::MAX` marks a new request, whose deadline the
    /// next frame sets.
    hand_over_until: Duration,
    zone: Option<Zone>,
}

/// For this long after the player is lost, the landmark network keeps looking at the place where
/// they were. The detector alone would miss them if their face did not show.
const LOOK_IN_PLACE_FOR: Duration = Duration::from_millis(2500);
/// Nobody else can become the player for this long after the player was last seen.
const RESERVED_FOR: Duration = Duration::from_secs(3);
/// The same, while the lock is held.
const HELD_RESERVED_FOR: Duration = Duration::from_secs(30);
const FLOOR_EVERY: Duration = Duration::from_secs(1);
const CROWDED_FOR: Duration = Duration::from_secs(2);
const HAND_OVER_FOR: Duration = Duration::from_secs(2);

impl Follower {
    pub fn new(finder: PersonFinder) -> Self {
        Self {
            finder,
            is_lock_held: false,
            player: None,
            backdrop: Backdrop::default(),
            previous: None,
            view: View::Whole,
            next_id: 1,
            floor: None,
            floor_due: Duration::ZERO,
            searches: Schedule::default(),
            thorough_searches: Schedule::default(),
            crowded_until: Duration::ZERO,
            hand_over_until: Duration::ZERO,
            zone: None,
        }
    }

    /// Forgets everybody and the room.
    pub fn reset(&mut self) {
        self.player = None;
        self.previous = None;
        self.floor = None;
        self.restart_clocks();
    }

    /// Prepares for frames that are the other way up. The player will be elsewhere in them.
    pub fn turn(&mut self) {
        self.floor = None;
        // No frame has this size, so the next counts as a cut.
        self.previous = Some((Duration::ZERO, 0, 0));
    }

    pub fn set_zone(&mut self, zone: Option<Zone>) {
        if self.zone != zone
            && let Some(track) = &mut self.player
        {
            track.has_been_in_zone = false;
        }
        self.zone = zone;
    }

    pub fn zone(&self) -> Option<Zone> {
        self.zone
    }

    pub fn hand_over(&mut self) {
        self.hand_over_until = Duration::MAX;
    }

    pub fn scan_surroundings(&mut self, frame: &Frame) -> Result<(), Error> {
        let now = frame.time;
        let is_search_due = self.searches.is_due(now) && now >= self.crowded_until;
        if is_search_due
            && let Some(track) = &self.player
            && track.is_settled()
            && track.unseen_for(now).is_zero()
        {
            self.searches.note_search(now);
            if !self.finder.faces_around(frame, track)?.is_empty() {
                self.crowded_until = now + CROWDED_FOR;
            }
        } else if now >= self.floor_due {
            self.find_floor(frame);
        }
        Ok(())
    }

    /// Follows the player into `frame`, or looks for one. `sketch` is a sketch of that frame.
    pub fn follow(&mut self, frame: &Frame, sketch: &Sketch) -> Result<TrackingResult, Error> {
        let now = frame.time;
        let is_cut = self.is_cut(frame);
        if is_cut {
            self.restart_clocks();
        }
        self.searches.note_frame(now);
        self.thorough_searches.note_frame(now);
        if self.floor_due.is_zero() {
            self.find_floor(frame);
        }
        self.give_up_waiting(now);
        self.hand_over_until = self.hand_over_until.min(now + HAND_OVER_FOR);

        // The backdrop is set aside while the search, which changes the rest, compares with it.
        let backdrop = std::mem::take(&mut self.backdrop);
        let found = self.find_player(frame, sketch, &backdrop.changes(sketch), is_cut);
        self.backdrop = backdrop;
        Ok(self.update_player(found?, frame, sketch))
    }

    /// Drops the track of somebody who has been away for too long.
    fn give_up_waiting(&mut self, now: Duration) {
        let reserved_for = if self.is_lock_held {
            HELD_RESERVED_FOR
        } else {
            RESERVED_FOR
        };
        self.player
            .take_if(|track| track.unseen_for(now) > reserved_for);
    }

    /// What `frame` shows of the player. This may start a track for a new one.
    fn find_player(
        &mut self,
        frame: &Frame,
        sketch: &Sketch,
        changes: &Changes,
        is_cut: bool,
    ) -> Result<Option<Candidate>, Error> {
        let now = frame.time;
        let followed = if is_cut {
            None
        } else {
            self.look_where_they_were(frame, changes)?
        };
        // Whoever is outside the zone or has never moved is followed only until a full search finds
        // somebody better.
        let is_settled = self.player.as_ref().is_some_and(Track::is_settled);
        let is_search_due = !is_settled && self.searches.is_due(now);
        if followed.is_some() && !is_search_due && now >= self.hand_over_until {
            return Ok(followed);
        }
        let mut candidates = self.search(frame, changes, followed.as_ref())?;
        let recognised = self.pick_out_player(&mut candidates, changes, now, is_cut);
        if followed.is_none()
            && let Some(found) = &recognised
            && let Some(track) = &mut self.player
        {
            track.resume(found, now);
        }
        let seen = followed.or(recognised);
        if let Some(player) = &seen {
            candidates.retain(|other| !other.is_same_person(player));
        } else {
            // No place is kept for a figure that may never have been a person.
            self.player.take_if(|track| !track.is_believed());
        }
        let is_handing_over = now < self.hand_over_until;
        let successor = self.successor(candidates, changes, frame);
        if let Some(found) = &successor {
            let life = Life::unproven(found, sketch, now);
            self.player = Some(Track::new(self.next_id, found, life, now));
            self.next_id = self.next_id.wrapping_add(1);
        }
        let is_anybody_new = successor.is_some();
        let found = successor.or(seen);
        if is_handing_over
            && found.is_some()
            && let Some(track) = &mut self.player
            && (is_anybody_new || !track.is_believed())
        {
            track.life = Life::vouched_for();
            self.hand_over_until = Duration::ZERO;
        }
        Ok(found)
    }

    /// Everybody who can be found in `frame`. The detector seldom reports more than one face, and
    /// that may be a poster's. So it also looks wherever something else has moved.
    fn search(
        &mut self,
        frame: &Frame,
        changes: &Changes,
        followed: Option<&Candidate>,
    ) -> Result<Vec<Candidate>, Error> {
        let now = frame.time;
        self.searches.note_search(now);
        let mut candidates = self.finder.find_all(frame, self.view.region(frame), &[])?;
        self.view = if candidates.is_empty() || self.player.is_some() {
            self.view.other()
        } else {
            View::Whole
        };
        let known = || candidates.iter().chain(followed);
        let outlines: Vec<&Outline> = known().map(|found| &found.outline).collect();
        let Some(movement) = changes.unexplained(&outlines) else {
            return Ok(candidates);
        };
        let mut views = vec![View::Around(movement)];
        if self.thorough_searches.is_due(now) {
            self.thorough_searches.note_search(now);
            views.extend([View::Whole, View::UpsideDown]);
        }
        for view in views {
            let known: Vec<&Candidate> = candidates.iter().chain(followed).collect();
            let more = self.finder.find_all(frame, view.region(frame), &known)?;
            let has_found_it = more.iter().any(|found| changes.has_stirred(&found.outline));
            candidates.extend(more);
            if has_found_it {
                break;
            }
        }
        Ok(candidates)
    }

    fn find_floor(&mut self, frame: &Frame) {
        self.floor = find_floor(frame).or(self.floor);
        self.floor_due = frame.time + FLOOR_EVERY;
    }

    /// Takes the one who is most like the player out of `candidates`, if that is the player.
    fn pick_out_player(
        &self,
        candidates: &mut Vec<Candidate>,
        changes: &Changes,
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
        let difference = |found: &Candidate| track.difference(found, changes, gap);
        candidates.sort_by(|a, b| difference(a).total_cmp(&difference(b)));
        if difference(candidates.first()?) <= 1.0 {
            Some(candidates.remove(0))
        } else {
            None
        }
    }

    /// Looks for the player in the region where they were last seen. If somebody else is near, the
    /// frame is masked first.
    fn look_where_they_were(
        &mut self,
        frame: &Frame,
        changes: &Changes,
    ) -> Result<Option<Candidate>, Error> {
        let now = frame.time;
        let Some(track) = &self.player else {
            return Ok(None);
        };
        if track.unseen_for(now) > LOOK_IN_PLACE_FOR {
            return Ok(None);
        }
        let mut mask = Mask {
            faces: Vec::new(),
            player_m: track.features.distance_m(),
        };
        let gap = track.unseen_for(now);
        let is_player = |found: &Candidate| track.difference(found, changes, gap) <= 1.0;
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

    /// Who, among the `others` in view, is now followed in place of whoever was.
    fn successor(
        &self,
        mut others: Vec<Candidate>,
        changes: &Changes,
        frame: &Frame,
    ) -> Option<Candidate> {
        let now = frame.time;
        let area = PlayArea::new(self.zone, frame);
        let has_stirred = |found: &Candidate| changes.has_stirred(&found.outline);
        let is_inside = |found: &Candidate| area.contains(&found.skeleton);
        match &self.player {
            None => {}
            Some(track) if now < self.hand_over_until && track.is_believed() => {
                others.retain(|found| found.is_solid || !changes.is_scenery(&found.outline));
                // The next person along is the nearest to the left in the picture, which is to the
                // right on the screen. If there is none, the order wraps round.
                let along = |found: &Candidate| {
                    (track.region().centre.x - found.landmarks.region().centre.x).rem_euclid(1e5)
                };
                return others
                    .into_iter()
                    .min_by(|a, b| along(a).total_cmp(&along(b)));
            }
            Some(track) if track.is_settled() => return None,
            Some(track) if track.life.has_moved() => {
                others.retain(|found| is_inside(found) && changes.has_arrived(&found.outline));
            }
            Some(track) => {
                let gives_way = track.life.seems_lifeless(now);
                others.retain(|found| {
                    let is_better_placed = is_inside(found) && !track.has_been_in_zone;
                    let has_a_claim = is_inside(found) || !track.is_believed();
                    let is_livelier = gives_way && has_a_claim && has_stirred(found);
                    is_livelier || is_better_placed && (found.is_solid || has_stirred(found))
                });
            }
        }
        let rank = |found: &Candidate| {
            let may_be_a_picture = !found.is_solid && changes.is_scenery(&found.outline);
            (may_be_a_picture, area.rank(&found.skeleton))
        };
        others.into_iter().min_by(|a, b| {
            let [a, b] = [a, b].map(rank);
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        })
    }

    /// Updates the player's track with what was `found` of them in `frame`, and reports the result.
    fn update_player(
        &mut self,
        found: Option<Candidate>,
        frame: &Frame,
        sketch: &Sketch,
    ) -> TrackingResult {
        let now = frame.time;
        let Some(track) = &mut self.player else {
            self.backdrop.update(sketch, now, &[]);
            return TrackingResult::default();
        };
        // A player who is out of sight may be anywhere, and must not be drawn into the backdrop.
        let Some(found) = found else {
            return TrackingResult::default();
        };
        track
            .life
            .observe(&found, sketch, now, track.unseen_for(now));
        let is_alive = track.life.has_moved();
        if is_alive && !track.is_cut_out_of_backdrop {
            self.backdrop.forget();
        }
        track.is_cut_out_of_backdrop = is_alive;
        // A search must see all that has changed since the search before it.
        let has_just_searched = self.searches.has_searched_at(now);
        if now >= self.hand_over_until && (track.is_settled() || has_just_searched) {
            let player = is_alive.then_some(&found.outline);
            self.backdrop.update(sketch, now, player.as_slice());
        }

        let (mut person, landmarks) = track.follow(found, frame, PlayArea::new(self.zone, frame));
        person.skeleton.floor = self.floor;
        let person = (self.zone.is_none() || track.has_been_in_zone).then_some(person);
        if !track.is_believed() {
            return TrackingResult {
                motionless: person,
                motionless_landmarks: Some(landmarks),
                ..TrackingResult::default()
            };
        }
        TrackingResult {
            player: person,
            landmarks: Some(landmarks),
            ..TrackingResult::default()
        }
    }

    fn restart_clocks(&mut self) {
        self.floor_due = Duration::ZERO;
        self.searches = Schedule::default();
        self.thorough_searches = Schedule::default();
        self.crowded_until = Duration::ZERO;
        self.hand_over_until = Duration::ZERO;
        self.view = View::Whole;
        self.backdrop.forget();
        // A cut would pass for a movement.
        self.player.take_if(|track| !track.is_believed());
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
