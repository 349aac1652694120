//! The parent's page: one printed page in the family's language. It has what was played, what is
//! new, and two things to try at home.

mod games;
mod home;
mod ideas;
mod news;
mod poses;
mod sheet;

use game::Language;

use self::poses::Poses;
use self::sheet::Sheet;
use super::Context;
use crate::translation::in_language;
use crate::{
    ChildId, DataFolder, Error, Filter, Goal, Measure, Session, Standing, tr_count, tr_format,
};

/// A page, and what the therapist should know before handing it over.
pub struct ParentPage {
    pub html: String,
    pub warning: Option<String>,
}

/// What the page is made from.
struct Record<'a> {
    /// All of the child's sessions up to the last that is shown, oldest first.
    history: Vec<&'a Session>,
    /// The sessions that the filter takes. There is at least one.
    shown: Vec<&'a Session>,
    goals: Vec<(&'a Goal, Standing)>,
    poses: Poses<'a>,
}

/// The page for the family of `id`, about the sessions that `filter` takes.
pub fn parent_page(
    data: &DataFolder,
    id: &ChildId,
    filter: &Filter,
    context: &Context,
    language: &Language,
) -> Result<ParentPage, Error> {
    let child = data.child(id)?.unwrap_or_default();
    let found = data.sessions(&Filter {
        child: Some(id.to_string()),
        ..Filter::default()
    })?;
    let has_real = found.sessions.iter().any(|session| !session.simulated);
    let is_simulated = filter.simulated.unwrap_or(!has_real);
    let mut history: Vec<&Session> = found.sessions.iter().collect();
    history.retain(|session| session.simulated == is_simulated);
    let Some(last) = history.iter().rposition(|session| filter.takes(session)) else {
        return Err(Error::Refused(tr_format!(
            "there is no session of {id} to tell their family about; make the page after they have played",
            id
        )));
    };
    history.truncate(last + 1);

    let names = data.name_filter();
    let retell = |text: &str| names.retold_text(text, id.as_str(), context.with_names);
    let standing = |goal| (goal, Goal::standing(goal, &history, context.today));
    let record = Record {
        shown: history
            .iter()
            .copied()
            .filter(|it| filter.takes(it))
            .collect(),
        goals: child.goals.iter().map(standing).collect(),
        poses: Poses::new(data, &history, &child.profile, language, &retell),
        history: history.clone(),
    };
    let (html, lacking) = in_language(&language.menu, || {
        let sheet = Sheet {
            id,
            name: child.profile.name.as_deref().filter(|_| context.with_names),
            language: language.code(),
            sessions: &record.shown,
            games: games::played(data, &record.shown, &retell),
            news: news::news(&record, &retell),
            ideas: ideas::two_ideas(&record),
        };
        sheet.html()
    });

    let mut warnings = Vec::new();
    if let Some(example) = lacking.first().filter(|_| !language.words.is_english()) {
        warnings.push(tr_format!(
            "Part of the page is in English, since {language} lacks rows ({number} in all), such as “{example}”. Add them to its menu.csv and games.csv.",
            language = language.name(),
            number = lacking.len(),
            example
        ));
    }
    if !found.unreadable.is_empty() {
        warnings.push(tr_count!(
            found.unreadable.len(),
            "1 session could not be read, and may be missing from the page.",
            "{count} sessions could not be read, and may be missing from the page."
        ));
    }
    let warning = (!warnings.is_empty()).then(|| warnings.join(" "));
    Ok(ParentPage { html, warning })
}

/// The texts of `content/home.ron`, each of which needs a row in every language's `menu.csv`.
pub fn parent_texts() -> Vec<&'static str> {
    home::Home::builtin().texts()
}

fn is_about_all_copying(goal: &Goal) -> bool {
    goal.measure == Measure::Success && goal.postures.is_empty() && goal.kind.is_none()
}
