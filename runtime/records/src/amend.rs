//! Checks a therapist's change to a session, appends it to the log, and notes it in the audit
//! record.

use game::{Photos, Reason, without_name};
use jiff::Timestamp;

use crate::session::{Depth, LOG, photos_in, text_to_store};
use crate::timestamps::later_than;
use crate::{
    Amendment, AuditAction, AuditEntry, Correction, DataFolder, Entry, Error, GUEST, LogLine,
    Session, Stamp, Trial, word,
};

impl DataFolder {
    /// Appends `amendment` to the session's log, and records that `by` made it.
    pub fn amend(
        &self,
        session: &Session,
        mut amendment: Amendment,
        by: &str,
    ) -> Result<(), Error> {
        let _lock = self.lock()?;
        // Another writer may have changed the session since the caller read it.
        let session = &Session::read(&session.folder, Depth::Trials)?;
        session.check_not_playing()?;
        let name_of = |id: &str| self.readable_child(id)?.profile.name;
        let name = name_of(&session.child);
        if session.is_in_group() {
            self.hide_others(&mut amendment, session);
        }
        // The entry is begun here so that it and the log's line have the same time.
        let entry = AuditEntry::new(AuditAction::Details, by, "");
        let (act, detail) = match &mut amendment {
            Amendment::Correction(correction) => {
                let trial = session.trial(correction.trial)?;
                check_was_tried(trial)?;
                correction.why = text_to_store(correction.why.take(), name.as_deref())?;
                (
                    AuditAction::Correction,
                    describe_correction(correction, trial),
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
                *details = std::mem::take(details).checked_for_storage(name.as_deref())?;
                (AuditAction::Details, String::new())
            }
            Amendment::Scores(scores) => {
                let detail = format!("trials: {}", scores.given.len());
                (AuditAction::Scores, detail)
            }
        };
        let stamp = Some(Stamp {
            by: by.into(),
            at: Some(entry.at),
            order: Some(later_than(session.amended, Timestamp::now())),
        });
        let line = LogLine {
            t: session.length_s,
            entry: Entry::Amendment { amendment, stamp },
        };
        self.append_lines(&session.folder.join(LOG), &[line])?;
        let entry = AuditEntry {
            act,
            detail,
            sessions: vec![session.id.clone()],
            ..entry
        };
        self.record(&entry.about(Some(&session.child)))
    }

    /// What is written of a group is likely to name the other players. The session does not know
    /// who they were, so every other child's name is taken out.
    fn hide_others(&self, amendment: &mut Amendment, session: &Session) {
        let text = match amendment {
            Amendment::Correction(correction) => &mut correction.why,
            Amendment::Details(details) => &mut details.note,
            Amendment::Moved { .. } | Amendment::Scores(_) => return,
        };
        if let Some(text) = text {
            *text = self.name_filter().without_names(text, &session.owners);
        }
    }

    fn check_move(&self, session: &Session, to: &str) -> Result<(), Error> {
        let id = &session.id;
        if session.child == to {
            return Err(Error::Refused(format!(
                "session {id} is already under \"{to}\"; name another child"
            )));
        }
        let child = if to == GUEST {
            None
        } else {
            let child_id = to.parse().map_err(Error::Refused)?;
            Some(self.existing_child(&child_id)?)
        };
        if let Some(child) = &child
            && child.withdrawal().is_some()
        {
            return Err(Error::Refused(format!(
                "consent to keep records of \"{to}\" has been withdrawn; remove the session with `playwall erase --session {id}`"
            )));
        }
        let may_keep_photos = child.is_some_and(|child| child.profile.photos == Photos::Keep);
        if !may_keep_photos && !photos_in(&session.folder).is_empty() {
            return Err(Error::Refused(format!(
                "session {id} holds photos, and there is no consent to keep photos of \"{to}\"; remove them first with \
                 `playwall erase --session {id} --photos`"
            )));
        }
        Ok(())
    }
}

pub(crate) fn check_was_tried(trial: &Trial) -> Result<(), Error> {
    if trial.logged.reason.is_some_and(Reason::rules_out) {
        let number = trial.logged.number;
        // Each message is whole, so that the menu can translate it.
        let message = match trial.logged.reason {
            Some(Reason::OtherPlayer) => format!(
                "Max never showed trial {number}, because another player's profile rules it out; choose one that was tried"
            ),
            _ => format!(
                "Max never showed trial {number}, because the child's profile rules it out; choose one that was tried"
            ),
        };
        return Err(Error::Refused(message));
    }
    Ok(())
}

/// What the audit record says of a correction, as in "trial 3, missed to matched, score 2".
fn describe_correction(correction: &Correction, trial: &Trial) -> String {
    let mut text = format!("trial {}", correction.trial);
    if let Some(outcome) = correction.outcome {
        text += &format!(", {} to {}", word(trial.outcome), word(outcome));
    }
    if let Some(score) = correction.score {
        text += &format!(", score {score}");
    }
    if let Some(helped) = correction.helped {
        text += if helped { ", helped" } else { ", not helped" };
    }
    text
}
