//! Evaluates polynomials, and fits them to points. A polynomial is its list of terms, the constant
//! first.

/// The polynomial's value at `x`.
pub(super) fn value(terms: &[f64], x: f64) -> f64 {
    terms.iter().rev().fold(0.0, |sum, term| sum * x + term)
}

/// Fits a polynomial of at most `max_terms` terms to points whose x is from 0 to 1. It solves the
/// normal equations, which are accurate enough for a few terms on that range.
pub(super) fn least_squares(points: &[(f64, f64)], max_terms: usize) -> Vec<f64> {
    let terms = max_terms.min(points.len());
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
    // Gauss-Jordan elimination leaves the solution in the last column.
    for column in 0..terms {
        let diagonal = rows[column][column];
        let pivot_row: Vec<f64> = rows[column].iter().map(|cell| cell / diagonal).collect();
        for row in &mut rows {
            let factor = row[column];
            for (cell, pivot) in row.iter_mut().zip(&pivot_row) {
                *cell -= factor * pivot;
            }
        }
        rows[column] = pivot_row;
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
            super::least_squares(&points, terms.len())
                .iter()
                .zip(terms)
                .all(|(found, wanted)| (found - wanted).abs() < 1e-6)
        );
    }
}
