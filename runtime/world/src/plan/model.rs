//! One request as a problem to search: the beats on offer, and the desired intensities.

mod constraints;
mod estimate;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use super::library::MAX_OBJECTIVES;
use super::{
    Aim, Event, FORMAT, Library, Plan, PlannedBeat, Request, USUAL_SKILL, Wish, chance_of_success,
};
use crate::Chance;

/// A sequence of beats in order of time. Each is its index in the model, and the second at which it
/// starts.
pub type Scenario = Vec<(usize, u32)>;
/// An intensity for each objective.
pub(super) type Intensities = [f32; MAX_OBJECTIVES];

/// A checked request.
pub struct Model<'a> {
    pub(super) length_s: u32,
    pub(super) beats: Vec<ModelBeat<'a>>,
    /// In a paced library, how many beats a scenario has.
    pub(super) count: Option<usize>,
    objectives: Vec<ModelObjective<'a>>,
    /// The desired intensity of each objective that has a goal.
    desired: Vec<Option<f32>>,
    instances: Vec<Instance<'a>>,
    /// For each pair of an earlier and a later instance, their overlap at each gap in seconds. Each
    /// is worked out when it is first needed.
    overlaps: Vec<OnceCell<Vec<Intensities>>>,
    /// The beats of the child's last plan.
    last_plan: Vec<usize>,
    /// A buffer for the events whose effect is still running, kept to save an allocation in each
    /// evaluation.
    running_events: RefCell<Vec<(u32, usize)>>,
}

/// An objective, with the therapist's goal and the child's skill.
struct ModelObjective<'a> {
    name: &'a str,
    goal: Option<f64>,
    skill: f64,
}

/// A beat, with the times of its events settled.
pub(super) struct ModelBeat<'a> {
    name: &'a str,
    pub span_s: u32,
    max_uses: usize,
    /// Each event's second in the beat, and its instance.
    events: Vec<(u32, usize)>,
    /// The chance that this child manages the beat's hardest event, if any event has a difficulty.
    success: Option<f32>,
    is_easy: bool,
    /// What the beat gives by itself, without overlapping any other.
    pub gives: Intensities,
    /// A random penalty from 0 to 1. Without it, a paced library would always give the same plan
    /// for the same goals.
    whim: f32,
}

/// An event with an amount.
struct Instance<'a> {
    name: &'a str,
    amount: f64,
    gives: Intensities,
    curve: Vec<f32>,
}

/// The length of a session in a game whose library names none.
pub const USUAL_MINUTES: f64 = 3.0;
const MAX_INSTANCES: usize = 400;
/// A goal of 10 at a skill of 5 asks for this share of a session packed with the beat that gives
/// most.
const FULLEST: f32 = 0.7;
/// A session begins and ends with something that the child manages this often, or with the easiest
/// that there is.
const EASY: f32 = 0.85;

impl<'a> Model<'a> {
    /// Refuses a request that no scenario could meet.
    pub fn new(library: &'a Library, request: &Request) -> Result<Self, String> {
        let wish = &request.wish;
        check_wish(library, wish)?;
        let mut objectives = Vec::new();
        for name in library.objectives.keys() {
            let goal = if wish.goals.is_empty() {
                Some(5.0)
            } else {
                wish.goals.get(name).copied()
            };
            let skill = wish.skills.get(name).or(request.skills.get(name));
            objectives.push(ModelObjective {
                name,
                goal,
                skill: skill.copied().unwrap_or(USUAL_SKILL),
            });
        }
        let mut model = Self {
            length_s: 0,
            beats: Vec::new(),
            count: None,
            objectives,
            desired: Vec::new(),
            instances: Vec::new(),
            overlaps: Vec::new(),
            last_plan: Vec::new(),
            running_events: RefCell::default(),
        };
        model.add_beats(library, &mut Chance::new(!request.seed))?;
        model.mark_easy_beats();
        model.settle_length(library, wish.minutes)?;
        for name in &request.last {
            let beat = model.beats.iter().position(|beat| beat.name == name);
            // A beat that is no longer on offer gets an index that matches none.
            model.last_plan.push(beat.unwrap_or(usize::MAX));
        }
        for beat in 0..model.beats.len() {
            model.beats[beat].gives = model.achieved(&[(beat, 0)]);
        }
        model.settle_desired(wish)?;
        Ok(model)
    }

    /// Writes a scenario out as a plan, with names in place of indexes.
    pub(super) fn plan(&self, scenario: &[(usize, u32)]) -> Plan {
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        let achieved = self.achieved(scenario);
        let mut objectives = BTreeMap::new();
        for (index, objective) in self.objectives.iter().enumerate() {
            let aim = Aim {
                goal: objective.goal,
                skill: tenths(objective.skill),
                desired: self.desired[index].map(|desired| tenths(desired.into())),
                achieved: tenths(achieved[index].into()),
            };
            objectives.insert(objective.name.to_owned(), aim);
        }
        let mut beats = Vec::new();
        for &(beat, at_s) in scenario {
            let beat = &self.beats[beat];
            let events = beat.events.iter().map(|&(second, instance)| {
                let instance = &self.instances[instance];
                (at_s + second, instance.name.to_owned(), instance.amount)
            });
            beats.push(PlannedBeat {
                at_s,
                name: beat.name.into(),
                events: events.collect(),
            });
        }
        Plan {
            format: FORMAT,
            length_s: self.length_s,
            objectives,
            beats,
            ..Plan::default()
        }
    }

    fn add_beats(&mut self, library: &'a Library, chance: &mut Chance) -> Result<(), String> {
        let mut instance_ids = BTreeMap::new();
        for (name, beat) in &library.beats {
            let mut events = Vec::new();
            let mut success: Option<f32> = None;
            for (second, index) in beat.arranged(chance) {
                let (event_name, amount) = &beat.events[index];
                let event = &library.events[event_name];
                let instance = *instance_ids
                    .entry((event_name, amount.to_bits()))
                    .or_insert_with(|| self.add_instance(event_name, event, *amount));
                events.push((second, instance));
                if let Some(difficulty) = event.difficulty {
                    let own = chance_of_success(self.skill_at(event), difficulty) as f32;
                    success = Some(success.map_or(own, |least| own.min(least)));
                }
            }
            let mut max_uses = beat.most.unwrap_or(2);
            let mut whim = 0.0;
            if library.paced {
                max_uses = max_uses.min(2);
                whim = chance.fraction() as f32;
            }
            self.beats.push(ModelBeat {
                name,
                span_s: beat.span_s,
                max_uses,
                events,
                success,
                is_easy: false,
                gives: Intensities::default(),
                whim,
            });
        }
        if self.instances.len() > MAX_INSTANCES {
            return Err(format!(
                "the beats have more than {MAX_INSTANCES} different events and amounts; \
                 use fewer amounts"
            ));
        }
        self.overlaps
            .resize(self.instances.len().pow(2), OnceCell::new());
        Ok(())
    }

    /// Adds an event with an amount, and returns the index of that instance.
    fn add_instance(&mut self, name: &'a str, event: &Event, amount: f64) -> usize {
        let mut gives = Intensities::default();
        for (given, objective) in gives.iter_mut().zip(&self.objectives) {
            if let Some(per_amount) = event.gives.get(objective.name) {
                *given = (per_amount * amount) as f32;
            }
        }
        let curve = event.samples().unwrap_or_default();
        self.instances.push(Instance {
            name,
            amount,
            gives,
            curve,
        });
        self.instances.len() - 1
    }

    /// The child's mean skill over the objectives that an event gives to.
    fn skill_at(&self, event: &Event) -> f64 {
        let skills: Vec<f64> = self
            .objectives
            .iter()
            .filter(|objective| event.gives.contains_key(objective.name))
            .map(|objective| objective.skill)
            .collect();
        if skills.is_empty() {
            return USUAL_SKILL;
        }
        skills.iter().sum::<f64>() / skills.len() as f64
    }

    /// Marks the beats that a session may begin or end with. The two easiest always qualify.
    fn mark_easy_beats(&mut self) {
        let mut chances: Vec<f32> = self
            .beats
            .iter()
            .map(|beat| beat.success.unwrap_or(1.0))
            .collect();
        chances.sort_by(|a, b| b.total_cmp(a));
        let threshold = chances
            .get(1)
            .map_or(EASY, |second_easiest| second_easiest.min(EASY));
        for beat in &mut self.beats {
            beat.is_easy = beat.success.is_none_or(|success| success >= threshold);
        }
    }

    /// Settles the session's length and, in a paced library, its number of beats. Beats that are
    /// too long for the session are dropped.
    fn settle_length(&mut self, library: &Library, asked: Option<f64>) -> Result<(), String> {
        let minutes = asked.or(library.minutes).unwrap_or(USUAL_MINUTES);
        if !(0.0..=60.0).contains(&minutes) {
            return Err(format!(
                "a plan cannot last {minutes} minutes; give up to 60"
            ));
        }
        self.length_s = (minutes * 60.0).round() as u32;
        let spans = || self.beats.iter().map(|beat| beat.span_s);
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
        }
        if library.paced {
            // The hardest beat can come only once, since its two turns would be side by side.
            let uses: usize = self.beats.iter().map(|beat| beat.max_uses).sum();
            let most = uses.saturating_sub(1).max(self.beats.len());
            let count = (self.length_s / longest_s) as usize;
            if self.beats.len() < 2 || (count > most && asked.is_some()) {
                let most_min = (f64::from(most as u32 * longest_s) / 6.0).floor() / 10.0;
                return Err(format!(
                    "the {} beats that suit this child fill {most_min} minutes at most; \
                     ask for less, or allow more in their profile",
                    self.beats.len()
                ));
            }
            let count = count.min(most);
            self.count = Some(count);
            self.length_s = count as u32 * longest_s;
        }
        self.beats.retain(|beat| beat.span_s <= self.length_s);
        Ok(())
    }

    /// Works out each objective's desired intensity, from its goal and the child's skill.
    fn settle_desired(&mut self, wish: &Wish) -> Result<(), String> {
        for (index, &ModelObjective { name, goal, skill }) in self.objectives.iter().enumerate() {
            let best_rate = self
                .beats
                .iter()
                .map(|beat| beat.gives[index] / beat.span_s as f32)
                .fold(0.0, f32::max);
            if best_rate == 0.0 && wish.goals.get(name).is_some_and(|&goal| goal > 0.0) {
                return Err(format!(
                    "no beat that suits this child and this length practises {name}; \
                     leave that goal out, or look at their profile"
                ));
            }
            let fullest = FULLEST * best_rate * self.length_s as f32;
            self.desired
                .push(goal.map(|goal| fullest * (goal * skill / 50.0) as f32));
        }
        Ok(())
    }
}

/// Checks that each goal and skill names one of the library's objectives, and is in range.
fn check_wish(library: &Library, wish: &Wish) -> Result<(), String> {
    for (what, values, range) in [
        ("goal", &wish.goals, 0.0..=10.0),
        ("skill", &wish.skills, 1.0..=5.0),
    ] {
        for (name, value) in values {
            let names = || library.objectives.keys().map(String::as_str);
            if !library.objectives.contains_key(name) {
                let near = acta::nearest(name, names())
                    .map(|nearest| format!("did you mean \"{nearest}\"? "))
                    .unwrap_or_default();
                return Err(format!(
                    "this game has no objective called \"{name}\"; {near}It has {}",
                    names().collect::<Vec<_>>().join(", ")
                ));
            }
            if !range.contains(value) {
                return Err(format!(
                    "the {what} for {name} is {value}; give a number from {} to {}",
                    range.start(),
                    range.end()
                ));
            }
        }
    }
    Ok(())
}
