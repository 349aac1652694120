//! The seats of the group that is playing, kept from one of its games to the next.

use std::time::Duration;

use game::{Action, Game, Input, Seating, Senses};

use super::feed::GroupRequest;
use super::name::SourceName;
use super::sighting::Picture;

pub struct Group {
    seating: Seating,
    pub players: usize,
    /// The tracker has not yet been told of this group.
    is_new: bool,
}

impl Group {
    /// People in recordings cannot see the spots, and so do not have to stand on them.
    pub fn new(players: usize, source: &SourceName) -> Self {
        let mut seating = Seating::new(players);
        match source {
            SourceName::Recording(_) => seating.seat_at_once(),
            SourceName::Several(_) if !source.is_simulated() => {
                (0..players).for_each(|place| seating.give(place, place as u32 + 1));
            }
            _ => {}
        }
        Self {
            seating,
            players,
            is_new: true,
        }
    }

    /// What the tracker must be told for the next frame.
    pub fn request(&mut self) -> GroupRequest {
        GroupRequest {
            players: self.players,
            seated: self.seating.players_for_good(),
            settled: self.seating.take_settled(),
            is_new: std::mem::take(&mut self.is_new),
        }
    }

    /// Fills in the seats of `senses`, whose people were found in `picture`.
    pub fn seat(
        &mut self,
        dt: Duration,
        senses: &mut Senses,
        picture: Option<&Picture>,
        game: &Game,
    ) {
        for place in 0..self.players {
            self.seating.expect_adult(place, game.is_partner(place));
        }
        let has_anybody_joined = self.seating.seats().iter().any(|it| it.person.is_some());
        if has_anybody_joined && !game.is_joining() {
            self.seating.hold();
            for place in (0..self.players).filter(|&place| !game.has_joined(place)) {
                self.seating.expect_latecomer(place);
            }
        }
        for input in &senses.inputs {
            if *input == Input::Therapist(Action::Swap) {
                self.seating.swap_likeliest();
            }
        }
        let (unsure, outside): (&[u32], &[u32]) = match picture {
            Some(picture) => (&picture.unsure, &picture.outside),
            None => (&[], &[]),
        };
        // Nobody joins from outside the play zone, but a player may go there.
        senses.people.retain(|person| {
            !outside.contains(&person.id) || self.seating.place_of(person.id).is_some()
        });
        senses.seats = self.seating.step(dt, &senses.people, unsure);
    }
}
