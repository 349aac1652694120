//! Decides which person in view is each player of a group.
//!
//! A place goes to whoever stands on its spot for a moment, and is then theirs wherever they go.

mod spots;
#[cfg(test)]
mod tests;
mod wait;

use std::time::Duration;

use body::Person;

use self::spots::Standing;
use self::wait::{Claim, Wait};
use crate::senses::{Seat, Senses};

/// The places of one group, from the screen's left, and who has each.
#[derive(Clone, Debug)]
pub struct Seating {
    places: Vec<Place>,
    /// Everybody who was in view in the last step, from the screen's left.
    in_view: Vec<Standing>,
    /// Those of them who may have been mixed up.
    unsure: Vec<u32>,
    /// The people cannot see the spots, as in a film.
    is_at_once: bool,
    /// For how long anybody has been in view.
    watched_for: Duration,
    /// Play has begun, so a player who goes away keeps their place.
    is_held: bool,
    /// The two players who were last in line with the camera, or close together.
    last_to_meet: Option<[u32; 2]>,
    /// The two people who were last swapped, and how long ago.
    last_swap: Option<([u32; 2], Duration)>,
    /// See [`Seating::take_settled`].
    settled: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
struct Place {
    person: Option<u32>,
    is_for_adult: bool,
    /// Play has begun without this player.
    is_late: bool,
    unseen_for: Duration,
    unsure_for: Duration,
    /// Who has been seen off the spot since the player was called back to it.
    seen_off_spot: Vec<u32>,
    wait: Wait,
}

/// How long a child stands on a spot to make it theirs.
const ON_SPOT: Duration = Duration::from_millis(800);
/// The wait is longer for somebody who is only in the right order, as a child in a wheelchair may
/// be, and for an adult on a child's spot, who may only be getting the room ready.
const IN_DOUBT: Duration = Duration::from_secs(3);
/// Before play begins, a spot is free again once its player has been out of view for this long.
const GIVING_UP: Duration = Duration::from_secs(3);
/// A player is called back to their spot once it has been unsure for this long who they are.
const CALLING_BACK: Duration = Duration::from_secs(3);
/// Somebody who was on the spot before that call may not have heeded it. They have this long to
/// move, and the therapist has this long to swap them.
const ALREADY_THERE: Duration = Duration::from_secs(10);
/// Two players have met if their directions are this close, in metres at the spots.
const MEETING_M: f32 = 0.4;
/// A second swap within this time undoes the first.
const UNDOING: Duration = Duration::from_secs(5);

impl Seating {
    /// How far from the camera [`Seating::spot_x`] gives the spots, in metres.
    pub const SPOT_DISTANCE_M: f32 = spots::DISTANCE_M;

    /// A group in which nobody has joined yet.
    pub fn new(players: usize) -> Self {
        Self {
            places: vec![Place::default(); players],
            in_view: Vec::new(),
            unsure: Vec::new(),
            is_at_once: false,
            watched_for: Duration::ZERO,
            is_held: false,
            last_to_meet: None,
            last_swap: None,
            settled: Vec::new(),
        }
    }

    /// The camera's X of the spot at `place`, in metres. The screen is a mirror, so the first spot
    /// has the greatest.
    pub fn spot_x(place: usize, players: usize) -> f32 {
        spots::x_of(place, players)
    }

    /// Has people seated from left to right as soon as enough are in view. This is for a film.
    pub fn seat_at_once(&mut self) {
        self.is_at_once = true;
    }

    /// Says whether the player at `place` is an adult, who is then not taken for a helper.
    pub fn expect_adult(&mut self, place: usize, is_adult: bool) {
        if let Some(place) = self.places.get_mut(place) {
            place.is_for_adult = is_adult;
        }
    }

    /// Says that play has begun, even though some have not joined.
    pub fn hold(&mut self) {
        self.is_held = true;
    }

    /// Says that play has begun without the player at `place`. An adult who then stands on a
    /// child's spot is taken for a helper.
    pub fn expect_latecomer(&mut self, place: usize) {
        if let Some(place) = self.places.get_mut(place) {
            place.is_late = true;
        }
    }

    /// Takes in the last `dt`. `people` are not mirrored, and `unsure` has the numbers of those who
    /// may have been mixed up.
    pub fn step(&mut self, dt: Duration, people: &[Person], unsure: &[u32]) -> Vec<Seat> {
        self.in_view = people.iter().filter_map(Standing::of).collect();
        self.in_view.sort_by(|a, b| b.x.total_cmp(&a.x));
        self.unsure = unsure.to_vec();
        self.pass_time(dt);
        for place in 0..self.places.len() {
            let claim = self.claim_to(place);
            if let Some(person) = self.places[place].wait.advance(dt, claim) {
                self.give(place, person);
            }
        }
        if self.is_at_once {
            self.seat_in_order();
        }
        self.is_held |= self.free_places().is_empty();
        if let Some((pair, apart_m)) = self.nearest_players()
            && apart_m < MEETING_M
        {
            self.last_to_meet = Some(pair);
        }
        self.seats()
    }

    /// Who has each place, as of the last step.
    pub fn seats(&self) -> Vec<Seat> {
        let seat = |place: &Place| {
            let is_wanted = place.person.is_none() || place.is_called_back();
            Seat {
                person: place.person,
                is_unsure: self.is_unsure_of(place),
                // Twentieths are enough to draw, and a recording stores every change.
                spot_progress: is_wanted.then(|| (place.wait.progress * 20.0).floor() / 20.0),
            }
        };
        self.places.iter().map(seat).collect()
    }

    /// Gives `place` to `person`. If they had another, whoever had this one gets that.
    pub fn give(&mut self, place: usize, person: u32) {
        let Some(before) = self.places.get(place).map(|place| place.person) else {
            return;
        };
        if let Some(other) = self.place_of(person) {
            self.places[other].person = before;
        }
        self.places[place] = Place {
            person: Some(person),
            is_for_adult: self.places[place].is_for_adult,
            ..Place::default()
        };
        self.settle(person);
    }

    /// Exchanges the people in two places, on the therapist's word.
    pub fn swap(&mut self, one: usize, other: usize) {
        let person = |place: usize| self.places.get(place).and_then(|place| place.person);
        let moves = [(other, person(one)), (one, person(other))];
        for (place, person) in moves {
            if let Some(person) = person {
                self.give(place, person);
            }
        }
    }

    /// Exchanges the two people who are the most likely to have been mixed up. This is the
    /// therapist's key.
    pub fn swap_likeliest(&mut self) {
        let Some(pair) = self.likeliest_pair() else {
            // Fewer than two have joined, so the one who has moves along.
            if let Some(place) = self.places.iter().position(|it| it.person.is_some()) {
                self.swap(place, (place + 1) % self.places.len());
            }
            return;
        };
        let places = pair.map(|person| self.place_of(person));
        for (place, person) in places.into_iter().rev().zip(pair) {
            match place {
                Some(place) => self.give(place, person),
                None => self.settle(person),
            }
        }
        self.last_swap = Some((pair, Duration::ZERO));
    }

    /// The people for whom a spot or the therapist has vouched since the last call. The tracker
    /// must be told, so that it stops doubting them.
    pub fn take_settled(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.settled)
    }

    /// The numbers of those who have joined, once they can no longer lose their places.
    pub fn players_for_good(&self) -> Vec<u32> {
        let players = self.places.iter().filter_map(|place| place.person);
        players.filter(|_| self.is_held).collect()
    }

    /// The place of the person with this number, if they are a player.
    pub fn place_of(&self, person: u32) -> Option<usize> {
        self.places
            .iter()
            .position(|place| place.person == Some(person))
    }

    fn settle(&mut self, person: u32) {
        if !self.settled.contains(&person) {
            self.settled.push(person);
        }
    }

    fn is_unsure_of(&self, place: &Place) -> bool {
        place
            .person
            .is_some_and(|person| self.unsure.contains(&person))
    }

    fn standing_at(&self, place: &Place) -> Option<Standing> {
        let mut in_view = self.in_view.iter().copied();
        in_view.find(|standing| Some(standing.person) == place.person)
    }

    fn free_places(&self) -> Vec<usize> {
        let places = 0..self.places.len();
        places
            .filter(|&place| self.places[place].person.is_none())
            .collect()
    }

    fn pass_time(&mut self, dt: Duration) {
        if !self.in_view.is_empty() {
            self.watched_for += dt;
        }
        self.last_swap = self
            .last_swap
            .map(|(pair, ago)| (pair, ago + dt))
            .filter(|(_, ago)| *ago < UNDOING);
        let players = self.places.len();
        for at in 0..players {
            let is_seen = self.standing_at(&self.places[at]).is_some();
            let is_unsure = self.is_unsure_of(&self.places[at]);
            let place = &mut self.places[at];
            place.unseen_for += dt;
            if is_seen {
                place.unseen_for = Duration::ZERO;
            }
            if is_unsure {
                place.unsure_for += dt;
            } else if is_seen || place.unseen_for >= GIVING_UP {
                place.unsure_for = Duration::ZERO;
                place.seen_off_spot.clear();
            }
            if place.unseen_for >= GIVING_UP && !self.is_held {
                place.person = None;
            }
            for standing in &self.in_view {
                let is_news = !place.seen_off_spot.contains(&standing.person);
                if place.is_called_back() && is_news && !standing.is_on_spot(at, players) {
                    place.seen_off_spot.push(standing.person);
                }
            }
        }
    }

    fn claim_to(&self, place: usize) -> Option<Claim> {
        if self.places[place].is_called_back() {
            return self.claim_to_return(place);
        }
        // A film is given a while to show everybody, so that they can be seated in order.
        let is_too_soon = self.is_at_once && self.watched_for < IN_DOUBT;
        if self.places[place].person.is_some() || is_too_soon {
            return None;
        }
        self.claim_on_spot(place)
            .or_else(|| self.claim_by_order(place))
    }

    /// Those in view who are not players, and are not just standing by, from the screen's left.
    fn newcomers(&self, may_be_adults: bool) -> Vec<Standing> {
        let is_a_player_in_doubt = self.places.iter().any(|place| self.is_unsure_of(place));
        let may_join = |standing: &&Standing| {
            let may_be_a_player = is_a_player_in_doubt && self.unsure.contains(&standing.person);
            let is_helping = self.in_view.iter().any(|it| standing.stands_over(it));
            self.place_of(standing.person).is_none()
                && !may_be_a_player
                && !standing.is_too_far()
                && (may_be_adults || !is_helping)
        };
        self.in_view.iter().filter(may_join).copied().collect()
    }

    /// Of several on one spot, it is for the one whose size suits it, and then for the nearest.
    fn claim_on_spot(&self, place: usize) -> Option<Claim> {
        let players = self.places.len();
        let is_for_adult = self.places[place].is_for_adult;
        let is_unsuited = |standing: &Standing| standing.is_adult_sized() != is_for_adult;
        let off_m = |standing: &Standing| standing.off_spot_m(place, players);
        let standing = self
            .newcomers(is_for_adult)
            .into_iter()
            .filter(|standing| standing.is_on_spot(place, players))
            .min_by(|a, b| {
                let by_size = is_unsuited(a).cmp(&is_unsuited(b));
                by_size.then(off_m(a).total_cmp(&off_m(b)))
            })?;
        let is_out_of_order = self
            .claim_by_order(place)
            .is_some_and(|claim| claim.standing.person != standing.person);
        let is_doubtful = standing.is_adult_sized() && !is_for_adult;
        if is_out_of_order || (is_doubtful && self.places[place].is_late) {
            return None;
        }
        let needs = if is_doubtful { IN_DOUBT } else { ON_SPOT };
        Some(Claim { standing, needs })
    }

    /// When there are just as many newcomers as free places, they need only be in the right order.
    /// Once play has begun, a newcomer is more likely to be a visitor, and must stand on the spot.
    fn claim_by_order(&self, place: usize) -> Option<Claim> {
        let free = self.free_places();
        let awaits_adult = free.iter().any(|&free| self.places[free].is_for_adult);
        let mut newcomers = self.newcomers(awaits_adult);
        newcomers.retain(|standing| awaits_adult || !standing.is_adult_sized());
        if self.is_held || newcomers.len() != free.len() {
            return None;
        }
        let standing = newcomers[free.iter().position(|&free| free == place)?];
        if standing.is_adult_sized() && !self.places[place].is_for_adult {
            return None;
        }
        Some(Claim {
            standing,
            needs: IN_DOUBT,
        })
    }

    /// The claim of somebody who may be this player, and is alone on the spot of those who may.
    fn claim_to_return(&self, place: usize) -> Option<Claim> {
        let is_helping = |standing: &Standing| {
            let is_a_player = self.place_of(standing.person).is_some();
            standing.is_adult_sized() && !is_a_player && !self.places[place].is_for_adult
        };
        let mut on_spot = self.in_view.iter().filter(|standing| {
            self.unsure.contains(&standing.person)
                && standing.is_on_spot(place, self.places.len())
                && !is_helping(standing)
        });
        let (Some(&standing), None) = (on_spot.next(), on_spot.next()) else {
            return None;
        };
        let place = &self.places[place];
        let needs = if place.seen_off_spot.contains(&standing.person) {
            ON_SPOT
        } else if place.person == Some(standing.person) {
            ALREADY_THERE
        } else {
            return None;
        };
        Some(Claim { standing, needs })
    }

    fn seat_in_order(&mut self) {
        let free = self.free_places();
        let mut newcomers = self.newcomers(false);
        if newcomers.len() < free.len() {
            newcomers = self.in_view.clone();
            newcomers.retain(|standing| self.place_of(standing.person).is_none());
        }
        if newcomers.len() >= free.len() {
            for (place, standing) in free.into_iter().zip(newcomers) {
                self.give(place, standing.person);
            }
        }
    }

    /// Two people, of whom at least one is a player.
    fn likeliest_pair(&self) -> Option<[u32; 2]> {
        let just_swapped = self.last_swap.map(|(pair, _)| pair);
        let players = self.places.iter().filter_map(|place| place.person);
        let is_seated = |pair: &[u32; 2]| pair.iter().all(|&it| self.place_of(it).is_some());
        just_swapped
            .or_else(|| self.unsure_pair())
            .or_else(|| self.absentee_and_stand_in())
            .or(self.last_to_meet.filter(is_seated))
            .or_else(|| self.nearest_players().map(|(pair, _)| pair))
            .or_else(|| first_two(players))
    }

    /// Two who are unsure, with players before anybody else.
    fn unsure_pair(&self) -> Option<[u32; 2]> {
        let mut unsure = self.unsure.clone();
        unsure.sort_by_key(|&person| self.place_of(person).unwrap_or(usize::MAX));
        first_two(unsure.into_iter()).filter(|&[first, _]| self.place_of(first).is_some())
    }

    /// A player who is not on their spot, and somebody on it who is no player. That is how a child
    /// who has come back in other clothes looks.
    fn absentee_and_stand_in(&self) -> Option<[u32; 2]> {
        let players = self.places.len();
        self.places.iter().enumerate().find_map(|(at, place)| {
            let is_there = |standing: &Standing| standing.is_on_spot(at, players);
            if self.standing_at(place).as_ref().is_some_and(is_there) {
                return None;
            }
            let newcomers = self.newcomers(place.is_for_adult);
            let stand_in = newcomers.into_iter().find(is_there)?;
            Some([place.person?, stand_in.person])
        })
    }

    /// The two players in view whose directions are the closest, and how far apart those are.
    fn nearest_players(&self) -> Option<([u32; 2], f32)> {
        let mut players = self.in_view.clone();
        players.retain(|standing| self.place_of(standing.person).is_some());
        players
            .windows(2)
            .map(|pair| ([pair[0].person, pair[1].person], pair[0].x - pair[1].x))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// While a spot is free: where each person who is no player stands along the row, which is 0 on the
/// first spot, and 1.5 between the second and third.
pub fn newcomers_along_row(senses: &Senses) -> Vec<f32> {
    let has_seat = |person: Option<u32>| senses.seats.iter().any(|seat| seat.person == person);
    if !has_seat(None) {
        return Vec::new();
    }
    let in_view = senses.people.iter().filter_map(Standing::of);
    in_view
        .filter(|standing| !has_seat(Some(standing.person)) && !standing.is_too_far())
        .map(|standing| standing.along_row(senses.seats.len()))
        .collect()
}

impl Place {
    fn is_called_back(&self) -> bool {
        self.unsure_for >= CALLING_BACK
    }
}

fn first_two(mut people: impl Iterator<Item = u32>) -> Option<[u32; 2]> {
    Some([people.next()?, people.next()?])
}
