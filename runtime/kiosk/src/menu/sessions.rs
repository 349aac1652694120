//! Reviewing, replaying, correcting and moving sessions.

use std::ops::Range;
use std::time::Instant;

use anyhow::Result;
use game::Outcome;
use records::report::words::{self, capital, spaced};
use records::translation::{tr, tr_message};
use records::{
    Amendment, Attendance, ChildId, Correction, Details, Ending, Filter, GUEST, Session, Tally,
    report, tr_count, tr_format,
};
use runner::{commentary, span_of};
use stage::View;

use super::page::{ClosePage, MAX_LISTED, Page, as_strs};
use super::{Menu, ranges, scores};
use crate::prompter::Field;

impl Menu {
    /// A session cannot be changed while it is open. If `session` is the one that is paused behind
    /// the menu, this asks the therapist and then ends it.
    pub(super) fn end_if_paused(&mut self, session: &Session) -> Result<()> {
        if session.ending != Ending::Playing || !self.prompter.status().in_session {
            return Ok(());
        }
        self.prompter.confirm(
            tr("This session is only paused"),
            &[tr("It must end before it can be changed.")],
            tr("End it"),
        )?;
        self.end_open_session();
        self.data.await_end(&session.id);
        Ok(())
    }

    /// The session as the therapist should read it, with the child's name.
    pub(super) fn session_with_name(&self, id: &str) -> Result<Session> {
        let names = self.data.name_filter();
        Ok(names.for_reader(self.data.session(id)?, true))
    }

    /// Lists one child's sessions, or everybody's, the newest first.
    pub(super) fn show_sessions(&mut self, child: Option<String>) -> Result<()> {
        let filter = Filter {
            child,
            ..Filter::default()
        };
        self.show_page(|menu| menu.sessions_page(&filter))
    }

    fn sessions_page(&self, filter: &Filter) -> Result<Page<'static>> {
        let list = self.data.sessions(filter)?;
        let mut lines = Vec::new();
        if list.sessions.is_empty() {
            lines.push(tr("There are none yet.").to_owned());
        }
        if !list.unreadable.is_empty() {
            let sessions = session_count(list.unreadable.len());
            lines.push(tr_format!(
                "{sessions} cannot be read. Restoring a backup can mend that.",
                sessions
            ));
        }

        let mut page = Page::new(tr("Sessions"), &as_strs(&lines));
        for session in list.sessions.into_iter().rev().take(MAX_LISTED) {
            let label = self.session_label(&session);
            let trials = tr_count!(session.trials.len(), "1 trial", "{count} trials");
            let game = words::game(&session);
            let value = format!("{game}, {trials}, {}", status_label(&session));
            page.row(label, value, move |menu| menu.show_session(&session.id));
        }
        for (id, _) in list.unreadable.into_iter().take(MAX_LISTED) {
            page.row(
                tr_format!("Erase {id}", id),
                tr("cannot be read"),
                move |menu| menu.erase_session(&id),
            );
        }
        Ok(page)
    }

    /// When a session was played, and by whom.
    pub(super) fn session_label(&self, session: &Session) -> String {
        let day = words::day_and_month(session.date());
        let time = session.local_start.strftime("%H:%M");
        format!("{day} {time}  {}", self.owner_label(session))
    }

    fn owner_label(&self, session: &Session) -> String {
        let who = match session.child.parse() {
            Ok(id) if session.child != GUEST => self.child_label(&id),
            _ => tr("Guest").into(),
        };
        if session.simulated {
            tr_format!("{who}, simulated", who)
        } else {
            who
        }
    }

    fn show_session(&mut self, id: &str) -> Result<()> {
        self.show_page(|menu| menu.session_page(id))
    }

    fn session_page<'a>(&self, id: &'a str) -> Result<Page<'a>> {
        let session = self.session_with_name(id)?;
        let date = words::date(session.date());
        let time = session.local_start.strftime("%H:%M");
        let title = tr_format!("Session of {date}, {time}", date, time);
        let summary = self.session_summary(&session);
        let trials = session.trials.len().to_string();
        let note = session.details.note.clone().unwrap_or_default();
        let minutes = session.minutes().round().to_string();

        let mut page = Page::new(&title, &as_strs(&summary));
        page.row(tr("Trials and scores"), trials, |menu| menu.show_trials(id));
        page.row(tr("Replay"), "", |menu| menu.replay(id, 0.0..f64::INFINITY));
        page.row(tr("Move to another child"), "", |menu| {
            menu.move_session(id)
        });
        page.row(tr("Note"), note.clone(), |menu| menu.edit_note(id, note));
        page.row(tr("Minutes"), minutes, |menu| menu.choose_minutes(id));
        page.row(
            tr("Export its report"),
            tr("the studio opens it too"),
            |menu| menu.export_report(id),
        );
        ranges::add_row(&mut page, &Attendance::of(&[&session])[0]);
        scores::add_row(&mut page, id, &session);
        page.row(
            super::write_up::title(&session),
            tr("note, parent's page"),
            move |menu| menu.write_up(&session.child, Some(id)),
        );
        page.row(tr("Erase"), "", |menu| {
            menu.end_if_paused(&menu.data.session(id)?)?;
            menu.erase_session(id)?;
            Err(ClosePage.into())
        });
        Ok(page)
    }

    fn session_summary(&self, session: &Session) -> Vec<String> {
        let tally = Tally::of([session]);
        let unprompted = tally.unprompted;
        let mut lines = vec![tr_format!(
            "{who} played {game} for {minutes} min: {status}. Unprompted first tries: {matched} of {tries}.",
            who = self.owner_label(session),
            game = words::game(session),
            minutes = session.minutes().round(),
            status = status_label(session),
            matched = unprompted.hits,
            tries = unprompted.of
        )];
        if tally.waiting.turns() > 0 {
            lines.push(tr_format!(
                "Waits without going out of turn: {waited} of {turns}.",
                waited = tally.waiting.patient.hits,
                turns = tally.waiting.turns()
            ));
        }
        lines.extend(ranges::summary(&Attendance::of(&[session])[0]));
        if session.start_level() > 1 {
            lines.push(
                tr("The starting level of help was above 1, so no try could be unprompted.").into(),
            );
        }
        if let Some(damage) = session.damage() {
            lines.push(format!("{}.", capital(&tr_message(&damage))));
        }
        lines
    }

    fn move_session(&mut self, id: &str) -> Result<()> {
        let owner = match self.data.session(id)?.child.parse::<ChildId>() {
            Ok(owner) if owner.as_str() != GUEST => Some(owner),
            _ => None,
        };
        let child = match self.pick_child(tr("Whose session was it?"), owner)? {
            Some(child) => child.to_string(),
            None => GUEST.into(),
        };
        self.amend(id, Amendment::Moved { child })
    }

    fn edit_note(&mut self, id: &str, old_note: String) -> Result<()> {
        let note = self.prompter.ask(tr("Note"), &[], Field::Text, old_note)?;
        let details = Details {
            note: Some(note),
            ..Details::default()
        };
        self.amend(id, Amendment::Details(details))
    }

    fn choose_minutes(&mut self, id: &str) -> Result<()> {
        let options = (5..=90)
            .step_by(5)
            .map(|minutes| (tr_format!("{minutes} min", minutes), f64::from(minutes)))
            .collect();
        let minutes = self.prompter.pick(tr("Minutes"), &[], options, |_| false)?;
        let details = Details {
            minutes: Some(minutes),
            ..Details::default()
        };
        self.amend(id, Amendment::Details(details))
    }

    fn erase_session(&mut self, id: &str) -> Result<()> {
        self.prompter.confirm(
            tr("Erase this session for good?"),
            &[tr("It cannot be undone.")],
            tr("Yes, erase"),
        )?;
        let erasure = self.data.erasure_of_session(id, false)?;
        self.data.erase(&erasure, &self.author())?;
        Ok(())
    }

    fn show_trials(&mut self, id: &str) -> Result<()> {
        self.show_page(|menu| menu.trials_page(id))
    }

    fn trials_page<'a>(&self, id: &'a str) -> Result<Page<'a>> {
        let mut page = Page::new(tr("Trials"), &[]);
        for trial in self.session_with_name(id)?.trials {
            let number = trial.logged.number;
            let label = format!("{number}. {}", report::describe_try(&trial));
            let result = report::describe_result(&trial);
            page.row(label, result, move |menu| menu.show_trial(id, number));
        }
        Ok(page)
    }

    fn show_trial(&mut self, id: &str, number: u32) -> Result<()> {
        self.show_page(|menu| menu.trial_page(id, number))
    }

    fn trial_page<'a>(&self, id: &'a str, number: u32) -> Result<Page<'a>> {
        let session = self.session_with_name(id)?;
        let trial = session.trial(number)?;
        let description = report::describe_trial(trial);
        let span_s = span_of(trial);

        let mut page = Page::new(&tr_format!("Trial {number}", number), &[&description]);
        page.row(tr("Watch it"), "", |menu| menu.replay(id, span_s));
        for (label, correction) in corrections(number, trial.helped) {
            page.row(label, "", |menu| {
                menu.amend(id, Amendment::Correction(correction))?;
                Err(ClosePage.into())
            });
        }
        Ok(page)
    }

    fn amend(&mut self, id: &str, amendment: Amendment) -> Result<()> {
        self.end_if_paused(&self.data.session(id)?)?;
        // The session is read again, since ending it has added to its log.
        let session = self.data.session(id)?;
        self.data.amend(&session, amendment, &self.author())?;
        Ok(())
    }

    /// Shows part of a session at its own pace, in silence and without its pauses, until it ends or
    /// a key is pressed.
    pub(super) fn replay(&mut self, id: &str, span_s: Range<f64>) -> Result<()> {
        let session = self.data.session(id)?;
        let replay = self.data.replay(&session)?;
        if session.judge != game::judge_version() {
            let line = tr(
                "This session was played under an earlier version. Its trials end as they \
                 were logged; the running commentary is today's.",
            );
            self.prompter.tell(tr("An earlier judge"), &[line])?;
        }
        self.prompter
            .show_busy(tr("Replay"), tr("Any key stops it."));
        let mut shown_until = None;
        let mut is_stopped = false;
        let watched = replay.watch(|game, dt, _| {
            if is_stopped || !span_s.contains(&game.session_time_s()) || game.is_paused() {
                return;
            }
            let mut view = View::from(game.scene());
            view.scene.badge = Some(commentary(&session, game));
            self.prompter.status().replay = Some((view, replay.package().clone()));
            let deadline = shown_until.unwrap_or_else(Instant::now) + dt;
            shown_until = Some(deadline);
            is_stopped = self.prompter.wait_for_key(deadline);
        });
        self.prompter.status().replay = None;
        Ok(watched?)
    }
}

/// The number of sessions, with its noun.
pub(super) fn session_count(count: usize) -> String {
    tr_count!(count, "1 session", "{count} sessions")
}

/// How a session ended. A reason that a clinic's own script gave stays as it was written.
fn status_label(session: &Session) -> String {
    let label = match session.status() {
        "playing" => tr("playing"),
        "cut short" => tr("cut short"),
        "finished" => tr("finished"),
        "too-hard" => tr("too hard"),
        "no-answer" => tr("no answer"),
        "stopped" => tr("stopped"),
        "left" => tr("left"),
        "out-of-time" => tr("out of time"),
        "spoiled" => tr("spoiled"),
        "therapist" => tr("therapist"),
        "time-limit" => tr("time limit"),
        "profile-changed" => tr("profile changed"),
        "quit" => tr("quit"),
        "restarted" => tr("restarted"),
        "source-ended" => tr("source ended"),
        "source-failed" => tr("source failed"),
        "script-error" => tr("script error"),
        other => return spaced(other),
    };
    label.into()
}

/// The corrections that a therapist can make to trial `number`, each with its label.
fn corrections(number: u32, was_helped: bool) -> [(&'static str, Correction); 5] {
    let unscorable = Correction {
        trial: number,
        outcome: Some(Outcome::Unscorable),
        ..Correction::default()
    };
    let help = Correction {
        trial: number,
        helped: Some(!was_helped),
        ..Correction::default()
    };
    let help_label = if was_helped {
        tr("No adult helped")
    } else {
        tr("An adult helped")
    };
    [
        (tr("It was correct"), Correction::scoring(number, 2)),
        (tr("It was approximate"), Correction::scoring(number, 1)),
        (tr("It was missed"), Correction::scoring(number, 0)),
        (tr("Nobody could tell"), unscorable),
        (help_label, help),
    ]
}
