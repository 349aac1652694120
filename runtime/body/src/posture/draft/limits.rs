//! Chooses the checks of a drafted movement, and their numbers.
//!
//! The numbers here were chosen on the Kinect takes of `make accuracy`, by drafting from one adult
//! and judging everybody else. A "size" is a change in a measure, times the measure's weight.

use super::evidence::{Evidence, Finding, LEAST_SIZE};
use super::measure::{Extent, Kind, Measure, Region};

/// The checks of a movement, as its file gives them.
#[derive(Default)]
pub(super) struct Limits {
    pub swings: Vec<String>,
    /// The share of the first swing that counts while the strokes keep time.
    pub faint: f32,
    pub steady: Vec<String>,
    pub near: Vec<String>,
    pub far: Vec<String>,
    pub throughout: Vec<String>,
}

/// The limits so far, and what they are made from.
struct Chooser<'a> {
    evidence: &'a Evidence<'a>,
    /// Multiplies every margin of error.
    room: f32,
    limits: Limits,
}

/// A swing must be this share of the size that was shown, but no more than the next number times
/// the root of that size. A child who copies a large movement shrinks it by a greater share.
const SWING_SHARE: f32 = 0.55;
const SWING_PER_ROOT: f32 = 3.5;
/// A swing of less than this size would be made by a sensor's jitter. A smaller movement is told
/// from jitter by keeping time, at a share of the swing that is between the next two numbers.
const SMALLEST_SWING: f32 = 10.0;
const FAINTEST: f32 = 0.2;
const USUAL_FAINT: f32 = 0.5;
/// Swings after the first get this much more room, since they need not keep its time.
const LATER_SWING_ROOM: f32 = 2.0;
/// A part may fall short of its place by this size, and by this share of its way from rest.
const PLACE_MARGIN: f32 = 10.0;
const PLACE_SHARE: f32 = 0.35;
/// How high people kick and how low they bow varies widely. So a leg or the trunk never has to go
/// further than this times the root of the size that was shown.
const PLACE_PER_ROOT: f32 = 2.0;
/// The places of limbs that do not set the rhythm get this much more room.
const LESSER_LIMB_ROOM: f32 = 1.5;
/// Nearly every gesture is one trip of an arm away from rest. Only its place tells it from the others,
/// so that gets this share of the room.
const GESTURE_ROOM: f32 = 0.4;
/// A place that is less than this size from rest is not worth a check.
const TELLING_SIZE: f32 = 6.0;
/// How much higher or further out than it was shown a hand may go, and how far an elbow may stray.
const HAND_MARGIN_CM: f32 = 20.0;
const ELBOW_MARGIN_CM: f32 = 7.0;
/// A hand or an elbow hardly gets further than this from the shoulder, so a check there never fails.
const HAND_REACH_CM: f32 = 32.0;
const ELBOW_REACH_CM: f32 = 15.0;
/// Hands that come this near to each other meet, and a child's may stay this much further apart.
const MEETING_CM: f32 = 16.0;
const MEETING_MARGIN_CM: f32 = 8.0;
/// A part that is not judged may move this many times as much as it was shown to, and then by one of
/// the margins that follow.
const IDLE_FACTOR: f32 = 1.3;
const IDLE_STEP_CM: f32 = 14.0;
const IDLE_LEAN_DEG: f32 = 14.0;
const IDLE_NECK_CM: f32 = 10.0;
const IDLE_OTHER_ARM_CM: f32 = 16.0;
/// Arms swing for balance while the legs or the trunk work.
const BALANCING_ARM_CM: f32 = 40.0;
/// A steady check with a greater number than this would never fail.
const WIDEST_STEADY: f32 = 60.0;

impl Limits {
    /// The limits on the `judged` regions, or `None` if none of them moves. With `both_sides`, they
    /// speak of one arm only. `room` multiplies every margin of error.
    pub fn new(
        evidence: &Evidence,
        judged: &[Region],
        both_sides: bool,
        room: f32,
    ) -> Option<Self> {
        let is_named = |region: &Region| !both_sides || *region != Region::OtherArm;
        let named: Vec<Region> = judged.iter().copied().filter(is_named).collect();
        let mut swings: Vec<Finding> = named
            .iter()
            .filter_map(|&it| evidence.largest(it))
            .collect();
        swings.retain(|finding| finding.size() >= LEAST_SIZE);
        swings.sort_by(|a, b| b.size().total_cmp(&a.size()));
        let main = *swings.first()?;

        let mut chooser = Chooser {
            evidence,
            room,
            limits: Self::default(),
        };
        if judged.contains(&Region::Arm) && judged.contains(&Region::OtherArm) {
            chooser.alternate_hands(&main);
            chooser.meet_hands(&main);
        }
        for finding in &swings {
            chooser.add_swing(finding);
        }
        if main.measure.kind == Kind::Rises {
            chooser.lift_hips(&main);
        }
        for &region in &named {
            chooser.place_region(region, main.measure.region);
        }
        for region in Region::SEPARATE {
            if is_named(&region) && !judged.contains(&region) {
                chooser.keep_idle(region, judged);
            }
        }
        Some(chooser.limits)
    }
}

impl Chooser<'_> {
    fn add_swing(&mut self, finding: &Finding) {
        let is_first = self.limits.swings.is_empty();
        let room = self.room * if is_first { 1.0 } else { LATER_SWING_ROOM };
        let size = finding.size();
        let shrunk_size = (SWING_SHARE * size).min(SWING_PER_ROOT * size.sqrt());
        let least = shrunk_size.max(SMALLEST_SWING) / finding.measure.weight / room;
        // However strict the author is, a copy that is nearly of Max's size must pass.
        let least = least
            .min(0.85 * finding.by_max.change().abs())
            .floor()
            .max(1.0);
        if is_first {
            let faint = (USUAL_FAINT * finding.change() / least).clamp(FAINTEST, USUAL_FAINT);
            self.limits.faint = (faint * 10.0).round() / 10.0;
        }
        let check = finding.measure.at_least(least);
        self.limits.swings.push(check);
    }

    /// If the hands move against each other, as in climbing, that sets the rhythm.
    fn alternate_hands(&mut self, main: &Finding) {
        if let Some(between) = self.evidence.between_hands(main.measure.kind)
            && main.measure.region.is_arm()
            && between.size() >= 0.6 * main.size()
        {
            self.add_swing(&between);
        }
    }

    /// If the hands meet at one end, as in clapping, a child's must too.
    fn meet_hands(&mut self, main: &Finding) {
        let Some(gap) = self.evidence.between_hands(Kind::Apart) else {
            return;
        };
        let near_cm = gap.by_max.near.max(gap.recorded.near);
        let far_cm = gap.by_max.far.max(gap.recorded.far);
        let (closest_cm, checks) = if near_cm < far_cm {
            (near_cm, &mut self.limits.near)
        } else {
            (far_cm, &mut self.limits.far)
        };
        if closest_cm <= MEETING_CM && gap.size() >= 0.5 * main.size() {
            checks.extend(
                gap.measure
                    .at_most(closest_cm + MEETING_MARGIN_CM * self.room),
            );
        }
    }

    /// A foot also rises in a step, but the hips rise with it only in a jump.
    fn lift_hips(&mut self, feet: &Finding) {
        let hips = Measure::new(
            Region::Trunk,
            Kind::Rises,
            "pelvis",
            "",
            feet.measure.weight,
        );
        if let Some(finding) = self.evidence.finding(&hips)
            && finding.size() >= LEAST_SIZE
        {
            self.add_swing(&finding);
        }
    }

    /// Says where the parts of `region` must be. The rhythm is set by the region `main`.
    fn place_region(&mut self, region: Region, main: Region) {
        let is_gesture = main.is_arm() && self.evidence.is_one_recorded_trip();
        let leads = region == main || (region.is_arm() && main.is_arm());
        let factor = match (is_gesture, leads) {
            (true, _) => GESTURE_ROOM,
            (false, true) => 1.0,
            (false, false) => LESSER_LIMB_ROOM,
        };
        for finding in self.evidence.findings(region) {
            let kind = finding.measure.kind;
            if kind != Kind::Rises {
                self.place(&finding, self.room * factor);
            }
            if region.is_arm() && kind != Kind::Ahead {
                let margin_cm = HAND_MARGIN_CM * factor.min(1.0);
                self.cap(&finding, margin_cm, HAND_REACH_CM);
            }
        }
        if is_gesture && region == main {
            self.place_elbow(region);
        }
    }

    /// Asks for the measure to be well away from rest, wherever it was shown so.
    fn place(&mut self, finding: &Finding, room: f32) {
        let Finding {
            by_max,
            recorded,
            at_rest,
            ..
        } = *finding;
        let nearest_to_rest = |extent: Extent| at_rest.clamp(extent.low, extent.high);
        let all_the_way = [by_max, recorded].map(nearest_to_rest);
        let always = place_check(finding, all_the_way, room);
        if always.is_none() {
            let near = place_check(finding, [by_max.near, recorded.near], room);
            self.limits.near.extend(near);
        }
        if always.is_none() || finding.size() >= 2.0 * PLACE_MARGIN {
            let far = place_check(finding, [by_max.far, recorded.far], room);
            self.limits.far.extend(far);
        }
        self.limits.throughout.extend(always);
    }

    /// Keeps the measure from going far beyond the greatest that was shown, if a body could.
    fn cap(&mut self, finding: &Finding, margin_cm: f32, reach_cm: f32) {
        let most_cm = finding.by_max.high.max(finding.recorded.high) + margin_cm * self.room;
        if most_cm < reach_cm {
            self.limits
                .throughout
                .extend(finding.measure.at_most(most_cm));
        }
    }

    /// The elbow tells a hand that is raised from the shoulder from one that is curled up.
    fn place_elbow(&mut self, arm: Region) {
        let (elbow, shoulder) = match arm {
            Region::OtherArm => ("other elbow", "other shoulder"),
            _ => ("elbow", "shoulder"),
        };
        let height = Measure::new(arm, Kind::Above, elbow, shoulder, 1.0);
        let Some(finding) = self.evidence.finding(&height) else {
            return;
        };
        self.cap(&finding, ELBOW_MARGIN_CM, ELBOW_REACH_CM);
        let least_cm = finding.by_max.far.min(finding.recorded.far) - ELBOW_MARGIN_CM * self.room;
        if least_cm > -ELBOW_REACH_CM {
            self.limits.far.push(height.at_least(least_cm));
        }
    }

    /// Keeps a region that is not judged from doing something else altogether.
    fn keep_idle(&mut self, region: Region, judged: &[Region]) {
        let arm_cm = if judged.iter().any(|it| it.is_arm()) {
            IDLE_OTHER_ARM_CM
        } else {
            BALANCING_ARM_CM
        };
        let mut steady = |kind, part, than, margin: f32| {
            let measure = Measure::new(region, kind, part, than, 1.0);
            let Some(finding) = self.evidence.finding(&measure) else {
                return;
            };
            let most = (finding.range() * IDLE_FACTOR + margin * self.room).ceil();
            if most < WIDEST_STEADY {
                self.limits.steady.push(measure.at_least(most));
            }
        };
        match region {
            Region::Arm => steady(Kind::Above, "hand", "shoulder", arm_cm),
            Region::OtherArm => {
                steady(Kind::Above, "other hand", "other shoulder", arm_cm);
                steady(Kind::Outside, "other hand", "other shoulder", arm_cm);
            }
            Region::Hands => {}
            Region::Legs => {
                steady(Kind::Steps, "leg", "", IDLE_STEP_CM);
                steady(Kind::Outside, "ankle", "other ankle", IDLE_STEP_CM);
            }
            Region::Trunk => steady(Kind::Bent, "trunk", "", IDLE_LEAN_DEG),
        }
        if region == Region::Trunk && !judged.contains(&Region::Legs) {
            steady(Kind::Rises, "neck", "", IDLE_NECK_CM);
        }
    }
}

/// The check that a measure is away from rest, toward the values that Max and the clip show. `None`
/// if that would ask too little to be worth saying.
fn place_check(finding: &Finding, [by_max, recorded]: [f32; 2], room: f32) -> Option<String> {
    let Finding {
        measure, at_rest, ..
    } = *finding;
    let sign = (by_max - at_rest).signum();
    let shown = ((by_max - at_rest) * sign).min((recorded - at_rest) * sign);
    let size = shown.max(0.0) * measure.weight;
    let mut least_size = size - (PLACE_MARGIN + PLACE_SHARE * size) * room;
    if !measure.region.is_arm() {
        least_size = least_size.min(PLACE_PER_ROOT * size.sqrt() / room);
    }
    let limit = at_rest + sign * least_size / measure.weight;
    if least_size < TELLING_SIZE {
        None
    } else if sign > 0.0 {
        Some(measure.at_least(limit))
    } else {
        measure.at_most(limit)
    }
}
