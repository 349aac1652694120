//! Where the judge changed among a child's sessions, and what that means for the reader.

use maud::{Markup, html};

use super::words;
use crate::Session;

/// The judge of the first release, whose names begin with this, credited near misses.
const FIRST_JUDGE: &str = "j1-";
const MOST_DAYS_NAMED: usize = 3;

/// Explains the charts' marks, if `sessions` were not all played under one judge.
pub fn notice(sessions: &[&Session]) -> Markup {
    let is_stricter = changes(sessions).any(|[before, after]| {
        before.judge.starts_with(FIRST_JUDGE) && !after.judge.starts_with(FIRST_JUDGE)
    });
    html! {
        @if let Some(days) = days(sessions) {
            p.notice.judge {
                strong { "The judge changed on " (days) "," } " at the solid upright line. "
                "The judge is the part of Playwall that decides whether a try counts, and an update can change it. "
                @if is_stricter {
                    "The newer judge is stricter about near misses, such as a kick in place of standing on one leg. "
                }
                "Each session keeps the verdicts that it was given on the day. "
                "So a step up or down at that line may come from the judge, and not from the child. "
                "Compare sessions that are on the same side of it."
            }
        }
    }
}

/// The same for the case notes, in one sentence.
pub fn sentence(sessions: &[&Session]) -> Option<String> {
    Some(format!(
        "Playwall's judge changed on {}, so earlier and later sessions were not scored alike.",
        days(sessions)?
    ))
}

/// Whether `sessions` were not all played under one judge.
pub fn has_changed(sessions: &[&Session]) -> bool {
    changes(sessions).next().is_some()
}

/// The sessions on either side of each change.
fn changes<'a>(sessions: &'a [&'a Session]) -> impl Iterator<Item = [&'a Session; 2]> {
    let pairs = sessions.windows(2).map(|pair| [pair[0], pair[1]]);
    pairs.filter(|[before, after]| before.judge != after.judge)
}

/// The days on which the child first played under another judge, as a list in words.
fn days(sessions: &[&Session]) -> Option<String> {
    let mut days: Vec<String> = changes(sessions)
        .map(|[_, after]| words::date(after.date()))
        .collect();
    days.dedup();
    if days.is_empty() {
        return None;
    }
    if days.len() > MOST_DAYS_NAMED {
        days.truncate(MOST_DAYS_NAMED);
        days.push("later days".into());
    }
    Some(words::list(&days))
}
