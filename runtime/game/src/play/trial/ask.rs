//! What a trial asks of the child.

use std::time::Duration;

use body::{Choreography, Side};
use serde::{Deserialize, Serialize};

use crate::output::{HintLevel, Shown};

/// What a trial asks of the child.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    /// The posture, or a label: the script's own, or that of a sequence or of following along.
    pub posture: String,
    /// The posture's [kinds](body::Posture::kinds).
    pub kinds: Vec<String>,
    pub shown: Shown,
    /// Max's own side that leads, unless both do.
    pub side: Option<Side>,
    pub hints: HintLevel,
    pub form: Form,
}

/// How much a trial asks for. Recordings store this, so the names of the variants and their fields
/// are fixed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Form {
    /// One posture or movement, or one answer.
    #[default]
    Once,
    /// One posture or movement, kept up for `length`. `side` is the child's own side that must
    /// lead, if the script names one.
    Hold {
        length: Duration,
        side: Option<Side>,
    },
    /// These postures and movements, in order and from memory.
    Sequence { steps: Vec<String> },
    /// These postures and movements, along with Max as he goes through `choreography`.
    Following {
        steps: Vec<String>,
        choreography: Choreography,
    },
}

impl Ask {
    /// What is asked in a trial that the script or its task judges.
    pub(crate) fn of_script(label: &str) -> Self {
        Self {
            posture: label.into(),
            kinds: Vec::new(),
            shown: Shown::Script,
            side: None,
            hints: HintLevel::None,
            form: Form::Once,
        }
    }

    /// A sequence. Its label gives its length, so that reports show how many steps a child can
    /// remember. Nothing glows, since that would give the next step away.
    pub(crate) fn of_sequence(steps: Vec<String>, shown: Shown, side: Option<Side>) -> Self {
        Self {
            posture: format!("sequence-of-{}", steps.len()),
            kinds: vec!["sequence".into()],
            shown,
            side,
            hints: HintLevel::None,
            form: Form::Sequence { steps },
        }
    }

    /// Following Max through `choreography`.
    pub(crate) fn of_following(
        steps: Vec<String>,
        choreography: Choreography,
        side: Option<Side>,
    ) -> Self {
        Self {
            posture: "following-along".into(),
            kinds: vec!["following".into()],
            shown: Shown::Animated,
            side,
            hints: HintLevel::None,
            form: Form::Following {
                steps,
                choreography,
            },
        }
    }

    /// The postures and movements of a sequence or of following along. Other trials have none.
    pub(crate) fn steps(&self) -> &[String] {
        match &self.form {
            Form::Sequence { steps } | Form::Following { steps, .. } => steps,
            Form::Once | Form::Hold { .. } => &[],
        }
    }

    /// The child's own side that the script has asked for.
    pub(crate) fn own_side(&self) -> Option<Side> {
        match self.form {
            Form::Hold { side, .. } => side,
            _ => None,
        }
    }

    /// Whether this asks for the same as `other`, though perhaps with more help.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.posture == other.posture
            && self.steps() == other.steps()
            && self.own_side() == other.own_side()
    }
}
