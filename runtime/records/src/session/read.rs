//! Builds a session from the lines of its log. A line that cannot be read is noted and skipped.

use std::borrow::Cow;
use std::fs::TryLockError;
use std::path::Path;

use game::{Action, Outcome, TrialRecord};
use serde::Deserialize;
use serde_json::Value;

use super::amendment::{AMENDMENT_EVENTS, order_of};
use super::{Amendment, Correction, Details, Ending, LOG, LOG_FORMAT, Session, Trial};
use crate::files::open;
use crate::lines::{Line, lines};
use crate::{Error, GUEST, word};

/// How much of a log is read. Each depth includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Depth {
    FirstLine,
    /// Trials, tasks and amendments.
    Trials,
    /// The script's notes.
    Notes,
    /// What was said, heard and pressed.
    Talk,
}

/// A line of a log that is neither a trial nor an amendment.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Remark {
    pub t: f64,
    pub event: String,
    #[serde(alias = "label", alias = "message")]
    pub text: String,
    #[serde(alias = "by")]
    pub value: Value,
}

/// The first line of a log.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Header {
    event: String,
    start: String,
    after: Option<jiff::Timestamp>,
    kiosk: Option<String>,
    game: String,
    game_hash: String,
    judge: String,
    version: String,
    source: String,
    simulated: bool,
    seed: u64,
    child: Option<String>,
    profile: Value,
    therapist: Option<String>,
    note: Option<String>,
}

/// The fields that every later line has.
#[derive(Deserialize)]
struct LineHead<'a> {
    t: f64,
    #[serde(borrow)]
    event: Cow<'a, str>,
}

/// A line that records a press of one of the therapist's keys.
#[derive(Deserialize)]
struct TherapistKey {
    action: Action,
    trial: Option<u32>,
}

const REMEDY: &str = "Restore it from a backup, or remove it with `playwall erase --session`";

impl Session {
    /// Reads the session in `folder`.
    pub(crate) fn read(folder: &Path, depth: Depth) -> Result<Self, Error> {
        let path = folder.join(LOG);
        let damaged = |problem: String| Error::Damaged {
            path: path.clone(),
            problem,
            remedy: REMEDY,
        };
        let file = open(&path, u64::MAX).map_err(|cause| damaged(cause.to_string()))?;
        let is_playing = matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        let mut lines = lines(file).map(|line| line.map_err(|cause| damaged(cause.to_string())));

        let first = lines
            .next()
            .ok_or_else(|| damaged("it is empty".into()))??;
        let first: Value = serde_json::from_str(&first.text).unwrap_or_default();
        if first["format"]
            .as_u64()
            .is_some_and(|format| format > LOG_FORMAT.into())
        {
            return Err(Error::Newer(path));
        }
        let session = serde_json::from_value(first)
            .ok()
            .and_then(|header| Self::from_header(folder, header));
        let mut session =
            session.ok_or_else(|| damaged("its first line does not begin a session".into()))?;
        session.ending = if is_playing {
            Ending::Playing
        } else {
            Ending::CutShort
        };
        if depth == Depth::FirstLine {
            return Ok(session);
        }
        // A power cut tears only the line that follows the last whole line of play, in a session
        // with no end.
        let mut torn = None;
        let mut follows_play = true;
        for line in lines {
            let line = line?;
            let Ok(is_play) = session.add_line(&line.text, depth) else {
                let has_ended = matches!(session.ending, Ending::Ended(_));
                if follows_play && !has_ended && looks_torn(&line) {
                    torn = Some(line.number);
                }
                session.damaged_lines.push(line.number);
                follows_play = false;
                continue;
            };
            session.revision += 1;
            follows_play = is_play;
            if is_play {
                torn = None;
            }
        }
        session.damaged_lines.retain(|number| Some(*number) != torn);
        for task in &mut session.tasks {
            task.apply_corrections(&session.trials);
        }
        Ok(session)
    }

    fn from_header(folder: &Path, header: Header) -> Option<Self> {
        let child = header.child.unwrap_or(GUEST.into());
        let local_start = header.start.trim_end_matches('Z').parse().ok()?;
        if header.event != "session" {
            return None;
        }
        let has_simulated_source =
            header.source.starts_with("sim:") || header.source.starts_with("puppet:");
        Some(Self {
            id: folder.file_name()?.to_string_lossy().into(),
            folder: folder.into(),
            start: header.start.parse().ok()?,
            local_start,
            after: header.after,
            kiosk: header.kiosk,
            game: header.game,
            game_hash: header.game_hash,
            judge: header.judge,
            version: header.version,
            simulated: header.simulated || has_simulated_source,
            source: header.source,
            seed: header.seed,
            owners: vec![child.clone()],
            child,
            profile: header.profile,
            details: Details {
                therapist: header.therapist,
                minutes: None,
                note: header.note,
            },
            length_s: 0.0,
            paused_s: 0.0,
            paused_since_s: None,
            ending: Ending::CutShort,
            trials: Vec::new(),
            tasks: Vec::new(),
            plan: None,
            remarks: Vec::new(),
            revision: 1,
            damaged_lines: Vec::new(),
            amended: None,
        })
    }

    /// Applies one line to the session, and says whether the line was written during play.
    fn add_line(&mut self, line: &str, depth: Depth) -> serde_json::Result<bool> {
        let LineHead { t, event } = serde_json::from_str(line)?;
        match &*event {
            "trial" => self.add_trial(t, serde_json::from_str(line)?),
            "task-start" => self.begin_task(serde_json::from_str(line)?),
            "step" => self.add_step(serde_json::from_str(line)?),
            "task" => self.end_task(serde_json::from_str(line)?),
            "plan" => self.plan = Some(serde_json::from_str(line)?),
            "therapist" => {
                let key: TherapistKey = serde_json::from_str(line)?;
                if depth == Depth::Talk {
                    self.remarks.push(Remark {
                        t,
                        event: event.into(),
                        text: word(key.action),
                        value: Value::Null,
                    });
                }
                self.apply_key(t, key);
            }
            "end" => {
                let end: Value = serde_json::from_str(line)?;
                self.ending = Ending::Ended(end["reason"].as_str().unwrap_or_default().into());
            }
            "correction" | "moved" | "details" => {
                self.apply_amendment(serde_json::from_str(line)?);
                self.amended = self.amended.max(order_of(line, self.amended));
                return Ok(false);
            }
            "note" if depth >= Depth::Notes => self.remarks.push(serde_json::from_str(line)?),
            "said" | "heard" | "error" if depth == Depth::Talk => {
                self.remarks.push(serde_json::from_str(line)?)
            }
            _ => {}
        }
        self.length_s = self.length_s.max(t);
        Ok(true)
    }

    fn add_trial(&mut self, t: f64, mut logged: TrialRecord) {
        // Numbers only rise, so that a correction can mean only one trial.
        let last_number = self.trials.last().map_or(0, |last| last.logged.number);
        logged.number = logged.number.max(last_number.saturating_add(1));
        self.trials.push(Trial {
            t,
            outcome: logged.outcome,
            score: logged.score,
            helped: logged.helped,
            prompt: logged.prompt,
            corrections: Vec::new(),
            logged,
        });
    }

    fn apply_key(&mut self, t: f64, key: TherapistKey) {
        match key.action {
            Action::Pause => self.paused_since_s = Some(t),
            Action::Resume => {
                if let Some(since_s) = self.paused_since_s.take() {
                    self.paused_s += t - since_s;
                }
            }
            _ => self.correct_by_key(key),
        }
    }

    /// A key that was pressed after its trial had closed is a correction of that trial.
    fn correct_by_key(&mut self, key: TherapistKey) {
        let Some(last) = self.trials.last_mut() else {
            return;
        };
        let number = last.logged.number;
        // A skipped trial was never tried, so there is nothing in it to correct.
        if key.trial != Some(number) || last.outcome == Outcome::Skipped {
            return;
        }
        let correction = match key.action {
            Action::Helped => Correction {
                trial: number,
                helped: Some(true),
                ..Correction::default()
            },
            Action::Right if matches!(last.outcome, Outcome::Missed | Outcome::Unscorable) => {
                Correction::scoring(number, 2)
            }
            _ => return,
        };
        last.correct(Correction {
            by: "the therapist's key".into(),
            ..correction
        });
    }

    fn apply_amendment(&mut self, amendment: Amendment) {
        match amendment {
            Amendment::Correction(correction) => {
                let found = self
                    .trials
                    .binary_search_by_key(&correction.trial, |trial| trial.logged.number);
                if let Ok(at) = found {
                    self.trials[at].correct(correction);
                }
            }
            Amendment::Moved { child } => {
                self.owners.push(child.clone());
                self.child = child;
            }
            Amendment::Details(Details {
                therapist,
                minutes,
                note,
            }) => {
                let before = std::mem::take(&mut self.details);
                let latest =
                    |now: Option<String>, before| now.or(before).filter(|text| !text.is_empty());
                self.details = Details {
                    therapist: latest(therapist, before.therapist),
                    minutes: minutes.or(before.minutes),
                    note: latest(note, before.note),
                };
            }
        }
    }
}

impl Trial {
    fn correct(&mut self, correction: Correction) {
        if let Some(outcome) = correction.outcome {
            let is_scored = matches!(outcome, Outcome::Matched | Outcome::Missed);
            self.outcome = outcome;
            self.score = if is_scored { correction.score } else { None };
        }
        self.helped = correction.helped.unwrap_or(self.helped);
        self.corrections.push(correction);
    }
}

/// Whether a damaged line is the beginning of a line of play, as a power cut would leave it.
fn looks_torn(line: &Line) -> bool {
    let is_unfinished =
        serde_json::from_str::<Value>(&line.text).is_err_and(|problem| problem.is_eof());
    let is_amendment = AMENDMENT_EVENTS
        .iter()
        .any(|event| line.text.contains(&format!("\"event\":\"{event}\"")));
    is_unfinished && !is_amendment
}

/// Whether a line has all that its kind of event needs.
pub(super) fn is_well_formed(fields: &Value) -> bool {
    match fields["event"].as_str() {
        None => false,
        Some("session") => Header::deserialize(fields)
            .is_ok_and(|header| header.start.parse::<jiff::Timestamp>().is_ok()),
        Some(_) if !fields["t"].is_number() => false,
        Some("trial") => TrialRecord::deserialize(fields).is_ok(),
        Some(event) if AMENDMENT_EVENTS.contains(&event) => Amendment::deserialize(fields).is_ok(),
        Some(_) => true,
    }
}
