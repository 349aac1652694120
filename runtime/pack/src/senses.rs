//! The recording of a session's senses: JSON lines, in gzip members that each stand alone.
//!
//! Joints are whole millimetres, as differences from the last step that had people in it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::Duration;

use body::{Floor, Joint, Person, Sensing, Skeleton};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use game::{Input, Logged, Senses};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Error;

pub use self::readable_length as soundness; // RENAMED

/// The game just after the step that began a session. Any earlier, it would still hold the last child.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opening {
    /// What [`game::Game::save`] gave.
    pub state: String,
    /// What that step logged.
    pub events: Vec<Logged>,
}

/// One thing that was done to the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Played(Duration, Senses),
    /// It was stopped from outside, for this reason.
    Stopped(String),
}

const FORMAT: u32 = 1;
const MAX_LINE_BYTES: u64 = 16 << 20;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StepLine {
    ns: u64,
    #[serde(skip_serializing_if = "is_default")]
    lag_ms: u16,
    /// Left out while they have not changed.
    #[serde(skip_serializing_if = "is_default")]
    people: Option<Vec<StoredPerson>>,
    #[serde(skip_serializing_if = "is_default")]
    camera_failed: bool,
    #[serde(skip_serializing_if = "is_default")]
    log_is_behind: bool,
    #[serde(skip_serializing_if = "is_default")]
    inputs: Vec<Input>,
    #[serde(skip_serializing_if = "is_default")]
    stopped: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct StoredPerson {
    id: u32,
    measured: bool,
    /// Which way is up, and how far down it is, in thousandths.
    floor: Option<([i64; 3], i64)>,
    joints: Vec<Option<[i64; 3]>>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Turns steps into the bytes of a recording.
#[derive(Default)]
pub struct Encoder {
    people: Vec<Person>,
    text: Vec<u8>,
}

impl Encoder {
    /// A recording that has only its first line.
    pub fn new(opening: &Opening) -> Self {
        let mut encoder = Self::default();
        encoder
            .line(&serde_json::json!({ "format": FORMAT, "state": opening.state, "events": opening.events }));
        encoder
    }

    /// Adds a line to what is waiting.
    pub fn add(&mut self, step: Step) {
        let line = match step {
            Step::Stopped(reason) => StepLine {
                stopped: Some(reason),
                ..StepLine::default()
            },
            Step::Played(
                dt,
                Senses {
                    people,
                    lag_ms,
                    camera_failed,
                    log_is_behind,
                    inputs,
                },
            ) => {
                let before = std::mem::replace(&mut self.people, people);
                let bodies = self
                    .people
                    .iter()
                    .enumerate()
                    .map(|(at, it)| StoredPerson::of(it, before.get(at)));
                let people = (before != self.people).then(|| bodies.collect());
                let ns = dt.as_nanos().try_into().unwrap_or(u64::MAX);
                StepLine {
                    ns,
                    lag_ms,
                    people,
                    camera_failed,
                    log_is_behind,
                    inputs,
                    stopped: None,
                }
            }
        };
        self.line(&line);
    }

    /// The size of the text that [`Encoder::pack`] would take.
    pub fn waiting_bytes(&self) -> usize {
        self.text.len()
    }

    /// Adds all that is waiting to `packed`, as one member.
    pub fn pack(&mut self, packed: &mut Vec<u8>) -> io::Result<()> {
        if !self.text.is_empty() {
            let mut member = GzEncoder::new(packed, Compression::default());
            member.write_all(&std::mem::take(&mut self.text))?;
            member.finish()?;
        }
        Ok(())
    }

    fn line(&mut self, line: &impl Serialize) {
        self.text
            .extend(serde_json::to_vec(line).unwrap_or_default());
        self.text.push(b'\n');
    }
}

/// How many bytes of text a recording holds before its end or its first damage, and whether it has no damage.
pub fn readable_length(file: impl Read) -> (u64, bool) {
    let mut text = MultiGzDecoder::new(file);
    let mut buffer = [0; 4096];
    let mut length = 0;
    loop {
        match text.read(&mut buffer) {
            Ok(0) => return (length, true),
            Ok(count) => length += count as u64,
            Err(_) => return (length, false),
        }
    }
}

/// A recording's opening, and its steps up to the end or to where it was torn.
pub(crate) fn read(file: impl Read) -> Result<(Opening, impl Iterator<Item = Step>), Error> {
    let mut text = BufReader::new(MultiGzDecoder::new(file));
    let mut lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        (&mut text)
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .ok()?;
        line.ends_with(b"\n").then_some(line)
    });
    let first = lines
        .next()
        .ok_or_else(|| Error::Unusable("it is empty or damaged".into()))?;
    let parse_error = |cause: serde_json::Error| Error::Unusable(cause.to_string());
    let first: serde_json::Value = serde_json::from_slice(&first).map_err(parse_error)?;
    if first["format"]
        .as_u64()
        .is_some_and(|format| format > FORMAT.into())
    {
        return Err(Error::Newer);
    }
    let mut people: Vec<Person> = Vec::new();
    let steps = lines.map_while(move |line| {
        let StepLine {
            ns,
            lag_ms,
            people: bodies,
            camera_failed,
            log_is_behind,
            inputs,
            stopped,
        } = serde_json::from_slice(&line).ok()?;
        if let Some(bodies) = bodies {
            people = bodies
                .iter()
                .enumerate()
                .map(|(at, body)| body.person(people.get(at)))
                .collect();
        }
        let senses = Senses {
            people: people.clone(),
            lag_ms,
            camera_failed,
            log_is_behind,
            inputs,
        };
        Some(stopped.map_or(
            Step::Played(Duration::from_nanos(ns), senses),
            Step::Stopped,
        ))
    });
    Ok((serde_json::from_value(first).map_err(parse_error)?, steps))
}

impl StoredPerson {
    fn of(person: &Person, before: Option<&Person>) -> Self {
        let moved = |joint| {
            let (now, from) = (
                millimetres(person.skeleton.get(joint)?),
                previous_position(before, joint),
            );
            Some([0, 1, 2].map(|axis| now[axis].wrapping_sub(from[axis])))
        };
        Self {
            id: person.id,
            measured: person.skeleton.sensing == Sensing::Measured,
            floor: person.skeleton.floor.map(|floor| {
                (
                    millimetres(floor.up),
                    millimetres(Vec3::splat(floor.below_m))[0],
                )
            }),
            joints: Joint::ALL.map(moved).into(),
        }
    }

    fn person(&self, before: Option<&Person>) -> Person {
        let mut skeleton = Skeleton::new(if self.measured {
            Sensing::Measured
        } else {
            Sensing::Estimated
        });
        skeleton.floor = self.floor.map(|(up, below)| Floor {
            up: metres(up),
            below_m: metres([below; 3]).x,
        });
        for (joint, moved) in Joint::ALL.into_iter().zip(&self.joints) {
            let from = previous_position(before, joint);
            skeleton.set(
                joint,
                moved.map(|by| metres([0, 1, 2].map(|axis| from[axis].wrapping_add(by[axis])))),
            );
        }
        Person {
            id: self.id,
            skeleton,
        }
    }
}

fn previous_position(before: Option<&Person>, joint: Joint) -> [i64; 3] {
    before
        .and_then(|person| person.skeleton.get(joint))
        .map_or([0; 3], millimetres)
}

fn millimetres(point: Vec3) -> [i64; 3] {
    point
        .to_array()
        .map(|metres| (metres * 1000.0).round() as i64)
}

fn metres(point: [i64; 3]) -> Vec3 {
    Vec3::from(point.map(|mm| mm as f32)) / 1000.0
}
