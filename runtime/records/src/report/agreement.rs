//! How well the judge agreed with the people who scored the same tries blind.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::page::{table, text};
use super::words;
use crate::scoring::{Comparison, Table};
use crate::{Session, Share};

/// All that one scorer scored, set beside the judge.
#[derive(Default)]
struct Check {
    sessions: usize,
    table: Table,
    differing_trials: Vec<String>,
}

/// A row for each scorer whose scores of any of `sessions` were kept.
pub fn section(sessions: &[&Session]) -> Markup {
    let mut checks = BTreeMap::<&str, Check>::new();
    for session in sessions {
        for scores in &session.scores {
            let check = checks.entry(&scores.scorer).or_default();
            check.include(&Comparison::with_judge(session, scores));
        }
    }
    // A trial's number says nothing on a page about several sessions.
    let is_one_session = sessions.len() == 1;
    let last_head = if is_one_session {
        "Trials that differ"
    } else {
        "Sessions scored"
    };
    let rows = checks.iter().map(|(scorer, check)| {
        let agreed = Share {
            hits: check.table.agreed(),
            of: check.table.trials(),
        };
        let last_cell = match &check.differing_trials[..] {
            _ if !is_one_session => check.sessions.to_string(),
            [] => "None".into(),
            numbers => numbers.join(", "),
        };
        vec![
            text(scorer),
            text(words::share(agreed)),
            kappa(&check.table),
            text(last_cell),
        ]
    });
    html! {
        @if !checks.is_empty() {
            section {
                h2 { "Check on the judge" }
                p { "These people scored tries without seeing the judge's verdict. The two agree if both saw a match, or both a miss." }
                (table("agreement", &["Scorer", "Agreed with the judge", "Cohen's kappa", last_head], rows))
            }
        }
    }
}

impl Check {
    fn include(&mut self, comparison: &Comparison) {
        self.sessions += 1;
        self.table.include(comparison.overall);
        let numbers = comparison.differing_trials();
        self.differing_trials
            .extend(numbers.iter().map(u32::to_string));
    }
}

fn kappa(table: &Table) -> Markup {
    html! {
        @if let Some((kappa, band)) = table.kappa().zip(table.kappa_words()) { (format!("{kappa:.2}")) ", " (band) }
        @if let Some(caution) = table.caution() { div.quiet { (caution) } }
    }
}
