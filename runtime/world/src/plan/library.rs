//! A game's objectives, events and beats, as its `beats.ron` has them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::file::{Plain, distinct};
use crate::{Chance, Definition};

pub(super) const MOST_OBJECTIVES: usize = 8;
pub(super) const AMOUNTS: RangeInclusive<f64> = 1.0..=20.0;
const MOST_EVENTS: usize = 100;
const MOST_BEATS: usize = 1000;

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
    /// The labels of the trials that show the child's skill at it.
    pub trials: Vec<String>,
}

/// A type of event. Each instance has an amount.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Event {
    /// What an amount of 1 contributes to each objective.
    pub gives: BTreeMap<String, f64>,
    /// The skill, from 1 to 5, at which a child manages it a little over three times in four.
    pub difficulty: Option<f64>,
    /// It is one of these three: a message, once for each of its amount, to the things of a family; a state; or a posture.
    pub tell: Option<(String, String, Plain)>,
    pub state: Option<String>,
    pub posture: Option<String>,
    /// How long its effect lasts, and that effect's polynomial over a time from 0 to 1, the constant first. With none, it is level.
    pub lasts_s: u32,
    pub curve: Vec<f64>,
    /// For fitting that: the things that show its effect, by family and attribute, and the message with which a player deals with one.
    pub watch: Option<(String, Option<String>, String)>,
}

/// Some events that belong together.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Beat {
    /// Each with its amount.
    pub events: Vec<(String, f64)>,
    /// Pairs of places in `events`, from 1, of which the first comes before the second.
    pub order: Vec<(usize, usize)>,
    pub span_s: u32,
    /// How often one scenario may have it. With none, twice.
    pub most: Option<usize>,
}

impl Library {
    /// The first contradiction in it: the name that it concerns, the cause and the remedy.
    pub fn check(
        &self,
        world: Option<&Definition>,
        is_state: impl Fn(&str) -> bool,
        is_posture: impl Fn(&str) -> bool,
    ) -> Result<(), (&str, String, String)> {
        let sizes = [
            ("objectives", self.objectives.len(), MOST_OBJECTIVES),
            ("events", self.events.len(), MOST_EVENTS),
            ("beats", self.beats.len(), MOST_BEATS),
        ];
        if let Some((what, count, most)) = sizes.into_iter().find(|it| !(1..=it.2).contains(&it.1))
        {
            return Err((
                what,
                format!("there are {count} {what}"),
                format!("give from 1 to {most}"),
            ));
        }
        let takes = |family: &str, message: &str| world.is_some_and(|it| it.takes(family, message));
        let deaf = |family: &str, message: &str| {
            (
                format!("no \"{family}\" in the game's world reacts to \"{message}\""),
                "check both names against its reactions".into(),
            )
        };
        if let Some((family, message)) = self.start.iter().find(|it| !takes(&it.0, &it.1)) {
            let (cause, remedy) = deaf(family, message);
            return Err((message, cause, remedy));
        }
        for (name, it) in &self.events {
            let unknown = it
                .gives
                .keys()
                .find(|it| !self.objectives.contains_key(*it));
            let is_sound = it.gives.values().all(|it| (0.0..=1000.0).contains(it))
                && it.difficulty.is_none_or(|it| (1.0..=5.0).contains(&it));
            let (cause, remedy): (String, String) = match (&it.tell, &it.state, &it.posture) {
                _ if unknown.is_some() => (format!("\"{name}\" gives to \"{}\", which is no objective", unknown.map_or("", |it| it)), "add it to `objectives`".into()),
                _ if !is_sound => (format!("a number of \"{name}\" is out of range"), "give from 0 to 1000 to an objective, and a difficulty from 1 to 5".into()),
                _ if !(1..=300).contains(&it.lasts_s) || it.curve.len() > 12 || it.samples().is_none() => {
                    (format!("\"{name}\" has no effect over time"), "give it a `lasts_s` from 1 to 300, and a curve of at most 12 terms that is above 0 somewhere".into())
                }
                (Some((family, message, _)), None, None) if !takes(family, message) => deaf(family, message),
                (None, Some(state), None) if !is_state(state) => (format!("the script has no state called \"{state}\""), "check its name".into()),
                (None, None, Some(posture)) if !is_posture(posture) => (format!("there is no posture called \"{posture}\""), "check its name".into()),
                (Some(_), None, None) | (None, Some(_), None) | (None, None, Some(_)) => continue,
                _ => (format!("it is not clear what \"{name}\" does"), "give it one of `tell`, `state` and `posture`".into()),
            };
            return Err((name, cause, remedy));
        }
        for (name, it) in &self.beats {
            let count = it.events.len();
            let (cause, remedy) = match it.events.iter().find(|it| !self.events.contains_key(&it.0))
            {
                Some((event, _)) => (
                    format!("has the event \"{event}\", which is not in `events`"),
                    "add it there, or check its name",
                ),
                _ if !(1..=10).contains(&count)
                    || it.events.iter().any(|it| !AMOUNTS.contains(&it.1)) =>
                {
                    (
                        "has too few events or too many".into(),
                        "give it from 1 to 10, each of an amount from 1 to 20",
                    )
                }
                _ if !(count..=600).contains(&(it.span_s as usize)) => (
                    "has no room for its events".into(),
                    "give it a `span_s` of a second for each at least, and 600 at most",
                ),
                _ if it.most == Some(0) => (
                    "may never be used".into(),
                    "raise its `most`, or take it out",
                ),
                _ if it
                    .order
                    .iter()
                    .any(|it| ![it.0, it.1].iter().all(|at| (1..=count).contains(at))) =>
                {
                    (
                        "orders an event that it does not have".into(),
                        "count its events from 1",
                    )
                }
                _ if it.arranged(&mut Chance::new(0)).len() < count => (
                    "has an order that goes round in a circle".into(),
                    "take a pair out of its `order`",
                ),
                None => continue,
            };
            return Err((name, format!("the beat \"{name}\" {cause}"), remedy.into()));
        }
        Ok(())
    }

    /// The same without the events that `is_allowed` refuses, and the beats that have them.
    #[must_use]
    pub fn only(mut self, is_allowed: impl Fn(&Event) -> bool) -> Self {
        self.events.retain(|_, it| is_allowed(it));
        self.beats
            .retain(|_, beat| beat.events.iter().all(|it| self.events.contains_key(&it.0)));
        self
    }
}

impl Event {
    /// Its effect in each second, adding up to 1.
    pub(super) fn samples(&self) -> Option<Vec<f32>> {
        let time = |second: u32| (f64::from(second) + 0.5) / f64::from(self.lasts_s);
        let height = |second| {
            if self.curve.is_empty() {
                1.0
            } else {
                super::curves::value(&self.curve, time(second)).max(0.0)
            }
        };
        let area: f64 = (0..self.lasts_s).map(height).sum();
        area.is_normal().then(|| {
            (0..self.lasts_s)
                .map(|it| (height(it) / area) as f32)
                .collect()
        })
    }
}

impl Beat {
    /// Its events by their places, each with its second in the beat, in an order that it allows. The first is at 0.
    pub(super) fn arranged(&self, chance: &mut Chance) -> Vec<(u32, usize)> {
        let mut seconds: Vec<u32> = (1..self.span_s).collect();
        chance.shuffle(&mut seconds);
        seconds.truncate(self.events.len() - 1);
        seconds.push(0);
        seconds.sort_unstable();
        let mut left: Vec<usize> = (0..self.events.len()).collect();
        chance.shuffle(&mut left);
        let next = |second| {
            let is_free = |at: &usize| {
                !self
                    .order
                    .iter()
                    .any(|&(first, then)| then == at + 1 && left.contains(&(first - 1)))
            };
            let free = left.iter().position(is_free)?;
            Some((second, left.remove(free)))
        };
        seconds.into_iter().map_while(next).collect()
    }
}
