//! Everybody in a recording, followed with hindsight.
//!
//! Play takes a figure for a person only once it has moved. A file can be read to its end first, so
//! here a person is also given for the frames before that.

mod drawing;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use body::Person;
use tracking::{Followed, TrackingResult};

use crate::recording::{PeopleFinder, Recording};
use crate::viewing::{Finding, Viewing};

/// Who a recording shows at each moment. People are numbered from 1, in the order that they come.
pub struct GroupViewing {
    /// One for each moment, in order.
    pub sights: Vec<GroupSight>,
    /// How many people there are in all.
    pub count: u32,
    is_upside_down: bool,
}

/// Everybody who was seen at one moment.
pub struct GroupSight {
    pub time: Duration,
    pub people: Vec<Sighted>,
}

/// One person at one moment.
pub struct Sighted {
    pub person: Person,
    /// Their landmarks in the upright picture. A table of skeletons has none.
    pub pixels: Option<Box<[[f32; 2]; 33]>>,
    pub is_unsure: bool,
}

/// A number that was always in doubt is nobody's, unless it was given in this many frames.
const LEAST_UNSURE_FRAMES: usize = 10;

impl GroupViewing {
    /// Follows up to `most` people through `recording`. The `finder` has just made `viewing` of
    /// that recording, and so knows which way up it is.
    pub fn of(
        mut recording: Recording,
        viewing: &Viewing,
        finder: &mut PeopleFinder,
        most: usize,
    ) -> Result<Self> {
        let has_pictures = !matches!(recording, Recording::Skeletons { .. });
        let sights = if most > 1 && has_pictures {
            finder.tracker()?.start_over();
            finder.tracker()?.follow_up_to(most);
            let results = watch(&mut recording, finder);
            finder.tracker()?.follow_up_to(1);
            let mut results = results?;
            forget_glimpses(&mut results);
            with_hindsight(results, most)
        } else {
            of_one_player(viewing)
        };
        let mut group = Self {
            sights,
            count: 0,
            is_upside_down: viewing.findings.contains(&Finding::UpsideDown),
        };
        group.number_in_order();
        Ok(group)
    }

    fn number_in_order(&mut self) {
        let mut numbers = BTreeMap::new();
        for sighted in self.sights.iter_mut().flat_map(|sight| &mut sight.people) {
            let next = numbers.len() as u32 + 1;
            sighted.person.id = *numbers.entry(sighted.person.id).or_insert(next);
        }
        self.count = numbers.len() as u32;
    }
}

impl GroupSight {
    /// The person with this number, if they were seen.
    pub fn person(&self, id: u32) -> Option<&Sighted> {
        self.people.iter().find(|sighted| sighted.person.id == id)
    }
}

impl From<Followed> for Sighted {
    fn from(followed: Followed) -> Self {
        Self {
            pixels: Some(Box::new(followed.landmarks.pixels())),
            person: followed.person,
            is_unsure: followed.is_unsure,
        }
    }
}

/// The time of each moment, and what the tracker makes of it.
fn watch(
    recording: &mut Recording,
    finder: &mut PeopleFinder,
) -> Result<Vec<(Duration, TrackingResult)>> {
    let mut results = Vec::new();
    while let Some(moment) = recording.next_moment()? {
        let mut result = finder.find_player(&moment)?;
        finder.scan_surroundings(&moment)?;
        // A whole film's pictures would not fit in memory.
        result.turned = None;
        results.push((moment.time(), result));
    }
    Ok(results)
}

/// Takes away the numbers that were given for only a moment, and never with certainty. These are
/// glimpses of people who have another number, as when they are half out of the picture.
fn forget_glimpses(results: &mut [(Duration, TrackingResult)]) {
    let mut frames: BTreeMap<u32, usize> = BTreeMap::new();
    let mut real = BTreeSet::new();
    for followed in results.iter().flat_map(|(_, result)| &result.people) {
        let count = frames.entry(followed.person.id).or_default();
        *count += 1;
        if !followed.is_unsure || *count >= LEAST_UNSURE_FRAMES {
            real.insert(followed.person.id);
        }
    }
    for (_, result) in results {
        result.people.retain(|it| real.contains(&it.person.id));
    }
}

/// The people in `results`, and also each unproven figure whose track later proved to be a person's.
fn with_hindsight(results: Vec<(Duration, TrackingResult)>, most: usize) -> Vec<GroupSight> {
    let mut first_on_track = BTreeMap::new();
    for followed in results.iter().flat_map(|(_, result)| &result.people) {
        first_on_track
            .entry(followed.track)
            .or_insert(followed.person.id);
    }
    let sight = |(time, result): (Duration, TrackingResult)| {
        let people = result.people.into_iter().map(Sighted::from).collect();
        let mut sight = GroupSight { time, people };
        for mut figure in result.unproven {
            if let Some(&id) = first_on_track.get(&figure.track)
                && sight.person(id).is_none()
                && sight.people.len() < most
            {
                figure.person.id = id;
                sight.people.push(figure.into());
            }
        }
        sight
    };
    results.into_iter().map(sight).collect()
}

fn of_one_player(viewing: &Viewing) -> Vec<GroupSight> {
    let sights = viewing.sights.iter().map(|sight| {
        let sighted = sight.player.clone().map(|person| Sighted {
            person,
            pixels: sight.pixels.clone(),
            is_unsure: false,
        });
        GroupSight {
            time: sight.time,
            people: sighted.into_iter().collect(),
        }
    });
    sights.collect()
}
