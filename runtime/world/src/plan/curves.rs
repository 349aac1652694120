//! Propagation curves: polynomials fitted to an event's effect in simulated runs.

use acta::Value;

use super::{Event, Library};
use crate::{Chance, Definition, TICK, World};

const RUNS: u64 = 200;
const TERMS: usize = 5;
/// The world settles for this long before the event, and the simulated player deals with one thing about this often.
const SETTLING_S: u32 = 20;
const PLAYERS_PACE_S: f64 = 8.0;

/// The polynomial at `x`.
pub(super) fn value(terms: &[f64], x: f64) -> f64 {
    terms.iter().rev().fold(0.0, |sum, term| sum * x + term)
}

/// An event, its curve, and the share of the measured effect's variance that this explains.
pub type Fitted<'a> = (&'a str, Vec<f64>, f64);

/// Fits a curve to each watched event.
pub fn fit<'a>(library: &'a Library, definition: &Definition) -> Result<Vec<Fitted<'a>>, String> {
    let fit_one = |(name, event): (&'a String, &Event)| {
        let mut effect = vec![0.0; event.lasts_s as usize];
        for (seed, sign) in (0..RUNS).flat_map(|seed| [(seed, 1.0), (seed, -1.0)]) {
            let counts = run(library, event, definition, seed, sign > 0.0)
                .map_err(|cause| format!("\"{name}\" cannot be simulated: {cause}"))?;
            effect
                .iter_mut()
                .zip(counts)
                .for_each(|(sum, count)| *sum += sign * count / RUNS as f64);
        }
        let points: Vec<(f64, f64)> = effect
            .iter()
            .zip(0..)
            .map(|(&y, at)| ((f64::from(at) + 0.5) / effect.len() as f64, y))
            .collect();
        let terms: Vec<f64> = least_squares(&points)
            .into_iter()
            .map(|it| (it * 1000.0).round() / 1000.0)
            .collect();
        let mean = effect.iter().sum::<f64>() / effect.len() as f64;
        let squares = |guess: &dyn Fn(f64) -> f64| {
            points
                .iter()
                .map(|&(x, y)| (y - guess(x)) * (y - guess(x)))
                .sum::<f64>()
        };
        let explained = 1.0 - squares(&|x| value(&terms, x)) / squares(&|_| mean).max(1e-12);
        Ok((name.as_str(), terms, explained))
    };
    library
        .events
        .iter()
        .filter(|it| it.1.watch.is_some())
        .map(fit_one)
        .collect()
}

/// How many things are watched in each second, after the event or without it.
fn run(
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
    let (mut world, mut chance, mut counts) =
        (World::new(definition, seed), Chance::new(!seed), Vec::new());
    library.start.iter().try_for_each(|(family, message)| {
        world.tell_all(definition, family, message, &Value::Null)
    })?;
    let wanted: Vec<Value> = [watched]
        .into_iter()
        .chain(attribute)
        .map(|it| it.as_str().into())
        .collect();
    for second in 0..SETTLING_S + event.lasts_s {
        if has_event && second == SETTLING_S {
            world.tell_all(definition, family, message, &value.into())?;
        }
        for _ in 0..TICK.as_secs_f64().recip().round() as u32 {
            world.tick(definition).map_err(|it| it.diagnostic.message)?;
        }
        let found = world.matching(definition, &wanted)?;
        let (acts, pick) = (
            chance.fraction() * PLAYERS_PACE_S < 1.0,
            chance.below(found.len()),
        );
        if let Some(&thing) = found.get(pick).filter(|_| acts) {
            world.tell(&f64::from(thing).into(), answer.as_str().into(), 4.0.into())?;
        }
        counts.extend((second >= SETTLING_S).then_some(found.len() as f64));
    }
    Ok(counts)
}

/// By the normal equations, which are sound for so few terms on 0 to 1.
fn least_squares(points: &[(f64, f64)]) -> Vec<f64> {
    let terms = TERMS.min(points.len());
    let sum = |power: usize, with_y: bool| {
        points
            .iter()
            .map(|&(x, y)| libm::pow(x, power as f64) * if with_y { y } else { 1.0 })
            .sum::<f64>()
    };
    let mut rows: Vec<Vec<f64>> = (0..terms)
        .map(|i| {
            (0..terms)
                .map(|j| sum(i + j, false))
                .chain([sum(i, true)])
                .collect()
        })
        .collect();
    for at in 0..terms {
        let pivot: Vec<f64> = rows[at].iter().map(|it| it / rows[at][at]).collect();
        for row in &mut rows {
            let times = row[at];
            row.iter_mut()
                .zip(&pivot)
                .for_each(|(cell, pivot)| *cell -= times * pivot);
        }
        rows[at] = pivot;
    }
    rows.into_iter().map(|row| row[terms]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_polynomial_is_found_again_from_its_points() {
        let terms = [1.0, -2.0, 0.5, 3.0, -1.0];
        let points: Vec<_> = (0..30)
            .map(|at| f64::from(at) / 30.0)
            .map(|x| (x, super::value(&terms, x)))
            .collect();
        assert!(
            super::least_squares(&points)
                .iter()
                .zip(terms)
                .all(|(found, wanted)| (found - wanted).abs() < 1e-6)
        );
    }
}
