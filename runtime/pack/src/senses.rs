//! Writes and reads the recording of a session's senses and percepts. A recording is lines of JSON
//! in a series of gzip members, so that one cut short can still be read up to the cut.
//!
//! Joints are stored in whole millimetres, as differences from the step before. Percepts are
//! stored as their changes from the step before.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::Duration;

use body::{Floor, Joint, Person, Sensing, Skeleton};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use game::{Course, Input, Senses, ViewTrouble};
use glam::Vec3;
use perception::{PlayerPercept, Seat};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use crate::opening::Opening;
use crate::{Error, changes};

/// One thing that was done to the game.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Played {
        dt: Duration,
        senses: Senses,
        /// What was made of each player at the time. Format 1 has none.
        percepts: Vec<PlayerPercept>,
        /// What a group's bodies led to. It is empty in a game for one.
        course: Course,
    },
    /// The game was stopped from outside, for this reason.
    Stopped(String),
}

const MAX_LINE_BYTES: u64 = 16 << 20;

/// A [`Step`] as it is stored.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StepLine {
    ns: u64,
    #[serde(skip_serializing_if = "is_default")]
    lag_ms: u16,
    /// The people are left out of a line if they have not changed since the line before.
    #[serde(skip_serializing_if = "is_default")]
    people: Option<Vec<StoredPerson>>,
    /// Likewise for a group's seats.
    #[serde(skip_serializing_if = "is_default")]
    seats: Option<Vec<Seat>>,
    #[serde(skip_serializing_if = "is_default")]
    camera_failed: bool,
    #[serde(skip_serializing_if = "is_default")]
    view_trouble: Option<ViewTrouble>,
    #[serde(skip_serializing_if = "is_default")]
    log_is_behind: bool,
    #[serde(skip_serializing_if = "is_default")]
    inputs: Vec<Input>,
    #[serde(skip_serializing_if = "is_default")]
    stopped: Option<String>,
    /// For each player, how their percept has changed. It is left out if no percept has.
    #[serde(skip_serializing_if = "is_default")]
    percepts: Vec<Value>,
    #[serde(skip_serializing_if = "is_default")]
    course: Course,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct StoredPerson {
    id: u32,
    measured: bool,
    /// The floor's upward direction in thousandths, and its distance below the camera in
    /// millimetres.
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
    seats: Vec<Seat>,
    percepts: Vec<Value>,
    text: Vec<u8>,
}

impl Encoder {
    /// Starts a recording with its first line.
    pub fn new(opening: &Opening) -> Self {
        let mut encoder = Self::default();
        encoder.line(opening);
        encoder
    }

    /// Adds a step's line to the text that is waiting to be packed.
    pub fn add(&mut self, step: Step) {
        let line = match step {
            Step::Played {
                dt,
                senses,
                percepts,
                course,
            } => StepLine {
                course,
                ..self.played_line(dt, senses, &percepts)
            },
            Step::Stopped(reason) => StepLine {
                stopped: Some(reason),
                ..StepLine::default()
            },
        };
        self.line(&line);
    }

    fn played_line(
        &mut self,
        dt: Duration,
        senses: Senses,
        percepts: &[PlayerPercept],
    ) -> StepLine {
        let Senses {
            people,
            seats,
            lag_ms,
            camera_failed,
            view_trouble,
            log_is_behind,
            inputs,
        } = senses;
        let mut changed_people = None;
        if people != self.people {
            let stored = people
                .iter()
                .enumerate()
                .map(|(at, person)| StoredPerson::of(person, self.people.get(at)));
            changed_people = Some(stored.collect());
        }
        self.people = people;
        let changed_seats = (seats != self.seats).then(|| seats.clone());
        self.seats = seats;
        StepLine {
            ns: dt.as_nanos().try_into().unwrap_or(u64::MAX),
            lag_ms,
            people: changed_people,
            seats: changed_seats,
            camera_failed,
            view_trouble,
            log_is_behind,
            inputs,
            stopped: None,
            percepts: self.changes_in(percepts),
            course: Course::default(),
        }
    }

    fn changes_in(&mut self, percepts: &[PlayerPercept]) -> Vec<Value> {
        let now: Vec<Value> = percepts.iter().map(as_json).collect();
        if now == self.percepts {
            return Vec::new();
        }
        self.percepts.resize(now.len(), Value::Null);
        let pairs = self.percepts.iter().zip(&now);
        let patches = pairs
            .map(|(before, now)| changes::difference(before, now))
            .collect();
        self.percepts = now;
        patches
    }

    /// The size of the text that [`Encoder::pack`] would take.
    pub fn waiting_bytes(&self) -> usize {
        self.text.len()
    }

    /// Compresses all the waiting text into one gzip member, and appends that to `packed`.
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

/// Going by way of text gives each `f32` its shortest digits. `to_value` would give it seventeen.
fn as_json(percept: &PlayerPercept) -> Value {
    let text = serde_json::to_vec(percept).unwrap_or_default();
    serde_json::from_slice(&text).unwrap_or_default()
}

/// Returns how many bytes of text can be read from a recording, and whether reading reached the end
/// without meeting damage.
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

/// Reads a recording's opening, and its steps up to the end or to the first damage.
pub(crate) fn read(file: impl Read) -> Result<(Opening, impl Iterator<Item = Step>), Error> {
    let mut text = BufReader::new(MultiGzDecoder::new(file));
    let mut lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        (&mut text)
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .ok()?;
        if line.ends_with(b"\n") {
            Some(line)
        } else {
            None
        }
    });
    let first = lines
        .next()
        .ok_or_else(|| Error::Unusable("it is empty or damaged".into()))?;
    let opening = Opening::parse(&first)?;
    let mut percept_fields = Vec::new();
    let mut percepts = Vec::new();
    let mut people: Vec<Person> = Vec::new();
    let mut seats = Vec::new();
    let steps = lines.map_while(move |line| {
        let StepLine {
            ns,
            lag_ms,
            people: changed_people,
            seats: changed_seats,
            camera_failed,
            view_trouble,
            log_is_behind,
            inputs,
            stopped,
            percepts: patches,
            course,
        } = serde_json::from_slice(&line).ok()?;
        if let Some(stored) = changed_people {
            people = stored
                .iter()
                .enumerate()
                .map(|(at, person)| person.to_person(people.get(at)))
                .collect();
        }
        if let Some(stored) = changed_seats {
            seats = stored;
        }
        if let Some(reason) = stopped {
            return Some(Step::Stopped(reason));
        }
        if !patches.is_empty() {
            percept_fields.resize(patches.len(), Value::Null);
            percepts.clear();
            for (fields, patch) in percept_fields.iter_mut().zip(patches) {
                changes::apply(fields, patch);
                percepts.push(PlayerPercept::deserialize(&*fields).ok()?);
            }
        }
        let senses = Senses {
            people: people.clone(),
            seats: seats.clone(),
            lag_ms,
            camera_failed,
            view_trouble,
            log_is_behind,
            inputs,
        };
        Some(Step::Played {
            dt: Duration::from_nanos(ns),
            senses,
            percepts: percepts.clone(),
            course,
        })
    });
    Ok((opening, steps))
}

impl StoredPerson {
    fn of(person: &Person, before: Option<&Person>) -> Self {
        let moved = |joint| {
            let now = millimetres(person.skeleton.get(joint)?);
            let from = previous_position(before, joint);
            Some([0, 1, 2].map(|axis| now[axis].wrapping_sub(from[axis])))
        };
        let floor = person.skeleton.floor.map(|floor| {
            let [below, ..] = millimetres(Vec3::splat(floor.below_m));
            (millimetres(floor.up), below)
        });
        Self {
            id: person.id,
            measured: person.skeleton.sensing == Sensing::Measured,
            floor,
            joints: Joint::ALL.map(moved).into(),
        }
    }

    fn to_person(&self, before: Option<&Person>) -> Person {
        let sensing = if self.measured {
            Sensing::Measured
        } else {
            Sensing::Estimated
        };
        let mut skeleton = Skeleton::new(sensing);
        skeleton.floor = self.floor.map(|(up, below)| Floor {
            up: metres(up),
            below_m: metres([below; 3]).x,
        });
        for (joint, moved) in Joint::ALL.into_iter().zip(&self.joints) {
            let from = previous_position(before, joint);
            let now = moved.map(|by| [0, 1, 2].map(|axis| from[axis].wrapping_add(by[axis])));
            skeleton.set(joint, now.map(metres));
        }
        Person {
            id: self.id,
            skeleton,
        }
    }
}

/// The point that a joint's stored difference is measured from. It is the origin if the joint was
/// not known before.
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
