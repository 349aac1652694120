//! A world as it is written. `docs/worlds.md` explains each field.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Vec2, Vec3};
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

/// One world file. All of a game's world files together make one world.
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
    /// Warnings from the import that wrote this file. They are repeated whenever the world is
    /// checked.
    pub doubts: Vec<String>,
}

/// The latest format of a world file.
pub const FORMAT: u32 = 1;

/// The area in which the things move.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    /// The width, and the depth or height, in metres.
    pub size: Vec2,
    /// Whether the world is seen from the side, as an aquarium is, and not from above.
    #[serde(default)]
    pub upright: bool,
    /// The colours of the background, at the top and the bottom of the screen.
    pub sky: (String, String),
    #[serde(default)]
    pub look: Vec<Part>,
}

/// A kind of thing.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Family {
    /// The names of the parent families.
    pub is: Vec<String>,
    pub has: Values,
    pub look: Vec<Part>,
    /// Where other objects can be in or on a task's object, measured from its middle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Vec2>,
    /// What can be done to a task's object.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
}

/// Something that can be done to an object, declared so that a task's supervisor can plan with it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    pub verb: String,
    /// Max's words for the action, in which {target} and {tool} stand for the objects' names.
    pub say: String,
    /// The family of the tool that must be in the hand.
    pub with: Option<String>,
    /// The family of the holder that the object must be in.
    pub inside: Option<String>,
    /// The attributes that must hold before the action. A name is one of the object's own
    /// attributes, or another object's if it has "with.", "inside." or a family's name in front.
    pub needs: Values,
    /// The attributes that the action changes, named in the same way.
    pub sets: Values,
    /// The object goes into the hand.
    pub picks: bool,
    /// The tool goes into the object.
    pub puts: bool,
    /// The tool goes back to where it began.
    pub puts_back: bool,
    /// The object does the action by itself, once the needs have held for so many seconds.
    pub after: Option<f32>,
}

/// Attributes by name.
pub type Values = BTreeMap<String, Plain>;

/// A value as RON writes it, with `()` for nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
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

/// A piece of behaviour, which belongs to no family until a matrix gives it to one. Each field is
/// ACTA.
#[derive(Debug, Default, Serialize, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Interaction {
    /// When the source wants to act. A trigger cannot name the target, `it`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trigger: Option<String>,
    /// When the source is able to act on a given target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    pub actions: String,
}

/// One cell of the interaction matrix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub source: String,
    pub does: String,
    #[serde(default)]
    pub target: Option<String>,
    #[serde(default)]
    pub priority: i32,
    /// The greatest distance between the middles of source and target, in metres. If it is left
    /// out, there is no limit.
    #[serde(default)]
    pub distance: Option<f32>,
    /// The interaction is done to every target in reach, and does not use up the source's turn.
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
    /// If this is left out, each thing is put at a random place.
    #[serde(default)]
    pub at: Option<Vec2>,
    #[serde(default)]
    pub count: Option<usize>,
    #[serde(default)]
    pub has: Values,
}

/// A piece of a family's look, in metres: X is to the thing's side, Y up, and Z the way that it
/// faces.
///
/// A colour is `"#rrggbb"`, or the name of an attribute that holds one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Part {
    /// A ball and a box each have a middle, half their size, and a colour.
    Ball(Vec3, Vec3, String),
    Box(Vec3, Vec3, String),
    /// A tube has two ends, a radius at each, and a colour.
    Tube(Vec3, Vec3, Vec2, String),
    /// These parts are drawn twice, the second time mirrored on the other side.
    Pair(Vec<Part>),
    /// These parts are drawn only while the condition holds.
    When(String, Vec<Part>),
    /// The look of the family that an expression names, at a place and a scale.
    Like(String, Vec3, f32),
    /// These parts swing about a point, by so many degrees round each axis.
    Sway(Vec3, Vec3, Vec<Part>),
    /// These parts face the viewer from a point, however the thing turns.
    Facing(Vec3, Vec<Part>),
    /// The game's picture that an expression names. It faces the viewer, and is fitted whole into
    /// the square of this middle and half-width.
    Picture(String, Vec3, f32),
}

/// Deserializes a map, and refuses two entries of one name. By default the second would silently
/// replace the first.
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
    /// The row in RON, as a person would write it.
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
            .map(|target| format!(", target: {target:?}"))
            .unwrap_or_default();
        let distance = distance
            .map(|distance| format!(", distance: {distance}"))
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

/// Edits the matrix in a world file's text, and leaves all else as it was written.
///
/// The row at index `at` is replaced by `row`, or removed if `row` is `None`. An index past the
/// last row adds `row` at the end.
pub fn with_row(text: &str, at: usize, row: Option<&Row>) -> Option<String> {
    #[derive(Deserialize)]
    struct Raw<'a> {
        #[serde(borrow)]
        matrix: &'a RawValue,
    }
    let range_of = |raw: &RawValue| -> Range<usize> {
        let part = raw.trim().get_ron();
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let matrix = ron::from_str::<Raw>(text).ok()?.matrix;
    let rows = ron::from_str::<Vec<&RawValue>>(matrix.get_ron()).ok()?;
    let rows: Vec<_> = rows.into_iter().map(range_of).collect();
    let (range, new) = match (rows.get(at), row, rows.last()) {
        (Some(old), Some(row), _) => (old.clone(), row.text()),
        (Some(old), None, _) => {
            // The row's indentation, comma and line break are removed with it.
            let before = text[..old.start].trim_end_matches(' ');
            let after = &text[old.end..];
            let after = after.trim_start().strip_prefix(',').unwrap_or(after);
            let after = after.strip_prefix('\n').unwrap_or(after);
            (before.len()..text.len() - after.len(), String::new())
        }
        (None, Some(row), Some(last)) => (last.end..last.end, format!(",\n        {}", row.text())),
        (None, Some(row), None) => (
            range_of(matrix),
            format!("[\n        {},\n    ]", row.text()),
        ),
        (None, None, _) => return None,
    };
    Some([&text[..range.start], &new, &text[range.end..]].concat())
}
