//! One goal in a row of the caseload: a small chart, its name, and a few words.

use jiff::civil::Date;
use maud::{Markup, html};

use crate::calendar::{self, day_and_month};
use crate::{Change, Course, Goal, GoalDay, Probe, Standing};

const WIDTH: f64 = 44.0;
const HEIGHT: f64 = 22.0;
/// This much is left round the chart, so that a dot at its edge is whole.
const MARGIN: f64 = 2.0;

pub fn item(goal: &Goal, standing: &Standing, today: Date) -> Markup {
    let course = Course::of(standing);
    let is_a_concern = course <= Course::Unmeasured;
    html! {
        li.concern[is_a_concern] title={ (goal.sentence()) " " (standing.sentence(goal)) } {
            (chart(goal, standing, today))
            div {
                div.clipped { @if standing.review.is_some() { b.review { "!" } " " } (goal.name) }
                div.verdict { (verdict(goal, standing, course, today)) }
            }
        }
    }
}

/// A date, with its year only if it is more than ten months ago.
pub fn short_date(date: Date, today: Date) -> String {
    if (today - date).get_days() > 300 {
        calendar::date(date)
    } else {
        day_and_month(date)
    }
}

fn verdict(goal: &Goal, standing: &Standing, course: Course, today: Date) -> String {
    let format = |value| goal.measure.format(value).replace("repetition", "rep");
    // The unit is given once, after the second number.
    let from_and_to = |first, latest| {
        let first = format(first);
        let (number, _) = first.split_once(' ').unwrap_or((&first, ""));
        format!("{number} → {}", format(latest))
    };
    let Some(latest_day) = standing.days.last() else {
        return "not measured yet".into();
    };
    if let Some(Probe::Lost(on)) = standing.probe {
        return format!("lost on {}", short_date(on, today));
    }
    if let (Course::Mastered, Some(on)) = (course, standing.mastered) {
        if !latest_day.is_met {
            return format!("mastered; last {}", format(latest_day.value));
        }
        return format!("mastered {}", short_date(on, today));
    }
    match (course, standing.change) {
        (Course::Slipping, Change::Fell(it)) => {
            format!("fell: {}", from_and_to(it.first, it.latest))
        }
        (Course::Moving, Change::Rose(it)) => format!("rose: {}", from_and_to(it.first, it.latest)),
        (Course::Unmeasured, _) => format!("no data since {}", short_date(latest_day.date, today)),
        (Course::Stalled, _) => format!("stalled; last {}", format(latest_day.value)),
        (Course::TooEarly, _) => format!("early; last {}", format(latest_day.value)),
        _ => format!("unclear; last {}", format(latest_day.value)),
    }
}

fn chart(goal: &Goal, standing: &Standing, today: Date) -> Markup {
    let days: Vec<&GoalDay> = standing
        .days
        .iter()
        .filter(|it| it.is_comparable())
        .collect();
    let dates = || days.iter().map(|day| day.date).chain([today]);
    let start = dates().min().unwrap_or(today);
    let days_from_start = |date: Date| f64::from((date - start).get_days());
    let span = dates().map(days_from_start).fold(1.0, f64::max);
    let top = days
        .iter()
        .map(|day| day.value)
        .fold(standing.target, f64::max);
    let x = |date| MARGIN + (WIDTH - 2.0 * MARGIN) * days_from_start(date) / span;
    let y = |value: f64| HEIGHT - MARGIN - (HEIGHT - 2.0 * MARGIN) * value.max(0.0) / top;
    let point = |day: &&GoalDay| format!("{:.1},{:.1} ", x(day.date), y(day.value));
    let target_y = format!("{:.1}", y(standing.target));
    html! {
        svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label=(standing.sentence(goal)) {
            line.wanted x1="0" x2=(WIDTH) y1=(target_y) y2=(target_y) {}
            polyline.series points=(days.iter().map(point).collect::<String>()) {}
            @if let Some(last) = days.last() {
                circle.point cx=(format!("{:.1}", x(last.date))) cy=(format!("{:.1}", y(last.value))) r="1.6" {}
            }
        }
    }
}
