//! Writes a movement's file from its two ends and its pace.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::limits::Limits;
use super::measure::Region;
use super::outline::Outline;
use super::{
    ALIKE_DEG, AT_REST_DEG, Options, body_in, crosses_midline, departure, direction_text, fields,
    widest_angle_deg,
};
use crate::posture::{Pose, check::degrees_between};
use crate::{Build, Limb, NormalisedBody, Posture, Side, Stance, parse_ron};

/// A movement between two stances.
#[derive(Clone)]
pub struct ToAndFro {
    pub near: Stance,
    pub far: Stance,
    pub pace: Pace,
    /// The strokes of the clip that the movement comes from, each in order from the near end to the
    /// far end. A movement that was drawn has none.
    pub(super) strokes: Vec<Vec<NormalisedBody>>,
}

/// How quickly Max makes a movement, and how often.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Pace {
    /// How long he takes over a stroke.
    pub beat_s: f32,
    /// How long he rests at the near end.
    pub pause_s: f32,
    /// How many times the child must go there and back.
    pub times: u32,
}

/// A child may take this many of Max's beats over a stroke, and this many seconds more.
const SLOWEST_BEATS: f32 = 2.0;
const SPARE_S: f32 = 0.6;
/// Two sides that differ by less than this are alike, however small the movement is. In degrees.
const STILL_DEG: f32 = 12.0;
/// A recorded limb whose [`departure`] is less than this is meant to be at rest.
const NEARLY_AT_REST: f32 = 0.75;
/// A hand or head that is turned by less than this is drawn straight, in degrees.
const STRAIGHT_DEG: f32 = 12.0;
/// Max makes a smaller movement than this larger, so that it shows across a room. It is the distance
/// between two outlines.
const PLAIN_SIZE: f32 = 20.0;
const MOST_ENLARGEMENT: f32 = 5.0;

impl Pace {
    /// The nearest pace to this that a child can follow, in twentieths of a second.
    pub fn new(beat_s: f32, pause_s: f32, times: u32) -> Self {
        let rounded = |seconds: f32| (seconds * 20.0).round() / 20.0;
        Self {
            beat_s: rounded(beat_s.clamp(0.3, 4.0)),
            pause_s: rounded(pause_s.clamp(0.0, 2.0)),
            times: times.clamp(1, 10),
        }
    }

    /// The pace of `posture`, if it is a movement.
    pub fn of(posture: &Posture) -> Option<Self> {
        let movement = posture.movement.as_ref()?;
        Some(Self {
            beat_s: movement.beat_s,
            pause_s: movement.pause_s,
            times: movement.strokes.div_ceil(2),
        })
    }

    /// How long Max takes to go there and back, with his rest.
    pub fn round_s(&self) -> f32 {
        2.0 * self.beat_s + self.pause_s
    }

    /// The longest that a child may take over a stroke, or wait before the next.
    pub fn slowest_s(&self) -> f32 {
        let waiting_s = if self.times > 1 { self.pause_s } else { 0.0 };
        let slowest_s = (SPARE_S + SLOWEST_BEATS * self.beat_s + waiting_s).min(30.0);
        (slowest_s * 10.0).round() / 10.0
    }
}

impl ToAndFro {
    /// A movement that was drawn rather than recorded.
    pub fn new(near: Stance, far: Stance, pace: Pace) -> Self {
        Self {
            near,
            far,
            pace,
            strokes: Vec::new(),
        }
    }

    /// The two ends and the pace of `posture`, if it is a movement.
    pub fn of(posture: &Posture) -> Option<Self> {
        let build = Build::standard();
        let near = posture.routine(&build, Side::Left).start();
        let far = posture.stance(&build, Side::Left);
        Some(Self::new(near, far, Pace::of(posture)?))
    }

    /// How many times the person in the clip went there and back.
    pub fn repetitions(&self) -> usize {
        self.strokes.len() / 2
    }

    /// The limbs that a draft judges if its author does not choose any.
    pub fn moved_limbs(&self) -> Vec<Limb> {
        let leading = self.leading_side();
        let regions = self.moving_regions(leading);
        regions.iter().flat_map(|it| it.limbs(leading)).collect()
    }

    /// The text of the movement's file. `None` if no limb that matters moves.
    pub fn draft(&self, options: &Options) -> Option<String> {
        let leading = self.leading_side();
        let judged = self.judged_regions(leading, options);
        let ends = self.ends_led_by_the_left();
        let form = Form::of(&ends, &judged);
        let mut ends = form.tidied(ends);
        if !self.strokes.is_empty() {
            ends = enlarged(settled(ends, &judged));
        }
        let [from, pose] = ends.map(|end| pose_lines(&end, form));

        // The limits must suit Max as the file describes him, after any rounding.
        let written = [written_stance(&from, form)?, written_stance(&pose, form)?];
        let evidence = Evidence::new(written, &self.strokes, leading);
        let limits = Limits::new(&evidence, &judged, form == Form::Together, options.room)?;

        let mut tags = Vec::new();
        if form != Form::OneSided {
            tags.push("two-sided");
        }
        let crosses = |(arm, side): (Region, Side)| {
            judged.contains(&arm) && written.iter().any(|end| crosses_midline(end, side))
        };
        let arms = [(Region::Arm, Side::Left), (Region::OtherArm, Side::Right)];
        if arms.into_iter().any(crosses) {
            tags.push("crosses-midline");
        }
        let uses_legs = judged.contains(&Region::Legs);
        tags.push(if uses_legs { "balance" } else { "seated" });

        let mut movement = vec![format!("from: {},", block("(", &from, ")"))];
        movement.extend(list_field("from_checks", &limits.near));
        movement.extend(list_field("swings", &limits.swings));
        if self.pace.times > 1 {
            movement.push(format!("faint: {},", limits.faint));
        }
        movement.extend(list_field("steady", &limits.steady));
        movement.extend(list_field("throughout", &limits.throughout));
        movement.push(format!("strokes: {},", 2 * self.pace.times));
        movement.push(format!("slowest_s: {},", self.pace.slowest_s()));
        movement.push(format!("beat_s: {},", self.pace.beat_s));
        if self.pace.pause_s > 0.0 {
            movement.push(format!("pause_s: {},", self.pace.pause_s));
        }

        let mut file = vec![
            format!("description: {},", fields::quoted(&options.description)),
            format!("command: {},", fields::quoted(&options.command)),
            format!("tags: {tags:?},"),
        ];
        if form == Form::Together {
            file.push("both_sides: true,".into());
        }
        file.push(format!("pose: {},", block("(", &pose, ")")));
        file.push(format!("matters: {:?},", form.matters(&judged)));
        file.extend(list_field("checks", &limits.far));
        file.push(format!("movement: {},", block("(", &movement, ")")));
        Some(block("(", &file, ")") + "\n")
    }

    /// The side that does more. If the sides take turns, it is the one that is out at the far end.
    pub fn leading_side(&self) -> Side {
        let far = body_in(&self.far);
        let near = body_in(&self.near);
        let activity = |side: Side| {
            let at = side.index();
            let arm_deg = widest_angle_deg(&self.near.arms[at], &self.far.arms[at]);
            let leg_deg = widest_angle_deg(&self.near.legs[at], &self.far.legs[at]);
            let leg_out = departure(&far, Limb::leg(side)) - departure(&near, Limb::leg(side));
            arm_deg + 3.0 * leg_deg + 25.0 * leg_out
        };
        if activity(Side::Right) > activity(Side::Left) {
            Side::Right
        } else {
            Side::Left
        }
    }

    fn moving_regions(&self, leading: Side) -> Vec<Region> {
        Evidence::new(self.ends_led_by_the_left(), &self.strokes, leading).moving_regions()
    }

    /// A file describes the leading side as if it were the left.
    fn ends_led_by_the_left(&self) -> [Stance; 2] {
        let ends = [self.near, self.far];
        match self.leading_side() {
            Side::Left => ends,
            Side::Right => ends.map(|end| end.mirrored()),
        }
    }

    fn judged_regions(&self, leading: Side, options: &Options) -> Vec<Region> {
        let Some(chosen) = &options.matters else {
            return self.moving_regions(leading);
        };
        let mut regions = Region::SEPARATE.to_vec();
        regions.retain(|region| region.limbs(leading).iter().any(|it| chosen.contains(it)));
        regions
    }
}

/// The [`Options::room`] at which a draft of `posture`'s two ends would have its first swing. `None`
/// if a draft would have another kind of swing.
pub(super) fn room(posture: &Posture) -> Option<f32> {
    let options = Options {
        description: String::new(),
        command: String::new(),
        matters: Some(posture.limbs()),
        room: 1.0,
    };
    let text = ToAndFro::of(posture)?.draft(&options)?;
    let usual = Posture::from_ron("", &text).ok()?.movement?;
    let usual = usual.swings.first()?;
    let own = posture.movement.as_ref()?.swings.first()?;
    let is_same_kind = std::mem::discriminant(usual) == std::mem::discriminant(own);
    let room = (usual.limit() / own.limit() * 10.0).round() / 10.0;
    is_same_kind.then_some(room.clamp(0.5, 1.8))
}

/// The ends of a recorded movement, with each limb that is nearly at rest put at rest. That takes out
/// the way in which one person happens to stand. A limb that makes a small movement is left alone.
fn settled(mut ends: [Stance; 2], judged: &[Region]) -> [Stance; 2] {
    let bodies = ends.each_ref().map(body_in);
    let rest = Stance::rest();
    for region in Region::SEPARATE {
        let limbs = region.limbs(Side::Left);
        let departures = |limb| bodies.each_ref().map(|body| departure(body, limb));
        let is_large = limbs
            .iter()
            .flat_map(|&it| departures(it))
            .any(|it| it >= 1.3);
        if judged.contains(&region) && !is_large {
            continue;
        }
        for &limb in &limbs {
            let [near, far] = departures(limb);
            // Legs that stay bent belong to somebody on a chair, and Max has none.
            let is_seated =
                region == Region::Legs && !judged.contains(&region) && near.min(far) >= 1.0;
            for (end, departure) in ends.iter_mut().zip([near, far]) {
                if departure < NEARLY_AT_REST || is_seated {
                    end_at_rest(end, limb, &rest);
                }
            }
        }
    }
    for end in &mut ends {
        end.head = rest.head;
    }
    ends
}

fn end_at_rest(end: &mut Stance, limb: Limb, rest: &Stance) {
    match limb {
        Limb::LeftArm => end.arms[0] = rest.arms[0],
        Limb::RightArm => end.arms[1] = rest.arms[1],
        Limb::LeftLeg => end.legs[0] = rest.legs[0],
        Limb::RightLeg => end.legs[1] = rest.legs[1],
        Limb::Trunk => end.trunk = rest.trunk,
    }
}

/// The ends, moved apart if the movement is too small to be seen from across a room.
fn enlarged([near, far]: [Stance; 2]) -> [Stance; 2] {
    let size = Outline::of(&near).distance(&Outline::of(&far));
    if size >= PLAIN_SIZE {
        return [near, far];
    }
    let beyond = ((PLAIN_SIZE / size).min(MOST_ENLARGEMENT) - 1.0) / 2.0;
    [near.blend(&far, -beyond), near.blend(&far, 1.0 + beyond)]
}

/// How the two sides of the body share a movement.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    OneSided,
    /// Each side mirrors the other, as in flapping.
    Together,
    /// Each end mirrors the other, as in marching.
    InTurn,
}

impl Form {
    fn of([near, far]: &[Stance; 2], judged: &[Region]) -> Self {
        let unlike_deg = |a: &Stance, b: &Stance| {
            let each = judged
                .iter()
                .map(|&region| region_difference_deg(a, b, region));
            each.fold(0.0, f32::max)
        };
        let moved_deg = unlike_deg(near, far);
        // Larger movements are copied less exactly from one side to the other.
        let alike_deg = (moved_deg / 2.0).min(2.0 * ALIKE_DEG);
        let lopsided_deg = unlike_deg(near, &near.mirrored()).max(unlike_deg(far, &far.mirrored()));
        if judged.contains(&Region::Arm) != judged.contains(&Region::OtherArm) {
            Self::OneSided
        } else if unlike_deg(near, &far.mirrored()) < alike_deg.min(lopsided_deg) {
            Self::InTurn
        } else if lopsided_deg < alike_deg.max(STILL_DEG) {
            Self::Together
        } else {
            Self::OneSided
        }
    }

    /// The ends, with the chance differences between the two sides evened out.
    fn tidied(self, [near, far]: [Stance; 2]) -> [Stance; 2] {
        match self {
            Self::OneSided => [near, far],
            Self::Together => [near, far].map(|end| end.blend(&end.mirrored(), 0.5)),
            Self::InTurn => {
                let far = far.blend(&near.mirrored(), 0.5);
                [far.mirrored(), far]
            }
        }
    }

    /// The limbs that must be in view, as a file names them.
    fn matters(self, judged: &[Region]) -> Vec<&'static str> {
        let mut names: Vec<&str> = Vec::new();
        for region in judged {
            names.extend(match region {
                Region::Arm => &["arm"][..],
                Region::OtherArm => &["other arm"],
                Region::Hands => &[],
                Region::Legs => &["leg", "other leg"],
                Region::Trunk => &["trunk"],
            });
        }
        names.retain(|name| self != Self::Together || !name.starts_with("other"));
        names
    }
}

/// The most that a bone of `region` differs between two stances that the left side leads.
fn region_difference_deg(a: &Stance, b: &Stance, region: Region) -> f32 {
    let arm = |side: usize| widest_angle_deg(&a.arms[side], &b.arms[side]);
    let leg = |side: usize| widest_angle_deg(&a.legs[side], &b.legs[side]);
    match region {
        Region::Arm => arm(0),
        Region::OtherArm => arm(1),
        Region::Hands => arm(0).max(arm(1)),
        Region::Legs => leg(0).max(leg(1)),
        Region::Trunk => degrees_between(a.trunk * Vec3::Y, b.trunk * Vec3::Y),
    }
}

/// The fields of a pose. A limb that is at rest is left out.
fn pose_lines(stance: &Stance, form: Form) -> Vec<String> {
    let rest = Stance::rest();
    let mirrored = stance.mirrored();
    let limbs: [(&str, &[Vec3], &[Vec3]); 4] = [
        ("arm", &stance.arms[0], &rest.arms[0]),
        ("other_arm", &mirrored.arms[0], &rest.arms[0]),
        ("leg", &stance.legs[0], &rest.legs[0]),
        ("other_leg", &mirrored.legs[0], &rest.legs[0]),
    ];
    let mut lines = Vec::new();
    for (field, bones, at_rest) in limbs {
        let is_implied = form == Form::Together && field.starts_with("other");
        if !is_implied && widest_angle_deg(bones, at_rest) >= AT_REST_DEG {
            lines.push(limb_line(field, bones));
        }
    }
    let back = stance.trunk * Vec3::Y;
    if degrees_between(back, Vec3::Y) >= AT_REST_DEG {
        lines.push(format!("trunk: {},", direction_text(back)));
    }
    let crown = stance.head * Vec3::Y;
    if degrees_between(crown, Vec3::Y) >= STRAIGHT_DEG {
        lines.push(format!("head: {},", direction_text(crown)));
    }
    let jump_cm = (stance.lift * Build::standard().trunk * 100.0).round();
    if jump_cm > 0.0 {
        lines.push(format!("jump_cm: {jump_cm},"));
    }
    lines
}

fn limb_line(field: &str, bones: &[Vec3]) -> String {
    let upper = direction_text(bones[0]);
    let lower = direction_text(bones[1]);
    let hand = match bones.get(2) {
        Some(&hand) if degrees_between(hand, bones[1]) >= STRAIGHT_DEG => {
            format!(", hand: {}", direction_text(hand))
        }
        _ => String::new(),
    };
    format!("{field}: (upper: {upper}, lower: {lower}{hand}),")
}

fn written_stance(lines: &[String], form: Form) -> Option<Stance> {
    let pose: Pose = parse_ron(&block("(", lines, ")")).ok()?;
    Some(pose.stance(&Build::standard(), Side::Left, form == Form::Together))
}

/// A field that lists `checks`, unless there are none.
fn list_field(name: &str, checks: &[String]) -> Option<String> {
    let lines: Vec<String> = checks.iter().map(|check| format!("{check},")).collect();
    match checks {
        [] => None,
        [only] => Some(format!("{name}: [{only}],")),
        _ => Some(format!("{name}: {},", block("[", &lines, "]"))),
    }
}

/// `items` between two brackets, each on indented lines of its own.
fn block(open: &str, items: &[String], close: &str) -> String {
    if items.is_empty() {
        return format!("{open}{close}");
    }
    let lines = items.iter().flat_map(|item| item.lines());
    let indented: String = lines.map(|line| format!("    {line}\n")).collect();
    format!("{open}\n{indented}{close}")
}
