//! What is added to a log after play. What play wrote stays, but for names.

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
    /// The session is this child's.
    Moved {
        child: String,
    },
    /// What is not given stays as it was, and empty text clears it.
    Details(Details),
}

/// A therapist's word on one trial.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Correction {
    /// The trial's number.
    pub trial: u32,
    pub outcome: Option<Outcome>,
    pub score: Option<u8>,
    pub helped: Option<bool>,
    pub why: Option<String>,
    /// These two are filled in when it is stored.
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
    /// The same without the child's `name`, unless it is past a limit.
    pub fn fit_to_store(self, name: Option<&str>) -> Result<Self, Error> {
        if self
            .minutes
            .is_some_and(|minutes| !(0.0..=MOST_MINUTES).contains(&minutes))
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

pub(crate) fn text_to_store(
    text: Option<String>,
    name: Option<&str>,
) -> Result<Option<String>, Error> {
    if text
        .as_ref()
        .is_some_and(|text| text.chars().count() > LONGEST_TEXT)
    {
        return Err(Error::Refused(format!(
            "the text has more than {LONGEST_TEXT} letters; shorten it"
        )));
    }
    Ok(text.map(|text| without_name(text.trim(), name.unwrap_or_default())))
}

/// An amendment's place in time, by which those of two copies of a log are put in order.
///
/// It is later than every amendment that the log had when it was made, even if the clock had been set back. The first
/// release gave none, so its lines follow the `previous` one's.
pub(super) fn order_of(line: &str, previous: Option<Timestamp>) -> Option<Timestamp> {
    #[derive(Deserialize)]
    struct Times {
        order: Option<Timestamp>,
        at: Option<Timestamp>,
    }
    let times: Times = serde_json::from_str(line).ok()?;
    Some(
        times
            .order
            .unwrap_or_else(|| later_than(previous, times.at.unwrap_or_default())),
    )
}
