//! A running world, in the form that is stored.
//!
//! Recordings hold these types, so their fields can never be renamed or change their meaning. A new
//! field needs `#[serde(default)]`. The live types are free to change.

use std::collections::VecDeque;

use acta::Value;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Id, Message, Report, Thing, World};
use crate::Chance;

/// The stored form of `World`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedWorld {
    things: Vec<SavedThing>,
    placed: Vec<Id>,
    last_id: Id,
    ticks: u64,
    chance: Chance,
    messages: VecDeque<SavedMessage>,
    reports: VecDeque<SavedReport>,
    choice: Option<(Id, u64)>,
    choosable: Vec<Id>,
    held: Option<Id>,
}

impl From<World> for SavedWorld {
    fn from(live: World) -> Self {
        Self {
            things: live.things.into_iter().map(Into::into).collect(),
            placed: live.placed,
            last_id: live.last_id,
            ticks: live.ticks,
            chance: live.chance,
            messages: live.messages.into_iter().map(Into::into).collect(),
            reports: live.reports.into_iter().map(Into::into).collect(),
            choice: live.choice,
            choosable: live.choosable,
            held: live.held,
        }
    }
}

impl From<SavedWorld> for World {
    fn from(saved: SavedWorld) -> Self {
        Self {
            things: saved.things.into_iter().map(Into::into).collect(),
            placed: saved.placed,
            last_id: saved.last_id,
            ticks: saved.ticks,
            chance: saved.chance,
            messages: saved.messages.into_iter().map(Into::into).collect(),
            reports: saved.reports.into_iter().map(Into::into).collect(),
            choice: saved.choice,
            choosable: saved.choosable,
            held: saved.held,
            index: Default::default(),
            obstacles: Default::default(),
            tally: Default::default(),
        }
    }
}

/// The stored form of `Thing`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedThing {
    id: Id,
    at: Vec2,
    walked: f32,
    family: usize,
    values: Vec<Value>,
    before: Vec2,
    heading: [f32; 2],
    route: Vec<Vec2>,
    born: u64,
    busy_until: u64,
    touching: Option<Id>,
    is_gone: bool,
    #[serde(default)]
    forward: Option<f32>,
}

impl From<Thing> for SavedThing {
    fn from(live: Thing) -> Self {
        Self {
            id: live.id,
            at: live.at,
            walked: live.walked,
            family: live.family,
            values: live.values,
            before: live.before,
            heading: live.heading,
            route: live.route,
            born: live.born,
            busy_until: live.busy_until,
            touching: live.touching,
            is_gone: live.is_gone,
            forward: live.forward,
        }
    }
}

impl From<SavedThing> for Thing {
    fn from(saved: SavedThing) -> Self {
        Self {
            id: saved.id,
            at: saved.at,
            walked: saved.walked,
            family: saved.family,
            values: saved.values,
            before: saved.before,
            heading: saved.heading,
            route: saved.route,
            born: saved.born,
            busy_until: saved.busy_until,
            touching: saved.touching,
            is_gone: saved.is_gone,
            forward: saved.forward,
        }
    }
}

/// The stored form of `Message`.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedMessage {
    to: Id,
    from: Option<Id>,
    name: Value,
    value: Value,
}

impl From<Message> for SavedMessage {
    fn from(live: Message) -> Self {
        Self {
            to: live.to,
            from: live.from,
            name: live.name,
            value: live.value,
        }
    }
}

impl From<SavedMessage> for Message {
    fn from(saved: SavedMessage) -> Self {
        Self {
            to: saved.to,
            from: saved.from,
            name: saved.name,
            value: saved.value,
        }
    }
}

/// The stored form of `Report`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedReport {
    event: Value,
    value: Value,
}

impl From<Report> for SavedReport {
    fn from(live: Report) -> Self {
        Self {
            event: live.event,
            value: live.value,
        }
    }
}

impl From<SavedReport> for Report {
    fn from(saved: SavedReport) -> Self {
        Self {
            event: saved.event,
            value: saved.value,
        }
    }
}
