//! Builds a session from the lines of its log. A line that cannot be read is noted and skipped.

use std::fs::TryLockError;
use std::path::Path;

use game::{Action, Event, Outcome, TrialRecord};
use serde_json::Value;

use super::amendment::AMENDMENT_EVENTS;
use super::header::is_of_later_format;
use super::{
    Amendment, Correction, Depth, Details, Ending, Entry, LOG, LogLine, Remark, Session, Trial,
    Wait,
};
use crate::Error;
use crate::files::open;
use crate::lines::{Line, lines};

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
        if is_of_later_format(&first.text) {
            return Err(Error::Newer(path));
        }
        let session = match LogLine::parse(&first.text, Depth::FirstLine).map(|line| line.entry) {
            Ok(Entry::Session(header)) => Self::from_header(folder, *header),
            _ => None,
        };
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
            let Ok(parsed) = LogLine::parse(&line.text, depth) else {
                let has_ended = matches!(session.ending, Ending::Ended(_));
                if follows_play && !has_ended && looks_torn(&line) {
                    torn = Some(line.number);
                }
                session.damaged_lines.push(line.number);
                follows_play = false;
                continue;
            };
            session.revision += 1;
            follows_play = parsed.is_play();
            if follows_play {
                torn = None;
                session.length_s = session.length_s.max(parsed.t);
            }
            session.add_line(parsed, depth);
        }
        session.damaged_lines.retain(|number| Some(*number) != torn);
        for task in &mut session.tasks {
            task.apply_corrections(&session.trials);
        }
        session.withdraw_helped_peaks();
        Ok(session)
    }

    /// A trial may be corrected to say that an adult helped, after its peaks have been logged.
    fn withdraw_helped_peaks(&mut self) {
        if let Some(measures) = &mut self.measures {
            for trial in self.trials.iter().filter(|trial| trial.helped) {
                measures.withdraw_trial(trial.logged.number);
            }
        }
        self.measures.take_if(|measures| measures.is_empty());
    }

    fn add_line(&mut self, line: LogLine, depth: Depth) {
        match line.entry {
            Entry::Game(Event::Trial(record)) => self.add_trial(line.t, record),
            Entry::Game(Event::Waited {
                seconds,
                out_of_turn,
            }) => self.waits.push(Wait {
                t: line.t,
                seconds,
                went_out_of_turn: out_of_turn,
            }),
            Entry::Game(Event::TaskStart(start)) => self.begin_task(start),
            Entry::Game(Event::Step(record)) => self.add_step(record),
            Entry::Game(Event::Task(record)) => self.end_task(*record),
            Entry::Game(Event::Plan(plan)) => self.plan = Some(plan),
            Entry::Game(Event::Therapist { action, trial }) => {
                self.apply_key(line.t, action, trial);
                if depth == Depth::Talk {
                    self.remarks.extend(Remark::of(line));
                }
            }
            Entry::Measures(measures) => self.measures = Some(*measures),
            Entry::End { reason, .. } => self.ending = Ending::Ended(reason),
            Entry::Amendment { amendment, stamp } => {
                self.apply_amendment(amendment);
                let order = stamp.map(|stamp| stamp.order_after(self.amended));
                self.amended = self.amended.max(order);
            }
            Entry::Game(_) | Entry::HeardByOtherMeans { .. } => {
                self.remarks.extend(Remark::of(line));
            }
            Entry::Session(_) | Entry::Governor(_) | Entry::Unknown | Entry::Unread => {}
        }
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

    fn apply_key(&mut self, t: f64, action: Action, trial: Option<u32>) {
        match action {
            Action::Pause => self.paused_since_s = Some(t),
            Action::Resume => {
                if let Some(since_s) = self.paused_since_s.take() {
                    self.paused_s += t - since_s;
                }
            }
            _ => self.correct_by_key(action, trial),
        }
    }

    /// A key that was pressed after its trial had closed is a correction of that trial.
    fn correct_by_key(&mut self, action: Action, trial: Option<u32>) {
        let Some(last) = self.trials.last_mut() else {
            return;
        };
        let number = last.logged.number;
        // A skipped trial was never tried, so there is nothing in it to correct.
        if trial != Some(number) || last.outcome == Outcome::Skipped {
            return;
        }
        let correction = match action {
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
            Amendment::Scores(scores) => {
                self.scores.retain(|earlier| !earlier.is_by(&scores.scorer));
                self.scores.push(scores);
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
