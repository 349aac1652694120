//! No change that is within noise is claimed, and real change is found.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use records::{Change, Share};

use crate::dice::Dice;

const HISTORIES: usize = 2000;

fn fraction(dice: &mut Dice) -> f64 {
    dice.below(1_000_000) as f64 / 1e6
}

/// A bell-shaped draw with a mean of 0 and a standard deviation of 1.
fn bell(dice: &mut Dice) -> f64 {
    (0..12).map(|_| fraction(dice)).sum::<f64>() - 6.0
}

/// `value` is given the share of the history that has gone by.
fn history<T>(days: usize, mut value: impl FnMut(f64) -> T) -> Vec<(Date, T)> {
    let dates = date(2031, 1, 6).series(1.week()).take(days).enumerate();
    let day = |(place, date)| (date, value(place as f64 / (days - 1) as f64));
    dates.map(day).collect()
}

fn share(tries: u32, chance: f64, dice: &mut Dice) -> Share {
    let hits = (0..tries).filter(|_| fraction(dice) < chance).count() as u32;
    Share { hits, of: tries }
}

/// The percentages of histories that are said to have risen, and to have fallen.
fn claims(mut judge: impl FnMut(&mut Dice) -> Change) -> (f64, f64) {
    let mut dice = Dice::new(21);
    let (mut rose, mut fell) = (0.0, 0.0);
    for _ in 0..HISTORIES {
        match judge(&mut dice) {
            Change::Rose(_) => rose += 100.0 / HISTORIES as f64,
            Change::Fell(_) => fell += 100.0 / HISTORIES as f64,
            Change::Steady(_) | Change::TooEarly => {}
        }
    }
    (rose, fell)
}

/// The rule has two ways of finding a change, and each is wrong once in 100 times. Twice that comes
/// out under this in 999 of 1,000 such trials.
const MOST_FALSE_PERCENT: f64 = 3.0;

#[test]
fn a_child_who_does_not_change_is_seldom_said_to() {
    for days in [4, 5, 6, 9, 12, 24, 60] {
        let scattered =
            claims(|dice| Change::of(&history(days, |_| 100.0 + 15.0 * bell(dice)), 1.0));
        let skewed =
            claims(|dice| Change::of(&history(days, |_| 3.0 * (0.5 * bell(dice)).exp()), 0.5));
        let few_tries =
            claims(|dice| Change::of_shares(&history(days, |_| share(2, 0.5, dice)), 5.0));
        let good_and_bad_days = claims(|dice| {
            Change::of_shares(
                &history(days, |_| share(20, 0.5 + 0.15 * bell(dice), dice)),
                5.0,
            )
        });
        let rates =
            [scattered, skewed, few_tries, good_and_bad_days].map(|(rose, fell)| rose + fell);
        println!("{days} days: {rates:.1?}");
        assert!(
            rates.iter().all(|rate| *rate < MOST_FALSE_PERCENT),
            "{days} days: {rates:?}"
        );
    }
}

#[test]
fn a_child_who_improves_for_twelve_weeks_is_found() {
    let (holding, _) = claims(|dice| {
        Change::of(
            &history(12, |gone| 2.0 + 4.0 * gone + 0.8 * bell(dice)),
            0.5,
        )
    });
    let (copying, _) = claims(|dice| {
        Change::of_shares(&history(12, |gone| share(16, 0.3 + 0.6 * gone, dice)), 5.0)
    });
    println!("holding {holding:.1}%, copying {copying:.1}%");
    assert!(holding > 95.0 && copying > 90.0, "{holding}, {copying}");
}

#[test]
fn a_rise_at_every_visit_is_not_taken_for_scatter() {
    for days in [4, 5, 6, 7] {
        let rising = history(days, |gone| 20.0 + 30.0 * gone);
        assert!(matches!(Change::of(&rising, 7.0), Change::Rose(_)));
    }
}

#[test]
fn the_steadiest_difference_is_no_change_within_the_measures_noise_or_in_three_days() {
    let step = |days, rise: f64| history(days, |gone| if gone < 0.5 { 90.0 } else { 90.0 + rise });
    assert!(matches!(
        Change::of(&step(12, 9.0), 10.0),
        Change::Steady(_)
    ));
    assert!(matches!(Change::of(&step(12, 11.0), 10.0), Change::Rose(_)));
    assert!(matches!(
        Change::of(&step(12, -11.0), 10.0),
        Change::Fell(_)
    ));
    assert_eq!(Change::of(&step(3, 80.0), 10.0), Change::TooEarly);
}
