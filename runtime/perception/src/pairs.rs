//! What two players are doing together: touching each other, or making the same shape.

use std::collections::BTreeMap;
use std::time::Duration;

use body::{Allowance, BodyShape, Joint, Sensing, Side, Skeleton};
use glam::Vec3;

use crate::perceiver::Perceiver;
use crate::percepts::PlayerPercept;
use crate::presence::Debounced;
use crate::senses::Senses;

/// Something that two players can be doing together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pairing {
    Touching,
    Matching,
}

/// Follows each two players from step to step, so that a tracker's lapses change nothing.
#[derive(Clone, Debug, Default)]
pub struct Pairs(BTreeMap<(Pairing, usize, usize), Debounced>);

/// A high five is brief. Two people pass through one shape by chance, so a match must be held.
const TOUCH_BEGINS: Duration = Duration::from_millis(60);
const MATCH_BEGINS: Duration = Duration::from_millis(400);
const ENDS: Duration = Duration::from_millis(300);
/// A hand touches a part when its knuckles are within this many metres of that part's middle. The
/// first allows for two hands that meet only at the fingertips.
const AT_ARM_M: f32 = 0.13;
const AT_HEAD_M: f32 = 0.17;
const AT_TRUNK_M: f32 = 0.2;
/// A depth camera places a hand less well in depth than across, so depth counts for this much.
const DEPTH_WEIGHT: f32 = 0.5;

impl Pairs {
    /// Takes in the last `dt`, and notes in each of `percepts` whom that player is touching.
    pub fn find_touching(&mut self, dt: Duration, senses: &Senses, percepts: &mut [PlayerPercept]) {
        let skeletons: Vec<_> = (0..percepts.len())
            .map(|place| skeleton_of(senses, place))
            .collect();
        self.follow(Pairing::Touching, dt, &skeletons, percepts, |a, b| {
            has_hand_on(a, b) || has_hand_on(b, a)
        });
    }

    /// The same for whose shape each is making. `players` has each one's perceiver and allowance.
    pub fn find_matching(
        &mut self,
        dt: Duration,
        senses: &Senses,
        players: &[(&Perceiver, Allowance)],
        percepts: &mut [PlayerPercept],
    ) {
        let mut shapes = Vec::new();
        for (place, (perceiver, allowance)) in players.iter().enumerate() {
            // The perceiver has already learnt from this frame, so a copy normalises it.
            let mut normaliser = perceiver.normaliser;
            shapes.push(skeleton_of(senses, place).and_then(|skeleton| {
                let body = normaliser.see(Duration::ZERO, skeleton)?;
                Some(BodyShape::of(skeleton, &body, allowance))
            }));
        }
        self.follow(Pairing::Matching, dt, &shapes, percepts, BodyShape::is_like);
    }

    /// `seen` has what `holds` needs of each player who is in view.
    fn follow<T>(
        &mut self,
        pairing: Pairing,
        dt: Duration,
        seen: &[Option<T>],
        percepts: &mut [PlayerPercept],
        holds: impl Fn(&T, &T) -> bool,
    ) {
        for b in 0..seen.len() {
            for a in 0..b {
                let both = seen[a].as_ref().zip(seen[b].as_ref());
                let holds_now = both.is_some_and(|(one, other)| holds(one, other));
                let state = self.0.entry((pairing, a, b)).or_default();
                let patience = match (state.value, pairing) {
                    (true, _) => ENDS,
                    (false, Pairing::Touching) => TOUCH_BEGINS,
                    (false, Pairing::Matching) => MATCH_BEGINS,
                };
                state.update(dt, holds_now, patience);
                if state.value {
                    percepts[a].paired_with_mut(pairing).push(b);
                    percepts[b].paired_with_mut(pairing).push(a);
                }
            }
        }
    }
}

impl PlayerPercept {
    /// The places of those with whom this player is doing that.
    pub fn paired_with(&self, pairing: Pairing) -> &[usize] {
        match pairing {
            Pairing::Touching => &self.touching,
            Pairing::Matching => &self.matching,
        }
    }

    fn paired_with_mut(&mut self, pairing: Pairing) -> &mut Vec<usize> {
        match pairing {
            Pairing::Touching => &mut self.touching,
            Pairing::Matching => &mut self.matching,
        }
    }
}

fn skeleton_of(senses: &Senses, place: usize) -> Option<&Skeleton> {
    let person = senses.player(place).filter(|_| !senses.camera_failed)?;
    Some(&person.skeleton)
}

/// Whether a hand of `one` is at an arm, the head or the trunk of `other`.
fn has_hand_on(one: &Skeleton, other: &Skeleton) -> bool {
    let has_depth = one.sensing == Sensing::Measured && other.sensing == Sensing::Measured;
    let hand_of = |side| one.get(Joint::Hand(side)).or(one.get(Joint::Wrist(side)));
    Side::BOTH.into_iter().filter_map(hand_of).any(|hand| {
        let from_hand = |joint| Some(offset(hand, other.get(joint)?, has_depth));
        parts().any(|(start, end, within_m)| {
            let ends = from_hand(start).zip(from_hand(end));
            ends.is_some_and(|(start, end)| gap(start, end) <= within_m)
        })
    })
}

/// The joints at the ends of each part that can be touched, and how far round them it reaches.
fn parts() -> impl Iterator<Item = (Joint, Joint, f32)> {
    let arm = |side| {
        [
            (Joint::Shoulder(side), Joint::Elbow(side), AT_ARM_M),
            (Joint::Elbow(side), Joint::Wrist(side), AT_ARM_M),
            (Joint::Wrist(side), Joint::Hand(side), AT_ARM_M),
        ]
    };
    let middle = [
        (Joint::Head, Joint::Head, AT_HEAD_M),
        (Joint::Pelvis, Joint::Neck, AT_TRUNK_M),
    ];
    Side::BOTH.into_iter().flat_map(arm).chain(middle)
}

/// Where `joint` is from `hand`. A flat picture takes a small child for an adult who is further off,
/// so without depth the joint is slid along its line of sight to the hand's distance.
fn offset(hand: Vec3, joint: Vec3, has_depth: bool) -> Vec3 {
    if has_depth {
        (joint - hand) * Vec3::new(1.0, 1.0, DEPTH_WEIGHT)
    } else {
        joint * (hand.z / joint.z) - hand
    }
}

/// How near the line from `start` to `end` comes to the origin.
fn gap(start: Vec3, end: Vec3) -> f32 {
    let line = end - start;
    let along = -start.dot(line) / line.length_squared().max(f32::EPSILON);
    (start + line * along.clamp(0.0, 1.0)).length()
}
