//! Choosing among things on the board: with a hand as a cursor, with keys, or with one switch.

use std::time::Duration;

use body::{Figure, Joint, Limb, Side, smoothing_factor};
use glam::{Vec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::Profile;
use crate::scene::{Target, WorldScene};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pointer {
    /// On the board, while a hand is raised.
    pub at: Option<Vec2>,
    hand: Option<Side>,
    /// The furthest that this child has held a hand from the middle of its range, in arm lengths.
    furthest: f32,
    /// The target under the hand, and how much of its time has passed.
    over: Option<(String, f32)>,
    #[serde(default)]
    approach: Approach,
    /// What has just been chosen is not chosen again until the hand has left it.
    spent: Option<String>,
    focus: Option<String>,
    /// How long the focus has rested, while a single switch is stepping through the targets.
    scanning: Option<Duration>,
}

/// A hand's way over one target, without its tremor.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Approach {
    steady: Vec2,
    /// Where it has been furthest from the hoped target.
    from: Vec2,
}

impl Approach {
    /// Whether a hand that is now `at` is on its way to `goal`.
    fn closes_in(&mut self, dt: Duration, at: Vec2, goal: Vec2) -> bool {
        self.steady = self.steady.lerp(at, smoothing_factor(dt, SMOOTHING_S.0));
        let gain = self.from.distance(goal) - self.steady.distance(goal);
        if gain < 0.0 {
            self.from = self.steady;
        }
        gain > PASSING
    }
}

/// The board's middle is in front of the shoulder, a little out and up. These are all in arm lengths.
const MIDDLE: Vec2 = Vec2::new(0.15, 0.1);
/// From there to the board's side: at first, and for a child who shows that they can reach further.
const REACH: (f32, f32) = (0.35, 0.6);
const RESTING_BELOW: f32 = -0.6;
/// The other hand takes over once it is this much higher.
const HANDOVER: f32 = 0.3;
/// A slow hand is smoothed over the first of these, in seconds, and a quick one over the second.
const SMOOTHING_S: (f32, f32) = (0.25, 0.06);
/// A hand that is on a target keeps it until it is this many radii away.
const STICKINESS: f32 = 1.35;
/// In radii.
const BENEFIT: f32 = 0.7;
/// A hand that has come this much nearer to the hoped target, on the board, is on its way there.
const PASSING: f32 = 0.2;
/// In dwells.
const AGAIN: f32 = 1.5;
const DWELL_S: f32 = 1.0;
const STOP_DWELL_S: f32 = 2.0;
const SCAN_STEP: Duration = Duration::from_secs(2);

impl Pointer {
    /// Follows a hand of `figure`, and gives the name of a target that it has chosen.
    pub fn advance(
        &mut self,
        dt: Duration,
        figure: Option<&Figure>,
        profile: &Profile,
        (targets, suggested): (&[Target], Option<&str>),
    ) -> Option<String> {
        if let Some(rested) = &mut self.scanning {
            *rested += dt;
            if *rested >= SCAN_STEP {
                *rested = Duration::ZERO;
                self.move_focus(1, targets);
            }
        }
        self.at = figure
            .and_then(|figure| self.aim(figure, profile))
            .map(|aim| {
                let before = self.at.unwrap_or(aim);
                let haste = (before.distance(aim) / 3.0).min(1.0);
                before.lerp(
                    aim,
                    smoothing_factor(dt, SMOOTHING_S.0 + (SMOOTHING_S.1 - SMOOTHING_S.0) * haste),
                )
            });
        self.dwell(dt, targets, suggested)
    }

    /// The child has the benefit of the doubt. Where things overlap, a hand near the middle of the `suggested` one is on
    /// that, and a hand that is closing in on it chooses nothing on the way.
    fn dwell(
        &mut self,
        dt: Duration,
        targets: &[Target],
        suggested: Option<&str>,
    ) -> Option<String> {
        let away = |it: &Target| {
            let is_held = self
                .over
                .as_ref()
                .map(|over| &over.0)
                .or(self.spent.as_ref())
                == Some(&it.name);
            self.at.map_or(f32::MAX, |at| {
                at.distance(it.centre) / it.radius / if is_held { STICKINESS } else { 1.0 }
            })
        };
        let rank = |it: &Target| {
            away(it)
                - if suggested == Some(&it.name) {
                    BENEFIT
                } else {
                    0.0
                }
        };
        let under = targets
            .iter()
            .filter(|it| away(it) <= 1.0)
            .min_by(|a, b| rank(a).total_cmp(&rank(b)));
        self.spent
            .take_if(|spent| under.is_none_or(|it| it.name != *spent));
        // One that is wanted twice running need not be left, but takes longer, since the hand may only be resting there.
        if let Some(again) = self.spent.take_if(|spent| suggested == Some(spent)) {
            self.over = Some((again, -AGAIN));
        }
        let (under, dt_s) = (under.filter(|_| self.spent.is_none()), dt.as_secs_f32());
        let at = self.at.unwrap_or(self.approach.steady);
        let goal = targets
            .iter()
            .find(|it| suggested == Some(&it.name) && self.held() != suggested);
        let is_passing = goal.is_some_and(|goal| self.approach.closes_in(dt, at, goal.centre));
        self.over = match (self.over.take(), under) {
            (Some((name, done)), Some(it)) if name == it.name && !is_passing => Some((
                name,
                done + dt_s / if it.is_stop { STOP_DWELL_S } else { DWELL_S },
            )),
            // An unsteady hand that slips off for a moment keeps most of what it had.
            (Some((name, done)), None) => Some((name, done - dt_s)).filter(|it| it.1 > 0.0),
            (_, under) => {
                self.approach = Approach {
                    steady: at,
                    from: at,
                };
                under.map(|it| (it.name.clone(), 0.0))
            }
        };
        let chosen = self.over.take_if(|over| over.1 >= 1.0)?.0;
        self.spent = Some(chosen.clone());
        Some(chosen)
    }

    /// Takes a key, and gives the name of a target that it has chosen.
    pub fn press(&mut self, key: &str, targets: &[Target]) -> Option<String> {
        self.focus
            .take_if(|focus| targets.iter().all(|it| it.name != *focus));
        match key {
            "ARROWRIGHT" | "TAB" | "PAGEDOWN" | "ARROWLEFT" | "PAGEUP" => {
                self.scanning = None;
                self.move_focus(
                    if matches!(key, "ARROWLEFT" | "PAGEUP") {
                        -1
                    } else {
                        1
                    },
                    targets,
                );
            }
            "SPACE" | "ENTER" if self.focus.is_some() => {
                self.scanning = None;
                return self.focus.take();
            }
            // With only "stop" to choose, two idle presses must not end the game.
            "SPACE" | "ENTER" if targets.iter().any(|it| !it.is_stop) => {
                self.scanning = Some(Duration::ZERO);
                self.move_focus(1, targets);
            }
            _ => {}
        }
        None
    }

    /// The target that the child is attending to.
    pub fn held(&self) -> Option<&str> {
        self.over
            .as_ref()
            .map(|over| &*over.0)
            .or(self.focus.as_deref())
    }

    /// How much of its time a hand has been on this target, and whether the keys have moved to it.
    pub fn on(&self, name: &str) -> (f32, bool) {
        (
            self.over
                .as_ref()
                .filter(|over| over.0 == name)
                .map_or(0.0, |over| over.1.max(0.0)),
            self.focus.as_deref() == Some(name),
        )
    }

    fn aim(&mut self, figure: &Figure, profile: &Profile) -> Option<Vec2> {
        let arm = figure.build.upper_arm + figure.build.forearm + figure.build.hand;
        let offset = |side: Side| {
            (figure.at(Joint::Hand(side)) - figure.at(Joint::Shoulder(side))).xy() / arm
        };
        let claim = |side: &Side| {
            offset(*side).y
                + if self.hand == Some(*side) {
                    HANDOVER
                } else {
                    0.0
                }
        };
        // The figure's right arm is the child's left.
        let usable = Side::BOTH
            .into_iter()
            .filter(|side| !profile.leave_out.contains(&Limb::arm(side.other())));
        self.hand = usable
            .filter(|&side| offset(side).y > RESTING_BELOW)
            .max_by(|a, b| claim(a).total_cmp(&claim(b)));
        let out = offset(self.hand?) - MIDDLE * Vec2::new(self.hand?.sign(), 1.0);
        self.furthest = self.furthest.max(out.x.abs()).max(out.y);
        let reach = (0.8 * self.furthest).clamp(REACH.0, REACH.1) / profile.tolerance.max(1.0);
        let half = WorldScene::BOARD / 2.0;
        Some(
            (half + out / Vec2::new(reach, 0.75 * reach) * half)
                .clamp(Vec2::ZERO, WorldScene::BOARD),
        )
    }

    fn move_focus(&mut self, by: isize, targets: &[Target]) {
        let at = targets
            .iter()
            .position(|it| Some(&it.name) == self.focus.as_ref());
        let next = at.map_or(0, |at| {
            (at as isize + by).rem_euclid(targets.len() as isize) as usize
        });
        self.focus = targets.get(next).map(|it| it.name.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a hand chooses in five seconds, given its height at each time, where a cup stands on a counter.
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
