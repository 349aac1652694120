//! A session's blind scores: the page that goes to a scorer, and the scores that have come back.

mod comparison;
mod files;

use anyhow::Result;
use records::scoring::can_be_scored;
use records::translation::tr;
use records::{Session, tr_count, tr_format};

use self::comparison::{Raters, figures};
use super::Menu;
use super::page::Page;

impl Menu {
    fn scoring_page<'a>(&self, id: &'a str) -> Result<Page<'a>> {
        let session = self.session_with_name(id)?;
        let mut page = Page::new(tr("Blind scoring"), &[]);
        page.row(tr("Export the page for scoring blind"), "", |menu| {
            let session = menu.data.session(id)?;
            menu.export_papers("scoring", Some(&session.child), |menu| {
                Ok(vec![menu.scoring_paper(&session)?])
            })
        });
        page.explain(tr(
            "A colleague scores each trial without seeing the verdict, and saves a file.",
        ));
        page.row(tr("Read blind scores from a stick"), "", |menu| {
            let root = menu.pick_stick()?;
            menu.show_scores_on(&root, Some(id))
        });
        page.explain(tr(
            "The scores are kept with the session. No verdict changes unless you say so.",
        ));

        let mut pairs = Vec::new();
        for (place, scores) in session.scores.iter().enumerate() {
            pairs.push(Raters::with_judge(scores));
            let earlier = session.scores[..place].iter();
            pairs.extend(earlier.map(|first| Raters::between(first, scores)));
        }
        pairs.sort_by_key(Raters::are_both_people);
        for raters in pairs {
            let table = raters.compare(&session).overall;
            let [first, second] = raters.names();
            let label = tr_format!("{second} and {first}", first, second);
            page.row(label, figures(&table), move |menu| {
                menu.show_comparison(id, &raters)
            });
            page.explain(table.caution().unwrap_or_default());
        }
        Ok(page)
    }
}

/// Whether the page for scoring would have anything to show.
pub fn has_trials_to_score(session: &Session) -> bool {
    session.trials.iter().any(can_be_scored)
}

/// Adds the row that opens the blind scoring of `session`, whose ID is `id`, if it can have any.
pub fn add_row<'a>(page: &mut Page<'a>, id: &'a str, session: &Session) {
    let scorers = match session.scores.len() {
        0 if !has_trials_to_score(session) => return,
        0 => String::new(),
        count => tr_count!(count, "1 scorer", "{count} scorers"),
    };
    page.row(tr("Blind scoring"), scorers, |menu| {
        menu.show_page(|menu| menu.scoring_page(id))
    });
}
