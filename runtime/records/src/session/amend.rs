//! What is added to a log after play. What play wrote stays, but for names.

use game::{Outcome, Photos, Reason, without_name};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Depth, Ending, LOG, Session, word};
use crate::children::later_than;
use crate::{Act, DataFolder, Deed, Error, GUEST};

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
pub(super) const EVENTS: [&str; 3] = ["correction", "moved", "details"];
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
            therapist: fit(self.therapist, None)?,
            note: fit(self.note, name)?,
            ..self
        })
    }
}

impl DataFolder {
    /// Appends `amendment` to the session's log, and records that `by` made it.
    pub fn amend(
        &self,
        session: &Session,
        mut amendment: Amendment,
        by: &str,
    ) -> Result<(), Error> {
        let _lock = self.lock()?;
        // Another writer may have changed it since the caller read it.
        let session = &Session::read(&session.folder, Depth::Trials)?;
        session.check_over()?;
        let name_of = |id: &str| self.child_called(id)?.profile.name;
        let name = name_of(&session.child);
        let now = Deed::new(Act::Details, by, "");
        let (act, detail) = match &mut amendment {
            Amendment::Correction(correction) => {
                let trial = session.trial(correction.trial)?;
                if trial.logged.reason == Some(Reason::Profile) {
                    return Err(Error::Refused(format!(
                        "Max never showed trial {}, because the child's profile rules it out; choose one that was tried",
                        correction.trial
                    )));
                }
                correction.why = fit(correction.why.take(), name.as_deref())?;
                let outcome = correction
                    .outcome
                    .map(|to| format!(", {} to {}", word(trial.outcome), word(to)));
                let score = correction.score.map(|score| format!(", score {score}"));
                let helped = correction
                    .helped
                    .map(|helped| if helped { ", helped" } else { ", not helped" }.into());
                let changes: String = [outcome, score, helped].into_iter().flatten().collect();
                (
                    Act::Correction,
                    format!("trial {}{changes}", correction.trial),
                )
            }
            Amendment::Moved { child } => {
                self.check_move(session, child)?;
                if let Some(name) = name_of(child) {
                    self.rewrite_log(&session.folder, |log| {
                        log.change_all(|text| without_name(text, &name))
                    })?;
                }
                (Act::Move, format!("to {child}"))
            }
            Amendment::Details(details) => {
                *details = std::mem::take(details).fit_to_store(name.as_deref())?;
                (Act::Details, String::new())
            }
        };
        let mut line = json!({"t": session.length_s});
        for (field, value) in json!(amendment)
            .as_object()
            .into_iter()
            .flatten()
            .filter(|it| !it.1.is_null())
        {
            line[field] = value.clone();
        }
        line["by"] = json!(by);
        line["at"] = json!(now.at);
        line["order"] = json!(later_than(session.amended, Timestamp::now()));
        self.append_lines(&session.folder.join(LOG), &[line])?;
        self.record(
            &Deed {
                act,
                detail,
                sessions: vec![session.id.clone()],
                ..now
            }
            .about(Some(&session.child)),
        )
    }

    /// Waits until the log's writer has let go of a session that has just been ended.
    pub fn await_end(&self, id: &str) {
        std::fs::File::open(self.join(super::SESSIONS).join(id).join(LOG))
            .and_then(|log| log.lock_shared())
            .ok();
    }

    fn check_move(&self, session: &Session, to: &str) -> Result<(), Error> {
        let id = &session.id;
        if session.child == to {
            return Err(Error::Refused(format!(
                "session {id} is already under \"{to}\"; name another child"
            )));
        }
        let child = (to != GUEST)
            .then(|| self.existing_child(&to.parse().map_err(Error::Refused)?))
            .transpose()?;
        if child
            .as_ref()
            .is_some_and(|child| child.withdrawal().is_some())
        {
            return Err(Error::Refused(format!(
                "consent to keep records of \"{to}\" has been withdrawn; remove the session with `playwall erase --session {id}`"
            )));
        }
        if child.is_none_or(|child| child.profile.photos != Photos::Keep)
            && !crate::erase::photos_in(&session.folder).is_empty()
        {
            return Err(Error::Refused(format!(
                "session {id} holds photos, and there is no consent to keep photos of \"{to}\"; remove them first with \
                 `playwall erase --session {id} --photos`"
            )));
        }
        Ok(())
    }
}

impl Session {
    /// The trial with this number.
    pub fn trial(&self, number: u32) -> Result<&super::Trial, Error> {
        self.trials.iter().find(|trial| trial.logged.number == number).ok_or_else(|| {
            let (id, count) = (&self.id, self.trials.len());
            Error::Refused(format!(
                "session {id} has no trial {number}; `playwall sessions show {id}` lists its {count}"
            ))
        })
    }

    pub(crate) fn check_over(&self) -> Result<(), Error> {
        match self.ending {
            Ending::Playing => Err(Error::Refused(format!(
                "session {} is being played; wait until it ends",
                self.id
            ))),
            _ => Ok(()),
        }
    }
}

fn fit(text: Option<String>, name: Option<&str>) -> Result<Option<String>, Error> {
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
