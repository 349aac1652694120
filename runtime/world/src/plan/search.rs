//! Ways to find a scenario: ours, and those that it is compared with.

use super::model::{Intensities, Model, Scenario};
use crate::Chance;

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Simulated annealing, with exchanges of beats guided by what is still lacking, begun afresh a few times.
    #[default]
    Annealing,
    /// The paper's genetic algorithm. It stops by its own rule, if that comes first.
    Genetic,
    /// The paper's control: that algorithm's beats, at other times and in another order.
    Rescheduled,
    /// The best of some scenarios by chance.
    Random,
}

/// The best scenario that a search met.
#[derive(Clone, Debug)]
pub struct Found {
    pub scenario: Scenario,
    pub distance: f32,
    /// How many it weighed.
    pub evaluations: usize,
}

/// The paper's rates of crossover, mutation, insertion and deletion, and the generations without a gain after which it stops.
const RATES: [f64; 4] = [0.8, 0.1, 0.05, 0.05];
const PATIENCE: usize = 20;
/// These two it leaves open: the population, and the share by which a gain is substantial.
const POPULATION: usize = 50;
const SUBSTANTIAL: f32 = 0.01;
/// One cooling lasts so many evaluations, from the first of these shares of the desired intensity to the second.
const COOLING: usize = 3000;
const HEAT: (f64, f64) = (0.02, 0.0005);
/// The most exchanges that are guessed at before one is weighed.
const CANDIDATES: usize = 40;

struct Search<'a> {
    model: &'a Model<'a>,
    chance: &'a mut Chance,
    best: Found,
    most: usize,
    /// Of the scenario that was weighed last.
    achieved: Intensities,
}

impl Method {
    /// Weighs at most so many scenarios, and one at least.
    pub fn search(self, model: &Model, evaluations: usize, chance: &mut Chance) -> Found {
        let best = Found {
            scenario: Vec::new(),
            distance: f32::INFINITY,
            evaluations: 0,
        };
        let mut search = Search {
            model,
            chance,
            best,
            most: evaluations.max(1),
            achieved: Intensities::default(),
        };
        while !search.is_spent() {
            match self {
                Self::Annealing => search.anneal(),
                Self::Random => _ = search.by_chance(),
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
        self.best.evaluations >= self.most
    }

    /// Mends a scenario, and gives its distance.
    fn weigh(&mut self, scenario: &mut Scenario) -> f32 {
        self.model.mend(scenario, self.chance);
        self.achieved = self.model.achieved(scenario);
        let distance = self.model.distance_with(scenario, &self.achieved);
        self.best.evaluations += 1;
        if distance < self.best.distance {
            (self.best.scenario, self.best.distance) = (scenario.clone(), distance);
        }
        distance
    }

    fn any_beat(&mut self) -> (usize, u32) {
        (
            self.chance.below(self.model.beats.len()),
            self.chance.below(self.model.length_s as usize) as u32,
        )
    }

    fn by_chance(&mut self) -> (f32, Scenario) {
        let Model {
            beats,
            length_s,
            count,
            ..
        } = self.model;
        let room = *length_s as usize * beats.len()
            / beats.iter().map(|it| it.span_s as usize).sum::<usize>();
        let count = count.unwrap_or_else(|| 1 + self.chance.below(room + 1));
        let mut scenario = (0..count).map(|_| self.any_beat()).collect();
        (self.weigh(&mut scenario), scenario)
    }

    fn anneal(&mut self) {
        let left = self.most - self.best.evaluations;
        let (mut distance, mut scenario) = self.by_chance();
        let (steps, mut achieved, mut next) = (
            if left < 2 * COOLING { left } else { COOLING },
            self.achieved,
            Vec::new(),
        );
        for step in 1..steps {
            let heat = f64::from(self.model.scale())
                * HEAT.0
                * libm::pow(HEAT.1 / HEAT.0, step as f64 / steps as f64);
            next.clone_from(&scenario);
            self.vary(&mut next, &achieved);
            let tried = self.weigh(&mut next);
            if f64::from(tried - distance) <= -heat * libm::log(1.0 - self.chance.fraction()) {
                std::mem::swap(&mut scenario, &mut next);
                (distance, achieved) = (tried, self.achieved);
            }
        }
    }

    /// A small change. Moving a beat by a few seconds changes only its overlaps, which is what fine tuning takes.
    fn vary(&mut self, scenario: &mut Scenario, achieved: &Intensities) {
        let [at, other] = [(); 2].map(|()| self.chance.below(scenario.len()));
        match self
            .chance
            .below(if self.model.count.is_some() { 1 } else { 10 })
        {
            0..=4 => self.exchange(scenario, achieved),
            5..=7 => {
                scenario[at].1 = scenario[at]
                    .1
                    .saturating_add_signed(self.chance.below(17) as i32 - 8)
            }
            8 => scenario[at].1 = self.any_beat().1,
            _ => (scenario[at].0, scenario[other].0) = (scenario[other].0, scenario[at].0),
        }
    }

    /// Takes a beat out, puts one in, or both; and perhaps again. Each is the most promising of a few.
    fn exchange(&mut self, scenario: &mut Scenario, achieved: &Intensities) {
        let (model, mut achieved) = (self.model, *achieved);
        for rounds_left in (0..=self.chance.below(2)).rev() {
            let tries = if rounds_left > 0 {
                1
            } else {
                1 + self.chance.below(CANDIDATES)
            };
            let candidate = |_| {
                let kind = self.chance.below(if model.count.is_some() { 1 } else { 6 });
                let out = (kind != 4).then(|| self.chance.below(scenario.len()));
                let new = (kind != 5 || scenario.len() == 1).then(|| self.any_beat());
                (
                    model.guess(&achieved, out.map(|it| scenario[it].0), new.map(|it| it.0)),
                    out,
                    new,
                )
            };
            let Some((_, out, new)) = (0..tries).map(candidate).min_by(|a, b| a.0.total_cmp(&b.0))
            else {
                return;
            };
            let old = out.map(|it| scenario.remove(it));
            scenario.extend(new.map(|it| (it.0, old.map_or(it.1, |old| old.1))));
            for (beat, sign) in [(old, -1.0), (new, 1.0)]
                .into_iter()
                .filter_map(|it| Some((it.0?.0, it.1)))
            {
                achieved
                    .iter_mut()
                    .zip(model.beats[beat].own)
                    .for_each(|(sum, own)| *sum += sign * own);
            }
        }
    }

    /// Parents win a tournament of two, and the best scenario always lives on.
    fn evolve(&mut self) {
        let mut population: Vec<_> = (0..POPULATION.min(self.most))
            .map(|_| self.by_chance())
            .collect();
        let (mut to_beat, mut stale) = (self.best.distance, 0);
        while stale < PATIENCE && !self.is_spent() {
            let mut next = vec![(self.best.distance, self.best.scenario.clone())];
            while next.len() < POPULATION && !self.is_spent() {
                let [mother, father] = [(); 2].map(|()| {
                    let [a, b] = [(); 2].map(|()| &population[self.chance.below(population.len())]);
                    if a.0 <= b.0 { &a.1 } else { &b.1 }
                });
                let mut child = self.breed(mother, father);
                next.push((self.weigh(&mut child), child));
            }
            population = next;
            (to_beat, stale) = if self.best.distance < to_beat * (1.0 - SUBSTANTIAL) {
                (self.best.distance, 0)
            } else {
                (to_beat, stale + 1)
            };
        }
    }

    fn breed(&mut self, mother: &Scenario, father: &Scenario) -> Scenario {
        let [crosses, mutates, gains, loses] = RATES.map(|rate| self.chance.fraction() < rate);
        let (mut child, [cut, moved, new]) = (mother.clone(), [(); 3].map(|()| self.any_beat()));
        if crosses {
            child.retain(|it| it.1 < cut.1);
            child.extend(father.iter().filter(|it| it.1 >= cut.1));
        }
        let [at, lost] = [(); 2].map(|()| self.chance.below(child.len()));
        child
            .get_mut(at)
            .filter(|_| mutates)
            .into_iter()
            .for_each(|it| it.1 = moved.1);
        if loses && child.len() > 1 {
            child.remove(lost);
        }
        if gains {
            child.insert(0, new);
        }
        child
    }

    /// It keeps every beat, and shares the idle time out afresh.
    fn reschedule(&mut self) {
        let span_s = |it: &(usize, u32)| self.model.beats[it.0].span_s;
        for _ in 0..100 {
            let mut scenario = self.best.scenario.clone();
            let idle_s = self.model.length_s - scenario.iter().map(span_s).sum::<u32>();
            let mut idled: Vec<u32> = scenario
                .iter()
                .map(|_| self.chance.below(idle_s as usize + 1) as u32)
                .collect();
            idled.sort_unstable();
            self.chance.shuffle(&mut scenario);
            let mut played_s = 0;
            for (beat, idled_s) in scenario.iter_mut().zip(idled) {
                (beat.1, played_s) = (played_s + idled_s, played_s + span_s(beat));
            }
            if self.model.allows(&scenario) {
                (self.best.distance, self.best.scenario) =
                    (self.model.distance(&scenario), scenario);
                return;
            }
        }
    }
}
