//! A game's objectives, events and beats, as its `beats.ron` has them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::polynomial;
use crate::file::{Plain, distinct};
use crate::{Chance, Definition};

pub(super) const MAX_OBJECTIVES: usize = 8;
pub(super) const AMOUNTS: RangeInclusive<f64> = 1.0..=20.0;
const MAX_EVENTS: usize = 100;
const MAX_BEATS: usize = 1000;

/// All that a game's sessions can be planned from.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Library {
    /// A session's usual length.
    pub minutes: Option<f64>,
    /// Beats follow one another with no gap, from easy ones to the hardest and back.
    pub paced: bool,
    /// The messages with which a plan begins, each for the things of a family.
    pub start: Vec<(String, String)>,
    #[serde(deserialize_with = "distinct")]
    pub objectives: BTreeMap<String, Objective>,
    #[serde(deserialize_with = "distinct")]
    pub events: BTreeMap<String, Event>,
    #[serde(deserialize_with = "distinct")]
    pub beats: BTreeMap<String, Beat>,
}

/// Something to practise.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Objective {
    /// The labels of the trials that show the child's skill at this objective.
    pub trials: Vec<String>,
}

/// A type of event. Each instance has an amount.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Event {
    /// What an amount of 1 contributes to each objective.
    pub gives: BTreeMap<String, f64>,
    /// The skill, from 1 to 5, at which a child manages the event a little over three times in
    /// four.
    pub difficulty: Option<f64>,
    /// A family, a message and a value. The message is sent to the family's things as many times as
    /// the amount says. An event has exactly one of `tell`, `state` and `posture`.
    pub tell: Option<(String, String, Plain)>,
    /// The state of the script that the event names.
    pub state: Option<String>,
    /// The posture that the event asks for.
    pub posture: Option<String>,
    /// How many seconds the event's effect lasts.
    pub lasts_s: u32,
    /// The effect, as a polynomial over a time from 0 to 1, with the constant first. If this is
    /// empty, the effect is level.
    pub curve: Vec<f64>,
    /// What is watched in order to fit the curve: the family and attribute of the things that show
    /// the effect, and the message with which a player deals with one of them.
    pub watch: Option<(String, Option<String>, String)>,
}

/// Some events that belong together.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Beat {
    /// The name and the amount of each event.
    pub events: Vec<(String, f64)>,
    /// Pairs of positions in `events`, counting from 1, of which the first must come before the
    /// second.
    pub order: Vec<(usize, usize)>,
    pub span_s: u32,
    /// How often one scenario may have this beat. If this is left out, it may come twice.
    pub most: Option<usize>,
}

impl Library {
    /// Checks the library. The error is the first contradiction: the name that it concerns, the
    /// cause and the remedy.
    pub fn check(
        &self,
        world: Option<&Definition>,
        is_state: impl Fn(&str) -> bool,
        is_posture: impl Fn(&str) -> bool,
    ) -> Result<(), (&str, String, String)> {
        let sizes = [
            ("objectives", self.objectives.len(), MAX_OBJECTIVES),
            ("events", self.events.len(), MAX_EVENTS),
            ("beats", self.beats.len(), MAX_BEATS),
        ];
        for (what, count, most) in sizes {
            if !(1..=most).contains(&count) {
                return Err((
                    what,
                    format!("there are {count} {what}"),
                    format!("give from 1 to {most}"),
                ));
            }
        }
        for (family, message) in &self.start {
            check_message(world, family, message)
                .map_err(|(cause, remedy)| (message.as_str(), cause, String::from(remedy)))?;
        }
        for (name, event) in &self.events {
            let at_event = |(cause, remedy): Fault| (name.as_str(), cause, String::from(remedy));
            event.check_numbers(name, self).map_err(at_event)?;
            event
                .check_action(name, world, &is_state, &is_posture)
                .map_err(at_event)?;
        }
        for (name, beat) in &self.beats {
            if let Err((cause, remedy)) = beat.check(self) {
                return Err((name, format!("the beat \"{name}\" {cause}"), remedy.into()));
            }
        }
        Ok(())
    }

    /// The same library without the events that `is_allowed` refuses, and without the beats that
    /// have them.
    #[must_use]
    pub fn only(mut self, is_allowed: impl Fn(&Event) -> bool) -> Self {
        self.events.retain(|_, event| is_allowed(event));
        self.beats.retain(|_, beat| {
            beat.events
                .iter()
                .all(|(event, _)| self.events.contains_key(event))
        });
        self
    }
}

/// The cause of a contradiction, and its remedy.
type Fault = (String, &'static str);

/// Checks that the things of a family react to a message.
fn check_message(world: Option<&Definition>, family: &str, message: &str) -> Result<(), Fault> {
    if world.is_some_and(|world| world.reacts_to(family, message)) {
        return Ok(());
    }
    Err((
        format!("no \"{family}\" in the game's world reacts to \"{message}\""),
        "check both names against its reactions",
    ))
}

impl Event {
    fn check_numbers(&self, name: &str, library: &Library) -> Result<(), Fault> {
        let mut objectives = self.gives.keys();
        if let Some(unknown) =
            objectives.find(|&objective| !library.objectives.contains_key(objective))
        {
            return Err((
                format!("\"{name}\" gives to \"{unknown}\", which is no objective"),
                "add it to `objectives`",
            ));
        }
        let is_in_range = self
            .gives
            .values()
            .all(|given| (0.0..=1000.0).contains(given))
            && self
                .difficulty
                .is_none_or(|difficulty| (1.0..=5.0).contains(&difficulty));
        if !is_in_range {
            return Err((
                format!("a number of \"{name}\" is out of range"),
                "give from 0 to 1000 to an objective, and a difficulty from 1 to 5",
            ));
        }
        if !(1..=300).contains(&self.lasts_s) || self.curve.len() > 12 || self.samples().is_none() {
            return Err((
                format!("\"{name}\" has no effect over time"),
                "give it a `lasts_s` from 1 to 300, and a curve of at most 12 terms \
                 that is above 0 somewhere",
            ));
        }
        Ok(())
    }

    /// Checks that the event does exactly one thing, and that the game has that thing.
    fn check_action(
        &self,
        name: &str,
        world: Option<&Definition>,
        is_state: impl Fn(&str) -> bool,
        is_posture: impl Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        match (&self.tell, &self.state, &self.posture) {
            (Some((family, message, _)), None, None) => check_message(world, family, message),
            (None, Some(state), None) if is_state(state) => Ok(()),
            (None, Some(state), None) => Err((
                format!("the script has no state called \"{state}\""),
                "check its name",
            )),
            (None, None, Some(posture)) if is_posture(posture) => Ok(()),
            (None, None, Some(posture)) => Err((
                format!("there is no posture called \"{posture}\""),
                "check its name",
            )),
            _ => Err((
                format!("it is not clear what \"{name}\" does"),
                "give it one of `tell`, `state` and `posture`",
            )),
        }
    }

    /// The event's effect in each second, scaled to add up to 1. There is none if the curve is
    /// nowhere above 0.
    pub(super) fn samples(&self) -> Option<Vec<f32>> {
        let time = |second: u32| (f64::from(second) + 0.5) / f64::from(self.lasts_s);
        let height = |second| {
            if self.curve.is_empty() {
                1.0
            } else {
                polynomial::value(&self.curve, time(second)).max(0.0)
            }
        };
        let area: f64 = (0..self.lasts_s).map(height).sum();
        if !area.is_normal() {
            return None;
        }
        let samples = (0..self.lasts_s).map(|second| (height(second) / area) as f32);
        Some(samples.collect())
    }
}

impl Beat {
    /// Checks the beat. The cause of a fault is worded to follow the beat's name.
    fn check(&self, library: &Library) -> Result<(), Fault> {
        for (event, _) in &self.events {
            if !library.events.contains_key(event) {
                return Err((
                    format!("has the event \"{event}\", which is not in `events`"),
                    "add it there, or check its name",
                ));
            }
        }
        let count = self.events.len();
        let has_bad_amount = self
            .events
            .iter()
            .any(|(_, amount)| !AMOUNTS.contains(amount));
        if !(1..=10).contains(&count) || has_bad_amount {
            return Err((
                "has too few events or too many".into(),
                "give it from 1 to 10, each of an amount from 1 to 20",
            ));
        }
        if !(count..=600).contains(&(self.span_s as usize)) {
            return Err((
                "has no room for its events".into(),
                "give it a `span_s` of a second for each at least, and 600 at most",
            ));
        }
        if self.most == Some(0) {
            return Err((
                "may never be used".into(),
                "raise its `most`, or take it out",
            ));
        }
        let exists = |position: usize| (1..=count).contains(&position);
        if !self
            .order
            .iter()
            .all(|&(first, then)| exists(first) && exists(then))
        {
            return Err((
                "orders an event that it does not have".into(),
                "count its events from 1",
            ));
        }
        if self.arranged(&mut Chance::new(0)).len() < count {
            return Err((
                "has an order that goes round in a circle".into(),
                "take a pair out of its `order`",
            ));
        }
        Ok(())
    }

    /// Spreads the events over the beat at random, in an order that `order` allows. Returns each
    /// event's second in the beat, the first being 0, and its index. Events whose order goes round
    /// in a circle are left out.
    pub(super) fn arranged(&self, chance: &mut Chance) -> Vec<(u32, usize)> {
        let mut seconds: Vec<u32> = (1..self.span_s).collect();
        chance.shuffle(&mut seconds);
        seconds.truncate(self.events.len() - 1);
        seconds.push(0);
        seconds.sort_unstable();
        let mut left: Vec<usize> = (0..self.events.len()).collect();
        chance.shuffle(&mut left);
        let mut arranged = Vec::new();
        for second in seconds {
            let must_wait = |event: usize| {
                self.order
                    .iter()
                    .any(|&(first, then)| then == event + 1 && left.contains(&(first - 1)))
            };
            let Some(free) = left.iter().position(|&event| !must_wait(event)) else {
                break;
            };
            arranged.push((second, left.remove(free)));
        }
        arranged
    }
}
