//! How often two raters said matched or missed of the same trials, and Cohen's kappa for that.

use crate::translation::tr;

/// The two-by-two table of two raters. A score of 2 or 1 is a match, and 0 is a miss.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Table {
    pub both_matched: u32,
    pub both_missed: u32,
    /// The first rater saw a match, and the second a miss.
    pub only_first: u32,
    /// The second rater saw a match, and the first a miss.
    pub only_second: u32,
}

/// With fewer trials than this, kappa's margin of error is wider than the bands that name it.
const FEW_TRIALS: u32 = 30;
/// With fewer matches or misses than this, kappa turns on one or two trials.
const FEW_OF_ONE_KIND: u32 = 5;

impl Table {
    pub(super) fn add(&mut self, first: u8, second: u8) {
        match (first > 0, second > 0) {
            (true, true) => self.both_matched += 1,
            (false, false) => self.both_missed += 1,
            (true, false) => self.only_first += 1,
            (false, true) => self.only_second += 1,
        }
    }

    /// Adds the trials of another table of the same two raters.
    pub fn include(&mut self, other: Table) {
        self.both_matched += other.both_matched;
        self.both_missed += other.both_missed;
        self.only_first += other.only_first;
        self.only_second += other.only_second;
    }

    /// How many trials both raters scored.
    pub fn trials(&self) -> u32 {
        self.agreed() + self.only_first + self.only_second
    }

    /// How many of them they agree on.
    pub fn agreed(&self) -> u32 {
        self.both_matched + self.both_missed
    }

    /// The share of trials that they agree on, from 0 to 1. `None` if there is no trial.
    pub fn agreement(&self) -> Option<f64> {
        let trials = self.trials();
        (trials > 0).then(|| f64::from(self.agreed()) / f64::from(trials))
    }

    /// Cohen's kappa: 1 for full agreement, and 0 for what chance would give. `None` if chance alone
    /// would have them agree on every trial.
    pub fn kappa(&self) -> Option<f64> {
        let trials = f64::from(self.trials());
        let first_matched = f64::from(self.both_matched + self.only_first);
        let second_matched = f64::from(self.both_matched + self.only_second);
        // Both amounts are multiplied by the number of trials, so they are whole and exact.
        let differ = f64::from(self.only_first + self.only_second) * trials;
        let differ_by_chance =
            first_matched * (trials - second_matched) + second_matched * (trials - first_matched);
        (differ_by_chance > 0.0).then(|| (differ_by_chance - differ) / differ_by_chance)
    }

    /// What the size of kappa means, in the bands of Landis and Koch.
    pub fn kappa_words(&self) -> Option<&'static str> {
        // The words must fit the two decimals that are shown.
        let hundredths = (self.kappa()? * 100.0).round() as i32;
        Some(match hundredths {
            _ if self.only_first + self.only_second == 0 => tr("perfect agreement"),
            ..=0 => tr("no better than chance"),
            1..=20 => tr("slight agreement"),
            21..=40 => tr("fair agreement"),
            41..=60 => tr("moderate agreement"),
            61..=80 => tr("substantial agreement"),
            81.. => tr("almost perfect agreement"),
        })
    }

    /// A sentence on why kappa is missing, or should not be leant on.
    pub fn caution(&self) -> Option<&'static str> {
        let differing = self.only_first + self.only_second;
        let of_rarer_kind = self.both_matched.min(self.both_missed) + differing;
        if self.trials() == 0 {
            Some(tr("No trial was scored by both."))
        } else if self.kappa().is_none() {
            Some(tr(
                "There is no kappa, because both gave every trial the same verdict.",
            ))
        } else if self.trials() < FEW_TRIALS {
            Some(tr(
                "With so few trials, kappa is only a rough guide. Score more sessions.",
            ))
        } else if of_rarer_kind < FEW_OF_ONE_KIND {
            Some(tr(
                "Nearly every trial had the same verdict, so one trial moves kappa a long way.",
            ))
        } else {
            None
        }
    }
}
