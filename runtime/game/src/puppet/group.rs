//! Several simulated children who play one game, and what a perfect tracker makes of them.

use std::time::Duration;

use body::Person;
use glam::Vec3;
use perception::Seating;

use super::spot::Spot;
use super::{Puppet, Temper};
use crate::{Game, Senses};

/// One simulated child for each player of a game, from the screen's left. A group of one is just
/// that child.
#[derive(Clone, Debug)]
pub struct PuppetGroup {
    children: Vec<Puppet>,
    /// `None` for one child, who needs no spot.
    seating: Option<Seating>,
}

/// The seeds of neighbours differ by this much, so that they do not act in step.
const SEEDS_APART: u64 = 0x9E37_79B9;

impl PuppetGroup {
    /// Children of these `tempers`. Several begin a little behind their spots, and walk on to them.
    pub fn new(tempers: &[Temper], seed: u64) -> Self {
        let players = tempers.len();
        let is_group = players > 1;
        let child = |(place, &temper): (usize, &Temper)| Puppet {
            spot: is_group.then_some(Spot { place, players }),
            ..Puppet::new(temper, seed.wrapping_add(SEEDS_APART * place as u64))
        };
        Self {
            children: tempers.iter().enumerate().map(child).collect(),
            seating: is_group.then(|| Seating::new(players)),
        }
    }

    /// Each child looks at the game and lives the next `dt`.
    pub fn step(&mut self, dt: Duration, game: &Game) {
        for child in self.children.iter_mut().take(game.player_count()) {
            child.step(dt, game);
        }
    }

    pub fn children(&self) -> &[Puppet] {
        &self.children
    }

    pub(crate) fn children_mut(&mut self) -> &mut [Puppet] {
        &mut self.children
    }

    /// Those who are in view. Each one's number is their player's.
    pub fn people(&self) -> Vec<Person> {
        self.children.iter().flat_map(Puppet::people).collect()
    }

    /// Whether the camera that sees the children has failed.
    pub fn camera_is_out(&self) -> bool {
        self.children.iter().any(Puppet::camera_is_out)
    }

    /// What the game is to be given for the last `dt`: who is in view, and who has joined where.
    pub fn senses(&mut self, dt: Duration) -> Senses {
        let senses = Senses {
            people: self.people(),
            ..Senses::default()
        };
        self.with_seats(dt, senses)
    }

    /// The same, but the player at `place` is the one person whom a camera has `seen`. That person
    /// stands in the middle of their own picture, and is moved across to the spot.
    pub(crate) fn senses_with(&mut self, dt: Duration, place: usize, mut seen: Senses) -> Senses {
        let id = place as u32 + 1;
        let mut people = self.people();
        people.retain(|person| person.id != id);
        let Some(seating) = &mut self.seating else {
            return seen;
        };
        if let Some(Person { skeleton, .. }) = seen.people.first() {
            let spot_x = Seating::spot_x(place, self.children.len());
            let distance_m = skeleton.distance_m().unwrap_or(Seating::SPOT_DISTANCE_M);
            let aside = Vec3::X * spot_x * distance_m / Seating::SPOT_DISTANCE_M;
            let skeleton = skeleton.map(|joint| joint + aside);
            people.push(Person { id, skeleton });
            if seating.place_of(id).is_none() {
                seating.give(place, id);
            }
        }
        seen.people = people;
        self.with_seats(dt, seen)
    }

    fn with_seats(&mut self, dt: Duration, mut senses: Senses) -> Senses {
        if let Some(seating) = &mut self.seating {
            senses.seats = seating.step(dt, &senses.people, &[]);
        }
        senses
    }
}
