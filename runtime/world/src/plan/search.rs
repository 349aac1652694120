//! The ways to search for a scenario: annealing, and those that it is compared with.
//!
//! A seed must keep giving the same plan, so the number and the order of the random draws matter
//! throughout. Some draws are made whether or not they are then used.

use super::model::{Intensities, Model, Scenario};
use crate::Chance;

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Simulated annealing, with exchanges of beats guided by what is still lacking, begun afresh a
    /// few times.
    #[default]
    Annealing,
    /// The paper's genetic algorithm. It stops by its own rule, if that comes first.
    Genetic,
    /// The paper's control: that algorithm's beats, at other times and in another order.
    Rescheduled,
    /// The best of many random scenarios.
    Random,
}

/// The best scenario that a search met.
#[derive(Clone, Debug)]
pub struct SearchResult {
    pub scenario: Scenario,
    pub distance: f32,
    /// How many scenarios the search evaluated.
    pub evaluations: usize,
}

/// The paper's rates for its genetic algorithm.
const CROSSOVER_RATE: f64 = 0.8;
const MUTATION_RATE: f64 = 0.1;
const INSERTION_RATE: f64 = 0.05;
const DELETION_RATE: f64 = 0.05;
/// The paper's algorithm stops after so many generations without a substantial gain.
const PATIENCE: usize = 20;
/// The paper gives neither the size of the population, nor the share by which a gain is
/// substantial. These are our own choices.
const POPULATION: usize = 50;
const SUBSTANTIAL: f32 = 0.01;
/// One cooling lasts so many evaluations.
const COOLING: usize = 3000;
/// The temperatures at the start and the end of a cooling, as shares of the desired intensity.
const START_HEAT: f64 = 0.02;
const END_HEAT: f64 = 0.0005;
/// The most exchanges that are guessed at before one is evaluated.
const CANDIDATES: usize = 40;

struct Search<'a> {
    model: &'a Model<'a>,
    chance: &'a mut Chance,
    best: SearchResult,
    max_evaluations: usize,
    /// The intensities of the scenario that was evaluated last.
    achieved: Intensities,
}

/// A change of beats: one is taken out, one is put in, or both.
struct Exchange {
    /// A guess at the distance after the exchange.
    distance: f32,
    /// The position in the scenario of the beat that is taken out.
    removed: Option<usize>,
    /// The beat that is put in, and its start unless it takes the removed beat's.
    added: Option<(usize, u32)>,
}

impl Method {
    /// Evaluates at most so many scenarios, but at least one, and returns the best.
    pub fn search(self, model: &Model, evaluations: usize, chance: &mut Chance) -> SearchResult {
        let best = SearchResult {
            scenario: Vec::new(),
            distance: f32::INFINITY,
            evaluations: 0,
        };
        let mut search = Search {
            model,
            chance,
            best,
            max_evaluations: evaluations.max(1),
            achieved: Intensities::default(),
        };
        while !search.is_spent() {
            match self {
                Self::Annealing => search.anneal(),
                Self::Random => _ = search.random_scenario(),
                Self::Genetic | Self::Rescheduled => {
                    search.evolve();
                    break;
                }
            }
        }
        if self == Self::Rescheduled {
            search.reschedule();
        }
        search.best
    }
}

impl Search<'_> {
    fn is_spent(&self) -> bool {
        self.best.evaluations >= self.max_evaluations
    }

    /// Mends a scenario so that it obeys the constraints, and returns its distance.
    fn evaluate(&mut self, scenario: &mut Scenario) -> f32 {
        self.model.mend(scenario, self.chance);
        self.achieved = self.model.achieved(scenario);
        let distance = self.model.distance_with(scenario, &self.achieved);
        self.best.evaluations += 1;
        if distance < self.best.distance {
            self.best.scenario = scenario.clone();
            self.best.distance = distance;
        }
        distance
    }

    /// A random beat at a random second.
    fn random_beat(&mut self) -> (usize, u32) {
        let beat = self.chance.below(self.model.beats.len());
        let start = self.chance.below(self.model.length_s as usize) as u32;
        (beat, start)
    }

    /// Makes and evaluates a random scenario, and returns it with its distance.
    fn random_scenario(&mut self) -> (f32, Scenario) {
        let model = self.model;
        let total_span_s: usize = model.beats.iter().map(|beat| beat.span_s as usize).sum();
        let room = model.length_s as usize * model.beats.len() / total_span_s;
        let count = match model.count {
            Some(count) => count,
            None => 1 + self.chance.below(room + 1),
        };
        let mut scenario = (0..count).map(|_| self.random_beat()).collect();
        let distance = self.evaluate(&mut scenario);
        (distance, scenario)
    }

    /// Runs one cooling, from a random scenario.
    fn anneal(&mut self) {
        let left = self.max_evaluations - self.best.evaluations;
        let steps = if left < 2 * COOLING { left } else { COOLING };
        let (mut distance, mut scenario) = self.random_scenario();
        let mut achieved = self.achieved;
        let mut next = Vec::new();
        for step in 1..steps {
            let cooled = libm::pow(END_HEAT / START_HEAT, step as f64 / steps as f64);
            let heat = f64::from(self.model.scale()) * START_HEAT * cooled;
            next.clone_from(&scenario);
            self.vary(&mut next, &achieved);
            let next_distance = self.evaluate(&mut next);
            let tolerance = -heat * libm::log(1.0 - self.chance.fraction());
            if f64::from(next_distance - distance) <= tolerance {
                std::mem::swap(&mut scenario, &mut next);
                distance = next_distance;
                achieved = self.achieved;
            }
        }
    }

    /// Makes a small random change. Moving a beat by a few seconds changes only its overlaps, which
    /// is what fine tuning takes.
    fn vary(&mut self, scenario: &mut Scenario, achieved: &Intensities) {
        let at = self.chance.below(scenario.len());
        let other = self.chance.below(scenario.len());
        // In a paced library the order and the times are fixed, so only an exchange can help.
        let kinds = if self.model.count.is_some() { 1 } else { 10 };
        match self.chance.below(kinds) {
            0..=4 => self.exchange(scenario, achieved),
            5..=7 => {
                let shift_s = self.chance.below(17) as i32 - 8;
                let (_, start) = &mut scenario[at];
                *start = start.saturating_add_signed(shift_s);
            }
            8 => {
                let (_, start) = self.random_beat();
                scenario[at].1 = start;
            }
            _ => {
                // Two beats change places.
                let (beat, _) = scenario[at];
                scenario[at].0 = scenario[other].0;
                scenario[other].0 = beat;
            }
        }
    }

    /// Makes one exchange or two. The last is the most promising of several, and any before it is
    /// random.
    fn exchange(&mut self, scenario: &mut Scenario, achieved: &Intensities) {
        let mut achieved = *achieved;
        for rounds_left in (0..=self.chance.below(2)).rev() {
            let tries = if rounds_left > 0 {
                1
            } else {
                1 + self.chance.below(CANDIDATES)
            };
            let candidates = (0..tries).map(|_| self.random_exchange(scenario, &achieved));
            let Some(best) = candidates.min_by(|a, b| a.distance.total_cmp(&b.distance)) else {
                return;
            };
            let mut freed_start = None;
            if let Some(position) = best.removed {
                let (beat, start) = scenario.remove(position);
                freed_start = Some(start);
                for (sum, given) in achieved.iter_mut().zip(self.model.beats[beat].gives) {
                    *sum -= given;
                }
            }
            if let Some((beat, start)) = best.added {
                scenario.push((beat, freed_start.unwrap_or(start)));
                for (sum, given) in achieved.iter_mut().zip(self.model.beats[beat].gives) {
                    *sum += given;
                }
            }
        }
    }

    fn random_exchange(&mut self, scenario: &[(usize, u32)], achieved: &Intensities) -> Exchange {
        // In a paced library the number of beats is fixed, so a beat is always replaced.
        let kinds = if self.model.count.is_some() { 1 } else { 6 };
        let kind = self.chance.below(kinds);
        let only_adds = kind == 4;
        let only_removes = kind == 5 && scenario.len() != 1;
        let removed = if only_adds {
            None
        } else {
            Some(self.chance.below(scenario.len()))
        };
        let added = if only_removes {
            None
        } else {
            Some(self.random_beat())
        };
        let removed_beat = removed.map(|position| scenario[position].0);
        let added_beat = added.map(|(beat, _)| beat);
        Exchange {
            distance: self.model.guess(achieved, removed_beat, added_beat),
            removed,
            added,
        }
    }

    /// Runs the genetic algorithm. The best scenario always lives on into the next generation.
    fn evolve(&mut self) {
        let mut population: Vec<_> = (0..POPULATION.min(self.max_evaluations))
            .map(|_| self.random_scenario())
            .collect();
        let mut to_beat = self.best.distance;
        let mut stale_generations = 0;
        while stale_generations < PATIENCE && !self.is_spent() {
            let mut next = vec![(self.best.distance, self.best.scenario.clone())];
            while next.len() < POPULATION && !self.is_spent() {
                let mother = self.pick_parent(&population);
                let father = self.pick_parent(&population);
                let mut child = self.breed(mother, father);
                let distance = self.evaluate(&mut child);
                next.push((distance, child));
            }
            population = next;
            if self.best.distance < to_beat * (1.0 - SUBSTANTIAL) {
                to_beat = self.best.distance;
                stale_generations = 0;
            } else {
                stale_generations += 1;
            }
        }
    }

    /// The better of two random members of the population.
    fn pick_parent<'p>(&mut self, population: &'p [(f32, Scenario)]) -> &'p Scenario {
        let (first_distance, first) = &population[self.chance.below(population.len())];
        let (second_distance, second) = &population[self.chance.below(population.len())];
        if first_distance <= second_distance {
            first
        } else {
            second
        }
    }

    fn breed(&mut self, mother: &Scenario, father: &Scenario) -> Scenario {
        let crosses = self.chance.fraction() < CROSSOVER_RATE;
        let mutates = self.chance.fraction() < MUTATION_RATE;
        let gains = self.chance.fraction() < INSERTION_RATE;
        let loses = self.chance.fraction() < DELETION_RATE;
        let (_, cut_s) = self.random_beat();
        let (_, new_start) = self.random_beat();
        let new_beat = self.random_beat();
        let mut child = mother.clone();
        if crosses {
            child.retain(|&(_, start)| start < cut_s);
            child.extend(father.iter().filter(|&&(_, start)| start >= cut_s));
        }
        let moved = self.chance.below(child.len());
        let lost = self.chance.below(child.len());
        if mutates && let Some((_, start)) = child.get_mut(moved) {
            *start = new_start;
        }
        if loses && child.len() > 1 {
            child.remove(lost);
        }
        if gains {
            child.insert(0, new_beat);
        }
        child
    }

    /// Keeps the best scenario's beats, shuffles them, and shares the idle time out afresh.
    fn reschedule(&mut self) {
        let beats = &self.model.beats;
        for _ in 0..100 {
            let mut scenario = self.best.scenario.clone();
            let busy_s: u32 = scenario.iter().map(|&(beat, _)| beats[beat].span_s).sum();
            let idle_s = self.model.length_s - busy_s;
            // For each beat, this is how much idle time has passed before it.
            let mut idled: Vec<u32> = scenario
                .iter()
                .map(|_| self.chance.below(idle_s as usize + 1) as u32)
                .collect();
            idled.sort_unstable();
            self.chance.shuffle(&mut scenario);
            let mut played_s = 0;
            for ((beat, start), idled_s) in scenario.iter_mut().zip(idled) {
                *start = played_s + idled_s;
                played_s += beats[*beat].span_s;
            }
            if self.model.allows(&scenario) {
                self.best.distance = self.model.distance(&scenario);
                self.best.scenario = scenario;
                return;
            }
        }
    }
}
