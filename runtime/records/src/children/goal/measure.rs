//! What a goal can be measured by.

use std::str::FromStr;

use measures::{Angle, Direction, Reach};
use serde::{Deserialize, Serialize};

use super::Help;
use crate::translation::{decimal, percentage, tr};
use crate::{tr_count, tr_format};

/// What gives a goal its value on each day. `docs/goals.md` defines each. More is always better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Measure {
    /// The percentage of postures that were matched.
    #[default]
    Success,
    /// The longest timed hold, in seconds.
    Hold,
    /// The most repetitions of a movement in one try.
    Repetitions,
    /// An arm's greatest reach, in centimetres.
    Reach(Direction),
    /// A joint's greatest angle, in degrees.
    Range(Bend),
    /// One arm's percentage of the time for which the arms were in use.
    ArmUse,
    /// The percentage of a task's steps that the child did.
    Steps,
    /// The most steps of a sequence that were done in order.
    Sequence,
    /// How like Max's the child's movement was in following along, as a percentage.
    Following,
}

/// A joint whose range can be a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bend {
    Shoulder,
    Elbow,
    Knee,
}

impl Bend {
    pub const ALL: [Self; 3] = [Self::Shoulder, Self::Elbow, Self::Knee];

    pub fn angle(self, side: body::Side) -> Angle {
        match self {
            Self::Shoulder => Angle::Shoulder(side),
            Self::Elbow => Angle::Elbow(side),
            Self::Knee => Angle::Knee(side),
        }
    }
}

impl Measure {
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self::Success, Self::Hold, Self::Repetitions];
        all.extend(Direction::ALL.map(Self::Reach));
        all.extend(Bend::ALL.map(Self::Range));
        all.extend([Self::ArmUse, Self::Steps, Self::Sequence, Self::Following]);
        all
    }

    /// Its name in a child's file and on the command line, such as "reach-out".
    pub fn name(self) -> String {
        let name = match self {
            Self::Success => "success",
            Self::Hold => "hold",
            Self::Repetitions => "repetitions",
            Self::Reach(direction) => return format!("reach-{}", direction.name()),
            Self::Range(Bend::Shoulder) => "shoulder",
            Self::Range(Bend::Elbow) => "elbow",
            Self::Range(Bend::Knee) => "knee",
            Self::ArmUse => "arm-use",
            Self::Steps => "steps",
            Self::Sequence => "sequence",
            Self::Following => "following",
        };
        name.into()
    }

    /// What the therapist reads for it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Success => tr("Success"),
            Self::Hold => tr("Seconds held"),
            Self::Repetitions => tr("Repetitions"),
            Self::Reach(Direction::Up) => tr("Reach upward"),
            Self::Reach(Direction::UpOut) => tr("Reach up and out"),
            Self::Reach(Direction::Out) => tr("Reach to the side"),
            Self::Reach(Direction::Across) => tr("Reach across the body"),
            Self::Reach(Direction::Forward) => tr("Reach forward"),
            Self::Range(Bend::Shoulder) => tr("Range of the shoulder"),
            Self::Range(Bend::Elbow) => tr("Range of the elbow"),
            Self::Range(Bend::Knee) => tr("Range of the knee"),
            Self::ArmUse => tr("Use of the weaker arm"),
            Self::Steps => tr("Steps of a task"),
            Self::Sequence => tr("Steps remembered in order"),
            Self::Following => tr("Following along"),
        }
    }

    /// What follows a number on a chart's axis. A count has nothing.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Success | Self::ArmUse | Self::Steps | Self::Following => "%",
            Self::Hold => " s",
            Self::Reach(_) => " cm",
            Self::Range(_) => "°",
            Self::Repetitions | Self::Sequence => "",
        }
    }

    /// A value with its unit. It is rounded down, so that 4.96 s never reads as a goal of 5 s met.
    pub fn format(self, value: f64) -> String {
        // A tenth has no exact value in binary, and must not be rounded down for that.
        let tenths = (value * 10.0 + 1e-6).floor() / 10.0;
        let whole = tenths as u32;
        match self {
            Self::Success | Self::ArmUse | Self::Steps | Self::Following => percentage(whole),
            Self::Hold => tr_format!("{seconds} s", seconds = decimal(tenths)),
            Self::Reach(_) => format!("{whole} cm"),
            Self::Range(_) => format!("{whole}°"),
            // A mean of counts need not be whole.
            Self::Repetitions if tenths.fract() > 0.0 => {
                tr_format!("{count} repetitions", count = decimal(tenths))
            }
            Self::Sequence if tenths.fract() > 0.0 => {
                tr_format!("{count} steps", count = decimal(tenths))
            }
            Self::Repetitions => tr_count!(whole, "1 repetition", "{count} repetitions"),
            Self::Sequence => tr_count!(whole, "1 step", "{count} steps"),
        }
    }

    /// The top of its chart, if that is the same whatever the values.
    pub fn chart_top(self) -> Option<f64> {
        match self {
            Self::Range(_) => Some(self.most()),
            _ if self.is_percentage() => Some(self.most()),
            _ => None,
        }
    }

    /// The highest value that a target may have.
    pub fn most(self) -> f64 {
        match self {
            Self::Success | Self::ArmUse | Self::Steps | Self::Following => 100.0,
            Self::Hold | Self::Repetitions => 60.0,
            Self::Reach(_) => 90.0,
            Self::Range(_) => 180.0,
            Self::Sequence => 4.0,
        }
    }

    /// The difference that is too small to be called a change, however steady the child is.
    pub fn noise(self) -> f64 {
        match self {
            Self::Success | Self::Steps | Self::ArmUse | Self::Following => 5.0,
            // A hold begins and ends gradually, so each end can be half a second off.
            Self::Hold => 1.0,
            Self::Sequence => 0.5,
            Self::Repetitions => 2.0,
            Self::Reach(_) => Reach::NOISE_CM,
            Self::Range(bend) => bend.angle(body::Side::Left).noise_degrees(),
        }
    }

    pub fn is_percentage(self) -> bool {
        self.unit() == "%"
    }

    /// Whether it is taken from the child's skeleton over a whole session, and not from trials. A
    /// goal with such a measure needs a side.
    pub fn is_of_the_body(self) -> bool {
        matches!(self, Self::Reach(_) | Self::Range(_) | Self::ArmUse)
    }

    /// Whether a goal can name a side.
    pub fn has_a_side(self) -> bool {
        self == Self::Hold || self.is_of_the_body()
    }

    /// Whether a goal can name postures, or a kind of posture.
    pub fn has_postures(self) -> bool {
        matches!(self, Self::Success | Self::Hold | Self::Repetitions)
    }

    /// The levels of help that can be told apart. The body is measured over a whole session, so
    /// Max's prompts cannot be held against it. What an adult helped with is never measured.
    pub fn helps(self) -> &'static [Help] {
        if self.is_of_the_body() {
            &[Help::None]
        } else {
            &Help::ALL
        }
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let all = Self::all();
        let found = all.iter().find(|it| acta::same_text(&it.name(), text));
        found.copied().ok_or_else(|| {
            let names: Vec<String> = all.into_iter().map(Self::name).collect();
            format!(
                "there is no measure called \"{text}\"; choose from {}",
                names.join(", ")
            )
        })
    }
}

impl TryFrom<String> for Measure {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Measure> for String {
    fn from(measure: Measure) -> Self {
        measure.name()
    }
}
