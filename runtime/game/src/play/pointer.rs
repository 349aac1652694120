//! Lets the child choose among things on the board: with a hand as a cursor, with keys, or with one
//! switch.

use std::time::Duration;

use body::{Limb, Side, smoothing_factor};
use glam::Vec2;

use crate::scene::{Target, WorldScene};
use crate::{Profile, WorkArm};

#[derive(Clone, Debug, Default)]
pub(crate) struct Pointer {
    /// Where the cursor is on the board, while a hand is raised.
    pub at: Option<Vec2>,
    pub(super) hand: Option<Side>,
    /// The furthest that this child has held a hand from the middle of its range, in arm lengths.
    pub(super) furthest: f32,
    /// The target under the hand, and how much of its time has passed.
    pub(super) over: Option<(String, f32)>,
    pub(super) approach: Approach,
    /// What has just been chosen is not chosen again until the hand has left it.
    pub(super) spent: Option<String>,
    pub(super) focus: Option<String>,
    /// How long the focus has rested, while a single switch is stepping through the targets.
    pub(super) scanning: Option<Duration>,
}

/// The path of a hand while it is over one target.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Approach {
    /// The hand's place, with its tremor smoothed away.
    pub(super) steady: Vec2,
    /// The point of the path that was furthest from the suggested target.
    pub(super) from: Vec2,
}

impl Approach {
    /// Whether a hand that is now `at` is on its way to `goal`.
    fn closes_in(&mut self, dt: Duration, at: Vec2, goal: Vec2) -> bool {
        self.steady = self.steady.lerp(at, smoothing_factor(dt, SLOW_SMOOTHING_S));
        let gain = self.from.distance(goal) - self.steady.distance(goal);
        if gain < 0.0 {
            self.from = self.steady;
        }
        gain > PASSING
    }
}

/// Where a hand is from its shoulder when the cursor is at the board's middle: a little out and up.
/// This and the next four are in arm lengths.
const MIDDLE: Vec2 = Vec2::new(0.15, 0.1);
/// How far the hand must go from the middle to bring the cursor to the board's side, at first.
const MIN_REACH: f32 = 0.35;
/// The most that this grows to, for a child who shows that they can reach further.
const MAX_REACH: f32 = 0.6;
/// A hand that is lower than this is at rest.
const RESTING_BELOW: f32 = -0.6;
/// The other hand takes over once it is this much higher.
const HANDOVER: f32 = 0.3;
/// A slow hand is smoothed over this many seconds, and a quick one over the next.
const SLOW_SMOOTHING_S: f32 = 0.25;
const QUICK_SMOOTHING_S: f32 = 0.06;
/// A hand that is on a target keeps it until it is this many radii away.
const STICKINESS: f32 = 1.35;
/// Where targets overlap, the suggested one counts as this many radii nearer.
const BENEFIT: f32 = 0.7;
/// A hand that has come this much nearer to the suggested target, on the board, is on its way
/// there.
const PASSING: f32 = 0.2;
/// Choosing a target twice without leaving it takes this many extra dwells.
const AGAIN: f32 = 1.5;
const DWELL_S: f32 = 1.0;
const STOP_DWELL_S: f32 = 2.0;
const SCAN_STEP: Duration = Duration::from_secs(2);

impl Pointer {
    /// Follows the hands by their `reaches` from the shoulders, and gives the name of a target that
    /// it has chosen.
    pub fn advance(
        &mut self,
        dt: Duration,
        reaches: Option<[Vec2; 2]>,
        profile: &Profile,
        targets: &[Target],
        suggested: Option<&str>,
    ) -> Option<String> {
        if let Some(rested) = &mut self.scanning {
            *rested += dt;
            if *rested >= SCAN_STEP {
                *rested = Duration::ZERO;
                self.move_focus(1, targets);
            }
        }
        let aim = reaches.and_then(|reaches| self.aim(reaches, profile));
        self.at = aim.map(|aim| self.smoothed(dt, aim));
        let is_spare_hand =
            working_hand(profile).is_some_and(|hand| self.hand == Some(hand.other()));
        if is_spare_hand {
            // The child can always stop, but only the arm that is being worked chooses anything else.
            let stop = targets.iter().find(|target| target.is_stop);
            return self.dwell(dt, stop.cloned().as_slice(), None);
        }
        self.dwell(dt, targets, suggested)
    }

    /// Where the cursor is after following `aim` for `dt`.
    fn smoothed(&self, dt: Duration, aim: Vec2) -> Vec2 {
        let before = self.at.unwrap_or(aim);
        let haste = (before.distance(aim) / 3.0).min(1.0);
        let smoothing_s = SLOW_SMOOTHING_S + (QUICK_SMOOTHING_S - SLOW_SMOOTHING_S) * haste;
        before.lerp(aim, smoothing_factor(dt, smoothing_s))
    }

    /// The target that the cursor is on. Where targets overlap, the suggested one is favoured.
    fn target_under_cursor<'t>(
        &self,
        targets: &'t [Target],
        suggested: Option<&str>,
    ) -> Option<&'t Target> {
        let at = self.at?;
        let sticky = match &self.over {
            Some((name, _)) => Some(name),
            None => self.spent.as_ref(),
        };
        let radii_away = |target: &Target| {
            let stickiness = if sticky == Some(&target.name) {
                STICKINESS
            } else {
                1.0
            };
            at.distance(target.centre) / target.radius / stickiness
        };
        let rank = |target: &Target| {
            let benefit = if suggested == Some(&target.name) {
                BENEFIT
            } else {
                0.0
            };
            radii_away(target) - benefit
        };
        let in_reach = targets.iter().filter(|target| radii_away(target) <= 1.0);
        in_reach.min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    /// Times the cursor's stay on a target, and returns the target's name once it is chosen. A hand
    /// that is closing in on the `suggested` target chooses nothing on the way.
    fn dwell(
        &mut self,
        dt: Duration,
        targets: &[Target],
        suggested: Option<&str>,
    ) -> Option<String> {
        let mut under = self.target_under_cursor(targets, suggested);
        if let Some(spent) = &self.spent {
            let has_left = under.is_none_or(|target| target.name != *spent);
            if has_left {
                self.spent = None;
            } else if suggested == Some(spent) {
                // A target that is wanted twice running need not be left. It takes longer, since
                // the hand may only be resting there.
                self.over = Some((spent.clone(), -AGAIN));
                self.spent = None;
            } else {
                under = None;
            }
        }

        let at = self.at.unwrap_or(self.approach.steady);
        let goal = targets
            .iter()
            .find(|target| suggested == Some(&target.name));
        let is_passing = match goal {
            Some(goal) if self.held() != suggested => self.approach.closes_in(dt, at, goal.centre),
            _ => false,
        };
        let dt_s = dt.as_secs_f32();
        self.over = match (self.over.take(), under) {
            (Some((name, done)), Some(target)) if name == target.name && !is_passing => {
                let dwell_s = if target.is_stop {
                    STOP_DWELL_S
                } else {
                    DWELL_S
                };
                Some((name, done + dt_s / dwell_s))
            }
            // An unsteady hand that slips off for a moment keeps most of what it had.
            (Some((name, done)), None) => {
                let done = done - dt_s;
                if done > 0.0 { Some((name, done)) } else { None }
            }
            _ => {
                self.approach = Approach {
                    steady: at,
                    from: at,
                };
                under.map(|target| (target.name.clone(), 0.0))
            }
        };
        let (chosen, _) = self.over.take_if(|(_, done)| *done >= 1.0)?;
        self.spent = Some(chosen.clone());
        Some(chosen)
    }

    /// Takes a key, and gives the name of a target that it has chosen.
    pub fn press(&mut self, key: &str, targets: &[Target]) -> Option<String> {
        if self.focus_index(targets).is_none() {
            self.focus = None;
        }
        match key {
            "ARROWRIGHT" | "TAB" | "PAGEDOWN" => {
                self.scanning = None;
                self.move_focus(1, targets);
            }
            "ARROWLEFT" | "PAGEUP" => {
                self.scanning = None;
                self.move_focus(-1, targets);
            }
            "SPACE" | "ENTER" if self.focus.is_some() => {
                self.scanning = None;
                return self.focus.take();
            }
            // With only "stop" to choose, two idle presses must not end the game.
            "SPACE" | "ENTER" if targets.iter().any(|target| !target.is_stop) => {
                self.scanning = Some(Duration::ZERO);
                self.move_focus(1, targets);
            }
            _ => {}
        }
        None
    }

    /// The target that the child is attending to.
    pub fn held(&self) -> Option<&str> {
        match &self.over {
            Some((name, _)) => Some(name),
            None => self.focus.as_deref(),
        }
    }

    /// How much of the time that a hand must stay on this target has passed, from 0 to 1.
    pub fn dwell_on(&self, name: &str) -> f32 {
        match &self.over {
            Some((over, done)) if over == name => done.max(0.0),
            _ => 0.0,
        }
    }

    /// Whether the keys or a switch have moved to this target.
    pub fn is_focused(&self, name: &str) -> bool {
        self.focus.as_deref() == Some(name)
    }

    /// Picks the hand that points, and returns the place on the board that it points at.
    fn aim(&mut self, [left, right]: [Vec2; 2], profile: &Profile) -> Option<Vec2> {
        let offset = |side: Side| if side == Side::Left { left } else { right };
        let claim = |side: &Side| {
            let head_start = if self.hand == Some(*side) {
                HANDOVER
            } else {
                0.0
            };
            offset(*side).y + head_start
        };
        // The figure's right arm is the child's left.
        let usable = Side::BOTH
            .into_iter()
            .filter(|side| !profile.leave_out.contains(&Limb::arm(side.other())));
        let is_raised = |side: &Side| offset(*side).y > RESTING_BELOW;
        let highest = usable
            .filter(is_raised)
            .max_by(|a, b| claim(a).total_cmp(&claim(b)));
        self.hand = working_hand(profile).filter(is_raised).or(highest);
        let hand = self.hand?;
        let out = offset(hand) - MIDDLE * Vec2::new(hand.sign(), 1.0);
        self.furthest = self.furthest.max(out.x.abs()).max(out.y);
        let reach = (0.8 * self.furthest).clamp(MIN_REACH, MAX_REACH) / profile.tolerance.max(1.0);
        let half = WorldScene::BOARD / 2.0;
        Some(
            (half + out / Vec2::new(reach, 0.75 * reach) * half)
                .clamp(Vec2::ZERO, WorldScene::BOARD),
        )
    }

    fn focus_index(&self, targets: &[Target]) -> Option<usize> {
        targets
            .iter()
            .position(|target| self.is_focused(&target.name))
    }

    fn move_focus(&mut self, by: isize, targets: &[Target]) {
        let next = match self.focus_index(targets) {
            Some(at) => (at as isize + by).rem_euclid(targets.len() as isize) as usize,
            None => 0,
        };
        self.focus = targets.get(next).map(|target| target.name.clone());
    }
}

/// The hand of the child's figure that must do the choosing, if the profile names one that it does
/// not also leave out.
fn working_hand(profile: &Profile) -> Option<Side> {
    let own = profile.work_arm.and_then(WorkArm::side)?;
    if profile.leave_out.contains(&Limb::arm(own)) {
        return None;
    }
    // The figure's right arm is the child's left.
    Some(own.other())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a hand chooses in five seconds, given its height at each time, where a cup stands on a
    /// counter.
    fn chosen(suggested: &str, height: impl Fn(f32) -> f32) -> Vec<String> {
        let targets = [("counter", 2.6, 0.9), ("cup", 3.9, 0.75)].map(|(name, y, radius)| Target {
            name: name.into(),
            centre: Vec2::new(9.0, y),
            radius,
            dwell: 0.0,
            focused: false,
            suggested: false,
            is_stop: false,
        });
        let mut pointer = Pointer::default();
        let step = |step: u16| {
            pointer.at = Some(Vec2::new(9.0, height(f32::from(step) / 25.0)));
            pointer.dwell(Duration::from_millis(40), &targets, Some(suggested))
        };
        (0..125).filter_map(step).collect()
    }

    #[test]
    fn a_slow_hand_chooses_nothing_that_it_only_crosses() {
        assert_eq!(chosen("cup", |t| (1.5 + 0.7 * t).min(3.9))[0], "cup");
        let after_a_swerve = |t: f32| (2.5 + (t - 0.4).abs()).min(3.9);
        assert_eq!(chosen("cup", after_a_swerve)[0], "cup");
    }

    #[test]
    fn a_hand_that_stops_short_chooses_what_it_is_on_even_if_it_trembles() {
        assert_eq!(
            chosen("cup", |t| (1.5 + 0.7 * t).min(2.4)
                + 0.3 * libm::sinf(t * 31.0)),
            ["counter"]
        );
    }

    #[test]
    fn a_hand_that_wavers_on_the_rim_chooses_once() {
        assert_eq!(
            chosen("kettle", |t| 1.8 + 0.2 * libm::sinf(t * 31.0)),
            ["counter"]
        );
    }
}
