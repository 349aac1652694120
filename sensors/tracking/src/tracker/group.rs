//! Follows several people at once.
//!
//! The landmark network reads each figure with the others painted out. The detector looks for more
//! with all of them painted out. A track lasts only while its figure stays in sight, and
//! [`Identities`] says who is on it.

mod figure;
mod search;

use std::time::Duration;

use body::{Floor, Person};

use self::{figure::Figure, search::Search};
use super::{
    TrackingResult,
    backdrop::{Backdrop, Changes},
    candidate::Candidate,
    cover::Cover,
    finder::PersonFinder,
    followed::Followed,
    identity::{Identities, Seen},
    life::Life,
    outline::Outline,
    silhouette::Silhouette,
    sketch::Sketch,
    zone::{PlayArea, Zone},
};
use crate::{Error, Frame, depth::find_floor};

/// Follows a group through frames that are upright and well lit.
#[derive(Default)]
pub struct Group {
    /// The most people that a result has.
    most: usize,
    /// See [`Tracker::set_players`](super::Tracker::set_players).
    pub players: Vec<u32>,
    /// From the oldest to the newest. A person's figure is kept for a while after they were last
    /// seen.
    figures: Vec<Figure>,
    pub identities: Identities,
    backdrop: Backdrop,
    search: Search,
    /// The time and size of the previous frame.
    previous: Option<(Duration, u32, u32)>,
    tracks_started: u32,
    floor: Option<Floor>,
    /// When the floor is next looked for.
    floor_due: Duration,
}

/// This many figures are followed beyond those that were asked for. A poster or a second onlooker
/// then cannot keep a player from being found.
const SPARE_FIGURES: usize = 2;
/// Whoever is not playing is read this often.
const GLANCE_EVERY: Duration = Duration::from_millis(90);
/// A track ends once its figure has been out of sight for this long.
const TRACK_GAP: Duration = Duration::from_millis(500);
/// For this long, somebody who is found where a person was lost need not move to be believed.
const REMEMBERED_FOR: Duration = Duration::from_secs(5);
/// A figure is lost once the network has only guessed at it for this long.
const GUESSED_FOR: Duration = Duration::from_millis(1000);
/// Somebody who is in the results keeps their place there against a claim this much better.
const CLAIM_MARGIN: f32 = 1.0;
const FLOOR_EVERY: Duration = Duration::from_secs(1);

impl Group {
    pub fn new(most: usize) -> Self {
        Self {
            most,
            ..Self::default()
        }
    }

    pub fn most(&self) -> usize {
        self.most
    }

    /// Changes how many are followed, and forgets nobody.
    pub fn set_most(&mut self, most: usize) {
        self.most = most;
    }

    /// Follows every figure into `frame`, of which `sketch` is a sketch.
    pub fn follow(
        &mut self,
        finder: &mut PersonFinder,
        frame: &Frame,
        sketch: &Sketch,
        zone: Option<Zone>,
    ) -> Result<TrackingResult, Error> {
        let now = frame.time;
        let area = PlayArea::new(zone, frame);
        self.start_again_after_a_cut(frame);
        self.search.schedule.note_frame(now);
        self.figures.retain(|figure| {
            let is_remembered =
                figure.is_believed() && figure.track.unseen_for(now) <= REMEMBERED_FOR;
            figure.is_in_sight || is_remembered
        });
        let readings = self.read_figures(finder, frame, sketch)?;
        for (at, found) in readings {
            self.figures[at].looked_at = now;
            let Some(found) = found else {
                self.figures[at].is_in_sight = false;
                continue;
            };
            if !self.figures[at].track.life.is_certain() {
                let room = without(sketch, self.others(at));
                self.figures[at].watch_for_life(&found, &room, now);
            }
            self.figures[at].update(found, frame, area);
        }
        for figure in &mut self.figures {
            let skeleton = &mut figure.followed.person.skeleton;
            skeleton.floor = self.floor;
            figure.followed.is_in_zone = zone.is_none() || area.contains(skeleton);
        }
        self.identify(frame);
        Ok(self.report(area))
    }

    /// Looks for more people, and for the floor, in the frame that has just been followed.
    pub fn scan_surroundings(
        &mut self,
        finder: &mut PersonFinder,
        frame: &Frame,
        sketch: &Sketch,
        zone: Option<Zone>,
    ) -> Result<(), Error> {
        let now = frame.time;
        let area = PlayArea::new(zone, frame);
        let interval = if self.is_anybody_missing() {
            search::OFTEN
        } else {
            search::SELDOM
        };
        // The lite network means that time is short, and the detector has no lite form.
        let slowing = if finder.landmarker.is_lite() { 2 } else { 1 };
        if self.search.is_due(now, slowing * interval) {
            self.look_for_newcomers(finder, frame, sketch, area)?;
            // The whole of the first frame is searched, since people may be there already.
            while !self.search.has_been_everywhere(frame) {
                self.look_for_newcomers(finder, frame, sketch, area)?;
            }
            // A search must see all that has changed since the search before it.
            self.update_backdrop(sketch, now);
        }
        if now >= self.floor_due {
            self.floor = find_floor(frame).or(self.floor);
            self.floor_due = now + FLOOR_EVERY;
        }
        Ok(())
    }

    /// Everybody in a still picture, up to the most that were asked for.
    pub fn in_still(
        &self,
        finder: &mut PersonFinder,
        frame: &Frame,
    ) -> Result<Vec<Followed>, Error> {
        let mut everybody: Vec<Candidate> = Vec::new();
        for view in search::tiles(frame) {
            while everybody.len() < self.most {
                let known: Vec<&Candidate> = everybody.iter().collect();
                let mut more = finder.find_others(frame, view, None, &known)?;
                // Nothing moves in a picture, so only a plain figure can be told from furniture.
                more.retain(|it| it.landmarks.is_plain() && !it.landmarks.is_head_down());
                if more.is_empty() {
                    break;
                }
                everybody.extend(more);
            }
        }
        everybody.truncate(self.most);
        let floor = find_floor(frame);
        for found in &mut everybody {
            found.skeleton.floor = floor;
        }
        let followed = |(found, id): (Candidate, u32)| Followed {
            person: Person {
                id,
                skeleton: found.skeleton,
            },
            landmarks: found.landmarks,
            is_unsure: false,
            is_in_zone: true,
            track: id,
        };
        Ok(everybody.into_iter().zip(1..).map(followed).collect())
    }

    /// Prepares for frames that are the other way up. Everybody will be elsewhere in them.
    pub fn turn(&mut self) {
        self.floor = None;
        // No frame has this size, so the next counts as a cut.
        self.previous = Some((Duration::ZERO, 0, 0));
    }

    /// Ends every track if `frame` does not continue the previous one, as when a file repeats.
    fn start_again_after_a_cut(&mut self, frame: &Frame) {
        let previous = self
            .previous
            .replace((frame.time, frame.width, frame.height));
        let is_cut = previous.is_some_and(|(time, width, height)| {
            frame.time < time || (width, height) != (frame.width, frame.height)
        });
        if is_cut {
            self.figures.clear();
            self.backdrop.forget();
            self.search = Search::default();
            self.floor_due = Duration::ZERO;
        }
    }

    /// Reads the figures that are due. Each reading comes with its figure's index, and is `None`
    /// if that figure was not found.
    fn read_figures(
        &self,
        finder: &mut PersonFinder,
        frame: &Frame,
        sketch: &Sketch,
    ) -> Result<Vec<(usize, Option<Candidate>)>, Error> {
        let now = frame.time;
        let due: Vec<usize> = (0..self.figures.len())
            .filter(|&at| self.is_due(at, now))
            .collect();
        let look = |&at: &usize| {
            let figure = &self.figures[at];
            (figure.track.region(), figure.cover(self.others(at)))
        };
        let looks: Vec<(_, Cover)> = due.iter().map(look).collect();
        let found = finder.read_each(frame, &looks)?;
        let changes = self.backdrop.changes(sketch);
        let check = |(at, found): (usize, Option<Candidate>)| {
            let found = found.filter(|found| self.is_same_figure(at, found, &changes, now));
            (at, found)
        };
        let mut readings: Vec<_> = due.into_iter().zip(found).map(check).collect();
        self.drop_duplicates(&mut readings);
        Ok(readings)
    }

    /// The figures in sight, apart from the one `at` this index.
    fn others(&self, at: usize) -> impl Iterator<Item = &Figure> + Clone {
        let figures = self.figures.iter().enumerate();
        figures
            .filter(move |(index, figure)| *index != at && figure.is_in_sight)
            .map(|(_, figure)| figure)
    }

    /// Whether the network should look for a figure in the frame at `now`.
    fn is_due(&self, at: usize, now: Duration) -> bool {
        let figure = &self.figures[at];
        if !figure.is_in_sight {
            return figure.track.unseen_for(now) <= TRACK_GAP;
        }
        let is_new = !figure.is_present() && !figure.track.life.seems_lifeless(now);
        let may_play = self.players.is_empty() || self.is_player(figure);
        let is_in_the_way =
            figure.is_present() && self.others(at).any(|other| figure.is_close_to(other));
        is_new
            || figure.is_reported && may_play
            || is_in_the_way
            || now >= figure.looked_at + GLANCE_EVERY
    }

    fn is_player(&self, figure: &Figure) -> bool {
        figure.is_present() && self.players.contains(&figure.followed.person.id)
    }

    /// Whether what was `found` in a figure's region is that figure, and not the room or what is
    /// left of somebody who was painted out.
    fn is_same_figure(
        &self,
        at: usize,
        found: &Candidate,
        changes: &Changes,
        now: Duration,
    ) -> bool {
        let figure = &self.figures[at];
        let gap = figure.track.unseen_for(now);
        if figure.track.difference(found, changes, gap) > 1.0 {
            return false;
        }
        let people = self.others(at).filter(|other| other.is_present());
        // A track that has lost its own body must not come back on somebody else's.
        let is_taken = |other: &Figure| other.found.landmarks.is_same_body(&found.landmarks);
        if !figure.is_in_sight && people.clone().any(is_taken) {
            return false;
        }
        let others = people.map(|other| &other.silhouette);
        let is_hidden = Silhouette::of(&found.landmarks).is_mostly_behind(others);
        let may_guess = figure.is_in_sight && !is_hidden && now <= figure.clear_at + GUESSED_FOR;
        found.landmarks.is_clear() || may_guess
    }

    /// Where two tracks have come to one body, takes it from the track with the weaker claim.
    fn drop_duplicates(&self, readings: &mut [(usize, Option<Candidate>)]) {
        // The track that has jumped further is the one that has left its own body.
        let doubt = |at: usize, found: &Candidate| {
            let figure = &self.figures[at];
            let jump = figure.found.landmarks.distance_to(&found.landmarks);
            (!figure.is_present(), jump)
        };
        for later in 0..readings.len() {
            for earlier in 0..later {
                let (one_at, Some(one)) = &readings[earlier] else {
                    continue;
                };
                let (other_at, Some(other)) = &readings[later] else {
                    continue;
                };
                if one.landmarks.is_same_body(&other.landmarks) {
                    let is_earlier_weaker = doubt(*one_at, one) > doubt(*other_at, other);
                    let weaker = if is_earlier_weaker { earlier } else { later };
                    readings[weaker].1 = None;
                }
            }
        }
    }

    /// Gives each person who is present their lasting number.
    fn identify(&mut self, frame: &Frame) {
        let present = self.figures.iter().enumerate();
        let seen: Vec<Seen> = present
            .filter(|(_, figure)| figure.is_present())
            .map(|(at, figure)| Seen {
                track: figure.followed.track,
                found: &figure.found,
                is_fresh: figure.looked_at == frame.time,
                is_overlapped: self.others(at).any(|other| {
                    other.is_present() && figure.silhouette.gap_to(&other.silhouette) < 0.0
                }),
            })
            .collect();
        let identities = self.identities.identify(&seen, frame, &self.players);
        let present = self.figures.iter_mut().filter(|it| it.is_present());
        for (figure, identity) in present.zip(identities) {
            figure.followed.person.id = identity.id;
            figure.followed.is_unsure = identity.is_unsure;
        }
    }

    /// The result for this frame. If there are too many people, it has the players, and then those
    /// with the best claim to play.
    fn report(&mut self, area: PlayArea) -> TrackingResult {
        let rank = |at: usize| {
            let figure = &self.figures[at];
            let margin = if figure.is_reported {
                CLAIM_MARGIN
            } else {
                0.0
            };
            let claim = area.rank(&figure.followed.person.skeleton) - margin;
            (!self.is_player(figure), claim)
        };
        let mut chosen: Vec<usize> = (0..self.figures.len())
            .filter(|&at| self.figures[at].is_present())
            .collect();
        chosen.sort_by(|&a, &b| {
            let [a, b] = [a, b].map(rank);
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        chosen.truncate(self.most);
        let mut result = TrackingResult::default();
        for (at, figure) in self.figures.iter_mut().enumerate() {
            figure.is_reported = chosen.contains(&at);
            if figure.is_reported {
                result.people.push(figure.followed.clone());
            } else if figure.is_in_sight && !figure.is_present() {
                result.unproven.push(figure.followed.clone());
            }
        }
        result.people.sort_by_key(|followed| followed.person.id);
        result
    }

    /// Searches one part of `frame`, and starts a track on each figure that is found there.
    fn look_for_newcomers(
        &mut self,
        finder: &mut PersonFinder,
        frame: &Frame,
        sketch: &Sketch,
        area: PlayArea,
    ) -> Result<(), Error> {
        let in_sight = self.figures.iter().filter(|figure| figure.is_in_sight);
        let known: Vec<&Candidate> = in_sight.map(|figure| &figure.found).collect();
        let outlines: Vec<&Outline> = known.iter().map(|found| &found.outline).collect();
        let movements = self.backdrop.changes(sketch).movements(&outlines);
        let place = self.search.next_place(frame, &movements);
        let mut newcomers = finder.find_others(frame, place.view, place.body, &known)?;
        // Shelves and chairs pass for people who are lying down. Somebody who seems to stand on
        // their head shows that the camera is upside down, unless others are the right way up.
        let is_room_empty = !self.figures.iter().any(Figure::is_present);
        newcomers.retain(|Candidate { landmarks, .. }| {
            if landmarks.is_head_down() {
                is_room_empty
            } else {
                landmarks.is_upright() || landmarks.is_unmistakable()
            }
        });
        newcomers.truncate(self.room_for_newcomers(frame.time));
        if !newcomers.is_empty() {
            self.search.repeat(place);
        }
        for found in newcomers {
            self.start_track(found, frame, sketch, area);
        }
        Ok(())
    }

    /// Whether a player is out of sight, or there is room for more people before the players are
    /// known.
    fn is_anybody_missing(&self) -> bool {
        let figures = self.figures.iter();
        if self.players.is_empty() {
            figures.filter(|figure| figure.is_present()).count() < self.most
        } else {
            figures.filter(|figure| self.is_player(figure)).count() < self.players.len()
        }
    }

    /// How many more figures can be followed, if those that have never moved give way.
    fn room_for_newcomers(&self, now: Duration) -> usize {
        let staying = self.figures.iter();
        let staying = staying.filter(|it| it.is_in_sight && !gives_way(it, now));
        (self.most + SPARE_FIGURES).saturating_sub(staying.count())
    }

    fn start_track(&mut self, found: Candidate, frame: &Frame, sketch: &Sketch, area: PlayArea) {
        let now = frame.time;
        let in_sight = self.figures.iter().filter(|figure| figure.is_in_sight);
        if in_sight.count() >= self.most + SPARE_FIGURES
            && let Some(at) = self.figures.iter().position(|it| gives_way(it, now))
        {
            self.figures.remove(at);
        }
        let changes = self.backdrop.changes(sketch);
        let lost_here = self.figures.iter().position(|figure| {
            let gap = figure.track.unseen_for(now);
            let was_lost = !figure.is_in_sight && figure.is_believed();
            was_lost && figure.track.difference(&found, &changes, gap) <= 1.0
        });
        let life = match lost_here {
            Some(at) => self.figures.remove(at).track.life,
            None => Life::unproven(&found, &without(sketch, self.figures.iter()), now),
        };
        self.tracks_started = self.tracks_started.wrapping_add(1);
        let figure = Figure::new(self.tracks_started, found, life, frame, area);
        self.figures.push(figure);
    }

    /// Takes in how the room looks now, apart from where people are or just were.
    fn update_backdrop(&mut self, sketch: &Sketch, now: Duration) {
        let mut people = Vec::new();
        for Figure { track, found, .. } in &mut self.figures {
            let is_alive = track.life.has_moved();
            // They may have stood there for a while before they were found, or first moved.
            if is_alive && !track.is_cut_out_of_backdrop {
                self.backdrop.forget_under(&found.outline);
            }
            track.is_cut_out_of_backdrop = is_alive;
            if is_alive {
                people.push(&found.outline);
            }
        }
        self.backdrop.update(sketch, now, &people);
    }
}

/// A copy of `sketch` that says nothing of where the people among `figures` are. Their movements
/// must not pass for those of a chair beside them.
fn without<'a>(sketch: &Sketch, figures: impl Iterator<Item = &'a Figure>) -> Sketch {
    let mut room = sketch.clone();
    for person in figures.filter(|figure| figure.is_present()) {
        room.forget_where(|pixel| person.found.outline.covers(pixel));
    }
    room
}

/// Whether a figure has been watched for so long without moving that a newcomer may take its place.
fn gives_way(figure: &Figure, now: Duration) -> bool {
    !figure.track.is_believed() && figure.track.life.seems_lifeless(now)
}
