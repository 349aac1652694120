//! Checks a therapist's change to a session, appends it to the log, and notes it in the audit record.

use game::{Photos, Reason, without_name};
use jiff::Timestamp;
use serde_json::json;

use crate::session::{Depth, LOG, photos_in, text_to_store};
use crate::timestamps::later_than;
use crate::{Amendment, AuditAction, AuditEntry, DataFolder, Error, GUEST, Session, word};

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
        session.check_not_playing()?;
        let name_of = |id: &str| self.readable_child(id)?.profile.name;
        let name = name_of(&session.child);
        let now = AuditEntry::new(AuditAction::Details, by, "");
        let (act, detail) = match &mut amendment {
            Amendment::Correction(correction) => {
                let trial = session.trial(correction.trial)?;
                if trial.logged.reason == Some(Reason::Profile) {
                    return Err(Error::Refused(format!(
                        "Max never showed trial {}, because the child's profile rules it out; choose one that was tried",
                        correction.trial
                    )));
                }
                correction.why = text_to_store(correction.why.take(), name.as_deref())?;
                let outcome = correction
                    .outcome
                    .map(|to| format!(", {} to {}", word(trial.outcome), word(to)));
                let score = correction.score.map(|score| format!(", score {score}"));
                let helped = correction
                    .helped
                    .map(|helped| if helped { ", helped" } else { ", not helped" }.into());
                let changes: String = [outcome, score, helped].into_iter().flatten().collect();
                (
                    AuditAction::Correction,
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
                (AuditAction::Move, format!("to {child}"))
            }
            Amendment::Details(details) => {
                *details = std::mem::take(details).fit_to_store(name.as_deref())?;
                (AuditAction::Details, String::new())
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
            &AuditEntry {
                act,
                detail,
                sessions: vec![session.id.clone()],
                ..now
            }
            .about(Some(&session.child)),
        )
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
            && !photos_in(&session.folder).is_empty()
        {
            return Err(Error::Refused(format!(
                "session {id} holds photos, and there is no consent to keep photos of \"{to}\"; remove them first with \
                 `playwall erase --session {id} --photos`"
            )));
        }
        Ok(())
    }
}
