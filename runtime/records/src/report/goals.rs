//! Each of a child's goals, with its chart and where it stands.

use maud::{Markup, html};

use super::{Subject, goal_chart, teaching, words};
use crate::{Goal, GoalDay, Probe, Standing};

/// At least this many of the latest days are given in figures.
const FEWEST_DAYS_LISTED: u32 = 3;
const LEVEL_NAMES: [&str; 5] = ["Much less", "Less", "As expected", "More", "Much more"];

pub fn section(subject: &Subject) -> Markup {
    html! {
        section.long.goals {
            h2 { "Goals" }
            @if subject.goals.is_empty() { p { "No goals have been set." } }
            @for (goal, standing) in &subject.goals { (card(goal, standing, &subject.marks)) }
        }
    }
}

fn card(goal: &Goal, standing: &Standing, marks: &[teaching::Mark]) -> Markup {
    let (class, state) = state(standing);
    let listed = goal.sessions.max(FEWEST_DAYS_LISTED) as usize;
    let latest = &standing.days[standing.days.len().saturating_sub(listed)..];
    let in_figures = |day: &GoalDay| {
        let value = goal_chart::value_in_words(goal, day);
        format!("{value} on {}", words::day_and_month(day.date))
    };
    let latest: Vec<String> = latest.iter().map(in_figures).collect();
    html! {
        article.goal {
            div.heading { h3 { (goal.name) } span class={ "chip " (class) } { (state) } }
            p.rule { (rule(goal)) }
            (goal_chart::chart(goal, standing, marks))
            @if let Some(levels) = standing.levels { (scale(goal, levels, standing.attainment)) }
            p.standing { (standing.sentence(goal)) }
            @if !latest.is_empty() {
                p.days {
                    "Latest: " (latest.join(", ")) "."
                    @if let Some(comparison) = standing.change.comparison() {
                        " The first " (comparison.days) " days had a mean of " (goal.measure.format(comparison.first))
                        ", and the latest " (comparison.days) " of " (goal.measure.format(comparison.latest)) "."
                    }
                }
            }
        }
    }
}

/// The class and the words of the chip beside a goal's name.
fn state(standing: &Standing) -> (&'static str, &'static str) {
    match standing.probe {
        Some(Probe::Lost(_)) => ("missed", "Lost at the probe"),
        _ if standing.mastered.is_some() => ("matched", "Mastered"),
        _ if standing.is_stalled => ("missed", "Stalled"),
        _ if standing.days.is_empty() => ("apart", "Not begun"),
        _ => ("open", "Under way"),
    }
}

fn rule(goal: &Goal) -> String {
    match goal.from {
        Some(from) => format!("{} Counted from {}.", goal.sentence(), words::date(from)),
        None => goal.sentence(),
    }
}

/// The five levels of goal attainment scaling, with the child's own picked out.
fn scale(goal: &Goal, levels: [f64; 5], attainment: Option<i8>) -> Markup {
    html! {
        ol.scale aria-label="Goal attainment scale" {
            @for ((level, value), name) in (-2..).zip(levels).zip(LEVEL_NAMES) {
                li aria-current=[(attainment == Some(level)).then_some("true")] {
                    strong { (Standing::level_name(level)) } " " (name) ": " (goal.measure.format(value))
                }
            }
        }
    }
}

/// What the case notes say of a goal.
pub fn sentences(goal: &Goal, standing: &Standing) -> String {
    format!(
        "Goal \"{}\": {} {}",
        goal.name,
        rule(goal),
        standing.sentence(goal)
    )
}
