//! The words that posture files use for limbs and kinds.

use serde::{Deserialize, Serialize};

use crate::{Limb, Side};

/// A kind of posture, by which a therapist chooses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Tag {
    TwoSided,
    CrossesMidline,
    TouchesBody,
    Balance,
    /// The posture can be done sitting down.
    Seated,
}

const TAGS: [(&str, Tag); 5] = [
    ("two-sided", Tag::TwoSided),
    ("crosses-midline", Tag::CrossesMidline),
    ("touches-body", Tag::TouchesBody),
    ("balance", Tag::Balance),
    ("seated", Tag::Seated),
];

/// A limb as a file names it, which suits either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Part {
    Arm(Which),
    Leg(Which),
    Trunk,
}

/// One of a pair of limbs: the one on the leading side, or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Which {
    Leading,
    Other,
}

impl Which {
    pub fn side(self, leading: Side) -> Side {
        match self {
            Which::Leading => leading,
            Which::Other => leading.other(),
        }
    }
}

impl Part {
    pub fn limb(self, leading: Side) -> Limb {
        match self {
            Part::Arm(which) => Limb::arm(which.side(leading)),
            Part::Leg(which) => Limb::leg(which.side(leading)),
            Part::Trunk => Limb::Trunk,
        }
    }
}

impl TryFrom<String> for Part {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parts = [
            ("arm", Part::Arm(Which::Leading)),
            ("other arm", Part::Arm(Which::Other)),
            ("leg", Part::Leg(Which::Leading)),
            ("other leg", Part::Leg(Which::Other)),
            ("trunk", Part::Trunk),
        ];
        look_up(&text, &parts, "limb")
    }
}

impl TryFrom<String> for Tag {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        look_up(&text, &TAGS, "tag")
    }
}

impl From<Tag> for String {
    fn from(tag: Tag) -> Self {
        TAGS[tag as usize].0.to_owned()
    }
}

/// Finds `text` among `names`, whatever its letter case and whether it joins words by spaces or
/// dashes.
pub(crate) fn look_up<T: Copy>(text: &str, names: &[(&str, T)], what: &str) -> Result<T, String> {
    let plain = |text: &str| text.trim().to_lowercase().replace(['-', '_'], " ");
    let wanted = plain(text);
    for &(name, value) in names {
        if plain(name) == wanted {
            return Ok(value);
        }
    }
    let known: Vec<_> = names
        .iter()
        .map(|(name, _)| format!("\"{name}\""))
        .collect();
    Err(format!(
        "there is no {what} called {text:?}; choose from {}",
        known.join(", ")
    ))
}
