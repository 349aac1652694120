//! How play is fitted to one child.

use std::ops::RangeInclusive;
use std::time::Duration;

use body::{Allowance, Limb, Posture, Side, Stance, Tag};
use serde::{Deserialize, Serialize};

use crate::output::rounded;

/// The settings in force for a session. The default suits a guest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// What Max calls the child. It is never logged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The child plays sitting down, and so does Max.
    pub seated: bool,
    /// Limbs that are never asked for or judged.
    pub leave_out: Vec<Limb>,
    /// Multiplies the margin of error that each of the judge's checks allows.
    pub tolerance: f32,
    /// Seconds to answer in each try.
    pub wait_s: f64,
    /// Seconds that a posture must be held.
    pub hold_s: f64,
    /// Which of the child's sides is accepted.
    pub side: SideRule,
    /// The level of each posture's first try.
    pub start_level: u32,
    /// The postures that a game draws from when it names none itself. If this is empty, any will
    /// do.
    pub postures: Vec<String>,
    /// What is never shown. "jump" stands for everything in which the feet leave the floor.
    pub forbid: Vec<String>,
    /// The longest that a session may last, in minutes.
    pub longest_min: Option<f64>,
    /// Less motion, colour and sound.
    pub calm: bool,
    /// The cap on loudness, from 0 to 1.
    pub volume: f32,
    /// What the child's family has agreed to.
    pub photos: Photos,
    /// The code of the language that Max speaks and hears. Without one, it is the wall's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// How help is given and taken away.
    pub prompting: Prompting,
    /// How much is made of a success.
    pub praise: Praise,
    /// The share of trials that are postures already mastered, from 0 to 1. Without one, postures
    /// are drawn alike.
    pub mix: Option<f64>,
    /// Max asks whether the child wants to play.
    pub invite: bool,
    /// The arm that games ask for.
    pub work_arm: Option<WorkArm>,
}

/// How help is given and taken away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prompting {
    /// Each miss brings more help.
    #[default]
    LeastToMost,
    /// Play starts with the help that worked last time, and fades a step after two successes.
    MostToLeast,
    /// Full help comes after a wait that grows from 0 s.
    TimeDelay,
}

/// How much is made of a success.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Praise {
    /// The paper's: every success is celebrated alike.
    #[default]
    Usual,
    /// Every success is celebrated, and an unprompted one most.
    Full,
    /// A word and a chime, with no confetti or fanfare.
    Quiet,
    None,
}

/// The child's own arm that games ask for. The other is not accepted in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WorkArm {
    Left,
    Right,
    Both,
}

impl WorkArm {
    /// What scripts and commands call this.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Both => "both",
        }
    }

    /// The one side to work, unless both are to be.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Left => Some(Side::Left),
            Self::Right => Some(Side::Right),
            Self::Both => None,
        }
    }
}

/// What may be done with photos of the child.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Photos {
    /// No photo is taken.
    #[default]
    No,
    /// Photos are shown at the session's end, and never leave memory.
    Show,
    /// Photos are shown, and also kept with the session's log.
    Keep,
}

/// Whether the side matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SideRule {
    #[default]
    Either,
    /// The child's right for Max's left.
    Mirrored,
    /// The child's left for Max's left.
    Anatomical,
}

const CALM_VOLUME: f32 = 0.5;
const JUMP: &str = "jump";
const LONGEST_NAME: usize = 60;

impl Default for Profile {
    fn default() -> Self {
        Self {
            name: None,
            seated: false,
            leave_out: Vec::new(),
            tolerance: 1.0,
            wait_s: 10.0,
            hold_s: 0.5,
            side: SideRule::Either,
            start_level: 1,
            postures: Vec::new(),
            forbid: Vec::new(),
            longest_min: None,
            calm: false,
            volume: 1.0,
            photos: Photos::No,
            language: None,
            prompting: Prompting::default(),
            praise: Praise::default(),
            mix: None,
            invite: true,
            work_arm: None,
        }
    }
}

impl Profile {
    /// The settings that hold for all of `profiles` at once: any one's limit is everybody's. Of
    /// one profile, they are its own.
    pub fn shared(profiles: &[&Self]) -> Self {
        if let &[only] = profiles {
            return only.clone();
        }
        let all = || profiles.iter();
        Self {
            seated: all().any(|it| it.seated),
            leave_out: all().flat_map(|it| &it.leave_out).copied().collect(),
            forbid: all().flat_map(|it| &it.forbid).cloned().collect(),
            longest_min: all().filter_map(|it| it.longest_min).reduce(f64::min),
            calm: all().any(|it| it.calm),
            volume: all().map(|it| it.volume).fold(1.0, f32::min),
            // A photo of one player would have the others in it.
            photos: Photos::No,
            language: all().find_map(|it| it.language.clone()),
            ..Self::default()
        }
    }

    /// Names the first setting that is out of its range.
    pub fn check(&self) -> Result<(), String> {
        check_range("the tolerance", rounded(self.tolerance), 0.5..=2.0)?;
        check_range("the volume", rounded(self.volume), 0.0..=1.0)?;
        check_range("the time to answer", self.wait_s, 1.0..=120.0)?;
        check_range("the time to hold", self.hold_s, 0.1..=30.0)?;
        check_range("the starting level", self.start_level.into(), 1.0..=4.0)?;
        check_range(
            "the longest session",
            self.longest_min.unwrap_or(1.0),
            0.1..=240.0,
        )?;
        check_range("the mix", self.mix.unwrap_or(0.0), 0.0..=1.0)?;
        self.check_work_arm()?;
        if self.hold_s >= self.wait_s {
            return Err(
                "the time to hold leaves no time to answer; shorten the one or lengthen the other"
                    .into(),
            );
        }
        if self
            .name
            .as_ref()
            .is_some_and(|name| name.chars().count() > LONGEST_NAME)
        {
            return Err(format!(
                "the name has more than {LONGEST_NAME} letters; give what the child is called"
            ));
        }
        Ok(())
    }

    fn check_work_arm(&self) -> Result<(), String> {
        let Some(work_arm) = self.work_arm else {
            return Ok(());
        };
        let is_worked = |side| work_arm.side().is_none_or(|worked| worked == side);
        for (side, name) in [(Side::Left, "left"), (Side::Right, "right")] {
            if is_worked(side) && self.leave_out.contains(&Limb::arm(side)) {
                return Err(format!(
                    "the {name} arm is to be worked, but is also left out; choose another arm to work, or stop leaving it out"
                ));
            }
        }
        Ok(())
    }

    /// Whether this child may be shown `posture`, and can do it.
    pub fn suits(&self, posture: &Posture) -> bool {
        let is_forbidden =
            self.forbid.contains(&posture.name) || (posture.jumps() && !self.may_jump());
        !is_forbidden
            && (!self.seated || posture.tags.contains(&Tag::Seated))
            && posture.sides(&self.allowance(None)).next().is_some()
    }

    /// What the judge allows this child, when Max leads with `shown`.
    pub fn allowance(&self, shown: Option<Side>) -> Allowance {
        let mut left_out = self.leave_out.clone();
        if self.seated {
            left_out.extend(Side::BOTH.map(Limb::leg));
        }
        let side = if self.side == SideRule::Either {
            None
        } else {
            shown.map(|shown| self.corresponding_side(shown))
        };
        Allowance {
            tolerance: self.tolerance,
            left_out,
            side,
        }
    }

    /// The child's side that goes with Max's, and the other way round.
    pub fn corresponding_side(&self, side: Side) -> Side {
        if self.side == SideRule::Anatomical {
            side
        } else {
            side.other()
        }
    }

    /// Whether the child must follow Max as in a mirror, or must not. `None` if either will do.
    pub fn must_mirror(&self) -> Option<bool> {
        match self.side {
            SideRule::Either => None,
            SideRule::Mirrored => Some(true),
            SideRule::Anatomical => Some(false),
        }
    }

    /// How loud the mix may be, from 0 to 1.
    pub fn loudness(&self) -> f32 {
        self.volume * if self.calm { CALM_VOLUME } else { 1.0 }
    }

    /// The child's stance when they do nothing.
    pub(crate) fn rest(&self) -> Stance {
        if self.seated {
            Stance::rest().seated()
        } else {
            Stance::rest()
        }
    }

    pub(crate) fn may_jump(&self) -> bool {
        !self.seated && !self.forbid.iter().any(|name| name == JUMP)
    }

    pub(crate) fn hold(&self) -> Duration {
        Duration::try_from_secs_f64(self.hold_s).unwrap_or_default()
    }
}

/// Whether `posture` is judged on an arm, or on both.
pub(crate) fn uses_an_arm(posture: &Posture) -> bool {
    posture.limbs().contains(&Limb::LeftArm)
}

/// Whether `posture` is done with one arm, so that the other arm could stand in for it.
pub(crate) fn is_one_armed(posture: &Posture) -> bool {
    posture.has_a_side() && uses_an_arm(posture)
}

fn check_range(what: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!(
        "{what} is {value}; give a number from {} to {}",
        range.start(),
        range.end()
    ))
}
