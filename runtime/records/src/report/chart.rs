//! Line and bar charts over a child's sessions, as SVG.

use maud::{Markup, html};

use super::teaching::Mark;
use super::time_axis::{Period, TimeAxis};
use super::words;
use crate::Tally;

/// The frame of one chart.
pub struct Chart<'a> {
    pub axis: &'a TimeAxis<'a>,
    pub title: &'a str,
    pub width: f64,
    pub height: f64,
    /// The value at the top, and what follows each number on the scale.
    pub top: f64,
    pub unit: &'a str,
}

/// One layer of a bar: its class, its name and its value.
pub type Layer<'a> = (&'a str, &'a str, &'a dyn Fn(&Tally) -> f64);

const LEFT: f64 = 42.0;
const RIGHT: f64 = 10.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = 24.0;
const LETTER_WIDTH: f64 = 8.5;

impl Chart<'_> {
    /// A line chart. The line breaks at each change of profile, game or judge, since what lies on
    /// the two sides of a change was not measured alike.
    pub fn line(&self, value: impl Fn(&Tally) -> Option<f64>) -> Markup {
        let mut points = Vec::new();
        for (at, period) in self.axis.periods.iter().enumerate() {
            if let Some(value) = value(&period.tally) {
                points.push((at, value));
            }
        }
        let is_joined = |a: &(usize, f64), b: &(usize, f64)| {
            let between = &self.axis.periods[a.0 + 1..=b.0];
            !between.iter().any(Period::begins_anew)
        };
        let path = |run: &[(usize, f64)]| {
            run.iter()
                .map(|&(at, value)| format!("{},{} ", self.x(at), self.y(value)))
                .collect::<String>()
        };
        let marks = html! {
            @for run in points.chunk_by(is_joined) { polyline.series points=(path(run)) {} }
            @for &(at, value) in &points {
                circle.point cx=(self.x(at)) cy=(self.y(value)) r=((self.step() * 0.4).clamp(1.8, 4.0)) {
                    title { (words::date(self.axis.periods[at].date)) ": " ((value * 10.0).round() / 10.0) (self.unit) }
                }
            }
        };
        self.frame(marks, Markup::default())
    }

    /// Bars of layers, the first at the bottom.
    pub fn bars(&self, layers: &[Layer]) -> Markup {
        let width = (self.step() * 0.78).min(36.0);
        let marks = html! {
            @for (at, period) in self.axis.periods.iter().enumerate() {
                @for (depth, (class, name, value)) in layers.iter().enumerate().filter(|(_, (.., value))| value(&period.tally) > 0.0) {
                    @let below: f64 = layers[..depth].iter().map(|(.., value)| value(&period.tally)).sum();
                    @let value = value(&period.tally);
                    @let x = self.x(at) - width / 2.0;
                    rect class=(class) x=(tenths(x)) y=(self.y(below + value)) width=(tenths(width)) height=(tenths(self.y(below) - self.y(below + value))) {
                        title { (words::date(period.date)) ", " (name) ": " (value.round()) (self.unit) }
                    }
                }
            }
        };
        self.frame(marks, html! { @for (class, name, _) in layers { li { span class={ "key " (class) } {} (name) } } })
    }

    /// Draws the axes and the changes round `marks`. `keys` are the items of the legend.
    fn frame(&self, marks: Markup, keys: Markup) -> Markup {
        let periods = &self.axis.periods;
        let start_of = |at: usize| tenths(self.x(at) - self.step() / 2.0);
        let mut changes = Vec::new();
        for (at, period) in periods.iter().enumerate() {
            changes.extend(period.marks.iter().map(|mark| (start_of(at), mark)));
        }
        let has_new_judge = changes.iter().any(|(_, mark)| mark.is_new_judge);
        let floor = self.y(0.0);
        let periods_per_label = periods.len().div_ceil((self.width / 105.0) as usize).max(1);
        let spans_years = periods
            .first()
            .zip(periods.last())
            .is_some_and(|(first, last)| first.date.year() != last.date.year());
        let pattern = if self.axis.unit == "month" {
            "%b %Y"
        } else if spans_years {
            "%-d %b %y"
        } else {
            "%-d %b"
        };
        html! {
            figure.chart {
                figcaption { (self.title) }
                svg viewBox={ "0 0 " (self.width) " " (self.height) } role="img" aria-label={ (self.title) ", for each " (self.axis.unit) } {
                    @for value in [0.0, self.top / 2.0, self.top] {
                        line.grid x1=(LEFT) x2=(self.width - RIGHT) y1=(self.y(value)) y2=(self.y(value)) {}
                        text x=(LEFT - 6.0) y=(self.y(value) + 4.0) text-anchor="end" { (value) (self.unit) }
                    }
                    @for (at, period) in periods.iter().enumerate().step_by(periods_per_label).filter(|(at, _)| self.x(*at) < self.width - 24.0) {
                        line.grid x1=(self.x(at)) x2=(self.x(at)) y1=(floor) y2=(floor + 5.0) {}
                        text x=(self.x(at)) y=(floor + 18.0) text-anchor="middle" { (period.date.strftime(pattern).to_string()) }
                    }
                    (marks)
                    (numbered_lines(&changes, floor))
                    @for (at, period) in periods.iter().enumerate() {
                        @if let Some(game) = &period.other_game {
                            g.mark { title { "game: " (game) } line.game x1=(start_of(at)) x2=(start_of(at)) y1=(TOP) y2=(floor) {} }
                        }
                    }
                }
                @if has_new_judge || !keys.0.is_empty() {
                    ul.legend { (keys) @if has_new_judge { li { span.key.judge {} "The judge changed" } } }
                }
            }
        }
    }

    /// The width of one period.
    fn step(&self) -> f64 {
        (self.width - LEFT - RIGHT) / self.axis.periods.len().max(1) as f64
    }

    fn x(&self, at: usize) -> f64 {
        tenths(LEFT + self.step() * (at as f64 + 0.5))
    }

    fn y(&self, value: f64) -> f64 {
        tenths(self.height - BOTTOM - (self.height - BOTTOM - TOP) * value / self.top)
    }
}

/// Draws numbered upright lines down to `floor`. Each of `marks` comes with its distance from the
/// left.
pub fn numbered_lines(marks: &[(f64, &Mark)], floor: f64) -> Markup {
    // Marks that are too close for a label each share one, such as "12–14".
    let digits = marks.last().map_or(1, |(_, mark)| mark.number.ilog10() + 1);
    let label_width = f64::from(2 * digits + 1) * LETTER_WIDTH;
    let mut groups = Vec::new();
    let mut rest = marks;
    while let Some(&(first_x, _)) = rest.first() {
        let near = rest
            .iter()
            .take_while(|(x, _)| (x - first_x).abs() < label_width);
        groups.extend(rest.split_off(..near.count()));
    }
    html! { @for group in groups { (group_of_lines(group, floor)) } }
}

fn group_of_lines(group: &[(f64, &Mark)], floor: f64) -> Markup {
    let (left, first) = group[0];
    let (_, last) = group[group.len() - 1];
    html! {
        g.mark {
            title { (first.changes) @if group.len() > 1 { "; and later changes" } }
            @for together in group.chunk_by(|a, b| a.0 == b.0) {
                @let x = together[0].0;
                line.judge[together.iter().any(|(_, mark)| mark.is_new_judge)] x1=(x) x2=(x) y1="14" y2=(floor) {}
            }
            text x=(left) y="11" text-anchor="middle" {
                (first.number) @if group.len() > 1 { "–" (last.number) }
            }
        }
    }
}

/// The top of a scale: an even number, at least 2, that no period's `value` is over.
pub fn top(axis: &TimeAxis, value: impl Fn(&Tally) -> f64) -> f64 {
    let values = axis.periods.iter().map(|period| value(&period.tally));
    let highest = values.fold(2.0, f64::max);
    (highest / 2.0).ceil() * 2.0
}

pub fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
