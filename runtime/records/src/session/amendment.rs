//! The lines that are added to a log after play. What play wrote is never changed, except to take
//! names out.

use game::{Outcome, without_name};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::timestamps::later_than;

/// A therapist's change to a session.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Amendment {
    Correction(Correction),
    /// The session now belongs to this child.
    Moved {
        child: String,
    },
    /// New details. What is not given stays as it was, and empty text clears a field.
    Details(Details),
    /// What a person made of the trials without knowing the verdicts. It changes none of them.
    Scores(Scores),
}

/// A therapist's correction of one trial.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Correction {
    /// The trial's number.
    pub trial: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub helped: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// `by` and `at` are read from the line's [`Stamp`], and are written only as part of it.
    #[serde(default, skip_serializing)]
    pub by: String,
    #[serde(skip_serializing)]
    pub at: Option<Timestamp>,
}

/// What a therapist says about a session.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub therapist: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// One person's [blind scores](crate::scoring) of a session's trials.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scores {
    pub scorer: String,
    /// In the order of the trials' numbers. A trial that was not looked at is absent.
    #[serde(rename = "scores")]
    pub given: Vec<TrialScore>,
    /// `by` and `at` are read from the line's [`Stamp`], and are written only as part of it.
    #[serde(default, skip_serializing)]
    pub by: String,
    #[serde(skip_serializing)]
    pub at: Option<Timestamp>,
}

/// A scorer's score for one trial.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialScore {
    pub trial: u32,
    /// 2, 1 or 0. `None` if the scorer could not tell.
    pub score: Option<u8>,
}

/// Who made an amendment, and when.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stamp {
    #[serde(default)]
    pub by: String,
    pub at: Option<Timestamp>,
    /// A time later than those of all the amendments that the log already had, even if the clock
    /// had been set back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Timestamp>,
}

/// What the log calls each kind of amendment.
pub(super) const AMENDMENT_EVENTS: [&str; 4] = ["correction", "moved", "details", "scores"];
/// How many letters of a scorer's name are kept.
pub(crate) const LONGEST_SCORER: usize = 100;
const LONGEST_TEXT: usize = 4000;
const MOST_MINUTES: f64 = 600.0;

impl Correction {
    /// Gives `trial` a score of 2, 1 or 0, with the outcome that goes with it.
    pub fn scoring(trial: u32, score: u8) -> Self {
        let outcome = if score > 0 {
            Outcome::Matched
        } else {
            Outcome::Missed
        };
        Self {
            trial,
            outcome: Some(outcome),
            score: Some(score),
            ..Self::default()
        }
    }
}

impl Details {
    /// These details as they are stored: trimmed, and without the child's `name`. Fails if any is
    /// past its limit.
    pub fn checked_for_storage(self, name: Option<&str>) -> Result<Self, Error> {
        if let Some(minutes) = self.minutes
            && !(0.0..=MOST_MINUTES).contains(&minutes)
        {
            return Err(Error::Refused(format!(
                "give the session's minutes as a number from 0 to {MOST_MINUTES}"
            )));
        }
        Ok(Self {
            therapist: text_to_store(self.therapist, None)?,
            note: text_to_store(self.note, name)?,
            ..self
        })
    }
}

impl Scores {
    /// The score of the trial with this number. `None` if the scorer did not look at it, and
    /// `Some(None)` if they could not tell.
    pub fn of_trial(&self, number: u32) -> Option<Option<u8>> {
        let found = self.given.iter().find(|given| given.trial == number);
        found.map(|given| given.score)
    }

    /// Whether these are the scores of the person called `scorer`.
    pub fn is_by(&self, scorer: &str) -> bool {
        acta::same_text(&self.scorer, scorer)
    }
}

impl Stamp {
    /// The time by which the amendment is ordered when two copies of a log are joined. The first
    /// release stored no such time, so its lines are put after the `previous` amendment.
    pub(super) fn order_after(&self, previous: Option<Timestamp>) -> Timestamp {
        self.order
            .unwrap_or_else(|| later_than(previous, self.at.unwrap_or_default()))
    }
}

/// Trims what a therapist typed and takes the child's `name` out. Fails if the text is too long.
pub(crate) fn text_to_store(
    text: Option<String>,
    name: Option<&str>,
) -> Result<Option<String>, Error> {
    let Some(text) = text else {
        return Ok(None);
    };
    if text.chars().count() > LONGEST_TEXT {
        return Err(Error::Refused(format!(
            "the text has more than {LONGEST_TEXT} letters; shorten it"
        )));
    }
    Ok(Some(without_name(text.trim(), name.unwrap_or_default())))
}
