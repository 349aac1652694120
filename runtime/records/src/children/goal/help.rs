//! The ladder of help, in a therapist's words.

use game::task::Prompt;
use serde::{Deserialize, Serialize};

use crate::translation::tr;

/// How much help a child had, from the least. Being shown or told what to do at the first try is
/// the instruction, and is no help.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Help {
    #[default]
    None,
    /// Max put it into words.
    Spoken,
    /// A limb or a thing glowed, or Max showed it again in another way.
    Visual,
    /// A guide showed where the limb goes, or wrong actions were refused.
    Full,
    Adult,
}

impl Help {
    pub const ALL: [Self; 5] = [
        Self::None,
        Self::Spoken,
        Self::Visual,
        Self::Full,
        Self::Adult,
    ];

    /// The help that a task gives with this `prompt`.
    pub(crate) fn of_prompt(prompt: Prompt) -> Self {
        match prompt {
            Prompt::None => Self::None,
            Prompt::Instruction => Self::Spoken,
            Prompt::Hint => Self::Visual,
            Prompt::Errorless | Prompt::Max => Self::Full,
        }
    }

    /// The highest prompt of a task that is within this help, and leaves the step to the child.
    pub(crate) fn most_prompt(self) -> Prompt {
        match self {
            Self::None => Prompt::None,
            Self::Spoken => Prompt::Instruction,
            Self::Visual => Prompt::Hint,
            Self::Full | Self::Adult => Prompt::Errorless,
        }
    }

    /// What the therapist reads for it.
    pub fn label(self) -> &'static str {
        match self {
            Self::None => tr("no help"),
            Self::Spoken => tr("a spoken prompt"),
            Self::Visual => tr("a visual prompt"),
            Self::Full => tr("Max's full help"),
            Self::Adult => tr("an adult's help"),
        }
    }
}
