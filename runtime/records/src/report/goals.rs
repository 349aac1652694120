//! Goals, and how far a child has come with each.

use maud::{Markup, html};

use super::Subject;
use super::page::{table, text};
use super::words::{self, count};
use crate::progress::GoalProgress;
use crate::translation::tr;
use crate::{Goal, Session, tr_count, tr_format};

pub fn section(subject: &Subject) -> Markup {
    let row = |(goal, progress): &(Goal, GoalProgress)| {
        let latest = progress
            .shares
            .iter()
            .rev()
            .take(goal.sessions.max(3) as usize)
            .rev();
        let latest: Vec<_> = latest
            .map(|share| format!("{}/{}", share.hits, share.of))
            .collect();
        let class = if progress.mastered.is_some() {
            "chip matched"
        } else {
            "chip missed"
        };
        vec![
            text(&goal.name),
            text(rule(goal)),
            text(latest.join(", ")),
            html! { span class=(class) { (words::capital(&in_words(goal, progress))) } },
        ]
    };
    html! {
        section {
            h2 { "Goals" }
            @if subject.goals.is_empty() {
                p { "No goals have been set." }
            } @else {
                (table("goals", &["Goal", "Rule", "Latest days", "Standing"], subject.goals.iter().map(row)))
            }
        }
    }
}

/// One sentence for the case notes.
pub fn sentence(goal: &Goal, progress: &GoalProgress) -> String {
    format!(
        "Goal \"{}\" ({}): {}.",
        goal.name,
        rule(goal),
        in_words(goal, progress)
    )
}

fn rule(goal: &Goal) -> String {
    let how_long = match goal.sessions {
        1 => "on one day".into(),
        days => format!("on {} of play running", count(days, "day")),
    };
    let mut parts = vec![format!("{}% unprompted {how_long}", goal.percent)];
    let postures = words::spaced(&words::list(&goal.postures));
    if !postures.is_empty() {
        parts.push(postures);
    }
    if let Some(kind) = &goal.kind {
        parts.push(format!("kind: {}", words::spaced(kind)));
    }
    if let Some(game) = &goal.game {
        parts.push(format!("in {game}"));
    }
    if let Some(from) = goal.from {
        parts.push(format!("from {}", words::date(from)));
    }
    parts.join("; ")
}

/// How far the child whose `sessions` these are has come with `goal`.
pub fn status(goal: &Goal, sessions: &[&Session]) -> String {
    in_words(goal, &goal.progress(sessions))
}

fn in_words(goal: &Goal, progress: &GoalProgress) -> String {
    let status = match progress.mastered {
        Some(on) if progress.run == 0 => {
            tr_format!(
                "mastered on {date}, but below the rule on the latest day",
                date = words::date(on)
            )
        }
        Some(on) => tr_format!("mastered on {date}", date = words::date(on)),
        None if progress.shares.is_empty() => tr("no session counts yet").into(),
        None => tr_format!(
            "not yet, {count} of {total} running",
            count = progress.run,
            total = goal.sessions
        ),
    };
    match progress.started_with_help {
        0 => status,
        sessions => {
            let sessions = tr_count!(sessions, "1 session", "{count} sessions");
            tr_format!(
                "{status}; a start level above 1 kept {sessions} from counting",
                status,
                sessions
            )
        }
    }
}
