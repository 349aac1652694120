//! What a therapist needs after a visit: the progress note, the parent's page, and the page for
//! scoring blind.

use std::cell::Cell;

use anyhow::{Result, bail};
use jiff::ToSpan;
use records::report;
use records::translation::tr;
use records::{Attendance, ChildId, Filter, GUEST, Session, tr_format};

use super::page::{MAX_LISTED, Page};
use super::papers::{Paper, context};
use super::scores::has_trials_to_score;
use super::{Menu, ranges, visits};

/// A page that can be exported for a visit.
#[derive(Clone, Copy)]
enum Kind {
    Note,
    Parent,
    Scoring,
}

/// What the write-up that has this `session` is called. A group's session is never part of a visit.
pub(super) fn title(session: &Session) -> &'static str {
    if session.is_in_group() {
        tr("Write up a session in a group")
    } else {
        tr("Write up a visit")
    }
}

impl Menu {
    /// Adds the row for the visit that was started last, once that is over.
    pub(super) fn add_write_up_row(&self, page: &mut Page) {
        let Some(id) = self.last_visitor.clone() else {
            return;
        };
        if !self.is_visiting(&id) && self.readable_child(&id).is_some() {
            let label = tr_format!("Write up the visit of {who}", who = self.child_label(&id));
            page.row(label, "", move |menu| menu.write_up(id.as_str(), None));
        }
    }

    /// Opens the visit of `child` that has the session called `id`, or else their latest.
    pub(super) fn write_up(&mut self, child: &str, id: Option<&str>) -> Result<()> {
        let filter = Filter {
            child: Some(child.into()),
            ..Filter::default()
        };
        let sessions = self.data.sessions(&filter)?.sessions;
        let visits = Attendance::of(&Vec::from_iter(&sessions));
        // As in a report, a real visit comes before any that was simulated.
        let has_real = sessions.iter().any(|session| !session.simulated);
        let is_meant = |session: &&Session| match id {
            Some(id) => session.id == id,
            None => session.simulated != has_real,
        };
        let Some(visit) = visits.iter().rfind(|it| it.sessions.iter().any(is_meant)) else {
            bail!(tr(
                "this child has not played yet, so there is nothing to write up"
            ));
        };
        self.prompter.start_at(title(visit.first()), 0);
        let shown = Cell::new(visit);
        self.show_page(|menu| {
            let mut page = menu.write_up_page(shown.get());
            if visits.len() > 1 {
                page.row(tr("Another visit"), "", |menu| {
                    shown.set(menu.pick_visit(&visits, shown.get())?);
                    menu.prompter.start_at(title(shown.get().first()), 0);
                    Ok(())
                });
            }
            Ok(page)
        })
    }

    fn pick_visit<'a, 'b>(
        &mut self,
        visits: &'a [Attendance<'b>],
        shown: &Attendance,
    ) -> Result<&'a Attendance<'b>> {
        let latest = visits.iter().rev().take(MAX_LISTED);
        let options = latest
            .map(|visit| (self.visit_label(visit), visit))
            .collect();
        self.prompter.pick(tr("Another visit"), &[], options, |it| {
            it.first().id == shown.first().id
        })
    }

    fn visit_label(&self, visit: &Attendance) -> String {
        let minutes = visits::minutes(visit.minutes().round());
        format!("{}, {minutes}", self.session_label(visit.first()))
    }

    fn write_up_page<'a>(&self, visit: &'a Attendance) -> Page<'a> {
        let summary = tr_format!(
            "{visit}: {games}.",
            visit = self.visit_label(visit),
            games = visit.games().join(", ")
        );
        let mut page = Page::new(title(visit.first()), &[&summary]);
        page.row(tr("Read the progress note"), "", |menu| {
            let note = report::progress_note(&menu.data, visit.first(), &context(false))?;
            menu.prompter.read(tr("Progress note"), &note)
        });
        page.explain(tr(
            "What was done in this visit, and where each goal stands. It is in English.",
        ));

        let mut kinds = vec![Kind::Note];
        if visit.first().child != GUEST {
            kinds.push(Kind::Parent);
        }
        if visit.sessions.iter().any(|it| has_trials_to_score(it)) {
            kinds.push(Kind::Scoring);
        }
        for &kind in &kinds {
            page.row(kind.label(), "", move |menu| {
                menu.export_write_up(visit, &[kind])
            });
            page.explain(kind.meaning());
        }
        if kinds.len() > 1 {
            page.row(tr("Export all of these"), "", move |menu| {
                menu.export_write_up(visit, &kinds)
            });
            page.explain(tr("They go into one zip, with one password."));
        }

        ranges::add_row(&mut page, visit);
        page
    }

    fn export_write_up(&mut self, visit: &Attendance, kinds: &[Kind]) -> Result<()> {
        let first = visit.first();
        let name = match kinds {
            [Kind::Note] => "note",
            [Kind::Parent] => "parent",
            [Kind::Scoring] => "scoring",
            _ => "visit",
        };
        self.export_papers(name, Some(&first.child), |menu| {
            let mut papers = Vec::new();
            for kind in kinds {
                match kind {
                    Kind::Note => papers.push(menu.note_paper(first)?),
                    Kind::Parent => papers.push(menu.parent_paper(first)?),
                    Kind::Scoring => {
                        for session in visit.sessions.iter().filter(|it| has_trials_to_score(it)) {
                            papers.push(menu.scoring_paper(session)?);
                        }
                    }
                }
            }
            Ok(papers)
        })
    }

    fn note_paper(&self, session: &Session) -> Result<Paper> {
        let id = &session.id;
        Ok(Paper {
            file_name: format!("note-{id}.txt"),
            text: report::progress_note(&self.data, session, &context(false))?,
            description: format!("progress note on the visit of session {id}"),
            warning: None,
        })
    }

    /// The parent's page as it stood on the day of `session`.
    fn parent_paper(&mut self, session: &Session) -> Result<Paper> {
        let day = session.date();
        let periods = vec![
            (tr("The day of this visit").into(), Some(day)),
            (tr("The four weeks up to it").into(), Some(day - 4.weeks())),
            (tr("Everything up to it").into(), None),
        ];
        let from = self
            .prompter
            .pick(tr("What is the page about?"), &[], periods, |_| false)?;
        let options = [tr("Without the child's name"), tr("With the child's name")];
        let context = self.ask_about_names(options)?;
        self.show_stick_in_use(tr("Exporting"));
        let id: ChildId = session.child.parse().map_err(anyhow::Error::msg)?;
        let filter = Filter {
            from,
            to: Some(day),
            simulated: Some(session.simulated),
            ..Filter::default()
        };
        let language = runner::languages::of_family(&id, self.memory.language(), &self.data);
        let page = report::parent_page(&self.data, &id, &filter, &context, &language)?;
        let names = if context.with_names {
            " with names"
        } else {
            ""
        };
        Ok(Paper {
            file_name: format!("parent-{id}-{day}.html"),
            text: page.html,
            description: format!("parent's page{names}"),
            warning: page.warning,
        })
    }
}

impl Kind {
    fn label(self) -> &'static str {
        match self {
            Self::Note => tr("Export the progress note"),
            Self::Parent => tr("Export the parent's page"),
            Self::Scoring => tr("Export the page for scoring blind"),
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Note => tr("Plain text, to paste into the clinic's own records."),
            Self::Parent => {
                tr("One page to print, in the family's language, with two things to try at home.")
            }
            Self::Scoring => {
                tr("A colleague scores each trial without seeing the verdict, and saves a file.")
            }
        }
    }
}
