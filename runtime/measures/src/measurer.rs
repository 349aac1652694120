//! Measures the player of one session or one file, whoever else comes into view.

use std::time::Duration;

use body::{Limb, Person, Sensing, Skeleton};

use crate::Measures;
use crate::follower::Follower;
use crate::peaks::Peaks;

/// Takes in the camera's frames one at a time, in constant memory.
///
/// Play comes in stretches, such as a trial and the praise after it. A stretch in which an adult
/// helped counts for nothing.
#[derive(Clone, Debug)]
pub struct Measurer {
    left_out: Vec<Limb>,
    /// The tracker's number for the person who is being followed, and their body.
    followed: Option<(u32, Follower)>,
    stretch: Stretch,
    /// Everybody who has been followed, with their measures from earlier stretches.
    people: Vec<Measured>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Stretch {
    /// The numbers of its first and last trials.
    trials: Option<[u32; 2]>,
    was_helped: bool,
}

#[derive(Clone, Debug)]
struct Measured {
    id: u32,
    trunk_m: Option<f32>,
    measures: Measures,
}

/// A child who goes away for long comes back with a new number. They are known again by a trunk
/// whose length is within this share of their own.
const SAME_SIZE: f32 = 0.12;
/// Beyond this many people, whoever was seen least is forgotten.
const MOST_PEOPLE: usize = 8;

impl Measurer {
    /// A measurer that gives nothing for the limbs that are `left_out`.
    pub fn new(left_out: &[Limb]) -> Self {
        Self {
            left_out: left_out.into(),
            followed: None,
            stretch: Stretch::default(),
            people: Vec::new(),
        }
    }

    /// The measures of a lone picture.
    pub fn still(skeleton: &Skeleton, left_out: &[Limb]) -> Measures {
        let mut follower = Follower::new(skeleton.sensing, left_out);
        follower.see_still(skeleton);
        follower.take_measures()
    }

    /// Takes in the frame that the camera took at `time`, and the player if they are in it.
    pub fn see(&mut self, time: Duration, player: Option<&Person>) {
        if let Some(player) = player
            && self.must_start_afresh(player)
        {
            self.file_stretch();
            let follower = Follower::new(player.skeleton.sensing, &self.left_out);
            self.followed = Some((player.id, follower));
        }
        if let Some((_, follower)) = &mut self.followed {
            // A depth camera falls back on guessing in a frame where it has too few readings.
            let skeleton = player.map(|player| &player.skeleton);
            let skeleton = skeleton.filter(|skeleton| skeleton.sensing == follower.sensing);
            follower.see(time, skeleton);
        }
    }

    /// Notes that the trial with this `number` is part of the present stretch.
    pub fn note_trial(&mut self, number: u32) {
        let [first, _] = self.stretch.trials.unwrap_or([number; 2]);
        self.stretch.trials = Some([first, number]);
    }

    /// Notes that an adult has helped in the present stretch.
    pub fn note_help(&mut self) {
        self.stretch.was_helped = true;
    }

    /// Ends the present stretch, and begins the next.
    pub fn next_stretch(&mut self) {
        self.file_stretch();
        self.stretch = Stretch::default();
    }

    /// The measures so far of the person who has been measured for longest.
    pub fn measures(&self) -> Measures {
        let mut finished = self.clone();
        finished.file_stretch();
        match finished.people.into_iter().next() {
            Some(longest) => longest.measures,
            None => Peaks::default().measures(false, &[]),
        }
    }

    /// Whether `player` is somebody new, or is seen in depth for the first time.
    fn must_start_afresh(&self, player: &Person) -> bool {
        let Some((id, follower)) = &self.followed else {
            return true;
        };
        let gains_depth =
            follower.sensing == Sensing::Estimated && player.skeleton.sensing == Sensing::Measured;
        *id != player.id || gains_depth
    }

    /// Moves the peaks of the present stretch to the person who made them.
    fn file_stretch(&mut self) {
        let Some((id, follower)) = &mut self.followed else {
            return;
        };
        let measures = follower.take_measures();
        let mut latest = Measured {
            id: *id,
            trunk_m: follower.trunk_m(),
            measures,
        };
        if self.stretch.was_helped {
            return;
        }
        if let Some(trials) = self.stretch.trials {
            latest.measures.put_down_to(trials);
        }
        match self.people.iter_mut().find(|known| known.is(&latest)) {
            Some(known) => {
                known.trunk_m = known.trunk_m.or(latest.trunk_m);
                known.measures.include(&latest.measures);
            }
            None => self.people.push(latest),
        }
        self.people
            .sort_by(|a, b| b.measures.seen_s.total_cmp(&a.measures.seen_s));
        self.people.truncate(MOST_PEOPLE);
    }
}

impl Measured {
    /// Whether the two seem to be one person.
    fn is(&self, other: &Measured) -> bool {
        let trunks_m = self.trunk_m.zip(other.trunk_m);
        let is_same_size =
            trunks_m.is_some_and(|(ours, theirs)| (theirs / ours - 1.0).abs() < SAME_SIZE);
        self.id == other.id || is_same_size
    }
}
