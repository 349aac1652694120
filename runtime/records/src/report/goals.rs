//! Each of a child's goals, with its chart and where it stands.

use maud::{Markup, html};

use super::page::{table, text};
use super::{Subject, goal_chart, teaching, words};
use crate::{Change, Course, Goal, GoalDay, Help, Review, Standing, word};

/// At least this many of the latest days are given in figures.
const FEWEST_DAYS_LISTED: u32 = 3;
/// With more goals than this, a table sums them up, and notes give only their figures.
pub const MOST_GOALS_IN_FULL: usize = 3;
const LEVEL_NAMES: [&str; 5] = ["Much less", "Less", "As expected", "More", "Much more"];

pub fn section(subject: &Subject) -> Markup {
    html! {
        section.long.goals {
            h2 { "Goals" }
            @if subject.goals.is_empty() { p { "No goals have been set." } }
            @if subject.goals.len() > MOST_GOALS_IN_FULL {
                (table("goals", &["Goal", "Baseline", "Latest day", "Target", "By", "Standing"], subject.goals.iter().map(row)))
            }
            @for (goal, standing) in &subject.goals { (card(goal, standing, &subject.marks)) }
        }
    }
}

fn row((goal, standing): &(Goal, Standing)) -> Vec<Markup> {
    let value = |value: Option<f64>| {
        text(value.map_or(words::NOTHING.into(), |it| goal.measure.format(it)))
    };
    let latest = standing.days.last();
    vec![
        text(&goal.name),
        value(standing.baseline),
        html! {
            (value(latest.map(|day| day.value)))
            @if let Some(day) = latest { span.quiet { " on " (words::day_and_month(day.date)) } }
        },
        value(Some(standing.target)),
        text(goal.by.map_or(words::NOTHING.into(), words::date)),
        state(goal, standing),
    ]
}

fn card(goal: &Goal, standing: &Standing, marks: &[teaching::Mark]) -> Markup {
    html! {
        article.goal {
            div.heading { h3 { (goal.name) } (state(goal, standing)) }
            p.rule { (goal.sentence()) }
            (goal_chart::chart(goal, standing, marks))
            @if let Some(levels) = standing.levels { (scale(goal, levels, standing.attainment)) }
            p.standing { (standing.sentence(goal)) }
            p.days { (details(goal, standing, marks)) }
        }
    }
}

/// The figures behind a goal's standing.
fn details(goal: &Goal, standing: &Standing, marks: &[teaching::Mark]) -> String {
    let mut sentences = Vec::from_iter(counted_from(goal));
    let listed = goal.sessions.max(FEWEST_DAYS_LISTED) as usize;
    let latest = &standing.days[standing.days.len().saturating_sub(listed)..];
    let in_figures = |day: &GoalDay| {
        let value = goal_chart::value_in_words(goal, day);
        format!("{value} on {}", words::day_and_month(day.date))
    };
    if !latest.is_empty() {
        let latest: Vec<String> = latest.iter().map(in_figures).collect();
        sentences.push(format!("Latest: {}.", latest.join(", ")));
    }
    if let Some(comparison) = standing.change.comparison() {
        let days = comparison.days;
        let first = goal.measure.format(comparison.first);
        let latest = goal.measure.format(comparison.latest);
        sentences.push(format!(
            "The first {days} days had a mean of {first}, and the latest {days} of {latest}."
        ));
    }
    if needs_caution(standing, marks) {
        sentences.push(
            "Teaching or scoring changed in between, which can itself move this figure.".into(),
        );
    }
    sentences.join(" ")
}

fn counted_from(goal: &Goal) -> Option<String> {
    Some(format!("Counted from {}.", words::date(goal.from?)))
}

/// Whether a rise or a fall spans a change of teaching or of the judge. Giving help
/// sooner, for instance, leaves a child fewer tries in which to succeed without it.
fn needs_caution(standing: &Standing, marks: &[teaching::Mark]) -> bool {
    let Some((first, last)) = standing.days.first().zip(standing.days.last()) else {
        return false;
    };
    let is_spanned = |mark: &teaching::Mark| first.date < mark.date && mark.date <= last.date;
    let has_changed = matches!(standing.change, Change::Rose(_) | Change::Fell(_));
    has_changed && marks.iter().any(is_spanned)
}

/// The chip beside a goal's name, which agrees with the caseload.
fn state(goal: &Goal, standing: &Standing) -> Markup {
    let (class, name) = course(goal, standing);
    html! { span class={ "chip " (class) } { (name) } }
}

/// The style and the name of a goal's course.
fn course(goal: &Goal, standing: &Standing) -> (&'static str, &'static str) {
    match Course::of(standing) {
        _ if standing.days.is_empty() && standing.why_unmeasured(goal).is_some() => {
            ("missed", "Not measured")
        }
        _ if standing.days.is_empty() => ("apart", "Not begun"),
        Course::Slipping => ("missed", "Slipping"),
        Course::Stalled => ("missed", "Stalled"),
        Course::Unmeasured => ("missed", "Not measured lately"),
        Course::Steady => ("open", "No clear change"),
        Course::TooEarly => ("open", "Too early to tell"),
        Course::Moving => ("open", "Moving"),
        Course::Mastered => ("matched", "Mastered"),
    }
}

/// The five levels of goal attainment scaling, with the child's own picked out.
fn scale(goal: &Goal, levels: [f64; 5], attainment: Option<i8>) -> Markup {
    html! {
        ul.scale {
            li.name { "Attainment so far" }
            @for ((level, value), name) in (-2..).zip(levels).zip(LEVEL_NAMES) {
                li aria-current=[(attainment == Some(level)).then_some("true")] {
                    strong { (Standing::level_name(level)) } " " (name) ": " (goal.measure.format(value))
                }
            }
        }
    }
}

/// What the case notes say of the goals: a line for each, and one warning for them all.
pub fn for_case_notes(subject: &Subject) -> Vec<String> {
    let mut lines = Vec::new();
    for (goal, standing) in &subject.goals {
        let mut sentences = vec![format!("Goal \"{}\":", goal.name)];
        if subject.goals.len() > MOST_GOALS_IN_FULL {
            sentences.push(in_brief(goal, standing));
            let latest = standing
                .days
                .last()
                .map(|day| goal.measure.format(day.value));
            sentences.extend(latest.map(|value| format!("Latest {value}.")));
        } else {
            sentences.push(goal.sentence());
            sentences.extend(counted_from(goal));
            sentences.push(standing.sentence(goal));
        }
        lines.push(sentences.join(" "));
    }
    let mut standings = subject.goals.iter().map(|(_, standing)| standing);
    if standings.any(|standing| needs_caution(standing, &subject.marks)) {
        lines.push("Teaching or scoring changed in this time, which can itself make a figure rise or fall.".into());
    }
    lines
}

/// A goal's course and figures, as in "Stalled. Target 7 s by 12 Feb 2027, met 0 of 3 days;
/// baseline 4.2 s."
pub fn in_brief(goal: &Goal, standing: &Standing) -> String {
    let figure = |value| goal.measure.format(value);
    let mut course = match standing.mastered {
        Some(_) => words::capital(&standing.summary(goal)),
        None => course(goal, standing).1.into(),
    };
    match standing.change {
        Change::Rose(it) => {
            course += &format!("; rose from {} to {}", figure(it.first), figure(it.latest))
        }
        Change::Fell(it) => {
            course += &format!("; fell from {} to {}", figure(it.first), figure(it.latest))
        }
        Change::Steady(_) | Change::TooEarly => {}
    }
    let mut target = format!("Target {}", figure(standing.target));
    target.extend(goal.side.map(|side| format!(" on the {}", word(side))));
    if goal.help != Help::None && !goal.measure.is_of_the_body() {
        target += &format!(" with {}", goal.help.label());
    }
    if standing.is_open() {
        target.extend(goal.by.map(|by| format!(" by {}", words::date(by))));
        target += &format!(", met {} of {} days", standing.run, goal.sessions);
    }
    let mut parts = vec![target];
    parts.extend(
        standing
            .baseline
            .map(|it| format!("baseline {}", figure(it))),
    );
    parts.extend(
        standing
            .attainment
            .map(|it| format!("attainment {}", Standing::level_name(it))),
    );
    if let Some((revision, _)) = goal.changes().last() {
        parts.push(format!("revised on {}", words::date(revision.on)));
    }
    if standing.was_met_at_baseline() {
        parts.push("already met at the baseline".into());
    }
    if let Some(Review::DateNear(_) | Review::DatePassed(_)) = standing.review {
        parts.push("review due".into());
    }
    parts.extend(standing.why_unmeasured(goal));
    format!("{course}. {}.", parts.join("; "))
}
