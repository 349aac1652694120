//! Propagation curves: polynomials fitted to an event's effect in simulated runs.

use acta::Value;

use super::{Event, Library, polynomial};
use crate::{Chance, Definition, TICK, World};

/// How many times the world is simulated with the event, and again without it.
const RUNS: u64 = 200;
/// How many terms a curve has.
const TERMS: usize = 5;
/// The world settles for so many seconds before the event.
const SETTLING_S: u32 = 20;
/// The simulated player deals with one thing about once in so many seconds.
const PLAYERS_PACE_S: f64 = 8.0;

/// An event's name, its curve, and the share of the measured effect's variance that the curve
/// explains.
pub type FittedCurve<'a> = (&'a str, Vec<f64>, f64);

/// Fits a curve to each watched event.
pub fn fit<'a>(
    library: &'a Library,
    definition: &Definition,
) -> Result<Vec<FittedCurve<'a>>, String> {
    let mut fitted = Vec::new();
    for (name, event) in &library.events {
        if event.watch.is_none() {
            continue;
        }
        let effect = measure_effect(library, event, definition)
            .map_err(|cause| format!("\"{name}\" cannot be simulated: {cause}"))?;
        let (terms, explained) = fit_curve(&effect);
        fitted.push((name.as_str(), terms, explained));
    }
    Ok(fitted)
}

/// For each second after the event, how many more of the watched things there are on average than
/// without the event.
fn measure_effect(
    library: &Library,
    event: &Event,
    definition: &Definition,
) -> Result<Vec<f64>, String> {
    let mut effect = vec![0.0; event.lasts_s as usize];
    for seed in 0..RUNS {
        for (has_event, sign) in [(true, 1.0), (false, -1.0)] {
            let counts = simulate(library, event, definition, seed, has_event)?;
            for (sum, count) in effect.iter_mut().zip(counts) {
                *sum += sign * count / RUNS as f64;
            }
        }
    }
    Ok(effect)
}

/// Fits a polynomial over a time from 0 to 1. Returns its terms, and the share of the variance that
/// it explains.
fn fit_curve(effect: &[f64]) -> (Vec<f64>, f64) {
    let points: Vec<(f64, f64)> = effect
        .iter()
        .zip(0..)
        .map(|(&y, second)| ((f64::from(second) + 0.5) / effect.len() as f64, y))
        .collect();
    let terms: Vec<f64> = polynomial::least_squares(&points, TERMS)
        .into_iter()
        .map(|term| (term * 1000.0).round() / 1000.0)
        .collect();
    let mean = effect.iter().sum::<f64>() / effect.len() as f64;
    let squared_error = |guess: &dyn Fn(f64) -> f64| {
        points
            .iter()
            .map(|&(x, y)| (y - guess(x)) * (y - guess(x)))
            .sum::<f64>()
    };
    let residual = squared_error(&|x| polynomial::value(&terms, x));
    let total = squared_error(&|_| mean).max(1e-12);
    (terms, 1.0 - residual / total)
}

/// Runs the world once, with the event or without it, and counts the watched things in each second.
fn simulate(
    library: &Library,
    event: &Event,
    definition: &Definition,
    seed: u64,
    has_event: bool,
) -> Result<Vec<f64>, String> {
    let (Some((family, message, value)), Some((watched, attribute, answer))) =
        (&event.tell, &event.watch)
    else {
        return Err("only an event with `tell` can have `watch`".into());
    };
    let mut world = World::new(definition, seed);
    let mut chance = Chance::new(!seed);
    for (family, message) in &library.start {
        world.tell_all(definition, family, message, &Value::Null)?;
    }
    let mut query = vec![Value::from(watched.as_str())];
    if let Some(attribute) = attribute {
        query.push(attribute.as_str().into());
    }
    let mut counts = Vec::new();
    for second in 0..SETTLING_S + event.lasts_s {
        if has_event && second == SETTLING_S {
            world.tell_all(definition, family, message, &value.into())?;
        }
        for _ in 0..TICK.as_secs_f64().recip().round() as u32 {
            world
                .tick(definition)
                .map_err(|problem| problem.diagnostic.message)?;
        }
        let found = world.matching(definition, &query)?;
        // Both draws are made in every second, so that the player acts at the same moments with the
        // event and without it.
        let acts = chance.fraction() * PLAYERS_PACE_S < 1.0;
        let pick = chance.below(found.len());
        if acts && let Some(&thing) = found.get(pick) {
            world.tell(&f64::from(thing).into(), answer.as_str().into(), 4.0.into())?;
        }
        if second >= SETTLING_S {
            counts.push(found.len() as f64);
        }
    }
    Ok(counts)
}
