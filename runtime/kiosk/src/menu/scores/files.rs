//! The scorers' files on a stick, each matched to its session.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use records::scoring::ScoresFile;
use records::translation::tr;
use records::{Filter, Session, tr_format};

use super::comparison::Raters;
use super::has_trials_to_score;
use crate::menu::Menu;
use crate::menu::page::{MAX_LISTED, Page};
use crate::stick;

/// A CSV file on the stick.
struct Sheet {
    /// Its path from the top of the stick.
    place: PathBuf,
    file: Result<ScoresFile, records::Error>,
}

/// The most files that are read from one stick.
const MAX_SHEETS: usize = 200;

impl Menu {
    /// Lists the files under `root`. One that names no session is taken to be about the session
    /// called `open`, if there is one.
    pub(in crate::menu) fn show_scores_on(
        &mut self,
        root: &Path,
        open: Option<&str>,
    ) -> Result<()> {
        self.show_stick_in_use(tr("Reading the stick"));
        let paths = stick::scores::sheets_on(root);
        if paths.is_empty() {
            bail!(tr(
                "there is no file that ends in .csv on the stick; copy the file that the page for scoring saved onto it"
            ));
        }
        let mut lines = Vec::new();
        if paths.len() > MAX_SHEETS {
            lines.push(tr(
                "Not every file is listed. Bring the others on another stick.",
            ));
        }
        let read = |path: PathBuf| Sheet {
            file: ScoresFile::read(&path),
            place: path.strip_prefix(root).unwrap_or(&path).into(),
        };
        let mut sheets: Vec<_> = paths.into_iter().take(MAX_SHEETS).map(read).collect();
        let names_open = |file: &ScoresFile| open.is_some() && file.session.as_deref() == open;
        sheets.sort_by_key(|it| (it.file.is_err(), !it.file.as_ref().is_ok_and(names_open)));
        let sessions = &self.data.sessions(&Filter::default())?.sessions;
        lines.push(self.wait_for_release());

        self.prompter.start_at(tr("Scores on the stick"), 0);
        self.show_page(|menu| {
            let mut page = Page::new(tr("Scores on the stick"), &lines);
            for sheet in &sheets {
                menu.add_sheet_row(&mut page, sheet, sessions, open);
            }
            Ok(page)
        })
    }

    fn add_sheet_row<'a>(
        &self,
        page: &mut Page<'a>,
        sheet: &'a Sheet,
        sessions: &'a [Session],
        open: Option<&'a str>,
    ) {
        let place = sheet.place.display().to_string();
        let file = match &sheet.file {
            Ok(file) => file,
            Err(problem) => {
                page.row(&place, tr("cannot be used"), move |_| {
                    bail!(problem.to_string())
                });
                return page.explain(tr("Choose it to see why."));
            }
        };
        let Some(id) = file.session.as_deref().or(open) else {
            page.row(&place, tr("names no session"), move |menu| {
                let session = menu.pick_session_of(file, sessions)?;
                menu.take_scores(sheet, file, session)
            });
            return page.explain(tr("Choose it, and then the session that it scores."));
        };
        let Some(session) = sessions.iter().find(|it| acta::same_text(&it.id, id)) else {
            page.row(&place, tr("cannot be used"), move |_| {
                bail!(tr_format!(
                    "it has the scores of session {id}, which is not on this wall; take it to the wall on which that was played",
                    id
                ))
            });
            return page.explain(tr("Choose it to see why."));
        };
        let label = format!("{}, {}", self.session_label(session), session.game);
        let scorer = file.scorer.clone().unwrap_or_default();
        page.row(label, scorer, move |menu| {
            menu.take_scores(sheet, file, session)
        });
        page.explain(&place);
    }

    /// Asks for one of the sessions that have every trial which `file` scores.
    fn pick_session_of<'a>(
        &mut self,
        file: &ScoresFile,
        sessions: &'a [Session],
    ) -> Result<&'a Session> {
        let fits = |it: &&Session| has_trials_to_score(it) && file.scores_for(it).is_ok();
        let option = |it: &'a Session| (format!("{}, {}", self.session_label(it), it.game), it);
        let fitting = sessions.iter().rev().filter(fits).take(MAX_LISTED);
        let options: Vec<_> = fitting.map(option).collect();
        if options.is_empty() {
            bail!(tr(
                "no session on this wall has the trials that it scores; check their numbers"
            ));
        }
        self.prompter
            .pick(tr("Which session?"), &[], options, |_| false)
    }

    /// Keeps the file's scores with `session`, and compares them with the judge's.
    fn take_scores(&mut self, sheet: &Sheet, file: &ScoresFile, session: &Session) -> Result<()> {
        let mut scores = file.scores_for(session)?;
        // Two scorers who left their names out must not be taken for one.
        if scores.scorer.is_empty() {
            let name = sheet.place.file_stem().unwrap_or_default();
            scores.scorer = self.data.path_without_names(name.as_ref());
        }
        let id = &session.id;
        self.end_if_paused(&self.data.session(id)?)?;
        self.data
            .keep_scores(&self.data.session(id)?, &scores, &self.author())?;
        self.show_comparison(id, &Raters::with_judge(&scores))
    }
}
