//! How a scorer agrees with the judge or with another scorer, and what to do where they differ.

use anyhow::Result;
use records::report::{self, words};
use records::scoring::{Comparison, Difference, Table};
use records::translation::{decimal, percentage, tr};
use records::{Scores, Session, tr_count, tr_format};
use runner::span_of;

use crate::menu::Menu;
use crate::menu::page::{ClosePage, Page, as_strs};

/// The two whose scores are compared.
pub struct Raters {
    /// `None` stands for the judge.
    first: Option<Scores>,
    second: Scores,
}

impl Raters {
    pub fn with_judge(scores: &Scores) -> Self {
        Self {
            first: None,
            second: scores.clone(),
        }
    }

    pub fn between(first: &Scores, second: &Scores) -> Self {
        Self {
            first: Some(first.clone()),
            second: second.clone(),
        }
    }

    pub fn are_both_people(&self) -> bool {
        self.first.is_some()
    }

    pub fn names(&self) -> [&str; 2] {
        let first = self.first.as_ref();
        let first = first.map_or(tr("the judge"), |scores| &scores.scorer);
        [first, &self.second.scorer]
    }

    pub fn compare(&self, session: &Session) -> Comparison {
        match &self.first {
            Some(first) => Comparison::between(session, first, &self.second),
            None => Comparison::with_judge(session, &self.second),
        }
    }

    /// The scores of those who are not the judge.
    fn people(&self) -> impl Iterator<Item = &Scores> {
        [&self.second].into_iter().chain(&self.first)
    }

    /// What each of the two said of a trial.
    fn verdicts(&self, difference: &Difference) -> String {
        let [first, second] = self.names();
        tr_format!(
            "{second}: {verdict}; {first}: {other}",
            first,
            second,
            verdict = verdict(difference.second),
            other = verdict(difference.first)
        )
    }
}

impl Menu {
    pub(super) fn show_comparison(&mut self, id: &str, raters: &Raters) -> Result<()> {
        self.prompter.start_at(tr("Agreement"), 0);
        self.show_page(|menu| menu.comparison_page(id, raters))
    }

    fn comparison_page<'a>(&self, id: &'a str, raters: &'a Raters) -> Result<Page<'a>> {
        let session = self.session_with_name(id)?;
        let comparison = raters.compare(&session);
        let summary = summary(raters, &comparison.overall);
        let mut page = Page::new(tr("Agreement"), &as_strs(&summary));
        let breakdown = breakdown(&comparison);
        page.row(tr("By posture, and what is left out"), "", move |menu| {
            menu.prompter.read(tr("Agreement"), &breakdown)
        });
        for difference in &comparison.differences {
            let number = difference.trial;
            let trial = session.trial(number)?;
            let label = format!("{number}. {}", posture_label(&difference.posture));
            let verdicts = raters.verdicts(difference);
            let mark = match trial.score {
                Some(score) if !trial.corrections.is_empty() => {
                    tr_format!("corrected to {verdict}", verdict = verdict(score))
                }
                _ => verdicts.clone(),
            };
            page.row(label, mark, move |menu| {
                menu.prompter
                    .start_at(&tr_format!("Trial {number}", number), 0);
                menu.show_page(|menu| menu.difference_page(id, raters, number, &verdicts))
            });
        }
        for scores in raters.people() {
            let mut trials = comparison.differing_trials();
            trials.retain(|&number| would_change(&session, scores, number));
            if !trials.is_empty() {
                let label = tr_format!("Accept all that {scorer} said", scorer = scores.scorer);
                let count = tr_count!(trials.len(), "1 trial", "{count} trials");
                page.row(label, count, move |menu| {
                    menu.accept_all(id, scores, &trials)
                });
            }
        }
        Ok(page)
    }

    fn difference_page<'a>(
        &self,
        id: &'a str,
        raters: &'a Raters,
        number: u32,
        verdicts: &str,
    ) -> Result<Page<'a>> {
        let session = self.session_with_name(id)?;
        let trial = session.trial(number)?;
        let span_s = span_of(trial);
        let lines = [format!("{verdicts}."), report::describe_trial(trial)];
        let mut page = Page::new(&tr_format!("Trial {number}", number), &as_strs(&lines));
        page.row(tr("Watch it"), "", |menu| menu.replay(id, span_s));
        for scores in raters.people() {
            if let Some(score) = scores.of_trial(number).flatten()
                && would_change(&session, scores, number)
            {
                let label = tr_format!("Accept what {scorer} said", scorer = scores.scorer);
                page.row(label, verdict(score), move |menu| {
                    menu.accept(id, scores, &[number])?;
                    Err(ClosePage.into())
                });
            }
        }
        Ok(page)
    }

    fn accept_all(&mut self, id: &str, scores: &Scores, trials: &[u32]) -> Result<()> {
        let warning = tr_format!(
            "This corrects {trials}. Goals and reports follow the corrections. The agreement stays as it is.",
            trials = tr_count!(trials.len(), "1 trial", "{count} trials")
        );
        self.prompter
            .confirm(tr("Accept them all?"), &[&warning], tr("Yes, correct them"))?;
        self.accept(id, scores, trials)
    }

    fn accept(&mut self, id: &str, scores: &Scores, trials: &[u32]) -> Result<()> {
        let session = self.data.session(id)?;
        self.data
            .apply_scores(&session, scores, trials, &self.author())?;
        Ok(())
    }
}

/// Whether the scorer's score for a trial differs from the one that it has now.
fn would_change(session: &Session, scores: &Scores, number: u32) -> bool {
    let given = scores.of_trial(number).flatten();
    session.trial(number).is_ok_and(|it| it.score != given)
}

fn posture_label(name: &str) -> String {
    words::spaced(words::posture(name))
}

fn verdict(score: u8) -> String {
    match score {
        0 => tr("missed").into(),
        1 => tr("Approximate").to_lowercase(),
        _ => tr("matched").into(),
    }
}

fn summary(raters: &Raters, table: &Table) -> Vec<String> {
    let [first, second] = raters.names();
    let mut lines = Vec::new();
    if let Some(agreement) = agreement(table) {
        lines.push(tr_format!(
            "{second} and {first} agree on {agreement}.",
            first,
            second,
            agreement
        ));
    }
    if let Some((kappa, meaning)) = kappa(table).zip(table.kappa_words()) {
        lines.push(tr_format!("Kappa is {kappa}: {meaning}.", kappa, meaning));
    }
    lines.extend(table.caution().map(String::from));
    lines
}

/// A line for each posture, and one for each cause for which trials are in no figure.
fn breakdown(comparison: &Comparison) -> String {
    let mut lines = Vec::new();
    for (posture, table) in &comparison.by_posture {
        let posture = words::capital(&posture_label(posture));
        let figures = figures(table);
        lines.push(tr_format!("{posture}: {figures}", posture, figures));
    }
    for (cause, &count) in &comparison.left_out {
        let trials = tr_count!(count, "1 trial", "{count} trials");
        let cause = cause.words();
        lines.push(tr_format!("Left out: {trials} ({cause})", trials, cause));
    }
    lines.join("\n")
}

/// As in "18 of 20 (90%), kappa 0.74".
pub fn figures(table: &Table) -> String {
    match (agreement(table), kappa(table)) {
        (Some(agreement), Some(kappa)) => format!("{agreement}, kappa {kappa}"),
        (Some(agreement), None) => tr_format!("{agreement}, no kappa", agreement),
        (None, _) => words::NOTHING.into(),
    }
}

fn agreement(table: &Table) -> Option<String> {
    let percent = (100 * table.agreed()).checked_div(table.trials())?;
    Some(tr_format!(
        "{agreed} of {total} ({percent})",
        agreed = table.agreed(),
        total = table.trials(),
        percent = percentage(percent)
    ))
}

fn kappa(table: &Table) -> Option<String> {
    // Adding 0 takes the sign from a kappa that rounds to -0.
    let rounded = (table.kappa()? * 100.0).round() / 100.0 + 0.0;
    Some(decimal(format!("{rounded:.2}")))
}
