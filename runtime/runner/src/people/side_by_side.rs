//! Recordings of one person each, played at once as if those people stood on a group's spots.

use std::time::Duration;

use anyhow::Result;
use body::{Floor, Person, Skeleton};
use game::Seating;
use glam::Vec3;

use super::feed::{Feed, FrameRequest, Supply};
use super::sighting::Sighting;
use super::tracked_feed::TrackedFeed;

/// Each person's number is one more than their place.
pub struct SideBySideFeed {
    feeds: Vec<TrackedFeed>,
    /// Who was last seen in each recording.
    latest: Vec<Option<Person>>,
}

impl SideBySideFeed {
    pub fn new(feeds: Vec<TrackedFeed>) -> Self {
        Self {
            latest: vec![None; feeds.len()],
            feeds,
        }
    }
}

impl Feed for SideBySideFeed {
    fn next(&mut self, request: &FrameRequest, _: Duration) -> Result<Supply> {
        let alone = FrameRequest {
            now: request.now,
            in_session: request.in_session,
            lite: request.lite,
            ..FrameRequest::default()
        };
        let players = self.feeds.len();
        let mut is_anything_new = false;
        for (place, feed) in self.feeds.iter_mut().enumerate() {
            feed.scan_surroundings()?;
            let people = match feed.look(&alone)? {
                None => continue,
                Some(Sighting::People { people, .. }) => people,
                Some(other) => return Ok(Supply::Sighting(other)),
            };
            self.latest[place] = people.first().map(|person| Person {
                id: place as u32 + 1,
                skeleton: moved_sideways(&person.skeleton, Seating::spot_x(place, players)),
            });
            is_anything_new = true;
        }
        if !is_anything_new {
            return Ok(Supply::Nothing);
        }
        let people = self.latest.iter().flatten().cloned().collect();
        Ok(Supply::Sighting(Sighting::of(people)))
    }
}

/// The floor goes with the body, so that the feet are as far above it as they were.
fn moved_sideways(skeleton: &Skeleton, by_m: f32) -> Skeleton {
    let mut moved = skeleton.map(|joint| joint + Vec3::X * by_m);
    moved.floor = skeleton.floor.map(|floor| Floor {
        below_m: floor.below_m - floor.up.x * by_m,
        ..floor
    });
    moved
}
