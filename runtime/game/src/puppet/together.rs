//! What a simulated child does when the script looks for two players who touch, or who match.

use std::cmp::Reverse;
use std::time::Duration;

use body::{Build, Figure, Joint, Limb, Routine, Side, Stance, smoothing_factor};
use glam::{Vec2, Vec3};
use perception::Pairing;

use super::Puppet;
use super::aim::bend_arm;
use super::spot::Spot;
use crate::game::PlayerView;

/// How far a child has got with doing something with a neighbour.
#[derive(Clone, Debug, Default)]
pub(super) struct Together {
    /// How long the script has been looking for that. All of a group count alike, and so act at once.
    asked_for: Duration,
    /// How many shapes and high fives there have been.
    bouts: usize,
    /// For how much longer the child joins in because they have been told to.
    told_for: Duration,
    /// How far they have stepped from their spot, in the camera's X and Z.
    stepped_m: Vec2,
    is_walking: bool,
}

/// In each bout the children take a moment to start, keep it up, and then rest until the next.
const STARTING: Duration = Duration::from_millis(700);
const RESTING_FROM: Duration = Duration::from_millis(5000);
const BOUT: Duration = Duration::from_millis(6500);
/// The shapes that a leader thinks of, in turn.
const SHAPES: [&str; 4] = ["arms-up", "arms-out", "one-arm-up", "one-arm-out"];
/// A child who copies a neighbour is about this far behind them.
const COPYING_S: f32 = 0.4;
/// Two hands meet this high above the floor, which suits a seated child too, and this far in front.
const HIGH_FIVE_M: Vec3 = Vec3::new(0.0, 0.85, 0.1);
/// A child stands no further than this from where the hands meet, and nearer to reach across.
const ARMS_LENGTH_M: f32 = 0.42;
const ACROSS_M: f32 = 0.18;
/// Two who are not neighbours meet this far in front of the row.
const IN_FRONT_M: f32 = 0.5;
/// In metres a second.
const STEP_SPEED: f32 = 0.6;

impl Together {
    /// Has the child join in for one bout, whatever their temper.
    pub fn tell(&mut self) {
        self.told_for = RESTING_FROM;
    }

    /// Whether the script is looking for this child to touch or match another.
    pub fn is_asked(&self) -> bool {
        !self.asked_for.is_zero()
    }

    pub fn stepped_m(&self) -> Vec2 {
        self.stepped_m
    }

    pub fn is_walking(&self) -> bool {
        self.is_walking
    }
}

impl Puppet {
    /// Keeps time with the others, and steps toward whoever is to be touched, or back to the spot.
    pub(super) fn meet_neighbours(&mut self, dt: Duration, view: PlayerView) {
        let Some(spot) = self.spot else { return };
        let is_asked = [Pairing::Touching, Pairing::Matching]
            .into_iter()
            .any(|pairing| view.paired_with(pairing).next().is_some());
        let together = &mut self.together;
        together.told_for = together.told_for.saturating_sub(dt);
        if is_asked && together.asked_for < BOUT {
            together.asked_for += dt;
        } else if !together.asked_for.is_zero() {
            together.asked_for = Duration::ZERO;
            together.bouts += 1;
        }
        let goal = if self.joins_neighbours(view) {
            step_to_touch(view, spot)
        } else {
            Vec2::ZERO
        };
        let together = &mut self.together;
        let most_m = STEP_SPEED * dt.as_secs_f32();
        together.stepped_m = together.stepped_m.move_towards(goal, most_m);
        together.is_walking = together.stepped_m != goal;
    }

    /// The high five that the child holds out, or the shape that they make up for others to copy.
    pub(super) fn wish_with_neighbours(&self, view: PlayerView) -> Option<Routine> {
        let spot = self.spot.filter(|_| self.joins_neighbours(view))?;
        if view.paired_with(Pairing::Touching).next().is_some() {
            return Some(Routine::holding(high_five(view, spot, &self.build)));
        }
        if leader_of(view)?.place != view.place {
            return None;
        }
        let library = &view.package().library;
        let shapes = SHAPES.iter().cycle().skip(self.together.bouts);
        let shape = shapes
            .take(SHAPES.len())
            .filter_map(|name| library.posture(name))
            .find(|shape| view.profile().suits(shape))?;
        self.copy_of(shape, view)
    }

    /// The child's next stance, if they are copying what they see a neighbour's arms do.
    pub(super) fn copy_of_neighbour(&self, dt: Duration, view: PlayerView) -> Option<Stance> {
        if self.spot.is_none() || self.order.is_some() || !self.joins_neighbours(view) {
            return None;
        }
        let leader = leader_of(view).filter(|leader| leader.place != view.place)?;
        let seen = leader.percept().mirror.stance();
        let wanted = Stance {
            trunk: seen.trunk,
            arms: seen.arms,
            ..Stance::rest()
        };
        let share = smoothing_factor(dt, COPYING_S);
        Some(self.animator.stance().blend(&wanted, share))
    }

    /// A question, and a trial that Max judges, come first.
    fn joins_neighbours(&self, view: PlayerView) -> bool {
        let trial = view.trial_under_way();
        let library = &view.package().library;
        let is_judged = trial.is_some_and(|trial| trial.judged_posture(library).is_some());
        if is_judged || view.long_trial().is_some() || self.is_wandering() {
            return false;
        }
        let is_willing = self.copies_from().is_some_and(|from| match trial {
            Some(trial) => trial.level >= from,
            None => from < u32::MAX,
        });
        let is_due = (STARTING..RESTING_FROM).contains(&self.together.asked_for);
        !self.together.told_for.is_zero() || (is_willing && is_due && !self.has_question)
    }
}

/// Who makes up the shape, of this player and those whom they are to match. It is the one with the
/// most pairings, then one who has no trial, and then the one whose turn it is. Nobody does while
/// Max shows something.
fn leader_of(view: PlayerView<'_>) -> Option<PlayerView<'_>> {
    if view.max_is_doing().is_some() || view.paired_with(Pairing::Matching).next().is_none() {
        return None;
    }
    let candidates = view.paired_with(Pairing::Matching).chain([view]);
    candidates.max_by_key(|candidate| {
        (
            candidate.paired_with(Pairing::Matching).count(),
            candidate.trial_under_way().is_none(),
            candidate.has_the_turn(),
            Reverse(candidate.place),
        )
    })
}

/// One hand that is held out.
struct Reach {
    arm: Side,
    /// How far along the camera's X from the child's spot it meets the other's.
    meeting_m: f32,
    /// How far the child must step for that, in the camera's X and Z.
    step_m: Vec2,
}

/// The child holds out a hand to the nearest partner on each side, to meet half way.
fn reaches(view: PlayerView, spot: Spot) -> Vec<Reach> {
    let places = || view.paired_with(Pairing::Touching).map(|other| other.place);
    let nearest = [
        places().rfind(|&place| place < view.place),
        places().find(|&place| place > view.place),
    ];
    let is_usable = |side: &Side| !view.profile().leave_out.contains(&Limb::arm(*side));
    let reach = |partner: usize| {
        let meeting_m = (spot.x_of(partner) - spot.x_of(view.place)) / 2.0;
        let is_near = |side: &Side| side.sign() * meeting_m > 0.0;
        let near_arm = Side::BOTH.into_iter().find(is_near)?;
        let arm = [near_arm, near_arm.other()].into_iter().find(is_usable)?;
        let reach_m = if arm == near_arm {
            ARMS_LENGTH_M
        } else {
            ACROSS_M
        };
        let is_neighbour = partner.abs_diff(view.place) == 1;
        let step_m = Vec2::new(
            meeting_m - meeting_m.clamp(-reach_m, reach_m),
            if is_neighbour { 0.0 } else { IN_FRONT_M },
        );
        Some(Reach {
            arm,
            meeting_m,
            step_m,
        })
    };
    nearest.into_iter().flatten().filter_map(reach).collect()
}

/// A child with a partner on each side is drawn both ways, and so stays between them.
fn step_to_touch(view: PlayerView, spot: Spot) -> Vec2 {
    reaches(view, spot).iter().map(|reach| reach.step_m).sum()
}

fn high_five(view: PlayerView, spot: Spot, build: &Build) -> Stance {
    let stepped_m = step_to_touch(view, spot).x;
    let at_rest = Figure::new(build, &view.profile().rest());
    let mut stance = Stance::rest();
    for Reach { arm, meeting_m, .. } in reaches(view, spot) {
        let meeting = HIGH_FIVE_M.with_x(meeting_m - stepped_m);
        let hand = (meeting - at_rest.at(Joint::Shoulder(arm))) / build.arm();
        // The arm is aimed as the screen shows it, and the screen is a mirror.
        bend_arm(&mut stance, arm, build, hand.with_x(-hand.x));
    }
    stance
}
