//! Picture bubbles: the answers on offer, and choosing one with a hand, a key or a switch.

use std::time::Duration;

use body::{Figure, Joint, Limb, Side};
use glam::{Vec2, Vec3Swizzles};
use perception::MirrorPose;

use super::lane::Lane;
use crate::scene::{Bubble, Icon};
use crate::{Profile, Words};

/// The bubbles on the screen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bubbles {
    pub(super) shown: Vec<Bubble>,
    /// Whether each bubble has been seen without a hand in it. Only then can a hand choose it.
    pub(super) armed: Vec<bool>,
    pub(super) focus: Option<usize>,
    /// How long the focus has rested, while a single switch is stepping through the bubbles.
    pub(super) scanning: Option<Duration>,
    /// Older recordings had small bubbles, and a hand must choose in a replay what it chose then.
    pub(super) are_small: bool,
}

/// How the answers beside one arm stand round its shoulder. Angles are above the horizontal.
#[derive(Clone, Copy)]
struct Fan {
    top_deg: f32,
    step_deg: f32,
    radius_m: f32,
    distance_m: f32,
}

/// The fans for one, two and three answers. Each is as large as the centre stage has room for.
const LARGE: [Fan; 3] = [
    Fan::large(29.0, 0.0, 0.3),
    Fan::large(50.0, 53.0, 0.21),
    Fan::large(66.0, 45.0, 0.17),
];
/// A large bubble begins this far from the shoulder, so a hand is well in it before the arm is
/// straight.
const NEAR_EDGE_M: f32 = 0.32;
const SMALL_RADIUS_M: f32 = 0.15;
/// Small bubbles stand on an arc round each shoulder, as far off as the fingertips of a straight
/// arm.
const ARC_M: f32 = 0.47;
const ARC_TOP_DEG: f32 = 70.0;
const ARC_BOTTOM_DEG: f32 = -30.0;
/// A lone answer stands at this angle, and several are centred on it while there is room.
const LONE_DEG: f32 = 35.0;
/// "Stop" is on offer all through play, so it stands where no posture puts a hand: low, and a step
/// to the side.
pub(super) const STOP_AT: Vec2 = Vec2::new(0.7, 0.5);
const STOP_RADIUS_M: f32 = 0.11;
/// Between two players it is only this high, so that they can hold hands above it.
const STOP_BETWEEN_M: f32 = 0.27;
/// A hand is held out if it is this far to the side of the hips. One that hangs, or that rests on a
/// knee, is not.
const HELD_OUT_M: f32 = 0.28;
/// The room that "stop" leaves above itself for an answer's word.
const STOP_CLEARANCE_M: f32 = 0.06;
/// In a lane, answers stand in a column beside each arm. It is no taller than this, and its bubbles
/// are no larger.
const COLUMN_M: f32 = 0.6;
const COLUMN_RADIUS_M: f32 = 0.14;
/// The room between two bubbles in a column, or between two neighbours' columns.
const COLUMN_GAP_M: f32 = 0.03;
const DWELL_S: f32 = 0.8;
const STOP_DWELL_S: f32 = 1.5;
const SCAN_STEP: Duration = Duration::from_millis(2000);

impl Fan {
    const fn large(top_deg: f32, step_deg: f32, radius_m: f32) -> Self {
        Self {
            top_deg,
            step_deg,
            radius_m,
            distance_m: NEAR_EDGE_M + radius_m,
        }
    }

    /// Any number of answers, which shrink until they fit.
    fn small(count: usize) -> Self {
        let gaps = count as f32 - 1.0;
        let step_deg = ((ARC_TOP_DEG - ARC_BOTTOM_DEG) / gaps.max(1.0)).min(45.0);
        Self {
            top_deg: (LONE_DEG + step_deg * gaps / 2.0).min(ARC_TOP_DEG),
            step_deg,
            radius_m: SMALL_RADIUS_M.min(0.48 * ARC_M * step_deg.to_radians()),
            distance_m: ARC_M,
        }
    }
}

impl Lane {
    /// Where "stop" stands for a player with this `profile`, beside an arm that they can use. It is
    /// at the end of the row if it can be, or else toward its middle, where two players may share it.
    pub(super) fn stop_at(self, profile: &Profile) -> Vec2 {
        let end = match self.place {
            0 => Some(Side::Right),
            place if place + 1 == self.count => Some(Side::Left),
            _ => None,
        };
        let inward = if self.spot().x < 0.0 {
            Side::Left
        } else {
            Side::Right
        };
        let mut side = end.unwrap_or(inward);
        if !usable_sides(profile).contains(&side) {
            side = side.other();
        }
        let out = if Some(side) == end {
            STOP_AT
        } else {
            Vec2::new(self.half_width_m(), STOP_BETWEEN_M)
        };
        out * Vec2::new(side.sign(), 1.0)
    }

    /// The middle and the radius of the answer in this `row` of `rows`, beside `shoulder`. The top
    /// one is as high as the arm reaches.
    fn place(self, row: usize, rows: usize, shoulder: Vec2) -> (Vec2, f32) {
        let widest_step = 2.0 * COLUMN_RADIUS_M + COLUMN_GAP_M;
        let step = widest_step.min(COLUMN_M / (rows as f32 - 1.0).max(1.0));
        let radius = COLUMN_RADIUS_M * step / widest_step;
        let out = self.half_width_m() - COLUMN_RADIUS_M - COLUMN_GAP_M;
        let across = out - shoulder.x.abs();
        let top = shoulder.y + (ARC_M * ARC_M - across * across).max(0.0).sqrt();
        let centre = Vec2::new(out.copysign(shoulder.x), top - step * row as f32);
        (centre, radius)
    }
}

impl Bubbles {
    /// Puts up a bubble for each word. One that is already up keeps its age. Returns true if any
    /// answer is new.
    pub fn offer(
        &mut self,
        words: &[String],
        profile: &Profile,
        lane: Option<Lane>,
        known: &Words,
        icon: impl Fn(&str) -> Icon,
    ) -> bool {
        let is_stop = |word: &str| known.is_stop(word);
        if words
            .iter()
            .eq(self.shown.iter().map(|bubble| &bubble.word))
        {
            return false;
        }
        let answers = words.iter().filter(|word| !is_stop(word)).count();
        let before = std::mem::take(self);
        self.are_small = before.are_small;
        let places: Vec<_> = (0..answers)
            .map(|at| self.place(at, answers, profile, lane))
            .collect();
        let stop_in_lane = lane.map(|lane| lane.stop_at(profile));
        let stop_at = stop_in_lane.unwrap_or_else(|| self.place_for_stop(&places));
        let stop_place = (stop_at, STOP_RADIUS_M);
        let mut places = places.into_iter();
        for (at, word) in words.iter().enumerate() {
            let (centre, radius) = if is_stop(word) {
                stop_place
            } else {
                places.next().unwrap_or(stop_place)
            };
            let age_s = before
                .shown
                .iter()
                .find(|old| old.word == *word)
                .map_or(0.0, |old| old.age_s);
            let key = if is_stop(word) {
                Some(Bubble::STOP_KEY)
            } else {
                u8::try_from(at + 1).ok().filter(|&key| key <= 9)
            };

            self.shown.push(Bubble {
                word: word.clone(),
                icon: icon(word),
                centre,
                radius,
                key,
                dwell: 0.0,
                focused: false,
                suggested: false,
                age_s,
            });
            self.armed.push(false);
        }
        self.shown
            .iter()
            .any(|bubble| bubble.age_s == 0.0 && !bubble.is_stop())
    }

    /// Moves time on. Returns the word of a bubble that one of the `hands` has stayed in for long
    /// enough.
    pub fn advance(&mut self, dt: Duration, hands: Option<[Vec2; 2]>) -> Option<String> {
        if let Some(rested) = &mut self.scanning {
            *rested += dt;
            if *rested >= SCAN_STEP {
                *rested = Duration::ZERO;
                self.move_focus(1);
            }
        }
        let touched = |bubble: &Bubble| {
            let Some(hands) = hands else { return false };
            hands
                .iter()
                .any(|hand| hand.distance(bubble.centre) <= bubble.radius)
        };
        // Both arms flung out at once is not an answer.
        let only_one_touched = self.shown.iter().filter(|bubble| touched(bubble)).count() == 1;
        let dt_s = dt.as_secs_f32();
        let mut chosen = None;
        for (bubble, armed) in self.shown.iter_mut().zip(&mut self.armed) {
            let inside = touched(bubble);
            let dwell_s = if bubble.is_stop() {
                STOP_DWELL_S
            } else {
                DWELL_S
            };
            if !inside {
                *armed = true;
            }
            bubble.age_s += dt_s;
            // An unsteady hand that slips out for a moment keeps most of what it had.
            let gained_s = if inside && only_one_touched && *armed {
                dt_s
            } else {
                -dt_s
            };
            bubble.dwell = (bubble.dwell + gained_s / dwell_s).max(0.0);
            if bubble.dwell >= 1.0 {
                bubble.dwell = 0.0;
                *armed = false;
                chosen = Some(bubble.word.clone());
            }
        }
        chosen
    }

    /// Whether one of the `hands` is in "stop" only because the figure has moved there. `hips_x` is
    /// where its hips are.
    pub fn has_idle_hand_in_stop(&self, hands: &[Vec2; 2], hips_x: f32) -> bool {
        let Some(stop) = self.shown.iter().find(|bubble| bubble.is_stop()) else {
            return false;
        };
        let mut inside = hands
            .iter()
            .filter(|hand| hand.distance(stop.centre) <= stop.radius);
        inside.any(|hand| (hand.x - hips_x).abs() < HELD_OUT_M)
    }

    /// Takes a key, and gives the word that it chose.
    pub fn press(&mut self, key: &str, known: &Words) -> Option<String> {
        let by_icon = |icon: Icon| {
            self.shown
                .iter()
                .position(|bubble| known.icons.get(&acta::fold(&bubble.word)) == Some(&icon))
        };
        let has_answers = self.shown.iter().any(|bubble| !bubble.is_stop());
        let chosen = match key {
            "Y" => by_icon(Icon::Yes)?,
            "N" => by_icon(Icon::No)?,
            // With only "stop" up, these keys are left to the script.
            "ARROWRIGHT" | "TAB" | "PAGEDOWN" if has_answers => {
                self.scanning = None;
                self.move_focus(1);
                return None;
            }
            "ARROWLEFT" | "PAGEUP" if has_answers => {
                self.scanning = None;
                self.move_focus(-1);
                return None;
            }
            "SPACE" | "ENTER" if has_answers && self.focus.is_none() => {
                self.focus = Some(0);
                self.scanning = Some(Duration::ZERO);
                return None;
            }
            "SPACE" | "ENTER" => self.focus?,
            _ => {
                let digit = key.parse().ok()?;
                self.shown
                    .iter()
                    .position(|bubble| bubble.key == Some(digit))?
            }
        };
        self.focus = None;
        self.scanning = None;
        self.shown.get(chosen).map(|bubble| bubble.word.clone())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|bubble| bubble.word.as_str())
    }

    pub fn offers(&self, word: &str) -> bool {
        self.shown.iter().any(|bubble| bubble.word == word)
    }

    pub fn scene(&self) -> Vec<Bubble> {
        let focused = |(at, bubble): (usize, &Bubble)| Bubble {
            focused: self.focus == Some(at),
            ..bubble.clone()
        };
        self.shown.iter().enumerate().map(focused).collect()
    }

    fn move_focus(&mut self, by: isize) {
        let count = self.shown.len().max(1) as isize;
        let next = match self.focus {
            Some(at) => (at as isize + by).rem_euclid(count) as usize,
            None => 0,
        };
        self.focus = Some(next);
    }

    /// The middle and the radius of answer `at` of `count`. Answers go beside each of the child's
    /// usable arms in turn, from the top down.
    fn place(&self, at: usize, count: usize, profile: &Profile, lane: Option<Lane>) -> (Vec2, f32) {
        let sides = usable_sides(profile);
        let rows = count.div_ceil(sides.len());
        let side = sides[at % sides.len()];
        let shoulder = Figure::new(&MirrorPose::build(), &profile.rest())
            .at(Joint::Shoulder(side))
            .xy();
        if let Some(lane) = lane {
            return lane.place(at / sides.len(), rows, shoulder);
        }
        let fan = match LARGE.get(rows - 1) {
            Some(&fan) if !self.are_small => fan,
            _ => Fan::small(rows),
        };
        let angle_deg = fan.top_deg - fan.step_deg * (at / sides.len()) as f32;
        let out = Vec2::from_angle(angle_deg.to_radians()) * fan.distance_m;
        (shoulder + out * Vec2::new(side.sign(), 1.0), fan.radius_m)
    }

    /// The middle of "stop", which moves down to make way for the answers at these `places`.
    fn place_for_stop(&self, places: &[(Vec2, f32)]) -> Vec2 {
        let mut stop = STOP_AT;
        if self.are_small {
            return stop;
        }
        for &(centre, radius) in places {
            let apart = radius + STOP_CLEARANCE_M + STOP_RADIUS_M;
            if centre.distance(stop) < apart {
                stop.y = centre.y - apart;
            }
        }
        stop
    }
}

/// The figure's sides on which to put bubbles. Its right arm is the child's left.
fn usable_sides(profile: &Profile) -> Vec<Side> {
    let mut sides = vec![Side::Right, Side::Left];
    if let Some(unused) = sides
        .iter()
        .position(|side| profile.leave_out.contains(&Limb::arm(side.other())))
    {
        sides.remove(unused);
    }
    sides
}
