//! Sets a scorer's scores beside the judge's, or beside another scorer's.

use std::collections::BTreeMap;

use game::Outcome;
use serde::Serialize;

use super::{Table, can_be_scored};
use crate::translation::tr;
use crate::{Scores, Session, Trial};

/// How two raters compare on one session. Against the judge, the judge is the first rater.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub overall: Table,
    pub by_posture: BTreeMap<String, Table>,
    /// The trials that one rater took for a match and the other for a miss, in order.
    pub differences: Vec<Difference>,
    /// How many of the session's trials are in no figure, for each cause.
    pub left_out: BTreeMap<LeftOut, u32>,
}

/// A trial on which two raters differ, with the score that each gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub trial: u32,
    pub posture: String,
    pub first: u8,
    pub second: u8,
}

/// Why a trial is in no figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LeftOut {
    /// The trial is of a kind that the page for scoring does not show.
    NotShown,
    NotScored,
    CannotTell,
    /// The judge called the trial neither matched nor missed.
    NotJudged,
    /// The therapist's key ended the trial before the judge had decided.
    TherapistKey,
}

type Rating = Result<u8, LeftOut>;

impl Comparison {
    /// Compares `scores` with what the judge said on the day, whatever has been corrected since.
    pub fn with_judge(session: &Session, scores: &Scores) -> Self {
        Self::of(session, |trial| {
            let by_scorer = scorers_rating(scores, trial)?;
            Ok((judges_rating(trial)?, by_scorer))
        })
    }

    /// Compares two scorers with each other. The judge has no part in it.
    pub fn between(session: &Session, first: &Scores, second: &Scores) -> Self {
        Self::of(session, |trial| {
            let by_first = scorers_rating(first, trial)?;
            Ok((by_first, scorers_rating(second, trial)?))
        })
    }

    /// The numbers of the trials that differ.
    pub fn differing_trials(&self) -> Vec<u32> {
        self.differences.iter().map(|it| it.trial).collect()
    }

    fn of(session: &Session, ratings: impl Fn(&Trial) -> Result<(u8, u8), LeftOut>) -> Self {
        let mut comparison = Self::default();
        for trial in &session.trials {
            match ratings(trial) {
                Ok((first, second)) => comparison.add(trial, first, second),
                Err(cause) => *comparison.left_out.entry(cause).or_default() += 1,
            }
        }
        comparison
    }

    fn add(&mut self, trial: &Trial, first: u8, second: u8) {
        let posture = &trial.logged.posture;
        self.overall.add(first, second);
        let of_posture = self.by_posture.entry(posture.clone()).or_default();
        of_posture.add(first, second);
        if (first > 0) != (second > 0) {
            self.differences.push(Difference {
                trial: trial.logged.number,
                posture: posture.clone(),
                first,
                second,
            });
        }
    }
}

impl LeftOut {
    /// The cause, to stand after a count.
    pub fn words(self) -> &'static str {
        match self {
            Self::NotShown => tr("not on the scoring page"),
            Self::NotScored => tr("not scored"),
            Self::CannotTell => tr("the scorer could not tell"),
            Self::NotJudged => tr("the judge could not tell"),
            Self::TherapistKey => tr("matched by the therapist's key"),
        }
    }
}

fn scorers_rating(scores: &Scores, trial: &Trial) -> Rating {
    match scores.of_trial(trial.logged.number) {
        Some(Some(score)) => Ok(score),
        Some(None) => Err(LeftOut::CannotTell),
        None if can_be_scored(trial) => Err(LeftOut::NotScored),
        None => Err(LeftOut::NotShown),
    }
}

fn judges_rating(trial: &Trial) -> Rating {
    let logged = &trial.logged;
    match logged.outcome {
        Outcome::Matched if logged.by_therapist => Err(LeftOut::TherapistKey),
        Outcome::Matched => Ok(if logged.score == Some(1) { 1 } else { 2 }),
        Outcome::Missed => Ok(0),
        Outcome::Unscorable | Outcome::Interrupted | Outcome::Skipped => Err(LeftOut::NotJudged),
    }
}
