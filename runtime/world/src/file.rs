//! A world as it is written. `docs/worlds.md` explains each field.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Vec2, Vec3};
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

/// One file. A game's files are taken together.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub format: Option<u32>,
    pub ground: Option<Ground>,
    /// The name of the thing that the child steers.
    pub player: Option<String>,
    #[serde(deserialize_with = "distinct")]
    pub families: BTreeMap<String, Family>,
    #[serde(deserialize_with = "distinct")]
    pub interactions: BTreeMap<String, Interaction>,
    pub matrix: Vec<Row>,
    pub updates: Vec<Update>,
    pub reactions: Vec<Reaction>,
    pub things: Vec<Placement>,
    /// What the import that wrote this file had to say. Each is a warning whenever the world is checked.
    pub doubts: Vec<String>,
}

/// The latest layout.
pub const FORMAT: u32 = 1;

/// Where it all happens.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    /// In metres: across, and deep or high.
    pub size: Vec2,
    /// It is seen from the side, as an aquarium is, and not from above.
    #[serde(default)]
    pub upright: bool,
    /// What lies behind it, at the top and the bottom of the screen.
    pub sky: (String, String),
    #[serde(default)]
    pub look: Vec<Part>,
}

/// A kind of thing.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Family {
    pub is: Vec<String>,
    pub has: Values,
    pub look: Vec<Part>,
    /// For a task's objects: where things can be in it or on it, from its middle, and what can be done to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Vec2>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
}

/// Something that can be done to an object, declared so that a task's supervisor can plan with it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    pub verb: String,
    /// Max's words for it, in which {target} and {tool} stand for names.
    pub say: String,
    /// The family of what must be in the hand, and of what the object must be in.
    pub with: Option<String>,
    pub inside: Option<String>,
    /// Attributes before and after: the object's, or with "with.", "inside." or a family's name in front, another's.
    pub needs: Values,
    pub sets: Values,
    /// The object goes into the hand; the tool goes into the object; the tool goes back to where it began.
    pub picks: bool,
    pub puts: bool,
    pub puts_back: bool,
    /// The object does it by itself, once its needs have held for so many seconds.
    pub after: Option<f32>,
}

/// Attributes by name.
pub type Values = BTreeMap<String, Plain>;

/// A value as RON writes it, with `()` for nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a number, a text in quotation marks, true, false, or () for nothing"
)]
pub enum Plain {
    Null,
    Truth(bool),
    Number(f64),
    Text(String),
}

/// A piece of behaviour, which belongs to no family until a matrix gives it to one. Each field is ACTA.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Interaction {
    /// Why the source would want to. It cannot name `it`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trigger: Option<String>,
    /// Whether it can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    pub actions: String,
}

/// One cell of the interaction matrix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub source: String,
    pub does: String,
    #[serde(default)]
    pub target: Option<String>,
    #[serde(default)]
    pub priority: i32,
    /// In metres, between their middles. With none, any.
    #[serde(default)]
    pub distance: Option<f32>,
    /// It is done to every target in reach, and does not use up the source's turn.
    #[serde(default)]
    pub in_passing: bool,
}

/// One cell of the update matrix: what a family does in every tick, besides its interaction.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Update {
    pub family: String,
    pub does: String,
}

/// What a family does about a message.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    pub family: String,
    pub on: String,
    pub does: String,
}

/// Some things that are there from the start.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub is: String,
    #[serde(default)]
    pub name: Option<String>,
    /// With none, anywhere.
    #[serde(default)]
    pub at: Option<Vec2>,
    #[serde(default)]
    pub count: Option<usize>,
    #[serde(default)]
    pub has: Values,
}

/// A piece of a toy, in metres: X is to its side, Y up, and Z the way that it faces.
///
/// A colour is `"#rrggbb"`, or the name of an attribute that holds one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Part {
    /// Its middle, half its size, and its colour.
    Ball(Vec3, Vec3, String),
    Box(Vec3, Vec3, String),
    /// Its two ends, the radius at each, and its colour.
    Tube(Vec3, Vec3, Vec2, String),
    /// These, and the same on the other side.
    Pair(Vec<Part>),
    /// Only while the condition holds.
    When(String, Vec<Part>),
    /// The look of the family that an expression names, at a place and a scale.
    Like(String, Vec3, f32),
    /// These swing about a point, by so many degrees round each axis.
    Sway(Vec3, Vec3, Vec<Part>),
    /// These face the viewer from a point, however the thing turns.
    Facing(Vec3, Vec<Part>),
}

/// A map in which a second entry of one name would otherwise replace the first in silence.
pub(crate) fn distinct<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    struct Entries<T>(BTreeMap<String, T>);
    impl<'de, T: Deserialize<'de>> serde::de::Visitor<'de> for Entries<T> {
        type Value = BTreeMap<String, T>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("names and their meanings, between { and }")
        }

        fn visit_map<A: serde::de::MapAccess<'de>>(
            mut self,
            mut map: A,
        ) -> Result<Self::Value, A::Error> {
            while let Some(name) = map.next_key::<String>()? {
                if self.0.contains_key(&name) {
                    return Err(serde::de::Error::custom(format!(
                        "there are two called \"{name}\""
                    )));
                }
                self.0.insert(name, map.next_value()?);
            }
            Ok(self.0)
        }
    }
    from.deserialize_map(Entries(BTreeMap::new()))
}

impl From<&Plain> for acta::Value {
    fn from(plain: &Plain) -> Self {
        match plain {
            Plain::Truth(truth) => (*truth).into(),
            Plain::Number(number) if number.is_finite() => (*number).into(),
            Plain::Text(text) => text.as_str().into(),
            _ => Self::Null,
        }
    }
}

impl Row {
    /// As one would write it.
    pub fn text(&self) -> String {
        let Self {
            source,
            does,
            target,
            priority,
            distance,
            in_passing,
        } = self;
        let target = target
            .as_ref()
            .map(|it| format!(", target: {it:?}"))
            .unwrap_or_default();
        let distance = distance
            .map(|it| format!(", distance: {it}"))
            .unwrap_or_default();
        let passing = if *in_passing {
            ", in_passing: true"
        } else {
            ""
        };
        format!(
            "(source: {source:?}, does: {does:?}{target}, priority: {priority}{distance}{passing})"
        )
    }
}

/// `text` with its matrix's row `at` changed, removed or, just past the last, added. All else stays as it was written.
pub fn with_row(text: &str, at: usize, row: Option<&Row>) -> Option<String> {
    #[derive(Deserialize)]
    struct Raw<'a> {
        #[serde(borrow)]
        matrix: &'a RawValue,
    }
    let place = |raw: &RawValue| -> Range<usize> {
        let part = raw.trim().get_ron();
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let matrix = ron::from_str::<Raw>(text).ok()?.matrix;
    let rows: Vec<_> = ron::from_str::<Vec<&RawValue>>(matrix.get_ron())
        .ok()?
        .into_iter()
        .map(place)
        .collect();
    let (range, new) = match (rows.get(at), row, rows.last()) {
        (Some(old), Some(row), _) => (old.clone(), row.text()),
        (Some(old), None, _) => {
            let (before, after) = (text[..old.start].trim_end_matches(' '), &text[old.end..]);
            let rest = after.trim_start().strip_prefix(',').unwrap_or(after);
            (
                before.len()..text.len() - rest.strip_prefix('\n').unwrap_or(rest).len(),
                String::new(),
            )
        }
        (None, Some(row), Some(last)) => (last.end..last.end, format!(",\n        {}", row.text())),
        (None, Some(row), None) => (place(matrix), format!("[\n        {},\n    ]", row.text())),
        (None, None, _) => return None,
    };
    Some([&text[..range.start], &new, &text[range.end..]].concat())
}
