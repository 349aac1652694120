//! Checks the judge against people who have scored the same tries blind.
//!
//! [`report::scoring_page`](crate::report::scoring_page) gives the page on which they score. This
//! module reads the file that the page saves, and compares it with the judge or with another file.

mod comparison;
mod file;
mod table;

use game::{Outcome, Shown};

pub use self::comparison::{Comparison, Difference, LeftOut};
pub use self::file::ScoresFile;
pub use self::table::Table;
use crate::{Amendment, Correction, DataFolder, Error, Scores, Session, Trial, tr_format};

/// Whether a figure is enough to score the trial by. Max must have asked for a posture or a
/// movement, and the child must have had their whole time.
pub fn can_be_scored(trial: &Trial) -> bool {
    let ran_its_course = !matches!(
        trial.logged.outcome,
        Outcome::Interrupted | Outcome::Skipped
    );
    ran_its_course && trial.logged.shown != Shown::Script
}

impl DataFolder {
    /// Adds `scores` to the session's log, unless it has just these from the same scorer already.
    /// No verdict changes.
    pub fn keep_scores(&self, session: &Session, scores: &Scores, by: &str) -> Result<(), Error> {
        let mut scores = scores.clone();
        if scores.scorer.is_empty() {
            scores.scorer = by.into();
        }
        let is_the_same = |kept: &Scores| kept.is_by(&scores.scorer) && kept.given == scores.given;
        if session.scores.iter().any(is_the_same) {
            return Ok(());
        }
        self.amend(session, Amendment::Scores(scores), by)
    }

    /// Corrects each of `trials` to the score that the scorer gave it. Returns the numbers of those
    /// that did not have that score already.
    pub fn apply_scores(
        &self,
        session: &Session,
        scores: &Scores,
        trials: &[u32],
        by: &str,
    ) -> Result<Vec<u32>, Error> {
        let why = match scores.scorer.as_str() {
            "" => "Scored blind".to_owned(),
            scorer => format!("Scored blind by {scorer}"),
        };
        // Every trial is checked before any is corrected.
        let mut corrections = Vec::<Correction>::new();
        for &number in trials {
            let trial = session.trial(number)?;
            crate::amend::check_was_tried(trial)?;
            let Some(score) = scores.of_trial(number).flatten() else {
                return Err(Error::Refused(tr_format!(
                    "the scorer gave trial {number} no score; choose one that has a score",
                    number
                )));
            };
            let is_repeated = corrections.iter().any(|earlier| earlier.trial == number);
            if trial.score != Some(score) && !is_repeated {
                corrections.push(Correction {
                    why: Some(why.clone()),
                    ..Correction::scoring(number, score)
                });
            }
        }
        let corrected = corrections.iter().map(|it| it.trial).collect();
        for correction in corrections {
            self.amend(session, Amendment::Correction(correction), by)?;
        }
        Ok(corrected)
    }
}
