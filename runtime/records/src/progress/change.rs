//! The one rule by which a page may say that a child has changed.

use jiff::civil::Date;

use super::Share;

/// The mean of a child's first days against that of their latest. Each side has a third of the
/// days, and no day is on both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// There are fewer than [`Change::LEAST_DAYS`].
    TooEarly,
    Rose(Comparison),
    Fell(Comparison),
    /// The difference is no greater than the margin.
    Steady(Comparison),
}

/// The figures behind a [`Change`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub first: f64,
    pub latest: f64,
    /// How many days each of the two means has.
    pub days: usize,
    /// The greatest difference that noise would explain.
    pub margin: f64,
    /// The standard error of the difference, from the scatter of the days or from luck in few tries.
    pub standard_error: f64,
}

/// Chance passes this many standard errors once in 100 times. A child has several goals, so once
/// in 20 would tell many a family of a change that is not there.
const NORMAL_99: f64 = 2.576;

impl Change {
    pub const LEAST_DAYS: usize = 4;

    /// Judges `days`, which have one value each and come oldest first. A difference must be greater
    /// than the measure's `noise`, and than the child's own scatter from day to day would give.
    pub fn of(days: &[(Date, f64)], noise: f64) -> Self {
        Self::beyond(days, noise, 0.0)
    }

    fn beyond(days: &[(Date, f64)], noise: f64, least_error: f64) -> Self {
        let Some((first, latest)) = ends(days) else {
            return Self::TooEarly;
        };
        let values = |days: &[(Date, f64)]| -> Vec<f64> { days.iter().map(|day| day.1).collect() };
        let (first, latest) = (values(first), values(latest));
        let each = first.len();
        let standard_error = ((variance(&first) + variance(&latest)) / each as f64).sqrt();
        let margin_of_ends = student_99(2 * each - 2) * standard_error;
        // A steady rise spreads the days at each end, and would so hide itself.
        let error_about_line = (2.0 * variance_about_line(&values(days)) / each as f64).sqrt();
        let margin_about_line = student_99(days.len() - 2) * error_about_line;
        let comparison = Comparison {
            first: mean(&first),
            latest: mean(&latest),
            days: each,
            margin: noise.max(margin_of_ends.min(margin_about_line)),
            standard_error: standard_error.max(least_error),
        };
        let difference = comparison.latest - comparison.first;
        if difference > comparison.margin {
            Self::Rose(comparison)
        } else if difference < -comparison.margin {
            Self::Fell(comparison)
        } else {
            Self::Steady(comparison)
        }
    }

    /// The same for shares, as percentages. The difference must also be greater than luck would give
    /// in so few tries. A day with no tries is passed over.
    pub fn of_shares(days: &[(Date, Share)], noise: f64) -> Self {
        let percent = |(date, share): &(Date, Share)| Some((*date, share.percent()?));
        let percentages: Vec<(Date, f64)> = days.iter().filter_map(percent).collect();
        let shares = days.iter().map(|(_, share)| *share);
        let shares: Vec<Share> = shares.filter(|share| share.of > 0).collect();
        let (luck, error) = ends(&shares).map_or((0.0, 0.0), |(first, latest)| luck(first, latest));
        Self::beyond(&percentages, noise.max(luck), error)
    }

    /// `None` if it is too early.
    pub fn comparison(self) -> Option<Comparison> {
        match self {
            Self::TooEarly => None,
            Self::Rose(it) | Self::Fell(it) | Self::Steady(it) => Some(it),
        }
    }
}

/// The first third of `days` and the last. Each has three days at least, or two if there are not
/// six.
fn ends<T>(days: &[T]) -> Option<(&[T], &[T])> {
    let count = days.len();
    if count < Change::LEAST_DAYS {
        return None;
    }
    let each = (count / 3).max(3).min(count / 2);
    Some((&days[..each], &days[count - each..]))
}

/// The difference in percentage points that binomial chance passes once in 100 times, with Yates's
/// correction for few tries, and then its standard error.
fn luck(first: &[Share], latest: &[Share]) -> (f64, f64) {
    let total = |shares: &[Share]| shares.iter().map(|it| f64::from(it.of)).sum::<f64>();
    let both = || first.iter().chain(latest);
    let hits: f64 = both().map(|it| f64::from(it.hits)).sum();
    let rate = hits / (total(first) + total(latest));
    let variances = both().map(|it| rate * (1.0 - rate) / f64::from(it.of));
    let standard_error = variances.sum::<f64>().sqrt() / first.len() as f64;
    let correction = 0.5 / total(first) + 0.5 / total(latest);
    let margin = NORMAL_99 * standard_error + correction;
    (100.0 * margin, 100.0 * standard_error)
}

/// Student's t that chance passes once in 100 times, by the first terms of Fisher's expansion. It is
/// within 1% of the tables from 4 degrees of freedom up. For fewer, the tables' own values are given.
fn student_99(degrees_of_freedom: usize) -> f64 {
    match degrees_of_freedom {
        2 => return 9.925,
        3 => return 5.841,
        _ => {}
    }
    let degrees = degrees_of_freedom as f64;
    NORMAL_99
        + 4.916 / degrees
        + 8.835 / degrees.powi(2)
        + 12.144 / degrees.powi(3)
        + 12.06 / degrees.powi(4)
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn variance(values: &[f64]) -> f64 {
    let mean = mean(values);
    let squares = values.iter().map(|value| (value - mean).powi(2));
    squares.sum::<f64>() / (values.len() - 1) as f64
}

/// The variance of `values` about the straight line that fits them best, taking them as evenly
/// spaced.
fn variance_about_line(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let offsets = || (0..values.len()).map(|place| place as f64 - (count - 1.0) / 2.0);
    let moment: f64 = offsets()
        .zip(values)
        .map(|(offset, value)| offset * value)
        .sum();
    let slope = moment / offsets().map(|offset| offset.powi(2)).sum::<f64>();
    let mean = mean(values);
    let residuals = offsets()
        .zip(values)
        .map(|(offset, value)| value - mean - slope * offset);
    residuals.map(|residual| residual.powi(2)).sum::<f64>() / (count - 2.0)
}
