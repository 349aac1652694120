//! One request as a problem to search: the beats on offer, and the desired intensities.

mod constraints;
mod estimate;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use super::library::MOST_OBJECTIVES;
use super::{Aim, FORMAT, Library, Plan, PlannedBeat, Request, USUAL_SKILL, chance_of_success};
use crate::Chance;

/// Each beat by its place in the model, with its second; in order of time.
pub type Scenario = Vec<(usize, u32)>;
pub(super) type Intensities = [f32; MOST_OBJECTIVES];

/// A checked request.
pub struct Model<'a> {
    pub(super) length_s: u32,
    pub(super) beats: Vec<Choice<'a>>,
    /// In a paced library, how many beats a scenario has.
    pub(super) count: Option<usize>,
    /// Each objective's name, goal and skill.
    aims: Vec<(&'a str, Option<f64>, f64)>,
    desired: Vec<Option<f32>>,
    instances: Vec<Instance<'a>>,
    /// For each earlier and later instance, their overlap at each gap in seconds.
    overlaps: Vec<OnceCell<Vec<Intensities>>>,
    last: Vec<usize>,
    /// Room for a scenario's events.
    events: RefCell<Vec<(u32, usize)>>,
}

/// A beat, with the times of its events settled.
pub(super) struct Choice<'a> {
    name: &'a str,
    pub span_s: u32,
    most: usize,
    /// Each one's second in the beat, and its instance.
    events: Vec<(u32, usize)>,
    /// The chance that this child manages it, if its events have a difficulty.
    success: Option<f32>,
    is_easy: bool,
    /// What it gives by itself.
    pub own: Intensities,
    /// From 0 to 1, a dislike of it by chance. Without one, a paced library would give the same goals the same plan.
    whim: f32,
}

/// An event with an amount.
struct Instance<'a> {
    name: &'a str,
    amount: f64,
    gives: Intensities,
    curve: Vec<f32>,
}

/// Of a game whose library names no length.
pub const USUAL_MINUTES: f64 = 3.0;
const MOST_INSTANCES: usize = 400;
/// A goal of 10 at a skill of 5 asks for this share of a session packed with the beat that gives most.
const FULLEST: f32 = 0.7;
/// A session begins and ends with something that the child manages this often, or with the easiest that there is.
const EASY: f32 = 0.85;

impl<'a> Model<'a> {
    /// Refuses a request that no scenario could meet.
    pub fn new(
        library: &'a Library,
        Request {
            wish,
            skills,
            last,
            seed,
        }: &Request,
    ) -> Result<Self, String> {
        for (what, values, range) in [
            ("goal", &wish.goals, 0.0..=10.0),
            ("skill", &wish.skills, 1.0..=5.0),
        ] {
            for (name, value) in values {
                let names = || library.objectives.keys().map(String::as_str);
                if !library.objectives.contains_key(name) {
                    let near = acta::nearest(name, names())
                        .map(|it| format!("did you mean \"{it}\"? "))
                        .unwrap_or_default();
                    return Err(format!(
                        "this game has no objective called \"{name}\"; {near}It has {}",
                        names().collect::<Vec<_>>().join(", ")
                    ));
                } else if !range.contains(value) {
                    return Err(format!(
                        "the {what} for {name} is {value}; give a number from {} to {}",
                        range.start(),
                        range.end()
                    ));
                }
            }
        }
        let skill = |name: &String| {
            wish.skills
                .get(name)
                .or(skills.get(name))
                .copied()
                .unwrap_or(USUAL_SKILL)
        };
        let aims = library.objectives.keys().map(|name| {
            (
                name.as_str(),
                wish.goals
                    .get(name)
                    .copied()
                    .or(wish.goals.is_empty().then_some(5.0)),
                skill(name),
            )
        });
        let (length_s, beats, count, desired, instances, overlaps, events) = Default::default();
        let mut model = Self {
            aims: aims.collect(),
            last: Vec::new(),
            length_s,
            beats,
            count,
            desired,
            instances,
            overlaps,
            events,
        };
        model.take_beats(library, &mut Chance::new(!*seed))?;
        model.settle_length(library, wish.minutes)?;
        model.last = last
            .iter()
            .map(|name| {
                model
                    .beats
                    .iter()
                    .position(|it| it.name == name)
                    .unwrap_or(usize::MAX)
            })
            .collect();
        (0..model.beats.len()).for_each(|it| model.beats[it].own = model.achieved(&[(it, 0)]));
        for (at, &(name, goal, skill)) in model.aims.iter().enumerate() {
            let rate = model
                .beats
                .iter()
                .map(|beat| beat.own[at] / beat.span_s as f32)
                .fold(0.0, f32::max);
            if rate == 0.0 && wish.goals.get(name).is_some_and(|&it| it > 0.0) {
                return Err(format!(
                    "no beat that suits this child and this length practises {name}; leave that goal out, or look at their profile"
                ));
            }
            model.desired.push(
                goal.map(|goal| {
                    FULLEST * rate * model.length_s as f32 * (goal * skill / 50.0) as f32
                }),
            );
        }
        Ok(model)
    }

    pub(super) fn plan(&self, scenario: &[(usize, u32)]) -> Plan {
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        let aims = self
            .aims
            .iter()
            .zip(&self.desired)
            .zip(self.achieved(scenario))
            .map(|((&(name, goal, skill), desired), achieved)| {
                (
                    name.into(),
                    Aim {
                        goal,
                        skill: tenths(skill),
                        desired: desired.map(|it| tenths(it.into())),
                        achieved: tenths(achieved.into()),
                    },
                )
            });
        let beat = |&(beat, at_s): &(usize, u32)| {
            let event = |&(second, it): &(u32, usize)| {
                (
                    at_s + second,
                    self.instances[it].name.into(),
                    self.instances[it].amount,
                )
            };
            PlannedBeat {
                at_s,
                name: self.beats[beat].name.into(),
                events: self.beats[beat].events.iter().map(event).collect(),
            }
        };
        Plan {
            format: FORMAT,
            length_s: self.length_s,
            objectives: aims.collect(),
            beats: scenario.iter().map(beat).collect(),
            ..Plan::default()
        }
    }

    fn take_beats(&mut self, library: &'a Library, chance: &mut Chance) -> Result<(), String> {
        let mut known = BTreeMap::new();
        for (name, beat) in &library.beats {
            let (mut events, mut success) = (Vec::new(), None);
            for (second, (name, amount)) in beat
                .arranged(chance)
                .into_iter()
                .map(|(second, at)| (second, &beat.events[at]))
            {
                let event = &library.events[name];
                let instance = *known.entry((name, amount.to_bits())).or_insert_with(|| {
                    let given = |at: usize| {
                        self.aims
                            .get(at)
                            .and_then(|it| event.gives.get(it.0))
                            .map_or(0.0, |it| (it * amount) as f32)
                    };
                    self.instances.push(Instance {
                        name,
                        amount: *amount,
                        gives: std::array::from_fn(given),
                        curve: event.samples().unwrap_or_default(),
                    });
                    self.instances.len() - 1
                });
                events.push((second, instance));
                let skills: Vec<f64> = self
                    .aims
                    .iter()
                    .filter(|it| event.gives.contains_key(it.0))
                    .map(|it| it.2)
                    .collect();
                let skill = if skills.is_empty() {
                    USUAL_SKILL
                } else {
                    skills.iter().sum::<f64>() / skills.len() as f64
                };
                success = event
                    .difficulty
                    .map(|it| chance_of_success(skill, it) as f32)
                    .into_iter()
                    .chain(success)
                    .reduce(f32::min);
            }
            let most = beat
                .most
                .unwrap_or(2)
                .min(if library.paced { 2 } else { usize::MAX });
            self.beats.push(Choice {
                name,
                span_s: beat.span_s,
                most,
                events,
                success,
                is_easy: false,
                own: Intensities::default(),
                whim: if library.paced {
                    chance.fraction() as f32
                } else {
                    0.0
                },
            });
        }
        if self.instances.len() > MOST_INSTANCES {
            return Err(format!(
                "the beats have more than {MOST_INSTANCES} different events and amounts; use fewer amounts"
            ));
        }
        self.overlaps
            .resize(self.instances.len().pow(2), OnceCell::new());
        let mut chances: Vec<f32> = self
            .beats
            .iter()
            .map(|it| it.success.unwrap_or(1.0))
            .collect();
        chances.sort_by(|a, b| b.total_cmp(a));
        let easy = chances.get(1).map_or(EASY, |it| it.min(EASY));
        self.beats
            .iter_mut()
            .for_each(|it| it.is_easy = it.success.is_none_or(|it| it >= easy));
        Ok(())
    }

    fn settle_length(&mut self, library: &Library, asked: Option<f64>) -> Result<(), String> {
        let minutes = asked.or(library.minutes).unwrap_or(USUAL_MINUTES);
        if !(0.0..=60.0).contains(&minutes) {
            return Err(format!(
                "a plan cannot last {minutes} minutes; give up to 60"
            ));
        }
        self.length_s = (minutes * 60.0).round() as u32;
        let spans = || self.beats.iter().map(|it| it.span_s);
        let (Some(shortest_s), Some(longest_s)) = (spans().min(), spans().max()) else {
            return Err("no beat suits this child; look at what their profile rules out".into());
        };
        let least_s = if library.paced {
            3 * longest_s
        } else {
            shortest_s
        };
        if self.length_s < least_s {
            return Err(format!(
                "{minutes} minutes is too short for this game's beats; give {:.1} at least",
                (f64::from(least_s) / 6.0).ceil() / 10.0
            ));
        } else if library.paced {
            // The hardest can come only once, since its two turns would be side by side.
            let most = self
                .beats
                .iter()
                .map(|it| it.most)
                .sum::<usize>()
                .saturating_sub(1)
                .max(self.beats.len());
            let count = (self.length_s / longest_s) as usize;
            if self.beats.len() < 2 || (count > most && asked.is_some()) {
                let most_min = (f64::from(most as u32 * longest_s) / 6.0).floor() / 10.0;
                return Err(format!(
                    "the {} beats that suit this child fill {most_min} minutes at most; ask for less, or allow more in their profile",
                    self.beats.len()
                ));
            }
            (self.count, self.length_s) =
                (Some(count.min(most)), count.min(most) as u32 * longest_s);
        }
        self.beats.retain(|it| it.span_s <= self.length_s);
        Ok(())
    }
}
