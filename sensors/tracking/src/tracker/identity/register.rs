//! Weighs the evidence for who is on each track, and says so when it is not enough.

use std::time::Duration;

use body::smoothing_factor;

use super::{
    assignment::{self, Choice, Costs},
    known::Known,
    looks::Looks,
    place::{ANYWHERE, Place},
};

/// Everybody who is known, and who is thought to be on each track.
#[derive(Default)]
pub struct Register {
    now: Duration,
    known: Vec<Known>,
    beliefs: Vec<Belief>,
    numbers_given: u32,
}

/// What one frame shows on one track.
#[derive(Clone, Copy, Debug)]
pub struct Observation {
    pub track: u32,
    /// `None` if the track was not read in this frame.
    pub looks: Option<Looks>,
    pub place: Place,
    pub is_overlapped: bool,
    pub is_at_edge: bool,
}

/// Who is on a track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Identity {
    pub id: u32,
    /// The number is only a guess, or the skeleton may have parts of two people.
    pub is_unsure: bool,
}

/// What is thought of one track.
#[derive(Clone, Copy)]
struct Belief {
    latest: Observation,
    seen_at: Duration,
    /// Where the track began.
    entry: Place,
    /// The looks over the last few frames.
    looks: Looks,
    id: Option<u32>,
    /// The number that it has whenever it is taken for a stranger.
    id_as_stranger: Option<u32>,
    /// Since when the evidence for `id` has been enough.
    convincing_since: Option<Duration>,
    is_decided: bool,
}

/// The evidence is enough if any other explanation costs this much more.
const CONVINCING: f32 = 3.5;
/// It must have been enough for this long, so that one lucky frame decides nothing.
const DECIDING: Duration = Duration::from_millis(190);
/// Somebody who has been out of sight for the first of these times needs the second, so that they
/// are seen whole. So does a stranger while anybody is missing.
const AWAY: Duration = Duration::from_secs(2);
const RECOGNISING: Duration = Duration::from_millis(700);
/// The costs of coming in somewhere other than where one went out, for a player and for anybody
/// else. A player is expected back, so it only leaves them in doubt.
const PLAYER_BY_OTHER_DOOR: f32 = 4.0;
const VISITOR_BY_OTHER_DOOR: f32 = 12.0;
/// The cost of a stranger's looks if several people here have them, as with a school's uniform.
const UNIFORM_LOOKS: f32 = 2.5;
/// The cost of a track's having slid to somebody else, although nobody was near enough for that.
const SLIDING: f32 = 8.0;
/// The cost of changing a guess, which keeps it from flickering.
const CHANGE_OF_MIND: f32 = 0.2;
/// Looks fit a person at less than the first cost, and plainly do not at more than the second.
const FITTING: f32 = 2.5;
const MISFITTING: f32 = 6.0;
/// Looks that change by this much in one frame are of another body, and are not averaged.
const OTHER_BODY: f32 = 12.5;
const LOOKS_SMOOTHING_S: f32 = 0.15;
/// Somebody who has just gone from sight may be hidden where they were for this long.
const LURKING: Duration = Duration::from_secs(1);
/// A hug may hide somebody for this long.
const HIDING: Duration = Duration::from_secs(10);
/// A track that has not been seen for this long has ended.
const TRACK_GAP: Duration = Duration::from_secs(1);
/// Somebody who is no player is forgotten after this long, or sooner if there are too many.
const FORGETTING: Duration = Duration::from_secs(120);
const MOST_KNOWN: usize = 10;

impl Register {
    /// Says who is on each track, `dt` after the last time. The `players` are never forgotten.
    pub fn identify(
        &mut self,
        dt: Duration,
        observations: &[Observation],
        players: &[u32],
    ) -> Vec<Identity> {
        self.now += dt;
        self.forget(players);
        let mut in_view: Vec<Belief> = observations.iter().map(|it| self.take_in(it)).collect();
        self.doubt_misfits(&mut in_view);
        let costs: Vec<Costs> = in_view
            .iter()
            .map(|it| self.costs(it, &in_view, players))
            .collect();
        for (belief, choice) in in_view.iter_mut().zip(assignment::choose(&costs)) {
            self.adopt(belief, choice);
        }
        let conclude = |belief| self.conclude(belief, &in_view, dt);
        let identities = in_view.iter().map(conclude).collect();
        // A track that is out of sight has lost its claim to a number that another now has.
        self.beliefs
            .retain(|unseen| in_view.iter().all(|belief| belief.id != unseen.id));
        self.beliefs.extend(in_view);
        identities
    }

    /// Makes certain the guess that the people in view with these numbers are who they seem to be.
    pub fn settle(&mut self, ids: &[u32]) {
        for belief in &mut self.beliefs {
            let Some(id) = belief.id.filter(|id| ids.contains(id)) else {
                continue;
            };
            belief.is_decided = true;
            belief.convincing_since = Some(Duration::ZERO);
            belief.id_as_stranger = None;
            let place = belief.latest.place;
            let as_seen = Known::new(id, belief.looks, place, belief.seen_at);
            let Some(known) = self.known.iter_mut().find(|known| known.id == id) else {
                self.known.push(as_seen);
                continue;
            };
            known.course = None;
            known.move_to(place, belief.seen_at);
            if !belief.latest.is_overlapped && known.usual_looks_cost(&belief.looks) > FITTING {
                *known = as_seen;
            }
        }
    }

    fn forget(&mut self, players: &[u32]) {
        let now = self.now;
        self.beliefs
            .retain(|belief| now - belief.seen_at <= TRACK_GAP);
        for known in &mut self.known {
            known.is_away |= now - known.seen_at > AWAY;
        }
        let is_player = |known: &Known| players.contains(&known.id);
        self.known
            .retain(|known| is_player(known) || now - known.seen_at <= FORGETTING);
        if self.known.len() > MOST_KNOWN {
            self.known
                .sort_by_key(|known| (!is_player(known), now - known.seen_at));
            self.known.truncate(MOST_KNOWN);
        }
    }

    /// Takes out the belief about the observed track, brought up to date.
    fn take_in(&mut self, observation: &Observation) -> Belief {
        let is_same = |belief: &Belief| belief.latest.track == observation.track;
        let Some(index) = self.beliefs.iter().position(is_same) else {
            return Belief {
                latest: *observation,
                entry: observation.place,
                seen_at: self.now,
                looks: observation.looks.unwrap_or_default(),
                id: None,
                id_as_stranger: None,
                convincing_since: None,
                is_decided: false,
            };
        };
        let mut belief = self.beliefs.remove(index);
        if let Some(seen) = observation.looks {
            let mut share = smoothing_factor(self.now - belief.seen_at, LOOKS_SMOOTHING_S);
            if belief.looks.cost(&seen) > OTHER_BODY {
                share = 1.0;
            }
            belief.looks.learn(&seen, share);
            belief.looks = Looks {
                shirt: seen.shirt.and(belief.looks.shirt),
                trousers: seen.trousers.and(belief.looks.trousers),
                size: seen.size.and(belief.looks.size),
            };
        }
        belief.latest = *observation;
        belief.seen_at = self.now;
        belief
    }

    fn known_as(&self, belief: &Belief) -> Option<&Known> {
        self.known.iter().find(|it| Some(it.id) == belief.id)
    }

    /// Reopens the question for somebody who plainly does not look like the person that they are
    /// taken for, if they look like another or another looks like that person.
    fn doubt_misfits(&mut self, in_view: &mut [Belief]) {
        let fits = |belief: &Belief, known: &Known| {
            belief.looks.shirt.is_some() && known.usual_looks_cost(&belief.looks) < FITTING
        };
        let is_explained =
            |belief: &Belief| self.known_as(belief).is_some_and(|it| fits(belief, it));
        let is_accounted_for = |known: &Known| {
            in_view
                .iter()
                .any(|it| it.id == Some(known.id) && fits(it, known))
        };
        let is_mistaken = |belief: &&Belief| {
            let Some(own) = self.known_as(belief) else {
                return false;
            };
            if belief.latest.is_overlapped || own.usual_looks_cost(&belief.looks) <= MISFITTING {
                return false;
            }
            let in_room = self.known.iter().filter(|known| !known.is_away);
            let mut others = in_room.filter(|known| !is_accounted_for(known));
            let mut rivals = in_view.iter().filter(|rival| !is_explained(rival));
            others.any(|other| fits(belief, other)) || rivals.any(|rival| fits(rival, own))
        };
        let mistaken: Vec<_> = in_view.iter().filter(is_mistaken).map(|it| it.id).collect();
        for belief in in_view.iter_mut().filter(|it| mistaken.contains(&it.id)) {
            belief.is_decided = false;
            belief.convincing_since = None;
        }
        for known in &mut self.known {
            if mistaken.contains(&Some(known.id)) {
                known.disown();
            }
        }
    }

    fn costs(&self, belief: &Belief, in_view: &[Belief], players: &[u32]) -> Costs {
        let change = if self.is_unbroken(belief, in_view) {
            SLIDING
        } else {
            CHANGE_OF_MIND
        };
        let cost_of = |known: &Known| {
            let mut cost = known.cost(&belief.looks, &belief.latest.place, self.now);
            if belief.id != Some(known.id) {
                cost += change;
            }
            if known
                .left_by()
                .is_some_and(|exit| !belief.entry.is_near_exit(&exit))
            {
                let is_player = players.contains(&known.id);
                cost += if is_player {
                    PLAYER_BY_OTHER_DOOR
                } else {
                    VISITOR_BY_OTHER_DOOR
                };
            }
            cost
        };
        let alike = || {
            let known = self.known.iter();
            known.filter(|known| known.looks_cost(&belief.looks) < FITTING)
        };
        // Somebody who comes in, in the clothes that two others wear, may as well be a third.
        let has_left = |known: &Known| known.left_by().is_some();
        let may_be_in_uniform = alike().count() >= 2 && alike().any(has_left);
        let looks = if may_be_in_uniform {
            UNIFORM_LOOKS
        } else {
            Looks::STRANGERS
        };
        Costs {
            known: self.known.iter().map(cost_of).collect(),
            stranger: ANYWHERE + looks + change,
        }
    }

    /// Whether the track has simply gone on following the person who was known to be on it.
    fn is_unbroken(&self, belief: &Belief, in_view: &[Belief]) -> bool {
        let Some(own) = self.known_as(belief).filter(|_| belief.is_decided) else {
            return false;
        };
        let place = &belief.latest.place;
        own.course.is_some_and(|it| it.leads_to(place, self.now))
            && !self
                .others(belief, in_view)
                .iter()
                .any(|it| it.may_touch(place))
    }

    /// Where everybody else is, with those who have only just gone from sight. A track that is going
    /// behind another takes on that one's depth, so a place that was certain lately is preferred.
    fn others(&self, belief: &Belief, in_view: &[Belief]) -> Vec<Place> {
        let lately = |known: &Known| known.course?.place_within(LURKING, self.now);
        let mut places = Vec::new();
        for other in in_view {
            if other.latest.track != belief.latest.track {
                let certain = self.known_as(other).and_then(lately);
                places.push(certain.unwrap_or(other.latest.place));
            }
        }
        for known in &self.known {
            let is_in_view = in_view.iter().any(|it| it.id == Some(known.id));
            if !is_in_view && self.now - known.seen_at <= LURKING {
                places.push(lately(known).unwrap_or(known.last_place));
            }
        }
        places
    }

    /// Whether somebody has lately gone from sight at `place`. A stranger there may only be that
    /// person, mixed with whoever hides them.
    fn may_hide_somebody(&self, place: &Place, in_view: &[Belief]) -> bool {
        self.known.iter().any(|known| {
            let is_in_view = in_view.iter().any(|it| it.id == Some(known.id));
            !is_in_view && self.now - known.seen_at <= HIDING && known.last_place.is_beside(place)
        })
    }

    fn adopt(&mut self, belief: &mut Belief, choice: Choice) {
        let is_known = |id: &u32| self.known.iter().any(|known| known.id == *id);
        belief.id_as_stranger.take_if(|id| is_known(id));
        let id = match choice.known {
            Some(index) => self.known[index].id,
            None => {
                let entry = belief.entry;
                *belief
                    .id_as_stranger
                    .get_or_insert_with(|| self.number_for_stranger(&entry))
            }
        };
        let since = belief.convincing_since.filter(|_| belief.id == Some(id));
        belief.id = Some(id);
        belief.convincing_since = (choice.margin >= CONVINCING).then(|| since.unwrap_or(self.now));
        let is_arriving = match choice.known {
            Some(index) => self.known[index].is_away,
            None => self.known.iter().any(|it| self.now - it.seen_at > DECIDING),
        };
        let needed = if is_arriving { RECOGNISING } else { DECIDING };
        belief.is_decided = belief
            .convincing_since
            .is_some_and(|since| self.now - since >= needed);
    }

    /// A new number, unless a stranger's track has just ended at `entry` before they could be learnt.
    fn number_for_stranger(&mut self, entry: &Place) -> u32 {
        let was_here =
            |ended: &Belief| self.known_as(ended).is_none() && ended.latest.place.is_beside(entry);
        if let Some(index) = self.beliefs.iter().position(was_here)
            && let Some(id) = self.beliefs.remove(index).id
        {
            return id;
        }
        self.numbers_given += 1;
        self.numbers_given
    }

    /// Says who is on a track, and learns from it what it is safe to.
    fn conclude(&mut self, belief: &Belief, in_view: &[Belief], dt: Duration) -> Identity {
        let Observation { place, .. } = belief.latest;
        let now = self.now;
        let id = belief.id.unwrap_or_default();
        let mut near = self.others(belief, in_view);
        near.retain(|other| other.is_beside(&place));
        let is_in_front = near.iter().all(|other| place.is_in_front_of(other));
        let is_covered = belief.latest.is_overlapped && !is_in_front;
        let Some(known) = self.known.iter_mut().find(|known| known.id == id) else {
            let is_sure = belief.is_decided && !is_covered;
            if is_sure && !self.may_hide_somebody(&place, in_view) {
                self.known.push(Known::new(id, belief.looks, place, now));
            }
            return Identity {
                id,
                is_unsure: !is_sure,
            };
        };
        known.last_place = place;
        known.seen_at = now;
        if !known.is_away {
            known.exit = belief.latest.is_at_edge.then_some(place);
        }
        let is_misfit = known.looks_cost(&belief.looks) > MISFITTING;
        if belief.is_decided && !is_covered && belief.latest.looks.is_some() {
            known.move_to(place, now);
            if near.is_empty() || (is_in_front && !is_misfit) {
                known.learn(&belief.looks, dt);
            }
        }
        let is_mixed = is_covered || (is_misfit && !near.is_empty());
        Identity {
            id,
            is_unsure: !belief.is_decided || is_mixed,
        }
    }
}
