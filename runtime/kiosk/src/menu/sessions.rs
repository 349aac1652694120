//! Reviewing, replaying, correcting and moving sessions.

use std::ops::Range;
use std::time::Instant;

use anyhow::Result;
use game::Outcome;
use records::report::words::{capital, count, spaced};
use records::{Amendment, Correction, Details, Ending, Filter, GUEST, Session, Tally, report};
use runner::{commentary, span_of};
use stage::View;

use super::Menu;
use super::page::{Done, Page, as_strs};
use crate::prompter::Field;

/// Older ones are reached through their child, or in an export.
const MOST_LISTED: usize = 200;

impl Menu {
    /// MenuChannels `session` if it is the one that is paused behind the menu and the therapist
    /// agrees, so that it can be changed.
    pub(super) fn end_if_paused(&mut self, session: &Session) -> Result<()> {
        if session.ending != Ending::Playing || !self.prompter.status().in_session {
            return Ok(());
        }
        self.prompter.confirm(
            "This session is only paused",
            &["It must end before it can be changed."],
            "End it",
        )?;
        self.has_changed = true;
        self.apply_choice();
        self.data.await_end(&session.id);
        Ok(())
    }

    /// The session as the therapist should read it, with the child's name.
    fn session_with_name(&self, id: &str) -> Result<Session> {
        Ok(self
            .data
            .name_filter()
            .for_reader(self.data.session(id)?, true))
    }

    pub(super) fn sessions(&mut self, child: Option<String>) -> Result<()> {
        self.browse(|menu| {
            let session_list = menu.data.sessions(&Filter {
                child: child.clone(),
                ..Filter::default()
            })?;
            let mut lines = Vec::new();
            if session_list.sessions.is_empty() {
                lines.push("There are none yet.".to_owned());
            }
            if !session_list.unreadable.is_empty() {
                let sessions = count(session_list.unreadable.len(), "session");
                lines.push(format!(
                    "{sessions} cannot be read. Restoring a backup can mend that."
                ));
            }
            let mut page = Page::new("Sessions", &as_strs(&lines));
            for session in session_list.sessions.into_iter().rev().take(MOST_LISTED) {
                let label = format!(
                    "{}  {}",
                    session.local_start.strftime("%-d %b %H:%M"),
                    menu.owner(&session)
                );
                let value = format!(
                    "{}, {}, {}",
                    session.game,
                    count(session.trials.len(), "trial"),
                    spaced(session.status())
                );
                page.row(label, value, move |menu| menu.session(&session.id));
            }
            for (id, _) in session_list.unreadable.into_iter().take(MOST_LISTED) {
                page.row(format!("Erase {id}"), "cannot be read", move |menu| {
                    menu.erase_session(&id)
                });
            }
            Ok(page)
        })
    }

    fn owner(&self, session: &Session) -> String {
        let who = match session.child.parse() {
            Ok(id) if session.child != GUEST => self.label(&id),
            _ => "Guest".into(),
        };
        who + if session.simulated { ", simulated" } else { "" }
    }

    fn session(&mut self, id: &str) -> Result<()> {
        self.browse(|menu| {
            let session = menu.session_with_name(id)?;
            let first = Tally::of([&session]).unprompted;
            let details = session.details.clone();
            let facts = format!(
                "{} played {} for {} min: {}. Unprompted first tries: {} of {}.",
                menu.owner(&session),
                session.game,
                session.minutes().round(),
                spaced(session.status()),
                first.hits,
                first.of
            );
            let mut lines = vec![facts];
            if session.start_level() > 1 {
                lines.push(
                    "The starting level of help was above 1, so no try could be unprompted.".into(),
                );
            }
            lines.extend(
                session
                    .damage()
                    .map(|damage| format!("{}.", capital(&damage))),
            );
            let title = format!(
                "Session of {}",
                session.local_start.strftime("%-d %b %Y, %H:%M")
            );
            let mut page = Page::new(&title, &as_strs(&lines));
            page.row(
                "Trials and scores",
                session.trials.len().to_string(),
                |menu| menu.trials(id),
            )
            .row("Replay", "", |menu| menu.replay(id, 0.0..f64::INFINITY))
            .row("Move to another child", "", |menu| {
                let child = menu.pick_child(
                    "Whose session was it?",
                    menu.data
                        .session(id)?
                        .child
                        .parse()
                        .ok()
                        .filter(|it: &records::ChildId| it.as_str() != GUEST),
                )?;
                menu.amend(
                    id,
                    Amendment::Moved {
                        child: child.map_or(GUEST.into(), |child| child.to_string()),
                    },
                )
            })
            .row("Note", details.note.clone().unwrap_or_default(), |menu| {
                let note = menu.prompter.ask(
                    "Note",
                    &[],
                    Field::Text,
                    details.note.unwrap_or_default(),
                )?;
                menu.amend(
                    id,
                    Amendment::Details(Details {
                        note: Some(note),
                        ..Details::default()
                    }),
                )
            })
            .row("Minutes", session.minutes().round().to_string(), |menu| {
                let options = (1..=18)
                    .map(|fives| (format!("{} min", fives * 5), f64::from(fives * 5)))
                    .collect();
                let minutes = menu.prompter.pick("Minutes", &[], options, |_| false)?;
                menu.amend(
                    id,
                    Amendment::Details(Details {
                        minutes: Some(minutes),
                        ..Details::default()
                    }),
                )
            })
            .row("Export its report", "the studio opens it too", |menu| {
                menu.export_report(id)
            })
            .row("Erase", "", |menu| {
                menu.end_if_paused(&menu.data.session(id)?)?;
                menu.erase_session(id)?;
                Err(Done.into())
            });
            Ok(page)
        })
    }

    fn erase_session(&mut self, id: &str) -> Result<()> {
        self.prompter.confirm(
            "Erase this session for good?",
            &["It cannot be undone."],
            "Yes, erase",
        )?;
        Ok(self
            .data
            .erase(&self.data.erasure_of_session(id, false)?, &self.author())?)
    }

    fn trials(&mut self, id: &str) -> Result<()> {
        self.browse(|menu| {
            let mut page = Page::new("Trials", &[]);
            for trial in menu.session_with_name(id)?.trials {
                let number = trial.logged.number;
                let described = report::describe_trial(&trial);
                let (what, result) = described
                    .rsplit_once(&format!(", try {}: ", trial.logged.level))
                    .unwrap_or(("", &described));
                page.row(
                    format!("{number}. {what}, try {}", trial.logged.level),
                    result,
                    move |menu| menu.trial(id, number),
                );
            }
            Ok(page)
        })
    }

    fn trial(&mut self, id: &str, number: u32) -> Result<()> {
        self.browse(|menu| {
            let trial = menu.session_with_name(id)?.trial(number)?.clone();
            let mut page = Page::new(
                &format!("Trial {number}"),
                &[&report::describe_trial(&trial)],
            );
            let span = span_of(&trial);
            page.row("Watch it", "", |menu| menu.replay(id, span));
            let plain = Correction {
                trial: number,
                ..Correction::default()
            };
            let corrections = [
                ("It was correct", Correction::scoring(number, 2)),
                ("It was approximate", Correction::scoring(number, 1)),
                ("It was missed", Correction::scoring(number, 0)),
                (
                    "Nobody could tell",
                    Correction {
                        outcome: Some(Outcome::Unscorable),
                        ..plain.clone()
                    },
                ),
                (
                    if trial.helped {
                        "No adult helped"
                    } else {
                        "An adult helped"
                    },
                    Correction {
                        helped: Some(!trial.helped),
                        ..plain
                    },
                ),
            ];
            for (label, correction) in corrections {
                page.row(label, "", |menu| {
                    menu.amend(id, Amendment::Correction(correction))
                        .and(Err(Done.into()))
                });
            }
            Ok(page)
        })
    }

    fn amend(&mut self, id: &str, amendment: Amendment) -> Result<()> {
        self.end_if_paused(&self.data.session(id)?)?;
        Ok(self
            .data
            .amend(&self.data.session(id)?, amendment, &self.author())?)
    }

    /// Shows part of a session at its own pace, in silence and without its pauses, until it ends or
    /// a key is pressed.
    fn replay(&mut self, id: &str, span_s: Range<f64>) -> Result<()> {
        let session = self.data.session(id)?;
        let replay = self.data.replay(&session)?;
        if session.judge != game::judge_version() {
            self.prompter.tell("An earlier judge", &["This session was played under an earlier version. Its trials end as they were logged; the running commentary is today's."])?;
        }
        self.prompter.busy("Replay", "Any key stops it.");
        let mut due = None;
        let mut is_stopped = false;
        let watched = replay.watch(|game, dt, _| {
            if !is_stopped && span_s.contains(&game.session_time_s()) && !game.is_paused() {
                let mut view = View::from(game.scene());
                view.scene.badge = Some(commentary(&session, game));
                self.prompter.status().replay = Some((view, replay.package().clone()));
                let next = due.unwrap_or_else(Instant::now) + dt;
                due = Some(next);
                is_stopped = self.prompter.is_interrupted(next);
            }
        });
        self.prompter.status().replay = None;
        Ok(watched?)
    }
}
