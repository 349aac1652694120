//! A goal's chart, with true dates along its foot. Shapes and dashes carry all of its meaning, so
//! that it can be copied in black and white.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};

use super::chart::{numbered_lines, tenths};
use super::teaching::Mark;
use super::words;
use crate::{Apart, Goal, GoalDay, Standing};

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 190.0;
/// The edges of the plot. The names of the target and the baseline stand to the right of it.
const LEFT: f64 = 48.0;
const RIGHT: f64 = 712.0;
const CEILING: f64 = 26.0;
const FLOOR: f64 = 166.0;
/// The first and the last day stand this far inside the plot.
const INSET: f64 = 14.0;
/// The height of a line's name and value.
const LABEL_HEIGHT: f64 = 28.0;
const MOST_DATE_LABELS: i32 = 8;
/// With more marks than this, only the list after the goals says what each is.
const MOST_MARKS_IN_LEGEND: usize = 4;
const FEWEST_DAYS_SPANNED: i32 = 6;

struct GoalChart<'a> {
    goal: &'a Goal,
    standing: &'a Standing,
    /// The changes of teaching between the first day and the last.
    marks: Vec<&'a Mark>,
    start: Date,
    end: Date,
    top: f64,
    /// The difference in value between two lines of the grid.
    step: f64,
}

/// How a day is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Symbol {
    Met,
    NotMet,
    MetFlat,
    NotMetFlat,
    Leaned,
    LeanedFlat,
}

/// The chart, or nothing if the goal has neither a day nor an aim line yet.
pub fn chart(goal: &Goal, standing: &Standing, marks: &[Mark]) -> Markup {
    match GoalChart::new(goal, standing, marks) {
        Some(chart) => chart.draw(),
        None => Markup::default(),
    }
}

/// A day's value, with the counts behind it if it is a share.
pub fn value_in_words(goal: &Goal, day: &GoalDay) -> String {
    match day.share {
        Some(share) => words::share(share),
        None => goal.measure.format(day.value),
    }
}

impl<'a> GoalChart<'a> {
    fn new(goal: &'a Goal, standing: &'a Standing, marks: &'a [Mark]) -> Option<Self> {
        let days = standing.days.iter().map(|day| (day.date, day.value));
        let points = days.chain(standing.aim_line.into_iter().flatten());
        let revised = goal.changes().map(|(revision, _)| revision.on);
        let dates = points.clone().map(|(date, _)| date).chain(revised);
        let start = dates.clone().min()?;
        let end = dates
            .max()?
            .max(start.saturating_add(FEWEST_DAYS_SPANNED.days()));
        let values = points.map(|(_, value)| value).chain(standing.baseline);
        let earlier_targets = earlier_targets(goal).map(|(_, target)| target);
        let values = values.chain(earlier_targets);
        let highest = values.fold(standing.target, f64::max);
        let (top, step) = match goal.measure.chart_top() {
            Some(top) => (top, top / 4.0),
            None => round_scale(highest),
        };
        let is_in_view = |mark: &&Mark| start < mark.date && mark.date <= end;
        Some(Self {
            goal,
            standing,
            marks: marks.iter().filter(is_in_view).collect(),
            start,
            end,
            top,
            step,
        })
    }

    fn draw(&self) -> Markup {
        let marks = self.marks.iter();
        let marks: Vec<_> = marks
            .map(|mark| (self.x_before(mark.date), *mark))
            .collect();
        html! {
            figure.aim {
                svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label={ (self.goal.measure.label()) " on each day, against the target" } {
                    (self.axes())
                    (self.rules())
                    (self.revisions())
                    (numbered_lines(&marks, FLOOR))
                    (self.days())
                }
                (self.legend())
            }
        }
    }

    fn axes(&self) -> Markup {
        let steps = 0..=(self.top / self.step).round() as u32;
        let mut year = None;
        html! {
            @for value in steps.map(|count| f64::from(count) * self.step) {
                line.grid x1=(LEFT) x2=(RIGHT) y1=(self.y(value)) y2=(self.y(value)) {}
                text x=(LEFT - 6.0) y=(self.y(value) + 4.0) text-anchor="end" { (value) (self.goal.measure.unit()) }
            }
            path.axis d={ "M" (LEFT) " " (CEILING) "V" (FLOOR) "H" (RIGHT) } {}
            @for date in self.labelled_dates() {
                path.axis d={ "M" (self.x(date)) " " (FLOOR) "v5" } {}
                text x=(self.x(date)) y=(FLOOR + 18.0) text-anchor="middle" {
                    @if year.replace(date.year()) == Some(date.year()) { (words::day_and_month(date)) } @else { (words::date(date)) }
                }
            }
        }
    }

    /// Evenly spaced dates: days or weeks from the start, or the first of every few months.
    fn labelled_dates(&self) -> Vec<Date> {
        let days = days_between(self.start, self.end);
        let is_roomy = |step: &i32| days / step <= MOST_DATE_LABELS;
        let dates = match [1, 2, 7, 14].into_iter().find(is_roomy) {
            Some(step) => self.start.series(step.days()),
            None => {
                let months = days / 30 / MOST_DATE_LABELS + 1;
                self.start.first_of_month().series(months.months())
            }
        };
        dates
            .skip_while(|date| *date < self.start)
            .take_while(|date| *date <= self.end)
            .collect()
    }

    /// The target, the baseline and the aim line.
    fn rules(&self) -> Markup {
        let target_y = self.y(self.standing.target);
        // The two names are moved apart if their lines are close.
        let mut target_label_y = target_y;
        let mut baseline = Markup::default();
        if let Some(value) = self.standing.baseline {
            let gap = self.y(value) - target_y;
            let shift = (LABEL_HEIGHT - gap.abs()).max(0.0).copysign(gap) / 2.0;
            target_label_y -= shift;
            baseline = self.rule("Baseline", value, LEFT, self.y(value) + shift);
        }
        let latest_revision = self.goal.changes().last();
        let target_from = latest_revision.map_or(LEFT, |(it, _)| self.x_before(it.on));
        html! {
            g.baseline { (baseline) }
            g.aimed { (self.rule("Target", self.standing.target, target_from, target_label_y)) }
            @if let Some([(start, from), (end, to)]) = self.standing.aim_line {
                line.aim-line x1=(self.x(start)) y1=(self.y(from)) x2=(self.x(end)) y2=(self.y(to)) {}
                path.flag d={ "M" (self.x(end)) " " (self.y(to)) "v-17l11 4.5l-11 4.5" } {
                    title { "To be reached by " (words::date(end)) }
                }
            }
        }
    }

    /// An upright line at each revision, and each earlier target for as long as it held.
    fn revisions(&self) -> Markup {
        let ends: Vec<f64> = self
            .goal
            .changes()
            .map(|(it, _)| self.x_before(it.on))
            .collect();
        html! {
            @for (on, target) in earlier_targets(self.goal) {
                @let end = self.x_before(on);
                @let start = ends.iter().copied().rfind(|x| *x < end).unwrap_or(LEFT);
                g.aimed { line x1=(start) x2=(end) y1=(self.y(target)) y2=(self.y(target)) {} }
            }
            @for x in &ends { g transform={ "translate(" (x) ",0)" } { (revised(CEILING - 8.0, FLOOR)) } }
        }
    }

    fn rule(&self, name: &str, value: f64, from_x: f64, label_y: f64) -> Markup {
        html! {
            line x1=(from_x) x2=(RIGHT) y1=(self.y(value)) y2=(self.y(value)) {}
            text.name x=(RIGHT + 6.0) y=(tenths(label_y - 2.0)) { (name) }
            text x=(RIGHT + 6.0) y=(tenths(label_y + 11.0)) { (self.goal.measure.format(value)) }
        }
    }

    /// Each day's symbol, and a line through those that can be compared. The line breaks wherever
    /// teaching changed.
    fn days(&self) -> Markup {
        let days = &self.standing.days;
        let radius = tenths(((RIGHT - LEFT) / days.len().max(1) as f64 / 2.5).clamp(1.5, 4.5));
        let comparable: Vec<&GoalDay> = days.iter().filter(|day| day.is_comparable()).collect();
        let is_joined = |a: &&GoalDay, b: &&GoalDay| {
            let is_between = |mark: &&Mark| a.date < mark.date && mark.date <= b.date;
            !self.marks.iter().any(is_between)
        };
        let place = |day: &GoalDay| format!("{},{} ", self.x(day.date), self.y(day.value));
        html! {
            @for run in comparable.chunk_by(is_joined) {
                polyline.series points=(run.iter().copied().map(place).collect::<String>()) {}
            }
            @for day in days {
                g transform={ "translate(" (place(day).trim_end()) ")" } {
                    title { (words::date(day.date)) ": " (value_in_words(self.goal, day)) }
                    @if day.is_probe { (probe()) }
                    @if self.standing.mastered == Some(day.date) { g transform="translate(0,-14)" { (star()) } }
                    (Symbol::of(day).drawn(radius))
                }
            }
        }
    }

    /// The meaning of each thing that this chart has.
    fn legend(&self) -> Markup {
        let days = &self.standing.days;
        let symbols: BTreeSet<Symbol> = days.iter().map(Symbol::of).collect();
        let key = |picture: Markup, name: &str| {
            html! { li { svg.sample viewBox="-12 -10 24 20" aria-hidden="true" { (picture) } (name) } }
        };
        html! {
            ul.legend {
                @for symbol in symbols { (key(symbol.drawn(4.5), symbol.name())) }
                @if self.standing.mastered.is_some() { (key(star(), "Mastered")) }
                @if days.iter().any(|day| day.is_probe) { (key(probe(), "Probe")) }
                @if let Some([_, (by, _)]) = self.standing.aim_line {
                    (key(html! { line.aim-line x1="-11" y1="4" x2="11" y2="-4" {} }, &format!("Aim line, to {}", words::date(by))))
                }
                @for (revision, _) in self.goal.changes() {
                    (key(revised(-8.0, 9.0), &format!("Revised on {}. It was: {}", words::date(revision.on), revision.before.sentence())))
                }
                @if days.iter().any(|day| day.apart == Some(Apart::OtherRule)) {
                    li { "Days on which other tries counted are not joined or compared." }
                }
                @if self.marks.len() > MOST_MARKS_IN_LEGEND {
                    li { strong.number { "1, 2…" } " Teaching changed, as listed after the goals" }
                } @else {
                    @for mark in &self.marks { li { strong.number { (mark.number) } " " (words::capital(&mark.changes)) } }
                }
                @if days.iter().any(|day| day.apart == Some(Apart::OtherCamera)) {
                    li { "Days with the other kind of camera are not joined or compared." }
                }
            }
        }
    }

    fn day_width(&self) -> f64 {
        (RIGHT - LEFT - 2.0 * INSET) / f64::from(days_between(self.start, self.end).max(1))
    }

    fn x(&self, date: Date) -> f64 {
        tenths(LEFT + INSET + self.day_width() * f64::from(days_between(self.start, date)))
    }

    /// A change came before the day's play, so its line stands just before that day.
    fn x_before(&self, date: Date) -> f64 {
        tenths(self.x(date) - (self.day_width() / 2.0).clamp(3.0, INSET))
    }

    fn y(&self, value: f64) -> f64 {
        tenths(FLOOR - (FLOOR - CEILING) * (value / self.top).clamp(0.0, 1.0))
    }
}

impl Symbol {
    fn of(day: &GoalDay) -> Self {
        let has_leaned = day.apart == Some(Apart::Leaned);
        match (day.is_met, day.is_flat) {
            (_, false) if has_leaned => Self::Leaned,
            (_, true) if has_leaned => Self::LeanedFlat,
            (true, false) => Self::Met,
            (false, false) => Self::NotMet,
            (true, true) => Self::MetFlat,
            (false, true) => Self::NotMetFlat,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Met => "Met the target",
            Self::NotMet => "Below the target",
            Self::MetFlat => "Met the target (flat camera)",
            Self::NotMetFlat => "Below the target (flat camera)",
            Self::Leaned => "Leaned too far to count",
            Self::LeanedFlat => "Leaned too far (flat camera)",
        }
    }

    fn drawn(self, radius: f64) -> Markup {
        let is_met = matches!(self, Self::Met | Self::MetFlat);
        let width = 2.0 * radius;
        html! {
            @match self {
                Self::Met | Self::NotMet => { circle.day.met[is_met] r=(radius) {} }
                Self::MetFlat | Self::NotMetFlat => { rect.day.met[is_met] x=(-radius) y=(-radius) width=(width) height=(width) {} }
                Self::Leaned => { path.day d=(format!("M-{radius} -{radius}l{width} {width}m0 -{width}l-{width} {width}")) {} }
                Self::LeanedFlat => { (Self::NotMetFlat.drawn(radius)) (Self::Leaned.drawn(radius)) }
            }
        }
    }
}

/// Each earlier target of the goal's present measure, with the day on which it was revised.
fn earlier_targets(goal: &Goal) -> impl Iterator<Item = (Date, f64)> {
    let revisions = goal.changes().map(|(revision, _)| revision);
    let alike = revisions.filter(|it| it.before.measure == goal.measure);
    alike.map(|it| (it.on, it.before.target()))
}

/// An upright line with a triangle at its head.
fn revised(top: f64, bottom: f64) -> Markup {
    html! { path.flag d={ "M0 " (bottom) "V" (top + 7.0) "l-4.5-7h9l-4.5 7" } {} }
}

fn probe() -> Markup {
    html! { path.probe d="M0-9.5L9.5 0L0 9.5L-9.5 0Z" {} }
}

fn star() -> Markup {
    html! { path.flag d="M0-7L1.8-2.4L6.7-2.2L2.9 .9L4.1 5.7L0 3L-4.1 5.7L-2.9 .9L-6.7-2.2L-1.8-2.4Z" {} }
}

/// The top of a scale that has room above `highest`, and the round step of its grid.
fn round_scale(highest: f64) -> (f64, f64) {
    const MOST_STEPS: f64 = 5.0;
    let mut steps = [1.0, 2.0, 5.0, 10.0, 20.0].into_iter();
    let step = steps.find(|step| highest / step < MOST_STEPS);
    let step = step.unwrap_or((highest / 40.0).ceil() * 10.0);
    (((highest / step).floor() + 1.0) * step, step)
}

fn days_between(first: Date, last: Date) -> i32 {
    (last - first).get_days()
}
