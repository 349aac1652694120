//! The map of reach: a child who faces the reader, with how far each arm went, and the same child
//! from the side.

use body::Side;
use glam::{Vec2, vec2};
use maud::{Markup, html};
use measures::{Direction, Reach};

use super::words;
use crate::{Change, Movement, Series, word};

/// The point between the shoulders, in the view from the front.
const NECK: Vec2 = vec2(300.0, 215.0);
const HALF_SHOULDERS: f32 = 27.0;
/// The length at which the greatest reach is drawn in the view from the front.
const LONGEST_IN_FRONT: f32 = 160.0;
/// The views from the side are drawn this much smaller.
const SIDE_SCALE: f32 = 0.6;
/// The scale is never larger than if an arm had reached this far, so that a short reach looks short.
const LEAST_TOP_CM: f64 = 40.0;
/// The directions that bound an arm's envelope, each with its angle above the horizontal.
const FAN: [(Direction, f32); 3] = [
    (Direction::Out, 0.0),
    (Direction::UpOut, 45.0),
    (Direction::Up, 90.0),
];

struct Map<'a> {
    movement: &'a Movement,
    /// The reach that is drawn longest.
    top_cm: f64,
}

/// The map, or nothing if no reach was measured.
pub fn map(movement: &Movement) -> Markup {
    let reaches = &movement.reaches;
    let values = reaches
        .values()
        .flat_map(|series| [series.first, Some(series.latest)]);
    let map = Map {
        movement,
        top_cm: values.flatten().fold(LEAST_TOP_CM, f64::max),
    };
    let has_first = reaches.values().any(|series| series.first.is_some());
    html! {
        @if !reaches.is_empty() {
            figure.map {
                div {
                    (map.front())
                    @if has_first {
                        ul.legend { li { span.key.first {} "First" } li { span.key.latest {} "Latest" } li { "▲ ▼ mark the only clear changes" } }
                    }
                }
                div { @for side in Side::BOTH { (map.side_view(side)) } }
            }
        }
    }
}

impl Map<'_> {
    fn front(&self) -> Markup {
        html! {
            svg viewBox="0 0 600 385" role="img" aria-label="The reach of each arm, with the child facing you. The table gives the figures." {
                @for side in Side::BOTH { (self.envelope(side)) }
                @for side in Side::BOTH { (self.arm(side)) }
                g transform={ "translate(" (point(NECK)) ")" } {
                    @if self.movement.is_seated {
                        path.chair d="M-40 138V14H40V138M-40 102H40" {}
                        path.trousers d="M-14 85V126M14 85V126" {}
                        path.shoes d="M-14 134h-10M14 134h10" {}
                    } @else {
                        path.trousers d="M-14 85V148M14 85V148" {}
                        path.shoes d="M-14 156h-10M14 156h10" {}
                    }
                    rect.shirt x="-31" y="-9" width="62" height="100" rx="16" {}
                    circle.skin cy="-35" r="25" {}
                    path.hair d="M-25-35a25 25 0 0 1 50 0q-8-13-20-14q-12 11-30 14" {}
                    path.face d="M-9-33v1M9-33v1M-8-23q8 7 16 0" {}
                }
                @for side in Side::BOTH {
                    (self.across(side))
                    text.side x=(NECK.x + outward(side) * 150.0) y="365" text-anchor="middle" { "Child's " (word(side)) }
                }
            }
        }
    }

    fn envelope(&self, side: Side) -> Markup {
        let outline = |value_of: fn(&Series) -> Option<f64>| {
            let mut corners = point(shoulder(side));
            for (direction, degrees) in FAN {
                if let Some(reach_cm) = self.series(side, direction).and_then(value_of) {
                    corners += &format!(" {}", point(spoke(side, degrees, self.length(reach_cm))));
                }
            }
            corners
        };
        html! {
            @for (direction, degrees) in FAN {
                @let label = spoke(side, degrees, LONGEST_IN_FRONT + 12.0);
                path.spoke d={ "M" (point(shoulder(side))) " " (point(spoke(side, degrees, LONGEST_IN_FRONT + 6.0))) } {}
                (self.label(side, direction, label, side))
            }
            polygon.latest points=(outline(|series| Some(series.latest))) {}
            polygon.first points=(outline(|series| series.first)) {}
            @for (direction, degrees) in FAN {
                @if let Some(series) = self.series(side, direction) {
                    circle.point r="3.5" transform={ "translate(" (point(spoke(side, degrees, self.length(series.latest)))) ")" } {}
                }
            }
        }
    }

    /// The arm, bent as far as puts its hand at one of its latest reaches. An arm with no reach in
    /// the envelope hangs down.
    fn arm(&self, side: Side) -> Markup {
        const HAND_RADIUS: f32 = 11.0;
        let [out, up_out, up] = FAN;
        let reached = [up_out, out, up]
            .into_iter()
            .find_map(|(direction, degrees)| {
                Some((degrees, self.length(self.series(side, direction)?.latest)))
            });
        let (degrees, length) = reached.unwrap_or((-75.0, 0.75 * LONGEST_IN_FRONT));
        let hand = spoke(side, degrees, length - HAND_RADIUS);
        let bend = ((LONGEST_IN_FRONT - length) / 4.0).min(20.0);
        let elbow = shoulder(side).midpoint(hand) + vec2(outward(side), 1.0) * bend;
        let letter = match side {
            Side::Left => "L",
            Side::Right => "R",
        };
        html! {
            path.arm d={ "M" (point(shoulder(side))) " " (point(elbow)) " " (point(hand)) } {}
            circle.skin cx=(hand.x.round()) cy=(hand.y.round()) r=(HAND_RADIUS) {}
            text.hand x=(hand.x.round()) y=(hand.y.round() + 4.5) text-anchor="middle" { (letter) }
        }
    }

    /// An arrow from under the arm's shoulder, across the body.
    fn across(&self, side: Side) -> Markup {
        let Some(series) = self.series(side, Direction::Across) else {
            return Markup::default();
        };
        let drop = match side {
            Side::Left => 36.0,
            Side::Right => 68.0,
        };
        let start = shoulder(side) + vec2(0.0, drop);
        let way = -outward(side);
        let end = |reach_cm: f64| start + vec2(way * self.length(reach_cm), 0.0);
        let furthest_cm = series.latest.max(series.first.unwrap_or(0.0));
        let clear_of_body = self.length(furthest_cm).max(2.0 * HALF_SHOULDERS) + 12.0;
        html! {
            path.arrow d={ "M" (point(start)) " " (point(end(series.latest))) "m" (-way * 7.0) " -6l" (way * 7.0) " 6l" (-way * 7.0) " 6" } {}
            circle.point cx=(start.x) cy=(start.y) r="4" {}
            @if let Some(first) = series.first { path.first d={ "M" (point(end(first))) "m0-11v22" } {} }
            (self.label(side, Direction::Across, start + vec2(way * clear_of_body, 10.0), side.other()))
        }
    }

    /// The name and the figures of one reach, which run from `at` toward the child's side `toward`.
    fn label(&self, side: Side, direction: Direction, at: Vec2, toward: Side) -> Markup {
        let anchor = match toward {
            Side::Left => "start",
            Side::Right => "end",
        };
        html! {
            @if let Some(series) = self.series(side, direction) {
                g transform={ "translate(" (point(at)) ")" } text-anchor=(anchor) {
                    text y="-14" {
                        @if direction == Direction::Across { (words::capital(&word(side))) " arm across" }
                        @else { (words::direction(direction)) }
                    }
                    text.figures { (figures(series, " cm")) }
                }
            }
        }
    }

    /// The child from the side, leaning as they did at their latest reach forward.
    fn side_view(&self, side: Side) -> Markup {
        const HIP: Vec2 = vec2(45.0, 128.0);
        const TRUNK: f32 = 50.0;
        let reach = Reach {
            side,
            direction: Direction::Forward,
        };
        let name = format!("{} arm forward", words::capital(&word(side)));
        let Some(series) = self.movement.reaches.get(&reach) else {
            let cause = if self.movement.is_flat {
                "a flat camera cannot see it"
            } else {
                "not measured"
            };
            return html! { p.quiet { (name) ": " (cause) "." } };
        };
        let lean = self.movement.leans.get(&reach);
        let lean_degrees = lean.map_or(0.0, |lean| lean.latest as f32).clamp(0.0, 60.0);
        let shoulder = HIP + Vec2::from_angle((lean_degrees - 90.0).to_radians()) * TRUNK;
        let hand = |reach_cm: f64| shoulder + Vec2::X * self.length(reach_cm) * SIDE_SCALE;
        html! {
            svg viewBox="0 0 300 200" role="img" aria-label={ (name) ". The table gives the figures." } {
                text.name x="20" y="16" { (name) }
                g transform={ "translate(" (point(HIP)) ")" } {
                    @if self.movement.is_seated {
                        path.chair d="M-19-35V54M-19 16H20V54" {}
                        path.trousers d="M0 4H34V44" {}
                        path.shoes d="M31 51h14" {}
                    } @else {
                        path.trousers d="M0 4V44" {}
                        path.shoes d="M-3 51h14" {}
                    }
                    g transform={ "rotate(" (lean_degrees.round()) ")" } {
                        rect.shirt x="-14" y="-60" width="28" height="68" rx="11" {}
                        circle.skin cy="-77" r="17" {}
                        path.hair d="M15-86A17.5 17.5 0 1 0-11-63q0-16 9-19q9 1 17-4" {}
                        path.face d="M9-78v1M8-69q3 2 6 0" {}
                    }
                }
                path.arm d={ "M" (point(shoulder)) " " (point(hand(series.latest))) } {}
                circle.skin cx=(hand(series.latest).x.round()) cy=(shoulder.y.round()) r="7" {}
                @if let Some(first) = series.first { path.first d={ "M" (point(hand(first))) "m0-17v34" } {} }
                text x="195" y="72" { "Reach" }
                text.figures x="195" y="87" { (figures(series, " cm")) }
                @if let Some(lean) = lean {
                    text x="195" y="118" { "Trunk's lean" }
                    text.figures x="195" y="133" { (figures(lean, "°")) }
                }
            }
        }
    }

    fn series(&self, side: Side, direction: Direction) -> Option<&Series> {
        self.movement.reaches.get(&Reach { side, direction })
    }

    /// How long a reach is drawn in the view from the front.
    fn length(&self, reach_cm: f64) -> f32 {
        (reach_cm.max(0.0) / self.top_cm) as f32 * LONGEST_IN_FRONT
    }
}

/// As in "31 → 40 cm ▲". Only a clear change has a triangle.
fn figures(series: &Series, unit: &str) -> String {
    let sign = match series.change {
        Change::Rose(_) => " ▲",
        Change::Fell(_) => " ▼",
        Change::Steady(_) | Change::TooEarly => "",
    };
    words::first_and_latest(series, unit) + sign
}

/// Which way is away from the body on the page. The child faces the reader, so their left is on the
/// reader's right.
fn outward(side: Side) -> f32 {
    match side {
        Side::Left => 1.0,
        Side::Right => -1.0,
    }
}

fn shoulder(side: Side) -> Vec2 {
    NECK + Vec2::X * outward(side) * HALF_SHOULDERS
}

/// The point that lies `length` from a shoulder, at `degrees` above straight out.
fn spoke(side: Side, degrees: f32, length: f32) -> Vec2 {
    shoulder(side) + Vec2::from_angle(degrees.to_radians()) * vec2(outward(side), -1.0) * length
}

fn point(at: Vec2) -> String {
    format!("{:.0},{:.0}", at.x, at.y)
}
