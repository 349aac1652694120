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
}

/// A therapist's correction of one trial.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Correction {
    /// The trial's number.
    pub trial: u32,
    pub outcome: Option<Outcome>,
    pub score: Option<u8>,
    pub helped: Option<bool>,
    pub why: Option<String>,
    /// `by` and `at` are filled in when the correction is stored.
    #[serde(default)]
    pub by: String,
    pub at: Option<Timestamp>,
}

/// What a therapist says about a session.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub therapist: Option<String>,
    pub minutes: Option<f64>,
    pub note: Option<String>,
}

/// What the log calls each kind of amendment.
pub(super) const AMENDMENT_EVENTS: [&str; 3] = ["correction", "moved", "details"];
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

/// The time by which an amendment is ordered when two copies of a log are joined.
///
/// That time is later than those of all the amendments that the log already had, even if the clock
/// had been set back. The first release stored no such time, so its lines are put after the
/// `previous` amendment.
pub(super) fn order_of(line: &str, previous: Option<Timestamp>) -> Option<Timestamp> {
    #[derive(Deserialize)]
    struct Times {
        order: Option<Timestamp>,
        at: Option<Timestamp>,
    }
    let times: Times = serde_json::from_str(line).ok()?;
    if times.order.is_some() {
        return times.order;
    }
    Some(later_than(previous, times.at.unwrap_or_default()))
}
